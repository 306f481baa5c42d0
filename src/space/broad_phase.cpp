#include "space/broad_phase.hpp"

#include <numeric>

namespace solid2d::detail {
namespace {

/// Steps of four keep the grids few. Bodies of up to 2 px have their own, for games whose unit is a tile.
Vec2 cell_size_for(Vec2 size) {
    if (extent(size) <= 2) {
        return {2, 2};
    }
    Vec2 cell{16, 16};
    while (cell.x < size.x) {
        cell.x *= 4;
    }
    while (cell.y < size.y) {
        cell.y *= 4;
    }
    return cell;
}

} // namespace

SOLID2D_HOT void BroadPhase::Entry::place_at(Vec2 point) {
    cell = {floor_to_int(point.x), floor_to_int(point.y)};
    // A hair before a line, the difference rounds to a whole cell.
    set_spot(lowest({point.x - cell.column, point.y - cell.row}, {0.999, 0.999}));
}

BroadPhase::Grid& BroadPhase::grid_for(std::uint8_t group, Vec2 size) {
    const Vec2 cell = cell_size_for(size);
    const Vec2 cells_per_pixel{1 / cell.x, 1 / cell.y};
    std::vector<Grid>& grids = grids_[group];

    auto found = std::ranges::find(grids, cells_per_pixel, &Grid::cells_per_pixel);
    if (found == grids.end()) {
        // One that clear() has left unused, with its memory.
        found = std::ranges::find(grids, Vec2{}, &Grid::cells_per_pixel);
    }
    Grid& grid = found == grids.end() ? grids.emplace_back() : *found;
    grid.cells_per_pixel = cells_per_pixel;
    grid.group = group;
    grid.index = static_cast<std::uint8_t>(&grid - grids.data());
    grid.seed = seed_of(group, grid.index);
    return grid;
}

void BroadPhase::insert(std::uint32_t id, std::uint8_t group, const Aabb& bounds, FilterBits bits) {
    if (id >= entries_.size()) {
        entries_.resize(id + 1);
    }
    reserve(std::reduce(sizes_.begin(), sizes_.end()) + 1);
    Grid& grid = grid_for(group, bounds.size());
    // The size of a body that has moved may differ by rounding.
    grid.largest = highest(grid.largest, bounds.size() + Vec2{eps, eps});
    grid.bits.add(bits);
    bits_[group].add(bits);
    all_bits_.add(bits);
    ++sizes_[group];
    entries_[id] = {{}, no_index, no_index, static_cast<std::uint32_t>(grid.members.size()), group, grid.index};
    entries_[id].place_at(grid.scaled(bounds.min));
    grid.members.push_back(id);
    link(id);
}

bool BroadPhase::remove(std::uint32_t id) {
    if (id >= entries_.size() || entries_[id].place == no_index) {
        return false;
    }
    unlink(id);
    Entry& entry = entries_[id];
    Grid& grid = grids_[entry.group][entry.grid];
    entries_[grid.members.back()].place = entry.place;
    grid.members[entry.place] = grid.members.back();
    grid.members.pop_back();
    entry.place = no_index;
    if (grid.members.empty()) {
        grid.largest = {};
        grid.bits = {};
    }
    if (--sizes_[entry.group] == 0) {
        bits_[entry.group] = all_bits_ = {};
        for (const FilterBits bits : bits_) {
            all_bits_.add(bits);
        }
    }
    return true;
}

void BroadPhase::clear() {
    for (std::vector<Grid>& grids : grids_) {
        for (Grid& grid : grids) {
            while (!grid.members.empty()) {
                remove(grid.members.back());
            }
            grid.cells_per_pixel = {};
        }
    }
}

void BroadPhase::reserve(std::size_t count) {
    if (2 * count <= heads_.size()) {
        return;
    }
    heads_.assign(std::bit_ceil(2 * count + 64), no_index);
    marks_.assign(heads_.size() + 8, 0);
    bucket_mask_ = static_cast<std::uint32_t>(heads_.size() - 1);
    bucket_shift_ = 32 - std::countr_zero(heads_.size());
    for (std::uint32_t id = 0; id < entries_.size(); ++id) {
        if (entries_[id].place != no_index) {
            link(id);
        }
    }
}

SOLID2D_HOT void BroadPhase::set_marks(std::uint32_t bucket, std::uint32_t marks) {
    if (bucket < 8) [[unlikely]] {
        marks_[bucket + heads_.size()] = static_cast<std::uint8_t>(marks);
    }
    marks_[bucket] = static_cast<std::uint8_t>(marks);
}

SOLID2D_HOT void BroadPhase::link(std::uint32_t id) {
    Entry& entry = entries_[id];
    const std::uint32_t hash = row_hash(seed_of(entry.group, entry.grid), entry.cell.row);
    const std::uint32_t own = bucket(entry.cell.column, hash);
    std::uint32_t& head = heads_[own];
    entry.previous = no_index;
    entry.next = head;
    // Writing to itself when the cell was empty spares a branch that cannot be predicted.
    entries_[head == no_index ? id : head].previous = head == no_index ? no_index : id;
    head = id;
    set_marks(own, marks_[own] | 1U << mark_of(hash));
}

SOLID2D_HOT void BroadPhase::unlink(std::uint32_t id) {
    Entry& entry = entries_[id];
    const std::uint32_t own = bucket(entry.cell.column, row_hash(seed_of(entry.group, entry.grid), entry.cell.row));
    std::uint32_t& head = heads_[own];
    (entry.previous == no_index ? head : entries_[entry.previous].next) = entry.next;
    entries_[entry.next == no_index ? id : entry.next].previous = entry.previous;
    set_marks(own, marks_[own] * static_cast<std::uint32_t>(head != no_index));
}

void BroadPhase::relink(std::uint32_t id, Vec2 point) {
    Entry& entry = entries_[id];
    if (entry.cell == Cell{floor_to_int(point.x), floor_to_int(point.y)}) [[unlikely]] {
        return entry.place_at(point);
    }
    unlink(id);
    entry.place_at(point);
    link(id);
}

} // namespace solid2d::detail
