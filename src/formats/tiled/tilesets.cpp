#include "formats/tiled/tilesets.hpp"

#include "formats/files.hpp"
#include "formats/json.hpp"
#include "formats/tiled/grid.hpp"
#include "level/tiles.hpp"
#include "level/words.hpp"

#include <algorithm>
#include <cmath>

namespace solid2d::detail {
namespace {

using Form = ObjectGeometry::Form;

/// A map names a template, which names a tileset, whose shapes may name templates.
constexpr std::size_t max_open_files = 8;

/// Loads the tileset or template that `reference` names. Gives false, after an error, if it must not be read.
bool open_file(TiledContext& tiled, Node reference, Document& document) {
    const std::string& path = document.file_name();
    if (std::ranges::find(tiled.open_files, path) != tiled.open_files.end()) {
        reference.fail("{} names itself, directly or through other files", path);
    } else if (tiled.open_files.size() == max_open_files) {
        reference.fail("files name one another deeper than the limit of {}", max_open_files);
    } else if (!reference.failed()) {
        tiled.context.load(document);
        tiled.open_files.push_back(path);
    }
    return !reference.failed();
}

/// The file's errors become those of `reference`.
void close_file(TiledContext& tiled, Node reference, const Document& document) {
    tiled.open_files.pop_back();
    reference.check(document.outcome());
}

/// "x,y x,y"
std::vector<Vec2> points_in_text(Node node) {
    std::vector<Vec2> points;
    std::optional<double> x;
    const std::string_view characters = node.string();
    constexpr std::string_view separators = ", \t\r\n";
    for (std::size_t start = characters.find_first_not_of(separators);
         start != std::string_view::npos && !node.failed();) {
        const std::size_t end = characters.find_first_of(separators, start);
        const std::string_view word = characters.substr(start, end - start);
        const std::optional<double> number = parse_number(word);
        if (!number || std::abs(*number) > max_pixels) {
            node.fail("{q} is not a coordinate", word);
        } else if (x) {
            points.push_back({*x, *number});
        }
        x = x ? std::nullopt : number;
        check_point_count(node, points.size());
        start = characters.find_first_not_of(separators, end);
    }
    if (x) {
        node.fail("the last point has no y");
    }
    return points;
}

std::vector<Vec2> points_of(Node outline) {
    if (outline.is_xml()) {
        return points_in_text(outline["points"]);
    }
    std::vector<Vec2> points;
    check_point_count(outline, outline.array().size());
    for (const Node point : outline) {
        points.push_back(pixels(point.object(), "x", "y"));
    }
    return points;
}

void read_geometry(Node node, bool has_template, ObjectGeometry& geometry) {
    const Vec2 size = pixels(node, "width", "height");
    if (!has_template || (size.x > 0 && size.y > 0)) {
        geometry.size = size;
    }
    static constexpr std::array<std::pair<const char*, Form>, 6> forms{{{"ellipse", Form::ellipse},
                                                                        {"capsule", Form::capsule},
                                                                        {"point", Form::point},
                                                                        {"text", Form::text},
                                                                        {"polygon", Form::polygon},
                                                                        {"polyline", Form::polyline}}};
    for (const auto& [key, form] : forms) {
        const Node mark = node[key];
        const bool is_outline = form == Form::polygon || form == Form::polyline;
        if (mark && (is_outline || form == Form::text || mark.is_object() || mark.boolean())) {
            geometry.form = form;
            geometry.points = is_outline ? points_of(mark) : std::vector<Vec2>{};
        }
    }
    if ((geometry.form == Form::polygon || geometry.form == Form::polyline) && geometry.points.size() < 2) {
        geometry.form = Form::point;
    }
}

const TiledObject& template_at(TiledContext& tiled, Node reference, const std::string& folder) {
    const std::string path = resolve_path(folder, reference.string());
    if (!tiled.templates.contains(path)) {
        if (Document document{path}; open_file(tiled, reference, document)) {
            const Node root = document.root().object();
            const std::string own_folder = folder_of(path);
            const TileRouting routing = read_routing(tiled, root, own_folder);
            tiled.templates[path] = read_object(tiled, root["object"].object(), own_folder, routing);
            close_file(tiled, reference, document);
        }
    }
    return tiled.templates[path];
}

std::optional<Vec2> alignment_of(Node node) {
    static constexpr std::array<std::string_view, 9> names{"topleft", "top",        "topright", "left",       "center",
                                                           "right",   "bottomleft", "bottom",   "bottomright"};
    const auto index = std::ranges::find(names, folded(node.string_or(""))) - names.begin();
    const auto row = index / 3;
    return row < 3 ? std::optional{Vec2{static_cast<double>(index % 3), static_cast<double>(row)} / 2} : std::nullopt;
}

void read_tile_image(LoadContext& context, Node node, const std::string& folder, Vec2 fallback_size, Tile& tile) {
    const TiledImage image = read_image(context, node, folder);
    tile.image = image.index;
    tile.source = {pixels(node["x"]), pixels(node["y"]), pixels(node["width"]), pixels(node["height"])};
    if (image.index >= 0 && (tile.source.width < 1 || tile.source.height < 1)) {
        const Vec2 size = image.measure(context).value_or(fallback_size);
        tile.source = {0, 0, size.x, size.y};
    }
}

/// From the coordinates in which a tile's shapes are stored to its pixels.
Affine shape_projection(Node grid, double tile_height) {
    if (!grid["orientation"].says("isometric")) {
        return {};
    }
    const Vec2 size{tile_side(grid["width"]), tile_side(grid["height"])};
    return isometric_projection(size).then(Affine::shift({size.x / 2, tile_height - size.y}));
}

void read_tile_shapes(TiledContext& tiled, Node node, const std::string& folder, const Affine& projection, Tile& tile) {
    for (const Node shape : children_of(node["objectgroup"], "objects", "object")) {
        TiledObject object = read_object(tiled, shape, folder, {});
        object.geometry.place = place_geometry(object, shape, projection);
        std::vector<Vec2>& points = object.geometry.points;
        // On a tile this is a way of drawing a polygon. On an object layer it may be a fence around the level.
        if (object.geometry.form == Form::polyline && points.size() > 3 && points.front() == points.back()) {
            object.geometry.form = Form::polygon;
            points.pop_back();
        }
        tiled.project.add_defaults(object.class_name, object.properties, shape);
        tile.shapes.push_back(
            {{std::move(object.name), {std::move(object.class_name)}, std::move(object.properties.values)},
             std::move(object.geometry)});
    }
}

/// Before Tiled 1.2, JSON listed tiles in objects keyed by id.
std::uint32_t local_id_of(Node tile) {
    if (tile["id"] || tile.is_xml() || tile.key().empty()) {
        return static_cast<std::uint32_t>(tile["id"].integer(0, tile_id_mask));
    }
    return tile_id_in_key(tile, tile_id_mask);
}

void read_tiles(TiledContext& tiled, Node node, const std::string& folder, Tileset& tileset) {
    for (const Node properties : node["tileproperties"]) {
        Tile& tile = tileset.tiles[local_id_of(properties)];
        tiled.tile_properties[&tile].values = tile.metadata.properties = tiled.context.properties_from(properties);
    }
    const Node grid = node["grid"];
    for (const Node listed_tile : children_of(node, "tiles", "tile")) {
        Tile& tile = tileset.tiles[local_id_of(listed_tile)];
        TiledProperties properties = tiled.project.read_properties(listed_tile, folder);
        properties.inherit(tiled.tile_properties[&tile]);
        tiled.tile_properties[&tile] = properties;
        if (const std::string class_name = class_of(listed_tile); !class_name.empty()) {
            tile.metadata.classes = {class_name};
            tiled.project.add_defaults(class_name, properties, listed_tile);
        }
        tile.metadata.properties = std::move(properties.values);
        read_tile_image(tiled.context, listed_tile, folder, tileset.tile_size, tile);
        const double height = tile.image >= 0 ? tile.source.height : tileset.tile_size.y;
        read_tile_shapes(tiled, listed_tile, folder, shape_projection(grid, height), tile);
    }
}

std::shared_ptr<const Tileset> read_tileset(TiledContext& tiled, Node node, const std::string& folder) {
    const std::shared_ptr<Tileset> tileset = tiled.context.add_tileset(node);
    if (node.is_xml() ? node.key() != "tileset" : is_tiled_map(node) || !node["tilewidth"]) {
        node.fail("this is not a Tiled tileset");
    }
    // An empty collection has a tile size of 0.
    const auto side = [&](Node size) { return std::max(1.0, static_cast<double>(size.integer(0, max_tile_side))); };
    tileset->name = node["name"].string_or("");
    tileset->tile_size = {side(node["tilewidth"]), side(node["tileheight"])};
    tileset->margin = std::max(0.0, pixels(node["margin"]));
    tileset->spacing = std::max(0.0, pixels(node["spacing"]));
    tileset->offset = pixels(node["tileoffset"], "x", "y");
    tileset->alignment = alignment_of(node["objectalignment"]);
    tileset->fit_to_grid = node["tilerendersize"].says("grid");
    tileset->keep_aspect = node["fillmode"].says("preserve-aspect-fit");
    const TiledImage image = read_image(tiled.context, node, folder);
    tileset->image = image.index;
    tileset->columns = static_cast<std::uint32_t>(node["columns"].integer_or(0, 0, tile_id_mask));
    if (tileset->columns == 0 && image.index >= 0) {
        const auto size = image.measure(tiled.context);
        tileset->columns = size ? columns_in(*tileset, size->x) : 0;
    }
    read_tiles(tiled, node, folder, *tileset);
    return tileset;
}

std::shared_ptr<const Tileset> tileset_at(TiledContext& tiled, Node reference, const std::string& folder) {
    const std::string path = resolve_path(folder, reference.string());
    if (!tiled.tilesets.contains(path)) {
        if (Document document{path}; open_file(tiled, reference, document)) {
            tiled.tilesets[path] = read_tileset(tiled, document.root().object(), folder_of(path));
            close_file(tiled, reference, document);
        }
    }
    return tiled.tilesets[path];
}

std::shared_ptr<const Tileset> tileset_for(TiledContext& tiled, Node use, const std::string& folder) {
    const Node source = use["source"];
    // Tiled's own automapping tiles are built into the editor.
    if (source.string_or("").starts_with(":/") || source.string_or("").starts_with("qrc:")) {
        const std::shared_ptr<Tileset> built_in = tiled.context.add_tileset(use);
        built_in->tile_size = {1, 1};
        return built_in;
    }
    return source ? tileset_at(tiled, source, folder) : read_tileset(tiled, use, folder);
}

} // namespace

TileRouting read_routing(TiledContext& tiled, Node owner, const std::string& folder) {
    std::vector<Node> uses = children_of(owner, "tilesets", "tileset");
    if (!owner.is_xml() && owner["tileset"]) {
        uses.push_back(owner["tileset"].object());
    }
    std::map<std::uint32_t, std::shared_ptr<const Tileset>> by_first_id;
    for (const Node use : uses) {
        const auto first_id = static_cast<std::uint32_t>(use["firstgid"].integer(1, tile_id_mask));
        const std::shared_ptr<const Tileset> tileset = tileset_for(tiled, use, folder);
        if (owner.failed() || !tileset) {
            use.fail("the tileset cannot be read");
            return {};
        }
        by_first_id[first_id] = tileset;
    }
    TileRouting routing;
    for (const auto& [first_id, tileset] : by_first_id) {
        routing.push_back({first_id, tileset});
    }
    return routing;
}

TiledObject read_object(TiledContext& tiled, Node node, const std::string& folder, const TileRouting& routing) {
    const Node reference = node["template"];
    const bool has_template = !reference.says("");
    if (node.failed()) {
        return {};
    }
    TiledObject object = has_template ? template_at(tiled, reference, folder) : TiledObject{};
    if (has_template) {
        node.check(tiled.context.builder.grow(std::ssize(object.name) + std::ssize(object.class_name) +
                                              object.properties.weight() + weight_of(object.geometry)));
    }
    if (const std::string_view name = node["name"].string_or(""); !name.empty()) {
        object.name = name;
    }
    if (const std::string class_name = class_of(node); !class_name.empty()) {
        object.class_name = class_name;
    }
    const TiledProperties of_template = std::exchange(object.properties, tiled.project.read_properties(node, folder));
    object.properties.inherit(of_template);
    read_geometry(node, has_template, object.geometry);
    object.rotation = node["rotation"] ? pixels(node["rotation"]) : object.rotation;
    object.opacity = opacity_of(node["opacity"], object.opacity);
    object.visible = node["visible"].boolean_or(object.visible);
    if (const std::uint32_t key = node["gid"] ? key_of(node["gid"]) : 0; (key & tile_id_mask) != 0) {
        object.tile = find_tile(routing, key & ~(flip_diagonal_bit | turn_120_bit), {1, 1});
    }
    if (!object.tile && object.geometry.points.empty() && object.geometry.size == Vec2{}) {
        object.geometry.form = Form::point;
    }
    return object;
}

Affine place_geometry(const TiledObject& object, Node node, const Affine& projection) {
    return Affine{projection.x_axis, projection.y_axis}
        .then(Affine::turn(object.rotation))
        .then(Affine::shift(projection(pixels(node, "x", "y"))));
}

TiledImage read_image(LoadContext& context, Node owner, const std::string& folder) {
    const Node image = owner["image"];
    const auto field = [&](const char* xml, const char* json) { return image.is_xml() ? image[xml] : owner[json]; };
    const std::string_view source = field("source", "image").string_or("");
    if (source.empty()) {
        return {};
    }
    const Vec2 size{pixels(field("width", "imagewidth")), pixels(field("height", "imageheight"))};
    return {context.add_image(folder, source, rgb_of(field("trans", "transparentcolor"))),
            size.x >= 1 && size.y >= 1 ? size : Vec2{}};
}

std::uint32_t key_of(Node gid) {
    return static_cast<std::uint32_t>(gid.integer(INT32_MIN, UINT32_MAX));
}

} // namespace solid2d::detail
