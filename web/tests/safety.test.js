// No argument, and no lack of memory, may trap the module or corrupt a world.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import {
  baseline,
  findGhosts,
  FixedStep,
  loadLevel,
  Navigator,
  overlap,
  Overlay,
  Runner,
  Shape,
  Solid2dError,
  sweep,
  World,
  ySort,
} from 'solid2d';
import { at, dt, room, square } from './worlds.js';

const box = { x: 0, y: 0, width: 50, height: 50 };
const cell = { column: 1, row: 1 };

/** Calls that succeed, as [object, method, ...arguments]. */
function goodCalls({ world, layer, hero }) {
  const filter = { mask: 1, layer: 1, ignore: hero, triggers: true, bodies: true, tiles: true };
  const tiles = [{ id: 1, kind: 'solid', shape: square, properties: { a: 1 } }];
  const ofWorld = [
    ['setGravity', at(0, 9)],
    ['setUp', 'up'],
    ['setBounds', box],
    ['findTileLayer', 'ground'],
    ['find', 'hero'],
    ['addTileLayer', { columns: 1, cells: [1], name: '', tileSize: at(8, 8), origin: at(0, 0), tiles, layer: 1 }],
    ['setTile', layer, cell, 1, { diagonal: false }],
    ['body', hero.id],
    ['applyImpulse', hero, at(1, 1)],
    ['add', { type: 'kinematic', shape: square, path: { points: [at(0, 0), at(9, 9)], mode: 'loop' }, angle: 1 }],
    ['tile', layer, cell],
    ['cellAt', layer, at(1, 1)],
    ['removeTileLayer', layer],
    ['add', { type: 'trigger', shape: square, position: at(1, 1), parent: hero, name: '', mask: 1, sortOffset: 1 }],
    ['change', hero, { type: 'dynamic', response: 'stop', gravityScale: 1, pushable: true }],
    ['remove', hero],
    ['describe', hero],
    ['teleport', hero, at(1, 1), at(1, 1)],
    ['setVelocity', hero, at(1, 1)],
    ['drop', hero],
    ['setShape', hero, square],
    ['move', hero, at(1, 1), 'slide'],
    ['step', dt],
    ['restore', world.save()],
    ['queryPoint', at(1, 1), filter],
    ['queryBox', box],
    ['queryShape', square, at(1, 1)],
    ['queryOutlines', box],
    ['tileAt', at(1, 1)],
    ['castShape', square, at(1, 1), at(9, 9)],
    ['properties', world.tileAt(at(1, 40))],
    ['name', hero],
    ['positions', [hero], new Float64Array(2)],
    ['setVelocities', [hero], [1, 1]],
    ['moveMany', [hero], [1, 1], new Uint8Array(1), 'stop'],
    ['save', new Uint8Array(9)],
    ['castRays', [1, 1], [9, 9], { times: new Float64Array(1), colliders: [] }, filter],
  ];
  return [...ofWorld.map((call) => [world, ...call]), ...otherGoodCalls(world, hero, filter)];
}

function otherGoodCalls(world, hero, filter) {
  const input = { inputX: 1, inputY: 0, jump: true, velocity: at(1, 1) };
  const free = { overlap, sweep, findGhosts, baseline, ySort };
  const [runner, clock, navigator] = [Runner.precision(), new FixedStep(), new Navigator(square)];
  return [
    [Shape, 'box', 0, 0, 1, 1],
    [Shape, 'capsule', at(0, 0), at(1, 1), 1],
    [Shape, 'compound', [square, square]],
    [Shape, 'polygon', [at(0, 0), at(4, 0), at(0, 4)]],
    [Runner, 'preset', 'rpg', { airJumps: 1, wallJump: { away: 1, up: 1 } }],
    [runner, 'move', world, hero, input, dt],
    [runner, 'moveMany', world, [hero], { inputX: [1], velocity: [1, 1] }, dt],
    [runner, 'setJump', 9, 1],
    [Navigator, 'forBody', world, hero, { mask: 1, tiles: [7] }],
    [navigator, 'findPath', world, at(9, 9), at(40, 9), { budget: 9 }],
    [navigator, 'steer', world, hero, at(40, 32), runner, dt],
    [navigator, 'steerMany', world, [hero], at(40, 9), 60, dt, new Float64Array(2)],
    [clock, 'advance', world, dt, 1, () => {}],
    [clock, 'position', world, hero],
    [
      new Overlay(),
      'build',
      world,
      { view: box, scale: 1, ghosts: [{ index: 0, picture: box, reason: 'noCollider' }] },
    ],
    [free, 'overlap', square, at(0, 0), square, at(1, 1)],
    [free, 'sweep', square, at(0, 0), at(9, 9), square, at(1, 1)],
    [free, 'findGhosts', world, [box], filter],
    [free, 'baseline', world, hero],
    [free, 'ySort', world, [hero]],
  ];
}

const isPlain = (value) => Array.isArray(value) || value?.constructor === Object;

/** The way to each argument, and to each part of one. */
function pathsIn(value) {
  return isPlain(value)
    ? Object.keys(value).flatMap((key) => [[key], ...pathsIn(value[key]).map((path) => [key, ...path])])
    : [];
}

function replaced(value, [key, ...rest], odd) {
  return key === undefined
    ? odd
    : Object.assign(Array.isArray(value) ? [] : {}, value, { [key]: replaced(value[key], rest, odd) });
}

