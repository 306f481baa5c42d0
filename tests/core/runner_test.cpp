// Walking: slopes, steps and one-ways, for every shape, both ways, at any frame rate and with any `up`.
#include "core/oracle.hpp"

#include "movement/tunables.hpp"

using namespace testing_support;

namespace {

/// A course drawn as if up were up and the walk went right, and then turned and mirrored.
struct Course {
    Direction up = Direction::up;
    double way = 1;
    double rate = 60;
    int shape = 0;

    World world{};
    BodyId hero{};
    Runner runner = Runner::platformer();
    MoveResult last{};
    int airborne = 0;
    int walls = 0;

    [[nodiscard]] Vec2 turned(Vec2 p) const {
        const double x = p.x * way;
        return up == Direction::up     ? Vec2{x, p.y}
               : up == Direction::down ? Vec2{x, -p.y}
               : up == Direction::left ? Vec2{p.y, x}
                                       : Vec2{-p.y, x};
    }

    [[nodiscard]] Vec2 feet() const {
        const Vec2 at = where(world, hero);
        const Vec2 x = turned({1, 0});
        const Vec2 y = turned({0, 1});
        return {at.x * x.x + at.y * x.y, at.x * y.x + at.y * y.y};
    }

    [[nodiscard]] Shape outline(std::vector<Vec2> points, bool closed = true) const {
        std::transform(points.begin(), points.end(), points.begin(), [this](Vec2 p) { return turned(p); });
        return closed ? Shape::polygon(points) : Shape::polyline(points);
    }

    void solid(const std::vector<Vec2>& points) { world.add({.shape = outline(points)}).value(); }
    void block(double left, double top, double right, double bottom) {
        solid({{left, top}, {right, top}, {right, bottom}, {left, bottom}});
    }

    [[nodiscard]] double height() const { return hero_shapes()[static_cast<std::size_t>(shape)].bounds().height; }

    void start(Vec2 at) {
        const Piece piece = hero_shapes()[static_cast<std::size_t>(shape)].pieces()[0];
        world.set_up(up).value();
        hero = add_hero(world, turned(at),
                        piece.radius == 0
                            ? outline(piece.points)
                            : Shape::capsule(turned(piece.points[0]), turned(piece.points.back()), piece.radius));
    }

    void run(double seconds, double input) {
        for (int i = 0; i < static_cast<int>(std::round(seconds * rate)); ++i) {
            last = runner.move(world, hero, {.input_x = input * way}, 1 / rate).value();
            airborne += static_cast<int>(!last.on_ground);
            walls += static_cast<int>(last.hit_wall_x);
        }
    }
};

template <class Check> void on_every_course(Check check) {
    for (int shape = 0; shape < 4; ++shape) {
        for (int variant = 0; variant < 8; ++variant) {
            for (const double rate : {30, 60, 1000}) {
                if (variant >= 2 && rate != 60) {
                    continue;
                }
                SCOPED_TRACE("shape " + std::to_string(shape) + ", variant " + std::to_string(variant) + ", " +
                             std::to_string(rate) + " Hz");
                Course course{static_cast<Direction>(variant / 2), variant % 2 == 0 ? 1.0 : -1.0, rate, shape};
                check(course);
                if (testing::Test::HasFailure()) {
                    return;
                }
            }
        }
    }
}

} // namespace

TEST(Walking, KeepsItsSpeedAndItsFootingOverHillsAndValleys) {
    for (const double speed : {200, 1200}) {
        on_every_course([&](Course& c) {
            c.solid({{-50, 0},
                     {30, 0},
                     {60, -30},
                     {80, -30},
                     {100, 0},
                     {120, -20},
                     {150, 10},
                     {160, 0},
                     {300, 0},
                     {300, 40},
                     {-50, 40}});
            c.runner.horizontal_speed = speed;
            c.start({});
            c.run(240 / speed, 1);
            EXPECT_TRUE(close_to(c.feet(), {240, 0}));
            EXPECT_EQ(c.airborne + c.walls, 0);
        });
    }
}

