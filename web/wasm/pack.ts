// Deals a module into the streams of web/src/internal/streams.ts. Usage: pack MODULE OUTPUT
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { inflateSync } from 'node:zlib';
import { header, join, moveFunction, opcodes, otherSections, pairs, streamCount } from '../src/internal/streams.js';

const codeSection = 10;
const [input, output] = process.argv.slice(-2);
const module = new Uint8Array(fs.readFileSync(input));
let at = 8;

function readNumber(): number {
  const byte = module[at++];
  return byte > 127 ? byte - 128 + 128 * readNumber() : byte;
}

function peek(): number {
  const start = at;
  readNumber();
  const opcode = module[at];
  at = start;
  return opcode;
}

/** Lets each byte that the stream does not use stand for its commonest pair, and returns the table of those. */
function replacePairs(stream: number[]): number[] {
  const used = new Set(stream);
  const table = Array.from({ length: 256 }, (_, byte) => [byte, 0]);
  for (const spare of table.keys()) {
    if (used.has(spare)) {
      continue;
    }
    const counts = new Int32Array(1 << 16);
    for (let i = 1; i < stream.length; i++) {
      counts[(stream[i - 1] << 8) | stream[i]]++;
    }
    const commonest = counts.reduce((best, count, pair) => (count > counts[best] ? pair : best), 0);
    const [first, second] = (table[spare] = [commonest >> 8, commonest & 255]);
    let length = 0;
    for (let i = 0; i < stream.length; i++) {
      const matches = stream[i] === first && stream[i + 1] === second;
      stream[length++] = matches ? spare : stream[i];
      i += matches ? 1 : 0;
    }
    stream.length = length;
  }
  return table.flat();
}

while (module[at++] !== codeSection) {
  const size = readNumber();
  at += size;
}
readNumber();

const numbers = new Int32Array(header.streamSizes + streamCount);
numbers[header.moduleSize] = module.length;
numbers[header.functionCount] = readNumber();
const firstFunctionAt = (numbers[header.firstFunctionAt] = at);

const streams = Array.from({ length: streamCount }, (): number[] => []);
for (let count = numbers[header.functionCount]; count > 0; count--) {
  const end = readNumber() + at;
  moveFunction((stream) => {
    assert.ok(at < end, 'the module has an instruction that streams.ts does not know');
    streams[stream].push(module[at]);
    return module[at++];
  }, peek);
}
streams[pairs] = replacePairs(streams[opcodes]);
streams[otherSections] = [...module.subarray(0, firstFunctionAt), ...module.subarray(at)];

const deflated = streams.map((stream) => {
  // zopfli reads only files, and no empty one.
  fs.writeFileSync(output, Uint8Array.from(stream));
  return stream.length > 0 ? execFileSync('zopfli', ['--zlib', '-c', output]) : Buffer.of();
});
numbers.set(
  deflated.map((stream) => stream.length),
  header.streamSizes,
);
const file = Buffer.concat([new Uint8Array(numbers.buffer), ...deflated]);
assert.ok(Buffer.from(await join(file, inflateSync)).equals(module), 'the streams do not join into the same module');
fs.writeFileSync(output, file);
