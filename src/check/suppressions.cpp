#include "check/suppressions.hpp"

#include "base/errors.hpp"
#include "check/check.hpp"
#include "check/things.hpp"
#include "level/words.hpp"

namespace solid2d::detail::checker {
namespace {

/// The value is true for every kind, or names kinds with commas between.
Result<bool> lists(const Property& value, FindingKind kind) {
    if (const std::optional<bool> truth = truth_of(value)) {
        return *truth;
    }
    bool found = false;
    for (std::string_view rest = *std::get_if<std::string>(&value); !rest.empty();) {
        const std::string_view name = rest.substr(0, rest.find(','));
        rest.remove_prefix(std::min(name.size() + 1, rest.size()));
        const Result<FindingKind> named = kind_named(name);
        if (!named) {
            return at("property solid2d.allow", named.error());
        }
        found = found || named.value() == kind;
    }
    return found;
}

bool accepts_by_name(const LevelData& level, const Subject& subject, FindingKind kind) {
    switch (kind) {
    case FindingKind::ghost:
    case FindingKind::gap:
        return mentions(subject, {"secret"});
    case FindingKind::invisible_wall:
        return mentions(subject, {"secret", "invisible"});
    case FindingKind::trap:
        return is_hazard(level, subject);
    default:
        return false;
    }
}

} // namespace

Result<Suppressions> Suppressions::read(const Level& level, std::span<const FindingKind> everywhere) {
    const LevelData& data = LevelAccess::data(level);
    Suppressions suppressions;
    std::optional<Error> error;
    for (std::size_t index = 0; index < words_of<FindingKind>.size(); ++index) {
        const auto kind = static_cast<FindingKind>(index);
        const auto allows = [&](const auto& property) {
            const Result<bool> allowed = is_setting(property.first, "allow") ? lists(property.second, kind) : false;
            error = allowed.ok() ? error : allowed.error();
            return allowed.value_or(false);
        };
        std::vector<Aabb> areas = boxes_of(things_where(data, [&](const Subject& subject) {
            return (subject.properties != nullptr && std::ranges::any_of(*subject.properties, allows)) ||
                   accepts_by_name(data, subject, kind);
        }));
        if (std::ranges::any_of(level.properties(), allows) ||
            std::ranges::find(everywhere, kind) != everywhere.end()) {
            areas = {whole_world.grown(max_coordinate)};
        }
        suppressions.areas_[index] = BoxIndex(areas);
    }
    if (error) {
        return *error;
    }
    return suppressions;
}

} // namespace solid2d::detail::checker
