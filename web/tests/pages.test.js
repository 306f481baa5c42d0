// The package and the plain example, in Chromium.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { runScene } from 'solid2d';
import { root } from './browser.js';
import { heroReaches, holdUntil, open, photograph } from './pages.js';
import { nativeFrames } from './worlds.js';

test('the portability scenes give the same frames natively, in Node and in Chromium', async (context) => {
  const folder = `${root}tests/portability/`;
  fs.cpSync(folder, `${root}build/site/portability`, { recursive: true });
  context.after(() => fs.rmSync(`${root}build/site/portability`, { recursive: true }));
  // Any page of the site will do, and this one is small.
  const page = await open(context, 'solid2d/bin.js');
  const names = fs.readdirSync(`${folder}scenes`);
  assert.ok(names.length > 0);
  for (const name of names) {
    const native = nativeFrames(`${folder}scenes/${name}`);
    assert.deepEqual(await runScene(`${folder}scenes/${name}`), native, name);
    const hashes = await page.evaluate(
      async (scene) =>
        (await (await import(new URL('solid2d.js', location.href))).runScene(scene)).map(({ hash }) => hash),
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
