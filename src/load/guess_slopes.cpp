#include "level/tiles.hpp"
#include "load/evidence.hpp"
#include "load/guess.hpp"

#include <algorithm>

namespace solid2d::detail {
namespace {

bool could_slope_either_way(const Candidate& thing) {
    return thing.drawn == Drawn::nothing &&
           thing.said.name({Meaning::slope_left, Meaning::slope_right, Meaning::slope}) != nullptr;
}

Slope slope_for(std::int64_t lean, Slope otherwise) {
    return lean > 0 ? Slope::rising : lean < 0 ? Slope::falling : otherwise;
}

/// For each entry of a layer's palette, whether it is such a slope. Empty if none is.
using SlopeFlags = std::vector<bool>;

SlopeFlags slopes_on(const Layer& layer) {
    SlopeFlags flags{false};
    for (const PlacedTile& tile : layer.tiles()) {
        // One that is turned on its side has no left and right.
        flags.push_back((tile.key & flip_diagonal_bit) == 0 && could_slope_either_way(candidate_of(layer, tile)));
    }
    return layer.grid.layout.upright() && std::ranges::count(flags, true) > 0 ? flags : SlopeFlags{};
}

class SlopeTurner {
public:
    SlopeTurner(LevelData& level, Trial others, bool is_seen_from_above)
        : level_(level), others_(std::move(others)), is_seen_from_above_(is_seen_from_above) {}

    /// A tile's art goes one way, so all its cells vote. A value has no art, and each cell may differ from the vote.
    void turn_tiles(Layer& layer, const SlopeFlags& slopes) {
        std::map<std::uint32_t, std::int64_t> votes;
        std::vector<std::pair<Cell, int>> leans;
        for (const auto& chunk : layer.chunks) {
            for_each_cell(*chunk, [&](Cell cell, std::uint16_t index) {
                if (slopes[index]) {
                    const PlacedTile& tile = layer.palette[index];
                    const int lean = lean_of(layer, slopes, cell);
                    leans.emplace_back(cell, lean);
                    layer.evidence.holds_slopes = layer.evidence.holds_slopes || is_terrain(layer, cell);
                    votes[tile.id()] += (tile.key & flip_x_bit) != 0 ? -lean : lean;
                }
            });
        }
        for (const auto& [id, vote] : votes) {
            if (vote != 0) {
                layer.evidence.slopes[id] = slope_for(vote, Slope::none);
            }
        }
        if (layer.about.kind == LayerKind::values) {
            flip_cells(layer, leans);
        }
    }

    void turn_object(std::size_t object) {
        const Aabb box = Aabb::of(level_.objects[object].bounds);
        const Affine& place = level_.object_models[object].geometry.place;
        const int lean = solid_lean(box, level_.tile_size.x / 4);
        level_.object_models[object].slope = slope_for(place.x_axis.x < 0 ? -lean : lean, Slope::none);
    }

private:
    /// 1 if only the right is solid, and -1 if only the left is.
    [[nodiscard]] int solid_lean(const Aabb& box, double reach) const {
        const double y = box.center().y;
        return static_cast<int>(others_.blocks_at({box.max.x + reach, y})) -
               static_cast<int>(others_.blocks_at({box.min.x - reach, y}));
    }

    /// Two slopes make a peak, unless a solid beside them makes it a valley.
    [[nodiscard]] int lean_of(const Layer& layer, const SlopeFlags& slopes, Cell cell) const {
        const auto is_slope = [&](int side) {
            return static_cast<int>(slopes[palette_index_at(layer, {cell.column + side, cell.row})]);
        };
        const int lean = solid_lean(layer.grid.box_of(cell), layer.grid.cell_size.x / 2);
        return lean != 0 ? lean : is_slope(1) - is_slope(-1);
    }

    [[nodiscard]] bool hangs(const Layer& layer, Cell cell) const {
        const Vec2 middle = layer.grid.box_of(cell).center();
        const Vec2 down{0, layer.grid.cell_size.y};
        return others_.blocks_at(middle - down) && !others_.blocks_at(middle + down);
    }

