// Every call once, with each value different, so that two fields that change places on the wire are noticed.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import {
  allLayers,
  baseline,
  findGhosts,
  maxCoordinate,
  maxSpeed,
  MoveFlag,
  overlap,
  Overlay,
  overlayStyle,
  overlayStyles,
  Rect,
  Runner,
  Shape,
  sweep,
  Vec2,
  version,
  World,
  ySort,
} from 'solid2d';
import { at, dt, room, square } from './worlds.js';

const rect = (x, y, width, height) => ({ x, y, width, height });

test('the constants are those of the core', () => {
  assert.equal(version, JSON.parse(fs.readFileSync(new URL('../../package.json', import.meta.url))).version);
  assert.deepEqual([maxCoordinate, maxSpeed, allLayers], [2 ** 23, 1e9, 2 ** 32 - 1]);
});

test('shapes', () => {
  const ell = [at(0, 0), at(4, 0), at(4, 6), at(9, 6), at(9, 8), at(0, 8)];
  const cases = [
    [Shape.box(1, 2, 3, 4), rect(1, 2, 3, 4)],
    [Shape.footprint(4, 6), rect(-2, -6, 4, 6)],
    [Shape.spriteFootprint(at(16, 32)), rect(-5, -8, 10, 8)],
    [Shape.spriteFootprint(at(16, 32), at(0.5, 0.125)), rect(-4, -4, 8, 4)],
    [Shape.circle(2, at(5, 7)), rect(3, 5, 4, 4)],
    [Shape.capsule(at(0, 1), at(3, 5), 1), rect(-1, 0, 5, 6)],
    [Shape.segment(at(1, 2), at(4, 8)), rect(1, 2, 3, 6)],
    [Shape.polygon(ell), rect(0, 0, 9, 8)],
    [Shape.compound([Shape.polyline(ell), Shape.circle(1)]), rect(-1, -1, 10, 9)],
  ];
  cases.forEach(([shape, bounds]) => assert.deepEqual(shape.bounds, bounds));
  assert.equal(Shape.polyline(ell).pieces.length, 5);
  assert.deepEqual(Shape.circle(2, at(5, 7)).pieces, [{ points: [at(5, 7)], radius: 2 }]);
  assert.deepEqual(overlap(square, at(7, 1), square, at(0, 0)), { normal: at(1, 0), depth: 3 });
  assert.equal(overlap(square, at(10, 0), square, at(0, 0)), null);
  const impact = sweep(Shape.circle(2), at(5, -12), at(0, 40), square, at(0, 0));
  assert.deepEqual(impact, { time: 0.25, point: at(5, 0), normal: at(0, -1) });
  assert.deepEqual([Vec2.length(at(3, 4)), Vec2.dot(at(1, 2), at(3, 4)), Vec2.normalized(at(0, 9))], [5, 11, at(0, 1)]);
  assert.deepEqual(Rect.center(rect(1, 2, 4, 8)), at(3, 6));
  assert.deepEqual(
    [1, 2].map((x) => Rect.overlaps(rect(0, 0, 2, 2), rect(x, 1, 2, 2))),
    [true, false],
  );
});

test('settings', async () => {
  const settings = { gravity: at(1, 2), up: 'left', bounds: rect(3, 4, 5, 6) };
  const world = await World.create(settings);
  assert.deepEqual({ gravity: world.gravity, up: world.up, bounds: world.bounds }, settings);
  world.setBounds(null);
  assert.equal(world.bounds, null);
});

test('a body is described as it was defined or changed', () => {
  const world = new World();
  const common = { name: '\ufeffé😀', userData: {}, layer: 2 ** 31, mask: 5, reportMask: 6, sortOffset: 7 };
  const solid = { type: 'kinematic', oneWay: true, oneWayDirection: 'left', surfaceVelocity: at(8, 9) };
  const dynamic = { type: 'dynamic', pushable: true, gravityScale: 3, maxFallSpeed: 4, response: 'bounce' };
  for (const settings of [{ ...common, ...solid }, { ...common, ...dynamic }, { ladder: true }]) {
    const place = { shape: square, position: at(1, 2), velocity: at(3, 4) };
    const changed = world.add(place);
    world.change(changed, settings);
    for (const body of [world.add({ ...place, ...settings }), changed]) {
      const def = world.describe(body);
      assert.deepEqual(def, { ...def, ...place, ...settings });
      assert.deepEqual(world.describe(world.add(def)), def);
      assert.deepEqual(body.bounds, rect(1, 2, 10, 10));
    }
  }
  assert.equal(world.describe(world.add({ shape: square, mask: ~2 })).mask, 0xfffffffd);
});

