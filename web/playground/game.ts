// A hero in a level.
import {
  FixedStep,
  Rect,
  Shape,
  Solid2dError,
  World,
  type AddedLevel,
  type Body,
  type Level,
  type Runner,
  type Vec2,
} from 'solid2d';
import { Button, isTopDown } from './controls.js';
import { addProps, Prop } from './props.js';

/** The presets suit tiles of 16 px. */
export function tileFactor({ tileSize }: Level): number {
  return Math.min(tileSize.x, tileSize.y) / 16;
}

/** The level's spawn, or else the free place nearest its middle, with a floor under it if one is needed. */
function startOf(level: Level, world: World, shape: Shape, topDown: boolean): Vec2 {
  try {
    return level.spawn;
  } catch (error) {
    if (!(error instanceof Solid2dError)) {
      throw error;
    }
  }
  const { bounds, tileSize } = level;
  const [columns, rows] = [Math.floor(bounds.width / 2 / tileSize.x), Math.ceil(bounds.height / 2 / tileSize.y)];
  const steps = Array.from({ length: 129 }, (_, index) => index - 64);
  const places = steps
    .flatMap((row) => steps.map((column) => ({ column, row })))
    .sort((a, b) => Math.hypot(a.column, a.row) - Math.hypot(b.column, b.row))
    .map(({ column, row }) => ({
      x: bounds.x + (columns + column + 0.5) * tileSize.x,
      y: bounds.y + (rows + row) * tileSize.y,
    }));
  const suits = (feet: Vec2) =>
    Rect.overlaps(bounds, { x: feet.x, y: feet.y - 2, width: 1, height: 1 }) &&
    world.queryShape(shape, feet, { triggers: false }).length === 0 &&
    (topDown || world.castShape(shape, feet, { x: 0, y: tileSize.y }) !== null);
  return places.find(suits) ?? places[0];
}

export type Trouble = 'buried' | 'falls';

export class Game {
  readonly world = new World();
  readonly clock = new FixedStep();
  readonly hero: Body;
  readonly props: Map<number, Prop>;
  readonly topDown: boolean;
  facesLeft = false;
  coins = 0;
  reachedGoal = false;
  /** Why the hero cannot be played. One that falls waits at the start for a key. */
  trouble: Trouble | undefined;
  readonly added: AddedLevel;
  readonly shape: Shape;
  #start: Vec2;
  #hasLanded = false;
  #dropping = false;

  constructor(
    readonly level: Level,
    readonly runner: Runner,
  ) {
    const { world } = this;
    this.topDown = isTopDown(runner);
    this.added = world.addLevel(level);
    const factor = tileFactor(level);
    const shape = level.body ?? Shape.footprint(10 * factor, (this.topDown ? 6 : 14) * factor);
    this.shape = shape;
    this.#start = startOf(level, world, shape, this.topDown);
    this.hero = world.add({ type: 'character', name: 'hero', position: this.#start, shape });
    this.props = addProps(level, this.added, world);
    const [{ x, y, width, height }, margin] = [level.bounds, 128 * factor];
    world.setBounds({ x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin });
  }

  get start(): Vec2 {
    return this.#start;
  }

  /** The hero starts from here from now on. */
  startAt(feet: Vec2): void {
    this.#start = feet;
    this.#hasLanded = false;
    this.trouble = undefined;
    this.world.teleport(this.hero, feet, { x: 0, y: 0 });
  }

  /** Goes on from where another game of this level had got to, if the hero can stand there. */
  resume(feet: Vec2): void {
    const { world, shape, hero } = this;
    const filter = { ignore: hero, triggers: false };
    const isHeld = this.topDown || world.castShape(shape, feet, { x: 0, y: 1 }, filter) !== null;
    if (isHeld && world.queryShape(shape, feet, filter).length === 0) {
      world.teleport(hero, feet);
    }
  }

  advance(elapsed: number, buttons: number): void {
    this.world.setGravity({ x: 0, y: this.topDown ? 0 : this.runner.gravity });
    this.clock.advance(this.world, elapsed, buttons, (dt, held) => {
      this.#answerEvents();
      if (this.trouble !== 'falls' || held !== 0) {
        this.#steerHero(dt, held);
      }
    });
  }

  #answerEvents(): void {
    const { world, hero } = this;
    for (const { kind, a, b } of world.events) {
      const prop = b.userData instanceof Prop && world.contains(b.body) ? b.userData : undefined;
      const isCut = kind === 'enter' && prop?.body.name.toLowerCase() === 'saw';
      if ((kind === 'outOfBounds' || isCut) && a.body === hero) {
        world.teleport(hero, this.#start, { x: 0, y: 0 });
        this.trouble = isCut || this.#hasLanded ? undefined : 'falls';
      } else if (kind === 'enter' && a.body === hero && prop?.kind === 'coin') {
        world.remove(prop.body);
        this.coins++;
      } else if (kind === 'enter' && a.body === hero && prop?.kind === 'goal') {
        this.reachedGoal = true;
      }
    }
  }

  #steerHero(dt: number, held: number): void {
    const { world, hero } = this;
    const down = (button: number) => Number((held & button) !== 0);
    const [inputX, inputY] = [down(Button.right) - down(Button.left), down(Button.down) - down(Button.up)];
    const jump = down(Button.jump) > 0;
    const dropsNow = (this.clock.pressed & Button.jump) !== 0 && inputY > 0 && world.drop(hero);
    this.#dropping = dropsNow || (this.#dropping && jump);
    this.facesLeft = inputX === 0 ? this.facesLeft : inputX < 0;
    const [dash, grab] = [down(Button.dash) > 0, down(Button.grab) > 0];
    const moved = this.runner.move(world, hero, { inputX, inputY, jump: jump && !this.#dropping, dash, grab }, dt);
    this.#hasLanded ||= moved.onGround || this.topDown;
    this.trouble = moved.stuck ? 'buried' : undefined;
  }
}
