// Regions that the search got into and that the bound cannot get out of.
#include "check/bound.hpp"
#include "check/checks.hpp"

#include <map>

namespace solid2d::detail::checker {

void find_traps(const CheckContext& context, std::span<const Vec2> stranded, const Bound& bound,
                std::vector<Finding>& out) {
    std::map<std::size_t, std::vector<Aabb>> regions;
    for (const Vec2 feet : stranded) {
        if (const std::optional<std::size_t> region = bound.dead_end_at(feet)) {
            regions[*region].push_back(context.body.moved(feet));
        }
    }
    // A trigger is there for the game to act on: it kills, or it carries the player off. The search stops short of
    // hazards.
    const auto is_meant = [&](const Aabb& body) {
        return context.suppressions.accept(FindingKind::trap, body.grown(context.tile / 2)) ||
               context.touches(body.grown(context.tile / 2), {ColliderKind::trigger});
    };
    for (const auto& [region, bodies] : regions) {
        if (std::ranges::none_of(bodies, is_meant)) {
            out.push_back({FindingKind::trap,
                           Severity::warning,
                           bodies[clusters_of(bodies).front().middle].center(),
                           {},
                           "the player can get in here, and from here to no goal",
                           "add a way out, or put a trigger or a hazard in it"});
        }
    }
}

} // namespace solid2d::detail::checker
