// Runs the level checker, lists what it finds, and draws that and its routes on the level.
import type { Vec2 } from 'solid2d';
import type { CheckOptions, LevelReport } from 'solid2d/check';
import { button, element, make, sentence, setText, strokeMark } from './page.js';
import type { Sight } from './walk.js';

const goalsField = element('goals', HTMLInputElement);
const budgetField = element('budget', HTMLInputElement);

const colors = { error: '#ff5566', warning: '#ffc65a', reached: '#7dffa8', impossible: '#ff5566', unknown: '#a59fc2' };

/** The checker's advice names the command's flags. */
const controlsForFlags: [RegExp, string][] = [
  [/pass --spawn \S+/, 'click on a place and start the hero there'],
  [/pass --goal \S+/, 'type a selector under Goals'],
  [/--budget/, 'the budget'],
  [/--body/, 'the key “body” of a rules file'],
  [/--set (\S+=\S+)/, '$1 in the Tune tab'],
  [/--preset(,| and| or) --set( or --rules)?/, 'the Tune tab'],
  [/(pass )?--(solid|ignore|one-way|ladder|trigger|lift|hazard) /g, 'add the rule $2 '],
];

function inPageWords(text: string): string {
  return sentence(controlsForFlags.reduce((said, [flag, control]) => said.replace(flag, control), text));
}

interface Mark {
  at: Vec2;
  color: string;
  title: string;
  details: string[];
  route?: readonly Vec2[];
}

function marksOf({ findings, goals }: LevelReport): Mark[] {
  return [
    ...goals.map(({ name, status, at, route }) => {
      const time = status === 'reached' ? ` in ${(route.length / 60).toFixed(1)} s` : '';
      return { at, route, color: colors[status], title: `Goal “${name}”: ${status}${time}.`, details: [] };
    }),
    ...findings.map(({ kind, severity, at, message, fix }) => ({
      at,
      color: colors[severity],
      title: sentence(`${severity}: ${kind.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)}`),
      details: [message, fix].filter(Boolean).map(inPageWords),
    })),
  ];
}

export class Check {
  #marks: Mark[] = [];
  #running: AbortController | undefined;

  constructor(private readonly lookAt: (place: Vec2) => void) {}

  /** Forgets the last check, and stops it if it is still going. */
  clear(): void {
    this.#running?.abort();
    this.#marks = [];
    setText('check-status', '');
    element('findings', HTMLElement).replaceChildren();
  }

  async run(map: string, options: CheckOptions): Promise<void> {
    this.clear();
    const { signal } = (this.#running = new AbortController());
    setText('check-status', 'Checking…');
    try {
      // It has a large module of its own, which most visitors never need.
      const { checkLevel } = await import('solid2d/check');
      const report = await checkLevel(map, {
        ...options,
        goals: goalsField.value.trim() ? [goalsField.value.trim()] : [],
        budget: budgetField.value ? budgetField.valueAsNumber : undefined,
        signal,
        onProgress: (states) =>
          signal.aborted || setText('check-status', `Checking… ${states.toLocaleString('en')} states`),
      });
      signal.throwIfAborted();
      this.#show(report);
    } catch (error) {
      if (!signal.aborted) {
        setText(
          'check-status',
          inPageWords(error instanceof Error ? error.message.replace(/^--goal/, 'Goals') : String(error)),
        );
      }
    }
  }

  draw({ context, pixel }: Sight): void {
    for (const { route = [], color } of this.#marks) {
      context.beginPath();
      route.forEach(({ x, y }) => context.lineTo(x, y));
      strokeMark(context, color, pixel);
    }
    this.#marks.forEach(({ at, color }, index) => {
      context.save();
      context.transform(pixel, 0, 0, pixel, at.x, at.y);
      context.beginPath();
      context.arc(0, -16, 10, 0, 2 * Math.PI);
      strokeMark(context, color, 1);
      Object.assign(context, { fillStyle: color, font: 'bold 12px sans-serif', textAlign: 'center' }).fill();
      Object.assign(context, { fillStyle: '#14121f' }).fillText(String(index + 1), 0, -12);
      context.restore();
    });
  }

  #show(report: LevelReport): void {
    this.#marks = marksOf(report);
    const { length } = report.findings;
    setText(
      'check-status',
      length === 0 ? 'No faults were found.' : `${length} ${length === 1 ? 'fault was' : 'faults were'} found.`,
    );
    const items = this.#marks.map(({ at, color, title, details }, index) => {
      const item = make('li');
      item.style.setProperty('--swatch', color);
      const show = button('Show', () => this.lookAt(at));
      item.append(show, make('strong', `${index + 1}. ${title}`), ...details.map((text) => make('p', text)));
      return item;
    });
    element('findings', HTMLElement).replaceChildren(
      ...items,
      ...report.notes.map((note) => make('li', inPageWords(note))),
    );
  }
}
