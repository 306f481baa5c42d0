#include "movement/ground.hpp"

#include <utility>

namespace solid2d::detail {

SweepResult GroundMover::step_over(Vec2 from, double distance, MovePlan* plan, double time) const {
    const Vec2 raised = sweeper.sweep(from, axes.up * walk_limits.step_height).end;
    const Vec2 across = sweeper.sweep(raised, axes.side * distance).end;
    if (std::abs(dot(across - raised, axes.side)) <= inside_depth) {
        return {.end = from};
    }
    if (plan != nullptr) {
        plan->go(raised, time);
        plan->go(across, time);
    }
    return sweeper.sweep(across, -axes.up * (dot(raised - from, axes.up) + walk_limits.step_height));
}

bool GroundMover::is_low_ledge(const SweepResult& landing, Vec2 from) const {
    // A round body that was lifted can roll onto a corner that is higher than the lift.
    const double height = dot(landing.point - from, axes.up) + sweeper.local_bounds.reach(-axes.up);
    return landing.hit && walkable(landing.normal) &&
           (landing.on_face || height <= walk_limits.step_height + inside_depth);
}

bool GroundMover::has_ledge(Vec2 from, double sign) const {
    const double half_width = dot(sweeper.local_bounds.size(), axes.side) / 2;
    const auto leads_to_ground = [&](double distance) { return is_low_ledge(step_over(from, sign * distance), from); };
    return walk_limits.step_height > 0 &&
           std::ranges::any_of(std::array{1.0, walk_limits.step_height, half_width}, leads_to_ground);
}

// A slow body takes several frames to get up a bevelled step, and a round one to get round any step's corner.
// Meanwhile its contact is too steep to walk on, but it must not slide back.
bool GroundMover::is_foothold(const SweepResult& contact) const {
    return dot(contact.normal, axes.up) > 1e-4 && has_ledge(contact.end, dot(contact.normal, axes.side) < 0 ? 1 : -1);
}

// Between two faces that are each too steep, a body could otherwise neither fall nor jump.
bool GroundMover::is_wedge(const SweepResult& contact) const {
    const Vec2 downhill = along(-axes.up, contact.normal);
    return sweeper.touch(contact.end, downhill / length(downhill), wedge_probe).hit;
}

namespace {

class Walk {
public:
    Walk(const GroundMover& mover, MovePlan& plan, double distance, double snap_tolerance, double spent)
        : mover_(mover), axes_(mover.axes), plan_(plan), distance_(distance), tolerance_(snap_tolerance), spent_(spent),
          left_(distance), stride_(distance), slope_(plan.ground_normal) {}

    WalkEnd run() {
        for (int strides = 0; left_ != 0 && end_.grounded && !end_.blocked; ++strides) {
            if (strides == 256 || plan_.full()) {
                plan_.remainder = axes_.side * left_;
                break;
            }
            take_stride();
        }
        end_.left = end_.grounded || end_.blocked ? 0 : left_;
        return end_;
    }

private:
    [[nodiscard]] double time() const { return 1 - (1 - spent_) * (left_ / distance_); }

    void take_stride() {
        const double sideways = dot(slope_, axes_.side);
        const double rise = sideways == 0 ? 0 : -stride_ * sideways / dot(slope_, axes_.up);
        const SweepResult ahead = mover_.sweeper.sweep(plan_.position, axes_.vector(stride_, rise));
        const double covered = stride_ * ahead.time;
        if (ahead.hit && mover_.walkable(ahead.normal) && ++stalls_ < 6) {
            arrive(ahead.end, covered);
            stand_on(ahead, !ahead.on_face);
        } else if (ahead.hit && std::abs(covered) <= inside_depth) {
            get_past(ahead);
        } else {
            follow_ground(ahead.end, covered, larger(rise * ahead.time, 0.0));
        }
    }

    void arrive(Vec2 position, double covered) {
        stride_ = left_ = std::abs(covered) < std::abs(left_) ? left_ - covered : 0;
        plan_.go(position, time());
        if (std::abs(covered) > inside_depth) {
            stalls_ = 0;
            tried_level_ = tried_roof_ = false;
            overhead_.reset();
        }
    }

