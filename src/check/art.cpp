#include "check/art.hpp"

#include "level/tiles.hpp"

#include <map>

namespace solid2d::detail::checker {
namespace {

using MotifsByTile = std::map<std::pair<const Tileset*, std::uint32_t>, std::size_t>;

class Surveyor {
public:
    Surveyor(const CheckContext& context, Art& art, MotifsByTile& firsts, std::size_t layer)
        : context_(context), art_(art), firsts_(firsts), index_(layer), layer_(context.data.layers[layer]) {}

    void add_cells() {
        for (const auto& chunk : layer_.chunks) {
            for_each_cell(*chunk, [&](Cell cell, std::uint16_t index) {
                const PlacedTile& tile = layer_.palette[index];
                const Aabb drawn = Aabb::of(box_around(tile.place.corners(tile.size())));
                // On a slanted grid the picture's box is mostly other cells' ground, and so are its own cell's corners.
                const Aabb box = layer_.grid.outline.empty() ? drawn.moved(layer_.grid.layout.origin_of(cell))
                                                             : inset(layer_.grid.box_of(cell), 0.25);
                add({box, {index_, cell}}, tile.tileset, tile.local_id, tile.id(), tile.source);
            });
        }
    }

    void add_stamps() {
        for (const ArtStamp& stamp : layer_.stamps) {
            const Sprite& sprite = stamp.sprite;
            if (stamp.tileset == nullptr || sprite.opacity == 0) {
                continue;
            }
            const Source source = sprite.object < 0
                                      ? Source{index_, sprite.cell}
                                      : Source{.layer = index_, .object = static_cast<std::size_t>(sprite.object)};
            add({Aabb::of(bounds_of(sprite)), source}, stamp.tileset, stamp.local_id, sprite.tile, sprite.source);
        }
    }

private:
    void add(const Thing& thing, const Tileset* tileset, std::uint32_t local_id, std::uint32_t id, Rect drawn) {
        const auto [entry, is_new] = known_.try_emplace({tileset, local_id}, art_.motifs.size());
        if (is_new) {
            art_.motifs.push_back({index_, id, firsts_.insert(*entry).first->second, drawn.height > drawn.width});
        }
        Picture picture{thing, static_cast<std::uint32_t>(entry->second)};
        picture.is_prop = thing.source.object || thing.box.size().y > 1.25 * layer_.grid.cell_size.y;
        measure(picture);
        Motif& motif = art_.motifs[picture.motif];
        ++motif.places;
        motif.solid += picture.solid ? 1 : 0;
        motif.free += picture.free ? 1 : 0;
        art_.pictures.push_back(picture);
    }

    [[nodiscard]] bool blocks_by_itself(const Picture& picture) const {
        if (!layer_.colliders || !layer_.cells_are_art || !picture.source.cell) {
            return false;
        }
        const TileLayerColliders& tiles = context_.data.colliders.tile_layers[*layer_.colliders];
        return std::ranges::any_of(tiles.palette[palette_index_at(layer_, *picture.source.cell)].parts, is_blocking,
                                   &TilePart::kind);
    }

    void measure(Picture& picture) const {
        const Aabb inner = without_rim(picture.box);
        picture.free = !context_.touches(inner, blocking_kinds);
        if (picture.free) {
            return;
        }
        const auto is_blocked = [&](Vec2 point) { return context_.touches({point, point}, blocking_kinds); };
        const std::array<Vec2, 16> samples = samples_of(picture.box);
        const Aabb foot{{samples[1].x, samples[8].y}, {samples[2].x, inner.max.y}};
        picture.has_own_collider = blocks_by_itself(picture);
        picture.solid = picture.has_own_collider || std::ranges::count_if(samples, is_blocked) >= 8 ||
                        (picture.is_prop && context_.touches(foot, solids));
    }

    const CheckContext& context_;
    Art& art_;
    MotifsByTile& firsts_;
    std::size_t index_;
    const Layer& layer_;
    MotifsByTile known_; ///< On this layer.
};

} // namespace

Art::Art(const CheckContext& context) {
    MotifsByTile firsts;
    for (std::size_t i = 0; i < context.data.layers.size(); ++i) {
        const Layer& layer = context.data.layers[i];
        if (!is_seen(layer)) {
            continue;
        }
        Surveyor surveyor(context, *this, firsts, i);
        if (layer.cells_are_art && layer.about.kind != LayerKind::values) {
            surveyor.add_cells();
        }
        surveyor.add_stamps();
    }
    std::vector<Aabb> boxes(pictures.size());
    std::ranges::transform(pictures, boxes.begin(), &Picture::box);
    index_ = BoxIndex(boxes);
}

const TilePart* own_solid(const CheckContext& context, const Picture& picture) {
    return picture.source.cell ? context.solid_in(context.data.layers[*picture.source.layer], *picture.source.cell)
                               : nullptr;
}

std::array<Vec2, 16> samples_of(const Aabb& box) {
    constexpr std::array shares{0.125, 0.375, 0.625, 0.875};
    std::array<Vec2, 16> samples;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        samples[i] = box.min + Vec2{box.size().x * shares[i % 4], box.size().y * shares[i / 4]};
    }
    return samples;
}

bool is_seen(const Layer& layer) {
    return layer.about.visible && layer.about.opacity > 0 && layer.about.parallax == Vec2{1, 1};
}

} // namespace solid2d::detail::checker
