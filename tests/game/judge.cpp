#include "game/judge.hpp"

#include "game/survey.hpp"
#include "world/inspection.hpp"

#include <cmath>
#include <map>
#include <set>

namespace game {
namespace {

constexpr const char* asymmetry = "its mirror image goes elsewhere";

class Judge {
public:
    explicit Judge(const Script& script)
        : script_(script), playback_(script), world_(playback_.world), survey_(playback_) {
        for (std::size_t actor = 0; actor < script.actors.size(); ++actor) {
            const Actor& who = script.actors[actor];
            const Vec2 speed = who.cues.empty() ? Vec2{} : who.cues[0].velocity.value_or(Vec2{});
            carrier_speed_ += speed.length() + who.def.surface_velocity.length();
            if (who.def.type == BodyType::kinematic) {
                // No turning figure reaches farther than 36 px.
                carrier_speed_ += (who.def.path ? who.def.path->speed : 0) + std::abs(who.def.angular_velocity) * 0.63;
            }
            if ((survey_.sort_of(actor) & (character | dynamic)) != 0) {
                movers_.push_back(actor);
            }
        }
        carrier_speed_ += script.driven ? 320 : 0;
        mount_speed_ = 400 * static_cast<double>(movers_.size()) - (script.athletic ? 0 : 400);
    }

    std::optional<Fault> run() {
        const Script flipped = mirrored(script_);
        // A body whose middle is on the seam between two surfaces has to take one of them.
        std::optional<Playback> mirror = script_.driven ? std::nullopt : std::optional<Playback>(flipped);
        std::optional<Playback> copy;
        for (frame_ = 0; frame_ < script_.frames && !fault_; ++frame_) {
            if (frame_ == script_.saved_frame) {
                copy.emplace(script_).restore_from(playback_);
            }
            play_frame();
            if (copy) {
                copy->play_frame(frame_);
                require(copy->world.hash() == world_.hash(), "another future after a restore", 0);
            }
            if (mirror && !is_mirrored(*mirror)) {
                mirror.reset();
            }
        }
        const char* broken = detail::broken_invariant(world_);
        require(broken == nullptr, broken, 0);
        return fault_;
    }

private:
    void require(bool holds, const char* kind, std::size_t actor) {
        if (!holds && !fault_) {
            const auto [x, y] = survey_.place_of(actor);
            fault_ = {kind, frame_,
                      script_.actors[actor].def.name + " at " + std::to_string(x) + ", " + std::to_string(y)};
        }
    }

    /// For what is wrong only if it goes on for a fifth of a second.
    void forbid_lasting(bool happens, const char* kind, std::size_t actor) {
        double& seconds = lasted_[{kind, actor}];
        seconds = happens ? seconds + script_.dt : 0;
        require(seconds < 0.2, kind, actor);
    }

    [[nodiscard]] Vec2 velocity_of(std::size_t actor) const { return world_.velocity(playback_.bodies[actor]).value(); }
    [[nodiscard]] bool is_still(std::size_t actor) const { return survey_.move_of(actor).length() < 1e-6; }
    [[nodiscard]] bool near_ladder(std::size_t actor) const {
        return survey_.meets(actor, {}, ladder, -1) || survey_.meets(actor, {0, 24}, ladder, -8);
    }

    /// Whether it holds something or is held, so that its own shape does not tell what stops it.
    [[nodiscard]] bool is_linked(std::size_t actor) const {
        return holder_ != a_tile && (actor == holder_ || actor == held_);
    }

    void note_holding() {
        for (const std::size_t actor : movers_) {
            if (const std::vector<Cue>& cues = script_.actors[actor].cues; !cues.empty() && cues[frame_].holder) {
                const BodyId parent = world_.describe(playback_.bodies[actor]).value().parent;
                holder_ = parent ? parent.index : a_tile;
                held_ = actor;
                hold_ = parent ? survey_.place_of(held_) - survey_.place_of(holder_) : Vec2{};
            }
        }
    }

    void play_frame() {
        playback_.begin_frame(frame_);
        survey_.update();
        note_holding();
        for (const std::size_t actor : movers_) {
            if (script_.actors[actor].runner) {
                run_hero(actor);
            }
        }
        step();
    }

