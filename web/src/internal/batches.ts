// The batch forms: flat arrays in, flat arrays out.
import type { Body } from '../body.js';
import type { FloatArray, HitArrays } from '../arrays.js';
import type { Filter } from '../generated/types.js';
import { core, type Export } from './core.js';
import { filter } from './definitions.js';
import { readCollider } from './readers.js';
import type { HandleTable } from './handle_table.js';
import type { Args } from './wire.js';
import { arrayOf, checkOptions, checkOut, packedNumbers } from './writers.js';

export function readPoints(handles: HandleTable, run: Export, bodies: readonly Body[], out?: FloatArray): FloatArray {
  const args = handles.args();
  const length = 2 * handles.writeBodies(args, bodies);
  out ??= new Float64Array(length);
  checkOut('out', out, length, 'Float64Array', 'Float32Array');
  out.set(args.ask(run).doubles(2));
  return out;
}

/** Makes the moves in `args`, and returns their flags. */
export function moveAll<Flags extends Uint8Array | Uint16Array>(
  args: Args,
  run: Export,
  count: number,
  out: Flags,
): Flags {
  checkOut('out', out, count, 'Uint8Array', 'Uint16Array');
  const { buffer, byteOffset } = args.change(run).bytes(4);
  out.set(new Uint32Array(buffer, byteOffset, count));
  return out;
}

const numbersInAHit = { times: 1, points: 2, normals: 2 };
const hitArrays = { ...numbersInAHit, colliders: 0 };

export interface Casts {
  origins: ArrayLike<number>;
  deltas: ArrayLike<number>;
  out: HitArrays;
  filter?: Filter;
}

/** `args` already says whether there is a shape, and which. */
export function castAll(handles: HandleTable, args: Args, casts: Casts): void {
  const count = packedNumbers(args, 'origins', casts.origins, 2);
  packedNumbers(args, 'deltas', casts.deltas, 2, count);
  const { times, points, normals, colliders }: HitArrays = checkOptions('out', casts.out, hitArrays);
  const arrays = Object.entries(numbersInAHit).map(([key, size], index) => {
    const array = [times, points, normals][index];
    if (array !== undefined) {
      checkOut(`out.${key}`, array, count * size, 'Float64Array', 'Float32Array');
    }
    return { array, size };
  });
  if (colliders !== undefined) {
    arrayOf('out.colliders', colliders);
  }
  const reply = filter(args, 'filter', casts.filter)
    .flag(colliders !== undefined)
    .ask(core.castMany);
  for (const { array, size } of arrays) {
    const found = reply.doubles(size);
    array?.set(found);
  }
  if (colliders) {
    // All are read before the first is stored, as a store into a proxy may make calls of its own.
    const found = Array.from({ length: count }, () => (reply.flag() ? readCollider(reply, handles) : null));
    colliders.length = count;
    found.forEach((collider, index) => (colliders[index] = collider));
  }
}
