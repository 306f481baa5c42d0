// Levels drawn in characters, as Tiled would save them.
#pragma once

#include "base/description.hpp"
#include "check/check.hpp"

#include <gtest/gtest.h>
#include <solid2d/load.hpp>

#include <cmath>
#include <string>
#include <vector>

namespace solid2d::detail::checker {

using Rows = std::vector<std::string>;

/// `#` is a wall, `g` its art alone and `i` its collider alone. `/` and `\` are slopes, `=` a one-way, `H` a ladder
/// and `^` spikes. `S` is the spawn and `G` a goal. Any other cell is floor.
struct Room {
    Rows rows{};
    std::string objects{}; ///< More XML for the object layer...
    std::string layers{};  ///< ...and for after it.
    LevelOptions options{};

    [[nodiscard]] Room with(std::size_t column, std::size_t row, std::string_view cells) const {
        Room changed = *this;
        changed.rows[row].replace(column, cells.size(), cells);
        return changed;
    }

    /// Each character of `cells` becomes the gid at its place in `gids`.
    [[nodiscard]] std::string layer(const std::string& attributes, std::string_view cells, std::vector<int> gids,
                                    int otherwise = 0) const {
        std::string data;
        for (const std::string& row : rows) {
            for (const char cell : row) {
                const std::size_t found = cells.find(cell);
                data += (data.empty() ? "" : ",") + std::to_string(found < cells.size() ? gids[found] : otherwise);
            }
        }
        return "<layer " + attributes + size() + "><data encoding='csv'>" + data + "</data></layer>";
    }

    [[nodiscard]] Level level() const {
        return level_of(layer("name='Art'", "#g/\\^", {2, 2, 2, 2, 8}, 1) +
                        layer("name='Collision' visible='0'", "#i/\\=H", {3, 3, 4, 5, 6, 7}) + layers);
    }

    /// Gid 9 is solid wherever it is, and 10 has its top half a pixel down. 21 is a tall prop that is solid all over,
    /// 22 one that is solid at its foot, and 23 one with no collider.
    [[nodiscard]] Level level_of(const std::string& tile_layers) const {
        const std::string text = "<map orientation='orthogonal' tilewidth='16' tileheight='16'" + size() + R"(>
            <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="20" columns="20">
              <tile id="3"><objectgroup><object><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
              <tile id="4"><objectgroup><object><polygon points="0,0 16,16 0,16"/></object></objectgroup></tile>
              <tile id="5" type="oneway"/><tile id="6" type="ladder"/><tile id="7" type="spikes"/>
              <tile id="8" type="wall"/>
              <tile id="9"><objectgroup><object y="0.5" width="16" height="15.5"/></objectgroup></tile>
            </tileset>
            <tileset firstgid="21" name="props" tilewidth="16" tileheight="32" tilecount="3" columns="3">
              <tile id="0" type="wall"/>
              <tile id="1"><objectgroup><object x="4" y="26" width="8" height="6"/></objectgroup></tile>
            </tileset>)" + tile_layers +
                                 "<objectgroup name='Things'>" + marks() + objects + "</objectgroup></map>";
        return load_level("room.tmx", text, {}, options).value();
    }

private:
    [[nodiscard]] std::string size() const {
        return " width='" + std::to_string(rows[0].size()) + "' height='" + std::to_string(rows.size()) + "'";
    }

    [[nodiscard]] std::string marks() const {
        std::string xml;
        for (std::size_t row = 0; row < rows.size(); ++row) {
            for (std::size_t column = 0; column < rows[row].size(); ++column) {
                if (const char cell = rows[row][column]; cell == 'S' || cell == 'G') {
                    xml += std::string("<object name='") + (cell == 'S' ? "spawn" : "goal") + "' x='" +
                           std::to_string(column * 16) + "' y='" + std::to_string(row * 16) +
                           "' width='16' height='16'/>";
                }
            }
        }
        return xml;
    }
};

inline const Room hall{{
    "####################",
    "#..................#",
    "#..................#",
    "#.....####.........#",
    "#.....####.........#",
    "#..................#",
    "#.S..............G.#",
    "####################",
}};

/// The goal is on a ledge this many cells up.
inline Room cliff(std::size_t height) {
    Room room{Rows(16, "#..................#")};
    for (std::size_t row = 15 - height; row < 15; ++row) {
        room = room.with(14, row, "#####");
    }
    return room.with(0, 0, hall.rows[0]).with(0, 15, hall.rows[0]).with(2, 14, "S").with(17, 14 - height, "G");
}

/// The goal is beyond a pit this many cells wide and deep.
inline Room pit(std::size_t width, std::size_t depth, char bottom = '#') {
    const std::string inside(width, '.');
    Room room{Rows(8, "#...." + inside + "....#")};
    room.rows.insert(room.rows.end(), depth, "#####" + inside + "#####");
    room.rows.push_back("#####" + std::string(width, bottom) + "#####");
    return room.with(0, 0, std::string(width + 10, '#')).with(1, 7, "S").with(width + 8, 7, "G");
}

/// CheckOptions, with the runner and the body that the rooms are drawn for.
struct Asked {
    Runner runner{};
    Vec2 body{12, 14};
    std::optional<Vec2> spawn{};
    std::optional<Shape> crouch{};
    std::vector<std::string> goals{};
    std::vector<FindingKind> allowed{};
    std::optional<std::uint32_t> budget{};
};

inline CheckReport check(const Level& level, const Asked& asked) {
    return check_level(level, {asked.runner, Shape::footprint(asked.body.x, asked.body.y), asked.crouch, asked.spawn,
                               asked.goals, asked.allowed, asked.budget})
        .value();
}

inline CheckReport check(const Room& room, const Runner& runner = Runner::topdown()) {
    return check(room.level(), {runner});
}

/// "ghost 6,3; leak 20,2": each finding, and the cell that it is in.
inline std::string summary(const CheckReport& report) {
    std::string all;
    for (const auto& finding : report.findings) {
        all += (all.empty() ? "" : "; ") + std::string(word_for(finding.kind)) + " " +
               std::to_string(static_cast<int>(std::floor(finding.at.x / 16))) + "," +
               std::to_string(static_cast<int>(std::floor(finding.at.y / 16)));
    }
    return all;
}

inline std::string status(const CheckReport& report) {
    return std::string(word_for(report.goals.at(0).status));
}

inline std::string allowing(const std::string& kinds, const std::string& box) {
    return "<object " + box + "><properties><property name='solid2d.allow' value='" + kinds +
           "'/></properties></object>";
}

} // namespace solid2d::detail::checker
