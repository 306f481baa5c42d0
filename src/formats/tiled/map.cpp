#include "formats/tiled/map.hpp"

#include "formats/files.hpp"
#include "formats/tiled/cells.hpp"
#include "formats/tiled/grid.hpp"
#include "formats/tiled/tilesets.hpp"
#include "level/tiles.hpp"

#include <algorithm>

namespace solid2d::detail {
namespace {

std::uint32_t multiply_colors(std::uint32_t a, std::uint32_t b) {
    std::uint32_t product = 0;
    for (const int shift : {0, 8, 16}) {
        product |= ((a >> shift & 0xFF) * (b >> shift & 0xFF) / 0xFF) << shift;
    }
    return product;
}

class MapReader {
public:
    MapReader(TiledContext& tiled, const Document& document)
        : tiled_(tiled), builder_(tiled.context.builder), map_(document.root()),
          folder_(folder_of(document.file_name())), geometry_(read_grid(map_)),
          routing_(std::make_shared<TileRouting>(read_routing(tiled, map_, folder_))) {}

    void read(Vec2 position) {
        LevelData& level = builder_.level;
        const std::size_t first_layer = level.layers.size();
        const std::size_t first_object = level.objects.size();
        read_layers(map_, Layer{}, position);
        builder_.resolve_references(first_object);
        const Rect bounds = bounds_at(position, std::span{level.layers}.subspan(first_layer),
                                      std::span{level.objects}.subspan(first_object));
        if (level.bounds != Rect{}) {
            level.bounds = box_around(level.bounds, bounds);
            return;
        }
        level.bounds = bounds;
        level.tile_size = geometry_.grid.cell_size;
        level.background_color = rgb_of(map_["backgroundcolor"]);
        level.properties = tiled_.project.read_with_defaults(map_, map_["class"].text_or_empty(), folder_);
    }

private:
    [[nodiscard]] Rect bounds_at(Vec2 position, std::span<const Layer> layers,
                                 std::span<const LevelObject> objects) const {
        const Grid& grid = geometry_.grid;
        const Rect cell = grid.cell_box().rect();
        std::optional<Rect> content;
        const auto include = [&](Rect box) { content = box_around(content.value_or(box), box); };
        if (is_infinite_) {
            for (const Layer& layer : layers) {
                if (layer.cell_count > 0) {
                    include(bounds_of_cells(layer.grid.layout, layer.first_cell, layer.last_cell, cell));
                }
            }
            for (const LevelObject& object : content ? std::span<const LevelObject>{} : objects) {
                include(object.bounds);
            }
        }
        const auto last = [](Node count) {
            return static_cast<std::int32_t>(std::max<std::int64_t>(count.integer_or(1, 0, max_cell_index) - 1, 0));
        };
        const Rect declared = bounds_of_cells(grid.layout, {}, {last(map_["width"]), last(map_["height"])}, cell);
        return content.value_or(moved(declared, position));
    }

    /// What any layer or group has, combined with what it gets from the group around it.
    Layer common_fields(Node node, const Layer& group) {
        const std::uint32_t tint = color_of(node["tintcolor"]).value_or(0xFFFFFFFF);
        Layer layer{node["name"].string_or("")};
        layer.groups = group.groups;
        layer.tint = multiply_colors(group.tint, tint);
        LevelLayer& about = layer.about;

        about.class_name = node["class"].string_or("");
        about.visible = node["visible"].boolean_or(true) && group.about.visible;
        about.opacity = opacity_of(node["opacity"]) * group.about.opacity * (tint >> 24) / 0xFF;
        about.parallax = {node["parallaxx"].number_or(1) * group.about.parallax.x,
                          node["parallaxy"].number_or(1) * group.about.parallax.y};
        about.properties = tiled_.project.read_with_defaults(node, about.class_name, folder_);
        return layer;
    }

    void read_layers(Node parent, const Layer& group, Vec2 group_offset) {
        for (const Node node : parent.is_xml() ? parent : parent["layers"]) {
            const std::string_view type = node.is_xml() ? node.key() : node.object()["type"].string();
            const bool has_tiles = type == "layer" || type == "tilelayer";
            if (!node.is_object() || (!has_tiles && type != "objectgroup" && type != "imagelayer" && type != "group")) {
                continue;
            }
            Layer layer = common_fields(node, group);
            const Vec2 offset = group_offset + pixels(node, "offsetx", "offsety");
            if (has_tiles) {
                read_tile_layer(node, std::move(layer), offset);
            } else if (type == "objectgroup") {
                read_object_layer(node, std::move(layer), offset);
            } else if (type == "imagelayer") {
                read_image_layer(node, std::move(layer), offset);
            } else {
                layer.groups.push_back(layer.about.name);
                node.check(builder_.grow(weight_of(layer.groups)));
                read_layers(node, layer, offset);
            }
        }
    }

    void warn_if_unowned(const PlacedTile& tile, const Layer& layer) {
        if (tile.tileset == nullptr) {
            tiled_.context.warn("layer {q} has tiles that belong to no tileset", layer.about.name);
        }
    }

    void read_tile_layer(Node node, Layer&& layer, Vec2 offset) {
        layer.grid = geometry_.grid;
        layer.grid.layout.origin += offset;
        layer.routing = routing_;
        read_cells(tiled_.context, node, map_, is_infinite_, layer);
        for (const PlacedTile& tile : layer.tiles()) {
            warn_if_unowned(tile, layer);
        }
        node.check(builder_.add_layer(std::move(layer)));
    }

