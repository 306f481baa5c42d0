// Sweeps the logged paths against triggers, and compares what they overlap with the pairs that are held.
#include "events/trigger_tracker.hpp"

namespace solid2d::detail {
namespace {

/// Whether `a` gets events about `b`, which is neither its parent nor its child.
SOLID2D_HOT bool senses(const Space& space, std::uint32_t first, std::uint32_t second) {
    const Body& a = space.bodies[first];
    const Body& b = space.bodies[second];
    const bool enters_triggers = a.is_mover() || (a.type == BodyType::trigger && space.is_older(first, second));
    return ((a.report_mask & b.layer) != 0 || (b.type == BodyType::trigger && enters_triggers && masks_agree(a, b)));
}

/// Children of one parent that keep their places around it.
bool are_siblings(const Space& space, std::uint32_t a, std::uint32_t b) {
    return space.parent_of(a) != no_index && space.parent_of(a) == space.parent_of(b) &&
           space.bodies[a].velocity == space.bodies[b].velocity;
}

/// Where a body is after this share of the move. Moves made at one moment count as a single straight one.
Vec2 position_at(std::span<const PathSegment> path, double time) {
    Waypoint last{path[0].from, 0};
    for (const PathSegment& bend : path.first(path.size() - 1)) {
        if (bend.time > last.time && bend.time < 1) {
            if (bend.time > time) {
                return last.position + (bend.to - last.position) * ((time - last.time) / (bend.time - last.time));
            }
            last = {bend.to, bend.time};
        }
    }
    return path.back().to - (path.back().to - last.position) * ((1 - time) / (1 - last.time));
}

} // namespace

// Where both bodies of a pair moved, `a` sweeps it, by its own path against the other's.
class TriggerTracker::OverlapSweep {
public:
    OverlapSweep(TriggerTracker& tracker, double seconds)
        : tracker_(tracker), space_(tracker.space_), scratch_(tracker.scratch_), segments_(tracker.log_.segments()),
          seconds_(seconds) {}

    void run() {
        sweep_paths();
        if (scratch_.changes.size() > 1) {
            sort_events();
        }
        scratch_.changes.clear();
    }

    /// How many pairs there would be after run(), or some number past twice the limit. For bodies that stand still.
    std::size_t count_pairs() {
        counted_ = tracker_.pairs_.size();
        sweep_paths();
        return *counted_;
    }

private:
    SOLID2D_COLD void sort_events() {
        std::ranges::sort(scratch_.changes, {}, [](const Change& c) { return std::tuple(c.time, c.a, c.serial); });
        scratch_.order.resize(scratch_.changes.size());
        std::ranges::transform(scratch_.changes, scratch_.order.begin(), &Change::serial);
        tracker_.events_.reorder_last_events(scratch_.order);
    }

    void sweep_paths() {
        while (!index_paths()) {
            tracker_.log_.sort();
            scratch_.segments_before += segments_.size();
        }
        // A crowd that is merely heard of is swept by those who listen, unless some of those stood still.
        if (moved_listeners_ != space_.listener_count()) {
            scratch_.sensing_paths.clear();
            for (std::size_t first = 0; first < segments_.size(); first += path_from(first).size()) {
                scratch_.sensing_paths.push_back(static_cast<std::uint32_t>(first));
            }
        }
        for (const std::uint32_t first : scratch_.sensing_paths) {
            sweep_path(path_from(first));
        }
        scratch_.segments_before += segments_.size();
        forget_far_movers();
    }

    /// Which of the body being swept and `other` gets events about which.
    struct Meeting {
        std::uint32_t other = 0;
        bool as_a = false;
        bool as_b = false;
    };

    [[nodiscard]] std::span<const PathSegment> path_from(std::size_t first) const {
        std::size_t end = first + 1;
        while (end < segments_.size() && segments_[end].slot == segments_[first].slot) {
            ++end;
        }
        return segments_.subspan(first, end - first);
    }

