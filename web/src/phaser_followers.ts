// Lets a game treat its sprites as it does in Arcade: put one back in a pool, set its position, or tween it.
import type { Body, BodyType, Vec2, World } from 'solid2d';
import type { PhaserSprite } from './phaser_sprites.js';

interface Follower {
  body: Body;
  /** Where the sprite was last put. If it is elsewhere, the game has moved it. */
  x: number;
  y: number;
  /** The type that the body had, while its sprite is in a pool. */
  parked?: BodyType;
  /** Where the game last put a kinematic body's sprite, until the body has set off. */
  goal?: Vec2;
}

/** As `killAndHide` leaves it. Either alone is no sign: a wall may be invisible, and a rock need not be updated. */
export function isPooled({ active, visible }: PhaserSprite): boolean {
  return active === false && visible === false;
}

export class Followers {
  readonly #all = new Map<PhaserSprite, Follower>();

  constructor(private readonly world: World) {}

  set(sprite: PhaserSprite, body: Body): void {
    this.#all.set(sprite, { body, x: sprite.x, y: sprite.y });
    this.follow(sprite);
  }

  delete(sprite: PhaserSprite): void {
    this.#all.delete(sprite);
  }

  /** A lift is drawn a little behind its body, as its riders are. A game that adds to its `x` must not see that. */
  beforeUpdate(): void {
    for (const [sprite, follower] of this.#all) {
      if (follower.goal && sprite.x === follower.x && sprite.y === follower.y) {
        [sprite.x, sprite.y] = [follower.x, follower.y] = [follower.goal.x, follower.goal.y];
      }
    }
  }

  /** Does to the body what the game has done to the sprite. */
  follow(sprite: PhaserSprite): void {
    const follower = this.#all.get(sprite);
    if (!follower || !this.world.contains(follower.body)) {
      return;
    }
    const { body, parked } = follower;
    if (isPooled(sprite) && !parked) {
      follower.parked = this.world.describe(body).type;
      this.world.change(body, { type: 'none' });
    }
    if (sprite.x !== follower.x || sprite.y !== follower.y) {
      this.#move(sprite, follower);
    }
    if (!isPooled(sprite) && parked) {
      this.world.change(body, { type: parked });
      follower.parked = undefined;
    }
  }

  followAll(): void {
    for (const sprite of this.#all.keys()) {
      this.follow(sprite);
    }
  }

  /** To be called when the sprites have been put where their bodies are. */
  afterSync(hasStepped: boolean): void {
    for (const [sprite, follower] of this.#all) {
      if (!this.world.contains(follower.body)) {
        // A restore may bring the body back, but not a sprite that was destroyed.
        continue;
      }
      if (follower.goal && hasStepped) {
        const { x, y } = follower.body.position;
        follower.goal = x === sprite.x && y === sprite.y ? undefined : { x, y };
      }
      [follower.x, follower.y] = [sprite.x, sprite.y];
    }
  }

  #move(sprite: PhaserSprite, follower: Follower): void {
    const { body } = follower;
    const from = follower.goal ?? body.position;
    const to = { x: sprite.x === follower.x ? from.x : sprite.x, y: sprite.y === follower.y ? from.y : sprite.y };
    follower.goal = this.world.describe(body).type === 'kinematic' ? to : undefined;
    if (follower.goal) {
      this.world.moveTo(body, to);
    } else {
      this.world.teleport(body, to);
    }
    [follower.x, follower.y] = [sprite.x, sprite.y];
  }
}
