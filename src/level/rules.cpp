#include "level/rules.hpp"

#include "base/errors.hpp"

#include <algorithm>

namespace solid2d::detail {
namespace {

using Basis = RuleMatch::Basis;

Drawn drawn_on(const Tile* tile) {
    const auto collides = [](const TileShape& shape) { return !reason_to_skip(shape); };
    return tile != nullptr && std::ranges::any_of(tile->shapes, collides) ? Drawn::tile_shapes : Drawn::nothing;
}

bool says_solid_itself(const PlacedTile& tile) {
    return drawn_on(tile.tile) == Drawn::tile_shapes ||
           Statements{subject_of(tile)}.property(Meaning::solid, true) != nullptr;
}

/// Only an object of no class is what its layer's name says: the rest are the game's own kinds.
bool follows_its_layer(const Candidate& thing) {
    return thing.subject.kind != Subject::Kind::object ||
           std::ranges::all_of(thing.subject.classes, &std::string::empty);
}

RuleMatch by_drawing(const Candidate& thing, const Statements& of_layer) {
    // A tile layer holds the terrain whatever else is on it, so its properties make no actors.
    const bool is_object = thing.subject.kind == Subject::Kind::object;
    for (const Statement* said :
         {thing.said.property(Meaning::actor, true), is_object ? of_layer.property(Meaning::actor, true) : nullptr}) {
        if (said != nullptr) {
            return {Basis::drawn, ColliderKind::none, said->rule};
        }
    }
    for (const MeaningfulName* name :
         {thing.said.name(Meaning::actor), of_layer.name({Meaning::actor, Meaning::spawn})}) {
        if (name != nullptr) {
            return {Basis::drawn, ColliderKind::none, name->rule};
        }
    }
    return {Basis::drawn, ColliderKind::solid, "tile shape"};
}

} // namespace

/// Weighs what is said of a thing, from the strongest word to the weakest. `ladder = false` does not decide
/// anything, since a class's defaults put it on every wall, but no weaker word can then make a ladder.
class Rules::Hearing {
public:
    explicit Hearing(bool plain_names_only = false) : plain_names_only_(plain_names_only) {}

    std::optional<RuleMatch> by_properties(const Statements& said) {
        for (const Meaning meaning : {Meaning::trigger, Meaning::ladder, Meaning::one_way, Meaning::solid}) {
            if (const Statement* denial = said.property(meaning, false)) {
                denied_ |= bit_of(meaning);
                if (meaning == Meaning::solid) {
                    return RuleMatch{Basis::property, ColliderKind::none, denial->rule};
                }
            } else if (const Statement* claim = said.property(meaning, true); claim != nullptr && admits(meaning)) {
                return RuleMatch{Basis::property, kind_of(meaning), claim->rule, claim->direction};
            }
        }
        return std::nullopt;
    }

    /// With `loose`, a compound name such as `Red_Wall` counts too.
    [[nodiscard]] std::optional<RuleMatch> by_name(const Statements& said, std::initializer_list<Meaning> meanings,
                                                   bool loose = true) const {
        for (const Meaning meaning : meanings) {
            const MeaningfulName* name = said.name(meaning);
            if (name != nullptr && admits(meaning) && (name->sense.is_plain || (loose && !plain_names_only_))) {
                return RuleMatch{Basis::name, kind_of(meaning), name->rule};
            }
        }
        return std::nullopt;
    }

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
        case Meaning::slope_up:
        case Meaning::slope_down:
        case Meaning::slope_left:
        case Meaning::slope_right:
            return ColliderKind::solid;
        default:
            return ColliderKind::none;
        }
    }

    bool plain_names_only_;
    unsigned denied_ = 0;
};

bool Candidate::is_unmarked() const {
    using enum Meaning;
    const auto decides = [](const Statement& one) { return one.truth || one.meaning == solid; };
    return drawn == Drawn::nothing && std::ranges::none_of(said.properties, decides) &&
           said.name({solid, one_way, ladder, slope_up, slope_down, slope_left, slope_right, water, scenery, hazard,
                      spawn, actor}) == nullptr;
}

Rules::Rules(const LevelData& level, UserRules user_rules)
    : first_layer_(level.layers.data()), user_rules_(std::move(user_rules)) {
    bool has_platforms = false;
    for (const Layer& layer : level.layers) {
        LayerNotes& notes = layers_.emplace_back();
        notes.said = layer.generated ? Statements{} : Statements{subject_of(layer)};
        const auto tiles = layer.tiles();
        notes.is_marked_by_tile = notes.said.name(Meaning::solid) != nullptr &&
                                  2 * std::ranges::count_if(tiles, says_solid_itself) > std::ssize(tiles);
        has_platforms = has_platforms || notes.said.name(Meaning::platform) != nullptr;
    }
    user_names_solids_ =
        std::ranges::any_of(user_rules_, [](const UserRule& rule) { return rule.match.kind == ColliderKind::solid; });
    platforms_are_solid_ = has_platforms && !marks_a_solid(level);
}