    /// False if some body's segments are not together.
    bool index_paths() {
        moved_listeners_ = 0;
        scratch_.sensing_paths.clear();
        forget_far_movers();
        std::uint32_t slot = no_index;
        for (std::uint32_t first = 0; const PathSegment& segment : segments_) {
            if (std::exchange(slot, segment.slot) != segment.slot) {
                if (moved(slot)) {
                    return false;
                }
                index_path(segment, first);
            }
            ++first;
        }
        return true;
    }

    SOLID2D_HOT void index_path(const PathSegment& segment, std::uint32_t index) {
        const Body& body = space_.bodies[segment.slot];
        const IndexSet& dirty = tracker_.bodies_.overlap_dirty();
        scratch_.first_segment[segment.slot] = scratch_.segments_before + index;
        if (tracker_.may_sense(body) || (!dirty.empty() && dirty.contains(segment.slot))) {
            scratch_.sensing_paths.push_back(index);
            moved_listeners_ += static_cast<std::size_t>(body.report_mask != 0 && body.type != BodyType::none);
        }
        if (body.type == BodyType::trigger || (body.layer & space_.heard_layers()) != 0) {
            note_shift(body, path_from(index));
        }
    }

    /// The space has a body only where it ends, so every search must look as far as any has come. One that came far is
    /// listed apart, and costs only those near its path.
    SOLID2D_HOT void note_shift(const Body& body, std::span<const PathSegment> path) {
        constexpr double far_away = 16;
        const std::uint32_t slot = path[0].slot;
        Aabb way{};
        for (const PathSegment& segment : path) {
            way = way.united(Aabb{}.moved(segment.from - body.position));
        }
        if (const double turn = tracker_.log_.turn_of(slot); turn != 0) [[unlikely]] {
            way = way.grown(swing_of(body.shape, turn));
        }
        if (const double shift = larger(extent(way.min), extent(way.max)); shift <= far_away) [[likely]] {
            heard_shift_ = (body.layer & space_.heard_layers()) != 0 ? larger(heard_shift_, shift) : heard_shift_;
            trigger_shift_ = body.type == BodyType::trigger ? larger(trigger_shift_, shift) : trigger_shift_;
        } else if (body.type != BodyType::none) {
            const Aabb end = body.bounds();
            scratch_.far_movers.insert(slot, 0, {end.min + way.min, end.max + way.max}, {body.layer, body.mask});
        }
    }

    SOLID2D_HOT void forget_far_movers() {
        if (scratch_.far_movers.size(0) > 0) [[unlikely]] {
            scratch_.far_movers.clear();
        }
    }

    [[nodiscard]] bool moved(std::uint32_t slot) const {
        return scratch_.first_segment[slot] >= scratch_.segments_before;
    }

    [[nodiscard]] std::span<const PathSegment> path_of(std::uint32_t slot) const {
        return path_from(static_cast<std::size_t>(scratch_.first_segment[slot] - scratch_.segments_before));
    }

    void sweep_path(std::span<const PathSegment> path) {
        slot_ = path[0].slot;
        path_ = path;
        if (counted_ > 2 * max_overlaps) [[unlikely]] {
            return;
        }
        const Body& body = space_.bodies[slot_];
        turn_ = tracker_.log_.turn_of(slot_);
        swing_ = turn_ == 0 ? 0 : swing_of(body.shape, turn_);
        scratch_.intervals.clear();
        until_ = 0;
        for (segment_ = 0; segment_ < path.size() && body.type != BodyType::none; ++segment_) {
            since_ = until_;
            until_ = segment_ + 1 == path.size() ? 1 : larger(since_, path[segment_].time);
            search(body);
        }
        if (!scratch_.intervals.empty() || body.first_as_a != no_index || body.first_as_b != no_index) {
            compare_with_held(body);
        }
    }

