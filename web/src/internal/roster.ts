// What JavaScript keeps of a world: its address, and the objects that stand for its ids. The core's ids alone would
// not do, since another world has the same ones and a restore gives them out again.
import { Body, TileLayer } from '../body.js';
import { Solid2dError } from '../error.js';
import type { World } from '../world.js';
import { core, own, release } from './core.js';
import { Args } from './wire.js';
import { arrayOf, mustBe } from './writers.js';

/** Replaced and never changed, so that a snapshot can share it. */
export interface Label {
  readonly body: Body;
  readonly name: string;
  readonly userData: unknown;
}

/**
 * What the core is told of a value. A whole number goes as it is, and so into snapshots as in C++. Nothing stands in
 * for other values: a counter would make the hash depend on how often a game had rolled back.
 */
export function storedUserData(value: unknown): number {
  return typeof value === 'number' && Number.isSafeInteger(value) && value > 0 ? value : 0;
}

interface Member {
  readonly index: number;
  readonly generation: number;
}

export function keyOf({ index, generation }: Member): number {
  return generation * 2 ** 24 + index;
}

class Slots<T extends Member> {
  living: (T | undefined)[] = [];
  /** Those removed since the last step, which its events may name. */
  readonly departed = new Map<number, T>();

  constructor(private readonly make: (index: number, generation: number) => T) {}

  has(member: unknown): member is T {
    return typeof member === 'object' && member !== null && this.living[(member as T).index] === member;
  }

  at(index: number, generation: number): T {
    const living = this.living[index];
    if (living?.generation === generation) {
      return living;
    }
    return this.departed.get(keyOf({ index, generation })) ?? this.make(index, generation);
  }

  add(index: number, generation: number): T {
    return (this.living[index] = this.make(index, generation));
  }

  remove(index: number, mayBeNamed = true): void {
    const member = this.living[index];
    this.living[index] = undefined;
    if (member && mayBeNamed) {
      this.departed.set(keyOf(member), member);
    }
  }
}

export class Roster {
  readonly bodies = new Slots((index, generation) => new Body(this, index, generation));
  readonly layers = new Slots((index, generation) => new TileLayer(index, generation));
  #address = own(this, Args.begin().ask(core.newWorld).number());
  #fate = '';

  constructor(readonly world: World) {}

  get address(): number {
    this.checkAlive();
    return this.#address;
  }

  checkAlive(): void {
    if (this.disposed) {
      throw this.stale('world');
    }
  }

  get disposed(): boolean {
    return this.#address === 0;
  }

  dispose(fate: string): void {
    if (!this.disposed) {
      release(this, this.#address);
      this.#address = 0;
      this.#fate = fate;
      this.bodies.living = [];
      this.layers.living = [];
    }
  }

  args(): Args {
    return Args.begin(this);
  }

  /** Arguments that begin with this body. */
  about(body: unknown): Args {
    return this.writeBody(this.args(), 'body', body);
  }

  writeBody(args: Args, name: string, body: unknown): Args {
    if (!this.bodies.has(body)) {
      throw this.#notABody(name, body);
    }
    return args.put(body.index).put(body.generation);
  }

  /** Returns how many there are. */
  writeBodies(args: Args, value: unknown): number {
    const bodies = arrayOf('bodies', value);
    const count = bodies.length;
    const ids = args.packed(count, 3 * count, Uint32Array);
    for (let i = 0; i < count; i++) {
      const body = bodies[i];
      if (!this.bodies.has(body)) {
        throw this.#notABody(`bodies[${i}]`, body);
      }
      ids[3 * i] = body.index;
      ids[3 * i + 1] = body.generation;
      ids[3 * i + 2] = 0;
    }
    return count;
  }

  writeLayer(args: Args, name: string, layer: unknown): Args {
    if (!this.layers.has(layer)) {
      throw layer instanceof TileLayer ? this.stale(name) : mustBe(name, 'a TileLayer', layer);
    }
    return args.put(layer.index).put(layer.generation);
  }

  stale(name: string, cause = 'it was removed, or is in another world'): Solid2dError {
    return new Solid2dError('staleId', this.disposed ? `the world ${this.#fate}` : `${name} is stale: ${cause}`);
  }

  #notABody(name: string, value: unknown): Solid2dError {
    if (!(value instanceof Body)) {
      return mustBe(name, 'a Body', value);
    }
    const cause = value.world === this.world ? 'it was removed' : 'it is in another world';
    return this.stale(value.name ? `${name} '${value.name}'` : name, cause);
  }

  /**
   * Makes the bodies those that the core has, after it has added or removed some by itself. A restore gives
   * `recall`, which may know a body's userData from another world.
   */
  takeCensus(recall?: (key: number) => unknown): void {
    const reply = this.args().ask(core.census);
    const seen = new Set<number>();
    for (let count = reply.integer(); count > 0; count--) {
      const [index, generation, name, stored] = [reply.integer(), reply.number(), reply.text(), reply.number()];
      // Only a restore brings a body back. Otherwise a departed one's id has been given to another.
      const isNew = !recall && this.bodies.living[index]?.generation !== generation;
      const body = isNew ? this.bodies.add(index, generation) : this.bodies.at(index, generation);
      const userData = recall?.(keyOf(body)) ?? body.userData;
      body.label = { body, name, userData: storedUserData(userData) === stored ? userData : stored || undefined };
      this.bodies.living[index] = body;
      seen.add(index);
    }
    this.bodies.living.forEach((_, index) => {
      if (!seen.has(index)) {
        this.bodies.remove(index);
      }
    });
  }
}
