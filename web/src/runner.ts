import type { Body } from './body.js';
import type { MoveResult } from './contact.js';
import type { Vec2 } from './geometry.js';
import { moveAll } from './internal/batches.js';
import { core, own } from './internal/core.js';
import { runnerModes } from './internal/names.js';
import { readMoveResult } from './internal/readers.js';
import type { Roster } from './internal/roster.js';
import { Args } from './internal/wire.js';
import {
  checkOptions,
  choice,
  flag,
  number,
  objectOf,
  optional,
  options,
  packedNumbers,
  point,
  seconds,
  text,
  unknownOption,
} from './internal/writers.js';
import { World } from './world.js';

/** `slide` and `rpg` (all of a move or none) are top-down. `grounded` has gravity but no input. */
export type RunnerMode = 'slide' | 'rpg' | 'grounded' | 'platformer';

export interface RunnerInput {
  /** -1 (left) to 1 (right). */
  inputX?: number;
  /** -1 (up) to 1 (down). Walks in the top-down modes and climbs ladders in `platformer`. */
  inputY?: number;
  /** Whether the button is down. */
  jump?: boolean;
  /** px. In the top-down modes, the move to make in place of input. */
  displacement?: Vec2 | null;
  /** px/s. Taken as it is, in place of gravity, input and jump. */
  velocity?: Vec2 | null;
}

/** A number for each body, or x and y for each. A `jump` that is not 0 is down. */
export type RunnerInputArrays = Partial<Record<keyof RunnerInput, ArrayLike<number>>>;

/** The speeds of a jump off a wall, in px/s. Zero for both means no wall jumps. */
export interface WallJump {
  readonly away: number;
  readonly up: number;
}

export type RunnerSettings = Partial<Omit<Runner, 'setJump' | 'validate' | 'move' | 'previewMove' | 'moveMany'>>;

const inputSizes = { inputX: 1, inputY: 1, jump: 1, displacement: 2, velocity: 2 };
const optionalPoint = optional(point);
const runnerMode = choice(runnerModes);
const wallJump = options({ away: number, up: number }, {});

/** The character controller: plain settings, which many bodies can share. Assigning to a misspelt one throws. */
export class Runner {
  declare mode: RunnerMode;
  /** px/s² */
  declare gravity: number;
  /** px/s */
  declare maxFallSpeed: number;
  /** px/s at take-off; negative is up. */
  declare jumpStrength: number;
  /** px/s at full input, in any direction when top-down. */
  declare horizontalSpeed: number;
  /** px of ledge that a walker steps up. */
  declare stepHeight: number;
  /** px of drop that a walker follows without leaving the ground. */
  declare groundSnapTolerance: number;
  /** Degrees. Steeper faces are walls. */
  declare maxWalkAngle: number;
  /** In `slide` mode; false moves along x and then y. */
  declare slopeSlide: boolean;
  /** A held button jumps again on landing. */
  declare autoJump: boolean;
  /** Seconds after leaving the ground in which a fresh press still jumps. */
  declare coyoteTime: number;
  /** Seconds before landing in which a press still counts. */
  declare jumpBuffer: number;
  /** Share of upward speed lost on release, 0 to 1. */
  declare jumpCut: number;
  /** Extra jumps, refilled by the ground. */
  declare airJumps: number;
  /** Most px of nudge round a ceiling's corner or into a top-down doorway. */
  declare cornerCorrection: number;
  /** px/s of fall while pressing a wall; 0 is off. */
  declare wallSlideSpeed: number;
  declare wallJump: WallJump;
  /** px/s² on the ground and top-down; 0 is instant. */
  declare acceleration: number;
  /** px/s²; 0 is instant. */
  declare airAcceleration: number;
  /** px/s on ladders; 0 ignores them. */
  declare climbSpeed: number;
  /** Keeps a platform's velocity from leaving it until landing. */
  declare platformMomentum: boolean;
  /** Makes a jump's height the same at any frame rate. */
  declare exactArcs: boolean;
  /** Makes warnings errors. */
  declare strict: boolean;
  /** Set by the presets, so that `validate` can warn of a changed mode. */
  declare presetMode: RunnerMode | null;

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

