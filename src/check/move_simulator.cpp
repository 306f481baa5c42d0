#include "check/move_simulator.hpp"

#include "base/hasher.hpp"
#include "movement/depenetrate.hpp"

namespace solid2d::detail::checker {
namespace {

/// A move that has led to no new pose in this many frames never will, in practice.
constexpr int longest_move = 240;
/// Choices on the way up a jump.
constexpr double choices_in_a_rise = 7;
constexpr double finest_grain = 1.0 / 64;
constexpr std::array<std::int8_t, 3> stick_positions{1, -1, 0};

/// Boundaries lie a little off the round numbers at which bodies come to rest.
std::uint64_t bucket(double value, double size) {
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(std::floor(value / size + 0.013)));
}

} // namespace

MoveSimulator::MoveSimulator(const CheckContext& context, int fineness)
    : context_(context), runner_(context.settings.runner), shape_(Convex::of(context.body)),
      blockers_{.kinds = blocking_kinds} {
    // No coarser than the body, or the two sides of a thin wall would be one pose.
    const Vec2 coarsest = context.body.size() / fineness;
    const Vec2 least{finest_grain, finest_grain};
    if (context.top_down) {
        grain_ = highest(lowest(context.tile / (2.0 * fineness), coarsest), least);
        return;
    }
    const double rise_frames = std::abs(runner_.jump_strength) / std::max(runner_.gravity, 1.0) / frame_time;
    stride_frames_ = std::max(static_cast<int>(std::clamp(rise_frames / choices_in_a_rise, 4.0, 16.0)) / fineness, 1);
    const double frame_run = runner_.horizontal_speed * frame_time;
    const double stride = std::max(frame_run * stride_frames_, context.tile.x / (4 * fineness));
    grain_ = highest(lowest({stride, stride}, coarsest), least);
    ground_grain_ = std::max(std::min(std::max(frame_run, grain_.x / 4), grain_.x), finest_grain);
}

std::optional<Vec2> MoveSimulator::freed_spawn() const {
    MovePlan plan(spawn().feet);
    const Sweeper sweeper(context_.space, shape_, blockers_, context_.body.moved(plan.position));
    return depenetrate(sweeper, plan) ? std::optional(plan.position) : std::nullopt;
}

PoseKey MoveSimulator::key_of(const SearchState& pose) const {
    const RunnerState& state = pose.state;
    Hasher hasher;
    hasher.add(bucket(pose.feet.x, pose.on_ground ? ground_grain_ : grain_.x));
    hasher.add(bucket(pose.feet.y, grain_.y));
    if (context_.top_down) {
        return hasher.value();
    }
    if (!state.climbing) {
        // Fast falls are all alike.
        const double fall = std::min(pose.velocity.y, std::abs(runner_.jump_strength) * 0.4);
        hasher.add(bucket(fall, std::max(runner_.gravity * frame_time * stride_frames_, 1.0)));
        if ((pose.on_ground ? runner_.acceleration : runner_.air_acceleration) > 0) {
            hasher.add(bucket(pose.velocity.x + runner_.horizontal_speed / 2, std::max(runner_.horizontal_speed, 1.0)));
        }
    }
    auto flags = static_cast<std::uint64_t>(std::min(runner_.air_jumps - state.air_jumps_used, 7));
    for (const bool flag : {pose.on_ground, state.climbing, state.coyote_left > 0, state.wall_jump_left > 0,
                            pose.at_wall && (pose.on_ground || jumps_off_walls(runner_))}) {
        flags = flags * 2 + (flag ? 1 : 0);
    }
    hasher.add(flags);
    return hasher.value();
}

