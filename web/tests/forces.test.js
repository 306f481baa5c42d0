// Materials, zones, holding and contact points, as JavaScript spells them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Shape, World } from 'solid2d';

const rounded = ({ x, y }) => [Math.round(x * 1000) / 1000, Math.round(y * 1000) / 1000];

test('a crate skids on ice and drifts in a zone', () => {
  const world = new World();
  world.setGravity({ x: 0, y: 1000 });
  world.add({ shape: Shape.box(-50, 0, 900, 16), grip: 0.5 });
  const crate = world.add({ type: 'dynamic', shape: Shape.footprint(8, 8), velocity: { x: 200, y: 0 }, friction: 0.4 });
  for (let i = 0; i < 90; i++) {
    world.step(1 / 60);
  }
  assert.deepEqual(rounded(crate.position), [100, 0]);
  const wind = world.add({ type: 'trigger', shape: Shape.box(0, -50, 600, 50), zone: { current: { x: 30, y: 0 } } });
  world.step(1);
  world.change(wind, { zone: null });
  world.step(1);
  assert.deepEqual(rounded(crate.position), [130, 0]);
  assert.throws(() => world.change(wind, { mass: 2 }), /mass is for bodies of type dynamic/);
});

test('a hero holds a crate and lets go', () => {
  const world = new World();
  const hero = world.add({ type: 'character', shape: Shape.footprint(8, 8) });
  const crate = world.add({ type: 'dynamic', position: { x: 0, y: -8 }, shape: Shape.footprint(8, 8) });
  world.setParent(crate, hero);
  world.move(hero, { x: 5, y: 0 });
  world.setParent(crate, null);
  world.move(hero, { x: 5, y: 0 });
  assert.deepEqual(rounded(crate.position), [5, -8]);
});

test('an enter says where and how hard', () => {
  const world = new World();
  world.add({ type: 'dynamic', shape: Shape.circle(2), velocity: { x: 100, y: 0 } });
  world.add({ type: 'trigger', shape: Shape.box(27, -5, 500, 10) });
  world.step(1);
  const [{ point, normal, time, speed }] = world.events;
  assert.deepEqual([rounded(point), rounded(normal), time, speed], [[27, 0], [-1, 0], 0.25, 100]);
});

test('a lift follows its path, and a blade turns', () => {
  const world = new World();
  const points = [0, 50].map((x) => ({ x, y: 0 }));
  const lift = world.add({ type: 'kinematic', shape: Shape.box(0, 0, 8, 8), path: { points, speed: 40 } });
  const blade = world.add({ type: 'trigger', shape: Shape.box(0, -1, 20, 2), angularVelocity: 60 });
  world.step(1.5);
  assert.deepEqual([rounded(lift.position), blade.angle, blade.bounds.height], [[40, 0], 90, 20]);
  assert.deepEqual(world.describe(lift).path, { points, speed: 40, mode: 'pingPong', wait: 0 });
});
