// A runner's moves, and the values in their results.
#include "values.hpp"

namespace solid2d::web {
namespace {

/// Those of MoveFlag in JavaScript.
std::uint32_t bits_of(const MoveFlags& flags) {
    std::uint32_t bits = 0;
    int next = 0;
    for_each_field<MoveFlags>([&](auto flag) {
        static_assert(std::is_same_v<decltype(flag(flags)), const bool&>, "anything else belongs in MoveResult");
        bits |= static_cast<std::uint32_t>(flag(flags)) << next++;
    });
    return bits;
}

/// The array of one input is empty, or has an entry for each body.
template <class Field> void read_column(In& in, Field field, std::span<RunnerInput> inputs) {
    using Value = detail::ValueOf<Field, RunnerInput>;
    const auto column = in.packed<std::conditional_t<std::is_constructible_v<Value, Vec2>, Vec2, double>>();
    for (std::size_t i = 0; i < column.size(); ++i) {
        field(inputs[i]) = static_cast<Value>(column[i]);
    }
}

} // namespace

void write(Out& out, const Collider& collider) {
    if (collider.tile_layer) {
        out.numbers(collider.kind, true, collider.tile_layer.index, collider.tile_layer.generation,
                    collider.cell.column, collider.cell.row, collider.tile);
    } else {
        out.numbers(collider.kind, false, collider.body.index, collider.body.generation);
    }
}

void write(Out& out, const MoveFlags& flags) {
    out.numbers(bits_of(flags));
}

void write(Out& out, const MoveResult& moved) {
    out.numbers(bits_of(moved));
    write<MoveResult>(out, moved);
}

Reply answer_flags(const Result<>& result, std::span<const MoveFlags> flags) {
    if (!result) {
        return refuse(result);
    }
    std::ranges::transform(flags, Out().packed<std::uint32_t>(flags.size()).begin(), bits_of);
    return Out::reply();
}

EXPORT(run)(WorldRef world) {
    In in;
    const Runner& runner = held<Runner>(in.take<std::uintptr_t>());
    BodyId body;
    RunnerInput input;
    double dt = 0;
    bool preview = false;
    in.fields(body, input, dt, preview);
    return answer(preview ? runner.preview_move(world->value, body, input, dt)
                          : runner.move(world->value, body, input, dt));
}

EXPORT(runMany)(WorldRef world) {
    In in;
    const auto runner = in.take<std::uintptr_t>();
    const auto bodies = in.packed<BodyId>();
    scratch<RunnerInput>().clear();
    const std::span inputs = scratch<RunnerInput>(bodies.size());
    for_each_field<RunnerInput>([&](auto field) { read_column(in, field, inputs); });
    const double dt = in.number();
    const std::span flags = scratch<MoveFlags>(bodies.size());
    return answer_flags(held<Runner>(runner).move_many(world->value, bodies, inputs, dt, flags), flags);
}

} // namespace solid2d::web
