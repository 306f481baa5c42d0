// The objects of a level that `play` brings to life: crates, coins, goals and chasers.
#pragma once

#include <solid2d/level.hpp>

#include <string>
#include <vector>

namespace solid2d::cli {

enum class PropKind : std::uint8_t { crate, coin, goal, chaser };

struct Prop {
    PropKind kind = PropKind::coin;
    std::size_t object = 0; ///< In Level::objects().
    BodyDef def{};
};

[[nodiscard]] bool is_chaser(const LevelObject& object);

/// Objects that the level itself gives a collider are left as they are.
[[nodiscard]] std::vector<Prop> props_of(const Level& level);

/// The name of the body that an object becomes, by which a scene's bodies find their art again.
[[nodiscard]] std::string prop_name(const LevelObject& object);

} // namespace solid2d::cli
