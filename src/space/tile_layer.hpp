// One layer of tiles: which cells hold what, as rows of bits in sparse chunks.
#pragma once

#include "geometry/convex.hpp"
#include "level/colliders.hpp"
#include "space/change_log.hpp"
#include "space/swept_aabb.hpp"

#include <solid2d/world.hpp>

#include <bit>
#include <map>
#include <memory>
#include <vector>

namespace solid2d::detail {

/// A TilePart, ready for casts.
struct PartShape {
    Convex shape;
    ColliderKind kind = ColliderKind::solid;
    std::optional<Direction> one_way_direction;
    bool trigger_per_cell = false;
    std::uint32_t trigger_group = 0; ///< Trigger cells of a layer that share this are one trigger.
};

struct PaletteEntry {
    TileType type;
    std::vector<PartShape> parts;
    bool full = false; ///< One solid part that fills its cell, so a bit says all there is to say.
};

/// What one look at the rows of bits shows of an area.
struct TileProbe {
    enum class Sight : std::uint8_t {
        nothing,
        floor, ///< One run of full cells in the area's lowest row, and nothing else.
        more,  ///< Or it could not be told quickly.
    };

    Sight sight = Sight::nothing;
    // Of a floor, as far as the area goes.
    std::uint32_t layer = 0;
    std::int32_t row = 0;
    std::int32_t first_column = 0;
    std::int32_t last_column = 0;
};

/// What some of a layer's tiles are.
struct TileTraits {
    bool triggers = false;
    bool surfaces = false; ///< Any but the default.
    bool conveyors = false;
    bool zones = false;
    bool made_to_block = false; ///< Unlike the others, this is of the tiles that it began with, whatever was set since.
};

class TileLayer {
public:
    TileLayer(const TileLayerColliders& source, const LevelPlacement& placement);

    [[nodiscard]] const Name& name() const { return name_; }
    [[nodiscard]] const GridLayout& grid() const { return grid_; }
    [[nodiscard]] std::uint32_t layer() const { return layer_; }
    [[nodiscard]] std::uint32_t mask() const { return mask_; }
    [[nodiscard]] const TileTraits& traits() const { return traits_; }
    /// Around every collider that the layer has had.
    [[nodiscard]] const Aabb& bounds() const { return bounds_; }
    [[nodiscard]] const std::shared_ptr<ChangeLog>& changes() const { return changes_; }
    /// That of fingerprint_of(), for the layer as it was added and placed.
    [[nodiscard]] std::uint64_t fingerprint() const { return fingerprint_; }

    [[nodiscard]] SOLID2D_HOT const PaletteEntry& at(Cell cell) const {
        const Chunk* chunk = find(cell);
        return palette_[chunk == nullptr ? 0 : chunk->cells->palette_index[place_in_chunk(cell)]];
    }
    /// A tile that is or was on the layer.
    [[nodiscard]] const PaletteEntry* entry_with_id(std::uint32_t id) const;
    /// The cell under a point, held to max_cell_index.
    [[nodiscard]] Cell cell_at(Vec2 point) const;
    [[nodiscard]] bool in_range(Cell cell) const;
    /// Around the colliders that the cell holds now.
    [[nodiscard]] Aabb bounds_at(Cell cell) const;
    /// On an upright grid, the cells of a row from `first` to `last`.
    [[nodiscard]] SOLID2D_HOT Aabb run_bounds(std::int32_t row, std::int32_t first, std::int32_t last) const {
        const auto corner = [&](double x, double y) {
            return grid_.origin + Vec2{x * grid_.column_step.x, y * grid_.row_step.y};
        };
        return {corner(first, row), corner(last + 1, row + 1)};
    }
    [[nodiscard]] std::int32_t column_at(double x) const { return floor_to_int((x - grid_.origin.x) * to_column_.x); }

    /// The key's place in the palette, which gains it if need be. This changes no cell.
    [[nodiscard]] Result<std::uint16_t> palette_index(std::uint32_t key);
    /// The same, for the arguments of World::set_tile().
    [[nodiscard]] Result<std::uint16_t> palette_index_for(Cell cell, std::uint32_t tile,
                                                          std::optional<TileFlips> flips);
    void set(Cell cell, std::uint16_t index);
    /// Marks each edited cell until it is next set...
    void mark_edits();
    /// ...so that a restore undoes only the edits that it does not make again.
    void undo_marked_edits();
    [[nodiscard]] std::size_t edit_count() const { return edit_count_; }
    [[nodiscard]] std::size_t chunk_count() const { return chunks_.size(); }

    /// Calls `visit(cell, key)` for each cell that differs from the layer as added, in an order fixed by the cells.
    template <class Visit> void for_each_edit(Visit&& visit) const {
        for (const Chunk* chunk : edited_) {
            for_each_cell_of(*chunk, chunk->edits->changed, [&](Cell cell) {
                visit(cell, palette_[chunk->cells->palette_index[place_in_chunk(cell)]].type.key);
            });
        }
    }

