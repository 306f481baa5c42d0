// Drives the site in Chromium. Screenshots go to build/screenshots.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { after, afterEach, test } from 'node:test';
import { runScene } from 'solid2d';
import { openSite, root } from './browser.js';
import { temporaryFolder, tiledMap, tileset } from './worlds.js';

const site = await openSite(`${root}build/site`);
after(() => site.close());
afterEach(() => assert.deepEqual(site.errors.splice(0), []));

async function open(context, address, options) {
  const page = await site.open(address, { viewport: { width: 1360, height: 900 }, ...options });
  context.after(() => page.close());
  return page;
}

const photograph = (page, name) => page.screenshot({ path: `${root}build/screenshots/${name}.png`, fullPage: true });
const see = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

/** Waits until the place that the page shows passes a test, which is given as text in terms of x and y. */
function heroReaches(page, condition) {
  return page.waitForFunction(`((_, x, y) => ${condition})(
    ...(/x (\\S+) · y (\\S+)/.exec(document.querySelector('output').textContent) ?? []).map(Number))`);
}

async function holdUntil(page, key, wait) {
  await page.keyboard.down(key);
  await (typeof wait === 'string' ? heroReaches(page, wait) : wait());
  await page.keyboard.up(key);
}

/** As the system does when files are dragged from a folder. */
async function drop(page, files) {
  const devTools = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await devTools.send('Input.dispatchDragEvent', {
      type,
      x: 300,
      y: 300,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

test('the portability scenes give the same frames natively, in Node and in Chromium', async (context) => {
  const folder = `${root}tests/portability/`;
  fs.cpSync(folder, `${root}build/site/portability`, { recursive: true });
  context.after(() => fs.rmSync(`${root}build/site/portability`, { recursive: true }));
  const page = await open(context, 'solid2d/solid2d.js');
  const names = fs.readdirSync(`${folder}scenes`);
  assert.ok(names.length > 0);
  for (const name of names) {
    const printed = execFileSync(`${root}build/solid2d`, ['run', `${folder}scenes/${name}`], {
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    });
    const native = printed
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    assert.deepEqual(await runScene(`${folder}scenes/${name}`), native, name);
    const hashes = await page.evaluate(
      async (scene) => (await (await import(location.href)).runScene(scene)).map(({ hash }) => hash),
      `../portability/scenes/${name}`,
    );
    assert.deepEqual(
      hashes,
      native.map(({ hash }) => hash),
      name,
    );
  }
});

test('the playground plays at once, explains, and tunes', async (context) => {
  const page = await open(context, '', { permissions: ['clipboard-read', 'clipboard-write'] });
  await heroReaches(page, 'x === 40 && y === 288');
  await holdUntil(page, 'Space', 'y < 280');
  await holdUntil(page, 'ArrowRight', 'x > 110');
  await see(page, '#rules li', /solid: layer property/);
  const { x, y, width, height } = await page.locator('#stage').boundingBox();
  await page.mouse.move(x + width / 8, y + height - 8);
  await see(page, '#pointed', /“terrain” is solid/);
  await photograph(page, 'playground');

  await page.locator('[name=airJumps]').fill('2');
  await page.click('#copy');
  await see(page, '#copy', 'Copied');
  assert.equal(
    await page.evaluate(() => navigator.clipboard.readText()),
    'const runner = Runner.precision({\n  airJumps: 2,\n});',
  );
  await page.selectOption('#language', 'C++');
  await see(page, '#code', 'runner.air_jumps = 2;');
  await page.locator('[name=jumpStrength]').fill('-800');
  await page.click('#stage');
  await page.keyboard.press('KeyR');
  await heroReaches(page, 'x === 40 && y === 288');
  await holdUntil(page, 'Space', 'y < 200');

  await page.click('#show-grove');
  await see(page, '#code', 'Runner::topdown()');
  await photograph(page, 'playground-top-down');
  await page.click('#show-crowd');
  await see(page, '#status', /10,000 bodies · step [\d.]+ ms · frame [\d.]+ ms/);
  await photograph(page, 'playground-crowd');
});

test('the playground walks a dropped level, and shows errors and names as text', async (context) => {
  const name = '<img src=x onerror=alert(1)>';
  const map = JSON.stringify(tiledMap({ tileset: '../sets/tiles.tsj', layer: { name } }));
  const folder = temporaryFolder(context, { 'maps/mine.tmj': map, 'sets/tiles.tsj': tileset, '<b>bad.tmx': '<map' });
  const page = await open(context, '');
  await heroReaches(page, 'x === 40');
  await drop(page, [`${folder}/maps/mine.tmj`]);
  await see(page, '#error', /tiles\.tsj: no such file/);
  await drop(page, [`${folder}/sets`]);
  await heroReaches(page, 'x === 24 && y === 32');
  await see(page, '#warnings', 'tiles.png is missing');
  const { x, y, width, height } = await page.locator('#stage').boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2 + 32);
  await see(page, '#pointed', name);
  await holdUntil(page, 'ArrowRight', 'x > 40');
  await drop(page, [`${folder}/<b>bad.tmx`]);
  await see(page, '#error', '<b>bad.tmx');
  assert.equal(await page.locator('main img, main b').count(), 0);
  await photograph(page, 'playground-dropped');
});

test('the playground says what to type in its own form', async (context) => {
  const layer = { name: 'Calque 1', data: [...Array(12).fill(0), ...Array(6).fill(2)] };
  const map = JSON.stringify(tiledMap({ tileset: 'tiles.tsj', layer }));
  const folder = temporaryFolder(context, { 'mine.tmj': map, 'tiles.tsj': tileset });
  const page = await open(context, '');
  await heroReaches(page, 'x === 40');
  await drop(page, [`${folder}/mine.tmj`, `${folder}/tiles.tsj`]);
  await see(page, '#warnings', 'type layer:Calque 1 in “Also solid”');
  await page.fill('#solid', 'layer:Calque 1');
  await page.press('#solid', 'Enter');
  await see(page, '#rules li', /solid: --solid layer:Calque 1/);
});

test('the playground fits a phone, and has buttons there', async (context) => {
  const phone = { viewport: { width: 390, height: 780 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
  const page = await open(context, '', phone);
  await heroReaches(page, 'x === 40');
  await page.tap('[data-button=right]');
  await heroReaches(page, 'x > 40');
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  await photograph(page, 'playground-phone');
});

test('the canvas example runs and jumps', async (context) => {
  const page = await open(context, 'examples/canvas/');
  await heroReaches(page, 'y === 288');
  await holdUntil(page, 'Space', 'y < 280');
  await holdUntil(page, 'ArrowRight', 'x > 100');
  const isDrawn = () =>
    document.querySelector('canvas').getContext('2d').getImageData(0, 0, 960, 480).data.some(Boolean);
  assert.ok(await page.evaluate(isDrawn));
  await photograph(page, 'canvas');
});

test('the Phaser example takes a coin, and is stopped by a rock and a wall', async (context) => {
  const page = await open(context, 'examples/phaser/');
  await see(page, 'output', 'ghosts 1');
  await holdUntil(page, 'ArrowLeft', 'x === 21');
  await holdUntil(page, 'ArrowRight', 'x === 123');
  await see(page, 'output', 'coins 1');
  await photograph(page, 'phaser');
});

/** Runs in the page. */
async function tryTheAdapter(json) {
  const [Phaser, { World }, { addTilemap, SpriteBindings }] = await Promise.all(
    ['phaser', 'solid2d', 'solid2d/phaser'].map((name) => import(name)),
  );
  const scene = await new Promise(
    (resolve) =>
      new Phaser.Game({
        type: Phaser.HEADLESS,
        scene: {
          create() {
            resolve(this);
          },
        },
      }),
  );
  scene.cache.tilemap.add('map', { format: Phaser.Tilemaps.Formats.TILED_JSON, data: json });
  scene.textures.createCanvas('set', 64, 16);
  const tilemap = scene.make.tilemap({ key: 'map' });
  tilemap.createLayer('floor', tilemap.addTilesetImage('set'), 100, 0).setScale(2).setCollision([1, 2]);
  tilemap.getTileAt(4, 0).setCollision(false, false, true, false);
  const world = new World();
  addTilemap(world, tilemap);
  const tiles = world
    .queryOutlines({ x: 0, y: 0, width: 999, height: 99 })
    .map(({ shape, position, collider }) =>
      [collider.kind, ...shape.pieces[0].points.map(({ x, y }) => `${position.x + x} ${position.y + y}`).sort()].join(),
    );

  const sprites = new SpriteBindings(world, { ySort: true });
  const sprite = scene.add.rectangle(10, 20, 4, 6);
  const body = sprites.add(sprite, { type: 'character' });
  world.move(body, { x: 1, y: 2 });
  sprites.sync();
  const synced = [sprite.x, sprite.y, sprite.depth, body.userData === sprite];
  sprite.destroy();
  return { tiles, synced, removed: !world.contains(body) };
}

test("Phaser's tilemaps and sprites become what they look like", async (context) => {
  const page = await open(context, 'examples/phaser/');
  const ramp = {
    id: 0,
    objectgroup: {
      objects: [
        {
          x: 0,
          y: 0,
          polygon: [
            { x: 0, y: 16 },
            { x: 16, y: 8 },
            { x: 16, y: 16 },
          ],
        },
      ],
    },
  };
  const [flipX, flipDiagonally] = [2 ** 31, 2 ** 29];
  const data = [1, 1 + flipX, 1 + flipDiagonally, 2, 3, 4, ...Array(12).fill(0)];
  const tilesets = [
    {
      firstgid: 1,
      name: 'set',
      image: 'a.png',
      imagewidth: 64,
      imageheight: 16,
      tilewidth: 16,
      tileheight: 16,
      tilecount: 4,
      columns: 4,
      tiles: [ramp],
    },
  ];
  const map = { ...tiledMap({ layer: { data, x: 0, y: 0, visible: true, opacity: 1 } }), tilesets };
  const found = await page.evaluate(tryTheAdapter, map);
  const tiles = [
    'solid,100 32,132 16,132 32',
    'solid,132 16,132 32,164 32',
    'solid,180 32,196 0,196 32',
    'solid,196 0,196 32,228 0,228 32',
    'oneWay,228 0,228 32,260 0,260 32',
  ];
  assert.deepEqual(found, { tiles, synced: [11, 22, 25, true], removed: true });
});
