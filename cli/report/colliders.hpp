// What `inspect` prints about a level.
#pragma once

#include "level/model.hpp"

#include <algorithm>
#include <numeric>

namespace solid2d::cli {

/// A row for each rule on each layer, with the flag that would change it.
void print_collider_table(const Level& level, const std::string& path);
/// Every convex piece of every collider.
void print_colliders_as_json(const Level& level);

/// The indices of the layers, in the order that the file has them.
[[nodiscard]] inline std::vector<std::size_t> in_file_order(const std::vector<detail::Layer>& layers) {
    std::vector<std::size_t> order(layers.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return layers[index].file_order; });
    return order;
}

} // namespace solid2d::cli
