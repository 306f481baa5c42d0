#include "command.hpp"
#include "level/summary.hpp"
#include "level_flags.hpp"
#include "report/colliders.hpp"
#include "scene/json_writer.hpp"

#include <utility>

namespace solid2d::cli {

using detail::JsonWriter;

namespace {

/// Prints a line for each piece as it goes, since a large level has millions.
class ColliderPrinter {
public:
    void print_tiles(const detail::TileLayerColliders& layer) {
        const Shape whole_cell = Shape::box(0, 0, layer.grid.column_step.x, layer.grid.row_step.y);
        std::vector<std::vector<Entry>> entries(layer.palette.size());
        for (std::size_t i = 0; i < entries.size(); ++i) {
            for (const detail::TilePart& part : layer.palette[i].parts) {
                entries[i].push_back(entry_for(part.shape.value_or(whole_cell), part.kind, layer.name, part.rule));
                entries[i].back().opening.field("tile", layer.palette[i].id);
            }
        }
        for (const auto& chunk : layer.chunks) {
            detail::for_each_cell(*chunk, [&](Cell cell, std::uint16_t index) {
                for (const Entry& entry : entries[index]) {
                    JsonWriter opening = entry.opening;
                    opening.key("cell").list(std::array{cell.column, cell.row});
                    print_pieces(opening, entry.pieces, layer.grid.origin_of(cell));
                }
            });
        }
    }

    void print_object(const detail::ObjectCollider& collider, const LevelObject& object) {
        Entry entry = entry_for(collider.shape, collider.kind, object.layer, collider.rule);
        entry.opening.field("object", object.id).field("name", object.name);
        print_pieces(entry.opening, entry.pieces, object.position);
    }

private:
    struct Entry {
        std::vector<Piece> pieces;
        JsonWriter opening{}; ///< An object, still open, with the fields that the pieces share.
    };

    static Entry entry_for(const Shape& shape, ColliderKind kind, std::string_view layer, std::string_view rule) {
        Entry entry{shape.pieces()};
        entry.opening.open('{').field("kind", kind).field("layer", layer).field("rule", rule);
        return entry;
    }

    void print_pieces(const JsonWriter& opening, const std::vector<Piece>& pieces, Vec2 origin) {
        for (const Piece& piece : pieces) {
            JsonWriter json = opening;
            json.key("points").open('[');
            for (const Vec2 point : piece.points) {
                json.value(origin + point);
            }
            print(std::exchange(separator_, ",\n  "));
            print(json.close(']').field("radius", piece.radius).close('}').text());
        }
    }

    std::string_view separator_ = "\n  ";
};

void write_left_out(JsonWriter& json, const std::vector<detail::LayerSummary>& summaries) {
    json.key("left_out").open('[');
    for (const detail::LayerSummary& summary : summaries) {
        const detail::Layer* layer = summary.layer;
        for (const detail::LayerOutcome& outcome : summary.outcomes) {
            if (outcome.kind == ColliderKind::none) {
                const char* unit = outcome.of_shapes                         ? "shapes"
                                   : layer->about.kind == LayerKind::objects ? "objects"
                                                                             : "cells";
                json.open('{').field("layer", layer->about.name);
                json.field(unit, static_cast<double>(outcome.count));
                json.field("reason", outcome.rule).close('}');
            }
        }
    }
    json.close(']');
}

} // namespace

void print_colliders_as_json(const Level& level) {
    const detail::LevelData& data = detail::LevelAccess::data(level);
    JsonWriter json;
    json.open('{').field("format", data.format).field("bounds", level.bounds());
    if (data.file_levels) {
        json.key("level");
        (data.chosen_as.empty() ? json.raw("null") : json.value(data.chosen_as)).field("levels", *data.file_levels);
    }
    const std::vector<detail::LayerSummary> summaries = detail::summarize(data);
    write_left_out(json, summaries);
    json.key("tile_layers").open('[');
    for (const detail::LayerSummary& summary : summaries) {
        const detail::Layer& layer = *summary.layer;
        if (layer.about.kind == (data.format == "LDtk" ? LayerKind::values : LayerKind::tiles)) {
            json.open('{').field("name", layer.about.name);
            json.field("cells", static_cast<double>(layer.cell_count)).close('}');
        }
    }
    json.close(']').field("objects", static_cast<double>(level.objects().size())).key("spawn");
    (data.spawn ? json.value(level.spawn().value()) : json.raw("null")).field("warnings", warnings_of(level));
    print(json.key("colliders").open('[').text());

    ColliderPrinter printer;
    for (const detail::TileLayerColliders& layer : data.colliders.tile_layers) {
        printer.print_tiles(layer);
    }
    for (const detail::ObjectCollider& collider : data.colliders.objects) {
        printer.print_object(collider, data.objects[collider.object]);
    }
    print("]}\n");
}

} // namespace solid2d::cli