    void search(const Body& body) {
        const PathSegment& segment = path_[segment_];
        const Aabb box = body.shape.bounds().moved(segment.from);
        const auto region = [&](double shift) {
            return SweptAabb{box.grown(shift + swing_ + eps), segment.to - segment.from};
        };
        const auto meet = [this](std::uint32_t other) {
            if (other != slot_ && space_.parent_of(other) != slot_ && space_.parent_of(slot_) != other) {
                meet_body(other);
            }
        };
        const bool is_trigger = body.type == BodyType::trigger;
        // Its parent, or its first child, would otherwise be fetched in every move.
        const auto children = tracker_.bodies_.children_of(slot_);
        CollisionFilter filter{.mask = body.mask,
                               .layer = body.layer,
                               .ignored = children.empty() ? space_.parent_of(slot_) : children[0].slot,
                               .needs_consent = true,
                               .groups = {Group::triggers}};
        if (is_trigger || body.is_mover()) {
            if (filter.may_accept(space_.bits(Group::triggers))) {
                space_.for_each_body(region(trigger_shift_), filter, meet);
            }
            if (space_.has_trigger_tiles) {
                meet_tiles(region(0), filter, false);
            }
        }
        if (is_trigger) {
            filter.groups = {Group::characters, Group::dynamics};
            space_.for_each_body(region(0), filter, meet);
        }
        if (body.report_mask != 0) {
            space_.for_each_body(region(heard_shift_), {.mask = body.report_mask}, meet);
            meet_tiles(region(0), {.mask = body.report_mask}, true);
        }
        if (scratch_.far_movers.size(0) > 0) [[unlikely]] {
            const auto wanted = [&](FilterBits bits) { return (bits.layer & (body.mask | body.report_mask)) != 0; };
            scratch_.far_movers.search(0, region(0), wanted, FunctionRef<std::uint32_t>(meet));
        }
        if (moved_listeners_ < space_.listener_count()) {
            space_.for_each_listener(region(0), body.layer, meet);
        }
    }

    SOLID2D_COLD void meet_body(std::uint32_t other) {
        const bool as_a = senses(space_, slot_, other);
        const bool as_b = !moved(other) && senses(space_, other, slot_);
        if (!as_a && !as_b) {
            return;
        }
        const PathSegment& own = path_[segment_];
        const Body& body = space_.bodies[other];
        const Meeting meeting{other, as_a, as_b};
        if (!moved(other)) {
            return meet_between(meeting, own.from, own.to, 0, 1);
        }
        if (are_siblings(space_, slot_, other)) {
            // They took the same bends.
            return meet_between(meeting, space_.bodies[slot_].position, space_.bodies[slot_].position, 0, 1);
        }
        // In the other's frame, where it stands at its end. The segment is cut wherever the other's path bends.
        const auto path = path_of(other);
        Vec2 from = own.from + (body.position - position_at(path, since_));
        double done = 0;
        for (const PathSegment& bend : path.first(path.size() - 1)) {
            if (bend.time > since_ && bend.time < until_) {
                const double share = larger(done, (bend.time - since_) / (until_ - since_));
                const Vec2 to = own.from + (own.to - own.from) * share + (body.position - bend.to);
                meet_between(meeting, std::exchange(from, to), to, std::exchange(done, share), share);
            }
        }
        meet_between(meeting, from, own.to + (body.position - position_at(path, until_)), done, 1);
    }

