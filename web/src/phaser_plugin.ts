// A Phaser scene plugin that takes the place of Arcade physics.
import { FixedStep, Shape, Solid2dError, World } from 'solid2d';
import type { Body, BodyDef, Collider, Rect, TileLayer } from 'solid2d';
import { drawDebug, type PhaserGraphics } from './phaser_debug.js';
import { checkParty, Pairs, type Occasion, type PairCallback, type Party } from './phaser_pairs.js';
import { isPooled, Followers } from './phaser_followers.js';
import { SpriteBindings, type PhaserSprite } from './phaser_sprites.js';
import { followTilemap, sourceOf } from './phaser_tilemap.js';
import type { PhaserEvents, PhaserLayerData, PhaserTilemap, PhaserTilemapLayer } from './phaser_tiles.js';

/** A name from `defineLayers`, a list of them, or bits. */
export type Layers = string | readonly string[] | number;

type LayerKey = 'layer' | 'mask' | 'reportMask';

/** A body's settings, in which layers may be given by name. */
export type SpriteDef = Partial<Omit<BodyDef, LayerKey> & Record<LayerKey, Layers>>;

type DebugGraphics = PhaserGraphics & { setDepth(depth: number): unknown; destroy(): void };

interface PhaserScene {
  sys: { events: PhaserEvents; scale: { width: number; height: number }; add: { graphics(): DebugGraphics } };
}

function checkCallback(callback: unknown): void {
  if (typeof callback !== 'function') {
    throw new Solid2dError('badArgument', `callback must be a function, not ${typeof callback}`);
  }
}

/** All that a scene leaves behind when it starts again. */
class Run {
  readonly world = new World();
  readonly clock = new FixedStep();
  readonly sprites = new SpriteBindings(this.world);
  readonly followers = new Followers(this.world);
  readonly spriteOfBody = new WeakMap<Body, PhaserSprite>();
  readonly bitsOfTiles = new WeakMap<PhaserLayerData, number>();
  readonly layerNames = ['default'];
  readonly steps = new Set<(dt: number) => void>();
  readonly pairs = new Pairs(this.world, this);
  timeScale = 1;
  graphics: DebugGraphics | undefined;

  bits(layers: Layers): number {
    if (typeof layers === 'number') {
      return layers;
    }
    return [layers].flat().reduce((bits, name) => {
      if (!this.layerNames.includes(name)) {
        const known = `defineLayers has been given ${this.layerNames.join(', ')}`;
        throw new Solid2dError('badArgument', `there is no layer '${name}': ${known}`);
      }
      return (bits | (1 << this.layerNames.indexOf(name))) >>> 0;
    }, 0);
  }

  withBits<T extends Partial<Record<LayerKey, Layers>>>(def: T): Omit<T, LayerKey> & Partial<Record<LayerKey, number>> {
    const keys = (['layer', 'mask', 'reportMask'] as const).filter((key) => def[key] != null);
    return { ...def, ...Object.fromEntries(keys.map((key) => [key, this.bits(def[key] as Layers)])) } as never;
  }

  spriteOf(body: Body): PhaserSprite | undefined {
    return this.spriteOfBody.get(body);
  }

  isInPlay(body: Body): boolean {
    const sprite = this.spriteOf(body);
    return this.world.contains(body) && !(sprite && isPooled(sprite));
  }

  isOnLayer(collider: Collider, name: string): boolean {
    return (this.#layerOf(collider) & this.bits(name)) !== 0;
  }

  #layerOf(collider: Collider): number {
    const { world } = this;
    const { body, tileLayer } = collider;
    if (body) {
      return world.contains(body) ? world.describe(body).layer : 0;
    }
    const source = sourceOf(collider);
    if (source) {
      return this.bitsOfTiles.get(source) ?? 0;
    }
    const placement = world.levels.find(({ tileLayers }) => tileLayers.some((each) => each === tileLayer))?.placement;
    return placement ? (placement.layerByName[world.name(collider)] ?? placement.layer) : 0;
  }

  advance(seconds: number): void {
    const { world, clock, followers, pairs } = this;
    let isFirst = true;
    followers.followAll();
    const steps = clock.advance(world, seconds * this.timeScale, 0, (dt) => {
      if (!isFirst) {
        pairs.call();
        followers.followAll();
      }
      isFirst = false;
      this.steps.forEach((step) => step(dt));
      if (this.steps.size > 0) {
        followers.followAll();
      }
    });
    if (steps > 0) {
      pairs.call();
      followers.followAll();
    }
    this.sprites.sync(clock);
    followers.afterSync(steps > 0);
  }
}

/**
 * Gives a scene a world, steps it 60 times a second after the scene's `update`, and keeps sprites on their bodies. List
 * it in the game's `plugins.scene`. Each time that the scene starts it has a new world, and none of the old callbacks.
 */
export class SolidPlugin {
  readonly #scene: PhaserScene;
  #run: Run | undefined;

