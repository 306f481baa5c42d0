#include "level/summary.hpp"

#include "base/errors.hpp"
#include "level/parts.hpp"
#include "level/tiles.hpp"

#include <algorithm>
#include <tuple>

namespace solid2d::detail {
namespace {

class Tally {
public:
    Tally(const Rules& rules, const Layer& layer) : rules_(rules), layer_(layer) {}

    void add(const Candidate& thing, const Parts& parts, std::int64_t count) {
        things_ += count;
        all_unmarked_ = all_unmarked_ && thing.is_unmarked();
        is_guessed_ = is_guessed_ || rules_.judge(thing).basis == RuleMatch::Basis::guess;
        for (const TilePart& part : parts.parts) {
            entry(part.kind, false, part.rule).outcome.count += count;
        }
        if (parts.parts.empty()) {
            Entry& free = entry(ColliderKind::none, false, parts.reason.empty() ? why_no_rule(thing) : parts.reason);
            free.outcome.count += count;
            if (count > free.commonest) {
                free.commonest = count;
                free.outcome.selector = selector_of(thing, parts);
            }
        }
        for (const std::string& reason : parts.shapes_left_out) {
            entry(ColliderKind::none, true, reason).outcome.count += count;
        }
    }

    void add_free(const std::string& reason, std::int64_t count) {
        things_ += count;
        if (count > 0) {
            entry(ColliderKind::none, false, reason).outcome.count += count;
        }
    }

    [[nodiscard]] LayerSummary finish() const {
        LayerSummary summary{&layer_, things_};
        for (const auto& [key, one] : entries_) {
            LayerOutcome& outcome = summary.outcomes.emplace_back(one.outcome);
            if (all_unmarked_ && entries_.size() == 1 && !outcome.selector.empty()) {
                outcome.selector = selector_for("layer", layer_.about.name);
            }
        }
        summary.is_guessed = is_guessed_;
        return summary;
    }

private:
    struct Entry {
        LayerOutcome outcome{};
        std::int64_t commonest = 0;
    };

    Entry& entry(ColliderKind kind, bool of_shapes, const std::string& rule) {
        return entries_.try_emplace({kind == ColliderKind::none, of_shapes, kind, rule}, Entry{{kind, of_shapes, rule}})
            .first->second;
    }

    [[nodiscard]] std::string why_no_rule(const Candidate& thing) const {
        if (layer_.generated) {
            return "auto-layer tiles are decoration";
        }
        const Statements& of_layer = rules_.said_of(layer_);
        if (const MeaningfulName* name = of_layer.name(Meaning::solid); name != nullptr && thing.is_unmarked()) {
            return "not marked, as the layer's other tiles are";
        }
        for (const MeaningfulName* name : {rules_.ground_name(thing), rules_.platform_name(thing)}) {
            if (name != nullptr && name->sense.meaning != Meaning::material) {
                return name->rule + (rules_.user_names_solids() ? ", but you name what is solid"
                                                                : ", but no evidence that it is solid");
            }
        }
        for (const Statements* said : {&thing.said, &of_layer}) {
            if (const auto* name = said->name({Meaning::scenery, Meaning::actor, Meaning::hazard, Meaning::spawn})) {
                return name->rule;
            }
        }
        return "no rule speaks of it";
    }

    [[nodiscard]] std::string selector_of(const Candidate& thing, const Parts& parts) const {
        if (layer_.decorates || parts.is_ignored || thing.said.name(Meaning::spawn) != nullptr) {
            return "";
        }
        if (!parts.decided && thing.is_unmarked()) {
            return selector_for("unmarked", layer_.about.name);
        }
        return thing.drawn == Drawn::tile_shapes && thing.said.names.empty() && thing.said.properties.empty()
                   ? selector_for("shapes", layer_.about.name)
                   : selector_for(thing.subject);
    }

