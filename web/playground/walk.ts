// Shows a game: its camera, its art and the overlay.
import type { Rect, Level, Runner, Sprite, Vec2 } from 'solid2d';
import { cssColor, drawHero, type Art } from './art.js';
import { Button, pointer, takeButtons } from './controls.js';
import { Game, tileFactor } from './game.js';
import { contextOf, element, resizeStage, stage, type Show } from './page.js';

const context = contextOf(stage);
const overlay = element('overlay', HTMLInputElement);
export const wholeLevel = element('whole-level', HTMLInputElement);

/** What a frame has shown. The context's transform is the world's, in which `pixel` is one of the page's. */
export interface Sight {
  game: Game;
  context: CanvasRenderingContext2D;
  view: Rect;
  pixel: number;
  pointed: Vec2 | undefined;
}

/** Along one axis: where a view starts that follows `target` and stays within the level, or has it in the middle. */
function follow(target: number, size: number, start: number, length: number): number {
  return size >= length
    ? start + (length - size) / 2
    : Math.max(start, Math.min(target - size / 2, start + length - size));
}

export class Walk implements Show {
  #game: Game;
  /** The art of each prop, where the level has it. */
  readonly #propArt = new Map<number, Sprite[]>();
  /** Where the camera looks in place of the hero, until a key is pressed. */
  focus: Vec2 | undefined;

  constructor(
    private readonly level: Level,
    private readonly art: Art,
    private readonly runner: Runner,
    private readonly afterFrame: (sight: Sight) => void,
  ) {
    this.#game = new Game(level, runner);
    for (const [index, { object }] of this.#game.props) {
      this.#propArt.set(
        index,
        level.sprites(object.bounds).filter((sprite) => sprite.object === index),
      );
    }
  }

  get game(): Game {
    return this.#game;
  }

  dispose(): void {
    this.#game.world.dispose();
  }

  frame(elapsed: number): string {
    const buttons = takeButtons();
    if (buttons & Button.restart) {
      this.dispose();
      this.#game = new Game(this.level, this.runner);
    }
    this.focus = buttons === 0 ? this.focus : undefined;
    const game = this.#game;
    game.advance(elapsed, buttons);
    const { view, scale } = this.#aimCamera();
    this.#drawArt(view);
    if (overlay.checked) {
      game.world.drawDebug(context, { scale: scale / devicePixelRatio, baselines: game.topDown });
    }
    const at = pointer();
    const pointed = at && { x: view.x + at.x / scale, y: view.y + at.y / scale };
    this.afterFrame({ game, context, view, pixel: devicePixelRatio / scale, pointed });
    const { x, y } = game.hero.position;
    const coins = [...game.props.values()].filter((prop) => prop.kind === 'coin').length;
    const parts = [`x ${x.toFixed(1)}`, `y ${y.toFixed(1)}`, coins > 0 && `coins ${game.coins}/${coins}`];
    return [...parts, game.reachedGoal && 'goal reached!'].filter(Boolean).join(' · ');
  }

  #aimCamera(): { view: Rect; scale: number } {
    const { world, hero, clock } = this.#game;
    const { bounds } = this.level;
    resizeStage(Math.round(stage.clientWidth * devicePixelRatio), Math.round(stage.clientHeight * devicePixelRatio));
    const tilesAcross = stage.clientWidth < 600 ? 17 : 32;
    const wanted = Math.max(stage.width, 1) / (tilesAcross * 16 * tileFactor(this.level));
    // Whole numbers of screen pixels keep pixel art crisp, and tiles free of cracks.
    const near = wanted >= 0.75 ? Math.round(wanted) : 1 / Math.round(1 / wanted);
    // Farther out than this there are too many tiles to draw.
    const fit = Math.max(Math.min(stage.width / bounds.width, stage.height / bounds.height, near), near / 8);
    const scale = wholeLevel.checked ? fit : near;
    const [width, height] = [stage.width / scale, stage.height / scale];
    const target = this.focus ?? clock.position(world, hero);
    const x = Math.round(follow(target.x, width, bounds.x, bounds.width) * scale);
    const y = Math.round(follow(target.y, height, bounds.y, bounds.height) * scale);
    context.setTransform(scale, 0, 0, scale, -x, -y);
    context.imageSmoothingEnabled = scale < 1;
    return { view: { x: x / scale, y: y / scale, width, height }, scale };
  }

  #propSprites(): Sprite[] {
    const { world, clock, props } = this.#game;
    return [...props]
      .filter(([, { body }]) => world.contains(body))
      .flatMap(([index, { body, object, artAngle }]) => {
        const now = clock.position(world, body);
        const turn = new DOMMatrix().rotate(body.angle - artAngle);
        const place = new DOMMatrix()
          .translate(now.x, now.y)
          .multiply(turn)
          .translate(-object.position.x, -object.position.y);
        return (this.#propArt.get(index) ?? []).map((sprite) => ({
          ...sprite,
          origin: place.transformPoint(sprite.origin),
          xEdge: turn.transformPoint(sprite.xEdge),
          yEdge: turn.transformPoint(sprite.yEdge),
          baseline: sprite.baseline + now.y - object.position.y,
        }));
      });
  }

  #drawArt(view: Rect): void {
    const { world, hero, clock, props, topDown, facesLeft } = this.#game;
    context.fillStyle = cssColor(this.level.backgroundColor ?? 0x1d1a2d);
    context.fillRect(view.x, view.y, view.width, view.height);
    const sprites = [...this.level.sprites(view).filter(({ object }) => !props.has(object)), ...this.#propSprites()];
    const standsUp = (sprite: Sprite) => topDown && sprite.object >= 0;
    const standing = sprites.filter(standsUp).sort((a, b) => a.baseline - b.baseline);
    const feet = clock.position(world, hero);
    const draw = (sprite: Sprite) => this.art.draw(context, sprite);
    sprites.filter((sprite) => !standsUp(sprite)).forEach(draw);
    standing.filter((sprite) => sprite.baseline <= feet.y).forEach(draw);
    const height = 14 * tileFactor(this.level);
    const { x, y } = hero.velocity;
    const striding = (x !== 0 || y !== 0) && Math.round((feet.x + feet.y) / height) % 2 === 0;
    drawHero(context, { feet, height, facesLeft, striding });
    standing.filter((sprite) => sprite.baseline > feet.y).forEach(draw);
  }
}
