// Keeps a world's tiles the same as the colliding tiles of a Phaser tilemap.
import { Solid2dError } from 'solid2d';
import type { Collider, Direction, Rect, TileDef, TileLayer, TileLayerDef, World } from 'solid2d';
import { editListeners } from './phaser_edits.js';
import { partsOf } from './phaser_tiles.js';
import type {
  Grid,
  PhaserEvents,
  PhaserLayerData,
  PhaserTile,
  PhaserTilemap,
  PhaserTilemapLayer,
} from './phaser_tiles.js';

export type TileFilter = Pick<TileLayerDef, 'layer' | 'mask'>;

/** A tile's id is its index, plus this for each earlier way in which that index has been laid. */
const variantStep = 2 ** 22;
/** In the order of their bits. */
const sides: Direction[] = ['up', 'down', 'left', 'right'];
const allSides = 15;

const sources = new WeakMap<TileLayer, PhaserLayerData>();

/** The Phaser layer that a tile came from, if it came from one. */
export function sourceOf({ tileLayer }: Collider): PhaserLayerData | undefined {
  return tileLayer ? sources.get(tileLayer) : undefined;
}

function sidesOf(tile: PhaserTile | null | undefined): number {
  return tile && tile.index >= 0
    ? (tile.collideUp ? 1 : 0) | (tile.collideDown ? 2 : 0) | (tile.collideLeft ? 4 : 0) | (tile.collideRight ? 8 : 0)
    : 0;
}

function gridOf(data: PhaserLayerData): Grid {
  const { tilemapLayer, baseTileWidth, baseTileHeight } = data;
  const { x, y, scaleX, scaleY } = tilemapLayer ?? { x: data.x, y: data.y, scaleX: 1, scaleY: 1 };
  const tileSize = { x: baseTileWidth * scaleX, y: baseTileHeight * scaleY };
  return { origin: { x, y }, tileSize, scale: { x: scaleX, y: scaleY } };
}

/** The colliders of each way in which a layer's tiles lie. Cells that lie alike get the very same list. */
class Palette {
  readonly #byRotation = new Map<number, Map<number, readonly TileDef[]>>();
  readonly #variants = new Map<number, number>();

  constructor(
    private readonly data: PhaserLayerData,
    readonly grid = gridOf(data),
  ) {}

  partsAt(column: number, row: number): readonly TileDef[] | undefined {
    const tile = this.data.data[row][column];
    const blocked = this.#blockedSides(column, row);
    return tile && blocked !== 0 ? this.#partsOf(tile, blocked) : undefined;
  }

  /** Of the tiles that `putTileAt` would make collide. A bad one is an error only when it is put somewhere. */
  foreseenParts(): (readonly TileDef[] | undefined)[] {
    const sample = this.data.data.find((row) => row.some(Boolean))?.find(Boolean) ?? null;
    return this.data.collideIndexes.map((index) => {
      const upright = { index, rotation: 0, flipX: false, flipY: false, properties: {} };
      try {
        return index >= 0
          ? this.#partsOf(Object.assign(Object.create(sample) as PhaserTile, upright), allSides)
          : undefined;
      } catch {
        return undefined;
      }
    });
  }

  #partsOf(tile: PhaserTile, blocked: number): readonly TileDef[] | undefined {
    const known = this.#byRotation.get(tile.rotation) ?? new Map<number, readonly TileDef[]>();
    const key = tile.index * 64 + blocked * 4 + (tile.flipX ? 2 : 0) + (tile.flipY ? 1 : 0);
    if (!known.has(key)) {
      const named = sides.filter((_, bit) => blocked & (1 << bit));
      const parts = partsOf(tile, named, this.data.name, this.grid);
      const defs = parts.map((part) => ({ ...part, id: this.#newId(tile.index) }));
      this.#byRotation.set(tile.rotation, known.set(key, defs));
    }
    return known.get(key);
  }

  /** As in Arcade, a row of tiles that are open below has no walls between them. */
  #blockedSides(column: number, row: number): number {
    const { data } = this.data;
    const own = sidesOf(data[row][column]);
    if (own === allSides || (own & (own - 1)) === 0) {
      return own;
    }
    const neighbours = [data[row - 1]?.[column], data[row + 1]?.[column], data[row][column - 1], data[row][column + 1]];
    return neighbours.reduce((left, tile, bit) => (sidesOf(tile) ? left & ~(1 << bit) : left), own);
  }

  #newId(index: number): number {
    const variant = this.#variants.get(index) ?? (index === 0 ? 1 : 0);
    this.#variants.set(index, variant + 1);
    return index + variant * variantStep;
  }
}

