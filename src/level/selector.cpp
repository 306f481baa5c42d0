#include "level/selector.hpp"

#include "base/errors.hpp"
#include "level/words.hpp"

#include <algorithm>
#include <array>
#include <functional>

namespace solid2d::detail {
namespace {

/// In the order of LevelSelector::Field.
constexpr std::array<std::string_view, 8> field_names{"layer", "class", "name",   "property",
                                                      "value", "tile",  "shapes", "unmarked"};

/// Also those that the file defines but this level does not use, so that one set of rules fits all of a game's levels.
void for_each_subject(const LevelData& level, const std::function<void(const Subject&)>& visit) {
    for (const Layer& layer : level.layers) {
        visit(subject_of(layer));
        for (const PlacedTile& tile : layer.tiles()) {
            visit(subject_of(tile));
            visit({.properties = &tile.properties});
        }
    }
    for (const auto& tileset : level.tilesets) {
        for (const auto& [local_id, tile] : tileset->tiles) {
            Subject subject =
                subject_of(tile.metadata, tileset->holds_values ? Subject::Kind::value : Subject::Kind::tile);
            subject.id = tileset->holds_values ? local_id : 0;
            visit(subject);
            for (const TileShape& shape : tile.shapes) {
                visit(subject_of(shape.metadata, Subject::Kind::shape));
            }
        }
    }
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        visit(subject_of(level.objects[i], level.object_models[i]));
    }
    for (const Metadata& definition : level.definitions) {
        visit(subject_of(definition, Subject::Kind::object));
    }
}

bool is_set(const Property& value) {
    const auto* characters = std::get_if<std::string>(&value);
    return truth_of(value).value_or(characters != nullptr && !characters->empty());
}

bool equals(const Property& value, const std::string& typed) {
    if (const auto* number = std::get_if<double>(&value)) {
        return text(*number) == typed;
    }
    if (const auto* characters = std::get_if<std::string>(&value)) {
        return folded(*characters) == folded(typed);
    }
    return truth_of(value) == truth_of_word(typed);
}

} // namespace

Subject subject_of(const Layer& layer) {
    return {.kind = Subject::Kind::layer,
            .name = layer.about.name,
            .classes = {&layer.about.class_name, 1},
            .properties = &layer.about.properties,
            .groups = layer.groups};
}

Subject subject_of(const Metadata& metadata, Subject::Kind kind) {
    return {.kind = kind, .name = metadata.name, .classes = metadata.classes, .properties = &metadata.properties};
}

Subject subject_of(const PlacedTile& tile) {
    const auto kind =
        tile.tileset != nullptr && tile.tileset->holds_values ? Subject::Kind::value : Subject::Kind::tile;
    Subject subject = tile.tile != nullptr ? subject_of(tile.tile->metadata, kind) : Subject{.kind = kind};
    subject.id = tile.id();
    return subject;
}

Subject subject_of(const LevelObject& object, const ObjectModel& model) {
    return {Subject::Kind::object, object.name, model.classes, &object.properties, model.tile_id};
}

std::string selector_for(std::string_view field, std::string_view name) {
    std::string selector = format_text("{}:{}", field, name);
    std::erase_if(selector, [](unsigned char byte) { return byte < ' '; });
    return name.empty() ? "" : selector;
}

std::string selector_for(const Subject& thing) {
    if (thing.kind != Subject::Kind::object) {
        return format_text(thing.kind == Subject::Kind::value ? "value:{}" : "tile:{}", thing.id);
    }
    if (!thing.classes.empty() && !thing.classes.back().empty()) {
        return selector_for("class", thing.classes.back());
    }
    return thing.name.empty() && thing.id != 0 ? format_text("tile:{}", thing.id) : selector_for("name", thing.name);
}

