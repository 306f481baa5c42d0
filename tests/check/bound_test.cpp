// The bound must never rule out what a player can do, whatever the level and the tunables.
#include "check/bound.hpp"
#include "check/rooms.hpp"
#include "check/search.hpp"
#include "movement/depenetrate.hpp"

#include <cstdlib>
#include <random>

namespace solid2d::detail::checker {
namespace {

class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    std::size_t below(std::size_t count) { return engine_() % count; }
    double between(double low, double high) { return low + (high - low) * static_cast<double>(below(1001)) / 1000; }
    /// Off, two times in three.
    double maybe(double high) { return below(3) == 0 ? between(0, high) : 0; }

private:
    std::mt19937 engine_;
};

Runner any_runner(Dice& dice) {
    if (dice.below(6) == 0) {
        Runner runner = dice.below(2) == 0 ? Runner::topdown() : Runner::rpg();
        runner.corner_correction = dice.maybe(8);
        runner.acceleration = dice.maybe(2000);
        runner.slope_slide = dice.below(2) == 0;
        return runner;
    }
    return {.gravity = dice.between(600, 2000),
            .max_fall_speed = dice.between(60, 700),
            .jump_strength = -dice.between(0, 330),
            .horizontal_speed = dice.between(30, 260),
            .step_height = dice.maybe(20),
            .ground_snap_tolerance = dice.maybe(8),
            .max_walk_angle = dice.between(20, 85),
            .coyote_time = dice.maybe(0.3),
            .jump_buffer = dice.maybe(0.2),
            .jump_cut = dice.maybe(1),
            .air_jumps = static_cast<std::int32_t>(dice.maybe(3)),
            .corner_correction = dice.maybe(10),
            .wall_slide_speed = dice.below(2) == 0 ? dice.maybe(80) : 0,
            .wall_jump = dice.below(5) == 0 ? WallJump{dice.between(0, 300), dice.between(0, 400)} : WallJump{},
            .acceleration = dice.maybe(2000),
            .air_acceleration = dice.maybe(2000),
            .climb_speed = dice.maybe(300),
            .exact_arcs = dice.below(2) == 0};
}

Room any_room(Dice& dice) {
    Room room{Rows(12, std::string(18, '.'))};
    room = room.with(0, 11, "#####");
    for (std::size_t left = 3 + dice.below(14); left > 0; --left) {
        const char cell = "#####==HH/\\"[dice.below(11)];
        const bool upright = cell == 'H' || dice.below(3) == 0;
        std::size_t column = dice.below(18);
        std::size_t row = dice.below(12);
        for (std::size_t run = 1 + dice.below(6); run > 0 && column < 18 && row < 12; --run) {
            room.rows[row][column] = cell;
            ++(upright ? row : column);
        }
    }
    for (std::size_t left = dice.below(4); left > 0; --left) {
        const std::array<std::string, 4> forms{"", "<ellipse/>", "<polyline points='0,0 0,-40 30,-50'/>",
                                               "<polygon points='0,0 9,-70 20,0'/>"};
        room.objects += "<object type='wall' x='" + std::to_string(dice.between(0, 280));
        room.objects += "' y='" + std::to_string(dice.between(0, 190));
        room.objects += "' rotation='" + std::to_string(dice.maybe(360));
        room.objects += "' width='21' height='21'>" + forms[dice.below(4)] + "</object>";
    }
    // Small goals everywhere, so that some lie at the very limit of reach.
    for (int i = 0; i < 150; ++i) {
        room.objects += "<object name='goal' x='" + std::to_string(dice.between(0, 288));
        room.objects += "' y='" + std::to_string(dice.between(0, 192)) + "'/>";
    }
    return room;
}

/// Input that the search does not choose: any stick and any timing, in a world.
void mash_buttons(Dice& dice, const CheckContext& context, const Goals& goals, std::vector<bool>& touched) {
    World world{context.level};
    const Shape shape = Shape::footprint(context.settings.body.x, context.settings.body.y);
    const BodyId player = world.add({BodyType::character, *context.settings.spawn, shape}).value();
    RunnerInput input;
    for (int frame = 0; frame < 600; ++frame) {
        input.input_x = dice.below(20) == 0 ? std::clamp(dice.between(-2, 3), -1.0, 1.0) : input.input_x;
        input.input_y = dice.below(20) == 0 ? std::clamp(dice.between(-3, 2), -1.0, 1.0) : input.input_y;
        input.jump = input.jump != (dice.below(8) == 0);
        const Vec2 feet = context.settings.runner.move(world, player, input, frame_time).value().position;
        goals.for_each_touched(context.body.moved(feet), [&](std::size_t goal) { touched[goal] = true; });
    }
}

} // namespace

TEST(Bound, NeverRulesOutAGoalThatIsReached) {
    const char* asked = std::getenv("SOLID2D_BOUND_LEVELS");
    const int levels = asked != nullptr ? std::stoi(asked) : 40;
    int reached = 0;
    int ruled_out = 0;
    for (int seed = 0; seed < levels; ++seed) {
        Dice dice(static_cast<std::uint32_t>(seed));
        const Level level = any_room(dice).level();
        const Settings settings{any_runner(dice),
                                {dice.between(4, 20), dice.between(4, 30)},
                                Vec2{dice.between(10, 70), 176 - dice.maybe(170)}};
        const Suppressions suppressions;
        const CheckContext context(level, settings, suppressions);
        const Goals goals = Goals::find(level, {}).value();
        MovePlan start(*settings.spawn);
        const Convex shape = Convex::of(context.body);
        if (!depenetrate({context.space, shape, {.kinds = blocking_kinds}, Aabb::none()}, start)) {
            continue;
        }
        std::int64_t states = 0;
        Search search(context, goals, {.fineness = 1 + seed % 2}, states);
        search.advance(2400);
        std::vector<bool> touched(goals.all().size());
        mash_buttons(dice, context, goals, touched);
        Bound bound(context, goals, start.position, context.top_down ? Bound::Player::flies : Bound::Player::jumps);
        ASSERT_TRUE(bound.advance(max_budget));
        for (std::size_t goal = 0; goal < touched.size(); ++goal) {
            const bool is_reached = touched[goal] || search.touched(goal);
            ASSERT_FALSE(is_reached && bound.rules_out(goal)) << "seed " << seed << ", goal " << goal;
            reached += is_reached ? 1 : 0;
            ruled_out += bound.rules_out(goal) ? 1 : 0;
        }
    }
    // Neither side may pass by saying nothing.
    EXPECT_GT(reached, 25 * levels);
    EXPECT_GT(ruled_out, 25 * levels);
    std::printf("%d goals reached and %d ruled out, of %d\n", reached, ruled_out, 150 * levels);
}

} // namespace solid2d::detail::checker
