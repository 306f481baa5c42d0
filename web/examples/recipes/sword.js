import { Shape, World } from 'solid2d';

const [world, dt, enemies] = [new World(), 1 / 60, 2];
const hero = world.add({ type: 'character', shape: Shape.circle(6) });
for (const position of [
  { x: 16, y: -10 },
  { x: 16, y: 10 },
  { x: -16, y: 0 },
]) {
  world.add({ type: 'dynamic', position, shape: Shape.circle(4), layer: enemies });
}
const blade = Shape.box(6, -1, 18, 2);
const sword = world.add({
  type: 'trigger',
  shape: blade,
  parent: hero,
  mask: enemies,
  angle: -70,
  angularVelocity: 700,
});
let hits = 0;
for (let frame = 0; frame < 12; frame++) {
  world.step(dt);
  hits += world.events.filter(({ kind, b }) => kind === 'enter' && b.body === sword).length;
}
world.remove(sword);
console.log(`Hit ${hits} of 3`);
