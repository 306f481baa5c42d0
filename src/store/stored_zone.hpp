// A zone's stored fields, for snapshots and for the digest of a level.
#pragma once

#include "base/records.hpp"

namespace solid2d::detail {

template <> struct Stored<Zone> {
    static void fields(auto& field) {
        field(&Zone::current, plus_or_minus(max_speed));
        field(&Zone::gravity_scale, plus_or_minus(max_speed));
        field(&Zone::drag, up_to(1e6));
        field(&Zone::swim);
    }
};

} // namespace solid2d::detail
