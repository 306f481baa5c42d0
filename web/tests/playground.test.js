// The playground, in Chromium at 1280 by 800.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { test } from 'node:test';
import { loadLevel } from 'solid2d';
import { root } from './browser.js';
import { heroReaches, holdUntil, open, photograph, see } from './pages.js';
import { temporaryFolder, tiledMap, tileset } from './worlds.js';

const crate = fs.readFileSync(`${root}demo/art/crate.png`);
const mapOf = (options) => JSON.stringify(tiledMap(options));
const rowsOf = (...rows) => rows.flatMap((row) => [...row].map(Number));

async function openPlayground(context, options) {
  const page = await open(context, '', options);
  // Without a graphics card, drawing is most of what these tests cost.
  await page.evaluate(() => {
    window.requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 60);
  });
  await heroReaches(page, 'x === 40 && y === 288');
  return page;
}

/** As the system does when files are dragged from a folder. */
async function drop(page, folder, ...names) {
  const devTools = await page.context().newCDPSession(page);
  const data = { items: [], files: names.map((name) => `${folder}/${name}`), dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await devTools.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
  }
}

async function openFiles(context, files) {
  const folder = temporaryFolder(context, { 'tiles.tsj': tileset, 'tiles.png': crate, ...files });
  const page = await openPlayground(context);
  await drop(page, folder, ...fs.readdirSync(folder));
  await page.locator('#show-own[aria-pressed=true]').waitFor();
  return { page, folder };
}

const twoFrames = (page) =>
  page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));

/** Where a point of the world is on the stage. */
async function onStage(page, x, y) {
  await twoFrames(page);
  return page.evaluate(
    (point) => {
      const { x, y } = document.querySelector('#stage').getContext('2d').getTransform().transformPoint(point);
      return { x, y };
    },
    { x, y },
  );
}

/** The page takes a click in its next frame, and the pointer must stay until then. */
async function clickAt(page, x, y) {
  await page.click('#stage', { position: await onStage(page, x, y) });
  await twoFrames(page);
}

const press = (page, within, name) => page.locator(within).getByRole('button', { name }).first().click();
const hints = (page) => page.locator('.keys').innerText();

async function isInView(page, selector) {
  const { y, height } = await page.locator(selector).boundingBox();
  return y >= 0 && y + height <= 800;
}

test('it plays at once, dashes, says what the keys do, and explains above the fold', async (context) => {
  const page = await openPlayground(context);
  assert.match(await hints(page), /wall jump.*X dash/s);
  await page.keyboard.press('KeyX');
  await heroReaches(page, 'x > 75');
  await holdUntil(page, 'Space', 'y < 270');
  await see(page, '#legend li', /solid: layer property/);
  await clickAt(page, 56, 312);
  await see(page, '#pointed li', /^Solid\. Tile \d+ of layer “terrain”, in column 3 and row 19\.Why: layer property/);
  await clickAt(page, 84, 278);
  await see(page, '#pointed li', /^Not solid/);
  assert.ok((await isInView(page, '#pointed')) && (await isInView(page, '.keys')));
  await photograph(page, 'playground');
  await page.click('#show-grove');
  await page.locator('[data-ability=walk]').waitFor();
  assert.doesNotMatch((await hints(page)) + (await page.getAttribute('#stage', 'aria-label')), /jump|climb/);
  await photograph(page, 'playground-top-down');
});

test('it tunes the runner, and gives the settings as code', async (context) => {
  const page = await openPlayground(context, { permissions: ['clipboard-read', 'clipboard-write'] });
  await page.click('[data-panel=tune]');
  await page.locator('[name=airJumps]').fill('2');
  await page.click('#copy');
  await see(page, '#copy', 'Copied');
  const code = 'const runner = Runner.precision({\n  airJumps: 2,\n  dashSpeed: 280,\n});';
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), code);
  await page.locator('[name=jumpStrength]').fill('-800');
  await page.selectOption('#language', 'C++');
  await see(page, '#code', 'runner.air_jumps = 2;');
  await holdUntil(page, 'Space', 'y < 200');
  await photograph(page, 'playground-tune');
});

