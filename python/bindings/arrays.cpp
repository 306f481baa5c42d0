#include "arrays.hpp"

#include "level/colliders.hpp"

#include <cstring>

namespace solid2d::python {
namespace {

template <class T> using Dense = nb::ndarray<const T, nb::c_contig, nb::device::cpu>;

template <class Array> bool view_of(nb::handle value, Array& array) {
    return PyObject_CheckBuffer(value.ptr()) != 0 && nb::try_cast(value, array);
}

template <class Array> [[noreturn]] void raise_wrong_shape(const char* name, const char* wanted, const Array& array) {
    std::string shape;
    for (std::size_t axis = 0; axis < array.ndim(); ++axis) {
        shape += (axis == 0 ? "" : ", ") + std::to_string(array.shape(axis));
    }
    raise(PyExc_ValueError,
          std::string(name) + " must have shape " + wanted + ", not (" + shape + (array.ndim() == 1 ? ",)" : ")"));
}

/// By bytes, since an array need not be aligned.
template <class T> std::vector<T> copy_of(const Dense<double>& array) {
    std::vector<T> copy(array.nbytes() / sizeof(T));
    if (!copy.empty()) {
        std::memcpy(static_cast<void*>(copy.data()), array.data(), array.nbytes());
    }
    return copy;
}

void require_room(const char* name, std::size_t rows, std::size_t columns) {
    constexpr auto limit = static_cast<std::size_t>(detail::max_layer_cells);
    if (columns != 0 && rows > limit / columns) {
        raise(PyExc_ValueError, std::string(name) + ": " + std::to_string(rows) + " rows of " +
                                    std::to_string(columns) + " are past the limit of " + std::to_string(limit) +
                                    " cells in a layer");
    }
}

void read_row(nb::handle row, const char* name, std::vector<std::uint32_t>& cells) {
    // tolist() turns a row of a NumPy array into ints many times faster than iterating does.
    for (const nb::handle id : read_items(nb::hasattr(row, "tolist") ? row.attr("tolist")() : nb::borrow(row), name)) {
        cells.push_back(static_cast<std::uint32_t>(read_integer(id, name, 0, UINT32_MAX)));
    }
}

nb::object numpy_empty(nb::handle shape, const char* dtype) {
    return nb::module_::import_("numpy").attr("empty")(shape, dtype);
}

} // namespace

std::vector<Vec2> read_points(nb::handle value, const char* name) {
    Dense<double> array;
    if (!view_of(value, array)) {
        return read<std::vector<Vec2>>(value, name);
    }
    if (array.size() != 0 && (array.ndim() != 2 || array.shape(1) != 2)) {
        raise_wrong_shape(name, "(n, 2)", array);
    }
    return copy_of<Vec2>(array);
}

std::vector<double> read_column(nb::handle value, const char* name, std::size_t count) {
    Dense<double> array;
    std::vector<double> column;
    if (!nb::isinstance<nb::iterable>(value)) {
        column.assign(count, read<double>(value, name));
    } else if (!view_of(value, array)) {
        read(value, name, column);
    } else if (array.ndim() == 1) {
        column = copy_of<double>(array);
    } else {
        raise_wrong_shape(name, "(n,)", array);
    }
    require_length(name, column.size(), count);
    return column;
}

void require_length(const char* name, std::size_t length, std::size_t wanted) {
    if (length != wanted) {
        raise(PyExc_ValueError,
              std::string(name) + " has " + std::to_string(length) + " entries, and needs " + std::to_string(wanted));
    }
}

Grid read_grid(nb::handle value, const char* name) {
    const nb::tuple rows = read_items(value, name);
    Grid grid;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const std::string row = name + ('[' + std::to_string(index)) + ']';
        const std::size_t before = grid.cells.size();
        require_room(name, rows.size(), nb::len_hint(rows[index]));
        read_row(rows[index], row.c_str(), grid.cells);
        grid.columns = index == 0 ? static_cast<std::int32_t>(grid.cells.size()) : grid.columns;
        require_length(row.c_str(), grid.cells.size() - before, static_cast<std::size_t>(grid.columns));
    }
    return grid;
}

Floats points_array(std::span<const Vec2> points, nb::handle out) {
    nb::object target = out.is_none() ? numpy_empty(nb::make_tuple(points.size(), 2), "float64") : nb::borrow(out);
    nb::ndarray<double, nb::device::cpu> array;
    if (!nb::try_cast(target, array, false)) {
        raise(PyExc_ValueError, "out must be a writable array of float64");
    }
    if (array.ndim() != 2 || array.shape(0) != points.size() || array.shape(1) != 2) {
        raise_wrong_shape("out", ("(" + std::to_string(points.size()) + ", 2)").c_str(), array);
    }
    double* row = array.data();
    for (const Vec2& point : points) {
        std::memcpy(row, &point.x, sizeof(double));
        std::memcpy(row + array.stride(1), &point.y, sizeof(double));
        row += array.stride(0);
    }
    return target;
}

nb::object empty_array(std::size_t length, const char* dtype) {
    return numpy_empty(nb::int_(length), dtype);
}

void require_numpy() {
    nb::module_::import_("numpy");
}

Typed<"MoveFlags[NDArray[bool_]]"> to_python(const std::vector<MoveFlags>& flags) {
    static const RecordType type("MoveFlags");
    std::vector<nb::object> columns;
    for_each_field<MoveFlags>([&](auto flag) { columns.push_back(column_of(flags, flag)); });
    return type.make(columns);
}

} // namespace solid2d::python
