#include "game/script.hpp"

#include <algorithm>

namespace game {

const std::vector<TileKind>& tile_kinds() {
    static const std::vector<TileKind> kinds = [] {
        using enum ColliderKind;
        std::vector<TileKind> made;
        const auto add = [&](std::string_view marks, const Figure& figure, TileDef def) {
            const Figure flipped = figure.mirrored().moved({tile_size, 0});
            for (std::size_t i = 0; i < marks.size(); ++i) {
                def.surface_velocity.x *= i == 0 ? 1 : -1;
                def.id = static_cast<unsigned char>(marks[i]);
                def.shape = (i == 0 ? figure : flipped).shape();
                made.push_back({marks[i], marks[marks.size() - 1 - i], i == 0 ? figure : flipped, def});
            }
        };
        const Figure cell = Figure::box(0, 0, 16, 16);
        add("X", cell, {});
        add("_", Figure::box(0, 14, 16, 2), {});
        add("ud", {{{{0, 16}, {16, 0}, {16, 16}}}, 3}, {});
        add("ae", {{{{0, 16}, {16, 8}, {16, 16}}}, 3}, {});
        add("bc", {{{{0, 8}, {16, 0}, {16, 16}, {0, 16}}}, 4}, {});
        add("-", Figure::line({}, {16, 0}), {.kind = one_way});
        add("pq", Figure::line({0, 16}, {16, 0}), {.kind = one_way});
        add("L", cell, {.kind = ladder});
        add("*", cell, {.kind = trigger});
        add("I", cell, {.grip = 0.1});
        add("S", cell, {.spring = 320});
        add("><", cell, {.surface_velocity = {70, 0}});
        add("W", cell, {.kind = trigger, .zone = Zone{.gravity_scale = -0.5, .drag = 4, .swim = true}});
        return made;
    }();
    return kinds;
}

const TileKind* tile_kind(char mark) {
    const auto found = mark == '.' ? tile_kinds().end() : std::ranges::find(tile_kinds(), mark, &TileKind::mark);
    return found == tile_kinds().end() ? nullptr : &*found;
}

Script mirrored(Script script) {
    const auto flip_mark = [](char& mark) { mark = mark == '.' ? mark : tile_kind(mark)->mirror; };
    const auto flip = [](Vec2& v) { v.x = 0 - v.x; };
    for (std::string& row : script.tiles) {
        std::ranges::reverse(row);
        std::ranges::for_each(row, flip_mark);
    }
    for (TileEdit& edit : script.edits) {
        edit.cell.column = columns - 1 - edit.cell.column;
        flip_mark(edit.mark);
    }
    for (Actor& actor : script.actors) {
        flip(actor.def.position);
        flip(actor.def.velocity);
        flip(actor.def.surface_velocity);
        actor.def.angular_velocity = 0 - actor.def.angular_velocity;
        if (actor.def.path) {
            std::ranges::for_each(actor.def.path->points, flip);
        }
        if (actor.def.zone) {
            flip(actor.def.zone->current);
        }
        actor.figure = actor.figure.mirrored();
        actor.crouched = actor.crouched.mirrored();
        for (Cue& cue : actor.cues) {
            cue.input.input_x = 0 - cue.input.input_x;
            if (cue.impulse) {
                flip(*cue.impulse);
            }
            if (cue.velocity) {
                flip(*cue.velocity);
            }
        }
    }
    return script;
}

} // namespace game