Rules Rules::supposing(Choice choice) const {
    Rules trial = *this;
    trial.supposed_ = std::move(choice);
    return trial;
}

Rules Rules::without_guesses() const {
    Rules trial = *this;
    trial.guesses_ = false;
    return trial;
}

// The user's rules do not count, so that adding one never takes this floor away. Drawn shapes do not count either:
// most tiles of a `platforms` layer have none, and the few that do are its slopes.
bool Rules::marks_a_solid(const LevelData& level) const {
    bool found = false;
    for_each_candidate(level, [&](Candidate thing) {
        thing.drawn = Drawn::nothing;
        found = found || by_file(thing, true).kind == ColliderKind::solid;
    });
    return found;
}

const Rules::LayerNotes& Rules::notes_on(const Layer& layer) const {
    return layers_[static_cast<std::size_t>(&layer - first_layer_)];
}

const RuleMatch* Rules::user_match(const Subject& subject) const {
    const auto found =
        std::ranges::find_if(user_rules_, [&](const UserRule& rule) { return rule.selector.matches(subject); });
    return found == user_rules_.end() ? nullptr : &found->match;
}

std::optional<RuleMatch> Rules::by_user(const Candidate& thing) const {
    const Subject layer = subject_of(thing.layer);
    const RuleMatch* for_layer = user_match(layer);
    if (for_layer != nullptr && for_layer->kind == ColliderKind::none) {
        return *for_layer;
    }
    for (const auto& [selector, match] : user_rules_) {
        const bool by_shapes = thing.drawn == Drawn::tile_shapes && selector.picks_shapes_on(layer);
        const bool as_unmarked = !thing.layer.decorates && selector.picks_unmarked_on(layer) && thing.is_unmarked();
        if (by_shapes || as_unmarked || selector.matches(thing.subject)) {
            return match;
        }
    }
    return for_layer != nullptr && !thing.layer.decorates ? std::optional{*for_layer} : std::nullopt;
}

std::optional<RuleMatch> Rules::by_names(const Hearing& hearing, const Candidate& thing) const {
    using enum Meaning;
    const LayerNotes& layer = notes_on(thing.layer);
    const bool is_value = thing.subject.kind == Subject::Kind::value;
    // A shore has "water" in its name too, and shapes to keep walkers out.
    const bool shapeless = thing.drawn != Drawn::tile_shapes;
    for (auto own :
         {hearing.by_name(thing.said, {water}, shapeless),
          hearing.by_name(thing.said, {ladder, one_way, slope_up, slope_down, slope_left, slope_right, solid, spawn}),
          is_value ? hearing.by_name(thing.said, {scenery, actor}) : std::nullopt}) {
        if (own) {
            return own;
        }
    }
    const bool is_something_else = thing.said.name({actor, hazard, scenery}) != nullptr;
    for (auto of_layer : {hearing.by_name(layer.said, {water}, shapeless),
                          hearing.by_name(layer.said, {ladder, one_way}, !is_something_else)}) {
        if (of_layer) {
            return of_layer;
        }
    }
    auto of_layer = hearing.by_name(layer.said, {solid}, !is_something_else && !layer.is_marked_by_tile);
    if (of_layer && thing.subject.id != 0 && thing.subject.id == thing.layer.evidence.open_id) {
        return RuleMatch{Basis::name, ColliderKind::none, "the spawn stands in it, and the layer fills the map"};
    }
    if (of_layer && is_value && names_an_area(thing.subject.name)) {
        return RuleMatch{Basis::name, ColliderKind::none, format_text("value name {}", thing.subject.name)};
    }
    // An IntGrid value that is called `platform` stays solid, since authors paint their floors and walls with it.
    if (of_layer && !is_value) {
        const Statements of_classes{{.kind = thing.subject.kind, .classes = thing.subject.classes}};
        return hearing.by_name(of_classes, {platform}, false).value_or(*of_layer);
    }
    return of_layer;
}

RuleMatch Rules::by_file(const Candidate& thing, bool plain_names_only) const {
    const Statements& of_layer = said_of(thing.layer);
    Hearing hearing{plain_names_only};
    for (const Statements* said : {&thing.said, &of_layer}) {
        if (auto match = hearing.by_properties(*said)) {
            return *match;
        }
    }
    if (thing.drawn == Drawn::trigger_area) {
        return {Basis::drawn, ColliderKind::trigger, "area node"};
    }
    if (auto match = by_names(hearing, thing)) {
        return *match;
    }
    return thing.drawn == Drawn::tile_shapes ? by_drawing(thing, of_layer) : RuleMatch{};
}

const MeaningfulName* Rules::ground_name(const Candidate& thing) const {
    using enum Meaning;
    static const MeaningfulName unnamed{{material}, "IntGrid value"};
    if (thing.layer.generated || !thing.is_unmarked()) {
        return nullptr;
    }
    const Statements& layer = said_of(thing.layer);
    const bool follows = follows_its_layer(thing);
    const bool is_value = thing.subject.kind == Subject::Kind::value;
    const bool on_scenery = layer.name({scenery, water, hazard, actor}) != nullptr;
    for (const MeaningfulName* name :
         {follows ? layer.name(ground) : nullptr, thing.said.name(ground), follows ? layer.name(floor) : nullptr,
          thing.said.name({floor, slope}), is_value ? thing.said.name(material) : nullptr,
          is_value && thing.subject.name.empty() ? &unnamed : nullptr}) {
        if (name != nullptr) {
            return on_scenery ? nullptr : name;
        }
    }
    return nullptr;
}

