#include "load/idle_selectors.hpp"

#include "base/errors.hpp"
#include "level/rules.hpp"

namespace solid2d::detail {
namespace {

/// What one selector does to the things that it picks.
struct Effect {
    const LevelSelector& selector;
    bool moves_objects = false;
    bool works = false;
    const char* obstacle = nullptr; ///< Why it does nothing to one of them.

    void add(const LevelData& level) {
        for (const Layer& layer : level.layers) {
            if (layer.about.kind == LayerKind::image && selector.matches(subject_of(layer))) {
                obstacle = "it picks an image layer, which can have no colliders";
            }
            for (const PlacedTile& tile : layer.tiles()) {
                add(candidate_of(layer, tile), tile.tile,
                    moves_objects ? "it picks only tiles, and only objects can move" : nullptr);
            }
        }
        for (std::size_t i = 0; i < level.objects.size() && !works; ++i) {
            const ObjectModel& model = level.object_models[i];
            const bool has_area = model.geometry.has_extent() || model.role;
            add(candidate_of(level, i), model.tile,
                has_area ? nullptr : "it picks only points or texts, which have no area");
        }
    }

    void add(const Candidate& thing, const Tile* tile, const char* why_not) {
        const Subject layer = subject_of(thing.layer);
        bool is_picked = selector.matches(thing.subject) || selector.matches(layer);
        for (const TileShape& shape : tile != nullptr ? std::span{tile->shapes} : std::span<const TileShape>{}) {
            is_picked = is_picked || selector.matches(subject_of(shape.metadata, Subject::Kind::shape));
        }
        if (selector.picks_shapes_on(layer)) {
            is_picked = true;
            why_not = thing.drawn == Drawn::tile_shapes ? why_not : "no tile there has collision shapes";
        } else if (selector.picks_unmarked_on(layer)) {
            is_picked = true;
            why_not = thing.is_unmarked() ? why_not : "everything there has shapes or a word of its own";
        }
        if (is_picked) {
            works = works || why_not == nullptr;
            obstacle = why_not;
        }
    }
};

} // namespace

std::vector<std::string> idle_selectors(const Selectors& selectors,
                                        std::span<const std::shared_ptr<LevelData>> levels) {
    std::vector<std::string> warnings;
    const auto check = [&](Effect effect) {
        for (std::size_t i = 0; i < levels.size() && !effect.works; ++i) {
            effect.add(*levels[i]);
        }
        if (!effect.works && effect.obstacle != nullptr) {
            warnings.push_back(format_text("{q} does nothing: {}", effect.selector.as_typed(), effect.obstacle));
        }
    };
    for (const UserRule& rule : selectors.rules) {
        // What is ignored ends with no collider, as was asked.
        if (rule.match.kind != ColliderKind::none) {
            check({.selector = rule.selector});
        }
    }
    for (const LevelSelector& selector : selectors.hazards) {
        check({.selector = selector});
    }
    for (const BodyRule& rule : selectors.body_rules) {
        check({.selector = rule.selector, .moves_objects = true});
    }
    return warnings;
}

} // namespace solid2d::detail
