from solid2d import Rect, Runner, Shape, World, load_levels

rooms = load_levels("examples/assets/adventure.ldtk")
world, runner, dt = World(), Runner.topdown(), 1 / 60
hero = world.add(type="character", position=rooms[0].spawn, shape=Shape.footprint(10, 6))
for _ in range(240):
    near = Rect(hero.position.x - 200, hero.position.y - 200, 400, 400)
    present = {added.level.name: added for added in world.levels}
    for room in rooms:
        if room.bounds.overlaps(near) and room.name not in present:
            world.add_level(room)
        elif not room.bounds.overlaps(near) and room.name in present:
            world.remove_level(present[room.name])
    runner.move(world, hero, dt, input_x=1)
    world.step(dt)
print(f"{len(world.levels)} of {len(rooms)} rooms are in the world")
