// Rapier, at 32 px a metre, with the map as merged rectangles. Its walkers are rigid bodies, which are faster than its
// character controller, and its solver makes one pass.
import PLAIN from '@dimforge/rapier2d-compat';
import SIMD from '@dimforge/rapier2d-simd-compat';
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
  mergedRectangles,
  pointsOf,
  slopeCorners,
  tile,
  tileSize,
  walker,
} from './data.js';

/** @typedef {typeof PLAIN} Rapier */
/** @typedef {import('./data.js').Point} Point */

const metre = 32;
// What a collider is, and then what it meets.
const groups = { walker: 0x0002_0001, gameWalker: 0x0002_0003, others: 0x0001_0002 };

/** @type {(RAPIER: Rapier, size: { width: number, height: number }) => PLAIN.ColliderDesc} */
const box = (RAPIER, { width, height }) =>
  RAPIER.ColliderDesc.cuboid(width / 2 / metre, height / 2 / metre).setFriction(0);

/** @type {(RAPIER: Rapier, walls: import('solid2d').Rect[]) => Promise<PLAIN.World>} */
const makeWorld = async (RAPIER, walls) => {
  await RAPIER.init();
  const world = new RAPIER.World({ x: 0, y: 0 });
  world.integrationParameters.numSolverIterations = 1;
  world.integrationParameters.maxCcdSubsteps = 0;
  for (const wall of walls) {
    const middle = [(wall.x + wall.width / 2) / metre, (wall.y + wall.height / 2) / metre];
    world.createCollider(box(RAPIER, wall).setTranslation(middle[0], middle[1]).setCollisionGroups(groups.others));
  }
  return world;
};

/** @type {(RAPIER: Rapier, world: PLAIN.World, at: Point, collider: PLAIN.ColliderDesc) => PLAIN.RigidBody} */
const addUpright = (RAPIER, world, { x, y }, collider) => {
  const body = world.createRigidBody(
    RAPIER.RigidBodyDesc.dynamic()
      .setTranslation(x / metre, y / metre)
      .lockRotations()
      .setCanSleep(false),
  );
  world.createCollider(collider, body);
  return body;
};

/** @type {(bodies: PLAIN.RigidBody[], positions: Float64Array) => void} */
const readPositions = (bodies, positions) => {
  const target = { x: 0, y: 0 };
  for (let i = 0; i < bodies.length; i++) {
    const { x, y } = bodies[i].translation(target);
    positions[2 * i] = x * metre;
    positions[2 * i + 1] = y * metre;
  }
};

/** @type {(RAPIER: Rapier, world: PLAIN.World, map: import('./data.js').TileMap) => void} */
const addSlopes = (RAPIER, world, { side, cells }) =>
  cells.forEach((id, index) => {
    if (id > tile.solid) {
      const corners = Float32Array.from(slopeCorners(id).flatMap(({ x, y }) => [x / metre, y / metre]));
      const slope = /** @type {PLAIN.ColliderDesc} */ (RAPIER.ColliderDesc.convexHull(corners));
      slope.setTranslation(((index % side) * tileSize) / metre, (Math.floor(index / side) * tileSize) / metre);
      world.createCollider(slope.setFriction(0).setCollisionGroups(groups.others));
    }
  });

/**
 * Returns the step, which is given where the walkers are.
 * @param {Rapier} RAPIER
 * @param {PLAIN.World} world
 * @param {PLAIN.RigidBody[]} walkers
 * @param {import('./data.js').Game} game
 * @param {import('./data.js').Tally} tally
 * @returns {(frame: number, positions: Float64Array) => void}
 */
