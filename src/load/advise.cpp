#include "load/advise.hpp"

#include "level/words.hpp"
#include "load/evidence.hpp"

#include <algorithm>

namespace solid2d::detail {
namespace {

using FaultKind = LevelFault::Kind;

/// In tiles. Grass and the like stand this high above the floor that holds the player.
constexpr double decoration_height = 1.25;

/// What has no collider though nobody said so: nothing speaks of it, or only its layer's name drops its shapes.
bool could_be_forgotten(const Candidate& thing, const RuleMatch& match) {
    if (match.basis == RuleMatch::Basis::drawn) {
        return thing.subject.kind == Subject::Kind::tile && thing.said.names.empty() && thing.said.properties.empty();
    }
    return match.basis == RuleMatch::Basis::none && !thing.layer.generated && thing.is_unmarked();
}

class Adviser {
public:
    Adviser(const LevelData& level, const Rules& rules, const MadeColliders& made)
        : level_(level), rules_(rules), view_(viewpoint_of(level, rules)),
          region_(view_ ? view_->region : level.bounds), made_(made) {}

    [[nodiscard]] std::optional<LevelFault> find(std::optional<std::size_t> doubtful_ground) const {
        if (view_) {
            const Trial solids{level_, made_, region_};
            if (auto fault = buried_spawn(solids)) {
                return fault;
            }
            if (doubtful_ground) {
                return confirm(*doubtful_ground);
            }
            if (auto fault = view_->backdrop == Backdrop::floor ? std::nullopt : missing_floor(solids)) {
                return fault;
            }
        }
        return made_.anything_blocks ? forgotten_ground() : nothing_solid();
    }

private:
    [[nodiscard]] Trial try_rule(const LevelOptions& rule) const {
        UserRules rules = rules_.user_rules();
        const UserRules added = parse_user_rules(rule).value_or({});
        rules.insert(rule.ignore.empty() ? rules.end() : rules.begin(), added.begin(), added.end());
        return {level_, Rules{level_, std::move(rules)}, region_};
    }

    [[nodiscard]] Trial trial_of(const Patch& patch) const {
        return {level_, rules_.supposing(could_be_forgotten), region_, patch.name};
    }

    [[nodiscard]] bool is_buried(const Trial& trial) const {
        return view_ && trial.solid_at(view_->eye) && trial.solid_at(view_->eye - Vec2{0, level_.tile_size.y / 2});
    }

    /// The selector for `solid` that makes the patch solid and no ladder or water, if the level is then playable.
    [[nodiscard]] std::string tried_selector(const Patch& patch, bool must_land) const {
        const char* field = patch.is_whole_layers ? "layer" : patch.has_shapes ? "shapes" : "unmarked";
        std::string selector = selector_for(field, patch.name);
        if (selector.empty()) {
            return "";
        }
        const Trial trial = try_rule({.solid = {selector}});
        return trial.anything_blocks() && !is_buried(trial) && (!must_land || trial.drop_from(view_->eye)) ? selector
                                                                                                           : "";
    }

    [[nodiscard]] bool is_aside(const Patch& patch) const {
        using enum Meaning;
        return rules_.said_of(level_.layers[patch.layer]).name({scenery, hazard, actor, spawn}) != nullptr;
    }

    /// Exits, keys and the like, which have classes.
    [[nodiscard]] bool holds_the_games_objects(const Patch& patch) const {
        return std::ranges::any_of(level_.objects, [&](const LevelObject& object) {
            return object.layer == patch.name && !object.class_name.empty();
        });
    }

    [[nodiscard]] std::optional<LevelFault> buried_spawn(const Trial& solids) const {
        if (!is_buried(solids)) {
            return std::nullopt;
        }
        const Trial::Blocker blocker = *solids.solid_at(view_->eye);
        const Layer& layer = level_.layers[blocker.layer];
        LevelFault fault{FaultKind::buried_spawn, blocker.layer};
        fault.advice.problem = format_text("the spawn is buried in {}, which is solid by the rule {q}. Move it",
                                           layer_in_words(layer), blocker.rule);
        const std::string whole_layer = selector_for("layer", layer.about.name);
        const bool is_backdrop =
            fills_the_map(level_, layer) || rules_.said_of(layer).name(Meaning::scenery) != nullptr;
        const bool is_art = is_backdrop && blocker.subject.kind == Subject::Kind::tile;
        for (const std::string& selector :
             {is_art ? whole_layer : "", is_art ? selector_for("unmarked", layer.about.name) : "",
              selector_for(blocker.subject), layer.cell_count == 0 ? whole_layer : ""}) {
            if (selector.empty()) {
                continue;
            }
            if (const Trial trial = try_rule({.ignore = {selector}});
                trial.anything_blocks() && !trial.solid_at(view_->eye)) {
                fault.advice = {fault.advice.problem + " or, if that is no wall", "ignore", selector};
                break;
            }
        }
        return fault;
    }

    [[nodiscard]] std::optional<LevelFault> confirm(std::size_t layer) const {
        const std::string_view name = level_.layers[layer].about.name;
        const Rules unguessed = rules_.without_guesses();
        const std::vector<Patch> patches = find_patches(level_, unguessed, could_be_forgotten);
        const auto patch = std::ranges::find(patches, name, &Patch::name);
        const std::string selector = patch == patches.end() ? "" : tried_selector(*patch, true);
        const std::string problem =
            format_text("layer {q} is guessed to be the ground, since nothing else holds the spawn up", name);
        return LevelFault{FaultKind::doubtful_ground,
                          layer,
                          {selector.empty() ? problem : problem + ". To be sure of that", "solid", selector}};
    }

