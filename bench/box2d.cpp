// Box2D 2.4, at 32 px a metre. Its solver passes are the fewest that do the same work.
#include "contestant.hpp"
#include "rigid_walker.hpp"

#include <box2d/b2_distance.h>
#include <box2d/box2d.h>

namespace bench {

namespace {

constexpr double pixels_per_metre = 32;

float metres(double pixels) {
    return static_cast<float>(pixels / pixels_per_metre);
}

b2Vec2 metres(Vec2 pixels) {
    return {metres(pixels.x), metres(pixels.y)};
}

Vec2 pixels(b2Vec2 metres) {
    return Vec2{metres.x, metres.y} * pixels_per_metre;
}

b2PolygonShape box_shape(Vec2 half_size, Vec2 centre = {}) {
    b2PolygonShape shape;
    shape.SetAsBox(metres(half_size.x), metres(half_size.y), metres(centre), 0);
    return shape;
}

b2CircleShape circle_shape(double radius, Vec2 centre = {}) {
    b2CircleShape shape;
    shape.m_radius = metres(radius);
    shape.m_p = metres(centre);
    return shape;
}

/// Shapes of one negative group ignore each other.
b2Fixture* attach(b2Body* body, const b2Shape& shape, std::int16_t group = 0) {
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.density = 1;
    fixture.friction = 0;
    fixture.filter.groupIndex = group;
    return body->CreateFixture(&fixture);
}

struct Physics {
    b2World world{b2Vec2_zero};
    b2Body* ground = nullptr;
    std::vector<b2Body*> bodies;

    explicit Physics(std::span<const Rect> walls) {
        world.SetAllowSleeping(false);
        world.SetContinuousPhysics(false);
        world.SetAutoClearForces(false);
        const b2BodyDef def;
        ground = world.CreateBody(&def);
        for (const auto& [x, y, width, height] : walls) {
            attach(ground, box_shape({width / 2, height / 2}, {x + width / 2, y + height / 2}));
        }
    }

    b2Body* add_upright_body(Vec2 position) {
        b2BodyDef def;
        def.type = b2_dynamicBody;
        def.fixedRotation = true;
        def.position = metres(position);
        return bodies.emplace_back(world.CreateBody(&def));
    }

    void step(std::span<Vec2> positions) {
        world.Step(static_cast<float>(dt), 1, 2);
        std::ranges::transform(bodies, positions.begin(), [](b2Body* body) { return pixels(body->GetPosition()); });
    }
};

class Box2dWalkers : public Walkers, b2ContactListener {
public:
    explicit Box2dWalkers(const WalkerData& data)
        : data_(data), physics_(merged_rectangles(data.map)), directions_(data.first_directions()) {
        for (const auto& [a, b, c] : slope_triangles(data.map)) {
            const std::array corners{metres(a), metres(b), metres(c)};
            b2PolygonShape slope;
            slope.Set(corners.data(), 3);
            attach(physics_.ground, slope);
        }
        const auto [x, y] = WalkerData::half_size;
        for (const Vec2 start : data.starts) {
            b2Body* body = physics_.add_upright_body(start);
            // This version has no capsule. The box between the circles is narrower by its skin.
            b2Fixture* box = attach(body, box_shape(data.capsules() ? Vec2{x - 0.5, y - x} : Vec2{x, y}), -1);
            if (data.is_game()) {
                set_filter(box, actors, 0xFFFF);
            } else if (data.capsules()) {
                attach(body, circle_shape(x, {0, x - y}), -1);
                attach(body, circle_shape(x, {0, y - x}), -1);
            }
        }
        if (data.is_game()) {
            add_game();
        }
    }

    void frame(int number, std::span<Vec2> positions) override {
        for (std::size_t i = 0; i < positions.size(); ++i) {
            b2Body* body = physics_.bodies[i];
            RigidWalker walker(directions_[i]);
            for (b2ContactEdge* edge = body->GetContactList(); edge != nullptr; edge = edge->next) {
                if (edge->contact->IsTouching() && edge->contact->IsEnabled() && !is_sensing(edge->contact)) {
                    b2WorldManifold manifold;
                    edge->contact->GetWorldManifold(&manifold);
                    const double sign = edge->contact->GetFixtureA()->GetBody() == body ? 1 : -1;
                    walker.touch(Vec2{manifold.normal.x, manifold.normal.y} * sign);
                }
            }
            const double fall_speed = pixels(body->GetLinearVelocity()).y;
            body->SetLinearVelocity(metres(walker.velocity(fall_speed, WalkerData::jumps(i, number))));
        }
        for (std::size_t i = 0; i < lifts_.size(); ++i) {
            lifts_[i]->SetLinearVelocity(metres(data_.lifts[i].velocity(number)));
        }
        physics_.step(positions);
    }

private:
    static constexpr std::uint16_t others = 1;
    static constexpr std::uint16_t actors = 2;

    static void set_filter(b2Fixture* fixture, std::uint16_t category, std::uint16_t mask) {
        b2Filter filter;
        filter.categoryBits = category;
        filter.maskBits = mask;
        fixture->SetFilterData(filter);
    }