void MoveSimulator::add_moves(const SearchState& pose, Moves& moves) const {
    if (!context_.top_down) {
        add_side_view_moves(pose, moves);
        return;
    }
    for (const Move straight : {Move{.x = 1}, Move{.x = -1}, Move{.y = 1}, Move{.y = -1}}) {
        moves.push_back(straight);
        moves.push_back({Move::Kind::round_low_end, straight.x, straight.y});
        moves.push_back({Move::Kind::round_high_end, straight.x, straight.y});
    }
    for (const Move diagonal :
         {Move{.x = 1, .y = 1}, Move{.x = -1, .y = 1}, Move{.x = 1, .y = -1}, Move{.x = -1, .y = -1}}) {
        moves.push_back(diagonal);
    }
}

bool MoveSimulator::can_jump_in_air(const SearchState& pose) const {
    return pose.state.air_jumps_used < runner_.air_jumps ||
           (jumps_off_walls(runner_) &&
            context_.touches(context_.body.moved(pose.feet).grown({0, -min_size / 4}), solids));
}

// A hop is soon taken for its neighbours. That would lose the longest jump, which is from the very edge, and the
// highest, which is up a wall or a shaft.
bool MoveSimulator::needs_exact_arc(const SearchState& pose, int x) const {
    if (!pose.on_ground) {
        const double grace = pose.state.coyote_left;
        return x * pose.velocity.x > 0 && grace > 0 && grace <= (stride_frames_ + 1) * frame_time;
    }
    const Aabb body = context_.body.moved(pose.feet);
    if (x == 0) {
        const double jump = runner_.jump_strength * runner_.jump_strength / std::max(2 * runner_.gravity, 1.0);
        const Aabb shaft = body.grown({-min_size / 4, 0}).moved({0, -body.size().y}).swept({0, -jump});
        return !context_.touches(shaft, solids) && context_.touches(shaft.grown({grain_.x, 0}), solids);
    }
    const Aabb ahead = body.moved({2 * ground_grain_ * x, 0});
    return pose.at_wall || !context_.touches(ahead.swept({0, 4 * ground_grain_}), blocking_kinds);
}

void MoveSimulator::add_side_view_moves(const SearchState& pose, Moves& moves) const {
    const RunnerState& state = pose.state;
    const bool jumps = pose.on_ground || state.climbing || state.coyote_left > 0 || can_jump_in_air(pose);
    const bool climbs = runner_.climb_speed > 0 &&
                        context_.touches(context_.body.moved(pose.feet).swept({0, context_.body.size().y}), ladders);
    for (const std::int8_t x : stick_positions) {
        if (!pose.on_ground) {
            moves.push_back({Move::Kind::steer, x});
        }
        if (jumps) {
            moves.push_back({needs_exact_arc(pose, x) ? Move::Kind::leap : Move::Kind::hop, x});
        }
        const bool as_before = x == (pose.velocity.x > 0 ? 1 : pose.velocity.x < 0 ? -1 : 0);
        if (state.can_cut && runner_.jump_cut > 0 && as_before) {
            moves.push_back({Move::Kind::cut, x});
        }
        if (climbs && (x == 0 || state.climbing)) {
            moves.push_back({Move::Kind::cut, x, -1});
            moves.push_back({Move::Kind::cut, x, 1});
        }
    }
}

void MoveSimulator::advance(SearchState& pose, const Keys& keys) const {
    Character character{shape_, blockers_, pose.velocity, pose.state};
    MovePlan plan(pose.feet);
    plan_run(context_.space, runner_, {keys.stick.x, keys.stick.y, keys.jump}, frame_time, character, plan);
    pose = {plan.position, character.velocity, character.state, plan.flags.on_ground && !context_.top_down,
            plan.flags.hit_wall_x};
}

void MoveSimulator::play(SearchState pose, Move move, const Watcher& watch) const {
    if (context_.top_down) {
        play_top_down(pose, move, watch);
    } else {
        play_side_view(pose, move, watch);
    }
}

