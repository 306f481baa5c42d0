#include "module.hpp"
#include "user_data.hpp"

namespace solid2d::python {
namespace {

template <class T, class Id> nb::object make_handle(WorldObject& world, Id id) {
    nb::object made = nb::inst_alloc(nb::type<T>());
    new (nb::inst_ptr<T>(made)) T{Handle<Id>{nb::borrow(world.self), world, made, id}};
    nb::inst_mark_ready(made);
    return made;
}

template <class T> T* listed(const std::vector<nb::object>& table, std::uint32_t index) {
    return index < table.size() && table[index] ? nb::inst_ptr<T>(table[index]) : nullptr;
}

/// Returns what had the place before.
nb::object put(std::vector<nb::object>& table, std::uint32_t index, nb::object handle) {
    table.resize(std::max<std::size_t>(table.size(), index + 1));
    return std::exchange(table[index], std::move(handle));
}

nb::tuple tuple_of(const std::vector<nb::object>& table) {
    return nb::tuple(list_of(table, [](const nb::object& each) { return each ? each : nb::none(); }));
}

std::vector<nb::object> table_of(nb::handle tuple) {
    std::vector<nb::object> table;
    for (const nb::handle each : tuple) {
        table.push_back(each.is_none() ? nb::object() : nb::borrow(each));
    }
    return table;
}

nb::list level_objects_of(const std::vector<nb::object>& table) {
    nb::list levels;
    for (const nb::object& added : table) {
        if (added) {
            levels.append(added.attr("level"));
        }
    }
    return levels;
}

// The parts of what save() gives.
constexpr int saved_world = 0, saved_bodies = 1, saved_layers = 2, saved_levels = 3;

} // namespace

bool LayerObject::exists() const {
    return detail::space_of(world.core).contains(id);
}

BodyObject::~BodyObject() {
    world.handles.forget(*this);
}

BodyHandle HandleTable::body(BodyId id) {
    if (const auto* known = listed<BodyObject>(bodies_, id.index);
        known != nullptr && known->id == id && (known->id.stamp == id.stamp || world_.core.contains(id))) {
        return nb::borrow(known->self);
    }
    const bool exists = world_.core.contains(id);
    const auto departed = departed_.find(id.number());
    // One that is being freed, and has got as far as its weak references' callbacks, must not come back.
    const bool held = departed != departed_.end() && Py_REFCNT(departed->second->self.ptr()) > 0 &&
                      world_.core.contains(departed->second->id) == exists;
    nb::object object = held ? nb::borrow(departed->second->self) : make_handle<BodyObject>(world_, id);
    if (world_.core.contains(id)) {
        Dropped dropped;
        install(*nb::inst_ptr<BodyObject>(object), dropped);
        relabel(*nb::inst_ptr<BodyObject>(object), detail::label_of(world_.core, id), dropped);
    }
    return object;
}

// A removed layer keeps its place until another takes it, so that its exits name the same object.
LayerHandle HandleTable::layer(TileLayerId id) {
    const bool exists = detail::space_of(world_.core).contains(id);
    if (const auto* known = listed<LayerObject>(layers_, id.index);
        known != nullptr && known->id == id && known->exists() == exists) {
        return nb::borrow(known->self);
    }
    nb::object object = make_handle<LayerObject>(world_, id);
    if (exists) {
        nb::inst_ptr<LayerObject>(object)->name = world_.core.name({.tile_layer = id}).value();
        const std::array dropped{put(layers_, id.index, object), std::move(saved_)};
    }
    return object;
}

void HandleTable::install(BodyObject& body, Dropped& dropped) {
    if (!body.present) {
        depart(body.id.index, dropped);
        forget(body);
        body.present = true;
        put(bodies_, body.id.index, nb::borrow(body.self));
    }
}

void HandleTable::depart(std::uint32_t index, Dropped& to) {
    if (auto* body = listed<BodyObject>(bodies_, index)) {
        body->present = false;
        departed_[body->id.number()] = body;
        changed_.erase(index);
        to.push_back(std::move(bodies_[index]));
    }
}

/// The body keeps its user data if that is what the core's stands for.
void HandleTable::relabel(BodyObject& body, const detail::BodyLabel& label, Dropped& dropped) {
    body.name = label.name;
    if (const StoredUserData stored{label.user_data, label.user_value}; stored != stored_form_of(body.user_data)) {
        dropped.push_back(std::exchange(body.user_data, to_python(stored)));
    }
    if (body.present && (!label.is_as_level_made_it || !body.user_data.is_none())) {
        changed_.insert(body.id.index);
    }
}

void HandleTable::forget(const BodyObject& body) {
    if (const auto found = departed_.find(body.id.number()); found != departed_.end() && found->second == &body) {
        departed_.erase(found);
    }
}

void HandleTable::sync() {
    Dropped dropped;
    dropped.push_back(std::move(saved_));
    const detail::Lifecycle lifecycle = detail::lifecycle_of(world_.core);
    const bool may_be_named = advancing > 0 || detail::has_pending_events(world_.core) || !world_.core.events().empty();
    for (const BodyId id : lifecycle.ended) {
        depart(id.index, may_be_named ? leaving_ : dropped);
    }
    for (const BodyId id : lifecycle.made) {
        body(id);
    }
}

void HandleTable::note_changed(BodyObject& body) {
    if (body.present) {
        body.name = world_.core.name({.body = body.id}).value();
        changed_.insert(body.id.index);
    }
    const nb::object dropped = std::move(saved_);
}

std::vector<nb::object> HandleTable::begin_step() {
    Dropped dropped = std::exchange(left_, std::exchange(leaving_, {}));
    if (!left_.empty()) {
        dropped.push_back(std::move(saved_));
    }
    return dropped;
}

void HandleTable::set_level(std::uint32_t index, nb::object added) {
    if (added) {
        const FloatNames& floats = floats_of(nb::cast<const LevelHolder&>(added.attr("level")).core);
        world_.float_properties.insert(floats.begin(), floats.end());
    }
    const std::array dropped{put(levels_, index, std::move(added)), std::move(saved_)};
}

nb::object HandleTable::save() {
    if (saved_) {
        return saved_;
    }
    std::vector<nb::object> all = leaving_;
    std::ranges::transform(changed_, std::back_inserter(all), [this](std::uint32_t index) { return bodies_[index]; });
    const auto with_user_data = [](const nb::object& body) {
        return nb::make_tuple(body, nb::inst_ptr<BodyObject>(body)->user_data);
    };
    return saved_ = nb::make_tuple(world_.self, nb::tuple(list_of(all, with_user_data)), tuple_of(layers_),
                                   tuple_of(levels_));
}

nb::list HandleTable::level_objects() const {
    return level_objects_of(levels_);
}

nb::list HandleTable::level_objects_in(nb::handle saved) {
    return saved.is_none() ? nb::list() : level_objects_of(table_of(saved[saved_levels]));
}

void HandleTable::restore(nb::handle saved, bool as_saved, const nb::list& levels) {
    if (as_saved && saved.is(saved_)) {
        return;
    }
    Dropped dropped = std::exchange(leaving_, {});
    dropped.push_back(std::move(saved_));
    const detail::Lifecycle lifecycle = detail::lifecycle_of(world_.core);
    for (const BodyId id : lifecycle.ended) {
        depart(id.index, dropped);
    }
    if (as_saved && !saved.is_none() && saved[saved_world].is(world_.self)) {
        restore_own(saved, dropped);
        std::ranges::for_each(lifecycle.revived, [this](BodyId id) { body(id); });
    } else {
        restore_from_core(saved, levels, dropped);
    }
}

void HandleTable::restore_own(nb::handle saved, Dropped& dropped) {
    for (const std::uint32_t index : std::exchange(changed_, {})) {
        BodyObject& body = *listed<BodyObject>(bodies_, index);
        dropped.push_back(std::exchange(body.user_data, nb::none()));
        body.name = world_.core.name({.body = body.id}).value();
    }
    const auto bring_back = [&](BodyObject& body) {
        if (world_.core.contains(body.id)) {
            install(body, dropped);
            body.name = world_.core.name({.body = body.id}).value();
        }
    };
    std::vector<nb::object> levels = table_of(saved[saved_levels]);
    for (std::size_t index = 0; index < levels.size(); ++index) {
        if (levels[index] && (index >= levels_.size() || !levels[index].is(levels_[index]))) {
            for (const nb::handle each : levels[index].attr("bodies")) {
                if (auto* body = instance_in<BodyObject>(each)) {
                    dropped.push_back(std::exchange(body->user_data, nb::none()));
                    bring_back(*body);
                }
            }
        }
    }
    std::ranges::move(std::exchange(levels_, std::move(levels)), std::back_inserter(dropped));
    std::ranges::move(std::exchange(layers_, table_of(saved[saved_layers])), std::back_inserter(dropped));
    for (const nb::handle pair : saved[saved_bodies]) {
        auto& body = nb::cast<BodyObject&>(pair[0]);
        dropped.push_back(std::exchange(body.user_data, pair[1]));
        bring_back(body);
        if (body.present) {
            changed_.insert(body.id.index);
        } else {
            departed_[body.id.number()] = &body;
            leaving_.push_back(pair[0]);
        }
    }
}

void HandleTable::restore_from_core(nb::handle saved, const nb::list& levels, Dropped& dropped) {
    std::unordered_map<std::uint64_t, nb::object> theirs;
    for (const nb::handle pair : saved.is_none() ? nb::object(nb::tuple()) : saved[saved_bodies]) {
        theirs[nb::cast<const BodyObject&>(pair[0]).id.number()] = pair[1];
    }
    const auto label_with = [&](const nb::object& object, const detail::BodyLabel& label) {
        BodyObject& body = *nb::inst_ptr<BodyObject>(object);
        if (const auto found = theirs.find(label.id.number()); found != theirs.end()) {
            dropped.push_back(std::exchange(body.user_data, found->second));
        }
        relabel(body, label, dropped);
    };
    changed_.clear();
    for (const detail::BodyLabel& label : detail::labels_of_living(world_.core)) {
        label_with(body(label.id), label);
    }
    for (const detail::BodyLabel& label : detail::labels_of_departed(world_.core)) {
        // Whoever last had these numbers here may be another body.
        const auto held = departed_.find(label.id.number());
        if (held != departed_.end() && held->second->name != label.name.view()) {
            departed_.erase(held);
        }
        label_with(leaving_.emplace_back(body(label.id)), label);
        departed_[label.id.number()] = nb::inst_ptr<BodyObject>(leaving_.back());
    }
    const Dropped before = std::exchange(levels_, {});
    for (const AddedLevel& added : world_.core.levels()) {
        const auto is_it = [&](nb::handle level) {
            return detail::is_same_level(nb::cast<const LevelHolder&>(level).core, added.level);
        };
        const nb::object record = Reporter{world_}(added, *std::find_if(levels.begin(), levels.end(), is_it));
        const nb::object old = added.id.index < before.size() ? before[added.id.index] : nb::object();
        const auto is_same = [&](const char* field) { return old.attr(field).equal(record.attr(field)); };
        const bool stays = old && is_same("id") && is_same("level") && is_same("placement");
        // The handle of a body that is gone is made anew each time, so the lists cannot be compared.
        for (const char* list : {"bodies", "tile_layers"}) {
            if (stays) {
                old.attr(list)[nb::slice(nb::none(), nb::none(), nb::none())] = record.attr(list);
            }
        }
        set_level(added.id.index, stays ? old : record);
    }
}

std::vector<BodyId> read_bodies(nb::handle value, const char* name) {
    const nb::tuple items = read_items(value, name);
    const std::string each = std::string("each of ") + name;
    std::vector<BodyId> ids;
    ids.reserve(items.size());
    for (const nb::handle item : items) {
        ids.push_back(read_body(item, each.c_str()));
    }
    return ids;
}

void read(nb::handle value, const char* name, OptionalBody& out) {
    out.id = value.is_none() ? BodyId{} : read_body(value, name);
}

} // namespace solid2d::python
