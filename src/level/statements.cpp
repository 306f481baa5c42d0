#include "level/statements.hpp"

#include "level/settings.hpp"
#include "level/user_rules.hpp"
#include "level/words.hpp"

#include <algorithm>
#include <array>

namespace solid2d::detail {
namespace {

const char* noun_for(const Subject& subject) {
    constexpr std::array noun_of_kind{"layer", "tile", "value", "object", "shape"};
    return noun_of_kind[static_cast<std::size_t>(subject.kind)];
}

std::optional<Statement> statement_in_text(Meaning meaning, const std::string& rule, const std::string& word) {
    const std::string whole_rule = format_text("{}={}", rule, word);
    if (meaning == Meaning::body_type) {
        return Statement{folded(word) == "static" ? Meaning::solid : Meaning::actor, true, whole_rule};
    }
    if (const auto direction = meaning == Meaning::one_way ? direction_named(word) : std::nullopt) {
        return Statement{meaning, true, rule, direction};
    }
    if (meaning == Meaning::actor) {
        return Statement{meaning, truth_of_word(word).value_or(true), rule};
    }
    const Meaning said = meaning == Meaning::solid ? meaning_of_collision_text(word) : Meaning::nothing;
    if (said == Meaning::nothing) {
        return std::nullopt;
    }
    return said == Meaning::scenery ? Statement{Meaning::solid, false, whole_rule} : Statement{said, true, whole_rule};
}

std::optional<Statement> statement_in(const Subject& subject, const std::string& name, const Property& stated) {
    if (is_zone_property(name)) {
        return Statement{Meaning::trigger, true, format_text("{} property solid2d.zone", noun_for(subject))};
    }
    const Meaning meaning = meaning_of_property(name);
    if (meaning == Meaning::nothing) {
        return std::nullopt;
    }
    const auto enum_word = subject.properties->find(name + enum_word_suffix);
    const Property& value = enum_word != subject.properties->end() ? enum_word->second : stated;
    const std::string rule = format_text("{} property {}", noun_for(subject), name);
    const auto* word = std::get_if<std::string>(&value);
    if (auto said = word != nullptr && !word->empty() ? statement_in_text(meaning, rule, *word) : std::nullopt) {
        return said;
    }
    if (const auto truth = truth_of(value)) {
        return Statement{meaning, *truth, *truth ? rule : rule + "=false"};
    }
    return std::nullopt;
}

} // namespace

Statements::Statements(const Subject& subject) {
    const bool is_value = subject.kind == Subject::Kind::value;
    const NameOf owner = is_value                               ? NameOf::value
                         : subject.kind == Subject::Kind::layer ? NameOf::layer
                                                                : NameOf::thing;
    const auto add = [&](const char* field, std::string_view word) {
        if (const Sense sense = sense_of(word, owner); sense.meaning != Meaning::nothing) {
            names.push_back({sense, format_text("{} {} {}", noun_for(subject), field, word)});
        }
    };
    for (const std::string& class_name : subject.classes) {
        add(is_value ? "group" : "class", class_name);
    }
    add("name", subject.name);
    if (subject.properties == nullptr) {
        return;
    }
    for (const auto& [key, value] : *subject.properties) {
        if (auto said = statement_in(subject, key, value)) {
            properties.push_back(std::move(*said));
        }
    }
}

const Statement* Statements::property(Meaning meaning, bool truth) const {
    const auto found = std::ranges::find_if(
        properties, [&](const Statement& said) { return said.meaning == meaning && said.truth == truth; });
    return found == properties.end() ? nullptr : &*found;
}

const MeaningfulName* Statements::name(Meaning meaning) const {
    const MeaningfulName* best = nullptr;
    for (const MeaningfulName& one : names) {
        if (one.sense.meaning == meaning && (best == nullptr || (one.sense.is_plain && !best->sense.is_plain))) {
            best = &one;
        }
    }
    return best;
}

const MeaningfulName* Statements::name(std::initializer_list<Meaning> meanings) const {
    for (const Meaning meaning : meanings) {
        if (const MeaningfulName* found = name(meaning)) {
            return found;
        }
    }
    return nullptr;
}

} // namespace solid2d::detail
