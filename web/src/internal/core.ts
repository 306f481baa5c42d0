// The one instance of the WebAssembly module. It is compiled synchronously: a top-level `await` would shut out
// `require` and many bundlers, and lose a worker's first messages. Engines compile each function when it is first
// called, so this is quick. Chromium allows it for modules of up to 8 MB.
import hex from 'solid2d.wasm';
import { Solid2dError } from '../error.js';

/** Takes the address of what it works on, if anything, and returns that of its reply. */
export type Export = (address: number) => number;

// The EXPORTs of web/wasm, file by file.
// prettier-ignore
type ExportName =
  | 'reserve' | 'release' | 'about'
  | 'length' | 'normalized' | 'box' | 'footprint' | 'spriteFootprint' | 'circle' | 'capsule' | 'segment' | 'polygon'
  | 'polyline' | 'compound' | 'shapeBounds' | 'shapePieces' | 'overlap' | 'sweep'
  | 'newWorld' | 'setGravity' | 'gravity' | 'setUp' | 'up' | 'setBounds' | 'addTileLayer' | 'removeTileLayer'
  | 'findTileLayer' | 'setTile' | 'tile' | 'tileFlips' | 'cellAt' | 'add' | 'find' | 'body' | 'setUserValue'
  | 'describe' | 'object' | 'change' | 'position' | 'teleport' | 'velocity' | 'angle' | 'setVelocity' | 'ground'
  | 'stepFlags' | 'fits' | 'setShape' | 'move' | 'previewMove' | 'moveTo' | 'setParent' | 'drop' | 'applyImpulse'
  | 'refill' | 'bounds' | 'bodyBounds' | 'step' | 'collisions' | 'positions' | 'velocities' | 'setVelocities'
  | 'moveMany' | 'hash'
  | 'addLevel' | 'removeLevel' | 'remove' | 'save' | 'restore' | 'lifecycle' | 'contents'
  | 'queryPoint' | 'queryBox' | 'queryOutlines' | 'tileAt' | 'castRay' | 'castShape' | 'name' | 'properties'
  | 'className' | 'rule' | 'queryShape' | 'queryPairs' | 'castMany' | 'findGhosts' | 'baseline' | 'ySort'
  | 'overlayStyles' | 'buildOverlay'
  | 'newRunner' | 'loadPreset' | 'getTunable' | 'setTunable' | 'setJump' | 'validate' | 'newFixedStep' | 'beginAdvance'
  | 'beforeUpdate' | 'afterStep' | 'keptCollisions' | 'smoothPosition' | 'pressed' | 'alpha'
  | 'run' | 'runMany'
  | 'newNavigator' | 'navigatorFor' | 'findPath' | 'findRoute' | 'steerVelocities' | 'steerRunners' | 'canSee'
  | 'loadLevel' | 'loadCharacter' | 'runScene' | 'spawn' | 'levelRunner' | 'levelBody' | 'thingsAt' | 'guessedSolids'
  | 'levelChoices' | 'sprites';

type Exports = Readonly<Record<ExportName, Export>> & {
  readonly memory: WebAssembly.Memory;
  readonly __stack_pointer: { value: number };
  _initialize(): void;
};

/** What the core calls back. It gets the address of a question. */
export type Listener = (question: number) => void;

let listener: Listener | undefined;
let starved = false;
/** Where the stack stands between calls: lower while a listener runs. */
let stackFloor = 0;

function callListener(question: number): void {
  const outer = stackFloor;
  stackFloor = core.__stack_pointer.value;
  try {
    listener?.(question);
  } finally {
    stackFloor = outer;
  }
}

function outOfMemory(): never {
  starved = true;
  throw new Solid2dError('outOfMemory', 'out of memory: all worlds and levels share at most 2 GiB');
}

function fromHex(digits: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(digits.length / 2);
  for (let i = 0; i < bytes.length; i++) {
    const high = digits.charCodeAt(2 * i);
    const low = digits.charCodeAt(2 * i + 1);
    // The codes of 0 and a are 0x30 and 0x61.
    bytes[i] = (((high & 15) + 9 * (high >> 6)) << 4) | ((low & 15) + 9 * (low >> 6));
  }
  return bytes;
}

/** The IMPORTs of web/wasm. */
const host = { ask: callListener, outOfMemory };
// The C library can print why it aborts. These answer that there is nowhere to print: 52 is ENOSYS.
const wasi = { fd_close: () => 52, fd_seek: () => 52, fd_write: () => 52 };
const compiled = new WebAssembly.Module(fromHex(hex));
const instance = new WebAssembly.Instance(compiled, { host, wasi_snapshot_preview1: wasi });

export const core = instance.exports as unknown as Exports;
core._initialize();
stackFloor = core.__stack_pointer.value;

/** Runs `work`, during which the core's calls back go to `newListener`. */
export function listening<T>(newListener: Listener, work: () => T): T {
  const outer = listener;
  listener = newListener;
  try {
    return work();
  } finally {
    listener = outer;
  }
}

/**
 * To be called when an exception has come through the core, whose functions had no chance to give back their stack.
 * Returns whether the cause was a lack of memory.
 */
export function recover(): boolean {
  core.__stack_pointer.value = stackFloor;
  const wasStarved = starved;
  starved = false;
  return wasStarved;
}

const unreachable = new FinalizationRegistry<number>((address) => core.release(address));

/** Frees what is at `address` once `owner` has been collected. */
export function own(owner: object, address: number): number {
  unreachable.register(owner, address, owner);
  return address;
}

export function release(owner: object, address: number): void {
  unreachable.unregister(owner);
  core.release(address);
}
