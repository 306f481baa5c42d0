#include "world/sensing.hpp"

#include "world/state.hpp"

namespace solid2d::detail {
namespace {

using Stay = SensingScratch::Stay;

/// Whether `a` gets events about `b`.
bool senses(const Space& space, std::uint32_t first, std::uint32_t second) {
    const Body& a = space.bodies[first];
    const Body& b = space.bodies[second];
    const bool enters_triggers = a.is_mover() || (a.type == BodyType::trigger && space.is_older(first, second));
    return ((a.report_mask & b.layer) != 0 || (b.type == BodyType::trigger && enters_triggers && masks_agree(a, b))) &&
           first != second && space.extras_of(a).parent != second && space.extras_of(b).parent != first;
}

bool are_siblings(const Space& space, const Body& a, const Body& b) {
    return space.extras_of(a).parent != no_index && space.extras_of(a).parent == space.extras_of(b).parent;
}

Collider still_there(const Space& space, const OverlapKey& key, const Collider& entered) {
    return key.sort == OverlapKey::Sort::body ? space.collider_of(space.ref_of(key.owner)) : entered;
}

void end_held(WorldState& world) {
    std::ranges::sort(world.sensing.held);
    for (const OverlapKey& key : world.sensing.held) {
        note_event(world, EventKind::exit, key.a,
                   still_there(world.space, key, world.overlaps.remove(world.space, key)));
    }
}

// Where both bodies of a pair moved, `a` judges it, by its own path against the other's straight one.
class Sensor {
public:
    explicit Sensor(WorldState& world)
        : world_(world), space_(world.space), scratch_(world.sensing), legs_(world.journal.legs) {}

    void run() {
        if (!enlist_all()) {
            std::ranges::sort(legs_, {}, [](const Leg& leg) { return std::pair(leg.slot, leg.serial); });
            scratch_.legs_before += legs_.size();
            enlist_all();
        }
        if (moved_listeners_ == space_.listener_count()) {
            // A crowd that is merely heard of is judged by those who listen.
            for (const std::uint32_t first : scratch_.sensing_paths) {
                judge(path_from(first));
            }
        } else {
            for (std::size_t first = 0; first < legs_.size(); first += path_.size()) {
                judge(path_from(first));
            }
        }
        scratch_.legs_before += legs_.size();
        std::ranges::sort(scratch_.changes, {},
                          [](const auto& change) { return std::tuple(change.time, change.a, change.serial); });
        for (const SensingScratch::Change& change : scratch_.changes) {
            note_event(world_, change.kind, change.a, change.b);
        }
        scratch_.changes.clear();
    }

private:
    [[nodiscard]] std::span<const Leg> path_from(std::size_t first) const {
        std::size_t end = first + 1;
        while (end < legs_.size() && legs_[end].slot == legs_[first].slot) {
            ++end;
        }
        return std::span(legs_).subspan(first, end - first);
    }

    /// False if some body's legs are not together.
    bool enlist_all() {
        moved_listeners_ = 0;
        scratch_.sensing_paths.clear();
        std::uint32_t slot = no_index;
        for (std::uint32_t first = 0; const Leg& leg : legs_) {
            if (std::exchange(slot, leg.slot) != leg.slot) {
                if (moved(slot)) {
                    return false;
                }
                enlist(leg, first);
            }
            ++first;
        }
        return true;
    }

    SOLID2D_HOT void enlist(const Leg& leg, std::uint32_t index) {
        const Body& body = space_.bodies[leg.slot];
        scratch_.first_leg[leg.slot] = scratch_.legs_before + index;
        const double shift = extent(body.position - leg.from);
        heard_shift_ = (body.layer & space_.heard_layers()) != 0 ? larger(heard_shift_, shift) : heard_shift_;
        if (may_sense(world_, body) || (!world_.unjudged.empty() && world_.unjudged.contains(leg.slot))) {
            scratch_.sensing_paths.push_back(index);
            trigger_shift_ = body.type == BodyType::trigger ? larger(trigger_shift_, shift) : trigger_shift_;
            moved_listeners_ += static_cast<std::size_t>(body.report_mask != 0 && body.type != BodyType::none);
        }
    }

    [[nodiscard]] bool moved(std::uint32_t slot) const { return scratch_.first_leg[slot] >= scratch_.legs_before; }

