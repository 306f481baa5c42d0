// A level's art, as pictures for any renderer to draw.
#include "level/model.hpp"
#include "level/tiles.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace solid2d {
namespace detail {
namespace {

/// Of a repeating image, on each axis. Beyond that the copies are too small to see.
constexpr double max_repeats = 512;

void add_cell_sprites(const Layer& layer, Rect view, std::vector<Sprite>& out) {
    const GridLayout& layout = layer.grid.layout;
    Rect reach;
    for (const PlacedTile& tile : layer.palette) {
        reach = box_around(reach, box_around(tile.place.corners(tile.size())));
    }
    const auto first = static_cast<std::ptrdiff_t>(out.size());
    for (const auto& chunk : layer.chunks) {
        if (!view.overlaps(bounds_of_cells(layout, chunk->corner, chunk->last(), reach))) {
            continue;
        }
        for_each_cell(*chunk, [&](Cell cell, std::uint16_t index) {
            Sprite sprite = sprite_of(layer.palette[index], layout.origin_of(cell), layer);
            sprite.cell = cell;
            if (view.overlaps(bounds_of(sprite))) {
                out.push_back(sprite);
            }
        });
    }
    const Cell step = layer.grid.draw_step;
    const bool by_screen_row = !layout.upright() && layer.grid.orientation != Orientation::oblique;
    std::ranges::sort(out.begin() + first, out.end(), {}, [&](const Sprite& sprite) {
        return std::tuple{by_screen_row ? layout.origin_of(sprite.cell).y : sprite.cell.row * step.row,
                          sprite.cell.column * step.column};
    });
}

struct Repeats {
    double start = 0; ///< px from the image itself to the first copy.
    int count = 1;
};

Repeats repeats_over(double from, double length, double image_start, double image_length) {
    const double first = std::floor((from - image_start) / image_length);
    const double count = std::ceil((from + length - image_start) / image_length) - first;
    return {first * image_length, count > 0 ? static_cast<int>(std::min(count, max_repeats)) : 0};
}

void add_stamp_sprites(const Layer& layer, Rect view, std::vector<Sprite>& out) {
    for (const ArtStamp& stamp : layer.stamps) {
        const Rect box = bounds_of(stamp.sprite);
        const Repeats across = layer.repeat_x ? repeats_over(view.x, view.width, box.x, box.width) : Repeats{};
        const Repeats down = layer.repeat_y ? repeats_over(view.y, view.height, box.y, box.height) : Repeats{};
        for (int row = 0; row < down.count; ++row) {
            for (int column = 0; column < across.count; ++column) {
                const Vec2 shift{across.start + column * box.width, down.start + row * box.height};
                if (view.overlaps(moved(box, shift))) {
                    out.push_back(stamp.sprite);
                    out.back().origin += shift;
                    out.back().baseline += shift.y;
                }
            }
        }
    }
}

} // namespace
} // namespace detail

void Level::sprites(Rect view, std::vector<Sprite>& out) const {
    out.clear();
    for (std::uint32_t index = 0; index < data_->layers.size(); ++index) {
        const detail::Layer& layer = data_->layers[index];
        if (!layer.about.visible) {
            continue;
        }
        const std::size_t first = out.size();
        if (layer.cells_are_art) {
            detail::add_cell_sprites(layer, view, out);
        }
        detail::add_stamp_sprites(layer, view, out);
        for (std::size_t i = first; i < out.size(); ++i) {
            out[i].layer = index;
        }
    }
}

} // namespace solid2d
