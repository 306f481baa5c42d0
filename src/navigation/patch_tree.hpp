// A quadtree of patches, built where it is asked about. A square is split while it has many obstacles, so the tree's
// size follows their outlines and not the area, and its form follows from the space alone.
#pragma once

#include "navigation/patch.hpp"

#include <functional>

namespace solid2d::detail::navigation {

class PatchTree {
public:
    static constexpr std::uint32_t root = 0;

    struct Node {
        Aabb square;
        std::unique_ptr<Patch> patch;      ///< Of a leaf.
        std::uint32_t children = no_index; ///< The first of four, row by row. With no patch either, it is not built.
        std::uint32_t parent = no_index;
        Aabb seen = Aabb::none(); ///< Around all that the corners in it have looked at.
    };

    PatchTree(const Agent& agent, Detail detail) : agent_(agent), detail_(detail) { clear(); }

    [[nodiscard]] const Agent& agent() const { return agent_; }
    [[nodiscard]] const Space& space() const { return *space_; }
    /// The space that is read from now on. What differs in it must be forgotten.
    void read_from(const Space& space) { space_ = &space; }
    void clear();
    /// Forgets what a change to the obstacles in `area` may alter. `dropping(square)` is called before each part goes.
    void forget(const Aabb& area, const std::function<void(const Aabb&)>& dropping);

    [[nodiscard]] std::size_t size() const { return nodes_.size(); }
    /// As it is, which may be not built. References last until the next is built.
    const Node& operator[](std::uint32_t node) const { return nodes_[node]; }
    SOLID2D_HOT const Node& built(std::uint32_t node) {
        if (nodes_[node].children == no_index && !nodes_[node].patch) [[unlikely]] {
            build(node);
        }
        return nodes_[node];
    }
    /// `under` must have the point.
    SOLID2D_HOT std::uint32_t leaf_at(Vec2 point, std::uint32_t under = root) {
        for (const Node* node = &built(under); !node->patch; node = &built(under)) {
            const Vec2 middle = node->square.center();
            under = node->children + (point.x >= middle.x ? 1 : 0) + (point.y >= middle.y ? 2 : 0);
        }
        return under;
    }
    /// The smallest node that holds the area.
    std::uint32_t node_around(const Aabb& area, std::uint32_t under = root);
    [[nodiscard]] bool is_free(Vec2 point) { return nodes_[leaf_at(point)].patch->face_over(point) == nullptr; }
    [[nodiscard]] bool is_clear(Vec2 from, Vec2 to);

    /// Every corner's id is less. Ids depend on history, so no result may depend on them.
    [[nodiscard]] std::size_t corner_limit() const { return corners_.size(); }
    [[nodiscard]] const Corner& corner(std::uint32_t id) const { return *corners_[id].corner; }
    [[nodiscard]] Vec2 position_of(std::uint32_t id) const { return corners_[id].at; }
    [[nodiscard]] std::uint32_t leaf_of(std::uint32_t id) const { return corners_[id].leaf; }
    void note_seen(std::uint32_t leaf, const Aabb& seen);

private:
    struct Listing {
        Vec2 at;
        const Corner* corner = nullptr;
        std::uint32_t leaf = no_index;
    };

    void build(std::uint32_t node);
    void split(std::uint32_t node);
    void release(std::uint32_t node);
    /// Fills `gathered_` with the obstacles that come within `margin` of the square. False if there are more than
    /// `most`.
    bool gather(const Aabb& square, double margin, std::size_t most);
    bool is_crowded(const Aabb& square);
    void forget_under(std::uint32_t node, const Aabb& area, const std::function<void(const Aabb&)>& dropping);
    bool blocks(std::uint32_t node, Vec2 from, Vec2 to);

    const Agent& agent_;
    Detail detail_;
    const Space* space_ = nullptr;
    std::vector<Node> nodes_;
    std::vector<std::uint32_t> unused_children_;
    std::vector<Listing> corners_;
    std::vector<std::uint32_t> unused_corners_;
    double largest_radius_ = 0; ///< Of the obstacles in any patch so far.
    std::vector<Obstacle> gathered_;
};

} // namespace solid2d::detail::navigation
