#include "reports.hpp"

namespace solid2d::python {

Typed<"Collider"> report(const Collider& collider, nb::handle owner) {
    const nb::object none = nb::none();
    if (collider.tile_layer) {
        return record<"Collider">(to_python(collider.kind), none, owner, to_python(collider.cell),
                                  to_python(collider.tile));
    }
    return record<"Collider">(to_python(collider.kind), owner, none, none, to_python(0));
}

Typed<"AddedLevel"> Reporter::operator()(const AddedLevel& added, nb::handle level) const {
    nb::dict placement;
    placement["offset"] = to_python(added.placement.offset);
    placement["layer"] = added.placement.layer;
    placement["mask"] = added.placement.mask;
    placement["layer_by_name"] = to_python(added.placement.layer_by_name);
    const auto body_or_none = [this](BodyId id) { return id ? nb::object((*this)(id)) : nb::none(); };
    return record<"AddedLevel">(nb::make_tuple(added.id.index, added.id.generation),
                                list_of(added.bodies, body_or_none), list_of(added.tile_layers, *this), level,
                                placement, world.self);
}

} // namespace solid2d::python
