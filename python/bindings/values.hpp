// Plain values, to and from Python. Whatever is refused is named in the error.
#pragma once

#include "base/compiler.hpp"
#include "base/description.hpp"

#include <solid2d/solid2d.hpp>

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>

#include <algorithm>
#include <array>
#include <set>
#include <type_traits>

namespace solid2d::python {

namespace nb = nanobind;
using namespace nb::literals;
using detail::Described;
using detail::for_each_field;
using detail::OptionStruct;
using detail::ValueOf;

template <std::size_t size> struct Text {
    constexpr Text(const char (&text)[size]) { std::copy_n(text, size, chars); }
    char chars[size]{};
};

/// Any object, which signatures and stubs show as `name`. As an argument it is checked by read(), not by nanobind,
/// whose error does not say which argument was wrong.
template <Text name> struct Typed : nb::object {
    static constexpr auto Name = nb::detail::const_name(name.chars);
    using nb::object::object;
    Typed(nb::object value) : nb::object(std::move(value)) {}
    static bool check_(nb::handle /*value*/) { return true; }
};

using Numbers = Typed<"Numbers">;
using Number = Typed<"float">;

// Errors.

[[noreturn]] void raise(PyObject* type, const std::string& message);
[[noreturn]] void raise(const Error& error);
[[noreturn]] void raise_wrong_type(const char* name, const char* wanted, nb::handle value);

template <class T> T take(Result<T>&& result) {
    if (!result.ok()) [[unlikely]] {
        raise(result.error());
    }
    return std::move(result).value();
}

/// Takes the new reference that a call of Python's C API returned, or raises its error.
inline nb::object owned(PyObject* made) {
    if (made == nullptr) {
        throw nb::python_error();
    }
    return nb::steal(made);
}

/// For a function that Python calls with no nanobind between: the new reference, or else null with the error set.
PyObject* for_the_interpreter(const auto& make) {
    try {
        return make().release().ptr();
    } catch (nb::python_error& error) {
        error.restore();
    } catch (const std::exception&) {
        PyErr_NoMemory();
    }
    return nullptr;
}

// The classes and words of solid2d._records.

nb::handle defined_in_python(const char* name);

class RecordType {
public:
    explicit RecordType(const char* name);
    [[nodiscard]] nb::object make(std::span<const nb::object> values) const;

private:
    nb::handle type_;
    nb::handle fields_;
};

/// An instance of a dataclass, from its fields in order.
template <Text name, class... Fields> Typed<name> record(const Fields&... fields) {
    static const RecordType type(name.chars);
    return type.make(std::array<nb::object, sizeof...(fields)>{nb::borrow(fields)...});
}

/// An object of the class, or a word of the Literal, that is named after a described type.
template <class T> using Named = Typed<Text(detail::Description<T>::name)>;

template <class T>
concept Enum = std::is_enum_v<T>;
template <Enum T> using Word = Named<T>;

/// The tuple of a Literal's words, which are in the order of the enum's values.
template <Enum T> nb::handle words_of() {
    static const nb::handle words = nb::getattr(defined_in_python(detail::Description<T>::name), "__args__").release();
    return words;
}

// To Python.

/// As LevelData::float_properties has them.
using FloatNames = std::set<std::string, std::less<>>;

inline Typed<"bool"> to_python(bool value) {
    return nb::bool_(value);
}
inline Number to_python(double value) {
    return nb::float_(value);
}
template <std::integral T> Typed<"int"> to_python(T value) {
    return nb::int_(value);
}
template <Enum T> Word<T> to_python(T value) {
    return nb::object(words_of<T>()[static_cast<std::size_t>(value)]);
}
Typed<"str"> to_python(std::string_view text);
inline Typed<"str"> to_python(const Name& name) {
    return to_python(name.view());
}
Typed<"Shape"> to_python(const Shape& shape);
Typed<"WallJump"> to_python(WallJump jump);
Typed<"Vec2"> to_python(Vec2 point);
Typed<"Rect"> to_python(Rect rect);
Typed<"Cell"> to_python(Cell cell);
/// A whole number is an int, unless its name is among `floats`.
Typed<"Properties"> to_python(const Properties& properties, const FloatNames& floats = {});
/// A dict for options, and otherwise a dataclass.
template <Described T> Named<T> to_python(const T& value);

template <class Items, class Convert> auto list_of(const Items& items, const Convert& convert) {
    nb::typed<nb::list, decltype(convert(*std::begin(items)))> list;
    for (const auto& item : items) {
        list.append(convert(item));
    }
    return list;
}
template <class T, class Convert> auto optional_of(const std::optional<T>& value, const Convert& convert) {
    using Either = nb::typed<nb::object, std::optional<decltype(convert(*value))>>;
    return value ? Either(convert(*value)) : Either(nb::none());
}
template <class T> auto to_python(const std::vector<T>& items) {
    return list_of(items, [](const T& item) { return to_python(item); });
}
template <class T> auto to_python(const std::optional<T>& value) {
    return optional_of(value, [](const T& item) { return to_python(item); });
}

template <class T> nb::dict to_python(const std::map<std::string, T, std::less<>>& items) {
    nb::dict dict;
    for (const auto& [name, item] : items) {
        dict[to_python(name)] = to_python(item);
    }
    return dict;
}

/// `convert` gives each field, for a struct with some that to_python() cannot.
template <Described T> Named<T> record_of(const T& value, const auto& convert) {
    static const RecordType type(detail::Description<T>::name);
    std::array<nb::object, detail::field_count<T>> fields;
    std::size_t next = 0;
    for_each_field<T>([&](auto field) { fields[next++] = convert(field(value)); });
    return type.make(fields);
}

template <Described T> Named<T> to_python(const T& value) {
    if constexpr (OptionStruct<T>) {
        nb::dict keywords;
        for_each_field<T>([&](auto field) { keywords[field.name.data()] = to_python(field(value)); });
        return keywords;
    } else {
        return record_of(value, [](const auto& field) { return to_python(field); });
    }
}

/// For a level's object or layer.
template <Described T> Named<T> to_python(const T& value, const FloatNames& floats) {
    return record_of(value, [&]<class Field>(const Field& field) -> nb::object {
        if constexpr (std::is_same_v<Field, Properties>) {
            return to_python(field, floats);
        } else {
            return to_python(field);
        }
    });
}

/// What the setter of an attribute of type T shows as taking.
template <class T>
using Given =
    std::conditional_t<std::is_same_v<T, Vec2> || std::is_same_v<T, WallJump>, Numbers, decltype(to_python(T{}))>;

/// An attribute for a described field. One that is optional takes None.
template <class T> void bind_attribute(auto& type, auto field, const auto& get, const auto& set) {
    if constexpr (detail::is_optional<T>) {
        type.def_prop_rw(field.name.data(), get, set, nb::for_setter("value"_a.none()), field.doc);
    } else {
        type.def_prop_rw(field.name.data(), get, set, field.doc);
    }
}

// From Python.

std::int64_t read_integer(nb::handle value, const char* name, std::int64_t lowest, std::int64_t highest);
std::size_t read_word(nb::handle value, const char* name, nb::handle words);
/// A tuple of the items of any iterable, which then cannot change while it is read.
nb::tuple read_items(nb::handle value, const char* name);
nb::dict read_mapping(nb::handle value, const char* name);
double read_any_number(nb::handle value, const char* name);

SOLID2D_HOT void read(nb::handle value, const char* name, double& out) {
    out = PyFloat_CheckExact(value.ptr()) ? PyFloat_AS_DOUBLE(value.ptr()) : read_any_number(value, name);
}
SOLID2D_HOT void read(nb::handle value, const char* /*name*/, bool& out) {
    out = value.is(Py_True) || (!value.is(Py_False) && static_cast<bool>(nb::bool_(value)));
}
inline void read(nb::handle value, const char* /*name*/, nb::object& out) {
    out = nb::borrow(value);
}
void read(nb::handle value, const char* name, std::int32_t& out);
/// A set of 32 bits. It may be negative, as `~bit` is.
void read(nb::handle value, const char* name, std::uint32_t& out);
void read(nb::handle value, const char* name, std::string& out);
void read(nb::handle value, const char* name, Vec2& out);
void read(nb::handle value, const char* name, Rect& out);
void read(nb::handle value, const char* name, Cell& out);
void read(nb::handle value, const char* name, Shape& out);
void read(nb::handle value, const char* name, Properties& out);
void read(nb::handle value, const char* name, WallJump& out);
void read(nb::handle value, const char* name, Ghost& out);
/// From a dict with any of its fields.
template <OptionStruct T> void read(nb::handle value, const char* name, T& out);

template <Enum T> void read(nb::handle value, const char* name, T& out) {
    out = static_cast<T>(read_word(value, name, words_of<T>()));
}
template <class T> void read(nb::handle value, const char* name, std::optional<T>& out) {
    // To a change of a setting that can be cleared, None is a value.
    if (!value.is_none() || detail::is_optional<T>) {
        read(value, name, out.emplace());
    } else {
        out.reset();
    }
}
template <class T> void read(nb::handle value, const char* name, std::vector<T>& out) {
    for (const nb::handle item : read_items(value, name)) {
        const std::string place = name + ('[' + std::to_string(out.size())) + ']';
        read(item, place.c_str(), out.emplace_back());
    }
}
template <class T> T read(nb::handle value, const char* name) {
    T out{};
    read(value, name, out);
    return out;
}

/// The C++ object in an instance of a bound class, or null if `value` is not one.
template <class T> SOLID2D_HOT T* instance_in(nb::handle value) {
    static auto* const type = reinterpret_cast<PyTypeObject*>(nb::type<T>().ptr());
    return PyObject_TypeCheck(value.ptr(), type) && nb::inst_ready(value) ? nb::inst_ptr<T>(value) : nullptr;
}

/// `fields(field)` calls `field(name, where its value goes)` for each keyword that there may be.
template <class Fields>
void read_keywords(const nb::dict& keywords, const Fields& fields, const char* what = "keyword") {
    for (const auto& keyword : keywords) {
        const auto key = read<std::string>(keyword.first, "a keyword");
        bool found = false;
        fields([&](const char* name, auto&& target) {
            if (!found && key == name) {
                read(keyword.second, name, target);
                found = true;
            }
        });
        if (!found) {
            std::string message = std::string("unknown ") + what + " '" + key + "'; the known ones are";
            fields([&](const char* name, auto&& /*target*/) { message += std::string(" ") + name + ","; });
            message.pop_back();
            raise(PyExc_TypeError, message);
        }
    }
}

/// `target(field)` is where a field's value goes, for a struct with some that read() cannot take.
template <OptionStruct T>
void read_options(const nb::dict& keywords, const auto& target, const char* what = "keyword") {
    read_keywords(
        keywords,
        [&](const auto& offer) { for_each_field<T>([&](auto field) { offer(field.name.data(), target(field)); }); },
        what);
}

template <OptionStruct T> void read(nb::handle value, const char* name, T& out) {
    read_options<T>(read_mapping(value, name), [&](auto field) -> auto& { return field(out); });
}

void warn_of_milliseconds(const char* name);

/// The seconds of one frame. A long hitch can take a second or two, but never a whole number of them.
SOLID2D_HOT double read_dt(nb::handle value) {
    const auto dt = read<double>(value, "dt");
    if (dt > 1 && dt < 1000 && (dt >= 4 || dt == static_cast<int>(dt))) [[unlikely]] {
        warn_of_milliseconds("dt");
    }
    return dt;
}

} // namespace solid2d::python
