#pragma once

#include "formats/document.hpp"

namespace solid2d::detail {

/// Fills an empty document. The <tile> children of Tiled's <data> and <chunk> become one array, "#cells".
void parse_xml(std::string_view bytes, Document& document);

} // namespace solid2d::detail
