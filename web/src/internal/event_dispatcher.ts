// A world's events, and its collision callback. The calls are made from here, after the core has returned, so that
// nothing that a callback does or throws can catch the core in the middle of a step.
import type { Collider } from '../collider.js';
import type { Collision, Event } from '../generated/types.js';
import { core } from './core.js';
import { nothing, readCollisions, readEvents } from './readers.js';
import type { HandleTable } from './handle_table.js';
import { badArgument, checkFunction, seconds } from './writers.js';

export class EventDispatcher {
  events: readonly Event[] = nothing;
  #callback: ((collision: Collision) => void) | null = null;
  #inCallback = false;

  constructor(private readonly handles: HandleTable) {}

  listen(callback: ((collision: Collision) => void) | null): void {
    this.handles.checkAlive();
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

  /** Steps the world, and takes its events. The calls come after. */
  step(dt: number): void {
    this.refuseInCallback('step');
    const reply = seconds(this.handles.args(), 'dt', dt).change(core.step);
    this.handles.beginStep();
    this.events = readEvents(reply, this.handles);
  }

  forget(): void {
    this.events = nothing;
  }

  collisions(): readonly Collision[] {
    return readCollisions(this.handles.args().ask(core.collisions), this.handles);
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
    return body ? this.handles.bodies.has(body) : this.handles.layers.has(tileLayer);
  }
}
