// What the core holds of a body's userData, and so what is in snapshots and in the hash. Nothing stands in for an
// object: a counter would make the hash depend on how often a game had rolled back.
import type { Property } from '../collider.js';

/** C++'s `user_data`: a positive whole number, or else 0. */
export function wholePart(userData: unknown): number {
  return typeof userData === 'number' && Number.isInteger(userData) && userData > 0 && userData < 2 ** 64
    ? userData
    : 0;
}

/** C++'s `user_value`: any other number, text or flag. */
export function valuePart(userData: unknown): Property | undefined {
  if (typeof userData === 'number') {
    return wholePart(userData) > 0 || Number.isNaN(userData) ? undefined : userData + 0;
  }
  return typeof userData === 'string' || typeof userData === 'boolean' ? userData : undefined;
}

/** The userData that the core has `stored`, which is `held` if that is an object and the core has none. */
export function reconciled(stored: Property | undefined, held: unknown): unknown {
  return stored ?? (wholePart(held) === 0 && valuePart(held) === undefined ? held : undefined);
}
