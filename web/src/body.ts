import { readGround, readLevelObject, readMoveFlags } from './generated/codecs.js';
import type { Ground, LevelObject, MoveFlags } from './generated/types.js';
import type { Rect, Vec2 } from './geometry.js';
import { core, type Export } from './internal/core.js';
import type { Label, HandleTable } from './internal/handle_table.js';
import type { Reply } from './internal/wire.js';
import type { World } from './world.js';

/**
 * One object for each body, so `===` and `Map` work. Read it here, and change it through its world. Once it is
 * removed only `name` and `userData` can be read, until a `restore` brings it back.
 */
export class Body {
  readonly #handles: HandleTable;
  #label: Label;

  /** @internal */
  constructor(
    handles: HandleTable,
    readonly index: number,
    readonly generation: number,
  ) {
    this.#handles = handles;
    this.#label = { body: this, name: '', userData: undefined };
    Object.freeze(this);
  }

  get world(): World {
    return this.#handles.world;
  }

  /** A number to keep in a file beside a snapshot. `world.body` finds the body again, in any language. */
  get id(): number {
    return this.generation * 2 ** 24 + this.index;
  }

  get name(): string {
    return this.#label.name;
  }

  get userData(): unknown {
    return this.#label.userData;
  }

  set userData(userData: unknown) {
    this.world.change(this, { userData });
  }

  /** Frozen. To change it use `world.move` or `world.teleport`. */
  get position(): Vec2 {
    return Object.freeze(this.#ask(core.position).point());
  }

  /** px/s, frozen. To change it use `world.setVelocity`. */
  get velocity(): Vec2 {
    return Object.freeze(this.#ask(core.velocity).point());
  }

  /** Degrees, clockwise. To change it use `world.change`. */
  get angle(): number {
    return this.#ask(core.angle).number();
  }

  /** The rectangle around its shape, in the world. */
  get bounds(): Rect {
    return Object.freeze(this.#ask(core.bodyBounds).rect());
  }

  /** Null unless it is on a walkable surface and not leaving it. */
  get ground(): Ground | null {
    const reply = this.#ask(core.ground);
    return reply.flag() ? readGround(reply, this.#handles) : null;
  }

  /** The solids that a dynamic body's sweep met in the last step, as `move` would flag them. */
  get stepFlags(): MoveFlags {
    return readMoveFlags(this.#ask(core.stepFlags));
  }

  /** The level object that it was made from, if any. */
  get object(): LevelObject | null {
    const reply = this.#ask(core.object);
    return reply.flag() ? readLevelObject(reply) : null;
  }

  /** @internal */
  get label(): Label {
    return this.#label;
  }

  /** @internal */
  set label(label: Label) {
    this.#label = label;
  }

  #ask(run: Export): Reply {
    return this.#handles.about(this).ask(run);
  }
}

/** One object for each tile layer of a world. */
export class TileLayer {
  // Keeps TypeScript from taking a Body for one.
  declare private readonly isTileLayer: true;
  #variantStep = 0;

  /** @internal */
  constructor(
    readonly index: number,
    readonly generation: number,
  ) {
    Object.freeze(this);
  }

  /**
   * @internal Makes ids that differ by a multiple of `step` variants of one tile, which colliders report by the
   * remainder. In Phaser one index may lie several ways, and 0 is a tile like any other.
   */
  groupVariants(step: number): this {
    this.#variantStep = step;
    return this;
  }

  /** @internal */
  tileOf(id: number): number {
    return this.#variantStep ? id % this.#variantStep : id;
  }

  /** @internal That of the tile's first variant. */
  idOf(tile: unknown): unknown {
    return tile === 0 ? this.#variantStep : tile;
  }
}
