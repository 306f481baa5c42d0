// Ten thousand circles that chase the player through a word.
import { Navigator, Shape, World, type Body, type Vec2 } from 'solid2d';
import { pointer } from './controls.js';
import { contextOf, resizeStage, stage, type Show } from './page.js';

const count = 10_000;
const radius = 6;
const speed = 110;
const tile = 64;
const shape = Shape.circle(radius);
/** Those that come this near to the player start again elsewhere. */
const reach = 60;
/** The side of the squares in which bodies are counted. One has room for two. */
const square = 16;
// prettier-ignore
const word = [
  '###  ###  #    ###  ##  ',
  '#    # #  #     #   # # ',
  '###  # #  #     #   # # ',
  '  #  # #  #     #   # # ',
  '###  ###  ###  ###  ##  ',
];
const [columns, rows] = [49, 21];
/** World pixels to one of the canvas's. */
const shrink = 2;
const [width, height] = [(columns * tile) / shrink, (rows * tile) / shrink];

// As 0xAABBGGRR.
const [floorColor, wallColor] = [0xff170c0e, 0xff5ac6ff];
const palette = [0xffffd656, 0xffff9a6e, 0xffe87bb2, 0xffb253e8];

function inWord(column: number, row: number): boolean {
  return word[row - 8]?.[column - 13] === '#';
}

function isWall(column: number, row: number): boolean {
  return column === 0 || row === 0 || column === columns - 1 || row === rows - 1 || inWord(column, row);
}

/** Offsets in the canvas's pixels that make a dot. Ten thousand calls of arc() would cost more than the physics. */
const dot = [-2, -1, 0, 1, 2].flatMap((y) =>
  [-2, -1, 0, 1, 2].filter((x) => x * x + y * y < 8).map((x) => y * width + x),
);

export class Crowd implements Show {
  readonly #world = new World();
  readonly #navigator = new Navigator(shape);
  readonly #bodies: Body[] = [];
  readonly #positions = new Float64Array(2 * count);
  readonly #velocities = new Float64Array(2 * count);
  readonly #counts = new Uint8Array((columns * rows * tile * tile) / square ** 2);
  readonly #image = new ImageData(width, height);
  readonly #pixels = new Uint32Array(this.#image.data.buffer);
  readonly #backdrop = this.#pixels.map((_, index) => {
    const side = tile / shrink;
    return inWord(Math.floor((index % width) / side), Math.floor(index / width / side)) ? wallColor : floorColor;
  });
  #time = 0;
  #stepMs = 0;
  #frameMs = 0;

  constructor() {
    const world = this.#world;
    const cells = Array.from({ length: columns * rows }, (_, i) =>
      Number(isWall(i % columns, Math.floor(i / columns))),
    );
    world.addTileLayer({ columns, cells, tileSize: { x: tile, y: tile } });
    while (this.#bodies.length < count) {
      this.#bodies.push(world.add({ type: 'dynamic', position: this.#freePlace(), shape }));
    }
    // Colours go by this order, so they start in bands.
    this.#bodies.sort((a, b) => a.position.x - b.position.x);
    world.positions(this.#bodies, this.#positions);
  }

  dispose(): void {
    this.#world.dispose();
  }

  frame(elapsed: number): string {
    const dt = Math.min(elapsed, 1 / 30);
    this.#time += dt;
    const player = this.#player();
    this.#restartThoseAt(player);
    const start = performance.now();
    this.#navigator.steerMany(this.#world, this.#bodies, player, speed, dt, this.#velocities);
    this.#queueUp();
    this.#world.setVelocities(this.#bodies, this.#velocities);
    this.#world.step(dt);
    this.#world.positions(this.#bodies, this.#positions);
    const smoothed = (old: number, now: number) => (old === 0 ? now : old + (now - old) / 20);
    this.#stepMs = smoothed(this.#stepMs, performance.now() - start);
    this.#frameMs = smoothed(this.#frameMs, elapsed * 1000);
    this.#draw(player);
    const bodies = count.toLocaleString('en');
    return `${bodies} bodies · step ${this.#stepMs.toFixed(1)} ms · frame ${this.#frameMs.toFixed(1)} ms`;
  }

  /** At the pointer, or else on a walk round the word. */
  #player(): Vec2 {
    const angle = this.#time / 3;
    const { x, y } = pointer() ?? {
      x: width * (0.5 + 0.4 * Math.cos(angle)),
      y: height * (0.5 + 0.35 * Math.sin(angle)),
    };
    return { x: x * shrink, y: y * shrink };
  }

  /** Each waits for room ahead. If thousands all pushed, those in front would be squeezed into each other. */
  #queueUp(): void {
    const [positions, velocities, counts] = [this.#positions, this.#velocities, this.#counts];
    const squareAt = (x: number, y: number) =>
      Math.floor(y / square) * ((columns * tile) / square) + Math.floor(x / square);
    counts.fill(0);
    for (let i = 0; i < 2 * count; i += 2) {
      counts[squareAt(positions[i], positions[i + 1])]++;
    }
    const time = square / speed;
    for (let i = 0; i < 2 * count; i += 2) {
      const ahead = counts[squareAt(positions[i] + velocities[i] * time, positions[i + 1] + velocities[i + 1] * time)];
      const share = ahead < 2 ? 1 : ahead === 2 ? 0.25 : 0;
      velocities[i] *= share;
      velocities[i + 1] *= share;
    }
  }

  #freePlace(): Vec2 {
    for (;;) {
      const place = { x: Math.random() * columns * tile, y: Math.random() * rows * tile };
      if (this.#world.queryShape(shape, place).length === 0) {
        return place;
      }
    }
  }

  #restartThoseAt(player: Vec2): void {
    for (const { collider } of this.#world.queryShape(Shape.circle(reach), player, { tiles: false })) {
      if (collider.body) {
        this.#world.teleport(collider.body, this.#freePlace());
      }
    }
  }

  #draw(player: Vec2): void {
    const [pixels, positions] = [this.#pixels, this.#positions];
    pixels.set(this.#backdrop);
    for (let i = 0; i < count; i++) {
      const center = Math.floor(positions[2 * i + 1] / shrink) * width + Math.floor(positions[2 * i] / shrink);
      const color = palette[Math.floor((i * palette.length) / count)];
      for (const offset of dot) {
        pixels[center + offset] = color;
      }
    }
    resizeStage(width, height);
    const context = contextOf(stage);
    context.putImageData(this.#image, 0, 0);
    context.beginPath();
    context.arc(player.x / shrink, player.y / shrink, 10, 0, 2 * Math.PI);
    context.fillStyle = '#fff';
    context.fill();
  }
}
