import { Runner, Shape, World } from 'solid2d';

const [world, runner, dt] = [new World(), Runner.topdown({ dashSpeed: 400, dashTime: 0.15 }), 1 / 60];
const hero = world.add({ type: 'character', shape: Shape.circle(6) });
let cooldown = 0;
for (let frame = 0; frame < 60; frame++) {
  const button = frame % 20 === 0; // The player presses it three times.
  const moved = runner.move(world, hero, { dash: button && cooldown <= 0 }, dt);
  world.step(dt);
  cooldown = moved.dashing ? 0.3 : cooldown - dt;
}
console.log(`Dashed ${hero.position.x.toFixed()} px`);
