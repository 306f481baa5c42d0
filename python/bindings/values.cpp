#include "values.hpp"

#include "level/model.hpp"

#include <limits>

namespace solid2d::python {
namespace {

bool is_text(nb::handle value) {
    return PyUnicode_Check(value.ptr()) || PyBytes_Check(value.ptr());
}

template <class T, std::size_t size>
std::array<T, size> read_sequence(nb::handle value, const char* name, const char* wanted) {
    const Py_ssize_t length = PySequence_Check(value.ptr()) && !is_text(value) ? PySequence_Size(value.ptr()) : -1;
    if (length < 0) {
        PyErr_Clear();
        raise_wrong_type(name, wanted, value);
    }
    if (length != size) {
        raise(PyExc_ValueError, std::string(name) + " must be " + wanted + ", but has " + std::to_string(length));
    }
    std::array<T, size> numbers{};
    for (std::size_t i = 0; i < size; ++i) {
        read(owned(PySequence_GetItem(value.ptr(), static_cast<Py_ssize_t>(i))), name, numbers[i]);
    }
    return numbers;
}

/// After a conversion has failed. An error that the object's own code raised goes on as it is.
[[noreturn]] void explain_failure(const char* name, const char* wanted, nb::handle value) {
    if (PyErr_ExceptionMatches(PyExc_OverflowError)) {
        PyErr_Clear();
        raise(PyExc_ValueError, std::string(name) + " is too large");
    }
    if (!PyErr_ExceptionMatches(PyExc_TypeError)) {
        throw nb::python_error();
    }
    PyErr_Clear();
    raise_wrong_type(name, wanted, value);
}

} // namespace

void raise(PyObject* type, const std::string& message) {
    PyErr_SetObject(type, to_python(message).ptr());
    throw nb::python_error();
}

void raise(const Error& error) {
    raise(error.kind == ErrorKind::missing_file ? PyExc_FileNotFoundError : PyExc_ValueError, error.message);
}

void raise_wrong_type(const char* name, const char* wanted, nb::handle value) {
    raise(PyExc_TypeError, std::string(name) + " must be " + wanted + ", not " + Py_TYPE(value.ptr())->tp_name);
}

void warn_of_milliseconds(const char* name) {
    if (PyErr_WarnFormat(PyExc_RuntimeWarning, 1,
                         "%s looks like milliseconds, and must be seconds: divide Clock.tick() by 1000", name) != 0) {
        throw nb::python_error();
    }
}

nb::handle defined_in_python(const char* name) {
    for (const char* part : {"generated", "geometry", "reports", "settings", "levels", "drawing", "compat"}) {
        const nb::module_ records = nb::module_::import_((std::string("solid2d._records.") + part).c_str());
        if (nb::hasattr(records, name)) {
            // It is kept for good, so that no reference is dropped after the interpreter has ended.
            return nb::getattr(records, name).release();
        }
    }
    raise(PyExc_ImportError, std::string("solid2d._records has no ") + name);
}

RecordType::RecordType(const char* name)
    : type_(defined_in_python(name)), fields_(nb::getattr(type_, "__match_args__").release()) {}

nb::object RecordType::make(std::span<const nb::object> values) const {
    nb::object made = owned(PyType_GenericAlloc(reinterpret_cast<PyTypeObject*>(type_.ptr()), 0));
    std::size_t index = 0;
    for (const nb::object& value : values) {
        // Not setattr(), which a frozen dataclass refuses.
        if (PyObject_GenericSetAttr(made.ptr(), nb::object(fields_[index++]).ptr(), value.ptr()) != 0) {
            throw nb::python_error();
        }
    }
    return made;
}

Typed<"str"> to_python(std::string_view text) {
    return owned(PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace"));
}

Typed<"Shape"> to_python(const Shape& shape) {
    return nb::cast(shape, nb::rv_policy::copy);
}

Typed<"WallJump"> to_python(WallJump jump) {
    static const nb::handle type = defined_in_python("WallJump");
    return type(jump.away, jump.up);
}

Typed<"Properties"> to_python(const Properties& properties, const FloatNames& floats) {
    nb::dict dict;
    for (const auto& [name, value] : properties) {
        const double* number = std::get_if<double>(&value);
        const bool is_int = number != nullptr && std::abs(*number) <= 0x1p53 && std::trunc(*number) == *number &&
                            !floats.contains(detail::number_name(name));
        dict[to_python(name)] = is_int ? nb::object(to_python(static_cast<std::int64_t>(*number)))
                                       : std::visit([](const auto& one) { return nb::object(to_python(one)); }, value);
    }
    return dict;
}

std::int64_t read_integer(nb::handle value, const char* name, std::int64_t lowest, std::int64_t highest) {
    const std::int64_t number = PyLong_AsLongLong(value.ptr());
    if (number == -1 && PyErr_Occurred() != nullptr) {
        explain_failure(name, "an int", value);
    }
    if (number < lowest || number > highest) {
        raise(PyExc_ValueError, std::string(name) + " must be from " + std::to_string(lowest) + " to " +
                                    std::to_string(highest) + ", not " + std::to_string(number));
    }
    return number;
}

std::size_t read_word(nb::handle value, const char* name, nb::handle words) {
    const Py_ssize_t index = PySequence_Index(words.ptr(), value.ptr());
    if (index < 0) {
        PyErr_Clear();
        raise(PyExc_ValueError,
              std::string(name) + " must be one of " + nb::repr(words).c_str() + ", not " + nb::repr(value).c_str());
    }
    return static_cast<std::size_t>(index);
}

nb::tuple read_items(nb::handle value, const char* name) {
    if (is_text(value) || !nb::isinstance<nb::iterable>(value)) {
        raise_wrong_type(name, "a sequence", value);
    }
    return nb::tuple(value);
}

nb::dict read_mapping(nb::handle value, const char* name) {
    if (!nb::hasattr(value, "keys")) {
        raise_wrong_type(name, "a dict", value);
    }
    nb::dict copy;
    copy.update(value);
    return copy;
}

double read_any_number(nb::handle value, const char* name) {
    const double number = PyLong_CheckExact(value.ptr()) ? PyLong_AsDouble(value.ptr()) : PyFloat_AsDouble(value.ptr());
    if (number == -1 && PyErr_Occurred() != nullptr) {
        explain_failure(name, "a number", value);
    }
    return number;
}

void read(nb::handle value, const char* name, std::int32_t& out) {
    using Limits = std::numeric_limits<std::int32_t>;
    out = static_cast<std::int32_t>(read_integer(value, name, Limits::min(), Limits::max()));
}

void read(nb::handle value, const char* name, std::uint32_t& out) {
    out = static_cast<std::uint32_t>(read_integer(value, name, ~std::int64_t{all_layers}, all_layers));
}

void read(nb::handle value, const char* name, std::string& out) {
    if (!PyUnicode_Check(value.ptr())) {
        raise_wrong_type(name, "a str", value);
    }
    Py_ssize_t size = 0;
    const char* text = PyUnicode_AsUTF8AndSize(value.ptr(), &size);
    if (text == nullptr) {
        throw nb::python_error();
    }
    out.assign(text, static_cast<std::size_t>(size));
}

void read(nb::handle value, const char* name, Vec2& out) {
    const auto [x, y] = read_sequence<double, 2>(value, name, "two numbers (x, y)");
    out = {x, y};
}

void read(nb::handle value, const char* name, Rect& out) {
    const auto [x, y, width, height] = read_sequence<double, 4>(value, name, "four numbers (x, y, width, height)");
    out = {x, y, width, height};
}

void read(nb::handle value, const char* name, Cell& out) {
    const auto [column, row] = read_sequence<std::int32_t, 2>(value, name, "two ints (column, row)");
    out = {column, row};
}

void read(nb::handle value, const char* name, Shape& out) {
    const Shape* shape = instance_in<Shape>(value);
    if (shape == nullptr) {
        raise_wrong_type(name, "a Shape", value);
    }
    out = *shape;
}

void read(nb::handle value, const char* name, Properties& out) {
    for (const auto& [key, item] : read_mapping(value, name)) {
        const auto property = read<std::string>(key, "a property's name");
        if (PyBool_Check(item.ptr())) {
            out[property] = item.is(Py_True);
        } else if (PyUnicode_Check(item.ptr())) {
            out[property] = read<std::string>(item, name);
        } else {
            out[property] = read<double>(item, (name + ("['" + property + "'], if not a bool or a str,")).c_str());
        }
    }
}

void read(nb::handle value, const char* name, WallJump& out) {
    const auto [away, up] = read_sequence<double, 2>(value, name, "two numbers (away, up)");
    out = {away, up};
}

void read(nb::handle value, const char* name, Ghost& out) {
    if (!nb::hasattr(value, "picture")) {
        raise_wrong_type(name, "a Ghost", value);
    }
    read(value.attr("picture"), name, out.picture);
    read(value.attr("reason"), name, out.reason);
}

} // namespace solid2d::python
