// solid2d/phaser, in real games of three versions of Phaser. Each check's function runs in the page.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { root } from './browser.js';
import { heroReaches, holdUntil, open, photograph, see, site } from './pages.js';
import { tools } from './tools/index.js';

const versions = { '3.60': `${tools}phaser3.60`, '3.90': `${tools}phaser3.90`, 4: `${root}node_modules/phaser` };
const checks = [];
const check = (name, run, expected) => checks.push({ name, run, expected });

check(
  'tiles have their drawn shapes, flipped and scaled',
  ({ World, addTilemap, tiledLayer }, scene) => {
    const polygon = [0, 16, 16].map((x, i) => ({ x, y: i === 1 ? 8 : 16 }));
    const tiles = [{ id: 0, objectgroup: { objects: [{ x: 0, y: 0, polygon }] } }];
    const layer = tiledLayer(scene, [[1, 1 + 2 ** 31, 1 + 2 ** 29, 2, 3, 4]], { tiles });
    layer.setPosition(100, 0).setScale(2).setCollision([1, 2]);
    layer.getTileAt(4, 0).setCollision(false, false, true, false);
    const world = new World();
    const layers = addTilemap(world, layer.tilemap);
    return world.queryOutlines({ x: 0, y: 0, width: 999, height: 99 }).map(({ shape, position, collider }) => {
      const points = shape.pieces[0].points.map(({ x, y }) => `${position.x + x} ${position.y + y}`);
      return [layers.indexOf(collider.tileLayer), collider.tile, collider.kind, ...points.sort()].join();
    });
  },
  [
    '0,1,solid,100 32,132 16,132 32',
    '0,1,solid,132 16,132 32,164 32',
    '0,1,solid,180 32,196 0,196 32',
    '0,2,solid,196 0,196 32,228 0,228 32',
    '0,3,oneWay,228 0,228 32,260 0,260 32',
  ],
);

check(
  'colliders lie on the pixels of tall, turned and offset tiles, also after the layer has moved',
  ({ tiledLayer, compareWithArt }, scene) => {
    const tileset = { tileheight: 32, tileoffset: { x: 3, y: -5 } };
    const layer = tiledLayer(scene, [[0, 1, 0, 0, 1 + 2 ** 29 + 2 ** 31, 0]], tileset).setCollision(1);
    scene.solid.addTilemap(layer);
    const atFirst = compareWithArt(scene.solid.world);
    layer.setPosition(4, 10).setScale(2);
    return [atFirst, compareWithArt(scene.solid.world)];
  },
  [1024, 4096].map((drawn) => ({ drawn, wrong: 0 })),
);

check(
  'a closed polyline is filled, and a bad polygon names its tile and adds nothing',
  ({ World, addTilemap, tiledLayer, messageOf }, scene) => {
    const points = (...all) => all.map(([x, y]) => ({ x, y }));
    const shapes = [
      { polyline: points([0, 0], [16, 0], [16, 16], [0, 16], [0, 0]) },
      { polygon: points([0, 0], [4, 4]) },
    ];
    const tiles = shapes.map((shape, id) => ({ id, objectgroup: { objects: [{ x: 0, y: 0, ...shape }] } }));
    const layer = tiledLayer(scene, [[1, 2]], { tiles });
    const [good, bad] = [new World(), new World()];
    addTilemap(good, layer.setCollision(1));
    const found = good.queryPoint({ x: 8, y: 8 }).length;
    good.dispose();
    const message = messageOf(() => addTilemap(bad, layer.setCollision(2)));
    const stray = messageOf(() => addTilemap(bad, layer, { cells: [] })).split(';')[0];
    return [found, stray, message.split(':')[0], bad.queryPoint({ x: 8, y: 8 }).length];
  },
  [1, "filter has no option 'cells'", "layer 'floor', tile 2 in column 1 and row 0", 0],
);

