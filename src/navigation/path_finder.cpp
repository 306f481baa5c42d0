#include "navigation/path_finder.hpp"

namespace solid2d::detail::navigation {
namespace {

constexpr std::int64_t no_limit = std::numeric_limits<std::int64_t>::max();
/// Of the places by which to leave a hazard.
constexpr int most_tries = 256;

/// Drops the points at which a path does not turn.
void drop_needless(std::vector<Vec2>& points) {
    std::size_t kept = 1;
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
        const Vec2 in = points[i] - points[kept - 1];
        const Vec2 whole = points[i + 1] - points[kept - 1];
        const bool in_line = std::abs(cross(in, whole)) <= eps / 1024 * extent(whole) && dot(in, whole - in) >= 0;
        if (!in_line) {
            points[kept++] = points[i];
        }
    }
    if (points.size() > 1) {
        points[kept++] = points.back();
    }
    points.resize(kept);
}

} // namespace

void PathFinder::update(const Space& space) {
    graph.update(space, [this](const Aabb& square) {
        std::erase_if(regions_, [&](const Region& region) { return region.bounds().meets(square.grown(-eps)); });
    });
}

Vec2 PathFinder::free_place(Vec2 point) {
    PatchTree& tree = graph.tree;
    if (tree.is_free(point)) {
        return point;
    }
    std::int64_t budget = no_limit;
    places_.start(point);
    const Vec2 nearest = places_.next(nullptr, budget).value_or(point);
    const auto can_walk_to = [&](Vec2 place) {
        return tree.agent().can_sweep(tree.space(), point, place, Agent::Among::solids);
    };
    if (!can_walk_to(point)) {
        return nearest;
    }
    // The nearest way out of a hazard may be through a wall.
    std::optional<Vec2> place = nearest;
    for (int tries = 0; place && tries < most_tries; ++tries, place = places_.next(nullptr, budget)) {
        if (can_walk_to(*place)) {
            return *place;
        }
    }
    return nearest;
}

std::vector<Vec2> PathFinder::winding_way_out(Vec2 point) {
    const Agent& agent = graph.tree.agent();
    if (!agent.minds_hazards()) {
        return {};
    }
    const Agent careless{agent.shape(), agent.blockers(), {}};
    const auto among_solids = std::make_unique<PathFinder>(careless, detail_);
    among_solids->update(graph.tree.space());
    std::int64_t budget = no_limit;
    places_.start(point);
    std::optional<Vec2> place = places_.next(nullptr, budget);
    for (int tries = 0; place && tries < most_tries; ++tries, place = places_.next(nullptr, budget)) {
        if (Path way = among_solids->find_path(point, *place, {}); way.reached) {
            return std::move(way.points);
        }
    }
    return {};
}

const CornerPath& PathFinder::find_corner_path(Vec2 start, Vec2 goal, std::optional<std::uint32_t> budget) {
    constexpr std::size_t most_regions = 16;
    // Whether a budget runs out must not depend on what earlier searches found.
    std::list<Region> earlier;
    if (budget) {
        earlier.swap(regions_);
    }
    budget_ = budget ? *budget : no_limit;
    found_.points.assign(1, start);
    forward_.set_source(start);

    search_to_nearest(goal);
    found_.out_of_budget = budget_ < 0;
    if (found_.out_of_budget) {
        trace_best_effort(goal);
    }
    if (budget) {
        earlier.swap(regions_);
    }
    while (regions_.size() > most_regions) {
        regions_.pop_back();
    }
    return found_;
}

void PathFinder::search_to_nearest(Vec2 goal) {
    const auto known = std::ranges::find_if(regions_, [&](const Region& r) { return r.has(graph.tree, forward_); });
    const Region* home = known == regions_.end() ? nullptr : &*known;
    places_.start(goal);
    while (const std::optional<Vec2> place = places_.next(home, budget_)) {
        if (graph.tree.is_clear(forward_.source(), *place)) {
            found_.points.push_back(*place);
            return;
        }
        if (--budget_ < 0) {
            return;
        }
        if (is_shut_off(*place, home)) {
            continue;
        }
        switch (search()) {
        case Ending::found:

            found_.points.push_back(*place);
            return;
        case Ending::goal_shut_in:
            regions_.emplace_front(graph, backward_);
            break;
        case Ending::start_shut_in:
            home = &regions_.emplace_front(graph, forward_);
            break;
        case Ending::out_of_budget:
            return;
        }
    }
}

