// The package as a user gets it: from a tarball and from git, outside the checkout, with no configuration.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { test } from 'node:test';
import { promisify } from 'node:util';
import esbuild from 'esbuild';
import { launch, root, serve } from './browser.js';
import { loadTool, tools } from './tools/index.js';
import { temporaryFolder } from './worlds.js';

const imports = `
  import { loadLevel, Runner, Shape, World } from 'solid2d';
  import { SpriteBindings } from 'solid2d/phaser';`;
const requires = imports.replace(/import (.*) from (.*);/g, 'const $1 = require($2);');

// The library is used as soon as it has been imported. There is no top-level await, which some of the tools refuse.
const walk = `
  const shape = Shape.footprint(12, 14);
  const world = new World();
  async function walk(source) {
    const level = await loadLevel(source);
    const added = world.addLevel(level);
    const hero = world.add({ type: 'character', position: level.spawn, shape });
    new SpriteBindings(world).sync();
    const runner = Runner.platformer({ horizontalSpeed: 64 });
    for (let frame = 0; frame < 16; frame++) {
      runner.move(world, hero, { inputX: 1 }, 1 / 64);
      world.step(1 / 64);
    }
    const place = world.positions([hero], new Float32Array(2));
    world.restore(world.save());
    world.remove(hero);
    world.removeLevel(added);
    return 'walked to ' + place.join(' ');
  }`;
const walked = 'walked to 56 288';

/** It walks by itself and in a worker, to which it posts before that has loaded. */
const page = (newWorker) => `${imports}${walk}
  const worker = ${newWorker};
  const reply = new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
  worker.postMessage('/cliffs.tmx');
  Promise.all([walk('cliffs.tmx'), reply]).then((both) => console.log(both.join(' and ')));`;
const worker = `${imports}${walk}
  onmessage = async ({ data }) => postMessage(await walk(data));`;

/** Under a test runner, the URL, the buffer and the promise are of another realm than the library's globals. */
const unitTest = `${walk}
  test('walks', async () => {
    const path = 'public/cliffs.tmx';
    for (const source of [path, pathToFileURL(path), new URL(pathToFileURL(path).href)]) {
      expect(await walk(source)).toBe('${walked}');
    }
    const files = { read: (name) => (fs.existsSync(name) ? fs.promises.readFile(name) : undefined) };
    const level = await loadLevel(fs.readFileSync(path), { path, files });
    expect((await loadLevel(path, { files })).spawn).toEqual(level.spawn);
  });`;

const game = {
  'package.json': '{"type": "module"}',
  'public/cliffs.tmx': fs.readFileSync(`${root}demo/cliffs.tmx`),
  'cellar.tmx': fs.readFileSync(`${root}tests/check/cellar.tmx`),
  'index.html': '<script type="module" src="main.js"></script>',
  'main.js': page(`new Worker(new URL('./worker.js', import.meta.url), { type: 'module' })`),
  'classic.js': page(`new Worker('worker.js')`),
  'worker.js': worker,
  'node.js': `${imports}${walk} walk('public/cliffs.tmx').then(console.log);`,
  'node.cjs': `${requires}${walk} walk('public/cliffs.tmx').then(console.log);`,
  'both.cjs': `import('solid2d').then(({ World }) => console.log(World === require('solid2d').World));`,
  'vitest/game.test.js': `import fs from 'fs'; import { pathToFileURL } from 'url'; ${imports}${unitTest}`,
  'jest/game.test.cjs': `const fs = require('fs'), { pathToFileURL } = require('url'); ${requires}${unitTest}`,
};