function addGame(RAPIER, world, walkers, { coins, lifts }, tally) {
  const sensing = (/** @type {PLAIN.ColliderDesc} */ collider) =>
    collider.setSensor(true).setCollisionGroups(groups.others).setActiveEvents(RAPIER.ActiveEvents.COLLISION_EVENTS);
  walkers.forEach((body) => world.createCollider(sensing(box(RAPIER, hurtBox)), body));
  for (const { x, y } of coins) {
    world.createCollider(sensing(RAPIER.ColliderDesc.ball(coinRadius / metre).setTranslation(x / metre, y / metre)));
  }
  const platforms = lifts.map(({ start: { x, y }, velocity }) => {
    const body = world.createRigidBody(
      RAPIER.RigidBodyDesc.kinematicVelocityBased().setTranslation(x / metre, y / metre),
    );
    const collider = box(RAPIER, lift).setActiveHooks(RAPIER.ActiveHooks.FILTER_CONTACT_PAIRS);
    world.createCollider(collider.setCollisionGroups(groups.others), body);
    return { body, y, velocity };
  });
  const platformOf = new Map(platforms.map((platform) => [platform.body.handle, platform]));
  const indexOf = new Map(walkers.map(({ handle }, index) => [handle, index]));
  const queue = new RAPIER.EventQueue(true);
  return (frame, positions) => {
    const way = liftDirection(frame);
    for (const platform of platforms) {
      platform.body.setLinvel({ x: (way * platform.velocity.x) / metre, y: (way * platform.velocity.y) / metre }, true);
      platform.y += way * platform.velocity.y * dt;
    }
    world.step(queue, {
      // A lift holds only a walker whose feet are at its top.
      filterContactPair(_first, _second, a, b) {
        const feet = positions[2 * (indexOf.get(a) ?? indexOf.get(b) ?? 0) + 1] + walker.height / 2;
        return feet < ((platformOf.get(a) ?? platformOf.get(b))?.y ?? 0) ? RAPIER.SolverFlags.COMPUTE_IMPULSE : null;
      },
      filterIntersectionPair: () => true,
    });
    queue.drainCollisionEvents((_a, _b, started) => (started ? tally.enters++ : tally.exits++));
  };
}

/** @type {(RAPIER: Rapier) => import('./data.js').Contestant} */
const contestant = (RAPIER) => ({
  async walkers(data, tally) {
    const { speed, gravity, maxFallSpeed, jumpSpeed } = walker;
    const world = await makeWorld(RAPIER, mergedRectangles(data));
    addSlopes(RAPIER, world, data);
    const collider = box(RAPIER, walker).setCollisionGroups(data.game ? groups.gameWalker : groups.walker);
    const bodies = pointsOf(data.starts).map((start) => addUpright(RAPIER, world, start, collider));
    const step = data.game ? addGame(RAPIER, world, bodies, data.game, tally) : () => world.step();
    const directions = firstDirections(data);
    const falls = new Float64Array(bodies.length);
    const velocity = { x: 0, y: 0 };
    // What a step did to a velocity says what was hit, at far less cost than reading the contacts would.
    return (frame, positions) => {
      for (let i = 0; i < bodies.length; i++) {
        const { x, y } = bodies[i].linvel(velocity);
        const grounded = y * metre < falls[i] - 1;
        directions[i] *= frame > 0 && x * metre * directions[i] < speed / 4 ? -1 : 1;
        falls[i] = grounded && jumps(i, frame) ? -jumpSpeed : Math.min(y * metre + gravity * dt, maxFallSpeed);
        velocity.x = (directions[i] * speed) / metre;
        velocity.y = falls[i] / metre;
        bodies[i].setLinvel(velocity, false);
      }
      step(frame, positions);
      readPositions(bodies, positions);
    };
  },

  async crowd(data) {
    const world = await makeWorld(RAPIER, data.walls);
    const ball = RAPIER.ColliderDesc.ball(circle.radius / metre).setFriction(0);
    ball.setTranslation(0, -heightOfMiddle(data) / metre);
    const bodies = pointsOf(data.starts).map((start) => addUpright(RAPIER, world, start, ball));
    const velocity = { x: 0, y: 0 };
    return (velocities, positions) => {
      for (let i = 0; i < bodies.length; i++) {
        velocity.x = velocities[2 * i] / metre;
        velocity.y = velocities[2 * i + 1] / metre;
        bodies[i].setLinvel(velocity, false);
      }
      world.step();
      readPositions(bodies, positions);
    };
  },
});

export const rapier = contestant(PLAIN);
export const rapierSimd = contestant(/** @type {Rapier} */ (/** @type {unknown} */ (SIMD)));
