from solid2d import Runner, Shape, World

world, runner, dt = World(), Runner.precision(), 1 / 60
world.add(
    type="kinematic", shape=Shape.box(-24, 0, 48, 8), path={"points": [(0, 0), (60, -80)], "speed": 50, "wait": 1}
)
hero = world.add(type="character", shape=Shape.footprint(12, 16))
for _ in range(150):
    runner.move(world, hero, dt)
    world.step(dt)
print(f"Carried to {hero.position.x:.0f}, {hero.position.y:.0f}")
