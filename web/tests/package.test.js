// The package as a user gets it: from a tarball and from git, outside the checkout.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { test } from 'node:test';
import { build, createServer } from 'vite';
import { launch, openSite, root, serve } from './browser.js';
import { temporaryFolder } from './worlds.js';

const walk = `
  import { loadLevel, Runner, Shape, World } from 'solid2d';
  import { SpriteBindings } from 'solid2d/phaser';
  const level = await loadLevel(typeof document === 'object' ? 'cliffs.tmx' : 'public/cliffs.tmx');
  const world = await World.create({ level });
  const hero = world.add({ type: 'character', position: level.spawn, shape: Shape.footprint(12, 14) });
  new SpriteBindings(world).sync();
  const runner = Runner.platformer({ horizontalSpeed: 64 });
  for (let frame = 0; frame < 16; frame++) {
    runner.move(world, hero, { inputX: 1 }, 1 / 64);
    world.step(1 / 64);
  }
  console.log('walked to', hero.position.x, hero.position.y);`;
const walked = 'walked to 56 288';
/** Bytes, gzipped. */
const sizeLimit = 200_000;

const run = (cwd, command, ...words) => execFileSync(command, words, { cwd, encoding: 'utf8' }).trim();

function gameWith(context, dependency) {
  const folder = temporaryFolder(context, {
    'package.json': '{"type": "module"}',
    'index.html': '<script type="module" src="game.js"></script>',
    'game.js': walk,
    'game.ts': walk,
    'public/cliffs.tmx': fs.readFileSync(`${root}demo/cliffs.tmx`),
  });
  run(folder, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', '--loglevel=error', dependency);
  assert.deepEqual(
    fs.readdirSync(`${folder}/node_modules`).filter((name) => !name.startsWith('.')),
    ['solid2d'],
  );
  assert.equal(run(folder, process.execPath, 'game.js'), walked);
  return folder;
}

async function assertWalksAt(browser, url) {
  const page = await browser.newPage();
  const said = page.waitForEvent('console', {
    predicate: (message) => message.text().startsWith('walked'),
    timeout: 90_000,
  });
  await page.goto(url);
  assert.equal((await said).text(), walked);
}

test('the tarball is small, has types, and works in Node and under Vite', async (context) => {
  const packs = temporaryFolder(context);
  const [{ filename, size }] = Object.values(
    JSON.parse(run(root, 'npm', 'pack', '--json', '--ignore-scripts', '--pack-destination', packs)),
  );
  context.diagnostic(`the tarball has ${size} bytes`);
  assert.ok(size <= sizeLimit, `the tarball has ${size} bytes`);
  const folder = gameWith(context, `${packs}/${filename}`);
  run(
    folder,
    `${root}node_modules/.bin/tsc`,
    '--strict',
    '--noEmit',
    '--module',
    'nodenext',
    '--target',
    'es2022',
    'game.ts',
  );

  const browser = await launch();
  context.after(() => browser.close());
  const development = await createServer({ root: folder, logLevel: 'error', server: { host: '127.0.0.1', port: 0 } });
  context.after(() => development.close());
  await assertWalksAt(browser, (await development.listen()).resolvedUrls.local[0]);
  await build({ root: folder, logLevel: 'warn' });
  const built = await serve(`${folder}/dist`);
  context.after(() => built.close());
  await assertWalksAt(browser, built.url);
});

test('the package builds itself when installed from git', (context) => {
  const repository = temporaryFolder(context);
  const files = run(root, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  files
    .filter((file) => file && fs.existsSync(root + file))
    .forEach((file) => fs.cpSync(root + file, `${repository}/${file}`));
  run(repository, 'git', 'init', '--quiet');
  run(repository, 'git', 'add', '.');
  run(
    repository,
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.com',
    'commit',
    '--quiet',
    '-m',
    'Test',
  );
  gameWith(context, `git+file://${repository}`);
});

test('a server that lacks the module is told so', async (context) => {
  const folder = temporaryFolder(context, {
    'index.html': '',
    'solid2d.js': fs.readFileSync(`${root}dist/solid2d.js`),
  });
  const site = await openSite(folder);
  context.after(() => site.close());
  const page = await site.open('');
  const message = await page.evaluate(`import('./solid2d.js').catch((error) => error.message)`);
  assert.match(message, /solid2d\.bin: .*; serve it beside solid2d\.js/);
});

test('the lock file names no registry', () => {
  assert.doesNotMatch(fs.readFileSync(`${root}package-lock.json`, 'utf8'), /"resolved"/);
});