    /// True only if no collider meets the area, which must meet bounds(). False may also mean "cannot tell quickly".
    [[nodiscard]] SOLID2D_HOT bool surely_clear(const Aabb& area) const {
        const Patch patch = patch_of(area);
        return patch.is_small ? patch.bits(&Chunk::full, patch.bottom) == 0 && lacks_shapes(patch, area)
                              : glance_across_chunks(area).sight == TileProbe::Sight::nothing;
    }

    /// The area must meet bounds(). The result's `layer` is left to the caller.
    [[nodiscard]] SOLID2D_HOT TileProbe probe(const Aabb& area) const {
        const Patch patch = patch_of(area);
        if (!patch.is_small) [[unlikely]] {
            return glance_across_chunks(area);
        }
        if (patch.bits(&Chunk::full, larger(patch.bottom - 1, patch.top)) != 0 || !lacks_shapes(patch, area)) {
            return {TileProbe::Sight::more};
        }
        return glance_at_row(patch.chunk->full[patch.bottom & last_in_chunk] & patch.columns,
                             {patch.chunk->corner.column, patch.bottom});
    }

    /// Calls `visit(row, first column, last column)` for each run of full cells in the band.
    template <class Visit> SOLID2D_HOT void for_each_run(const SweptAabb& region, Visit&& visit) const {
        const auto visit_bits = [&](const Chunk& chunk, std::int32_t row, std::uint64_t bits) {
            do {
                const std::uint64_t carried = past_first_run(bits);
                visit(row, chunk.corner.column + std::countr_zero(bits),
                      chunk.corner.column + std::countr_zero(carried) - 1);
                bits &= carried;
            } while (bits != 0);
        };
        if (const Patch patch = patch_of(region.bounds()); patch.is_small) [[likely]] {
            patch.for_each_row(&Chunk::full, visit_bits);
        } else if (has_full_) {
            const Aabb box{to_cells(region.box.min - grid_.origin), to_cells(region.box.max - grid_.origin)};
            scan(&Chunk::full, box, to_cells(region.delta), region.limit, visit_bits);
        }
    }

    /// Calls `visit(cell, palette entry)` for each other cell whose colliders may be in the band.
    template <class Visit> void for_each_shaped(const SweptAabb& region, Visit&& visit) const {
        const auto visit_bits = [&](const Chunk& chunk, std::int32_t row, std::uint64_t bits) {
            for (; bits != 0; bits &= bits - 1) {
                const Cell cell{chunk.corner.column + std::countr_zero(bits), row};
                visit(cell, palette_[chunk.cells->palette_index[place_in_chunk(cell)]]);
            }
        };
        if (!has_shaped_) {
            return;
        }
        if (const Patch patch = shapes_overhang_ ? Patch{} : patch_of(region.bounds()); patch.is_small) {
            patch.for_each_row(&Chunk::shaped, visit_bits);
        } else {
            scan(&Chunk::shaped, cells_that_reach(region.box),
                 {dot(region.delta, to_column_), dot(region.delta, to_row_)}, region.limit, visit_bits);
        }
    }

private:
    using Rows = std::array<std::uint64_t, CellChunk::side>;
    static constexpr std::int32_t last_in_chunk = CellChunk::side - 1;
    static constexpr int fraction_bits = 32;

    struct Edits {
        CellChunk cells;
        Rows changed{};
        Rows marked{}; ///< Some of those.
    };

    struct Chunk {
        Cell corner;
        Chunk* next = nullptr;            ///< In its bucket.
        const CellChunk* cells = nullptr; ///< `added`, or those of `edits`.
        Rows full{};
        Rows shaped{};
        std::shared_ptr<const CellChunk> added;
        std::unique_ptr<Edits> edits;
        bool made_for_edits = false; ///< It was not in the layer as added.
    };

    /// The cells under an area, if they are a few rows of one chunk, as they are for nearly every move.
    struct Patch {
        bool is_small = false;
        const Chunk* chunk = nullptr;
        std::int32_t top = 0;
        std::int32_t bottom = 0;
        std::uint64_t columns = 0;

        /// Of the rows from `top` to `last` together. The first four are read whatever their number, to spare a branch.
        [[nodiscard]] SOLID2D_HOT std::uint64_t bits(Rows Chunk::* rows, std::int32_t last) const {
            const std::uint64_t* first = &(chunk->*rows)[top & last_in_chunk];
            const std::int32_t more = last - top;
            std::uint64_t all = first[0] | first[smaller(more, 1)] | first[smaller(more, 2)] | first[smaller(more, 3)];
            for (std::int32_t i = 4; i <= more; ++i) {
                all |= first[i];
            }
            return all & columns;
        }

