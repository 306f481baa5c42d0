// What can be seen from a point. The patches are taken from near to far, a quadrant at a time, and each casts its
// shadows on the directions that are still open; so the cost follows what is in sight.
#pragma once

#include "navigation/patch_tree.hpp"

namespace solid2d::detail::navigation {

/// The directions, clockwise from `first` to `last`, in which a point sees as far as a leaf's square.
struct Beam {
    Vec2 first;
    Vec2 last;
    std::uint32_t leaf = no_index;
};

/// What a scan found.
struct Sight {
    std::vector<std::uint32_t> corners; ///< Those that the line of sight only touches. One may come twice.
    Aabb seen;                          ///< Around the patches that this depends on.
};

class VisibilityScan {
public:
    explicit VisibilityScan(PatchTree& tree) : tree_(tree) {}

    /// All round a free point. Adds to `beams` unless that is null.
    void look_round(Vec2 origin, Sight& sight, std::vector<Beam>* beams = nullptr);
    /// In the directions in which a path can leave a corner.
    void look_past(std::uint32_t corner, Winding winding, Sight& sight, std::vector<Beam>* beams = nullptr);

private:
    /// Of slopes: y / (x + y) in a quadrant that is mirrored to be the first, so from 0 to 1.
    struct Range {
        double low = 0;
        double high = 0;
    };

    void begin(Vec2 origin, Sight& sight, std::vector<Beam>* beams);
    void set_quadrant(std::uint32_t quadrant);
    void scan_quadrant(std::uint32_t leaf, Range range);
    void visit(std::uint32_t node);
    void visit_patch(std::uint32_t leaf, Range range);
    [[nodiscard]] Vec2 mirrored(Vec2 v) const { return {v.x * mirror_.x, v.y * mirror_.y}; }
    /// Empty, with `low` above `high`, if the box is not in the quadrant.
    [[nodiscard]] Range range_of(const Aabb& box) const;
    [[nodiscard]] Range range_of(std::span<const Vec2> points) const;
    [[nodiscard]] bool is_open(Range range) const;
    void close(Range shadow);

    PatchTree& tree_;
    Vec2 origin_;
    Vec2 mirror_;
    std::uint32_t quadrant_ = 0; ///< As the index of the child that is nearest.
    std::vector<Range> open_;    ///< In rising order.
    Sight* sight_ = nullptr;
    std::vector<Beam>* beams_ = nullptr;
};

} // namespace solid2d::detail::navigation
