// The arrays that the batch forms take and fill.
import type { Collider } from './collider.js';
import type { RunnerInput } from './generated/types.js';

export type FloatArray = Float64Array | Float32Array;

/** A number for each body, or x and y for each. A button that is not 0 is down. */
export type RunnerInputArrays = Partial<Record<keyof RunnerInput, ArrayLike<number>>>;

/** A batch of casts fills those that are given. A miss has time 1 and a null collider. */
export interface HitArrays {
  times?: FloatArray;
  /** x and y for each cast, as in `normals`. */
  points?: FloatArray;
  normals?: FloatArray;
  colliders?: (Collider | null)[];
}
