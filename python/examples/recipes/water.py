from solid2d import Runner, Shape, World, Zone

world, runner, dt = World(gravity=(0, 900)), Runner.precision(), 1 / 60
world.add(type="trigger", shape=Shape.box(-200, 100, 400, 200), zone=Zone(gravity_scale=-1, drag=6, swim=True))
crate = world.add(type="dynamic", position=(50, 0), shape=Shape.box(-8, -8, 16, 16))
hero = world.add(type="character", position=(0, 250), shape=Shape.footprint(12, 16))
strokes = 0
for frame in range(480):
    strokes += runner.move(world, hero, dt, jump=frame == 10).jump_kind == "swim"
    world.step(dt)
print(f"{strokes} stroke, and the crate's middle floats at {crate.position.y:.0f}")
