// The openings through which the search left the map.
#include "base/errors.hpp"
#include "check/checks.hpp"
#include "check/search.hpp"

namespace solid2d::detail::checker {
namespace {

/// Clockwise from the top.
constexpr std::array<std::string_view, 4> side_names{"top", "right", "bottom", "left"};

struct Exit {
    std::size_t side = 0;
    Vec2 at;               ///< On the map's edge.
    Aabb body;             ///< Just outside it.
    std::size_t order = 0; ///< Of finding.

    [[nodiscard]] std::pair<std::size_t, double> clockwise() const {
        const double along = side % 2 == 0 ? at.x : at.y;
        return {side, side < 2 ? along : -along};
    }
};

Exit exit_of(const CheckContext& context, Vec2 feet, std::size_t order) {
    const Aabb& map = context.map;
    const Aabb body = context.body.moved(feet);
    const std::size_t side = body.min.x >= map.max.x   ? 1
                             : body.max.x <= map.min.x ? 3
                             : body.min.y >= map.max.y ? 2
                                                       : 0;
    const Vec2 middle{std::floor(body.center().x + 0.5), std::floor(body.center().y + 0.5)};
    return {side, highest(map.min, lowest(middle, map.max)), body, order};
}

/// Whether nothing solid reaches the edge on the way clockwise from one exit to the other.
bool is_one_opening(const CheckContext& context, const Exit& from, const Exit& to) {
    if (extent(to.at - from.at) <= 1) {
        // Ways out over the top of a side wall all meet the edge in that wall's corner.
        return true;
    }
    const Aabb rim = context.map.grown(-0.5);
    const std::array<Vec2, 4> side_ends{{{rim.max.x, rim.min.y}, rim.max, {rim.min.x, rim.max.y}, rim.min}};
    const auto on_rim = [&](Vec2 point) { return highest(rim.min, lowest(point, rim.max)); };
    const auto is_clear = [&](Vec2 a, Vec2 b) { return !context.touches({lowest(a, b), highest(a, b)}, solids); };
    Vec2 point = on_rim(from.at);
    const std::size_t last_side = to.side + (to.clockwise() < from.clockwise() ? 4 : 0);
    for (std::size_t side = from.side; side < last_side; ++side) {
        if (!is_clear(point, side_ends[side % 4])) {
            return false;
        }
        point = side_ends[side % 4];
    }
    return is_clear(point, on_rim(to.at));
}

std::vector<std::vector<Exit>> openings_of(const CheckContext& context, std::span<const Vec2> places) {
    std::vector<Exit> exits;
    for (const Vec2 feet : places) {
        exits.push_back(exit_of(context, feet, exits.size()));
    }
    std::ranges::stable_sort(exits, {}, &Exit::clockwise);
    std::vector<std::vector<Exit>> openings;
    for (const Exit& exit : exits) {
        if (openings.empty() || !is_one_opening(context, openings.back().back(), exit)) {
            openings.emplace_back();
        }
        openings.back().push_back(exit);
    }
    if (openings.size() > 1 && is_one_opening(context, exits.back(), exits.front())) {
        openings.front().insert(openings.front().end(), openings.back().begin(), openings.back().end());
        openings.pop_back();
    }
    return openings;
}

/// A way out by design: it leads to the next level, has a goal or a trigger in it, or has been accepted.
bool is_doorway(const CheckContext& context, const Goals& goals, const Exit& exit, bool may_be_marked) {
    const Aabb threshold = exit.body.united(exit.body.moved((exit.at - exit.body.center()) * 2));
    const std::array<Vec2, 4> inward{
        {{0, context.tile.y}, {-context.tile.x, 0}, {0, -context.tile.y}, {context.tile.x, 0}}};
    const Aabb approach = inset(threshold, 0.1).swept(inward[exit.side]);
    const auto leads_there = [&](Rect neighbour) { return Aabb::of(neighbour).meets(inset(exit.body, 0.25)); };
    return std::ranges::any_of(context.data.neighbours, leads_there) ||
           (may_be_marked && (goals.any_touched(approach) || context.touches(approach, {ColliderKind::trigger}))) ||
           context.suppressions.accept(FindingKind::leak, threshold.grown(context.tile / 2));
}

/// The middle of an opening in one side. One that goes round a corner is named by where it was first found.
Exit representative(const std::vector<Exit>& opening) {
    if (opening.front().side != opening.back().side) {
        return std::ranges::min(opening, {}, &Exit::order);
    }
    const Vec2 middle = (opening.front().at + opening.back().at) / 2;
    return std::ranges::min(opening, {}, [&](const Exit& exit) { return length(exit.at - middle); });
}

/// As opposed to an edge that has no wall, and that the game's own code must guard.
bool is_hole(const CheckContext& context, const std::vector<Exit>& opening) {
    const Vec2 side = context.map.size();
    const double span = extent(opening.back().at - opening.front().at);
    return opening.front().side == opening.back().side && 3 * span < (opening.front().side % 2 == 0 ? side.x : side.y);
}

std::string note_on(const std::vector<Exit>& exits) {
    constexpr std::size_t most_listed = 3;
    std::string places;
    for (const Exit& exit : std::span(exits).first(std::min(exits.size(), most_listed))) {
        places += format_text("{}{} at {}", places.empty() ? "" : ", ", side_names[exit.side], exit.at);
    }
    return format_text("the player can leave the map by pits or open edges: {}{}", places,
                       exits.size() > most_listed ? format_text(", and {} more", exits.size() - most_listed) : "");
}

} // namespace

void find_leaks(const CheckContext& context, const Goals& goals, const Search& search, Report& report) {
    const bool outside = context.is_outside(context.body.moved(*context.settings.spawn));
    std::vector<Exit> exits;
    bool is_walled = context.top_down;
    for (const std::vector<Exit>& opening : openings_of(context, search.exits())) {
        is_walled = is_walled && is_hole(context, opening);
        // No goal or trigger explains a spawn that is outside already, or an opening so wide that it turns a corner.
        const bool may_be_marked = !outside && opening.front().side == opening.back().side;
        if (std::ranges::none_of(opening,
                                 [&](const Exit& exit) { return is_doorway(context, goals, exit, may_be_marked); })) {
            exits.push_back(representative(opening));
        }
    }
    if (!exits.empty() && !is_walled && !outside) {
        report.notes.push_back(note_on(exits));
        return;
    }
    // In a level with no goal, the hole may be the way on to the next.
    const Severity severity =
        context.top_down && (outside || !goals.all().empty()) ? Severity::error : Severity::warning;
    for (const Exit& exit : exits) {
        report.findings.push_back({FindingKind::leak, severity, exit.at, Source{},
                                   format_text("the player can leave the map by its {} edge", side_names[exit.side]),
                                   outside ? "move the spawn, which is outside the map" : "close the opening"});
    }
}

} // namespace solid2d::detail::checker
