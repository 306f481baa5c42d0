// Draws a level's art, and among it the bodies that have pictures.
#pragma once

#include "picture/camera.hpp"
#include "picture/canvas.hpp"

#include <solid2d/draw.hpp>

#include <map>
#include <optional>
#include <vector>

namespace solid2d::cli {

/// A body with a picture.
struct Actor {
    BodyId body{};
    /// The level object whose art follows the body, and goes when it is removed. Empty for the hero.
    std::optional<std::size_t> object{};
    bool faces_left = false;
    double art_angle = 0;   ///< Its body's angle when the art is as it was saved.
    bool is_shadow = false; ///< It is drawn as the hero is, but dark.
};

struct Cast {
    std::vector<Actor> actors{};
    bool top_down = false; ///< Actors are y-sorted, and pass behind the level's props.
};

class ArtPainter {
public:
    /// Loads the level's images. One that cannot be read is a warning, and its sprites are drawn as grey patches.
    explicit ArtPainter(const Level& level);

    /// Fills the canvas's clip.
    void paint(Canvas& canvas, const Camera& camera, const World& world, const Cast& cast);

private:
    [[nodiscard]] const Canvas& image_for(Sprite& sprite) const;
    [[nodiscard]] bool hides(const Sprite& sprite, double actor_baseline) const;
    const std::vector<Sprite>& art_of(std::size_t object);
    void paint_actor(Canvas& canvas, const Camera& camera, const World& world, const Actor& actor, bool top_down);
    void paint_behind(Canvas& canvas, const Camera& camera, const Canvas& image, const Sprite& sprite,
                      std::optional<double> actor_baseline) const;

    Level level_;
    std::vector<Canvas> images_;
    std::vector<bool> overhead_; ///< For each layer.
    Canvas hero_;
    Canvas plain_{1, 1, 0xFFFFFFFF};
    Canvas missing_{1, 1, 0x38A0A0A0};
    std::map<std::size_t, std::vector<Sprite>> object_art_;
    std::vector<Sprite> sprites_;
};

} // namespace solid2d::cli
