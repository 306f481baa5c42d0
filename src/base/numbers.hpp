// Arithmetic on single numbers, written so that it compiles without branches.
#pragma once

#include "base/compiler.hpp"

#include <cmath>
#include <cstdint>
#include <limits>

namespace solid2d::detail {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

// By value, unlike std::min and std::max, so that each is one instruction and never a branch.
template <class T> SOLID2D_HOT T smaller(T a, T b) {
    return a < b ? a : b;
}

template <class T> SOLID2D_HOT T larger(T a, T b) {
    return a > b ? a : b;
}

/// larger(value, 0.0), which GCC would turn into a branch, for where the sign cannot be predicted.
SOLID2D_HOT double positive_part(double value) {
    return (value + std::abs(value)) * 0.5;
}

/// floor() for a value that fits; baseline x86-64 has no instruction for it.
SOLID2D_HOT std::int32_t floor_to_int(double value) {
    const auto truncated = static_cast<std::int32_t>(value);
    return truncated - static_cast<std::int32_t>(value < truncated);
}

} // namespace solid2d::detail
