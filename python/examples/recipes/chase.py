from solid2d import Navigator, Runner, Shape, World

world, runner, dt = World(), Runner.topdown(horizontal_speed=80), 1 / 60
world.add(shape=Shape.box(40, -40, 16, 60))
hero = world.add(type="character", position=(20, 60), shape=Shape.circle(6))
guard = world.add(type="character", shape=Shape.circle(6))
navigator = Navigator.for_body(world, guard)
alert = False
for frame in range(300):
    if frame == 5:
        hero.teleport((100, 0))  # Behind the wall.
    alert = alert or navigator.can_see(world, guard, hero)
    if alert:
        runner.move(world, guard, dt, **navigator.steer(world, guard, hero.position, runner, dt))
    world.step(dt)
print(f"The guard is {(hero.position - guard.position).length():.0f} px from the hero")
