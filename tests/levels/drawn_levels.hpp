// Levels drawn in characters. `S` is the cell that the spawn stands in.
#pragma once

#include "base/errors.hpp"
#include "support.hpp"

#include <algorithm>

namespace solid2d::level_tests {

using Rows = std::vector<std::string>;
/// The name of each layer or value, and the characters that it holds.
using Legend = std::vector<std::pair<std::string, std::string>>;

inline std::string numbers_of(const Rows& rows, const Legend& legend, std::size_t only = SIZE_MAX) {
    std::string numbers;
    for (const std::string& row : rows) {
        for (const char cell : row) {
            std::size_t number = 0;
            for (std::size_t i = 0; i < legend.size(); ++i) {
                number = (only == SIZE_MAX || only == i) && legend[i].second.find(cell) != std::string::npos ? i + 1
                                                                                                             : number;
            }
            numbers += detail::format_text(numbers.empty() ? "{}" : ",{}", number);
        }
    }
    return numbers;
}

inline std::optional<Vec2> spawn_in(const Rows& rows) {
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (const std::size_t column = rows[row].find('S'); column != std::string::npos) {
            return Vec2{16.0 * static_cast<double>(column) + 8, 16.0 * static_cast<double>(row) + 16};
        }
    }
    return std::nullopt;
}

/// The first layer holds tile 1, the second tile 2, and so on.
inline std::string drawn_map(const Rows& rows, const Legend& layers, const std::string& more = "",
                             const std::string& tiles = "") {
    using detail::format_text;
    const std::string size = format_text("width='{}' height='{}'", rows[0].size(), rows.size());
    std::string content = tileset(tiles);
    for (std::size_t i = 0; i < layers.size(); ++i) {
        content += format_text("<layer name='{}' {}><data encoding='csv'>{}</data></layer>", layers[i].first, size,
                               numbers_of(rows, layers, i));
    }
    if (const auto spawn = spawn_in(rows)) {
        content +=
            objects("Marks", format_text("<object name='spawn' x='{}' y='{}'><point/></object>", spawn->x, spawn->y));
    }
    return tmx(content + more, size + " tilewidth='16' tileheight='16'");
}

/// Its levels are called L0, L1 and so on, and have one IntGrid.
inline std::string drawn_project(const std::vector<Rows>& levels, const std::string& grid, const Legend& values) {
    using detail::format_text;
    // format_text() takes every brace for its own, so JSON is written with < and > here.
    std::string listed;
    for (std::size_t i = 0; i < values.size(); ++i) {
        listed += format_text("{}<'value': {}, 'identifier': '{}'>", i > 0 ? "," : "", i + 1, values[i].first);
    }
    std::string text =
        format_text("<'defs': <'layers': [<'uid': 1, 'gridSize': 16, 'intGridValues': [{}]>]>, 'levels': [", listed);
    for (std::size_t i = 0; i < levels.size(); ++i) {
        const Rows& rows = levels[i];
        const auto spawn = spawn_in(rows);
        const std::string player =
            spawn ? format_text("<'__identifier': 'Player', 'px': [{}, {}]>", spawn->x, spawn->y) : "";
        text +=
            format_text("{}<'identifier': 'L{}', 'pxWid': {}, 'pxHei': {}, 'layerInstances': ["
                        "<'__identifier': 'Entities', '__type': 'Entities', '__gridSize': 16, 'entityInstances': [{}]>,"
                        "<'__identifier': '{}', '__type': 'IntGrid', 'layerDefUid': 1, '__gridSize': 16, "
                        "'__cWid': {}, '__cHei': {}, 'intGridCsv': [{}]>]>",
                        i > 0 ? "," : "", i, 16 * rows[0].size(), 16 * rows.size(), player, grid, rows[0].size(),
                        rows.size(), numbers_of(rows, values));
    }
    std::ranges::replace(text, '\'', '"');
    std::ranges::replace(text, '<', '{');
    std::ranges::replace(text, '>', '}');
    return text + "]}";
}

/// The level's colliders: `#` solid, `-` one-way, `H` a ladder, and `/` or `\` a slope, as `p` or `q` on a ceiling.
inline Rows picture_of(const Result<Level>& level) {
    if (!level) {
        return {level.error().message};
    }
    const World world{level.value()};
    const Rect map = level->bounds();
    Rows rows(static_cast<std::size_t>(map.height / 16), std::string(static_cast<std::size_t>(map.width / 16), '.'));
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t column = 0; column < rows[row].size(); ++column) {
            std::size_t sides = 0;
            ColliderKind kind = ColliderKind::none;
            for (const Vec2 side : {Vec2{8, 1}, Vec2{8, 15}, Vec2{1, 8}, Vec2{15, 8}}) {
                std::vector<Collider> found;
                world.query_point(side + Vec2{static_cast<double>(column), static_cast<double>(row)} * 16, found)
                    .value();
                sides = sides * 2 + (found.empty() ? 0 : 1);
                kind = found.empty() ? kind : found[0].kind;
            }
            rows[row][column] =
                kind == ColliderKind::solid ? "xxxxx/\\xxqpxxxx#"[sides] : ".#-HT"[static_cast<std::size_t>(kind)];
        }
    }
    return rows;
}

/// The drawing with these characters solid, and nothing else.
inline Rows with_solid(Rows rows, const std::string& solid) {
    for (std::string& row : rows) {
        std::ranges::transform(row, row.begin(),
                               [&](char cell) { return solid.find(cell) != std::string::npos ? '#' : '.'; });
    }
    return rows;
}

inline const Rows side_view{"............", ".....==.....", ".S..........", "#####..#####", "############"};
inline const Rows from_above{"########", "#,,,,,,#", "#,,S,,,#", "#,,,,,,#", "########"};

} // namespace solid2d::level_tests
