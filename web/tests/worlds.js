// Small worlds and files that the tests share.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { Shape, World } from 'solid2d';

export const dt = 1 / 60;
export const at = (x, y) => ({ x, y });
export const square = Shape.box(0, 0, 10, 10);
export const demo = new URL('../../demo/', import.meta.url);

/** A floor at y = 32 from x = 0 to 96, with a wall at x = 80, and a hero standing on it. */
export function room(options) {
  const world = new World(options);
  const cells = [0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 7];
  const layer = world.addTileLayer({ name: 'ground', columns: 6, cells });
  const hero = world.add({ type: 'character', name: 'hero', position: at(20, 32), shape: Shape.footprint(10, 14) });
  return { world, layer, hero };
}

/** What the compiled command makes of a scene. */
export function nativeFrames(scene) {
  const command = fileURLToPath(new URL('../../build/solid2d', import.meta.url));
  const printed = execFileSync(command, ['run', scene], { encoding: 'utf8', maxBuffer: 2 ** 28 });
  return printed.match(/.+/g).map((line) => JSON.parse(line));
}

export function temporaryFolder(context, files = {}) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'solid2d-'));
  context.after(() => fs.rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

/** A Tiled map of 6 by 3 tiles whose bottom row is solid, by its tileset. */
export function tiledMap({ tileset = 'tiles.tsj', layer = {}, objects = [] } = {}) {
  const data = [...Array(12).fill(0), ...Array(6).fill(1)];
  const spawn = { id: 1, name: 'spawn', x: 24, y: 32, point: true };
  return {
    type: 'map',
    orientation: 'orthogonal',
    width: 6,
    height: 3,
    tilewidth: 16,
    tileheight: 16,
    tilesets: [{ firstgid: 1, source: tileset }],
    layers: [
      { type: 'tilelayer', name: 'floor', width: 6, height: 3, data, ...layer },
      { type: 'objectgroup', name: 'things', objects: [spawn, ...objects] },
    ],
  };
}

export const tileset = JSON.stringify({
  type: 'tileset',
  name: 'tiles',
  tilewidth: 16,
  tileheight: 16,
  tilecount: 1,
  columns: 1,
  image: 'tiles.png',
  imagewidth: 16,
  imageheight: 16,
  tiles: [{ id: 0, properties: [{ name: 'collides', type: 'bool', value: true }] }],
});
