// What a navigator keeps when the world changes.
#include "navigation/path_finder.hpp"
#include "navigation/route_support.hpp"
#include "navigation/routes/route_finder.hpp"
#include "world/inspection.hpp"

namespace {

using namespace testing_support;

TEST(Routes, TryAgainOnlyTheMovesThatPassedNearAnEdit) {
    Course course({".S" + std::string(196, '.') + "G.", std::string(200, '#')});
    const detail::navigation::Agent agent(Shape::footprint(10, 14), {}, {});
    detail::routes::Stage stage(agent);
    stage.update(detail::space_of(course.world));
    detail::routes::RouteFinder finder(stage, agent, course.runner, frame);
    const auto frames_tried = [&] {
        for (const detail::Aabb& area : stage.update(detail::space_of(course.world))) {
            finder.graph.forget(area);
        }
        int count = 0;
        finder.moves.watcher = [&](const auto&, const auto&) { return ++count > 0; };
        EXPECT_TRUE(finder.find_path(course.feet(), course.goal, std::nullopt).reached);
        finder.moves.watcher = {};
        return count;
    };
    const int first = frames_tried();
    const int again = frames_tried();
    course.world.set_tile(course.tiles, {100, 0}, '#').value();
    const int repaired = frames_tried();
    EXPECT_LT(again, first / 100);
    EXPECT_GT(repaired, again);
    EXPECT_LT(repaired, first / 5);
}

BodyId add_lift(World& world, Vec2 at, double wait = 0) {
    return world
        .add({.type = BodyType::kinematic,
              .position = at,
              .shape = Shape::box(0, 0, 32, 8),
              .path = Rail{.points = {at, at + Vec2{0, 5}}, .wait = wait}})
        .value();
}

TEST(Routes, AStageFollowsALiftThatWaitsOrLeavesItsRail) {
    World world;
    const BodyId lift = add_lift(world, {}, 1);
    const detail::navigation::Agent agent(Shape::footprint(10, 14), {}, {});
    detail::routes::Stage stage(agent);
    for (int i = 0; i < 30; ++i) {
        step(world);
        stage.update(detail::space_of(world));
        detail::routes::Stage fresh(agent);
        fresh.update(detail::space_of(world));
        EXPECT_EQ(stage.lift(lift.index)->phase_after(0), fresh.lift(lift.index)->phase_after(0));
    }
    world.set_velocity(lift, {}).value();
    stage.update(detail::space_of(world));
    EXPECT_TRUE(stage.lifts().empty());
}

TEST(Routes, AmongManyLiftsThoseNearAnAreaAreFound) {
    World world;
    std::vector<BodyId> lifts(40);
    for (double x = 0; BodyId & lift : lifts) {
        lift = add_lift(world, {x += 100, 0});
    }
    const detail::navigation::Agent agent(Shape::footprint(10, 14), {}, {});
    detail::routes::Stage stage(agent);
    const auto slots_near = [&] {
        stage.update(detail::space_of(world));
        std::vector<std::uint32_t> slots;
        for (const detail::routes::Lift* lift : stage.lifts_near({{132, 0}, {250, 1}})) {
            slots.push_back(lift->slot);
        }
        return slots;
    };
    EXPECT_EQ(slots_near(), (std::vector{lifts[0].index, lifts[1].index}));
    world.remove(lifts[1]).value();
    world.teleport(lifts[30], {200, 0}).value();
    EXPECT_EQ(slots_near(), (std::vector{lifts[0].index, lifts[30].index}));
}

/// Counts the parts of a map that a navigator has had to forget.
class Forgetting : public testing::Test {
protected:
    Forgetting() { forgotten(); }

    int forgotten() {
        int count = 0;
        finder_.graph.update(detail::space_of(world_), [&](const detail::Aabb&) { ++count; });
        EXPECT_TRUE(finder_.find_path({-20, -20}, {400, 400}, std::nullopt).reached);
        return count;
    }

    World world_;
    detail::navigation::Agent agent_{Shape::box(-4, -4, 8, 8), {.mask = 1}, {}};
    detail::navigation::PathFinder finder_{agent_, detail::navigation::Detail::fine};
};

TEST_F(Forgetting, ARestoreCostsOnlyWhatItChanges) {
    const TileLayerId layer = add_tiles(world_, {"#"});
    world_.set_tile(layer, {5, 5}, '#').value();
    const BodyId barrel = world_.add({.position = {200, 200}, .shape = Shape::circle(9), .name = "barrel"}).value();
    const std::array<Vec2, 3> corners{{{0, 0}, {30, 0}, {0, 30}}};
    world_.add({.position = {300, 300}, .shape = Shape::polygon(corners)}).value();
    std::vector<std::uint8_t> saved;
    world_.save(saved);
    const auto forgotten_by_restore = [&] {
        forgotten();
        world_.restore(saved).value();
        return forgotten();
    };
    EXPECT_EQ(forgotten_by_restore(), 0);
    world_.teleport(barrel, {100, 200}).value();
    EXPECT_GT(forgotten_by_restore(), 0);
    world_.set_tile(layer, {5, 5}, 0).value();
    world_.set_tile(layer, {6, 6}, '#').value();
    EXPECT_GT(forgotten_by_restore(), 0);
    EXPECT_EQ(world_.tile(layer, {5, 5}).value(), '#');
    EXPECT_EQ(world_.tile(layer, {6, 6}).value(), 0U);
}

TEST_F(Forgetting, ManyMovingBodiesOutsideTheMaskCostNothing) {
    world_.add({.position = {200, 200}, .shape = Shape::circle(9)}).value();
    for (int i = 0; i < 700; ++i) {
        world_
            .add({.type = BodyType::kinematic,
                  .position = {30.0 * i, 0},
                  .shape = Shape::box(0, 0, 20, 4),
                  .velocity = {10, 0},
                  .layer = 2,
                  .angular_velocity = 90})
            .value();
    }
    forgotten();
    for (int i = 0; i < 4; ++i) {
        step(world_);
        EXPECT_EQ(forgotten(), 0);
    }
}

} // namespace
