#include "level/rules.hpp"

#include "base/errors.hpp"
#include "level/words.hpp"

#include <algorithm>
#include <array>

namespace solid2d::detail {
namespace {

using Basis = RuleMatch::Basis;

const char* noun_for(const Subject& subject) {
    constexpr std::array nouns{"layer", "tile", "value", "object", "shape"};
    return nouns[static_cast<std::size_t>(subject.kind)];
}

/// The first of a subject's classes and its name that has this meaning, as a rule: "tile class Wall".
std::optional<std::string> word_for(const Subject& subject, Meaning meaning) {
    const bool is_value = subject.kind == Subject::Kind::value;
    for (const std::string& class_name : subject.classes) {
        if (!class_name.empty() && meaning_of_name(class_name) == meaning) {
            return format_text(is_value ? "{} group {}" : "{} class {}", noun_for(subject), class_name);
        }
    }
    if (!subject.name.empty() && meaning_of_name(subject.name) == meaning) {
        return format_text("{} name {}", noun_for(subject), subject.name);
    }
    return std::nullopt;
}

std::optional<Direction> direction_named(const Property& value) {
    constexpr std::array<std::string_view, 4> names{"up", "down", "left", "right"};
    const auto* word = std::get_if<std::string>(&value);
    const auto index = std::ranges::find(names, word != nullptr ? folded(*word) : "") - names.begin();
    return index == std::ssize(names) ? std::nullopt : std::optional{static_cast<Direction>(index)};
}

/// What one property says, about the kind of collider that its name means.
struct Statement {
    Meaning meaning = Meaning::nothing;
    bool truth = false;
    std::string rule{};
    std::optional<Direction> direction{};
};

std::vector<Statement> statements_on(const Subject& subject) {
    std::vector<Statement> statements;
    if (subject.properties == nullptr) {
        return statements;
    }
    for (const auto& [name, value] : *subject.properties) {
        const Meaning meaning = meaning_of_property(name);
        if (meaning == Meaning::nothing) {
            continue;
        }
        const std::string rule = format_text("{} property {}", noun_for(subject), name);
        const auto* word = std::get_if<std::string>(&value);
        const auto direction = meaning == Meaning::one_way ? direction_named(value) : std::nullopt;
        if (meaning == Meaning::body_type && word != nullptr && !word->empty()) {
            statements.push_back(
                {folded(*word) == "static" ? Meaning::solid : Meaning::actor, true, format_text("{}={}", rule, *word)});
        } else if (direction || (meaning == Meaning::actor && word != nullptr && !word->empty())) {
            statements.push_back({meaning, truth_of(value).value_or(true), rule, direction});
        } else if (const auto truth = truth_of(value)) {
            statements.push_back({meaning, *truth, rule});
        }
    }
    return statements;
}

/// Weighs what is said of a thing, from the strongest word to the weakest. `ladder = false` does not decide
/// anything, since a class's defaults put it on every wall, but no weaker word can then make a ladder.
class Hearing {
public:
    std::optional<RuleMatch> by_properties(const Subject& subject) {
        const std::vector<Statement> statements = statements_on(subject);
        const auto find = [&](Meaning meaning, bool truth) -> const Statement* {
            const auto found = std::ranges::find_if(
                statements, [&](const Statement& said) { return said.meaning == meaning && said.truth == truth; });
            return found == statements.end() ? nullptr : &*found;
        };
        const Statement* actor = find(Meaning::actor, true);
        actor_rule_ = actor != nullptr ? actor->rule : actor_rule_;
        for (const Meaning meaning : {Meaning::trigger, Meaning::ladder, Meaning::one_way, Meaning::solid}) {
            if (const Statement* denial = find(meaning, false)) {
                denied_ |= bit_of(meaning);
                if (meaning == Meaning::solid) {
                    return RuleMatch{Basis::property, ColliderKind::none, format_text("{}=false", denial->rule)};
                }
            } else if (const Statement* said = find(meaning, true); said != nullptr && admits(meaning)) {
                return RuleMatch{Basis::property, kind_of(meaning), said->rule, said->direction};
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<RuleMatch> by_name(const Subject& subject,
                                                   std::initializer_list<Meaning> meanings) const {
        for (const Meaning meaning : meanings) {
            if (const auto rule = word_for(subject, meaning); rule && admits(meaning)) {
                return RuleMatch{Basis::name, kind_of(meaning), *rule};
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] const std::optional<std::string>& actor_rule() const { return actor_rule_; }

private:
    static unsigned bit_of(Meaning meaning) { return 1U << static_cast<unsigned>(meaning); }
    [[nodiscard]] bool denied(Meaning meaning) const { return (denied_ & bit_of(meaning)) != 0; }
    /// What is said not to be one-way, among one-ways, is solid.
    [[nodiscard]] bool admits(Meaning meaning) const { return meaning == Meaning::one_way || !denied(meaning); }

    [[nodiscard]] ColliderKind kind_of(Meaning meaning) const {
        switch (meaning) {
        case Meaning::one_way:
        case Meaning::platform:
            return denied(Meaning::one_way) ? ColliderKind::solid : ColliderKind::one_way;
        case Meaning::ladder:
            return ColliderKind::ladder;
        case Meaning::trigger:
            return ColliderKind::trigger;
        case Meaning::solid:
        case Meaning::rising_slope:
        case Meaning::falling_slope:
            return ColliderKind::solid;
        default:
            return ColliderKind::none;
        }
    }

    unsigned denied_ = 0;
    std::optional<std::string> actor_rule_;
};

std::optional<RuleMatch> by_names(const Hearing& hearing, const Subject& thing, const Subject& layer) {
    using enum Meaning;
    if (auto own = hearing.by_name(thing, {water, ladder, one_way, rising_slope, falling_slope, solid, spawn})) {
        return own;
    }
    auto of_layer = hearing.by_name(layer, {water, ladder, one_way, solid});
    if (of_layer && of_layer->kind == ColliderKind::solid && thing.kind != Subject::Kind::value) {
        if (auto by_class = hearing.by_name({.kind = thing.kind, .classes = thing.classes}, {platform})) {
            return by_class;
        }
    }
    return of_layer;
}

RuleMatch by_drawing(const Hearing& hearing, const Subject& thing, const Subject& layer) {
    for (const auto& rule : {hearing.actor_rule(), word_for(thing, Meaning::actor), word_for(layer, Meaning::actor),
                             word_for(layer, Meaning::spawn)}) {
        if (rule) {
            return {Basis::drawn, ColliderKind::none, *rule};
        }
    }
    return {Basis::drawn, ColliderKind::solid, "tile shape"};
}

bool is_helper(const TileShape& shape) {
    return word_for(subject_of(shape.metadata, Subject::Kind::shape), Meaning::helper).has_value();
}

bool has_extent(const ObjectGeometry& geometry) {
    return geometry.form != ObjectGeometry::Form::point && geometry.form != ObjectGeometry::Form::text;
}

} // namespace

Result<std::vector<UserRule>> parse_user_rules(const LevelOptions& options) {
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
    std::vector<UserRule> rules;
    for (const List& list : lists) {
        for (const std::string& text : options.*list.selectors) {
            const Result<LevelSelector> selector = LevelSelector::parse(text);
            if (!selector) {
                return at(list.name, selector.error());
            }
            const bool per_cell = list.selectors == &LevelOptions::trigger_per_cell;
            rules.push_back(
                {selector.value(), {Basis::user, list.kind, format_text("--{} {}", list.name, text), {}, per_cell}});
        }
    }
    return rules;
}

Rules::Rules(const LevelData& level, std::span<const UserRule> user_rules) {
    const auto is_platforms = [](const Layer& layer) {
        return word_for(subject_of(layer), Meaning::platform).has_value();
    };
    platforms_are_solid_ = std::ranges::any_of(level.layers, is_platforms) && !marks_a_solid(level);
    for (const UserRule& rule : user_rules) {
        user_rules_.push_back(rule);
    }
}

// Asked before the user's rules are in, so that adding a rule never takes the floor away. Drawn shapes do not count
// either: most tiles of a `platforms` layer have none, and the few that do are its slopes.
bool Rules::marks_a_solid(const LevelData& level) const {
    const auto is_solid = [&](const Layer& layer, const Subject& thing) {
        return judge(layer, thing, Drawn::nothing).kind == ColliderKind::solid;
    };
    for (const Layer& layer : level.layers) {
        for (const PlacedTile& tile : std::span{layer.palette}.subspan(1)) {
            if (is_solid(layer, subject_of(tile))) {
                return true;
            }
        }
    }
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        const ObjectModel& model = level.object_models[i];
        if (has_extent(model.geometry) && is_solid(level.layers[model.layer], subject_of(level.objects[i], model))) {
            return true;
        }
    }
    return false;
}

const RuleMatch* Rules::user_match(const Subject& subject) const {
    const auto found =
        std::ranges::find_if(user_rules_, [&](const UserRule& rule) { return rule.selector.matches(subject); });
    return found == user_rules_.end() ? nullptr : &found->match;
}

RuleMatch Rules::judge(const Layer& layer, const Subject& thing, Drawn drawn) const {
    const RuleMatch* for_layer = user_match(subject_of(layer));
    if (for_layer != nullptr && for_layer->kind == ColliderKind::none) {
        return *for_layer;
    }
    if (const RuleMatch* for_thing = user_match(thing)) {
        return *for_thing;
    }
    if (for_layer != nullptr && !layer.decorates) {
        return *for_layer;
    }
    const Subject of_layer = layer.generated ? Subject{.kind = Subject::Kind::layer} : subject_of(layer);
    Hearing hearing;
    for (const Subject* subject : {&thing, &of_layer}) {
        if (auto match = hearing.by_properties(*subject)) {
            return *match;
        }
    }
    if (drawn == Drawn::trigger_area) {
        return {Basis::drawn, ColliderKind::trigger, "area node"};
    }
    if (auto match = by_names(hearing, thing, of_layer)) {
        return *match;
    }
    if (drawn == Drawn::tile_shapes) {
        return by_drawing(hearing, thing, of_layer);
    }
    if (const auto rule = platforms_are_solid_ ? word_for(of_layer, Meaning::platform) : std::nullopt) {
        return {Basis::platforms, ColliderKind::solid, *rule};
    }
    return {};
}

std::optional<RuleMatch> Rules::judge_shape(const RuleMatch& of_tile, const TileShape& shape) const {
    if (!has_extent(shape.geometry)) {
        return std::nullopt;
    }
    const Subject subject = subject_of(shape.metadata, Subject::Kind::shape);
    const bool switched_off = of_tile.kind == ColliderKind::none && of_tile.basis <= Basis::property;
    if (switched_off && of_tile.basis == Basis::user) {
        return of_tile;
    }
    if (const RuleMatch* for_shape = user_match(subject)) {
        return *for_shape;
    }
    Hearing hearing;
    if (auto own = hearing.by_properties(subject); own && of_tile.basis != Basis::user && !switched_off) {
        return own;
    }
    if (is_helper(shape)) {
        return std::nullopt;
    }
    if (of_tile.kind == ColliderKind::solid && of_tile.basis != Basis::user) {
        return hearing.by_name(subject, {Meaning::water, Meaning::ladder, Meaning::one_way}).value_or(of_tile);
    }
    return of_tile;
}

Drawn drawn_on(const Tile* tile) {
    const auto collides = [](const TileShape& shape) { return has_extent(shape.geometry) && !is_helper(shape); };
    return tile != nullptr && std::ranges::any_of(tile->shapes, collides) ? Drawn::tile_shapes : Drawn::nothing;
}

std::vector<Vec2> slope_outline(const Subject& thing, Vec2 size) {
    if (word_for(thing, Meaning::rising_slope)) {
        return {{0, size.y}, {size.x, 0}, size};
    }
    if (word_for(thing, Meaning::falling_slope)) {
        return {{0, 0}, size, {0, size.y}};
    }
    return {};
}

} // namespace solid2d::detail
