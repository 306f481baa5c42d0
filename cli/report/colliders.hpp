// What `inspect` prints about a level.
#pragma once

#include <solid2d/level.hpp>

namespace solid2d::cli {

/// A row for each rule on each layer, with the flag that would change it.
void print_collider_table(const Level& level, const std::string& path);
/// Every convex piece of every collider.
void print_colliders_as_json(const Level& level);

} // namespace solid2d::cli
