#include "core/oracle.hpp"

#include "geometry/cast.hpp"
#include "geometry/trig.hpp"

using namespace testing_support;

namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

double area_of(const Shape& shape) {
    double area = 0;
    for (const Piece& piece : shape.pieces()) {
        for (std::size_t i = 2; i < piece.points.size(); ++i) {
            area += oracle::turn(piece.points[0], piece.points[i - 1], piece.points[i]) / 2;
        }
    }
    return area;
}

bool inside_by_even_odd(const std::vector<Vec2>& outline, Vec2 point) {
    bool inside = false;
    Vec2 last = outline.back();
    for (const Vec2 next : outline) {
        if ((last.y > point.y) != (next.y > point.y) &&
            point.x < last.x + (point.y - last.y) / (next.y - last.y) * (next.x - last.x)) {
            inside = !inside;
        }
        last = next;
    }
    return inside;
}

} // namespace

TEST(Shapes, BadNumbersAreNamed) {
    EXPECT_TRUE(refused(Shape::circle(-1).validate(), "radius"));
    EXPECT_TRUE(refused(Shape::circle(1, {not_a_number, 0}).validate(), "center"));
    EXPECT_TRUE(refused(Shape::box(0, 0, 0, 4).validate(), "width"));
    EXPECT_TRUE(refused(Shape::box(0, 0, 4, INFINITY).validate(), "height"));
    EXPECT_TRUE(refused(Shape::box(1e300, 0, 4, 4).validate(), "1e300"));
    EXPECT_TRUE(refused(Shape::capsule({}, {1, 1}, not_a_number).validate(), "NaN"));
    EXPECT_TRUE(refused(Shape::segment({3, 3}, {3, 3}).validate(), "length"));
    EXPECT_TRUE(refused(Shape::segment({1e9, 3}, {3, 3}).validate(), "end"));
    EXPECT_TRUE(refused(Shape::polygon({{0, 0}, {1, 1}}).validate(), "2 points"));
    EXPECT_TRUE(refused(Shape::polygon({{0, 0}, {1, 1}, {not_a_number, 0}}).validate(), "point 2"));
    EXPECT_TRUE(refused(Shape::polygon(std::vector<Vec2>(20001)).validate(), "limit"));
    EXPECT_TRUE(refused(Shape::polyline({{2, 2}, {2, 2}}).validate(), "no length"));
    EXPECT_TRUE(refused(Shape::compound({Shape::circle(1), Shape::circle(-2.5)}).validate(), "-2.5"));
    EXPECT_TRUE(refused(Shape::sprite_footprint({16, 32}, {2, 1}).validate(), "share"));
    EXPECT_TRUE(refused(Shape{}.validate(), "no shape"));
    EXPECT_TRUE(refused(overlap(Shape::circle(1), {}, Shape{}, {}), "b: no shape"));
    EXPECT_TRUE(refused(sweep(Shape::circle(1), {}, {INFINITY, 0}, Shape::circle(1), {}), "delta"));
    EXPECT_TRUE(refused(sweep(Shape::circle(1), {1e7, 0}, {}, Shape::circle(1), {}), "a_position"));
}

TEST(Shapes, FootprintsStandOnTheirPosition) {
    EXPECT_EQ(Shape::footprint(12, 24).bounds(), (Rect{-6, -24, 12, 24}));
    EXPECT_EQ(Shape::sprite_footprint({16, 32}).bounds(), (Rect{-5, -8, 10, 8}));
}

TEST(Shapes, RepeatedAndCollinearPointsAreDropped) {
    const Shape square = Shape::polygon({{0, 0}, {0, 0}, {0, 4}, {0, 8}, {8, 8}, {8, 0}, {4, 0}, {0, 0}});
    ASSERT_EQ(square.pieces().size(), 1U);
    EXPECT_EQ(square.pieces()[0].points, (std::vector<Vec2>{{0, 0}, {8, 0}, {8, 8}, {0, 8}}));
    EXPECT_TRUE(sweep(Shape::circle(1), {4, -9}, {0, 20}, Shape::polygon({{0, 0}, {4, 0}, {8, 0}}), {}).value());
}

TEST(Shapes, AConcaveOutlineKeepsItsAreaInEitherWinding) {
    std::vector<Vec2> cup{{0, 0}, {16, 0}, {16, 32}, {48, 32}, {48, 0}, {64, 0}, {64, 48}, {0, 48}};
    EXPECT_EQ(area_of(Shape::polygon(cup)), 2048);
    std::reverse(cup.begin(), cup.end());
    EXPECT_EQ(area_of(Shape::polygon(cup)), 2048);
    EXPECT_EQ(area_of(Shape::polygon({{0, 0}, {8, 8}, {8, 0}, {0, 8}})), 32) << "a bow tie";
}

