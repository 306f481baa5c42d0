// What the settings of bodies and tiles may be. One row serves a BodyDef and a TileDef that have the same setting.
#pragma once

#include "base/limits.hpp"

namespace solid2d::detail {

constexpr unsigned bit_of(BodyType type) {
    return 1U << static_cast<unsigned>(type);
}

inline constexpr unsigned any_body = ~0U;
inline constexpr unsigned dynamic_bodies = bit_of(BodyType::dynamic);
inline constexpr unsigned solid_bodies = bit_of(BodyType::static_) | bit_of(BodyType::kinematic);
inline constexpr unsigned driven_bodies = bit_of(BodyType::kinematic) | bit_of(BodyType::trigger);

struct SettingRule {
    std::string_view name;
    unsigned types = any_body; ///< A new body of another type must leave the setting at its default.
    double lowest = 0;
    double highest = 0;
    /// A change is refused for another type too. Otherwise a body may keep the setting for a type that it takes later.
    bool strict = false;
};

/// A row for each number, and for any other setting that is not for every type of body.
inline constexpr auto setting_rules = std::to_array<SettingRule>({
    {"position", any_body, -max_coordinate, max_coordinate},
    {"velocity", any_body, -max_speed, max_speed},
    {"one_way", solid_bodies},
    {"ladder", solid_bodies},
    {"surface_velocity", solid_bodies, -max_speed, max_speed},
    {"pushable", dynamic_bodies},
    {"gravity_scale", any_body, -max_speed, max_speed},
    {"max_fall_speed", any_body, 0, max_speed},
    {"sort_offset", any_body, -max_coordinate, max_coordinate},
    {"restitution", dynamic_bodies, 0, 1, true},
    {"friction", dynamic_bodies, 0, 1000, true},
    {"drag", dynamic_bodies, 0, 1e6, true},
    {"mass", dynamic_bodies, 1e-9, 1e9, true},
    {"carries", dynamic_bodies | bit_of(BodyType::character), 0, 0, true},
    {"grip", solid_bodies, 0, 1000, true},
    {"spring", solid_bodies, 0, max_speed, true},
    {"zone", bit_of(BodyType::trigger), 0, 0, true},
    {"current", any_body, -max_speed, max_speed},
    {"angle", solid_bodies | driven_bodies, -max_angle, max_angle, true},
    {"angular_velocity", driven_bodies, -max_angular_velocity, max_angular_velocity, true},
    {"path", driven_bodies, 0, 0, true},
    {"points", any_body, -max_coordinate, max_coordinate},
    {"speed", any_body, 0, max_speed},
    {"wait", any_body, 0, max_dt},
});

} // namespace solid2d::detail