    /// A slope that is seen from above is walked over.
    [[nodiscard]] bool is_terrain(const Layer& layer, Cell cell) const {
        const Vec2 below = layer.grid.box_of(cell).center() + Vec2{0, layer.grid.cell_size.y};
        return level_.is_seen_from_the_side || (!is_seen_from_above_ && others_.blocks_at(below));
    }

    void flip_cells(Layer& layer, const std::vector<std::pair<Cell, int>>& leans) const {
        std::map<std::uint32_t, std::uint16_t> flipped;
        std::map<Cell, std::vector<std::pair<Cell, std::uint16_t>>> changes; // By the corner of their chunk.
        for (const auto& [cell, lean] : leans) {
            const PlacedTile& tile = layer.palette[palette_index_at(layer, cell)];
            const Slope named = slope_named(candidate_of(layer, tile).said);
            const Slope usual = named != Slope::none || lean == 0 ? named : Slope::rising;
            const Slope of_value =
                usual == Slope::none ? usual : layer.evidence.slopes.try_emplace(tile.id(), usual).first->second;
            const std::uint32_t flips =
                (slope_for(lean, of_value) != of_value ? flip_x_bit : 0) | (hangs(layer, cell) ? flip_y_bit : 0);
            if (flips != 0 && layer.palette.size() < max_palette_size) {
                const auto [entry, is_new] = flipped.try_emplace(tile.key | flips, layer.palette.size());
                if (is_new) {
                    layer.palette.push_back(place_in_cell(layer, entry->first));
                }
                changes[CellChunk::corner_of(cell)].emplace_back(cell, entry->second);
            }
        }
        for (auto& shared : layer.chunks) {
            if (const auto found = changes.find(shared->corner); found != changes.end()) {
                const auto chunk = std::make_shared<CellChunk>(*shared);
                for (const auto& [cell, index] : found->second) {
                    chunk->palette_index[chunk->place_of(cell)] = index;
                }
                shared = chunk;
            }
        }
    }

    LevelData& level_;
    Trial others_; ///< All colliders but those of these slopes.
    bool is_seen_from_above_;
};

} // namespace

void guess_slopes(LevelData& level, const UserRules& user_rules) {
    std::vector<SlopeFlags> tiles(level.layers.size());
    std::ranges::transform(level.layers, tiles.begin(), slopes_on);
    std::vector<std::size_t> objects;
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        // A rectangle that is only called a slope has been turned to make one.
        if (const Candidate thing = candidate_of(level, i);
            could_slope_either_way(thing) && slope_named(thing.said) != Slope::none) {
            objects.push_back(i);
        }
    }
    if (objects.empty() && std::ranges::all_of(tiles, &SlopeFlags::empty)) {
        return;
    }
    const auto rules = std::make_shared<Rules>(level, user_rules);
    const std::optional<Viewpoint> view = viewpoint_of(level, *rules);
    MadeColliders others = make_colliders(level, rules).value_or({});
    for (std::size_t i = 0; i < others.source_layers.size(); ++i) {
        const SlopeFlags& slopes = tiles[others.source_layers[i]];
        for (std::size_t entry = 0; entry < slopes.size(); ++entry) {
            if (slopes[entry]) {
                others.colliders.tile_layers[i].palette[entry].parts.clear();
            }
        }
    }
    std::erase_if(others.colliders.objects,
                  [&](const ObjectCollider& one) { return std::ranges::binary_search(objects, one.object); });
    SlopeTurner turner{level,
                       {level, std::move(others), level.bounds},
                       view ? view->backdrop == Backdrop::floor : is_declared_top_down(level)};
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        if (!tiles[i].empty()) {
            turner.turn_tiles(level.layers[i], tiles[i]);
        }
    }
    for (const std::size_t object : objects) {
        turner.turn_object(object);
    }
}

} // namespace solid2d::detail
