// Shows a world in a Phaser scene: its overlay, and the sprites that only look solid.
import { findGhosts, Overlay } from 'solid2d';
import type { Body, Filter, Ghost, OverlayOptions, Pen, Rect, World } from 'solid2d';
import type { PhaserSprite } from './phaser_sprites.js';

/** Tints red those of the sprites that would not stop the walker, and returns them. `drawDebug` takes them too. */
export function markGhosts<T extends PhaserSprite>(
  world: World,
  sprites: readonly T[],
  walker?: Body | Filter,
): (Ghost & { sprite: T })[] {
  const ghosts = findGhosts(
    world,
    sprites.map((sprite) => sprite.getBounds()),
    walker,
  );
  return ghosts.map((ghost) => {
    const sprite = sprites[ghost.index];
    sprite.setTint?.(0xff5566);
    return { ...ghost, sprite };
  });
}

export interface PhaserGraphics extends Pen {
  readonly scene: { readonly cameras: { readonly main: { readonly worldView: Rect; readonly zoom: number } } };
  clear(): unknown;
  lineStyle(width: number, color: number): unknown;
  fillStyle(color: number, alpha: number): unknown;
  fillPath(): unknown;
  strokePath(): unknown;
}

const overlay = new Overlay();

/** Clears the Graphics and draws the overlay on it, by default for what the main camera sees. */
export function drawDebug(world: World, graphics: PhaserGraphics, options: OverlayOptions = {}): void {
  const { worldView, zoom } = graphics.scene.cameras.main;
  // The camera moves after the update, so its view is a frame old.
  const { x, y, width, height } = worldView;
  const near = { x: x - width / 4, y: y - height / 4, width: width * 1.5, height: height * 1.5 };
  const { view = near, scale = zoom } = options;
  overlay.build(world, { ...options, view, scale });
  graphics.clear();
  overlay.trace(graphics, ({ red, green, blue, fillAlpha }, filled) => {
    const color = (red << 16) | (green << 8) | blue;
    if (filled) {
      graphics.fillStyle(color, fillAlpha / 255);
      graphics.fillPath();
    } else {
      graphics.lineStyle(1 / scale, color);
      graphics.strokePath();
    }
  });
}
