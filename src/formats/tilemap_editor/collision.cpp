#include "formats/tilemap_editor/collision.hpp"

#include "formats/json.hpp"

namespace solid2d {
namespace detail {
namespace {

std::vector<Vec2> vertices_of(Node shape) {
    const Node vertices = shape["vertices"].array();
    check_point_count(vertices, vertices.size());
    std::vector<Vec2> points;
    for (const Node vertex : vertices) {
        points.push_back(pixel_pair(vertex));
    }
    return points;
}

void add_polygons(Node owner, Vec2 corner, std::vector<TileShape>& shapes) {
    for (const Node node : owner["shapes"]) {
        TileShape shape{.geometry = {ObjectGeometry::Form::polygon, {}, vertices_of(node), Affine::shift(corner)}};
        if (node["one_way"].boolean_or(false)) {
            shape.metadata.properties["one_way"] = true;
        }
        if (shape.geometry.points.size() >= 3) {
            shapes.push_back(std::move(shape));
        }
    }
}

Shape character_shape(Node node) {
    const std::string_view type = node.object()["type"].string();
    const Vec2 at = node["offset"] ? node["offset"].point() : Vec2{};
    if (type == "rectangle") {
        const double width = node["width"].number();
        return Shape::box(at.x, at.y, width, node["height"].number());
    }
    if (type == "circle") {
        return Shape::circle(node["radius"].number(), at);
    }
    if (type == "capsule") {
        const double height = node["height"].number(0, max_coordinate);
        return Shape::capsule(at, at + Vec2{0, height}, node["radius"].number());
    }
    if (type != "polygon") {
        node["type"].fail("{q} is not rectangle, circle, capsule or polygon", type);
    }
    return Shape::polygon(vertices_of(node));
}

} // namespace

void read_tile_collision(LoadContext& context, Node root, Tileset& tileset) {
    for (const Node node : root["tiles"].object()) {
        Tile& tile = tileset.tiles[tile_id_in_key(node, ids_per_tileset - 1)];
        add_missing(tile.metadata.properties, context.properties_from(node["properties"]));
        add_polygons(node, {}, tile.shapes);
    }
}

std::vector<TileShape> read_object_collision(Node root) {
    std::vector<TileShape> shapes;
    for (const Node region : root["regions"].object()) {
        const Node rect = region["region_rect"].array();
        add_polygons(region, {pixels(rect.at(0)), pixels(rect.at(1))}, shapes);
    }
    return shapes;
}

} // namespace detail

Result<BodyDef> load_character(const std::string& path, std::string_view bytes) {
    detail::Document document{path};
    if (bytes.size() > detail::max_file_bytes) {
        return detail::bad_data("{}: the file is larger than the limit of {} MiB", path, detail::max_file_bytes >> 20);
    }
    detail::parse_json(bytes, document, detail::Document::Syntax::loose_json);
    const detail::Node root = document.root();
    const auto bits = [&](const char* key, std::uint32_t fallback) {
        return static_cast<std::uint32_t>(root["properties"][key].integer_or(fallback, 0, all_layers));
    };
    BodyDef body{.type = BodyType::character,
                 .shape = detail::character_shape(root["shape"]),
                 .name = root["name"].text(),
                 .layer = bits("collision_layer", 1),
                 .mask = bits("collision_mask", all_layers)};
    if (const Result<> valid = body.shape.validate(); !valid) {
        root["shape"].fail("{}", valid.error().message);
    }
    if (document.failed()) {
        return document.error();
    }
    return body;
}

} // namespace solid2d
