import { allLayers, Shape, World } from 'solid2d';

const [world, dt, heroLayer] = [new World(), 1 / 60, 2];
world.add({ shape: Shape.box(300, -50, 1, 100), name: 'fence' });
world.add({ type: 'character', shape: Shape.circle(6), layer: heroLayer });
const arrow = world.add({
  type: 'dynamic',
  shape: Shape.circle(2),
  velocity: { x: 5000, y: 0 },
  mask: allLayers & ~heroLayer,
  response: 'stop',
});
while (world.contains(arrow)) {
  world.step(dt);
  const hit = world.collisions.find(({ a, b }) => a.body === arrow && b.kind !== 'trigger');
  if (hit) {
    console.log(`Hit the ${world.name(hit.b)} at ${hit.point.x.toFixed()}`);
    world.remove(arrow);
  }
}
