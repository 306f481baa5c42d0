// How names are compared and shown.
#pragma once

#include "base/errors.hpp"

#include <solid2d/collider.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace solid2d::detail {

/// Lower case, without spaces, `_` and `-`: the form in which names are compared.
[[nodiscard]] std::string folded(std::string_view name);

/// Whether a property is `solid2d.NAME`, or `solid2d_NAME` as LDtk must spell it. The name is folded.
[[nodiscard]] bool is_setting(std::string_view property, std::string_view name);

/// A boolean, a number, or one of them saved as text. Empty for other text.
[[nodiscard]] std::optional<bool> truth_of(const Property& value);
[[nodiscard]] std::optional<bool> truth_of_word(std::string_view characters);

/// "1 cell" or "2 cells".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);
/// The first few distinct names, quoted, with commas between.
[[nodiscard]] std::string listed(const std::vector<std::string_view>& names);

} // namespace solid2d::detail