void MoveSimulator::play_side_view(SearchState pose, Move move, const Watcher& watch) const {
    const PoseKey first_key = key_of(pose);
    const bool leap = move.kind == Move::Kind::leap;
    bool to_press = leap || move.kind == Move::Kind::hop;
    for (int frame = 1; frame <= longest_move; ++frame) {
        const SearchState before = pose;
        const bool holds = move.kind != Move::Kind::cut && runner_.jump_cut > 0 && pose.state.can_cut;
        // A press needs a frame with the button up before it.
        const Keys keys{{1.0 * move.x, 1.0 * move.y}, to_press ? !pose.state.jump_was_down : holds};
        to_press = to_press && !keys.jump;
        advance(pose, keys);
        const bool still = pose.feet == before.feet && pose.velocity == before.velocity;
        const bool meets_wall = pose.at_wall && !before.at_wall;
        const bool may_pause = !to_press && (still || pose.on_ground || meets_wall || frame % stride_frames_ == 0 ||
                                             (before.on_ground && !leap));
        const bool pause = may_pause && key_of(pose) != first_key;
        const bool goes_on = leap && !pose.on_ground;
        if (!watch(pose, keys, pause) || (pause && !goes_on) || (still && !to_press)) {
            return;
        }
    }
}

SweepResult MoveSimulator::look_ahead(Vec2 feet, Vec2 delta) const {
    Sweeper sweeper(context_.space, shape_, blockers_, context_.body.moved(feet).swept(delta));
    sweeper.one_ways = OneWays::solid;
    return sweeper.sweep(feet, delta);
}

// A stick can be pushed part of the way, which lets a body line up with a door that it only just fits.
void MoveSimulator::play_top_down(SearchState pose, Move move, const Watcher& watch) const {
    const Vec2 stride{grain_.x * move.x, grain_.y * move.y};
    const SweepResult ahead = look_ahead(pose.feet, stride);
    if (move.kind == Move::Kind::steer) {
        const bool slides = runner_.mode == RunnerMode::slide && ahead.normal.x != 0 && ahead.normal.y != 0;
        static_cast<void>(go_to(pose, slides ? pose.feet + stride : ahead.end, true, watch));
        return;
    }
    if (!ahead.hit) {
        return;
    }
    const Vec2 clear = move.kind == Move::Kind::round_low_end ? ahead.bounds.min - context_.body.max
                                                              : ahead.bounds.max - context_.body.min;
    const Vec2 beside = move.x == 0 ? Vec2{clear.x, pose.feet.y} : Vec2{pose.feet.x, clear.y};
    if (extent(beside - pose.feet) <= 2 * extent(grain_) && !look_ahead(beside, stride * 2).hit) {
        static_cast<void>(go_to(pose, beside, false, watch) && go_to(pose, pose.feet + stride * 2, true, watch));
    }
}

/// False if the watcher ended the move.
bool MoveSimulator::go_to(SearchState& pose, Vec2 target, bool last_leg, const Watcher& watch) const {
    const double frame_run = runner_.horizontal_speed * frame_time;
    double distance = length(target - pose.feet);
    for (int frame = 1; distance > ray_growth && frame_run > 0; ++frame) {
        // Slow enough to stop in time.
        const double braking =
            runner_.acceleration > 0 ? std::sqrt(runner_.acceleration * distance) * frame_time : distance;
        const Vec2 stick = (target - pose.feet) * (std::min({distance, braking, frame_run}) / frame_run / distance);
        const Keys keys{highest(lowest(stick, {1, 1}), {-1, -1})};
        const SearchState before = pose;
        advance(pose, keys);
        distance = length(target - pose.feet);
        const bool stalls = length(pose.feet - before.feet) < length(stick) * frame_run / 20 &&
                            length(pose.velocity - before.velocity) <= runner_.acceleration * frame_time / 2;
        const bool ends = distance <= ray_growth || stalls || frame == longest_move;
        if (!watch(pose, keys, ends && last_leg)) {
            return false;
        }
        if (ends) {
            break;
        }
    }
    return true;
}

} // namespace solid2d::detail::checker
