#include "layer_names.hpp"

namespace solid2d::python {

LayerNames::LayerNames(nb::handle names) : names_(read<std::vector<std::string>>(names, "layers")) {
    if (names_.size() > 32) {
        raise(PyExc_ValueError, "layers may have 32 names, and has " + std::to_string(names_.size()));
    }
    for (const std::string& name : names_) {
        if (std::ranges::count(names_, name) > 1) {
            raise(PyExc_ValueError, "layers has '" + name + "' twice");
        }
    }
}

std::uint32_t LayerNames::bit(nb::handle name, const char* argument) const {
    const auto wanted = read<std::string>(name, (std::string("each of ") + argument).c_str());
    const auto found = std::ranges::find(names_, wanted);
    if (found == names_.end()) {
        raise(PyExc_ValueError,
              std::string(argument) + " names '" + wanted + "', but " +
                  (names_.empty() ? std::string("no layer has a name: give them to World(layers=[...])")
                                  : std::string("the world's layers are ") + nb::repr(to_python(names_)).c_str()));
    }
    return std::uint32_t{1} << (found - names_.begin());
}

std::uint32_t LayerNames::bits(nb::handle layers, const char* argument) const {
    if (PyUnicode_Check(layers.ptr())) {
        return bit(layers, argument);
    }
    if (PyIndex_Check(layers.ptr()) != 0 || !nb::isinstance<nb::iterable>(layers)) {
        return read<std::uint32_t>(layers, argument);
    }
    std::uint32_t all = 0;
    for (const nb::handle name : read_items(layers, argument)) {
        all |= bit(name, argument);
    }
    return all;
}

std::vector<std::string> LayerNames::names(std::uint32_t bits) const {
    std::vector<std::string> found;
    for (std::size_t i = 0; i < names_.size(); ++i) {
        if ((bits >> i & 1) != 0) {
            found.push_back(names_[i]);
        }
    }
    return found;
}

const nb::dict& LayerNames::resolve(const nb::dict& keywords) const {
    for (const char* argument : {"layer", "mask", "report_mask"}) {
        const nb::object given =
            nb::borrow(keywords.empty() ? nullptr : PyDict_GetItemString(keywords.ptr(), argument));
        if (given && !given.is_none() && !PyLong_Check(given.ptr())) {
            keywords[argument] = bits(given, argument);
        }
    }
    return keywords; // NOLINT(bugprone-return-const-ref-from-parameter): it is used within the caller's expression.
}

} // namespace solid2d::python
