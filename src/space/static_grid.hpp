// Finds the walls and floors near a place: static bodies that are larger than a prop.
//
// They come in every width and height, so the broad phase would have to look in a dozen grids. Since they stay put,
// each can afford to be listed in every cell that it covers, and then a grid or two serve for all.
#pragma once

#include "base/function_ref.hpp"
#include "space/broad_phase.hpp"

namespace solid2d::detail {

class StaticGrid {
public:
    [[nodiscard]] static bool suits(const Aabb& bounds) { return extent(bounds.size()) > 16; }

    void insert(std::uint32_t id, const Aabb& bounds, FilterBits bits);
    /// Does nothing if it is not listed.
    void remove(std::uint32_t id);
    [[nodiscard]] bool contains(std::uint32_t id) const { return id < firsts_.size() && firsts_[id] != no_index; }
    /// May name bits that only bodies since removed had.
    [[nodiscard]] FilterBits bits() const { return bits_; }
    [[nodiscard]] bool empty() const { return levels_in_use_ == 0; }

    /// Visits, once each and in no fixed order, at least the bodies that the band meets. It must not be empty().
    /// `area` is the band's bounds, and `is_short` what the band says of itself.
    template <class Visit>
    SOLID2D_HOT void search(const SweptAabb& region, const Aabb& area, bool is_short, Visit&& visit) const {
        if (!is_short) {
            return search_far(region, visit);
        }
        for (std::uint32_t levels = levels_in_use_; levels != 0; levels &= levels - 1) {
            const int level = std::countr_zero(levels);
            const Cell first = cell_near(area.min * cells_per_pixel[level], -spare);
            const Cell last = cell_near(area.max * cells_per_pixel[level], spare);
            for (std::int32_t row = first.row; row <= last.row; ++row) {
                for (std::int32_t column = first.column; column <= last.column; ++column) {
                    for_each_in({column, row}, level, region, [&](const Entry& entry) {
                        // In the first of its cells that is looked at.
                        if (smaller<int>(entry.left, column - first.column) +
                                smaller<int>(entry.above, row - first.row) ==
                            0) {
                            visit(entry.id);
                        }
                    });
                }
            }
        }
    }

private:
    static constexpr std::array<double, 7> cells_per_pixel{0x1p-5, 0x1p-8, 0x1p-11, 0x1p-14, 0x1p-17, 0x1p-20, 0x1p-23};
    /// In cells. A body that ends on a line is not listed beyond it, and a search looks a little farther instead.
    static constexpr double spare = 0x1p-20;

    /// The cell under a point that is given in cells, and has been moved by `shift` on both axes. Quicker than a floor,
    /// but within 2^-26 of the next cell it may give that.
    [[nodiscard]] SOLID2D_HOT static Cell cell_near(Vec2 point, double shift) {
        constexpr std::int32_t bias = 1 << 25;
        return {static_cast<std::int32_t>(point.x + (bias + shift)) - bias,
                static_cast<std::int32_t>(point.y + (bias + shift)) - bias};
    }

    /// One cell of one body.
    struct Entry {
        Cell cell;
        std::uint32_t id = no_index;
        std::uint32_t next = no_index; ///< In its bucket.
        std::uint32_t previous = no_index;
        std::uint32_t sibling = no_index; ///< The body's next entry, or the next that is unused.
        std::uint8_t level = 0;
        // How many more columns and rows the body covers.
        std::uint8_t left = 0;
        std::uint8_t right = 0;
        std::uint8_t above = 0;
        std::uint8_t below = 0;
    };

    template <class Visit>
    SOLID2D_HOT void for_each_in(Cell cell, int level, const SweptAabb& region, Visit&& visit) const {
        for (std::uint32_t i = heads_[bucket(cell, level)]; i != no_index && region.limit >= 0; i = entries_[i].next) {
            if (entries_[i].cell == cell && entries_[i].level == level) {
                visit(entries_[i]);
            }
        }
    }

    [[nodiscard]] SOLID2D_HOT std::size_t bucket(Cell cell, int level) const {
        const std::uint32_t row = static_cast<std::uint32_t>(cell.row + (level << 24)) * 0x9E3779B1;
        return (static_cast<std::uint32_t>(cell.column) + (row >> bucket_shift_)) & (heads_.size() - 1);
    }

    void search_far(const SweptAabb& region, FunctionRef<std::uint32_t> visit) const;
    std::uint32_t add_entry(const Entry& entry);
    void link(std::uint32_t index);

    FilterBits bits_;
    std::uint32_t levels_in_use_ = 0; ///< A bit for each.
    int bucket_shift_ = 0;
    std::vector<std::uint32_t> heads_;
    std::vector<Entry> entries_;
    std::uint32_t unused_ = no_index;
    std::vector<std::uint32_t> firsts_;                       ///< Each body's first entry.
    std::array<std::size_t, cells_per_pixel.size()> sizes_{}; ///< Bodies, by level.
};

} // namespace solid2d::detail
