// Draws a level's sprites and the hero.
import type { FileSource, Level, LevelImage, Rect, Sprite, Vec2 } from 'solid2d';
import { contextOf } from './page.js';

type Picture = ImageBitmap | HTMLCanvasElement;

export function cssColor(color: number): string {
  return `#${color.toString(16).padStart(6, '0')}`;
}

function copyOf(picture: Picture): CanvasRenderingContext2D {
  const { width, height } = picture;
  const context = contextOf(Object.assign(document.createElement('canvas'), { width, height }));
  context.drawImage(picture, 0, 0);
  return context;
}

function tinted(picture: Picture, color: number): Picture {
  const context = copyOf(picture);
  const pixels = context.getImageData(0, 0, picture.width, picture.height);
  const shares = [color >> 16, (color >> 8) & 255, color & 255, 255].map((part) => part / 255);
  pixels.data.forEach((value, i) => (pixels.data[i] = value * shares[i % 4]));
  context.putImageData(pixels, 0, 0);
  return context.canvas;
}

/** Undefined if it is missing, of which the level's own warnings speak. */
async function decode({ path, transparentColor }: LevelImage, files: FileSource): Promise<Picture | undefined> {
  const content = await files.read(path);
  const bitmap =
    content === undefined
      ? undefined
      : await createImageBitmap(new Blob([content as BlobPart])).catch(() => {
          throw new Error('is damaged, or is in a format that this browser cannot read');
        });
  if (!bitmap || transparentColor === null) {
    return bitmap;
  }
  const { width, height } = bitmap;
  const context = copyOf(bitmap);
  const pixels = context.getImageData(0, 0, width, height);
  for (let i = 0, data = pixels.data; i < data.length; i += 4) {
    data[i + 3] = ((data[i] << 16) | (data[i + 1] << 8) | data[i + 2]) === transparentColor ? 0 : data[i + 3];
  }
  context.putImageData(pixels, 0, 0);
  return context.canvas;
}

export class Art {
  readonly warnings: string[] = [];
  #images: (Picture | undefined)[] = [];
  readonly #tinted = new Map<number, Picture>();

  /** The level is still worth walking without some of its art. */
  static async load(level: Level, files: FileSource): Promise<Art> {
    const art = new Art();
    const load = (image: LevelImage) =>
      decode(image, files).catch((error: Error) => void art.warnings.push(`the image ${image.path} ${error.message}`));
    art.#images = await Promise.all(level.images.map(load));
    return art;
  }

  #pictureFor({ image, color }: Sprite): Picture | undefined {
    const [plain, key] = [this.#images[image], image * 2 ** 24 + color];
    if (!plain || color === 0xffffff) {
      return plain;
    }
    if (!this.#tinted.has(key)) {
      this.#tinted.set(key, tinted(plain, color));
    }
    return this.#tinted.get(key);
  }

  draw(context: CanvasRenderingContext2D, sprite: Sprite): void {
    const { source, origin, xEdge, yEdge } = sprite;
    const image = this.#pictureFor(sprite);
    context.save();
    context.transform(xEdge.x, xEdge.y, yEdge.x, yEdge.y, origin.x, origin.y);
    context.globalAlpha = sprite.opacity;
    if (image) {
      context.drawImage(image, source.x, source.y, source.width, source.height, 0, 0, 1, 1);
    } else {
      context.fillStyle = sprite.image < 0 ? cssColor(sprite.color) : '#8f88b033';
      context.fillRect(0, 0, 1, 1);
    }
    context.restore();
  }
}

export interface Pose {
  feet: Vec2;
  height: number;
  facesLeft: boolean;
  striding: boolean;
}

/** Rectangles on a grid 14 units high, from the feet, facing right. */
function heroParts(striding: boolean): [string, Rect][] {
  const part = (color: string, x: number, y: number, width: number, height: number): [string, Rect] => [
    color,
    { x, y, width, height },
  ];
  const [back, front] = striding ? [-4, 2] : [-3, 1];
  return [
    part('#1a1428', -4, -14, 8, 12),
    part('#1a1428', -5, -13, 10, 10),
    part('#e04e4e', -4, -12, 8, 5),
    part('#ff8c78', -3, -13, 6, 1),
    part('#ffd8b0', -2, -10, 6, 3),
    part('#1a1428', 0, -10, 1, 2),
    part('#1a1428', 2, -10, 1, 2),
    part('#ffd95a', -4, -7, 8, 1),
    part('#f4f0e8', -4, -6, 8, 3),
    part('#925638', back, -3, 2, 3),
    part('#925638', front, -3, 2, 3),
  ];
}

export function drawHero(context: CanvasRenderingContext2D, { feet, height, facesLeft, striding }: Pose): void {
  const unit = height / 14;
  context.save();
  context.transform(facesLeft ? -unit : unit, 0, 0, unit, feet.x, feet.y);
  for (const [color, { x, y, width, height: tall }] of heroParts(striding)) {
    context.fillStyle = color;
    context.fillRect(x, y, width, tall);
  }
  context.restore();
}
