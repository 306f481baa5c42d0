// A steady frame allocates nothing, which is checked by counting.
#include "core/oracle.hpp"

#include <cstdlib>
#include <new>

namespace {

std::size_t allocations = 0;

} // namespace

void* operator new(std::size_t size) {
    ++allocations;
    return std::malloc(size + 1);
}

void* operator new(std::size_t size, const std::nothrow_t& /*unused*/) noexcept {
    return operator new(size);
}

// Bodies and the solver's records are aligned to cache lines, and so come from this one.
void* operator new(std::size_t size, std::align_val_t alignment) {
    ++allocations;
    const auto step = static_cast<std::size_t>(alignment);
#ifdef _WIN32
    return _aligned_malloc(size + 1, step);
#else
    return std::aligned_alloc(step, (size / step + 1) * step);
#endif
}

void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
#ifdef _WIN32
    _aligned_free(memory);
#else
    std::free(memory);
#endif
}

void operator delete(void* memory, std::size_t /*size*/, std::align_val_t alignment) noexcept {
    operator delete(memory, alignment);
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

using namespace testing_support;

namespace {

/// Walkers, a crowd, bullets that come and go, a lift and triggers, with every kind of call that a frame makes.
class BusyGame {
public:
    BusyGame() {
        oracle::Random cave(5);
        add_tiles(world_, cave.cave(20, "#/\\=^o...................."));
        world_.set_gravity({0, 300}).value();
        world_.on_collision([](const Collision&) {}).value();
        for (int i = 0; i < 60; ++i) {
            crowd_.push_back(world_
                                 .add({.type = BodyType::dynamic,
                                       .position = cave.point(30, 290),
                                       .shape = cave.shape(i == 0 ? 25 : 6)})
                                 .value());
        }
        for (const Shape& shape : hero_shapes()) {
            walkers_.push_back(add_hero(world_, cave.point(140, 180), shape));
        }
        world_
            .add({.type = BodyType::trigger,
                  .shape = Shape::circle(30),
                  .name = "a name that no short string holds",
                  .parent = walkers_[0]})
            .value();
        add_block(world_, {140, 185, 40, 4}, {.type = BodyType::kinematic, .velocity = {20, -20}});
        add_block(world_, {160, 150, 40, 4}, {.type = BodyType::kinematic, .angular_velocity = 100});
        add_block(world_, {0, 0, 30, 2}, {.type = BodyType::trigger, .parent = walkers_[1], .angular_velocity = 900});
        bullet_ = fire();
        world_.save(start_);
    }

    void play() {
        oracle::Random random(1);
        world_.restore(start_).value();
        BodyId bullet = bullet_;
        for (int i = 0; i < 60; ++i) {
            clock_
                .advance(world_, frame, 0,
                         [&](double dt, std::uint32_t) {
                             for (const BodyId walker : walkers_) {
                                 Runner::precision()
                                     .move(world_, walker,
                                           {.input_x = random.between(-3, 3), .jump = random.chance(0.2)}, dt)
                                     .value();
                             }
                             world_.set_velocity(random.one_of(crowd_), random.move(1) * 60).value();
                             world_.remove(bullet).value();
                             bullet = fire();
                         })
                .value();
            world_.query_box({100, 100, 99, 99}, found_).value();
            world_.cast_shape(Shape::circle(2), {160, 160}, random.move(3)).value();
            world_.query_pairs(pairs_);
            world_.save(snapshot_);
            sum_ += world_.hash();
        }
    }

private:
    BodyId fire() {
        return world_
            .add({.type = BodyType::dynamic,
                  .position = {160, 160},
                  .shape = Shape::circle(1),
                  .velocity = {900, 90},
                  .layer = 2,
                  .mask = 0,
                  .report_mask = 1})
            .value();
    }

    World world_;
    FixedStep clock_;
    std::vector<BodyId> crowd_;
    std::vector<BodyId> walkers_;
    BodyId bullet_;
    std::vector<std::uint8_t> start_;
    std::vector<std::uint8_t> snapshot_;
    std::vector<Collider> found_;
    std::vector<Collision> pairs_;
    std::uint64_t sum_ = 0;
};

} // namespace

TEST(Allocation, AlignedOnesAreCounted) {
    const std::size_t before = allocations;
    operator delete(operator new(100, std::align_val_t{64}), std::align_val_t{64});
    EXPECT_EQ(allocations - before, 1U);
}

TEST(Allocation, NoneOnceTheBuffersHaveGrown) {
    BusyGame game;
    const std::size_t at_first = allocations;
    game.play();
    EXPECT_GT(allocations, at_first) << "the count works";
    game.play();
    const std::size_t before = allocations;
    game.play();
    EXPECT_EQ(allocations - before, 0U);
}