    /// Once rounding has told the two apart, a later tie may rightly go either way, and the comparison ends.
    bool is_mirrored(Playback& mirror) {
        mirror.play_frame(frame_);
        double worst = 0;
        for (const std::size_t actor : movers_) {
            const Vec2 there = mirror.world.position(mirror.bodies[actor]).value();
            const Vec2 speed = mirror.world.velocity(mirror.bodies[actor]).value();
            const double gap = (Vec2{-there.x, there.y} - survey_.place_of(actor)).length();
            require(gap < 0.5, asymmetry, actor);
            worst = std::max({worst, gap, (Vec2{-speed.x, speed.y} - velocity_of(actor)).length()});
        }
        return worst == 0;
    }

    void check_paths(double farthest) {
        survey_.update();
        for (const std::size_t actor : movers_) {
            if (survey_.move_of(actor) == Vec2{} && carrier_speed_ == 0) {
                continue;
            }
            require(!is_linked(actor) || (survey_.place_of(held_) - survey_.place_of(holder_) - hold_).length() < 0.01,
                    "out of its holder's hands", actor);
            const unsigned walls = survey_.is_top_down(actor) ? solid | one_way : solid;
            require(!survey_.meets(actor, {}, walls | character), "inside a solid", actor);
            // A crate that a bounce has sped up may overlap another for a step.
            require(!survey_.meets(actor, {}, dynamic, 7), "sunk into a crate", actor);
            const double distance = survey_.move_of(actor).length();
            require(distance <= farthest, "a leap", actor);
            const Figure start = survey_.figure_of(actor).moved(-survey_.move_of(actor));
            const auto is_crossed = [&](const Thing& thing) {
                if (survey_.turn_of(thing.actor) != 0) {
                    return is_passed_by_turning(actor, thing.actor);
                }
                const Figure from = start.moved(survey_.move_of(thing.actor));
                const Vec2 delta = survey_.move_of(actor) - survey_.move_of(thing.actor);
                return (thing.sort & walls) != 0 ? delta.length() > 2 && !has_way_past(from, delta, thing.figure)
                                                 : falls_through(actor, from, delta, thing);
            };
            require(!survey_.find(actor, {}, distance + carrier_speed_ * script_.dt, solid | one_way, is_crossed) ||
                        hard_bounces_of(actor) > 1,
                    "through a solid or a one-way", actor);
        }
    }