    /// For the part of the current segment between the shares `first` and `last`.
    void meet_between(const Meeting& meeting, Vec2 from, Vec2 to, double first, double last) {
        const Convex& shape = space_.bodies[slot_].shape;
        const Body& body = space_.bodies[meeting.other];
        const Vec2 delta = to - from;
        const double turn = tracker_.log_.turn_of(meeting.other);
        const double swing = turn == 0 ? swing_ : swing_ + swing_of(body.shape, turn);
        if (!shape.bounds().moved(from).swept(delta).grown(swing).meets(body.bounds())) {
            return;
        }
        const auto in_segment = [&](double share) {
            const bool at_an_end = (share < 0 && first == 0) || (share > 1 && last == 1);
            return at_an_end ? share : share >= 1 ? last : first + (last - first) * larger(share, 0.0);
        };
        const auto add = [&](Interval part, ContactPoint contact) {
            const Interval interval{in_segment(part.enter), in_segment(part.exit)};
            // Back out of the other's frame.
            const PathSegment& real = path_[segment_];
            contact.point += real.from + (real.to - real.from) * larger(interval.enter, 0.0) -
                             (from + delta * larger(part.enter, 0.0));
            if (seconds_ > 0 && !moved(meeting.other)) {
                contact.speed = larger(contact.speed + dot(unlogged_velocity(meeting.other), contact.normal), 0.0);
            }
            if (meeting.as_a) {
                add_interval({slot_, OverlapKey::Sort::body, meeting.other}, interval, space_.ref_of(meeting.other),
                             contact);
            }
            if (meeting.as_b) {
                contact.normal = Vec2{} - contact.normal;
                add_interval({meeting.other, OverlapKey::Sort::body, slot_}, interval, space_.ref_of(slot_), contact);
            }
        };
        for (const Convex& own : pieces_of(shape)) {
            const Aabb area = own.bounds().moved(from - body.position).swept(delta).grown(inside_depth + swing);
            for_each_piece(body.shape, area, [&](const Convex& piece) {
                for_each_overlap({own, from}, delta, {piece, body.position}, turn, {first, last}, add);
            });
        }
    }

    /// Of a body that moves at another time in the frame, and so is not in this log: runners move before the step.
    [[nodiscard]] Vec2 unlogged_velocity(std::uint32_t slot) const {
        const auto velocity_of = [this](std::uint32_t of) {
            const Body& body = space_.bodies[of];
            const bool is_runner = body.type == BodyType::character && body.runner != no_index;
            const bool is_stepped = body.type != BodyType::character && body.type != BodyType::static_;
            return is_runner || (is_stepped && !tracker_.events_.in_step()) ? body.velocity : Vec2{};
        };
        const std::uint32_t parent = space_.parent_of(slot);
        return velocity_of(slot) + (parent == no_index ? Vec2{} : velocity_of(parent));
    }

    /// Calls `visit(interval, contact)` for each time that two pieces overlap, in a move that is this `part` of the
    /// current segment. `turn` is the other's. Both are given at the angle at which they end.
    void for_each_overlap(Placed own, Vec2 delta, Placed other, double turn, Interval part, auto&& visit) {
        if (turn_ == 0 && turn == 0) [[likely]] {
            if (const std::optional<Interval> overlap = overlap_interval(own, delta, other)) {
                visit(*overlap, contact_of(own, delta, other, *overlap, part));
            }
            return;
        }
        const auto turning = [&](Placed piece, double degrees) {
            const auto angle_at = [&](double place) {
                return -degrees * (1 - until_ + (until_ - since_) * (1 - place));
            };
            return TurningPiece{piece, angle_at(part.enter), angle_at(part.exit)};
        };
        for (const ArcOverlap& overlap : scratch_.arcs.overlaps(turning(own, turn_), delta, turning(other, turn))) {
            visit(overlap.interval,
                  contact_in(part, overlap.interval.enter, overlap.point, overlap.normal, overlap.closing));
        }
    }

    /// A layer that a body hears of is one trigger, whatever its tiles are, beside any trigger tiles on it.
    SOLID2D_COLD void meet_tiles(const SweptAabb& region, CollisionFilter filter, bool heard) {
        const PathSegment& segment = path_[segment_];
        filter.groups = {};
        filter.kinds = heard ? all_kinds : EnumSet<ColliderKind>{ColliderKind::trigger};
        space_.for_each_obstacle(region, filter, [&](const Obstacle& obstacle) {
            for (const Convex& own : pieces_of(space_.bodies[slot_].shape)) {
                const Vec2 delta = segment.to - segment.from;
                const auto add = [&](Interval interval, const ContactPoint& contact) {
                    const Vec2 entry = segment.from + delta * larger(interval.enter, 0.0);
                    const Vec2 point =
                        turn_ != 0 && interval.enter >= 0 ? contact.point : entry + own.bounds().center();
                    add_interval(tile_key(obstacle.ref), interval, space_.ref_at(obstacle, point), contact);
                };
                for_each_overlap({own, segment.from}, delta, obstacle.placed(), 0, {0, 1}, add);
            }
        });
    }

