// All that stands round a level as it is walked: its warnings, its rules, its runner and the reasons for its colliders.
import { Rect, type Vec2 } from 'solid2d';
import { Check } from './check.js';
import type { Game, Trouble } from './game.js';
import { button, element, make, sentence, showPanel, stage } from './page.js';
import { optionsFor, readLevel, type Loaded, type Project } from './project.js';
import { allKinds, ruleKinds, ruleOfFlag, withoutFlags, type Rule } from './rules.js';
import { Walk, wholeLevel, type Sight } from './walk.js';
import { Why } from './why.js';

const kindField = element('rule-kind', HTMLSelectElement);
const selectorField = element('selector', HTMLInputElement);
const presets = element('preset', HTMLSelectElement);
const checkPanel = element('check-panel', HTMLElement);

function item(text: string, ...more: HTMLElement[]): HTMLElement {
  const made = make('li');
  made.append(make('span', text), ...more);
  return made;
}

export class Workbench {
  readonly #why = new Why((rule, inTheWay) => this.#addRule(rule, inTheWay));
  readonly #check = new Check((place) => this.#lookAt(place));
  #now: (Loaded & { walk: Walk }) | undefined;
  #pointed: Vec2 | undefined;
  #heroAtRest: Vec2 | undefined;
  #trouble: Trouble | undefined;

  /** `reload` is given the project as it should be now. */
  constructor(private readonly reload: (change: (loaded: Loaded) => Project | Promise<Project>) => void) {
    kindField.append(...allKinds.map((kind) => new Option(ruleKinds[kind].label, kind)));
    element('new-rule', HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      this.#addTypedRule(selectorField.value.trim());
    };
    element('check-form', HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      this.#runCheck();
    };
    for (const tab of document.querySelectorAll<HTMLElement>('[data-panel]')) {
      tab.onclick = () => this.#choosePanel(tab.dataset.panel ?? '');
    }
    element('download', HTMLElement).onclick = () => this.#download();
    element('reset', HTMLElement).onclick = () => this.#choosePreset(undefined);
    presets.onchange = () => this.#choosePreset(presets.value);
    element('start-here', HTMLElement).onclick = () =>
      this.#why.pinned && this.#now?.walk.game.startAt(this.#why.pinned);
    // The next frame knows where in the world the click was, even if it came with no move before it.
    stage.onclick = () => requestAnimationFrame(() => this.#pin(this.#pointed));
  }

  open(loaded: Loaded): Walk {
    const { project, level, art } = loaded;
    const before = this.#now?.project;
    const walk = new Walk(level, art, project.tuning.show(level, project.rules.preset), (sight) => this.#watch(sight));
    if (before?.map !== project.map || before.level !== project.level || before.tuning !== project.tuning) {
      this.#why.forget();
    } else if (this.#heroAtRest) {
      walk.game.resume(this.#heroAtRest);
      walk.focus = this.#now?.walk.focus;
    }
    this.#now = { ...loaded, walk };
    this.#showWarnings(loaded);
    const itemFor = (rule: Rule) =>
      item(
        `${ruleKinds[rule.kind].label}: ${rule.selector}`,
        button('Remove', () => this.reload(({ project: now }) => ({ ...now, rules: now.rules.without(rule) }))),
      );
    element('rules', HTMLElement).replaceChildren(...project.rules.all.map(itemFor));
    this.#runCheck();
    return walk;
  }

  /** To be called when the stage shows no level. */
  close(): void {
    this.#check.clear();
    this.#heroAtRest = undefined;
  }

  #choosePanel(name: string): void {
    showPanel(name);
    if (name === 'check') {
      wholeLevel.checked = true;
      this.#runCheck();
    } else if (name === 'tune') {
      // A route holds only for the runner that it was found with.
      this.#check.clear();
    }
  }

  #runCheck(): void {
    this.#check.clear();
    if (this.#now && !checkPanel.hidden) {
      const { project, walk } = this.#now;
      const { runner, shape, start } = walk.game;
      void this.#check.run(project.map, { ...optionsFor(project), runner, body: shape, spawn: start });
    }
  }

  #lookAt(place: Vec2): void {
    if (this.#now) {
      wholeLevel.checked = false;
      this.#now.walk.focus = this.#why.pinned = place;
    }
  }

  #pin(point: Vec2 | undefined): void {
    if (point) {
      this.#why.pinned = point;
      showPanel('why');
    }
  }

  #watch(sight: Sight): void {
    const { game } = sight;
    this.#pointed = sight.pointed;
    this.#heroAtRest = game.trouble ? undefined : game.hero.position;
    if (game.trouble !== this.#trouble) {
      this.#trouble = game.trouble;
      element('trouble', HTMLElement).replaceChildren(...this.#wordsFor(game));
    }
    this.#why.update(sight);
    this.#check.draw(sight);
  }

  #wordsFor({ trouble, hero, world, shape }: Game): (string | HTMLElement)[] {
    if (trouble === 'falls') {
      const advice = 'Click on what should hold it up, and make that solid.';
      const fromAbove = button('Walk it top-down', () => this.#choosePreset('topdown'));
      return [`The hero falls out of the level, since nothing under the start is solid. ${advice}`, fromAbove];
    }
    const [inside] = trouble ? world.queryShape(shape, hero.position, { ignore: hero, triggers: false }) : [];
    if (!inside) {
      return [];
    }
    this.#pin(Rect.center(hero.bounds));
    const cause = `“${world.name(inside.collider)}” (${withoutFlags(world.rule(inside.collider))})`;
    return [`The hero is buried in ${cause}. Ignore that, or click on a free place and start the hero there.`];
  }

  #showWarnings({ level, warnings }: Loaded): void {
    const { advice } = level;
    const items = [...level.warnings, ...warnings].map((text) => item(sentence(withoutFlags(text))));
    if (advice?.selector) {
      // The library's advice ends in code, and here there is a button for it.
      const rule: Rule = { kind: advice.option === 'solid' ? 'solid' : 'ignore', selector: advice.selector };
      const apply = button(`${ruleKinds[rule.kind].label}: ${rule.selector}`, () => this.#addRule(rule));
      items[0] = item(sentence(`${withoutFlags(advice.problem)}, add this rule`).replace(/\.$/, ':'), apply);
    }
    element('warnings', HTMLElement).replaceChildren(...items);
  }

  #addRule(rule: Rule, inTheWay?: Rule): void {
    this.reload(({ project, level }) => {
      const rules = inTheWay ? project.rules.without(inTheWay) : project.rules;
      return { ...project, rules: rules.with(rule, level) };
    });
  }

  #addTypedRule(text: string): void {
    const rule = ruleOfFlag(text) ?? { kind: allKinds[kindField.selectedIndex], selector: text };
    this.reload(async ({ project, level }) => {
      await readLevel(project, { [ruleKinds[rule.kind].option]: [rule.selector] });
      selectorField.value = '';
      return { ...project, rules: project.rules.with(rule, level) };
    });
  }

  #choosePreset(preset: string | undefined): void {
    this.reload(({ project }) => {
      project.tuning.choose(preset);
      return project;
    });
  }

  /** The rules, with the runner as it is tuned and the hero's shape. */
  #rulesText({ project, level, walk }: Loaded & { walk: Walk }): string {
    const { width, height } = walk.game.shape.bounds;
    return project.rules.text(level, { runner: project.tuning, ...(!level.body && { body: [width, height] }) });
  }

  #download(): void {
    if (this.#now) {
      const href = `data:application/json,${encodeURIComponent(this.#rulesText(this.#now))}`;
      Object.assign(make('a'), { href, download: 'rules.json' }).click();
    }
  }
}
