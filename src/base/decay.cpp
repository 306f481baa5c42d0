#include "base/decay.hpp"

namespace solid2d::detail {

Decay decay(double rate, double seconds) {
    const double exponent = rate * seconds;
    if (exponent > 700) {
        return {0, 1 / rate, (seconds - 1 / rate) / rate};
    }
    if (exponent > 0.25) {
        const double half = decay(rate, seconds / 2).left;
        const double travel = (1 - half * half) / rate;
        return {half * half, travel, (seconds - travel) / rate};
    }
    // (e^-x - 1 + x) / x², from which the others follow with no loss of digits however small x is.
    double series = 1;
    for (int term = exponent == 0 ? 2 : 13; term > 2; --term) {
        series = 1 - series * exponent / term;
    }
    const double mean = 1 - exponent * series / 2;
    return {1 - exponent * mean, seconds * mean, seconds * seconds * series / 2};
}

} // namespace solid2d::detail
