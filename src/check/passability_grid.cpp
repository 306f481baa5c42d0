#include "check/passability_grid.hpp"

#include "movement/controller.hpp"

namespace solid2d::detail::checker {
namespace {

constexpr double most_cells = 1 << 22;
/// Rows end just below floors that lie on the grid of tiles, so that a ledge is not reached from the row beneath it.
constexpr double lattice_shift = 1.0 / 64;
/// The body is made smaller by this, which is more than a real one ever sinks in.
constexpr double slack = 2 * inside_depth;

/// The part of the body that it has whether it crouches or not.
Aabb core_of(const CheckContext& context) {
    const Vec2 size = lowest(context.settings.body, context.settings.crouch.value_or(context.settings.body));
    return Aabb::of(Shape::footprint(size.x, size.y).bounds());
}

} // namespace

PassabilityGrid::PassabilityGrid(const CheckContext& context, const Goals& goals, Vec2 start)
    : context_(context), core_(core_of(context)), cell_size_(context.tile / 2) {
    // Top-down, one-ways are solid, unless the body starts in one. With gravity a game may let it drop through them.
    barriers_.set(ColliderKind::one_way, context.top_down && !context.touches(context.body.moved(start).grown(-slack),
                                                                              {ColliderKind::one_way}));
    // A wall is seen only if a line of the lattice crosses the places where the body would be in it.
    while (cell_size_.x >= core_.size().x) {
        cell_size_.x /= 2;
    }
    while (cell_size_.y >= core_.size().y) {
        cell_size_.y /= 2;
    }
    const Aabb area = context.extent_with(goals.bounds()).grown(context.body.size());
    const auto counts = [&] { return Vec2{area.size().x / cell_size_.x + 5, area.size().y / cell_size_.y + 5}; };
    while (counts().x * counts().y > most_cells) {
        cell_size_ = cell_size_ * 2;
    }
    const Vec2 margin = context.map.min - area.min;
    origin_ = context.map.min + Vec2{lattice_shift - (std::ceil(margin.x / cell_size_.x) + 1) * cell_size_.x,
                                     lattice_shift - (std::ceil(margin.y / cell_size_.y) + 1) * cell_size_.y};
    columns_ = static_cast<Index>(counts().x);
    rows_ = static_cast<Index>(counts().y);
    sides_.resize(size());
}

PassabilityGrid::Index PassabilityGrid::index_of(Vec2 feet) const {
    const auto column = static_cast<Index>(std::clamp((feet.x - origin_.x) / cell_size_.x, 0.0, columns_ - 1.0));
    const auto row = static_cast<Index>(std::clamp((feet.y - origin_.y) / cell_size_.y, 0.0, rows_ - 1.0));
    return row * columns_ + column;
}

Aabb PassabilityGrid::feet_in(Index cell) const {
    const Index row = cell / columns_;
    const Vec2 corner = origin_ + Vec2{(cell - row * columns_) * cell_size_.x, row * cell_size_.y};
    return {corner, corner + cell_size_};
}

std::optional<PassabilityGrid::Index> PassabilityGrid::beyond(Index cell, Direction direction) {
    const Index column = cell % columns_;
    switch (direction) {
    case Direction::up:
        return cell >= columns_ && is_open(cell - columns_, false) ? std::optional(cell - columns_) : std::nullopt;
    case Direction::down:
        return cell + columns_ < size() && is_open(cell, false) ? std::optional(cell + columns_) : std::nullopt;
    case Direction::left:
        return column > 0 && is_open(cell - 1, true) ? std::optional(cell - 1) : std::nullopt;
    default:
        return column + 1 < columns_ && is_open(cell, true) ? std::optional(cell + 1) : std::nullopt;
    }
}

bool PassabilityGrid::is_open(Index cell, bool to_right) {
    const std::uint8_t known = to_right ? 1 : 4;
    const std::uint8_t open = to_right ? 2 : 8;
    if ((sides_[cell] & known) == 0) {
        const Aabb feet = feet_in(cell);
        const Vec2 from = to_right ? Vec2{feet.max.x, feet.min.y} : Vec2{feet.min.x, feet.max.y};
        sides_[cell] |= fits_on(from, feet.max) ? known | open : known;
    }
    return (sides_[cell] & open) != 0;
}

bool PassabilityGrid::fits_on(Vec2 from, Vec2 to) const {
    const Convex body = Convex::of(core_.grown(-slack));
    std::vector<Interval> blocked;
    context_.for_each_obstacle(swept({from, to}).grown(-slack), barriers_, [&](const Obstacle& obstacle) {
        if (const std::optional<Interval> interval = overlap_interval({body, from}, to - from, obstacle.placed())) {
            blocked.push_back(*interval);
        }
    });
    std::ranges::sort(blocked, {}, &Interval::enter);
    double covered = 0;
    for (const Interval& interval : blocked) {
        covered = interval.enter < covered ? std::max(covered, interval.exit) : covered;
    }
    return covered <= 1;
}

std::optional<double> PassabilityGrid::foothold_in(Index cell) const {
    const Aabb feet = feet_in(cell);
    const Aabb area = swept(feet).grown(slack);
    // A climber keeps hold through a platform as thick as the body is tall.
    const bool climbs =
        context_.settings.runner.climb_speed > 0 &&
        (context_.touches(area, ladders) || (context_.touches(area, {ColliderKind::one_way}) &&
                                             context_.touches(area.swept({0, context_.body.size().y + 1}), ladders)));
    if (climbs) {
        return feet.min.y;
    }
    double least = infinity;
    context_.for_each_obstacle(area, blocking_kinds, [&](const Obstacle& piece) {
        least = touches(area, piece) ? std::min(least, foothold_on(piece, feet)) : least;
    });
    return least < infinity ? std::optional(least) : std::nullopt;
}

double PassabilityGrid::foothold_on(const Obstacle& piece, const Aabb& feet) const {
    if (piece.shape.radius > 0) {
        return std::max(feet.min.y, piece.bounds.min.y);
    }
    const Ring ring(piece.shape);
    double least = infinity;
    for (std::size_t i = 0; i < ring.normals.size(); ++i) {
        const Vec2 from = piece.position + ring.points[i];
        const Vec2 to = piece.position + ring.points[(i + 1) % ring.points.size()];
        least = std::min(least, foothold_on_edge(from, to, ring.normals[i], feet));
        if (from.y == piece.bounds.min.y && !piece.shape.is_box()) {
            // A box can stand on a point.
            least = std::min(least, foothold_on_edge(from, from, {0, -1}, feet));
        }
    }
    return least;
}

double PassabilityGrid::foothold_on_edge(Vec2 from, Vec2 to, Vec2 normal, const Aabb& feet) const {
    // The places of the feet from which the body meets the edge's box.
    Aabb near{lowest(from, to) - context_.body.max, highest(from, to) - context_.body.min};
    if (normal.x == 0 && normal.y < 0) {
        // Not at the very ends, where a wall's every row would be a ledge.
        near = Aabb{near.min, {near.max.x, near.min.y}}.grown({-2 * slack, 0});
    } else if (normal.y == 0 && jumps_off_walls(context_.settings.runner)) {
        near.min.x = near.max.x = normal.x < 0 ? near.min.x : near.max.x;
    } else if (normal.x == 0 || normal.y == 0) {
        return infinity;
    }
    if (!near.meets(feet.grown(slack))) {
        return infinity;
    }
    // Any slanted face counts, since even one that cannot be stood on can wedge a body or throw it sideways.
    const bool slanted = normal.x != 0 && normal.y != 0;
    const Vec2 low = highest(near.min, lowest(feet.min, near.max));
    const Vec2 high = lowest(near.max, highest(feet.max, near.min));
    return slanted || fits_on(low, high) ? low.y : infinity;
}

} // namespace solid2d::detail::checker
