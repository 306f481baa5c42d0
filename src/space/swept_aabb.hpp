// The cells that a moving box sweeps, so that a long diagonal cast costs its length and not its area.
#pragma once

#include "geometry/math.hpp"

namespace solid2d::detail {

/// A box on its way along `delta`. A search lowers `limit`, the share of the move still of interest, as it finds hits.
struct SweptAabb {
    Aabb box;
    Vec2 delta{};
    double limit = 1;

    [[nodiscard]] SOLID2D_HOT Aabb bounds() const { return box.swept(delta * limit); }
    void stop() { limit = -1; }
    /// Whether the band is as well searched as the one box `area`, its bounds, as nearly every move is.
    [[nodiscard]] SOLID2D_HOT bool is_short(const Aabb& area) const {
        return extent(delta) <= 32 && extent(area.size()) <= 256 && extent(area.min) <= max_coordinate;
    }
    /// About how many cells the band covers, if its unit is a cell.
    [[nodiscard]] double cell_count() const {
        const Vec2 span = box.size() + Vec2{1, 1};
        return span.x * span.y + (std::abs(delta.x) * span.y + std::abs(delta.y) * span.x) * limit;
    }
};

/// Calls `visit(row, first column, last column)` for each row that the box passes through, in the order that it does.
/// All is in cells. `cells` holds the first and the last cell that exist.
inline void for_each_row(const Aabb& box, Vec2 delta, const Aabb& cells, const double& limit, auto&& visit) {
    const Aabb swept = box.swept(delta * limit);
    if (!swept.meets({cells.min, cells.max + Vec2{1, 1}})) {
        return;
    }
    const auto column_at = [&](double x) { return floor_to_int(smaller(larger(x, cells.min.x), cells.max.x)); };
    const auto row_at = [&](double y) { return floor_to_int(smaller(larger(y, cells.min.y), cells.max.y)); };
    const std::int32_t top = row_at(swept.min.y);
    const std::int32_t bottom = row_at(swept.max.y);
    if (std::abs(delta.y) <= 1) {
        const std::int32_t left = column_at(swept.min.x);
        const std::int32_t right = column_at(swept.max.x);
        for (std::int32_t row = top; row <= bottom && limit >= 0; ++row) {
            visit(row, left, right);
        }
        return;
    }
    const double per_row = 1 / delta.y;
    const std::int32_t step = delta.y > 0 ? 1 : -1;
    std::int32_t row = delta.y > 0 ? top : bottom;
    for (std::int32_t left_to_do = bottom - top; left_to_do >= 0; --left_to_do, row += step) {
        const double at_top = (row - box.max.y) * per_row;
        const double at_bottom = (row + 1 - box.min.y) * per_row;
        const double enter = larger(smaller(at_top, at_bottom), 0.0);
        if (enter > limit) {
            return;
        }
        const double from = delta.x * enter;
        const double to = delta.x * smaller(larger(at_top, at_bottom), limit);
        visit(row, column_at(box.min.x + smaller(from, to)), column_at(box.max.x + larger(from, to)));
    }
}

} // namespace solid2d::detail
