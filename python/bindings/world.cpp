// World: its settings, its moves and its step, and snapshots.
#include "module.hpp"

#include "base/errors.hpp"

namespace solid2d::python {
namespace {

void set_gravity(WorldObject& world, const Numbers& gravity) {
    take(world.core.set_gravity(read<Vec2>(gravity, "gravity")));
}

void set_up(WorldObject& world, const Word<Direction>& up) {
    take(world.core.set_up(read<Direction>(up, "up")));
}

void set_bounds(WorldObject& world, const Numbers& bounds) {
    take(world.core.set_bounds(read<std::optional<Rect>>(bounds, "bounds")));
}

void make_world(nb::pointer_and_handle<WorldObject> self, LevelHolder* level, const Numbers& gravity,
                const Word<Direction>& up, const Numbers& bounds, const Typed<"Iterable[str]">& layers) {
    // All that can be refused comes first: a world must be complete before a Body refers to it.
    WorldObject checked({});
    set_gravity(checked, gravity);
    set_up(checked, up);
    set_bounds(checked, bounds);
    LayerNames names(layers);
    WorldObject& world = *new (self.p) WorldObject(self.h);
    world.core = std::move(checked.core);
    world.layers = std::move(names);
    nb::inst_mark_ready(self.h);
    if (level != nullptr) {
        add_level(world, *level, {});
    }
}

template <auto move>
auto move_body(WorldObject& world, const BodyObject& body, const Numbers& delta, const Word<Response>& response) {
    const auto by = read<Vec2>(delta, "delta");
    const auto how = read<Response>(response, "response");
    return Reporter{world}(take((world.core.*move)(body.live_id(), by, how)));
}

void step_world(WorldObject& world, const Number& given) {
    const double dt = read_dt(given);
    const bool begins_anew =
        detail::valid_dt(dt) && !detail::is_in_callback(world.core) && world.handles.advancing == 0;
    const std::vector<nb::object> dropped = begins_anew ? world.handles.begin_step() : std::vector<nb::object>();
    take(world.core.step(dt));
}

void on_collision(WorldObject& world, const Typed<"Callable[[Collision], object]">& callback) {
    std::function<void(const Collision&)> call;
    if (PyCallable_Check(callback.ptr()) != 0) {
        call = [&world](const Collision& collision) {
            const nb::object running = world.callback; // It may replace itself.
            running(Reporter{world}(collision));
        };
    } else if (!callback.is_none()) {
        raise_wrong_type("callback", "a function or None", callback);
    }
    take(world.core.on_collision(std::move(call)));
    const nb::object dropped = std::exchange(world.callback, callback);
}

Typed<"Snapshot"> save_world(WorldObject& world) {
    static const nb::handle type = defined_in_python("Snapshot");
    std::vector<std::uint8_t> bytes;
    world.core.save(bytes);
    const nb::object handles = world.handles.save();
    nb::object snapshot = type(nb::bytes(bytes.data(), bytes.size()));
    snapshot.attr("_handles") = handles;
    return snapshot;
}

auto restore_world(WorldObject& world, const Typed<"bytes | bytearray | memoryview">& snapshot,
                   const Typed<"Iterable[Level]">& given, bool allow_edited) {
    if (PyObject_CheckBuffer(snapshot.ptr()) == 0) {
        raise_wrong_type("snapshot", "bytes", snapshot);
    }
    const nb::bytes bytes(snapshot);
    const nb::object saved = nb::getattr(snapshot, "_handles", nb::none());
    RestoreOptions options{.allow_edited = allow_edited};
    nb::list levels;
    const auto offer = [&](nb::handle level) {
        const LevelHolder* holder = instance_in<LevelHolder>(level);
        if (holder == nullptr) {
            raise_wrong_type("each of levels", "a Level", level);
        }
        options.levels.push_back(holder->core);
        levels.append(level);
    };
    for (const nb::handle level : read_items(given, "levels")) {
        offer(level);
    }
    levels.extend(world.handles.level_objects());
    std::set<std::string> replaced; // An edited level stands in only if the one that it was is not there.
    for (const nb::handle level : allow_edited ? levels : nb::list()) {
        replaced.insert(nb::cast<const LevelHolder&>(level).core.name());
    }
    for (const nb::handle level : HandleTable::level_objects_in(saved)) {
        if (!replaced.contains(nb::cast<const LevelHolder&>(level).core.name())) {
            offer(level);
        }
    }
    const auto unmatched =
        take(world.core.restore({static_cast<const std::uint8_t*>(bytes.data()), bytes.size()}, options));
    world.handles.restore(saved, !allow_edited, levels);
    return to_python(unmatched);
}

auto collisions_of(WorldObject& world) {
    std::vector<Collision> collisions;
    world.core.collisions(collisions);
    return list_of(collisions, Reporter{world});
}

nb::str show_world(const WorldObject& world) {
    std::vector<BodyId> bodies;
    world.core.bodies(bodies);
    return nb::str("<World: bodies={}, levels={}>").format(bodies.size(), world.core.levels().size());
}

void bind_layer_names(WorldClass& world) {
    using Self = const WorldObject&;
    world
        .def(
            "layer_bits", [](Self self, const Layers& layers) { return self.layers.bits(layers, "layers"); },
            "layers"_a, "The bits of a layer's name, or of several, for a Runner or a Navigator, which have no world.")
        .def(
            "layer_names",
            [](Self self, const Layers& bits) { return to_python(self.layers.names(self.layers.bits(bits, "bits"))); },
            "bits"_a = all_layers, "The names of these bits, such as a body's `layer` or `mask`.");
}

} // namespace

void bind_world(WorldClass& world) {
    using Self = WorldObject&;
    bind_layer_names(world);
    world
        .def("__init__", make_world, "level"_a = nb::none(), nb::kw_only(), "gravity"_a = nb::make_tuple(0, 0),
             "up"_a = "up", "bounds"_a = nb::none(), "layers"_a = nb::tuple(),
             "A world, with this level added if one is given.\n\n"
             "`layers` names the bits of `layer` and `mask`, from the lowest. The first is the layer of whatever is "
             "given\n"
             "none, such as the level.")
        .def("__repr__", show_world)
        .def_prop_rw(
            "gravity", [](Self self) { return to_python(self.core.gravity()); }, set_gravity,
            "px/s², for dynamic bodies. A Runner has its own.")
        .def_prop_rw(
            "up", [](Self self) { return to_python(self.core.up()); }, set_up,
            "The way that floors face and runners jump.")
        .def_prop_rw(
            "bounds", [](Self self) { return to_python(self.core.bounds()); }, set_bounds,
            nb::for_setter("bounds"_a.none()),
            "A character or dynamic body that leaves these raises 'out_of_bounds'. They block nothing.")
        .def("move", move_body<&World::move>, "body"_a, "delta"_a, "response"_a = "slide",
             "Sweeps a character, trigger or dynamic body by `delta` (px), at once.")
        .def("preview_move", move_body<&World::preview_move>, "body"_a, "delta"_a, "response"_a = "slide",
             "What move() would return, with pushable bodies taken as fixed. It changes nothing.")
        .def("step", step_world, "dt"_a,
             "Advances by `dt` seconds: moves kinematic and dynamic bodies, then publishes events and collisions.")
        .def_prop_ro(
            "events", [](Self self) { return list_of(std::vector(self.core.events()), Reporter{self}); },
            "Those of the last step and of the calls before it, in order of time.")
        .def_prop_ro("collisions", collisions_of, "Those of the last step. Two movers are listed both ways round.")
        .def("on_collision", on_collision, "callback"_a.none(),
             "step() ends by calling this for each collision. It may do all but step() or restore().\n\n"
             "What it raises comes out of step(), which is then complete but for the remaining calls.")
        .def("save", save_world, "All state. Levels and tile layers are only named, by their content.")
        .def("restore", restore_world, "snapshot"_a, nb::kw_only(), "levels"_a = nb::tuple(), "allow_edited"_a = false,
             "Adds and removes bodies and levels to match. It takes levels from `levels`, and from the world.\n\n"
             "With `allow_edited`, a level may stand in for the one of its name, and the list says what it no longer "
             "has.")
        .def(
            "hash", [](Self self) { return self.core.hash(); },
            "A digest of what save() writes: equal hashes, equal futures.");
}

} // namespace solid2d::python
