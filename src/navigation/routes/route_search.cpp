#include "navigation/routes/route_search.hpp"

namespace solid2d::detail::routes {

void RouteSearch::begin(const Pose& start) {
    start_ = start;
    records_.resize(graph_.groups() + 1);
    records_[0] = {.search = ++search_};
    pushed_ = 0;
    open_.clear();
    open_.push({});
}

std::optional<RouteSearch::Visit> RouteSearch::next() {
    while (!open_.empty()) {
        if (const Visit visit = open_.pop().visit; !std::exchange(records_[visit].closed, true)) {
            return visit;
        }
    }
    return std::nullopt;
}

const Links& RouteSearch::find_links(Visit visit) {
    if (visit == 0) {
        graph_.links_of_start(start_, start_links_);
    }
    const Links& out = known_links(visit);
    records_.resize(graph_.groups() + 1);
    return out;
}

const Step* RouteSearch::last_step(Visit visit) {
    return visit == 0 ? nullptr : &known_links(records_[visit].from).steps[records_[visit].link];
}

std::vector<Step> RouteSearch::steps_to(Visit visit) {
    std::vector<Step> steps;
    for (; visit != 0; visit = records_[visit].from) {
        steps.push_back(*last_step(visit));
    }
    std::ranges::reverse(steps);
    return steps;
}

} // namespace solid2d::detail::routes
