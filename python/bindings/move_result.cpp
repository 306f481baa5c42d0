// MoveResult, written against Python's own API: a nanobind instance costs as much to make and free as a move does.
#include "module.hpp"

#include <structmember.h>

#include <cstddef>

namespace solid2d::python {
namespace {

struct Touch {
    Hit hit;
    PyObject* owner;
};

/// In memory it is followed by a Touch for each hit.
struct ResultObject {
    PyVarObject base;
    // True or False, with no reference of their own.
    PyObject* collided;
    PyObject* hit_wall_x;
    PyObject* hit_wall_y;
    PyObject* hit_ceiling;
    PyObject* on_ground;
    PyObject* stuck;
    PyObject* position;
    Vec2 remainder;
    Vec2 slide_vector;
    bool slid;
    Ground ground;
    PyObject* ground_owner; ///< Null if there is no ground.

    static ResultObject& of(PyObject* self) { return *reinterpret_cast<ResultObject*>(self); }
    std::span<Touch> touches() { return {reinterpret_cast<Touch*>(this + 1), static_cast<std::size_t>(base.ob_size)}; }
};

PyTypeObject* result_type = nullptr;

/// Most results are dropped before the next but one is made, so the memory of the last to die is kept for that.
constexpr Py_ssize_t usual_touches = 2;
ResultObject* spare_result = nullptr;

ResultObject* allocate_result(Py_ssize_t touches) {
    if (spare_result != nullptr && touches <= usual_touches) {
        PyObject_InitVar(&spare_result->base, result_type, 0);
        return std::exchange(spare_result, nullptr);
    }
    ResultObject* made = PyObject_GC_NewVar(ResultObject, result_type, std::max(touches, usual_touches));
    if (made == nullptr) {
        throw nb::python_error();
    }
    return made;
}

void free_result(PyObject* self) {
    PyObject_GC_UnTrack(self);
    Py_XDECREF(ResultObject::of(self).position);
    Py_XDECREF(ResultObject::of(self).ground_owner);
    for (const Touch& touch : ResultObject::of(self).touches()) {
        Py_DECREF(touch.owner);
    }
    if (spare_result == nullptr) {
        spare_result = &ResultObject::of(self);
    } else {
        PyObject_GC_Del(self);
    }
    Py_DECREF(result_type);
}

int traverse_result(PyObject* self, visitproc visit, void* arg) {
    Py_VISIT(result_type);
    Py_VISIT(ResultObject::of(self).ground_owner);
    for (const Touch& touch : ResultObject::of(self).touches()) {
        Py_VISIT(touch.owner);
    }
    return 0;
}

template <auto get> PyObject* getter(PyObject* self, void* /*closure*/) {
    return for_the_interpreter([&] { return get(ResultObject::of(self)); });
}

nb::object remainder_of(ResultObject& result) {
    return to_python(result.remainder);
}

nb::object slide_vector_of(ResultObject& result) {
    return to_python(result.slid ? std::optional(result.slide_vector) : std::nullopt);
}

nb::object hits_of(ResultObject& result) {
    return list_of(result.touches(), [](const Touch& touch) { return report(touch.hit, touch.owner); });
}

nb::object ground_of(ResultObject& result) {
    return result.ground_owner == nullptr ? nb::none() : nb::object(report(result.ground, result.ground_owner));
}

PyMemberDef member(const char* name, std::size_t offset, const char* doc) {
    return {name, T_OBJECT_EX, static_cast<Py_ssize_t>(offset), READONLY, doc};
}

std::array<PyMemberDef, 8> result_members{
    member("collided", offsetof(ResultObject, collided), "Something was hit. Standing on the ground is not a hit."),
    member("hit_wall_x", offsetof(ResultObject, hit_wall_x), "Motion across the world's `up` was blocked."),
    member("hit_wall_y", offsetof(ResultObject, hit_wall_y), "Motion along `up` was blocked. With gravity: it landed."),
    member("hit_ceiling", offsetof(ResultObject, hit_ceiling), "Upward motion was blocked."),
    member("on_ground", offsetof(ResultObject, on_ground), "It ends on a walkable surface, and is not leaving it."),
    member("stuck", offsetof(ResultObject, stuck), "It is inside a solid with no free place near, and did not move."),
    member("position", offsetof(ResultObject, position), "Where the body ends."),
};

std::array<PyGetSetDef, 5> result_getters{{
    {"remainder", getter<remainder_of>, nullptr, "What was left of the move when it was stopped.", nullptr},
    {"slide_vector", getter<slide_vector_of>, nullptr, "The part of the move along the last surface slid on.", nullptr},
    {"hits", getter<hits_of>, nullptr, "What was hit, earliest first.", nullptr},
    {"ground", getter<ground_of>, nullptr, "What the body stands on.", nullptr},
}};

PyObject* show_result(PyObject* self) {
    const ResultObject& r = ResultObject::of(self);
    return PyUnicode_FromFormat("MoveResult(position=%R, collided=%R, hit_wall_x=%R, hit_wall_y=%R, hit_ceiling=%R, "
                                "on_ground=%R, stuck=%R)",
                                r.position, r.collided, r.hit_wall_x, r.hit_wall_y, r.hit_ceiling, r.on_ground,
                                r.stuck);
}

} // namespace

Typed<"MoveResult"> Reporter::operator()(const MoveResult& result) const {
    ResultObject* made = allocate_result(static_cast<Py_ssize_t>(result.hits.size()));
    const auto flag = [](bool value) { return value ? Py_True : Py_False; };
    made->collided = flag(result.collided);
    made->hit_wall_x = flag(result.hit_wall_x);
    made->hit_wall_y = flag(result.hit_wall_y);
    made->hit_ceiling = flag(result.hit_ceiling);
    made->on_ground = flag(result.on_ground);
    made->stuck = flag(result.stuck);
    made->remainder = result.remainder;
    made->slide_vector = result.slide_vector.value_or(Vec2{});
    made->slid = result.slide_vector.has_value();
    // From here on it can be freed half made.
    made->position = made->ground_owner = nullptr;
    made->base.ob_size = 0;
    nb::object object = nb::steal(reinterpret_cast<PyObject*>(made));
    made->position = to_python(result.position).release().ptr();
    for (const Hit& hit : result.hits) {
        new (made->touches().data() + made->base.ob_size) Touch{hit, owner(hit.collider).release().ptr()};
        ++made->base.ob_size;
    }
    if (result.ground) {
        made->ground = *result.ground;
        made->ground_owner = owner(result.ground->collider).release().ptr();
    }
    if (result.ground || !result.hits.empty()) {
        PyObject_GC_Track(made);
    }
    return object;
}

void bind_move_result(nb::module_& module) {
    std::array<PyType_Slot, 7> slots{{
        {Py_tp_doc, const_cast<char*>("What one move did.")},
        {Py_tp_dealloc, reinterpret_cast<void*>(free_result)},
        {Py_tp_traverse, reinterpret_cast<void*>(traverse_result)},
        {Py_tp_repr, reinterpret_cast<void*>(show_result)},
        {Py_tp_members, result_members.data()},
        {Py_tp_getset, result_getters.data()},
    }};
    PyType_Spec spec{"solid2d._core.MoveResult", sizeof(ResultObject), sizeof(Touch),
                     Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_DISALLOW_INSTANTIATION |
                         Py_TPFLAGS_IMMUTABLETYPE,
                     slots.data()};
    result_type = reinterpret_cast<PyTypeObject*>(PyType_FromSpec(&spec));
    if (result_type == nullptr) {
        throw nb::python_error();
    }
    module.attr("MoveResult") = nb::handle(result_type);
}

} // namespace solid2d::python
