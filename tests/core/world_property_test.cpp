// Random calls on a busy world, with every promise checked after each.
#include "core/oracle.hpp"

#include "world/inspection.hpp"

#include <set>

using namespace testing_support;

namespace {

class Chaos {
public:
    explicit Chaos(oracle::Random& random) : rows_(random.cave(12, "#/\\=^o..............")) {
        layer_ = add_tiles(world, rows_);
        world.set_gravity({0, random.chance(0.7) ? 900.0 : 0.0}).value();
        for (int i = 0; i < 24; ++i) {
            add(random);
        }
    }

    World world;

    /// One call, chosen by `random` and the state of the world alone. True if it was a step.
    bool call(oracle::Random& random) {
        world.bodies(ids_);
        const BodyId id = ids_.empty() ? BodyId{} : random.one_of(ids_);
        const int choice = id ? random.below(20) : 0;
        const BodyDef def = id ? world.describe(id).value() : BodyDef{};
        if (choice < 2) {
            add(random);
        } else if (choice == 2) {
            world.remove(id).value();
        } else if (choice < 6) {
            disturb(random, id, def, choice);
        } else if (choice < 12) {
            drive(random, id, def);
        } else {
            step(world);
        }
        if (const char* broken = detail::broken_invariant(world)) {
            RC_FAIL(broken);
        }
        return choice >= 12;
    }

    /// A body that was free, and that the game has put nothing on, is still free.
    void check_solidity(oracle::Random& random) {
        const std::set<BodyId> free = free_movers();
        disturbed_ = false;
        call(random);
        const std::set<BodyId> still_free = disturbed_ ? free : free_movers();
        for (const BodyId id : free) {
            RC_ASSERT(!world.contains(id) || still_free.contains(id));
        }
    }

    void check_queries(oracle::Random& random) {
        const Shape shape = random.shape(40);
        const Vec2 at = random.point(0, 192);
        std::vector<Overlap> found;
        world.query_shape(shape, at, found, {.tiles = false}).value();
        world.bodies(ids_);
        for (const BodyId id : ids_) {
            const BodyDef def = world.describe(id).value();
            const double depth =
                def.type == BodyType::none ? -1 : oracle::depth(shape, at, def.shape, where(world, id));
            const bool listed =
                std::any_of(found.begin(), found.end(), [&](const Overlap& o) { return o.collider.body == id; });
            RC_ASSERT(listed == (depth > 0) || std::abs(depth) < 2e-6);
        }
    }

private:
    static BodyType random_type(oracle::Random& random) {
        using enum BodyType;
        return random.one_of<BodyType>({none, static_, kinematic, kinematic, dynamic, dynamic, dynamic, dynamic,
                                        character, character, trigger, trigger});
    }

    void add(oracle::Random& random) {
        BodyDef def{.type = random_type(random), .position = random.point(24, 168), .shape = random.shape(10)};
        def.velocity = random.move(2) * (def.type == BodyType::kinematic ? 6 : 30);
        def.name = random.chance(0.3) ? "named" : "";
        def.layer = random.chance(0.8) ? 1 : 2;
        def.report_mask = random.chance(0.1) ? 2 : 0;
        const bool solid = def.type == BodyType::static_ || def.type == BodyType::kinematic;
        def.one_way = solid && random.chance(0.2);
        def.surface_velocity = {solid && random.chance(0.2) ? 90.0 : 0.0, 0};
        def.pushable = def.type == BodyType::dynamic && random.chance(0.5);
        def.response = static_cast<Response>(random.below(4));
        world.bodies(ids_);
        if (def.type == BodyType::trigger && !ids_.empty() && random.chance(0.4)) {
            const BodyId parent = random.one_of(ids_);
            def.parent = world.describe(parent).value().parent ? BodyId{} : parent;
            def.position = random.point(-9, 9);
        }
        world.add(def).value();
        disturbed_ = true;
    }

    void disturb(oracle::Random& random, BodyId id, const BodyDef& def, int choice) {
        if (choice == 3) {
            world.teleport(id, random.point(24, 168)).value();
        } else if (choice == 4) {
            world
                .change(id, {.type = def.parent ? def.type : random_type(random), .mask = random.chance(0.8) ? 3U : 1U})
                .value();
        } else {
            world
                .set_tile(layer_, {1 + random.below(10), 1 + random.below(10)},
                          random.one_of<std::uint32_t>({0, 0, '#', '/', '^', 'o'}))
                .value();
        }
        disturbed_ = true;
    }

