// solid2d/check: finds the faults in a level. It has a WebAssembly module of its own, so that a game which does not
// import it pays nothing for it. So it takes a level's files and plain settings, and shares no object with `solid2d`.
import { readCheckReport } from './generated/codecs.js';
import { FindingKind as findingKinds } from './generated/enums.js';
import type { CheckReport, FindingKind } from './generated/types.js';
import type { Vec2 } from './geometry.js';
import { checkCore } from './internal/check_core.js';
import { core } from './internal/core.js';
import { levelOptions } from './internal/definitions.js';
import { Args } from './internal/wire.js';
import * as write from './internal/writers.js';
import { Level } from './level.js';
import { loadLevel, loadLevels, type LevelOptions, type Source } from './load.js';
import { Runner, type RunnerSettings } from './runner.js';

export { Solid2dError } from './error.js';
export type { CheckedGoal, CheckReport, Finding, FindingKind, GoalStatus, Severity } from './generated/types.js';
/** @internal */
export { runCommand } from './internal/command.js';

interface Size {
  readonly width: number;
  readonly height: number;
}

/**
 * The options of `loadLevel`, and these. What is left out of the player comes from the level's rules file, then from its
 * `solid2d.*` properties, and is otherwise what `solid2d play` would use.
 */
export interface CheckOptions extends LevelOptions {
  /** A `Runner`, or its settings, which may start from a preset: `{ preset: 'precision', airJumps: 1 }`. */
  runner?: RunnerSettings & { preset?: string };
  /** A `Shape`, or a size. The player is the box round it. */
  body?: Size | { readonly bounds: Size };
  /** A lower shape that the player can take. */
  crouch?: Size | { readonly bounds: Size };
  /** Where the feet start. */
  spawn?: Vec2;
  /** Selectors. If there are none, the goals are the objects named or classed `goal` or `exit`. */
  goals?: readonly string[];
  /** Kinds that are not reported. */
  allow?: readonly FindingKind[];
  /** The most states that the search may visit. */
  budget?: number;
  /** Cancels the check, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called between slices, with the number of states that the search has visited. */
  onProgress?: (states: number) => void;
}

export interface LevelReport extends CheckReport {
  /** Those of loading the level. */
  warnings: readonly string[];
}

/** How long to work before the page gets a turn. */
const sliceMilliseconds = 10;

const size = write.having(write.number, 'width', 'height');
const sizeOfShape: write.Writer = (args, name, value) => size(args, name, write.objectOf(name, value).bounds ?? value);
const checkerOptions: Record<string, write.Writer> = {
  runner: (args, _, runner) => args.put(Runner.addressOf(runner as Runner)),
  body: sizeOfShape,
  crouch: sizeOfShape,
  spawn: write.point,
  goals: write.list(write.text),
  allow: write.list(write.choice(findingKinds)),
  budget: write.bits,
};
const writeOptions = write.options({}, checkerOptions);
const allOptions = { ...levelOptions, path: 0, files: 0, ...checkerOptions, signal: 0, onProgress: 0 };

function runnerOf(given: unknown): Runner {
  const { preset, ...settings } = write.objectOf('runner', given);
  return preset === undefined ? new Runner(settings) : Runner.preset(preset as string, settings);
}

/** Separates the checker's options from those for loading. */
function prepare(options: CheckOptions): [LevelOptions, (level: Level) => Promise<LevelReport>] {
  write.checkOptions('options', options, allOptions);
  const { runner, body, crouch, spawn, goals, allow, budget, signal, onProgress, ...loading } = options;
  if (onProgress != null) {
    write.checkFunction('onProgress', onProgress);
  }
  if (signal != null && typeof signal.throwIfAborted !== 'function') {
    throw write.mustBe('signal', 'an AbortSignal', signal);
  }
  const own = { runner: runner == null ? undefined : runnerOf(runner), body, crouch, spawn, goals, allow, budget };

  async function finish(checker: number): Promise<CheckReport> {
    for (let pause = 0; ;) {
      const reply = Args.begin().ask(checkCore.advanceChecker, checker);
      const [done, states] = [reply.flag(), reply.number()];
      if (done) {
        return readCheckReport(Args.begin().ask(checkCore.checkerReport, checker));
      }
      if (performance.now() >= pause) {
        onProgress?.(states);
        await new Promise((resolve) => setTimeout(resolve));
        signal?.throwIfAborted();
        pause = performance.now() + sliceMilliseconds;
      }
    }
  }

  async function check(level: Level): Promise<LevelReport> {
    const args = writeOptions(Args.begin(), 'options', own);
    const checker = args.ask(checkCore.startChecker, Level.addressOf(level)).number();
    try {
      return { ...(await finish(checker)), warnings: level.warnings };
    } finally {
      core.release(checker);
    }
  }

  return [loading, check];
}

/** Loads a level as `loadLevel` does, and checks it in slices, between which the page runs. */
export async function checkLevel(source: Source, options: CheckOptions = {}): Promise<LevelReport> {
  const [loading, check] = prepare(options);
  return check(await loadLevel(source, loading));
}

/** The same for each level that `loadLevels` gives. */
export async function checkLevels(source: Source, options: CheckOptions = {}): Promise<LevelReport[]> {
  const [loading, check] = prepare(options);
  const reports = [];
  for (const level of await loadLevels(source, loading)) {
    reports.push(await check(level));
  }
  return reports;
}
