#include "navigation/visibility_scan.hpp"

namespace solid2d::detail::navigation {
namespace {

/// Widens a range of directions by more than rounding can turn an edge.
constexpr double slope_margin = 1e-6;
/// A narrower opening is rounding's. A gap of the agent's own size is wider, from anywhere in the world.
constexpr double least_opening = 1e-14;

SOLID2D_HOT double slope_of(double x, double y) {
    return y / (x + y);
}

} // namespace

void VisibilityScan::begin(Vec2 origin, Sight& sight, std::vector<Beam>* beams) {
    origin_ = origin;
    sight_ = &sight;
    beams_ = beams;
    sight.corners.clear();
    sight.seen = Aabb::none();
}

void VisibilityScan::set_quadrant(std::uint32_t quadrant) {
    quadrant_ = quadrant;
    mirror_ = {(quadrant & 1) != 0 ? -1.0 : 1.0, (quadrant & 2) != 0 ? -1.0 : 1.0};
}

void VisibilityScan::look_round(Vec2 origin, Sight& sight, std::vector<Beam>* beams) {
    begin(origin, sight, beams);
    const std::uint32_t leaf = tree_.leaf_at(origin);
    for (std::uint32_t quadrant = 0; quadrant < 4; ++quadrant) {
        set_quadrant(quadrant);
        scan_quadrant(leaf, {0, 1});
    }
}

void VisibilityScan::look_past(std::uint32_t corner, Winding winding, Sight& sight, std::vector<Beam>* beams) {
    const Corner& from = tree_.corner(corner);
    begin(from.at, sight, beams);
    const double sign = winding == Winding::clockwise ? 1 : -1;
    const Vec2 first = from.in * sign;
    const Vec2 last = from.out * sign;
    for (std::uint32_t quadrant = 0; quadrant < 4; ++quadrant) {
        set_quadrant(quadrant);
        Range range{infinity, -infinity};
        const auto include = [&](Vec2 direction) {
            if (const auto [x, y] = mirrored(direction); x >= 0 && y >= 0) {
                range = {smaller(range.low, slope_of(x, y)), larger(range.high, slope_of(x, y))};
            }
        };
        include(first);
        include(last);
        for (const Vec2 axis : {Vec2{mirror_.x, 0}, Vec2{0, mirror_.y}}) {
            if (cross(first, axis) > 0 && cross(axis, last) > 0) {
                include(axis);
            }
        }
        if (range.low < range.high) {
            scan_quadrant(tree_.leaf_of(corner), range);
        }
    }
}

void VisibilityScan::scan_quadrant(std::uint32_t leaf, Range range) {
    open_.assign(1, {range.low - slope_margin, range.high + slope_margin});
    visit_patch(leaf, {-1, 2});
    for (std::uint32_t node = leaf; node != PatchTree::root && !open_.empty(); node = tree_[node].parent) {
        const std::uint32_t first = tree_[tree_[node].parent].children;
        const std::uint32_t own = (node - first) ^ quadrant_;
        for (std::uint32_t i = own + 1; i < 4 && !open_.empty(); ++i) {
            if ((i & own) == own) {
                visit(first + (i ^ quadrant_));
            }
        }
    }
}

SOLID2D_HOT VisibilityScan::Range VisibilityScan::range_of(const Aabb& box) const {
    const Vec2 a = mirrored(box.min - origin_);
    const Vec2 b = mirrored(box.max - origin_);
    const Vec2 near = lowest(a, b);
    const Vec2 far = highest(a, b);
    if (smaller(far.x, far.y) <= 0) {
        return {3, -2};
    }
    return {near.y <= 0 ? -1 : slope_of(far.x, near.y), near.x <= 0 ? 2 : slope_of(near.x, far.y)};
}

VisibilityScan::Range VisibilityScan::range_of(std::span<const Vec2> points) const {
    Range range{3, -2};
    Vec2 from = mirrored(points.back() - origin_);
    for (const Vec2 point : points) {
        const Vec2 to = mirrored(point - origin_);
        if (smaller(to.x, to.y) > 0) {
            range = {smaller(range.low, slope_of(to.x, to.y)), larger(range.high, slope_of(to.x, to.y))};
        }
        // An edge that crosses one of the quadrant's two sides.
        if ((from.y > 0) != (to.y > 0) && (cross(from, to) > 0) == (to.y > 0)) {
            range = {-1, larger(range.high, 0.0)};
        }
        if ((from.x > 0) != (to.x > 0) && (cross(from, to) < 0) == (to.x > 0)) {
            range = {smaller(range.low, 1.0), 2};
        }
        from = to;
    }
    return range;
}

SOLID2D_HOT bool VisibilityScan::is_open(Range range) const {
    for (const Range& open : open_) {
        if (open.high >= range.low) {
            return open.low <= range.high;
        }
    }
    return false;
}

void VisibilityScan::close(Range shadow) {
    const auto first = std::ranges::find_if(open_, [&](Range open) { return open.high > shadow.low; });
    const auto end = std::find_if(first, open_.end(), [&](Range open) { return open.low >= shadow.high; });
    if (first == end) {
        return;
    }
    const Range before{first->low, shadow.low};
    const Range after{shadow.high, (end - 1)->high};
    auto kept = first;
    if (before.high - before.low > least_opening) {
        *kept++ = before;
    }
    if (after.high - after.low > least_opening) {
        if (kept == end) {
            open_.insert(end, after);
            return;
        }
        *kept++ = after;
    }
    open_.erase(kept, end);
}

void VisibilityScan::visit(std::uint32_t node) {
    const Range range = range_of(tree_[node].square);
    if (!is_open(range)) {
        return;
    }
    const std::uint32_t first = tree_.built(node).children;
    if (first == no_index) {
        visit_patch(node, range);
        return;
    }
    for (std::uint32_t i = 0; i < 4 && !open_.empty(); ++i) {
        visit(first + (i ^ quadrant_));
    }
}

void VisibilityScan::visit_patch(std::uint32_t leaf, Range range) {
    const Patch& patch = *tree_[leaf].patch;
    sight_->seen = sight_->seen.united(tree_[leaf].square);
    if (beams_ != nullptr) {
        const auto direction = [this](double slope) { return mirrored({1 - slope, slope}); };
        for (const Range& open : open_) {
            if (open.high >= range.low && open.low <= range.high) {
                const Vec2 low = direction(larger(open.low, range.low));
                const Vec2 high = direction(smaller(open.high, range.high));
                beams_->push_back(mirror_.x == mirror_.y ? Beam{low, high, leaf} : Beam{high, low, leaf});
            }
        }
    }
    for (const Corner& corner : patch.corners) {
        const Vec2 line = corner.at - origin_;
        const auto [x, y] = mirrored(line);
        if (smaller(x, y) >= -standing_depth && larger(x, y) > eps / 2 && corner.is_tangent(line)) {
            const double slope = slope_of(positive_part(x), positive_part(y));
            const bool is_at_hand = x + y < least_aimed_length && square_has(tree_[leaf].square, origin_);
            if ((is_open({slope, slope}) || is_at_hand) && !patch.blocks(origin_, corner.at)) {
                sight_->corners.push_back(corner.id);
            }
        }
    }
    for (const Patch::Blocker& blocker : patch.blockers) {
        if (const Range outer = range_of(blocker.bounds); is_open(outer)) {
            if (const Range shadow = blocker.points.empty() ? outer : range_of(blocker.points);
                shadow.low < shadow.high) {
                close(shadow);
            }
        }
    }
}

} // namespace solid2d::detail::navigation
