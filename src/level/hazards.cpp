#include "level/hazards.hpp"

#include "level/words.hpp"

#include <algorithm>

namespace solid2d::detail {

bool mentions(const Subject& subject, std::initializer_list<std::string_view> words) {
    const auto has_word = [&](std::string_view name) {
        const std::string plain = folded(name);
        return std::ranges::any_of(words, [&](std::string_view word) { return plain.find(word) != std::string::npos; });
    };
    const auto says_so = [&](const auto& property) {
        return has_word(property.first) && truth_of(property.second).value_or(false);
    };
    return has_word(subject.name) || std::ranges::any_of(subject.classes, has_word) ||
           (subject.properties != nullptr && std::ranges::any_of(*subject.properties, says_so));
}

bool is_hazard(const Subject& subject) {
    const auto is_saw = [](std::string_view name) { return folded(name) == "saw"; };
    return mentions(subject, {"spike", "lava", "hazard", "lethal", "death", "deadly", "danger", "damage", "hurt"}) ||
           is_saw(subject.name) || std::ranges::any_of(subject.classes, is_saw);
}

bool is_hazard(const Subject& subject, std::span<const LevelSelector> selectors) {
    return is_hazard(subject) || std::ranges::any_of(selectors, [&](const auto& one) { return one.matches(subject); });
}

} // namespace solid2d::detail