    [[nodiscard]] OverlapKey tile_key(const ColliderRef& ref) const {
        if (ref.kind != ColliderKind::trigger) {
            return {slot_, OverlapKey::Sort::layer, ref.owner};
        }
        const PartShape& part =
            *std::ranges::find(space_.tiles(ref.owner).at(ref.cell).parts, ref.kind, &PartShape::kind);
        return part.trigger_per_cell
                   ? OverlapKey{slot_, OverlapKey::Sort::cell, ref.owner, ref.cell.row, ref.cell.column}
                   : OverlapKey{slot_, OverlapKey::Sort::group, ref.owner, 0,
                                static_cast<std::int32_t>(part.trigger_group)};
    }

    /// For a move that is this `part` of the current segment.
    [[nodiscard]] ContactPoint contact_of(Placed own, Vec2 delta, Placed other, Interval overlap, Interval part) const {
        if (overlap.enter < 0) {
            return {};
        }
        const CastHit cast = cast_piece(own, delta, other);
        const Vec2 point = contact_point({own.shape, own.position + delta * cast.time}, other, cast.normal);
        return contact_in(part, cast.time, point, cast.normal, -dot(delta, cast.normal));
    }

    /// `share` and `closing` are measured over that move.
    [[nodiscard]] ContactPoint contact_in(Interval part, double share, Vec2 point, Vec2 normal, double closing) const {
        const double duration = (until_ - since_) * (part.exit - part.enter);
        const double time = smaller(since_ + (until_ - since_) * part.enter + duration * share, 1.0);
        return {normal, point, time, speed_of(closing / (duration > 0 ? duration : 1), seconds_)};
    }

    /// Only the ends of the whole path keep the marks that say "already inside" and "still inside".
    void add_interval(const OverlapKey& key, Interval interval, const ColliderRef& other, const ContactPoint& contact) {
        const auto segment = static_cast<double>(segment_);
        const double enter = segment_ == 0 ? interval.enter : segment + larger(interval.enter, 0.0);
        const double exit = segment + (segment_ + 1 == path_.size() ? interval.exit : smaller(interval.exit, 1.0));
        scratch_.intervals.push_back({key, enter, exit, other, contact});
    }

    SOLID2D_COLD void compare_with_held(const Body& body) {
        std::vector<OverlapKey>& held = scratch_.held;
        held.clear();
        tracker_.pairs_.for_each_of(body, [&](const TriggerPairs::Pair& pair) {
            if (pair.key.a == slot_ || !moved(pair.key.a)) {
                held.push_back(pair.key);
            }
        });
        std::ranges::sort(held);
        std::ranges::sort(scratch_.intervals, {}, [](const OverlapInterval& s) {
            return std::tuple(s.key, s.enter, s.other.order(), s.contact.normal.x, s.contact.normal.y);
        });
        std::span<const OverlapInterval> intervals = scratch_.intervals;
        for (auto old = held.begin(); old != held.end() || !intervals.empty();) {
            const bool was_inside = old != held.end() && (intervals.empty() || *old <= intervals[0].key);
            const OverlapKey key = was_inside ? *old++ : intervals[0].key;
            const auto count = std::ranges::find_if(intervals, [&](const OverlapInterval& s) { return s.key != key; }) -
                               intervals.begin();
            replay(key, was_inside, intervals.first(static_cast<std::size_t>(count)));
            intervals = intervals.subspan(static_cast<std::size_t>(count));
        }
    }

