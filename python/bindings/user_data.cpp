#include "user_data.hpp"

#include <cmath>

namespace solid2d::python {
namespace {

// JavaScript has one kind of number, so 5.0 is stored as 5 is.
StoredUserData stored_number(double number) {
    if (number >= 1 && number < 0x1p64 && number == std::floor(number)) {
        return {static_cast<std::uint64_t>(number)};
    }
    return std::isnan(number) ? StoredUserData{} : StoredUserData{0, number + 0.0};
}

StoredUserData stored_integer(nb::handle integer) {
    if (const std::uint64_t whole = PyLong_AsUnsignedLongLong(integer.ptr()); PyErr_Occurred() == nullptr) {
        return whole == 0 ? stored_number(0) : StoredUserData{whole};
    }
    PyErr_Clear();
    const double number = PyLong_AsDouble(integer.ptr());
    const bool is_exact = PyErr_Occurred() == nullptr && std::abs(number) < 0x1p53;
    PyErr_Clear();
    return is_exact ? stored_number(number) : StoredUserData{};
}

} // namespace

StoredUserData stored_form_of(nb::handle user_data) {
    PyObject* object = user_data.ptr();
    if (PyBool_Check(object)) {
        return {0, object == Py_True};
    }
    if (PyLong_Check(object)) {
        return stored_integer(user_data);
    }
    if (PyFloat_Check(object)) {
        return stored_number(PyFloat_AS_DOUBLE(object));
    }
    Py_ssize_t size = 0;
    if (const char* text = PyUnicode_Check(object) ? PyUnicode_AsUTF8AndSize(object, &size) : nullptr) {
        return {0, std::string(text, static_cast<std::size_t>(size))};
    }
    PyErr_Clear(); // Half of a surrogate pair has no UTF-8.
    return {};
}

nb::object to_python(const StoredUserData& stored) {
    if (!stored.value) {
        return stored.whole == 0 ? nb::none() : nb::object(nb::int_(stored.whole));
    }
    if (const double* number = std::get_if<double>(&*stored.value);
        number != nullptr && std::abs(*number) < 0x1p53 && *number == std::floor(*number)) {
        return nb::int_(static_cast<std::int64_t>(*number));
    }
    return std::visit([](const auto& value) { return nb::object(to_python(value)); }, *stored.value);
}

} // namespace solid2d::python
