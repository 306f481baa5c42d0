// The words by which authors say what is solid.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>

namespace solid2d::detail {

enum class Meaning : std::uint8_t {
    nothing,
    solid,
    one_way,
    ladder,
    trigger,
    slope_up,    ///< A floor like `/`.
    slope_down,  ///< A floor like `\`.
    slope_left,  ///< Some mean `/` by it and some `\`. Without evidence it is `/`.
    slope_right, ///< Without evidence it is `\`.
    slope,       ///< Without evidence it is a block.
    water,
    platform,
    ground,   ///< Solid if the level is seen from the side, and walked on if it is seen from above.
    floor,    ///< The same, less surely.
    material, ///< The same, but a layer of it may as well be tufts and pebbles.
    scenery,
    hazard,
    spawn,
    actor,     ///< Its tile's shapes are a hit box, not a wall.
    helper,    ///< A shape on a tile that is there for something other than collision.
    body_type, ///< A property whose value is `static` on what is solid.
};

/// Where a name stands, which says how much of it must be a word. `Wall_Mossy` on an IntGrid is a wall, but an object
/// called `WallText` is a text.
enum class NameOf : std::uint8_t { layer, value, thing };

struct Sense {
    Meaning meaning = Meaning::nothing;
    bool is_plain = false; ///< The whole name is one of the surest words, so it needs no other evidence.
};

/// What a name or a class says, in the singular or the plural.
[[nodiscard]] Sense sense_of(std::string_view name, NameOf owner);
[[nodiscard]] Meaning meaning_of_property(std::string_view name);
/// What the text of a property such as `collision` says. `scenery` is no collider.
[[nodiscard]] Meaning meaning_of_collision_text(std::string_view characters);

/// Whether one of these lower-case stems is anywhere in the name, as `spike` is in `floorspikes`. Words that only look
/// related, such as `damaged` and `outdoor`, do not count.
[[nodiscard]] bool has_stem(std::string_view name, std::initializer_list<std::string_view> stems);
/// Whether the name says that it is only the picture of such a thing, or none: `Lava Background`, `no damage`.
[[nodiscard]] bool disowns_stem(std::string_view name, std::initializer_list<std::string_view> stems);
/// `Lava`, `Checkpoint` or `Level_Exit`, which nobody means as a wall.
[[nodiscard]] bool names_an_area(std::string_view name);

/// The rank of a name such as `knight spawn`, which could as well be a monster's.
inline constexpr std::size_t doubtful_spawn_rank = 1000;
/// On such a layer, `start` is a button.
[[nodiscard]] bool names_a_menu(std::string_view layer);
/// The lower, the more surely this names the spawn. Empty for any other name.
[[nodiscard]] std::optional<std::size_t> spawn_rank(std::string_view name);

} // namespace solid2d::detail
