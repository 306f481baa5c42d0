from solid2d import Shape, World

CRATES = 2
world, dt = World(gravity=(0, 900)), 1 / 60
world.add(shape=Shape.box(-500, 8, 1000, 16))
crate = world.add(type="dynamic", position=(130, 0), shape=Shape.box(-8, -8, 16, 16), layer=CRATES, friction=0.6)
grenade = world.add(type="dynamic", shape=Shape.circle(3), velocity=(200, -150), restitution=0.4, friction=0.6)
for frame in range(240):
    world.step(dt)
    if frame == 120:
        for caught in world.query_shape(Shape.circle(60), grenade.position, mask=CRATES):
            if body := caught.collider.body:
                body.apply_impulse((body.position - grenade.position).normalized() * 300)
        world.remove(grenade)
print(f"The crate was blown to {crate.position.x:.0f}")
