// The data of bench/data.cpp, from the same generator and seeds. Lengths are in pixels.

export const dt = 1 / 60;
export const tileSize = 16;
export const walker = { width: 12, height: 24, speed: 120, gravity: 900, maxFallSpeed: 600, jumpSpeed: 300 };
export const circle = { radius: 6, speed: 60 };
export const hurtBox = { width: 16, height: 28 };
export const coinRadius = 4;
export const lift = { width: 48, height: 8 };
export const tile = { empty: 0, solid: 1, rising: 2, falling: 3 };

/** @typedef {import('solid2d').Rect} Rect */
/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ side: number, cells: Uint32Array }} TileMap */
/** @typedef {{ coins: Point[], lifts: { start: Point, velocity: Point }[] }} Game */
/** @typedef {TileMap & { starts: Float64Array, game?: Game }} WalkerData */
/**
 * A horde has a `map`, and each of its positions is at a circle's feet.
 * @typedef {{ side: number, walls: Rect[], starts: Float64Array, velocities: Float64Array, map?: TileMap }} CrowdData
 */
/** A walker's meetings with coins and with the others' hurt boxes. @typedef {{ enters: number, exits: number }} Tally */
/**
 * Each function makes a world and returns its frame, which leaves every body's position in `positions`.
 * @typedef {object} Contestant
 * @property {(data: WalkerData, tally: Tally) => Promise<(frame: number, positions: Float64Array) => void>} walkers
 * @property {(data: CrowdData) => Promise<(velocities: Float64Array, positions: Float64Array) => void>} [crowd]
 */

