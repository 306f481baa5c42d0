from solid2d import Runner, Shape, World

world, runner, dt = World(gravity=(0, 900)), Runner.precision(), 1 / 60
world.add(shape=Shape.box(-100, 0, 1000, 16))
hero = world.add(type="character", shape=Shape.footprint(12, 16))
pot = world.add(type="dynamic", position=(12, 0), shape=Shape.footprint(10, 10), friction=1)
overhead = hero.position - (0, 16)
if not world.query_shape(pot.shape, overhead, triggers=False):
    pot.teleport(overhead)
    pot.parent = hero
for frame in range(180):
    runner.move(world, hero, dt, input_x=1 if frame <= 60 else 0)
    if frame == 60:
        pot.parent = None
        pot.apply_impulse((120, -120))
    world.step(dt)
print(f"The hero stopped at {hero.position.x:.0f}, and the pot at {pot.position.x:.0f}")
