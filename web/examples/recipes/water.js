import { Runner, Shape, World } from 'solid2d';

const [world, runner, dt] = [new World({ gravity: { x: 0, y: 900 } }), Runner.precision(), 1 / 60];
world.add({ type: 'trigger', shape: Shape.box(-200, 100, 400, 200), zone: { gravityScale: -1, drag: 6, swim: true } });
const crate = world.add({ type: 'dynamic', position: { x: 50, y: 0 }, shape: Shape.box(-8, -8, 16, 16) });
const hero = world.add({ type: 'character', position: { x: 0, y: 250 }, shape: Shape.footprint(12, 16) });
let strokes = 0;
for (let frame = 0; frame < 480; frame++) {
  strokes += runner.move(world, hero, { jump: frame === 10 }, dt).jumpKind === 'swim' ? 1 : 0;
  world.step(dt);
}
console.log(`${strokes} stroke, and the crate's middle floats at ${crate.position.y.toFixed()}`);
