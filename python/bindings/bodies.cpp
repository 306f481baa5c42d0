// Body, and the calls of World that add, find and remove one.
#include "module.hpp"
#include "user_data.hpp"

namespace solid2d::python {
namespace {

/// A change counts in the hash, so none is made for an object.
void give_user_data(BodyObject& body, nb::object value) {
    if (World& core = body.world.core; body.present) {
        const StoredUserData stored = stored_form_of(value);
        if (stored.whole != detail::label_of(core, body.id).user_data) {
            take(core.change(body.id, {.user_data = stored.whole}));
        }
        take(core.set_user_value(body.id, stored.value));
    }
    std::swap(body.user_data, value);
    body.world.handles.note_changed(body);
}

BodyHandle add_body(WorldObject& world, const nb::kwargs& keywords) {
    BodyDef def;
    nb::object user_data = nb::none();
    read_options<BodyDef>(world.layers.resolve(keywords), [&]<class Field>(Field field) -> decltype(auto) {
        if constexpr (Field::name == "user_data") {
            return (user_data);
        } else if constexpr (Field::name == "parent") {
            return OptionalBody{def.parent};
        } else {
            return field(def);
        }
    });
    def.user_data = stored_form_of(user_data).whole;
    const BodyId id = take(world.core.add(def));
    world.handles.sync();
    BodyHandle body = world.handles.body(id);
    give_user_data(*nb::inst_ptr<BodyObject>(body), user_data);
    return body;
}

void remove_body(WorldObject& world, const BodyObject& body) {
    take(world.core.remove(body.live_id()));
    world.handles.sync();
}

void change_body(BodyObject& body, const nb::dict& keywords) {
    BodyChange change;
    nb::object user_data;
    read_options<BodyChange>(body.world.layers.resolve(keywords), [&]<class Field>(Field field) -> auto& {
        if constexpr (Field::name == "user_data") {
            return user_data;
        } else {
            return field(change);
        }
    });
    if (!user_data || keywords.size() > 1 || !body.present) {
        take(body.world.core.change(body.live_id(), change));
    }
    if (user_data || change.name) {
        give_user_data(body, user_data ? user_data : body.user_data);
    }
}

void change_one(BodyObject& body, const char* name, nb::handle value) {
    nb::dict keywords;
    keywords[name] = value;
    change_body(body, keywords);
}

BodyDef def_of(const BodyObject& body) {
    return take(body.world.core.describe(body.live_id()));
}

auto parent_of(const BodyObject& body) {
    const BodyId parent = def_of(body).parent;
    return optional_of(parent ? std::optional(parent) : std::nullopt, Reporter{body.world});
}

Typed<"BodyDef"> describe_body(const BodyObject& body) {
    nb::dict keywords = describe(def_of(body));
    keywords["user_data"] = body.user_data;
    keywords["parent"] = parent_of(body);
    return keywords;
}

nb::str show_body(const BodyObject& body) {
    const nb::object name = body.name == "" ? nb::object(to_python(body.id.index)) : to_python(body.name.view());
    if (!body.present) {
        return nb::str("<Body {!r}, removed>").format(name);
    }
    const Vec2 at = take(body.world.core.position(body.id));
    return nb::str("<Body {!r}, {} at ({:g}, {:g})>").format(name, to_python(def_of(body).type), at.x, at.y);
}

auto object_of(const BodyObject& body) {
    return optional_of(take(body.world.core.object(body.live_id())),
                       [&](const LevelObject& object) { return to_python(object, body.world.float_properties); });
}

void bind_body_identity(nb::class_<BodyObject>& body) {
    body.def("__repr__", show_body)
        .def_prop_ro(
            "id", [](BodyObject& self) { return self.id.number(); },
            "A number to keep in a file beside a snapshot. World.body() finds the body again, in any language.")
        .def_prop_ro(
            "index", [](BodyObject& self) { return self.id.index; }, "With `generation`, its id in every language.")
        .def_prop_ro(
            "generation", [](BodyObject& self) { return self.id.generation; },
            "Tells it from others that had its index.")
        .def_prop_rw(
            "name", [](BodyObject& self) { return to_python(self.name.view()); },
            [](BodyObject& self, const Typed<"str">& name) { change_one(self, "name", name); },
            "Names it in errors and events. It can still be read after removal.")
        .def_prop_rw(
            "user_data", [](BodyObject& self) { return Typed<"Any">(self.user_data); },
            [](BodyObject& self, const Typed<"Any">& value) { give_user_data(self, value); },
            nb::for_setter("value"_a.none()),
            "Any object of yours. It can still be read after removal. A number, a string or a bool is in snapshots.")
        .def_prop_rw(
            "parent", parent_of,
            [](BodyObject& self, BodyObject* parent) {
                take(self.world.core.set_parent(self.live_id(), parent != nullptr ? parent->live_id() : BodyId{}));
            },
            nb::for_setter("value"_a.none()),
            "The body that this trigger follows, or the character that holds this dynamic body.\n"
            "Setting it leaves the body where it is.")
        .def_prop_ro(
            "object", object_of,
            "The level object that it was made from, if any. Such a body has the object's name, or else its class.")
        .def("describe", describe_body, "The body as it is now: world.add(**body.describe()) makes its twin.")
        .def(
            "change", [](BodyObject& self, const nb::kwargs& settings) { change_body(self, settings); },
            nb::sig("def change(self, **settings: Unpack[BodyChange]) -> None"), "Sets several attributes at once.");
}

void bind_body_settings(nb::class_<BodyObject>& body) {
    for_each_field<BodyDef>([&]<class Field>(Field field) {
        if constexpr (detail::FieldOf<Field, BodyChange> && Field::name != "name" && Field::name != "user_data") {
            // It is optional only if the setting can be cleared.
            using T = typename ValueOf<Field, BodyChange>::value_type;
            const auto get = [](BodyObject& self) {
                const BodyDef def = def_of(self);
                return to_python(Field{}(def));
            };
            using Value = std::conditional_t<std::is_same_v<T, std::uint32_t>, Layers, Given<T>>;
            const auto set = [](BodyObject& self, const Value& value) { change_one(self, Field::name.data(), value); };
            bind_attribute<T>(body, field, get, set);
        }
    });
}

template <Result<> (World::*set)(BodyId, Vec2)> auto with_point(const char* name) {
    return [name](BodyObject& self, const Numbers& value) {
        const auto point = read<Vec2>(value, name);
        take((self.world.core.*set)(self.live_id(), point));
    };
}

void teleport_body(BodyObject& body, const Numbers& position, const Numbers& velocity) {
    const auto to = read<Vec2>(position, "position");
    const auto speed = read<std::optional<Vec2>>(velocity, "velocity");
    take(body.world.core.teleport(body.live_id(), to, speed));
}

Typed<"MoveFlags[bool]"> step_flags_of(const BodyObject& body) {
    return to_python(take(body.world.core.step_flags(body.live_id())));
}

void bind_body_place(nb::class_<BodyObject>& body) {
    body.def_prop_rw(
            "position", [](BodyObject& self) { return to_python(take(self.world.core.position(self.live_id()))); },
            [](BodyObject& /*self*/, nb::handle /*position*/) {
                raise(PyExc_AttributeError, "position cannot be assigned to: world.move(body, delta) stops at walls, "
                                            "and body.teleport(position) does not");
            },
            "In px. It cannot be assigned to: move the body, or teleport() it.")
        .def("teleport", teleport_body, "position"_a, "velocity"_a = nb::none(),
             "Puts it there without sweeping: nothing on the way blocks it or hears of it. It keeps its velocity\n"
             "unless given one.")
        .def("move_to", with_point<&World::move_to>("position"), "position"_a,
             "The next step takes a kinematic body or a trigger there, in place of any path.")
        .def_prop_rw(
            "velocity", [](BodyObject& self) { return to_python(take(self.world.core.velocity(self.live_id()))); },
            with_point<&World::set_velocity>("velocity"),
            "px/s. step() moves dynamic bodies, kinematic ones and triggers by it; a Runner starts from it.")
        .def_prop_ro(
            "bounds", [](BodyObject& self) { return to_python(take(self.world.core.body_bounds(self.live_id()))); },
            "The rectangle around its shape, in the world.")
        .def_prop_ro(
            "baseline", [](BodyObject& self) { return take(baseline(self.world.core, self.live_id())); },
            "The y at which it stands in a top-down picture: the bottom of its shape, plus `sort_offset`.")
        .def_prop_ro(
            "ground",
            [](BodyObject& self) {
                return optional_of(take(self.world.core.ground(self.live_id())), Reporter{self.world});
            },
            "None unless it is on a walkable surface and not leaving it.")
        .def_prop_ro("step_flags", step_flags_of,
                     "The solids that a dynamic body met in the last step, as move() flags them.")
        .def(
            "drop", [](BodyObject& self) { return take(self.world.core.drop(self.live_id())); },
            "Lets it through the one-way surface that it stands on, and says whether it stood on one.")
        .def("apply_impulse", with_point<&World::apply_impulse>("velocity"), "velocity"_a,
             "A knock, in px/s. A dynamic body gains the velocity. A character's runner keeps it apart from its own,\n"
             "and lets it decay by impulse_drag; with gravity, its upward part is a launch.")
        .def(
            "refill", [](BodyObject& self) { take(self.world.core.refill(self.live_id())); },
            "Gives a character its air jumps and air dashes back, as the ground does.")
        .def_prop_ro(
            "shape", [](BodyObject& self) { return def_of(self).shape; }, "Relative to its position. See set_shape().")
        .def(
            "fits",
            [](BodyObject& self, const Shape& shape) { return take(self.world.core.fits(self.live_id(), shape)); },
            "shape"_a, "Whether it could have this shape where it is, without being inside what blocks it.")
        .def(
            "set_shape",
            [](BodyObject& self, const Shape& shape) { return take(self.world.core.set_shape(self.live_id(), shape)); },
            "shape"_a, "Gives it the shape if that fits, and says whether it did. Use it to crouch and to stand up.");
}

} // namespace

nb::dict describe(const BodyDef& def) {
    nb::dict keywords;
    for_each_field<BodyDef>([&]<class Field>(Field field) {
        if constexpr (Field::name != "user_data" && Field::name != "parent") {
            keywords[Field::name.data()] = to_python(field(def));
        }
    });
    return keywords;
}

void bind_bodies(nb::module_& module, WorldClass& world) {
    nb::class_<BodyObject> body(module, "Body", collected<BodyObject>(), nb::is_weak_referenceable(), nb::is_final(),
                                "A body, made by World.add(). Every hit and event names it by this same object.");
    bind_body_identity(body);
    bind_body_settings(body);
    bind_body_place(body);
    world
        .def("add", add_body, nb::sig("def add(self, **body: Unpack[BodyDef]) -> Body"),
             "Adds a body. It needs a `shape`; BodyDef lists the other keywords.")
        .def("remove", remove_body, "body"_a, "Removes the body, and the triggers that follow it.")
        .def(
            "__contains__",
            [](const WorldObject& self, const Typed<"object">& value) {
                const BodyObject* asked = instance_in<BodyObject>(value);
                return asked != nullptr && self.core.contains(asked->live_id());
            },
            "body"_a.none())
        .def_prop_ro(
            "bodies",
            [](WorldObject& self) {
                std::vector<BodyId> ids;
                self.core.bodies(ids);
                return list_of(ids, Reporter{self});
            },
            "A new list of them all, in order of id.")
        .def(
            "body",
            [](WorldObject& self, const Typed<"int">& id) {
                return self.handles.body(
                    take(self.core.body(static_cast<std::uint64_t>(read_integer(id, "id", 0, INT64_MAX)))));
            },
            "id"_a, "The body that has this `id`.")
        .def(
            "find",
            [](WorldObject& self, const Typed<"str">& name) {
                return self.handles.body(take(self.core.find(read<std::string>(name, "name"))));
            },
            "name"_a, "The oldest body of this name. It looks at every body, so keep what it returns.");
}

} // namespace solid2d::python
