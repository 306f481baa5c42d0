// The Python objects of a world: one for each body, tile layer and level. The core says which bodies come and go.
//
// Dropping an object can run any Python code, so none is dropped until the tables are in order again.
#pragma once

#include "layer_names.hpp"

#include "world/inspection.hpp"

#include <set>
#include <unordered_map>

namespace solid2d::python {

struct WorldObject;

template <class IdType> struct Handle {
    const nb::object keeps_world;
    WorldObject& world;
    const nb::handle self;
    const IdType id;
    Name name{};
};

struct LayerObject : Handle<TileLayerId> {
    [[nodiscard]] bool exists() const;
    void references(const auto& visit) { visit(keeps_world); }
};

struct BodyObject : Handle<BodyId> {
    explicit BodyObject(const Handle& handle) : Handle(handle) {}
    BodyObject(const BodyObject&) = delete;
    ~BodyObject();

    nb::object user_data = nb::none();
    /// The core takes two bodies that the same call made, on either side of a restore, for one. Their objects differ.
    bool present = false;

    /// One that the core calls stale, unless this is present. Living things have odd generations.
    [[nodiscard]] BodyId live_id() const { return present ? id : BodyId{id.index, 2}; }

    void references(const auto& visit) {
        visit(keeps_world);
        visit(user_data);
    }
};

using BodyHandle = nb::typed<nb::object, BodyObject>;
using LayerHandle = nb::typed<nb::object, LayerObject>;

class HandleTable {
public:
    explicit HandleTable(WorldObject& world) : world_(world) {}

    /// These make the object if there is none yet.
    BodyHandle body(BodyId id);
    LayerHandle layer(TileLayerId id);
    nb::object owner_of(const Collider& collider);

    /// After a call that has added or removed bodies.
    void sync();
    /// After the game has made the body, or given it a name or user data.
    void note_changed(BodyObject& body);
    void note_changed_layers() { const nb::object dropped = std::move(saved_); }
    /// Before a step. What this returns is to be dropped after it.
    [[nodiscard]] std::vector<nb::object> begin_step();

    /// AddedLevel records, by the index of their ids. Those of free slots are null.
    [[nodiscard]] const std::vector<nb::object>& levels() const { return levels_; }
    void set_level(std::uint32_t index, nb::object added);

    /// What goes with a snapshot that its bytes cannot hold. It is the same object until any of that changes.
    nb::object save();
    /// The Level objects of the world, and those of what save() gave, which may be None.
    [[nodiscard]] nb::list level_objects() const;
    [[nodiscard]] static nb::list level_objects_in(nb::handle saved);
    /// After the core has restored, with these Level objects. With `as_saved` its ids are those of `saved`.
    void restore(nb::handle saved, bool as_saved, const nb::list& levels);

    void forget(const BodyObject& body);

    void references(const auto& visit) {
        for (auto* objects : {&bodies_, &layers_, &levels_, &leaving_, &left_}) {
            std::ranges::for_each(*objects, visit);
        }
        visit(saved_);
    }

    /// How many calls of FixedStep.advance() are under way. All the steps of one are read together.
    int advancing = 0;

private:
    using Dropped = std::vector<nb::object>;

    void install(BodyObject& body, Dropped& dropped);
    void depart(std::uint32_t index, Dropped& to);
    void relabel(BodyObject& body, const detail::BodyLabel& label, Dropped& dropped);
    void restore_own(nb::handle saved, Dropped& dropped);
    void restore_from_core(nb::handle saved, const nb::list& levels, Dropped& dropped);

    WorldObject& world_;
    std::vector<nb::object> bodies_; ///< By the index of their ids, as are the next two.
    std::vector<nb::object> layers_;
    std::vector<nb::object> levels_;
    std::set<std::uint32_t> changed_; ///< The bodies that save() lists: all but those that are as a level made them.
    std::vector<nb::object> leaving_; ///< Removed since the last step began: the next step's events may name them.
    std::vector<nb::object> left_;    ///< Removed before that: the last step's events may.
    std::unordered_map<std::uint64_t, BodyObject*> departed_; ///< Every removed body that someone still holds.
    nb::object saved_;
};

struct WorldObject {
    explicit WorldObject(nb::handle instance) : self(instance) {}
    WorldObject(const WorldObject&) = delete;

    const nb::handle self;
    World core;
    HandleTable handles{*this};
    nb::object callback;
    LayerNames layers;
    FloatNames float_properties; ///< Of every level that it has held.

    void references(const auto& visit) {
        handles.references(visit);
        visit(callback);
    }
};

inline nb::object HandleTable::owner_of(const Collider& collider) {
    if (collider.body) {
        return body(collider.body);
    }
    return collider.tile_layer ? nb::object(layer(collider.tile_layer)) : nb::none();
}

SOLID2D_HOT BodyId read_body(nb::handle value, const char* name) {
    const BodyObject* body = instance_in<BodyObject>(value);
    if (body == nullptr) {
        raise_wrong_type(name, "a Body", value);
    }
    return body->live_id();
}

std::vector<BodyId> read_bodies(nb::handle value, const char* name);
using Bodies = nb::typed<nb::iterable, BodyObject>;

/// A keyword that takes a body or None.
struct OptionalBody {
    BodyId& id;
};
void read(nb::handle value, const char* name, OptionalBody& out);

} // namespace solid2d::python
