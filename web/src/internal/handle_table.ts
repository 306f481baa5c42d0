// What JavaScript keeps of a world: its address, and the objects that stand for its ids. The core says which bodies come
// and go.
import { Body, TileLayer } from '../body.js';
import { Solid2dError } from '../error.js';
import { Level, type AddedLevel } from '../level.js';
import type { World } from '../world.js';
import { core, own, release } from './core.js';
import { readProperty } from './readers.js';
import { reconciled } from './user_data.js';
import { Args, type Reply } from './wire.js';
import { arrayOf, mustBe } from './writers.js';

/** Replaced and never changed, so that a snapshot can share it. */
export interface Label {
  readonly body: Body;
  readonly name: string;
  readonly userData: unknown;
}

/** What a snapshot's bytes cannot hold. Its size follows the bodies that the game has made or changed. */
export interface SavedHandles {
  readonly table: HandleTable;
  readonly changed: readonly Label[];
  readonly leaving: readonly Label[];
  readonly layers: readonly (TileLayer | undefined)[];
  readonly levels: readonly (AddedLevel | undefined)[];
}

interface Id {
  readonly index: number;
  readonly generation: number;
}

function numberOf({ index, generation }: Id): number {
  return generation * 2 ** 24 + index;
}

function readId(reply: Reply): Id {
  return { index: reply.integer(), generation: reply.number() };
}

/** A BodyLabel of src/world/inspection.hpp. */
function readLabel(reply: Reply) {
  const [id, name, whole, value] = [
    readId(reply),
    reply.text(),
    reply.number(),
    reply.optional(() => readProperty(reply)),
  ];
  const stored = value ?? (whole || undefined);
  return { id, name, stored, level: reply.integer(), object: reply.integer(), isAsLevelMadeIt: reply.flag() };
}
type CoreLabel = ReturnType<typeof readLabel>;

function readAdded(reply: Reply) {
  const ids = () => reply.list(() => readId(reply));
  const placement = () => ({
    offset: Object.freeze(reply.point()),
    layer: reply.number(),
    mask: reply.number(),
    layerByName: Object.freeze(reply.record(() => reply.number())),
  });
  return { id: readId(reply), bodies: ids(), layers: ids(), placement: Object.freeze(placement()) };
}
type CoreLevel = ReturnType<typeof readAdded>;

const levelIds = new WeakMap<AddedLevel, CoreLevel>();

/** The objects for one kind of id, by its index. */
class Slots<T extends Id> {
  living: (T | undefined)[] = [];
  /** Removed since the last step began: the next step's events may name them. */
  leaving = new Map<number, T>();
  /** Removed before that: the last step's may. */
  left = new Map<number, T>();

  constructor(readonly make: (index: number, generation: number) => T) {}

  has(member: unknown): member is T {
    return typeof member === 'object' && member !== null && this.living[(member as T).index] === member;
  }

  at(index: number, generation: number): T {
    const living = this.living[index];
    if (living?.generation === generation) {
      return living;
    }
    const key = numberOf({ index, generation });
    return this.leaving.get(key) ?? this.left.get(key) ?? this.make(index, generation);
  }

  remove(index: number, mayBeNamed: boolean): void {
    const member = this.living[index];
    this.living[index] = undefined;
    if (member && mayBeNamed) {
      this.leaving.set(numberOf(member), member);
    }
  }

  /** Says whether any were leaving. */
  beginStep(): boolean {
    if (this.leaving.size + this.left.size > 0) {
      [this.left, this.leaving] = [this.leaving, new Map<number, T>()];
    }
    return this.left.size > 0;
  }
}

