// Each shortcut against the plain way of getting the same answer.
#include "core/oracle.hpp"

#include "movement/flat_walls.hpp"
#include "movement/platformer_fast_path.hpp"
#include "movement/slide.hpp"
#include "simulation/dynamic/pair_grid.hpp"
#include "space/row_table.hpp"
#include "world/state.hpp"

#include <set>

using namespace testing_support;

TEST(FastPathProperties, AFastFrameEqualsTheGeneralPlanBitForBit) {
    int fast_frames = 0;
    int frames_on_bodies = 0;
    EXPECT_TRUE(oracle::for_all_seeds([&](oracle::Random& random) {
        World world;
        const Vec2 origin = random.point(-40, 40);
        // Four chunks meet in the middle of the cave.
        Lines rows = random.cave(16, random.chance(0.5) ? "###/=H........................" : "#...");
        for (std::string& row : rows) {
            row.insert(0, 56, '.');
        }
        rows.insert(rows.begin(), 56, "");
        add_tiles(world, rows, origin - Vec2{56 * 16, 56 * 16});
        add_tiles(world, random.cave(16, "#.............................."), origin);
        add_block(world, {100, 220, 30, 4}, {.surface_velocity = {30, 0}});
        for (int i = random.below(6); i > 0; --i) {
            const Vec2 at = origin + random.point(30, 200);
            add_block(
                world, {at.x, at.y, random.tidy(10, 120), 8},
                {.type = random.chance(0.5) ? BodyType::static_ : BodyType::kinematic, .one_way = random.chance(0.5)});
        }
        const BodyId hero = add_hero(world, origin + Vec2{128, 128}, random.one_of(hero_shapes()));
        Runner runner = random.chance(0.5) ? Runner::platformer() : Runner::precision();
        if (random.chance(0.5)) {
            runner.air_jumps = 1;
            runner.deceleration = 500;
            runner.fall_gravity_scale = 1.5;
            runner.wall_climb_speed = 50;
            runner.ledge_grab = true;
            runner.dash_speed = 300;
        }
        const detail::WorldState& state = detail::WorldAccess::state(world);
        const detail::Body& body = state.space.bodies[hero.index];
        RunnerInput input;
        for (int i = 0; i < 300; ++i) {
            if (random.chance(0.1)) {
                input = {random.below(3) - 1.0, random.below(3) - 1.0, random.chance(0.3)};
                input.dash = random.chance(0.1);
                input.grab = random.chance(0.1);
                input.velocity = random.chance(0.1) ? std::optional(Vec2{50, 0}) : std::nullopt;
            }
            detail::Character character{body.shape, detail::CollisionFilter::blockers_of(body, hero.index),
                                        body.velocity, state.bodies.runner_of(hero.index)};
            detail::RunnerState quick = character.state;
            detail::FastFrame open;
            if (detail::plan_fast_frame(state.space, runner, input, frame, body, character.filter, quick, open)) {
                ++fast_frames;
                frames_on_bodies += open.on_ground && !open.ground.is_tile ? 1 : 0;
                detail::MovePlan plan(body.position);
                detail::plan_run(state.space, runner, input, frame, character, plan);
                RC_ASSERT(plan.hits.empty() && plan.position == open.position && character.velocity == open.velocity);
                RC_ASSERT(plan.flags.on_ground == open.on_ground && character.state == quick);
                RC_ASSERT(plan.jump == open.jumped && plan.wall == 0 && !plan.flags.landed && !plan.flags.wall_sliding);
                RC_ASSERT(!open.on_ground || plan.ground.order() == open.ground.order());
            }
            runner.move(world, hero, input, frame).value();
        }
    }));
    EXPECT_GT(fast_frames, 1000);
    EXPECT_GT(frames_on_bodies, 20);
}

TEST(Tracing, EndsAtAnUprightFacesOwnCoordinate) {
    World world;
    add_floor(world);
    const detail::Convex box = detail::ShapeAccess::view(Shape::footprint(12, 16));
    const detail::Sweeper sweeper(detail::WorldAccess::state(world).space, box, {}, detail::Aabb::none());
    for (int i = 1; i < 100; ++i) {
        ASSERT_EQ(sweeper.sweep({0, -7.7 * i}, {1, 1234.567}).end.y, 160);
    }
}

TEST(FastPathProperties, GatheringNearbyObstaclesChangesNoTrace) {
    EXPECT_TRUE(oracle::for_all_seeds([](oracle::Random& random) {
        World world;
        add_tiles(world, random.cave(10, random.chance(0.5) ? "#..." : "#/=...."), {-80, -80});
        const detail::Space& space = detail::WorldAccess::state(world).space;
        const Shape shape = random.chance(0.5) ? Shape::footprint(12, 16) : random.shape(9);
        const detail::Convex view = detail::ShapeAccess::view(shape);
        Vec2 at;
        for (int i = 0; i < 50; ++i) {
            const Vec2 delta = random.move(1.5);
            const detail::CollisionFilter filter{.kinds = detail::blocking_kinds};
            const detail::SweepResult gathered =
                detail::Sweeper(space, view, filter, view.bounds().moved(at).grown(32)).sweep(at, delta);
            const detail::SweepResult direct =
                detail::Sweeper(space, view, filter, detail::Aabb::none()).sweep(at, delta);
            RC_ASSERT(gathered.hit == direct.hit && gathered.end == direct.end && gathered.normal == direct.normal);
            at = direct.end;
        }
    }));
}