    /// Intervals that touch are one, so the pieces and cells of one trigger are not told apart.
    void replay(const OverlapKey& key, bool inside, std::span<const OverlapInterval> intervals) {
        if (counted_) [[unlikely]] {
            counted_ = *counted_ + (intervals.empty() ? 0 : 1) - (inside ? 1 : 0);
            return;
        }
        double until = 0;
        for (const OverlapInterval& interval : intervals) {
            if (inside && interval.enter > until) {
                leave(key, until);
                inside = false;
            }
            if (!std::exchange(inside, true)) {
                if (tracker_.pairs_.size() >= max_overlaps) [[unlikely]] {
                    // The next step is refused, and the first after that looks again.
                    return tracker_.bodies_.set_overlap_dirty(key.a, true);
                }
                const Collider entered = space_.collider_of(interval.other);
                tracker_.pairs_.add(key, entered);
                const ContactPoint contact =
                    interval.contact.normal == Vec2{} ? contact_at_start(key) : interval.contact;
                change(EventKind::enter, key, entered, time_at(interval.enter), contact);
                tracker_.events_.add_collision(key.a, interval.other, contact);
            }
            until = larger(until, interval.exit);
        }
        if (inside && until <= static_cast<double>(path_.size())) {
            leave(key, until);
        }
    }

    /// For a pair that already overlapped when the move began.
    [[nodiscard]] ContactPoint contact_at_start(const OverlapKey& key) const {
        const auto way_back = [this](std::uint32_t slot) {
            return moved(slot) ? path_of(slot)[0].from - space_.bodies[slot].position : Vec2{};
        };
        const Vec2 others = key.sort == OverlapKey::Sort::body ? way_back(key.owner) : Vec2{};
        ContactPoint contact = tracker_.contact_at_rest(key, way_back(key.a) - others);
        contact.point += others;
        return contact;
    }

    void leave(const OverlapKey& key, double place) {
        change(EventKind::exit, key, tracker_.remove_pair(key), time_at(place), {});
    }

    [[nodiscard]] double time_at(double place) const {
        double since = 0;
        double time = 0;
        for (std::size_t segment = 0; segment < path_.size() && place > static_cast<double>(segment); ++segment) {
            const double until = larger(since, path_[segment].time);
            time = smaller(since + (until - since) * (place - static_cast<double>(segment)), until);
            since = until;
        }
        return time;
    }

    void change(EventKind kind, const OverlapKey& key, const Collider& other, double time,
                const ContactPoint& contact) {
        scratch_.changes.push_back({time, key.a, static_cast<std::uint32_t>(scratch_.changes.size())});
        tracker_.events_.add_event(kind, key.a, other, contact);
    }

    TriggerTracker& tracker_;
    const Space& space_;
    Scratch& scratch_;
    std::span<const PathSegment> segments_;
    double seconds_;
    double trigger_shift_ = 0; ///< The farthest that any trigger was from where it ends...
    double heard_shift_ = 0;   ///< ...and anything that some body hears of.
    std::size_t moved_listeners_ = 0;
    std::optional<std::size_t> counted_; ///< If it is there, pairs are only counted.

    std::uint32_t slot_ = 0;
    std::span<const PathSegment> path_;
    double turn_ = 0;
    double swing_ = 0;
    std::size_t segment_ = 0;
    double since_ = 0;
    double until_ = 0;
};

bool TriggerTracker::has_too_many_overlaps() {
    // Two bodies may each notice the other.
    if (pairs_.size() + 2 * std::uint64_t{bodies_.overlap_dirty().size()} * space_.bodies.size() < max_overlaps) {
        return false;
    }
    log_dirty_bodies();
    resize_gently(scratch_.first_segment, space_.bodies.size());
    const std::size_t pairs = OverlapSweep(*this, 0).count_pairs();
    log_.clear();
    return pairs >= max_overlaps;
}

SOLID2D_FLAT void TriggerTracker::sweep_log(double seconds) {
    move_children();
    followed_ = 0;
    // A body that has only turned needs a path too. For any other this takes no time.
    for (const Turn& turn : log_.turns()) {
        log_.add(turn.slot, bodies_[turn.slot].position, bodies_[turn.slot].position, 1);
    }
    resize_gently(scratch_.first_segment, space_.bodies.size());
    OverlapSweep(*this, seconds).run();
    log_.clear();
}

} // namespace solid2d::detail
