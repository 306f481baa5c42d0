#include "level/user_rules.hpp"

#include "base/description.hpp"
#include "level/words.hpp"

#include <algorithm>
#include <array>

namespace solid2d::detail {

std::optional<Direction> direction_named(std::string_view word) {
    const WordList names = words_of<Direction>;
    const auto index = std::ranges::find(names, folded(word)) - names.begin();
    return index == std::ssize(names) ? std::nullopt : std::optional{static_cast<Direction>(index)};
}

Result<UserRules> parse_user_rules(const LevelOptions& options) {
    struct List {
        std::vector<std::string> LevelOptions::* selectors;
        const char* name;
        ColliderKind kind;
    };
    static constexpr std::array lists{
        List{&LevelOptions::ignore, "ignore", ColliderKind::none},
        List{&LevelOptions::trigger_per_cell, "trigger-per-cell", ColliderKind::trigger},
        List{&LevelOptions::trigger, "trigger", ColliderKind::trigger},
        List{&LevelOptions::ladder, "ladder", ColliderKind::ladder},
        List{&LevelOptions::one_way, "one-way", ColliderKind::one_way},
        List{&LevelOptions::solid, "solid", ColliderKind::solid},
    };
    UserRules rules;
    for (const List& list : lists) {
        for (const std::string_view text : options.*list.selectors) {
            const std::size_t colon = text.find(':');
            const auto direction = list.kind == ColliderKind::one_way && colon != std::string_view::npos
                                       ? direction_named(text.substr(0, colon))
                                       : std::nullopt;
            const Result<LevelSelector> selector = LevelSelector::parse(text.substr(direction ? colon + 1 : 0));
            if (!selector) {
                return at(list.name, selector.error());
            }
            rules.push_back({selector.value(),
                             {RuleMatch::Basis::user, list.kind, format_text("--{} {}", list.name, text), direction,
                              list.selectors == &LevelOptions::trigger_per_cell}});
        }
    }
    return rules;
}

} // namespace solid2d::detail
