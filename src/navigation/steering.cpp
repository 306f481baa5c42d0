#include "navigation/steering.hpp"

#include <numeric>

namespace solid2d::detail::navigation {
namespace {

/// The most speed that a body which has `speed` now may ask for in this frame, and still stop within `distance`.
double speed_to_stop_in(double distance, double speed, const Gait& gait) {
    const double loss = gait.braking * gait.dt;
    const double room = 2 * gait.braking * distance;
    if (const double steady = room / (std::sqrt(loss * loss + room) + loss); steady >= speed) {
        return steady;
    }
    // It goes some way while it slows down to what it asks for.
    const double left = speed - loss;
    return positive_part((left + std::sqrt(positive_part(left * left + 2 * (room - speed * speed)))) / 2);
}

/// For a body that cannot stop at once: slow enough for the end of its way, and for the turn at the next corner.
double safe_speed(const Course& course, double distance, Vec2 velocity, const Gait& gait) {
    const Vec2 onward = course.next - course.corner;
    const double lengths = distance * length(onward);
    const double straightness = lengths > 0 ? positive_part(dot(course.corner - course.start, onward) / lengths) : 0;
    const double in_the_turn = gait.speed * straightness * straightness;
    const double room = smaller(course.remaining, distance + in_the_turn * in_the_turn / (2 * gait.braking));
    const double limit = speed_to_stop_in(room, length(velocity), gait);
    return limit < gait.speed ? limit : gait.speed;
}

} // namespace

bool Steering::can_sweep(Vec2 from, Vec2 to) const {
    const PatchTree& tree = finder_.graph.tree;
    return tree.agent().can_sweep(tree.space(), from, to);
}

std::span<const Vec2> Steering::steer(const Space& space, std::span<const BodyId> bodies, Vec2 target,
                                      const Gait& gait) {
    velocities_.assign(bodies.size(), {});
    if (bodies.empty() || gait.speed * gait.dt == 0) {
        return velocities_;
    }
    finder_.update(space);
    positions_.resize(bodies.size());
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        positions_[i] = space.bodies[bodies[i].index].position;
    }
    find_starts();
    find_courses(target);
    // A target that hugs a curve is free, but inside the curve's polygon, where no course leads.
    const bool hugs_a_curve = !finder_.graph.tree.is_free(target) && can_sweep(target, target);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        Course& course = courses_[i];
        if (hugs_a_curve && course.corner == course.next && can_sweep(positions_[i], target)) {
            course = {positions_[i], target, target, length(target - positions_[i])};
        }
        const Body& body = space.bodies[bodies[i].index];
        velocities_[i] = velocity_along(course, positions_[i], body, gait);
        if (body.type == BodyType::character) {
            velocities_[i] = sidestep(space, bodies[i].index, velocities_[i], target, course.corner, gait);
        }
    }
    return velocities_;
}

void Steering::find_starts() {
    PatchTree& tree = finder_.graph.tree;
    field_.locate(positions_, leaves_);
    courses_.resize(positions_.size());
    for (std::size_t i = 0; i < positions_.size(); ++i) {
        Vec2 start = positions_[i];
        const Patch& patch = *tree[leaves_[i]].patch;
        // Many of a crowd are pressed against a curve, and so just inside its polygon.
        if (const GrownFace* face = patch.face_over(start)) {
            const double depth = -face->height_of(start);
            const Vec2 lifted = start + face->normal * depth;
            if (depth < tree.agent().half_width() && square_has(tree[leaves_[i]].square, lifted) &&
                patch.face_over(lifted) == nullptr) {
                start = lifted;
            } else {
                start = finder_.free_place(start);
                leaves_[i] = tree.leaf_at(start);
            }
        }
        courses_[i].start = start;
    }
}

Vec2 Steering::find_course(Course& course, Vec2 target) {
    const std::vector<Vec2>& points = finder_.find_corner_path(course.start, target, {}).points;
    const std::size_t last = points.size() - 1;
    std::size_t first = smaller<std::size_t>(1, last);
    while (first < last && extent(points[first] - course.start) <= eps) {
        ++first;
    }
    course = {course.start, points[first], points[smaller(first + 1, last)]};
    for (std::size_t i = 0; i < last; ++i) {
        course.remaining += length(points[i + 1] - points[i]);
    }
    return points[last];
}

/// One body's own search finds where its way ends. That is the same place for all that can reach each other, whether
/// or not they can reach the target, so one field from there serves them all.
void Steering::find_courses(Vec2 target) {
    constexpr std::size_t worth_a_field = 3;
    waiting_.resize(courses_.size());
    std::iota(waiting_.begin(), waiting_.end(), 0);
    ends_.clear();
    while (!waiting_.empty()) {
        const Vec2 end = find_course(courses_[waiting_.back()], target);
        waiting_.pop_back();
        if (waiting_.size() >= worth_a_field && std::ranges::find(ends_, end) == ends_.end()) {
            ends_.push_back(end);
            field_.spread(end, courses_, leaves_, waiting_);
        }
    }
}

/// For a frame in which the body gets to its corner. It keeps its speed by going on past, if it can turn from there;
/// otherwise it stops on the corner, as it must to enter a gap of its own size.
Vec2 Steering::move_past_corner(const Course& course, Vec2 position, double step) const {
    const Vec2 way = course.corner - position;
    const double distance = length(way);
    if (distance > eps) {
        const double beyond = smaller(step - distance, dot(course.next - course.corner, way) / distance);
        const Vec2 move = way * (1 + beyond / distance);
        if (beyond > 0 && can_sweep(position, position + move) && can_sweep(position + move, course.next)) {
            return move;
        }
    }
    return way;
}

SOLID2D_HOT Vec2 Steering::velocity_along(const Course& course, Vec2 position, const Body& body,
                                          const Gait& gait) const {
    const Vec2 way = course.corner - course.start;
    const double distance = length(way);
    const double speed = gait.braking > 0 ? safe_speed(course, distance, body.velocity, gait) : gait.speed;
    const double step = speed * gait.dt;
    if (course.start != position) {
        // Out of the polygon, and along its side with what is left of the step.
        const Vec2 out = course.start - position;
        const double gap = length(out);
        const double most = gait.speed * gait.dt;
        if (gap >= most || (!gait.slides && gap > eps)) {
            return out * (smaller(most / gap, 1.0) / gait.dt);
        }
        const Vec2 move = distance > step ? out + way * (step / distance) : out + way;
        return move * (smaller(most / larger(length(move), eps), 1.0) / gait.dt);
    }
    if (distance > step) {
        return way * (speed / distance);
    }
    return distance > eps / 1024 ? move_past_corner(course, position, step) / gait.dt : Vec2{};
}

} // namespace solid2d::detail::navigation
