#include "level/make_colliders.hpp"

#include "base/errors.hpp"
#include "level/moving_objects.hpp"
#include "level/parts.hpp"
#include "level/settings.hpp"
#include "level/tiles.hpp"

#include <utility>

namespace solid2d::detail {
namespace {

Result<> check_in_range(Rect box) {
    for (const Vec2 corner : {Vec2{box.x, box.y}, Vec2{box.x + box.width, box.y + box.height}}) {
        if (!within(corner, max_coordinate)) {
            return bad_data("it reaches {}, past the limit of +/-{} px", corner, max_coordinate);
        }
    }
    return {};
}

TileType type_of(const PlacedTile& tile, const Candidate& thing, std::vector<TilePart> parts) {
    const Properties* properties = thing.subject.properties;
    TileType type{tile.key, tile.id(), std::move(parts), properties != nullptr ? *properties : Properties{}};
    const bool is_named = thing.subject.kind == Subject::Kind::value || thing.subject.classes.empty();
    type.class_name = is_named ? thing.subject.name : thing.subject.classes.front();
    return type;
}

std::optional<TileType> describe_tile(const Rules& rules, const Layer& layer, std::uint32_t key) {
    const PlacedTile tile = place_in_cell(layer, key);
    if (tile.id() == 0 || tile.tileset == nullptr) {
        return std::nullopt;
    }
    const Candidate thing = candidate_of(layer, tile);
    TileType type = type_of(tile, thing, parts_of_tile(rules, thing, tile).parts);
    return give_settings(layer.about.properties, type).ok() ? std::optional(std::move(type)) : std::nullopt;
}

class ColliderMaker {
public:
    ColliderMaker(const LevelData& level, std::shared_ptr<const Rules> rules)
        : level_(level), rules_(std::move(rules)), decided_(level.layers.size()) {}

    Result<> add_tile_layer(std::size_t index) {
        const Layer& layer = level_.layers[index];
        TileLayerColliders made{.name = layer.about.name, .grid = layer.grid.layout, .chunks = layer.chunks};
        std::vector<std::uint8_t>& decided = decided_[index];
        decided.push_back(0);
        const Rect cell{0, 0, layer.grid.cell_size.x, layer.grid.cell_size.y};
        Rect reach = cell;
        bool collides = rules_->judge({layer, {}, Drawn::nothing}).kind != ColliderKind::none;
        for (const PlacedTile& tile : layer.tiles()) {
            const std::string place = format_text("layer {q}, tile {}", layer.about.name, tile.id());
            const Candidate thing = candidate_of(layer, tile);
            Parts parts = parts_of_tile(*rules_, thing, tile);
            if (auto whole = check_shapes(parts, place); !whole) {
                return whole;
            }
            for (const TilePart& part : parts.parts) {
                reach = box_around(reach, part.shape ? part.shape->bounds() : cell);
                note(layer, part.kind);
                collides = true;
            }
            decided.push_back(parts.decided ? 1 : 0);
            made.palette.push_back(type_of(tile, thing, std::move(parts.parts)));
            if (auto given = give_settings(layer.about.properties, made.palette.back()); !given) {
                return at(place, given.error());
            }
        }
        if (!collides) {
            return {};
        }
        if (auto range = check_in_range(bounds_of_cells(made.grid, layer.first_cell, layer.last_cell, reach)); !range) {
            return at(layer_in_words(layer), range.error());
        }
        if (layer.decorates) {
            leave_decided_cells_to(*layer.decorates, made);
        }
        made.describe_tile = [rules = rules_, &layer](std::uint32_t key) { return describe_tile(*rules, layer, key); };
        made_.source_layers.push_back(index);
        made_.colliders.tile_layers.push_back(std::move(made));
        return {};
    }

    Result<> add_object(std::size_t index) {
        const LevelObject& object = level_.objects[index];
        const Layer& layer = level_.layers[level_.object_models[index].layer];
        const auto name = [&] { return format_text("layer {q}, object {q}", layer.about.name, object.id); };
        Parts parts = parts_of_object(*rules_, level_, index);
        if (auto whole = !parts.fault.ok() || parts.lost_speck ? check_shapes(parts, name()) : Result<>{}; !whole) {
            return whole;
        }
        for (TilePart& part : parts.parts) {
            if (auto range = check_in_range(moved(box_around(part.shape->bounds(), {}), object.position)); !range) {
                return at(name(), range.error());
            }
            note(layer, part.kind);
            made_.colliders.objects.push_back(
                {index, part.kind, std::move(*part.shape), part.one_way_direction, std::move(part.rule)});
        }
        const std::span<ObjectCollider> made = std::span(made_.colliders.objects).last(parts.parts.size());
        const auto given = give_settings(layer.about.properties, object.properties, made);
        for (ObjectCollider& collider : made) {
            set_motion(level_, collider, made_.warnings);
        }
        return given ? Result<>{} : at(name(), given.error());
    }

    [[nodiscard]] MadeColliders finish() { return std::move(made_); }

private:
    void note(const Layer& layer, ColliderKind kind) {
        made_.anything_blocks = made_.anything_blocks || is_blocking(kind);
        if (layer.about.parallax != Vec2{1, 1}) {
            warn(made_.warnings,
                 format_text("layer {q} has parallax, so its colliders lie on its art from one viewpoint only",
                             layer.about.name));
        }
    }

    Result<> check_shapes(const Parts& parts, const std::string& place) {
        if (parts.lost_speck) {
            warn(made_.warnings, format_text("{}: a shape is left out, because it has no size", place));
        }
        return parts.fault.ok() ? Result<>{} : at(place, parts.fault.error());
    }

    /// Where a rule has spoken of an IntGrid value, the tags of the art on top of it add nothing.
    void leave_decided_cells_to(std::size_t values, TileLayerColliders& art) {
        for (auto& shared : art.chunks) {
            auto chunk = std::make_shared<CellChunk>(*shared);
            for_each_cell(*shared, [&](Cell cell, std::uint16_t) {
                if (decided_[values][palette_index_at(level_.layers[values], cell)] != 0) {
                    chunk->palette_index[chunk->place_of(cell)] = 0;
                }
            });
            shared = std::move(chunk);
        }
    }

    const LevelData& level_;
    std::shared_ptr<const Rules> rules_;
    std::vector<std::vector<std::uint8_t>> decided_; ///< For each layer, and each entry of its palette.
    MadeColliders made_;
};

} // namespace

Result<MadeColliders> make_colliders(const LevelData& level, const std::shared_ptr<const Rules>& rules,
                                     std::optional<std::string_view> only_layers) {
    ColliderMaker maker{level, rules};
    const auto is_wanted = [&](std::size_t layer) {
        return !only_layers || level.layers[layer].about.name == *only_layers;
    };
    for (std::size_t i = 0; i < level.layers.size(); ++i) {
        if (auto added = level.layers[i].routing && is_wanted(i) ? maker.add_tile_layer(i) : Result<>{}; !added) {
            return added.error();
        }
    }
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        if (auto added = is_wanted(level.object_models[i].layer) ? maker.add_object(i) : Result<>{}; !added) {
            return added.error();
        }
    }
    return maker.finish();
}

} // namespace solid2d::detail