    void read_image_layer(Node node, Layer&& layer, Vec2 offset) {
        layer.about.kind = LayerKind::image;
        layer.repeat_x = node["repeatx"].boolean_or(false);
        layer.repeat_y = node["repeaty"].boolean_or(false);
        if (!node["offsetx"] && !node["offsety"]) {
            // Where Tiled kept an image's position before layers had offsets.
            offset += pixels(node, "x", "y");
        }
        const TiledImage image = read_image(tiled_.context, node, folder_);
        if (const auto size = image.measure(tiled_.context)) {
            layer.stamps.push_back(
                image_stamp(layer, image.index, {0, 0, size->x, size->y}, {offset.x, offset.y, size->x, size->y}));
        }
        node.check(builder_.add_layer(std::move(layer)));
    }

    void read_object_layer(Node node, Layer&& layer, Vec2 offset) {
        layer.about.kind = LayerKind::objects;
        if (!node.check(builder_.add_layer(std::move(layer)))) {
            return;
        }
        const Affine projection = geometry_.projection.then(Affine::shift(offset));
        const bool by_index = node["draworder"].says("index");
        std::vector<ArtStamp> art;
        std::vector<std::pair<double, std::size_t>> order;
        for (const Node object : children_of(node, "objects", "object")) {
            if (const std::optional<ArtStamp> stamp = add_object(object, projection)) {
                order.emplace_back(by_index ? 0 : projection(pixels(object, "x", "y")).y, art.size());
                art.push_back(*stamp);
            }
            if (map_.failed()) {
                return;
            }
        }
        std::ranges::sort(order);
        for (const auto& [y, index] : order) {
            builder_.level.layers.back().stamps.push_back(art[index]);
        }
    }

    /// Gives a tile object its tile's class and properties, and places its picture.
    void place_tile_object(TiledObject& object, Node node, const Affine& projection) const {
        PlacedTile& tile = *object.tile;
        if (tile.tile != nullptr) {
            const std::vector<std::string>& classes = tile.tile->metadata.classes;
            object.class_name = object.class_name.empty() && !classes.empty() ? classes.front() : object.class_name;
            object.properties.inherit(tiled_.tile_properties[tile.tile]);
        }
        // A template numbers its tiles in its own way.
        const auto use =
            std::ranges::find(*routing_, tile.tileset, [](const TilesetUse& one) { return one.tileset.get(); });
        if (use != routing_->end() && use->first_id + tile.local_id <= tile_id_mask) {
            tile.key = (tile.key & ~tile_id_mask) | (use->first_id + tile.local_id);
        }
        const Vec2 stated = object.geometry.size;
        const Vec2 size{stated.x > 0 ? stated.x : tile.source.width, stated.y > 0 ? stated.y : tile.source.height};
        const Vec2 usual{geometry_.grid.orientation == Orientation::isometric ? 0.5 : 0, 1};
        const Vec2 alignment = tile.tileset != nullptr ? tile.tileset->alignment.value_or(usual) : usual;
        tile.place = fit_tile(tile, size)
                         .then(Affine::shift({-alignment.x * size.x, -alignment.y * size.y}))
                         .then(Affine::turn(object.rotation))
                         .then(Affine::shift(projection(pixels(node, "x", "y"))));
        object.geometry = {.form = ObjectGeometry::Form::box, .size = tile.size(), .place = tile.place};
    }

    /// Returns the object's art, if it shows any.
    std::optional<ArtStamp> add_object(Node node, const Affine& projection) {
        TiledObject object = read_object(tiled_, node, folder_, *routing_);
        ObjectModel model;
        std::optional<ArtStamp> stamp;
        if (object.tile) {
            place_tile_object(object, node, projection);
            warn_if_unowned(*object.tile, builder_.level.layers.back());
            model.tile = object.tile->tile;
            model.tile_id = object.tile->id();
            stamp = {sprite_of(*object.tile, {}, builder_.level.layers.back()), object.tile->tileset,
                     object.tile->local_id};
            stamp->sprite.opacity *= object.opacity;
            stamp->sprite.object = static_cast<std::int32_t>(builder_.level.objects.size());
        } else {
            object.geometry.place = place_geometry(object, node, projection);
        }
        LevelObject made;
        made.id = object_id(node["id"]);
        made.name = std::move(object.name);
        made.class_name = std::move(object.class_name);
        made.tile = model.tile_id;
        made.angle = object.rotation;
        tiled_.project.add_defaults(made.class_name, object.properties, node);
        note_references(object.properties);
        made.properties = std::move(object.properties.values);
        for (const Vec2 point : object.geometry.points) {
            made.path.push_back(object.geometry.place(point));
        }
        if (!made.class_name.empty()) {
            model.classes = {made.class_name};
        }
        model.geometry = std::move(object.geometry);
        node.check(builder_.add_object(std::move(made), std::move(model)));
        return object.visible ? stamp : std::nullopt;
    }

    void note_references(const TiledProperties& properties) {
        for (const std::string& name : properties.references) {
            const auto found = properties.values.find(name);
            const auto* id = found == properties.values.end() ? nullptr : std::get_if<std::string>(&found->second);
            if (id != nullptr && !id->empty()) {
                builder_.add_reference(name, *id);
            }
        }
    }

    TiledContext& tiled_;
    LevelBuilder& builder_;
    Node map_;
    bool is_infinite_ = map_["infinite"].boolean_or(false);
    std::string folder_;
    TiledGrid geometry_;
    std::shared_ptr<const TileRouting> routing_;
};

} // namespace

bool is_tiled_map(Node root) {
    const bool says_so = root["type"].is_string() && root["type"].string() == "map";
    return root.is_xml() ? root.key() == "map" : says_so || (root["layers"] && root["tilewidth"]);
}

void read_tiled_map(TiledContext& tiled, const Document& document, Vec2 position) {
    MapReader{tiled, document}.read(position);
}

} // namespace solid2d::detail
