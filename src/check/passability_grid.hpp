// The places of a body's feet, as a grid of cells. It answers generously: a body that can pass from one cell to the
// next, or push off from anything in one, is never said not to.
#pragma once

#include "check/context.hpp"
#include "check/goals.hpp"

namespace solid2d::detail::checker {

class PassabilityGrid {
public:
    using Index = std::uint32_t;

    /// `start` is where the feet first are, outside all solids.
    PassabilityGrid(const CheckContext& context, const Goals& goals, Vec2 start);

    [[nodiscard]] Index size() const { return columns_ * rows_; }
    /// The outermost cells are clear of everything, and stand for all that lies beyond.
    [[nodiscard]] Index index_of(Vec2 feet) const;
    [[nodiscard]] Aabb feet_in(Index cell) const;
    [[nodiscard]] bool is_in_last_row(Index cell) const { return cell / columns_ == rows_ - 1; }
    /// All that the body covers with its feet anywhere in the box.
    [[nodiscard]] Aabb swept(const Aabb& feet) const {
        return {feet.min + context_.body.min, feet.max + context_.body.max};
    }

    /// Whether `test(cell)` holds for any of the cells from which the body may touch the area.
    [[nodiscard]] bool any_cell_touching(const Aabb& area, const auto& test) const {
        const Index first = index_of(area.min - context_.body.max);
        const Index last = index_of(area.max - context_.body.min);
        for (Index row = first / columns_; row <= last / columns_; ++row) {
            for (Index column = first % columns_; column <= last % columns_; ++column) {
                if (test(row * columns_ + column)) {
                    return true;
                }
            }
        }
        return false;
    }

    /// The next cell that way, unless solids block the whole of the side between.
    [[nodiscard]] std::optional<Index> beyond(Index cell, Direction direction);
    /// The least y in the cell at which the body has something to jump off. Empty if it has nothing.
    [[nodiscard]] std::optional<double> foothold_in(Index cell) const;

private:
    [[nodiscard]] bool is_open(Index cell, bool to_right);
    /// Whether the body fits with its feet somewhere on this upright or level line.
    [[nodiscard]] bool fits_on(Vec2 from, Vec2 to) const;
    [[nodiscard]] double foothold_on(const Obstacle& piece, const Aabb& feet) const;
    [[nodiscard]] double foothold_on_edge(Vec2 from, Vec2 to, Vec2 normal, const Aabb& feet) const;

    const CheckContext& context_;
    Kinds barriers_ = solids;
    Aabb core_;
    Vec2 origin_;
    Vec2 cell_size_;
    Index columns_ = 0;
    Index rows_ = 0;
    /// For each cell's right and bottom side, a bit for whether it has been looked at and one for whether it is open.
    std::vector<std::uint8_t> sides_;
};

} // namespace solid2d::detail::checker
