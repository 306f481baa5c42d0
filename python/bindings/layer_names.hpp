// The names that a world gives to the bits of `layer` and `mask`. The core, and so a snapshot, knows only the bits.
#pragma once

#include "values.hpp"

namespace solid2d::python {

using Layers = Typed<"Layers">;

class LayerNames {
public:
    LayerNames() = default;
    /// From the names of bit 0, bit 1 and so on.
    explicit LayerNames(nb::handle names);

    /// Of an int, a name, or an iterable of names.
    [[nodiscard]] std::uint32_t bits(nb::handle layers, const char* argument) const;
    [[nodiscard]] std::vector<std::string> names(std::uint32_t bits) const;
    /// Puts bits in the place of the names given for `layer`, `mask` and `report_mask`.
    const nb::dict& resolve(const nb::dict& keywords) const; // NOLINT(modernize-use-nodiscard)

private:
    [[nodiscard]] std::uint32_t bit(nb::handle name, const char* argument) const;

    std::vector<std::string> names_;
};

} // namespace solid2d::python
