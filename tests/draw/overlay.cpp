#include <solid2d/solid2d.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace {

using namespace solid2d;
using Points = std::vector<Vec2>;

std::vector<Points> paths_of(const World& world, OverlayRole role, bool filled, const OverlayOptions& options = {}) {
    Overlay overlay;
    overlay.build(world, options).value();
    std::vector<Points> paths;
    for (const OverlayPath& path : overlay.paths()) {
        if (path.role == role && (path.filled != 0) == filled) {
            paths.emplace_back(overlay.points(path).begin(), overlay.points(path).end());
        }
    }
    return paths;
}

double total_length(const std::vector<Points>& lines) {
    double total = 0;
    for (const Points& line : lines) {
        for (std::size_t i = 1; i < line.size(); ++i) {
            total += std::hypot(line[i].x - line[i - 1].x, line[i].y - line[i - 1].y);
        }
    }
    return total;
}

double total_area(const std::vector<Points>& polygons) {
    double twice = 0;
    for (const Points& polygon : polygons) {
        for (std::size_t i = 0; i < polygon.size(); ++i) {
            const Vec2 next = polygon[(i + 1) % polygon.size()];
            twice += polygon[i].x * next.y - polygon[i].y * next.x;
        }
    }
    return twice / 2;
}

TEST(Overlay, OutlinesTilesWithoutTheirSeams) {
    World world;
    const std::array<std::uint32_t, 6> cells{2, 1, 0, 1, 1, 1};
    const Shape ramp = Shape::polygon({{0, 16}, {16, 0}, {16, 16}});
    world.add_tile_layer({.columns = 3, .cells = cells, .tiles = {{.id = 2, .shape = ramp}}});
    EXPECT_DOUBLE_EQ(total_area(paths_of(world, OverlayRole::solid, true)), 4.5 * 256);
    EXPECT_NEAR(total_length(paths_of(world, OverlayRole::solid, false)), 8 * 16 + 16 * std::sqrt(2), 1e-9);
}

TEST(Overlay, OutlinesAConcaveBodyWithoutItsCuts) {
    World world;
    world.add({.position = {5, 5}, .shape = Shape::polygon({{0, 0}, {10, 0}, {10, 20}, {30, 20}, {30, 30}, {0, 30}})});
    EXPECT_DOUBLE_EQ(total_area(paths_of(world, OverlayRole::solid, true)), 500);
    EXPECT_DOUBLE_EQ(total_length(paths_of(world, OverlayRole::solid, false)), 120);
}

TEST(Overlay, DrawsCurvesToAQuarterOfAScreenPixel) {
    for (const Shape& shape :
         {Shape::circle(20), Shape::capsule({0, 0}, {0, 50}, 20), Shape::capsule({0, 0}, {30, 40}, 20)}) {
        World world;
        world.add({.shape = shape});
        const double straight = shape.pieces()[0].points.size() == 1 ? 0 : 50;
        const double area = std::acos(-1) * 400 + 40 * straight;
        for (const double scale : {1, 10}) {
            const double drawn = total_area(paths_of(world, OverlayRole::solid, true, {.scale = scale}));
            EXPECT_LT(drawn, area);
            EXPECT_GT(drawn, area - 126 * 0.25 / scale);
        }
        const Points outline = paths_of(world, OverlayRole::solid, false).at(0);
        EXPECT_EQ(outline.front(), outline.back());
    }
}

TEST(Overlay, ShowsEachTypeOfBodyByItsOwnRole) {
    const std::vector<std::pair<BodyDef, OverlayRole>> cases{
        {{.type = BodyType::none}, OverlayRole::inactive},
        {{.type = BodyType::static_, .layer = 0}, OverlayRole::solid},
        {{.type = BodyType::static_, .one_way = true}, OverlayRole::one_way},
        {{.type = BodyType::static_, .ladder = true}, OverlayRole::ladder},
        {{.type = BodyType::kinematic}, OverlayRole::kinematic},
        {{.type = BodyType::dynamic}, OverlayRole::dynamic},
        {{.type = BodyType::character}, OverlayRole::character},
        {{.type = BodyType::trigger}, OverlayRole::trigger}};
    for (auto [def, role] : cases) {
        World world;
        def.shape = Shape::box(0, 0, 4, 8);
        world.add(def);
        EXPECT_EQ(total_area(paths_of(world, role, true)), 32) << overlay_style(role).label;
    }
}

