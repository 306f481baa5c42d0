import { Runner, Shape, World } from 'solid2d';

const [world, runner, dt] = [new World(), Runner.precision(), 1 / 60];
world.add({ shape: Shape.box(-100, 0, 1000, 16), grip: 0.1 });
const hero = world.add({ type: 'character', shape: Shape.footprint(12, 16), velocity: { x: 130, y: 0 } });
for (let frame = 0; frame < 120; frame++) {
  runner.move(world, hero, {}, dt);
  world.step(dt);
}
console.log(`Skidded ${hero.position.x.toFixed()} px`);
