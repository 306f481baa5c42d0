from solid2d import Shape, World, all_layers

HERO = 2
world, dt = World(), 1 / 60
world.add(shape=Shape.box(300, -50, 1, 100), name="fence")
hero = world.add(type="character", shape=Shape.circle(6), layer=HERO)
arrow = world.add(type="dynamic", shape=Shape.circle(2), velocity=(5000, 0), mask=all_layers & ~HERO, response="stop")
while arrow in world:
    world.step(dt)
    for collision in world.collisions:
        if collision.a.body is arrow and collision.b.kind != "trigger":
            print(f"Hit the {collision.b.name} at {collision.point.x:.0f}")
            world.remove(arrow)
            break
