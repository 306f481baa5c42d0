#include "scene_file.hpp"
#include "viewer/support.hpp"
#include "window/pointing.hpp"
#include "window/tracking_camera.hpp"

#include <set>

namespace solid2d::cli {
namespace {

class Games : public InFolder {
protected:
    /// A floor whose top is at y = 128, a spawn on it at x = 40, and these objects.
    Game on_a_floor(const std::string& objects) {
        return start_game(write_map(R"(<objectgroup><object id="90" type="solid" x="0" y="128" width="320" height="32"/>
                                       <object id="91" name="spawn" x="40" y="128"><point/></object>)" +
                                    objects + "</objectgroup>"));
    }

    static std::string lift_on(const std::string& path_shape, const std::string& place = R"(x="100" y="40")") {
        return R"(<object id="1" x="7" y="9">)" + path_shape + R"(</object><object id="2" type="lift" )" + place +
               R"( width="32" height="8"><properties><property name="path" type="object" value="1"/>
                  <property name="speed" type="float" value="60"/></properties></object>)";
    }

    static Vec2 place_of(const Game& game, const std::string& name) {
        return game.world().position(game.world().find(name).value()).value();
    }

    void expect_exact_replay(Game& game, const std::string& level, const std::vector<std::pair<Buttons, int>>& keys) {
        std::vector<std::uint64_t> played;
        for (const auto& [buttons, frames] : keys) {
            for (int frame = 0; frame < frames; ++frame) {
                hold(game, buttons, 1);
                played.push_back(game.world().hash());
            }
        }
        save_scene(game.recording({level, {}}), path("run.json")).value();
        std::vector<std::uint64_t> replayed;
        const auto note = [&](const detail::Frame& frame) { replayed.push_back(frame.world.hash()); };
        ASSERT_TRUE(detail::replay(detail::read_scene(path("run.json")).value(), note).ok());
        EXPECT_EQ(replayed, played);
    }
};

TEST_F(Games, LiftsRestAtEachEndOfAPolyline) {
    Game game = on_a_floor(lift_on(R"(<polyline points="0,0 30,0 30,-20"/>)"));
    for (const auto& [frames, place] :
         {std::pair{30 + 30, Vec2{146, 48}}, {20 + 30, {146, 28}}, {50 + 10, {116, 48}}}) {
        hold(game, 0, frames);
        EXPECT_NEAR(place_of(game, "lift").x, place.x, 1e-9);
        EXPECT_NEAR(place_of(game, "lift").y, place.y, 1e-9);
    }
}

TEST_F(Games, LiftsGoRoundAPolygon) {
    Game game = on_a_floor(lift_on(R"(<polygon points="0,0 20,0 20,20 0,20"/>)"));
    hold(game, 0, 30 + 80 + 10);
    EXPECT_NEAR(place_of(game, "lift").x, 126, 1e-9);
    EXPECT_NEAR(place_of(game, "lift").y, 48, 1e-9);
}

TEST_F(Games, LiftsWaitInsteadOfCrushing) {
    Game game = on_a_floor(lift_on(R"(<polyline points="0,0 0,40"/>)", R"(x="24" y="80")"));
    hold(game, 0, 30 + 26 + 26 + 10);
    EXPECT_NEAR(place_of(game, "lift").y, 114, 1e-9);
    EXPECT_EQ(place_of(game, "player"), (Vec2{40, 128}));
}

TEST_F(Games, CratesAreShovedCoinsTakenAndGoalsReached) {
    Game game = on_a_floor(R"(<object id="1" type="coin" x="50" y="116" width="8" height="8"/>
        <object id="2" type="Crate" x="70" y="100" width="16" height="16"/>
        <object id="3" name="exit" x="120" y="128"><point/></object>)");
    hold(game, 0, 30);
    EXPECT_EQ(place_of(game, "Crate#2"), (Vec2{78, 128}));
    EXPECT_FALSE(game.reached_goal());
    hold(game, button::right, 90);
    EXPECT_GT(place_of(game, "Crate#2").x, 120);
    EXPECT_EQ(game.coins(), 1);
    EXPECT_FALSE(game.world().find("coin#1").ok());
    EXPECT_TRUE(game.reached_goal());
}

TEST_F(Games, DropsAndFallsOutOfTheLevelReplayExactly) {
    Game game = on_a_floor(R"(<object id="1" type="one-way" x="0" y="96" width="80" height="4"/>)");
    expect_exact_replay(game, path("map.tmx"),
                        {{button::jump, 50}, {0, 5}, {button::down | button::jump, 40}, {button::left, 40}, {0, 90}});
    EXPECT_EQ(place_of(game, "player"), (Vec2{40, 128}));
    const std::string text = detail::write_scene(game.recording({}));
    EXPECT_NE(text.find("drop"), std::string::npos);
    EXPECT_NE(text.find("teleport"), std::string::npos);
}

