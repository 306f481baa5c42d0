// Body objects and userData through removal, events, snapshots and levels.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadLevel, World } from 'solid2d';
import { at, dt, room, square, tiledMap, tileset } from './worlds.js';

const stale = { name: 'Solid2dError', kind: 'staleId' };
const addCoin = (world, userData, more) =>
  world.add({ type: 'trigger', name: 'coin', position: at(18, 20), shape: square, userData, ...more });

test('userData is any value, and no object reaches the hash', () => {
  const hashWith = (userData) => {
    const world = new World();
    const body = addCoin(world, userData);
    world.change(body, { mask: 3 });
    assert.equal(body.userData, userData);
    assert.equal(world.queryPoint(at(20, 22))[0].userData, userData);
    return world.hash();
  };
  assert.equal(new Set([undefined, null, 0, NaN, {}, Symbol(), 5n, hashWith].map(hashWith)).size, 1);
  assert.equal(new Set([0, 7, -1, 0.5, 'text', true].map(hashWith)).size, 6);
});

test("a removed body's exit has its object, name and userData, though its slot is taken", () => {
  const { world, hero } = room();
  const data = {};
  const coin = addCoin(world, data);
  world.step(dt);
  world.remove(coin);
  const heir = addCoin(world, 'heir', { position: at(200, 0) });
  world.step(dt);
  const [{ kind, a, b, aName, bName }] = world.events;
  assert.deepEqual([kind, aName, bName, coin.name, heir.index], ['exit', 'hero', 'coin', 'coin', coin.index]);
  assert.ok(a.body === hero && b.body === coin && b.userData === data);
  assert.throws(() => coin.position, { ...stale, message: "body 'coin' is stale: it was removed" });
});

test('children go with their parent', () => {
  const { world, hero } = room();
  const sword = world.add({ type: 'trigger', parent: hero, shape: square });
  assert.equal(world.describe(sword).parent, hero);
  world.remove(hero);
  assert.deepEqual([world.contains(sword), world.bodies], [false, []]);
});

test('the ids of another world are refused, though they are the same numbers', () => {
  const [one, other] = [room(), room()];
  assert.throws(() => one.world.move(other.hero, at(1, 0)), /another world/);
  assert.throws(() => one.world.positions([one.hero, other.hero]), /bodies\[1\]/);
  assert.throws(() => one.world.removeTileLayer(other.layer), stale);
});

for (const [how, pass] of [
  ['its own array', (bytes) => bytes],
  ['a copy', (bytes) => Buffer.from(bytes)],
]) {
  test(`a restore from ${how} brings back bodies and userData, also where an id was given out twice`, () => {
    const { world, hero } = room();
    const empty = world.save();
    const first = addCoin(world, { first: true });
    const data = first.userData;
    const withFirst = world.save();
    world.change(first, { userData: 'changed', name: 'changed' });

    world.restore(pass(empty));
    const second = addCoin(world, 'second', { position: at(99, 0) });
    assert.deepEqual([second.index, second.generation], [first.index, first.generation]);
    assert.throws(() => world.remove(first), stale);

    world.restore(pass(withFirst));
    assert.ok(world.contains(hero) && world.contains(first) && !world.contains(second));
    assert.ok(first.userData === data && first.name === 'coin');
  });
}

test('an old snapshot, and an exit that was pending in it, keep their bodies', () => {
  const { world, hero } = room();
  const coin = addCoin(world, 'gold');
  world.step(dt);
  world.remove(coin);
  const snapshot = world.save();
  const buffer = new Uint8Array(4096);
  for (let frame = 0; frame < 100; frame++) {
    world.move(hero, at(0.25, 0));
    world.step(dt);
    assert.equal(world.save(buffer).buffer, buffer.buffer);
  }
  world.restore(snapshot);
  world.step(dt);
  assert.ok(world.events[0].b.body === coin && world.events[0].b.userData === 'gold');
});

test('another world gets userData from the array itself, and numbers from mere bytes', () => {
  const { world } = room();
  const data = {};
  [data, 42].forEach((userData) => addCoin(world, userData));
  const snapshot = world.save();
  for (const [bytes, expected] of [
    [snapshot, data],
    [snapshot.slice(), undefined],
  ]) {
    const other = room();
    const extra = [1, 2, 3].map(() => addCoin(other.world)).at(-1);
    other.world.restore(bytes);
    assert.equal(other.world.hash(), world.hash());
    assert.ok(other.world.contains(other.hero) && !other.world.contains(extra));
    assert.equal(other.world.bodies[1].userData, expected);
    assert.equal(other.world.bodies[2].userData, 42);
  }
});

test("a level's bodies are the same objects everywhere, until it is removed", async () => {
  const objects = [{ id: 2, name: 'door', x: 64, y: 0, width: 8, height: 32 }];
  const level = await loadLevel(tiledMap({ objects }), { files: { read: () => tileset }, solid: ['name:door'] });
  const world = new World();
  const added = world.addLevel(level, { offset: at(100, 0), layer: 2, layerByName: { things: 4 } });
  const [spawn, door] = added.bodies;
  assert.ok(spawn === null && world.levels[0] === added && world.find('door') === door);
  assert.deepEqual(
    [door.name, door.object, door.bounds.x, world.describe(door).layer],
    ['door', level.objects[1], 164, 4],
  );

  const twin = new World();
  twin.addLevel(level, { offset: at(100, 0), layer: 2, layerByName: { things: 4 } });
  world.remove(door);
  world.step(dt);
  world.restore(twin.save().slice());
  assert.ok(world.contains(door));

  world.removeLevel(added);
  assert.deepEqual([world.bodies, world.levels], [[], []]);
  assert.throws(() => world.removeTileLayer(added.tileLayers[0]), stale);
  assert.throws(() => world.removeLevel(added), stale);
});