const run = (cwd, command, ...words) => execFileSync(command, words, { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();
const node = (cwd, ...words) => run(cwd, process.execPath, ...words);

function gameWith(context, dependency) {
  const folder = temporaryFolder(context, game);
  run(folder, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', '--loglevel=error', dependency);
  assert.deepEqual(
    fs.readdirSync(`${folder}/node_modules`).filter((name) => !name.startsWith('.')),
    ['solid2d'],
  );
  return folder;
}

async function assertWalksAt(browser, url) {
  const tab = await browser.newPage();
  const said = new Promise((resolve, reject) => {
    tab.on('pageerror', reject);
    const predicate = (message) => message.text().startsWith('walked');
    tab.waitForEvent('console', { predicate, timeout: 90_000 }).then(resolve, reject);
  });
  const [message] = await Promise.all([said, tab.goto(url)]);
  assert.equal(message.text(), `${walked} and ${walked}`);
  await tab.close();
}

/** Serves what has been built in `site`, with the level, and with `html` as its page if that is given. */
async function assertSiteWalks(browser, site, html) {
  fs.writeFileSync(`${site}/cliffs.tmx`, game['public/cliffs.tmx']);
  if (html) {
    fs.writeFileSync(`${site}/index.html`, html);
  }
  const server = await serve(site);
  await assertWalksAt(browser, server.url).finally(server.close);
}

async function underVite(name, folder, browser) {
  const vite = await loadTool(name);
  fs.rmSync(`${folder}/node_modules/.vite`, { recursive: true, force: true });
  const server = await vite.createServer({ root: folder, logLevel: 'error', server: { host: '127.0.0.1', port: 0 } });
  await assertWalksAt(browser, (await server.listen()).resolvedUrls.local[0]).finally(() => server.close());
  await vite.build({ root: folder, logLevel: 'error' });
  await assertSiteWalks(browser, `${folder}/dist`);
}

const inBrowsers = {
  'Vite 5': (folder, browser) => underVite('vite5', folder, browser),
  'Vite 6': (folder, browser) => underVite('vite6', folder, browser),
  'Vite 7': (folder, browser) => underVite('vite7', folder, browser),
  'Vite 8': (folder, browser) => underVite('vite', folder, browser),
  async webpack(folder, browser) {
    const webpack = promisify((await loadTool('webpack')).default);
    const path = `${folder}/webpack`;
    const stats = await webpack({ mode: 'production', context: folder, entry: './main.js', output: { path } });
    assert.deepEqual(stats.compilation.errors, []);
    await assertSiteWalks(browser, path, '<script src="main.js"></script>');
  },
  async esbuild(folder, browser) {
    const [entryPoints, outdir] = [[`${folder}/classic.js`, `${folder}/worker.js`], `${folder}/esbuild`];
    assert.deepEqual((await esbuild.build({ entryPoints, outdir, bundle: true })).warnings, []);
    await assertSiteWalks(browser, outdir, '<script src="classic.js"></script>');
  },
  async 'an import map'(folder, browser) {
    const site = `${folder}/plain`;
    fs.cpSync(`${folder}/node_modules/solid2d/dist`, site, { recursive: true });
    fs.writeFileSync(`${site}/main.js`, game['main.js']);
    // A worker does not see its page's import map.
    fs.writeFileSync(`${site}/worker.js`, worker.replace(/'(solid2d\/)?(solid2d|phaser)'/g, `'./$2.js'`));
    const map = JSON.stringify({ imports: { solid2d: './solid2d.js', 'solid2d/phaser': './phaser.js' } });
    await assertSiteWalks(browser, site, `<script type="importmap">${map}</script>${game['index.html']}`);
  },
};

const inNode = {
  import: (folder) => assert.equal(node(folder, 'node.js'), walked),
  require(folder) {
    assert.equal(node(folder, 'node.cjs'), walked);
    assert.equal(node(folder, 'both.cjs'), 'true');
    // As Node was before 20.19.
    assert.equal(node(folder, '--no-experimental-require-module', 'node.cjs'), walked);
  },
  npx(folder) {
    assert.match(run(folder, 'npx', '--offline', 'solid2d', 'check', 'cellar.tmx', '--allow', 'ghost'), /reached/);
    assert.equal(node(folder, '--print', `typeof require('solid2d/check').checkLevel`), 'function');
  },
  'Vitest with jsdom'(folder) {
    node(folder, `${tools}vitest/vitest.mjs`, 'run', '--globals', '--environment=jsdom', 'vitest/');
  },
  Jest(folder) {
    for (const environment of ['node', 'jsdom']) {
      node(folder, `${tools}jest/bin/jest.js`, '--no-cache', `--env=${tools}jest-environment-${environment}`, 'jest/');
    }
  },
  TypeScript(folder) {
    const typed = `${imports}${walk.replace('(source)', '(source: string)')}
      // @ts-expect-error
      new SpriteBindings(shape);`;
    ['typed.mts', 'typed.cts', 'typed.ts'].forEach((file) => fs.writeFileSync(`${folder}/${file}`, typed));
    const tsc = [`${tools}typescript/bin/tsc`, '--strict', '--noEmit', '--skipDefaultLibCheck', '--target', 'es2020'];
    node(folder, ...tsc, '--module', 'node16', 'typed.mts', 'typed.cts');
    node(folder, ...tsc, '--module', 'esnext', '--moduleResolution', 'bundler', 'typed.ts');
    node(folder, ...tsc, '--module', 'commonjs', '--moduleResolution', 'node', 'typed.ts');
  },
};

test('the tarball works', async (context) => {
  const packs = temporaryFolder(context);
  const [{ filename }] = Object.values(
    JSON.parse(run(root, 'npm', 'pack', '--json', '--ignore-scripts', '--pack-destination', packs)),
  );
  const folder = gameWith(context, `${packs}/${filename}`);

  for (const [name, check] of Object.entries(inNode)) {
    await context.test(`in Node, with ${name}`, () => check(folder));
  }
  const browser = await launch();
  context.after(() => browser.close());
  for (const [name, check] of Object.entries(inBrowsers)) {
    await context.test(`on a page and in its worker, with ${name}`, () => check(folder, browser));
  }
});

test('the package builds itself when installed from git', (context) => {
  const repository = temporaryFolder(context);
  const files = run(root, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  files
    .filter((file) => file && fs.existsSync(root + file))
    .forEach((file) => fs.cpSync(root + file, `${repository}/${file}`));
  run(repository, 'git', 'init', '--quiet');
  run(repository, 'git', 'add', '.');
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
  run(repository, 'git', ...author, 'commit', '--quiet', '-m', 'Test');
  assert.equal(node(gameWith(context, `git+file://${repository}`), 'node.js'), walked);
});

test('the lock files name no registry', () => {
  for (const folder of ['', 'web/tests/tools/']) {
    assert.doesNotMatch(fs.readFileSync(`${root}${folder}package-lock.json`, 'utf8'), /"resolved"/);
  }
});