  /** Sets `gravity`, `jumpStrength` and `exactArcs` for a jump of `height` px that peaks after `timeToApex` seconds. */
  setJump(height: number, timeToApex: number): void {
    number(number(Args.begin(), 'height', height), 'timeToApex', timeToApex).ask(core.setJump, this.#address);
  }

  /** Returns the warnings, or throws one error that lists all that is wrong. `move` refuses what this refuses. */
  validate(): string[] {
    const reply = Args.begin().ask(core.validate, this.#address);
    return reply.list(() => reply.text());
  }

  /** Moves a character through `dt` seconds. */
  move(world: World, body: Body, input: RunnerInput, dt: number): MoveResult {
    const roster = World.rosterOf(world);
    return readMoveResult(this.#args(roster, body, input, dt).flag(false).change(core.run), roster);
  }

  /** What `move` would return, with pushable bodies taken as fixed. */
  previewMove(world: World, body: Body, input: RunnerInput, dt: number): MoveResult {
    const roster = World.rosterOf(world);
    return readMoveResult(this.#args(roster, body, input, dt).flag(true).ask(core.run), roster);
  }

  /** The batch form. Gives a byte of `MoveFlag` bits for each body. */
  moveMany(world: World, bodies: readonly Body[], inputs: RunnerInputArrays, dt: number, out?: Uint8Array): Uint8Array {
    const roster = World.rosterOf(world);
    const args = roster.args().put(this.#address);
    const count = roster.writeBodies(args, bodies);
    const arrays = checkOptions('inputs', inputs, inputSizes);
    for (const [key, size] of Object.entries(inputSizes)) {
      const array = arrays[key];
      packedNumbers(args, key, array ?? [], size, array == null ? 0 : count);
    }
    return moveAll(seconds(args, 'dt', dt), core.runMany, count, out);
  }

  // Written out, and not with options(), because it runs for each character in each frame.
  #args(roster: Roster, body: Body, value: RunnerInput, dt: number): Args {
    const input = objectOf('input', value, 'an object of options');
    for (const key in input) {
      if (key !== 'inputX' && key !== 'jump' && key !== 'inputY' && key !== 'displacement' && key !== 'velocity') {
        throw unknownOption('input', key, inputSizes);
      }
    }
    const args = roster.writeBody(roster.args().put(this.#address), 'body', body);
    number(args, 'inputX', input.inputX ?? 0);
    number(args, 'inputY', input.inputY ?? 0);
    flag(args, 'jump', input.jump ?? false);
    optionalPoint(args, 'displacement', input.displacement);
    optionalPoint(args, 'velocity', input.velocity);
    return seconds(args, 'dt', dt);
  }

  #assign(settings: RunnerSettings): void {
    const given = Object.entries(checkOptions('settings', settings, Runner.#accessors));
    Object.assign(this, Object.fromEntries(given.filter(([, value]) => value !== undefined)));
  }

  #modes(): Pick<Runner, 'mode' | 'presetMode'> {
    const reply = Args.begin().ask(core.getModes, this.#address);
    return { mode: reply.choice(runnerModes), presetMode: reply.optional(() => reply.choice(runnerModes)) };
  }

  static #modeAccessor(key: 'mode' | 'presetMode'): PropertyDescriptor & ThisType<Runner> {
    return {
      enumerable: true,
      get() {
        return this.#modes()[key];
      },
      set(value: unknown) {
        const { mode, presetMode }: Record<string, unknown> = { ...this.#modes(), [key]: value };
        const args = optional(runnerMode)(runnerMode(Args.begin(), 'mode', mode), 'presetMode', presetMode);
        args.ask(core.setModes, this.#address);
      },
    };
  }

  static #tunableAccessor(index: number, key: string, kind: string): PropertyDescriptor & ThisType<Runner> {
    return {
      enumerable: true,
      get() {
        const reply = Args.begin().put(index).ask(core.getTunable, this.#address);
        const [first, second] = reply.list(() => reply.number());
        return kind === 'pair' ? Object.freeze({ away: first, up: second }) : kind === 'flag' ? first !== 0 : first;
      },
      set(value: unknown) {
        const args = Args.begin()
          .put(index)
          .put(kind === 'pair' ? 2 : 1);
        (kind === 'pair' ? wallJump : kind === 'flag' ? flag : number)(args, key, value);
        args.ask(core.setTunable, this.#address);
      },
    };
  }

  /** From the core's own list. They are each runner's own properties, so `{ ...runner }` gives its settings. */
  static readonly #accessors: PropertyDescriptorMap = { mode: this.#modeAccessor('mode') };

  static {
    const reply = Args.begin().ask(core.tunables);
    const tunables = reply.list(() => [reply.text(), reply.choice(['number', 'count', 'flag', 'pair'])]);
    tunables.forEach(([name, kind], index) => {
      const key = name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
      this.#accessors[key] = this.#tunableAccessor(index, key, kind);
    });
    this.#accessors.presetMode = this.#modeAccessor('presetMode');
  }
}
