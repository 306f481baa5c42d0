from solid2d import Runner, Shape, World

world, runner, dt = World(), Runner.topdown(dash_speed=400, dash_time=0.15), 1 / 60
hero = world.add(type="character", shape=Shape.circle(6))
cooldown = 0.0
for frame in range(60):
    button = frame % 20 == 0  # The player presses it three times.
    moved = runner.move(world, hero, dt, dash=button and cooldown <= 0)
    world.step(dt)
    cooldown = 0.3 if moved.dashing else cooldown - dt
print(f"Dashed {hero.position.x:.0f} px")