test('it says why a tile is not solid, mends that, and gives a rules file that the library takes', async (context) => {
  const { page, folder } = await openFiles(context, {
    'mine.tmj': mapOf({ layer: { name: 'ground', data: rowsOf('000000', '000300', '222222') } })
      .replace('"tilelayer"', '"tilelayer","id":1')
      .replace(
        '"layers":[',
        `"layers":[${JSON.stringify({ type: 'tilelayer', name: 'rocks', width: 6, height: 3, data: rowsOf('000000', '004000', '000000') })},`,
      ),
  });
  await clickAt(page, 40, 24);
  await see(
    page,
    '#pointed li',
    'Not solid. Tile 4 of layer “rocks”, in column 2 and row 1.Why: no rule speaks of it.',
  );
  for (const [button, verdict] of [
    ['One-way', /^One-way/],
    ['Ladder', /^Ladder/],
    ['Ignore', /your rule ignore tile:4/],
    ['Solid', /^Solid/],
  ]) {
    await press(page, '#pointed', button);
    await see(page, '#pointed li', verdict);
  }
  // The ground was only a guess, which a rule for one rock must not undo.
  await holdUntil(page, 'ArrowRight', 'x === 27 && y === 32');
  await photograph(page, 'playground-rules');
  await page.click('[data-panel=tune]');
  await page.locator('[name=airJumps]').fill('3');
  await page.click('[data-panel=why]');
  const [download] = await Promise.all([page.waitForEvent('download'), page.click('#download')]);
  await download.saveAs(`${folder}/rules.json`);
  const saved = { solid: ['unmarked:ground', 'tile:4'], runner: { preset: 'precision', air_jumps: 3 }, body: [10, 14] };
  assert.deepEqual(JSON.parse(fs.readFileSync(`${folder}/rules.json`, 'utf8')), saved);
  assert.equal((await loadLevel(`${folder}/mine.tmj`, { rules: `${folder}/rules.json` })).runner.airJumps, 3);

  await page.locator('#rules li', { hasText: 'tile:4' }).getByRole('button').click();
  await see(page, '#pointed li', /^Not solid/);
  await drop(page, folder, 'rules.json');
  await see(page, '#pointed li', /^Solid/);
});

