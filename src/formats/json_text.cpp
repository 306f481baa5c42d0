#include "formats/json.hpp"

#include <nlohmann/json.hpp>

#include <cmath>

namespace solid2d::detail {

std::string json_number(double value) {
    constexpr double largest_exact_integer = 9e15;
    if (value == std::floor(value) && std::abs(value) < largest_exact_integer) {
        return std::to_string(static_cast<std::int64_t>(value));
    }
    return nlohmann::json(value).dump();
}

std::string json_string(std::string_view characters) {
    return nlohmann::json(characters).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

} // namespace solid2d::detail
