#include "formats/tilemap_editor/map.hpp"

#include "formats/files.hpp"
#include "formats/json.hpp"
#include "formats/tilemap_editor/tilesets.hpp"
#include "level/tiles.hpp"
#include "level/words.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace solid2d::detail {
namespace {

/// Two whole numbers joined by one punctuation mark: "16;16".
Cell pair_in(std::string_view characters, Node source) {
    std::string_view rest = characters;
    const std::int64_t column = take_integer(rest).value_or(INT64_MAX);
    rest.remove_prefix(rest.empty() ? 0 : 1);
    const std::int64_t row = take_integer(rest).value_or(INT64_MAX);
    if (rest.empty() && std::min(column, row) >= INT32_MIN && std::max(column, row) <= INT32_MAX) {
        return {static_cast<std::int32_t>(column), static_cast<std::int32_t>(row)};
    }
    source.fail("must be two whole numbers such as \"16;16\", not {q}", characters);
    return {};
}

Vec2 tile_size_of(Node meta) {
    const Cell size = pair_in(meta["tile_size"].string(), meta["tile_size"]);
    if (std::min(size.column, size.row) < 1 || std::max(size.column, size.row) > max_tile_side) {
        meta["tile_size"].fail("each side must be from 1 to the limit of {}", max_tile_side);
        return {1, 1};
    }
    return {static_cast<double>(size.column), static_cast<double>(size.row)};
}

Rect area_of(Node owner) {
    const Node area = owner["area"].object();
    return {pixels(area["x"]), pixels(area["y"]), pixels(area["w"]), pixels(area["h"])};
}

/// Text that differs whenever the properties do.
std::string identity_of(const Properties& properties) {
    std::string identity;
    for (const auto& [name, value] : properties) {
        const auto* characters = std::get_if<std::string>(&value);
        const auto* number = std::get_if<double>(&value);
        const auto bits = number != nullptr ? std::bit_cast<std::uint64_t>(*number) : truth_of(value) == true ? 1 : 0;
        const std::string_view word = characters != nullptr ? std::string_view(*characters) : "";
        identity += format_text(" {} {}{} {} {} {}", name.size(), name, value.index(), bits, word.size(), word);
    }
    return identity;
}

class EditorMapReader {
public:
    EditorMapReader(LoadContext& context, const Document& document)
        : context_(context), root_(document.root()), path_(document.file_name()),
          tile_size_(tile_size_of(root_["meta"])), tilesets_(context, root_, folder_of(path_), tile_size_) {
        const Node scale = root_["meta"]["render_scale"];
        const double factor = scale ? scale.number(0.001, 1000) : 1;
        grid_ = orthogonal_grid(
            {std::max(1.0, std::floor(tile_size_.x * factor)), std::max(1.0, std::floor(tile_size_.y * factor))});
        grid_.anchor = grid_.pivot = {};
        grid_.scale = factor;
    }

    void read() {
        std::vector<Node> layers;
        std::vector<std::pair<double, std::size_t>> back_to_front;
        for (const Node node : root_["data"].object()["layers"]) {
            back_to_front.emplace_back(node.object()["z_index"].number_or(static_cast<double>(layers.size())),
                                       layers.size());
            layers.push_back(node);
        }
        std::ranges::sort(back_to_front);
        for (const auto& [z_index, position] : back_to_front) {
            if (!root_.failed()) {
                read_layer(layers[position], static_cast<std::int64_t>(position));
            }
        }
        if (layers.empty() && root_["data"]["ongrid"]) {
            read_tiles(root_["data"]["ongrid"], Layer{"Terrain"});
        }
        find_nodes();
        set_bounds();
    }

private:
    void read_layer(Node node, std::int64_t position) {
        Layer layer{node["name"].string()};
        layer.about.visible = node["visible"].boolean_or(true);
        layer.about.opacity = opacity_of(node["opacity"]);
        layer.about.properties = context_.properties_from(node["properties"]);
        layer.file_order = position;
        if (!node["collision_enabled"].boolean_or(true)) {
            layer.about.properties["collision"] = false;
        }
        const std::string_view type = node["type"].string();
        if (type == "tile") {
            read_tiles(node["tiles"], std::move(layer));
            return;
        }
        layer.about.kind = type == "object" ? LayerKind::objects : LayerKind::image;
        node.check(context_.builder.add_layer(std::move(layer)));
        for (const Node object : node["objects"]) {
            read_object(object);
        }
    }

