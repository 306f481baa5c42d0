// A rail's stored fields, which snapshots and the digests of levels share.
#pragma once

#include "base/errors.hpp"
#include "base/records.hpp"

#include <solid2d/collider.hpp>

namespace solid2d::detail {

template <> struct Stored<Rail> {
    static void fields(auto& field) {
        field(&Rail::points, plus_or_minus(max_coordinate));
        field(&Rail::speed, up_to(max_speed));
        field(&Rail::mode, up_to(RailMode::once));
        field(&Rail::wait, up_to(max_dt));
    }
    static bool is_sound(const Rail& rail) { return rail.points.size() >= 2; }
};

} // namespace solid2d::detail
