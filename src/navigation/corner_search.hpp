// A* over the visibility graph, a corner at a time. A path only ever turns toward the obstacle that it is going round,
// so most of a corner's edges are never looked at, and half of all arrivals are dead ends. Those that the graph already
// knows to be are not queued. Since taking one from the queue does nothing, and the queue's order is total, that alters
// no result.
#pragma once

#include "navigation/heap.hpp"
#include "navigation/visibility_graph.hpp"

namespace solid2d::detail::navigation {

class CornerSearch {
public:
    /// The best way to a corner so far.
    struct Label {
        double cost = 0;
        std::uint32_t offer = 0; ///< Offers are counted across searches, so this tells whether the rest is of this one.
        std::uint32_t parent = no_index; ///< None if the source sees it.
        float arrival = 0;
        Winding winding = Winding::clockwise;
        bool is_settled = false;
        bool sees_goal = false;
    };

    explicit CornerSearch(VisibilityGraph& graph) : graph_(graph) {}

    /// Looks round a free point, for all the searches until the next call.
    void set_source(Vec2 source, std::vector<Beam>* beams = nullptr);
    [[nodiscard]] Vec2 source() const { return source_; }
    [[nodiscard]] const Sight& sight() const { return sight_; }
    /// Toward the source of another search, or evenly all round if that is null. Then dead ends are settled too.
    void start(const CornerSearch* goal);

    /// Settles the next corner and returns it, or no_index if none is left.
    std::uint32_t settle();
    /// Follows the edges of the corner that was just settled.
    void expand(std::uint32_t corner);

    const Label& operator[](std::uint32_t corner) const { return labels_[corner]; }
    /// The corners that it has found a way to.
    [[nodiscard]] std::span<const std::uint32_t> reached() const { return reached_; }

private:
    struct Entry {
        std::uint64_t estimate = 0;
        std::uint32_t offer = 0;
        std::uint32_t corner = 0;

        /// As integers, in which an estimate is in the same order and a tie needs no branch.
        SOLID2D_HOT bool operator<(const Entry& other) const {
            return estimate < other.estimate + (offer < other.offer ? 1 : 0);
        }
    };

    Label& label_of(std::uint32_t corner);
    [[nodiscard]] bool is_dead_end(const Label& label, const Fan& fan) const;
    void offer(const Edge& edge, std::uint32_t parent, double cost);

    VisibilityGraph& graph_;
    Vec2 source_;
    Sight sight_;
    std::optional<Vec2> goal_;
    std::uint32_t offers_ = 0;
    std::uint32_t first_offer_ = 0; ///< Of this search.
    std::vector<Label> labels_;
    std::vector<std::uint32_t> reached_;
    Heap<Entry> open_;
};

} // namespace solid2d::detail::navigation
