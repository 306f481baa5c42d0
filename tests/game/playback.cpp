#include "game/playback.hpp"

namespace game {

Playback::Playback(const Script& played) : script(played), crouching(played.actors.size()), tiles(played.tiles) {
    world.set_gravity(script.gravity).value();
    std::vector<std::uint32_t> cells;
    for (const std::string& row : tiles) {
        for (const char mark : row) {
            cells.push_back(mark == '.' ? 0 : tile_kind(mark)->def.id);
        }
    }
    TileLayerDef layer{.origin = origin, .columns = columns, .cells = cells};
    for (const TileKind& kind : tile_kinds()) {
        layer.tiles.push_back(kind.def);
    }
    layer_ = world.add_tile_layer(layer).value();
    for (const Actor& actor : script.actors) {
        BodyDef def = actor.def;
        def.shape = actor.figure.shape();
        bodies.push_back(world.add(def).value());
    }
}

void Playback::begin_frame(int frame) {
    for (const auto& [when, cell, mark] : script.edits) {
        if (when == frame) {
            const Rect around{origin.x + cell.column * tile_size - 1, cell.row * tile_size - 1, tile_size + 2,
                              tile_size + 2};
            world.query_box(around, found_, {.triggers = false, .tiles = false}).value();
            if (found_.empty() || mark != 'X') {
                world.set_tile(layer_, cell, mark == '.' ? 0 : tile_kind(mark)->def.id).value();
                tiles[cell.row][cell.column] = mark;
            }
        }
    }
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const Actor& actor = script.actors[i];
        const Cue cue = actor.cues.empty() ? Cue{} : actor.cues[frame];
        if (cue.crouch != crouching[i] &&
            world.set_shape(bodies[i], (cue.crouch ? actor.crouched : actor.figure).shape()).value()) {
            crouching[i] = cue.crouch;
        }
        if (cue.drop) {
            world.drop(bodies[i]).value();
        }
        if (cue.impulse) {
            world.apply_impulse(bodies[i], *cue.impulse).value();
        }
        if (cue.holder) {
            world.set_parent(bodies[i], world.find(*cue.holder).value_or(BodyId{})).value();
        }
        if (cue.velocity) {
            world.set_velocity(bodies[i], *cue.velocity).value();
        }
    }
}

MoveResult Playback::run(std::size_t actor, int frame) {
    const Actor& hero = script.actors[actor];
    return hero.runner->move(world, bodies[actor], hero.cues[frame].input, script.dt).value();
}

void Playback::play_frame(int frame) {
    begin_frame(frame);
    for (std::size_t actor = 0; actor < bodies.size(); ++actor) {
        if (script.actors[actor].runner) {
            run(actor, frame);
        }
    }
    world.step(script.dt).value();
}

void Playback::restore_from(const Playback& other) {
    std::vector<std::uint8_t> snapshot;
    other.world.save(snapshot);
    world.restore(snapshot).value();
    crouching = other.crouching;
    tiles = other.tiles;
}

} // namespace game
