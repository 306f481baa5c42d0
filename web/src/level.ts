// A level as its author saved it, in one model for every format. Coordinates are world pixels.
import type { Body, TileLayer } from './body.js';
import type { Cell, Properties } from './collider.js';
import type { Rect, Vec2 } from './geometry.js';
import { core, own } from './internal/core.js';
import { layerKinds } from './internal/names.js';
import { readCell, readObject, readProperties } from './internal/readers.js';
import { Args, Reply } from './internal/wire.js';
import { badArgument, mustBe, rect } from './internal/writers.js';

export interface LevelPlacement {
  offset?: Vec2;
  /** Of all the level's colliders. */
  layer?: number;
  mask?: number;
  /** Another `layer` for the colliders on the level's layers of these names. */
  layerByName?: Readonly<Record<string, number>>;
}

export interface AddedLevel {
  /** What each of the level's `objects` became; null for one with no collider. */
  readonly bodies: readonly (Body | null)[];
  readonly tileLayers: readonly TileLayer[];
}

/** A Tiled object, an LDtk entity, or a tilemap-editor object or node. */
export interface LevelObject {
  readonly id: string;
  readonly name: string;
  readonly className: string;
  readonly layer: string;
  /** Where feet go: a point, or the bottom centre of an area. Its body has this position. */
  readonly position: Vec2;
  readonly bounds: Rect;
  /** Nested values are flattened, as `loot.0` or `door.locked`. */
  readonly properties: Properties;
  /** For each property that points at objects of this level, their indices in `objects`. */
  readonly references: Readonly<Record<string, readonly number[]>>;
  /** The points of a polyline or polygon, or the centres of the cells in an LDtk entity's point fields. */
  readonly path: readonly Vec2[];
}

/** `values` is an LDtk IntGrid. */
export type LayerKind = 'tiles' | 'values' | 'objects' | 'image';

export interface LevelLayer {
  readonly name: string;
  readonly className: string;
  readonly kind: LayerKind;
  /** A hidden layer can still be solid. */
  readonly visible: boolean;
  readonly opacity: number;
  /** As saved. Neither sprites nor colliders apply it. */
  readonly parallax: Vec2;
  readonly properties: Properties;
}

export interface LevelImage {
  /** From the same place as the path that the level was loaded from, and not percent-encoded. */
  readonly path: string;
  /** 0xRRGGBB: pixels of this colour are not drawn. */
  readonly transparentColor: number | null;
}

/** One picture: the top left of `source` goes to `origin`, and its top and left sides along `xEdge` and `yEdge`. */
export interface Sprite {
  /** In `images`; -1 for a patch of plain `color`. */
  image: number;
  /** In the image's pixels. */
  source: Rect;
  origin: Vec2;
  xEdge: Vec2;
  yEdge: Vec2;
  opacity: number;
  /** 0xRRGGBB, to multiply the image by. */
  color: number;
  /** In `layers`. */
  layer: number;
  /** In `objects`; -1 if it is not an object's. */
  object: number;
  /** The id that colliders report; 0 if it is not a tile. */
  tile: number;
  cell: Cell;
  /** The y of its foot, to sort by. */
  baseline: number;
}

function readLayer(reply: Reply): LevelLayer {
  return {
    name: reply.text(),
    className: reply.text(),
    kind: reply.choice(layerKinds),
    visible: reply.flag(),
    opacity: reply.number(),
    parallax: reply.point(),
    properties: readProperties(reply),
  };
}

function readSprite(reply: Reply): Sprite {
  return {
    image: reply.integer(),
    source: reply.rect(),
    origin: reply.point(),
    xEdge: reply.point(),
    yEdge: reply.point(),
    opacity: reply.number(),
    color: reply.integer(),
    layer: reply.integer(),
    object: reply.integer(),
    tile: reply.number(),
    cell: readCell(reply),
    baseline: reply.number(),
  };
}

function freezeDeeply(value: unknown): void {
  if (typeof value === 'object' && value !== null) {
    Object.values(Object.freeze(value)).forEach(freezeDeeply);
  }
}

/** What `loadLevel` gives. Immutable. */
export class Level {
  /** An LDtk level's identifier; otherwise its file's name, without the extension. */
  readonly name: string;
  readonly bounds: Rect;
  /** The size of a cell's box. */
  readonly tileSize: Vec2;
  readonly properties: Properties;
  readonly objects: readonly LevelObject[];
  readonly warnings: readonly string[];
  /** From back to front, with groups flattened. */
  readonly layers: readonly LevelLayer[];
  readonly images: readonly LevelImage[];
  /** 0xRRGGBB, if the author chose one. */
  readonly backgroundColor: number | null;
  readonly #address: number;

  /** @internal */
  constructor(reply: Reply) {
    if (!(reply instanceof Reply)) {
      throw badArgument('a Level comes from loadLevel');
    }
    const color = () => reply.optional(() => reply.integer());
    this.name = reply.text();
    this.bounds = reply.rect();
    this.tileSize = reply.point();
    this.properties = readProperties(reply);
    this.objects = reply.list(() => readObject(reply));
    this.warnings = reply.list(() => reply.text());
    this.layers = reply.list(() => readLayer(reply));
    this.images = reply.list(() => ({ path: reply.text(), transparentColor: color() }));
    this.backgroundColor = color();
    this.#address = own(this, reply.number());
    freezeDeeply(this);
  }

  /** Where the player's feet go. Throws if no object is named or classed as a spawn. */
  get spawn(): Vec2 {
    return Object.freeze(Args.begin().ask(core.spawn, this.#address).point());
  }

  /** The visible art that reaches into `view`, from back to front. */
  sprites(view: Rect): Sprite[] {
    const reply = rect(Args.begin(), 'view', view).ask(core.sprites, this.#address);
    return reply.list(() => readSprite(reply));
  }

  /** @internal */
  static addressOf(level: unknown): number {
    if (typeof level !== 'object' || level === null || !(#address in level)) {
      throw mustBe('level', 'a Level, from loadLevel', level);
    }
    return level.#address;
  }
}
