// Finds the bodies near a place.
//
// Each body is listed in one cell, that of its top left corner, of a grid whose cells are at least its size. There is
// a grid for each class of width and height, and all share one hash table, so neither mixed sizes nor empty space
// cost anything. A move is a comparison, and now and then a relink.
#pragma once

#include "base/containers.hpp"
#include "base/function_ref.hpp"
#include "space/swept_aabb.hpp"

#include <solid2d/collider.hpp>

#include <array>
#include <cstring>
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
            relink(id, grid.scaled(top_left));
        } else {
            entry.set_spot(in_cell);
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

    /// The same in another order, for a band that is_short(). `area` is its bounds.
    template <class Wanted, class Visit>
    SOLID2D_HOT void search_near(std::uint8_t group, const SweptAabb& region, const Aabb& area, Wanted&& wanted,
                                 Visit&& visit) const {
        for (const Grid& grid : grids_[group]) {
            if (!wanted(grid.bits)) {
                continue;
            }
            const Spot from = spot_near(grid.scaled(area.min - grid.largest), -1);
            const Spot to = spot_near(grid.scaled(area.max), 0);
            const Cell first = from.cell();
            const Cell last = to.cell();
            if (((last.column - first.column) | (last.row - first.row)) >> 3 != 0) [[unlikely]] {
                search_grid(grid, region, FunctionRef<std::uint32_t>(visit));
                continue;
            }
            for (std::uint64_t cells = cells_in_use(grid, first, last); cells != 0; cells &= cells - 1) {
                const auto bit = static_cast<std::uint32_t>(std::countr_zero(cells));
                const Cell cell{first.column + static_cast<std::int32_t>(bit / 8),
                                first.row + static_cast<std::int32_t>(bit % 8)};
                search_cell(grid, cell, region, [&](std::uint32_t id) {
                    const std::int64_t x = (from.x & ~255) + bit / 8 * 256 + entries_[id].spot_x; // NOLINT(*widening*)
                    const std::int64_t y = (from.y & ~255) + bit % 8 * 256 + entries_[id].spot_y; // NOLINT(*widening*)
                    if (((x - from.x) | (to.x - x) | (y - from.y) | (to.y - y)) >= 0) {
                        visit(id);
                    }
                });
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
        // Where in its cell it is, in 256ths, so that a search can pass it by without fetching the body.
        std::uint8_t spot_x = 0;
        std::uint8_t spot_y = 0;

        SOLID2D_HOT void set_spot(Vec2 in_cell) {
            spot_x = static_cast<std::uint8_t>(in_cell.x * 256);
            spot_y = static_cast<std::uint8_t>(in_cell.y * 256);
        }
        /// `point` is in cells.
        void place_at(Vec2 point);
    };

    /// A point in 256ths of a cell, plus 2^32 cells so that a conversion rounds it down.
    struct Spot {
        std::int64_t x;
        std::int64_t y;

        [[nodiscard]] SOLID2D_HOT Cell cell() const {
            return {static_cast<std::int32_t>(x >> 8), static_cast<std::int32_t>(y >> 8)};
        }
    };
    /// The sum may round up, which a `shift` of -1 undoes.
    [[nodiscard]] SOLID2D_HOT static Spot spot_near(Vec2 point, double shift) {
        return {static_cast<std::int64_t>(point.x * 256 + (0x1p40 + shift)),
                static_cast<std::int64_t>(point.y * 256 + (0x1p40 + shift))};
    }

    struct Grid {
        Vec2 cells_per_pixel;
        Vec2 largest; ///< Of its members' sizes.
        FilterBits bits;
        std::uint32_t seed = 0;
        std::uint8_t group = 0;
        std::uint8_t index = 0;
        std::vector<std::uint32_t> members;

        [[nodiscard]] SOLID2D_HOT Vec2 scaled(Vec2 v) const {
            return {v.x * cells_per_pixel.x, v.y * cells_per_pixel.y};
        }
    };

    SOLID2D_COLD void search_grid(const Grid& grid, const SweptAabb& region, auto&& visit) const {
        constexpr std::size_t few = 4;
        if (grid.members.size() > few) {
            const Aabb box{grid.scaled(region.box.min - grid.largest), grid.scaled(region.box.max)};
            const Vec2 delta = grid.scaled(region.delta);
            if (SweptAabb{box, delta, region.limit}.cell_count() < static_cast<double>(grid.members.size())) {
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

    template <class Visit>
    SOLID2D_HOT void search_cell(const Grid& grid, Cell cell, const SweptAabb& region, Visit&& visit) const {
        for (std::uint32_t id = heads_[bucket(cell.column, row_hash(grid.seed, cell.row))];
             id != no_index && region.limit >= 0; id = entries_[id].next) {
            const Entry& entry = entries_[id];
            if (entry.cell == cell && entry.group == grid.group && entry.grid == grid.index) {
                visit(id);
            }
        }
    }

    /// Of up to 8 by 8 cells, a bit for each that may hold something: a byte for each column. Most hold nothing, and
    /// this finds so with no branch that depends on them.
    [[nodiscard]] SOLID2D_HOT std::uint64_t cells_in_use(const Grid& grid, Cell first, Cell last) const {
        constexpr std::uint64_t each_byte = 0x0101010101010101;
        const auto in_row = [&](std::int32_t row) {
            const std::uint32_t hash = row_hash(grid.seed, first.row + row);
            std::uint64_t marks = 0;
            std::memcpy(&marks, &marks_[bucket(first.column, hash)], sizeof marks);
            return (marks >> mark_of(hash) & each_byte) << row;
        };
        const std::int32_t rows = last.row - first.row + 1;
        std::uint64_t cells = in_row(0) | in_row(1);
        for (std::int32_t row = 2; row < rows; row += 2) {
            cells |= in_row(row) | in_row(row + 1);
        }
        return cells & (each_byte >> 8 * (7 - (last.column - first.column))) * ((1U << rows) - 1);
    }

    [[nodiscard]] SOLID2D_HOT static std::uint32_t seed_of(std::uint32_t group, std::uint32_t grid) {
        return (grid << 20) + (group << 28);
    }
    [[nodiscard]] SOLID2D_HOT static std::uint32_t row_hash(std::uint32_t seed, std::int32_t row) {
        return (static_cast<std::uint32_t>(row) + seed) * 0x9E3779B1;
    }
    /// Neighbours in a row share a cache line.
    [[nodiscard]] SOLID2D_HOT std::uint32_t bucket(std::int32_t column, std::uint32_t hash) const {
        return (static_cast<std::uint32_t>(column) + (hash >> bucket_shift_)) & bucket_mask_;
    }
    [[nodiscard]] SOLID2D_HOT static std::uint32_t mark_of(std::uint32_t hash) { return hash >> 8 & 7; }
    void set_marks(std::uint32_t bucket, std::uint32_t marks);

    Grid& grid_for(std::uint8_t group, Vec2 size);
    void link(std::uint32_t id);
    void unlink(std::uint32_t id);
    void relink(std::uint32_t id, Vec2 point);

    std::array<std::vector<Grid>, group_count> grids_;
    std::array<FilterBits, group_count> bits_{};
    FilterBits all_bits_;
    std::array<std::size_t, group_count> sizes_{};
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> heads_;
    /// By bucket: the mark_of() each row that it has held since it was last empty. The first eight come again last.
    std::vector<std::uint8_t> marks_;
    int bucket_shift_ = 0;
    std::uint32_t bucket_mask_ = 0;
};

} // namespace solid2d::detail