    void judge(std::span<const Leg> path) {
        slot_ = path[0].slot;
        path_ = path;
        const Body& body = space_.bodies[slot_];
        scratch_.stays.clear();
        until_ = 0;
        for (leg_ = 0; leg_ < path.size() && body.type != BodyType::none; ++leg_) {
            since_ = until_;
            until_ = leg_ + 1 == path.size() ? 1 : larger(since_, path[leg_].time);
            search(body);
        }
        if (!scratch_.stays.empty() || body.first_as_a != no_index || body.first_as_b != no_index) {
            compare_with_held(body);
        }
    }

    void search(const Body& body) {
        const Leg& leg = path_[leg_];
        const Aabb box = body.shape.bounds().moved(leg.from);
        const auto region = [&](double shift) { return SweptAabb{box.grown(shift + eps), leg.to - leg.from}; };
        const auto meet = [this](std::uint32_t other) { meet_body(other); };
        const bool is_trigger = body.type == BodyType::trigger;
        CollisionFilter filter{
            .mask = body.mask, .layer = body.layer, .needs_consent = true, .groups = {Group::triggers}};
        if (is_trigger || body.is_mover()) {
            space_.for_each_body(region(trigger_shift_), filter, meet);
            if (world_.has_trigger_tiles) {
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
        if (moved_listeners_ < space_.listener_count()) {
            space_.for_each_listener(region(0), body.layer, meet);
        }
    }

    void meet_body(std::uint32_t other) {
        const bool as_a = senses(space_, slot_, other);
        const bool as_b = !moved(other) && senses(space_, other, slot_);
        if (!as_a && !as_b) {
            return;
        }
        // In the other's frame, where it stands at its end.
        const Body& body = space_.bodies[other];
        const Vec2 shift =
            moved(other)
                ? body.position - legs_[static_cast<std::size_t>(scratch_.first_leg[other] - scratch_.legs_before)].from
                : Vec2{};
        Vec2 from = path_[leg_].from + shift * (1 - since_);
        Vec2 delta = path_[leg_].to + shift * (1 - until_) - from;
        if (moved(other) && are_siblings(space_, space_.bodies[slot_], body)) {
            // They took the same bends.
            from = space_.bodies[slot_].position;
            delta = {};
        }
        if (!space_.bodies[slot_].shape.bounds().moved(from).swept(delta).meets(body.bounds())) {
            return;
        }
        for_each_piece_pair({space_.bodies[slot_].shape, from}, delta, {body.shape, body.position},
                            [&](Placed own, Placed piece) {
                                if (const std::optional<Interval> interval = overlap_interval(own, delta, piece)) {
                                    if (as_a) {
                                        stay({slot_, OverlapKey::Sort::body, other}, *interval, space_.ref_of(other));
                                    }
                                    if (as_b) {
                                        stay({other, OverlapKey::Sort::body, slot_}, *interval, space_.ref_of(slot_));
                                    }
                                }
                            });
    }

    /// A layer that a body hears of is one trigger, whatever its tiles are, beside any trigger tiles on it.
    void meet_tiles(const SweptAabb& region, CollisionFilter filter, bool heard) {
        const Leg& leg = path_[leg_];
        filter.groups = {};
        filter.kinds = heard ? all_kinds : EnumSet<ColliderKind>{ColliderKind::trigger};
        space_.for_each_obstacle(region, filter, [&](const Obstacle& obstacle) {
            for (const Convex& own : pieces_of(space_.bodies[slot_].shape)) {
                if (const auto interval = overlap_interval({own, leg.from}, leg.to - leg.from, obstacle.placed())) {
                    const Vec2 entry = leg.from + (leg.to - leg.from) * larger(interval->enter, 0.0);
                    stay(tile_key(obstacle.ref), *interval, space_.ref_at(obstacle, entry + own.bounds().center()));
                }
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

    /// Only the ends of the whole path keep the marks that say "already inside" and "still inside".
    void stay(const OverlapKey& key, Interval interval, const ColliderRef& other) {
        const auto leg = static_cast<double>(leg_);
        const double enter = leg_ == 0 ? interval.enter : leg + larger(interval.enter, 0.0);
        const double exit = leg + (leg_ + 1 == path_.size() ? interval.exit : smaller(interval.exit, 1.0));
        scratch_.stays.push_back({key, enter, exit, other});
    }

    void compare_with_held(const Body& body) {
        std::vector<OverlapKey>& held = scratch_.held;
        held.clear();
        world_.overlaps.for_each_of(body, [&](const Overlaps::Pair& pair) {
            if (pair.key.a == slot_ || !moved(pair.key.a)) {
                held.push_back(pair.key);
            }
        });
        std::ranges::sort(held);
        std::ranges::sort(scratch_.stays, {},
                          [](const Stay& s) { return std::tuple(s.key, s.enter, s.other.order()); });
        std::span<const Stay> stays = scratch_.stays;
        for (auto old = held.begin(); old != held.end() || !stays.empty();) {
            const bool was_inside = old != held.end() && (stays.empty() || *old <= stays[0].key);
            const OverlapKey key = was_inside ? *old++ : stays[0].key;
            const auto count = std::ranges::find_if(stays, [&](const Stay& s) { return s.key != key; }) - stays.begin();
            replay(key, was_inside, stays.first(static_cast<std::size_t>(count)));
            stays = stays.subspan(static_cast<std::size_t>(count));
        }
    }

    /// Stays that touch are one, so the pieces and cells of one trigger are not told apart.
    void replay(const OverlapKey& key, bool inside, std::span<const Stay> stays) {
        double until = 0;
        for (const Stay& stay : stays) {
            if (inside && stay.enter > until) {
                leave(key, until);
                inside = false;
            }
            if (!std::exchange(inside, true)) {
                const Collider entered = space_.collider_of(stay.other);
                world_.overlaps.add(space_, key, entered);
                change(EventKind::enter, key, entered, stay.enter);
                note_collision(world_, key.a, stay.other, {});
            }
            until = larger(until, stay.exit);
        }
        if (inside && until <= static_cast<double>(path_.size())) {
            leave(key, until);
        }
    }

    void leave(const OverlapKey& key, double place) {
        change(EventKind::exit, key, still_there(space_, key, world_.overlaps.remove(space_, key)), place);
    }

    void change(EventKind kind, const OverlapKey& key, const Collider& other, double place) {
        double since = 0;
        double time = 0;
        for (std::size_t leg = 0; leg < path_.size() && place > static_cast<double>(leg); ++leg) {
            const double until = larger(since, path_[leg].time);
            time = smaller(since + (until - since) * (place - static_cast<double>(leg)), until);
            since = until;
        }
        scratch_.changes.push_back({time, static_cast<std::uint32_t>(scratch_.changes.size()), kind, key.a, other});
    }

    WorldState& world_;
    Space& space_;
    SensingScratch& scratch_;
    std::vector<Leg>& legs_;
    double trigger_shift_ = 0; ///< The farthest that any trigger moved...
    double heard_shift_ = 0;   ///< ...and anything that some body hears of.
    std::size_t moved_listeners_ = 0;

    std::uint32_t slot_ = 0;
    std::span<const Leg> path_;
    std::size_t leg_ = 0;
    double since_ = 0;
    double until_ = 0;
};

void move_children(WorldState& world) {
    Journal& journal = world.journal;
    for (std::size_t i = 0, count = journal.legs.size(); i < count; ++i) {
        const Leg leg = journal.legs[i];
        if (!world.parents.contains(leg.slot)) {
            continue;
        }
        for (const auto& [parent, child] : world.children_of(leg.slot)) {
            const Body& body = world.space.bodies[child];
            const Vec2 to = in_range(leg.to + world.space.extras[body.extras].anchor);
            journal.add(child, body.position, to, leg.time);
            world.space.place(child, to);
        }
    }
}

} // namespace

void sense(WorldState& world) {
    std::vector<Leg>& legs = world.journal.legs;
    if (legs.empty()) {
        return;
    }
    if (!world.parents.empty()) {
        move_children(world);
    }

    resize_gently(world.sensing.first_leg, world.space.bodies.size());
    Sensor(world).run();
    legs.clear();
}

void end_overlaps(WorldState& world, std::uint32_t slot) {
    world.sensing.held.clear();
    world.overlaps.for_each_of(world.space.bodies[slot],
                               [&](const Overlaps::Pair& pair) { world.sensing.held.push_back(pair.key); });
    end_held(world);
}

void end_tile_overlaps(WorldState& world, std::uint32_t layer) {
    world.sensing.held.clear();
    world.overlaps.for_each(world.space, [&](const Overlaps::Pair& pair) {
        if (pair.key.sort != OverlapKey::Sort::body && pair.key.owner == layer) {
            world.sensing.held.push_back(pair.key);
        }
    });
    end_held(world);
}

} // namespace solid2d::detail
