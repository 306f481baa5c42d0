// Sliders for the runner's settings, and those settings as code.
import { Runner, type Level, type RunnerSettings } from 'solid2d';
import { isTopDown, showAbilities } from './controls.js';
import { tileFactor } from './game.js';
import { element, make, setText, showError } from './page.js';

type NumberKey = Exclude<{ [K in keyof Runner]: Runner[K] extends number ? K : never }[keyof Runner], 'wallMask'>;

interface Slider {
  label: string;
  unit: string;
  /** Lowest, highest and step, for tiles of 16 px. */
  range: [number, number, number];
  topDownToo?: true;
}

const sliders: Record<NumberKey, Slider> = {
  horizontalSpeed: { label: 'Speed', unit: 'px/s', range: [0, 600, 5], topDownToo: true },
  acceleration: { label: 'Acceleration (0: instant)', unit: 'px/s²', range: [0, 4000, 50], topDownToo: true },
  airAcceleration: { label: 'In the air (0: instant)', unit: 'px/s²', range: [0, 4000, 50] },
  gravity: { label: 'Gravity', unit: 'px/s²', range: [8, 3000, 8] },
  jumpStrength: { label: 'Jump (negative is up)', unit: 'px/s', range: [-800, 0, 4] },
  maxFallSpeed: { label: 'Fastest fall', unit: 'px/s', range: [10, 1200, 10] },
  fallGravityScale: { label: 'Gravity when falling', unit: '×', range: [0.2, 3, 0.1] },
  airJumps: { label: 'Air jumps', unit: '', range: [0, 5, 1] },
  jumpCut: { label: 'Cut on release', unit: '', range: [0, 1, 0.05] },
  coyoteTime: { label: 'Coyote time', unit: 's', range: [0, 0.4, 0.01] },
  jumpBuffer: { label: 'Jump buffer', unit: 's', range: [0, 0.4, 0.01] },
  wallSlideSpeed: { label: 'Wall slide (0: off)', unit: 'px/s', range: [0, 400, 5] },
  wallCoyoteTime: { label: 'Wall coyote time', unit: 's', range: [0, 0.4, 0.01] },
  wallJumpLock: { label: 'Wall jump lock', unit: 's', range: [0, 0.4, 0.01] },
  wallClimbSpeed: { label: 'Wall climb (0: off)', unit: 'px/s', range: [0, 300, 5] },
  dashSpeed: { label: 'Dash (0: off)', unit: 'px/s', range: [0, 900, 10], topDownToo: true },
  dashTime: { label: 'Dash time', unit: 's', range: [0, 0.5, 0.01], topDownToo: true },
  airDashes: { label: 'Air dashes', unit: '', range: [0, 5, 1] },
  impulseDrag: { label: 'Knocks fade by', unit: '/s', range: [1, 20, 1], topDownToo: true },
  climbSpeed: { label: 'Climb (0: no ladders)', unit: 'px/s', range: [0, 300, 5] },
  stepHeight: { label: 'Step up', unit: 'px', range: [0, 16, 1] },
  groundSnapTolerance: { label: 'Step down', unit: 'px', range: [0, 16, 1] },
  maxWalkAngle: { label: 'Steepest slope', unit: '°', range: [0, 90, 1] },
  cornerCorrection: { label: 'Corner correction', unit: 'px', range: [0, 8, 1], topDownToo: true },
};
const keys = Object.keys(sliders) as NumberKey[];

const presets = element('preset', HTMLSelectElement);
const languages = element('language', HTMLSelectElement);

