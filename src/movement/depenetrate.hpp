// Gets a body that starts inside a solid out of it.
#pragma once

#include "movement/plan.hpp"

namespace solid2d::detail {

void leave_solids(const Sweeper& sweeper, MovePlan& plan);

/// Takes the plan to the nearest free place within the shape's larger side. False, and `stuck`, if there is none.
/// This also lifts a body that has crept a hair into a surface, unless that would press it into another.
inline bool depenetrate(const Sweeper& sweeper, MovePlan& plan) {
    if (sweeper.may_be_inexact(plan.position)) {
        leave_solids(sweeper, plan);
    }
    return !plan.flags.stuck;
}

} // namespace solid2d::detail