check(
  'every kind of edit counts at once, through the layer or the map, and tiles keep their index',
  ({ World, addTilemap, arrayLayer, solidCells }, scene) => {
    const layer = arrayLayer(scene, '0011', '..4.', '.5..').setCollision([0, 1, 2, 3]);
    const [world, map] = [new World(), layer.tilemap];
    addTilemap(world, map);
    const edits = [
      () => {},
      () => layer.removeTileAt(0, 0, false),
      () => map.putTileAt(2, 0, 1),
      () => layer.putTileAtWorldXY(3, 56, 24),
      () => map.removeTileAtWorldXY(56, 8, false),
      () => layer.fill(1, 2, 2, 2, 1),
      () => map.setCollision(4),
      () => layer.swapByIndex(0, 1),
      () => layer.putTilesAt([[3], [3]], 0, 1),
      () => layer.getTileAt(1, 2).setCollision(true),
      () => layer.copy(0, 1, 1, 1, 3, 0),
      () => layer.forEachTile((tile) => tile.resetCollision(false), null, 0, 1, 4, 2),
    ];
    return edits.map((edit) => (edit(), solidCells(world, layer).join(' ')));
  },
  [
    ...['0011 .... ....', '.011 .... ....', '.011 2... ....', '.011 2..3 ....', '.01. 2..3 ....', '.01. 2..3 ..11'],
    ...['.01. 2.43 ..11', '.10. 2.43 ..00', '.10. 3.43 3.00', '.10. 3.43 3500', '.103 3.43 3500', '.103 .... ....'],
  ],
);

check(
  'a tile with collideDown off is jumped through, stood on and walked into, as in Arcade',
  ({ Shape, arrayLayer, frames }, scene) => {
    const { world } = scene.solid;
    const layer = arrayLayer(scene, '....', '.11.', '....').setCollision(1);
    scene.solid.addTilemap(layer);
    frames(2);
    [1, 2].forEach((column) => (layer.getTileAt(column, 1).collideDown = false));
    frames();
    const end = (x, y, dx, dy) => {
      const body = world.add({ type: 'character', position: { x, y }, shape: Shape.box(0, 0, 4, 4) });
      const { position } = world.move(body, { x: dx, y: dy });
      world.remove(body);
      return [position.x, position.y];
    };
    return [end(20, 40, 0, -40), end(20, 0, 0, 40), end(0, 20, 60, 0), end(60, 20, -60, 0), end(20, 20, 20, 0)];
  },
  // prettier-ignore
  [[20, 0], [20, 12], [12, 20], [48, 20], [40, 20]],
);

check(
  'tiles go when their layer is removed from the world or destroyed, and edits then do no harm',
  ({ World, addTilemap, arrayLayer, solidCells, frames }, scene) => {
    const layer = arrayLayer(scene, '0..').setCollision([0, 1]);
    layer.getTileAt(0, 0).properties.ice = true;
    const world = new World();
    const [added] = addTilemap(world, layer);
    const { ice } = world.properties(world.tileAt({ x: 8, y: 8 }));
    scene.solid.addTilemap(layer);
    layer.putTileAt(1, 1, 0);
    world.removeTileLayer(added);
    layer.putTileAt(1, 2, 0);
    const seen = [ice, solidCells(world, layer), solidCells(scene.solid.world, layer)];
    layer.destroy();
    frames();
    return [...seen, scene.solid.world.queryBox({ x: 0, y: 0, width: 48, height: 16 })];
  },
  [true, ['...'], ['011'], []],
);

check(
  'a snapshot can be restored across edits, and later edits still count',
  ({ World, addTilemap, arrayLayer, solidCells }, scene) => {
    const layer = arrayLayer(scene, '0...').setCollision([0, 1, 2]);
    const world = new World();
    const [added] = addTilemap(world, layer);
    layer.putTileAt(1, 1, 0);
    const saved = world.save();
    layer.putTileAt(2, 2, 0);
    const isOnOneLayer = world.tileAt({ x: 40, y: 8 }).tileLayer === added;
    layer.putTileAt(3, 3, 0).setCollision(true);
    world.restore(saved);
    const restored = solidCells(world, layer);
    layer.removeTileAt(3, 0);
    layer.putTileAt(3, 3, 0).setCollision(true);
    return [isOnOneLayer, restored, solidCells(world, layer)];
  },
  [true, ['01..'], ['01.3']],
);

check(
  'bound sprites follow their bodies, and one that is added again has one body',
  ({ World, SpriteBindings }, scene) => {
    const world = new World();
    const sprites = new SpriteBindings(world, { ySort: true });
    const sprite = scene.add.rectangle(50, 50, 4, 6);
    sprites.add(sprite);
    const body = sprites.add(sprite.setPosition(10, 20), { type: 'character' });
    world.move(body, { x: 1, y: 2 });
    sprites.sync();
    const synced = [sprite.x, sprite.y, sprite.depth, body.userData === sprite, world.bodies.length];
    sprite.destroy();
    return [...synced, world.bodies.length];
  },
  [11, 22, 25, true, 1, 0],
);