test('a move reports its hits', () => {
  const { world, layer, hero } = room();
  const tile = (column, row, id) => ({
    body: null,
    tileLayer: layer,
    cell: { column, row },
    tile: id,
    kind: 'solid',
    userData: undefined,
  });
  const preview = world.previewMove(hero, at(110, 0), 'stop');
  assert.deepEqual(hero.position, at(20, 32));
  const moved = world.move(hero, at(110, 0), 'stop');
  assert.deepEqual(moved, preview);
  assert.deepEqual([moved.position, moved.remainder, hero.position], [at(75, 32), at(55, 0), at(75, 32)]);
  assert.deepEqual(
    Object.keys(MoveFlag).filter((flag) => moved[flag]),
    ['collided', 'hitWallX', 'onGround'],
  );
  assert.deepEqual(
    moved.hits.map(({ time, normal, collider }) => [time, normal, collider]),
    [[0.5, at(-1, 0), tile(5, 1, 1)]],
  );
  assert.deepEqual(hero.ground, { normal: at(0, -1), collider: tile(4, 2, 1) });
  assert.deepEqual(world.move(hero, at(5, -3)).slideVector, at(0, -3));
  assert.deepEqual(world.tileAt(at(90, 40)), tile(5, 2, 7));
  assert.throws(() => (hero.position.x = 1), TypeError);
  assert.throws(() => (hero.mask = 1), TypeError);
});

test('teleport, moveTo, drop and setShape', () => {
  const { world, hero } = room();
  const lift = world.add({ type: 'kinematic', oneWay: true, shape: Shape.box(0, 0, 40, 4) });
  world.teleport(hero, at(20, 0), at(1, 0));
  assert.deepEqual(hero.velocity, at(1, 0));
  world.moveTo(lift, at(0, -2));
  world.step(dt);
  assert.deepEqual(hero.position, at(20, -2));
  assert.deepEqual(
    [world.drop(hero), world.move(hero, at(0, 99)).position, world.drop(hero)],
    [true, at(20, 32), false],
  );
  const wide = Shape.footprint(200, 4);
  assert.deepEqual(
    [world.fits(hero, wide), world.setShape(hero, wide), world.setShape(hero, Shape.footprint(2, 2))],
    [false, false, true],
  );
  assert.equal(hero.bounds.width, 2);
});

test('a dynamic body tells what it met in the last step', () => {
  const { world } = room();
  const ball = world.add({ type: 'dynamic', position: at(60, 5), velocity: at(900, 0), shape: square });
  world.step(dt);
  assert.deepEqual([ball.stepFlags.hitWallX, ball.stepFlags.hitCeiling], [true, false]);
});

test('tile layers', () => {
  const world = new World();
  const properties = { ice: true, grip: 0.5, ['__proto__']: 'text' };
  const tiles = [{ id: 2, kind: 'oneWay', oneWayDirection: 'left', shape: Shape.box(1, 2, 3, 4), properties }];
  const cells = new Uint8Array([0, 2]);
  const layer = world.addTileLayer({
    name: 'a',
    columns: 2,
    cells,
    tileSize: at(8, 10),
    origin: at(100, 200),
    tiles,
    layer: 4,
  });
  const [found] = world.queryOutlines(rect(0, 0, 999, 999), { mask: 4 });
  assert.deepEqual(
    [found.position, found.shape.bounds, found.oneWayDirection],
    [at(108, 200), rect(1, 2, 3, 4), 'left'],
  );
  assert.deepEqual(
    [world.name(found.collider), world.properties(found.collider), world.rule(found.collider)],
    ['a', properties, ''],
  );
  assert.equal(world.findTileLayer('a'), layer);
  const cell = world.cellAt(layer, at(90, 235));
  world.setTile(layer, cell, 9);
  assert.deepEqual([cell, world.tile(layer, cell)], [{ column: -2, row: 3 }, 9]);
  world.removeTileLayer(layer);
  assert.throws(() => world.tile(layer, cell), { kind: 'staleId' });
});

