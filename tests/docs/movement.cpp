// The examples of docs/movement.md, and its table of tunables.
#include "movement/tunables.hpp"

#include <solid2d/solid2d.hpp>

#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

using namespace solid2d;

TEST(MovementPage, AMoveSlidesAndSaysWhatItHit) {
    World world;
    world.add({.position = {36, -100}, .shape = Shape::box(0, 0, 16, 300), .name = "wall"}).value();
    const BodyId hero = *world.add({.type = BodyType::character, .shape = Shape::footprint(12, 16)});

    const MoveResult moved = *world.move(hero, {100, 50}); // Ends at (30, 50), flush with the wall.
    EXPECT_EQ(moved.position, (Vec2{30, 50}));
    EXPECT_EQ(*world.name(moved.hits[0].collider), "wall");
}

TEST(MovementPage, AJumpIsGivenByItsHeight) {
    constexpr double dt = 1.0 / 60;
    World world;
    world.add({.shape = Shape::box(-50, 0, 100, 16)}).value();
    const BodyId hero = *world.add({.type = BodyType::character, .shape = Shape::footprint(12, 16)});

    Runner runner = Runner::precision();
    runner.set_jump(64, 0.4); // Four tiles high, and at the top after 0.4 s.
    runner.air_jumps = 1;
    const MoveResult moved = *runner.move(world, hero, {.input_x = 1, .jump = true}, dt);
    EXPECT_EQ(moved.jump_kind, JumpKind::ground);
    EXPECT_DOUBLE_EQ(runner.gravity, 800);
    EXPECT_TRUE(runner.validate().value().empty());
}

template <class T> void print(std::ostream& out, const T& value) {
    if constexpr (detail::is_optional<T>) {
        value ? print(out, *value) : print(out, "none");
    } else if constexpr (std::is_same_v<T, WallJump>) {
        out << value.away << ", " << value.up;
    } else if constexpr (std::is_same_v<T, bool>) {
        out << (value ? "on" : "off");
    } else if constexpr (!std::is_enum_v<T>) {
        out << value;
    }
}

TEST(MovementPage, TheTableHasEveryTunableWithItsDefaults) {
    std::ostringstream page;
    page << std::ifstream(SOLID2D_SOURCE_DIR "/docs/movement.md").rdbuf();
    detail::for_each_tunable([&]<class Field>(Field field) {
        if (Field::name == "mode") {
            return;
        }
        std::ostringstream row;
        row << "| `" << Field::name << "` | " << detail::unit_of_tunable(Field::name) << " |";
        for (const Runner& runner : {Runner::platformer(), Runner::precision()}) {
            print(row << " ", field(runner));
            row << " |";
        }
        EXPECT_NE(page.str().find(row.str()), std::string::npos) << row.str();
    });
}
