// Callbacks for what two sprites, groups or layers do to each other.
import { Solid2dError } from 'solid2d';
import type { Body, Collider, Collision, World } from 'solid2d';
import type { PhaserSprite } from './phaser_sprites.js';
import { sourceOf } from './phaser_tilemap.js';
import type { PhaserTilemap, PhaserTilemapLayer } from './phaser_tiles.js';

interface PhaserGroup {
  isParent: boolean;
  contains(child: never): boolean;
}

/** One side of a pair. Groups and arrays are read as they are at the time, and a string names a collision layer. */
export type Party = PhaserSprite | PhaserGroup | PhaserTilemap | PhaserTilemapLayer | string | readonly Party[];

/** `a` is the collider of the callback's first argument, and the normal points toward it. */
export type Contact = Omit<Collision, 'a'> & { a: Collider };

/** Gets a sprite for a body that has one, a Phaser `Tile` for a tile that is one, and else the collider. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- Only the game knows what its groups hold.
export type PairCallback = (a: any, b: any, contact: Contact) => void;

export type Occasion = 'collision' | 'enter' | 'exit';

/** What the plugin knows of a collider. */
export interface Directory {
  spriteOf(body: Body): PhaserSprite | undefined;
  isOnLayer(collider: Collider, name: string): boolean;
  isInPlay(body: Body): boolean;
}

interface Listener {
  occasion: Occasion;
  parties: [Party, Party];
  callback: PairCallback;
  /** For each party, the bodies that were in it as they entered. One that is destroyed has left its group by its exit. */
  entered: [WeakSet<Body>, WeakSet<Body>];
}

export function checkParty(name: string, party: unknown, checkLayer: (name: string) => unknown): void {
  if (typeof party === 'string') {
    checkLayer(party);
  } else if (Array.isArray(party)) {
    party.forEach((each) => checkParty(name, each, checkLayer));
  } else if (!['getBounds', 'isParent', 'layers', 'tilemap'].some((key) => key in Object(party))) {
    const wanted = 'a sprite, a group, a tilemap or its layer, the name of a layer, or an array of these';
    throw new Solid2dError('badArgument', `${name} must be ${wanted}, not ${party == null ? party : typeof party}`);
  }
}

function reversed({ a, b, normal, ...rest }: Contact): Contact {
  return { ...rest, a: b, b: a, normal: { x: 0 - normal.x, y: 0 - normal.y } };
}

function keyOf({ body, tileLayer, cell }: Collider): string {
  return body ? String(body.id) : [tileLayer?.index, cell?.column, cell?.row].join();
}

export class Pairs {
  readonly #listeners = new Set<Listener>();

  constructor(
    private readonly world: World,
    private readonly directory: Directory,
  ) {}

  listen(occasion: Occasion, a: Party, b: Party, callback: PairCallback): () => void {
    const listener: Listener = { occasion, parties: [a, b], callback, entered: [new WeakSet(), new WeakSet()] };
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** Makes the calls for the world's last step. */
  call(): void {
    const listeners = [...this.#listeners];
    const { events } = this.world;
    const hearing = (occasion: string) => listeners.filter((listener) => listener.occasion === occasion);
    for (const event of events.filter(({ kind }) => kind === 'enter')) {
      hearing('exit').forEach((listener) => this.#noteEntry(listener, event));
    }
    const met = new Map(hearing('collision').map((listener) => [listener, new Set<string>()]));
    // In order of time, so that a shot that is spent on its first hit has hit the nearest thing.
    const collisions = met.size > 0 ? [...this.world.collisions].sort((one, other) => one.time - other.time) : [];
    for (const collision of collisions) {
      met.forEach((pairs, listener) => this.#offer(listener, collision, pairs));
    }
    for (const event of events) {
      hearing(event.kind).forEach((listener) => this.#offer(listener, event));
    }
  }

  #noteEntry({ parties, entered }: Listener, { a, b }: Contact): void {
    for (const collider of [a, b]) {
      parties.forEach((party, side) => collider.body && this.#has(party, collider) && entered[side].add(collider.body));
    }
  }

  /** Two movers' collision is listed both ways round, so `met` has the pairs that have had their call. */
  #offer(listener: Listener, found: Contact, met?: Set<string>): void {
    const { occasion, parties, entered, callback } = listener;
    const isIn = (side: number, collider: Collider) =>
      this.#has(parties[side], collider) || (collider.body !== null && entered[side].has(collider.body));
    const fits = (a: Collider, b: Collider) => isIn(0, a) && isIn(1, b);
    const contact = fits(found.a, found.b) ? found : fits(found.b, found.a) ? reversed(found) : undefined;
    if (!contact || !this.#listeners.has(listener)) {
      return;
    }
    const key = [keyOf(contact.a), keyOf(contact.b)].sort().join(' ');
    const isThere = occasion === 'exit' || (this.#isThere(contact.a) && this.#isThere(contact.b));
    if (isThere && !met?.has(key)) {
      met?.add(key);
      callback(this.#shownAs(contact.a), this.#shownAs(contact.b), contact);
    }
  }

  /** An earlier callback may have destroyed it, or put it back in its pool. */
  #isThere(collider: Collider): boolean {
    return collider.body
      ? this.directory.isInPlay(collider.body)
      : this.#shownAs(collider) !== collider || !sourceOf(collider);
  }

  #shownAs(collider: Collider): unknown {
    const { body, cell } = collider;
    const tile = cell && sourceOf(collider)?.data[cell.row]?.[cell.column];
    return (body ? this.directory.spriteOf(body) : tile && tile.index >= 0 ? tile : undefined) ?? collider;
  }

  #has(party: Party, collider: Collider): boolean {
    if (typeof party === 'string') {
      return this.directory.isOnLayer(collider, party);
    }
    if (Array.isArray(party)) {
      return party.some((each: Party) => this.#has(each, collider));
    }
    if (collider.body) {
      const sprite = this.directory.spriteOf(collider.body);
      // A group that has been destroyed has no `children`, and throws if it is asked.
      const isGroup = 'isParent' in party && 'children' in party && party.children;
      return sprite !== undefined && (isGroup ? party.contains(sprite as never) : party === sprite);
    }
    const source = sourceOf(collider);
    return source !== undefined && ('layers' in party ? party.layers.includes(source) : party === source.tilemapLayer);
  }
}
