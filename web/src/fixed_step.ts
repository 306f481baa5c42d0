import type { Body } from './body.js';
import type { Collision, Event } from './generated/types.js';
import type { Vec2 } from './geometry.js';
import { core, own } from './internal/core.js';
import { nothing, readCollisions } from './internal/readers.js';
import { Args } from './internal/wire.js';
import { badArgument, bits, checkFunction, integer, number, options } from './internal/writers.js';
import { World } from './world.js';

export interface FixedStepOptions {
  /** Seconds in each step; 1/60 by default. */
  dt?: number;
  /** Most steps in one `advance`; 8 by default. Time beyond that, as after a pause, is dropped. */
  maxSteps?: number;
}

const fixedStepOptions = options({}, { dt: number, maxSteps: integer });

/** Makes a game the same at any display rate. */
export class FixedStep {
  readonly #address: number;
  #events: readonly Event[] = nothing;
  #world: World | undefined;
  #advancing = false;

  constructor(options: FixedStepOptions = {}) {
    this.#address = own(this, fixedStepOptions(Args.begin(), 'options', options).ask(core.newFixedStep).number());
  }

  /**
   * Lets `elapsed` seconds pass. For each step that is due it calls `update`, where the game makes its moves, and then
   * steps the world. `buttons` has a bit for each button that is down; a press is held until a step has seen it.
   * Returns the number of steps.
   */
  advance(world: World, elapsed: number, buttons: number, update: (dt: number, buttons: number) => void): number {
    const handles = World.handlesOf(world);
    const dispatcher = World.dispatcherOf(world);
    dispatcher.refuseInCallback('advance');
    if (this.#advancing) {
      throw badArgument('advance() cannot be called from its own update');
    }
    checkFunction('update', update);
    const args = bits(number(handles.args().put(this.#address), 'elapsed', elapsed), 'buttons', buttons);
    const steps = args.change(core.beginAdvance).integer();
    [this.#events, this.#world, this.#advancing] = [nothing, world, true];
    if (steps > 0) {
      handles.beginStep();
    }
    handles.advancing++;
    let made = 0;
    try {
      for (; made < steps && !handles.disposed; made++) {
        const reply = handles
          .args()
          .put(this.#address)
          .flag(made === steps - 1)
          .change(core.beforeUpdate);
        const [dt, held] = [reply.number(), reply.number()];
        update(dt, held);
        if (!this.#step(world, dt)) {
          break;
        }
      }
    } finally {
      handles.advancing--;
      this.#advancing = false;
    }
    return made;
  }

  /** False if the update has disposed of the world. */
  #step(world: World, dt: number): boolean {
    const [handles, dispatcher] = [World.handlesOf(world), World.dispatcherOf(world)];
    if (handles.disposed) {
      return false;
    }
    dispatcher.step(dt);
    handles.args().put(this.#address).change(core.afterStep);
    this.#events = dispatcher.events.length > 0 ? this.#events.concat(dispatcher.events) : this.#events;
    dispatcher.makeCalls();
    return true;
  }

  /** Inside `update`: the buttons that went down since the last step. */
  get pressed(): number {
    return Args.begin().ask(core.pressed, this.#address).number();
  }

  /** Where to draw the body: between its last two positions. A teleport is not smoothed. */
  position(world: World, body: Body): Vec2 {
    const handles = World.handlesOf(world);
    return handles.writeBody(handles.args().put(this.#address), 'body', body).ask(core.smoothPosition).point();
  }

  /** How far the display is from the last step toward the next, from 0 to 1. */
  get alpha(): number {
    return Args.begin().ask(core.alpha, this.#address).number();
  }

  /** Those of all the steps of the last `advance`. Rules that must not depend on the display rate read the world's. */
  get events(): readonly Event[] {
    return this.#events;
  }

  /** The same for collisions. Read them before the world steps again. */
  get collisions(): readonly Collision[] {
    const handles = this.#world && World.handlesOf(this.#world);
    return handles ? readCollisions(handles.args().put(this.#address).ask(core.keptCollisions), handles) : nothing;
  }
}
