// What a world is made of: bodies and tiles.
import type { Body, TileLayer } from './body.js';
import type { ColliderKind, TileDef } from './generated/types.js';
import type { Vec2 } from './geometry.js';

/** Two things interact when each one's `mask` has a bit of the other's `layer`. */
export const allLayers = 0xffffffff;

export type Property = boolean | number | string;
export type Properties = Readonly<Record<string, Property>>;

export interface Cell {
  readonly column: number;
  readonly row: number;
}

export interface TileLayerDef {
  /** Needed unless `cells` is a list of rows. */
  columns?: number;
  /** Tile ids, which are copied: rows, or all in one array. 0 is empty, and an id not in `tiles` is a solid cell. */
  cells: ArrayLike<number> | readonly (readonly number[])[];
  name?: string;
  /** 16 by 16 px by default. */
  tileSize?: Vec2 | number;
  /** The top left of cell (0, 0). */
  origin?: Vec2;
  tiles?: readonly TileDef[];
  layer?: number;
  mask?: number;
}

/** Names a body or a tile, in every hit, event and query. `World.name`, `properties` and `rule` say more of it. */
export interface Collider {
  /** Null for a tile. */
  body: Body | null;
  /** Null for a body, as is `cell`. */
  tileLayer: TileLayer | null;
  cell: Cell | null;
  /** The tile's id, or 0. */
  tile: number;
  kind: ColliderKind;
  /** The body's. */
  userData: unknown;
}

export interface BodyCollider extends Collider {
  body: Body;
}
