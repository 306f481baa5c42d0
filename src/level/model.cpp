#include "level/model.hpp"

#include "level/words.hpp"

#include <algorithm>
#include <cmath>

namespace solid2d::detail {

void warn(std::vector<std::string>& warnings, const std::string& message) {
    constexpr std::size_t most = 100;
    if (warnings.size() <= most && std::ranges::find(warnings, message) == warnings.end()) {
        warnings.push_back(warnings.size() < most ? message : "there are more warnings than these");
    }
}

std::string_view number_name(std::string_view property) {
    for (std::size_t dot = property.rfind('.'); dot != std::string_view::npos; dot = property.rfind('.')) {
        if (property.find_first_not_of("0123456789", dot + 1) != std::string_view::npos) {
            return property.substr(dot + 1);
        }
        property = property.substr(0, dot);
    }
    return property;
}

void add_missing(Properties& properties, const Properties& inherited) {
    properties.insert(inherited.begin(), inherited.end());
}

std::string layer_in_words(const Layer& layer) {
    return format_text("layer {q}", layer.about.name);
}

std::uint16_t palette_index_at(const Layer& layer, Cell cell) {
    const Cell corner = CellChunk::corner_of(cell);
    const auto order = [](const auto& chunk) { return std::pair{chunk->corner.row, chunk->corner.column}; };
    const auto found = std::ranges::lower_bound(layer.chunks, std::pair{corner.row, corner.column}, {}, order);
    const CellChunk* chunk = found != layer.chunks.end() ? found->get() : nullptr;
    return chunk != nullptr && chunk->corner == corner ? chunk->palette_index[chunk->place_of(cell)] : 0;
}

std::optional<Cell> cell_under(const Layer& layer, Vec2 point) {
    const GridLayout& layout = layer.grid.layout;
    const Vec2 steps{std::floor((point.x - layout.origin.x) / layout.column_step.x),
                     std::floor((point.y - layout.origin.y) / layout.row_step.y)};
    if (!layout.upright() || !within(steps, max_cell_index)) {
        return std::nullopt;
    }
    return Cell{static_cast<std::int32_t>(steps.x), static_cast<std::int32_t>(steps.y)};
}

std::uint16_t palette_index_under(const Layer& layer, Vec2 point) {
    const std::optional<Cell> cell = cell_under(layer, point);
    return cell ? palette_index_at(layer, *cell) : 0;
}

bool has_slanted_grid(const LevelData& level) {
    return std::ranges::any_of(level.layers,
                               [](const Layer& layer) { return layer.grid.orientation != Orientation::orthogonal; });
}

std::string level_setting(const LevelData& level, std::string_view name) {
    for (const auto& [key, value] : level.properties) {
        const auto* characters = std::get_if<std::string>(&value);
        if (characters != nullptr && is_setting(key, name)) {
            return *characters;
        }
    }
    return "";
}

void shift_level(LevelData& level, Vec2 offset) {
    level.bounds = moved(level.bounds, offset);
    for (Rect& neighbour : level.neighbours) {
        neighbour = moved(neighbour, offset);
    }
    for (Layer& layer : level.layers) {
        layer.grid.layout.origin += offset;
        for (ArtStamp& stamp : layer.stamps) {
            stamp.sprite.origin += offset;
            stamp.sprite.baseline += offset.y;
        }
    }
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        LevelObject& object = level.objects[i];
        object.position += offset;
        object.bounds = moved(object.bounds, offset);
        for (Vec2& point : object.path) {
            point += offset;
        }
        level.object_models[i].geometry.place.origin += offset;
    }
}

} // namespace solid2d::detail
