#include "load/evidence.hpp"
#include "load/guess.hpp"

#include <algorithm>

namespace solid2d::detail {
namespace {

/// Terrain that is seen from the side leaves more of the map open than this would.
constexpr double fullest_terrain = 0.8;
/// Shares of a map. Once a level has shown which value is its floor, the others of its file need not be as full.
constexpr double whole_map = 0.95;
constexpr double most_of_a_map = 0.5;
/// In tiles. What is solid this near below a surface is the collider that its author gave it.
constexpr double collider_depth = 0.6;

/// A few kinds of cell that fill this share of the map, on a layer whose name makes them all solid. Art has many more.
bool is_all_wall(const LevelData& level, const Rules& rules, const Layer& layer, double share) {
    const std::size_t kinds = layer.palette.size() - 1;
    return kinds >= 2 && (layer.about.kind == LayerKind::values || kinds <= 4) &&
           rules.said_of(layer).name(Meaning::solid) != nullptr && share_of_map(level, layer) >= share;
}

void open_the_spawns_value(LevelData& level, const Rules& rules, Vec2 eye) {
    for (Layer& layer : level.layers) {
        if (is_all_wall(level, rules, layer, whole_map)) {
            layer.evidence.open_id = layer.palette[palette_index_under(layer, eye)].id();
        }
    }
}

/// The layers that would be solid in a level that is seen from the side.
class Terrain {
public:
    Terrain(const LevelData& level, const UserRules& user_rules)
        : level_(level), rules_(Rules{level, user_rules}.without_guesses()),
          choice_([this](const Candidate& thing, const RuleMatch& match) {
              return match.basis == RuleMatch::Basis::none &&
                     (rules_.ground_name(thing) != nullptr || rules_.platform_name(thing) != nullptr);
          }) {
        if (!rules_.user_names_solids() && !is_declared_top_down(level)) {
            patches_ = find_patches(level, rules_, choice_);
        }
    }
    Terrain(const Terrain&) = delete;
    Terrain& operator=(const Terrain&) = delete;
    ~Terrain() = default;

    [[nodiscard]] const Rules& rules() const { return rules_; }
    [[nodiscard]] const std::vector<Patch>& patches() const { return patches_; }

    /// The one that the spawn would stand on, and that its author has given no other collider.
    [[nodiscard]] const Patch* floor_under(const Viewpoint& view, const Trial& solids) const {
        for (const Patch& patch : patches_) {
            const auto seen = weigh_floor(level_, view, trial_of(patch, view.region), solids);
            if (seen && is_floor(patch, *seen, view.backdrop) && seen->patch.filled <= fullest_terrain &&
                solids.share_covered(seen->patch.surface, collider_depth) < 0.5) {
                return &patch;
            }
        }
        return nullptr;
    }

    /// In a level that is known to be seen from the side.
    [[nodiscard]] std::vector<const Patch*> others(bool with_ground, const std::optional<Viewpoint>& view) const {
        const Trial solids{level_, rules_, level_.bounds};
        std::vector<const Patch*> found;
        for (const Patch& patch : patches_) {
            if (patch.meaning == Meaning::material || (!with_ground && patch.meaning != Meaning::platform)) {
                continue;
            }
            const Trial trial = trial_of(patch, level_.bounds);
            const Survey survey = trial.survey(level_.bounds);
            if (!(view && trial.solid_at(view->eye)) && survey.filled <= fullest_terrain &&
                (with_ground || !survey.surface.empty()) &&
                solids.share_covered(survey.surface, collider_depth) < 0.5) {
                found.push_back(&patch);
            }
        }
        return found;
    }

private:
    [[nodiscard]] Trial trial_of(const Patch& patch, Rect region) const {
        return {level_, rules_.supposing(choice_), region, patch.name};
    }

