#include "space/rail.hpp"

namespace solid2d::detail {
namespace {

/// Sums of steps round, and must not leave a sliver of a leg or of a wait for the next step.
constexpr double sliver = 1e-9;

std::uint32_t legs_of(const Rail& rail) {
    const auto between_points = static_cast<std::uint32_t>(rail.points.size() - 1);
    return rail.mode == RailMode::ping_pong ? 2 * between_points
                                            : between_points + (rail.mode == RailMode::loop ? 1 : 0);
}

std::size_t end_of_leg(const Rail& rail, std::uint32_t leg) {
    return leg < rail.points.size() ? leg : legs_of(rail) - leg;
}

RailProgress after_leg(const Rail& rail, std::uint32_t leg) {
    const std::size_t point = end_of_leg(rail, leg);
    const bool at_an_end = point == 0 || (point + 1 == rail.points.size() && rail.mode == RailMode::ping_pong);
    const bool starts_again = leg == legs_of(rail) && rail.mode != RailMode::once;
    return {starts_again ? 1 : leg + 1, at_an_end && leg > 0 ? rail.wait : 0};
}

} // namespace

RailStretch next_stretch(const Rail& rail, RailProgress progress, Vec2 position, double seconds) {
    const auto part = [seconds](double wanted) { return wanted < seconds * (1 - sliver) ? wanted : seconds; };
    if (progress.wait_left > 0) {
        const double waited = part(progress.wait_left);
        progress.wait_left = progress.wait_left > waited * (1 + sliver) ? progress.wait_left - waited : 0;
        return {position, {}, waited, progress};
    }
    if (rail.speed == 0 || progress.leg > legs_of(rail)) {
        return {position, {}, seconds, progress};
    }
    const Vec2 point = rail.points[end_of_leg(rail, progress.leg)];
    const double distance = length(point - position);
    const Vec2 direction = distance > 0 ? (point - position) / distance : Vec2{};
    const double reach = rail.speed * seconds;
    if (distance > reach * (1 + sliver)) {
        return {position + direction * reach, direction * rail.speed, seconds, progress};
    }
    return {point, direction * rail.speed, part(distance / rail.speed), after_leg(rail, progress.leg)};
}

} // namespace solid2d::detail