TEST(Shapes, AHopelessScribbleIsRefused) {
    oracle::Random random(1);
    std::vector<Vec2> scribble(20000);
    std::generate(scribble.begin(), scribble.end(),
                  [&] { return Vec2{random.between(0, 999), random.between(0, 999)}; });
    EXPECT_TRUE(refused(Shape::polygon(scribble).validate(), "limit"));
}

TEST(ShapeProperties, PiecesCoverAnyOutlineOnce) {
    EXPECT_TRUE(oracle::for_all_seeds([](oracle::Random& random) {
        std::vector<Vec2> outline = random.star(20, 3 + random.below(90));
        if (random.chance(0.6)) {
            outline.resize(4 + static_cast<std::size_t>(random.below(9)));
            const double size = random.chance(0.5) ? 3 : 20;
            std::generate(outline.begin(), outline.end(), [&] { return random.point(-size, size); });
        }
        const std::vector<Piece> pieces = Shape::polygon(outline).pieces();
        for (int i = 0; i < 100; ++i) {
            const Vec2 point = Vec2{random.between(-20, 20), random.between(-20, 20)} * (i % 2 == 0 ? 1 : 0.15);
            const auto holds = [&](const Piece& piece) {
                return piece.points.size() > 2 && inside_by_even_odd(piece.points, point);
            };
            RC_ASSERT(std::count_if(pieces.begin(), pieces.end(), holds) ==
                      (inside_by_even_odd(outline, point) ? 1 : 0));
        }
    }));
}

TEST(BareShapes, OverlapGivesTheShortestWayOut) {
    const auto boxes = overlap(Shape::box(0, 0, 10, 10), {}, Shape::box(0, 0, 10, 10), {7, 1}).value();
    EXPECT_EQ(boxes->normal, (Vec2{-1, 0}));
    EXPECT_EQ(boxes->depth, 3);
    const auto circles = overlap(Shape::circle(4), {3, 4}, Shape::circle(2), {}).value();
    EXPECT_TRUE(close_to(circles->normal, {0.6, 0.8}));
    EXPECT_EQ(circles->depth, 1);
    EXPECT_FALSE(overlap(Shape::box(0, 0, 10, 10), {}, Shape::box(0, 0, 10, 10), {10, 0}).value()) << "touching";
}

TEST(BareShapes, ASweepStopsAtTheTrueSurface) {
    const auto impact = sweep(Shape::circle(2), {0, 3}, {100, 0}, Shape::circle(3), {54, 0}).value();
    EXPECT_DOUBLE_EQ(impact->time, 0.5);
    EXPECT_TRUE(close_to(impact->normal, {-0.8, 0.6}));
    EXPECT_TRUE(close_to(impact->point, {51.6, 1.8}));
    EXPECT_FALSE(sweep(Shape::circle(2), {0, 5}, {100, 0}, Shape::circle(3), {54, 0}).value()) << "a graze";
    EXPECT_EQ(sweep(Shape::circle(2), {53, 0}, {-100, 0}, Shape::circle(3), {54, 0}).value()->time, 0) << "from inside";
}

TEST(BareShapes, ASegmentCannotCrossAParallelOne) {
    for (const Vec2 end : {Vec2{0, 10}, Vec2{3, 10}}) {
        const Shape segment = Shape::segment({}, end);
        EXPECT_NEAR(sweep(segment, {}, {100, 0}, segment, {50, 0}).value()->time, 0.5, 1e-6);
    }
}

TEST(BareShapeProperties, OverlapAgreesWithPlainGeometry) {
    EXPECT_TRUE(oracle::for_all_seeds([](oracle::Random& random) {
        for (int i = 0; i < 40; ++i) {
            const Shape a = random.shape(12, false);
            const Shape b = random.shape(12, false);
            const Vec2 at = random.point(-12, 12);
            const auto found = overlap(a, at, b, {}).value();
            RC_ASSERT(std::abs((found ? found->depth : 0) - std::max(oracle::depth(a, at, b, {}), 0.0)) < 2e-6);
            if (found) {
                RC_ASSERT(std::abs(oracle::depth(a, at + found->normal * found->depth, b, {})) < 1e-6);
            }
        }
    }));
}