/** One of the world's tile layers, and the tiles that it was made with. */
interface Sheet {
  tiles: Set<TileDef>;
  layer?: TileLayer;
}

/**
 * A world's tile layer has one collider in a cell, and cannot learn new tiles. So the first sheet, which the game may
 * hold, has the tiles that were there or could be foreseen at the start. Others go on the second, and the other sides
 * of a tile on those after. Each of these is made again when it needs a new tile.
 */
export class LiveLayer {
  #palette: Palette;
  #cells: (readonly TileDef[] | undefined)[];
  #sheets: Sheet[] = [];
  #hasBeenDrawn = false;
  readonly #events: PhaserEvents | undefined;

  /** Reads the tiles, and leaves the world as it is. */
  constructor(
    private readonly world: World,
    private readonly map: PhaserTilemap,
    readonly data: PhaserLayerData,
    private readonly filter: TileFilter,
  ) {
    this.#events = map.scene?.sys.events;
    this.#palette = new Palette(data);
    this.#cells = this.#readAll();
  }

  get mayCollide(): boolean {
    return this.data.collideIndexes.length > 0 || this.#cells.some(Boolean);
  }

  get tileLayer(): TileLayer | undefined {
    return this.#sheets[0]?.layer;
  }

  start(): void {
    this.#build();
    this.#editable().forEach((target) => editListeners(target).add(this.#onEdit));
    this.#events?.on('preupdate', this.#onFrame);
    this.data.tilemapLayer?.once('destroy', this.#stop);
    this.#events?.on('shutdown', this.#stop);
  }

  /** Stops following, and takes the tiles out of the world. */
  remove(): void {
    this.#stop();
    this.#sheets.splice(0).forEach((sheet) => this.#removeSheet(sheet));
  }

  readonly #stop = (): void => {
    this.#editable().forEach((target) => editListeners(target).delete(this.#onEdit));
    this.#events?.off('preupdate', this.#onFrame);
    this.#events?.off('shutdown', this.#stop);
  };