TEST(FastPathProperties, ASlideAmongFlatWallsEqualsTheGeneralOne) {
    int hits = 0;
    EXPECT_TRUE(oracle::for_all_seeds([&](oracle::Random& random) {
        World world;
        add_tiles(world, random.cave(10, random.chance(0.7) ? "#.." : "###/=......"), random.point(-84, -76));
        const detail::Space& space = detail::WorldAccess::state(world).space;
        const Shape shape = random.chance(0.2) ? Shape::footprint(16, 16) : random.one_of(hero_shapes());
        const detail::Convex view = detail::ShapeAccess::view(shape);
        const detail::CollisionFilter filter{.kinds = detail::blocking_kinds};
        Vec2 at;
        Vec2 drift;
        for (int i = 0; i < 200; ++i) {
            drift = i % 40 == 0 ? random.point(-1, 1) : drift;
            const Vec2 delta = random.chance(0.5) ? drift : random.move(0.3);
            detail::MovePlan plan(at);
            detail::plan_move({space, view, filter, detail::Aabb::none()}, plan, delta, Response::slide);
            if (const auto slid =
                    detail::FlatWalls(space, view, filter, at + random.point(-1, 1), 2).slide(at, delta)) {
                hits += slid->hit ? 1 : 0;
                RC_ASSERT(slid->end == plan.position && slid->hit == !plan.hits.empty());
            }
            at = plan.position;
        }
    }));
    EXPECT_GT(hits, 100);
}

TEST(FastPathProperties, ASearchFindsEachBodyInItsBandOnce) {
    EXPECT_TRUE(oracle::for_all_seeds([](oracle::Random& random) {
        World world;
        std::vector<BodyId> bodies;
        const auto on_a_line = [&](double at) { return random.chance(0.5) ? std::round(at / 32) * 32 : at; };
        const auto any_rect = [&](int sizes) {
            const auto size = [&] { return std::pow(2, random.tidy(0, sizes)); };
            return Rect{on_a_line(random.between(-400, 400)), on_a_line(random.between(-400, 400)), size(), size()};
        };
        for (int i = 0; i < 150; ++i) {
            bodies.push_back(
                add_block(world, any_rect(10), {.type = random.chance(0.6) ? BodyType::static_ : BodyType::trigger}));
            if (const BodyId body = random.one_of(bodies); random.chance(0.3) && world.contains(body)) {
                (random.chance(0.5) ? world.remove(body) : world.teleport(body, random.point(-400, 400))).value();
            }
        }
        const detail::Space& space = detail::WorldAccess::state(world).space;
        for (int i = 0; i < 30; ++i) {
            const detail::SweptAabb band{detail::Aabb::of(any_rect(9)),
                                         random.chance(0.5) ? Vec2{} : random.point(-300, 300)};
            std::multiset<std::uint32_t> found;
            space.for_each_body(band, {}, [&](std::uint32_t slot) { found.insert(slot); });
            for (std::uint32_t slot = 0; slot < space.bodies.size(); ++slot) {
                bool met = false;
                for (int eighths = 0; eighths <= 8 && space.identities[slot].alive(); ++eighths) {
                    met = met || band.box.moved(band.delta * (eighths / 8.0)).meets(space.bodies[slot].bounds());
                }
                RC_ASSERT(found.count(slot) <= 1U);
                RC_ASSERT(found.contains(slot) || !met);
            }
        }
    }));
}

TEST(FastPathProperties, WhatStaysOutsideAFaceIsNeverDeeperThanThat) {
    int outside = 0;
    EXPECT_TRUE(oracle::for_all_seeds([&](oracle::Random& random) {
        const Shape slope = Shape::polygon({{0, 16}, {16, random.tidy(-8, 15)}, {16, 16}});
        const detail::Convex obstacle = detail::ShapeAccess::view(slope);
        const detail::Convex mover = detail::ShapeAccess::view(hero_shapes()[random.below(3)]);
        for (int i = 0; i < 50; ++i) {
            const Vec2 from = random.point(-10, 30);
            const Vec2 delta = random.move(1);
            if (detail::stays_outside_a_face({mover, from}, delta, {obstacle, {}}, detail::eps)) {
                ++outside;
                const Vec2 at = from + delta * random.tidy(0, 1);
                RC_ASSERT(detail::separation_general({mover, at}, {obstacle, {}}).distance > -detail::eps);
            }
        }
    }));
    EXPECT_GT(outside, 100);
}

