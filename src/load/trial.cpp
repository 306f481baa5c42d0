#include "load/trial.hpp"

#include "level/tiles.hpp"

#include <algorithm>
#include <cmath>

namespace solid2d::detail {
namespace {

const Filter blockers_only{.triggers = false};

bool shares_columns(Rect a, Rect b) {
    return a.x <= b.x + b.width && b.x <= a.x + a.width;
}

void keep_chunks_in(Rect region, TileLayerColliders& tiles) {
    Rect reach{0, 0, tiles.grid.column_step.x, tiles.grid.row_step.y};
    for (const TileType& type : tiles.palette) {
        for (const TilePart& part : type.parts) {
            reach = part.shape ? box_around(reach, part.shape->bounds()) : reach;
        }
    }
    std::erase_if(tiles.chunks, [&](const auto& chunk) {
        return !shares_columns(region, bounds_of_cells(tiles.grid, chunk->corner, chunk->last(), reach));
    });
}

int sample_count(double length, double tile, double most) {
    return static_cast<int>(std::clamp(std::round(length / tile), 1.0, most));
}

} // namespace

Trial::Trial(const LevelData& level, MadeColliders made, Rect region)
    : level_(level), anything_blocks_(made.anything_blocks), source_layers_(std::move(made.source_layers)) {
    const auto bare = std::make_shared<LevelData>();
    bare->colliders.tile_layers = std::move(made.colliders.tile_layers);
    for (TileLayerColliders& tiles : bare->colliders.tile_layers) {
        keep_chunks_in(region, tiles);
    }
    for (ObjectCollider& collider : made.colliders.objects) {
        const Vec2 position = level.objects[collider.object].position;
        Rect box = collider.shape.bounds();
        box.x += position.x;
        if (shares_columns(region, box)) {
            source_objects_.push_back(std::exchange(collider.object, bare->objects.size()));
            bare->objects.push_back({.position = position});
            bare->colliders.objects.push_back(std::move(collider));
        }
    }
    added_ = world_.add_level(LevelAccess::wrap(bare)).value_or({});
}

Trial::Trial(const LevelData& level, Rules rules, Rect region, std::optional<std::string_view> only_layers)
    : Trial(level, make_colliders(level, std::make_shared<Rules>(std::move(rules)), only_layers).value_or({}), region) {
}

std::optional<Trial::Blocker> Trial::solid_at(Vec2 point) const {
    std::vector<Collider> found;
    const bool in_range = world_.query_point(point, found, blockers_only).ok();
    const auto solid = std::ranges::find(found, ColliderKind::solid, &Collider::kind);
    if (!in_range || solid == found.end()) {
        return std::nullopt;
    }
    const auto index_in = [](const auto& list, auto id) {
        return static_cast<std::size_t>(std::ranges::find(list, id) - list.begin());
    };
    std::string rule = world_.rule(*solid).value_or("");
    if (solid->body) {
        const std::size_t object = source_objects_[index_in(added_.bodies, solid->body)];
        const ObjectModel& model = level_.object_models[object];
        return Blocker{model.layer, subject_of(level_.objects[object], model), std::move(rule)};
    }
    const std::size_t index = source_layers_[index_in(added_.tile_layers, solid->tile_layer)];
    const Layer& layer = level_.layers[index];
    return Blocker{index, subject_of(layer.palette[palette_index_at(layer, solid->cell)]), std::move(rule)};
}

bool Trial::blocks_at(Vec2 point) const {
    std::vector<Collider> found;
    return world_.query_point(point, found, blockers_only).ok() && !found.empty();
}

std::optional<Hit> Trial::cast_down(Vec2 point, double distance) const {
    return world_.cast_ray(point, {0, distance}).value_or(std::nullopt);
}

std::optional<double> Trial::drop_from(Vec2 point) const {
    std::optional<double> least;
    for (const double side : {0.0, -0.25, 0.25}) {
        const Vec2 start{point.x + side * level_.tile_size.x, point.y};
        const std::optional<Hit> hit = cast_down(start, 2 * max_coordinate);
        // A ray that starts in a wall beside the body is no landing.
        if (hit && (hit->time > 0 || side == 0)) {
            least = std::min(least.value_or(infinity), hit->point.y - start.y);
        }
    }
    return least;
}

Survey Trial::survey(Rect region) const {
    const int columns = sample_count(region.width, level_.tile_size.x, 96);
    const int rows = sample_count(region.height, level_.tile_size.y, 64);
    const Vec2 step{region.width / columns, region.height / rows};
    Survey survey;
    for (int column = 0; column < columns; ++column) {
        for (int row = 0; row < rows; ++row) {
            const Vec2 point{region.x + (column + 0.5) * step.x, region.y + (row + 0.5) * step.y};
            if (blocks_at(point)) {
                survey.filled += 1;
            } else if (const std::optional<Hit> hit = cast_down(point, step.y)) {
                survey.surface.push_back(hit->point);
            }
        }
    }
    survey.filled /= columns * rows;
    return survey;
}

double Trial::share_covered(std::span<const Vec2> surface, double depth) const {
    const Vec2 tile = level_.tile_size;
    std::vector<Collider> found;
    const auto is_covered = [&](Vec2 point) {
        const Rect around{point.x - tile.x / 4, point.y - tile.y / 4, tile.x / 2, tile.y * (depth + 0.25)};
        return world_.query_box(around, found, blockers_only).ok() && !found.empty();
    };
    const auto covered = static_cast<double>(std::ranges::count_if(surface, is_covered));
    return surface.empty() ? 0 : covered / static_cast<double>(surface.size());
}

} // namespace solid2d::detail
