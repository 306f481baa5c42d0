// solid2d's set-up, which the workloads that have no peer share.
#pragma once

#include "contestant.hpp"

#include <solid2d/runner.hpp>
#include <solid2d/world.hpp>

namespace bench {

inline constexpr std::uint32_t wall_layer = 1;
inline constexpr std::uint32_t actor_layer = 2;

void add_map(solid2d::World& world, const Map& map);
void add_walls(solid2d::World& world, std::span<const Rect> walls);

class Solid2dWalkers : public Walkers {
public:
    explicit Solid2dWalkers(const WalkerData& data);
    void frame(int number, std::span<Vec2> positions) override;
    solid2d::World& world() { return world_; }

private:
    void add_game();

    const WalkerData& data_;
    solid2d::World world_;
    solid2d::Runner runner_;
    std::vector<solid2d::BodyId> bodies_;
    std::vector<solid2d::BodyId> lifts_;
    std::vector<double> directions_;
};

class Solid2dCrowd : public Crowd {
public:
    explicit Solid2dCrowd(const CrowdData& data);
    void step(std::span<const Vec2> velocities, std::span<Vec2> positions) override;

    solid2d::World world;
    solid2d::Shape shape;
    std::vector<solid2d::BodyId> bodies;
};

} // namespace bench
