#include "store/body_store.hpp"

#include "base/errors.hpp"
#include "base/hasher.hpp"
#include "movement/contact_response.hpp"
#include "store/body_settings.hpp"

namespace solid2d::detail {

std::string BodyStore::in_words(std::uint32_t slot) const {
    const std::string_view name = extras_of(slot).name.view();
    return name.empty() ? format_text("body {}", slot) : format_text("body '{}'", name);
}

Vec2 BodyStore::intended_velocity_of(std::uint32_t slot, Vec2 point) const {
    const Body& body = space_.bodies[slot];
    const double spin = space_.extras_of(body).angular_velocity * radians_per_degree;
    return spin == 0 ? body.velocity : limited_speed(body.velocity + perpendicular(point - body.position) * spin);
}

Vec2 BodyStore::velocity_of(const ColliderRef& ref, Vec2 point) const {
    if (ref.is_tile) {
        return {};
    }
    const Body& body = space_.bodies[ref.owner];
    if (body.type == BodyType::kinematic) {
        const auto stall = std::ranges::find(stalls_, ref.owner, &std::pair<std::uint32_t, double>::first);
        return intended_velocity_of(ref.owner, point) * (stall == stalls_.end() ? 1 : stall->second);
    }
    return body.type == BodyType::dynamic || (body.type == BodyType::character && body.runner != no_index)
               ? body.velocity
               : Vec2{};
}

std::uint32_t BodyStore::add(const BodyDef& def) {
    Hasher birth;
    const Convex shape = ShapeAccess::view(def.shape);
    for (const Vec2 point : {def.position, shape.a, shape.b, Vec2{shape.radius, static_cast<double>(def.type)}}) {
        birth.add(point);
    }
    birth.add(def.user_data);
    if (!def.name.empty()) {
        birth.add(std::as_bytes(std::span(def.name)));
    }
    return add(def, static_cast<std::uint32_t>(birth.value()));
}

std::uint32_t BodyStore::add(const BodyDef& def, std::uint32_t birth) {
    std::uint32_t slot = free_slots_.next(0);
    if (slot == no_index) {
        slot = static_cast<std::uint32_t>(space_.bodies.size());
        // While a world is being filled, doubling saves many copies. The next step gives back what is not needed.
        if (!is_being_filled()) {
            reserve_gently(space_.bodies, slot + 1);
            reserve_gently(space_.identities, slot + 1);
        }
        space_.bodies.emplace_back();
        space_.identities.emplace_back();
    }
    set_identity(slot, space_.identities[slot].generation + 1, space_.stamps.make(birth));
    space_.identities[slot].creation_order = next_creation_order_++;
    define(slot, def);
    lifecycle_.made.push_back(space_.id_of(slot));
    return slot;
}

void BodyStore::set_identity(std::uint32_t slot, std::uint32_t generation, IdStamp stamp) {
    if (space_.identities[slot].alive()) {
        lifecycle_.ended.push_back(space_.id_of(slot));
    }
    space_.identities[slot].generation = generation;
    space_.identities[slot].stamp = stamp;
    free_slots_.set(slot, generation % 2 == 0);
    const auto run_of = [this](std::uint32_t of) {
        return space_.identities[of].alive() ? 1 : space_.identities[of].generation;
    };
    for (std::uint32_t each = slot; each <= slot + 1 && each < space_.identities.size(); ++each) {
        run_starts_.set(each, each % longest_free_run == 0 || run_of(each) != run_of(each - 1));
    }
}

void BodyStore::begin_level(std::uint32_t level, std::size_t objects) {
    removed_objects_.resize(larger<std::size_t>(removed_objects_.size(), level + 1));
    removed_objects_[level].clear();
    for (std::uint32_t object = 0; object < objects; ++object) {
        removed_objects_[level].set(object);
    }
}

void BodyStore::define(std::uint32_t slot, const BodyDef& def) {
    Body& body = space_.bodies[slot];
    body.position = def.position;
    body.velocity = def.velocity;
    give_shape(body, def.shape);
    apply_settings(slot, def, Name(def.name));
    if (def.parent) {
        BodyExtras& extras = edit_extras(body);
        extras.parent = def.parent.index;
        extras.anchor = def.position;
        body.position += space_.bodies[def.parent.index].position;
    }
    add_to_indexes(slot);
    mark_changed(slot);
    update_loads();
}

void BodyStore::mark_as_level_body(std::uint32_t slot, std::uint32_t level, std::uint32_t object,
                                   const ObjectCollider& source) {
    BodyExtras& extras = edit_extras(space_.bodies[slot]);
    extras.level = level;
    extras.level_object = object;
    extras.progress = source.path ? RailProgress{1, source.first_wait} : RailProgress{};
    declare_angle(slot, source.angle);
    removed_objects_[level].set(object, false);
    snapshot_dirty_.set(slot, source.moves());
}

void BodyStore::free_slot(std::uint32_t slot, std::uint32_t generation) {
    clear(slot);
    set_identity(slot, generation, {});
}

void BodyStore::clear(std::uint32_t slot) {
    remove_from_indexes(slot);
    controllers.forget(slot);
    space_.extras.release(space_.bodies[slot].extras);
    space_.bodies[slot] = {};
    snapshot_dirty_.set(slot, false);
    overlap_dirty_.set(slot, false);
}

BodyExtras& BodyStore::edit_extras(Body& body) {
    if (body.extras == no_index) {
        body.extras = space_.extras.acquire();
    }
    return space_.extras[body.extras];
}

void BodyStore::give_shape(Body& body, const Shape& shape) {
    body.shape = ShapeAccess::view(shape);
    if (body.shape.outline != nullptr || body.extras != no_index) {
        BodyExtras& extras = edit_extras(body);
        extras.outline = shape;
        extras.outline_angle = 0;
        orient(body);
    }
}

void BodyStore::orient(Body& body) {
    BodyExtras& extras = space_.extras[body.extras];
    if (extras.angle == extras.outline_angle) {
        body.shape = ShapeAccess::valid(extras.outline) ? ShapeAccess::view(extras.outline) : body.shape;
        return;
    }
    if (!ShapeAccess::valid(extras.outline)) {
        extras.outline = ShapeAccess::simple(body.shape);
    }
    if (extras.outline_angle != 0) {
        // So that a box which is turned back to upright is an exact one.
        if (Shape upright = unturned(extras.outline, extras.outline_angle); ShapeAccess::valid(upright)) {
            extras.outline = std::move(upright);
            extras.outline_angle = 0;
        }
    }
    const Convex outline = ShapeAccess::view(extras.outline);
    const double turn = extras.angle - extras.outline_angle;
    body.shape = turn == 0 ? outline : extras.turned.turn(outline, turn);
}

void BodyStore::set_angle(std::uint32_t slot, double degrees) {
    Body& body = space_.bodies[slot];
    space_.unlist(slot);
    space_.extras[body.extras].angle = std::fmod(degrees, 360) + 0;
    orient(body);
    space_.list(slot);
}

void BodyStore::declare_angle(std::uint32_t slot, double degrees) {
    BodyExtras& extras = space_.extras[space_.bodies[slot].extras];
    extras.angle = extras.outline_angle = degrees;
}

void BodyStore::drive_trigger(std::uint32_t slot, Vec2 to) {
    const Body& body = space_.bodies[slot];
    if (space_.extras_of(body).parent != no_index) {
        const Vec2 before = space_.extras_of(body).anchor;
        move_anchor(slot, to);
        to = in_range(body.position + (to - before));
    }
    place(slot, to);
}

void BodyStore::take_over(std::uint32_t slot) {
    const Body& body = space_.bodies[slot];
    if (body.extras != no_index) {
        BodyExtras& extras = space_.extras[body.extras];
        if (extras.path) {
            space_.note_rail(slot);
        }
        extras.has_target = false;
        extras.path.reset();
        extras.progress = {};
    }
    if (body.type == BodyType::trigger) {
        driven_.set(slot);
    }
    snapshot_dirty_.set(slot);
}

void BodyStore::change(std::uint32_t slot, const BodyDef& def, Name name) {
    edit(slot, [&](Body&) { apply_settings(slot, def, std::move(name)); });
}

void BodyStore::apply_settings(std::uint32_t slot, const BodyDef& def, Name name) {
    Body& body = space_.bodies[slot];
    store_settings(def, body);
    space_.identities[slot].user_data = def.user_data;
    if (body.extras != no_index || !name.view().empty() || needs_extras(def)) {
        BodyExtras& extras = edit_extras(body);
        const bool driven = def.type == BodyType::kinematic || def.type == BodyType::trigger;
        // A new speed or wait leaves it where it is on its way.
        if (!def.path || !extras.path || def.path->points != extras.path->points ||
            def.path->mode != extras.path->mode) {
            extras.progress = {};
            body.velocity = extras.path && driven ? Vec2{} : body.velocity;
        }
        extras.name = std::move(name);
        store_settings(def, extras);
        extras.has_target = extras.has_target && driven && !def.path;
        orient(body);
    }
}

void BodyStore::remove_children(std::uint32_t parent, FunctionRef<std::uint32_t> remove) {
    if (!parents_.contains(parent)) {
        return;
    }
    std::vector<Child> leaving = std::exchange(children_[parent], {});
    for (const Child& child : leaving) {
        remove(child.slot);
    }
    // The next parent in this slot uses its memory.
    leaving.clear();
    children_[parent] = std::move(leaving);
}

void BodyStore::set_user_value(std::uint32_t slot, const std::optional<Property>& value) {
    if (value != extras_of(slot).user_value) {
        edit_extras(space_.bodies[slot]).user_value = value;
        snapshot_dirty_.set(slot);
    }
}

Follower& BodyStore::follower(std::uint32_t slot) {
    std::optional<Follower>& kept = edit_extras(space_.bodies[slot]).follower;
    snapshot_dirty_.set(slot);
    return kept ? *kept : kept.emplace();
}

void BodyStore::teleport(std::uint32_t slot, Vec2 position) {
    const auto jump = [this](std::uint32_t jumper, Vec2 to) {
        space_.place(jumper, to);
        ++space_.identities[jumper].teleports;
        mark_changed(jumper);
    };
    set_anchor(slot, position);
    jump(slot, position);
    for (const auto& [child, anchor] : children_of(slot)) {
        jump(child, in_range(position + anchor));
    }
    controllers.on_teleport(space_.bodies[slot]);
    if (space_.bodies[slot].holder != no_index) {
        stale_loads_.set(space_.bodies[slot].holder);
        update_loads();
    }
}

void BodyStore::take_from_level(std::uint32_t slot) {
    edit(slot, [&](Body& body) {
        BodyExtras& extras = edit_extras(body);
        extras.level = no_index;
        extras.level_object = 0;
    });
}

void BodyStore::set_anchor(std::uint32_t slot, Vec2 position) {
    snapshot_dirty_.set(slot);
    if (const Body& body = space_.bodies[slot]; body.extras != no_index) {
        BodyExtras& extras = space_.extras[body.extras];
        extras.has_target = false;
        move_anchor(slot, extras.parent == no_index ? Vec2{} : position - space_.bodies[extras.parent].position);
    }
}

void BodyStore::move_anchor(std::uint32_t slot, Vec2 anchor) {
    BodyExtras& extras = space_.extras[space_.bodies[slot].extras];
    extras.anchor = anchor;
    if (extras.parent != no_index) {
        std::ranges::lower_bound(children_[extras.parent], slot, {}, &Child::slot)->anchor = anchor;
    }
}

void BodyStore::set_target(std::uint32_t slot, Vec2 position) {
    take_over(slot);
    BodyExtras& extras = edit_extras(space_.bodies[slot]);
    extras.has_target = true;
    extras.anchor = position;
}

void BodyStore::set_overlap_dirty(const Aabb& area) {
    if (area.min.x > area.max.x) {
        return;
    }
    const auto mark = [this](std::uint32_t slot) { overlap_dirty_.set(slot); };
    space_.for_each_body({area}, {.groups = {Group::characters, Group::dynamics, Group::triggers}}, mark);
    space_.for_each_listener({area}, all_layers, mark);
}

void BodyStore::trim() {
    if (is_being_filled()) {
        space_.trim();
    }
}

void BodyStore::add_to_indexes(std::uint32_t slot) {
    space_.list(slot);
    set_membership(slot, true);
}

void BodyStore::remove_from_indexes(std::uint32_t slot) {
    if (space_.identities[slot].alive()) {
        space_.unlist(slot);
        set_membership(slot, false);
    }
}

bool BodyStore::is_driven(const Body& body) const {
    const BodyExtras& extras = space_.extras_of(body);
    const bool moves = body.velocity != Vec2{} || extras.has_target || extras.path || extras.angular_velocity != 0;
    return body.type == BodyType::kinematic || (body.type == BodyType::trigger && moves);
}

void BodyStore::set_membership(std::uint32_t slot, bool member) {
    const Body& body = space_.bodies[slot];
    const BodyExtras& extras = space_.extras_of(body);
    dynamics_.set(slot, member && body.type == BodyType::dynamic && body.holder == no_index);
    characters_.set(slot, member && body.type == BodyType::character);
    driven_.set(slot, member && is_driven(body));
    conveyors_.set(slot, member && is_solid_type(body.type) && extras.surface_velocity != Vec2{});
    if (extras.level != no_index) {
        removed_objects_[extras.level].set(extras.level_object, !member);
    }
    if (body.holds || body.holder != no_index) {
        stale_loads_.set(holder_or_self(slot));
    }
    if (extras.parent != no_index) {
        children_.resize(larger<std::size_t>(children_.size(), extras.parent + 1));
        std::vector<Child>& siblings = children_[extras.parent];
        const auto place = std::ranges::lower_bound(siblings, slot, {}, &Child::slot);
        if (member) {
            siblings.insert(place, {slot, extras.anchor});
        } else if (place != siblings.end()) {
            siblings.erase(place);
        }
        parents_.set(extras.parent, !siblings.empty());
    }
}

const char* BodyStore::broken_invariant() const {
    std::size_t children = 0;
    std::size_t listed_children = 0;
    for (std::uint32_t slot = 0; slot < space_.bodies.size(); ++slot) {
        const Body& body = space_.bodies[slot];
        const BodyExtras& extras = extras_of(slot);
        int listings = 0;
        space_.for_each_body({body.bounds()}, {}, [&](std::uint32_t found) { listings += found == slot ? 1 : 0; });
        children += extras.parent != no_index ? 1 : 0;
        listed_children += static_cast<std::size_t>(std::ranges::count_if(
            children_of(slot), [&](const Child& child) { return child.anchor == extras_of(child.slot).anchor; }));
        if (space_.parent_of(slot) != extras.parent || !std::ranges::is_sorted(children_of(slot), {}, &Child::slot)) {
            return "each child is listed with its parent, in order";
        }
        if (free_slots_.contains(slot) == space_.identities[slot].alive()) {
            return "a slot is free exactly if it holds no body";
        }
        if (body.in_transit || listings != (body.type != BodyType::none && body.layer != 0 ? 1 : 0)) {
            return "a search finds each body once, where it is";
        }
        if (dynamics_.contains(slot) != (body.type == BodyType::dynamic && body.holder == no_index) ||
            body.holds != loads_.contains(slot) || characters_.contains(slot) != (body.type == BodyType::character) ||
            (body.type != BodyType::trigger && driven_.contains(slot) != (body.type == BodyType::kinematic)) ||
            parents_.contains(slot) == children_of(slot).empty()) {
            return "each set of bodies has those of its kind";
        }
        const bool as_a_level_makes = body.type == BodyType::static_ || body.type == BodyType::trigger;
        if (space_.identities[slot].alive() && !snapshot_dirty_.contains(slot) &&
            (extras.level == no_index || !as_a_level_makes)) {
            return "snapshots leave out only untouched level bodies";
        }
        if (!within(body.position, max_coordinate) || !within(body.velocity, max_speed)) {
            return "positions and velocities are in range";
        }
    }
    return children == listed_children ? nullptr : "each child is listed once";
}

} // namespace solid2d::detail
