// The farthest that a runner could get through empty air, whatever is pressed. Every figure errs on the large side.
#pragma once

#include <solid2d/runner.hpp>

namespace solid2d::detail::checker {

class Envelope {
public:
    /// `supported`: it sets out from something that it can jump off, and not from a spawn in the air.
    Envelope(const Runner& runner, bool supported);

    /// px above where it set out.
    [[nodiscard]] double rise() const { return rise_; }
    /// px to either side, while it is no more than `drop` px below where it set out. `drop` is at least -rise().
    [[nodiscard]] double run(double drop) const;

private:
    const Runner& runner_;
    double speed_;       ///< px/s sideways.
    double falls_;       ///< Each jump starts a new fall, from rest.
    double rising_time_; ///< Seconds, of all jumps.
    double rise_;
};

} // namespace solid2d::detail::checker
