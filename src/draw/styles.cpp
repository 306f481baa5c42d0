#include <solid2d/draw.hpp>

#include <algorithm>
#include <array>

namespace solid2d {

namespace {

// tests/draw/styles.cpp holds these apart as people without red, green or blue cones see them.
constexpr std::array<OverlayStyle, 13> styles{{
    {"solid", 0x56, 0xD6, 0xFF, 20},
    {"one-way", 0xFF, 0xE5, 0x2E, 56},
    {"ladder", 0x00, 0xA8, 0x74, 48},
    {"trigger", 0xE8, 0x53, 0xB2, 32},
    {"kinematic", 0xE6, 0x94, 0x00, 64},
    {"dynamic", 0x46, 0x64, 0xFF, 40},
    {"character", 0xFF, 0xFF, 0xFF, 12},
    {"none", 0x5F, 0x53, 0x6D, 0},
    {"contact", 0xE5, 0x13, 0x21, 255},
    {"velocity", 0xAD, 0xFD, 0x9E, 0},
    {"baseline", 0xFF, 0xB2, 0xB5, 0},
    {"ghost", 0xB7, 0x0C, 0x3A, 96},
    {"route", 0xAA, 0x88, 0xFF, 0},
}};
static_assert(styles.size() == static_cast<std::size_t>(OverlayRole::route) + 1);

} // namespace

std::span<const OverlayStyle> overlay_styles() {
    return styles;
}

const OverlayStyle& overlay_style(OverlayRole role) {
    return styles[std::min(static_cast<std::size_t>(role), styles.size() - 1)];
}

} // namespace solid2d
