// The JavaScript end of web/wasm/wire.hpp: arguments go to the core as a row of doubles, and replies come back as one.
import { Solid2dError } from '../error.js';
import { ErrorKind } from '../generated/enums.js';
import type { Rect, Vec2 } from '../geometry.js';
import { core, recover, type Export } from './core.js';
import { decoder } from './platform.js';
import { aboutFiles, inJavaScript } from './spelling.js';
import type { HandleTable } from './handle_table.js';

let memory = new Float64Array(core.memory.buffer);

/** Growth of the memory empties every view of it. */
function heap(): Float64Array {
  if (memory.length === 0) {
    memory = new Float64Array(core.memory.buffer);
  }
  return memory;
}

/** Read all of a reply before the next call, and so before any of the user's code runs. */
export class Reply {
  // Not #private, here and in Args: a bundler that targets older browsers makes each use of that a WeakMap lookup.
  private data = heap();
  private next = 0;

  /** Throws the reply's error, if it is one. */
  open(address: number, spell = inJavaScript): this {
    this.data = heap();
    this.next = address >> 3;
    const status = this.number();
    if (status !== 0) {
      throw new Solid2dError(ErrorKind[status - 1], spell(this.text()));
    }
    return this;
  }

  number(): number {
    return this.data[this.next++];
  }

  integer(): number {
    return this.number() | 0;
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  choice<T>(names: readonly T[]): T {
    return names[this.integer()];
  }

  point(): Vec2 {
    return { x: this.number(), y: this.number() };
  }

  rect(): Rect {
    return { x: this.number(), y: this.number(), width: this.number(), height: this.number() };
  }

  /** A view of packed items, each of `size` bytes. */
  bytes(size = 1): Uint8Array {
    const length = this.number() * size;
    const view = new Uint8Array(this.data.buffer, this.next * 8, length);
    this.next += Math.ceil(length / 8);
    return view;
  }

  /** A view of packed items, each of `size` doubles. */
  doubles(size: number): Float64Array {
    const length = this.number() * size;
    return this.data.subarray(this.next, (this.next += length));
  }

  text(): string {
    return decoder.decode(this.bytes());
  }

  optional<T>(read: () => T): T | null {
    return this.flag() ? read() : null;
  }

  list<T>(read: () => T): T[] {
    const items: T[] = [];
    for (let count = this.integer(); count > 0; count--) {
      items.push(read());
    }
    return items;
  }

  record<T>(read: () => T): Record<string, T> {
    return Object.fromEntries(this.list(() => [this.text(), read()]));
  }
}

export const reply = new Reply();

function invoke(run: Export, address: number, changed?: HandleTable): number {
  try {
    return run(address);
  } catch (error) {
    if (recover()) {
      changed?.dispose('was disposed when memory ran out');
    }
    throw error;
  }
}

let spare: Args | undefined;
let inputStart = 0;
let inputCapacity = 0;

/**
 * The arguments of one call. They are gathered outside the core's memory, since reading the user's objects may run
 * getters that make calls of their own.
 */
export class Args {
  private data = new Float64Array(256);
  private size = 0;
  /** Of the world that the call is about. */
  handles: HandleTable | undefined;

  static begin(handles?: HandleTable): Args {
    const args = spare ?? new Args();
    spare = undefined;
    args.size = 0;
    args.handles = handles;
    return args;
  }

  put(value: number): this {
    if (this.size === this.data.length) {
      this.grow(1);
    }
    this.data[this.size++] = value;
    return this;
  }

  flag(value: boolean): this {
    return this.put(value ? 1 : 0);
  }

  /** Writes the number of items, and returns their room as a typed array of `length` elements. */
  packed<T>(count: number, length: number, Type: TypedArrayType<T>): T {
    const doubles = Math.ceil((length * Type.BYTES_PER_ELEMENT) / 8);
    if (this.put(count).size + doubles > this.data.length) {
      this.grow(doubles);
    }
    const room = new Type(this.data.buffer, this.size * 8, length);
    this.size += doubles;
    return room;
  }

  /** Copies the arguments to where the core reads them. This object is then free for the next call. */
  send(): void {
    const size = this.size;
    const data = this.data;
    if (size > inputCapacity) {
      inputStart = invoke(core.reserve, data.length) >> 3;
      inputCapacity = data.length;
    }
    const target = heap();
    if (size > 64) {
      target.set(data.subarray(0, size), inputStart);
    } else {
      for (let i = 0; i < size; i++) {
        target[inputStart + i] = data[i];
      }
    }
    this.handles = undefined;
    // One that has carried a large file is not worth keeping.
    spare = data.length > 1 << 21 ? undefined : this;
  }

  /** Makes a call that changes no world. */
  ask(run: Export, address = this.handles?.address ?? 0): Reply {
    this.send();
    return reply.open(invoke(run, address));
  }

  /** Makes a call that reads files. */
  load(run: Export): Reply {
    this.send();
    return reply.open(invoke(run, 0), aboutFiles);
  }

  /** Makes a call that changes the world. */
  change(run: Export): Reply {
    const handles = this.handles;
    this.send();
    return reply.open(invoke(run, handles?.address ?? 0, handles));
  }

  private grow(count: number): void {
    const data = new Float64Array(this.size + Math.max(count + 256, this.size));
    data.set(this.data);
    this.data = data;
  }
}

interface TypedArrayType<T> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, offset: number, length: number): T;
}

const about = Args.begin().ask(core.about);
export const facts = {
  version: about.text(),
  maxCoordinate: about.number(),
  maxSpeed: about.number(),
  maxFileBytes: about.number(),
};
