import { Runner, Shape, World } from 'solid2d';

const [world, runner, dt] = [new World(), Runner.precision(), 1 / 60];
const hero = world.add({ type: 'character', position: { x: 0, y: -40 }, shape: Shape.footprint(12, 16) });
const enemy = world.add({ type: 'character', shape: Shape.footprint(12, 12) });
while (world.contains(enemy)) {
  runner.move(world, hero, {}, dt);
  world.step(dt);
  for (const { a, b, normal } of world.collisions) {
    if (a.body === hero && b.body === enemy && normal.y < -0.5) {
      world.remove(enemy);
      world.setVelocity(hero, { x: hero.velocity.x, y: -220 });
    }
  }
}
console.log(`Bounced off at ${hero.position.y.toFixed()}`);