TEST(Walking, DoesNotCreepOnASlope) {
    on_every_course([](Course& c) {
        c.solid({{-60, 90}, {60, -90}, {60, 90}});
        c.start({0, -20});
        c.run(0.5, 0);
        const Vec2 landed = c.feet();
        c.run(0.5, 0);
        EXPECT_TRUE(close_to(c.feet(), landed, 1e-9));
        EXPECT_TRUE(c.last.on_ground);
        EXPECT_NEAR(landed.x, 0, 1e-9);
    });
}

TEST(Walking, SlidesDownASteepFaceAndCannotClimbIt) {
    on_every_course([](Course& c) {
        c.block(-200, 0, 200, 20);
        c.solid({{0, 0}, {40, -100}, {40, 0}});
        c.start({15, -70});
        c.run(1, 1);
        EXPECT_NEAR(c.feet().y, 0, 1e-5);
        EXPECT_TRUE(c.last.on_ground && c.last.hit_wall_x);
    });
}

TEST(Walking, ClimbsAStepOfItsHeightAtAnySpeedAndNoHigher) {
    for (const double speed : {10, 200, 1200}) {
        for (const double height : {4, 5}) {
            on_every_course([&](Course& c) {
                c.block(-50, 0, 200, 20);
                c.block(8, -height, 200, 0);
                c.runner.horizontal_speed = speed;
                c.start({});
                c.run(speed == 10 ? 2 : 120 / speed, 1);
                EXPECT_EQ(c.airborne, 0);
                EXPECT_TRUE(height == 4 ? close_to(c.feet(), {speed == 10 ? 20.0 : 120.0, -4})
                                        : close_to({0, c.feet().y}, {}));
                EXPECT_EQ(c.walls == 0, height == 4);
            });
        }
    }
}

TEST(Walking, CrossesAHandDrawnFloor) {
    on_every_course([](Course& c) {
        oracle::Random random(3);
        for (int tile = -1; tile < 14; ++tile) {
            const auto off = [&] { return random.between(0, 0.45); };
            const double left = 16.0 * tile;
            c.solid({{left + off(), 2 * off()},
                     {left + 16 - off(), 2 * off()},
                     {left + 16 - off(), 16},
                     {left + off(), 16}});
        }
        c.start({-8, -1});
        c.run(0.2, 0);
        c.airborne = 0;
        c.run(1, 1);
        EXPECT_NEAR(c.feet().x, 192, 1e-5);
        EXPECT_EQ(c.airborne + c.walls, 0);
    });
}

TEST(Walking, FitsATunnelOfItsOwnHeightAtTheTopOfARamp) {
    on_every_course([](Course& c) {
        c.solid({{-50, 0}, {20, 0}, {36, -16}, {300, -16}, {300, 9}, {-50, 9}});
        c.block(36, -60, 300, -16 - c.height());
        c.start({});
        c.run(0.5, 1);
        EXPECT_TRUE(close_to(c.feet(), {100, -16}));
        c.run(0.5, -1);
        EXPECT_TRUE(close_to(c.feet(), {}));
        EXPECT_EQ(c.airborne + c.walls, 0);
    });
}

TEST(Walking, StopsWhereARampMeetsARoofOrAWall) {
    on_every_course([](Course& c) {
        c.solid({{-50, 0}, {20, 0}, {120, -50}, {120, 9}, {-50, 9}});
        c.block(-50, -60, 300, -20 - c.height());
        c.start({});
        c.run(0.8, 1);
        const Vec2 wedged = c.feet();
        c.run(0.2, 1);
        EXPECT_TRUE(close_to(c.feet(), wedged));
        EXPECT_NEAR(wedged.y, -20, 1e-5);
        EXPECT_TRUE(c.last.hit_wall_x && c.airborne == 0);
    });
}

TEST(Walking, FollowsAOneWayHill) {
    on_every_course([](Course& c) {
        c.world.add({.shape = c.outline({{-50, 0}, {20, 0}, {60, -30}, {100, 0}, {300, 0}}, false), .one_way = true})
            .value();
        c.start({});
        c.run(1, 1);
        EXPECT_TRUE(close_to(c.feet(), {200, 0}));
        EXPECT_EQ(c.airborne + c.walls, 0);
    });
}