test('any value in any place either works, or is a Solid2dError and changes nothing', () => {
  const other = room();
  const disposed = room();
  disposed.world.dispose();
  const oddities = [
    undefined,
    null,
    NaN,
    Infinity,
    -1,
    0.5,
    2 ** 31 - 1,
    2 ** 32,
    1e300,
    5n,
    '1',
    true,
    Symbol(),
    [],
    [[]],
    {},
    () => {},
    Object.create(null),
    new BigInt64Array(2),
    new Uint8Array(3),
    Promise.resolve(),
    Object.create(Shape.prototype),
    other.hero,
    other.layer,
    disposed.world,
    disposed.hero,
  ];
  let refused = 0;
  goodCalls(room()).forEach(([, method, ...sample], index) => {
    let [made, call] = [];
    const start = () => ((call = goodCalls((made = room()))[index]), call);
    start()[0][method](...call.slice(2));
    start();
    for (const [path, odd] of pathsIn(sample).flatMap((each) => oddities.map((value) => [each, value]))) {
      const before = made.world.hash();
      try {
        call[0][method](...replaced(call.slice(2), path, odd));
        made.world.dispose();
        start();
      } catch (error) {
        assert.ok(error instanceof Solid2dError, `${method} at ${path}: ${error.stack}`);
        assert.equal(made.world.hash(), before, `${method} at ${path}`);
        refused++;
      }
    }
  });
  assert.ok(refused > 5000, `only ${refused} were refused`);
});

test('errors name the argument, and a misspelt option is one', () => {
  const { world, hero } = room();
  const cases = [
    [() => world.move(hero, at(NaN, 0)), /^body 'hero': delta must be finite/],
    [() => world.move(hero, { x: '1', y: 0 }), /^delta\.x must be a number, not '1'/],
    [
      () => world.add({ shape: square, postion: at(0, 0) }),
      /no option 'postion'; the known ones are type, position, shape/,
    ],
    [() => world.add({ shape: square, type: 'solid' }), /^type must be one of none, static/],
    [() => Runner.rpg().move(world, hero, { input_x: 1 }, dt), /no option 'input_x'/],
    [() => Runner.rpg({ speed: 1 }), /no option 'speed'/],
    [() => new World({ level: Promise.resolve() }), /not a Promise: await it/],
    [() => new Navigator(square).steer(world, 'hero', at(0, 0), 1, dt), /^body must be a Body/],
    [() => Runner.rpg().move(hero, {}, dt), /^world must be a World, not an instance of Body/],
    [() => world.name(world.castRay(at(40, 0), at(0, 99))), /^collider must be a Collider or a Body/],
    [() => world.name({ body: null, tileLayer: null, kind: 'none' }), /^collider names nothing/],
    [() => Shape.box(0, 0, -1, 1), /^box width must be/],
    [() => world.setVelocities([hero], [1]), /^velocities has 1 numbers, and needs 2/],
  ];
  cases.forEach(([call, message]) => assert.throws(call, { name: 'Solid2dError', kind: 'badArgument', message }));
});

test("messages have JavaScript's names, and milliseconds are refused where a pause is not", async () => {
  const [world, shape] = [new World(), Shape.circle(1)];
  const advance = (...times) =>
    times.reduce((clock, time) => (clock.advance(world, time, 0, () => {}), clock), new FixedStep());
  const files = { read: (path) => (path === 'my_scene.json' ? undefined : '{}') };
  const calls = [
    () => world.add({ type: 'dynamic', shape, maxFallSpeed: -1 }),
    () => world.moveTo(world.add({ name: "bob's_big_box", shape }), { x: 0, y: 0 }),
    () => Runner.platformer({ jumpStrength: 1 }).validate()[0],
    () => loadLevel('my_scene.json', { files }),
    () => loadLevel('map.tmj', { files, oneWay: ['my_planks'] }),
    () => advance(...Array(60).fill(1000 / 60)),
    () => advance(16, ...Array(10).fill(1 / 60), ...Array(100).fill(60)) && 'a pause',
  ];
  const messages = await Promise.all(calls.map(async (call) => Promise.resolve().then(call).catch(String)));
  const expected = [
    /maxFallSpeed must/,
    /'bob's_big_box' cannot be moved by moveTo\(\)/,
    /^jumpStrength is positive/,
    /my_scene\.json: no such file/,
    /oneWay: "my_planks" is not a selector/,
    /looks like milliseconds/,
    /^a pause$/,
  ];
  expected.forEach((pattern, i) => assert.match(messages[i], pattern));
});

test('results are right while memory grows', () => {
  const { world, hero } = room();
  const snapshot = world.save();
  const big = new World();
  const bodies = Array.from({ length: 60_000 }, (_, i) => big.add({ shape: square, position: at(i, -i) }));
  assert.deepEqual([...big.positions(bodies).slice(-2)], [59_999, -59_999]);
  big.dispose();
  world.restore(snapshot);
  assert.deepEqual(hero.position, at(20, 32));
});

test('running out of memory costs one world, and nothing else', () => {
  const program = `
    import { World } from 'solid2d';
    import { at, room, square } from './worlds.js';
    const { world, hero } = room();
    const said = [];
    for (let round = 0; round < 2; round++) {
      const greedy = new World();
      try { for (;;) greedy.add({ shape: square }); } catch (error) { said.push(error.kind); }
      try { greedy.step(0); } catch (error) { said.push(error.message); }
    }
    console.log(JSON.stringify([said, world.move(hero, at(99, 0)).position]));`;
  const flags = ['--wasm-max-mem-pages=256', '--input-type=module', '--eval', program];
  const [said, position] = JSON.parse(execFileSync(process.execPath, flags, { cwd: import.meta.dirname }));
  const round = ['outOfMemory', 'the world was disposed when memory ran out'];
  assert.deepEqual([said, position], [[...round, ...round], at(75, 32)]);
});
