import { Runner, Shape, World } from 'solid2d';

const [world, runner, dt] = [new World(), Runner.topdown(), 1 / 60];
const hero = world.add({ type: 'character', shape: Shape.circle(6) });
const slime = world.add({ type: 'dynamic', position: { x: 42, y: 0 }, shape: Shape.circle(6) });
let stun = 0;
for (let frame = 0; frame < 60; frame++) {
  runner.move(world, hero, { inputX: 1, control: stun > 0 ? 0 : 1 }, dt);
  world.step(dt);
  stun -= dt;
  for (const { a, b, normal } of world.collisions) {
    if (a.body === hero && b.body === slime && stun <= 0) {
      world.applyImpulse(hero, { x: normal.x * 400, y: normal.y * 400 });
      stun = 1;
    }
  }
}
console.log(`Thrown back to ${hero.position.x.toFixed()}`);