    void drive(oracle::Random& random, BodyId id, const BodyDef& def) {
        if (def.type == BodyType::character && random.chance(0.5)) {
            Runner::precision()
                .move(world, id, {.input_x = random.between(-9, 9), .jump = random.chance(0.5)}, 0.05)
                .value();
        } else if (def.type == BodyType::character || def.type == BodyType::trigger) {
            world.move(id, random.move(2), def.response).value();
        } else if (def.type == BodyType::kinematic && random.chance(0.3)) {
            world.move_to(id, random.point(24, 168)).value();
        } else {
            world.set_velocity(id, random.move(2) * 60).value();
        }
    }

    std::set<BodyId> free_movers() {
        world.bodies(ids_);
        std::vector<BodyDef> defs;
        defs.reserve(ids_.size());
        for (const BodyId id : ids_) {
            defs.push_back(world.describe(id).value());
        }
        std::set<BodyId> free;
        for (std::size_t i = 0; i < ids_.size(); ++i) {
            const BodyDef& a = defs[i];
            if (a.type != BodyType::character && a.type != BodyType::dynamic) {
                continue;
            }
            std::vector<oracle::Solid> solids = solid_tiles_near(ids_[i]);
            for (const BodyDef& b : defs) {
                const bool solid = ((b.type == BodyType::static_ || b.type == BodyType::kinematic) && !b.one_way);
                const bool interact = (a.mask & b.layer) != 0 && (b.mask & a.layer) != 0 &&
                                      ((a.report_mask & b.layer) | (b.report_mask & a.layer)) == 0;
                if (solid && interact) {
                    solids.push_back({b.shape, b.position});
                }
            }
            if (oracle::depth(a.shape, a.position, a.position, solids) < 1e-5) {
                free.insert(ids_[i]);
            }
        }
        return free;
    }

    std::vector<oracle::Solid> solid_tiles_near(BodyId id) const {
        const Cell middle = world.cell_at(layer_, where(world, id)).value();
        Lines rows(3);
        for (int i = 0; i < 9; ++i) {
            rows[i / 3] +=
                static_cast<char>(world.tile(layer_, {middle.column + i % 3 - 1, middle.row + i / 3 - 1}).value());
        }
        return oracle::solids_of(rows, {16.0 * (middle.column - 1), 16.0 * (middle.row - 1)});
    }

    Lines rows_;
    TileLayerId layer_;
    std::vector<BodyId> ids_;
    bool disturbed_ = false;
};

} // namespace

TEST(WorldProperties, NothingEndsInsideASolidAndQueriesEqualBruteForce) {
    EXPECT_TRUE(oracle::for_all_seeds([](oracle::Random& random) {
        Chaos chaos(random);
        for (int i = 0; i < 30; ++i) {
            chaos.check_solidity(random);
        }
        chaos.check_queries(random);
    }));
}

TEST(WorldProperties, EveryEnterGetsOneExit) {
    EXPECT_TRUE(oracle::for_all_seeds([](oracle::Random& random) {
        Chaos chaos(random);
        std::set<std::tuple<BodyId, BodyId, int, int, std::uint32_t>> inside;
        const auto count_events = [&] {
            for (const Event& event : chaos.world.events()) {
                const std::tuple pair(event.a.body, event.b.body, event.b.cell.column, event.b.cell.row, event.b.tile);
                RC_ASSERT(event.kind != EventKind::enter || inside.insert(pair).second);
                RC_ASSERT(event.kind != EventKind::exit || inside.erase(pair) == 1);
            }
        };
        for (int i = 0; i < 150; ++i) {
            if (chaos.call(random)) {
                count_events();
            }
        }
        std::vector<BodyId> ids;
        for (chaos.world.bodies(ids); !ids.empty(); chaos.world.bodies(ids)) {
            chaos.world.remove(ids[0]).value();
        }
        step(chaos.world);
        count_events();
        RC_ASSERT(inside.empty());
    }));
}

TEST(WorldProperties, ARestoredWorldReplaysBitForBit) {
    EXPECT_TRUE(oracle::for_all_seeds([](oracle::Random& random) {
        oracle::Random same_start = random;
        Chaos chaos(random);
        Chaos elsewhere(same_start);
        for (int i = random.below(60); i > 0; --i) {
            chaos.call(random);
        }
        std::vector<std::uint8_t> saved;
        chaos.world.save(saved);
        const auto replay = [&random](Chaos& player) {
            oracle::Random script = random;
            std::vector<std::uint64_t> hashes{player.world.hash()};
            for (int i = 0; i < 40; ++i) {
                player.call(script);
                hashes.push_back(player.world.hash());
            }
            return hashes;
        };
        const std::vector<std::uint64_t> first = replay(chaos);
        for (Chaos* player : {&chaos, &elsewhere}) {
            player->world.restore(saved).value();
            RC_ASSERT(player->world.events().empty());
            RC_ASSERT(replay(*player) == first);
        }
    }));
}
