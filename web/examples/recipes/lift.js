import { Runner, Shape, World } from 'solid2d';

const [world, runner, dt] = [new World(), Runner.precision(), 1 / 60];
const points = [
  { x: 0, y: 0 },
  { x: 60, y: -80 },
];
world.add({ type: 'kinematic', shape: Shape.box(-24, 0, 48, 8), path: { points, speed: 50, wait: 1 } });
const hero = world.add({ type: 'character', shape: Shape.footprint(12, 16) });
for (let frame = 0; frame < 150; frame++) {
  runner.move(world, hero, {}, dt);
  world.step(dt);
}
console.log(`Carried to ${hero.position.x.toFixed()}, ${hero.position.y.toFixed()}`);