check(
  "a footprint is at the picture's foot, whatever its origin and scale",
  ({ footprint }, scene) =>
    [0, 0.5, 1].map((origin) => {
      const sprite = scene.add.image(100, 100, 'set').setOrigin(origin).setScale(0.5, 2);
      const { x, y, width, height } = scene.solid.add(sprite, { shape: footprint(sprite, 10, 6) }).bounds;
      const { centerX, bottom } = sprite.getBounds();
      return [x + width / 2 - centerX, y + height - bottom, width, height, footprint(sprite).bounds.height];
    }),
  Array(3).fill([0, 0, 10, 6, 16]),
);

check(
  'a sprite in its pool has no collider, and comes back where it is put',
  ({ frames }, scene) => {
    const { solid } = scene;
    const pool = scene.add.group({ defaultKey: 'set' });
    const isAt = (x) => (frames(), solid.world.queryPoint({ x, y: 0 }).length);
    const sprite = pool.get(0, 0);
    solid.add(sprite, { type: 'dynamic', drag: 1 });
    const seen = [isAt(0)];
    pool.killAndHide(sprite);
    seen.push(isAt(0));
    pool.get(500, 0).setActive(true).setVisible(true);
    seen.push(isAt(0), isAt(500), solid.world.describe(solid.bodyOf(sprite)).type);
    sprite.setVisible(false);
    return [...seen, isAt(500), solid.world.bodies.length];
  },
  [1, 0, 0, 1, 'dynamic', 1, 1],
);

check(
  'a pair of groups gets one call, in the order given, and a spent shot hits nothing more',
  ({ frames, arrayLayer }, scene) => {
    const { solid } = scene;
    const calls = [];
    const add = (name, x, y, def) => solid.add(scene.add.rectangle(x, y, 8, 8).setName(name), def).userData;
    solid.defineLayers('foe', 'shot');
    const foes = scene.add.group([add('far', 60, 40, { layer: 'foe' }), add('near', 40, 40, { layer: 'foe' })]);
    const shot = { type: 'dynamic', layer: 'shot', mask: 'default', reportMask: 'foe' };
    const shots = scene.add.group([add('shot', 0, 40, { ...shot, velocity: { x: 6000, y: 0 } })]);
    solid.onEnter(foes, shots, (foe, spent, { normal }) => {
      calls.push([foe.name, spent.name, normal.x]);
      shots.killAndHide(spent);
    });
    const twins = [100, 104].map((x) => add('twin', x, 90, { type: 'dynamic' }));
    const stop = solid.onCollision(twins, twins, (a, b) => (calls.push([a.name, b.name]), stop()));
    const layer = arrayLayer(scene, '..0').setCollision(0);
    solid.addTilemap(layer);
    add('stone', 8, 8, { ...shot, velocity: { x: 6000, y: 0 } });
    solid.onCollision(layer, 'shot', (tile, stone, { a }) => calls.push([tile.x, tile.index, a.tile, stone.name]));
    frames(2);
    return calls.map(String).sort();
  },
  ['2,0,0,stone', 'near,shot,1', 'twin,twin'],
);

check(
  'an enter gets its exit though the sprite was destroyed, and bad pairs and layers are refused',
  ({ frames, messageOf }, scene) => {
    const { solid } = scene;
    const [hero, coin] = [scene.add.rectangle(0, 0, 8, 8), scene.add.rectangle(0, 0, 8, 8)];
    const coins = scene.add.group([coin]);
    const calls = [];
    solid.defineLayers('hero');
    solid.add(hero, { type: 'character', layer: 'hero' });
    solid.add(coin, { type: 'trigger' });
    solid.onEnter('hero', coins, (_, found) => (calls.push('enter'), found.destroy()));
    solid.onExit('hero', coins, (_, found) => calls.push(found === coin));
    frames(1, 50);
    const refused = [() => solid.add(hero, { mask: ['heroes'] }), () => solid.onEnter(hero, undefined, () => {})];
    refused.push(() => solid.addWalls(200, 100));
    return [...calls, ...refused.map((call) => messageOf(call).slice(0, 26)), solid.bits('default', 'hero')];
  },
  ['enter', true, "there is no layer 'heroes'", 'b must be a sprite, a grou', 'bounds must be an object w', 3],
);

