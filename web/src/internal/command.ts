// `npx solid2d`: lends Node's disk and terminal to the command, which is C++.
import { checkCore } from './check_core.js';
import { Reading } from './reading.js';
import { locate } from './sources.js';
import { Args } from './wire.js';
import { list, text } from './writers.js';

function output(line: string): void {
  const [target, path, content] = JSON.parse(line) as ['stdout' | 'stderr' | 'file', string, string];
  let failure = '';
  try {
    if (target === 'file') {
      const fs = process.getBuiltinModule('node:fs');
      fs.mkdirSync(process.getBuiltinModule('node:path').dirname(path), { recursive: true });
      fs.writeFileSync(path, content);
    } else {
      process[target].write(content);
    }
  } catch (error) {
    failure = (error as Error).message;
  }
  text(Args.begin(), 'failure', failure).send();
}

/** Gives the exit status. */
export function runCommand(words: readonly string[]): Promise<number> {
  return new Reading(locate(process.cwd(), undefined), output).run(
    checkCore.checkProgram,
    (args) => list(text)(args, 'words', words),
    (reply) => reply.integer(),
  );
}
