import { readFileSync, writeFileSync } from 'node:fs'; // In a browser, keep the bytes in IndexedDB.
import { loadLevels, Shape, World } from 'solid2d';

const rooms = await loadLevels('examples/assets/adventure.ldtk');
const world = new World(rooms[1]);
world.add({
  type: 'character',
  position: { x: 400, y: 100 },
  shape: Shape.footprint(10, 6),
  name: 'hero',
  userData: 3,
});
writeFileSync('game.save', world.save());

// In a later run:
const later = new World();
later.restore(readFileSync('game.save'), { levels: rooms, allowEdited: true });
const hero = later.find('hero');
console.log(`In the ${later.levels[0].level.name} at ${hero.position.x.toFixed()}, with ${hero.userData} lives`);
