from solid2d import Runner, Shape, World

world, runner, dt = World(), Runner.topdown(), 1 / 60
hero = world.add(type="character", shape=Shape.circle(6))
slime = world.add(type="dynamic", position=(42, 0), shape=Shape.circle(6))
stun = 0.0
for _ in range(60):
    runner.move(world, hero, dt, input_x=1, control=0 if stun > 0 else 1)
    world.step(dt)
    stun -= dt
    for collision in world.collisions:
        if collision.a.body is hero and collision.b.body is slime and stun <= 0:
            hero.apply_impulse(collision.normal * 400)
            stun = 1
print(f"Thrown back to {hero.position.x:.0f}")
