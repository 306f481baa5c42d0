// solid2d: collision and movement for 2D games.
import { Body, TileLayer } from './body.js';
import { Overlay } from './draw.js';
import { Solid2dError } from './error.js';
import { FixedStep } from './fixed_step.js';
import { Shape } from './geometry.js';
import { facts } from './internal/wire.js';
import { Level } from './level.js';
import { Navigator } from './navigator.js';
import { Runner } from './runner.js';
import { World } from './world.js';

// Bundling renames classes, and these are the names that a console shows.
for (const [value, type] of Object.entries({
  Body,
  FixedStep,
  Level,
  Navigator,
  Overlay,
  Runner,
  Shape,
  Solid2dError,
  TileLayer,
  World,
})) {
  Object.defineProperty(type, 'name', { value });
}

export const version: string = facts.version;

export * from './generated/types.js';
export * from './error.js';
export * from './geometry.js';
export * from './collider.js';
export * from './arrays.js';
export * from './body.js';
export * from './level.js';
export * from './load.js';
export * from './world.js';
export * from './runner.js';
export * from './fixed_step.js';
export * from './navigator.js';
export {
  baseline,
  findGhosts,
  Overlay,
  overlayStyle,
  overlayStyles,
  ySort,
  type DebugContext,
  type OverlayStyle,
  type Pen,
} from './draw.js';
