#include "store/body_settings.hpp"

#include "level/setting_rules.hpp"

namespace solid2d::detail {
namespace {

SOLID2D_COLD Error misplaced(const SettingRule& rule) {
    std::string types;
    for (unsigned type = 0; type < words_of<BodyType>.size(); ++type) {
        if ((rule.types >> type & 1) != 0) {
            types.append(types.empty() ? "" : " or ").append(words_of<BodyType>[type]);
        }
    }
    return bad_argument("{} is for bodies of type {}", rule.name, types);
}

/// Calls `visit(field)` for each setting that `Store` has a member for. The name and the user data are kept apart.
template <class Store> SOLID2D_HOT void for_each_setting_in(auto&& visit) {
    for_each_field<BodyChange>([&]<class Field>(Field field) {
        if constexpr (Field::name != "name" && Field::name != "user_data") {
            static_assert(FieldOf<Field, Body> != FieldOf<Field, BodyExtras>, "keep each setting in one of these");
            if constexpr (FieldOf<Field, Store>) {
                visit(field);
            }
        }
    });
}

/// The first setting that `given(field)` picks, and that is not at its default though the body's type ignores it.
const SettingRule* first_misplaced(const BodyDef& def, auto&& given) {
    static const BodyDef plain;
    const SettingRule* broken = nullptr;
    for_each_field<BodyDef>([&]<class Field>(Field field) {
        if constexpr (has_row<setting_rules, Field>) {
            constexpr std::size_t row = row_named(setting_rules, Field::name);
            const SettingRule& rule = setting_rules[row];
            if (rule.types != any_body && !same_value(field(def), field(plain)) && is_named(def.type) &&
                ((rule.types | bit_of(BodyType::none)) & bit_of(def.type)) == 0 && given(field, rule)) {
                broken = &rule;
            }
        }
    });
    return broken;
}

Result<> check_path(const Rail& path) {
    if (path.points.size() > max_outline_points) {
        return bad_argument("path has {} points, and the limit is {}", path.points.size(), max_outline_points);
    }
    const auto differs = [&](Vec2 point) { return extent(point - path.points[0]) >= min_size; };
    return std::ranges::any_of(path.points, differs) ? Result<>{} : bad_argument("path needs two different points");
}

Result<> check_body(const Space& space, const BodyDef& def) {
    if (!within_limits<setting_rules>(def)) {
        return first_beyond_limits<setting_rules>(def);
    }
    if (def.angle != 0 && is_mover_type(def.type)) {
        return bad_argument("angle must be 0 for a character or a dynamic body, which stay upright");
    }
    Result<> checked = def.shape.validate();
    if (checked && def.path) {
        checked = check_path(*def.path);
    }
    if (!checked || !def.parent) {
        return checked;
    }
    if (Result<> fits = check_parent(space, def.type, def.parent); !fits) {
        return fits;
    }
    const Vec2 position = space.bodies[def.parent.index].position + def.position;
    return within(position, max_coordinate) ? Result<>{} : out_of_range("position", position, max_coordinate);
}

} // namespace

Result<> check_parent(const Space& space, BodyType type, BodyId parent) {
    if (!space.contains(parent)) {
        return stale("parent", parent);
    }
    const Body& body = space.bodies[parent.index];
    if (type != BodyType::trigger && type != BodyType::dynamic && type != BodyType::none) {
        return bad_argument("parent: only a trigger or a dynamic body can have one");
    }
    if (type == BodyType::dynamic && body.type != BodyType::character) {
        return bad_argument("parent: only a character can hold a dynamic body");
    }
    return space.extras_of(body).parent == no_index
               ? Result<>{}
               : bad_argument("parent has a parent itself: follow that body instead");
}

// On a new body, a setting that its type ignores is a mistake. One that changes type keeps its settings for later.
Result<> check_new_body(const Space& space, const BodyDef& def) {
    const SettingRule* broken = first_misplaced(def, [](auto, const SettingRule&) { return true; });
    return broken != nullptr ? misplaced(*broken) : check_body(space, def);
}

Result<> check_changed_body(const Space& space, const BodyDef& def, const BodyChange& change) {
    const SettingRule* broken =
        first_misplaced(def, [&]<class Field>([[maybe_unused]] Field field, const SettingRule& rule) {
            if constexpr (FieldOf<Field, BodyChange>) {
                return rule.strict && field(change).has_value();
            }
            return false;
        });
    return broken != nullptr ? misplaced(*broken) : check_body(space, def);
}

bool needs_extras(const BodyDef& def) {
    static const BodyExtras plain;
    bool needs = static_cast<bool>(def.parent);
    for_each_setting_in<BodyExtras>([&](auto field) { needs = needs || !same_value(field(def), field(plain)); });
    return needs;
}

void store_settings(const BodyDef& def, Body& body) {
    for_each_setting_in<Body>([&](auto field) { field(body) = field(def); });
}

void store_settings(const BodyDef& def, BodyExtras& extras) {
    for_each_setting_in<BodyExtras>([&](auto field) { field(extras) = field(def); });
}

BodyDef nameless_def(const Space& space, std::uint32_t slot) {
    const Body& body = space.bodies[slot];
    const BodyExtras& extras = space.extras_of(body);
    const bool follows = extras.parent != no_index;
    BodyDef def{.position = follows ? extras.anchor : body.position,
                .shape = ShapeAccess::valid(extras.outline) ? extras.outline : space.shape_of(body),
                .velocity = body.velocity,
                .user_data = space.identities[slot].user_data,
                .parent = follows ? space.id_of(extras.parent) : BodyId{}};
    for_each_setting_in<Body>([&](auto field) { field(def) = field(body); });
    for_each_setting_in<BodyExtras>([&](auto field) { field(def) = field(extras); });
    return def;
}

void apply_change(BodyDef& def, const BodyChange& change) {
    static_assert(field_count<BodyDef> == field_count<BodyChange> + 4,
                  "a BodyChange has every field of a BodyDef but position, shape, velocity and parent");
    for_each_field<BodyChange>([&]<class Field>(Field field) {
        if (Field::name != "name" && field(change)) {
            field(def) = *field(change); // NOLINT(bugprone-optional-value-conversion): few of them are optionals.
        }
    });
}

} // namespace solid2d::detail
