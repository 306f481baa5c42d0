// What a graph of links keeps when the level is edited.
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

} // namespace
