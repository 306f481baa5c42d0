// The one slide, and the three other responses to a hit.
#pragma once

#include "movement/contact_response.hpp"

namespace solid2d::detail {

/// Goes on from the plan's position by `delta`, which is what is left of a move after the share `spent`.
void respond(const Sweeper& sweeper, MovePlan& plan, Vec2 delta, Response response, double spent = 0);

/// The whole of a plain move: out of any solid, then respond(), then exactly flush.
void plan_move(const Sweeper& sweeper, MovePlan& plan, Vec2 delta, Response response);

void flag_hit(MovePlan& plan, const Axes& axes, Vec2 normal);

} // namespace solid2d::detail
