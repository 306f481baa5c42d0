// What moves, queries and steps report, as Python objects. Each is fresh, and stays true when the world changes.
#pragma once

#include "handle_table.hpp"

namespace solid2d::python {

/// `owner` is the collider's Body or TileLayer.
Typed<"Collider"> report(const Collider& collider, nb::handle owner);

/// For a record with one collider: a Hit or a Ground.
template <Described T> Named<T> report(const T& value, nb::handle owner) {
    return record_of(value, [&]<class Field>(const Field& field) {
        if constexpr (std::is_same_v<Field, Collider>) {
            return report(field, owner);
        } else {
            return to_python(field);
        }
    });
}

struct Reporter {
    WorldObject& world;

    BodyHandle operator()(BodyId body) const { return world.handles.body(body); }
    LayerHandle operator()(TileLayerId layer) const { return world.handles.layer(layer); }
    Typed<"Collider"> operator()(const Collider& collider) const { return report(collider, owner(collider)); }
    template <Described T> Named<T> operator()(const T& value) const {
        return record_of(value, [this]<class Field>(const Field& field) {
            if constexpr (std::is_same_v<Field, Collider> || std::is_same_v<Field, BodyId>) {
                return (*this)(field);
            } else {
                return to_python(field);
            }
        });
    }
    Typed<"AddedLevel"> operator()(const AddedLevel& added, nb::handle level) const;
    Typed<"MoveResult"> operator()(const MoveResult& result) const;

private:
    [[nodiscard]] nb::object owner(const Collider& collider) const { return world.handles.owner_of(collider); }
};

} // namespace solid2d::python
