#include "check/top_down_moves.hpp"

#include "base/hasher.hpp"

namespace solid2d::detail::checker {
namespace {

/// A stride that has not ended in this many frames never will, in practice.
constexpr int longest_stride = 240;
constexpr double finest_grain = 1.0 / 64;

} // namespace

// No coarser than the body, or the two sides of a thin wall would be one pose.
TopDownMoves::TopDownMoves(routes::Simulator& simulator, Vec2 tile, int fineness)
    : simulator_(simulator),
      grain_(highest(lowest(tile / 2, simulator.bounds().size()) / fineness, {finest_grain, finest_grain})) {}

Aabb TopDownMoves::add_moves(const routes::Pose& from, bool /*start*/, std::vector<routes::Arrival>& out) {
    const auto attempt = [&](const routes::Step& step) {
        routes::Pose pose = from;
        if (play(pose, step,
                 [&](const routes::Pose& now, const routes::Keys&) { return !watcher || watcher(now, step); })) {
            Hasher key;
            key.add(routes::bucket(pose.position.x, grain_.x));
            key.add(routes::bucket(pose.position.y, grain_.y));
            out.push_back({step, pose, key.value(), 1});
        }
    };
    for (routes::Step straight : {routes::Step{.x = 1}, {.x = -1}, {.y = 1}, {.y = -1}}) {
        for (const int end : {0, -1, 1}) {
            straight.then_x = static_cast<std::int8_t>(end);
            attempt(straight);
        }
    }
    for (const routes::Step& diagonal :
         {routes::Step{.x = 1, .y = 1}, {.x = -1, .y = 1}, {.x = 1, .y = -1}, {.x = -1, .y = -1}}) {
        attempt(diagonal);
    }
    return whole_world;
}

// A stick can be pushed part of the way, which lets a body line up with a door that it only just fits.
bool TopDownMoves::play(routes::Pose& pose, const routes::Step& step, const Watch& watch) const {
    const Vec2 stride{grain_.x * step.x, grain_.y * step.y};
    const Sweeper sweeper = simulator_.sweeper(pose);
    const SweepResult ahead = sweeper.sweep(pose.position, stride);
    if (step.then_x == 0) {
        const bool slides = simulator_.runner.mode == RunnerMode::slide && ahead.normal.x != 0 && ahead.normal.y != 0;
        return go_to(pose, slides ? pose.position + stride : ahead.end, watch);
    }
    if (!ahead.hit) {
        return false;
    }
    const Aabb& body = simulator_.bounds();
    const Vec2 clear = step.then_x < 0 ? ahead.bounds.min - body.max : ahead.bounds.max - body.min;
    const Vec2 beside = step.x == 0 ? Vec2{clear.x, pose.position.y} : Vec2{pose.position.x, clear.y};
    return extent(beside - pose.position) <= 2 * extent(grain_) && !sweeper.sweep(beside, stride * 2).hit &&
           go_to(pose, beside, watch) && go_to(pose, pose.position + stride * 2, watch);
}

bool TopDownMoves::go_to(routes::Pose& pose, Vec2 target, const Watch& watch) const {
    const Runner& runner = simulator_.runner;
    const double dt = simulator_.dt;
    const double frame_run = runner.horizontal_speed * dt;
    double distance = length(target - pose.position);
    for (int frame = 0; frame < longest_stride && distance > ray_growth && frame_run > 0; ++frame) {
        // Slow enough to stop in time.
        const double braking = runner.acceleration > 0 ? std::sqrt(runner.acceleration * distance) * dt : distance;
        const Vec2 stick = (target - pose.position) * (std::min({distance, braking, frame_run}) / frame_run / distance);
        const routes::Keys keys{highest(lowest(stick, {1, 1}), {-1, -1})};
        const Vec2 position = pose.position;
        const Vec2 velocity = pose.velocity;
        if (!simulator_.advance(pose, keys) || !watch(pose, keys)) {
            return false;
        }
        distance = length(target - pose.position);
        if (length(pose.position - position) < length(stick) * frame_run / 20 &&
            length(pose.velocity - velocity) <= runner.acceleration * dt / 2) {
            break;
        }
    }
    return true;
}

} // namespace solid2d::detail::checker