        /// Calls `visit(chunk, row, bits)` for each row that has any.
        template <class Visit> SOLID2D_HOT void for_each_row(Rows Chunk::* rows, Visit& visit) const {
            if (bits(rows, bottom) != 0) {
                for (std::int32_t row = top; row <= bottom; ++row) {
                    if (const std::uint64_t own = (chunk->*rows)[row & last_in_chunk] & columns; own != 0) {
                        visit(*chunk, row, own);
                    }
                }
            }
        }
    };

    /// The first and the last, for an area that meets bounds() and is no larger than `patch_size_`.
    [[nodiscard]] SOLID2D_HOT std::pair<Cell, Cell> cells_under(const Aabb& area) const {
        // In fixed point, where a shift rounds down. The conversion may round a start up, which the 1 undoes.
        const auto cell = [](double scaled, std::int64_t less) {
            return static_cast<std::int32_t>((static_cast<std::int64_t>(scaled) - less) >> fraction_bits);
        };
        const Vec2 from = area.min - grid_.origin;
        const Vec2 to = area.max - grid_.origin;
        return {{cell(from.x * to_fixed_.x, 1), cell(from.y * to_fixed_.y, 1)},
                {cell(to.x * to_fixed_.x, 0), cell(to.y * to_fixed_.y, 0)}};
    }

    /// The area must meet bounds(). On a grid that is not upright no patch is small.
    [[nodiscard]] SOLID2D_HOT Patch patch_of(const Aabb& area) const {
        if (!(extent(area.size()) <= patch_size_)) [[unlikely]] {
            return {};
        }
        const auto [first, last] = cells_under(area);
        if (((first.column ^ last.column) | (first.row ^ last.row)) >> CellChunk::shift != 0) [[unlikely]] {
            return {};
        }
        return {true, &chunk_at(first), first.row, last.row, columns_between(first.column, last.column)};
    }

    [[nodiscard]] SOLID2D_HOT bool lacks_shapes(const Patch& patch, const Aabb& area) const {
        return !has_shaped_ ||
               (shapes_overhang_ ? lacks_overhanging_shapes(area) : patch.bits(&Chunk::shaped, patch.bottom) == 0);
    }
    [[nodiscard]] bool lacks_overhanging_shapes(Aabb area) const;
    [[nodiscard]] TileProbe glance_across_chunks(Aabb area) const;

    /// The lowest of `bits` stands for the cell `origin`.
    SOLID2D_HOT static TileProbe glance_at_row(std::uint64_t bits, Cell origin) {
        if (bits == 0) {
            return {};
        }
        const std::uint64_t carried = past_first_run(bits);
        return {(bits & carried) == 0 ? TileProbe::Sight::floor : TileProbe::Sight::more, 0, origin.row,
                origin.column + std::countr_zero(bits), origin.column + std::countr_zero(carried) - 1};
    }

    /// Adding the lowest bit carries through its run, clears it, and leaves one bit just past it.
    SOLID2D_HOT static std::uint64_t past_first_run(std::uint64_t bits) { return bits + (bits & (0 - bits)); }

    SOLID2D_HOT static std::uint64_t columns_between(std::int32_t first, std::int32_t last) {
        return (std::uint64_t{2} << (last & last_in_chunk)) - (std::uint64_t{1} << (first & last_in_chunk));
    }
    static Cell corner_of(Cell cell) { return {cell.column & ~last_in_chunk, cell.row & ~last_in_chunk}; }
    static std::size_t place_in_chunk(Cell cell) {
        return static_cast<std::size_t>((cell.row & last_in_chunk) << CellChunk::shift | (cell.column & last_in_chunk));
    }

    static void for_each_cell_of(const Chunk& chunk, const Rows& rows, auto&& visit) {
        for (std::int32_t y = 0; y < CellChunk::side; ++y) {
            for (std::uint64_t bits = rows[y]; bits != 0; bits &= bits - 1) {
                visit(Cell{chunk.corner.column + std::countr_zero(bits), chunk.corner.row + y});
            }
        }
    }

    static Aabb cells_of(const Chunk& chunk) {
        const Vec2 corner{static_cast<double>(chunk.corner.column), static_cast<double>(chunk.corner.row)};
        return {corner, corner + Vec2{last_in_chunk, last_in_chunk}};
    }

    [[nodiscard]] std::size_t bucket(Cell cell) const {
        const auto column = static_cast<std::uint32_t>(cell.column >> CellChunk::shift);
        const auto row = static_cast<std::uint32_t>(cell.row >> CellChunk::shift);
        return (column + row * bucket_stride_) & bucket_mask_;
    }

