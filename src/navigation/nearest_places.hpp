// The free places that may be the nearest to a point that can be reached, the nearest first: the point itself, and
// then places on the outlines.
#pragma once

#include "navigation/region.hpp"

namespace solid2d::detail::navigation {

class NearestPlaces {
public:
    explicit NearestPlaces(PatchTree& tree) : tree_(tree) {}

    void start(Vec2 point);
    /// Skips those that cannot be in the region, unless that is null. Each patch opened takes a step of the budget, and
    /// there are no more places when that is spent.
    std::optional<Vec2> next(const Region* region, std::int64_t& budget);

private:
    /// A place, or a node of the tree that is yet to be opened.
    struct Entry {
        double squared_distance = 0;
        Vec2 at;
        std::uint32_t node = no_index;

        bool operator<(const Entry& other) const {
            return std::tuple(squared_distance, node == no_index, at.y, at.x) <
                   std::tuple(other.squared_distance, other.node == no_index, other.at.y, other.at.x);
        }
    };

    void push_node(std::uint32_t node);

    PatchTree& tree_;
    Vec2 point_;
    std::optional<Vec2> last_;
    Heap<Entry> waiting_;
    std::vector<Vec2> places_;
};

} // namespace solid2d::detail::navigation
