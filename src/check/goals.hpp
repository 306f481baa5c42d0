// The places that a player must be able to touch.
#pragma once

#include "check/boxes.hpp"
#include "check/things.hpp"

namespace solid2d::detail::checker {

class Goals {
public:
    /// Each object is a goal, and so is each patch of cells. With no selectors, those called `goal` or `exit`.
    [[nodiscard]] static Result<Goals> find(const Level& level, std::span<const std::string> selectors);

    /// Each `unknown` so far.
    [[nodiscard]] const std::vector<GoalReport>& all() const { return goals_; }
    [[nodiscard]] const Aabb& bounds() const { return bounds_; }

    /// Calls `visit(index in all())` for each goal that the box touches, perhaps more than once.
    template <class Visit> void for_each_touched(const Aabb& box, const Visit& visit) const {
        if (box.meets(bounds_)) {
            index_.for_each(box, [&](std::size_t part) {
                if (touches(box, parts_[part])) {
                    visit(parts_[part].goal);
                }
            });
        }
    }

    [[nodiscard]] bool any_touched(const Aabb& box) const;
    [[nodiscard]] bool is_touched(std::size_t goal, const Aabb& box) const;

private:
    struct Part {
        std::size_t goal = 0;
        std::optional<Shape> outline{}; ///< In the world. If empty, the part is its box.
    };

    [[nodiscard]] static bool touches(const Aabb& box, const Part& part);
    void add_object(const LevelData& level, const Thing& thing);
    void add_cells(const LevelData& level, std::span<const Thing> cells);

    std::vector<GoalReport> goals_;
    std::vector<Part> parts_;
    BoxIndex index_;
    Aabb bounds_ = Aabb::none();
};

} // namespace solid2d::detail::checker
