// MoveResult, written against Python's own API: a nanobind instance costs as much to make and free as a move does.
#include "module.hpp"

#include <structmember.h>

#include <cstddef>
#include <cstring>

namespace solid2d::python {
namespace {

struct Touch {
    Hit hit;
    PyObject* owner;
};

constexpr std::size_t flag_count = detail::field_count<MoveFlags>;
/// Of all but the hits, which come last.
constexpr std::size_t plain_size = sizeof(MoveResult) - sizeof(HitList);

/// In memory it is followed by a Touch for each hit.
struct ResultObject {
    PyVarObject base;
    std::array<PyObject*, flag_count> flags; ///< True or False, with no reference of their own.
    PyObject* position;
    /// The bytes of the MoveResult. A field becomes an object when it is asked for.
    std::array<std::byte, plain_size> plain;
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

template <class Field> std::size_t offset_of(Field field) {
    const MoveResult any;
    return static_cast<std::size_t>(reinterpret_cast<const char*>(&field(any)) - reinterpret_cast<const char*>(&any));
}

template <class Field> nb::object value_of(ResultObject& result) {
    if constexpr (Field::name == "hits") {
        return list_of(result.touches(), [](const Touch& touch) { return report(touch.hit, touch.owner); });
    } else {
        ValueOf<Field, MoveResult> value;
        static_assert(std::is_trivially_copyable_v<decltype(value)>);
        std::memcpy(&value, &result.plain.at(offset_of(Field{})), sizeof value);
        if constexpr (Field::name == "ground") {
            return optional_of(value, [&](const Ground& ground) { return report(ground, result.ground_owner); });
        } else {
            return to_python(value);
        }
    }
}

template <class Field> PyObject* getter(PyObject* self, void* /*closure*/) {
    return for_the_interpreter([&] { return value_of<Field>(ResultObject::of(self)); });
}

template <class... Field> auto last_of(detail::FieldList<Field...> /*fields*/) {
    return std::get<sizeof...(Field) - 1>(std::tuple<Field...>{});
}

// Each ends in an empty entry.
std::array<PyMemberDef, flag_count + 2> result_members{};
std::array<PyGetSetDef, detail::field_count<MoveResult>> result_getters{};

/// What every frame reads is an object already, which the interpreter fetches with no call.
void list_attributes() {
    static_assert(std::is_same_v<decltype(last_of(detail::Description<MoveResult>::Fields{})),
                                 detail::Description<MoveResult>::hits_field>,
                  "plain_size counts on it");
    std::size_t members = 0;
    std::size_t getters = 0;
    const auto add_member = [&](auto field, std::size_t offset) {
        result_members[members++] = {field.name.data(), T_OBJECT_EX, static_cast<Py_ssize_t>(offset), READONLY,
                                     field.doc};
    };
    for_each_field<MoveFlags>(
        [&](auto flag) { add_member(flag, offsetof(ResultObject, flags) + members * sizeof(PyObject*)); });
    for_each_field<MoveResult>([&]<class Field>(Field field) {
        if constexpr (Field::name == "position") {
            add_member(field, offsetof(ResultObject, position));
        } else {
            result_getters[getters++] = {Field::name.data(), getter<Field>, nullptr, Field::doc, nullptr};
        }
    });
}

PyObject* show_result(PyObject* self) {
    return for_the_interpreter([&] {
        nb::object text = nb::str("MoveResult(position={!r}").format(nb::handle(ResultObject::of(self).position));
        for_each_field<MoveFlags>([&](auto flag) {
            text += nb::str(", {}={}").format(flag.name.data(), nb::getattr(self, flag.name.data()));
        });
        return text + nb::str(")");
    });
}

} // namespace

Typed<"MoveResult"> Reporter::operator()(const MoveResult& result) const {
    ResultObject* made = allocate_result(static_cast<Py_ssize_t>(result.hits.size()));
    // A table, since a branch on each flag cannot be predicted.
    const std::array truths{Py_False, Py_True};
    std::size_t next = 0;
    for_each_field<MoveFlags>([&](auto flag) { made->flags[next++] = truths[flag(result) ? 1 : 0]; });
    std::memcpy(made->plain.data(), static_cast<const void*>(&result), plain_size);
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
        made->ground_owner = owner(result.ground->collider).release().ptr();
    }
    if (result.ground || !result.hits.empty()) {
        PyObject_GC_Track(made);
    }
    return object;
}

void bind_move_result(nb::module_& module) {
    list_attributes();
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
