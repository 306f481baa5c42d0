// Save files: userData in the bytes, rooms that come and go, and edited levels.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { FixedStep, loadLevel, Shape, World } from 'solid2d';
import { at, dt, square, temporaryFolder, tiledMap, tileset } from './worlds.js';

const stale = { name: 'Solid2dError', kind: 'staleId' };
const names = (world) => world.bodies.map((body) => body.name).sort();

function room(context, name, ...doors) {
  const objects = doors.map((id) => ({ id, name: `door${id}`, type: 'wall', x: 8 * id, y: 0, width: 8, height: 8 }));
  const files = { [`${name}.tmj`]: JSON.stringify(tiledMap({ objects })), 'tiles.tsj': tileset };
  return loadLevel(`${temporaryFolder(context, files)}/${name}.tmj`);
}

test('userData is stored as in the other languages', () => {
  const values = [7, 0, -3, 1.5, 'orc', '', true, undefined];
  const [world, loaded] = [new World(), new World()];
  values.forEach((userData) => world.add({ shape: Shape.box(0, 0, 8, 8), userData }));
  loaded.restore(fs.readFileSync(new URL('../../tests/core/fixtures/user-data.snapshot', import.meta.url)));
  assert.deepEqual(
    loaded.bodies.map((body) => body.userData),
    values,
  );
  assert.equal(loaded.hash(), world.hash());
});

test('what the hero holds outlives its room, through any restore', async (context) => {
  const world = new World();
  const hall = world.addLevel(await room(context, 'hall', 1, 2));
  const [hero, held] = [world.add({ type: 'character', name: 'hero', shape: square }), world.find('door1')];
  world.change(held, { type: 'trigger' });
  world.setParent(held, hero);
  const before = world.save();
  world.removeLevel(hall);
  const after = world.save();
  for (const snapshot of [before, after, before, after.slice().buffer]) {
    world.restore(snapshot);
    assert.equal(world.find('door1'), held);
  }
  assert.deepEqual(names(world), ['door1', 'hero']);
});

test('a save file ends the body whose slot another has', () => {
  const [saver, world] = [new World(), new World()];
  const knife = saver.add({ shape: square, name: 'knife' });
  const orc = world.add({ shape: square, name: 'orc', userData: { health: 3 } });
  world.restore(saver.save().slice());
  assert.deepEqual([world.contains(orc), orc.name], [false, 'orc']);
  const found = world.body(JSON.parse(JSON.stringify(knife.id)));
  assert.deepEqual([found.name, found.userData], ['knife', undefined]);
  assert.throws(() => world.body(knife.id + 1), stale);
});

test('a waiting exit in a file has its name and userData', () => {
  const [world, loaded] = [new World(), new World()];
  world.add({ type: 'character', shape: square });
  const coin = world.add({ type: 'trigger', shape: square, name: 'coin', userData: 'gold' });
  world.step(dt);
  world.remove(coin);
  loaded.restore(world.save().slice());
  loaded.step(dt);
  assert.deepEqual(
    loaded.events.map(({ kind, b }) => [kind, b.body.name, b.userData]),
    [['exit', 'coin', 'gold']],
  );
});

test('rollback over a change of room brings back the same objects', async (context) => {
  const world = new World();
  const hall = world.addLevel(await room(context, 'hall', 2, 3));
  const [, first, second] = hall.bodies;
  const data = (first.userData = {});
  const snapshot = world.save();
  second.userData = 'later';
  world.removeLevel(hall);
  const cellar = world.addLevel(await room(context, 'cellar', 4));
  world.restore(snapshot);
  assert.ok(
    world.levels[0] === hall && world.bodies[1] === second && world.findTileLayer('floor') === hall.tileLayers[0],
  );
  assert.ok(first.userData === data && second.userData === undefined);
  assert.throws(() => world.removeLevel(cellar), stale);
  assert.throws(() => world.removeTileLayer(cellar.tileLayers[0]), stale);
});

test('a save file takes its rooms from those given', async (context) => {
  const levels = [await room(context, 'hall', 2), await room(context, 'cellar', 3, 4)];
  const [world, loaded] = [new World(levels[1]), new World(levels[0])];
  const [floor] = loaded.levels[0].tileLayers;
  world.remove(world.find('door3'));
  const bytes = world.save().slice();
  assert.throws(() => loaded.restore(bytes), /cellar/);
  assert.deepEqual(loaded.restore(bytes, { levels }), []);
  const [added] = loaded.levels;
  assert.ok(added.level === levels[1] && loaded.bodies[0] === added.bodies[2]);
  assert.deepEqual([added.placement.offset, names(loaded)], [at(0, 0), ['door4']]);
  assert.throws(() => loaded.removeTileLayer(floor), stale);
  loaded.restore(bytes);
  loaded.removeLevel(added);
});

test('an edited level opens only if asked', async (context) => {
  const world = new World(await room(context, 'hall', 2, 3, 4));
  ['door2', 'door3'].forEach((name) => world.remove(world.find(name)));
  const [snapshot, patched] = [world.save(), await room(context, 'hall', 5, 4, 3)];
  assert.throws(() => new World(patched).restore(snapshot.slice()), /hall/);
  const unmatched = world.restore(snapshot, { levels: [patched], allowEdited: true });
  assert.deepEqual(
    unmatched.map(({ level, object }) => [level, object]),
    [['hall', '2']],
  );
  assert.deepEqual(names(world), ['door4', 'door5']);
  assert.ok(world.levels[0].level === patched);
});

test('the fixed step keeps collisions, and the events of a step that throws', () => {
  const [world, clock] = [new World(), new FixedStep()];
  world.add({ type: 'character', shape: square });
  let coin = world.add({ type: 'trigger', shape: square });
  world.onCollision(() => assert.fail('boom'));
  assert.throws(() => clock.advance(world, dt, 0, () => {}), /boom/);
  assert.deepEqual(
    clock.events.map(({ kind }) => kind),
    ['enter'],
  );
  world.onCollision(null);
  let count = 0;
  clock.advance(world, 3 * dt, 0, () => {
    world.remove(coin);
    coin = world.add({ type: 'trigger', shape: square, userData: { count: ++count } });
  });
  assert.deepEqual(
    clock.collisions.map(({ b }) => b.userData.count),
    [1, 2, 3],
  );
});
