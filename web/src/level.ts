// A level as its author saved it, in one model for every format. Coordinates are world pixels.
import type { Body, TileLayer } from './body.js';
import type { Cell, Properties } from './collider.js';
import { readLevelAdvice, readLevelImage, readLevelLayer, readLevelObject, readSprite } from './generated/codecs.js';
import { ColliderKind as kinds } from './generated/enums.js';
import type { ColliderKind, LevelAdvice, LevelImage, LevelLayer, LevelObject, Sprite } from './generated/types.js';
import { Shape, type Rect, type Vec2 } from './geometry.js';
import { core, own } from './internal/core.js';
import { readCell, readProperties } from './internal/readers.js';
import { aboutFiles } from './internal/spelling.js';
import { Args, Reply } from './internal/wire.js';
import { badArgument, mustBe, point, rect } from './internal/writers.js';
import { Runner } from './runner.js';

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
  readonly level: Level;
  readonly placement: Readonly<Required<LevelPlacement>>;
}

export interface RestoreOptions {
  /** Those that the game has loaded. The snapshot's levels are taken from these, and from those that the world has. */
  levels?: readonly Level[];
  /** Lets a level stand in for the one of its name, though its colliders differ. */
  allowEdited?: boolean;
}

/** @internal A tile, an IntGrid value or an object. */
export interface LevelThing {
  layer: LevelLayer;
  /** In `Level.objects`. */
  object: number | null;
  cell: Cell;
  tile: number;
  bounds: Rect;
  /** Those that pick it, from the narrowest to its whole layer. */
  selectors: string[];
  /** Its colliders, or why it has none, and then why any of its drawn shapes were left out. */
  outcomes: { kind: ColliderKind; ofShapes: boolean; rule: string }[];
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
  /** An LDtk level's iid; otherwise empty. */
  readonly id: string;
  /** The name of its world, in an LDtk project that has several. Each world is a space of its own. */
  readonly world: string;
  /** Its floor in an LDtk world. Levels at different depths may overlap. */
  readonly depth: number;
  readonly bounds: Rect;
  /** The size of a cell's box. */
  readonly tileSize: Vec2;
  readonly properties: Properties;
  readonly objects: readonly LevelObject[];
  readonly warnings: readonly string[];
  /** The rule that its first warning suggests, if any. */
  readonly advice: LevelAdvice | null;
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
    this.name = reply.text();
    this.id = reply.text();
    this.world = reply.text();
    this.depth = reply.integer();
    this.bounds = reply.rect();
    this.tileSize = reply.point();
    this.properties = readProperties(reply);
    this.objects = reply.list(() => readLevelObject(reply));
    this.warnings = reply.list(() => aboutFiles(reply.text()));
    this.advice = reply.optional(() => readLevelAdvice(reply));
    this.layers = reply.list(() => readLevelLayer(reply));
    this.images = reply.list(() => readLevelImage(reply));
    this.backgroundColor = reply.optional(() => reply.integer());
    this.#address = own(this, reply.number());
    freezeDeeply(this);
  }

  /** Where the player's feet go. Throws if no object is named or classed as a spawn. */
  get spawn(): Vec2 {
    return Object.freeze(Args.begin().ask(core.spawn, this.#address).point());
  }

  /** A copy of the player's controller, if the rules file gives one. */
  get runner(): Runner | null {
    return Runner.ofLevel(this.#address);
  }

  /** The player's shape, if the rules file gives one. */
  get body(): Shape | null {
    const reply = Args.begin().ask(core.levelBody, this.#address);
    return reply.optional(() => Shape.read(reply));
  }

  /** The visible art that reaches into `view`, from back to front. */
  sprites(view: Rect): Sprite[] {
    const reply = rect(Args.begin(), 'view', view).ask(core.sprites, this.#address);
    return reply.list(() => readSprite(reply));
  }

  /** @internal What lies at a point, from front to back, and what the rules made of it. */
  thingsAt(at: Vec2): LevelThing[] {
    const reply = point(Args.begin(), 'point', at).ask(core.thingsAt, this.#address);
    return reply.list(() => ({
      layer: this.layers[reply.integer()],
      object: reply.optional(() => reply.integer()),
      cell: readCell(reply),
      tile: reply.number(),
      bounds: reply.rect(),
      selectors: reply.list(() => reply.text()),
      outcomes: reply.list(() => ({ kind: reply.choice(kinds), ofShapes: reply.flag(), rule: reply.text() })),
    }));
  }

  /** @internal Selectors for what is solid by a guess, which any `solid` selector would turn off. */
  get guessedSolids(): string[] {
    const reply = Args.begin().ask(core.guessedSolids, this.#address);
    return reply.list(() => reply.text());
  }

  /** @internal What the option `level` takes for this level, and for each of its file's. */
  get choices(): { chosen: string; all: string[] } {
    const reply = Args.begin().ask(core.levelChoices, this.#address);
    return { chosen: reply.text(), all: reply.list(() => reply.text()) };
  }

  /** @internal */
  static addressOf(level: unknown): number {
    if (typeof level !== 'object' || level === null || !(#address in level)) {
      throw mustBe('level', 'a Level, from loadLevel', level);
    }
    return level.#address;
  }
}
