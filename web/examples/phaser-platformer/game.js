// arcade.js, ported to solid2d.
import * as Phaser from 'phaser';
import { Runner } from 'solid2d';
import { footprint, SolidPlugin } from 'solid2d/phaser';
import { brick, buildScenery, config, showStatus, start } from './scenery.js';

/** @typedef {Phaser.GameObjects.Sprite} Sprite */
/** @typedef {ReturnType<typeof buildScenery>} Scenery */

/**
 * @param {SolidPlugin} solid
 * @param {Scenery} scenery
 */
function addBodies(solid, { ground, hero, lift, coins, slimes }) {
  solid.world.setGravity({ x: 0, y: 1008 });
  solid.defineLayers('hero', 'slime', 'shot');
  solid.addTilemap(ground);
  solid.add(lift, { type: 'kinematic' });
  const body = solid.add(hero, { type: 'character', layer: 'hero', shape: footprint(hero, 10, 14) });
  for (const coin of /** @type {Sprite[]} */ (coins.getChildren())) {
    solid.add(coin, { type: 'trigger', mask: 'hero' });
  }
  for (const slime of /** @type {Sprite[]} */ (slimes.getChildren())) {
    solid.add(slime, { type: 'dynamic', layer: 'slime', velocity: { x: -20, y: 0 }, restitution: 1 });
  }
  return body;
}

/**
 * @param {SolidPlugin} solid
 * @param {Scenery} scenery
 */
function addRules(solid, { ground, hero, coins, slimes, shots, keys }) {
  solid.onEnter(hero, coins, (_, coin) => coin.destroy());
  solid.onCollision(hero, slimes, () => hero.setPosition(start.x, start.y));
  solid.onCollision(shots, slimes, (shot, slime) => {
    shots.killAndHide(shot);
    slime.destroy();
  });
  solid.onCollision(shots, [ground, 'default'], (shot, tile) => {
    shots.killAndHide(shot);
    if (tile.index === brick) {
      ground.removeTileAt(tile.x, tile.y);
    }
  });

  keys.shift.on('down', () => {
    const shot = shots.get(hero.x, hero.y)?.setActive(true).setVisible(true);
    const velocity = { x: hero.flipX ? -400 : 400, y: 0 };
    if (shot) {
      solid.add(shot, { type: 'dynamic', layer: 'shot', mask: ['default', 'slime'], gravityScale: 0, velocity });
    }
  });
}

class Level extends Phaser.Scene {
  create() {
    const { solid } = /** @type {this & { solid: SolidPlugin }} */ (this);
    const scenery = buildScenery(this);
    const { hero, keys } = scenery;
    const body = addBodies(solid, scenery);
    addRules(solid, scenery);

    const runner = Runner.precision();
    solid.onStep((dt) => {
      const inputX = Number(keys.right.isDown) - Number(keys.left.isDown);
      runner.move(solid.world, body, { inputX, jump: keys.space.isDown, drop: keys.down.isDown }, dt);
      hero.flipX = inputX === 0 ? hero.flipX : inputX < 0;
    });
    this.input.keyboard?.on('keydown-O', () => (solid.debug = !solid.debug));
    this.events.on('render', () => showStatus(scenery));
  }
}

const plugins = { scene: [{ key: 'solid', plugin: SolidPlugin, mapping: 'solid' }] };
new Phaser.Game({ ...config, scene: Level, plugins });
