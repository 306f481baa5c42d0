// solid2d/phaser. Phaser is not imported: the types here name the little of it that is used.
export { drawDebug, markGhosts, type PhaserGraphics } from './phaser_debug.js';
export type { Contact, PairCallback, Party } from './phaser_pairs.js';
export { SolidPlugin, type Layers, type SpriteDef } from './phaser_plugin.js';
export { footprint, SpriteBindings, type PhaserSprite, type SpriteBindingsOptions } from './phaser_sprites.js';
export type { PhaserTile, PhaserTilemap, PhaserTilemapLayer } from './phaser_tiles.js';
export { addTilemap } from './phaser_tilemap.js';
