#include "level/spawn.hpp"

#include "level/vocabulary.hpp"

#include <algorithm>

namespace solid2d::detail {
namespace {

/// Whose name or class could be a monster's spawn, which is likelier if there are several.
std::optional<std::size_t> only_one_of(const std::vector<std::size_t>& doubtful) {
    return doubtful.size() == 1 ? std::optional{doubtful.front()} : std::nullopt;
}

/// An object with no name or class, alone on a layer that is called as a spawn would be.
std::optional<std::size_t> alone_on_a_spawn_layer(const LevelData& level) {
    const std::vector<ObjectModel>& models = level.object_models;
    for (std::size_t i = 0; i < models.size(); ++i) {
        const bool is_alone = (i == 0 || models[i - 1].layer != models[i].layer) &&
                              (i + 1 == models.size() || models[i + 1].layer != models[i].layer);
        const LevelObject& object = level.objects[i];
        if (is_alone && object.name.empty() && object.class_name.empty() &&
            spawn_rank(object.layer).value_or(doubtful_spawn_rank) < doubtful_spawn_rank) {
            return i;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<std::size_t> find_spawn(const LevelData& level) {
    std::optional<std::size_t> best;
    std::size_t best_rank = doubtful_spawn_rank;
    std::vector<std::size_t> doubtful;
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        const std::size_t rank = std::min(spawn_rank(level.objects[i].name).value_or(SIZE_MAX),
                                          spawn_rank(level.objects[i].class_name).value_or(SIZE_MAX));
        if (rank < best_rank && !names_a_menu(level.objects[i].layer)) {
            best = i;
            best_rank = rank;
        } else if (rank == doubtful_spawn_rank) {
            doubtful.push_back(i);
        }
    }
    best = best ? best : alone_on_a_spawn_layer(level);
    return best ? best : only_one_of(doubtful);
}

} // namespace solid2d::detail
