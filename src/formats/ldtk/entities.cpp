// LDtk's entities and their fields.
#include "formats/ldtk/layers.hpp"

#include <algorithm>
#include <cmath>

namespace solid2d::detail {
namespace {

/// A field's value, or each of them if it is a list, may be a point of the object's path or another entity.
void read_links(LevelBuilder& builder, std::string_view field, Node value, LevelObject& object) {
    const Grid& grid = builder.level.layers.back().grid;
    if (value.is_array()) {
        for (const Node element : value) {
            read_links(builder, field, element, object);
        }
    } else if (value["cx"]) {
        object.path.push_back(grid.layout.origin + (pixels(value, "cx", "cy") + Vec2{0.5, 0.5}) * grid.cell_size.x);
    } else if (value["entityIid"]) {
        builder.add_reference(field, value["entityIid"].string());
    }
}

std::optional<ArtStamp> entity_art(const LdtkDefinitions& definitions, const LdtkEntityDefinition& entity, Node tile,
                                   Rect box, const Layer& layer) {
    const Tileset* tileset = definitions[uid_of(tile["tilesetUid"])].tileset.get();
    const Node old = tile["srcRect"];
    const auto field = [&](std::size_t index, const char* key) { return pixels(old ? old.at(index) : tile[key]); };
    const Rect source{field(0, "x"), field(1, "y"), field(2, "w"), field(3, "h")};
    if (tileset == nullptr || tileset->image < 0 || source.width < 1 || source.height < 1) {
        return std::nullopt;
    }
    using Fit = LdtkEntityDefinition::Fit;
    if (entity.tile_fit != Fit::stretch) {
        const double scale =
            entity.tile_fit == Fit::inside ? std::min(box.width / source.width, box.height / source.height) : 1;
        const Vec2 size = Vec2{source.width, source.height} * scale;
        box = {box.x + (box.width - size.x) * entity.pivot.x, box.y + (box.height - size.y) * entity.pivot.y, size.x,
               size.y};
    }
    ArtStamp stamp = image_stamp(layer, tileset->image, source, box);
    const Vec2 cell =
        (Vec2{source.x, source.y} - Vec2{tileset->margin, tileset->margin}) / (tileset->tile_size.x + tileset->spacing);
    const double id = std::floor(cell.x) + std::floor(cell.y) * tileset->columns + 1;
    stamp.sprite.tile = static_cast<std::uint32_t>(std::clamp<double>(id, 0, tile_id_mask));
    return stamp;
}

void read_entity(LoadContext& context, const LdtkDefinitions& definitions, Node node) {
    LevelBuilder& builder = context.builder;
    const Layer& layer = builder.level.layers.back();
    LdtkEntityDefinition entity = definitions[uid_of(node["defUid"])].entity;
    entity.pivot = node["__pivot"] ? pixel_pair(node["__pivot"]) : entity.pivot;
    const Vec2 size = node["width"] ? pixels(node, "width", "height") : entity.size;
    const Vec2 exact = pixel_pair(node["px"]) - Vec2{entity.pivot.x * size.x, entity.pivot.y * size.y};
    const Vec2 corner = layer.grid.layout.origin + Vec2{std::floor(exact.x + 0.5), std::floor(exact.y + 0.5)};

    LevelObject object;
    object.name = object.class_name = node["__identifier"].string();
    object.id = node["iid"] ? node["iid"].text() : format_text("{}", builder.level.objects.size());
    read_fields(context, node, object.properties);
    for (const Node field : node["fieldInstances"]) {
        read_links(builder, field["__identifier"].string(), field["__value"], object);
    }
    const ObjectGeometry::Form area = entity.is_ellipse ? ObjectGeometry::Form::ellipse : ObjectGeometry::Form::box;
    ObjectModel model{.classes = entity.tags,
                      .geometry = {.form = size == Vec2{} ? ObjectGeometry::Form::point : area,
                                   .size = size,
                                   .place = Affine::shift(corner)}};
    if (node["__tags"]) {
        model.classes.clear();
        for (const Node tag : node["__tags"]) {
            model.classes.emplace_back(tag.string());
        }
    }
    model.classes.push_back(object.name);
    const auto art = entity_art(definitions, entity, node["__tile"], {corner.x, corner.y, size.x, size.y}, layer);
    object.tile = art ? art->sprite.tile : 0;
    if (node.check(builder.add_object(std::move(object), std::move(model))) && art) {
        builder.add_object_art(*art);
    }
}

} // namespace

void read_fields(LoadContext& context, Node owner, Properties& properties) {
    for (const Node field : owner["fieldInstances"]) {
        const Node value = field["__value"];
        if (const std::string_view type = field["__type"].string_or(""); type.find("Float") != std::string_view::npos) {
            context.declare_number(field["__identifier"].string(), true);
        } else if (type == "Int" || type == "Array<Int>") {
            context.declare_number(field["__identifier"].string(), false);
        }
        context.set_property(properties, field["__identifier"].text(), value["entityIid"] ? value["entityIid"] : value);
    }
}

void read_ldtk_entities(LoadContext& context, const LdtkDefinitions& definitions, Node node, Layer&& common) {
    common.about.kind = LayerKind::objects;
    node.check(context.builder.add_layer(std::move(common)));
    for (const Node entity : node["entityInstances"]) {
        read_entity(context, definitions, entity.object());
    }
}

} // namespace solid2d::detail
