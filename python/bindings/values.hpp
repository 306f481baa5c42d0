// Plain values, to and from Python. Whatever is refused is named in the error.
#pragma once

#include <solid2d/solid2d.hpp>

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>

#include <algorithm>
#include <array>
#include <type_traits>

namespace solid2d::python {

namespace nb = nanobind;
using namespace nb::literals;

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
    [[nodiscard]] nb::object make(std::initializer_list<nb::handle> values) const;

private:
    nb::handle type_;
    nb::handle fields_;
};

/// An instance of a dataclass, from its fields in order.
template <Text name, class... Fields> Typed<name> record(const Fields&... fields) {
    static const RecordType type(name.chars);
    return type.make({fields...});
}

template <class Enum> inline constexpr auto enum_name = nullptr;
template <> inline constexpr auto enum_name<BodyType> = Text("BodyType");
template <> inline constexpr auto enum_name<ColliderKind> = Text("ColliderKind");
template <> inline constexpr auto enum_name<Direction> = Text("Direction");
template <> inline constexpr auto enum_name<EventKind> = Text("EventKind");
template <> inline constexpr auto enum_name<GhostReason> = Text("GhostReason");
template <> inline constexpr auto enum_name<LayerKind> = Text("LayerKind");
template <> inline constexpr auto enum_name<OverlayRole> = Text("OverlayRole");
template <> inline constexpr auto enum_name<Response> = Text("Response");
template <> inline constexpr auto enum_name<RunnerMode> = Text("RunnerMode");

template <class T>
concept Enum = std::is_enum_v<T>;
template <Enum T> using Word = Typed<enum_name<T>>;

/// The tuple of a Literal's words, which are in the order of the enum's values.
template <Enum T> nb::handle words_of() {
    static const nb::handle words = nb::getattr(defined_in_python(enum_name<T>.chars), "__args__").release();
    return words;
}

// To Python.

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
Typed<"Vec2"> to_python(Vec2 point);
Typed<"Rect"> to_python(Rect rect);
Typed<"Cell"> to_python(Cell cell);
Typed<"Properties"> to_python(const Properties& properties);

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

// From Python.

std::int64_t read_integer(nb::handle value, const char* name, std::int64_t lowest, std::int64_t highest);
std::size_t read_word(nb::handle value, const char* name, nb::handle words);
/// A tuple of the items of any iterable, which then cannot change while it is read.
nb::tuple read_items(nb::handle value, const char* name);
nb::dict read_mapping(nb::handle value, const char* name);
double read_any_number(nb::handle value, const char* name);

inline void read(nb::handle value, const char* name, double& out) {
    out = PyFloat_CheckExact(value.ptr()) ? PyFloat_AS_DOUBLE(value.ptr()) : read_any_number(value, name);
}
inline void read(nb::handle value, const char* /*name*/, bool& out) {
    out = value.is(Py_True) || (!value.is(Py_False) && static_cast<bool>(nb::bool_(value)));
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
void read(nb::handle value, const char* name, Ghost& out);

template <Enum T> void read(nb::handle value, const char* name, T& out) {
    out = static_cast<T>(read_word(value, name, words_of<T>()));
}
template <class T> void read(nb::handle value, const char* name, std::optional<T>& out) {
    if (!value.is_none()) {
        read(value, name, out.emplace());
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
template <class T> T* instance_in(nb::handle value) {
    static auto* const type = reinterpret_cast<PyTypeObject*>(nb::type<T>().ptr());
    return PyObject_TypeCheck(value.ptr(), type) && nb::inst_ready(value) ? nb::inst_ptr<T>(value) : nullptr;
}

/// `fields(field)` calls `field(name, where its value goes)` for each keyword that there may be.
template <class Fields> void read_keywords(const nb::dict& keywords, const Fields& fields) {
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
            std::string message = "unknown keyword '" + key + "'; the known ones are";
            fields([&](const char* name, auto&& /*target*/) { message += std::string(" ") + name + ","; });
            message.pop_back();
            raise(PyExc_TypeError, message);
        }
    }
}

void warn_of_milliseconds(const char* name);

/// The seconds of one frame. A long hitch can take a second or two, but never a whole number of them.
inline double read_dt(nb::handle value) {
    const auto dt = read<double>(value, "dt");
    if (dt > 1 && dt < 1000 && (dt >= 4 || dt == static_cast<int>(dt))) [[unlikely]] {
        warn_of_milliseconds("dt");
    }
    return dt;
}

} // namespace solid2d::python
