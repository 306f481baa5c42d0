// Vec2, Rect and Cell. Calling a NamedTuple's class costs more than a whole move, and Python reuses the memory of plain
// tuples alone, so they are made and freed here.
#include "values.hpp"

namespace solid2d::python {
namespace {

/// Nothing else can see such a number, so it can be given another value.
bool is_unshared_float(PyObject* item) {
    return item != nullptr && PyFloat_CheckExact(item) && Py_REFCNT(item) == 1;
}

/// `item` is null or an unshared float.
template <class T> void fill(PyObject*& item, T number) {
    if constexpr (std::is_same_v<T, double>) {
        if (item != nullptr) {
            reinterpret_cast<PyFloatObject*>(item)->ob_fval = number;
            return;
        }
    }
    Py_XSETREF(item, to_python(number).release().ptr());
}

template <Text name, std::size_t size> class NamedTuples {
public:
    template <class T> static Typed<name> make(const std::array<T, size>& numbers) {
        // Numbers make no cycle, so the garbage collector is not told of it.
        PyVarObject* memory =
            spare_ != nullptr ? PyObject_InitVar(std::exchange(spare_, nullptr), type_, size) : fresh();
        nb::object made = nb::steal(reinterpret_cast<PyObject*>(memory));
#if PY_VERSION_HEX >= 0x030E0000
        reinterpret_cast<PyTupleObject*>(memory)->ob_hash = -1;
#endif
        for (std::size_t i = 0; i < size; ++i) {
            fill(items_of(made.ptr())[i], numbers[i]);
        }
        return made;
    }

private:
    static std::span<PyObject*> items_of(PyObject* tuple) {
        return {reinterpret_cast<PyTupleObject*>(tuple)->ob_item, static_cast<std::size_t>(Py_SIZE(tuple))};
    }

    static PyVarObject* fresh() {
        if (type_ == nullptr) {
            type_ = reinterpret_cast<PyTypeObject*>(defined_in_python(name.chars).ptr());
            type_->tp_dealloc = destroy;
        }
        auto* made = PyObject_GC_NewVar(PyVarObject, type_, size);
        if (made == nullptr) {
            throw nb::python_error();
        }
        std::ranges::fill(items_of(reinterpret_cast<PyObject*>(made)), nullptr);
        return made;
    }

    static void destroy(PyObject* self) {
        PyTypeObject* type = Py_TYPE(self);
        PyObject_GC_UnTrack(self);
        // Dropping an item can run any code, and so make or free another of these.
        for (PyObject*& item : items_of(self)) {
            if (!is_unshared_float(item)) {
                Py_CLEAR(item);
            }
        }
        if (spare_ == nullptr && type == type_ && Py_SIZE(self) == size) {
            spare_ = reinterpret_cast<PyVarObject*>(self);
        } else {
            std::ranges::for_each(items_of(self), Py_DecRef);
            type->tp_free(self);
        }
        Py_DECREF(type);
    }

    static inline PyTypeObject* type_ = nullptr;
    static inline PyVarObject* spare_ = nullptr; ///< The last to die, with those of its floats that nothing else held.
};

} // namespace

Typed<"Vec2"> to_python(Vec2 point) {
    return NamedTuples<"Vec2", 2>::make(std::array{point.x, point.y});
}

Typed<"Rect"> to_python(Rect rect) {
    return NamedTuples<"Rect", 4>::make(std::array{rect.x, rect.y, rect.width, rect.height});
}

Typed<"Cell"> to_python(Cell cell) {
    return NamedTuples<"Cell", 2>::make(std::array{cell.column, cell.row});
}

} // namespace solid2d::python
