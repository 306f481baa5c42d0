#include "game/survey.hpp"

#include <cmath>

namespace game {

void Survey::update() {
    before_.swap(places_);
    playback_.world.positions(playback_.bodies, places_).value();
    angles_before_.swap(angles_);
    std::ranges::transform(playback_.bodies, angles_.begin(),
                           [this](BodyId body) { return playback_.world.angle(body).value(); });
    figures_.clear();
    bounds_.clear();
    for (std::size_t actor = 0; actor < places_.size(); ++actor) {
        figures_.push_back(playback_.figure_of(actor).turned(angles_[actor]).moved(places_[actor]));
        bounds_.push_back(figures_.back().bounds());
    }
}

Sort Survey::sort_of(std::size_t actor) const {
    const BodyDef& def = playback_.script.actors[actor].def;
    return def.type == BodyType::character ? character
           : def.type == BodyType::dynamic ? dynamic
           : def.type == BodyType::trigger ? trigger
           : def.one_way                   ? one_way
                                           : solid;
}

bool Survey::is_top_down(std::size_t actor) const {
    return sort_of(actor) == character && playback_.script.gravity == Vec2{};
}

std::vector<Thing> Survey::gather(std::size_t actor, Vec2 shift, double margin, unsigned sorts) const {
    std::vector<Thing> near;
    const Rect& own = bounds_[actor];
    const Vec2 low = Vec2{own.x - margin, own.y - margin} + shift;
    const Vec2 high = Vec2{own.x + own.width + margin, own.y + own.height + margin} + shift;
    const auto index = [](double offset, int count) {
        return std::clamp(static_cast<int>(offset / tile_size), 0, count - 1);
    };
    for (int row = index(low.y, rows); row <= index(high.y, rows); ++row) {
        for (int column = index(low.x - origin.x, columns); column <= index(high.x - origin.x, columns); ++column) {
            const TileKind* kind = tile_kind(playback_.tiles[row][column]);
            const auto sort = static_cast<Sort>(kind == nullptr ? 0 : 1 << (static_cast<int>(kind->def.kind) - 1));
            if ((sort & sorts) != 0) {
                near.push_back({sort, a_tile, kind->figure.moved(origin + Vec2{column * tile_size, row * tile_size}),
                                kind->def.id});
            }
        }
    }
    for (std::size_t other = 0; other < places_.size(); ++other) {
        const Rect& box = bounds_[other];
        const bool meets =
            box.x <= high.x && box.y <= high.y && box.x + box.width >= low.x && box.y + box.height >= low.y;
        if (meets && other != actor && (sort_of(other) & sorts) != 0) {
            near.push_back({sort_of(other), other, figures_[other]});
        }
    }
    return near;
}

std::optional<Thing> Survey::meets(std::size_t actor, Vec2 shift, unsigned sorts, double by, std::size_t but) const {
    const Figure own = figure_of(actor).moved(shift);
    return find(actor, shift, -by, sorts,
                [&](const Thing& thing) { return thing.actor != but && depth(own, thing.figure) > by; });
}

std::optional<Thing> Survey::blocker(std::size_t actor, Vec2 shift, std::size_t but) const {
    const Figure own = figure_of(actor);
    return find(actor, shift, 1, shift.y > 0 ? firm | ladder : firm, [&](const Thing& thing) {
        const bool passes = thing.sort == one_way && !is_top_down(actor) && depth(own, thing.figure) > 1e-5;
        return thing.actor != but && !passes &&
               std::max(depth(own.moved(shift), thing.figure), depth(own.moved(shift / 8), thing.figure)) > 1e-7;
    });
}

} // namespace game
