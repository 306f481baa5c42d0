// A world's settings, contents and moves.
#include "values.hpp"

namespace solid2d::web {

EXPORT(newWorld)() {
    return answer(hold(World()));
}

EXPORT(setGravity)(WorldRef world) {
    return relay(&world->value, &World::set_gravity);
}

EXPORT(gravity)(WorldRef world) {
    return relay(&world->value, &World::gravity);
}

EXPORT(setUp)(WorldRef world) {
    return relay(&world->value, &World::set_up);
}

EXPORT(up)(WorldRef world) {
    return relay(&world->value, &World::up);
}

EXPORT(setBounds)(WorldRef world) {
    return relay(&world->value, &World::set_bounds);
}

EXPORT(addTileLayer)(WorldRef world) {
    return relay(&world->value, &World::add_tile_layer);
}

EXPORT(removeTileLayer)(WorldRef world) {
    return relay(&world->value, &World::remove_tile_layer);
}

EXPORT(findTileLayer)(WorldRef world) {
    return relay(&world->value, &World::find_tile_layer);
}

EXPORT(setTile)(WorldRef world) {
    return relay(&world->value, &World::set_tile);
}

EXPORT(tile)(WorldRef world) {
    return relay(&world->value, &World::tile);
}

EXPORT(tileFlips)(WorldRef world) {
    return relay(&world->value, &World::tile_flips);
}

EXPORT(cellAt)(WorldRef world) {
    return relay(&world->value, &World::cell_at);
}

EXPORT(add)(WorldRef world) {
    return relay(&world->value, &World::add);
}

EXPORT(find)(WorldRef world) {
    return relay(&world->value, &World::find);
}

EXPORT(body)(WorldRef world) {
    return relay(&world->value, &World::body);
}

EXPORT(setUserValue)(WorldRef world) {
    return relay(&world->value, &World::set_user_value);
}

EXPORT(describe)(WorldRef world) {
    return relay(&world->value, &World::describe);
}

EXPORT(object)(WorldRef world) {
    return relay(&world->value, &World::object);
}

EXPORT(change)(WorldRef world) {
    return relay(&world->value, &World::change);
}

EXPORT(position)(WorldRef world) {
    return relay(&world->value, &World::position);
}

EXPORT(teleport)(WorldRef world) {
    return relay(&world->value, &World::teleport);
}

EXPORT(velocity)(WorldRef world) {
    return relay(&world->value, &World::velocity);
}

EXPORT(angle)(WorldRef world) {
    return relay(&world->value, &World::angle);
}

EXPORT(setVelocity)(WorldRef world) {
    return relay(&world->value, &World::set_velocity);
}

EXPORT(ground)(WorldRef world) {
    return relay(&world->value, &World::ground);
}

EXPORT(stepFlags)(WorldRef world) {
    return relay(&world->value, &World::step_flags);
}

EXPORT(fits)(WorldRef world) {
    return relay(&world->value, &World::fits);
}

EXPORT(setShape)(WorldRef world) {
    return relay(&world->value, &World::set_shape);
}

EXPORT(move)(WorldRef world) {
    return relay(&world->value, &World::move);
}

EXPORT(previewMove)(WorldRef world) {
    return relay(&world->value, &World::preview_move);
}

EXPORT(moveTo)(WorldRef world) {
    return relay(&world->value, &World::move_to);
}

EXPORT(setParent)(WorldRef world) {
    return relay(&world->value, &World::set_parent);
}

EXPORT(drop)(WorldRef world) {
    return relay(&world->value, &World::drop);
}

EXPORT(applyImpulse)(WorldRef world) {
    return relay(&world->value, &World::apply_impulse);
}

EXPORT(refill)(WorldRef world) {
    return relay(&world->value, &World::refill);
}

EXPORT(bounds)(WorldRef world) {
    return relay(&world->value, &World::bounds);
}

EXPORT(bodyBounds)(WorldRef world) {
    return relay(&world->value, &World::body_bounds);
}

EXPORT(step)(WorldRef world) {
    return answer_if(world->value.step(In().number()), world->value.events());
}

EXPORT(collisions)(WorldRef world) {
    world->value.collisions(scratch<Collision>());
    return answer(scratch<Collision>());
}

EXPORT(positions)(WorldRef world) {
    const auto bodies = In().packed<BodyId>();
    const Result<> done = world->value.positions(bodies, Out().packed<Vec2>(bodies.size()));
    return done ? Out::reply() : refuse(done);
}

EXPORT(velocities)(WorldRef world) {
    const auto bodies = In().packed<BodyId>();
    const Result<> done = world->value.velocities(bodies, Out().packed<Vec2>(bodies.size()));
    return done ? Out::reply() : refuse(done);
}

EXPORT(setVelocities)(WorldRef world) {
    return relay(&world->value, &World::set_velocities);
}

EXPORT(moveMany)(WorldRef world) {
    const auto [bodies, deltas, response] = arguments<std::span<const BodyId>, std::span<const Vec2>, Response>();
    const std::span flags = scratch<MoveFlags>(bodies.size());
    return answer_flags(world->value.move_many(bodies, deltas, flags, response), flags);
}

EXPORT(hash)(WorldRef world) {
    const std::uint64_t hash = world->value.hash();
    return answer(hash >> 32, hash & 0xFFFFFFFF);
}

} // namespace solid2d::web
