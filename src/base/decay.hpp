// Exponential decay, by our own series: the exp() of the C library differs between platforms in the last bit.
#pragma once

namespace solid2d::detail {

/// What becomes in some time of a speed that decays as e^(-rate * t).
struct Decay {
    double left = 1;   ///< The share of the speed that is left.
    double travel = 0; ///< px gone for each px/s at the start. Also the px/s gained from a steady 1 px/s².
    double drift = 0;  ///< px gone because of a steady 1 px/s².
};

/// Neither argument may be negative.
[[nodiscard]] Decay decay(double rate, double seconds);

} // namespace solid2d::detail
