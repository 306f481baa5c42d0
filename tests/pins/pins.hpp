// Expected results, which catch a change that alters them on every platform alike. `make pins` renews them.
#pragma once

#include "base/hasher.hpp"

#include <solid2d/world.hpp>

#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace pins {

/// Hashes what a game can see of each frame. World::hash() would also change with the snapshot format.
class Recording {
public:
    void add_frame(const solid2d::World& world) {
        world.bodies(bodies_);
        for (const solid2d::BodyId body : bodies_) {
            hasher_.add(*world.position(body));
            hasher_.add(*world.velocity(body));
        }
        for (const solid2d::Event& event : world.events()) {
            hasher_.add(static_cast<std::uint64_t>(event.kind));
            add_pair(event.a, event.b);
        }
        world.collisions(collisions_);
        for (const solid2d::Collision& collision : collisions_) {
            add_pair(collision.a, collision.b);
        }
    }

    [[nodiscard]] std::string line(const std::string& name) const {
        std::ostringstream out;
        out << name << ' ' << std::hex << hasher_.value() << '\n';
        return out.str();
    }

private:
    void add_pair(const solid2d::Collider& a, const solid2d::Collider& b) {
        hasher_.add(a.body.index);
        hasher_.add(b.body ? b.body.index : b.tile_layer.index);
        hasher_.add(solid2d::Vec2{static_cast<double>(b.cell.column), static_cast<double>(b.cell.row)});
    }

    solid2d::detail::Hasher hasher_;
    std::vector<solid2d::BodyId> bodies_;
    std::vector<solid2d::Collision> collisions_;
};

inline void expect_pinned(const std::string& file, const std::string& lines) {
    const std::string path = SOLID2D_SOURCE_DIR "/tests/pins/" + file;
    if (std::getenv("SOLID2D_RENEW_PINS") != nullptr) {
        std::ofstream(path) << lines;
    }
    std::ostringstream pinned;
    pinned << std::ifstream(path).rdbuf();
    EXPECT_EQ(pinned.str(), lines) << "If the change is meant, run `make pins` and say why in the commit.";
}

} // namespace pins
