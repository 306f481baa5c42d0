// Pictures against colliders: an overlay for any renderer, y-sorting, and the search for ghosts.
import { Body } from './body.js';
import { readGhost, readSortedBody, writeOverlayOptions } from './generated/codecs.js';
import { OverlayRole as overlayRoles } from './generated/enums.js';
import type { Filter, Ghost, OverlayOptions, OverlayRole, SortedBody } from './generated/types.js';
import type { Rect } from './geometry.js';
import { core } from './internal/core.js';
import { body as writeBody, filter as writeFilter } from './internal/definitions.js';
import { Args } from './internal/wire.js';
import { checkFunction, list, mustBe, objectOf, rect } from './internal/writers.js';
import { World } from './world.js';

/** Takes the rectangles of sprites that are meant to be solid, and returns those that would not stop the walker. */
export function findGhosts(world: World, pictures: readonly Rect[], walker?: Body | Filter): Ghost[] {
  const args = list(rect)(World.handlesOf(world).args(), 'pictures', pictures);
  if (walker instanceof Body) {
    writeBody(args, 'walker', walker).flag(false);
  } else {
    writeFilter(args.put(0).put(0), 'walker', walker);
  }
  const reply = args.ask(core.findGhosts);
  return reply.list(() => readGhost(reply));
}

/** The y (px) at which a body stands in a top-down picture: the bottom of its shape, plus its `sortOffset`. */
export function baseline(world: World, body: Body): number {
  return World.handlesOf(world).about(body).ask(core.baseline).number();
}

/** The order to draw in, from the back to the front. Bodies on one baseline keep the order given. */
export function ySort(world: World, bodies: readonly Body[]): SortedBody[] {
  const handles = World.handlesOf(world);
  const args = handles.args();
  handles.writeBodies(args, bodies);
  const reply = args.ask(core.ySort);
  return reply.list(() => readSortedBody(reply, handles));
}

/** The numbers are of 255. Lines are opaque. */
export interface OverlayStyle {
  readonly role: OverlayRole;
  /** For a legend. */
  readonly label: string;
  readonly red: number;
  readonly green: number;
  readonly blue: number;
  readonly fillAlpha: number;
}

function readStyles(): OverlayStyle[] {
  const reply = Args.begin().ask(core.overlayStyles);
  const next = () => reply.integer();
  const styles = reply.list(() => ({
    label: reply.text(),
    red: next(),
    green: next(),
    blue: next(),
    fillAlpha: next(),
  }));
  return styles.map((style, index) => Object.freeze({ role: overlayRoles[index], ...style }));
}

export const overlayStyles: readonly OverlayStyle[] = Object.freeze(readStyles());

export function overlayStyle(role: OverlayRole): OverlayStyle {
  if (!overlayRoles.includes(role)) {
    throw mustBe('role', `one of ${overlayRoles.join(', ')}`, role);
  }
  return overlayStyles[overlayRoles.indexOf(role)];
}

/** Lines and convex polygons in world pixels, to be drawn in order. Keep one between frames and it reuses its memory. */
export class Overlay {
  #memory = new ArrayBuffer(0);
  #paths = new Uint32Array(0);
  #points = new Float64Array(0);

  /** Replaces the paths with those of the world as it is now. */
  build(world: World, options: OverlayOptions = {}): this {
    const reply = writeOverlayOptions(World.handlesOf(world).args(), 'options', options).ask(core.buildOverlay);
    const [paths, points] = [reply.bytes(16), reply.doubles(2)];
    if (this.#memory.byteLength < paths.length + points.byteLength) {
      this.#memory = new ArrayBuffer(2 * (paths.length + points.byteLength));
    }
    new Uint8Array(this.#memory).set(paths);
    this.#paths = new Uint32Array(this.#memory, 0, paths.length / 4);
    this.#points = new Float64Array(this.#memory, paths.length, points.length);
    this.#points.set(points);
    return this;
  }

  /**
   * Four numbers a path: its first point, its count of points, its index in `overlayStyles`, and 1 to fill it as a
   * polygon with no outline or 0 to join its points by lines.
   */
  get paths(): Uint32Array {
    return this.#paths;
  }

  /** x and y of each point of all paths. */
  get points(): Float64Array {
    return this.#points;
  }

  /** Draws each path with the pen's `moveTo` and `lineTo`, and then calls `paint`. */
  trace(pen: Pen, paint: (style: OverlayStyle, filled: boolean) => void): void {
    const [paths, points] = [this.#paths, this.#points];
    for (let path = 0; path < paths.length; path += 4) {
      const first = 2 * paths[path];
      pen.beginPath();
      pen.moveTo(points[first], points[first + 1]);
      for (let point = first + 2; point < first + 2 * paths[path + 1]; point += 2) {
        pen.lineTo(points[point], points[point + 1]);
      }
      paint(overlayStyles[paths[path + 2]], paths[path + 3] === 1);
    }
  }
}

export interface Pen {
  beginPath(): unknown;
  moveTo(x: number, y: number): unknown;
  lineTo(x: number, y: number): unknown;
}

/** The part of a canvas's 2D context that `drawDebug` uses. */
export interface DebugContext extends Pen {
  readonly canvas: { readonly width: number; readonly height: number };
  fillStyle: unknown;
  strokeStyle: unknown;
  lineWidth: number;
  getTransform(): Readonly<Record<'a' | 'b' | 'c' | 'd' | 'e' | 'f', number>>;
  save(): void;
  restore(): void;
  fill(): void;
  stroke(): void;
}

/** What of the world the canvas shows, and how large. */
function viewOf(context: DebugContext): { view: Rect; scale: number } | undefined {
  const { a, b, c, d, e, f } = context.getTransform();
  const { width, height } = context.canvas;
  const determinant = a * d - b * c;
  if (determinant === 0) {
    return undefined;
  }
  const corners = [
    [-e, -f],
    [width - e, -f],
    [-e, height - f],
    [width - e, height - f],
  ];
  const xs = corners.map(([x, y]) => (d * x - c * y) / determinant);
  const ys = corners.map(([x, y]) => (a * y - b * x) / determinant);
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  const view = { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
  return { view, scale: Math.sqrt(Math.abs(determinant)) };
}

const canvasOverlay = new Overlay();
const colors = new Map(
  overlayStyles.map((style) => {
    const rgb = `${style.red} ${style.green} ${style.blue}`;
    return [style, { line: `rgb(${rgb})`, fill: `rgb(${rgb} / ${style.fillAlpha / 255})` }];
  }),
);

/** @internal */
export function drawOnCanvas(world: World, context: DebugContext, given: OverlayOptions): void {
  checkFunction('context.getTransform', objectOf('context', context, "a canvas's 2D context").getTransform);
  const shown = viewOf(context);
  if (!shown) {
    return;
  }
  const { view = shown.view, scale = shown.scale }: OverlayOptions = objectOf('options', given);
  canvasOverlay.build(world, { ...given, view, scale });
  context.save();
  context.lineWidth = 1 / scale;
  canvasOverlay.trace(context, (style, filled) => {
    if (filled) {
      context.fillStyle = colors.get(style)?.fill;
      context.fill();
    } else {
      context.strokeStyle = colors.get(style)?.line;
      context.stroke();
    }
  });
  context.restore();
}