    /// Whether a second moving solid may have hemmed the body in during the step, and gone by its end.
    [[nodiscard]] bool met_another_lift(std::size_t actor, std::size_t first) const {
        for (std::size_t other = 0; other < script_.actors.size(); ++other) {
            if (other != first && script_.actors[other].def.type == BodyType::kinematic) {
                for (const double share : {0.0, 0.5, 1.0}) {
                    if (depth(survey_.figure_at(actor, share), survey_.figure_at(other, share)) > -0.01) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    /// After one in a step a body may have gone round a plank, and after two round anything.
    [[nodiscard]] std::ptrdiff_t hard_bounces_of(std::size_t actor) const {
        const BodyDef& def = script_.actors[actor].def;
        std::vector<Collision> collisions;
        world_.collisions(collisions);
        const auto is_a_bounce = [&](const Collision& hit) { return hit.a.body.index == actor && hit.speed > 500; };
        return def.restitution || def.response == Response::bounce ? std::ranges::count_if(collisions, is_a_bounce) : 0;
    }

    /// Whether a turning solid was deep in a body on the way, and has not moved it by enough to explain that.
    [[nodiscard]] bool is_passed_by_turning(std::size_t actor, std::size_t solid_actor) const {
        return deepest_on_the_way(actor, solid_actor) > 1 + survey_.move_of(actor).length();
    }

    [[nodiscard]] double deepest_on_the_way(std::size_t actor, std::size_t other) const {
        double deepest = -1;
        for (int part = 1; part < 8; ++part) {
            deepest =
                std::max(deepest, depth(survey_.figure_at(actor, part / 8.0), survey_.figure_at(other, part / 8.0)));
        }
        return deepest;
    }

    /// A blade that went through a body which was standing still has been reported.
    void check_blades(const std::set<std::pair<std::size_t, std::size_t>>& reported) {
        for (std::size_t blade = 0; blade < script_.actors.size(); ++blade) {
            if (survey_.sort_of(blade) == trigger && survey_.turn_of(blade) != 0) {
                for (const std::size_t actor : movers_) {
                    require(!is_still(actor) || reported.contains({actor, blade}) ||
                                inside_.contains({actor, blade, 0}) || deepest_on_the_way(actor, blade) < 0.01,
                            "missed by a blade", actor);
                }
            }
        }
    }

    /// Whether the point under its middle went through a one-way from above, with no reason to.
    [[nodiscard]] bool falls_through(std::size_t actor, const Figure& from, Vec2 delta, const Thing& plank) const {
        const Rect own = from.bounds();
        const Vec2 feet{own.x + own.width / 2, own.y + own.height};
        const Vec2 left = plank.figure.corners[0];
        const Vec2 right = plank.figure.corners[1];
        const auto share = [&](Vec2 point) { return (point.x - left.x) / (right.x - left.x); };
        const auto below = [&](Vec2 point) { return point.y - (left.y + (right.y - left.y) * share(point)); };
        // Near the end of a slope a round body meets the corner, which may count as a side.
        const double margin = left.y == right.y ? 0 : from.radius / tile_size;
        const auto over = [&](Vec2 point) { return share(point) > margin && share(point) < 1 - margin; };
        if (!over(feet) || !over(feet + delta) || below(feet) > 1e-9 || below(feet + delta) < 0.01) {
            return false;
        }
        const bool squeezed = plank.actor != a_tile && (survey_.meets(actor, {}, firm, -0.01, plank.actor) ||
                                                        met_another_lift(actor, plank.actor));
        const bool was_in_one = survey_.meets(actor, -survey_.move_of(actor), one_way, 1e-6).has_value();
        return !squeezed && !is_linked(actor) && !was_in_one && !near_ladder(actor) && hard_bounces_of(actor) == 0;
    }

    void run_hero(std::size_t actor) {
        const Runner& runner = *script_.actors[actor].runner;
        const RunnerInput& input = script_.actors[actor].cues[frame_].input;
        const Vec2 before = velocity_of(actor);
        const bool was_linked = is_linked(actor);
        const MoveResult moved = playback_.run(actor, frame_);
        holder_ = moved.stuck && actor == holder_ ? a_tile : holder_;
        const double across = std::max(std::abs(before.x), runner.horizontal_speed) + carrier_speed_ + mount_speed_;
        check_paths((2.3 * across + std::max(std::abs(before.y), 400.0) + carrier_speed_ + 40) * script_.dt + 8);
        // One whose load does not fit is stuck for a frame, and lets go.
        require(!moved.stuck || was_linked, "stuck", actor);
        if (was_linked) {
            return;
        }
        if (survey_.is_top_down(actor)) {
            const Vec2 stick{input.input_x, input.input_y};
            const Vec2 way = stick / std::max(stick.length(), 1.0) * (runner.horizontal_speed * script_.dt);
            bool snags = !script_.driven && !moved.dashing && is_still(actor) && way != Vec2{};
            for (int part = 1; part <= 200 && snags; ++part) {
                snags = !survey_.blocker(actor, way * (part / 200.0));
            }
            forbid_lasting(snags, "a snag", actor);
            return;
        }
        require(-velocity_of(actor).y <= -runner.jump_strength + carrier_speed_ + mount_speed_ + 1e-6,
                "faster than a jump", actor);
        require(!moved.on_ground || survey_.meets(actor, {}, firm | ladder, -1e-3), "grounded on nothing", actor);
        const bool holds_on = moved.on_ledge || moved.wall_climbing || moved.dashing;
        const bool idle = is_still(actor) && !holds_on && !near_ladder(actor) &&
                          !(script_.driven && survey_.meets(actor, {}, trigger, -1));
        // One that is wedged on a spring lands again in every frame.
        forbid_lasting(idle && !moved.on_ground && !moved.landed, "at rest and not grounded", actor);
        const bool presses = idle && moved.on_ground && std::abs(input.input_x) > 0.3;
        forbid_lasting(presses && has_free_way(actor, std::copysign(0.5, input.input_x)), "a jam with a free way",
                       actor);
    }

    /// On the level or up a ramp, with nothing in the way but a crate that has a free way itself.
    [[nodiscard]] bool has_free_way(std::size_t actor, double ahead) const {
        return std::ranges::any_of(std::array{Vec2{ahead, 0}, Vec2{ahead, -0.51}}, [&](Vec2 way) {
            const std::optional<Thing> first = survey_.blocker(actor, way);
            if (!first) {
                return true;
            }
            const bool is_crate =
                first->sort == dynamic && !is_linked(first->actor) && script_.actors[first->actor].def.pushable;
            return is_crate && survey_.place_of(first->actor).y < survey_.place_of(actor).y + 1 &&
                   !survey_.blocker(actor, way, first->actor) && !survey_.blocker(first->actor, way, actor) &&
                   !survey_.blocker(first->actor, {0, -0.5}, actor);
        });
    }

    struct Totals {
        double mass = 0;
        double energy = 0;
        Vec2 momentum;
    };

    /// Of the dynamic bodies.
    [[nodiscard]] Totals totals() const {
        Totals sum;
        for (const std::size_t actor : movers_) {
            const double mass = survey_.sort_of(actor) == dynamic ? script_.actors[actor].def.mass.value_or(1) : 0;
            const Vec2 velocity = velocity_of(actor);
            sum.mass += mass;
            sum.energy +=
                mass * (velocity.length() * velocity.length() / 2 - script_.gravity.y * survey_.place_of(actor).y);
            sum.momentum += velocity * mass;
        }
        return sum;
    }

    void check_conservation(const Totals& before) {
        world_.collisions(collisions_);
        const auto sort_of = [this](const Collider& collider) {
            return collider.body ? survey_.sort_of(collider.body.index) : solid;
        };
        bool by_a_hero = false;
        bool by_a_solid = false;
        for (const Collision& collision : collisions_) {
            if (sort_of(collision.a) == dynamic && collision.b.kind != ColliderKind::trigger) {
                by_a_hero = by_a_hero || sort_of(collision.b) == character ||
                            (collision.b.body && is_linked(collision.b.body.index));
                by_a_solid = by_a_solid || sort_of(collision.b) != dynamic;
            }
        }
        if (carrier_speed_ > 0 || by_a_hero) {
            return;
        }
        // Parting two that overlap may raise one by a pixel.
        const Totals after = totals();
        require(after.energy <= before.energy + before.mass * (script_.gravity.y + 1e-3), "energy from nowhere", 0);
        const auto keeps_momentum = [](const Actor& a) {
            return a.def.type != BodyType::dynamic || (a.def.mass && a.def.drag == 0);
        };
        if (!by_a_solid && script_.gravity == Vec2{} && std::ranges::all_of(script_.actors, keeps_momentum)) {
            require((after.momentum - before.momentum).length() < 1e-5, "momentum from nowhere", 0);
        }
    }

    void step() {
        std::vector<std::pair<std::size_t, std::size_t>> rides;
        double fastest = 0;
        for (const std::size_t actor : movers_) {
            fastest = std::max(fastest, velocity_of(actor).length());
            const std::optional<Ground> ground =
                carrier_speed_ > 0 ? world_.ground(playback_.bodies[actor]).value() : std::nullopt;
            const std::size_t lift = ground && ground->collider.body ? ground->collider.body.index : a_tile;
            if (lift != a_tile && script_.actors[lift].def.type == BodyType::kinematic &&
                script_.actors[lift].def.angular_velocity == 0 && survey_.sort_of(actor) == character &&
                !survey_.is_top_down(actor) && !is_linked(actor) &&
                !survey_.meets(actor, {}, firm | ladder, -carrier_speed_ * script_.dt - 1, lift)) {
                rides.emplace_back(actor, lift);
            }
        }
        const Totals before = totals();
        world_.step(script_.dt).value();
        for (const std::size_t actor : movers_) {
            fastest = std::max(fastest, velocity_of(actor).length());
        }
        check_paths((4 * carrier_speed_ + fastest + 40) * script_.dt + 5);
        for (const auto& [rider, lift] : rides) {
            require((survey_.move_of(rider) - survey_.move_of(lift)).length() < 1e-4, "slips on a lift", rider);
        }
        check_conservation(before);
        for (const std::size_t actor : movers_) {
            forbid_lasting(survey_.meets(actor, {}, dynamic, 1.5).has_value(), "left in a crate", actor);
            // One that bounces may be rattling in a gap.
            const BodyDef& def = script_.actors[actor].def;
            const double most = def.restitution || def.response == Response::bounce ? 1500 : 150;
            forbid_lasting(survey_.sort_of(actor) == dynamic && is_still(actor) && velocity_of(actor).length() > most,
                           "speed that gets it nowhere", actor);
        }
        check_events();
    }

    /// The way in which a turning solid is pressing a body.
    [[nodiscard]] Vec2 crushing_normal(std::size_t actor, std::size_t solid_actor) const {
        const auto found = std::ranges::find_if(collisions_, [&](const Collision& collision) {
            return collision.a.body.index == actor && collision.b.body && collision.b.body.index == solid_actor;
        });
        return found == collisions_.end() ? Vec2{} : found->normal;
    }

    void check_events() {
        std::map<std::size_t, bool> has_room;
        std::set<std::pair<std::size_t, std::size_t>> reported;
        for (const Event& event : world_.events()) {
            const std::size_t a = event.a.body.index;
            const std::size_t b = event.b.body ? event.b.body.index : a_tile;
            reported.emplace(a, b);
            if (event.kind == EventKind::crush) {
                const Vec2 speed = script_.actors[b].def.angular_velocity != 0 ? crushing_normal(a, b) : velocity_of(b);
                const Vec2 way = speed.normalized() * std::max(speed.length() * script_.dt, 1.0);
                // A crate falls on after it has been pressed.
                const Vec2 fall{0, way.y == 0 ? survey_.move_of(a).y : 0};
                has_room.emplace(b, true).first->second &=
                    !is_linked(a) && !survey_.blocker(a, way, b) && !survey_.blocker(a, way * 0.1, b) &&
                    !met_another_lift(a, b) && !survey_.blocker(a, way - fall, b);
            } else if (event.kind == EventKind::enter) {
                require(inside_.emplace(a, b, event.b.tile).second, "a second enter", a);
                require(std::abs(event.normal.length() - 1) < 1e-9 && event.speed >= 0, "an enter with no contact", a);
            } else {
                require(inside_.erase({a, b, event.b.tile}) == 1, "an exit with no enter", a);
            }
        }
        check_blades(reported);
        for (const auto& [lift, room] : has_room) {
            require(!room || !crushed_with_room_.contains(lift), "a crush with room", lift);
        }
        crushed_with_room_ = std::move(has_room);
        std::erase_if(crushed_with_room_, [](const auto& entry) { return !entry.second; });
        for (const std::size_t actor : movers_) {
            const Figure own = survey_.figure_of(actor);
            const auto is_missed = [&](const Thing& thing) {
                return !inside_.contains({actor, thing.actor, thing.tile}) && depth(own, thing.figure) > 1e-4;
            };
            require(!survey_.find(actor, {}, 0, trigger, is_missed), "in a trigger with no enter", actor);
        }
        for (const auto& [a, b, tile] : inside_) {
            const Figure own = survey_.figure_of(a);
            const auto is_it = [&, other = std::pair(b, tile)](const Thing& thing) {
                return std::pair(thing.actor, thing.tile) == other && depth(own, thing.figure) > -1e-4;
            };
            require(survey_.find(a, {}, 0.01, trigger, is_it).has_value(), "out of a trigger with no exit", a);
        }
    }

    const Script& script_;
    Playback playback_;
    World& world_;
    Survey survey_;
    std::vector<std::size_t> movers_;
    double carrier_speed_ = 0; ///< Of all the lifts and belts together.
    double mount_speed_ = 0;   ///< The most that a hero could gain from a knock, and from those that it stands on.
    int frame_ = 0;
    std::size_t holder_ = a_tile;
    std::size_t held_ = a_tile;
    Vec2 hold_;
    std::optional<Fault> fault_;
    std::vector<Collision> collisions_;
    std::map<std::pair<const char*, std::size_t>, double> lasted_;
    std::map<std::size_t, bool> crushed_with_room_; ///< In the last step.
    std::set<std::tuple<std::size_t, std::size_t, std::uint32_t>> inside_;
};

} // namespace

std::optional<Fault> judge(const Script& script) {
    std::optional<Fault> fault = Judge(script).run();
    if (!fault || fault->kind != std::string_view(asymmetry)) {
        return fault;
    }
    // A ball that falls into the very middle of a notch has to go one way, and a hero that has never moved has to face
    // one way. Such a tie does not outlast a nudge.
    Script nudged = script;
    for (double by = 0; Actor & actor : nudged.actors) {
        by += 0x1p-12;
        actor.def.position += Vec2{by, -by};
        if (actor.runner && actor.cues[0].input.input_x == 0) {
            actor.cues[0].input.input_x = by;
        }
    }
    return Judge(nudged).run();
}

} // namespace game
