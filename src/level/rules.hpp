// Decides what is solid, and remembers why.
#pragma once

#include "base/function_ref.hpp"
#include "level/statements.hpp"
#include "level/user_rules.hpp"

#include <functional>

namespace solid2d::detail {

/// What was drawn for a thing, which counts when no word does.
enum class Drawn : std::uint8_t { nothing, tile_shapes, trigger_area };

/// A tile, value or object, with all that the rules go by.
struct Candidate {
    Candidate(const Layer& its_layer, const Subject& its_subject, Drawn what_is_drawn)
        : layer(its_layer), subject(its_subject), drawn(what_is_drawn), said(its_subject) {}

    const Layer& layer;
    Subject subject;
    Drawn drawn;
    Statements said;

    /// It has no shapes, and none of its own names or properties says what it is.
    [[nodiscard]] bool is_unmarked() const;
};

/// Tries the user's rules, then the file's properties, names and drawn shapes, and last the guesses. It refers to the
/// level's layers, and reads what the evidence has noted on them.
class Rules {
public:
    /// Chooses among the things that have no collider, given the rule that says so.
    using Choice = std::function<bool(const Candidate&, const RuleMatch&)>;

    Rules(const LevelData& level, UserRules user_rules);

    /// Rules for a trial, by which what is chosen is solid and nothing else collides.
    [[nodiscard]] Rules supposing(Choice choice) const;
    /// Rules for a trial, by which neither the evidence nor the name `platforms` makes anything solid.
    [[nodiscard]] Rules without_guesses() const;

    [[nodiscard]] RuleMatch judge(const Candidate& thing) const;
    /// On one shape of a tile. Empty for a shape that is not there for collision.
    [[nodiscard]] std::optional<RuleMatch> judge_shape(const RuleMatch& of_tile, const TileShape& shape) const;

    [[nodiscard]] const UserRules& user_rules() const { return user_rules_; }
    /// If so, nothing is guessed to be ground.
    [[nodiscard]] bool user_names_solids() const { return user_names_solids_; }
    [[nodiscard]] const Statements& said_of(const Layer& layer) const { return notes_on(layer).said; }
    /// The name by which a thing would be ground, or a platform, in a level that is seen from the side. Null if none.
    [[nodiscard]] const MeaningfulName* ground_name(const Candidate& thing) const;
    [[nodiscard]] const MeaningfulName* platform_name(const Candidate& thing) const;

private:
    struct LayerNotes {
        Statements said{};
        bool is_marked_by_tile = false; ///< Most of its tiles have shapes or say `solid` themselves.
    };
    class Hearing;

    [[nodiscard]] const LayerNotes& notes_on(const Layer& layer) const;
    [[nodiscard]] const RuleMatch* user_match(const Subject& subject) const;
    [[nodiscard]] std::optional<RuleMatch> by_user(const Candidate& thing) const;
    [[nodiscard]] RuleMatch by_file(const Candidate& thing, bool plain_names_only) const;
    [[nodiscard]] std::optional<RuleMatch> by_names(const Hearing& hearing, const Candidate& thing) const;
    [[nodiscard]] RuleMatch by_guess(const Candidate& thing) const;
    [[nodiscard]] bool marks_a_solid(const LevelData& level) const;

    const Layer* first_layer_;
    std::vector<LayerNotes> layers_;
    UserRules user_rules_;
    bool user_names_solids_ = false;
    bool platforms_are_solid_ = false;
    bool guesses_ = true;
    Choice supposed_;
};

[[nodiscard]] Candidate candidate_of(const Layer& layer, const PlacedTile& tile);
[[nodiscard]] Candidate candidate_of(const LevelData& level, std::size_t object);
/// Each kind of tile on each layer, and then each object that is no point or text.
void for_each_candidate(const LevelData& level, FunctionRef<const Candidate&> visit);
/// Why a tile's shape is not there for collision. Empty if it is.
[[nodiscard]] std::optional<std::string> reason_to_skip(const TileShape& shape);

/// The slope that a thing's name speaks of, where the evidence does not say otherwise.
[[nodiscard]] Slope slope_named(const Statements& said);

} // namespace solid2d::detail
