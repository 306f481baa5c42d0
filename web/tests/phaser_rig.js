// Runs in the page, for phaser.test.js: a real game whose frames the test makes.
import * as Phaser from 'phaser';
import * as adapter from 'solid2d/phaser';

export * from 'solid2d';
export * from 'solid2d/phaser';

let game;
let count = 0;
let time = 0;

/** One game serves every test, since WebGL is slow to start without a graphics card. */
async function boot() {
  const plugins = { scene: [{ key: 'solid', plugin: adapter.SolidPlugin, mapping: 'solid' }] };
  const settings = { width: 200, height: 100, pixelArt: true, banner: false, audio: { noAudio: true } };
  await new Promise(
    (create) => (game = new Phaser.Game({ ...settings, type: Phaser.WEBGL, plugins, scene: { create } })),
  );
  game.loop.stop();
  const texture = game.textures.createCanvas('set', 64, 32);
  texture.context.fillStyle = '#fff';
  texture.context.fillRect(0, 0, 64, 32);
  texture.refresh();
}

export function frames(number = 1, milliseconds = 1000 / 60) {
  for (let i = 0; i < number; i++) {
    game.step((time += milliseconds), milliseconds);
  }
}

export async function newScene() {
  await (game ?? boot());
  game.scene.getScenes(false).forEach((scene) => game.scene.remove(scene.sys.settings.key));
  return game.scene.add(`scene ${count++}`, {}, true);
}

/** A layer of 16 px cells. `data` has gids, so a tile's index is its id plus 1. */
export function tiledLayer(scene, rows, tileset = {}) {
  const size = { width: rows[0].length, height: rows.length };
  const image = { image: 'a.png', imagewidth: 64, imageheight: 32, tilewidth: 16, tileheight: 16 };
  const data = {
    ...{ version: 1.1, orientation: 'orthogonal', tilewidth: 16, tileheight: 16, ...size },
    tilesets: [{ firstgid: 1, name: 'set', ...image, ...tileset }],
    layers: [{ type: 'tilelayer', name: 'floor', data: rows.flat(), x: 0, y: 0, visible: true, opacity: 1, ...size }],
  };
  scene.cache.tilemap.add('map', { format: Phaser.Tilemaps.Formats.TILED_JSON, data });
  const map = scene.make.tilemap({ key: 'map' });
  return map.createLayer('floor', map.addTilesetImage('set'));
}

/** From text, in which a digit is an index and a dot is empty. */
export function arrayLayer(scene, ...rows) {
  const data = rows.map((text) => [...text].map((letter) => (letter === '.' ? -1 : Number(letter))));
  const map = scene.make.tilemap({ data, tileWidth: 16, tileHeight: 16 });
  return map.createLayer(0, map.addTilesetImage('set'));
}

/** The indexes that the world has in a layer's cells, as `arrayLayer` takes them. */
export function solidCells(world, { layer }) {
  const at = (column, row) => world.queryPoint({ x: column * 16 + 8, y: row * 16 + 8 })[0]?.tile ?? '.';
  return layer.data.map((tiles, row) => tiles.map((_, column) => at(column, row)).join(''));
}

/** How many of the screen's pixels are drawn, and how many are drawn or solid but not both. */
export function compareWithArt(world) {
  frames();
  const context = new OffscreenCanvas(200, 100).getContext('2d');
  context.drawImage(game.canvas, 0, 0);
  const { data } = context.getImageData(0, 0, 200, 100);
  const found = { drawn: 0, wrong: 0 };
  for (let i = 0; i < 200 * 100; i++) {
    const isDrawn = data[4 * i] > 127;
    const isSolid = world.queryPoint({ x: (i % 200) + 0.5, y: Math.floor(i / 200) + 0.5 }).length > 0;
    found.drawn += Number(isDrawn);
    found.wrong += Number(isDrawn !== isSolid);
  }
  return found;
}

export function messageOf(call) {
  try {
    call();
  } catch (error) {
    return error.message;
  }
}
