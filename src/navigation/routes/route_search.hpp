// Visits the poses that a body can get into, cheapest first. The caller says when to stop, so a search can be made in
// slices. With an estimate of the cost that is left, it is A*.
#pragma once

#include "navigation/heap.hpp"
#include "navigation/routes/link_graph.hpp"

namespace solid2d::detail::routes {

class RouteSearch {
public:
    /// Names a pose that the search has visited.
    using Visit = std::uint32_t;

    explicit RouteSearch(LinkGraph& graph) : graph_(graph) {}

    /// The first visit is to this pose.
    void begin(const Pose& start);
    /// Empty when there is none left. Call expand() on it, or the search goes no farther that way.
    [[nodiscard]] std::optional<Visit> next();

    /// `estimate(position)` is the least cost from there, and `allows(step)` says whether a step may be taken.
    void expand(Visit visit, auto&& estimate, auto&& allows) {
        const Links& out = find_links(visit);
        const double spent = records_[visit].cost;
        const double before_lifts = records_[visit].before_lifts;
        for (std::uint32_t i = 0; i < out.links.size(); ++i) {
            const Link& link = out.links[i];
            Record& record = records_[link.group + 1];
            const double cost = spent + link.cost;
            if ((record.search != search_ || (cost < record.cost && !record.closed)) && allows(out.steps[i])) {
                const bool is_afoot = before_lifts == spent && out.steps[i].lift == no_index;
                record = {cost, is_afoot ? cost : before_lifts, search_, link.node, visit, i};
                open_.push({cost + estimate(graph_.pose(link.node).position), ++pushed_, link.group + 1});
            }
        }
    }

    [[nodiscard]] const Pose& pose(Visit visit) const {
        return visit == 0 ? start_ : graph_.pose(records_[visit].node);
    }
    [[nodiscard]] double cost(Visit visit) const { return records_[visit].cost; }
    /// About the seconds that the way there takes until it first boards a lift, after which cost says little of time.
    [[nodiscard]] double cost_before_lifts(Visit visit) const { return records_[visit].before_lifts; }
    /// Calls `visit(next)` for all that a visit which has been expanded leads to.
    void for_each_next(Visit from, auto&& visit) {
        for (const Link& link : known_links(from).links) {
            visit(link.group + 1);
        }
    }
    /// The step that led to it. The start has none.
    [[nodiscard]] const Step* last_step(Visit visit);
    /// From the start, in order.
    [[nodiscard]] std::vector<Step> steps_to(Visit visit);

private:
    /// For the start, and then for each of the graph's groups.
    struct Record {
        double cost = 0;
        double before_lifts = 0;
        std::uint64_t search = 0; ///< The one that wrote it.
        std::uint32_t node = no_index;
        Visit from = 0;
        std::uint32_t link = 0;
        bool closed = false;
    };
    struct Open {
        double priority = 0;
        std::uint32_t order = 0; ///< Breaks ties, which the graph's numbering must not.
        Visit visit = 0;

        bool operator<(const Open& other) const {
            return priority < other.priority || (priority == other.priority && order < other.order);
        }
    };

    const Links& find_links(Visit visit);
    const Links& known_links(Visit visit) { return visit == 0 ? start_links_ : graph_.links_of(records_[visit].node); }

    LinkGraph& graph_;
    Pose start_;
    Links start_links_;
    std::vector<Record> records_;
    navigation::Heap<Open> open_;
    std::uint64_t search_ = 0;
    std::uint32_t pushed_ = 0;
};

} // namespace solid2d::detail::routes
