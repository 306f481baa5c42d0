#include "store/body_settings.hpp"

#include "base/errors.hpp"

namespace solid2d::detail {
namespace {

Result<> check_numbers(const BodyDef& def) {
    if (!within(def.position, max_coordinate)) {
        return out_of_range("position", def.position, max_coordinate);
    }
    if (!within(def.velocity, max_speed)) {
        return out_of_range("velocity", def.velocity, max_speed);
    }
    if (!within(def.surface_velocity, max_speed)) {
        return out_of_range("surface_velocity", def.surface_velocity, max_speed);
    }
    if (!within(def.gravity_scale, max_speed)) {
        return out_of_range("gravity_scale", def.gravity_scale, -max_speed, max_speed);
    }
    if (!between(def.max_fall_speed, 0, max_speed)) {
        return out_of_range("max_fall_speed", def.max_fall_speed, 0, max_speed);
    }
    if (!within(def.sort_offset, max_coordinate)) {
        return out_of_range("sort_offset", def.sort_offset, -max_coordinate, max_coordinate);
    }
    if (def.type > BodyType::trigger || def.response > Response::bounce || def.one_way_direction > Direction::right) {
        return bad_argument("type, response or one_way_direction is none of its values");
    }
    return def.shape.validate();
}

Result<> check_parent(const Space& space, const BodyDef& def) {
    if (!space.contains(def.parent)) {
        return stale("parent", def.parent);
    }
    const Body& parent = space.bodies[def.parent.index];
    if (def.type != BodyType::trigger && def.type != BodyType::none) {
        return bad_argument("parent: only a trigger can follow another body");
    }
    if (space.extras_of(parent).parent != no_index) {
        return bad_argument("parent has a parent itself: follow that body instead");
    }
    if (!within(parent.position + def.position, max_coordinate)) {
        return out_of_range("position", parent.position + def.position, max_coordinate);
    }
    return {};
}

} // namespace

Result<> check_body(const Space& space, const BodyDef& def) {
    Result<> checked = check_numbers(def);
    return checked && def.parent ? check_parent(space, def) : std::move(checked);
}

/// On a new body, a setting that its type ignores is a mistake. One that changes type keeps its settings for later.
Result<> check_new_body(const Space& space, const BodyDef& def) {
    if (def.pushable && def.type != BodyType::dynamic && def.type != BodyType::none) {
        return bad_argument("pushable is for bodies of type dynamic");
    }
    if ((def.one_way || def.ladder || def.surface_velocity != Vec2{}) && !is_solid_type(def.type) &&
        def.type != BodyType::none) {
        return bad_argument("one_way, ladder and surface_velocity are for bodies of type static or kinematic");
    }
    return check_body(space, def);
}

bool needs_extras(const BodyDef& def) {
    return def.one_way || def.one_way_direction || def.ladder || def.surface_velocity != Vec2{} ||
           def.gravity_scale != 1 || def.max_fall_speed != max_speed || def.parent || def.sort_offset != 0;
}

BodyDef nameless_def(const Space& space, std::uint32_t slot) {
    const Body& body = space.bodies[slot];
    const BodyExtras& extras = space.extras_of(body);
    const bool follows = extras.parent != no_index;
    return {.type = body.type,
            .position = follows ? extras.anchor : body.position,
            .shape = space.shape_of(body),
            .velocity = body.velocity,
            .user_data = space.identities[slot].user_data,
            .layer = body.layer,
            .mask = body.mask,
            .report_mask = body.report_mask,
            .one_way = extras.one_way,
            .one_way_direction = extras.one_way_direction,
            .ladder = extras.ladder,
            .surface_velocity = extras.surface_velocity,
            .pushable = body.pushable,
            .gravity_scale = extras.gravity_scale,
            .max_fall_speed = extras.max_fall_speed,
            .response = body.response,
            .parent = follows ? space.id_of(extras.parent) : BodyId{},
            .sort_offset = extras.sort_offset};
}

void apply_change(BodyDef& def, const BodyChange& change) {
    def.type = change.type.value_or(def.type);
    def.user_data = change.user_data.value_or(def.user_data);
    def.layer = change.layer.value_or(def.layer);
    def.mask = change.mask.value_or(def.mask);
    def.report_mask = change.report_mask.value_or(def.report_mask);
    def.one_way = change.one_way.value_or(def.one_way);
    def.one_way_direction = change.one_way_direction ? change.one_way_direction : def.one_way_direction;
    def.ladder = change.ladder.value_or(def.ladder);
    def.surface_velocity = change.surface_velocity.value_or(def.surface_velocity);
    def.pushable = change.pushable.value_or(def.pushable);
    def.gravity_scale = change.gravity_scale.value_or(def.gravity_scale);
    def.max_fall_speed = change.max_fall_speed.value_or(def.max_fall_speed);
    def.response = change.response.value_or(def.response);
    def.sort_offset = change.sort_offset.value_or(def.sort_offset);
}

} // namespace solid2d::detail
