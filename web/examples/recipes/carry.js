import { Runner, Shape, World } from 'solid2d';

const [world, runner, dt] = [new World({ gravity: { x: 0, y: 900 } }), Runner.precision(), 1 / 60];
world.add({ shape: Shape.box(-100, 0, 1000, 16) });
const hero = world.add({ type: 'character', shape: Shape.footprint(12, 16) });
const potShape = Shape.footprint(10, 10);
const pot = world.add({ type: 'dynamic', position: { x: 12, y: 0 }, shape: potShape, friction: 1 });
const overhead = { x: hero.position.x, y: hero.position.y - 16 };
if (world.queryShape(potShape, overhead, { triggers: false }).length === 0) {
  world.teleport(pot, overhead);
  world.setParent(pot, hero);
}
for (let frame = 0; frame < 180; frame++) {
  runner.move(world, hero, { inputX: frame <= 60 ? 1 : 0 }, dt);
  if (frame === 60) {
    world.setParent(pot, null);
    world.applyImpulse(pot, { x: 120, y: -120 });
  }
  world.step(dt);
}
console.log(`The hero stopped at ${hero.position.x.toFixed()}, and the pot at ${pot.position.x.toFixed()}`);
