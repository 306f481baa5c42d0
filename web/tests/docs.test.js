// The examples of README.md, docs/javascript.md and docs/recipes.md.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { test } from 'node:test';
import { loadLevel, MoveFlag, Runner, Shape, World } from 'solid2d';
import { openSite, root } from './browser.js';
import { demo, dt, room, temporaryFolder } from './worlds.js';

test('the README', () => {
  const [, code] = /```js\n(.*?)```/s.exec(fs.readFileSync(`${root}README.md`, 'utf8'));
  const input = `${code}console.log(hero.position.x > level.spawn.x, hero.position.y < level.spawn.y);`;
  assert.equal(execFileSync(process.execPath, ['--input-type=module'], { input, cwd: root }).toString(), 'true true\n');
});

test('each recipe prints what the page says', (context) => {
  const recipes = [
    ...fs.readFileSync(`${root}docs/recipes.md`, 'utf8').matchAll(/(\w+)\.py -->.*?It prints `(.*?)`/gs),
  ];
  assert.equal(recipes.length, fs.readdirSync(`${root}web/examples/recipes`).length);
  const cwd = temporaryFolder(context, {});
  fs.symlinkSync(`${root}examples`, `${cwd}/examples`);
  for (const [, name, expected] of recipes) {
    const printed = execFileSync(process.execPath, [`${root}web/examples/recipes/${name}.js`], { cwd });
    assert.equal(printed.toString(), `${expected}\n`);
  }
});

test('the first game takes coins, beside an installed package', async (context) => {
  const folder = temporaryFolder(context, { 'index.html': fs.readFileSync(`${root}web/examples/first_game.html`) });
  fs.cpSync(`${root}dist/solid2d.js`, `${folder}/node_modules/solid2d/dist/solid2d.js`);
  const site = await openSite(folder);
  context.after(() => site.close());
  const page = await site.open('');
  await page.waitForFunction("document.title === '0 of 3 coins'");
  await page.locator('canvas').screenshot({ path: `${root}build/screenshots/first_game.png` });
  await page.keyboard.down('ArrowRight');
  await page.waitForFunction("document.title === '2 of 3 coins'");
  assert.deepEqual(site.errors, []);
});

test('events and snapshots', () => {
  const { world, hero } = room();
  const coin = world.add({ type: 'trigger', position: hero.position, shape: Shape.circle(4), userData: { worth: 5 } });
  const before = world.save();
  let score = 0;

  world.step(dt);
  for (const { kind, a, b } of world.events) {
    if (kind === 'enter' && a.body === hero && b.body === coin) {
      score += b.userData.worth;
      world.remove(coin);
    }
  }
  assert.deepEqual([score, world.contains(coin)], [5, false]);
  world.restore(before); // The same `coin` is back, with its userData.
  assert.deepEqual([world.contains(coin), coin.userData], [true, { worth: 5 }]);
});

test('a save in localStorage', async () => {
  const level = await loadLevel(new URL('cliffs.tmx', demo));
  const [world, localStorage, coins] = [new World(level), {}, 2];
  world.add({ type: 'character', name: 'hero', position: level.spawn, shape: Shape.footprint(10, 14) });

  localStorage.save = JSON.stringify({ coins, bytes: [...world.save()] });

  // After a reload:
  const saved = JSON.parse(localStorage.save);
  const later = new World();
  later.restore(new Uint8Array(saved.bytes), { levels: [level] });
  const hero = later.find('hero');
  assert.deepEqual([saved.coins, hero.position, later.hash()], [2, level.spawn, world.hash()]);
});

test('rules', async () => {
  const url = new URL('cliffs.tmx', demo);
  const level = await loadLevel(url, { trigger: ['layer:water'], ignore: ['layer:planks'] });
  assert.ok(new World(level).queryBox(level.bounds).some(({ kind }) => kind === 'trigger'));
});

test('batches', () => {
  const { world, hero } = room();
  const [enemies, runner] = [[hero], Runner.platformer()];
  const inputX = new Float64Array(enemies.length).fill(1);
  const flags = new Uint8Array(enemies.length);
  const positions = new Float32Array(2 * enemies.length);
  for (let frame = 0; frame < 20; frame++) {
    runner.moveMany(world, enemies, { inputX }, dt, flags);
    flags.forEach((bits, i) => (inputX[i] *= bits & MoveFlag.hitWallX ? -1 : 1));
    world.step(dt);
    world.positions(enemies, positions); // x0, y0, x1, y1, ...
  }
  assert.deepEqual([inputX[0], ...positions], [-1, 65, 32]);
});