    const Rules& rules_;
    const Layer& layer_;
    std::int64_t things_ = 0;
    bool all_unmarked_ = true;
    bool is_guessed_ = false;
    std::map<std::tuple<bool, bool, ColliderKind, std::string>, Entry> entries_;
};

void count_cells(const LevelData& level, const Layer& layer, Tally& tally) {
    std::vector<std::int64_t> uses(layer.palette.size());
    std::int64_t left = layer.cell_count;
    for (const auto& chunk : layer.colliders ? level.colliders.tile_layers[*layer.colliders].chunks : layer.chunks) {
        for_each_cell(*chunk, [&](Cell, std::uint16_t index) { ++uses[index]; });
    }
    for (std::size_t i = 1; i < uses.size(); ++i) {
        if (uses[i] > 0) {
            const Candidate thing = candidate_of(layer, layer.palette[i]);
            tally.add(thing, parts_of_tile(*level.rules, thing, layer.palette[i]), uses[i]);
            left -= uses[i];
        }
    }
    tally.add_free("the IntGrid value under it decides", left);
}

/// Where the pictures of a grid that is not upright overlap, that of the cell whose middle is nearest.
std::optional<Sprite> cell_at(const LevelData& level, std::size_t index, Vec2 point, std::span<const Sprite> art) {
    const Layer& layer = level.layers[index];
    const GridLayout& layout = layer.grid.layout;
    if (const std::optional<Cell> cell = cell_under(layer, point); cell && palette_index_at(layer, *cell) != 0) {
        const Vec2 size = layer.grid.cell_size;
        return Sprite{.origin = layout.origin_of(*cell), .x_edge = {size.x, 0}, .y_edge = {0, size.y}, .cell = *cell};
    }
    const auto distance = [&](const Sprite& one) { return length(layout.origin_of(one.cell) + layout.center - point); };
    std::optional<Sprite> nearest;
    for (const Sprite& sprite : art) {
        if (sprite.layer == index && palette_index_at(layer, sprite.cell) != 0 &&
            (!nearest || distance(sprite) < distance(*nearest))) {
            nearest = sprite;
        }
    }
    return nearest;
}

ThingSummary judged(ThingSummary summary, const Rules& rules, const Candidate& thing, const Parts& parts) {
    Tally tally{rules, thing.layer};
    tally.add(thing, parts, 1);
    summary.outcomes = tally.finish().outcomes;
    // Layers' selectors pass over the tiles that decorate an IntGrid.
    const std::string_view layer = thing.layer.decorates ? std::string_view{} : thing.layer.about.name;
    summary.selectors = {selector_for(thing.subject), thing.is_unmarked() ? selector_for("unmarked", layer) : "",
                         selector_for("layer", layer)};
    std::erase(summary.selectors, "");
    return summary;
}

} // namespace

std::vector<ThingSummary> summarize_at(const Level& level, Vec2 point) {
    const LevelData& data = LevelAccess::data(level);
    const Rect spot{point.x, point.y, min_size, min_size};
    std::vector<Sprite> art;
    level.sprites(spot, art);
    std::vector<ThingSummary> things;
    for (std::size_t i = 0; i < data.layers.size(); ++i) {
        const Layer& layer = data.layers[i];
        if (const std::optional<Sprite> sprite = cell_at(data, i, point, art)) {
            const PlacedTile& tile = layer.palette[palette_index_at(layer, sprite->cell)];
            const Candidate thing = candidate_of(layer, tile);
            things.push_back(judged({i, {}, sprite->cell, tile.id(), bounds_of(*sprite)}, *data.rules, thing,
                                    parts_of_tile(*data.rules, thing, tile)));
        }
    }
    for (std::size_t i = 0; i < data.objects.size(); ++i) {
        const LevelObject& object = data.objects[i];
        if (data.object_models[i].geometry.has_extent() && spot.overlaps(object.bounds)) {
            things.push_back(judged({data.object_models[i].layer, i, {}, object.tile, object.bounds}, *data.rules,
                                    candidate_of(data, i), parts_of_object(*data.rules, data, i)));
        }
    }
    std::ranges::stable_sort(things, {}, &ThingSummary::layer);
    std::ranges::reverse(things);
    return things;
}

std::vector<std::string> guessed_solids(const LevelData& level) {
    struct Guesses {
        NameSet selectors{};
        bool are_all_unmarked_things = true;
    };
    std::map<std::string_view, Guesses> by_layer;
    for_each_candidate(level, [&](const Candidate& thing) {
        Guesses& guesses = by_layer[thing.layer.about.name];
        if (level.rules->judge(thing).basis == RuleMatch::Basis::guess) {
            guesses.selectors.insert(selector_for(thing.subject));
        } else if (thing.is_unmarked() && !thing.layer.decorates) {
            guesses.are_all_unmarked_things = false;
        }
    });
    std::vector<std::string> selectors;
    for (const auto& [layer, guesses] : by_layer) {
        // A nameless object has no selector of its own.
        if (!guesses.selectors.empty() && (guesses.are_all_unmarked_things || guesses.selectors.contains(""))) {
            selectors.push_back(selector_for("unmarked", layer));
        } else {
            selectors.insert(selectors.end(), guesses.selectors.begin(), guesses.selectors.end());
        }
    }
    std::erase(selectors, "");
    return selectors;
}

std::vector<LayerSummary> summarize(const LevelData& level) {
    std::vector<Tally> tallies;
    for (const Layer& layer : level.layers) {
        count_cells(level, layer, tallies.emplace_back(*level.rules, layer));
    }
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        Tally& tally = tallies[level.object_models[i].layer];
        if (level.object_models[i].geometry.has_extent()) {
            tally.add(candidate_of(level, i), parts_of_object(*level.rules, level, i), 1);
        } else {
            tally.add_free("a point or text", 1);
        }
    }
    std::vector<LayerSummary> summaries;
    for (std::size_t i = 0; i < tallies.size(); ++i) {
        if (level.layers[i].about.kind != LayerKind::image) {
            summaries.push_back(tallies[i].finish());
        }
    }
    std::ranges::stable_sort(summaries, {}, [](const LayerSummary& one) { return one.layer->file_order; });
    return summaries;
}

} // namespace solid2d::detail
