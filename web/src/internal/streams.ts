// How the WebAssembly module is shipped. Code takes a sixth less room deflated when its opcodes, its locals, its calls
// and so on each lie together, so web/wasm/pack.ts deals the module's bytes into streams, and `join` puts them back.

// Each kind of number has two streams: one for its first byte, and one for the rest.
export const opcodes = 0;
const locals = 2;
const constants = 4;
const addends = 6;
const sizes = 8;
const offsets = 10;
const callees = 12;
const labels = 14;
const wideConstants = 16;
const declarations = 18;
/** For each byte of the opcodes, the two that it stands for, which may stand for others; or itself and 0. */
export const pairs = 20;
/** All of the module but its functions. */
export const otherSections = 21;
export const streamCount = 22;

/** The file starts with these 32-bit numbers, and the size of each stream. The streams follow, each deflated. */
export const header = { moduleSize: 0, firstFunctionAt: 1, functionCount: 2, streamSizes: 3 };

/** Moves the next byte between the module and a stream, one way or the other, and returns it. */
export type Move = (stream: number) => number;

/** The opcode after the number that is about to be moved. */
export type Peek = () => number;

export type Inflate = (deflated: Uint8Array<ArrayBuffer>) => Uint8Array | Promise<Uint8Array>;

/** A LEB128. Only the value of a small one is of use. */
function moveNumber(move: Move, stream: number): number {
  let value = 0;
  for (let byte = 128, shift = 0; byte > 127; shift += 7) {
    byte = move(shift === 0 ? stream : stream + 1);
    value |= (byte & 127) << shift;
  }
  return value;
}

function moveBytes(move: Move, stream: number, count: number): void {
  while (count-- > 0) {
    move(stream);
  }
}

function moveAddress(move: Move): void {
  move(opcodes); // The alignment.
  moveNumber(move, offsets);
}

function moveVectorInstruction(move: Move): void {
  const code = moveNumber(move, opcodes);
  if (code <= 11 || (code >= 84 && code <= 93)) {
    moveAddress(move);
  }
  if ((code >= 21 && code <= 34) || (code >= 84 && code <= 91)) {
    move(opcodes); // The lane.
  }
  moveBytes(move, wideConstants, code === 12 || code === 13 ? 16 : 0);
}

/** The numbers are those of the WebAssembly specification's binary format. */
function moveOperands(move: Move, peek: Peek, opcode: number): void {
  if (opcode >= 0x20 && opcode <= 0x22) {
    moveNumber(move, locals);
  } else if (opcode === 0x41) {
    // What is done with a constant says much about it: one that is added is usually a place in the stack frame.
    const use = peek();
    moveNumber(move, use === 0x6a ? addends : use >= 0x6b && use <= 0x6d ? sizes : constants);
  } else if (opcode >= 0x28 && opcode <= 0x3e) {
    moveAddress(move);
  } else if (opcode === 0x10) {
    moveNumber(move, callees);
  } else if (opcode >= 0x0c && opcode <= 0x0e) {
    for (let more = opcode === 0x0e ? moveNumber(move, labels) : 0; more >= 0; more--) {
      moveNumber(move, labels);
    }
  } else if (opcode === 0x42) {
    moveNumber(move, wideConstants);
  } else if (opcode === 0x43 || opcode === 0x44) {
    moveBytes(move, wideConstants, opcode === 0x43 ? 4 : 8);
  } else if (opcode === 0x11) {
    moveNumber(move, declarations);
    move(opcodes);
  } else if (
    (opcode >= 0x02 && opcode <= 0x04) ||
    opcode === 0x23 ||
    opcode === 0x24 ||
    opcode === 0x3f ||
    opcode === 0x40
  ) {
    move(opcodes);
  } else if (opcode === 0xfc) {
    const code = move(opcodes);
    moveBytes(move, opcodes, code === 10 ? 2 : code === 11 ? 1 : 0);
  } else if (opcode === 0xfd) {
    moveVectorInstruction(move);
  }
}

/** All of a function but its size, which is not stored. */
export function moveFunction(move: Move, peek: Peek): void {
  for (let count = 2 * moveNumber(move, declarations); count > 0; count--) {
    moveNumber(move, declarations);
  }
  for (let depth = 1; depth > 0;) {
    const opcode = move(opcodes);
    depth += opcode === 0x0b ? -1 : opcode >= 0x02 && opcode <= 0x04 ? 1 : 0;
    moveOperands(move, peek, opcode);
  }
}

export async function join(file: Uint8Array<ArrayBuffer>, inflate: Inflate): Promise<Uint8Array<ArrayBuffer>> {
  let at = 4 * (header.streamSizes + streamCount);
  const numbers = new Int32Array(Uint8Array.from(file.subarray(0, at)).buffer);
  const packedSizes = [...numbers.subarray(header.streamSizes)];
  const streams = await Promise.all(
    packedSizes.map(async (size) => (size > 0 ? inflate(file.subarray(at, (at += size))) : file.subarray(0, 0))),
  );
  const next = new Int32Array(streamCount);
  const table = streams[pairs];
  const module = new Uint8Array(numbers[header.moduleSize] + 3);
  let end = 0;
  const waiting: number[] = [];
  const nextOpcode = () => {
    let byte = waiting.pop() ?? streams[opcodes][next[opcodes]++];
    for (; table[2 * byte] !== byte; byte = table[2 * byte]) {
      waiting.push(table[2 * byte + 1]);
    }
    return byte;
  };
  const move: Move = (stream) => (module[end++] = stream === opcodes ? nextOpcode() : streams[stream][next[stream]++]);
  const peek = () => waiting[waiting.push(nextOpcode()) - 1];
  moveBytes(move, otherSections, numbers[header.firstFunctionAt]);
  for (let count = numbers[header.functionCount]; count > 0; count--) {
    let sizeAt = end;
    const start = (end += 3);
    moveFunction(move, peek);
    for (let size = end - start; size > 0; size >>= 7) {
      module[sizeAt++] = size > 127 ? size | 128 : size;
    }
    module.copyWithin(sizeAt, start, end);
    end -= start - sizeAt;
  }
  module.set(streams[otherSections].subarray(next[otherSections]), end);
  return module.subarray(0, -3);
}
