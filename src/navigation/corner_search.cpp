#include "navigation/corner_search.hpp"

namespace solid2d::detail::navigation {
namespace {

/// Going straight on must count as a turn, however it is rounded.
constexpr float turn_slack = 1e-5F;

} // namespace

void CornerSearch::set_source(Vec2 source, std::vector<Beam>* beams) {
    source_ = source;
    reached_.clear();
    graph_.scan.look_round(source, sight_, beams);
}

SOLID2D_HOT CornerSearch::Label& CornerSearch::label_of(std::uint32_t corner) {
    Label& label = labels_[corner];
    if (label.offer < first_offer_) {
        label = {.cost = infinity, .offer = first_offer_};
    }
    return label;
}

SOLID2D_HOT bool CornerSearch::is_dead_end(const Label& label, const Fan& fan) const {
    return fan.sharpest < label.arrival - turn_slack && !label.sees_goal && goal_;
}

SOLID2D_HOT void CornerSearch::offer(const Edge& edge, std::uint32_t parent, double cost) {
    Label& label = label_of(edge.to);
    if (cost >= label.cost || label.is_settled) {
        return;
    }
    if (label.cost == infinity) {
        reached_.push_back(edge.to);
    }
    label.cost = cost;
    label.offer = ++offers_;
    label.parent = parent;
    label.arrival = edge.arrival;
    label.winding = edge.winding;
    if (const Fan& fan = graph_.fan_so_far(edge.to, edge.winding); !is_dead_end(label, fan)) {
        prefetch(fan.edges.data());
        const double estimate = goal_ ? cost + length(*goal_ - graph_.tree.position_of(edge.to)) : cost;
        open_.push({std::bit_cast<std::uint64_t>(estimate), offers_, edge.to});
    }
}

void CornerSearch::start(const CornerSearch* goal) {
    if (offers_ > no_index / 2) {
        labels_.clear();
        offers_ = 0;
    }
    first_offer_ = ++offers_;
    graph_.make_room();
    labels_.resize(graph_.tree.corner_limit());
    reached_.clear();
    open_.clear();
    goal_.reset();
    if (goal != nullptr) {
        goal_ = goal->source_;
        for (const std::uint32_t corner : goal->sight_.corners) {
            label_of(corner).sees_goal = true;
        }
    }
    for (const std::uint32_t id : sight_.corners) {
        const Edge edge = edge_to(graph_.tree.corner(id), source_);
        offer(edge, no_index, edge.length);
    }
}

std::uint32_t CornerSearch::settle() {
    while (!open_.empty()) {
        const Entry entry = open_.pop();
        Label& label = labels_[entry.corner];
        if (label.offer == entry.offer && !is_dead_end(label, graph_.fan(entry.corner, label.winding))) {
            label.is_settled = true;
            return entry.corner;
        }
    }
    return no_index;
}

void CornerSearch::expand(std::uint32_t corner) {
    if (labels_.size() < graph_.tree.corner_limit()) {
        labels_.resize(graph_.tree.corner_limit());
    }
    const Label from = labels_[corner];
    for (const Edge& edge : graph_.fan_so_far(corner, from.winding).edges) {
        if (edge.departure < from.arrival - turn_slack) {
            break;
        }
        offer(edge, corner, from.cost + edge.length);
    }
}

} // namespace solid2d::detail::navigation
