import assert from 'node:assert/strict';
import fs from 'node:fs';
import http from 'node:http';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import zlib from 'node:zlib';
import { loadCharacter, loadLevel, loadLevels, runScene, World } from 'solid2d';
import { at, demo, temporaryFolder, tiledMap, tileset } from './worlds.js';

const hasFloor = (level) => new World({ level }).castRay(at(50, 0), at(0, 64))?.point.y === 32;
const files = {
  'maps/é 1.tmj': JSON.stringify(tiledMap({ tileset: '../sets/100% #1.tsj' })),
  'sets/100% #1.tsj': tileset,
};

test('a level has its objects, layers and art', async () => {
  const level = await loadLevel(new URL('cliffs.tmx', demo));
  assert.deepEqual([level.tileSize, level.properties['solid2d.preset'], level.warnings], [at(16, 16), 'precision', []]);
  assert.deepEqual(level.spawn, level.objects.find(({ className }) => className === 'spawn').position);
  const lift = level.objects.find(({ className }) => className === 'lift');
  assert.equal(level.objects[lift.references.path[0]].path.length, 2);
  const sprite = level.sprites(lift.bounds).find(({ object }) => level.objects[object] === lift);
  assert.deepEqual([sprite.origin, sprite.xEdge], [at(lift.bounds.x, lift.bounds.y), at(lift.bounds.width, 0)]);
  assert.match(level.images[sprite.image].path, /demo\/art\/lift\.png$/);
  assert.deepEqual([level.layers[sprite.layer].name, level.layers[sprite.layer].kind], [lift.layer, 'objects']);
  assert.throws(() => (lift.position.x = 0), TypeError);
});

