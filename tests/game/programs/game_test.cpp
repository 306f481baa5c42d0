#include "game/playback.hpp"
#include "game/report.hpp"
#include "pins/pins.hpp"
#include "scene/replay.hpp"

namespace game {

TEST(GameProperties, NothingGoesWrongInGameLikeWorlds) {
    for (std::uint64_t seed = 0; seed < SOLID2D_GAMES; ++seed) {
        if (const std::optional<Fault> fault = judge(generate(seed))) {
            ADD_FAILURE() << fault->kind << ": " << fault->details << ". Try make worlds FIRST=" << seed << " COUNT=1";
        }
    }
}

TEST(TheJudge, FindsAPlantedFaultAndShrinksIt) {
    Script script = generate(1);
    const Actor wall{{.position = {0, 60}, .name = "wall"}, Figure::box(-40, -40, 80, 80)};
    const Actor buried{{.type = BodyType::character, .position = {0, 60}, .name = "buried"},
                       Figure::box(-4, -4, 8, 8),
                       {},
                       Runner::precision(),
                       std::vector<Cue>(static_cast<std::size_t>(script.frames))};
    script.actors.insert(script.actors.end(), {wall, buried});
    ASSERT_TRUE(judge(script));
    const Script small = shrink(script);
    EXPECT_LE(small.actors.size(), 3U);
    EXPECT_EQ(small.frames, 1);
}

TEST(TheJudge, KnowsRoundACornerFromThroughAWall) {
    const Figure body = Figure::box(-10, 0, 10, 10);
    EXPECT_TRUE(has_way_past(body, {12, -12}, Figure::box(0, 0, 50, 50)));
    EXPECT_FALSE(has_way_past(body, {11, 0}, Figure::line({0.5, -30}, {0.5, 30})));
}

TEST(AGamesScene, ReplaysAsTheGameDid) {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        const Script script = generate(seed);
        Playback playback(script);
        for (int frame = 0; frame < script.frames; ++frame) {
            playback.play_frame(frame);
        }
        const detail::Frame end = replay(detail::read_scene("game.json", scene_text(script), {}).value()).value();
        for (std::size_t i = 0; i < script.actors.size(); ++i) {
            const BodyId body = end.world.find(script.actors[i].def.name).value();
            EXPECT_TRUE(*end.world.position(body) == *playback.world.position(playback.bodies[i])) << seed;
        }
    }
}

TEST(Pins, OfGameLikeWorlds) {
    std::string lines;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const Script script = generate(seed);
        Playback playback(script);
        pins::Recording recording;
        for (int frame = 0; frame < script.frames; ++frame) {
            playback.play_frame(frame);
            recording.add_frame(playback.world);
        }
        lines += recording.line("game_" + std::to_string(seed));
    }
    pins::expect_pinned("games.txt", lines);
}

} // namespace game
