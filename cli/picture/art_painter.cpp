#include "picture/art_painter.hpp"

#include "command.hpp"
#include "formats/native_path.hpp"
#include "geometry/trig.hpp"
#include "geometry/turned_shape.hpp"
#include "level/model.hpp"
#include "level/tiles.hpp"
#include "level/words.hpp"
#include "picture/hero.hpp"
#include "picture/image_file.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

namespace solid2d::cli {

namespace {

constexpr Argb default_background = 0x262438;

Canvas load_art(const LevelImage& image) {
    Result<Canvas> loaded = load_image(image.path);
    if (!loaded) {
        // Loading the level has warned of those that do not exist.
        if (std::error_code ignored; std::filesystem::exists(detail::native_path(image.path), ignored)) {
            warn(loaded.error().message);
        }
        return {};
    }
    if (image.transparent_color) {
        std::ranges::replace(loaded->pixels(), with_alpha(*image.transparent_color, 255), 0);
    }
    return std::move(loaded).value();
}

bool is_overhead(const LevelLayer& layer) {
    constexpr std::array words{"above", "overhead", "foreground", "roof", "canopy", "treetop"};
    const std::string name = detail::folded(layer.name);
    return std::ranges::any_of(words, [&](const char* word) { return name.find(word) != std::string::npos; });
}

HeroPose pose_of(const World& world, const Actor& hero, bool top_down) {
    const Rect body = world.body_bounds(hero.body).value();
    const Vec2 velocity = world.velocity(hero.body).value();
    // A top-down body is only the footprint of its picture.
    return {.feet = {body.x + body.width / 2, body.y + body.height},
            .height = top_down ? std::max(body.height, body.width * 1.4) : body.height,
            .velocity = velocity,
            .faces_left = hero.faces_left,
            .airborne = !top_down && velocity.y != 0 && !world.ground(hero.body).value()};
}

/// The living actors, from back to front.
std::vector<Actor> in_drawing_order(const World& world, const Cast& cast) {
    std::vector<Actor> living;
    std::vector<BodyId> bodies;
    for (const Actor& actor : cast.actors) {
        if (world.contains(actor.body)) {
            living.push_back(actor);
            bodies.push_back(actor.body);
        }
    }
    if (!cast.top_down) {
        return living;
    }
    std::vector<SortedBody> order;
    y_sort(world, bodies, order).value();
    std::vector<Actor> sorted(order.size());
    std::ranges::transform(order, sorted.begin(), [&](const SortedBody& entry) { return living[entry.index]; });
    return sorted;
}

} // namespace

ArtPainter::ArtPainter(const Level& level) : level_(level), hero_(hero_sheet()) {
    std::ranges::transform(level.images(), std::back_inserter(images_), load_art);
    std::ranges::transform(level.layers(), std::back_inserter(overhead_), is_overhead);
}

/// Makes the sprite's source fit the image, where that is a patch of colour.
const Canvas& ArtPainter::image_for(Sprite& sprite) const {
    if (sprite.image >= 0 && images_[sprite.image].width() > 0) {
        return images_[sprite.image];
    }
    sprite.source = {0, 0, 1, 1};
    return sprite.image < 0 ? plain_ : missing_;
}

/// Objects and tall tiles stand up from the ground. So would the blocks that isometric and hexagonal floors are made
/// of, were the bottom layer of such a map not excepted.
bool ArtPainter::hides(const Sprite& sprite, double actor_baseline) const {
    const detail::Layer& layer = detail::LevelAccess::data(level_).layers[sprite.layer];
    const bool tall_tile = sprite.tile != 0 && detail::bounds_of(sprite).height > 1.25 * layer.grid.cell_size.y &&
                           (sprite.layer > 0 || layer.grid.layout.upright());
    return overhead_[sprite.layer] || ((sprite.object >= 0 || tall_tile) && sprite.baseline > actor_baseline);
}

const std::vector<Sprite>& ArtPainter::art_of(std::size_t object) {
    const auto [entry, is_new] = object_art_.try_emplace(object);
    if (is_new) {
        level_.sprites(detail::Aabb::of(level_.objects()[object].bounds).grown(1).rect(), entry->second);
        std::erase_if(entry->second, [&](const Sprite& sprite) { return std::cmp_not_equal(sprite.object, object); });
    }
    return entry->second;
}

void ArtPainter::paint(Canvas& canvas, const Camera& camera, const World& world, const Cast& cast) {
    std::vector<bool> moves(level_.objects().size());
    for (const Actor& actor : cast.actors) {
        if (actor.object) {
            moves[*actor.object] = true;
        }
    }
    level_.sprites(camera.to_world(canvas.clip().rect()), sprites_);
    std::erase_if(sprites_, [&](const Sprite& sprite) { return sprite.object >= 0 && moves[sprite.object]; });

    canvas.fill_rect(canvas.clip().rect(), with_alpha(level_.background_color().value_or(default_background), 255));
    for (Sprite& sprite : sprites_) {
        const Canvas& image = image_for(sprite);
        canvas.draw_sprite(image, camera.to_screen(sprite));
    }
    for (const Actor& actor : in_drawing_order(world, cast)) {
        paint_actor(canvas, camera, world, actor, cast.top_down);
    }
}

void ArtPainter::paint_actor(Canvas& canvas, const Camera& camera, const World& world, const Actor& actor,
                             bool top_down) {
    const auto foot = top_down ? std::optional(baseline(world, actor.body).value()) : std::nullopt;
    if (!actor.object || actor.is_shadow) {
        Sprite figure = hero_sprite(pose_of(world, actor, top_down));
        figure.color = actor.is_shadow ? 0x403870 : figure.color;
        paint_behind(canvas, camera, hero_, figure, foot);
        return;
    }
    const Vec2 axis = detail::unit_vector(world.angle(actor.body).value() - actor.art_angle);
    for (Sprite sprite : art_of(*actor.object)) {
        const Vec2 corner = sprite.origin - level_.objects()[*actor.object].position;
        sprite.origin = world.position(actor.body).value() + detail::rotated(corner, axis);
        sprite.x_edge = detail::rotated(sprite.x_edge, axis);
        sprite.y_edge = detail::rotated(sprite.y_edge, axis);
        const Canvas& image = image_for(sprite);
        paint_behind(canvas, camera, image, sprite, foot);
    }
}

/// Sorting the actor into the level's sprites would reorder those, and the level would not look as it was saved. So
/// the actor is drawn over everything, and taken off again wherever something is in front of it.
void ArtPainter::paint_behind(Canvas& canvas, const Camera& camera, const Canvas& image, const Sprite& sprite,
                              std::optional<double> actor_baseline) const {
    const PixelBox outer = canvas.clip();
    const PixelBox box = canvas.covered_by(detail::bounds_of(camera.to_screen(sprite)));
    if (box.empty()) {
        return;
    }
    const Canvas saved = canvas.copy_of(box);
    canvas.set_clip(box);
    canvas.draw_sprite(image, camera.to_screen(sprite));
    for (Sprite other : actor_baseline ? std::span(sprites_) : std::span<const Sprite>()) {
        if (hides(other, *actor_baseline)) {
            const Canvas& other_image = image_for(other);
            canvas.restore_under(other_image, camera.to_screen(other), saved);
        }
    }
    canvas.set_clip(outer);
}

} // namespace solid2d::cli