test('a level loads from a path, a file URL, bytes or parsed JSON', async (context) => {
  const path = `${temporaryFolder(context, files)}/maps/é 1.tmj`;
  const bytes = fs.readFileSync(path);
  const dataUrl = `data:application/json;base64,${bytes.toString('base64')}`;
  for (const source of [
    [path],
    [pathToFileURL(path)],
    [bytes, { path }],
    [JSON.parse(bytes), { path }],
    [dataUrl, { path }],
  ]) {
    const level = await loadLevel(...source);
    assert.ok(hasFloor(level));
    assert.match(level.warnings[0], /tiles\.png is missing/);
  }
  await assert.rejects(loadLevel(`${path}x`), { kind: 'missingFile', message: `${path}x: no such file` });
  await assert.rejects(loadLevel(bytes), { kind: 'missingFile', message: /100% #1\.tsj/ });
  await assert.rejects(loadLevel(demo), { kind: 'badData', message: /it is not a file/ });
  await assert.rejects(loadLevel(bytes.subarray(0, 50)), { kind: 'badData' });
  await assert.rejects(loadLevel(path, { soild: [] }), /no option 'soild'/);
  await assert.rejects(loadLevel(5), /source must be a path/);
});

test('a level and its files are fetched, each once', async (context) => {
  const asked = [];
  const server = http.createServer(({ url }, response) => {
    asked.push(url);
    const content = files[decodeURIComponent(url.slice(1).replace('?v=2', ''))];
    response.writeHead({ '/gone.tmx': 404, '/broken.tmx': 500 }[url] ?? 200).end(content ?? '<!DOCTYPE html><title>');
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  context.after(() => server.close().closeAllConnections());
  const site = `http://127.0.0.1:${server.address().port}`;
  assert.ok(hasFloor(await loadLevel(`${site}/maps/é%201.tmj?v=2`)));
  assert.deepEqual(asked, ['/maps/%C3%A9%201.tmj?v=2', '/sets/100%25%20%231.tsj']);
  await assert.rejects(loadLevel(`${site}/gone.tmx`), { kind: 'missingFile' });
  await assert.rejects(loadLevel(`${site}/front-page.tmx`), { kind: 'missingFile' });
  await assert.rejects(loadLevel(`${site}/broken.tmx`), { kind: 'badData', message: /broken\.tmx: .*status 500/ });
});

test("a caller's own files may be late, call back in, or throw", async () => {
  const late = { read: async (path) => files[path] };
  const busy = { read: (path) => (new World().hash(), files[path]) };
  const levels = await Promise.all([late, busy, late].map((source) => loadLevel('maps/é 1.tmj', { files: source })));
  assert.ok(levels.every(hasFloor));
  for (const read of [() => assert.fail('boom'), async () => assert.fail('boom')]) {
    await assert.rejects(loadLevel(tiledMap(), { files: { read } }), /boom/);
  }
  await assert.rejects(loadLevel(tiledMap(), { files: { read: () => 5 } }), /must be bytes, a string or undefined/);
});

test('each rule reaches the reader', async () => {
  const kindBy = async (options) => {
    const world = new World({ level: await loadLevel(tiledMap(), { files: { read: () => tileset }, ...options }) });
    return world.queryPoint(at(8, 32))[0]?.kind;
  };
  const rules = ['solid', 'oneWay', 'ladder', 'trigger', 'triggerPerCell', 'ignore'];
  const kinds = await Promise.all(rules.map((rule) => kindBy({ [rule]: ['layer:floor'] })));
  assert.deepEqual(kinds, ['solid', 'oneWay', 'ladder', 'trigger', 'trigger', undefined]);
  await assert.rejects(kindBy({ level: 'a' }), /`level` is for LDtk/);
  await assert.rejects(kindBy({ collision: 'a' }), /`collision` is for tilemap-editor/);
});

test('a world gives each of its maps', async () => {
  const maps = ['a', 'b'].map((name, i) => ({ fileName: `${name}.tmj`, x: 96 * i, y: 0 }));
  const read = (path) => (path.endsWith('.tmj') ? JSON.stringify(tiledMap()) : tileset);
  const levels = await loadLevels({ maps }, { files: { read }, ladder: ['layer:none'], allowUnmatched: true });
  assert.deepEqual(
    levels.map(({ name, spawn }) => [name, spawn.x]),
    [
      ['a', 24],
      ['b', 120],
    ],
  );
});

test('compressed layers', async () => {
  const cells = Buffer.from(Uint32Array.from(tiledMap().layers[0].data).buffer);
  const zstd = Buffer.from('KLUv/QRYXQAAGAAAAQIAu1psAix9ZmUe', 'base64');
  for (const [compression, packed] of [
    ['zlib', zlib.deflateSync(cells)],
    ['gzip', zlib.gzipSync(cells)],
    ['zstd', zstd],
  ]) {
    const load = (bytes) =>
      loadLevel(tiledMap({ layer: { encoding: 'base64', compression, data: bytes.toString('base64') } }), {
        files: { read: () => tileset },
      });
    assert.ok(hasFloor(await load(packed)), compression);
    await assert.rejects(load(packed.subarray(0, 12)), { kind: 'badData' });
  }
});

test('a character file gives a body', async () => {
  const def = await loadCharacter({ name: 'hero', shape: { type: 'rectangle', width: 12, height: 20 } });
  const hero = new World().add({ ...def, position: at(100, 0) });
  assert.deepEqual([hero.name, def.type, hero.bounds.width], ['hero', 'character', 12]);
});

test('a scene gives its frames and warnings, or an error', async () => {
  const hero = {
    name: 'hero',
    type: 'character',
    box: [0, 0, 4, 4],
    runner: { preset: 'platformer', jump_strength: 1 },
  };
  const warnings = [];
  const frames = await runScene(
    { version: 1, bodies: [hero], script: [{ frames: 3 }] },
    { onWarning: (text) => warnings.push(text) },
  );
  assert.deepEqual(
    frames.map(({ frame, bodies }) => [frame, bodies.hero.on_ground]),
    [
      [1, false],
      [2, false],
      [3, false],
    ],
  );
  assert.match(warnings.join(), /jump_strength is positive/);
  await assert.rejects(runScene({ version: 1, bodys: [] }), /bodys/);
});

test('JSON is read and written as it is natively, though JavaScript converts its numbers and text', async () => {
  const run = (text) => runScene(new TextEncoder().encode(text));
  const name = 'é "\u0001\\ 🙂';
  const body = `{"name": ${JSON.stringify(name)}, "type": "character", "box": [0, 0, 1, 1], "at": [0.1e-2, -12], "mask": 4294967295}`;
  const [frame] = await run(`{"version": 1, "bodies": [${body}], "script": [{"frames": 1}]}`);
  assert.deepEqual(frame.bodies[name].at, [0.001, -12]);
  await assert.rejects(run('{"version": 123456789012345678901234}'), /version 1, not 1.234568e23/);
  await assert.rejects(run('{"version": 1e999}'), /not valid JSON: number overflow/);
  await assert.rejects(run('{\n"a\u0001": 1}'), /line 2, column 3: .* control character U\+0001 .* to \\u0001$/);
});