    void read_tiles(Node tiles, Layer&& layer) {
        layer.grid = grid_;
        layer.routing = tilesets_.routing();
        CellWriter writer{context_.builder, layer};
        for (const Node placed : tiles) {
            const Node node = placed.object();
            const Cell cell = node["pos"] ? pair_in(node["pos"].string(), node["pos"]) : pair_in(node.key(), node);
            const auto bit = [&](const char* flag, std::uint32_t value) {
                return node[flag].boolean_or(false) ? value : 0;
            };
            const std::uint32_t key = tilesets_.id_of(node, tilesets_.owner_of(node, layer.about.name)) |
                                      bit("flip_h", flip_x_bit) | bit("flip_v", flip_y_bit) |
                                      bit("flip_d", flip_diagonal_bit);
            if (node["properties"].size() == 0) {
                writer.set(cell, key);
            } else {
                PlacedTile tile = place_in_cell(layer, key);
                tile.properties = context_.properties_from(node["properties"]);
                add_missing(tile.properties, tile.tile != nullptr ? tile.tile->metadata.properties : Properties{});
                writer.set(cell, tile, format_text("{}{}", key, identity_of(tile.properties)));
            }
        }
        tiles.check(writer.finish());
        tiles.check(context_.builder.add_layer(std::move(layer)));
    }

    void read_object(Node node) {
        const Layer& layer = context_.builder.level.layers.back();
        const Rect area = area_of(node);
        const Vec2 corner = Vec2{area.x, area.y} * grid_.scale;
        const Vec2 size{area.width, area.height};
        const EditorTilesets::Entry* owner = tilesets_.owner_of(node, layer.about.name);
        const bool is_whole_picture = owner != nullptr && owner->holds_objects;
        PlacedTile tile = find_tile(*tilesets_.routing(), tilesets_.id_of(node, owner), tile_size_);
        tile.place = Affine::scale({grid_.scale, grid_.scale}).then(Affine::shift(corner));
        tile.source = {is_whole_picture ? 0 : tile.source.x, is_whole_picture ? 0 : tile.source.y, size.x, size.y};
        tile.tile = is_whole_picture ? owner->whole_picture : tile.tile;

        LevelObject object{.id = std::string{node.key()},
                           .class_name = owner != nullptr ? owner->tileset->name : "",
                           .properties = context_.properties_from(node["properties"])};
        object.tile = tile.id();
        if (tile.tile != nullptr) {
            add_missing(object.properties, tile.tile->metadata.properties);
        }
        if (node["properties"]["name"].is_string()) {
            object.name = node["properties"]["name"].string();
        }
        ObjectModel model{.classes = {object.class_name},
                          .geometry = {.form = ObjectGeometry::Form::box, .size = size, .place = tile.place},
                          .tile = tile.tile,
                          .tile_id = tile.id()};
        if (node.check(context_.builder.add_object(std::move(object), std::move(model)))) {
            context_.builder.add_object_art({sprite_of(tile, {}, layer), tile.tileset, tile.local_id});
        }
    }

    void find_nodes() {
        for (const char* place : {"", "../nodes/"}) {
            Document document{resolve_path(folder_of(path_), format_text("{}{}.nodes.json", place, stem_of(path_)))};
            if (!root_.failed() && context_.load_if_present(document)) {
                const Node nodes = document.root().object()["nodes"];
                if (nodes.size() > 0) {
                    Layer layer{"nodes", LayerKind::objects};
                    layer.file_order = INT32_MAX;
                    nodes.check(context_.builder.add_layer(std::move(layer)));
                }
                for (const Node node : nodes) {
                    read_node(node);
                }
                root_.check(document.outcome());
                return;
            }
        }
    }

    void read_node(Node node) {
        const Rect area = area_of(node);
        const auto scaled = [&](double x, double y) {
            return Vec2{std::trunc(x * grid_.scale), std::trunc(y * grid_.scale)};
        };
        const Vec2 size = scaled(area.width, area.height);
        LevelObject object{.id = node["node_id"].text(),
                           .name = node["name"].text(),
                           .class_name = std::string{node["node_type"].string_or("area")},
                           .properties = context_.properties_from(node["properties"])};
        ObjectModel model{.classes = {object.class_name, node["group"].text_or_empty()},
                          .geometry = {.form = size == Vec2{} ? ObjectGeometry::Form::point : ObjectGeometry::Form::box,
                                       .size = size,
                                       .place = Affine::shift(scaled(area.x, area.y))},
                          .is_trigger = object.class_name == "area"};
        node.check(context_.builder.add_object(std::move(object), std::move(model)));
    }

    void set_bounds() {
        LevelData& level = context_.builder.level;
        const Node stated = root_["meta"]["map_size"];
        const Cell size = stated ? pair_in(stated.string(), stated) : Cell{};
        level.tile_size = grid_.cell_size;
        level.bounds = {0, 0, std::max(size.column, 0) * grid_.cell_size.x, std::max(size.row, 0) * grid_.cell_size.y};
        for (const Layer& layer : level.layers) {
            if (layer.cell_count > 0) {
                const Rect cell = grid_.cell_box().rect();
                level.bounds =
                    box_around(level.bounds, bounds_of_cells(grid_.layout, layer.first_cell, layer.last_cell, cell));
            }
        }
    }

    LoadContext& context_;
    Node root_;
    std::string path_;
    Vec2 tile_size_;
    EditorTilesets tilesets_;
    Grid grid_;
};

} // namespace

void read_tilemap_editor_map(LoadContext& context, const Document& document) {
    EditorMapReader{context, document}.read();
}

} // namespace solid2d::detail
