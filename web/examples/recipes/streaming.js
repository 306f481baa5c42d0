import { loadLevels, Rect, Runner, Shape, World } from 'solid2d';

const rooms = await loadLevels('examples/assets/adventure.ldtk');
const [world, runner, dt] = [new World(), Runner.topdown(), 1 / 60];
const hero = world.add({ type: 'character', position: rooms[0].spawn, shape: Shape.footprint(10, 6) });
for (let frame = 0; frame < 240; frame++) {
  const near = { x: hero.position.x - 200, y: hero.position.y - 200, width: 400, height: 400 };
  for (const room of rooms) {
    const added = world.levels.find(({ level }) => level.name === room.name);
    if (Rect.overlaps(room.bounds, near) && !added) {
      world.addLevel(room);
    } else if (!Rect.overlaps(room.bounds, near) && added) {
      world.removeLevel(added);
    }
  }
  runner.move(world, hero, { inputX: 1 }, dt);
  world.step(dt);
}
console.log(`${world.levels.length} of ${rooms.length} rooms are in the world`);
