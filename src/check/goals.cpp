#include "check/goals.hpp"

#include "base/errors.hpp"
#include "geometry/cast.hpp"
#include "level/object_geometry.hpp"
#include "level/words.hpp"

namespace solid2d::detail::checker {
namespace {

bool is_called_a_goal(const Subject& subject) {
    const auto is_goal = [](std::string_view name) { return folded(name) == "goal" || folded(name) == "exit"; };
    return subject.kind == Subject::Kind::object &&
           (is_goal(subject.name) || std::ranges::any_of(subject.classes, is_goal));
}

} // namespace

Result<Goals> Goals::find(const Level& level, std::span<const std::string> selectors) {
    const LevelData& data = LevelAccess::data(level);
    std::vector<LevelSelector> chosen;
    for (const std::string& text : selectors) {
        const Result<LevelSelector> selector = LevelSelector::parse(text, data);
        if (!selector) {
            return at("--goal", selector.error());
        }
        chosen.push_back(selector.value());
    }
    const std::vector<Thing> things = things_where(data, [&](const Subject& subject) {
        return chosen.empty() ? is_called_a_goal(subject)
                              : std::ranges::any_of(chosen, [&](const auto& one) { return one.matches(subject); });
    });
    Goals goals;
    const auto first_cell = std::ranges::find_if(things, [](const Thing& thing) { return !thing.source.object; });
    std::for_each(things.begin(), first_cell, [&](const Thing& thing) { goals.add_object(data, thing); });
    goals.add_cells(data, {first_cell, things.end()});
    goals.index_ = BoxIndex(boxes_of(things));
    for (const Thing& thing : things) {
        goals.bounds_ = goals.bounds_.united(thing.box);
    }
    return goals;
}

void Goals::add_object(const LevelData& level, const Thing& thing) {
    const LevelObject& object = level.objects[*thing.source.object];
    const Shape outline = shape_of(level.object_models[*thing.source.object].geometry, {});
    parts_.push_back({goals_.size(), outline.validate().ok() ? std::optional(outline) : std::nullopt});
    const std::string& name = !object.name.empty()         ? object.name
                              : !object.class_name.empty() ? object.class_name
                                                           : object.layer;
    goals_.push_back({name, thing.box.center(), thing.source});
}

void Goals::add_cells(const LevelData& level, std::span<const Thing> cells) {
    const std::size_t first_part = parts_.size();
    parts_.resize(first_part + cells.size());
    for (const Cluster& patch : clusters_of(boxes_of(cells))) {
        for (const std::size_t member : patch.members) {
            parts_[first_part + member].goal = goals_.size();
        }
        const Thing& middle = cells[patch.middle];
        goals_.push_back({level.layers[*middle.source.layer].about.name, middle.box.center(), middle.source});
    }
}

bool Goals::touches(const Aabb& box, const Part& part) {
    return !part.outline ||
           separation_of_shapes({Convex::of(box), {}}, {ShapeAccess::view(*part.outline), {}}).distance <= eps;
}

bool Goals::any_touched(const Aabb& box) const {
    bool touched = false;
    for_each_touched(box, [&](std::size_t) { touched = true; });
    return touched;
}

bool Goals::is_touched(std::size_t goal, const Aabb& box) const {
    bool touched = false;
    for_each_touched(box, [&](std::size_t one) { touched = touched || one == goal; });
    return touched;
}

} // namespace solid2d::detail::checker