check(
  'a lift whose sprite is moved carries its rider, at any display rate',
  ({ frames, Runner }, scene) =>
    [30, 60, 144].map((rate) => {
      const { solid } = scene;
      const [lift, rider] = [scene.add.rectangle(0, rate * 9, 40, 8), scene.add.rectangle(0, rate * 9 - 8, 8, 8)];
      solid.add(lift, { type: 'kinematic' });
      const [body, runner] = [solid.add(rider, { type: 'character' }), Runner.platformer()];
      solid.onStep((dt) => runner.move(solid.world, body, {}, dt));
      frames(3);
      const push = () => (lift.x += 60 / rate);
      scene.events.on('update', push);
      frames(rate / 6, 1000 / rate);
      const apart = Math.abs(lift.x - rider.x);
      scene.events.off('update', push);
      frames(3);
      return [apart < 1e-6, Math.round(lift.x), Math.round(rider.x)];
    }),
  Array(3).fill([true, 10, 10]),
);

check(
  'walls hold, time can stop, the overlay draws, and a scene that restarts has a new world',
  ({ frames }, scene) => {
    const { solid } = scene;
    const ball = scene.add.rectangle(10, 50, 8, 8);
    solid.addWalls();
    solid.add(ball, { type: 'dynamic', velocity: { x: 60_000, y: 0 } });
    solid.timeScale = 0;
    solid.debug = true;
    frames(2);
    const seen = [ball.x, scene.children.list.some((each) => each.commandBuffer?.length > 0)];
    solid.timeScale = 1;
    frames(3);
    scene.scene.restart();
    frames(2);
    return [...seen, ball.x, solid.world.bodies.length, solid.debug];
  },
  [10, true, 196, 0, false],
);

for (const [version, folder] of Object.entries(versions)) {
  test(`Phaser ${version}`, async (context) => {
    const page = await open(context, 'solid2d/phaser.js');
    await page.route('**/phaser.esm.min.js', (route) => route.fulfill({ path: `${folder}/dist/phaser.esm.min.js` }));
    await page.route('**/phaser_rig.js', (route) => route.fulfill({ path: `${root}web/tests/phaser_rig.js` }));
    await page.route('**/phaser/game.js', (route) => route.fulfill({ contentType: 'text/javascript', body: '' }));
    await page.goto(new URL('../examples/phaser/', page.url()).href);
    for (const { name, run, expected } of checks) {
      await context.test(name, async () => {
        const found = await page.evaluate(
          `import('./phaser_rig.js').then(async (rig) => (${run})(rig, await rig.newScene()))`,
        );
        assert.deepEqual(found, expected);
        assert.deepEqual(site.errors, []);
      });
    }
  });
}

/** Phaser then draws on a plain canvas, which is far quicker without a graphics card. */
async function openExample(context, address) {
  const page = await open(context, 'solid2d/phaser.js');
  await page.addInitScript(() => delete window.WebGLRenderingContext);
  await page.goto(new URL(`../examples/${address}`, page.url()).href);
  return page;
}

test('the top-down example takes a coin, and is stopped by a rock and a wall', async (context) => {
  const page = await openExample(context, 'phaser/');
  await see(page, 'output', 'ghosts 1');
  await holdUntil(page, 'ArrowLeft', 'x === 21');
  await holdUntil(page, 'ArrowRight', 'x === 123');
  await see(page, 'output', 'coins 1');
  await photograph(page, 'phaser');
});

for (const physics of ['arcade', 'solid2d']) {
  test(`the platformer plays with ${physics}: a coin, a brick that is shot away, and a slime`, async (context) => {
    const page = await openExample(context, `phaser-platformer/?${physics}`);
    await heroReaches(page, 'x === 40 && y === 120');
    await holdUntil(page, 'ArrowRight', 'x === 123');
    for (const left of ['coins 2 · slimes 1 · bricks 1', 'slimes 0']) {
      await holdUntil(page, 'Shift', () => see(page, 'output', left));
    }
    await page.keyboard.press('KeyO', { delay: 50 });
    await holdUntil(page, 'ArrowRight', 'x > 150');
    await photograph(page, `phaser-${physics}`);
  });
}
