// Each writer checks the type of one argument and puts it on the wire. Ranges are for the core to check.
import { Solid2dError } from '../error.js';
import { encoder, is, type BuiltInName } from './platform.js';
import type { Args } from './wire.js';

export type Writer = (args: Args, name: string, value: unknown) => Args;

/** An object of no class, from this realm or another. */
export function isPlain(value: unknown): boolean {
  return typeof value === 'object' && value !== null && !Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value);
}

function inWords(value: unknown): string {
  if (typeof value === 'string') {
    return `'${value.slice(0, 60)}'`;
  }
  if (typeof value === 'object' && value !== null) {
    const instance = isPlain(value) ? 'an object' : `an instance of ${value.constructor?.name}`;
    return is(value, 'Promise') ? 'a Promise: await it' : Array.isArray(value) ? 'an array' : instance;
  }
  return typeof value === 'function' ? 'a function' : typeof value === 'bigint' ? `${value}n` : String(value);
}

export function badArgument(message: string): Solid2dError {
  return new Solid2dError('badArgument', message);
}

export function mustBe(name: string, wanted: string, value: unknown): Solid2dError {
  return badArgument(`${name} must be ${wanted}, not ${inWords(value)}`);
}

export function objectOf(name: string, value: unknown, wanted = 'an object'): Record<string, unknown> {
  if (typeof value !== 'object' || value === null || Array.isArray(value) || value instanceof Promise) {
    throw mustBe(name, wanted, value);
  }
  return value as Record<string, unknown>;
}

export function unknownOption(name: string, key: string, known: readonly string[]): Solid2dError {
  return badArgument(`${name} has no option '${key}'; the known ones are ${known.join(', ')}`);
}

/** Refuses an option that `known` lacks, since a misspelt one would otherwise do nothing. */
export function checkOptions(name: string, value: unknown, known: object): Record<string, unknown> {
  const options = objectOf(name, value, 'an object of options');
  for (const key in options) {
    if (!Object.hasOwn(known, key)) {
      throw unknownOption(name, key, Object.keys(known));
    }
  }
  return options;
}

export function checkFunction(name: string, value: unknown): void {
  if (typeof value !== 'function') {
    throw mustBe(name, 'a function', value);
  }
}

export function arrayOf(name: string, value: unknown): readonly unknown[] {
  if (!Array.isArray(value)) {
    throw mustBe(name, 'an array', value);
  }
  return value;
}

export function number(args: Args, name: string, value: unknown): Args {
  if (typeof value !== 'number') {
    throw mustBe(name, 'a number', value);
  }
  return args.put(value);
}

let hasWarned = false;

/** The time of one frame. A long hitch can take a second or two, but hardly four. */
export function seconds(args: Args, name: string, value: unknown): Args {
  if (typeof value === 'number' && value >= 4 && value < 1000 && !hasWarned) {
    hasWarned = true;
    console.warn(`solid2d: ${name} looks like milliseconds, and must be seconds: divide it by 1000`);
  }
  return number(args, name, value);
}

export function flag(args: Args, name: string, value: unknown): Args {
  if (typeof value !== 'boolean') {
    throw mustBe(name, 'true or false', value);
  }
  return args.flag(value);
}

export function integer(args: Args, name: string, value: unknown): Args {
  if (typeof value !== 'number' || value !== (value | 0)) {
    throw mustBe(name, 'a whole number of 32 bits', value);
  }
  return args.put(value);
}

function isBits(value: unknown): value is number {
  return typeof value === 'number' && (value === value >>> 0 || value === (value | 0));
}

/** Takes negative numbers too, which is what `~` and `1 << 31` give. */
export function bits(args: Args, name: string, value: unknown): Args {
  if (!isBits(value)) {
    throw mustBe(name, 'a whole number of 32 bits', value);
  }
  return args.put(value >>> 0);
}

export function bytes(args: Args, name: string, value: unknown): Args {
  if (!is(value, 'Uint8Array')) {
    throw mustBe(name, 'a Uint8Array', value);
  }
  args.packed(value.length, value.length, Uint8Array).set(value);
  return args;
}

export function text(args: Args, name: string, value: unknown): Args {
  if (typeof value !== 'string') {
    throw mustBe(name, 'a string', value);
  }
  return bytes(args, name, encoder.encode(value));
}

