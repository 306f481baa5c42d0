from solid2d import Runner, Shape, TileDef, World

world, runner, dt = World(bounds=(0, -100, 96, 200)), Runner.precision(), 1 / 60
spikes = TileDef(2, "trigger", shape=Shape.box(2, 10, 12, 6))
world.add_tile_layer([[0, 0, 0, 0, 2, 0], [1, 1, 1, 1, 1, 1]], tiles=[spikes])
hero = world.add(type="character", position=(8, 16), shape=Shape.footprint(12, 16))
deaths = 0
for _ in range(70):
    runner.move(world, hero, dt, input_x=1)
    world.step(dt)
    for event in world.events:
        spiked = event.kind == "enter" and event.b.tile == spikes.id
        if event.a.body is hero and (spiked or event.kind == "out_of_bounds"):
            hero.teleport((8, 16), velocity=(0, 0))
            deaths += 1
print(f"{deaths} deaths")
