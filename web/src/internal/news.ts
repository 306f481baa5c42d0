// A world's events, and its collision callback. The calls are made from here, after the core has returned, so that
// nothing that a callback does or throws can catch the core in the middle of a step.
import type { Collider } from '../collider.js';
import type { Collision, Event } from '../generated/types.js';
import { core } from './core.js';
import { nothing, readCollisions, readEvents } from './readers.js';
import type { Roster } from './roster.js';
import type { Reply } from './wire.js';
import { badArgument, checkFunction } from './writers.js';

export class News {
  events: readonly Event[] = nothing;
  #callback: ((collision: Collision) => void) | null = null;
  #inCallback = false;

  constructor(private readonly roster: Roster) {}

  listen(callback: ((collision: Collision) => void) | null): void {
    this.roster.checkAlive();
    if (callback !== null) {
      checkFunction('callback', callback);
    }
    this.#callback = callback;
  }

  refuseInCallback(call: string): void {
    if (this.#inCallback) {
      throw badArgument(`${call}() cannot be called from the collision callback`);
    }
  }

  /** Takes the events of a step that has just been made. No later one can name what was removed before it. */
  publish(reply: Reply): void {
    this.events = readEvents(reply, this.roster);
    for (const { departed } of [this.roster.bodies, this.roster.layers]) {
      if (departed.size > 0) {
        departed.clear();
      }
    }
  }

  forget(): void {
    this.events = nothing;
  }

  collisions(): readonly Collision[] {
    return readCollisions(this.roster.args().ask(core.collisions), this.roster);
  }

  makeCalls(): void {
    if (!this.#callback) {
      return;
    }
    const collisions = this.collisions();
    this.#inCallback = true;
    try {
      for (const collision of collisions) {
        if (this.#exists(collision.a) && this.#exists(collision.b)) {
          this.#callback?.call(undefined, collision);
        }
      }
    } finally {
      this.#inCallback = false;
    }
  }

  #exists({ body, tileLayer }: Collider): boolean {
    return body ? this.roster.bodies.has(body) : this.roster.layers.has(tileLayer);
  }
}
