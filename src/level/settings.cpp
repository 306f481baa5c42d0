#include "level/settings.hpp"

#include "base/set_field.hpp"
#include "level/setting_rules.hpp"
#include "level/words.hpp"

namespace solid2d::detail {
namespace {

/// Without `solid2d`, and with no dots or underscores, since LDtk allows only the one and Tiled suggests the other.
std::optional<std::string> setting_in(std::string_view property) {
    constexpr std::string_view prefix = "solid2d";
    std::string name = folded(property);
    std::erase(name, '.');
    return name.starts_with(prefix) ? std::optional(name.substr(prefix.size())) : std::nullopt;
}

template <class T> Result<> assign(T& out, std::string_view property, std::string_view part, const Property& value);

/// Empty if the struct has no field that `name` starts with and `wanted` accepts.
template <class T>
std::optional<Result<>> assign_field(T& out, std::string_view property, std::string_view name, const Property& value,
                                     auto wanted) {
    std::optional<Result<>> done;
    for_each_field<T>([&]<class Field>(Field field) {
        if constexpr (wanted(Field::name)) {
            if (const std::string own = folded(Field::name); name.starts_with(own)) {
                done.emplace(assign(field(out), property, name.substr(own.size()), value));
            }
        }
    });
    return done;
}

template <class T> Result<> assign(T& out, std::string_view property, std::string_view part, const Property& value) {
    if constexpr (is_optional<T>) {
        return assign(out ? *out : out.emplace(), property, part, value);
    } else if constexpr (std::is_same_v<T, Zone>) {
        auto done = assign_field(out, property, part, value, [](std::string_view) { return true; });
        return done ? std::move(*done)
                    : bad_data("{} is none of zone.current, zone.gravity_scale, zone.drag and zone.swim", property);
    } else if constexpr (std::is_same_v<T, Vec2>) {
        // A number alone is across the screen, as most belts and winds are.
        return assign(part == "y" ? out.y : out.x, property, part == "x" || part == "y" ? "" : part, value);
    } else {
        return part.empty() ? convert_property(property, value, out) : bad_data("{} is no setting", property);
    }
}

Result<> read_settings(const Properties& properties, BodyDef& def) {
    constexpr auto is_for_levels = [](std::string_view name) {
        return std::ranges::count(
                   std::to_array<std::string_view>({"restitution", "friction", "drag", "mass", "carries", "grip",
                                                    "spring", "surface_velocity", "zone", "angular_velocity"}),
                   name) != 0;
    };
    for (const auto& [property, value] : properties) {
        if (const std::optional<std::string> name = setting_in(property)) {
            if (auto done = assign_field(def, property, *name, value, is_for_levels); done && !*done) {
                return std::move(*done);
            }
        }
    }
    return within_limits<setting_rules>(def) ? Result<>{} : first_beyond_limits<setting_rules>(def);
}

bool has_settings(const Properties& properties) {
    return std::ranges::any_of(properties, [](const auto& entry) { return setting_in(entry.first).has_value(); });
}

Surface surface_in(const BodyDef& def) {
    return {def.grip, def.spring, def.surface_velocity};
}

template <class Parts>
Result<BodyDef> settings_for(const Properties& layer, const Properties& own, const Parts& parts) {
    BodyDef alone;
    BodyDef both;
    for (const auto& [properties, def] : {std::pair(&own, &alone), {&layer, &both}, {&own, &both}}) {
        if (Result<> read = read_settings(*properties, *def); !read) {
            return read.error();
        }
    }
    if (surface_in(alone) != Surface{} && std::ranges::none_of(parts, is_blocking, &Parts::value_type::kind)) {
        return bad_data("grip, spring and surface_velocity are for solids and one-ways, and it is neither");
    }
    if (alone.zone && std::ranges::count(parts, ColliderKind::trigger, &Parts::value_type::kind) == 0) {
        return bad_data("a zone is for triggers, and it is none");
    }
    return both;
}

} // namespace

bool is_zone_property(std::string_view property) {
    return setting_in(property).value_or("").starts_with("zone");
}

Result<> give_settings(const Properties& layer, TileType& tile) {
    if (tile.parts.empty() || (!has_settings(layer) && !has_settings(tile.properties))) {
        return {};
    }
    const Result<BodyDef> def = settings_for(layer, tile.properties, tile.parts);
    if (!def) {
        return def.error();
    }
    if (def->restitution || def->friction > 0 || def->drag > 0 || def->mass) {
        return bad_data("restitution, friction, drag and mass are for objects that become dynamic bodies. A tile has "
                        "grip, spring or zone.drag");
    }
    if (def->angular_velocity != 0) {
        return bad_data("angular_velocity is for objects, since a tile cannot turn");
    }
    for (const TilePart& part : tile.parts) {
        tile.surface = is_blocking(part.kind) ? surface_in(*def) : tile.surface;
        tile.zone = part.kind == ColliderKind::trigger ? def->zone : tile.zone;
    }
    return {};
}

Result<> give_settings(const Properties& layer, const Properties& own, std::span<ObjectCollider> parts) {
    if (parts.empty() || (!has_settings(layer) && !has_settings(own))) {
        return {};
    }
    const Result<BodyDef> all = settings_for(layer, own, parts);
    if (!all) {
        return all.error();
    }
    for (ObjectCollider& part : parts) {
        BodyDef def = *all;
        def.zone = part.kind == ColliderKind::trigger ? def.zone : std::nullopt;
        if (!is_blocking(part.kind)) {
            def.grip = 1;
            def.spring = 0;
            def.surface_velocity = {};
        }
        part.settings = std::make_shared<const BodyDef>(std::move(def));
    }
    return {};
}

} // namespace solid2d::detail