    // A level that is seen from above has art behind its spawn, and walls that stop its "fall" or outnumber the patch.
    [[nodiscard]] bool is_floor(const Patch& patch, const FloorEvidence& seen, Backdrop backdrop) const {
        if (!seen.landing) {
            return backdrop == Backdrop::nothing || seen.outweighs_solids();
        }
        if (patch.meaning != Meaning::ground && patch.meaning != Meaning::platform) {
            return false;
        }
        if (backdrop == Backdrop::nothing) {
            return seen.outweighs_solids(seen.is_fallen_through ? 0.5 : 1);
        }
        return backdrop == Backdrop::scenery && seen.outweighs_solids() &&
               std::min(seen.drop, *seen.landing) <= 3 * level_.tile_size.y;
    }

    const LevelData& level_;
    Rules rules_;
    Rules::Choice choice_;
    std::vector<Patch> patches_;
};

void take_as_solid(LevelData& level, const std::vector<const Patch*>& patches) {
    for (Layer& layer : level.layers) {
        for (const Patch* patch : patches) {
            if (layer.about.name == patch->name) {
                layer.evidence.holds_ground = patch->meaning != Meaning::platform;
                layer.evidence.holds_platforms = true;
            }
        }
    }
}

void follow(LevelData& level, const UserRules& user_rules, const LevelData& witness) {
    std::map<std::string_view, const LayerEvidence*> by_name;
    bool with_ground = false;
    for (const Layer& layer : witness.layers) {
        by_name.try_emplace(layer.about.name, &layer.evidence);
        with_ground = with_ground || layer.evidence.holds_ground;
    }
    level.is_seen_from_the_side = witness.is_seen_from_the_side;
    const Terrain terrain{level, user_rules};
    if (level.is_seen_from_the_side && !terrain.patches().empty()) {
        take_as_solid(level, terrain.others(with_ground, {}));
    }
    for (Layer& layer : level.layers) {
        if (const auto same = by_name.find(layer.about.name); same != by_name.end() && !layer.generated) {
            layer.evidence.holds_ground = layer.evidence.holds_ground || same->second->holds_ground;
            layer.evidence.holds_platforms = layer.evidence.holds_platforms || same->second->holds_platforms;
            layer.evidence.open_id =
                is_all_wall(level, terrain.rules(), layer, most_of_a_map) ? same->second->open_id : 0;
        }
    }
}

} // namespace

bool needs_a_witness(const LevelData& level, const UserRules& user_rules) {
    if (level.spawn) {
        return false;
    }
    const Terrain terrain{level, user_rules};
    return !terrain.patches().empty() || std::ranges::any_of(level.layers, [&](const Layer& layer) {
        return is_all_wall(level, terrain.rules(), layer, most_of_a_map);
    });
}

std::optional<std::size_t> guess_solids(LevelData& level, const UserRules& user_rules, const LevelData* witness) {
    if (!level.spawn) {
        if (witness != nullptr) {
            follow(level, user_rules, *witness);
        }
        return std::nullopt;
    }
    const Rules by_words{level, user_rules};
    open_the_spawns_value(level, by_words, viewpoint_of(level, by_words)->eye);
    const Terrain terrain{level, user_rules};
    const Viewpoint view = *viewpoint_of(level, terrain.rules());
    const Trial solids{level, terrain.rules(), view.region};
    if (view.backdrop == Backdrop::floor || solids.solid_at(view.eye)) {
        return std::nullopt;
    }
    const Patch* floor = terrain.floor_under(view, solids);
    const double landing = solids.drop_from(view.eye).value_or(infinity);
    level.is_seen_from_the_side = floor != nullptr || (view.backdrop == Backdrop::nothing && landing < infinity) ||
                                  (view.backdrop == Backdrop::scenery && landing <= 3 * level.tile_size.y);
    if (level.is_seen_from_the_side && !terrain.patches().empty()) {
        take_as_solid(level, terrain.others(floor != nullptr, view));
    }
    if (floor == nullptr) {
        return std::nullopt;
    }
    take_as_solid(level, {floor});
    const bool is_sure = floor->meaning == Meaning::ground || floor->meaning == Meaning::platform;
    return is_sure ? std::nullopt : std::optional{floor->layer};
}

} // namespace solid2d::detail
