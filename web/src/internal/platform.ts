// What differs with where the package runs.

const node = (globalThis as { process?: Partial<NodeJS.Process> }).process;
/**
 * Undefined in a browser. It is asked for in a way that bundlers leave alone.
 * @internal
 */
export const fs = node?.getBuiltinModule?.('node:fs');

// Jest's jsdom has no such globals.
const { TextDecoder, TextEncoder } = node?.getBuiltinModule?.('node:util') ?? globalThis;
// A name may begin with what would otherwise be taken for a byte order mark.
export const decoder: { decode(bytes: Uint8Array): string } = new TextDecoder('utf-8', { ignoreBOM: true });
export const encoder: { encode(text: string): Uint8Array } = new TextEncoder();

interface BuiltIns {
  ArrayBuffer: ArrayBuffer;
  DataView: DataView;
  Float32Array: Float32Array;
  Float64Array: Float64Array;
  Promise: Promise<unknown>;
  Uint8Array: Uint8Array;
  Uint16Array: Uint16Array;
  Uint32Array: Uint32Array;
  URL: URL;
}
export type BuiltInName = keyof BuiltIns;

/** In place of `instanceof`, which fails for a value of another realm: an iframe's, or Node's own under jsdom. */
export function is<Name extends BuiltInName>(value: unknown, name: Name): value is BuiltIns[Name] {
  return (value as { [Symbol.toStringTag]?: unknown } | null | undefined)?.[Symbol.toStringTag] === name;
}