TEST(Overlay, PointsArrowsTheWayThatAOneWayLetsThingsThrough) {
    World world;
    const std::array<std::uint32_t, 1> cells{1};
    const TileDef gate{.id = 1, .kind = ColliderKind::one_way, .one_way_direction = Direction::left};
    world.add_tile_layer({.columns = 1, .cells = cells, .tiles = {gate}});
    world.add({.position = {100, 0}, .shape = Shape::segment({0, 0}, {16, 0}), .one_way = true});
    std::vector<Points> arrows = paths_of(world, OverlayRole::one_way, false);
    std::erase_if(arrows, [](const Points& line) { return line.size() != 3; });
    ASSERT_EQ(arrows.size(), 2U);
    EXPECT_EQ(arrows[0][1], (Vec2{-5, 8}));
    EXPECT_EQ(arrows[1][1], (Vec2{108, -5}));
}

TEST(Overlay, LeavesOutWhatIsBeyondTheView) {
    World world;
    const std::vector<std::uint32_t> cells(10000, 1);
    world.add_tile_layer({.columns = 100, .cells = cells});
    world.add({.type = BodyType::trigger, .position = {900, 900}, .shape = Shape::circle(4)});
    const OverlayOptions options{.view = Rect{320, 320, 32, 32}};
    EXPECT_EQ(paths_of(world, OverlayRole::solid, true, options).size(), 16U);
    EXPECT_TRUE(paths_of(world, OverlayRole::trigger, true, options).empty());
    for (const Points& line : paths_of(world, OverlayRole::solid, false, options)) {
        const Vec2 middle = (line[0] + line[1]) / 2;
        EXPECT_GT(std::max(std::abs(middle.x - 336), std::abs(middle.y - 336)), 16) << "a false edge is in view";
    }
    EXPECT_TRUE(paths_of(world, OverlayRole::solid, true, {.view = Rect{1e12, 0, 5, 5}}).empty());
}

TEST(Overlay, MarksAContactWhereABodyOverhangsALedge) {
    World world;
    world.set_gravity({0, 500}).value();
    world.add({.shape = Shape::box(0, 0, 20, 10)});
    world.add({.type = BodyType::dynamic, .position = {26, 0}, .shape = Shape::footprint(16, 16)});
    world.step(1.0 / 60).value();
    const std::vector<Points> normals = paths_of(world, OverlayRole::contact, false);
    ASSERT_EQ(normals.size(), 1U);
    EXPECT_NEAR(normals[0][0].x, 19, 1);
    EXPECT_NEAR(normals[0][0].y, 0, 1e-5);
    EXPECT_EQ(normals[0][1] - normals[0][0], (Vec2{0, -10}));
    EXPECT_TRUE(paths_of(world, OverlayRole::contact, false, {.contacts = false}).empty());
}

TEST(Overlay, MarksWhereABounceHitAWall) {
    World world;
    world.add({.shape = Shape::box(20, -50, 10, 100)});
    const BodyDef ball{
        .type = BodyType::dynamic, .shape = Shape::circle(4), .velocity = {26, 0}, .response = Response::bounce};
    world.add(ball);
    world.step(1).value();
    const std::vector<Points> normals = paths_of(world, OverlayRole::contact, false);
    ASSERT_EQ(normals.size(), 1U);
    EXPECT_NEAR(normals[0][0].x, 20, 1e-5);
}

TEST(Overlay, ShowsVelocitiesBaselinesAndGhosts) {
    World world;
    world.add({.type = BodyType::dynamic, .shape = Shape::footprint(10, 20), .velocity = {100, 0}, .sort_offset = 3});
    const std::vector<Ghost> ghosts = find_ghosts(world, std::array{Rect{50, 50, 8, 8}}).value();
    const OverlayOptions options{.baselines = true, .velocity_time = 0.5, .ghosts = ghosts};
    EXPECT_EQ(paths_of(world, OverlayRole::velocity, false, options).at(0), (Points{{0, -10}, {50, -10}}));
    EXPECT_EQ(paths_of(world, OverlayRole::baseline, false, options).at(0), (Points{{-10, 3}, {10, 3}}));
    EXPECT_EQ(total_area(paths_of(world, OverlayRole::ghost, true, options)), 64);
}

TEST(Overlay, RefusesBadOptionsAndKeepsItsPaths) {
    World world;
    world.add({.shape = Shape::circle(3)});
    Overlay overlay;
    overlay.build(world).value();
    const double nan = std::numeric_limits<double>::quiet_NaN();
    const std::vector<std::pair<OverlayOptions, std::string>> cases{{{.view = Rect{0, 0, -1, 1}}, "view"},
                                                                    {{.view = Rect{nan, 0, 1, 1}}, "view"},
                                                                    {{.scale = 0}, "scale"},
                                                                    {{.velocity_time = nan}, "velocity_time"}};
    for (const auto& [options, argument] : cases) {
        const Result<> built = overlay.build(world, options);
        ASSERT_FALSE(built.ok());
        EXPECT_TRUE(built.error().message.starts_with(argument)) << built.error().message;
        EXPECT_EQ(overlay.paths().size(), 2U);
    }
}

} // namespace