export function point(args: Args, name: string, value: unknown): Args {
  const { x, y } = objectOf(name, value, 'an {x, y}');
  if (typeof x !== 'number' || typeof y !== 'number') {
    throw typeof x === 'number' ? mustBe(`${name}.y`, 'a number', y) : mustBe(`${name}.x`, 'a number', x);
  }
  return args.put(x).put(y);
}

/** For a value with these fields, which may have others too, as the rectangles of game engines do. */
export function having(write: Writer, ...keys: string[]): Writer {
  const wanted = `an object with ${keys.join(', ')}`;
  return (args, name, value) => {
    const object = objectOf(name, value, wanted);
    for (const key of keys) {
      const field = object[key];
      write(args, typeof field === 'number' ? key : `${name}.${key}`, field);
    }
    return args;
  };
}

export const rect = having(number, 'x', 'y', 'width', 'height');
export const cell = having(integer, 'column', 'row');

export function choice(names: readonly unknown[]): Writer {
  return (args, name, value) => {
    const index = names.indexOf(value);
    if (index < 0) {
      throw mustBe(name, `one of ${names.join(', ')}`, value);
    }
    return args.put(index);
  };
}

export function optional(write: Writer): Writer {
  return (args, name, value) => (value == null ? args.put(0) : write(args.put(1), name, value));
}

export function list(write: Writer): Writer {
  return (args, name, value) => {
    const items = arrayOf(name, value);
    const count = items.length;
    args.put(count);
    for (let i = 0; i < count; i++) {
      write(args, `${name}[${i}]`, items[i]);
    }
    return args;
  };
}

export function record(write: Writer): Writer {
  return (args, name, value) => {
    const entries = Object.entries(objectOf(name, value));
    args.put(entries.length);
    entries.forEach(([key, item]) => write(text(args, name, key), `${name}.${key}`, item));
    return args;
  };
}

/** Writes an option object's fields in the order given: first those that it must have, then those that it may. */
export function options(required: Record<string, Writer>, others: Record<string, Writer>): Writer {
  const known = { ...required, ...others };
  const fields = Object.entries(known).map(([key, write]) => ({
    key,
    write: key in required ? write : optional(write),
  }));
  return (args, name, value) => {
    const object = checkOptions(name, value, known);
    for (const { key, write } of fields) {
      write(args, key, object[key]);
    }
    return args;
  };
}

/** An array or a typed array whose every element passes `test`. */
function numbersOf(name: string, value: unknown, wanted: string, test: (item: unknown) => boolean): ArrayLike<number> {
  const typed = ArrayBuffer.isView(value) && !is(value, 'DataView');
  const items = typed ? (value as unknown as ArrayLike<unknown>) : arrayOf(name, value);
  for (let i = 0; i < items.length; i++) {
    if (!test(items[i])) {
      throw mustBe(`${name}[${i}]`, wanted, items[i]);
    }
  }
  return items as ArrayLike<number>;
}

export function packedBits(args: Args, name: string, value: unknown): Args {
  const items = is(value, 'Uint32Array') ? value : numbersOf(name, value, 'a whole number of 32 bits', isBits);
  args.packed(items.length, items.length, Uint32Array).set(items);
  return args;
}

/** Writes `count` items of `size` numbers each, or, with no count, as many as there are. Returns how many. */
export function packedNumbers(args: Args, name: string, value: unknown, size: number, count?: number): number {
  const known = is(value, 'Float64Array') || is(value, 'Float32Array') || is(value, 'Uint8Array');
  const items = known ? value : numbersOf(name, value, 'a number', (item) => typeof item === 'number');
  count ??= Math.ceil(items.length / size);
  checkLength(name, items, count * size);
  args.packed(count, items.length, Float64Array).set(items);
  return count;
}

function checkLength(name: string, items: ArrayLike<unknown>, length: number): void {
  if (items.length !== length) {
    throw badArgument(`${name} has ${items.length} numbers, and needs ${length}`);
  }
}

/** Checks an array that a batch call is to fill. */
export function checkOut(name: string, out: unknown, length: number, ...types: BuiltInName[]): void {
  if (!types.some((type) => is(out, type))) {
    throw mustBe(name, `a ${types.join(' or ')}`, out);
  }
  checkLength(name, out as ArrayLike<number>, length);
}