    [[nodiscard]] bool is_missing_floor(const Patch& patch, const FloorEvidence& seen, const Trial& solids) const {
        if (!seen.landing) {
            return view_->backdrop == Backdrop::nothing || seen.outweighs_solids();
        }
        return view_->backdrop <= Backdrop::scenery && !is_aside(patch) &&
               seen.outweighs_solids(seen.is_fallen_through && view_->backdrop == Backdrop::nothing ? 0.5 : 2) &&
               solids.share_covered(seen.patch.surface, decoration_height) < 0.5;
    }

    [[nodiscard]] std::optional<LevelFault> missing_floor(const Trial& solids) const {
        for (const Patch& patch : find_patches(level_, rules_, could_be_forgotten)) {
            const std::optional<FloorEvidence> seen = weigh_floor(level_, *view_, trial_of(patch), solids);
            const std::string selector =
                seen && is_missing_floor(patch, *seen, solids) ? tried_selector(patch, true) : "";
            if (!selector.empty()) {
                const char* problem =
                    !made_.anything_blocks
                        ? "nothing is solid, so the spawn falls through layer {q}. To make that solid"
                    : seen->is_fallen_through
                        ? "the spawn falls through layer {q}, which is drawn but not solid. To make it solid"
                        : "layer {q} lies under the spawn like ground, but is not solid. To make it solid";
                return LevelFault{seen->landing ? FaultKind::doubtful_ground : FaultKind::no_floor,
                                  patch.layer,
                                  {format_text(problem, patch.name), "solid", selector}};
            }
        }
        return std::nullopt;
    }

    /// Half of the map's lowest row at least, as terrain has when it is seen from the side.
    [[nodiscard]] bool rests_on_the_bottom(const Layer& layer) const {
        constexpr int samples = 16;
        const Rect map = level_.bounds;
        int filled = 0;
        for (int i = 0; i < samples; ++i) {
            const Vec2 point{map.x + (i + 0.5) * map.width / samples, map.y + map.height - layer.grid.cell_size.y / 2};
            filled += palette_index_under(layer, point) != 0 ? 1 : 0;
        }
        return 2 * filled >= samples && !fills_the_map(level_, layer);
    }

    /// With no spawn over it, only a layer's name or shape can show that it is terrain, and the solids a mere plank.
    [[nodiscard]] std::optional<LevelFault> forgotten_ground() const {
        const auto could_be_a_floor_from_above = [&](const Layer& layer) {
            return fills_the_map(level_, layer) && Statements{subject_of(layer)}.name(Meaning::scenery) == nullptr;
        };
        if (view_ ? !level_.is_seen_from_the_side
                  : is_declared_top_down(level_) || std::ranges::any_of(level_.layers, could_be_a_floor_from_above)) {
            return std::nullopt;
        }
        for (const Patch& patch : find_patches(level_, rules_, could_be_forgotten)) {
            // Where its author has marked some of a layer, the rest is likely to be art.
            const bool is_called_ground = patch.is_whole_layers && view_ && view_->backdrop == Backdrop::nothing &&
                                          patch.meaning == Meaning::ground;
            if (is_aside(patch) || !(is_called_ground || rests_on_the_bottom(level_.layers[patch.layer]))) {
                continue;
            }
            const Trial solids{level_, made_, region_};
            const FloorEvidence seen{.patch = trial_of(patch).survey(region_), .solids = solids.survey(region_)};
            const bool is_forgotten = seen.outweighs_solids(is_called_ground ? 0.5 : 2) &&
                                      solids.share_covered(seen.patch.surface, decoration_height) < 0.5;
            if (const std::string selector = is_forgotten ? tried_selector(patch, view_.has_value()) : "";
                !selector.empty()) {
                const std::string problem =
                    format_text("layer {q} looks like ground, but is not solid. To make it solid", patch.name);
                return LevelFault{FaultKind::doubtful_ground, patch.layer, {problem, "solid", selector}};
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<LevelFault> nothing_solid() const {
        std::vector<std::string_view> names;
        for (const Layer& layer : level_.layers) {
            if (layer.about.kind != LayerKind::image) {
                names.push_back(layer.about.name);
            }
        }
        if (names.empty()) {
            return LevelFault{.advice = {"nothing is solid: the level has no tile or object layers"}};
        }
        const std::string problem = format_text("nothing is solid. The layers are {}", listed(names));
        for (const Patch& patch : find_patches(level_, rules_, could_be_forgotten)) {
            const bool is_hopeless = !patch.has_shapes && (fills_the_map(level_, level_.layers[patch.layer]) ||
                                                           is_aside(patch) || holds_the_games_objects(patch));
            if (const std::string selector = is_hopeless ? "" : tried_selector(patch, false); !selector.empty()) {
                return LevelFault{FaultKind::nothing_solid,
                                  patch.layer,
                                  {format_text("{}. To make {q} solid", problem, patch.name), "solid", selector}};
            }
        }
        return LevelFault{.advice = {problem +
                                     ", and none would do as a whole. In the editor, give the tiles or objects "
                                     "that block the property `solid`, or the name `wall`"}};
    }

    const LevelData& level_;
    const Rules& rules_;
    std::optional<Viewpoint> view_;
    Rect region_;
    const MadeColliders& made_;
};

} // namespace

std::optional<LevelFault> find_fault(const LevelData& level, const Rules& rules, const MadeColliders& made,
                                     std::optional<std::size_t> doubtful_ground) {
    return Adviser{level, rules, made}.find(doubtful_ground);
}

} // namespace solid2d::detail
