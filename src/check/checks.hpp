// The checks. Each adds what it finds, unless the level or the user has accepted it.
#pragma once

#include "check/art.hpp"
#include "check/goals.hpp"

namespace solid2d::detail::checker {

class Bound;
class Search;

/// Returns whether there is no floor, in which case nothing else is worth checking.
bool find_no_floor(const CheckContext& context, Report& report);
void find_ghosts(const CheckContext& context, const Art& art, std::vector<Finding>& out);
void find_invisible_walls(const CheckContext& context, const Art& art, std::vector<Finding>& out);
void find_gaps(const CheckContext& context, const Art& art, std::vector<Finding>& out);
void find_canopies(const CheckContext& context, const Art& art, std::vector<Finding>& out);
void find_lips(const CheckContext& context, std::vector<Finding>& out);

// Reach calls these two, with what its search found.
void find_leaks(const CheckContext& context, const Goals& goals, const Search& search, Report& report);
void find_traps(const CheckContext& context, std::span<const Vec2> stranded, const Bound& bound,
                std::vector<Finding>& out);

} // namespace solid2d::detail::checker