test('tiles from rows', () => {
  const world = new World();
  const cells = [
    [1, 0, 0, 1],
    [1, 1, 1, 1],
  ];
  const layer = world.addTileLayer({ cells, tileSize: 32 });
  assert.deepEqual(world.tileAt({ x: 100, y: 10 }).cell, { column: 3, row: 0 });
  assert.equal(world.tile(layer, { column: 1, row: 0 }), 0);
  assert.throws(() => world.addTileLayer({ cells: [[1, 1], [1]] }), /cells\[1\] has 1 tiles, and each row needs 2/);
});

test('queries and filters', () => {
  const { world, hero } = room();
  const zone = world.add({ type: 'trigger', name: 'zone', shape: Shape.box(18, 20, 30, 20), layer: 2, mask: 5 });
  const names = (filter) =>
    world
      .queryPoint(at(20, 32), filter)
      .map((collider) => world.name(collider))
      .join();
  const filters = [
    undefined,
    { mask: 2 },
    { layer: 8 },
    { ignore: hero },
    { triggers: false },
    { bodies: false },
    { tiles: false },
  ];
  assert.deepEqual(filters.map(names), [
    'hero,zone,ground',
    'zone',
    'hero,ground',
    'zone,ground',
    'hero,ground',
    'ground',
    'hero,zone',
  ]);
  assert.equal(world.queryBox(rect(40, 21, 2, 2))[0].body, zone);
  const [{ normal, depth }] = world.queryShape(square, at(73, 5));
  assert.deepEqual([normal, depth], [at(-1, 0), 3]);
  assert.deepEqual(
    world.queryPairs().map(({ a, b }) => [a.body, b.body]),
    [[hero, zone]],
  );
  assert.deepEqual(world.castRay(at(60, 5), at(80, 0)).point, at(80, 5));
  assert.equal(world.castShape(square, at(60, 5), at(40, 0)).time, 0.25);
  assert.equal(world.castRay(at(60, 5), at(0, -80)), null);
  assert.deepEqual([world.find('zone'), world.bodies], [zone, [hero, zone]]);
  world.remove(zone);
  assert.equal(names({ ignore: zone }), 'hero,ground');
});

test('the batch forms do what the single ones do', () => {
  const { world, hero } = room();
  const bodies = [world.add({ type: 'character', position: at(50, 0), shape: square }), hero];
  world.setVelocities(bodies, [1, 2, 3, 4]);
  assert.deepEqual(world.velocities(bodies, new Float32Array(4)), new Float32Array([1, 2, 3, 4]));
  const flags = world.moveMany(bodies, new Float64Array([99, 0, 0, -1]));
  assert.deepEqual([...flags], [MoveFlag.collided | MoveFlag.hitWallX, 0]);
  assert.deepEqual([...world.positions(bodies)], [70, 0, 20, 31]);
  const out = { times: new Float64Array(2), points: new Float64Array(4), normals: new Float32Array(4), colliders: [] };
  world.castRays([55, 25, 55, 25], [0, -5, -60, 0], out);
  assert.deepEqual([[...out.times], [...out.points.slice(2)], out.normals[2]], [[1, 0.5], [25, 25], 1]);
  assert.deepEqual([out.colliders[0], out.colliders[1].body], [null, hero]);
  assert.equal(world.castShapes(Shape.circle(2), [55, 25], [0, 10], { times: new Float64Array(1) }).times[0], 0.5);

  const runner = Runner.precision();
  const before = world.save();
  runner.moveMany(world, bodies, { inputX: [-1, 1], inputY: [0, 0], jump: new Uint8Array([0, 1]) }, dt);
  const hash = world.hash();
  world.restore(before);
  bodies.forEach((body, i) => runner.move(world, body, { inputX: 2 * i - 1, jump: i === 1 }, dt));
  assert.equal(world.hash(), hash);
  Runner.topdown().moveMany(world, [hero], { displacement: [0, -3] }, dt);
  runner.moveMany(world, [hero], { velocity: [0, -60] }, dt);
  assert.ok(hero.position.y < 28);
});

