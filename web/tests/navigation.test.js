import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Navigator, Overlay, overlayStyles, Runner, Shape, World } from 'solid2d';
import { at, dt } from './worlds.js';

const box = Shape.box(-4, -4, 8, 8);

function twoRooms() {
  const world = new World();
  const cells = ['#########', '#...#...#', '#...#...#', '#.......#', '#########'].map((row) =>
    [...row].map((cell) => Number(cell === '#')),
  );
  return { world, layer: world.addTileLayer({ cells }) };
}

test('a path follows edits, hazards, filters and budgets, and can be drawn', () => {
  const { world, layer } = twoRooms();
  const navigator = new Navigator(box);
  const find = (finder, options) => finder.findPath(world, at(24, 24), at(120, 24), options);
  const path = find(navigator);
  assert.deepEqual(path.points, [at(24, 24), at(60, 52), at(84, 52), at(120, 24)]);
  assert.equal(find(navigator, { budget: 0 }).outOfBudget, true);
  const { paths } = new Overlay().build(world, { colliders: false, routes: [path.points] });
  assert.deepEqual([paths[1], overlayStyles[paths[2]].role], [4, 'route']);

  const door = world.add({ shape: Shape.box(64, 48, 16, 16), layer: 4 });
  assert.deepEqual([find(navigator).reached, find(new Navigator(box, { ignore: door })).reached], [false, true]);
  world.change(door, { type: 'trigger' });
  assert.deepEqual([find(navigator).reached, find(new Navigator(box, {}, { mask: 4 })).reached], [true, false]);
  world.setTile(layer, { column: 4, row: 1 }, 0);
  assert.equal(find(navigator).length, 96);
});

test('a horde finds the hero', () => {
  const { world } = twoRooms();
  const hero = world.add({ type: 'character', position: at(116, 26), shape: box });
  const imps = [22, 32, 42, 52].map((x) => world.add({ type: 'dynamic', position: at(x, 24), shape: Shape.circle(4) }));
  const navigator = Navigator.forBody(world, imps[0]);
  for (let frame = 0; frame < 300; frame++) {
    world.setVelocities(imps, navigator.steerMany(world, imps, hero.position, 80, dt));
    world.step(dt);
  }
  assert.ok(imps.every((imp) => imp.position.x > 95 && navigator.canSee(world, imp, hero)));
});

test('runners are steered alone or together', () => {
  const { world } = twoRooms();
  const [one, other] = [24, 40].map((y) =>
    world.add({ type: 'character', position: at(24, y), shape: box, mask: 1, layer: 2 }),
  );
  const [navigator, runner, target] = [new Navigator(box), Runner.topdown(), at(120, 24)];
  assert.deepEqual(navigator.steer(world, one, at(40, 24), 60, dt), at(60, 0));
  for (let frame = 0; frame < 60; frame++) {
    runner.move(world, one, navigator.steer(world, one, target, runner, dt), dt);
    runner.moveMany(world, [other], navigator.steerMany(world, [other], target, runner, dt), dt);
  }
  assert.ok([one, other].every(({ position }) => Math.hypot(position.x - 120, position.y - 24) < 1e-6));
  assert.throws(() => navigator.steer(world, one, target, new Runner({ mode: 'grounded' }), dt), /grounded/);
  assert.throws(() => navigator.steer(world, one, target, 'fast', dt), /speed/);
  assert.throws(() => navigator.findPath(world, at(NaN, 0), target), /from/);
  assert.throws(() => new Navigator(box, { ignore: 3 }), /ignore/);
});

test('a platformer jumps a pit', () => {
  const [world, runner, target] = [new World(), Runner.precision(), at(150, 64)];
  [0, 112].forEach((x) => world.add({ shape: Shape.box(x, 64, 64, 16) }));
  const def = { type: 'character', shape: Shape.footprint(10, 14), position: at(24, 64), layer: 2, mask: 1 };
  const [one, other] = [world.add(def), world.add(def)];
  const navigator = Navigator.forBody(world, one);
  const path = navigator.findPath(world, one.position, target, runner, dt);
  assert.ok(path.reached && path.points.some(({ y }) => y < 64));
  for (let frame = 0; frame < path.points.length; frame++) {
    runner.move(world, one, navigator.steer(world, one, target, runner, dt), dt);
    runner.moveMany(world, [other], navigator.steerMany(world, [other], target, runner, dt), dt);
    world.step(dt);
  }
  assert.ok([one, other].every(({ position }) => Math.hypot(position.x - 150, position.y - 64) < 1e-6));
});
