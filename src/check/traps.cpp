// Regions that the search got into and that the bound cannot get out of.
#include "check/bound.hpp"
#include "check/checks.hpp"
#include "check/search.hpp"

#include <map>

namespace solid2d::detail::checker {

void find_traps(const CheckContext& context, const Search& search, const Bound& bound, std::vector<Finding>& out) {
    std::map<std::size_t, std::vector<Aabb>> regions;
    for (const Vec2 feet : search.standing_places()) {
        if (const std::optional<std::size_t> region = bound.dead_end_at(feet)) {
            regions[*region].push_back(context.body.moved(feet));
        }
    }
    // A trigger is there for the game to act on: it kills, or it carries the player off.
    const auto is_meant = [&](const Aabb& body) {
        return context.suppressions.accept(Fault::trap, body.grown(inside_depth)) ||
               context.touches(body, {ColliderKind::trigger});
    };
    for (const auto& [region, bodies] : regions) {
        if (std::ranges::none_of(bodies, is_meant)) {
            out.push_back({Fault::trap,
                           false,
                           bodies[clusters_of(bodies).front().middle].center(),
                           {},
                           "the player can get in here, and from here to no goal",
                           "add a way out, or put a trigger or a hazard in it"});
        }
    }
}

} // namespace solid2d::detail::checker
