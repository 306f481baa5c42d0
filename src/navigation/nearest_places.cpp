#include "navigation/nearest_places.hpp"

namespace solid2d::detail::navigation {

void NearestPlaces::start(Vec2 point) {
    point_ = point;
    last_.reset();
    waiting_.clear();
    push_node(PatchTree::root);
    if (tree_.is_free(point)) {
        waiting_.push({-1, point});
    }
}

void NearestPlaces::push_node(std::uint32_t node) {
    const Aabb& square = tree_[node].square;
    const Vec2 way = highest(square.min, lowest(point_, square.max)) - point_;
    waiting_.push({dot(way, way), square.min, node});
}

std::optional<Vec2> NearestPlaces::next(const Region* region, std::int64_t& budget) {
    while (!waiting_.empty()) {
        const Entry entry = waiting_.pop();
        if (entry.node == no_index) {
            if (std::exchange(last_, entry.at) != entry.at) {
                return entry.at;
            }
        } else if (region != nullptr && !region->may_reach(entry.node)) {
            continue;
        } else if (const PatchTree::Node& node = tree_.built(entry.node); !node.patch) {
            for (std::uint32_t i = 0; i < 4; ++i) {
                push_node(node.children + i);
            }
        } else if (--budget < 0) {
            break;
        } else {
            places_.clear();
            node.patch->add_places_near(point_, places_);
            for (const Vec2 place : places_) {
                waiting_.push({dot(place - point_, place - point_), place});
            }
        }
    }
    return std::nullopt;
}

} // namespace solid2d::detail::navigation
