import { Navigator, Runner, Shape, Vec2, World } from 'solid2d';

const [world, runner, dt] = [new World(), Runner.topdown({ horizontalSpeed: 80 }), 1 / 60];
world.add({ shape: Shape.box(40, -40, 16, 60) });
const hero = world.add({ type: 'character', position: { x: 20, y: 60 }, shape: Shape.circle(6) });
const guard = world.add({ type: 'character', shape: Shape.circle(6) });
const navigator = Navigator.forBody(world, guard);
let alert = false;
for (let frame = 0; frame < 300; frame++) {
  if (frame === 5) {
    world.teleport(hero, { x: 100, y: 0 }); // Behind the wall.
  }
  alert ||= navigator.canSee(world, guard, hero);
  if (alert) {
    runner.move(world, guard, navigator.steer(world, guard, hero.position, runner, dt), dt);
  }
  world.step(dt);
}
const distance = Vec2.length({ x: hero.position.x - guard.position.x, y: hero.position.y - guard.position.y });
console.log(`The guard is ${distance.toFixed()} px from the hero`);
