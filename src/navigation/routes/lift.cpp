#include "navigation/routes/lift.hpp"

#include "space/rail.hpp"

namespace solid2d::detail::routes {
namespace {

/// Seconds. A stretch that takes all of them never ends.
constexpr double forever = 1e9;

} // namespace

bool Lift::moves(const Body& body, const BodyExtras& extras) {
    return extras.path &&
           next_stretch(*extras.path, {extras.progress.leg, 0}, body.position, forever).seconds < forever;
}

Lift::Lift(std::uint32_t body_slot, const Body& body, const BodyExtras& extras)
    : slot(body_slot), bears(body.kind == ColliderKind::solid || body.kind == ColliderKind::one_way),
      harms(body.type == BodyType::trigger && !extras.zone), shape(body.shape.bounds()), speed(extras.path->speed),
      stops_{{0, extras.path->points[0]}}, leg_ends_{0} {
    const Aabb places = Aabb::around(extras.path->points);
    sweep = round = {places.min + shape.min, places.max + shape.max};
    RailProgress progress{1, 0};
    do {
        const RailStretch stretch = next_stretch(*extras.path, progress, stops_.back().place, forever);
        repeats = stretch.seconds < forever;
        if (repeats) {
            stops_.push_back({period() + stretch.seconds, stretch.to});
            leg_ends_.resize(progress.wait_left == 0 ? leg_ends_.size() + 1 : leg_ends_.size(), period());
            progress = stretch.after;
        }
    } while (repeats && (progress.leg != 1 || progress.wait_left > 0));
    catch_up(body, extras);
}

void Lift::catch_up(const Body& body, const BodyExtras& extras) {
    const RailProgress progress = extras.progress;
    const RailStretch rest = next_stretch(*extras.path, {progress.leg, 0}, body.position, forever);
    lead_in_ = {
        {{0, body.position}, {progress.wait_left, body.position}, {progress.wait_left + rest.seconds, rest.to}}};
    joins_at_ = leg_ends_[smaller<std::size_t>(progress.leg, leg_ends_.size() - 1)];
    sweep = round.united(body.bounds());
}

bool Lift::passes(const Aabb& area) const {
    const Aabb places{area.min - shape.max, area.max - shape.min};
    const auto crosses = [&](const Stop& from, const Stop& to) {
        const Vec2 across = perpendicular(to.place - from.place);
        const double line = dot(from.place, across);
        return places.meets({lowest(from.place, to.place), highest(from.place, to.place)}) &&
               line <= places.reach(across) && -line <= places.reach(-across);
    };
    return round.meets(area) && std::ranges::adjacent_find(stops_, crosses) != stops_.end();
}

double Lift::wrapped(double phase) const {
    return repeats && period() > 0 ? phase - std::floor(phase / period()) * period() : std::clamp(phase, 0.0, period());
}

Vec2 Lift::place_at(double phase) const {
    return between(stops_, wrapped(phase));
}

Vec2 Lift::place_after(double seconds) const {
    return seconds < lead_in_.back().time ? between(lead_in_, seconds) : place_at(phase_after(seconds));
}

Vec2 Lift::between(std::span<const Stop> stops, double time) {
    const auto next = std::ranges::upper_bound(stops, time, {}, &Stop::time);
    if (next == stops.begin() || next == stops.end()) {
        return (next == stops.end() ? stops.back() : stops.front()).place;
    }
    const Stop& last = *(next - 1);
    return last.place + (next->place - last.place) * ((time - last.time) / (next->time - last.time));
}

} // namespace solid2d::detail::routes