Result<LevelSelector> LevelSelector::parse(std::string_view text) {
    const std::size_t colon = text.find(':');
    const auto field = std::ranges::find(field_names, folded(text.substr(0, colon))) - field_names.begin();
    if (colon == std::string_view::npos || colon + 1 == text.size() || field == std::ssize(field_names)) {
        return bad_argument("{q} is not a selector: write layer:NAME, class:NAME, name:NAME, property:NAME, "
                            "value:NAME_OR_NUMBER, tile:ID, shapes:LAYER or unmarked:LAYER",
                            text);
    }
    LevelSelector selector;
    selector.text_ = text;
    selector.field_ = static_cast<Field>(field);
    std::string_view name = text.substr(colon + 1);
    if (const std::size_t sign = name.find('='); selector.field_ == Field::property && sign != std::string::npos) {
        selector.value_ = name.substr(sign + 1);
        name = name.substr(0, sign);
    }
    selector.name_ = folded(name);
    return selector;
}

Result<LevelSelector> LevelSelector::parse(std::string_view text, const LevelData& level) {
    Result<LevelSelector> selector = parse(text);
    std::vector<std::string> existing;
    if (selector && selector->picks_within_layer()) {
        return bad_argument("{q} can only say what collides; here, write layer:NAME or another selector", text);
    }
    if (selector && !selector->is_used(level, existing)) {
        return selector->matches_nothing(existing);
    }
    return selector;
}

Result<> LevelSelector::check_used(std::span<const std::shared_ptr<LevelData>> levels) const {
    std::vector<std::string> existing;
    for (const std::shared_ptr<LevelData>& level : levels) {
        if (is_used(*level, existing)) {
            return {};
        }
    }
    return matches_nothing(existing);
}

bool LevelSelector::is_used(const LevelData& level, std::vector<std::string>& existing) const {
    bool matched = false;
    for_each_subject(level, [&](const Subject& subject) { matched = matched || names(subject); });
    if (!matched) {
        for_each_subject(
            level, [&](const Subject& subject) { std::ranges::copy(names_on(subject), std::back_inserter(existing)); });
    }
    return matched;
}

Error LevelSelector::matches_nothing(std::vector<std::string>& existing) const {
    std::ranges::sort(existing);
    const std::vector<std::string_view> choices(existing.begin(), existing.end());
    return bad_argument(
        choices.empty() ? "{q} matches nothing; there is no {} to choose" : "{q} matches nothing; choose a {} from {}",
        text_, picks_within_layer() ? "layer" : field_names[static_cast<std::size_t>(field_)], listed(choices));
}

std::vector<std::string> LevelSelector::names_on(const Subject& subject) const {
    const bool is_layer = subject.kind == Subject::Kind::layer;
    const bool is_value = subject.kind == Subject::Kind::value;
    const bool by_value = field_ == Field::value && is_value;
    std::vector<std::string> found;
    const auto add = [&](std::string_view name) {
        if (!name.empty()) {
            found.emplace_back(name);
        }
    };
    if (by_value || (is_layer ? field_ == Field::layer || picks_within_layer() : field_ == Field::name)) {
        add(subject.name);
        std::ranges::for_each(subject.groups, add);
    }
    if (by_value || field_ == Field::class_name) {
        std::ranges::for_each(subject.classes, add);
    }
    if (subject.id != 0 && field_ == (is_value ? Field::value : Field::tile)) {
        add(format_text("{}", subject.id));
    }
    if (field_ == Field::property && subject.properties != nullptr) {
        for (const auto& [name, value] : *subject.properties) {
            add(is_set(value) ? std::string_view(name) : "");
        }
    }
    return found;
}

bool LevelSelector::matches(const Subject& subject) const {
    return !picks_within_layer() && names(subject);
}

bool LevelSelector::names(const Subject& subject) const {
    if (picks_within_layer() && name_ == "*") {
        return subject.kind == Subject::Kind::layer;
    }
    if (value_) {
        return subject.properties != nullptr && matches_property(*subject.properties);
    }
    return std::ranges::any_of(names_on(subject), [&](const std::string& name) { return folded(name) == name_; });
}

bool LevelSelector::matches_property(const Properties& properties) const {
    return std::ranges::any_of(
        properties, [&](const auto& entry) { return folded(entry.first) == name_ && equals(entry.second, *value_); });
}

} // namespace solid2d::detail
