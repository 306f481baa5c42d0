// The pictures and the level, which the Arcade game and its port share. There is no physics here.

const rows = [
  '#..................#',
  '#..................#',
  '#................c.#',
  '#......c........####',
  '#.....===..........#',
  '#..................#',
  '#.......B..........#',
  '#.@..c..B...s#.....#',
  '##############..####',
  '####################',
];
export const [brick, plank] = [1, 2];
export const start = { x: 40, y: 120 };

/** @param {Phaser.Scene} scene */
function paintTextures(scene) {
  const pen = scene.make.graphics({}, false);
  pen.fillStyle(0x47425c).fillRect(0, 0, 16, 16).fillStyle(0x7a7494).fillRect(1, 1, 14, 14);
  pen.fillStyle(0x5c2f28).fillRect(16, 0, 16, 16).fillStyle(0xc0653f).fillRect(17, 1, 14, 6).fillRect(17, 9, 14, 6);
  pen.fillStyle(0xd9a441).fillRect(32, 0, 16, 4).generateTexture('tiles', 48, 16).clear();
  pen.fillStyle(0xe04e4e).fillRoundedRect(0, 0, 12, 16, 4).fillStyle(0xffffff).fillRect(7, 4, 3, 3);
  pen.generateTexture('hero', 12, 16).clear();
  pen.fillStyle(0x74b357).fillRoundedRect(0, 0, 14, 16, 5).generateTexture('slime', 14, 16).clear();
  pen.fillStyle(0xffd95a).fillCircle(4, 4, 4).generateTexture('coin', 8, 8).clear();
  pen.fillStyle(0xffffff).fillRect(0, 0, 4, 2).generateTexture('shot', 4, 2).clear();
  pen.fillStyle(0x6fb7ff).fillRect(0, 0, 30, 6).generateTexture('lift', 30, 6).destroy();
}

/** @param {Phaser.Scene} scene */
export function buildScenery(scene) {
  paintTextures(scene);
  scene.cameras.main.setZoom(3).centerOn(160, 80).setBackgroundColor(0x241f3d);
  const data = rows.map((text) => [...text].map((letter) => '#B='.indexOf(letter)));
  const map = scene.make.tilemap({ data, tileWidth: 16, tileHeight: 16 });
  const tiles = map.addTilesetImage('tiles') ?? [];
  const ground = /** @type {Phaser.Tilemaps.TilemapLayer} */ (map.createLayer(0, tiles));
  ground.setCollision([0, brick]);
  ground.forEachTile((tile) => tile.index === plank && tile.setCollision(false, false, true, false));

  const place = (/** @type {string} */ letter, /** @type {string} */ texture) =>
    rows.flatMap((text, row) =>
      [...text].flatMap((each, x) => (each === letter ? scene.add.sprite(x * 16 + 8, row * 16 + 8, texture) : [])),
    );
  const lift = scene.add.image(240, 131, 'lift');
  scene.tweens.add({ targets: lift, y: 51, duration: 2000, hold: 500, repeatDelay: 1000, yoyo: true, repeat: -1 });
  return {
    ground,
    lift,
    hero: place('@', 'hero')[0],
    coins: scene.add.group(place('c', 'coin')),
    slimes: scene.add.group(place('s', 'slime')),
    shots: scene.add.group({ defaultKey: 'shot', maxSize: 3 }),
    keys: /** @type {Phaser.Input.Keyboard.KeyboardPlugin} */ (scene.input.keyboard).createCursorKeys(),
  };
}

/** @param {ReturnType<typeof buildScenery>} scenery */
export function showStatus({ hero, coins, slimes, ground }) {
  const bricks = ground.filterTiles((/** @type {Phaser.Tilemaps.Tile} */ tile) => tile.index === brick).length;
  const left = `coins ${coins.getLength()} · slimes ${slimes.getLength()} · bricks ${bricks}`;
  const status = /** @type {HTMLOutputElement} */ (document.querySelector('output'));
  status.textContent = `x ${hero.x.toFixed(1)} · y ${hero.y.toFixed(1)} · ${left}`;
}

export const config = { width: 960, height: 480, pixelArt: true, banner: false, audio: { noAudio: true } };
