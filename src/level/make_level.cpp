#include "level/make_level.hpp"

#include "base/errors.hpp"
#include "level/parts.hpp"
#include "level/tiles.hpp"
#include "level/words.hpp"

#include <algorithm>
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

Properties properties_of(const PlacedTile& tile) {
    Properties properties = tile.properties;
    if (tile.tile != nullptr) {
        add_missing(properties, tile.tile->metadata.properties);
    }
    return properties;
}

std::optional<TileType> describe_tile(const Rules& rules, const Layer& layer, std::uint32_t key) {
    const PlacedTile tile = place_in_cell(layer, key);
    if (tile.id() == 0 || tile.tileset == nullptr) {
        return std::nullopt;
    }
    TileType type{.key = key, .id = tile.id(), .properties = properties_of(tile)};
    type.parts = parts_of_tile(rules, layer, tile, type.properties).parts;
    return type;
}

class ColliderMaker {
public:
    ColliderMaker(LevelData& level, std::span<const UserRule> user_rules)
        : level_(level), rules_(std::make_shared<Rules>(level, user_rules)), decided_(level.layers.size()) {}

    Result<> add_tile_layer(Layer& layer) {
        TileLayerColliders made{.name = layer.about.name, .grid = layer.grid.layout, .chunks = layer.chunks};
        std::vector<std::uint8_t>& decided = decided_[static_cast<std::size_t>(&layer - level_.layers.data())];
        decided.push_back(0);
        const Rect cell{0, 0, layer.grid.cell_size.x, layer.grid.cell_size.y};
        Rect reach = cell;
        bool collides = rules_->judge(layer, {}, Drawn::nothing).kind != ColliderKind::none;
        for (const PlacedTile& tile : std::span{layer.palette}.subspan(1)) {
            TileType type{.key = tile.key, .id = tile.id(), .properties = properties_of(tile)};
            Parts parts = parts_of_tile(*rules_, layer, tile, type.properties);
            if (auto whole = check_shapes(parts, format_text("layer {q}, tile {}", layer.about.name, tile.id()));
                !whole) {
                return whole;
            }
            for (const TilePart& part : parts.parts) {
                reach = box_around(reach, part.shape ? part.shape->bounds() : cell);
                note(layer, part.kind);
                collides = true;
            }
            decided.push_back(parts.decided ? 1 : 0);
            type.parts = std::move(parts.parts);
            made.palette.push_back(std::move(type));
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
        layer.colliders = level_.colliders.tile_layers.size();
        level_.colliders.tile_layers.push_back(std::move(made));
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
            const Rect box = box_around(part.shape->bounds(), {});
            const Rect placed{box.x + object.position.x, box.y + object.position.y, box.width, box.height};
            if (auto range = check_in_range(placed); !range) {
                return at(name(), range.error());
            }
            note(layer, part.kind);
            level_.colliders.objects.push_back(
                {index, part.kind, std::move(*part.shape), part.one_way_direction, std::move(part.rule)});
        }
        return {};
    }

    [[nodiscard]] bool anything_blocks() const { return anything_blocks_; }

private:
    void note(const Layer& layer, ColliderKind kind) {
        anything_blocks_ = anything_blocks_ || kind == ColliderKind::solid || kind == ColliderKind::one_way;
        if (layer.about.parallax != Vec2{1, 1}) {
            warn(level_, format_text("layer {q} has parallax, so its colliders lie on its art from one viewpoint only",
                                     layer.about.name));
        }
    }

    Result<> check_shapes(const Parts& parts, const std::string& place) {
        if (parts.lost_speck) {
            warn(level_, format_text("{}: a shape is left out, because it has no size", place));
        }
        return parts.fault.ok() ? Result<>{} : at(place, parts.fault.error());
    }

    /// Where a rule has spoken of an IntGrid value, the tags of the art on top of it add nothing.
    void leave_decided_cells_to(std::size_t values, TileLayerColliders& art) {
        for (auto& shared : art.chunks) {
            auto chunk = std::make_shared<CellChunk>(*shared);
            for (int i = 0; i < CellChunk::side * CellChunk::side; ++i) {
                const Cell cell{chunk->corner.column + i % CellChunk::side, chunk->corner.row + i / CellChunk::side};
                std::uint16_t& index = chunk->palette_index[static_cast<std::size_t>(i)];
                index = index != 0 && decided_[values][palette_index_at(level_.layers[values], cell)] != 0 ? 0 : index;
            }
            shared = std::move(chunk);
        }
    }

