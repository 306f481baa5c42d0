#include "check/things.hpp"

namespace solid2d::detail::checker {

std::vector<Thing> things_where(const LevelData& level, const Choice& chosen) {
    std::vector<bool> whole_layer;
    whole_layer.reserve(level.layers.size());
    for (const Layer& layer : level.layers) {
        whole_layer.push_back(chosen(subject_of(layer)));
    }
    std::vector<Thing> things;
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        const ObjectModel& model = level.object_models[i];
        if (chosen(subject_of(level.objects[i], model)) || whole_layer[model.layer]) {
            things.push_back({Aabb::of(level.objects[i].bounds), {.layer = model.layer, .object = i}});
        }
    }
    for (std::size_t i = 0; i < level.layers.size(); ++i) {
        const Layer& layer = level.layers[i];
        std::vector<bool> tiles{false};
        for (const PlacedTile& tile : layer.tiles()) {
            tiles.push_back(chosen(subject_of(tile)) || chosen({.properties = &tile.properties}) || whole_layer[i]);
        }
        for (const auto& chunk : layer.chunks) {
            for_each_cell(*chunk, [&](Cell cell, std::uint16_t index) {
                if (tiles[index]) {
                    things.push_back({layer.grid.box_of(cell), {i, cell}});
                }
            });
        }
    }
    return things;
}

std::vector<Aabb> boxes_of(std::span<const Thing> things) {
    std::vector<Aabb> boxes(things.size());
    std::ranges::transform(things, boxes.begin(), &Thing::box);
    return boxes;
}

} // namespace solid2d::detail::checker