TEST_F(Games, RandomRunsThroughTheDemosReplayExactly) {
    std::mt19937 random(1);
    // Each starts beside a coin, and near a crate.
    for (const auto& [name, spawn] : {std::pair{"cliffs.tmx", "424,236"}, {"grove.tmx", "168,238"}}) {
        std::vector<std::pair<Buttons, int>> keys{{button::up | button::left, 40}};
        while (keys.size() < 150) {
            const Buttons buttons = random() % 32;
            keys.emplace_back(buttons, 1 + random() % 30);
        }
        Game game = start_game(demo_folder + name, {.spawn = spawn});
        expect_exact_replay(game, demo_folder + name, keys);
        EXPECT_GT(game.coins(), 0) << name;
    }
}

TEST_F(Games, StartOnAFloorWhenThereIsNoSpawn) {
    Game game = start_game(
        write_map(R"(<objectgroup><object id="1" type="solid" x="16" y="32" width="32" height="100"/></objectgroup>)"));
    hold(game, 0, 10);
    EXPECT_EQ(place_of(game, "player").y, 32);
}

TEST_F(Games, FitTheDefaultPlayerToTheTiles) {
    write("big.tmx", R"(<map orientation="orthogonal" width="4" height="4" tilewidth="64" tileheight="64"/>)");
    const Level level = load_level(path("big.tmx")).value();
    const Player fitted = choose_player({.settings = {"air_jumps=2"}}, level).value();
    EXPECT_EQ(fitted.size, (Vec2{40, 56}));
    EXPECT_EQ(fitted.runner.jump_strength, 4 * Runner::precision().jump_strength);
    EXPECT_EQ(fitted.runner.wall_jump.up, 4 * Runner::precision().wall_jump.up);
    EXPECT_EQ(fitted.runner.coyote_time, Runner::precision().coyote_time);
    EXPECT_EQ(fitted.runner.air_jumps, 2);
    EXPECT_EQ(choose_player({.preset = "precision"}, level).value().runner.gravity, Runner::precision().gravity);
}

TEST(PlayerFlags, NameTheFlagThatIsWrong) {
    const std::vector<std::pair<PlayerFlags, std::string>> cases{{{.preset = "floaty"}, "--preset"},
                                                                 {{.settings = {"gravity"}}, "--set"},
                                                                 {{.settings = {"gravity=nan"}}, "--set"},
                                                                 {{.settings = {"gravty=1"}}, "--set"},
                                                                 {{.settings = {"gravity=-1"}}, "gravity"},
                                                                 {{.body = "12"}, "--body"},
                                                                 {{.body = "12x-4"}, "--body"},
                                                                 {{.spawn = "1,2,3"}, "--spawn"},
                                                                 {{.spawn = "1e30,0"}, "--spawn"}};
    for (const auto& [flags, word] : cases) {
        const Result<Player> player = choose_player(flags, Level());
        ASSERT_FALSE(player.ok()) << word;
        EXPECT_NE(player.error().message.find(word), std::string::npos) << player.error().message;
    }
}

TEST(Demo, TheTourMeetsEveryKindOfPropAndReachesTheGoal) {
    const detail::Scene tour = detail::read_scene(demo_folder + "tour.json").value();
    std::set<std::string> met;
    std::vector<Collision> collisions;
    const auto note = [&](const detail::Frame& frame) {
        frame.world.collisions(collisions);
        for (const Collision& collision : collisions) {
            if (collision.a.body == frame.roster.performers.front().id) {
                const std::string name(frame.world.name(collision.b).value().view());
                met.insert(name.substr(0, name.find('#')));
            }
        }
    };
    ASSERT_TRUE(detail::replay(tour, note).ok());
    for (const char* name : {"crate", "lift", "coin", "planks", "goal"}) {
        EXPECT_TRUE(met.contains(name)) << name;
    }
}

TEST(Demo, ATrunkStopsTheHeroAndACrownDoesNot) {
    Game trunk = start_game(demo_folder + "grove.tmx", {.spawn = "136,170"});
    hold(trunk, button::up, 40);
    EXPECT_EQ(trunk.world().position(trunk.hero()).value(), (Vec2{136, 150}));
    Game crown = start_game(demo_folder + "grove.tmx", {.spawn = "100,125"});
    hold(crown, button::right, 40);
    EXPECT_EQ(crown.world().position(crown.hero()).value(), (Vec2{160, 125}));
}

TEST(Pointing, NamesTheColliderAndItsRule) {
    const Game game = start_game(demo_folder + "cliffs.tmx");
    const std::string floor = describe_point(game.world(), {40, 300}, 1);
    EXPECT_NE(floor.find("on layer \"terrain\", column 2, row 18\n  rule: layer property solid"), std::string::npos)
        << floor;
    EXPECT_EQ(describe_point(game.world(), {400, 60}, 1), "at (400, 60): no collider");
}

TEST(TrackingCamera, KeepsToTheLevelUnlessTheTargetLeavesIt) {
    const Rect level{0, 0, 1000, 100};
    const auto view = [&](Vec2 target) {
        return TrackingCamera({16, 16}).follow(target, level, {600, 600}, 0).to_world(Rect{0, 0, 600, 600});
    };
    EXPECT_EQ(view({5, 5}), (Rect{0, -50, 200, 200}));
    EXPECT_EQ(view({500, 5}), (Rect{400, -50, 200, 200}));
    EXPECT_EQ(view({500, 400}), (Rect{400, 210, 200, 200}));
}

} // namespace
} // namespace solid2d::cli
