#include "space/static_grid.hpp"

#include <utility>

namespace solid2d::detail {

void StaticGrid::insert(std::uint32_t id, const Aabb& bounds, FilterBits bits) {
    constexpr std::int64_t most_cells = 32;
    std::uint8_t level = 0;
    Cell first;
    Cell last;
    for (;; ++level) {
        first = cell_near(bounds.min * cells_per_pixel[level], 0);
        last = cell_near(bounds.max * cells_per_pixel[level], -spare / 2);
        last = {larger(first.column, last.column), larger(first.row, last.row)};
        if (std::int64_t{last.column - first.column + 1} * (last.row - first.row + 1) <= most_cells) {
            break;
        }
    }
    if (id >= firsts_.size()) {
        firsts_.resize(id + 1, no_index);
    }
    const auto count = [](std::int32_t cells) { return static_cast<std::uint8_t>(cells); };
    for (std::int32_t row = first.row; row <= last.row; ++row) {
        for (std::int32_t column = first.column; column <= last.column; ++column) {
            firsts_[id] = add_entry({{column, row},
                                     id,
                                     no_index,
                                     no_index,
                                     firsts_[id],
                                     level,
                                     count(column - first.column),
                                     count(last.column - column),
                                     count(row - first.row),
                                     count(last.row - row)});
        }
    }
    ++sizes_[level];
    levels_in_use_ |= 1U << level;
    bits_.add(bits);
}

std::uint32_t StaticGrid::add_entry(const Entry& entry) {
    if (unused_ == no_index) {
        if (2 * entries_.size() >= heads_.size()) {
            heads_.assign(larger<std::size_t>(2 * heads_.size(), 256), no_index);
            bucket_shift_ = 32 - std::countr_zero(heads_.size());
            for (std::uint32_t index = 0; index < entries_.size(); ++index) {
                link(index);
            }
        }
        unused_ = static_cast<std::uint32_t>(entries_.size());
        entries_.emplace_back();
    }
    const std::uint32_t index = std::exchange(unused_, entries_[unused_].sibling);
    entries_[index] = entry;
    link(index);
    return index;
}

void StaticGrid::link(std::uint32_t index) {
    Entry& entry = entries_[index];
    entry.previous = no_index;
    entry.next = std::exchange(heads_[bucket(entry.cell, entry.level)], index);
    if (entry.next != no_index) {
        entries_[entry.next].previous = index;
    }
}

void StaticGrid::remove(std::uint32_t id) {
    if (!contains(id)) {
        return;
    }
    if (const std::uint8_t level = entries_[firsts_[id]].level; --sizes_[level] == 0) {
        levels_in_use_ &= ~(1U << level);
        bits_ = empty() ? FilterBits{} : bits_;
    }
    while (firsts_[id] != no_index) {
        Entry& entry = entries_[firsts_[id]];
        (entry.previous == no_index ? heads_[bucket(entry.cell, entry.level)] : entries_[entry.previous].next) =
            entry.next;
        if (entry.next != no_index) {
            entries_[entry.next].previous = entry.previous;
        }
        const std::uint32_t freed = std::exchange(firsts_[id], entry.sibling);
        entry = {.cell = {}, .sibling = std::exchange(unused_, freed)};
    }
}

SOLID2D_COLD void StaticGrid::search_far(const SweptAabb& region, FunctionRef<std::uint32_t> visit) const {
    const auto in_cells = [&](int level) {
        const double scale = cells_per_pixel[level];
        return SweptAabb{Aabb{region.box.min * scale, region.box.max * scale}.grown(spare), region.delta * scale,
                         region.limit};
    };
    if (!(in_cells(std::countr_zero(levels_in_use_)).cell_count() < static_cast<double>(entries_.size()))) {
        for (std::size_t i = 0; i < entries_.size() && region.limit >= 0; ++i) {
            if (entries_[i].id != no_index && entries_[i].left + entries_[i].above == 0) {
                visit(entries_[i].id);
            }
        }
        return;
    }
    for (std::uint32_t levels = levels_in_use_; levels != 0 && region.limit >= 0; levels &= levels - 1) {
        const int level = std::countr_zero(levels);
        const SweptAabb band = in_cells(level);
        // The rows in which the band meets a body follow each other, so only the last can have found it already.
        std::int32_t last_row = INT32_MIN;
        std::pair<std::int32_t, std::int32_t> last_columns{INT32_MAX, INT32_MIN};
        const auto was_found = [&](const Entry& entry) {
            const std::int32_t row = entry.cell.row;
            return entry.cell.column + entry.right >= last_columns.first &&
                   entry.cell.column - entry.left <= last_columns.second &&
                   (last_row < row ? entry.above : entry.below) > 0;
        };
        for_each_row(band.box, band.delta, whole_world, region.limit,
                     [&](std::int32_t row, std::int32_t first, std::int32_t last) {
                         for (std::int32_t column = first; column <= last; ++column) {
                             for_each_in({column, row}, level, region, [&](const Entry& entry) {
                                 if ((entry.left == 0 || column == first) && !was_found(entry)) {
                                     visit(entry.id);
                                 }
                             });
                         }
                         last_row = row;
                         last_columns = {first, last};
                     });
    }
}

} // namespace solid2d::detail