export class HandleTable {
  readonly bodies = new Slots((index, generation) => new Body(this, index, generation));
  readonly layers = new Slots((index, generation) => new TileLayer(index, generation));
  /** By the index of their ids. */
  levels: (AddedLevel | undefined)[] = [];
  /** How many calls of `FixedStep.advance` are under way. */
  advancing = 0;
  /** All but the bodies that are as a level made them. */
  readonly #changed = new Set<Body>();
  #saved: SavedHandles | undefined;
  #address = own(this, Args.begin().ask(core.newWorld).number());
  /** How the world came to be disposed, for the error that says so. */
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
      this.levels = [];
    }
  }

  args(): Args {
    return Args.begin(this);
  }

  /** Arguments that begin with this body. */
  about(body: unknown): Args {
    return this.writeBody(this.args(), 'body', body);
  }

  checkBody(name: string, body: unknown): Body {
    if (!this.bodies.has(body)) {
      throw this.#notABody(name, body);
    }
    return body;
  }

  writeBody(args: Args, name: string, value: unknown): Args {
    const body = this.checkBody(name, value);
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

  /** After the game has made the body, or given it a name or userData. */
  relabel(body: Body, name: string, userData: unknown): void {
    body.label = { body, name, userData };
    this.#changed.add(body);
    this.#saved = undefined;
  }

  addBody(reply: Reply): Body {
    const { index, generation } = readId(reply);
    return (this.bodies.living[index] = this.bodies.make(index, generation));
  }

  /** Takes the reply of a call that has removed bodies. */
  removeBodies(reply: Reply): void {
    const mayBeNamed = reply.flag() || this.advancing > 0;
    for (let count = reply.integer(); count > 0; count--) {
      this.#remove(readId(reply).index, mayBeNamed);
    }
  }

  addLayer({ index, generation }: Id): TileLayer {
    this.#saved = undefined;
    return (this.layers.living[index] = this.layers.make(index, generation));
  }

  removeLayer(layer: TileLayer): void {
    this.#saved = undefined;
    this.layers.remove(layer.index, true);
  }

  addLevel(level: Level, reply: Reply): AddedLevel {
    const added = readAdded(reply);
    reply.list(() => readLabel(reply)).forEach((label) => this.#install(this.#make(label), label, undefined));
    added.layers.forEach((id) => this.addLayer(id));
    return this.#listLevel(level, added);
  }

  removeLevel(added: AddedLevel): void {
    const id = levelIds.get(added)?.id;
    if (!id || this.levels[id.index] !== added) {
      throw id ? this.stale('level') : mustBe('level', 'what addLevel returned, or one of levels', added);
    }
    this.removeBodies(this.args().put(id.index).put(id.generation).change(core.removeLevel));
    // What a body from elsewhere holds has stayed, and no level can now say what it is.
    added.bodies.forEach((body) => body && this.bodies.has(body) && this.#changed.add(body));
    added.tileLayers.filter((layer) => this.layers.has(layer)).forEach((layer) => this.removeLayer(layer));
    this.levels[id.index] = this.#saved = undefined;
  }

  /** All the steps of an `advance` count as one, since their events and collisions are read together. */
  beginStep(): void {
    if (this.advancing === 0) {
      this.layers.beginStep();
      this.#saved = this.bodies.beginStep() ? undefined : this.#saved;
    }
  }

  save(): SavedHandles {
    return (this.#saved ??= {
      table: this,
      changed: Array.from(this.#changed, (body) => body.label),
      leaving: Array.from(this.bodies.leaving.values(), (body) => body.label),
      layers: [...this.layers.living],
      levels: [...this.levels],
    });
  }

  /** After the core has restored a snapshot of this world's, with which `saved` went. */
  restoreOwn(saved: SavedHandles): void {
    if (saved === this.#saved) {
      return;
    }
    const revived = this.#endAndListRevived();
    const others = [...this.#changed];
    const brought = saved.levels.filter((added, index) => added !== this.levels[index]);
    [this.levels, this.layers.living] = [[...saved.levels], [...saved.layers]];
    revived.forEach((label) => this.#install(this.#levelBody(label) ?? this.#make(label), label, undefined));
    // The same level may have been added twice, on either side of a restore. Its bodies then have other objects.
    for (const body of brought.flatMap((added) => added?.bodies ?? [])) {
      if (body && this.bodies.living[body.index]?.generation === body.generation) {
        others.push((this.bodies.living[body.index] = body));
      }
    }
    this.#changed.clear();
    for (const label of saved.changed) {
      this.#changed.add((this.bodies.living[label.body.index] = label.body));
      label.body.label = label;
    }
    for (const body of others.filter((each) => this.bodies.has(each) && !this.#changed.has(each))) {
      body.label = { body, name: this.world.name(body), userData: undefined };
    }
    for (const label of saved.leaving) {
      this.bodies.leaving.set(numberOf(label.body), label.body);
      label.body.label = label;
    }
    this.#saved = saved;
  }

  /** After the core has restored other bytes. `saved` can still say which userData went with which id. */
  restoreFromCore(pool: readonly Level[], saved?: SavedHandles): void {
    this.#endAndListRevived();
    const args = pool.reduce((list, level) => list.put(Level.addressOf(level)), this.args().put(pool.length));
    const reply = args.ask(core.contents);
    const [living, departed] = [reply.list(() => readLabel(reply)), reply.list(() => readLabel(reply))];
    const layers = reply.list(() => readId(reply));
    const levels = reply.list(() => ({ level: pool[reply.integer()], added: readAdded(reply) }));

    const before = this.levels;
    this.levels = [];
    for (const { level, added } of levels) {
      const old = before[added.id.index];
      const stays = old?.level === level && JSON.stringify(levelIds.get(old)) === JSON.stringify(added);
      this.levels[added.id.index] = stays ? old : undefined;
    }
    const theirs = new Map(
      [saved?.changed ?? [], saved?.leaving ?? []].flat().map((each) => [numberOf(each.body), each]),
    );
    this.#changed.clear();
    for (const label of living) {
      const body = this.bodies.living[label.id.index] ?? this.#levelBody(label) ?? this.#make(label);
      this.#install(body, label, (theirs.get(numberOf(body)) ?? body).userData);
    }
    for (const { id, name, stored } of departed) {
      const body = this.bodies.at(id.index, id.generation);
      body.label = { body, name, userData: reconciled(stored, theirs.get(numberOf(id))?.userData) };
      this.bodies.leaving.set(numberOf(id), body);
    }
    const held = [...this.layers.living, ...this.levels.flatMap((added) => added?.tileLayers ?? [])];
    const known = new Map(held.flatMap((layer) => (layer ? [[numberOf(layer), layer]] : [])));
    this.layers.living = [];
    for (const id of layers) {
      this.layers.living[id.index] = known.get(numberOf(id)) ?? this.addLayer(id);
    }
    levels
      .filter(({ added }) => !this.levels[added.id.index])
      .forEach(({ level, added }) => this.#listLevel(level, added));
  }

  #endAndListRevived(): CoreLabel[] {
    const reply = this.args().ask(core.lifecycle);
    this.removeBodies(reply);
    for (const slots of [this.bodies, this.layers]) {
      slots.leaving.clear();
      slots.left.clear();
    }
    this.#saved = undefined;
    return reply.list(() => readLabel(reply));
  }

  #remove(index: number, mayBeNamed: boolean): void {
    this.#changed.delete(this.bodies.living[index] as Body);
    this.bodies.remove(index, mayBeNamed);
    this.#saved = undefined;
  }

  #make({ id }: CoreLabel): Body {
    return this.bodies.make(id.index, id.generation);
  }

  /** The one that its level's record has held on to. */
  #levelBody({ id, level, object }: CoreLabel): Body | undefined {
    const body = this.levels[level]?.bodies[object];
    return body && numberOf(body) === numberOf(id) ? body : undefined;
  }

  #install(body: Body, { name, stored, isAsLevelMadeIt }: CoreLabel, held: unknown): void {
    body.label = { body, name, userData: reconciled(stored, held) };
    this.bodies.living[body.index] = body;
    if (!isAsLevelMadeIt || body.userData !== undefined) {
      this.#changed.add(body);
    }
  }

  #listLevel(level: Level, ids: CoreLevel): AddedLevel {
    const added = Object.freeze({
      bodies: Object.freeze(ids.bodies.map((id) => (id.generation ? this.bodies.at(id.index, id.generation) : null))),
      tileLayers: Object.freeze(ids.layers.map((id) => this.layers.at(id.index, id.generation))),
      level,
      placement: ids.placement,
    });
    levelIds.set(added, ids);
    this.#saved = undefined;
    return (this.levels[ids.id.index] = added);
  }
}
