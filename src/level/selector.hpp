// The user's way of pointing at things in a level: "layer:Ground", "property:collides".
#pragma once

#include "level/model.hpp"

#include <span>
#include <string>
#include <string_view>

namespace solid2d::detail {

/// A view of something that a rule can be about.
struct Subject {
    enum class Kind : std::uint8_t { layer, tile, value, object, shape };

    Kind kind = Kind::tile;
    std::string_view name{};
    std::span<const std::string> classes{};
    const Properties* properties = nullptr;
    std::uint32_t id = 0; ///< Of a tile or a tile object's tile, or an IntGrid value's number.
    std::span<const std::string> groups{};
};

[[nodiscard]] Subject subject_of(const Layer& layer);
[[nodiscard]] Subject subject_of(const Metadata& metadata, Subject::Kind kind);
[[nodiscard]] Subject subject_of(const PlacedTile& tile);
[[nodiscard]] Subject subject_of(const LevelObject& object, const ObjectModel& model);

/// "layer:Ground". It is no selector if the name is empty.
[[nodiscard]] std::string selector_for(std::string_view field, std::string_view name);
/// One that picks this tile, value or object, and others like it. Empty if there is none.
[[nodiscard]] std::string selector_for(const Subject& thing);

class LevelSelector {
public:
    [[nodiscard]] static Result<LevelSelector> parse(std::string_view text);
    /// For other uses than a rule. Also an error if it matches nothing in the level.
    [[nodiscard]] static Result<LevelSelector> parse(std::string_view text, const LevelData& level);

    /// An error, which lists what there is, if nothing in any of the levels matches.
    [[nodiscard]] Result<> check_used(std::span<const std::shared_ptr<LevelData>> levels) const;
    [[nodiscard]] const std::string& as_typed() const { return text_; }
    [[nodiscard]] bool matches(const Subject& subject) const;
    /// These two pick among a layer's things by what the rules know of them, so matches() is false for them.
    [[nodiscard]] bool picks_shapes_on(const Subject& layer) const { return field_ == Field::shapes && names(layer); }
    [[nodiscard]] bool picks_unmarked_on(const Subject& layer) const {
        return field_ == Field::unmarked && names(layer);
    }

private:
    enum class Field : std::uint8_t { layer, class_name, name, property, value, tile, shapes, unmarked };

    [[nodiscard]] bool picks_within_layer() const { return field_ == Field::shapes || field_ == Field::unmarked; }
    /// Whether the subject has this selector's name in its field.
    [[nodiscard]] bool names(const Subject& subject) const;

    /// False if nothing matches, and `existing` then has all that there is in this selector's field.
    [[nodiscard]] bool is_used(const LevelData& level, std::vector<std::string>& existing) const;
    [[nodiscard]] Error matches_nothing(std::vector<std::string>& existing) const;
    /// What the subject has in this selector's field.
    [[nodiscard]] std::vector<std::string> names_on(const Subject& subject) const;
    [[nodiscard]] bool matches_property(const Properties& properties) const;

    std::string text_;
    Field field_ = Field::layer;
    std::string name_;                 ///< Folded.
    std::optional<std::string> value_; ///< Of a property, as typed.
};

} // namespace solid2d::detail
