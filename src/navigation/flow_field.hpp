// The way to one target from many places. One search spreads from the target, and each corner that it settles offers
// itself to the places that its beams fall on.
#pragma once

#include "navigation/corner_search.hpp"

namespace solid2d::detail::navigation {

/// The beginning of a way, which is all that steering needs.
struct Course {
    Vec2 start;           ///< The free place that stands for where the body is.
    Vec2 corner;          ///< Where it first turns, or its end.
    Vec2 next;            ///< The point after that, or its end.
    double remaining = 0; ///< px, to its end.
};

class FlowField {
public:
    explicit FlowField(VisibilityGraph& graph) : graph_(graph) {}

    /// The leaf of each point, as PatchTree::leaf_at() finds it, but faster for a crowd.
    void locate(std::span<const Vec2> points, std::vector<std::uint32_t>& leaves);
    /// Fills in the courses whose indices are `waiting` and whose starts are in these leaves, and takes them off that
    /// list. It leaves those that cannot reach the target, and a few stragglers that it would have to search far for.
    void spread(Vec2 target, std::span<Course> courses, std::span<const std::uint32_t> leaves,
                std::vector<std::uint32_t>& waiting);

private:
    /// The places in a sixteenth of a leaf's square.
    struct Cluster {
        Aabb bounds = Aabb::none();
        double worst = infinity; ///< The highest of their costs.
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };
    /// The clusters of one leaf that are not empty.
    struct Bucket {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    void sort_places(std::span<const Course> courses, std::span<const std::uint32_t> leaves,
                     std::span<const std::uint32_t> waiting);
    void fill_buckets();
    void offer_beams(std::uint32_t corner);
    void offer(const Beam& beam, Vec2 origin, std::uint32_t corner, double cost);
    void offer_to(Cluster& cluster, const Beam& beam, Vec2 origin, std::uint32_t corner, double cost);
    void finish(Course& course, std::uint32_t corner, double cost) const;

    VisibilityGraph& graph_;
    CornerSearch search_{graph_};
    std::vector<Beam> beams_;
    std::vector<std::uint32_t> grid_;
    std::vector<std::uint32_t> bucket_of_; ///< By node, and no_index between calls.
    std::vector<Bucket> buckets_;
    std::vector<Cluster> clusters_;
    std::vector<std::uint32_t> cells_; ///< For each waiting course, its sixteenth among all the buckets'.
    std::vector<std::uint32_t> cell_ends_;
    std::size_t unreached_ = 0;
    double farthest_ = 0; ///< No place that has been reached costs more.

    // The places, cluster by cluster.
    std::vector<Vec2> points_;
    std::vector<double> costs_;
    std::vector<std::uint32_t> corners_; ///< The first on its best way, or no_index if that is straight.
    std::vector<std::uint32_t> indices_;
    std::vector<std::uint32_t> lit_;
    std::vector<const Patch::Blocker*> blockers_;
};

} // namespace solid2d::detail::navigation
