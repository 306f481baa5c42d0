// The package and the plain example, in Chromium.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { test } from 'node:test';
import { runScene } from 'solid2d';
import { root } from './browser.js';
import { heroReaches, holdUntil, open, photograph } from './pages.js';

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

test("messages have JavaScript's names, and milliseconds are refused where a pause is not", async (context) => {
  const page = await open(context, 'solid2d/solid2d.js');
  const messages = await page.evaluate(async () => {
    const { FixedStep, loadLevel, Runner, Shape, World } = await import(location.href);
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
    return Promise.all(calls.map(async (call) => Promise.resolve().then(call).catch(String)));
  });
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
