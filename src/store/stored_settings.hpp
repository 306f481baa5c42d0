// The stored fields of a rail and a zone, which snapshots and the digests of levels share.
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

template <> struct Stored<Zone> {
    static void fields(auto& field) {
        field(&Zone::current, plus_or_minus(max_speed));
        field(&Zone::gravity_scale, plus_or_minus(max_speed));
        field(&Zone::drag, up_to(1e6));
        field(&Zone::swim);
    }
};

} // namespace solid2d::detail
