from solid2d import Runner, Shape, World

world, runner, dt = World(), Runner.precision(), 1 / 60
hero = world.add(type="character", position=(0, -40), shape=Shape.footprint(12, 16))
enemy = world.add(type="character", shape=Shape.footprint(12, 12))
while enemy in world:
    runner.move(world, hero, dt)
    world.step(dt)
    for collision in world.collisions:
        if collision.a.body is hero and collision.b.body is enemy and collision.normal.y < -0.5:
            world.remove(enemy)
            hero.velocity = (hero.velocity.x, -220)
print(f"Bounced off at {hero.position.y:.0f}")
