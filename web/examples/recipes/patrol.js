import { Runner, Shape, World } from 'solid2d';

const [world, walker, dt] = [new World(), new Runner({ mode: 'grounded' }), 1 / 60];
world.add({ shape: Shape.box(-40, 0, 80, 16) });
const enemy = world.add({ type: 'character', shape: Shape.footprint(12, 12), velocity: { x: 30, y: 0 } });
let turns = 0;
for (let frame = 0; frame < 600; frame++) {
  const speed = enemy.velocity.x;
  const moved = walker.move(world, enemy, {}, dt);
  const ahead = walker.previewMove(world, enemy, { velocity: { x: Math.sign(speed) * 12, y: 0 } }, 1);
  if (moved.hitWallX || (moved.onGround && !ahead.onGround)) {
    world.setVelocity(enemy, { x: -speed, y: 0 });
    turns++;
  }
  world.step(dt);
}
console.log(`Turned ${turns} times`);
