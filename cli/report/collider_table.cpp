#include "base/description.hpp"
#include "base/errors.hpp"
#include "check/context.hpp"
#include "command.hpp"
#include "level/make_level.hpp"
#include "report/colliders.hpp"

#include <array>
#include <map>
#include <utility>

namespace solid2d::cli {

using detail::Layer;
using detail::LevelData;

namespace {

/// What became of one layer's cells or objects.
struct Tally {
    std::int64_t things = 0;
    std::int64_t with_collider = 0;
    std::map<std::pair<ColliderKind, std::string>, std::int64_t> by_rule{};
    std::pair<std::int64_t, std::uint32_t> commonest_free{}; ///< How many cells, and their tile's id.
};

void count_cells(const detail::TileLayerColliders& layer, Tally& tally) {
    std::vector<std::int64_t> uses(layer.palette.size());
    for (const auto& chunk : layer.chunks) {
        detail::for_each_cell(*chunk, [&](Cell, std::uint16_t index) { ++uses[index]; });
    }
    for (std::size_t i = 0; i < uses.size(); ++i) {
        if (layer.palette[i].parts.empty()) {
            tally.commonest_free = std::max(tally.commonest_free, {uses[i], layer.palette[i].id});
        }
        for (std::size_t part = 0; uses[i] > 0 && part < layer.palette[i].parts.size(); ++part) {
            tally.by_rule[{layer.palette[i].parts[part].kind, layer.palette[i].parts[part].rule}] += uses[i];
            tally.with_collider += part == 0 ? uses[i] : 0;
        }
    }
}

std::vector<Tally> tally_layers(const LevelData& level) {
    std::vector<Tally> tallies(level.layers.size());
    for (std::size_t i = 0; i < tallies.size(); ++i) {
        tallies[i].things = level.layers[i].cell_count;
        if (const auto index = level.layers[i].colliders) {
            count_cells(level.colliders.tile_layers[*index], tallies[i]);
        }
    }
    for (const detail::ObjectModel& model : level.object_models) {
        ++tallies[model.layer].things;
    }
    std::optional<std::size_t> previous;
    for (const detail::ObjectCollider& collider : level.colliders.objects) {
        Tally& tally = tallies[level.object_models[collider.object].layer];
        ++tally.by_rule[{collider.kind, collider.rule}];
        tally.with_collider += std::exchange(previous, collider.object) != collider.object ? 1 : 0;
    }
    return tallies;
}

using Row = std::array<std::string, 5>;

void add_rows(const Layer& layer, const Tally& tally, std::vector<Row>& rows) {
    const char* unit = layer.about.kind == LayerKind::objects ? "object" : layer.decorates ? "auto tile" : "cell";
    const std::size_t first = rows.size();
    for (const auto& [cause, count] : tally.by_rule) {
        rows.push_back(
            {"", "", std::to_string(count).append(" ").append(detail::word_for(cause.first)), cause.second, ""});
    }
    if (tally.by_rule.empty() && layer.decorates) {
        return;
    }
    const std::int64_t free = tally.things - tally.with_collider;
    if (free > 0 || tally.by_rule.empty()) {
        // A rule for the whole layer would overrule what its other tiles are.
        const std::string selector = tally.by_rule.empty() || tally.commonest_free.first == 0
                                         ? detail::selector_for(layer)
                                         : (layer.about.kind == LayerKind::values ? "value:" : "tile:") +
                                               std::to_string(tally.commonest_free.second);
        const bool can_be_solid = free > 0 && !layer.decorates;
        rows.push_back({"", "", tally.by_rule.empty() ? "none" : std::to_string(free) + " free", "",
                        can_be_solid ? "--solid " + selector : ""});
    }
    rows[first][0] = layer.about.name + (layer.about.visible ? "" : " (hidden)");
    rows[first][1] = detail::checker::counted(static_cast<std::size_t>(tally.things), unit);
    if (!tally.by_rule.empty()) {
        rows[first][4] = "--ignore " + detail::selector_for(layer);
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
        // A name must not be able to steer the terminal.
        std::ranges::replace_if(line, [](unsigned char byte) { return byte < ' '; }, '?');
        print(line.erase(line.find_last_not_of(' ') + 1) + "\n");
    }
}

} // namespace

void print_collider_table(const Level& level, const std::string& path) {
    const LevelData& data = detail::LevelAccess::data(level);
    const auto size = [](double width, double height) {
        return detail::text(width) + " x " + detail::text(height) + " px";
    };
    print(path + ": " + data.format + ", " + size(data.bounds.width, data.bounds.height) + ", cells of " +
          size(data.tile_size.x, data.tile_size.y) + "\n\n");
    const std::vector<Tally> tallies = tally_layers(data);
    std::vector<Row> rows{{"LAYER", "HOLDS", "COLLIDERS", "RULE", "TO CHANGE THAT"}};
    for (const std::size_t index : in_file_order(data.layers)) {
        if (data.layers[index].about.kind != LayerKind::image) {
            add_rows(data.layers[index], tallies[index], rows);
        }
    }
    print_rows(rows);
    const Result<Vec2> spawn = level.spawn();
    print("\nSpawn: " + (spawn ? detail::text(spawn.value()) : "none; give an object the name or class \"spawn\"") +
          "\n");
    print("To pick part of a layer, use class:NAME, name:NAME, property:NAME, value:NAME or tile:ID.\n"
          "--one-way, --ladder and --trigger take the same selectors.\n");
}

} // namespace solid2d::cli