TEST(Walking, APointStandsOnTheJointOfTwoOneWays) {
    World world;
    world.add({.shape = Shape::polyline({{-50, 0}, {0, 0}, {50, 20}}), .one_way = true}).value();
    const BodyId hero = add_hero(world, {0, -9}, hero_shapes()[3]);
    EXPECT_EQ(world.move(hero, {0, 99}, Response::stop).value().position, Vec2{});
    EXPECT_TRUE(world.ground(hero).value());
}

TEST(Walking, LeavesALedgeHoweverFastItIs) {
    World world;
    add_block(world, {-50, 0, 60, 50});
    add_block(world, {10, 6, 500, 50});
    const BodyId hero = add_hero(world, {});
    const MoveResult result = Runner{.horizontal_speed = 2400}.move(world, hero, {.input_x = 1}, frame).value();
    EXPECT_TRUE(close_to(result.position, {40, 0}));
    EXPECT_FALSE(result.on_ground);
}

TEST(Walking, CanJumpOutOfAWedge) {
    World world;
    world.add({.shape = Shape::polyline({{-20, -80}, {0, 0}, {20, -80}})}).value();
    const BodyId hero = add_hero(world, {3, -70}, Shape::circle(6));
    for (int i = 0; i < 60; ++i) {
        Runner{}.move(world, hero, {}, frame).value();
    }
    const Vec2 resting = where(world, hero);
    EXPECT_TRUE(world.ground(hero).value());
    EXPECT_LT(Runner{}.move(world, hero, {.jump = true}, frame).value().position.y, resting.y - 6);
}

TEST(Walking, DropPassesOneSurfaceOnly) {
    World world;
    add_tiles(world, {"==", "==", "##"});
    const BodyId hero = add_hero(world, {16, 0});
    for (const double rest : {16, 32}) {
        EXPECT_TRUE(world.drop(hero).value());
        for (int i = 0; i < 500; ++i) {
            Runner{}.move(world, hero, {}, 0.001).value();
        }
        EXPECT_EQ(where(world, hero).y, rest);
    }
    EXPECT_FALSE(world.drop(hero).value());
}

TEST(Modes, ThePlatformerPresetGivesItsKnownNumbers) {
    World world;
    add_floor(world);
    const BodyId hero = add_hero(world, {0, 160});
    double top = 160;
    int frames = 0;
    MoveResult result;
    while (frames == 0 || !result.on_ground) {
        result = Runner::platformer().move(world, hero, {.input_x = 1, .jump = frames++ == 0}, frame).value();
        top = std::min(top, result.position.y);
    }
    EXPECT_NEAR(160 - top, 310.0 / 3, 1e-9);
    EXPECT_EQ(frames, 61);
    EXPECT_TRUE(result.collided && result.hit_wall_y);
    EXPECT_FALSE(Runner::platformer().move(world, hero, {}, frame).value().collided) << "standing is not a hit";
}

TEST(Modes, TopDownIsNoFasterOnADiagonalAndOneWaysAreSolid) {
    World world;
    const BodyId hero = add_hero(world, {});
    EXPECT_TRUE(close_to(Runner::topdown().move(world, hero, {.input_x = 1, .input_y = 1}, 1).value().position,
                         Vec2{1, 1} * std::sqrt(20000)));
    add_block(world, {100, 50, 100, 10}, {.one_way = true});
    EXPECT_EQ(Runner::topdown().move(world, hero, {.input_y = -1}, 1).value().position.y, 76);
}

TEST(Modes, TopDownSlidesAlongASlantUnlessToldNotTo) {
    World world;
    world.add({.shape = Shape::segment({0, 100}, {100, 0})}).value();
    const BodyId hero = add_hero(world, {44, 50});
    Runner runner = Runner::topdown();
    EXPECT_TRUE(
        close_to(runner.preview_move(world, hero, {.displacement = Vec2{10, 0}}, frame).value().position, {49, 45}));
    runner.slope_slide = false;
    EXPECT_TRUE(
        close_to(runner.preview_move(world, hero, {.displacement = Vec2{10, 0}}, frame).value().position, {44, 50}));
}

