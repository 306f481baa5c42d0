// JSON, in and out. nlohmann-json is slow to compile, so no header includes it.
#pragma once

#include "formats/document.hpp"

namespace solid2d::detail {

/// The first character after any byte-order mark and blanks, in UTF-8 or UTF-16; 0 if there is none.
[[nodiscard]] char first_character(std::string_view bytes);

/// Fills an empty document from UTF-8, with or without a byte-order mark. An error has its line and column.
///
///     Document document{"scene.json"};
///     parse_json(bytes, document);
///     const double dt = document.root()["dt"].number_or(1.0 / 60);
///     if (document.failed()) { return document.error(); }
void parse_json(std::string_view bytes, Document& document, Document::Syntax syntax = Document::Syntax::json);

/// A finite number as JSON writes it, in any locale.
[[nodiscard]] std::optional<double> parse_number(std::string_view characters);
/// Two of those with a separator between them: "12x24".
[[nodiscard]] std::optional<Vec2> parse_pair(std::string_view characters, char separator);

/// Takes a whole number in decimal, perhaps with a minus, from the front of the text. Nothing if there is none.
[[nodiscard]] std::optional<std::int64_t> take_integer(std::string_view& rest);

/// A finite number in the fewest digits that read back exactly.
[[nodiscard]] std::string json_number(double value);
/// Quoted and escaped. Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string json_string(std::string_view characters);

} // namespace solid2d::detail
