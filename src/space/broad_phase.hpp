// Finds the bodies near a place.
//
// Each body is listed in one cell, that of its top left corner, of a grid whose cells are at least its size. There is
// a grid for each class of width and height, and all share one hash table, so neither mixed sizes nor empty space
// cost anything. A move is a comparison, and now and then a relink.
#pragma once

#include "base/containers.hpp"
#include "space/swept_aabb.hpp"

#include <solid2d/collider.hpp>

#include <array>
#include <vector>

namespace solid2d::detail {

/// The layers, and the masks, that some of a set of things have.
struct FilterBits {
    std::uint32_t layer = 0;
    std::uint32_t mask = 0;

    void add(FilterBits other) { *this = {layer | other.layer, mask | other.mask}; }
};

class BroadPhase {
public:
    static constexpr std::size_t group_count = 4;

    void insert(std::uint32_t id, std::uint8_t group, const Aabb& bounds, FilterBits bits);
    /// Says whether it was listed.
    bool remove(std::uint32_t id);
    void clear();
    /// Gives back memory that growing has left unused.
    void trim() { detail::trim(entries_); }
    /// Until more than `count` are listed, the table will not be rebuilt, which would reorder searches.
    void reserve(std::size_t count);

    /// For a listed body that has kept its size.
    SOLID2D_HOT void move(std::uint32_t id, Vec2 top_left) {
        Entry& entry = entries_[id];
        const Grid& grid = grids_[entry.group][entry.grid];
        const Vec2 in_cell =
            grid.scaled(top_left) - Vec2{static_cast<double>(entry.cell.column), static_cast<double>(entry.cell.row)};
        if (extent(in_cell - Vec2{0.5, 0.5}) >= 0.5) {
            relink(id, grid.cell_at(top_left));
        }
    }

    /// May name bits that only bodies since removed had.
    [[nodiscard]] FilterBits bits(std::uint8_t group) const { return bits_[group]; }
    [[nodiscard]] FilterBits bits() const { return all_bits_; }
    [[nodiscard]] std::size_t size(std::uint8_t group) const { return sizes_[group]; }

    /// Visits, once each, at least the bodies that the band meets, in grids whose bits `wanted` accepts.
    /// Their order depends on the history of calls since clear().
    template <class Wanted, class Visit>
    void search(std::uint8_t group, const SweptAabb& region, Wanted&& wanted, Visit&& visit) const {
        for (const Grid& grid : grids_[group]) {
            if (!grid.members.empty() && wanted(grid.bits)) {
                search_grid(grid, region, visit);
            }
        }
    }

private:
    struct Entry {
        Cell cell;
        std::uint32_t next = no_index;
        std::uint32_t previous = no_index;
        std::uint32_t place = no_index; ///< In its grid's members.
        std::uint8_t group = 0;
        std::uint8_t grid = 0;
    };

    struct Grid {
        Vec2 cells_per_pixel;
        Vec2 largest; ///< Of its members' sizes.
        FilterBits bits;
        std::uint8_t group = 0;
        std::uint8_t index = 0;
        std::vector<std::uint32_t> members;

        [[nodiscard]] SOLID2D_HOT Vec2 scaled(Vec2 v) const {
            return {v.x * cells_per_pixel.x, v.y * cells_per_pixel.y};
        }
        [[nodiscard]] SOLID2D_HOT Cell cell_at(Vec2 point) const {
            return {floor_to_int(scaled(point).x), floor_to_int(scaled(point).y)};
        }
    };

    void search_grid(const Grid& grid, const SweptAabb& region, auto&& visit) const {
        constexpr std::size_t few = 4;
        if (grid.members.size() > few) {
            const Aabb box{grid.scaled(region.box.min - grid.largest), grid.scaled(region.box.max)};
            const Vec2 delta = grid.scaled(region.delta);
            const Vec2 span = box.size() + Vec2{1, 1};
            const double cells =
                span.x * span.y + (std::abs(delta.x) * span.y + std::abs(delta.y) * span.x) * region.limit;
            if (cells < static_cast<double>(grid.members.size())) {
                for_each_row(box, delta, whole_world.grown(max_coordinate), region.limit,
                             [&](std::int32_t row, std::int32_t first, std::int32_t last) {
                                 for (std::int32_t column = first; column <= last; ++column) {
                                     search_cell(grid, {column, row}, region, visit);
                                 }
                             });
                return;
            }
        }
        for (std::size_t i = 0; i < grid.members.size() && region.limit >= 0; ++i) {
            visit(grid.members[i]);
        }
    }

    template <class Visit> void search_cell(const Grid& grid, Cell cell, const SweptAabb& region, Visit& visit) const {
        for (std::uint32_t id = heads_[bucket(grid.group, grid.index, cell)]; id != no_index && region.limit >= 0;
             id = entries_[id].next) {
            const Entry& entry = entries_[id];
            if (entry.cell == cell && entry.group == grid.group && entry.grid == grid.index) {
                visit(id);
            }
        }
    }

    /// Neighbours in a row share a cache line.
    [[nodiscard]] std::size_t bucket(std::uint32_t group, std::uint32_t grid, Cell cell) const {
        const std::uint32_t row = (static_cast<std::uint32_t>(cell.row) + (grid << 20) + (group << 28)) * 0x9E3779B1;
        return (static_cast<std::uint32_t>(cell.column) + (row >> bucket_shift_)) & (heads_.size() - 1);
    }

    Grid& grid_for(std::uint8_t group, Vec2 size);
    void link(std::uint32_t id);
    void unlink(std::uint32_t id);
    void relink(std::uint32_t id, Cell cell);

    std::array<std::vector<Grid>, group_count> grids_;
    std::array<FilterBits, group_count> bits_{};
    FilterBits all_bits_;
    std::array<std::size_t, group_count> sizes_{};
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> heads_;
    int bucket_shift_ = 0;
};

} // namespace solid2d::detail
