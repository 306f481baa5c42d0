import type { RunnerInputArrays } from './arrays.js';
import type { Body } from './body.js';
import { inputSizes, readMoveResult, runnerFields, writeRunnerInput } from './generated/codecs.js';
import type { Tunables } from './generated/tunables.js';
import type { MoveResult, RunnerInput } from './generated/types.js';
import { moveAll } from './internal/batches.js';
import { core, own } from './internal/core.js';
import type { HandleTable } from './internal/handle_table.js';
import { inJavaScript } from './internal/spelling.js';
import { Args } from './internal/wire.js';
import { checkOptions, number, packedNumbers, seconds, text } from './internal/writers.js';
import { World } from './world.js';

/** The speeds of a jump off a wall, in px/s. Zero for both means no wall jumps. */
export interface WallJump {
  readonly away: number;
  readonly up: number;
}

export type RunnerSettings = Partial<Tunables>;

/* eslint-disable @typescript-eslint/no-unsafe-declaration-merging, @typescript-eslint/no-empty-object-type --
   The constructor defines these properties. */
export interface Runner extends Tunables {}

/** The character controller: plain settings, which many bodies can share. Assigning to a misspelt one throws. */
export class Runner {
  /** The settings live in the core, so that a move does not have to copy them. */
  readonly #address = own(this, Args.begin().ask(core.newRunner).number());

  constructor(settings: RunnerSettings = {}) {
    Object.seal(Object.defineProperties(this, Runner.#accessors));
    this.#assign(settings);
  }

  static platformer(settings?: RunnerSettings): Runner {
    return Runner.preset('platformer', settings);
  }

  static topdown(settings?: RunnerSettings): Runner {
    return Runner.preset('topdown', settings);
  }

  static rpg(settings?: RunnerSettings): Runner {
    return Runner.preset('rpg', settings);
  }

  /** A platformer with all the game feel on, tuned for 16 px tiles. */
  static precision(settings?: RunnerSettings): Runner {
    return Runner.preset('precision', settings);
  }

  /** One of the four above, by its name. */
  static preset(name: string, settings: RunnerSettings = {}): Runner {
    const runner = new Runner();
    text(Args.begin(), 'name', name).ask(core.loadPreset, runner.#address);
    runner.#assign(settings);
    return runner;
  }

  /** @internal */
  static ofLevel(levelAddress: number): Runner | null {
    const runner = new Runner();
    return Args.begin().put(runner.#address).ask(core.levelRunner, levelAddress).flag() ? runner : null;
  }

  /** Sets `gravity`, `jumpStrength` and `exactArcs` for a jump of `height` px that peaks after `timeToApex` seconds. */
  setJump(height: number, timeToApex: number): void {
    number(number(Args.begin(), 'height', height), 'timeToApex', timeToApex).ask(core.setJump, this.#address);
  }

  /** Returns the warnings, or throws one error that lists all that is wrong. `move` refuses what this refuses. */
  validate(): string[] {
    const reply = Args.begin().ask(core.validate, this.#address);
    return reply.list(() => inJavaScript(reply.text()));
  }

  /** Moves a character through `dt` seconds. */
  move(world: World, body: Body, input: RunnerInput, dt: number): MoveResult {
    const handles = World.handlesOf(world);
    return readMoveResult(this.#args(handles, body, input, dt).flag(false).change(core.run), handles);
  }

  /** What `move` would return, with pushable bodies taken as fixed. */
  previewMove(world: World, body: Body, input: RunnerInput, dt: number): MoveResult {
    const handles = World.handlesOf(world);
    return readMoveResult(this.#args(handles, body, input, dt).flag(true).ask(core.run), handles);
  }

  /** The batch form. Gives the `MoveFlag` bits of each body. A `Uint8Array` has room for those up to `landed`. */
  moveMany<Flags extends Uint8Array | Uint16Array = Uint16Array>(
    world: World,
    bodies: readonly Body[],
    inputs: RunnerInputArrays,
    dt: number,
    out?: Flags,
  ): Flags {
    const handles = World.handlesOf(world);
    const args = handles.args().put(this.#address);
    const count = handles.writeBodies(args, bodies);
    const arrays = checkOptions('inputs', inputs, inputSizes);
    for (const [key, size] of Object.entries(inputSizes)) {
      const array = arrays[key];
      packedNumbers(args, key, array ?? [], size, array == null ? 0 : count);
    }
    return moveAll(seconds(args, 'dt', dt), core.runMany, count, out ?? (new Uint16Array(count) as Flags));
  }

  /** @internal */
  static addressOf(runner: Runner): number {
    return runner.#address;
  }

  #args(handles: HandleTable, body: Body, input: RunnerInput, dt: number): Args {
    const args = handles.writeBody(handles.args().put(this.#address), 'body', body);
    return seconds(writeRunnerInput(args, 'input', input), 'dt', dt);
  }

  #assign(settings: RunnerSettings): void {
    const given = Object.entries(checkOptions('settings', settings, Runner.#accessors));
    Object.assign(this, Object.fromEntries(given.filter(([, value]) => value !== undefined)));
  }

  /** They are each runner's own properties, so `{ ...runner }` gives its settings. */
  static readonly #accessors: PropertyDescriptorMap = {};

  static {
    Object.entries(runnerFields).forEach(([key, { read, write }], index) => {
      this.#accessors[key] = {
        enumerable: true,
        get(this: Runner) {
          return read(Args.begin().put(index).ask(core.getTunable, this.#address));
        },
        set(this: Runner, value: unknown) {
          write(Args.begin().put(index), key, value).ask(core.setTunable, this.#address);
        },
      };
    });
  }
}