function snakeCase(key: string): string {
  return key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/** The preset at the level's size of tile, with the level's `solid2d.*` properties if they were meant for it. */
function runnerFor(level: Level, preset: string): Runner {
  const runner = Runner.preset(preset);
  const factor = tileFactor(level);
  keys.forEach((key) => (runner[key] *= scaleOf(key, level)));
  runner.wallJump = { away: runner.wallJump.away * factor, up: runner.wallJump.up * factor };
  for (const key of level.properties['solid2d.preset'] === preset ? keys : []) {
    const saved = level.properties[`solid2d.${snakeCase(key)}`];
    runner[key] = typeof saved === 'number' ? saved : runner[key];
  }
  runner.validate();
  return runner;
}

function changesFrom(preset: string, runner: Runner): [string, unknown][] {
  const original: RunnerSettings = { ...Runner.preset(preset) };
  return Object.entries(runner).filter(
    ([key, value]) => JSON.stringify(value) !== JSON.stringify(original[key as keyof RunnerSettings]),
  );
}

function asCode(preset: string, runner: Runner, language: string): string {
  const changed = changesFrom(preset, runner);
  const { away, up } = runner.wallJump;
  const lines = (pair: string, line: (key: string, value: string) => string) =>
    changed.map(([key, value]) => line(key, key === 'wallJump' ? pair : String(value))).join('');
  if (language === 'JavaScript') {
    const settings = lines(`{ away: ${away}, up: ${up} }`, (key, value) => `  ${key}: ${value},\n`);
    return `const runner = Runner.${preset}(${settings && `{\n${settings}}`});`;
  }
  return language === 'C++'
    ? `auto runner = Runner::${preset}();${lines(`{${away}, ${up}}`, (key, value) => `\nrunner.${snakeCase(key)} = ${value};`)}`
    : `runner = Runner.${preset}()${lines(`(${away}, ${up})`, (key, value) => `\nrunner.${snakeCase(key)} = ${value}`)}`;
}

function scaleOf(key: NumberKey, level: Level): number {
  return sliders[key].unit.startsWith('px') ? tileFactor(level) : 1;
}

/** What the visitor has chosen, which outlasts a load. */
export class Tuning {
  #preset: string | undefined;
  /** For tiles of 16 px. */
  readonly #changes = new Map<NumberKey, number>();
  #shown = { preset: 'precision', runner: Runner.precision() };

  choose(preset: string | undefined): void {
    this.#preset = preset;
    this.#changes.clear();
  }

  /** As a rules file has it. */
  toJSON(): object {
    const { preset, runner } = this.#shown;
    const changes = changesFrom(preset, runner).map(([key, value]): [string, unknown] => [
      snakeCase(key),
      key === 'wallJump' ? [runner.wallJump.away, runner.wallJump.up] : value,
    ]);
    return { preset, ...Object.fromEntries(changes) };
  }

  /** Returns the level's runner, which the sliders then change. `presetOfRules` is what its rules file starts from. */
  show(level: Level, presetOfRules: unknown): Runner {
    const ofRules = this.#preset ? null : level.runner;
    const saved = ofRules
      ? (presetOfRules ?? ofRules.mode.replace('slide', 'topdown'))
      : level.properties['solid2d.preset'];
    const preset = this.#preset ?? [...presets.options].find(({ value }) => value === saved)?.value ?? 'precision';
    const runner = ofRules ?? runnerFor(level, preset);
    this.#changes.forEach((value, key) => (runner[key] = value * scaleOf(key, level)));
    this.#shown = { preset, runner };
    const shown = keys.filter((key) => sliders[key].topDownToo || !isTopDown(runner));
    element('sliders', HTMLElement).replaceChildren(...shown.map((key) => this.#sliderFor(key, scaleOf(key, level))));
    presets.value = preset;
    languages.onchange = () => this.#showCode();
    this.#showCode();
    return runner;
  }

  #showCode(): void {
    const { preset, runner } = this.#shown;
    setText('code', asCode(preset, runner, languages.value));
    setText('copy', 'Copy code');
    showAbilities(runner);
  }

  #sliderFor(key: NumberKey, scale: number): HTMLElement {
    const { runner } = this.#shown;
    const { label, unit, range } = sliders[key];
    const [min, max, step] = range.map((value) => String(value * scale));
    const input = Object.assign(make('input'), {
      type: 'range',
      name: key,
      min,
      max,
      step,
      value: String(runner[key]),
    });
    const shown = make('output', `${runner[key]} ${unit}`);
    input.oninput = () => {
      runner[key] = input.valueAsNumber;
      this.#changes.set(key, input.valueAsNumber / scale);
      shown.textContent = `${runner[key]} ${unit}`;
      this.#showCode();
    };
    const row = make('label', label);
    row.append(shown, input);
    return row;
  }
}

element('copy', HTMLElement).onclick = () => {
  const code = element('code', HTMLElement).textContent;
  navigator.clipboard.writeText(code).then(() => setText('copy', 'Copied'), showError);
};