/// By the regions known so far. If not, the place has become the source of the backward search.
bool PathFinder::is_shut_off(Vec2 place, const Region* home) {
    const std::uint32_t leaf = graph.tree.leaf_at(place);
    const auto any_other = [&](auto&& test) {
        return std::ranges::any_of(
            regions_, [&](const Region& region) { return &region != home && region.may_reach(leaf) && test(region); });
    };
    if (home != nullptr ? !home->may_reach(leaf)
                        : any_other([&](const Region& r) { return r.surely_has(*graph.tree[leaf].patch, place); })) {
        return true;
    }
    backward_.set_source(place);
    return home != nullptr ? !home->has(graph.tree, backward_)
                           : any_other([&](const Region& region) { return region.has(graph.tree, backward_); });
}

/// A slower search comes from the goal. It finds no path, but if the goal is shut in a room it ends long before the
/// other has been through the whole map.
PathFinder::Ending PathFinder::search() {
    constexpr int steps_for_each_backward = 16;
    constexpr int head_start = 256;
    forward_.start(&backward_);
    bool may_be_shut_in = true;
    for (int step = -head_start;; step = step == steps_for_each_backward ? 1 : step + 1) {
        if (step == 0) {
            backward_.start(&forward_);
        }
        const bool is_backward = step == 1 && may_be_shut_in;
        CornerSearch& search = is_backward ? backward_ : forward_;
        const std::uint32_t corner = search.settle();
        if (corner == no_index) {
            return is_backward ? Ending::goal_shut_in : Ending::start_shut_in;
        }
        if (search[corner].sees_goal) {
            if (!is_backward) {
                trace_back(corner);
                return Ending::found;
            }
            may_be_shut_in = false;
        }
        if (--budget_ < 0) {
            return Ending::out_of_budget;
        }
        search.expand(corner);
    }
}

void PathFinder::trace_back(std::uint32_t corner) {
    for (; corner != no_index; corner = forward_[corner].parent) {
        found_.points.push_back(graph.tree.position_of(corner));
    }
    std::reverse(found_.points.begin() + 1, found_.points.end());
}

void PathFinder::trace_best_effort(Vec2 goal) {
    std::uint32_t best = no_index;
    double least = length(goal - forward_.source());
    for (const std::uint32_t corner : forward_.reached()) {
        if (const double distance = length(goal - graph.tree.position_of(corner)); distance < least) {
            least = distance;
            best = corner;
        }
    }
    trace_back(best);
}

/// An end that lies between a curve and its polygon is joined to the polygon by a short leg. This moves the joint
/// toward the next point, as far as the end can be swept to, so that the leg is no detour.
void PathFinder::tighten(Vec2 end, Vec2& joint, Vec2 next) const {
    const Vec2 first = joint;
    double share = 0;
    for (double more = 1; more > 1.0 / 256 && share < 1; more /= 2) {
        const Vec2 tried = more == 1 ? next : first + (next - first) * (share + more);
        if (graph.tree.agent().can_sweep(graph.tree.space(), end, tried)) {
            share += more;
            joint = tried;
        }
    }
}

Path PathFinder::find_path(Vec2 from, Vec2 to, std::optional<std::uint32_t> budget) {
    const Agent& agent = graph.tree.agent();
    const Space& space = graph.tree.space();
    if (agent.can_sweep(space, from, to)) {
        return {{from, to}, length(to - from), true};
    }
    // All but the last are in what the start is in. From inside a solid there is no way to sweep.
    std::vector<Vec2> way_out{free_place(from)};
    if (way_out[0] != from && agent.can_sweep(space, from, from, Agent::Among::solids)) {
        const bool is_straight = agent.can_sweep(space, from, way_out[0], Agent::Among::solids);
        way_out = is_straight ? std::vector{from, way_out[0]} : winding_way_out(from);
    }
    if (way_out.empty()) {
        return {.points = {from}};
    }
    const CornerPath& found = find_corner_path(way_out.back(), to, budget);
    way_out.pop_back();
    Path path{.points = found.points, .out_of_budget = found.out_of_budget};
    std::vector<Vec2>& points = path.points;
    if (points.back() != to && !found.out_of_budget && agent.can_sweep(space, points.back(), to)) {
        tighten(to, points.back(), points[points.size() - smaller<std::size_t>(points.size(), 2)]);
        points.push_back(to);
    }
    if (!way_out.empty()) {
        tighten(way_out.back(), points[0], points[smaller<std::size_t>(points.size() - 1, 1)]);
        points.insert(points.begin(), way_out.begin(), way_out.end());
    }
    drop_needless(points);
    path.reached = points.back() == to;
    for (std::size_t i = 1; i < points.size(); ++i) {
        path.length += length(points[i] - points[i - 1]);
    }
    return path;
}

} // namespace solid2d::detail::navigation