TEST(BareShapeProperties, ASweepStopsTouchingAndNeverLate) {
    EXPECT_TRUE(oracle::for_all_seeds([](oracle::Random& random) {
        for (int i = 0; i < 40; ++i) {
            const Shape a = random.shape(12);
            const Shape b = random.shape(12);
            const Vec2 origin = random.chance(0.3) ? random.point(-8e6, 8e6) : Vec2{};
            const Vec2 from = origin + random.point(-40, 40);
            const Vec2 delta = (origin + random.point(-12, 12) - from) *
                               (random.chance(0.5) ? 1 : std::pow(10, random.between(-1, 4)));
            if (oracle::depth(a, from, b, origin) > 0) {
                continue;
            }
            const auto impact = sweep(a, from, delta, b, origin).value();
            const Vec2 end = from + delta * (impact ? impact->time : 1);
            RC_ASSERT(oracle::depth(a, from, end, b, origin) < 3e-6);
            if (impact) {
                RC_ASSERT(oracle::depth(a, end, b, origin) > -1e-4);
                RC_ASSERT(impact->normal.x * delta.x + impact->normal.y * delta.y < 0);
                RC_ASSERT(std::abs(oracle::depth(Piece{{Vec2{}}}, impact->point, impact->point, b.pieces()[0],
                                                 origin)) < 1e-4 ||
                          b.pieces().size() > 1);
            }
        }
    }));
}

TEST(BareShapeProperties, TheUprightCastsEqualTheGeneralOne) {
    EXPECT_TRUE(oracle::for_all_seeds([](oracle::Random& random) {
        const auto upright = [&] {
            const Vec2 size{random.between(1, 9), random.between(1, 9)};
            return random.one_of<Shape>(
                {Shape::box(0, 0, size.x, size.y), Shape::circle(size.x), Shape::capsule({}, {0, size.y}, size.x)});
        };
        for (int i = 0; i < 100; ++i) {
            const detail::Convex a = detail::ShapeAccess::view(upright());
            const detail::Convex b = detail::ShapeAccess::view(upright());
            const Vec2 from{random.between(-30, 30), random.between(-30, 30)};
            const Vec2 delta = (random.point(-9, 9) - from) * random.between(0.2, 3);
            const detail::CastHit tuned = detail::cast_piece({a, from}, delta, {b, {}});
            const detail::CastHit general = detail::cast_general({a, from}, delta, {b, {}}, detail::eps);
            RC_ASSERT(tuned.hit() == general.hit());
            RC_ASSERT(std::abs(tuned.start_depth - general.start_depth) < 1e-9);
            if (tuned.hit()) {
                RC_ASSERT(std::abs(tuned.time - general.time) < 1e-9);
                RC_ASSERT(static_cast<bool>(close_to(tuned.normal, general.normal, 1e-9)));
            }
        }
    }));
}

TEST(BareShapes, AnOverlapIntervalMarksTheEndsAtWhichItIsInside) {
    const detail::Convex box = detail::Convex::of({{0, 0}, {10, 10}});
    const auto interval = [&](double from, double to) {
        const auto found = detail::overlap_interval({box, {from, 0}}, {to - from, 0}, {box, {}});
        return found ? Vec2{found->enter, found->exit} : Vec2{9, 9};
    };
    EXPECT_TRUE(close_to(interval(-20, 20), {0.25, 0.75}));
    EXPECT_TRUE(close_to(interval(0, 20), {-1, 0.5}));
    EXPECT_TRUE(close_to(interval(-20, 0), {0.5, 2}));
    EXPECT_TRUE(close_to(interval(-20, -10), {9, 9})) << "touching is not overlapping";
}

TEST(Trig, IsExactOnTheAxesAndCloseElsewhere) {
    EXPECT_EQ(detail::unit_vector(90), (Vec2{0, 1}));
    EXPECT_EQ(detail::unit_vector(-540), (Vec2{-1, 0}));
    for (int tenths = -7200; tenths < 7200; tenths += 37) {
        const double radians = tenths / 1800.0 * std::numbers::pi;
        EXPECT_TRUE(close_to(detail::unit_vector(tenths / 10.0), {std::cos(radians), std::sin(radians)}, 1e-14));
    }
}

TEST(Vectors, ScaleInPlace) {
    Vec2 vector{1, -2};
    EXPECT_EQ(vector *= 6, (Vec2{6, -12}));
    EXPECT_EQ(vector /= 3, (Vec2{2, -4}));
}

TEST(Results, AnErrorThatNobodyLooksAtIsPrinted) {
    testing::internal::CaptureStderr();
    World().step(-1);
    EXPECT_NE(testing::internal::GetCapturedStderr().find("unchecked error from step(): dt must be"),
              std::string::npos);
    testing::internal::CaptureStderr();
    std::vector<Collider> found;
    World().query_box({0, 0, -1, 1}, found);
    EXPECT_NE(testing::internal::GetCapturedStderr().find("from query_box(): box must be"), std::string::npos);
    testing::internal::CaptureStderr();
    EXPECT_EQ(World().position({}).value_or({1, 2}), (Vec2{1, 2}));
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
    EXPECT_DEATH(World().step(-1).value(), "dt must be");
}