    LevelData& level_;
    std::shared_ptr<const Rules> rules_;
    std::vector<std::vector<std::uint8_t>> decided_; ///< For each layer, and each entry of its palette.
    bool anything_blocks_ = false;
};

void warn_that_nothing_is_solid(LevelData& level) {
    std::vector<std::string_view> names;
    const Layer* likeliest = nullptr;
    const auto likelihood = [](const Layer& layer) {
        const std::string name = folded(layer.about.name);
        return (layer.about.kind == LayerKind::values ? 4 : 0) + (name == "ground" || name == "terrain" ? 2 : 0) +
               (layer.cell_count > 0 ? 1 : 0);
    };
    for (const Layer& layer : level.layers) {
        if (layer.about.kind != LayerKind::image) {
            names.push_back(layer.about.name);
            likeliest = likeliest == nullptr || likelihood(layer) > likelihood(*likeliest) ? &layer : likeliest;
        }
    }
    level.warnings.push_back(
        likeliest == nullptr
            ? "nothing is solid: the level has no tile or object layers"
            : format_text("nothing is solid. The layers are {}; to make one solid, pass --solid {} (in "
                          "code, add that selector to the option `solid`)",
                          listed(names), selector_for(*likeliest)));
    // To the front, since it is the one that matters most.
    for (std::size_t i = level.warnings.size() - 1; i > 0; --i) {
        level.warnings[i].swap(level.warnings[i - 1]);
    }
}

std::optional<std::size_t> find_spawn(const LevelData& level) {
    std::optional<std::size_t> best;
    std::size_t best_rank = 0;
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        for (const auto rank : {spawn_rank(level.objects[i].name), spawn_rank(level.objects[i].class_name)}) {
            if (rank && (!best || *rank < best_rank)) {
                best = i;
                best_rank = *rank;
            }
        }
    }
    return best;
}

Result<> add_colliders(LevelData& level, std::span<const UserRule> user_rules) {
    ColliderMaker maker{level, user_rules};
    for (Layer& layer : level.layers) {
        if (auto added = layer.routing ? maker.add_tile_layer(layer) : Result<>{}; !added) {
            return added;
        }
    }
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        if (auto added = maker.add_object(i); !added) {
            return added;
        }
    }
    if (!maker.anything_blocks()) {
        warn_that_nothing_is_solid(level);
    }
    return {};
}

} // namespace

void warn(LevelData& level, const std::string& message) {
    constexpr std::size_t most = 100;
    std::vector<std::string>& warnings = level.warnings;
    if (warnings.size() <= most && std::ranges::find(warnings, message) == warnings.end()) {
        warnings.push_back(warnings.size() < most ? message : "there are more warnings than these");
    }
}

std::string selector_for(const Layer& layer) {
    // Selectors match without spaces, so few names need quotes.
    std::string name;
    bool is_plain = true;
    for (const char character : layer.about.name) {
        const auto byte = static_cast<unsigned char>(character);
        const int lower = byte | 0x20;
        if (byte > ' ') {
            is_plain &= byte >= 0x80 || (lower >= 'a' && lower <= 'z') || (byte >= '-' && byte <= ':') || byte == '_';
            name += character == '\'' ? "'\\''" : std::string_view(&character, 1);
        }
    }
    return format_text(is_plain ? "layer:{}" : "'layer:{}'", name);
}

Result<std::vector<Level>> make_levels(std::span<const std::shared_ptr<LevelData>> levels,
                                       const LevelOptions& options) {
    const Result<std::vector<UserRule>> user_rules = parse_user_rules(options);
    if (!user_rules) {
        return user_rules.error();
    }
    for (const UserRule& rule : user_rules.value()) {
        if (const Result<> used = rule.selector.check_used(levels); !used && !options.allow_unmatched) {
            return used.error();
        } else if (!used) {
            warn(*levels.front(), used.error().message);
        }
    }
    std::vector<Level> made;
    for (const std::shared_ptr<LevelData>& level : levels) {
        if (auto added = add_colliders(*level, user_rules.value()); !added) {
            return levels.size() > 1 ? at(format_text("level {q}", level->name), added.error()) : added.error();
        }
        for (const Layer& layer : level->layers) {
            level->public_layers.push_back(layer.about);
            level->tile_size = layer.colliders == 0U ? layer.grid.cell_size : level->tile_size;
        }
        level->spawn = find_spawn(*level);
        made.push_back(LevelAccess::wrap(level));
    }
    return made;
}

} // namespace solid2d::detail