    [[nodiscard]] SOLID2D_HOT Chunk* find(Cell cell) const {
        const Cell corner = corner_of(cell);
        Chunk* chunk = buckets_[bucket(cell)];
        while (chunk != nullptr && chunk->corner != corner) [[unlikely]] {
            chunk = chunk->next;
        }
        return chunk;
    }

    [[nodiscard]] SOLID2D_HOT const Chunk& chunk_at(Cell cell) const {
        const Chunk* chunk = find(cell);
        return chunk == nullptr ? no_chunk_ : *chunk;
    }

    /// On an upright grid.
    [[nodiscard]] SOLID2D_HOT Vec2 to_cells(Vec2 v) const { return {v.x * to_column_.x, v.y * to_row_.y}; }
    [[nodiscard]] Aabb cells_that_reach(const Aabb& box) const;

    SOLID2D_COLD void scan(Rows Chunk::* rows, const Aabb& box, Vec2 delta, const double& limit, auto&& visit) const {
        const auto scan_word = [&](std::int32_t row, std::int32_t first, std::int32_t last) {
            if (const Chunk* chunk = find({first, row})) {
                const std::uint64_t wanted = columns_between(first, last);
                if (const std::uint64_t bits = (chunk->*rows)[row & last_in_chunk] & wanted; bits != 0) {
                    visit(*chunk, row, bits);
                }
            }
        };
        if (box.size().x * box.size().y > CellChunk::side * CellChunk::side * 4.0) [[unlikely]] {
            // A box this large may cover far more cells than exist.
            for (const auto& chunk : chunks_) {
                for_each_row(box, delta, cells_of(*chunk), limit, scan_word);
            }
            return;
        }
        for_each_row(box, delta, cells_, limit, [&](std::int32_t row, std::int32_t first, std::int32_t last) {
            // A chunk at a time, in the direction of the move, so that a hit ends a long scan.
            while (first <= last) {
                const std::int32_t from = delta.x < 0 ? larger(first, last & ~last_in_chunk) : first;
                const std::int32_t to = smaller(last, from | last_in_chunk);
                scan_word(row, from, to);
                if (from == first && to == last) [[likely]] {
                    return;
                }
                if (delta.x < 0) {
                    last = from < box.min.x + delta.x * limit ? first - 1 : from - 1;
                } else {
                    first = to + 1 > box.max.x + delta.x * limit ? last + 1 : to + 1;
                }
            }
        });
    }

    std::uint16_t add_to_palette(TileType type);
    Chunk& add_chunk(std::shared_ptr<const CellChunk> cells);
    void drop_idle_edits();
    void fill_rows();
    void fill_buckets();
    void update_bounds();

    Aabb bounds_ = Aabb::none();
    std::uint32_t layer_;
    std::uint32_t mask_;
    bool has_full_ = false;
    bool has_shaped_ = false;
    TileTraits traits_;
    bool shapes_overhang_ = false; ///< Some reach outside their cells.
    double patch_size_ = -1;
    Vec2 to_fixed_;
    std::uint32_t bucket_stride_ = 1;
    std::uint32_t bucket_mask_ = 0;
    std::vector<Chunk*> buckets_;
    Aabb cells_ = Aabb::none(); ///< The first and last cell of the chunks.
    Vec2 to_column_;
    Vec2 to_row_;
    GridLayout grid_;
    Aabb part_bounds_; ///< Around every part in the palette, from a cell's origin.
    std::vector<PaletteEntry> palette_;
    std::vector<std::uint8_t> sorts_; ///< Which rows of bits each palette entry belongs in.
    std::map<std::uint32_t, std::uint16_t> palette_by_key_;
    std::function<std::optional<TileType>(std::uint32_t)> describe_tile_;
    std::vector<std::unique_ptr<Chunk>> chunks_;
    std::vector<Chunk*> edited_; ///< By row and then by column.
    std::size_t edit_count_ = 0;
    std::size_t busy_chunks_ = 0; ///< Those of `edited_` that drop_idle_edits() last kept.
    std::uint64_t fingerprint_ = 0;
    std::shared_ptr<ChangeLog> changes_ = std::make_shared<ChangeLog>();
    Name name_;
    Chunk no_chunk_;
};

/// A digest of where the tiles lie, and of the bounds of their shapes. Stored snapshots depend on its value.
[[nodiscard]] std::uint64_t fingerprint_of(const TileLayerColliders& source, const GridLayout& grid);

/// The `layer` bits of the colliders on the level's layer of this name.
[[nodiscard]] inline std::uint32_t layer_bits(const LevelPlacement& placement, std::string_view name) {
    const auto own = placement.layer_by_name.find(name);
    return own == placement.layer_by_name.end() ? placement.layer : own->second;
}

/// Checks a layer given as an array, and puts it in the form that a level's layers have.
[[nodiscard]] Result<TileLayerColliders> colliders_from_array(const TileLayerDef& def);

} // namespace solid2d::detail