    static void attach_sensor(b2Body* body, const b2Shape& shape) {
        b2Fixture* fixture = attach(body, shape);
        fixture->SetSensor(true);
        set_filter(fixture, others, actors);
    }

    static bool is_sensing(const b2Contact* contact) {
        return contact->GetFixtureA()->IsSensor() || contact->GetFixtureB()->IsSensor();
    }

    void add_game() {
        for (b2Body* walker : physics_.bodies) {
            attach_sensor(walker, box_shape(WalkerData::hurt_box_half_size));
        }
        for (const Vec2 coin : data_.coins) {
            attach_sensor(physics_.ground, circle_shape(WalkerData::coin_radius, coin));
        }
        for (const Lift& lift : data_.lifts) {
            b2BodyDef def;
            def.type = b2_kinematicBody;
            def.position = metres(lift.start);
            set_filter(attach(lifts_.emplace_back(physics_.world.CreateBody(&def)), box_shape(Lift::half_size)), others,
                       actors);
        }
        physics_.world.SetContactListener(this);
    }

    void BeginContact(b2Contact* contact) override { enters += is_sensing(contact) ? 1 : 0; }
    void EndContact(b2Contact* contact) override { exits += is_sensing(contact) ? 1 : 0; }

    /// A lift holds only a walker whose feet are at its top.
    void PreSolve(b2Contact* contact, const b2Manifold* /*old*/) override {
        const b2Body* lift = contact->GetFixtureA()->GetBody();
        const b2Body* walker = contact->GetFixtureB()->GetBody();
        if (walker->GetType() == b2_kinematicBody) {
            std::swap(lift, walker);
        }
        if (lift->GetType() == b2_kinematicBody) {
            const double feet = pixels(walker->GetPosition() - lift->GetPosition()).y + WalkerData::half_size.y;
            contact->SetEnabled(feet < Lift::half_size.y &&
                                walker->GetLinearVelocity().y >= lift->GetLinearVelocity().y);
        }
    }

    const WalkerData& data_;
    Physics physics_;
    std::vector<b2Body*> lifts_;
    std::vector<double> directions_;
};

class Box2dCrowd : public Crowd {
public:
    explicit Box2dCrowd(const CrowdData& data) : physics_(data.walls()) {
        for (const Vec2 start : data.starts) {
            b2Body* body = physics_.add_upright_body(start);
            if (data.boxes) {
                attach(body, box_shape(Vec2{0.5, 0.5} * CrowdData::box_side, data.middle));
            } else {
                attach(body, circle_shape(CrowdData::radius, data.middle));
            }
        }
    }

    void step(std::span<const Vec2> velocities, std::span<Vec2> positions) override {
        for (std::size_t i = 0; i < velocities.size(); ++i) {
            physics_.bodies[i]->SetLinearVelocity(metres(velocities[i]));
        }
        physics_.step(positions);
    }

private:
    Physics physics_;
};

struct NearestRayHit : b2RayCastCallback {
    float time = 1;

    float ReportFixture(b2Fixture* /*fixture*/, const b2Vec2& /*point*/, const b2Vec2& /*normal*/,
                        float fraction) override {
        return time = fraction;
    }
};

struct NearestShapeHit : b2QueryCallback {
    b2ShapeCastInput input;
    float time = 1;

    bool ReportFixture(b2Fixture* fixture) override {
        input.proxyA.Set(fixture->GetShape(), 0);
        b2ShapeCastOutput output;
        if (b2ShapeCast(&output, &input)) {
            time = std::min(time, output.lambda);
        }
        return true;
    }
};

class Box2dTerrain : public Terrain {
public:
    explicit Box2dTerrain(const Map& map) : physics_(merged_rectangles(map)) {}

    void cast(std::span<const Cast> casts, double radius, std::span<double> times) override {
        for (std::size_t i = 0; i < casts.size(); ++i) {
            const b2Vec2 from = metres(casts[i].origin);
            const b2Vec2 to = metres(casts[i].origin + casts[i].delta);
            times[i] = radius > 0 ? cast_circle(from, to, radius) : cast_ray(from, to);
        }
    }

private:
    [[nodiscard]] float cast_ray(b2Vec2 from, b2Vec2 to) const {
        NearestRayHit hit;
        physics_.world.RayCast(&hit, from, to);
        return hit.time;
    }

    [[nodiscard]] float cast_circle(b2Vec2 from, b2Vec2 to, double radius) const {
        const b2CircleShape circle = circle_shape(radius);
        NearestShapeHit hit;
        hit.input.proxyB.Set(&circle, 0);
        hit.input.transformA.SetIdentity();
        hit.input.transformB.SetIdentity();
        hit.input.transformB.p = from;
        hit.input.translationB = to - from;
        const b2Vec2 reach = metres(Vec2{radius, radius});
        physics_.world.QueryAABB(&hit, {b2Min(from, to) - reach, b2Max(from, to) + reach});
        return hit.time;
    }

    Physics physics_;
};

} // namespace

Contestant box2d_contestant() {
    return contestant_of<Box2dWalkers, Box2dCrowd, Box2dTerrain>("box2d");
}

} // namespace bench