TEST(Modes, RpgMovesWhollyOrNotAtAll) {
    World world;
    add_tiles(world, {"...", ".#."});
    const BodyId hero = add_hero(world, {8, 16}, Shape::footprint(16, 16));
    const MoveResult diagonal = Runner::rpg().move(world, hero, {.displacement = Vec2{16, 16}}, frame).value();
    EXPECT_EQ(diagonal.position, (Vec2{8, 16}));
    EXPECT_TRUE(diagonal.hit_wall_x && diagonal.hit_wall_y);
    EXPECT_EQ(Runner::rpg().move(world, hero, {.displacement = Vec2{32, 0}}, frame).value().position, (Vec2{40, 16}));
}

TEST(Modes, GroundedTakesNoInputAndKeepsItsVelocity) {
    World world;
    add_floor(world);
    add_block(world, {26, 159, 9, 1});
    const BodyId crate = add_hero(world, {0, 160});
    const Runner runner{.mode = RunnerMode::grounded};
    world.set_velocity(crate, {60, 0}).value();
    for (int i = 0; i < 30; ++i) {
        runner.move(world, crate, {.input_x = -1, .jump = true}, frame).value();
    }
    EXPECT_EQ(where(world, crate), (Vec2{20, 160}));
    EXPECT_EQ(runner.move(world, crate, {.velocity = Vec2{0, -60}}, frame).value().position, (Vec2{20, 159}));
}

TEST(Settings, ValidationListsEveryFaultByName) {
    const auto checked = Runner{.gravity = NAN, .jump_strength = 5, .jump_cut = 2, .air_jumps = -1}.validate();
    for (const char* name : {"1. gravity", "2. jump_cut", "3. air_jumps", "(warning) jump_strength"}) {
        EXPECT_TRUE(refused(checked, name));
    }
    EXPECT_TRUE(refused(Runner{.gravity = 0}.validate(), "platformer mode"));
    EXPECT_TRUE(refused(Runner{.mode = RunnerMode::rpg}.validate(), "rpg mode"));
    EXPECT_TRUE(refused(Runner::preset("racing"), "platformer, topdown, rpg, precision"));
    for (const char* name : {"Platformer", "TOPDOWN", "rpg", "precision"}) {
        EXPECT_EQ(Runner::preset(name).value().validate().value(), Lines{});
    }
}

TEST(Settings, StrictMakesWarningsErrors) {
    World world;
    const BodyId hero = add_hero(world, {});
    Runner runner = Runner::topdown();
    runner.gravity = 5;
    EXPECT_EQ(runner.validate().value().size(), 1U);
    EXPECT_TRUE(runner.move(world, hero, {}, frame));
    runner.strict = true;
    EXPECT_TRUE(refused(runner.move(world, hero, {}, frame), "slide mode ignores it"));
}

TEST(Settings, EveryTunableRefusesNaN) {
    World world;
    const BodyId hero = add_hero(world, {});
    detail::for_each_tunable([&](auto field) {
        Runner runner;
        const std::vector<Property> values(field.name == "wall_jump" ? 2 : 1, double{NAN});
        const Result<> set = detail::set_tunable(runner, field.name, values);
        EXPECT_TRUE(set ? refused(runner.move(world, hero, {}, frame), field.name) : refused(set, field.name));
    });
    EXPECT_TRUE(refused(Runner{}.move(world, hero, {.input_x = NAN}, frame), "input_x"));
    EXPECT_TRUE(refused(Runner{}.move(world, hero, {.velocity = Vec2{0, NAN}}, frame), "velocity"));
    EXPECT_TRUE(refused(Runner{}.move(world, hero, {.displacement = Vec2{}}, frame), "displacement"));
    EXPECT_TRUE(refused(Runner{}.move(world, hero, {}, -1), "dt"));
    EXPECT_TRUE(refused(Runner{}.move(world, add_block(world, {0, 0, 1, 1}), {}, frame), "character"));
}

