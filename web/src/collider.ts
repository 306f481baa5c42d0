// What a world is made of: bodies and tiles.
import type { Body, TileLayer } from './body.js';
import type { Direction, Shape, Vec2 } from './geometry.js';

/** Two things interact when each one's `mask` has a bit of the other's `layer`. */
export const allLayers = 0xffffffff;

export type Property = boolean | number | string;
export type Properties = Readonly<Record<string, Property>>;

/** `step` moves kinematic and dynamic bodies, and the game moves characters and triggers. */
export type BodyType = 'none' | 'static' | 'kinematic' | 'dynamic' | 'character' | 'trigger';

/** What becomes of the rest of a move after a hit. `perAxis` moves along x and then along y. */
export type Response = 'slide' | 'perAxis' | 'stop' | 'bounce';

export type ColliderKind = 'none' | 'solid' | 'oneWay' | 'ladder' | 'trigger';

/** What `World.change` can alter. */
export interface BodyChange {
  /** `static` at first. */
  type?: BodyType;
  name?: string;
  /** Any value. */
  userData?: unknown;
  /** 1 at first. */
  layer?: number;
  /** All layers at first. */
  mask?: number;
  /** Layers that this body passes through and hears of, as if they were triggers. */
  reportMask?: number;
  /** Static and kinematic bodies: blocks only what comes from the side that `oneWayDirection` points to. */
  oneWay?: boolean;
  /** The world's `up` if null. */
  oneWayDirection?: Direction | null;
  /** Static and kinematic bodies: blocks nothing, and runners can climb it. */
  ladder?: boolean;
  /** px/s. Carries what stands on it: a conveyor. */
  surfaceVelocity?: Vec2;
  /** Dynamic bodies: characters shove it. */
  pushable?: boolean;
  /** Dynamic bodies. */
  gravityScale?: number;
  /** Dynamic bodies: px/s along their gravity. */
  maxFallSpeed?: number;
  /** Dynamic bodies: what a hit on a solid does. */
  response?: Response;
  /** px from the bottom of the shape down to the baseline that y-sorting uses. */
  sortOffset?: number;
}

export interface BodyDef extends BodyChange {
  shape: Shape;
  /** In the world, or from the `parent` if there is one. */
  position?: Vec2;
  /** px/s */
  velocity?: Vec2;
  /** Triggers: a body to follow, and to be removed with. */
  parent?: Body | null;
}

export interface Cell {
  readonly column: number;
  readonly row: number;
}

/** What one tile id means in a layer made from an array. */
export interface TileDef {
  id: number;
  /** `solid` by default. */
  kind?: ColliderKind;
  /** From the cell's top left; the whole cell by default. */
  shape?: Shape;
  oneWayDirection?: Direction;
  /** Each cell is a trigger (coins), not all together (lava). */
  triggerPerCell?: boolean;
  properties?: Properties;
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
