#include "roster.hpp"

#include "world/state.hpp"

namespace solid2d::python {
namespace {

std::uint64_t key_of(BodyId id) {
    return std::uint64_t{id.generation} << 32 | id.index;
}

template <class T, class Id> nb::object make_handle(WorldObject& world, Id id) {
    nb::object made = nb::inst_alloc(nb::type<T>());
    new (nb::inst_ptr<T>(made)) T{Handle<Id>{nb::borrow(world.self), world, made, id}};
    nb::inst_mark_ready(made);
    return made;
}

template <class T, class Id> T* listed(const std::vector<nb::object>& table, Id id) {
    T* handle = id.index < table.size() && table[id.index] ? nb::inst_ptr<T>(table[id.index]) : nullptr;
    return handle != nullptr && handle->id == id ? handle : nullptr;
}

/// Returns what had the place before.
nb::object enlist(std::vector<nb::object>& table, std::uint32_t index, const nb::object& handle) {
    table.resize(std::max<std::size_t>(table.size(), index + 1));
    return std::exchange(table[index], handle);
}

} // namespace

BodyObject::~BodyObject() {
    world.roster.forget(*this);
}

BodyHandle Roster::body(BodyId id) {
    if (const auto* known = listed<BodyObject>(bodies_, id)) {
        return nb::borrow(known->self);
    }
    const auto departed = departed_.find(key_of(id));
    // One that is being freed, and has got as far as its weak references' callbacks, must not come back.
    const bool held = departed != departed_.end() && Py_REFCNT(departed->second->self.ptr()) > 0;
    nb::object object = held ? nb::borrow(departed->second->self) : make_handle<BodyObject>(world_, id);
    if (world_.core.contains(id)) {
        auto& body = *nb::inst_ptr<BodyObject>(object);
        forget(body);
        body.present = true;
        const nb::object replaced = enlist(bodies_, id.index, object);
        note_changed(body);
    }
    return object;
}

BodyHandle Roster::new_body(BodyId id) {
    departed_.erase(key_of(id));
    return body(id);
}

LayerHandle Roster::new_layer(TileLayerId id) {
    enlist(layers_, id.index, {});
    return layer(id);
}

LayerHandle Roster::layer(TileLayerId id) {
    if (const auto* known = listed<LayerObject>(layers_, id)) {
        return nb::borrow(known->self);
    }
    nb::object object = make_handle<LayerObject>(world_, id);
    if (const Result<Name> name = world_.core.name({.tile_layer = id})) {
        nb::inst_ptr<LayerObject>(object)->name = name.value();
        nb::inst_ptr<LayerObject>(object)->present = true;
        enlist(layers_, id.index, object);
    }
    return object;
}

bool Roster::events_are_waiting() const {
    const detail::WorldState& state = detail::WorldAccess::state(world_.core);
    return world_.advancing || !state.events.pending().events.empty() || !state.events.events().empty();
}

void Roster::depart(BodyObject& body) {
    body.present = false;
    departed_[key_of(body.id)] = &body;
}

void Roster::forget(const BodyObject& body) {
    if (const auto found = departed_.find(key_of(body.id)); found != departed_.end() && found->second == &body) {
        departed_.erase(found);
    }
}

void Roster::note_removed(std::span<const BodyId> candidates) {
    std::vector<nb::object> dropped;
    dropped.push_back(std::move(saved_));
    for (const BodyId id : candidates) {
        if (auto* body = listed<BodyObject>(bodies_, id); body != nullptr && !world_.core.contains(id)) {
            depart(*body);
            (events_are_waiting() ? leaving_ : dropped).push_back(std::move(bodies_[id.index]));
        }
    }
}

// A removed layer keeps its place until another takes it, so that its exits name the same object.
void Roster::note_removed_layers() {
    for (const nb::object& object : layers_) {
        if (object) {
            auto& layer = *nb::inst_ptr<LayerObject>(object);
            layer.present = layer.present && world_.core.name({.tile_layer = layer.id}).ok();
        }
    }
}

void Roster::note_changed(BodyObject& body) {
    body.name = world_.core.name({.body = body.own_id()}).value_or(body.name);
    const nb::object dropped = std::move(saved_);
}

std::vector<nb::object> Roster::begin_step() {
    std::vector<nb::object> dropped = std::exchange(left_, std::exchange(leaving_, {}));
    if (!left_.empty()) {
        dropped.push_back(std::move(saved_));
    }
    return dropped;
}

nb::object Roster::save() {
    if (saved_) {
        return saved_;
    }
    std::vector<nb::object> all = leaving_;
    std::ranges::copy_if(bodies_, std::back_inserter(all), &nb::object::is_valid);
    return saved_ = nb::tuple(list_of(all, [](const nb::object& body) {
               return nb::make_tuple(body, nb::inst_ptr<BodyObject>(body)->user_data);
           }));
}

void Roster::adopt_saved(nb::handle saved, std::vector<nb::object>& dropped) {
    std::vector<nb::object> leaving;
    for (const nb::handle pair : nb::tuple(saved)) {
        const auto& theirs = nb::cast<const BodyObject&>(pair[0]);
        const nb::object object = &theirs.world == &world_ ? nb::borrow(theirs.self) : nb::object(body(theirs.id));
        auto& own = *nb::inst_ptr<BodyObject>(object);
        if (!own.present) {
            depart(own);
        }
        own.name = theirs.name;
        dropped.push_back(std::exchange(own.user_data, pair[1]));
        (world_.core.contains(own.id) ? dropped : leaving).push_back(object);
    }
    std::ranges::move(std::exchange(leaving_, std::move(leaving)), std::back_inserter(dropped));
}

void Roster::restore(nb::handle saved) {
    if (saved.is(saved_)) {
        return;
    }
    std::vector<nb::object> dropped = std::exchange(bodies_, {});
    for (const nb::object& object : dropped) {
        if (object) {
            depart(*nb::inst_ptr<BodyObject>(object));
        }
    }
    dropped.push_back(std::move(saved_));
    if (!saved.is_none()) {
        adopt_saved(saved, dropped);
    }
    std::vector<BodyId> living;
    world_.core.bodies(living);
    for (const BodyId id : living) {
        body(id);
    }
}

BodyId read_body(const WorldObject& world, nb::handle value, const char* name) {
    const BodyObject* body = instance_in<BodyObject>(value);
    if (body == nullptr) {
        raise_wrong_type(name, "a Body", value);
    }
    return body->id_in(world);
}

std::vector<BodyId> read_bodies(const WorldObject& world, nb::handle value, const char* name) {
    const nb::tuple items = read_items(value, name);
    const std::string each = std::string("each of ") + name;
    std::vector<BodyId> ids;
    ids.reserve(items.size());
    for (const nb::handle item : items) {
        ids.push_back(read_body(world, item, each.c_str()));
    }
    return ids;
}

void read(nb::handle value, const char* name, OptionalBody& out) {
    out.id = value.is_none() ? BodyId{} : read_body(out.world, value, name);
}

} // namespace solid2d::python