test('it reports an endless fall, has a button for its advice, and takes a flag in its field', async (context) => {
  const layer = { name: 'Calque 1', data: rowsOf('000000', '000000', '222222') };
  const { page } = await openFiles(context, { 'mine.tmj': mapOf({ layer }) });
  await see(page, '#trouble', 'The hero falls out of the level');
  assert.ok(await isInView(page, '#warnings'));
  assert.doesNotMatch(await page.innerText('#warnings'), /--|\[/);
  await photograph(page, 'playground-falls');
  await press(page, '#warnings', 'Solid: layer:Calque 1');
  await page.locator('#trouble').waitFor({ state: 'hidden' });
  await page.fill('#selector', 'layer:Calque 2');
  await page.press('#selector', 'Enter');
  await see(page, '#error', 'Calque 2');
  await page.fill('#selector', "--one-way 'layer:Calque 1'");
  await page.press('#selector', 'Enter');
  await see(page, '#legend li', 'one-way: your rule one-way layer:Calque 1');
  await holdUntil(page, 'ArrowRight', 'x > 30 && y === 32');
});

test('it reports a buried hero, who can start elsewhere, and a damaged image', async (context) => {
  const layer = { data: rowsOf('111100', '111100', '111111') };
  const { page } = await openFiles(context, { 'mine.tmj': mapOf({ layer }), 'tiles.png': crate.subarray(0, 20) });
  await see(page, '#trouble', 'The hero is buried in “floor” (tile property collides)');
  await see(page, '#warnings', 'The image tiles.png is damaged');
  await clickAt(page, 80, 24);
  await page.click('#start-here');
  await heroReaches(page, 'x > 70 && y === 32');
  await page.locator('#trouble').waitFor({ state: 'hidden' });
});

test('it names missing and useless files, takes none from another level, and shows names as text', async (context) => {
  const name = '<img src=x onerror=alert(1)>';
  const folder = temporaryFolder(context, {
    ...{ 'maps/mine.tmj': mapOf({ tileset: '../sets/tiles.tsj', layer: { name } }), 'sets/tiles.tsj': tileset },
    ...{ 'other.tmj': mapOf(), 'notes.json': '{"a": 1}', 'notes.txt': '', '<b>bad.tmx': '<map' },
    ...{ 'game/a/map.tmj': mapOf(), 'game/b/tiles.tsj': tileset },
  });
  const page = await openPlayground(context);
  await drop(page, folder, 'maps/mine.tmj');
  await see(page, '#error', /tiles\.tsj: no such file/);
  await drop(page, folder, 'sets');
  await see(page, '#warnings', 'tiles.png is missing');
  await clickAt(page, 72, 40);
  await see(page, '#pointed', name);
  for (const [file, message] of [
    ['notes.json', 'There is no map in notes.json, and nothing that mine.tmj uses'],
    ['notes.txt', 'There is no map in notes.txt'],
    ['other.tmj', /other\.tmj.*tiles\.tsj: no such file/],
    ['game', /game\/a\/tiles\.tsj: no such file/],
    ['<b>bad.tmx', '<b>bad.tmx'],
  ]) {
    await drop(page, folder, file);
    await see(page, '#error', message);
  }
  assert.equal(await page.locator('main img, main b').count(), 0);
});

test('it loads a file that was saved again, and keeps the tuning and the way back', async (context) => {
  const { page, folder } = await openFiles(context, { 'mine.tmj': mapOf() });
  const save = (name, seconds) => {
    fs.writeFileSync(`${folder}/mine.tmj`, mapOf({ layer: { name } }));
    fs.utimesSync(`${folder}/mine.tmj`, seconds, seconds);
  };
  await page.click('[data-panel=tune]');
  await page.selectOption('#preset', 'platformer');
  await see(page, '#code', 'Runner.platformer()');
  await page.locator('[name=airJumps]').fill('4');
  await page.click('#show-grove');
  await see(page, '#code', 'Runner.topdown');
  save('second', 2);
  await page.click('#show-own');
  await see(page, '#code', /platformer.*airJumps: 4/s);
  await clickAt(page, 72, 40);
  await see(page, '#pointed', '“second”');

  // A file from the dialog, unlike one that was dropped, cannot be opened again.
  await page.setInputFiles('#files', `${folder}/mine.tmj`);
  await see(page, '#warnings', 'the ones that you gave before: tiles.tsj, tiles.png');
  save('third', 3);
  await page.click('#reload');
  await see(page, '#error', 'mine.tmj: has been saved again or moved since you chose it');
});

test("it lists an LDtk project's levels, and gives the keys back after a choice", async (context) => {
  const page = await openPlayground(context);
  await drop(page, `${root}examples/assets`, 'adventure.ldtk');
  await page.locator('#level option').nth(1).waitFor({ state: 'attached' });
  const names = await page.locator('#level option').allTextContents();
  const { bounds } = await loadLevel(`${root}examples/assets/adventure.ldtk`, { level: names[1] });
  await page.focus('#level');
  await page.keyboard.press('ArrowDown');
  await heroReaches(page, `x > ${bounds.x} && x < ${bounds.x + bounds.width}`);
  assert.equal(await page.evaluate(() => document.activeElement.id), 'stage');
  assert.equal(await page.inputValue('#level'), names[1]);
});

test('it fetches the checker when asked, and shows its routes and findings on the level', async (context) => {
  const goal = { id: 2, name: 'exit', x: 80, y: 16, width: 16, height: 16 };
  const withWall = {
    type: 'tilelayer',
    name: 'walls',
    width: 6,
    height: 3,
    data: rowsOf('000222', '000200', '000000'),
  };
  const map = tiledMap({ objects: [goal] });
  map.layers.push(withWall, {
    ...withWall,
    name: 'more walls',
    x: 0,
    offsetx: 48,
    data: rowsOf('000222', '000200', '000200'),
  });
  const { page } = await openFiles(context, { 'mine.tmj': JSON.stringify(map) });
  const hasChecker = () => performance.getEntriesByType('resource').some(({ name }) => name.endsWith('check.js'));
  assert.equal(await page.evaluate(hasChecker), false);
  await page.click('[data-panel=check]');
  await see(page, '#findings li', 'Goal “exit”: impossible');
  await see(page, '#findings li', /Error: unreachable.*the Tune tab/);
  const pixelsOf = (color) =>
    page.waitForFunction((wanted) => {
      const canvas = document.querySelector('#stage');
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return new Uint32Array(data.buffer).includes(wanted);
    }, color);
  await pixelsOf(0xff6655ff);
  await press(page, '#findings', 'Show');
  await photograph(page, 'playground-findings');
  await page.click('[data-panel=why]');
  await page.fill('#selector', '--ignore layer:walls');
  await page.press('#selector', 'Enter');
  await see(page, '#rules li', 'layer:walls');
  await page.click('[data-panel=check]');
  await see(page, '#findings li', /Goal “exit”: reached in 0\.\d s/);
  await pixelsOf(0xffa8ff7d);
});

test("it tints a layer's art", async (context) => {
  const { page } = await openFiles(context, { 'mine.tmj': mapOf({ layer: { tintcolor: '#00ff00' } }) });
  await page.uncheck('#overlay');
  const colorAt = ({ x, y }) => [...document.querySelector('#stage').getContext('2d').getImageData(x, y, 1, 1).data];
  const [red, green, blue] = await page.evaluate(colorAt, await onStage(page, 72, 40));
  assert.deepEqual([red, green > 0, blue], [0, true, 0]);
});

test('its crowd keeps apart round a pointer that it cannot reach', async (context) => {
  const page = await openPlayground(context);
  await page.click('#show-crowd');
  await see(page, '#status', /10,000 bodies · step [\d.]+ ms · frame [\d.]+ ms/);
  const { x, y, width, height } = await page.locator('#stage').boundingBox();
  const scale = Math.min(width / 49, height / 21);
  await page.mouse.move(x + width / 2 - 5 * scale, y + height / 2);
  const dotsShown = await page.evaluate(async () => {
    // Six seconds pass in the world, however slow this machine is.
    const next = await new Promise((resolve) => (window.requestAnimationFrame = resolve));
    for (let frame = 0; frame < 180; frame++) {
      next(performance.now() + 1e6 + frame * 50);
    }
    const canvas = document.querySelector('#stage');
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    const isDot = (_, i) => i % 4 === 2 && data[i] > 0xa0;
    return data.filter(isDot).length / 21;
  });
  await photograph(page, 'playground-crowd');
  assert.ok(dotsShown > 9900, `the dots cover the area of only ${dotsShown}`);
});

test('its manual opens, and its install line installs', async (context) => {
  const page = await openPlayground(context);
  const address = (await page.innerText('#install')).replace(/^npm install /, '');
  const folder = temporaryFolder(context, {
    'package.json': '{}',
    'solid2d.tgz': await (await page.request.get(address)).body(),
  });
  execFileSync('npm', ['install', '--offline', '--no-audit', './solid2d.tgz'], { cwd: folder });
  assert.equal(
    execFileSync('node', ['-p', 'typeof require("solid2d/phaser").SolidPlugin'], { cwd: folder }).toString(),
    'function\n',
  );
  await page.getByRole('link', { name: 'Manual' }).click();
  await page.locator('a[href="docs/javascript.html"]').first().click();
  await page.locator('a[href="phaser.html"]').first().click();
  await see(page, 'h1', 'Phaser');
  await photograph(page, 'manual');
});

test('it fits a phone, and has buttons there', async (context) => {
  const phone = { viewport: { width: 390, height: 780 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
  const page = await openPlayground(context, phone);
  await page.tap('[data-button=right]');
  await heroReaches(page, 'x > 40');
  await page.tap('[data-button=dash]');
  await heroReaches(page, 'x > 75');
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  await photograph(page, 'playground-phone');
});
