// The workloads, as the page runs them. Each is set up and warmed, and then run.js times its `work` alone.
import { arcade } from './arcade.js';
import { circle, heightOfMiddle, makeCrowd, makeHorde, makeWalkers, pointsOf, tile, tileAt } from './data.js';
import { rapier, rapierSimd } from './rapier.js';
import { oneByOne, solid2d } from './solid2d.js';

/** @typedef {import('./data.js').Contestant} Contestant */
/** @typedef {{ what: string, value: number, lowest: number, highest: number }} Evidence */
/** @typedef {{ work(): void, units: number, evidence(): Evidence[] }} Trial */

const warmUpSteps = 60;

/** @type {(contestant: Contestant, isGame: boolean) => Promise<Trial>} */
const walkers = async (contestant, isGame) => {
  const [count, steps] = [1000, 600];
  const data = makeWalkers(count, isGame);
  const tally = { enters: 0, exits: 0 };
  const frame = await contestant.walkers(data, tally);
  const history = Array.from({ length: steps + 1 }, () => data.starts.slice());
  for (let step = 0; step < warmUpSteps; step++) {
    frame(step, history[0]);
  }
  tally.enters = tally.exits = 0;
  /** @param {(dx: number, dy: number) => number} measure */
  const mean = (measure) => {
    let total = 0;
    for (let step = 1; step <= steps; step++) {
      for (let i = 0, now = history[step], before = history[step - 1]; i < 2 * count; i += 2) {
        total += measure(now[i] - before[i], now[i + 1] - before[i + 1]);
      }
    }
    return total / (count * steps);
  };
  const buried = () => pointsOf(history[steps]).filter(({ x, y }) => tileAt(data, x, y) === tile.solid).length;
  return {
    work: () => history.slice(1).forEach((positions, step) => frame(warmUpSteps + step, positions)),
    units: count * steps,
    evidence: () => [
      { what: 'px walked a move', value: mean((dx) => Math.abs(dx)), lowest: isGame ? 1.6 : 1.85, highest: 2.05 },
      {
        what: 'px risen a move',
        value: mean((_, dy) => Math.max(0, -dy)),
        lowest: isGame ? 0.35 : 0.5,
        highest: isGame ? 0.8 : 0.65,
      },
      { what: 'walkers in a wall', value: buried(), lowest: 0, highest: 10 },
      ...(isGame
        ? [
            { what: 'enters a frame', value: tally.enters / steps, lowest: 35, highest: 85 },
            { what: 'exits an enter', value: tally.exits / tally.enters, lowest: 0.95, highest: 1.05 },
          ]
        : []),
    ],
  };
};

/** @type {(contestant: Contestant, data: import('./data.js').CrowdData) => Promise<Trial>} */
const crowd = async (contestant, data) => {
  const [count, steps] = [data.starts.length / 2, 60];
  const { side, velocities, map } = data;
  const positions = data.starts.slice();
  const step = await contestant.crowd?.(data);
  const run = (/** @type {number} */ times) => {
    for (const margin = 2 * circle.radius; times > 0; times--) {
      for (let i = 0; i < 2 * count; i++) {
        const speed = Math.abs(velocities[i]);
        velocities[i] = positions[i] < margin ? speed : positions[i] > side - margin ? -speed : velocities[i];
      }
      step?.(velocities, positions);
    }
  };
  run(warmUpSteps);
  const before = pointsOf(positions);
  const travelled = () =>
    pointsOf(positions).reduce((sum, { x, y }, i) => sum + Math.hypot(x - before[i].x, y - before[i].y), 0);
  /** @param {import('./data.js').Point} position */
  const isBuried = ({ x, y }) =>
    map ? tileAt(map, x, y - heightOfMiddle(data)) !== tile.empty : !(Math.min(x, y) > 0 && Math.max(x, y) < side);
  return {
    work: () => run(steps),
    units: steps,
    // With nothing in its way a body would travel 60 px.
    evidence: () => [
      { what: 'px travelled', value: travelled() / count, lowest: map ? 12 : 28, highest: 50 },
      {
        what: 'bodies in a wall',
        value: pointsOf(positions).filter(isBuried).length,
        lowest: 0,
        highest: map ? 50 : 0,
      },
    ],
  };
};

/** @type {Record<string, Contestant>} */
const contestants = { solid2d, one_by_one: oneByOne, arcade, rapier, rapier_simd: rapierSimd };

/** @type {Record<string, (contestant: Contestant) => Promise<Trial>>} */
const workloads = {
  web_game: (contestant) => walkers(contestant, true),
  web_horde: (contestant) => crowd(contestant, makeHorde(10_000)),
  web_walkers: (contestant) => walkers(contestant, false),
  web_crowd: (contestant) => crowd(contestant, makeCrowd(10_000)),
};

/** @type {(workload: string, contestant: string) => Promise<Trial>} */
export const prepare = (workload, contestant) => workloads[workload](contestants[contestant]);