  readonly #onEdit = ({ x, y, width, height }: Rect): void => {
    if (this.#isWanted()) {
      // The sides of the neighbours may change too. Phaser moves an area that starts outside the map into it.
      const [left, top] = [Math.max(0, Math.floor(x)), Math.max(0, Math.floor(y))];
      for (let row = Math.max(0, top - 1); row < Math.min(this.data.height, top + height + 1); row++) {
        for (let column = Math.max(0, left - 1); column < Math.min(this.data.width, left + width + 1); column++) {
          this.#refresh(column, row);
        }
      }
    }
  };

  /** Writing to a tile's fields calls no method, so all are read again once, and after that those in sight. */
  readonly #onFrame = (): void => {
    if (!this.#isWanted()) {
      return;
    }
    if (JSON.stringify(gridOf(this.data)) !== JSON.stringify(this.#palette.grid)) {
      this.#palette = new Palette(this.data);
      this.#cells = this.#readAll();
      this.#sheets.splice(0).forEach((sheet) => this.#removeSheet(sheet));
      this.#build();
    } else if (this.#hasBeenDrawn) {
      this.data.tilemapLayer?.culledTiles?.forEach(({ x, y }) => this.#refresh(x, y));
    } else {
      this.#onEdit({ x: 0, y: 0, width: Infinity, height: Infinity });
    }
    this.#hasBeenDrawn = true;
  };

  #editable(): object[] {
    return this.data.tilemapLayer ? [this.map, this.data.tilemapLayer] : [this.map];
  }

  /** The game may have removed the layer that it was given, or disposed of the world. */
  #isWanted(): boolean {
    const { tileLayer, world } = this;
    const isWanted = tileLayer ? world.hasTileLayer(tileLayer) : !world.isDisposed;
    if (!isWanted) {
      this.remove();
    }
    return isWanted;
  }

  #readAll(): (readonly TileDef[] | undefined)[] {
    return this.data.data.flatMap((tiles, row) => tiles.map((_, column) => this.#palette.partsAt(column, row)));
  }

  #build(): void {
    const foreseen = this.#cells.some(Boolean) ? this.#palette.foreseenParts() : [];
    const kinds = [...new Set(this.#cells.concat(foreseen))].filter((parts) => parts !== undefined);
    const tiles = (place: number) => new Set(kinds.flatMap((parts) => parts[place] ?? []));
    this.#sheets = [tiles(0), new Set<TileDef>(), tiles(1), tiles(2)].map((each) => ({ tiles: each }));
    this.#sheets.filter((sheet) => sheet.tiles.size > 0).forEach((sheet) => this.#makeSheet(sheet));
  }

  #partOn(sheet: Sheet, parts: readonly TileDef[] | undefined): TileDef | undefined {
    const index = this.#sheets.indexOf(sheet);
    if (!parts || index > 1) {
      return parts?.[index - 1];
    }
    return this.#sheets[0].tiles.has(parts[0]) === (index === 0) ? parts[0] : undefined;
  }

  #makeSheet(sheet: Sheet): void {
    const { name, width: columns } = this.data;
    const { origin, tileSize } = this.#palette.grid;
    const cells = this.#cells.map((parts) => this.#partOn(sheet, parts)?.id ?? 0);
    const made = this.world.addTileLayer({
      name,
      columns,
      cells,
      origin,
      tileSize,
      tiles: [...sheet.tiles],
      ...this.filter,
    });
    this.#removeSheet(sheet);
    sheet.layer = made.groupVariants(variantStep);
    sources.set(made, this.data);
  }

  #removeSheet({ layer }: Sheet): void {
    if (layer && this.world.hasTileLayer(layer)) {
      this.world.removeTileLayer(layer);
    }
  }

  #refresh(column: number, row: number): void {
    const index = row * this.data.width + column;
    const [before, now] = [this.#cells[index], this.#palette.partsAt(column, row)];
    if (before === now) {
      return;
    }
    this.#cells[index] = now;
    for (const sheet of this.#sheets) {
      const part = this.#partOn(sheet, now);
      // A restore removes the layers that its snapshot did not have.
      const layer = sheet.layer && this.world.hasTileLayer(sheet.layer) ? sheet.layer : undefined;
      if (part && !(layer && sheet.tiles.has(part))) {
        sheet.tiles.add(part);
        this.#makeSheet(sheet);
      } else if (layer && part !== this.#partOn(sheet, before)) {
        this.world.setTile(layer, { column, row }, part?.id ?? 0);
      }
    }
  }
}

export function followTilemap(
  world: World,
  source: PhaserTilemap | PhaserTilemapLayer,
  filter: TileFilter,
): LiveLayer[] {
  const { layers, layer, tilemap } = (source ?? {}) as Partial<PhaserTilemap & PhaserTilemapLayer>;
  const all = layers ?? (tilemap && layer && [layer]);
  if (!all) {
    throw new Solid2dError('badArgument', 'map must be a Tilemap, or a layer that its createLayer made');
  }
  for (const key of Object.keys(filter).filter((each) => each !== 'layer' && each !== 'mask')) {
    throw new Solid2dError('badArgument', `filter has no option '${key}'; the known ones are layer, mask`);
  }
  const orthogonal = 0;
  if (all.some((data) => data.orientation !== orthogonal)) {
    throw new Solid2dError('badArgument', 'map is not orthogonal: read its file with loadLevel instead');
  }
  const live = all.map((data) => new LiveLayer(world, tilemap ?? (source as PhaserTilemap), data, filter));
  if (!live.some((each) => each.mayCollide)) {
    throw new Solid2dError('badArgument', 'map has no colliding tile: first call setCollisionByProperty or the like');
  }
  try {
    live.forEach((each) => each.start());
  } catch (error) {
    live.forEach((each) => each.remove());
    throw error;
  }
  return live;
}

/**
 * Adds the colliding tiles of a map or of one layer, as set by `setCollision` and its like, and follows later edits.
 * A tile uses the shapes drawn on it in Tiled, and blocks from the sides on which it collides. Returns a tile layer for
 * each layer that has such tiles now. Remove that from the world to be rid of them.
 */
export function addTilemap(
  world: World,
  map: PhaserTilemap | PhaserTilemapLayer,
  filter: TileFilter = {},
): TileLayer[] {
  return followTilemap(world, map, filter).flatMap(({ tileLayer }) => tileLayer ?? []);
}
