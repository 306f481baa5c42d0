// Gives sprites bodies, and keeps them where those are.
import { baseline, Shape, Solid2dError } from 'solid2d';
import type { Body, BodyDef, FixedStep, Rect, Vec2, World } from 'solid2d';

/** A Sprite, an Image, a Rectangle or the like. */
export interface PhaserSprite {
  x: number;
  y: number;
  name: string;
  depth: number;
  angle?: number;
  active?: boolean;
  visible?: boolean;
  getBounds(): Rect;
  once(event: 'destroy', listener: () => void): unknown;
  setTint?(color: number): unknown;
}

export interface SpriteBindingsOptions {
  /** Sets each sprite's `depth` to its body's baseline, as top-down games need. */
  ySort?: boolean;
}

/** From the sprite's position. */
function boundsOf(sprite: PhaserSprite): Rect {
  if (typeof (sprite as Partial<PhaserSprite> | null)?.getBounds !== 'function') {
    throw new Solid2dError('badArgument', 'sprite must be a Sprite, an Image or another game object with getBounds()');
  }
  const { x, y, width, height } = sprite.getBounds();
  return { x: x - sprite.x, y: y - sprite.y, width, height };
}

/** A body that turns needs the outline from before the turn. */
function outlineOf(sprite: PhaserSprite, turns: boolean): Shape {
  const angle = turns && sprite.angle;
  if (angle) {
    sprite.angle = 0;
  }
  const { x, y, width, height } = boundsOf(sprite);
  if (angle) {
    sprite.angle = angle;
  }
  return Shape.box(x, y, width, height);
}

/**
 * A box at the bottom centre of the sprite's picture, wherever its origin is. The size is in world pixels, and by
 * default 5/8 of the picture's width and 1/4 of its height, which suits a top-down game.
 */
export function footprint(sprite: PhaserSprite, width?: number, height?: number): Shape {
  const picture = boundsOf(sprite);
  const usual = Shape.spriteFootprint({ x: picture.width, y: picture.height }).bounds;
  width ??= usual.width;
  height ??= usual.height;
  return Shape.box(picture.x + (picture.width - width) / 2, picture.y + picture.height - height, width, height);
}

interface Binding {
  body: Body;
  offset: Vec2;
  /** The body was made by `add`. */
  isOwn: boolean;
  turns: boolean;
}

/** Keeps sprites where their bodies are. */
export class SpriteBindings {
  /** Sets each sprite's `depth` to its body's baseline. */
  ySort: boolean;
  readonly #bound = new Map<PhaserSprite, Binding>();
  readonly #watched = new WeakSet<PhaserSprite>();
  readonly #world: World;

  constructor(world: World, options: SpriteBindingsOptions = {}) {
    const { ySort = false, ...others } = options;
    for (const key in others) {
      throw new Solid2dError('badArgument', `options has no option '${key}'; the known one is ySort`);
    }
    this.#world = world;
    this.ySort = ySort;
  }

  /**
   * Makes a body where the sprite is, with the sprite as its userData. By default it is static, and covers it. It takes
   * the place of one that an earlier call made for the sprite, unless that is its `parent`.
   */
  add(sprite: PhaserSprite, def: Partial<BodyDef> = {}): Body {
    const turns = def.angle !== undefined || def.angularVelocity !== undefined;
    const shape = def.shape ?? outlineOf(sprite, turns);
    const from = def.parent?.position ?? { x: 0, y: 0 };
    const position = { x: sprite.x - from.x, y: sprite.y - from.y };
    const angle = turns ? sprite.angle : undefined;
    const body = this.#world.add({ position, angle, name: sprite.name, userData: sprite, ...def, shape });
    if (!def.parent || def.parent !== this.bodyOf(sprite)) {
      this.#bind(sprite, { body, offset: { x: 0, y: 0 }, isOwn: true, turns });
    }
    return body;
  }

  /** The sprite follows the body, `offset` px from its position. Destroying the sprite removes the body. */
  bind(sprite: PhaserSprite, body: Body, offset: Vec2 = { x: 0, y: 0 }): Body {
    const before = this.#bound.get(sprite);
    this.#bind(sprite, before?.body === body ? { ...before, offset } : { body, offset, isOwn: false, turns: false });
    return body;
  }

  /** Parts the sprite from its body, and leaves both as they are. */
  unbind(sprite: PhaserSprite): void {
    this.#bound.delete(sprite);
  }

  /** Removes the sprite's body, if it has one, and leaves the sprite. */
  remove(sprite: PhaserSprite): void {
    this.#removeBody(this.bodyOf(sprite));
    this.unbind(sprite);
  }

  bodyOf(sprite: PhaserSprite): Body | undefined {
    return this.#bound.get(sprite)?.body;
  }

  /** Call it at the end of each update. With a clock, sprites go between their bodies' last two positions. */
  sync(clock?: FixedStep): void {
    for (const [sprite, binding] of this.#bound) {
      if (this.#world.contains(binding.body)) {
        this.#place(sprite, binding, clock);
      }
    }
  }

  #bind(sprite: PhaserSprite, binding: Binding): void {
    const before = this.#bound.get(sprite);
    this.#place(sprite, binding);
    this.#bound.set(sprite, binding);
    if (before?.isOwn && binding.isOwn && before.body !== binding.body) {
      this.#removeBody(before.body);
    }
    if (!this.#watched.has(sprite)) {
      this.#watched.add(sprite);
      sprite.once('destroy', () => this.remove(sprite));
    }
  }

  #removeBody(body: Body | undefined): void {
    if (body && this.#world.contains(body)) {
      this.#world.remove(body);
    }
  }

  #place(sprite: PhaserSprite, { body, offset, turns }: Binding, clock?: FixedStep): void {
    const { x, y } = clock ? clock.position(this.#world, body) : body.position;
    sprite.x = x + offset.x;
    sprite.y = y + offset.y;
    if (turns) {
      sprite.angle = body.angle;
    }
    const depth = this.ySort ? baseline(this.#world, body) : sprite.depth;
    // Any assignment makes Phaser sort the whole scene again.
    if (depth !== sprite.depth) {
      sprite.depth = depth;
    }
  }
}