test("a runner's settings are the core's", () => {
  const settings = { gravity: 900, airJumps: 2, exactArcs: false, wallJump: { away: 1, up: 2 }, mode: 'grounded' };
  const runner = Runner.precision(settings);
  assert.deepEqual({ ...runner }, { ...Runner.preset('PRECISION'), ...settings });
  assert.deepEqual({ ...new Runner({ ...runner }) }, { ...runner });
  assert.deepEqual([Runner.rpg().mode, Runner.topdown().presetMode, new Runner().presetMode], ['rpg', 'slide', null]);
  assert.match(runner.validate()[0], /mode is no longer the preset's/);
  runner.setJump(50, 0.5);
  assert.deepEqual([runner.gravity, runner.jumpStrength], [400, -200]);
  assert.throws(() => (runner.gravty = 1), TypeError);
  runner.jumpCut = 2;
  assert.throws(() => runner.validate(), /jumpCut must be a number from 0 to 1/);
});

test('each flag of a move has a bit in what the moveMany of a runner returns', () => {
  const { world, hero } = room();
  assert.deepEqual(Object.keys(hero.stepFlags), Object.keys(MoveFlag));
  const out = Runner.platformer().moveMany(world, [hero], {}, dt);
  for (const bit of Object.values(MoveFlag)) {
    assert.equal(out.fill(bit)[0], bit);
  }
});

test('a runner walks and jumps', () => {
  const { world, hero } = room();
  const runner = Runner.platformer({ horizontalSpeed: 120, jumpStrength: -300 });
  assert.deepEqual(runner.previewMove(world, hero, { inputX: 1, jump: true }, dt).position, at(22, 27));
  assert.deepEqual(runner.move(world, hero, { velocity: at(60, 0) }, dt).position, at(21, 32));
  assert.deepEqual(Runner.topdown().move(world, hero, { displacement: at(2, -4) }, dt).position, at(23, 28));
});

test('ghosts, y-sorting and the overlay', () => {
  const { world, hero } = room();
  const coin = world.add({ type: 'trigger', position: at(40, 0), shape: square, sortOffset: 3 });
  const pictures = [rect(0, 32, 16, 16), rect(40, 0, 10, 10), rect(200, 0, 5, 6)];
  const ghosts = findGhosts(world, pictures, hero);
  assert.deepEqual(
    ghosts,
    ['onlyTrigger', 'noCollider'].map((reason, i) => ({ index: i + 1, picture: pictures[i + 1], reason })),
  );
  assert.equal(findGhosts(world, pictures, { mask: 2 })[0].reason, 'maskedOut');
  assert.deepEqual(ySort(world, [hero, coin]), [
    { body: coin, index: 1, baseline: 13 },
    { body: hero, index: 0, baseline: 32 },
  ]);
  assert.equal(baseline(world, coin), 13);

  const overlay = new Overlay();
  const roles = (options) => {
    const { paths } = overlay.build(world, options);
    return [...new Set(paths.filter((_, i) => i % 4 === 2))].map((role) => overlayStyles[role].role).sort();
  };
  assert.deepEqual(roles({ contacts: false }), ['character', 'solid', 'trigger']);
  assert.deepEqual(roles({ view: rect(190, 0, 20, 20), ghosts }), ['ghost']);
  assert.ok(overlay.points.length > 0 && overlay.points.every((value, i) => i % 2 === 1 || value >= 200));
  assert.equal(overlayStyle('oneWay').label, 'one-way');
});

test('the classes keep their names in the bundle', () => {
  assert.deepEqual([World.name, room().hero.constructor.name, square.constructor.name], ['World', 'Body', 'Shape']);
});

test('a step in milliseconds gives one warning', (context) => {
  const warn = context.mock.method(console, 'warn', () => undefined);
  const world = new World();
  [1 / 60, 2, 16.6, 16.7].forEach((seconds) => world.step(seconds));
  assert.deepEqual(
    warn.mock.calls.map((call) => call.arguments),
    [['solid2d: dt looks like milliseconds, and must be seconds: divide it by 1000']],
  );
});

test('a runner dashes, is knocked and says what it did', () => {
  const world = new World();
  world.add({ shape: Shape.box(-200, 0, 400, 8) });
  const hero = world.add({ type: 'character', shape: Shape.footprint(12, 16) });
  const runner = Runner.platformer({ dashSpeed: 400 });
  assert.deepEqual([...runner.moveMany(world, [hero], { dash: [1] }, 0.15)], [MoveFlag.onGround | MoveFlag.dashing]);
  world.applyImpulse(hero, { x: -400, y: 0 });
  assert.equal(runner.move(world, hero, { inputX: 1, control: 0 }, 2).position.x, 10);
  world.refill(hero);
  const { jumped, jumpKind, wall } = runner.move(world, hero, { jump: true }, 1 / 60);
  assert.deepEqual([jumped, jumpKind, wall], [true, 'ground', 0]);
});
