// What the batch forms fill.
import type { Collider } from './collider.js';

export type FloatArray = Float64Array | Float32Array;

/** A batch of casts fills those that are given. A miss has time 1 and a null collider. */
export interface HitArrays {
  times?: FloatArray;
  /** x and y for each cast, as in `normals`. */
  points?: FloatArray;
  normals?: FloatArray;
  colliders?: (Collider | null)[];
}
