#include "level/hazards.hpp"

#include "level/vocabulary.hpp"
#include "level/words.hpp"

#include <algorithm>

namespace solid2d::detail {
namespace {

bool any_name_of(const Subject& subject, const auto& has_word) {
    const auto says_so = [&](const auto& property) {
        return has_word(property.first) && truth_of(property.second).value_or(false);
    };
    return has_word(subject.name) || std::ranges::any_of(subject.classes, has_word) ||
           (subject.properties != nullptr && std::ranges::any_of(*subject.properties, says_so));
}

bool names_a_hazard(std::string_view name) {
    const std::initializer_list<std::string_view> stems{"spike",  "lava",   "hazard", "lethal", "death",
                                                        "deadly", "danger", "damage", "hurt"};
    return has_stem(name, stems) && !disowns_stem(name, stems);
}

} // namespace

bool mentions(const Subject& subject, std::initializer_list<std::string_view> stems) {
    return any_name_of(subject, [&](std::string_view name) { return has_stem(name, stems); });
}

bool is_hazard(const LevelData& level, const Subject& subject) {
    const auto picks = [&](const LevelSelector& selector) { return selector.matches(subject); };
    const auto is_saw = [](std::string_view name) { return folded(name) == "saw"; };
    return any_name_of(subject, names_a_hazard) || is_saw(subject.name) ||
           std::ranges::any_of(subject.classes, is_saw) ||
           (level.hazards && std::ranges::any_of(*level.hazards, picks));
}

} // namespace solid2d::detail
