// Paths, steering and line of sight, on a world's own colliders.
import { Body } from './body.js';
import type { FloatArray } from './arrays.js';
import { readPath, writeHazards, writePathOptions } from './generated/codecs.js';
import type { Filter, Hazards, Path, PathOptions, RunnerInput } from './generated/types.js';
import { Shape, type Vec2 } from './geometry.js';
import { core, own } from './internal/core.js';
import { filter as writeFilter } from './internal/definitions.js';
import { Args } from './internal/wire.js';
import { checkOut, mustBe, number, point, seconds } from './internal/writers.js';
import { Runner } from './runner.js';
import { World } from './world.js';

/** What `Runner.moveMany` takes. A button is 1 where it is down. */
type SteeredInputs = Record<'inputX' | 'inputY' | 'jump' | 'dash' | 'grab' | 'drop', Float64Array>;

/**
 * Finds the way for one shape, seen from above or, with a platformer's runner, from the side. Tiles, static bodies and
 * kinematic bodies are in the way; characters and dynamic bodies are not. It remembers what it has learnt of a world and
 * forgets what changes, so there is nothing to save or to rebuild.
 */
export class Navigator {
  readonly #address: number;

  /** The filter chooses what is in the way, as it does for `World.castShape`. */
  constructor(shape: Shape, filter: Filter = {}, hazards: Hazards = {}) {
    const ignored: unknown = (filter as Filter | null)?.ignore;
    const args = Args.begin(ignored instanceof Body ? World.handlesOf(ignored.world) : undefined);
    if (ignored != null && !(ignored instanceof Body)) {
      throw mustBe('filter.ignore', 'a Body', ignored);
    }
    writeHazards(writeFilter(Shape.write(args, 'shape', shape), 'filter', filter), 'hazards', hazards);
    this.#address = own(this, args.ask(core.newNavigator).number());
  }

  /** For the shape that this body has now, and for what blocks it. */
  static forBody(world: World, body: Body, hazards: Hazards = {}): Navigator {
    const navigator = new Navigator(Shape.circle(1));
    const args = World.handlesOf(world).about(body).put(navigator.#address);
    writeHazards(args, 'hazards', hazards).ask(core.navigatorFor);
    return navigator;
  }

  /** A way within 1% of the shortest: to the goal, or else to the nearest place that can be reached. */
  findPath(world: World, from: Vec2, to: Vec2, options?: PathOptions): Path;
  /** The way that `steer` would take a body with this runner. A platformer's has a point for each frame. */
  findPath(world: World, from: Vec2, to: Vec2, runner: Runner, dt: number, options?: PathOptions): Path;
  findPath(
    world: World,
    from: Vec2,
    to: Vec2,
    runnerOrOptions: Runner | PathOptions = {},
    dt?: number,
    options: PathOptions = {},
  ): Path {
    const args = point(point(World.handlesOf(world).args().put(this.#address), 'from', from), 'to', to);
    if (runnerOrOptions instanceof Runner) {
      seconds(args.put(Runner.addressOf(runnerOrOptions)), 'dt', dt);
      return readPath(writePathOptions(args, 'options', options).ask(core.findRoute));
    }
    return readPath(writePathOptions(args, 'options', runnerOrOptions).ask(core.findPath));
  }

  /** The input with which the runner takes the body toward `target` in this frame, and to rest on it. */
  steer(world: World, body: Body, target: Vec2, runner: Runner, dt: number): RunnerInput;
  /** The same as a velocity of at most `speed` px/s, for a dynamic body. */
  steer(world: World, body: Body, target: Vec2, speed: number, dt: number): Vec2;
  steer(world: World, body: Body, target: Vec2, runnerOrSpeed: Runner | number, dt: number): RunnerInput | Vec2 {
    World.handlesOf(world).checkBody('body', body);
    if (runnerOrSpeed instanceof Runner) {
      const { inputX, inputY, jump, dash, grab, drop } = this.steerMany(world, [body], target, runnerOrSpeed, dt);
      return {
        inputX: inputX[0],
        inputY: inputY[0],
        jump: jump[0] > 0,
        dash: dash[0] > 0,
        grab: grab[0] > 0,
        drop: drop[0] > 0,
      };
    }
    const velocity = this.steerMany(world, [body], target, runnerOrSpeed, dt);
    return { x: velocity[0], y: velocity[1] };
  }

  /** The batch form, in which one search serves all the top-down bodies. */
  steerMany(world: World, bodies: readonly Body[], target: Vec2, runner: Runner, dt: number): SteeredInputs;
  /** Gives x and y of each velocity, as `World.setVelocities` takes them. */
  steerMany(
    world: World,
    bodies: readonly Body[],
    target: Vec2,
    speed: number,
    dt: number,
    out?: FloatArray,
  ): FloatArray;
  steerMany(
    world: World,
    bodies: readonly Body[],
    target: Vec2,
    runnerOrSpeed: Runner | number,
    dt: number,
    out?: FloatArray,
  ): SteeredInputs | FloatArray {
    const handles = World.handlesOf(world);
    const args = handles.args().put(this.#address);
    const count = handles.writeBodies(args, bodies);
    point(args, 'target', target);
    if (runnerOrSpeed instanceof Runner) {
      const reply = seconds(args.put(Runner.addressOf(runnerOrSpeed)), 'dt', dt).change(core.steerRunners);
      const column = () => reply.doubles(1).slice();
      return { inputX: column(), inputY: column(), jump: column(), dash: column(), grab: column(), drop: column() };
    }
    out ??= new Float64Array(2 * count);
    checkOut('out', out, 2 * count, 'Float64Array', 'Float32Array');
    out.set(
      seconds(number(args, 'speed', runnerOrSpeed), 'dt', dt)
        .ask(core.steerVelocities)
        .doubles(2),
    );
    return out;
  }

  /** Whether a ray from the middle of one body reaches the middle of the other. Only solids hide anything. */
  canSee(world: World, a: Body, b: Body): boolean {
    const handles = World.handlesOf(world);
    const args = handles.writeBody(handles.args().put(this.#address), 'a', a);
    return handles.writeBody(args, 'b', b).ask(core.canSee).flag();
  }
}
