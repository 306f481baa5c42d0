#include "base/description.hpp"
#include "command.hpp"
#include "level/advice.hpp"
#include "level/summary.hpp"
#include "level/words.hpp"
#include "report/colliders.hpp"

#include <algorithm>
#include <array>

namespace solid2d::cli {

using detail::format_text;
using detail::Layer;
using detail::LevelData;

namespace {

using Row = std::array<std::string, 5>;

std::string amount(std::int64_t count, std::string_view unit) {
    return detail::counted(static_cast<std::size_t>(count), unit);
}

std::string flag_for(std::string_view option, const std::string& selector) {
    return selector.empty() ? "" : detail::rule_in(detail::Terms::command, option, selector);
}

void add_rows(const detail::LayerSummary& summary, std::vector<Row>& rows) {
    const Layer& layer = *summary.layer;
    const std::size_t first = rows.size();
    for (const detail::LayerOutcome& outcome : summary.outcomes) {
        const std::string what =
            outcome.of_shapes
                ? amount(outcome.count, "shape") + " left out"
                : format_text("{} {}", outcome.count,
                              outcome.kind == ColliderKind::none ? "free" : detail::word_for(outcome.kind));
        rows.push_back({"", "", what, outcome.rule, flag_for("solid", outcome.selector)});
    }
    if (summary.outcomes.empty()) {
        rows.push_back({"", "", "none", "", ""});
    } else if (summary.outcomes.front().kind != ColliderKind::none) {
        rows[first][4] = flag_for("ignore", detail::selector_for("layer", layer.about.name));
    }
    rows[first][0] = layer.about.name + (layer.about.visible ? "" : " (hidden)");
    rows[first][1] = amount(summary.things, layer.about.kind == LayerKind::objects ? "object"
                                            : layer.decorates                      ? "auto tile"
                                                                                   : "cell");
}

/// A name must not be able to steer the terminal.
void print_line(std::string line) {
    std::ranges::replace_if(line, [](unsigned char byte) { return byte < ' '; }, '?');
    print(line.erase(line.find_last_not_of(' ') + 1) + "\n");
}

void print_other_levels(const LevelData& level) {
    std::string others;
    for (const std::string& name : *level.file_levels) {
        others += name == level.chosen_as ? "" : format_text(others.empty() ? "{}" : ", {}", name);
    }
    if (level.chosen_as.empty()) {
        print_line("These are all of its maps. --level shows one: " + others);
    } else {
        print_line(format_text(others.empty() ? "Level {}, its only one." : "Level {}. --level shows another: {}",
                               level.chosen_as, others));
    }
}

std::size_t width_of(const std::string& utf8) {
    return static_cast<std::size_t>(std::ranges::count_if(utf8, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

void print_rows(const std::vector<Row>& rows) {
    std::array<std::size_t, std::tuple_size_v<Row>> widths{};
    for (const Row& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            widths[i] = std::max(widths[i], width_of(row[i]));
        }
    }
    for (const Row& row : rows) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i) {
            line += row[i] + std::string(widths[i] - width_of(row[i]) + 2, ' ');
        }
        print_line(line);
    }
}

} // namespace

void print_collider_table(const Level& level, const std::string& path) {
    const LevelData& data = detail::LevelAccess::data(level);
    print(format_text("{}: {}, {} x {} px, cells of {} x {} px\n", path, data.format, data.bounds.width,
                      data.bounds.height, data.tile_size.x, data.tile_size.y));
    if (data.file_levels) {
        print_other_levels(data);
    }
    print("\n");
    std::vector<Row> rows{{"LAYER", "HOLDS", "COLLIDERS", "RULE", "TO CHANGE THAT"}};
    bool is_guessed = false;
    for (const detail::LayerSummary& summary : detail::summarize(data)) {
        add_rows(summary, rows);
        is_guessed = is_guessed || summary.is_guessed;
    }
    print_rows(rows);
    const Result<Vec2> spawn = level.spawn();
    print("\nSpawn: " + (spawn ? detail::text(spawn.value()) : "none; give an object the name or class \"spawn\"") +
          "\n");
    if (is_guessed) {
        print(
            "What is \"seen from the side\" is a guess. With any --solid it is not made, so name those layers too.\n");
    }
    print("To pick part of a layer, use class:NAME, name:NAME, property:NAME, value:NAME, tile:ID, shapes:LAYER or "
          "unmarked:LAYER.\n"
          "--one-way, --ladder and --trigger take the same selectors.\n");
}

} // namespace solid2d::cli
