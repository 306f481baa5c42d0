// The exports and values that a game uses for every body in every frame.
#include "values.hpp"

namespace solid2d::web {
namespace {

/// The bits of MoveFlag in web/src/contact.ts.
std::uint8_t bits_of(const MoveFlags& flags) {
    return flags.collided | flags.hit_wall_x << 1 | flags.hit_wall_y << 2 | flags.hit_ceiling << 3 |
           flags.on_ground << 4 | flags.stuck << 5;
}

} // namespace

void read(In& in, Vec2& point) {
    in.fields(point.x, point.y);
}

void write(Out& out, Vec2 point) {
    out.numbers(point.x, point.y);
}

void write(Out& out, const Collider& collider) {
    if (collider.tile_layer) {
        out.numbers(collider.kind, true, collider.tile_layer.index, collider.tile_layer.generation,
                    collider.cell.column, collider.cell.row, collider.tile);
    } else {
        out.numbers(collider.kind, false, collider.body.index, collider.body.generation);
    }
}

void write(Out& out, const Hit& hit) {
    out.numbers(hit.time, hit.point.x, hit.point.y, hit.normal.x, hit.normal.y);
    write(out, hit.collider);
}

void write(Out& out, const Ground& ground) {
    out.fields(ground.normal, ground.collider);
}

void write(Out& out, const MoveFlags& flags) {
    out.numbers(bits_of(flags));
}

void write(Out& out, const MoveResult& moved) {
    out.numbers(bits_of(moved), moved.position.x, moved.position.y, moved.remainder.x, moved.remainder.y);
    out.fields(moved.slide_vector, moved.ground, moved.hits);
}

Reply answer_flags(const Result<>& result, std::span<const MoveFlags> flags) {
    if (!result) {
        return refuse(result);
    }
    std::ranges::transform(flags, Out().packed<std::uint8_t>(flags.size()).begin(), bits_of);
    return Out::reply();
}

EXPORT(run)(WorldRef world) {
    In in;
    const Runner& runner = held<Runner>(in.take<std::uintptr_t>());
    BodyId body;
    RunnerInput input;
    double dt = 0;
    bool preview = false;
    in.fields(body, input.input_x, input.input_y, input.jump, input.displacement, input.velocity, dt, preview);
    return answer(preview ? runner.preview_move(world->value, body, input, dt)
                          : runner.move(world->value, body, input, dt));
}

/// Each array of inputs is empty or has one entry for each body.
EXPORT(runMany)(WorldRef world) {
    using Numbers = std::span<const double>;
    const auto [runner, bodies, xs, ys, jumps, displacements, velocities, dt] =
        arguments<std::uintptr_t, std::span<const BodyId>, Numbers, Numbers, Numbers, Points, Points, double>();
    const std::span inputs = scratch<RunnerInput>(bodies.size());
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        inputs[i] = {xs.empty() ? 0 : xs[i], ys.empty() ? 0 : ys[i], !jumps.empty() && jumps[i] != 0,
                     displacements.empty() ? std::nullopt : std::optional(displacements[i]),
                     velocities.empty() ? std::nullopt : std::optional(velocities[i])};
    }
    const std::span flags = scratch<MoveFlags>(bodies.size());
    return answer_flags(held<Runner>(runner).move_many(world->value, bodies, inputs, dt, flags), flags);
}

} // namespace solid2d::web
