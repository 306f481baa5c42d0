// Phaser's Arcade physics, in a real game that draws nothing and whose own loop is stopped.
import * as Phaser from 'phaser';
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
  tile,
  tileSize,
  walker,
} from './data.js';

/** @type {(arcade: Phaser.Types.Physics.Arcade.ArcadeWorldConfig) => Promise<Phaser.Scene>} */
const makeScene = (arcade) =>
  new Promise((resolve) => {
    const scene = {
      /** @this {Phaser.Scene} */
      create() {
        this.game.loop.stop();
        resolve(this);
      },
    };
    const physics = { default: 'arcade', arcade: { fixedStep: false, ...arcade } };
    new Phaser.Game({ type: Phaser.HEADLESS, banner: false, audio: { noAudio: true }, physics, scene });
  });

/** @typedef {Phaser.Physics.Arcade.Body} Body */

/** @type {(scene: Phaser.Scene, bodies: Body[], positions: Float64Array, lower?: number) => void} */
const step = ({ physics: { world } }, bodies, positions, lower = 0) => {
  world.update(0, dt * 1000);
  world.postUpdate();
  for (let i = 0; i < bodies.length; i++) {
    positions[2 * i] = bodies[i].center.x;
    positions[2 * i + 1] = bodies[i].center.y + lower;
  }
};

/** Arcade has no slopes, so those cells are empty. @type {(scene: Phaser.Scene, map: import('./data.js').TileMap) => Phaser.Tilemaps.TilemapLayer} */
const addLayer = (scene, { side, cells }) => {
  const rows = Array.from({ length: side }, (_, row) =>
    Array.from(cells.subarray(row * side, (row + 1) * side), (id) => (id === tile.solid ? 1 : 0)),
  );
  const map = scene.make.tilemap({ data: rows, tileWidth: tileSize, tileHeight: tileSize });
  const layer = map.createLayer(0, map.addTilesetImage('__DEFAULT') ?? []);
  map.setCollision(1);
  return /** @type {Phaser.Tilemaps.TilemapLayer} */ (layer);
};

/**
 * Only the members of a group are found through Arcade's tree.
 * @type {(scene: Phaser.Scene, points: import('./data.js').Point[], size: { width: number, height: number }) => { group: Phaser.Physics.Arcade.Group, bodies: Body[] }}
 */
const addGroup = (scene, points, { width, height }) => {
  const zones = points.map(({ x, y }) => scene.add.zone(x, y, width, height));
  return { group: scene.physics.add.group(zones), bodies: zones.map(({ body }) => /** @type {Body} */ (body)) };
};

/**
 * Returns what follows each step. Arcade has no events for overlaps, so its trees are asked, and the answers compared.
 * @param {Phaser.Scene} scene
 * @param {ReturnType<typeof addGroup>} walkers
 * @param {import('./data.js').Game} game
 * @param {import('./data.js').Tally} tally
 * @returns {(frame: number) => void}
 */
function addGame(scene, { group, bodies }, { coins, lifts }, tally) {
  const platforms = addGroup(
    scene,
    lifts.map(({ start }) => start),
    lift,
  );
  for (const body of platforms.bodies) {
    body.setAllowGravity(false).setImmovable(true);
    Object.assign(body.checkCollision, { left: false, right: false, down: false });
  }
  scene.physics.add.collider(group, group);
  scene.physics.add.collider(platforms.group, group);
  for (const { x, y } of coins) {
    scene.physics.add.staticBody(x - coinRadius, y - coinRadius, 2 * coinRadius, 2 * coinRadius);
  }
  const isWalker = new Set(/** @type {unknown[]} */ (bodies));
  const met = bodies.map(() => /** @type {unknown[]} */ ([]));
  return (frame) => {
    const way = liftDirection(frame);
    platforms.bodies.forEach((body, i) => body.velocity.set(way * lifts[i].velocity.x, way * lifts[i].velocity.y));
    bodies.forEach((body, i) => {
      const { x, y } = body.center;
      const { width, height } = hurtBox;
      const now = [
        ...scene.physics.overlapRect(body.x, body.y, body.width, body.height, false, true),
        ...scene.physics
          .overlapRect(x - width / 2, y - height / 2, width, height)
          .filter((other) => other !== body && isWalker.has(other)),
      ];
      const enters = now.filter((other) => !met[i].includes(other)).length;
      tally.enters += enters;
      tally.exits += met[i].length + enters - now.length;
      met[i] = now;
    });
  };
}

/** @type {import('./data.js').Contestant} */
export const arcade = {
  async walkers(data, tally) {
    const { width, height, speed, gravity, maxFallSpeed, jumpSpeed } = walker;
    // For walkers that ignore each other, the tree of bodies would be built for nothing.
    const scene = await makeScene({ gravity: { x: 0, y: gravity }, useTree: Boolean(data.game) });
    const starts = pointsOf(data.starts);
    const walkers = data.game && addGroup(scene, starts, walker);
    const bodies =
      walkers?.bodies ?? starts.map(({ x, y }) => scene.physics.add.body(x - width / 2, y - height / 2, width, height));
    bodies.forEach((body) => body.setMaxVelocityY(maxFallSpeed));
    const afterStep = data.game && walkers && addGame(scene, walkers, data.game, tally);
    scene.physics.add.collider(walkers?.group ?? bodies, addLayer(scene, data));
    const directions = firstDirections(data);
    return (frame, positions) => {
      for (let i = 0; i < bodies.length; i++) {
        const { blocked, touching, velocity } = bodies[i];
        directions[i] = blocked.right || touching.right ? -1 : blocked.left || touching.left ? 1 : directions[i];
        velocity.x = directions[i] * speed;
        velocity.y = (blocked.down || touching.down) && jumps(i, frame) ? -jumpSpeed : velocity.y;
      }
      step(scene, bodies, positions);
      afterStep?.(frame);
    };
  },

  async crowd(data) {
    const scene = await makeScene({ x: 0, y: 0, width: data.side, height: data.side });
    const middles = pointsOf(data.starts).map(({ x, y }) => ({ x, y: y - heightOfMiddle(data) }));
    const { group, bodies } = addGroup(scene, middles, { width: 2 * circle.radius, height: 2 * circle.radius });
    bodies.forEach((body) => body.setCircle(circle.radius).setCollideWorldBounds(!data.map));
    scene.physics.add.collider(group, group);
    if (data.map) {
      scene.physics.add.collider(group, addLayer(scene, data.map));
    }
    return (velocities, positions) => {
      for (let i = 0; i < bodies.length; i++) {
        bodies[i].velocity.set(velocities[2 * i], velocities[2 * i + 1]);
      }
      step(scene, bodies, positions, heightOfMiddle(data));
    };
  },
};
