// Adding, removing, describing and changing bodies.
#include "world/state.hpp"

namespace solid2d {
namespace detail {
namespace {

constexpr std::size_t max_bodies = std::size_t{1} << 24;

bool is_solid_type(BodyType type) {
    return type == BodyType::static_ || type == BodyType::kinematic;
}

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

Result<> check_parent(const WorldState& world, const BodyDef& def) {
    if (!world.space.contains(def.parent)) {
        return stale("parent", def.parent);
    }
    const Body& parent = world.space.bodies[def.parent.index];
    if (def.type != BodyType::trigger && def.type != BodyType::none) {
        return bad_argument("parent: only a trigger can follow another body");
    }
    if (world.space.extras_of(parent).parent != no_index) {
        return bad_argument("parent has a parent itself: follow that body instead");
    }
    if (!within(parent.position + def.position, max_coordinate)) {
        return out_of_range("position", parent.position + def.position, max_coordinate);
    }
    return {};
}

Result<> check(const WorldState& world, const BodyDef& def) {
    Result<> checked = check_numbers(def);
    return checked && def.parent ? check_parent(world, def) : std::move(checked);
}

/// On a new body, a setting that its type ignores is a mistake. One that changes type keeps its settings for later.
Result<> check_new(const WorldState& world, const BodyDef& def) {
    if (def.pushable && def.type != BodyType::dynamic && def.type != BodyType::none) {
        return bad_argument("pushable is for bodies of type dynamic");
    }
    if ((def.one_way || def.ladder || def.surface_velocity != Vec2{}) && !is_solid_type(def.type) &&
        def.type != BodyType::none) {
        return bad_argument("one_way, ladder and surface_velocity are for bodies of type static or kinematic");
    }
    return check(world, def);
}

bool needs_extras(const BodyDef& def) {
    return def.one_way || def.one_way_direction || def.ladder || def.surface_velocity != Vec2{} ||
           def.gravity_scale != 1 || def.max_fall_speed != max_speed || def.parent || def.sort_offset != 0;
}

/// All that World::change() can alter.
void apply_settings(WorldState& world, std::uint32_t slot, const BodyDef& def, Name name) {
    Body& body = world.space.bodies[slot];
    body.type = def.type;
    body.layer = def.layer;
    body.mask = def.mask;
    body.report_mask = def.report_mask;
    body.response = def.response;
    body.pushable = def.pushable;
    world.space.identities[slot].user_data = def.user_data;
    if (body.extras != no_index || !name.view().empty() || needs_extras(def)) {
        BodyExtras& extras = world.edit_extras(body);
        extras.name = std::move(name);
        extras.one_way = def.one_way;
        extras.one_way_direction = def.one_way_direction;
        extras.ladder = def.ladder;
        extras.surface_velocity = def.surface_velocity;
        extras.gravity_scale = def.gravity_scale;
        extras.max_fall_speed = def.max_fall_speed;
        extras.sort_offset = def.sort_offset;
        extras.has_target = extras.has_target && def.type == BodyType::kinematic;
    }
}

/// Without the name, whose copy might allocate.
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

void join_sets(WorldState& world, std::uint32_t slot, bool member) {
    const Body& body = world.space.bodies[slot];
    const BodyExtras& extras = world.space.extras_of(body);
    world.dynamics.set(slot, member && body.type == BodyType::dynamic);
    world.characters.set(slot, member && body.type == BodyType::character);
    world.kinematics.set(slot, member && body.type == BodyType::kinematic);
    world.conveyors.set(slot, member && is_solid_type(body.type) && extras.surface_velocity != Vec2{});
    if (extras.parent != no_index) {
        const std::pair link(extras.parent, slot);
        const auto place = std::ranges::lower_bound(world.children, link);
        member ? world.children.insert(place, link) : world.children.erase(place);
        world.parents.set(extras.parent, !world.children_of(extras.parent).empty());
    }
}

} // namespace

std::string body_in_words(const WorldState& world, std::uint32_t slot) {
    const Name& name = world.space.extras_of(world.space.bodies[slot]).name;
    return name.view().empty() ? format_text("body {}", slot) : format_text("body '{}'", name.view());
}

void give_shape(WorldState& world, Body& body, const Shape& shape) {
    body.shape = ShapeAccess::view(shape);
    if (body.shape.outline != nullptr || body.extras != no_index) {
        world.edit_extras(body).outline = shape;
    }
}

void define_body(WorldState& world, std::uint32_t slot, const BodyDef& def) {
    Body& body = world.space.bodies[slot];
    body.position = def.position;
    body.velocity = def.velocity;
    give_shape(world, body, def.shape);
    apply_settings(world, slot, def, Name(def.name));
    if (def.parent) {
        BodyExtras& extras = world.edit_extras(body);
        extras.parent = def.parent.index;
        extras.anchor = def.position;
        body.position += world.space.bodies[def.parent.index].position;
    }
}

void enrol(WorldState& world, std::uint32_t slot) {
    world.space.list(slot);
    world.free_slots.set(slot, false);
    join_sets(world, slot, true);
}

void withdraw(WorldState& world, std::uint32_t slot) {
    if (world.space.identities[slot].alive()) {
        world.space.unlist(slot);
        join_sets(world, slot, false);
    }
}

void vacate(WorldState& world, std::uint32_t slot, std::uint32_t generation) {
    Body& body = world.space.bodies[slot];
    world.space.extras.release(body.extras);
    world.runners.release(body.runner);
    body = {};
    world.space.identities[slot] = {generation};
    world.free_slots.set(slot);
    world.tracked.set(slot);
    world.unjudged.set(slot, false);
}

std::uint32_t add_body(WorldState& world, const BodyDef& def) {
    std::vector<Body>& bodies = world.space.bodies;
    std::vector<Identity>& identities = world.space.identities;
    std::uint32_t slot = world.free_slots.next(0);
    if (slot == no_index) {
        slot = static_cast<std::uint32_t>(bodies.size());
        // While a world is being filled, doubling saves many copies. The next step gives back what is not needed.
        if (!is_being_filled(world)) {
            reserve_gently(bodies, bodies.size() + 1);
            reserve_gently(identities, bodies.size() + 1);
        }
        bodies.emplace_back();
        identities.emplace_back();
    }
    ++identities[slot].generation;
    identities[slot].creation_order = world.next_creation_order++;
    define_body(world, slot, def);
    enrol(world, slot);
    world.tracked.set(slot);
    world.unjudged.set(slot);
    return slot;
}

void remove_body(WorldState& world, std::uint32_t slot) {
    while (world.parents.contains(slot)) {
        remove_body(world, world.children_of(slot).begin()->second);
    }
    end_overlaps(world, slot);
    withdraw(world, slot);
    vacate(world, slot, world.space.identities[slot].generation + 1);
}

} // namespace detail

using namespace detail;

Result<BodyId> World::add(const BodyDef& def) {
    if (const Result<> checked = check_new(*state_, def); !checked) {
        return def.name.empty() ? checked.error() : at(format_text("body '{}'", def.name), checked.error());
    }
    if (state_->space.bodies.size() >= max_bodies && state_->free_slots.empty()) {
        return bad_argument("the world is at its limit of {} bodies", max_bodies);
    }
    return state_->space.id_of(add_body(*state_, def));
}

Result<> World::remove(BodyId body) {
    if (!contains(body)) {
        return stale("body", body);
    }
    remove_body(*state_, body.index);
    return {};
}

bool World::contains(BodyId body) const {
    return state_->space.contains(body);
}

void World::bodies(std::vector<BodyId>& out) const {
    out.clear();
    for (std::uint32_t slot = 0; slot < state_->space.bodies.size(); ++slot) {
        if (state_->space.identities[slot].alive()) {
            out.push_back(state_->space.id_of(slot));
        }
    }
}

Result<BodyId> World::find(std::string_view name) const {
    const Space& space = state_->space;
    std::uint32_t oldest = no_index;
    for (std::uint32_t slot = 0; slot < space.bodies.size(); ++slot) {
        if (space.identities[slot].alive() && space.extras_of(space.bodies[slot]).name == name &&
            (oldest == no_index || space.is_older(slot, oldest))) {
            oldest = slot;
        }
    }
    if (oldest == no_index) {
        return bad_argument("name: no body is called '{}'", name);
    }
    return space.id_of(oldest);
}

Result<BodyDef> World::describe(BodyId body) const {
    if (!contains(body)) {
        return stale("body", body);
    }
    const Body& found = state_->space.bodies[body.index];
    BodyDef def = nameless_def(state_->space, body.index);
    def.name = state_->space.extras_of(found).name.view();
    return def;
}

Result<> World::change(BodyId body, const BodyChange& change) {
    if (!contains(body)) {
        return stale("body", body);
    }
    WorldState& world = *state_;
    const Body& found = world.space.bodies[body.index];
    BodyDef def = nameless_def(world.space, body.index);
    apply_change(def, change);
    if (const Result<> checked = check(world, def); !checked) {
        return at(body_in_words(world, body.index), checked.error());
    }
    withdraw(world, body.index);
    apply_settings(world, body.index, def, change.name ? Name(*change.name) : world.space.extras_of(found).name);
    enrol(world, body.index);
    world.tracked.set(body.index);
    world.unjudged.set(body.index);
    return {};
}

Result<bool> World::fits(BodyId body, const Shape& shape) const {
    if (!contains(body)) {
        return stale("body", body);
    }
    if (!ShapeAccess::valid(shape)) {
        return at(body_in_words(*state_, body.index), shape.validate().error());
    }
    const Body& found = state_->space.bodies[body.index];
    const Convex view = ShapeAccess::view(shape);
    Sweeper sweeper(state_->space, view, state_->blockers_of(body.index), Aabb::none());
    sweeper.one_ways = state_->runner_of(found).top_down ? OneWays::solid : OneWays::one_way;
    return !found.is_mover() || !sweeper.deepest(found.position, eps);
}

Result<bool> World::set_shape(BodyId body, const Shape& shape) {
    Result<bool> fitting = fits(body, shape);
    if (fitting.value_or(false)) {
        withdraw(*state_, body.index);
        give_shape(*state_, state_->space.bodies[body.index], shape);
        enrol(*state_, body.index);
        state_->tracked.set(body.index);
        state_->unjudged.set(body.index);
    }
    return fitting;
}

} // namespace solid2d
