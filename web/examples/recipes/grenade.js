import { Shape, Vec2, World } from 'solid2d';

const [world, dt, crates] = [new World({ gravity: { x: 0, y: 900 } }), 1 / 60, 2];
world.add({ shape: Shape.box(-500, 8, 1000, 16) });
const crate = world.add({
  type: 'dynamic',
  position: { x: 130, y: 0 },
  shape: Shape.box(-8, -8, 16, 16),
  layer: crates,
  friction: 0.6,
});
const grenade = world.add({
  type: 'dynamic',
  shape: Shape.circle(3),
  velocity: { x: 200, y: -150 },
  restitution: 0.4,
  friction: 0.6,
});
for (let frame = 0; frame < 240; frame++) {
  world.step(dt);
  if (frame === 120) {
    const blast = grenade.position;
    for (const { collider } of world.queryShape(Shape.circle(60), blast, { mask: crates })) {
      if (collider.body) {
        const away = Vec2.normalized({ x: collider.body.position.x - blast.x, y: collider.body.position.y - blast.y });
        world.applyImpulse(collider.body, { x: away.x * 300, y: away.y * 300 });
      }
    }
    world.remove(grenade);
  }
}
console.log(`The crate was blown to ${crate.position.x.toFixed()}`);