  constructor(scene: PhaserScene) {
    this.#scene = scene;
    const { events } = scene.sys;
    // Not at `shutdown`, since the game's own listeners may come after this one, and still read their bodies.
    events.on('start', () => this.destroy());
    events.on('destroy', () => this.destroy());
    events.on('preupdate', () => this.#run?.followers.beforeUpdate());
    events.on('postupdate', (_, milliseconds) => this.#update(milliseconds / 1000));
  }

  /** Phaser calls this. */
  boot(): void {}

  /** Frees the world. Phaser calls this. */
  destroy(): void {
    this.#run?.graphics?.destroy();
    this.#run?.world.dispose();
    this.#run = undefined;
  }

  get world(): World {
    return this.#current.world;
  }

  /** Multiplies the time that passes in the world: 0 pauses it. */
  get timeScale(): number {
    return this.#current.timeScale;
  }

  set timeScale(scale: number) {
    if (!(Number.isFinite(scale) && scale >= 0)) {
      throw new Solid2dError('badArgument', `timeScale must be a number that is not negative, not ${scale}`);
    }
    this.#current.timeScale = scale;
  }

  /** Sets each sprite's `depth` to its body's baseline, as top-down games need. */
  get ySort(): boolean {
    return this.#current.sprites.ySort;
  }

  set ySort(on: boolean) {
    this.#current.sprites.ySort = on;
  }

  /** Draws every collider over the scene. */
  get debug(): boolean {
    return this.#current.graphics !== undefined;
  }

  set debug(on: boolean) {
    const run = this.#current;
    run.graphics?.destroy();
    run.graphics = on ? this.#scene.sys.add.graphics() : undefined;
    run.graphics?.setDepth(Infinity);
  }

  /** Names up to 31 collision layers. Whatever is given none is on the layer `default`. */
  defineLayers(...names: string[]): void {
    const { layerNames } = this.#current;
    const all = [...new Set([...layerNames, ...names])];
    if (all.length > 32 || names.some((name) => typeof name !== 'string')) {
      throw new Solid2dError('badArgument', 'names must be strings, one an argument, and there can be at most 31');
    }
    layerNames.splice(0, Infinity, ...all);
  }

  /** The bits of these layers, for the world's own calls. */
  bits(...names: string[]): number {
    return this.#current.bits(names);
  }

  /**
   * Makes a body where the sprite is, in place of any that it had. By default it is static, and covers the sprite. It
   * is off while the sprite is neither active nor visible, and is removed when the sprite is destroyed.
   */
  add(sprite: PhaserSprite, def: SpriteDef = {}): Body {
    const run = this.#current;
    const isNew = !run.sprites.bodyOf(sprite);
    const body = run.sprites.add(sprite, run.withBits(def));
    run.spriteOfBody.set(body, sprite);
    if (run.sprites.bodyOf(sprite) === body) {
      run.followers.set(sprite, body);
    }
    if (isNew) {
      sprite.once('destroy', () => run.followers.delete(sprite));
    }
    return body;
  }

  /** Removes the sprite's body, and leaves the sprite. */
  remove(sprite: PhaserSprite): void {
    this.#current.sprites.remove(sprite);
    this.#current.followers.delete(sprite);
  }

  /** The body is brought up to date first, if the game has just moved the sprite or taken it from its pool. */
  bodyOf(sprite: PhaserSprite): Body | undefined {
    this.#current.followers.follow(sprite);
    return this.#current.sprites.bodyOf(sprite);
  }

  /** Adds the colliding tiles of a map or of one layer, and follows its edits until it is destroyed. */
  addTilemap(map: PhaserTilemap | PhaserTilemapLayer, filter: { layer?: Layers; mask?: Layers } = {}): TileLayer[] {
    const run = this.#current;
    const bits = run.withBits(filter);
    const layers = followTilemap(run.world, map, bits);
    for (const live of layers) {
      run.bitsOfTiles.set(live.data, bits.layer ?? 1);
      live.data.tilemapLayer?.once('destroy', () => live.remove());
    }
    return layers.flatMap(({ tileLayer }) => tileLayer ?? []);
  }

  /** Walls in a rectangle, by default the game's size. `def` may give their layer. */
  addWalls(bounds?: Rect, def: SpriteDef = {}): Body {
    const { scale } = this.#scene.sys;
    const { x, y, width, height } = bounds ?? { x: 0, y: 0, width: scale.width, height: scale.height };
    if (![x, y, width, height].every(Number.isFinite)) {
      throw new Solid2dError('badArgument', 'bounds must be an object with x, y, width, height');
    }
    const thick = 64;
    const shape = Shape.compound([
      ...[y - thick, y + height].map((top) => Shape.box(x - thick, top, width + 2 * thick, thick)),
      ...[x - thick, x + width].map((left) => Shape.box(left, y, thick, height)),
    ]);
    return this.world.add({ name: 'walls', ...this.#current.withBits(def), shape });
  }

  /** Calls back before each step, which is the place for `runner.move`. Returns a function that ends that. */
  onStep(callback: (dt: number) => void): () => void {
    checkCallback(callback);
    const { steps } = this.#current;
    steps.add(callback);
    return () => void steps.delete(callback);
  }

  /** Calls back after each step, once for each pair that hit or overlaps. Returns a function that ends that. */
  onCollision(a: Party, b: Party, callback: PairCallback): () => void {
    return this.#listen('collision', a, b, callback);
  }

  /** The same when a pair begins to overlap. One must be a trigger, or on a layer in the other's `reportMask`. */
  onEnter(a: Party, b: Party, callback: PairCallback): () => void {
    return this.#listen('enter', a, b, callback);
  }

  /** The same when it ceases to, also because one was destroyed. */
  onExit(a: Party, b: Party, callback: PairCallback): () => void {
    return this.#listen('exit', a, b, callback);
  }

  get #current(): Run {
    return (this.#run ??= new Run());
  }

  #listen(occasion: Occasion, a: Party, b: Party, callback: PairCallback): () => void {
    const run = this.#current;
    checkParty('a', a, (name) => run.bits(name));
    checkParty('b', b, (name) => run.bits(name));
    checkCallback(callback);
    return run.pairs.listen(occasion, a, b, callback);
  }

  #update(seconds: number): void {
    const run = this.#run;
    run?.advance(seconds);
    if (run?.graphics) {
      drawDebug(run.world, run.graphics, { baselines: run.sprites.ySort });
    }
  }
}
