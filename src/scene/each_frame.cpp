#include "scene/each_frame.hpp"

#include "base/errors.hpp"
#include "movement/tunables.hpp"
#include "scene/keys.hpp"
#include "world/inspection.hpp"

namespace solid2d::detail {

namespace {

Result<> note(Performer& performer, const Result<MoveResult>& moved) {
    if (moved) {
        for_each_field<MoveFlags>([&](auto flag) { flag(performer.flags) |= flag(*moved); });
        performer.wall = moved->wall;
    }
    return outcome_of(moved);
}

/// `runner` is null unless the body has one that is running.
Result<> make_move(World& world, Performer& performer, const Runner* runner, const Action& action, double dt) {
    if (runner == nullptr || !is_top_down(runner->mode)) {
        return note(performer, world.move(performer.id, *action.move, action.response.value_or(Response::slide)));
    }
    if (action.response) {
        return bad_argument("\"response\" cannot be given for a move that goes through a runner");
    }
    return note(performer, runner->move(world, performer.id, {.displacement = action.move}, dt));
}

/// Later actions overrule earlier ones. False if this one has nothing for a runner.
bool gather(const Action& action, RunnerInput& input) {
    bool any = false;
    input_keys([&](const char* /*key*/, auto field) {
        if (field(action)) {
            field(input) = *field(action);
            any = true;
        }
    });
    return any;
}

} // namespace

Result<> move_performer(World& world, Performer& performer, std::span<const Action* const> actions, double dt,
                        const std::optional<RunnerInput>& sought) {
    performer.flags = {};
    performer.wall = 0;
    if ((actions.empty() && !performer.runner) || !world.contains(performer.id)) {
        return {};
    }
    const BodyType type = world.describe(performer.id).value().type;
    const Runner* runner = performer.runner && type == BodyType::character ? &*performer.runner : nullptr;
    RunnerInput input = sought.value_or(RunnerInput{});
    bool steered = sought.has_value();
    bool moved = false;
    for (const Action* action : actions) {
        steered |= gather(*action, input);
        if (action->velocity && runner == nullptr) {
            if (Result<> set = world.set_velocity(performer.id, *action->velocity); !set) {
                return set;
            }
        }
        if (action->move && type != BodyType::none) {
            if (Result<> made = make_move(world, performer, runner, *action, dt); !made) {
                return made;
            }
            moved = true;
        }
    }
    // With no action a top-down runner has nothing to do, unless it has yet to come to rest.
    if (runner != nullptr && (steered || !is_top_down(runner->mode) || (!moved && is_unsettled(world, performer.id)))) {
        return note(performer, runner->move(world, performer.id, input, dt));
    }
    return {};
}

Result<> ask(const World& world, const Action& query, std::vector<QueryHit>& out) {
    if (query.cast) {
        const auto hit = query.shape ? world.cast_shape(*query.shape, *query.query, *query.cast, query.filter)
                                     : world.cast_ray(*query.query, *query.cast, query.filter);
        if (const std::optional<Hit> found = hit.value_or({})) {
            out.push_back({found->collider, found->normal, found->time, found->point});
        }
        return outcome_of(hit);
    }
    if (query.shape) {
        std::vector<Overlap> overlaps;
        Result<> asked = world.query_shape(*query.shape, *query.query, overlaps, query.filter);
        for (const Overlap& overlap : overlaps) {
            out.push_back({.collider = overlap.collider, .normal = overlap.normal, .depth = overlap.depth});
        }
        return asked;
    }
    std::vector<Collider> colliders;
    Result<> asked = world.query_point(*query.query, colliders, query.filter);
    for (const Collider& collider : colliders) {
        out.push_back({collider});
    }
    return asked;
}

} // namespace solid2d::detail
