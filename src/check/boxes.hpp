// Many boxes that never move: which of them meet an area, and which touch each other.
#pragma once

#include "geometry/math.hpp"

#include <numeric>
#include <span>
#include <vector>

namespace solid2d::detail::checker {

class BoxIndex {
public:
    BoxIndex() = default;
    explicit BoxIndex(std::span<const Aabb> boxes);

    /// Calls `visit(index)` for each box that meets or touches the area.
    template <class Visit> void for_each(const Aabb& area, const Visit& visit) const { walk(0, entries_, area, visit); }
    [[nodiscard]] bool meets(const Aabb& area) const;

private:
    struct Entry {
        Aabb box;
        std::size_t index = 0;
    };
    static constexpr std::size_t leaf_size = 8;

    void build(std::size_t node, std::span<Entry> entries);

    template <class Visit>
    void walk(std::size_t node, std::span<const Entry> entries, const Aabb& area, const Visit& visit) const {
        if (entries.size() <= leaf_size) {
            for (const Entry& entry : entries) {
                if (entry.box.meets(area)) {
                    visit(entry.index);
                }
            }
        } else if (tree_[node].meets(area)) {
            walk(2 * node + 1, entries.first(entries.size() / 2), area, visit);
            walk(2 * node + 2, entries.subspan(entries.size() / 2), area, visit);
        }
    }

    std::vector<Entry> entries_;
    std::vector<Aabb> tree_; ///< Bounds of halves of halves of `entries_`; node i has children 2i + 1 and 2i + 2.
};

/// Numbers that can be joined into sets. A set is named by its least member.
class Partition {
public:
    explicit Partition(std::size_t size) : parents_(size) { std::iota(parents_.begin(), parents_.end(), 0); }

    [[nodiscard]] std::size_t set_of(std::size_t member);
    void join(std::size_t a, std::size_t b);

private:
    std::vector<std::size_t> parents_;
};

struct Cluster {
    std::vector<std::size_t> members{}; ///< Rising.
    std::size_t middle = 0;             ///< The member nearest to the middle of them all.
    Aabb bounds = Aabb::none();
};

/// Groups the boxes that touch, even at a corner, in the order of their first members.
[[nodiscard]] std::vector<Cluster> clusters_of(std::span<const Aabb> boxes);

/// The box less this share of its size on each side.
[[nodiscard]] inline Aabb inset(const Aabb& box, double share) {
    return box.grown(box.size() * -share);
}

/// The part of a tile that is surely its own: hand-placed colliders stray a little into their neighbours.
[[nodiscard]] inline Aabb without_rim(const Aabb& box) {
    return inset(box, 0.12);
}

} // namespace solid2d::detail::checker
