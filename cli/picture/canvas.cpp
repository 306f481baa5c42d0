#include "picture/canvas.hpp"

#include "geometry/math.hpp"
#include "level/affine.hpp"
#include "level/tiles.hpp"

#include <algorithm>
#include <cmath>

namespace solid2d::cli {

using detail::Aabb;

namespace {

/// `over` on top of an opaque pixel, by `alpha` of 255.
Argb blend(Argb under, Argb over, std::uint32_t alpha) {
    const std::uint32_t share = alpha + (alpha >> 7);
    const std::uint32_t red_blue = ((over & 0xFF00FF) * share + (under & 0xFF00FF) * (256 - share)) >> 8;
    const std::uint32_t green = ((over & 0xFF00) * share + (under & 0xFF00) * (256 - share)) >> 8;
    return 0xFF000000 | (red_blue & 0xFF00FF) | (green & 0xFF00);
}

Argb multiply(Argb a, Argb b) {
    Argb product = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        product |= (a >> shift & 0xFF) * (b >> shift & 0xFF) / 255 << shift;
    }
    return product;
}

/// The first pixel whose centre is at or after `coordinate`, kept between two limits.
int first_pixel(double coordinate, int least, int most) {
    return static_cast<int>(std::ceil(std::clamp<double>(coordinate - 0.5, least, most)));
}

} // namespace

Canvas::Canvas(int width, int height, Argb color)
    : width_(width), height_(height), clip_(bounds()), pixels_(std::size_t{1} * width * height, color) {}

PixelBox Canvas::covered_by(Rect rect) const {
    return {first_pixel(rect.x, clip_.left, clip_.right), first_pixel(rect.y, clip_.top, clip_.bottom),
            first_pixel(rect.x + rect.width, clip_.left, clip_.right),
            first_pixel(rect.y + rect.height, clip_.top, clip_.bottom)};
}

Canvas Canvas::copy_of(PixelBox box) const {
    Canvas copy(box.right - box.left, box.bottom - box.top);
    for (int y = 0; y < copy.height(); ++y) {
        std::copy_n(row(box.top + y) + box.left, copy.width(), copy.row(y));
    }
    return copy;
}

void Canvas::fill_rect(Rect rect, Argb color) {
    const PixelBox box = covered_by(rect);
    for (int y = box.top; y < box.bottom; ++y) {
        Argb* const pixels = row(y);
        if (color >> 24 == 255) {
            std::fill(pixels + box.left, pixels + box.right, color);
            continue;
        }
        for (int x = box.left; x < box.right; ++x) {
            pixels[x] = blend(pixels[x], color, color >> 24);
        }
    }
}

void Canvas::fill_convex(std::span<const Vec2> points, Argb color) {
    const PixelBox box = covered_by(detail::box_around(points));
    for (int y = box.top; y < box.bottom; ++y) {
        const double middle = y + 0.5;
        double left = detail::infinity;
        double right = -detail::infinity;
        Vec2 from = points.back();
        for (const Vec2 to : points) {
            if ((from.y <= middle) != (to.y <= middle)) {
                const double x = from.x + (to.x - from.x) * (middle - from.y) / (to.y - from.y);
                left = std::min(left, x);
                right = std::max(right, x);
            }
            from = to;
        }
        if (left < right) {
            fill_rect({left, 1.0 * y, right - left, 1}, color);
        }
    }
}

void Canvas::draw_line(Vec2 from, Vec2 to, double width, Argb color) {
    const double reach = width / 2 + 0.5;
    const Vec2 along = to - from;
    const double squared = std::max(detail::dot(along, along), detail::eps);
    const PixelBox box = covered_by(Aabb{from, from}.swept(along).grown(reach).rect());
    for (int y = box.top; y < box.bottom; ++y) {
        PixelBox span = box;
        if (std::abs(along.y) > detail::eps) {
            const double crossing = from.x + along.x * (y + 0.5 - from.y) / along.y;
            const double half = reach * std::sqrt(squared) / std::abs(along.y);
            span.left = first_pixel(crossing - half, box.left, box.right);
            span.right = first_pixel(crossing + half, box.left, box.right);
        }
        for (int x = span.left; x < span.right; ++x) {
            const Vec2 offset = Vec2{x + 0.5, y + 0.5} - from;
            const Vec2 nearest = along * std::clamp(detail::dot(offset, along) / squared, 0.0, 1.0);
            const double coverage = std::clamp(reach - detail::length(offset - nearest), 0.0, 1.0);
            row(y)[x] = blend(row(y)[x], color, static_cast<std::uint32_t>(coverage * (color >> 24)));
        }
    }
}

template <class Visit> void Canvas::for_each_texel(const Canvas& image, const Sprite& sprite, Visit visit) {
    const PixelBox box = covered_by(detail::bounds_of(sprite));
    const double area = detail::cross(sprite.x_edge, sprite.y_edge);
    if (box.empty() || area == 0) {
        return;
    }
    // A file may name a part that its image does not have.
    const PixelBox source = image.covered_by(sprite.source);
    const Vec2 size{sprite.source.width / area, sprite.source.height / area};
    const Vec2 step{sprite.y_edge.y * size.x, -sprite.x_edge.y * size.y};
    const Argb tint = with_alpha(sprite.color, std::lround(std::clamp(sprite.opacity, 0.0, 1.0) * 255));
    for (int y = box.top; y < box.bottom; ++y) {
        // The nudge gives a pixel whose centre is on the edge between two sprites to exactly one of them.
        const Vec2 offset = Vec2{box.left + 0.5 + detail::eps, y + 0.5 + detail::eps} - sprite.origin;
        Vec2 texel{sprite.source.x + detail::cross(offset, sprite.y_edge) * size.x,
                   sprite.source.y + detail::cross(sprite.x_edge, offset) * size.y};
        Argb* const pixels = row(y);
        for (int x = box.left; x < box.right; ++x, texel += step) {
            if (texel.x >= source.left && texel.x < source.right && texel.y >= source.top && texel.y < source.bottom) {
                const Argb color = image.row(static_cast<int>(texel.y))[static_cast<int>(texel.x)];
                if (color >> 24 != 0) {
                    visit(pixels[x], tint == 0xFFFFFFFF ? color : multiply(color, tint), x, y);
                }
            }
        }
    }
}

void Canvas::draw_sprite(const Canvas& image, const Sprite& sprite) {
    for_each_texel(image, sprite, [](Argb& pixel, Argb color, int, int) {
        pixel = color >> 24 == 255 ? color : blend(pixel, color, color >> 24);
    });
}

void Canvas::restore_under(const Canvas& image, const Sprite& sprite, const Canvas& saved) {
    for_each_texel(image, sprite, [&](Argb& pixel, Argb color, int x, int y) {
        pixel = blend(pixel, saved.row(y - clip_.top)[x - clip_.left], color >> 24);
    });
}

} // namespace solid2d::cli