const MeaningfulName* Rules::platform_name(const Candidate& thing) const {
    const Statements& layer = said_of(thing.layer);
    const Properties* properties = thing.subject.properties;
    // An object with properties is the game's to move, drop or crumble.
    const bool is_scripted =
        thing.subject.kind == Subject::Kind::object && properties != nullptr && !properties->empty();
    if (thing.layer.generated || is_scripted || !thing.is_unmarked() || layer.name(Meaning::scenery) != nullptr) {
        return nullptr;
    }
    const MeaningfulName* own = thing.said.name(Meaning::platform);
    return own != nullptr || !follows_its_layer(thing) ? own : layer.name(Meaning::platform);
}

RuleMatch Rules::by_guess(const Candidate& thing) const {
    if (const MeaningfulName* name = platforms_are_solid_ ? said_of(thing.layer).name(Meaning::platform) : nullptr) {
        return {Basis::platforms, ColliderKind::solid, name->rule};
    }
    const LayerEvidence& evidence = thing.layer.evidence;
    const bool is_slope = evidence.holds_slopes && ground_name(thing) != nullptr;
    for (const MeaningfulName* name :
         {evidence.holds_ground ? ground_name(thing) : nullptr, is_slope ? thing.said.name(Meaning::slope) : nullptr,
          evidence.holds_platforms ? platform_name(thing) : nullptr}) {
        if (name != nullptr && !user_names_solids_) {
            return {Basis::guess, ColliderKind::solid, name->rule + ", seen from the side"};
        }
    }
    return {};
}

RuleMatch Rules::judge(const Candidate& thing) const {
    std::optional<RuleMatch> of_user = by_user(thing);
    RuleMatch match = of_user ? std::move(*of_user) : by_file(thing, false);
    if (match.basis == Basis::none && guesses_) {
        match = by_guess(thing);
    } else if (match.basis == Basis::user && match.kind == ColliderKind::one_way && !match.one_way_direction) {
        match.one_way_direction = by_file(thing, false).one_way_direction;
    }
    if (supposed_) {
        const bool is_chosen = match.kind == ColliderKind::none && supposed_(thing, match);
        return {Basis::user, is_chosen ? ColliderKind::solid : ColliderKind::none};
    }
    return match;
}

std::optional<RuleMatch> Rules::judge_shape(const RuleMatch& of_tile, const TileShape& shape) const {
    if (!shape.geometry.has_extent()) {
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
    const Statements said{subject};
    Hearing hearing;
    if (auto own = hearing.by_properties(said); own && of_tile.basis != Basis::user && !switched_off) {
        return own;
    }
    if (said.name(Meaning::helper) != nullptr) {
        return std::nullopt;
    }
    if (of_tile.kind == ColliderKind::solid && of_tile.basis != Basis::user) {
        const std::optional<RuleMatch> water = hearing.by_name(said, {Meaning::water}, false);
        return water ? *water : hearing.by_name(said, {Meaning::ladder, Meaning::one_way}).value_or(of_tile);
    }
    return of_tile;
}

std::optional<std::string> reason_to_skip(const TileShape& shape) {
    if (!shape.geometry.has_extent()) {
        return "a point or text";
    }
    const Statements said{subject_of(shape.metadata, Subject::Kind::shape)};
    const MeaningfulName* name = said.name(Meaning::helper);
    return name != nullptr ? std::optional{name->rule} : std::nullopt;
}

Candidate candidate_of(const Layer& layer, const PlacedTile& tile) {
    Subject subject = subject_of(tile);
    subject.properties = tile.properties.empty() ? subject.properties : &tile.properties;
    return {layer, subject, drawn_on(tile.tile)};
}

Candidate candidate_of(const LevelData& level, std::size_t object) {
    const ObjectModel& model = level.object_models[object];
    return {level.layers[model.layer], subject_of(level.objects[object], model),
            model.is_trigger ? Drawn::trigger_area : drawn_on(model.tile)};
}

void for_each_candidate(const LevelData& level, FunctionRef<const Candidate&> visit) {
    for (const Layer& layer : level.layers) {
        for (const PlacedTile& tile : layer.tiles()) {
            visit(candidate_of(layer, tile));
        }
    }
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        if (level.object_models[i].geometry.has_extent()) {
            visit(candidate_of(level, i));
        }
    }
}

Slope slope_named(const Statements& said) {
    return said.name({Meaning::slope_up, Meaning::slope_left}) != nullptr      ? Slope::rising
           : said.name({Meaning::slope_down, Meaning::slope_right}) != nullptr ? Slope::falling
                                                                               : Slope::none;
}

} // namespace solid2d::detail
