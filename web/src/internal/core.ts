// The one instance of the WebAssembly module. It is loaded with the module, so that nothing else has to wait for it.
import { Solid2dError } from '../error.js';
import { join } from './streams.js';

/** Takes the address of what it works on, if anything, and returns that of its reply. */
export type Export = (address: number) => number;

// The EXPORTs of web/wasm, a line or two for each file.
// prettier-ignore
type ExportName =
  | 'reserve' | 'release' | 'about'
  | 'box' | 'footprint' | 'spriteFootprint' | 'circle' | 'capsule' | 'segment' | 'polygon' | 'polyline' | 'compound'
  | 'length' | 'normalized' | 'shapeBounds' | 'shapePieces' | 'overlap' | 'sweep'
  | 'newWorld' | 'setGravity' | 'gravity' | 'setUp' | 'up' | 'setBounds' | 'bounds' | 'addLevel' | 'removeLevel'
  | 'addTileLayer' | 'removeTileLayer' | 'findTileLayer' | 'setTile' | 'tile' | 'cellAt' | 'add' | 'remove' | 'census'
  | 'find' | 'describe' | 'change' | 'position' | 'teleport' | 'velocity' | 'setVelocity' | 'bodyBounds' | 'ground'
  | 'fits' | 'setShape' | 'move' | 'previewMove' | 'moveTo' | 'drop' | 'step' | 'events' | 'collisions' | 'positions'
  | 'velocities' | 'setVelocities' | 'moveMany' | 'stepFlags' | 'save' | 'restore' | 'hash'
  | 'queryPoint' | 'queryBox' | 'queryShape' | 'queryOutlines' | 'queryPairs' | 'tileAt' | 'castRay' | 'castShape'
  | 'castMany' | 'name' | 'properties' | 'rule' | 'findGhosts' | 'baseline' | 'ySort' | 'overlayStyles' | 'buildOverlay'
  | 'tunables' | 'newRunner' | 'loadPreset' | 'getTunable' | 'setTunable' | 'getModes' | 'setModes' | 'setJump'
  | 'validate' | 'run' | 'runMany' | 'newFixedStep' | 'advance' | 'smoothPosition' | 'pressed' | 'alpha'
  | 'maxFileBytes' | 'loadLevel' | 'loadCharacter' | 'runScene' | 'object' | 'spawn' | 'sprites';

type Exports = Readonly<Record<ExportName, Export>> & {
  readonly memory: WebAssembly.Memory;
  readonly __stack_pointer: { value: number };
  _initialize(): void;
};

/** Undefined in a browser. It is asked for in a way that bundlers leave alone. */
export const fs = (globalThis as { process?: Partial<NodeJS.Process> }).process?.getBuiltinModule?.('node:fs');

async function inflate(deflated: Uint8Array<ArrayBuffer>): Promise<Uint8Array> {
  const stream = new Blob([deflated]).stream().pipeThrough(new DecompressionStream('deflate'));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

async function binary(): Promise<BufferSource> {
  const url = new URL('./solid2d.bin', import.meta.url);
  if (fs && url.protocol === 'file:') {
    return join(fs.readFileSync(url), process.getBuiltinModule('node:zlib').inflateSync);
  }
  const response = await fetch(url);
  // For a file that is not there, development servers send their front page.
  if (!response.ok || response.headers.get('content-type')?.startsWith('text/html')) {
    const answer = response.ok ? 'the server sent a page' : `status ${response.status}`;
    throw new Solid2dError('missingFile', `${url.href}: ${answer}; serve it beside solid2d.js`);
  }
  return join(new Uint8Array(await response.arrayBuffer()), inflate);
}

/** What the core calls back. `ask` gets the address of a question, and `update` a time step and buttons. */
export type Listener = (first: number, second: number) => void;

let listener: Listener | undefined;
let starved = false;
/** Where the stack stands between calls: lower while a listener runs. */
let stackFloor = 0;

function callListener(first: number, second: number): void {
  const outer = stackFloor;
  stackFloor = core.__stack_pointer.value;
  try {
    listener?.(first, second);
  } finally {
    stackFloor = outer;
  }
}

function outOfMemory(): never {
  starved = true;
  throw new Solid2dError('outOfMemory', 'out of memory: all worlds and levels share at most 2 GiB');
}

// A name may begin with what would otherwise be taken for a byte order mark.
export const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
export const encoder = new TextEncoder();

const bytesAt = (address: number, size: number) => new Uint8Array(core.memory.buffer, address, size);
const textAt = (address: number, size: number) => decoder.decode(bytesAt(address, size));
const writeJson = (value: unknown, address: number, room: number) =>
  encoder.encodeInto(JSON.stringify(value), bytesAt(address, room)).written;

/** The IMPORTs of web/wasm. */
const host = {
  ask: callListener,
  update: callListener,
  outOfMemory,
  parseNumber: (address: number, size: number) => Number(textAt(address, size)),
  numberAsJson: writeJson,
  textAsJson: (address: number, size: number, json: number, room: number) =>
    writeJson(textAt(address, size), json, room),
};
const { instance } = await WebAssembly.instantiate(await binary(), { host });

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
