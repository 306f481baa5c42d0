from math import copysign

from solid2d import Runner, Shape, World

world, walker, dt = World(), Runner(mode="grounded"), 1 / 60
world.add(shape=Shape.box(-40, 0, 80, 16))
enemy = world.add(type="character", shape=Shape.footprint(12, 12), velocity=(30, 0))
turns = 0
for _ in range(600):
    speed = enemy.velocity.x
    moved = walker.move(world, enemy, dt)
    ahead = walker.preview_move(world, enemy, 1, velocity=(copysign(12, speed), 0))
    if moved.hit_wall_x or (moved.on_ground and not ahead.on_ground):
        enemy.velocity = (-speed, 0)
        turns += 1
    world.step(dt)
print(f"Turned {turns} times")
