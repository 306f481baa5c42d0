// Notices edits to a Phaser tilemap. Phaser raises no event for them, and looking at every tile in every frame would
// cost a large map milliseconds, so the methods that edit are wrapped, on that one map or layer.
import type { Rect } from 'solid2d';

/** The area is in cells, and may reach beyond the map. */
export type EditListener = (area: Rect) => void;

/** From a method's arguments and its result. Any of the four may be left out, as in Phaser. */
type AreaOf = (args: unknown[], result: unknown) => unknown[] | undefined;

const everywhere: AreaOf = () => [];
const ofResult: AreaOf = (_, result) => {
  const tile = result as { x: number; y: number } | null;
  return tile ? [tile.x, tile.y, 1, 1] : undefined;
};
const fromArgument =
  (first: number): AreaOf =>
  (args) =>
    args.slice(first, first + 4);

const edits: Record<string, AreaOf> = {
  putTileAt: ofResult,
  putTileAtWorldXY: ofResult,
  removeTileAt: ofResult,
  removeTileAtWorldXY: ofResult,
  putTilesAt: ([given, x, y]) => {
    const rows = (Array.isArray(given) && Array.isArray(given[0]) ? given : [given ?? []]) as unknown[][];
    return [x, y, rows[0].length, rows.length];
  },
  copy: ([, , width, height, x, y]) => [x, y, width, height],
  fill: fromArgument(1),
  forEachTile: fromArgument(2),
  randomize: fromArgument(0),
  replaceByIndex: fromArgument(2),
  shuffle: fromArgument(0),
  swapByIndex: fromArgument(2),
  weightedRandomize: fromArgument(1),
  // A tile's own `setCollision` and `resetCollision` call this.
  calculateFacesAt: ([x, y]) => [x, y, 1, 1],
  calculateFacesWithin: fromArgument(0),
  setCollision: everywhere,
  setCollisionBetween: everywhere,
  setCollisionByExclusion: everywhere,
  setCollisionByProperty: everywhere,
  setCollisionFromCollisionGroup: everywhere,
};

const listenersByTarget = new WeakMap<object, Set<EditListener>>();

/** Those that hear of each edit through this map or layer, just after it. Add to them and delete from them. */
export function editListeners(target: object): Set<EditListener> {
  const known = listenersByTarget.get(target);
  if (known) {
    return known;
  }
  const listeners = new Set<EditListener>();
  const methods = target as Partial<Record<string, (...args: unknown[]) => unknown>>;
  for (const [name, areaOf] of Object.entries(edits)) {
    const original = methods[name];
    methods[name] &&= (...args) => {
      const result = original?.apply(target, args);
      const area = areaOf(args, result) as (number | null | undefined)[] | undefined;
      if (area) {
        const [x, y, width, height] = area;
        listeners.forEach((hear) =>
          hear({ x: x ?? 0, y: y ?? 0, width: width ?? Infinity, height: height ?? Infinity }),
        );
      }
      return result;
    };
  }
  listenersByTarget.set(target, listeners);
  return listeners;
}
