// The words by which authors say what is solid, and how names are compared and shown.
#pragma once

#include "base/errors.hpp"

#include <solid2d/collider.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace solid2d::detail {

enum class Meaning : std::uint8_t {
    nothing,
    solid,
    one_way,
    ladder,
    trigger,
    rising_slope,  ///< A floor like `/`.
    falling_slope, ///< A floor like `\`.
    water,
    platform,
    spawn,
    actor,     ///< Its tile's shapes are a hit box, not a wall.
    helper,    ///< A shape on a tile that is there for something other than collision.
    body_type, ///< A property whose value is `static` on what is solid.
};

/// Lower case, without spaces, `_` and `-`: the form in which names are compared.
[[nodiscard]] std::string folded(std::string_view name);

/// What the name or class of a layer, tile, value, shape or object says, in the singular or the plural.
[[nodiscard]] Meaning meaning_of_name(std::string_view name);
[[nodiscard]] Meaning meaning_of_property(std::string_view name);
/// The lower, the more surely this names the spawn. Empty for any other name.
[[nodiscard]] std::optional<std::size_t> spawn_rank(std::string_view name);

/// A boolean, a number, or one of them saved as text. Empty for other text.
[[nodiscard]] std::optional<bool> truth_of(const Property& value);
[[nodiscard]] std::optional<bool> truth_of_word(std::string_view characters);

/// The first few distinct names, quoted, with commas between.
[[nodiscard]] std::string listed(const std::vector<std::string_view>& names);

} // namespace solid2d::detail
