#include "navigation/routes/link_graph.hpp"

namespace solid2d::detail::routes {

const Links& LinkGraph::find_links(std::uint32_t node) {
    arrivals_.clear();
    const Aabb area = moves_.add_moves(pose(node), false, arrivals_);
    if (use_ == Use::one_flood) {
        poses_.release(nodes_[node].pose);
    }
    Links found;
    link_arrivals(found);
    nodes_[node].area = area;
    area_ = area_.united(area);
    nodes_[node].known = true;
    return nodes_[node].out = std::move(found);
}

void LinkGraph::links_of_start(const Pose& start, Links& out) {
    arrivals_.clear();
    moves_.add_moves(start, true, arrivals_);
    out.links.clear();
    out.steps.clear();
    link_arrivals(out);
}

void LinkGraph::link_arrivals(Links& out) {
    if (use_ == Use::many_searches) {
        out.links.reserve(arrivals_.size());
        out.steps.reserve(arrivals_.size());
    }
    for (const Arrival& arrival : arrivals_) {
        const auto [entry, is_new] = group_of_key_.try_emplace(arrival.key, static_cast<std::uint32_t>(groups()));
        if (is_new) {
            first_in_group_.push_back(no_index);
        } else if (use_ == Use::one_flood) {
            continue;
        }
        std::uint32_t& first = first_in_group_[entry->second];
        std::uint32_t node = first;
        while (node != no_index && pose(node) != arrival.pose) {
            node = nodes_[node].next_in_group;
        }
        if (node == no_index) {
            node = static_cast<std::uint32_t>(nodes_.size());
            nodes_.push_back({.out = {}, .pose = poses_.acquire(), .next_in_group = std::exchange(first, node)});
            poses_[nodes_.back().pose] = arrival.pose;
        }
        out.links.push_back({entry->second, node, arrival.cost});
        out.steps.push_back(arrival.step);
    }
}

void LinkGraph::forget(const Aabb& area) {
    if (!area_.meets(area)) {
        return;
    }
    for (Node& node : nodes_) {
        node.known = node.known && !node.area.meets(area);
    }
}

void LinkGraph::clear() {
    nodes_.clear();
    area_ = Aabb::none();
    poses_ = {};
    group_of_key_.clear();
    first_in_group_.clear();
}

} // namespace solid2d::detail::routes
