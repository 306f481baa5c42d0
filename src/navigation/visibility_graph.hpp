// The straight lines from corner to corner that a shortest path can use: those that only touch both. A corner's are
// found when a search first needs them, and forgotten when something changes in what it looked at.
#pragma once

#include "navigation/visibility_scan.hpp"

namespace solid2d::detail::navigation {

struct Edge {
    double length = 0;
    std::uint32_t to = no_index;
    float departure = 0;                  ///< Corner::turn_of() at its start...
    float arrival = 0;                    ///< ...and at its end.
    Winding winding = Winding::clockwise; ///< At its end.
};

/// The edge to a corner, but for its `departure`. One that is too short to aim rules out no turn.
SOLID2D_HOT Edge edge_to(const Corner& corner, Vec2 from) {
    const double distance = length(corner.at - from);
    const Vec2 heading = (corner.at - from) / distance;
    return {distance, corner.id, 1, distance < least_aimed_length ? -1 : corner.turn_of(heading),
            corner.winding_of(heading)};
}

/// The edges that leave a corner with one winding.
struct alignas(32) Fan {
    static constexpr float unknown = 2;

    std::vector<Edge> edges;  ///< The sharpest turn first.
    float sharpest = unknown; ///< Of their departures.

    [[nodiscard]] bool is_known() const { return sharpest != unknown; }
};

/// What else the scan for a fan found. It lies apart, since a search for a path does not read it.
struct Outlook {
    Aabb seen;
    std::vector<Beam> beams; ///< Empty until a flow field asks.
};

class VisibilityGraph {
public:
    VisibilityGraph(const Agent& agent, Detail detail) : tree(agent, detail), scan(tree) {}

    PatchTree tree;
    VisibilityScan scan;

    /// Catches up with the space, which need not be the last one. `dropping(square)` is told of each part forgotten.
    void update(const Space& space, const std::function<void(const Aabb&)>& dropping);

    // References last until the next of these calls.
    SOLID2D_HOT const Fan& fan(std::uint32_t corner, Winding winding) {
        if (!fan_so_far(corner, winding).is_known()) [[unlikely]] {
            find_fan(corner, winding, false);
        }
        return fan_so_far(corner, winding);
    }
    const Aabb& seen(std::uint32_t corner, Winding winding);
    std::span<const Beam> beams(std::uint32_t corner, Winding winding);

    /// It may be unknown, so no result may depend on this.
    [[nodiscard]] SOLID2D_HOT const Fan& fan_so_far(std::uint32_t corner, Winding winding) const {
        return fans_[index_of(corner, winding)];
    }
    /// Call it after a scan, which may have found new corners.
    void make_room() {
        fans_.resize(2 * tree.corner_limit());
        outlooks_.resize(fans_.size());
    }

private:
    struct KnownLayer {
        ChangeLog::Bookmark edits;
        Aabb bounds = Aabb::none();
    };

    static std::size_t index_of(std::uint32_t corner, Winding winding) {
        return 2 * std::size_t{corner} + static_cast<std::size_t>(winding);
    }
    void find_fan(std::uint32_t corner, Winding winding, bool with_beams);
    void forget_fans(std::uint32_t node, const Aabb& area);
    void find_changes(const Space& space);
    void find_changes_in_layer(const Space& space, std::uint32_t slot);
    /// False if the log cannot say what has changed.
    bool read(ChangeLog::Bookmark& bookmark, const std::shared_ptr<ChangeLog>& log);

    std::vector<Fan> fans_;
    std::vector<Outlook> outlooks_;
    ChangeLog::Bookmark solids_;
    ChangeLog::Bookmark triggers_;
    ChangeLog::Bookmark layers_;
    std::vector<KnownLayer> known_layers_; ///< By slot.
    std::vector<Aabb> changes_;
    Sight sight_;
    std::vector<Edge> edges_;
};

} // namespace solid2d::detail::navigation
