#include "level/hazards.hpp"

#include "level/vocabulary.hpp"
#include "level/words.hpp"

#include <algorithm>

namespace solid2d::detail {

bool mentions(const Subject& subject, std::initializer_list<std::string_view> stems) {
    const auto has_word = [&](std::string_view name) { return has_stem(name, stems); };
    const auto says_so = [&](const auto& property) {
        return has_word(property.first) && truth_of(property.second).value_or(false);
    };
    return has_word(subject.name) || std::ranges::any_of(subject.classes, has_word) ||
           (subject.properties != nullptr && std::ranges::any_of(*subject.properties, says_so));
}

bool is_hazard(const LevelData& level, const Subject& subject) {
    const auto picks = [&](const LevelSelector& selector) { return selector.matches(subject); };
    const auto is_saw = [](std::string_view name) { return folded(name) == "saw"; };
    return mentions(subject, {"spike", "lava", "hazard", "lethal", "death", "deadly", "danger", "damage", "hurt"}) ||
           is_saw(subject.name) || std::ranges::any_of(subject.classes, is_saw) ||
           (level.hazards && std::ranges::any_of(*level.hazards, picks));
}

} // namespace solid2d::detail
