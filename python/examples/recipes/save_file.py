from pathlib import Path

from solid2d import Shape, World, load_levels

rooms = load_levels("examples/assets/adventure.ldtk")
world = World(rooms[1])
world.add(type="character", position=(400, 100), shape=Shape.footprint(10, 6), name="hero", user_data=3)
Path("game.save").write_bytes(world.save())

# In a later run:
later = World()
later.restore(Path("game.save").read_bytes(), levels=rooms, allow_edited=True)
hero = later.find("hero")
print(f"In the {later.levels[0].level.name} at {hero.position.x:.0f}, with {hero.user_data} lives")
