// Adding, removing, describing and changing bodies.
#include "store/body_settings.hpp"
#include "world/state.hpp"

namespace solid2d {

using namespace detail;

Result<BodyId> World::add(const BodyDef& def) {
    if (const Result<> checked = check_new_body(state_->space, def); !checked) {
        return def.name.empty() ? checked.error() : at(format_text("body '{}'", def.name), checked.error());
    }
    if (state_->bodies.is_full()) {
        return bad_argument("the world is at its limit of {} bodies", BodyStore::max_bodies);
    }
    state_->bodies.begin_call();
    return state_->space.id_of(state_->bodies.add(def));
}

Result<> World::remove(BodyId body) {
    if (!contains(body)) {
        return stale("body", body);
    }
    state_->bodies.begin_call();
    state_->remove_body(body.index);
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

Result<BodyId> World::body(std::uint64_t id) const {
    const BodyId named{static_cast<std::uint32_t>(id % BodyStore::max_bodies),
                       static_cast<std::uint32_t>(id / BodyStore::max_bodies)};
    if (named.number() != id || !contains(named)) {
        return Error{ErrorKind::stale_id, format_text("id is stale: no body in this world has the id {}", id)};
    }
    return state_->space.id_of(named.index);
}

Result<BodyDef> World::describe(BodyId body) const {
    if (!contains(body)) {
        return stale("body", body);
    }
    const Body& found = state_->space.bodies[body.index];
    BodyDef def = nameless_def(state_->space, body.index);
    const BodyExtras& extras = state_->space.extras_of(found);
    def.name = extras.name.view();
    if (extras.outline_angle != 0) {
        def.shape = unturned(def.shape, extras.outline_angle);
    }
    return def;
}

Result<> World::change(BodyId body, const BodyChange& change) {
    if (!contains(body)) {
        return stale("body", body);
    }
    WorldState& world = *state_;
    BodyDef def = nameless_def(world.space, body.index);
    apply_change(def, change);
    // The shape of a rotated level object that becomes a mover stays as it is drawn.
    const bool keeps_its_slant = is_mover_type(def.type) && !change.angle && def.angle != 0 &&
                                 def.angle == world.bodies.extras_of(body.index).outline_angle;
    def.angle = keeps_its_slant ? 0 : def.angle;
    if (const Result<> checked = check_changed_body(world.space, def, change); !checked) {
        return at(world.bodies.in_words(body.index), checked.error());
    }
    if (keeps_its_slant) {
        world.bodies.declare_angle(body.index, 0);
    }
    world.bodies.change(body.index, def, change.name ? Name(*change.name) : world.bodies.extras_of(body.index).name);
    if (def.type != BodyType::character) {
        world.bodies.let_go_of_all(body.index);
    }
    return {};
}

Result<> World::set_parent(BodyId body, BodyId parent) {
    if (!contains(body)) {
        return stale("body", body);
    }
    BodyStore& bodies = state_->bodies;
    if (parent) {
        const Result<> checked = parent == body ? bad_argument("parent is the body itself")
                                 : bodies.parents().contains(body.index)
                                     ? bad_argument("parent: a body that has children cannot have one")
                                     : check_parent(state_->space, bodies[body.index].type, parent);
        if (!checked) {
            return at(bodies.in_words(body.index), checked.error());
        }
    }
    if (parent || bodies.extras_of(body.index).parent != no_index) {
        bodies.set_parent(body.index, parent ? parent.index : no_index);
    }
    return {};
}

Result<> World::set_user_value(BodyId body, const std::optional<Property>& value) {
    if (!contains(body)) {
        return stale("body", body);
    }
    if (const double* number = value ? std::get_if<double>(&*value) : nullptr;
        number != nullptr && std::isnan(*number)) {
        return at(state_->bodies.in_words(body.index), bad_argument("value must not be NaN"));
    }
    state_->bodies.set_user_value(body.index, value);
    return {};
}

Result<std::optional<Property>> World::user_value(BodyId body) const {
    if (!contains(body)) {
        return stale("body", body);
    }
    return state_->bodies.extras_of(body.index).user_value;
}

Result<bool> World::fits(BodyId body, const Shape& shape) const {
    if (!contains(body)) {
        return stale("body", body);
    }
    if (!ShapeAccess::valid(shape)) {
        return at(state_->bodies.in_words(body.index), shape.validate().error());
    }
    const Body& found = state_->space.bodies[body.index];
    const Convex view = ShapeAccess::view(shape);
    Sweeper sweeper(state_->space, view, state_->bodies.blockers_of(body.index), Aabb::none());
    sweeper.one_ways = state_->bodies.runner_of(body.index).top_down ? OneWays::solid : OneWays::one_way;
    return !found.is_mover() || (!sweeper.deepest(found.position, eps) &&
                                 !state_->bodies.sweeper_for(body.index).would_sink(found.position, view));
}

Result<bool> World::set_shape(BodyId body, const Shape& shape) {
    Result<bool> fitting = fits(body, shape);
    if (fitting.value_or(false)) {
        state_->bodies.edit(body.index, [&](Body& found) { state_->bodies.give_shape(found, shape); });
    }
    return fitting;
}

} // namespace solid2d
