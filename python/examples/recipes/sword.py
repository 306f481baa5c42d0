from solid2d import Shape, World

ENEMIES = 2
world, dt = World(), 1 / 60
hero = world.add(type="character", shape=Shape.circle(6))
for place in (16, -10), (16, 10), (-16, 0):
    world.add(type="dynamic", position=place, shape=Shape.circle(4), layer=ENEMIES)
blade = Shape.box(6, -1, 18, 2)
sword = world.add(type="trigger", shape=blade, parent=hero, mask=ENEMIES, angle=-70, angular_velocity=700)
hits = 0
for _ in range(12):
    world.step(dt)
    hits += sum(event.kind == "enter" and event.b.body is sword for event in world.events)
world.remove(sword)
print(f"Hit {hits} of 3")
