// The Python objects of a world: one for each body and tile layer, for as long as anything may name it.
//
// user_data lives on these and not in the core, so a world's hash and snapshots are those of any other language.
// Dropping an object can run any Python code, so none is dropped until the tables are in order again.
#pragma once

#include "values.hpp"

#include <unordered_map>

namespace solid2d::python {

struct WorldObject;

/// Living things have odd generations, so the core calls any id with this one stale.
inline constexpr std::uint32_t stale_generation = UINT32_MAX - 1;

template <class IdType> struct Handle {
    const nb::object keeps_world;
    WorldObject& world;
    const nb::handle self;
    const IdType id;
    Name name{};
    bool present = false; ///< A restore can give the id to another, so the id alone does not tell.

    /// An id that the core calls stale, unless this is now in that world.
    [[nodiscard]] IdType id_in(const WorldObject& asker) const {
        return present && &asker == &world ? id : IdType{id.index, stale_generation};
    }
    [[nodiscard]] IdType own_id() const { return id_in(world); }
};

struct LayerObject : Handle<TileLayerId> {
    void references(const auto& visit) { visit(keeps_world); }
};

struct BodyObject : Handle<BodyId> {
    explicit BodyObject(const Handle& handle) : Handle(handle) {}
    BodyObject(const BodyObject&) = delete;
    ~BodyObject();

    nb::object user_data = nb::none();

    void references(const auto& visit) {
        visit(keeps_world);
        visit(user_data);
    }
};

using BodyHandle = nb::typed<nb::object, BodyObject>;
using LayerHandle = nb::typed<nb::object, LayerObject>;

class Roster {
public:
    explicit Roster(WorldObject& world) : world_(world) {}

    /// These make the object if there is none yet.
    BodyHandle body(BodyId id);
    LayerHandle layer(TileLayerId id);
    nb::object owner_of(const Collider& collider);
    /// For what the core has just added. Its id may be one given out again, whose old object must stay stale.
    BodyHandle new_body(BodyId id);
    LayerHandle new_layer(TileLayerId id);

    /// Takes note of those of `candidates` that the core has just removed.
    void note_removed(std::span<const BodyId> candidates);
    void note_removed_layers();
    void note_changed(BodyObject& body);
    /// Before a step. What this returns is to be dropped after it.
    [[nodiscard]] std::vector<nb::object> begin_step();

    /// A tuple of (body, user_data) to go with a snapshot. It is the same one until either changes.
    nb::object save();
    /// After the core has restored. `saved` is what save() gave, or None.
    void restore(nb::handle saved);

    void forget(const BodyObject& body);

    void references(const auto& visit) {
        for (auto* objects : {&bodies_, &layers_, &leaving_, &left_}) {
            std::ranges::for_each(*objects, visit);
        }
        visit(saved_);
    }

private:
    void depart(BodyObject& body);
    void adopt_saved(nb::handle saved, std::vector<nb::object>& dropped);
    [[nodiscard]] bool events_are_waiting() const;

    WorldObject& world_;
    std::vector<nb::object> bodies_; ///< By the index of their ids, as are the layers.
    std::vector<nb::object> layers_;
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
    Roster roster{*this};
    nb::object callback;
    FloatNames float_properties; ///< Of every level that it has held.
    bool advancing = false;      ///< In FixedStep.advance(), which makes the steps itself.

    void references(const auto& visit) {
        roster.references(visit);
        visit(callback);
    }
};

inline nb::object Roster::owner_of(const Collider& collider) {
    if (collider.body) {
        return body(collider.body);
    }
    return collider.tile_layer ? nb::object(layer(collider.tile_layer)) : nb::none();
}

BodyId read_body(const WorldObject& world, nb::handle value, const char* name);
std::vector<BodyId> read_bodies(const WorldObject& world, nb::handle value, const char* name);
using Bodies = nb::typed<nb::iterable, BodyObject>;

/// A keyword that takes a body or None.
struct OptionalBody {
    const WorldObject& world;
    BodyId& id;
};
void read(nb::handle value, const char* name, OptionalBody& out);

} // namespace solid2d::python
