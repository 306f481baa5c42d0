// What solid2d, each peer and the bare loop must provide. The workloads do the timing and the checking.
#pragma once

#include "data.hpp"

#include <memory>
#include <span>
#include <string_view>

namespace bench {

class Walkers {
public:
    virtual ~Walkers() = default;
    /// Steers and moves every walker, and reads its centre.
    virtual void frame(int number, std::span<Vec2> positions) = 0;

    // The events that have been read: a walker's meeting with a coin, or with another's hurt box.
    double enters = 0;
    double exits = 0;
};

class Crowd {
public:
    virtual ~Crowd() = default;
    /// Sets every velocity, steps, and reads every position.
    virtual void step(std::span<const Vec2> velocities, std::span<Vec2> positions) = 0;
};

class Terrain {
public:
    virtual ~Terrain() = default;
    /// The share of each cast that is free: 1 for a miss. A radius of 0 casts rays.
    virtual void cast(std::span<const Cast> casts, double radius, std::span<double> times) = 0;
};

/// The data outlives what is made from it.
struct Contestant {
    std::string_view name;
    std::unique_ptr<Walkers> (*walkers)(const WalkerData&);
    std::unique_ptr<Crowd> (*crowd)(const CrowdData&);
    std::unique_ptr<Terrain> (*terrain)(const Map&);
};

template <class W, class C, class T> Contestant contestant_of(std::string_view name) {
    return {name, [](const WalkerData& data) -> std::unique_ptr<Walkers> { return std::make_unique<W>(data); },
            [](const CrowdData& data) -> std::unique_ptr<Crowd> { return std::make_unique<C>(data); },
            [](const Map& map) -> std::unique_ptr<Terrain> { return std::make_unique<T>(map); }};
}

Contestant solid2d_contestant();
/// Its crowd also reads `collisions()` after each step.
Contestant solid2d_reading_collisions();
Contestant chipmunk_contestant();
Contestant box2d_contestant();
Contestant bare_contestant();

} // namespace bench