    void stand_on(const SweepResult& ground, bool stepped_up = false) {
        const bool other_body = !ground.ref.is_tile && ground.ref.order() != plan_.ground.order();
        plan_.go(ground.end, time());
        plan_.stand_on(ground);
        slope_ = plan_.ground_normal = mover_.walkable(ground.normal) ? ground.normal : axes_.up;
        // Nothing else would tell the game that the body has met an enemy, or a low block.
        if (other_body && (stepped_up || mover_.sweeper.space.bodies[ground.ref.owner].is_mover())) {
            plan_.record({.end = ground.end, .normal = slope_, .point = ground.point, .ref = ground.ref}, time(), {});
        }
    }

    // A stride that ends above the ground has crossed either a crest or an edge. Halving it until the drop is within
    // the tolerance tells which, so a fast body hugs a hill and still leaves a ledge just as a slow one does.
    void follow_ground(Vec2 position, double covered, double rise) {
        if (const SweepResult underfoot = mover_.ground_at(position); underfoot.hit) [[likely]] {
            arrive(position, covered);
            stand_on(underfoot);
            return;
        }
        const double cosine = mover_.walk_limits.walk_cosine;
        const double steepest = std::sqrt(1 - cosine * cosine) / cosine;
        const double reach = larger(tolerance_, std::abs(covered) * steepest) + rise + probe_length;
        const SweepResult below = mover_.sweeper.sweep(position, -axes_.up * reach);
        const bool doubtful = below.hit ? reach * below.time > tolerance_ + inside_depth : rise > 0;
        if (doubtful && std::abs(covered) * larger(steepest, 1.0) > larger(tolerance_, 0.125)) {
            stride_ = covered / 2;
            return;
        }
        arrive(position, covered);
        end_.grounded = mover_.bears(below);
        if (end_.grounded) {
            stand_on(below);
        }
    }

    void get_past(const SweepResult& blocker) {
        plan_.go(blocker.end, time());
        if (!blocker.ref.is_tile && dot(blocker.normal, axes_.up) < 0 && !overhead_) {
            overhead_ = {blocker, axes_.vector(left_, -left_ * dot(slope_, axes_.side) / dot(slope_, axes_.up))};
        }
        // At a crest or the mouth of a sloping tunnel, the way on is not the way that the ground has gone so far.
        if (slope_ != axes_.up && !std::exchange(tried_level_, true)) {
            slope_ = axes_.up;
        } else if (mover_.walkable(-blocker.normal) && !std::exchange(tried_roof_, true)) {
            slope_ = -blocker.normal;
        } else if (!step_up()) {
            end_.blocked = plan_.flags.hit_wall_x = true;
            plan_.remainder = axes_.side * left_;
            if (!overhead_ || overhead_->first.ref.order() != blocker.ref.order()) {
                plan_.record(blocker, time(), plan_.remainder);
            }
            if (overhead_ && plan_.hits.room() > 0) {
                plan_.record(overhead_->first, time(), overhead_->second);
            }
        }
    }

    // A pixel at most, so that a fast body does not hop over what a slow one would climb.
    bool step_up() {
        if (mover_.walk_limits.step_height == 0) {
            return false;
        }
        const Vec2 from = plan_.position;
        const double distance = std::clamp(left_, -1.0, 1.0);
        const SweepResult landing = mover_.step_over(from, distance);
        const bool steep = landing.hit && !mover_.walkable(landing.normal);
        if (!(steep ? mover_.has_ledge(from, distance < 0 ? -1 : 1) : mover_.is_low_ledge(landing, from))) {
            return false;
        }
        stand_on(mover_.step_over(from, distance, &plan_, time()), true);
        const double covered = dot(plan_.position - from, axes_.side);
        arrive(plan_.position, std::abs(covered - left_) <= ray_growth ? left_ : covered);
        return true;
    }

    const GroundMover& mover_;
    const Axes& axes_;
    MovePlan& plan_;
    double distance_;
    double tolerance_;
    double spent_;
    double left_;
    double stride_;
    Vec2 slope_; ///< The normal of the line that the next stride follows.
    int stalls_ = 0;
    bool tried_level_ = false;
    bool tried_roof_ = false;
    /// A body that kept it from rising with the slope here, and the move that it stopped. It may be a crate to lift.
    std::optional<std::pair<SweepResult, Vec2>> overhead_;
    WalkEnd end_;
};

} // namespace

WalkEnd walk(const GroundMover& mover, MovePlan& plan, double distance, double snap_tolerance, double spent) {
    return Walk(mover, plan, distance, snap_tolerance, spent).run();
}

} // namespace solid2d::detail
