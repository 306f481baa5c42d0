#include "space/tile_layer.hpp"

#include "base/errors.hpp"
#include "base/hasher.hpp"
#include "space/obstacle.hpp"
#include "space/row_table.hpp"

#include <utility>

namespace solid2d::detail {
namespace {

constexpr std::uint8_t full_sort = 1;
constexpr std::uint8_t shaped_sort = 2;

std::uint32_t trigger_group(const TileType& type, const TilePart& part) {
    if (part.rule.empty()) {
        return type.id;
    }
    Hasher hasher;
    hasher.add(std::as_bytes(std::span(part.rule)));
    return static_cast<std::uint32_t>(hasher.value());
}

/// A bit for each cell of this sort.
SOLID2D_HOT std::uint64_t bits_of(const std::array<std::uint8_t, CellChunk::side>& sorts, std::uint8_t sort) {
    std::uint64_t bits = 0;
    for (std::size_t first = 0; first < sorts.size(); first += 8) {
        std::uint64_t eight = 0;
        std::memcpy(&eight, &sorts[first], sizeof eight);
        // The product has the lowest bit of each byte in its highest byte.
        bits = bits >> 8 | ((eight / sort & 0x0101010101010101) * 0x0102040810204080 & 0xFF00000000000000);
    }
    return bits;
}

} // namespace

std::uint64_t fingerprint_of(const TileLayerColliders& source, const GridLayout& grid) {
    Hasher hasher;
    for (const Vec2 v : {grid.origin, grid.column_step, grid.row_step, grid.odd_row_shift, grid.odd_column_shift}) {
        hasher.add(v);
    }
    for (const TileType& type : source.palette) {
        hasher.add(type.key);
        for (const TilePart& part : type.parts) {
            hasher.add(static_cast<std::uint64_t>(part.kind));
            const Aabb bounds = Aabb::of(part.shape ? part.shape->bounds() : Rect{});
            hasher.add(bounds.min);
            hasher.add(bounds.max);
        }
    }
    for (const auto& chunk : source.chunks) {
        hasher.add(Vec2{static_cast<double>(chunk->corner.column), static_cast<double>(chunk->corner.row)});
        hasher.add(std::as_bytes(std::span(chunk->palette_index)));
    }
    return hasher.value();
}

TileLayer::TileLayer(const TileLayerColliders& source, const LevelPlacement& placement)
    : layer_(layer_bits(placement, source.name)), mask_(placement.mask), grid_(source.grid),
      describe_tile_(source.describe_tile), name_(source.name) {
    grid_.origin += placement.offset;
    if (grid_.center == Vec2{}) {
        grid_.center = (grid_.column_step + grid_.row_step) * 0.5;
    }
    const double area = cross(grid_.column_step, grid_.row_step);
    to_column_ = -perpendicular(grid_.row_step) / area;
    to_row_ = perpendicular(grid_.column_step) / area;
    if (grid_.upright()) {
        patch_size_ = 8 * smaller(grid_.column_step.x, grid_.row_step.y);
        to_fixed_ = to_cells({1, 1}) * static_cast<double>(std::int64_t{1} << fraction_bits);
    }
    part_bounds_ = {grid_.center, grid_.center};
    for (const TileType& type : source.palette) {
        add_to_palette(type);
    }
    traits_.made_to_block = !traits_.triggers || std::ranges::any_of(palette_, [](const PaletteEntry& entry) {
        return std::ranges::any_of(entry.parts, [](const PartShape& part) { return blocking_kinds.has(part.kind); });
    });
    for (const auto& cells : source.chunks) {
        add_chunk(cells);
    }
    fill_rows();
    fill_buckets();
    update_bounds();

    Hasher hasher;
    hasher.add(fingerprint_of(source, grid_));
    hasher.add(std::uint64_t{layer_} << 32 | mask_);
    fingerprint_ = hasher.value();
}

std::uint16_t TileLayer::add_to_palette(TileType type) {
    const Aabb whole_cell{{}, grid_.column_step + grid_.row_step};
    PaletteEntry entry;
    for (const TilePart& part : type.parts) {
        const Convex shape = part.shape ? ShapeAccess::view(*part.shape) : Convex::of(whole_cell);
        entry.parts.push_back(
            {shape, part.kind, part.one_way_direction, part.trigger_per_cell, trigger_group(type, part)});
        entry.full = type.parts.size() == 1 && part.kind == ColliderKind::solid && grid_.upright() && shape.is_box() &&
                     shape.a == whole_cell.min && shape.b == whole_cell.max;
        part_bounds_ = part_bounds_.united(shape.bounds());
        shapes_overhang_ = !whole_cell.holds(part_bounds_);
        traits_.triggers = traits_.triggers || part.kind == ColliderKind::trigger;
        traits_.surfaces = traits_.surfaces || type.surface != Surface{};
        traits_.conveyors = traits_.conveyors || type.surface.velocity != Vec2{};
        traits_.zones = traits_.zones || type.zone;
    }
    const auto index = static_cast<std::uint16_t>(palette_.size());
    palette_by_key_.emplace(type.key, index);
    sorts_.push_back(entry.full ? full_sort : entry.parts.empty() ? 0 : shaped_sort);
    entry.type = std::move(type);
    palette_.push_back(std::move(entry));
    return index;
}

TileLayer::Chunk& TileLayer::add_chunk(std::shared_ptr<const CellChunk> cells) {
    Chunk& chunk = *chunks_.emplace_back(std::make_unique<Chunk>());
    chunk.corner = cells->corner;
    chunk.cells = cells.get();
    chunk.added = std::move(cells);
    cells_ = cells_.united(cells_of(chunk));
    return chunk;
}

void TileLayer::fill_rows() {
    constexpr std::size_t side = CellChunk::side;
    const auto look_up = [this](std::uint16_t index) { return sorts_[index]; };
    RowTable<std::uint16_t, std::uint8_t, decltype(look_up)> table(look_up);
    std::array<std::uint8_t, side> sorts{};
    for (const auto& chunk : chunks_) {
        for (std::size_t row = 0; row < side; ++row) {
            table.translate(std::span(chunk->cells->palette_index).subspan(row * side, side), sorts.data());
            chunk->full[row] = bits_of(sorts, full_sort);
            chunk->shaped[row] = bits_of(sorts, shaped_sort);
            has_full_ |= chunk->full[row] != 0;
            has_shaped_ |= chunk->shaped[row] != 0;
        }
    }
}

void TileLayer::fill_buckets() {
    // With the layer's width as the stride, the chunks of a filled rectangle never share a bucket.
    const double columns = chunks_.empty() ? 1 : cells_.size().x / CellChunk::side + 1;
    bucket_stride_ = static_cast<std::uint32_t>(columns) | 1;
    buckets_.assign(std::bit_ceil(4 * chunks_.size() + 1), nullptr);
    bucket_mask_ = static_cast<std::uint32_t>(buckets_.size() - 1);
    for (const auto& chunk : chunks_) {
        chunk->next = std::exchange(buckets_[bucket(chunk->corner)], chunk.get());
    }
}

void TileLayer::update_bounds() {
    if (chunks_.empty()) {
        return;
    }
    const Vec2 x_steps{grid_.column_step.x, grid_.row_step.x};
    const Vec2 y_steps{grid_.column_step.y, grid_.row_step.y};
    const Aabb origins{{-cells_.reach(-x_steps), -cells_.reach(-y_steps)},
                       {cells_.reach(x_steps), cells_.reach(y_steps)}};
    bounds_ = Aabb{origins.min + part_bounds_.min, origins.max + part_bounds_.max}
                  .moved(grid_.origin)
                  .swept(grid_.odd_row_shift)
                  .swept(grid_.odd_column_shift);
}

Aabb TileLayer::cells_that_reach(const Aabb& box) const {
    const Aabb origins = Aabb{box.min - part_bounds_.max, box.max - part_bounds_.min}
                             .moved(-grid_.origin)
                             .swept(-grid_.odd_row_shift)
                             .swept(-grid_.odd_column_shift);
    // Only whole numbers in this range are cells, and a scan rounds its start down.
    constexpr double almost_one = 1 - 1.0 / 1024;
    const Vec2 first{almost_one - origins.reach(-to_column_), almost_one - origins.reach(-to_row_)};
    return {first, {origins.reach(to_column_), origins.reach(to_row_)}};
}

const PaletteEntry* TileLayer::entry_with_id(std::uint32_t id) const {
    if (const auto exact = palette_by_key_.find(id); exact != palette_by_key_.end()) {
        return &palette_[exact->second];
    }
    const auto flipped = std::ranges::find(palette_, id, [](const PaletteEntry& entry) { return entry.type.id; });
    return flipped == palette_.end() ? nullptr : &*flipped;
}

Cell TileLayer::cell_at(Vec2 point) const {
    const auto index = [](double cells) {
        return floor_to_int(std::clamp<double>(cells, -max_cell_index, max_cell_index));
    };
    const Vec2 local = point - grid_.origin;
    if (grid_.upright()) {
        return {index(local.x / grid_.column_step.x), index(local.y / grid_.row_step.y)};
    }
    const Vec2 from_center = local - grid_.center;
    const Cell guess{index(dot(from_center, to_column_) + 0.5), index(dot(from_center, to_row_) + 0.5)};
    if (grid_.odd_row_shift == Vec2{} && grid_.odd_column_shift == Vec2{}) {
        return guess;
    }
    // A staggered or hexagonal cell is the one whose middle is nearest, once the grid is stretched to be regular.
    const Vec2 stretch = grid_.odd_row_shift == Vec2{} ? Vec2{0.5, 1} : Vec2{1, 0.5};
    Cell nearest = guess;
    double least = infinity;
    for (int i = 0; i < 9; ++i) {
        const Cell cell{guess.column + i % 3 - 1, guess.row + i / 3 - 1};
        const Vec2 off = point - grid_.origin_of(cell) - grid_.center;
        const double distance = length({dot(off, to_column_) * stretch.x, dot(off, to_row_) * stretch.y});
        nearest = distance < least ? cell : nearest;
        least = smaller(least, distance);
    }
    return nearest;
}

TileProbe TileLayer::glance_across_chunks(Aabb area) const {
    if (!(extent(area.size()) <= patch_size_) || (has_shaped_ && !lacks_overhanging_shapes(area))) {
        return {TileProbe::Sight::more};
    }
    const auto [first, last] = cells_under(area);
    const int shift = first.column & last_in_chunk;
    const std::uint64_t columns = columns_between(0, last.column - first.column);
    const Chunk* left = nullptr;
    const Chunk* right = nullptr;
    std::uint64_t above = 0;
    std::uint64_t lowest_row = 0;
    for (std::int32_t row = first.row; row <= last.row; ++row) {
        if (row == first.row || (row & last_in_chunk) == 0) {
            left = &chunk_at({first.column, row});
            right = &chunk_at({last.column, row});
        }
        above |= lowest_row;
        // In two shifts, since one of 64 is undefined.
        lowest_row = (left->full[row & last_in_chunk] >> shift | right->full[row & last_in_chunk]
                                                                     << 1 << (last_in_chunk - shift)) &
                     columns;
    }
    const TileProbe seen = glance_at_row(lowest_row, {first.column, last.row});
    // To a trace, a floor in two chunks is two runs.
    const bool in_two = (seen.first_column ^ seen.last_column) >> CellChunk::shift != 0;
    return above != 0 || in_two ? TileProbe{TileProbe::Sight::more} : seen;
}

bool TileLayer::lacks_overhanging_shapes(Aabb area) const {
    bool lacks = true;
    for_each_shaped({area}, [&](Cell cell, const PaletteEntry&) { lacks = lacks && !bounds_at(cell).meets(area); });
    return lacks;
}

Aabb TileLayer::bounds_at(Cell cell) const {
    Aabb bounds = Aabb::none();
    for (const PartShape& part : at(cell).parts) {
        bounds = bounds.united(part.shape.bounds());
    }
    return bounds.moved(grid_.origin_of(cell));
}

bool TileLayer::in_range(Cell cell) const {
    return within(cell.column, max_cell_index) && within(cell.row, max_cell_index) &&
           within(grid_.origin_of(cell) + grid_.center, max_coordinate);
}

Result<std::uint16_t> TileLayer::palette_index(std::uint32_t key) {
    if (const auto known = palette_by_key_.find(key); known != palette_by_key_.end()) {
        return known->second;
    }
    std::optional<TileType> type = describe_tile_ ? describe_tile_(key) : std::nullopt;
    if (!type) {
        return bad_argument("tile {} is in no tileset of layer '{}'", key, name_.view());
    }
    if (palette_.size() == max_palette_size) {
        return bad_argument("tile: a layer is at its limit of {} tile ids", max_palette_size - 1);
    }
    const std::uint16_t index = add_to_palette(std::move(*type));
    update_bounds();
    return index;
}

Result<std::uint16_t> TileLayer::palette_index_for(Cell cell, std::uint32_t tile, std::optional<TileFlips> flips) {
    const Chunk* chunk = find(cell);
    const std::uint16_t added = chunk == nullptr ? 0 : chunk->added->palette_index[place_in_chunk(cell)];
    if (const TileType& own = palette_[added].type; own.id == tile && flips.value_or(own.flips()) == own.flips()) {
        return added;
    }
    const auto [x, y, diagonal] = tile == 0 ? TileFlips{} : flips.value_or(TileFlips{});
    const std::uint32_t bits = (x ? flip_x_bit : 0) | (y ? flip_y_bit : 0) | (diagonal ? flip_diagonal_bit : 0);
    Result<std::uint16_t> index = palette_index(tile | bits);
    if (index && bits != 0 && palette_[index.value()].type.flips() == TileFlips{}) {
        return bad_argument("flips: only a level's tiles can be flipped, and layer '{}' is made from an array",
                            name_.view());
    }
    return index;
}

void TileLayer::drop_idle_edits() {
    std::erase_if(edited_, [](Chunk* chunk) {
        if (chunk->edits->changed == Rows{}) {
            chunk->cells = chunk->added.get();
            chunk->edits.reset();
        }
        return !chunk->edits;
    });
    if (std::erase_if(chunks_, [](const auto& chunk) { return chunk->made_for_edits && !chunk->edits; }) > 0) {
        fill_buckets();
    }
    busy_chunks_ = edited_.size();
}

void TileLayer::set(Cell cell, std::uint16_t index) {
    Chunk* chunk = find(cell);
    // Only now and then, so that a door that opens and shuts allocates nothing.
    if ((chunk == nullptr || !chunk->edits) && edited_.size() >= 2 * busy_chunks_ + 64) {
        drop_idle_edits();
        chunk = find(cell);
    }
    if (chunk == nullptr) {
        if (index == 0) {
            return;
        }
        chunk = &add_chunk(std::make_shared<CellChunk>(CellChunk{corner_of(cell)}));
        chunk->made_for_edits = true;
        if (chunks_.size() * 2 > buckets_.size()) {
            fill_buckets();
        } else {
            chunk->next = std::exchange(buckets_[bucket(cell)], chunk);
        }
        update_bounds();
    }
    if (!chunk->edits) {
        chunk->edits = std::make_unique<Edits>(Edits{*chunk->added});
        chunk->cells = &chunk->edits->cells;
        const auto order = [](const Chunk* c) { return std::pair(c->corner.row, c->corner.column); };
        edited_.insert(std::ranges::lower_bound(edited_, order(chunk), {}, order), chunk);
    }
    const std::uint64_t bit = std::uint64_t{1} << (cell.column & last_in_chunk);
    const auto assign = [&](Rows& rows, bool on) {
        std::uint64_t& row = rows[cell.row & last_in_chunk];
        return (std::exchange(row, on ? row | bit : row & ~bit) & bit) != 0;
    };
    const Aabb before = bounds_at(cell);
    if (std::exchange(chunk->edits->cells.palette_index[place_in_chunk(cell)], index) != index) {
        changes_->record({before.united(bounds_at(cell)), layer_});
    }
    assign(chunk->edits->marked, false);
    assign(chunk->full, sorts_[index] == full_sort);
    assign(chunk->shaped, sorts_[index] == shaped_sort);
    has_full_ = has_full_ || sorts_[index] == full_sort;
    has_shaped_ = has_shaped_ || sorts_[index] == shaped_sort;

    const bool changed = index != chunk->added->palette_index[place_in_chunk(cell)];
    edit_count_ -= static_cast<std::size_t>(assign(chunk->edits->changed, changed));
    edit_count_ += static_cast<std::size_t>(changed);
}

void TileLayer::mark_edits() {
    for (const Chunk* chunk : edited_) {
        chunk->edits->marked = chunk->edits->changed;
    }
}

void TileLayer::undo_marked_edits() {
    for (const Chunk* chunk : edited_) {
        for_each_cell_of(*chunk, chunk->edits->marked,
                         [&](Cell cell) { set(cell, chunk->added->palette_index[place_in_chunk(cell)]); });
    }
}

} // namespace solid2d::detail