TEST(Settings, AreSetByName) {
    Runner runner;
    const auto set = [&](const char* name, std::vector<Property> values) {
        return detail::set_tunable(runner, name, values);
    };
    EXPECT_TRUE(set("wall_jump", {1.0, 2.0}) && set("wall_jump.up", {3.0}) && set("mode", {"RPG"}));
    EXPECT_TRUE(set("auto_jump", {false}) && set("strict", {1.0}) && set("air_jumps", {2.0}));
    EXPECT_TRUE(detail::same_value(
        runner, {.mode = RunnerMode::rpg, .auto_jump = false, .air_jumps = 2, .wall_jump = {1, 3}, .strict = true}));
    EXPECT_TRUE(
        refused(set("preset_mode", {"rpg"}), "unknown tunable 'preset_mode'; the known ones are mode, gravity"));
    EXPECT_TRUE(refused(set("wall_jump.down", {1.0}), "the known ones are away, up"));
    EXPECT_TRUE(refused(set("wall_jump", {1.0}), "wall_jump takes 2 values"));
    EXPECT_TRUE(refused(set("air_jumps", {1.5}), "air_jumps must be a whole number, not 1.5"));
    EXPECT_TRUE(refused(set("gravity", {"high"}), "gravity must be a number, not \"high\""));
}

void vary_tunables(Runner& runner, oracle::Random& random) {
    const auto factor = [&] { return random.one_of<double>({0, 0.5, 1, 1, 1.4}); };
    detail::for_each_tunable([&]<class Field>(Field field) {
        using Value = detail::ValueOf<Field, Runner>;
        if constexpr (std::is_same_v<Value, double>) {
            field(runner) *= factor();
        } else if constexpr (std::is_integral_v<Value>) {
            field(runner) = static_cast<Value>(random.below(2));
        }
    });
    runner.wall_jump.away *= factor();
}

TEST(RunnerProperties, MashingButtonsNeverGetsIntoOrOutOfACave) {
    EXPECT_TRUE(oracle::for_all_seeds([](oracle::Random& random) {
        const Lines rows = random.cave(12, "#/\\=H..........");
        std::vector<oracle::Solid> solids = oracle::solids_of(rows);
        World world;
        add_tiles(world, rows);
        for (const Vec2 at : {Vec2{40, 150}, Vec2{150, 150}, Vec2{150, 40}}) {
            solids.push_back({random.shape(20), at});
            world.add({.position = at, .shape = solids.back().shape}).value();
        }
        world.set_up(static_cast<Direction>(random.below(4))).value();
        Runner runner = Runner::precision();
        vary_tunables(runner, random);
        runner.strict = false;
        runner.mode = random.chance(0.7) ? RunnerMode::platformer : static_cast<RunnerMode>(random.below(3));
        runner.gravity = runner.mode == RunnerMode::rpg ? 0 : runner.gravity + 100;
        runner.horizontal_speed = random.one_of<double>({30, 120, 120, 400, 5000});
        const Shape shape = random.shape(9);
        const BodyId hero = add_hero(world, {96, 96}, shape);
        const double dt = 1 / random.one_of<double>({30, 60, 60, 144, 1000});
        for (int stretch = 0; stretch < 25; ++stretch) {
            const RunnerInput input{random.below(3) - 1.0, random.below(3) - 1.0, random.chance(0.5)};
            if (random.chance(0.1)) {
                world.drop(hero).value();
            }
            for (int i = random.below(16); i >= 0; --i) {
                const MoveResult result = runner.move(world, hero, input, dt).value();
                const Vec2 at = result.position;
                RC_ASSERT(!result.stuck && at.x > 0 && at.x < 192 && at.y > 0 && at.y < 192);
                RC_ASSERT(oracle::depth(shape, at, at, solids) < 1e-5);
            }
        }
    }));
}
