// A snapshot's bytes cannot hold objects. So each save notes, on the side, the handles and userData that went with it.
import { readUnmatched } from '../generated/codecs.js';
import type { Unmatched } from '../generated/types.js';
import { Level, type RestoreOptions } from '../level.js';
import { core } from './core.js';
import type { HandleTable, SavedHandles } from './handle_table.js';
import { is } from './platform.js';
import { arrayOf, bytes, checkOptions, flag, mustBe } from './writers.js';

/** How many of a world's latest snapshots it knows from a copy of their bytes. */
const recentCount = 64;

const beside = new WeakMap<Uint8Array, { checksum: bigint; saved: SavedHandles }>();

function checksumOf(snapshot: Uint8Array): bigint {
  const place = 16;
  return snapshot.length < place + 8 ? 0n : new DataView(snapshot.buffer, snapshot.byteOffset).getBigUint64(place);
}

export class SnapshotHandles {
  readonly #recent = new Map<bigint, SavedHandles>();

  constructor(private readonly handles: HandleTable) {}

  save(reuse?: Uint8Array): Uint8Array {
    if (reuse !== undefined && !is(reuse, 'Uint8Array')) {
      throw mustBe('reuse', 'a Uint8Array', reuse);
    }
    const made = this.handles.args().ask(core.save).bytes();
    const snapshot =
      reuse && reuse.length >= made.length ? reuse.subarray(0, made.length) : new Uint8Array(made.length);
    snapshot.set(made);
    const [checksum, saved] = [checksumOf(snapshot), this.handles.save()];
    beside.set(snapshot, { checksum, saved });
    this.#recent.delete(checksum);
    this.#recent.set(checksum, saved);
    if (this.#recent.size > recentCount) {
      const [oldest] = this.#recent.keys();
      this.#recent.delete(oldest);
    }
    return snapshot;
  }

  restore(snapshot: Uint8Array, options: RestoreOptions): Unmatched[] {
    checkOptions('options', options, { levels: 0, allowEdited: 0 });
    const [given, allowEdited] = [Array.from(arrayOf('levels', options.levels ?? [])), options.allowEdited ?? false];
    const args = flag(bytes(this.handles.args(), 'snapshot', snapshot), 'allowEdited', allowEdited);
    const saved = is(snapshot, 'Uint8Array') ? this.#savedWith(snapshot) : undefined;
    const levelsOf = (of?: Pick<SavedHandles, 'levels'>) => of?.levels.flatMap((added) => added?.level ?? []) ?? [];
    // An edited level stands in only if the one that it was is not there.
    const isReplaced = ({ name }: Level) =>
      allowEdited && [...given, ...levelsOf(this.handles)].some((other) => (other as Level | null)?.name === name);
    const offered = [...given, ...levelsOf(saved).filter((level) => !isReplaced(level))] as Level[];
    offered.reduce((list, level) => list.put(Level.addressOf(level)), args.put(offered.length));
    const pool = [...offered, ...levelsOf(this.handles)];

    const reply = args.change(core.restore);
    const unmatched = reply.list(() => readUnmatched(reply));
    reply.list(() => reply.integer()).forEach((index) => this.handles.layers.remove(index, false));
    if (saved?.table === this.handles && !allowEdited) {
      this.handles.restoreOwn(saved);
    } else {
      this.handles.restoreFromCore(pool, saved);
    }
    return unmatched;
  }

  #savedWith(snapshot: Uint8Array): SavedHandles | undefined {
    const [checksum, noted] = [checksumOf(snapshot), beside.get(snapshot)];
    // The array may have been filled again since it was saved to.
    return noted?.checksum === checksum ? noted.saved : this.#recent.get(checksum);
  }
}
