// What a scene does to its world in every frame of a stretch.
#pragma once

#include "scene/replay.hpp"

#include <span>

namespace solid2d::detail {

/// Makes one body's move for this frame, from the stretch's actions on it. They overrule what a `seek` has given.
[[nodiscard]] Result<> move_performer(World& world, Performer& performer, std::span<const Action* const> actions,
                                      double dt, const std::optional<RunnerInput>& sought = {});
[[nodiscard]] Result<> ask(const World& world, const Action& query, std::vector<QueryHit>& out);

/// A result without its value.
[[nodiscard]] inline Result<> outcome_of(const Outcome& outcome) {
    return outcome ? Result<>() : outcome.error();
}

} // namespace solid2d::detail
