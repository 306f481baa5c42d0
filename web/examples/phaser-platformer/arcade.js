// @ts-nocheck
// The game as it was before game.js ported it.
import * as Phaser from 'phaser';
import { brick, buildScenery, config, showStatus, start } from './scenery.js';

class Level extends Phaser.Scene {
  create() {
    const scenery = buildScenery(this);
    const { ground, hero, lift, coins, slimes, shots, keys } = scenery;
    const { physics } = this;

    physics.add.existing(hero).body.setSize(10, 14).setOffset(1, 2);
    physics.add.existing(lift).body.setImmovable().setAllowGravity(false).setDirectControl();
    coins.getChildren().forEach((coin) => physics.add.existing(coin, true));
    slimes.getChildren().forEach((slime) => physics.add.existing(slime).body.setVelocityX(-20).setBounceX(1));
    physics.add.collider(hero, [ground, lift]);
    physics.add.collider(slimes, ground);

    physics.add.overlap(hero, coins, (_, coin) => coin.destroy());
    physics.add.collider(hero, slimes, () => hero.body.reset(start.x, start.y));
    const spend = (shot) => {
      shots.killAndHide(shot);
      shot.body.enable = false;
    };
    physics.add.overlap(shots, slimes, (shot, slime) => {
      spend(shot);
      slime.destroy();
    });
    physics.add.collider(shots, ground, (shot, tile) => {
      spend(shot);
      if (tile.index === brick) {
        ground.removeTileAt(tile.x, tile.y);
      }
    });

    keys.shift.on('down', () => {
      const shot = shots.get(hero.x, hero.y)?.setActive(true).setVisible(true);
      if (shot) {
        physics.add.existing(shot).body.setEnable().setAllowGravity(false).reset(shot.x, shot.y);
        shot.body.setVelocityX(hero.flipX ? -400 : 400);
      }
    });

    this.events.on('update', () => {
      const inputX = Number(keys.right.isDown) - Number(keys.left.isDown);
      hero.body.setVelocityX(130 * inputX);
      if (keys.space.isDown && hero.body.blocked.down) {
        hero.body.setVelocityY(-336);
      }
      hero.flipX = inputX === 0 ? hero.flipX : inputX < 0;
      showStatus(scenery);
    });
  }
}

new Phaser.Game({ ...config, scene: Level, physics: { default: 'arcade', arcade: { gravity: { x: 0, y: 1008 } } } });
