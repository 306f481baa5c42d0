import type { Body } from './body.js';
import type { Event } from './generated/types.js';
import type { Vec2 } from './geometry.js';
import { core, listening, own } from './internal/core.js';
import { nothing } from './internal/readers.js';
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
/** Thrown through the core's loop, to end it. */
const worldIsGone = new Error();

/** Makes a game the same at any display rate. */
export class FixedStep {
  readonly #address: number;
  #events: readonly Event[] = nothing;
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
    const roster = World.rosterOf(world);
    const news = World.newsOf(world);
    news.refuseInCallback('advance');
    if (this.#advancing) {
      throw badArgument('advance() cannot be called from its own update');
    }
    checkFunction('update', update);
    const args = bits(number(roster.args().put(this.#address), 'elapsed', elapsed), 'buttons', buttons);
    let steps = 0;
    const goOn = () => {
      if (roster.disposed) {
        throw worldIsGone;
      }
    };
    // The core steps the world after each update, so its news is taken before the next and after the last.
    const takeNews = () => {
      if (steps === 0) {
        this.#events = nothing;
        return;
      }
      news.publish(roster.args().ask(core.events));
      this.#events = news.events.length > 0 ? this.#events.concat(news.events) : this.#events;
      news.makeCalls();
    };
    const step = (dt: number, held: number) => {
      takeNews();
      goOn();
      update(dt, held);
      goOn();
      steps++;
    };
    this.#advancing = true;
    try {
      listening(step, () => args.change(core.advance));
      takeNews();
    } catch (error) {
      if (error !== worldIsGone) {
        throw error;
      }
    } finally {
      this.#advancing = false;
    }
    return steps;
  }

  /** Inside `update`: the buttons that went down since the last step. */
  get pressed(): number {
    return Args.begin().ask(core.pressed, this.#address).number();
  }

  /** Where to draw the body: between its last two positions. A teleport is not smoothed. */
  position(world: World, body: Body): Vec2 {
    const roster = World.rosterOf(world);
    return roster.writeBody(roster.args().put(this.#address), 'body', body).ask(core.smoothPosition).point();
  }

  /** How far the display is from the last step toward the next, from 0 to 1. */
  get alpha(): number {
    return Args.begin().ask(core.alpha, this.#address).number();
  }

  /** Those of all the steps of the last `advance`. Rules that must not depend on the display rate read the world's. */
  get events(): readonly Event[] {
    return this.#events;
  }
}