/** @param {number} state */
function xorshift(state) {
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

/** @type {(share: () => number, speed: number) => Point} */
const heading = (share, speed) => {
  const angle = share() * 2 * Math.PI;
  return { x: Math.cos(angle) * speed, y: Math.sin(angle) * speed };
};

/** With `slopes`, a 45° tile ends each block's top row. @param {number} side */
function makeMap(side, slopes = false) {
  const cells = new Uint32Array(side * side);
  let solids = 0;
  /** @type {(left: number, top: number, width: number, height: number) => void} */
  const fill = (left, top, width, height) => {
    for (let row = top; row < top + height; row++) {
      for (let column = left; column < left + width; column++) {
        solids += cells[row * side + column] === tile.solid ? 0 : 1;
        cells[row * side + column] = 1;
      }
    }
  };
  fill(0, 0, side, 1);
  fill(0, side - 1, side, 1);
  fill(0, 0, 1, side);
  fill(side - 1, 0, 1, side);
  const share = xorshift(0x2545f491);
  const below = (/** @type {number} */ count) => Math.floor(share() * count);
  while (solids < 0.15 * side * side) {
    const [width, height] = [3 + below(10), 1 + below(2)];
    const [left, top] = [1 + below(side - 1 - width), 1 + below(side - 1 - height)];
    fill(left, top, width, height);
    if (slopes) {
      cells[top * side + left - 1] ||= tile.rising;
      cells[top * side + left + width] ||= tile.falling;
    }
  }
  return { side, cells };
}

/** Solid, outside the map. @type {(map: TileMap, x: number, y: number) => number} */
export const tileAt = ({ side, cells }, x, y) =>
  x >= 0 && x < side * tileSize
    ? (cells[Math.floor(y / tileSize) * side + Math.floor(x / tileSize)] ?? tile.solid)
    : tile.solid;

/**
 * Centres at which a box of this size is clear of every tile.
 * @type {(map: TileMap, count: number, size: { width: number, height: number }, seed: number) => Point[]}
 */
const freePoints = (map, count, { width, height }, seed) => {
  const share = xorshift(seed);
  const sides = [-0.5, -0.25, 0, 0.25, 0.5];
  const points = [];
  while (points.length < count) {
    const [x, y] = [share() * map.side * tileSize, share() * map.side * tileSize];
    if (sides.every((u) => sides.every((v) => tileAt(map, x + u * width, y + v * height) === tile.empty))) {
      points.push({ x, y });
    }
  }
  return points;
};

/** @param {Point[]} points */
const flattened = (points) => Float64Array.from(points.flatMap(({ x, y }) => [x, y]));

/** @type {(count: number, isGame: boolean) => WalkerData} */
export const makeWalkers = (count, isGame) => {
  const map = makeMap(256, isGame);
  const starts = flattened(freePoints(map, count, walker, 0x9e3779b9));
  if (!isGame) {
    return { ...map, starts };
  }
  const coins = freePoints(map, 2 * count, { width: 2 * coinRadius, height: 2 * coinRadius }, 0x7feb352d);
  const share = xorshift(0x846ca68b);
  const lifts = freePoints(map, count / 5, lift, 0x2c1b3c6d).map((start) => ({ start, velocity: heading(share, 30) }));
  return { ...map, starts, game: { coins, lifts } };
};

/** What a lift's velocity is multiplied by. @param {number} frame */
export const liftDirection = (frame) => (Math.floor(frame / 120) % 2 === 0 ? 1 : -1);

/** From the cell's top left. @param {number} id */
export const slopeCorners = (id) => [
  { x: id === tile.rising ? tileSize : 0, y: 0 },
  { x: tileSize, y: tileSize },
  { x: 0, y: tileSize },
];

/** Once a second, and not all in the same frame. @type {(index: number, frame: number) => boolean} */
export const jumps = (index, frame) => (index + frame) % 60 === 0;

/** @param {WalkerData} data */
export function firstDirections({ starts }) {
  return Float64Array.from({ length: starts.length / 2 }, (_, index) => (index % 2 === 0 ? 1 : -1));
}

/** @param {Float64Array} flat */
export function pointsOf(flat) {
  return Array.from({ length: flat.length / 2 }, (_, index) => ({ x: flat[2 * index], y: flat[2 * index + 1] }));
}

/** The solid cells as few rectangles: a run makes taller the one of its width just above it. @param {TileMap} map */
export function mergedRectangles({ side, cells }) {
  /** @type {{ x: number, y: number, width: number, height: number }[]} */
  const rectangles = [];
  /** @type {typeof rectangles} */
  const latest = [];
  for (let row = 0; row < side; row++) {
    for (const { index, 0: run } of cells
      .subarray(row * side, (row + 1) * side)
      .join('')
      .matchAll(/1+/g)) {
      const [above, width, y] = [latest[index], run.length * tileSize, row * tileSize];
      if (above?.width === width && above.y + above.height === y) {
        above.height += tileSize;
      } else {
        rectangles.push((latest[index] = { x: index * tileSize, y, width, height: tileSize }));
      }
    }
  }
  return rectangles;
}

/** Circles that cover 30% of a square. @type {(count: number) => CrowdData} */
export const makeCrowd = (count) => {
  const { radius, speed } = circle;
  const side = Math.sqrt((count * Math.PI * radius * radius) / 0.3);
  const share = xorshift(0x85ebca6b);
  const [starts, velocities] = [new Float64Array(2 * count), new Float64Array(2 * count)];
  for (let i = 0; i < 2 * count; i += 2) {
    starts.set([radius + share() * (side - 2 * radius), radius + share() * (side - 2 * radius)], i);
    const { x, y } = heading(share, speed);
    velocities.set([x, y], i);
  }
  const walls = [-tileSize, side].flatMap((at) => [
    { x: -tileSize, y: at, width: side + 2 * tileSize, height: tileSize },
    { x: at, y: 0, width: tileSize, height: side },
  ]);
  return { side, walls, starts, velocities };
};

/** They cover as much of a map's free cells. @type {(count: number) => CrowdData} */
export const makeHorde = (count) => {
  const { radius, speed } = circle;
  const map = makeMap(Math.floor((Math.sqrt((count * Math.PI) / 0.3 / 0.85) * radius) / tileSize));
  const middles = freePoints(map, count, { width: 2 * radius, height: 2 * radius }, 0x9e3779b9);
  const share = xorshift(0x85ebca6b);
  return {
    side: map.side * tileSize,
    walls: mergedRectangles(map),
    starts: flattened(middles.map(({ x, y }) => ({ x, y: y + radius }))),
    velocities: flattened(middles.map(() => heading(share, speed))),
    map,
  };
};

/** How far a circle's middle is above its position. @param {CrowdData} data */
export const heightOfMiddle = ({ map }) => (map ? circle.radius : 0);
