// Chipmunk2D, in pixels. Its index and its solver passes are those that were fastest while doing the same work.
#include "contestant.hpp"
#include "rigid_walker.hpp"

#include <chipmunk/chipmunk.h>

#include <cmath>

namespace bench {

namespace {

constexpr cpBitmask actors = 1;
constexpr cpBitmask others = 2;

cpVect to_chipmunk(Vec2 v) {
    return {v.x, v.y};
}

Vec2 from_chipmunk(cpVect v) {
    return {v.x, v.y};
}

/// Owns a space and all that is in it.
class Space {
public:
    Space(double hash_cell, std::size_t hash_slots) {
        cpSpaceUseSpatialHash(space_, hash_cell, static_cast<int>(hash_slots));
        // By default it takes a tenth of an overlap away in each step. This costs no more, and takes nearly all.
        cpSpaceSetCollisionBias(space_, std::pow(0.01, 60));
    }
    Space(const Space&) = delete;
    Space& operator=(const Space&) = delete;
    ~Space() {
        cpSpaceFree(space_);
        std::for_each(shapes_.begin(), shapes_.end(), cpShapeFree);
        std::for_each(bodies_.begin(), bodies_.end(), cpBodyFree);
    }

    [[nodiscard]] cpSpace* get() const { return space_; }
    [[nodiscard]] const std::vector<cpBody*>& bodies() const { return bodies_; }

    cpShape* add(cpShape* shape) { return shapes_.emplace_back(cpSpaceAddShape(space_, shape)); }

    cpBody* add_upright_body(Vec2 position) { return add(cpBodyNew(1, INFINITY), position); }

    cpBody* add(cpBody* body, Vec2 position) {
        bodies_.push_back(cpSpaceAddBody(space_, body));
        cpBodySetPosition(body, to_chipmunk(position));
        return body;
    }

    void add_walls(std::span<const Rect> walls) {
        for (const auto& [x, y, width, height] : walls) {
            add_wall(cpBoxShapeNew2(cpSpaceGetStaticBody(space_), cpBBNew(x, y, x + width, y + height), 0));
        }
    }

    void add_slopes(const Map& map) {
        for (const auto& [a, b, c] : slope_triangles(map)) {
            const std::array corners{to_chipmunk(a), to_chipmunk(b), to_chipmunk(c)};
            add_wall(cpPolyShapeNew(cpSpaceGetStaticBody(space_), 3, corners.data(), cpTransformIdentity, 0));
        }
    }

private:
    void add_wall(cpShape* shape) {
        cpShapeSetFilter(shape, cpShapeFilterNew(CP_NO_GROUP, others, CP_ALL_CATEGORIES));
        add(shape);
    }

    cpSpace* space_ = cpSpaceNew();
    std::vector<cpShape*> shapes_;
    std::vector<cpBody*> bodies_;
};

class ChipmunkWalkers : public Walkers {
public:
    explicit ChipmunkWalkers(const WalkerData& data)
        : data_(data), space_(48, 10000), directions_(data.first_directions()) {
        cpSpaceSetIterations(space_.get(), 1);
        space_.add_walls(merged_rectangles(data.map));
        space_.add_slopes(data.map);
        const auto [x, y] = WalkerData::half_size;
        for (const Vec2 start : data.starts) {
            cpBody* body = space_.add_upright_body(start);
            // The box's corners are rounded, or it would catch on the seams between rectangles.
            cpShape* shape = data.capsules() ? cpSegmentShapeNew(body, {0, x - y}, {0, y - x}, x)
                                             : cpBoxShapeNew(body, 2 * x - 2, 2 * y - 2, 1);
            cpShapeSetFilter(space_.add(shape),
                             cpShapeFilterNew(data.is_game() ? CP_NO_GROUP : 1, actors, CP_ALL_CATEGORIES));
        }
        if (data.is_game()) {
            add_game();
        }
    }

    void frame(int number, std::span<Vec2> positions) override {
        for (std::size_t i = 0; i < positions.size(); ++i) {
            cpBody* body = space_.bodies()[i];
            RigidWalker walker(directions_[i]);
            cpBodyEachArbiter(body, touch, &walker);
            const Vec2 velocity = walker.velocity(cpBodyGetVelocity(body).y, WalkerData::jumps(i, number));
            cpBodySetVelocity(body, to_chipmunk(velocity));
        }
        for (std::size_t i = 0; i < data_.lifts.size(); ++i) {
            cpBodySetVelocity(space_.bodies()[positions.size() + i], to_chipmunk(data_.lifts[i].velocity(number)));
        }
        cpSpaceStep(space_.get(), dt);
        std::ranges::transform(std::span(space_.bodies()).first(positions.size()), positions.begin(),
                               [](cpBody* body) { return from_chipmunk(cpBodyGetPosition(body)); });
    }

private:
    static constexpr cpCollisionType sensor = 1;
    static constexpr cpCollisionType one_way = 2;

