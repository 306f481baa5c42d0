// A game's shapes and objects, known by their attributes. It may change them at any time, so each call reads them anew.
#pragma once

#include "../module.hpp"

#include "base/errors.hpp"
#include "geometry/cast.hpp"

namespace solid2d::python::compat {

using detail::Aabb;
using Any = Typed<"Any">;

template <Text name> PyObject* interned() {
    static PyObject* const text = PyUnicode_InternFromString(name.chars);
    return text;
}

template <Text name> nb::object attribute(nb::handle object) {
    return owned(PyObject_GetAttr(object.ptr(), interned<name>()));
}

template <class T, Text name> T read_attribute(nb::handle object) {
    return read<T>(attribute<name>(object), name.chars);
}

/// Null if it is missing or None. No exception is made on the way, which would cost more than a whole test.
template <Text name> nb::object optional_attribute(nb::handle object) {
    PyObject* found = nullptr;
#if PY_VERSION_HEX >= 0x030D0000
    const int outcome = PyObject_GetOptionalAttr(object.ptr(), interned<name>(), &found);
#else
    const int outcome = _PyObject_LookupAttr(object.ptr(), interned<name>(), &found);
#endif
    if (outcome < 0) {
        throw nb::python_error();
    }
    nb::object value = nb::steal(found);
    return value.is_none() ? nb::object() : value;
}

template <Text name> void set_attribute(nb::handle object, nb::handle value) {
    if (PyObject_SetAttr(object.ptr(), interned<name>(), value.ptr()) != 0) {
        throw nb::python_error();
    }
}

/// As read<Vec2>(), but quicker for a tuple.
inline Vec2 read_point(nb::handle value, const char* name) {
    PyObject* const tuple = value.ptr();
    return PyTuple_CheckExact(tuple) && PyTuple_GET_SIZE(tuple) == 2
               ? Vec2{read<double>(PyTuple_GET_ITEM(tuple, 0), name), read<double>(PyTuple_GET_ITEM(tuple, 1), name)}
               : read<Vec2>(value, name);
}

/// From left, top, right and bottom.
inline Aabb read_bounds(nb::handle value) {
    if (PyObject* const tuple = value.ptr(); PyTuple_CheckExact(tuple) && PyTuple_GET_SIZE(tuple) == 4) {
        const auto side = [tuple](int index) { return read<double>(PyTuple_GET_ITEM(tuple, index), "bounds"); };
        return {{side(0), side(1)}, {side(2), side(3)}};
    }
    const auto [left, top, right, bottom] = read<Rect>(value, "bounds");
    return {{left, top}, {right, bottom}};
}

/// Most shapes are near nothing, so each is only its bounds until its Shape is asked for. A size of 0 makes a point.
class LazyShape {
public:
    static LazyShape box(const Aabb& box);
    static LazyShape capsule(Vec2 from, Vec2 to, double radius);
    /// One of under three points is near nothing.
    static LazyShape polygon(std::vector<Vec2> points);

    [[nodiscard]] const Aabb& bounds() const { return bounds_; }
    [[nodiscard]] bool is_ignored() const { return bounds_.min.x > bounds_.max.x; }
    [[nodiscard]] Shape shape() const;

private:
    Aabb bounds_ = Aabb::none();
    Vec2 from_; ///< With the next two, a capsule's.
    Vec2 to_;
    double radius_ = 0;
    std::vector<Vec2> points_; ///< A polygon's.
};

struct PlacedLazyShape {
    LazyShape shape;
    Vec2 position{};

    [[nodiscard]] Aabb bounds() const { return shape.bounds().moved(position); }
};

std::vector<Vec2> read_vertices(nb::handle vertices);
/// A rectangle, a circle, a capsule or a polygon.
LazyShape read_shape(nb::handle shape);
Vec2 read_position(nb::handle object);
/// Appends its `collision_shapes`, or else its `collision_shape` if it has one.
void read_shapes(nb::handle object, std::vector<PlacedLazyShape>& out);

struct LayerAndMask {
    explicit LayerAndMask(nb::handle object);

    [[nodiscard]] bool meets(const LayerAndMask& other) const {
        return (mask & other.layer) != 0 && (other.mask & layer) != 0;
    }

    std::uint64_t layer;
    std::uint64_t mask;
};

/// The normal is from `a` toward `b`. The distance is infinite if their bounds are apart.
detail::Separation separation_of(const PlacedLazyShape& a, const PlacedLazyShape& b);
/// Touching is not overlapping.
inline bool overlaps(const PlacedLazyShape& a, const PlacedLazyShape& b) {
    return separation_of(a, b).distance < -detail::eps;
}

void bind_overlaps(nb::module_& module);
void bind_terrain(nb::module_& module);
void bind_moves(nb::module_& module);

} // namespace solid2d::python::compat
