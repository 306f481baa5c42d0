#include "load/evidence.hpp"

#include "movement/tunables.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace solid2d::detail {
namespace {

constexpr std::size_t most_patches = 12;

/// Whole tiles from the level's corner, so that samples fall in the middles of cells.
Rect region_around(const LevelData& level, Vec2 eye) {
    const Vec2 tile = level.tile_size;
    const Rect map = level.bounds;
    const double column = std::floor((eye.x - map.x) / tile.x);
    const double row = std::floor((eye.y - map.y) / tile.y);
    const double left = std::max(column - 48, std::min(column, 0.0));
    const double top = std::max(row - 24, std::min(row - 1, 0.0));
    const double right = std::min(column + 48, std::max(column + 1, std::ceil(map.width / tile.x)));
    const double bottom = std::min(row + 40, std::max(row + 1, std::ceil(map.height / tile.y)));
    return {map.x + left * tile.x, map.y + top * tile.y, (right - left) * tile.x, (bottom - top) * tile.y};
}

Backdrop backdrop_of(const Rules& rules, const Layer& layer, const PlacedTile& tile) {
    using enum Meaning;
    const Candidate thing = candidate_of(layer, tile);
    const Statements of_layer{subject_of(layer)};
    if (rules.judge(thing).kind != ColliderKind::none) {
        return Backdrop::nothing;
    }
    for (const Statements* said : {&thing.said, &of_layer}) {
        if (said->name({scenery, water, actor, spawn, hazard}) != nullptr) {
            return Backdrop::scenery;
        }
        if (said->name({ground, floor}) != nullptr) {
            return Backdrop::floor;
        }
    }
    return Backdrop::unknown;
}

/// The higher, the more surely it is terrain.
int sureness(Meaning meaning) {
    constexpr std::array order{Meaning::nothing, Meaning::material, Meaning::floor, Meaning::platform, Meaning::ground};
    return static_cast<int>(std::ranges::find(order, meaning) - order.begin());
}

class PatchFinder {
public:
    PatchFinder(const Rules& rules, const Rules::Choice& choice) : rules_(rules), choice_(choice) {}

    void add(std::size_t layer, const Candidate& thing) {
        const std::string_view name = thing.layer.about.name;
        Patch& patch = by_name_.try_emplace(name, Patch{.layer = layer, .name = name}).first->second;
        const RuleMatch match = rules_.judge(thing);
        const bool is_chosen = match.kind == ColliderKind::none && choice_(thing, match);
        patch.is_whole_layers = patch.is_whole_layers && is_chosen && thing.is_unmarked();
        if (!is_chosen) {
            return;
        }
        ++patch.things;
        patch.has_shapes = patch.has_shapes || thing.drawn == Drawn::tile_shapes;
        for (const MeaningfulName* said : {rules_.ground_name(thing), rules_.platform_name(thing)}) {
            const Meaning meaning = said == nullptr                         ? Meaning::nothing
                                    : said->sense.meaning == Meaning::slope ? Meaning::material
                                                                            : said->sense.meaning;
            patch.meaning = sureness(meaning) > sureness(patch.meaning) ? meaning : patch.meaning;
        }
    }

    [[nodiscard]] std::vector<Patch> finish(const LevelData& level) const {
        std::vector<Patch> patches;
        for (const auto& [name, patch] : by_name_) {
            if (patch.things > 0) {
                patches.push_back(patch);
            }
        }
        std::ranges::sort(patches, std::greater{}, [&](const Patch& patch) {
            const Layer& layer = level.layers[patch.layer];
            const bool is_aside = rules_.said_of(layer).name({Meaning::scenery, Meaning::hazard}) != nullptr;
            return std::tuple{!is_aside,
                              sureness(patch.meaning),
                              layer.about.kind == LayerKind::values,
                              layer.cell_count,
                              patch.things,
                              patch.layer};
        });
        patches.resize(std::min(patches.size(), most_patches));
        return patches;
    }

private:
    const Rules& rules_;
    const Rules::Choice& choice_;
    std::map<std::string_view, Patch> by_name_;
};

} // namespace

bool is_declared_top_down(const LevelData& level) {
    const Runner runner =
        level.player.runner.value_or(Runner::preset(level_setting(level, "preset")).value_or(Runner{}));
    return is_top_down(runner.mode) || has_slanted_grid(level);
}

std::optional<Viewpoint> viewpoint_of(const LevelData& level, const Rules& rules) {
    if (!level.spawn) {
        return std::nullopt;
    }
    const LevelObject& spawn = level.objects[*level.spawn];
    // Authors put feet a little into the floor.
    const Vec2 eye = spawn.position - Vec2{0, std::max(spawn.bounds.height / 2, level.tile_size.y / 4)};
    Viewpoint view{eye, region_around(level, eye), is_declared_top_down(level) ? Backdrop::floor : Backdrop::nothing};
    for (const Layer& layer : level.layers) {
        if (const std::uint16_t index = palette_index_under(layer, eye); index != 0 && !layer.decorates) {
            view.backdrop = std::max(view.backdrop, backdrop_of(rules, layer, layer.palette[index]));
        }
    }
    return view;
}

double share_of_map(const LevelData& level, const Layer& layer) {
    const GridLayout& layout = layer.grid.layout;
    // An isometric map is a diamond in its bounds.
    const double area =
        level.bounds.width * level.bounds.height / (layer.grid.orientation == Orientation::isometric ? 2 : 1);
    return static_cast<double>(layer.cell_count) * std::abs(cross(layout.column_step, layout.row_step)) /
           std::max(area, 1.0);
}

bool fills_the_map(const LevelData& level, const Layer& layer) {
    return share_of_map(level, layer) > 0.85;
}

std::vector<Patch> find_patches(const LevelData& level, const Rules& rules, const Rules::Choice& choice) {
    PatchFinder finder{rules, choice};
    for_each_candidate(level, [&](const Candidate& thing) {
        if (!thing.layer.generated) {
            finder.add(static_cast<std::size_t>(&thing.layer - level.layers.data()), thing);
        }
    });
    return finder.finish(level);
}

std::optional<FloorEvidence> weigh_floor(const LevelData& level, const Viewpoint& view, const Trial& patch,
                                         const Trial& solids) {
    const std::optional<double> drop = patch.solid_at(view.eye) ? std::nullopt : patch.drop_from(view.eye);
    if (!drop) {
        return std::nullopt;
    }
    const std::optional<double> landing = solids.drop_from(view.eye);
    return FloorEvidence{.drop = *drop,
                         .landing = landing,
                         .is_fallen_through = !landing || *landing > *drop + 0.75 * level.tile_size.y,
                         .patch = patch.survey(view.region),
                         .solids = solids.survey(view.region)};
}

} // namespace solid2d::detail
