import { Runner, Shape, World } from 'solid2d';

const world = new World({ bounds: { x: 0, y: -100, width: 96, height: 200 } });
const [runner, dt, spikes] = [Runner.precision(), 1 / 60, 2];
const cells = [
  [0, 0, 0, 0, 2, 0],
  [1, 1, 1, 1, 1, 1],
];
world.addTileLayer({ cells, tiles: [{ id: spikes, kind: 'trigger', shape: Shape.box(2, 10, 12, 6) }] });
const hero = world.add({ type: 'character', position: { x: 8, y: 16 }, shape: Shape.footprint(12, 16) });
let deaths = 0;
for (let frame = 0; frame < 70; frame++) {
  runner.move(world, hero, { inputX: 1 }, dt);
  world.step(dt);
  for (const { kind, a, b } of world.events) {
    const spiked = kind === 'enter' && b.tile === spikes;
    if (a.body === hero && (spiked || kind === 'outOfBounds')) {
      world.teleport(hero, { x: 8, y: 16 }, { x: 0, y: 0 });
      deaths++;
    }
  }
}
console.log(`${deaths} deaths`);