TEST(FastPathProperties, ACrowdOfCirclesMovesAlikeWhereverTheirPositionsAre) {
    EXPECT_TRUE(oracle::for_all_seeds([](oracle::Random& random) {
        World centred;
        World offset;
        std::vector<std::pair<BodyId, BodyId>> twins;
        for (int i = 0; i < 30; ++i) {
            const Vec2 at{random.between(0, 90), random.between(0, 90)};
            const Vec2 middle = random.point(-9, 9);
            const BodyDef def{.type = BodyType::dynamic, .velocity = random.point(-40, 40)};
            BodyDef shifted = def;
            shifted.position = at - middle;
            shifted.shape = Shape::circle(6, middle);
            twins.emplace_back(add_ball(centred, at, def.velocity), offset.add(shifted).value());
        }
        step(centred);
        step(offset);
        for (const auto& [first, second] : twins) {
            RC_ASSERT(close_to(where(centred, first), offset.body_bounds(second).value().center()));
        }
    }));
}

TEST(FastPathProperties, TheSortedGridFindsExactlyThePairsThatOverlap) {
    EXPECT_TRUE(oracle::for_all_seeds([](oracle::Random& random) {
        std::vector<detail::Proxy> proxies;
        const Vec2 spread = random.one_of<Vec2>({{200, 200}, {3000, 10}, {10, 3000}, {20, 20}});
        const bool mixed = random.chance(0.5);
        for (int i = random.below(150); i >= 0; --i) {
            const double far_away = random.chance(0.05) ? 1e6 : 0;
            const double reach = mixed ? std::pow(2, random.below(7)) : 6;
            proxies.push_back({static_cast<float>(std::round(random.between(0, spread.x) + far_away)),
                               static_cast<float>(std::round(random.between(0, spread.y))),
                               static_cast<float>(reach + 0.25)});
        }
        detail::PairGrid grid;
        grid.sort(proxies);
        std::multiset<std::pair<std::uint32_t, std::uint32_t>> found;
        std::multiset<std::pair<std::uint32_t, std::uint32_t>> wanted;
        for (const detail::IndexPair pair : grid.find_pairs()) {
            found.insert(std::minmax({grid.proxy_at(pair.a), grid.proxy_at(pair.b)}));
        }
        for (std::uint32_t i = 0; i < proxies.size(); ++i) {
            for (std::uint32_t j = 0; j < i; ++j) {
                const float both = proxies[i].reach + proxies[j].reach;
                if (std::abs(proxies[i].x - proxies[j].x) < both && std::abs(proxies[i].y - proxies[j].y) < both) {
                    wanted.insert({j, i});
                }
            }
        }
        RC_ASSERT(found == wanted);
    }));
}

TEST(FastPathProperties, ABandSharesProxiesOnlyWithTheNext) {
    int most_bands = 0;
    EXPECT_TRUE(oracle::for_all_seeds([&](oracle::Random& random) {
        const Vec2 spread = random.one_of<Vec2>({{900, 900}, {20000, 40}, {40, 20000}});
        std::vector<detail::Proxy> proxies(2000);
        for (detail::Proxy& proxy : proxies) {
            const double far_away = &proxy == proxies.data() && random.chance(0.3) ? 1e6 : 0;
            proxy = {static_cast<float>(random.between(0, spread.x) + far_away),
                     static_cast<float>(random.between(0, spread.y)), 6};
        }
        proxies.back().reach = random.chance(0.2) ? 300 : 6;
        detail::PairGrid grid;
        grid.sort(proxies);
        const auto pairs = grid.find_pairs();
        std::vector<std::uint32_t> starts;
        grid.cut_into_bands(pairs, starts);
        RC_ASSERT(starts.front() == 0 && starts.back() == pairs.size() && std::ranges::is_sorted(starts));
        std::map<std::uint32_t, std::size_t> first_band;
        std::size_t widest = 0;
        for (std::size_t band = 0; band + 1 < starts.size(); ++band) {
            for (const auto [a, b] : pairs.subspan(starts[band], starts[band + 1] - starts[band])) {
                widest = std::max({widest, band - first_band.emplace(a, band).first->second,
                                   band - first_band.emplace(b, band).first->second});
            }
        }
        RC_ASSERT(widest <= 1U);
        most_bands = std::max(most_bands, static_cast<int>(starts.size()) - 1);
    }));
    EXPECT_GT(most_bands, 3);
}

TEST(FastPathProperties, ARowTableEqualsLookingUpEachCell) {
    EXPECT_TRUE(oracle::for_all_seeds([](oracle::Random& random) {
        const auto look_up = [](std::uint32_t key) { return static_cast<std::uint16_t>(key * 7); };
        detail::RowTable<std::uint32_t, std::uint16_t, decltype(look_up)> table(look_up);
        for (int row = 0; row < 20; ++row) {
            std::vector<std::uint32_t> keys(static_cast<std::size_t>(random.below(65)));
            const int kinds = 1 + random.below(3);
            const int stride = random.chance(0.8) ? 1 : 70000;
            std::ranges::generate(keys, [&] { return random.below(kinds) * stride; });
            std::vector<std::uint16_t> got(keys.size(), 99);
            std::vector<std::uint16_t> wanted(keys.size());
            std::ranges::transform(keys, wanted.begin(), look_up);
            const bool any = table.translate(keys, got.data());
            RC_ASSERT(got == wanted && any == (std::ranges::count(keys, 0U) < std::ssize(keys)));
        }
    }));
}