    static void touch(cpBody* /*body*/, cpArbiter* arbiter, void* walker) {
        static_cast<RigidWalker*>(walker)->touch(from_chipmunk(cpArbiterGetNormal(arbiter)));
    }

    void add_for_walkers(cpShape* shape, cpCollisionType type) {
        cpShapeSetSensor(shape, type == sensor ? cpTrue : cpFalse);
        cpShapeSetCollisionType(shape, type);
        cpShapeSetFilter(shape, cpShapeFilterNew(CP_NO_GROUP, others, actors));
        space_.add(shape);
    }

    void add_game() {
        const Vec2 hurt_box = WalkerData::hurt_box_half_size * 2;
        for (cpBody* walker : space_.bodies()) {
            add_for_walkers(cpBoxShapeNew(walker, hurt_box.x, hurt_box.y, 0), sensor);
        }
        for (const Vec2 coin : data_.coins) {
            cpBody* ground = cpSpaceGetStaticBody(space_.get());
            add_for_walkers(cpCircleShapeNew(ground, WalkerData::coin_radius, to_chipmunk(coin)), sensor);
        }
        for (const Lift& lift : data_.lifts) {
            cpBody* body = space_.add(cpBodyNewKinematic(), lift.start);
            add_for_walkers(cpBoxShapeNew(body, 2 * Lift::half_size.x, 2 * Lift::half_size.y, 0), one_way);
        }
        cpCollisionHandler* sensing = cpSpaceAddWildcardHandler(space_.get(), sensor);
        sensing->userData = this;
        sensing->beginFunc = [](cpArbiter*, cpSpace*, void* self) -> cpBool {
            ++static_cast<ChipmunkWalkers*>(self)->enters;
            return cpTrue;
        };
        sensing->separateFunc = [](cpArbiter*, cpSpace*, void* self) { ++static_cast<ChipmunkWalkers*>(self)->exits; };
        cpSpaceAddWildcardHandler(space_.get(), one_way)->beginFunc = [](cpArbiter* arbiter, cpSpace*,
                                                                         void*) -> cpBool {
            return cpArbiterGetNormal(arbiter).y < -0.5 ? cpTrue : cpFalse;
        };
    }

    const WalkerData& data_;
    Space space_;
    std::vector<double> directions_;
};

class ChipmunkCrowd : public Crowd {
public:
    explicit ChipmunkCrowd(const CrowdData& data) : space_(24, 4 * data.starts.size()) {
        cpSpaceSetIterations(space_.get(), 2);
        space_.add_walls(data.walls());
        for (const Vec2 start : data.starts) {
            cpBody* body = space_.add_upright_body(start);
            const cpVect middle = to_chipmunk(data.middle);
            const double half = CrowdData::box_side / 2;
            space_.add(data.boxes ? cpBoxShapeNew2(body, cpBBNewForExtents(middle, half, half), 0)
                                  : cpCircleShapeNew(body, CrowdData::radius, middle));
        }
    }

    void step(std::span<const Vec2> velocities, std::span<Vec2> positions) override {
        for (std::size_t i = 0; i < velocities.size(); ++i) {
            cpBodySetVelocity(space_.bodies()[i], to_chipmunk(velocities[i]));
        }
        cpSpaceStep(space_.get(), dt);
        std::ranges::transform(space_.bodies(), positions.begin(),
                               [](cpBody* body) { return from_chipmunk(cpBodyGetPosition(body)); });
    }

private:
    Space space_;
};

class ChipmunkTerrain : public Terrain {
public:
    // A fine hash casts fastest, and a coarse one loads the large map fastest.
    explicit ChipmunkTerrain(const Map& map) : space_(map.side / 4.0, 32768) {
        space_.add_walls(merged_rectangles(map));
    }

    void cast(std::span<const Cast> casts, double radius, std::span<double> times) override {
        for (std::size_t i = 0; i < casts.size(); ++i) {
            const auto [origin, delta] = casts[i];
            cpSegmentQueryInfo hit;
            cpSpaceSegmentQueryFirst(space_.get(), to_chipmunk(origin), to_chipmunk(origin + delta), radius,
                                     CP_SHAPE_FILTER_ALL, &hit);
            times[i] = hit.alpha;
        }
    }

private:
    Space space_;
};

} // namespace

Contestant chipmunk_contestant() {
    return contestant_of<ChipmunkWalkers, ChipmunkCrowd, ChipmunkTerrain>("chipmunk");
}

} // namespace bench
