// The visitor's rules file. Levels are loaded with the very text that can be downloaded.
import type { Level, LevelOptions } from 'solid2d';
import { movingRules } from './props.js';

/** By their keys in the file. */
export const ruleKinds = {
  solid: { label: 'Solid', option: 'solid' },
  one_way: { label: 'One-way', option: 'oneWay' },
  ladder: { label: 'Ladder', option: 'ladder' },
  trigger: { label: 'Trigger', option: 'trigger' },
  ignore: { label: 'Ignore', option: 'ignore' },
} satisfies Record<string, { label: string; option: keyof LevelOptions }>;

export type RuleKind = keyof typeof ruleKinds;
export const allKinds = Object.keys(ruleKinds) as RuleKind[];

export interface Rule {
  kind: RuleKind;
  selector: string;
}

/** The library writes a user's rule as the command's flag, and so do its warnings on the command line. */
export function ruleOfFlag(text: string): Rule | undefined {
  const [, flag, , selector] = /^--([a-z-]+)[ =]+(['"]?)(.+)\2$/s.exec(text) ?? [];
  const kind = allKinds.find((each) => each === flag?.replace('-', '_'));
  return kind && { kind, selector };
}

export function withoutFlags(text: string): string {
  return text
    .replace(/--(solid|one-way|ladder|trigger-per-cell|trigger|ignore) /g, 'your rule $1 ')
    .replace('--lift ', 'the rule lift ');
}

/** Immutable, so that a change which does not load leaves nothing behind. */
export class Rules {
  constructor(private readonly file: Readonly<Record<string, unknown>> = {}) {}

  /** Undefined for any other JSON, or for what is no JSON. */
  static parse(text: string): Rules | undefined {
    try {
      const file = JSON.parse(text) as Record<string, unknown>;
      const keys = [...allKinds, 'trigger_per_cell', 'lift', 'hazard', 'runner', 'body'];
      return keys.some((key) => key in file) ? new Rules(file) : undefined;
    } catch {
      return undefined;
    }
  }

  get preset(): unknown {
    return (this.file.runner as { preset?: unknown } | undefined)?.preset;
  }

  get all(): Rule[] {
    return allKinds.flatMap((kind) => this.#list(kind).map((selector) => ({ kind, selector })));
  }

  /** It takes the place of any other with the same selector. */
  with({ kind, selector }: Rule, level: Level | undefined): Rules {
    const others = allKinds.reduce((rules: Rules, each) => rules.without({ kind: each, selector }), this);
    // Naming one solid turns off the guess at the ground, which the visitor has not asked for.
    const kept = kind === 'solid' ? (level?.guessedSolids ?? []) : [];
    return new Rules({ ...others.file, [kind]: [...new Set([...others.#list(kind), ...kept, selector])] });
  }

  without({ kind, selector }: Rule): Rules {
    const left = this.#list(kind).filter((each) => each !== selector);
    return new Rules({ ...this.file, [kind]: left.length > 0 ? left : undefined });
  }

  /** With those that move the level's lifts and saws, and with any `player` in place of the file's. */
  text(level?: Level, player: object = {}): string {
    const moving = Object.entries(movingRules(level)).map(([key, selectors]): [string, unknown] => [
      key,
      selectors.length > 0 ? [...new Set([...this.#list(key), ...selectors])] : this.file[key],
    ]);
    return `${JSON.stringify({ ...this.file, ...Object.fromEntries(moving), ...player }, null, 2)}\n`;
  }

  #list(key: string): string[] {
    return [(this.file[key] ?? []) as string[]].flat();
  }
}
