import { readImpact, readPenetration, readPiece } from './generated/codecs.js';
import type { Impact, Penetration, Piece } from './generated/types.js';
import { core, own, type Export } from './internal/core.js';
import { Args, facts, type Reply } from './internal/wire.js';
import { badArgument, list, mustBe, number, optional, point } from './internal/writers.js';

/** No position lies farther than this from the origin on either axis (px). */
export const maxCoordinate: number = facts.maxCoordinate;
/** No velocity or acceleration is greater than this on either axis (px/s, px/s²). */
export const maxSpeed: number = facts.maxSpeed;

/** x grows right and y grows down. */
export interface Vec2 {
  readonly x: number;
  readonly y: number;
}

/** An upright rectangle, by its top left corner and its size. */
export interface Rect extends Vec2 {
  readonly width: number;
  readonly height: number;
}

/** Unlike `Math.hypot`, these give the same bits in every browser. */
export const Vec2 = Object.freeze({
  dot: (a: Vec2, b: Vec2): number => a.x * b.x + a.y * b.y,
  length: (vector: Vec2): number => point(Args.begin(), 'vector', vector).ask(core.length).number(),
  /** Of length 1, or zero if the vector is. */
  normalized: (vector: Vec2): Vec2 => point(Args.begin(), 'vector', vector).ask(core.normalized).point(),
});

export const Rect = Object.freeze({
  center: ({ x, y, width, height }: Rect): Vec2 => ({ x: x + width / 2, y: y + height / 2 }),
  /** Touching is not overlapping. */
  overlaps: (a: Rect, b: Rect): boolean =>
    a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height,
});

const origin: Vec2 = { x: 0, y: 0 };
const points = list(point);
const optionalPoint = optional(point);
const fromTheCore = Symbol();

/** An outline in px, relative to the position of whatever has it. Immutable. One made from bad numbers throws. */
export class Shape {
  /** As the wire carries it: the address of its outline, if it has one, and then six numbers. */
  readonly #numbers: number[];

  private constructor(key: symbol, numbers: number[]) {
    if (key !== fromTheCore) {
      throw badArgument('make a shape with Shape.box, Shape.circle or the like');
    }
    this.#numbers = numbers;
    if (numbers[0] !== 0) {
      own(this, numbers[0]);
    }
  }

  static box(x: number, y: number, width: number, height: number): Shape {
    const args = number(number(Args.begin(), 'x', x), 'y', y);
    return make(core.box, number(number(args, 'width', width), 'height', height));
  }

  /** A box whose bottom centre is the position: where a character's feet are. */
  static footprint(width: number, height: number): Shape {
    return make(core.footprint, number(number(Args.begin(), 'width', width), 'height', height));
  }

  /** The footprint of a top-down sprite: a box at its foot, by default 5/8 of its width and 1/4 of its height. */
  static spriteFootprint(spriteSize: Vec2, share?: Vec2): Shape {
    return make(core.spriteFootprint, optionalPoint(point(Args.begin(), 'spriteSize', spriteSize), 'share', share));
  }

  static circle(radius: number, center: Vec2 = origin): Shape {
    return make(core.circle, point(number(Args.begin(), 'radius', radius), 'center', center));
  }

  static capsule(from: Vec2, to: Vec2, radius: number): Shape {
    return make(core.capsule, number(point(point(Args.begin(), 'from', from), 'to', to), 'radius', radius));
  }

  static segment(from: Vec2, to: Vec2): Shape {
    return make(core.segment, point(point(Args.begin(), 'from', from), 'to', to));
  }

  /** A filled outline: convex or concave, of either winding. */
  static polygon(corners: readonly Vec2[]): Shape {
    return make(core.polygon, points(Args.begin(), 'points', corners));
  }

  /** An open chain of segments. */
  static polyline(corners: readonly Vec2[]): Shape {
    return make(core.polyline, points(Args.begin(), 'points', corners));
  }

  /** Several shapes as one. */
  static compound(parts: readonly Shape[]): Shape {
    return make(core.compound, list(Shape.write)(Args.begin(), 'parts', parts));
  }

  get bounds(): Rect {
    return Object.freeze(Shape.write(Args.begin(), 'this', this).ask(core.shapeBounds).rect());
  }

  get pieces(): Piece[] {
    const reply = Shape.write(Args.begin(), 'this', this).ask(core.shapePieces);
    return reply.list(() => readPiece(reply));
  }

  /** @internal */
  static write(this: void, args: Args, name: string, value: unknown): Args {
    if (typeof value !== 'object' || value === null || !(#numbers in value)) {
      throw mustBe(name, 'a Shape, such as Shape.box(0, 0, 16, 16)', value);
    }
    for (const part of value.#numbers) {
      args.put(part);
    }
    return args;
  }

  /** @internal */
  static read(reply: Reply): Shape {
    const next = () => reply.number();
    return new Shape(fromTheCore, [next(), next(), next(), next(), next(), next(), next()]);
  }
}

function make(run: Export, args: Args): Shape {
  return Shape.read(args.ask(run));
}

function placed(args: Args, name: string, shape: Shape, position: Vec2): Args {
  return point(Shape.write(args, name, shape), `${name}Position`, position);
}

/** Null if the shapes are apart or only touch. */
export function overlap(a: Shape, aPosition: Vec2, b: Shape, bPosition: Vec2): Penetration | null {
  const reply = placed(placed(Args.begin(), 'a', a, aPosition), 'b', b, bPosition).ask(core.overlap);
  return reply.flag() ? readPenetration(reply) : null;
}

/** Moves `a` by `delta`. Null if it misses or only grazes `b`. If it starts inside, it hits at time 0. */
export function sweep(a: Shape, aPosition: Vec2, delta: Vec2, b: Shape, bPosition: Vec2): Impact | null {
  const args = point(placed(Args.begin(), 'a', a, aPosition), 'delta', delta);
  const reply = placed(args, 'b', b, bPosition).ask(core.sweep);
  return reply.flag() ? readImpact(reply) : null;
}
