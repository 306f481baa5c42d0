from solid2d import Runner, Shape, World

world, runner, dt = World(), Runner.precision(), 1 / 60
world.add(shape=Shape.box(-100, 0, 1000, 16), grip=0.1)
hero = world.add(type="character", shape=Shape.footprint(12, 16), velocity=(130, 0))
for _ in range(120):
    runner.move(world, hero, dt)
    world.step(dt)
print(f"Skidded {hero.position.x:.0f} px")
