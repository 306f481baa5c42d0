// A snapshot's bytes cannot hold objects. So each save notes, on the side, which Body and userData went with each id.
import type { Body } from '../body.js';
import { core } from './core.js';
import { is } from './platform.js';
import { keyOf, type Label, type Roster } from './roster.js';
import { mustBe } from './writers.js';

interface Page {
  readonly roster: Roster;
  /** From the snapshot's checksum. */
  readonly mark: number;
  readonly living: readonly (Label | undefined)[];
  readonly departed: readonly Label[];
}

/** How many of a world's latest snapshots it knows from a copy of their bytes. */
const recentPages = 64;

const pages = new WeakMap<Uint8Array, Page>();

export class Album {
  readonly #recent = new Map<number, Page>();

  constructor(private readonly roster: Roster) {}

  save(reuse?: Uint8Array): Uint8Array {
    if (reuse !== undefined && !is(reuse, 'Uint8Array')) {
      throw mustBe('reuse', 'a Uint8Array', reuse);
    }
    const reply = this.roster.args().ask(core.save);
    const [mark, bytes] = [reply.number(), reply.bytes()];
    const snapshot =
      reuse && reuse.length >= bytes.length ? reuse.subarray(0, bytes.length) : new Uint8Array(bytes.length);
    snapshot.set(bytes);
    this.#note(snapshot, mark);
    return snapshot;
  }

  #note(snapshot: Uint8Array, mark: number): void {
    const { roster } = this;
    const living = roster.bodies.living.map((body) => body?.label);
    const page = { roster, mark, living, departed: Array.from(roster.bodies.departed.values(), (body) => body.label) };
    pages.set(snapshot, page);
    this.#recent.delete(mark);
    this.#recent.set(mark, page);
    if (this.#recent.size > recentPages) {
      const [oldest] = this.#recent.keys();
      this.#recent.delete(oldest);
    }
  }

  /** Makes the roster match a world that has been restored. `levelBodies` are those that its levels made. */
  followRestore(snapshot: Uint8Array, mark: number, levelBodies: () => (Body | null)[]): void {
    const { bodies } = this.roster;
    // The array may have been filled again since it was saved to.
    const page = pages.get(snapshot)?.mark === mark ? pages.get(snapshot) : this.#recent.get(mark);
    if (page?.roster === this.roster) {
      bodies.living = page.living.map((label) => label && relabel(label));
      bodies.departed.clear();
      page.departed.forEach((label) => bodies.departed.set(keyOf(label.body), relabel(label)));
      return;
    }
    levelBodies().forEach((body) => body && bodies.departed.set(keyOf(body), body));
    const known = new Map(page?.living.flatMap((label) => (label ? [[keyOf(label.body), label]] : [])));
    this.roster.takeCensus((key) => known.get(key)?.userData);
    for (const { body: foreign, name, userData } of page?.departed ?? []) {
      const body = bodies.at(foreign.index, foreign.generation);
      bodies.departed.set(keyOf(body), relabel({ body, name, userData }));
    }
  }
}

function relabel(label: Label): Body {
  label.body.label = label;
  return label.body;
}
