import { MoveFlag, Runner, Shape, World } from 'solid2d';
import {
  circle,
  coinRadius,
  dt,
  firstDirections,
  heightOfMiddle,
  hurtBox,
  jumps,
  lift,
  liftDirection,
  pointsOf,
  slopeCorners,
  tile,
  walker,
} from './data.js';

const [wallLayer, actorLayer, hurtBoxLayer, coinLayer] = [1, 2, 4, 8];

/** @param {{ width: number, height: number }} size */
const centredBox = ({ width, height }) => Shape.box(-width / 2, -height / 2, width, height);

/** @param {import('./data.js').WalkerData} data */
function setUpWalkers(data) {
  const { speed, gravity, maxFallSpeed, jumpSpeed } = walker;
  const world = new World();
  const tiles = [tile.rising, tile.falling].map((id) => ({ id, shape: Shape.polygon(slopeCorners(id)) }));
  world.addTileLayer({ columns: data.side, cells: data.cells, tiles });
  const shape = centredBox(walker);
  const mask = data.game ? wallLayer | actorLayer | hurtBoxLayer | coinLayer : wallLayer;
  const bodies = pointsOf(data.starts).map((position) =>
    world.add({ type: 'character', position, shape, layer: actorLayer, mask }),
  );
  const settings = { gravity, maxFallSpeed, jumpStrength: -jumpSpeed, horizontalSpeed: speed };
  const runner = data.game ? Runner.precision(settings) : Runner.platformer(settings);
  return { world, bodies, runner, directions: firstDirections(data) };
}

/**
 * Returns what steers the lifts.
 * @type {(world: World, walkers: import('solid2d').Body[], game: import('./data.js').Game) => (frame: number) => void}
 */
const addGame = (world, walkers, { coins, lifts }) => {
  for (const parent of walkers) {
    world.add({ type: 'trigger', shape: centredBox(hurtBox), parent, layer: hurtBoxLayer, mask: actorLayer });
  }
  for (const position of coins) {
    world.add({ type: 'trigger', position, shape: Shape.circle(coinRadius), layer: coinLayer, mask: actorLayer });
  }
  const platforms = lifts.map(({ start }) =>
    world.add({ type: 'kinematic', position: start, shape: centredBox(lift), oneWay: true }),
  );
  const forth = Float64Array.from(lifts.flatMap(({ velocity }) => [velocity.x, velocity.y]));
  const back = forth.map((speed) => -speed);
  return (frame) => world.setVelocities(platforms, liftDirection(frame) > 0 ? forth : back);
};

/** @type {import('./data.js').Contestant} */
export const solid2d = {
  async walkers(data, tally) {
    const { world, bodies, runner, directions } = setUpWalkers(data);
    const steerLifts = data.game && addGame(world, bodies, data.game);
    const inputs = { inputX: directions, jump: new Uint8Array(bodies.length) };
    const flags = new Uint8Array(bodies.length);
    // With `precision`, letting go of the button early would cut the jump short.
    const framesHeld = data.game ? 20 : 1;
    return (frame, positions) => {
      for (let i = 0; i < bodies.length; i++) {
        directions[i] *= flags[i] & MoveFlag.hitWallX ? -1 : 1;
        inputs.jump[i] = (i + frame) % 60 < framesHeld ? 1 : 0;
      }
      runner.moveMany(world, bodies, inputs, dt, flags);
      steerLifts?.(frame);
      world.step(dt);
      world.positions(bodies, positions);
      for (const { kind } of world.events) {
        tally.enters += kind === 'enter' ? 1 : 0;
        tally.exits += kind === 'exit' ? 1 : 0;
      }
    };
  },

  async crowd(data) {
    const world = new World();
    if (data.map) {
      world.addTileLayer({ columns: data.map.side, cells: data.map.cells });
    } else {
      data.walls.forEach(({ x, y, width, height }) => world.add({ shape: Shape.box(x, y, width, height) }));
    }
    const shape = Shape.circle(circle.radius, { x: 0, y: 0 - heightOfMiddle(data) });
    const bodies = pointsOf(data.starts).map((position) => world.add({ type: 'dynamic', position, shape }));
    return (velocities, positions) => {
      world.setVelocities(bodies, velocities);
      world.step(dt);
      world.positions(bodies, positions);
    };
  },
};

/** A call, and a full result, for each walker. @type {import('./data.js').Contestant} */
export const oneByOne = {
  async walkers(data) {
    const { world, bodies, runner, directions } = setUpWalkers(data);
    return (frame, positions) => {
      for (let i = 0; i < bodies.length; i++) {
        const moved = runner.move(world, bodies[i], { inputX: directions[i], jump: jumps(i, frame) }, dt);
        directions[i] *= moved.hitWallX ? -1 : 1;
        positions[2 * i] = moved.position.x;
        positions[2 * i + 1] = moved.position.y;
      }
      world.step(dt);
    };
  },
};
