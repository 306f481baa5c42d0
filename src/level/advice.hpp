// A level's warnings, with its advice in the terms of the place where it is read.
#pragma once

#include <solid2d/level.hpp>

namespace solid2d::detail {

enum class Terms : std::uint8_t { cpp, python, javascript, json, command };

/// What to type there for one selector: `--solid layer:Ground` or `solid="layer:Ground"`.
[[nodiscard]] std::string rule_in(Terms terms, std::string_view option, std::string_view selector);
[[nodiscard]] std::string advice_in(Terms terms, const LevelAdvice& advice);
/// Level::warnings() has those for C++.
[[nodiscard]] std::vector<std::string> warnings_in(Terms terms, const Level& level);

} // namespace solid2d::detail
