// The read-only view of a world that drawing, the checker, the bindings and tests are given.
#pragma once

#include "space/lifecycle.hpp"
#include "space/space.hpp"

#include <solid2d/world.hpp>

namespace solid2d::detail {

[[nodiscard]] const Space& space_of(const World& world);

/// Of the last call that succeeded in adding or removing a body or a level, or in restoring.
[[nodiscard]] const Lifecycle& lifecycle_of(const World& world);
/// Whether the next step will publish events, which may name bodies that are gone.
[[nodiscard]] bool has_pending_events(const World& world);
[[nodiscard]] bool is_in_callback(const World& world);
/// World::collisions(), less those that `drops` picks, which are spared the cost of being put in order.
void collisions_but(const World& world, std::vector<Collision>& out,
                    const std::function<bool(const Collision&)>& drops);
/// Whether a top-down runner might move the body with no input.
[[nodiscard]] bool is_unsettled(const World& world, BodyId body);
/// Whether one is a copy of the other.
[[nodiscard]] inline bool is_same_level(const Level& a, const Level& b) {
    return &a.name() == &b.name();
}

/// What a game can still read of a body once it is gone.
struct BodyLabel {
    BodyId id;
    Name name;
    std::uint64_t user_data = 0;
    std::optional<Property> user_value;
    std::int32_t level = -1; ///< The index of the id of the level that made it...
    std::size_t object = 0;  ///< ...and its place in Level::objects().
    bool is_as_level_made_it = false;
};

/// The body must exist.
[[nodiscard]] BodyLabel label_of(const World& world, BodyId body);
[[nodiscard]] std::vector<BodyLabel> labels_of_living(const World& world);
/// Of the bodies that are gone and that pending events name. One may be listed twice.
[[nodiscard]] std::vector<BodyLabel> labels_of_departed(const World& world);

/// The first rule about the world's private state that does not hold, or null. It is slow, and meant for tests.
[[nodiscard]] const char* broken_invariant(const World& world);

} // namespace solid2d::detail
