// Says why what is under the pointer is solid, or is not, and offers to change that.
import { overlayStyle, Rect } from 'solid2d';
import type { Collider, ColliderKind, LevelThing, OverlayRole, Vec2, World } from 'solid2d';
import type { Game } from './game.js';
import { button, element, make, sentence, setText, strokeMark } from './page.js';
import { allKinds, ruleKinds, ruleOfFlag, withoutFlags, type Rule } from './rules.js';
import type { Sight } from './walk.js';

interface Answer {
  role: OverlayRole;
  verdict: string;
  subject: string;
  reasons: string[];
  thing?: LevelThing;
}

function roleOfKind(kind: ColliderKind): OverlayRole {
  return kind === 'none' ? 'inactive' : kind;
}

function roleOf(world: World, { body, kind }: Collider): OverlayRole {
  const type = body && world.describe(body).type;
  return type === 'kinematic' || type === 'dynamic' || type === 'character' ? type : roleOfKind(kind);
}

function reasonFor(world: World, collider: Collider): string {
  return withoutFlags(world.rule(collider)) || `the ${world.name(collider)}, added by the game`;
}

function subjectOf({ level }: Game, { layer, object, cell, tile }: LevelThing): string {
  const place = `${layer.visible ? '' : 'the hidden '}layer “${layer.name}”`;
  if (object === null) {
    return `${layer.kind === 'values' ? 'value' : 'tile'} ${tile} of ${place}, in column ${cell.column} and row ${cell.row}`;
  }
  const { id, name, className } = level.objects[object];
  return `object ${name || className ? `“${name || className}”` : id} of ${place}`;
}

function answerFor(game: Game, thing: LevelThing, here: Collider[]): Answer {
  const { outcomes, object, cell, layer } = thing;
  const [{ kind }] = outcomes;
  const reasons = outcomes.map(({ kind: each, ofShapes, rule }, index) => {
    const lead = ofShapes ? 'A shape is left out' : index > 0 ? `Also ${overlayStyle(roleOfKind(each)).label}` : 'Why';
    return `${lead}: ${withoutFlags(rule)}.`;
  });
  const isIt = (collider: Collider) =>
    object === null
      ? collider.cell?.column === cell.column &&
        collider.cell.row === cell.row &&
        game.world.name(collider) === layer.name
      : collider.body?.object?.id === game.level.objects[object].id;
  if (kind !== 'none' && !here.some(isIt)) {
    reasons.push('Its shape does not cover this very point.');
  }
  const role = roleOfKind(kind);
  const verdict = kind === 'none' ? 'not solid' : overlayStyle(role).label;
  return { role, verdict, subject: subjectOf(game, thing), reasons, thing };
}

function answersAt(game: Game, point: Vec2): Answer[] {
  const { world, level, props } = game;
  const here = world.queryPoint(point);
  // What moves is no longer where the level has it.
  const moving = here.flatMap((collider): Answer[] => {
    const [index, prop] = [...props].find(([, { body }]) => body === collider.body) ?? [];
    const thing = prop && level.thingsAt(Rect.center(prop.object.bounds)).find(({ object }) => object === index);
    if (!prop && collider.body !== game.hero) {
      return [];
    }
    const role = roleOf(world, collider);
    const subject = thing ? subjectOf(game, thing) : `“${world.name(collider)}”`;
    const shown = thing && collider.body ? { ...thing, bounds: collider.body.bounds } : undefined;
    return [
      {
        role,
        verdict: overlayStyle(role).label,
        subject,
        reasons: [`Why: ${reasonFor(world, collider)}.`],
        thing: shown,
      },
    ];
  });
  const all = level.thingsAt(point);
  // In LDtk it is the IntGrid value that counts, and not the auto-layer's tile on top of it.
  const decorates = ({ layer, outcomes }: LevelThing) =>
    layer.kind === 'tiles' &&
    outcomes[0].kind === 'none' &&
    all.some((other) => other.layer.kind === 'values' && other.layer.name === layer.name);
  const things = all.filter((thing) => (thing.object === null ? !decorates(thing) : !props.has(thing.object)));
  const answers = [...moving, ...things.map((thing) => answerFor(game, thing, here))];
  const picture = level.sprites({ ...point, width: 0.01, height: 0.01 }).at(-1);
  const layer = picture && level.layers[picture.layer];
  return answers.length === 0 && layer?.kind === 'image'
    ? [
        {
          role: 'inactive',
          verdict: 'not solid',
          subject: `layer “${layer.name}”`,
          reasons: ['Why: image layers never collide.'],
        },
      ]
    : answers;
}

function withSwatch(item: HTMLElement, role: OverlayRole): HTMLElement {
  const { red, green, blue } = overlayStyle(role);
  item.style.setProperty('--swatch', `rgb(${red} ${green} ${blue})`);
  return item;
}

const scopes: Partial<Record<string, string>> = {
  tile: 'this tile, wherever it is',
  value: 'this value',
  class: 'this class',
  name: 'this name',
  unmarked: 'the layer’s unmarked things',
  layer: 'the whole layer',
};

export class Why {
  /** The place that was clicked, which is explained whenever the pointer is off the stage. */
  pinned: Vec2 | undefined;
  #last: Vec2 | undefined;
  #shown = '';
  #legendTime = -Infinity;

  /** `onRule` also gets the rule that would overrule the new one, if there is one. */
  constructor(private readonly onRule: (rule: Rule, inTheWay?: Rule) => void) {}

  forget(): void {
    this.pinned = this.#last = undefined;
  }

  update({ game, context, view, pixel, pointed }: Sight): void {
    const point = (this.#last = pointed ?? this.pinned ?? this.#last);
    const answers = point ? answersAt(game, point) : [];
    const key = JSON.stringify(answers.map(({ thing, ...words }) => [words, thing?.selectors]));
    if (key !== this.#shown) {
      this.#shown = key;
      element('pointed', HTMLElement).replaceChildren(...answers.map((answer) => this.#itemFor(answer)));
    }
    const hint = this.pinned && !pointed ? 'At the cross:' : 'Click to keep this answer.';
    setText('why-hint', !point ? 'Point at anything in the level.' : answers.length > 0 ? hint : 'Nothing is here.');
    element('start-here', HTMLElement).hidden = !this.pinned;

    const bounds = answers.find(({ thing }) => thing)?.thing?.bounds;
    context.beginPath();
    if (bounds) {
      context.rect(bounds.x, bounds.y, bounds.width, bounds.height);
    }
    if (this.pinned) {
      context.rect(this.pinned.x - 7 * pixel, this.pinned.y, 14 * pixel, 0);
      context.rect(this.pinned.x, this.pinned.y - 7 * pixel, 0, 14 * pixel);
    }
    strokeMark(context, '#ffc65a', pixel);
    if (performance.now() > this.#legendTime + 500) {
      this.#legendTime = performance.now();
      showLegend(game.world, view);
    }
  }

  #itemFor({ role, verdict, subject, reasons, thing }: Answer): HTMLElement {
    const item = withSwatch(make('li'), role);
    item.append(make('strong', sentence(verdict)), ` ${sentence(subject)}`, ...reasons.map((text) => make('p', text)));
    if (thing && thing.selectors.length > 0) {
      const scope = Object.assign(make('select'), { ariaLabel: 'What to change' });
      scope.append(...thing.selectors.map((each) => new Option(`For ${scopes[each.split(':')[0]]} (${each})`, each)));
      const present = ruleOfFlag(thing.outcomes[0].rule);
      const inTheWay = present?.kind === 'ignore' ? present : undefined;
      const row = Object.assign(make('div'), { className: 'row' });
      const apply = (kind: Rule['kind']) => () => this.onRule({ kind, selector: scope.value }, inTheWay);
      row.append(scope, ...allKinds.map((kind) => button(ruleKinds[kind].label, apply(kind))));
      item.append(row);
    }
    return item;
  }
}

function showLegend(world: World, view: Rect): void {
  const tally = new Map<string, { role: OverlayRole; count: number }>();
  for (const collider of world.queryBox(view)) {
    const role = roleOf(world, collider);
    const text = `${overlayStyle(role).label}: ${reasonFor(world, collider)}`;
    tally.set(text, { role, count: (tally.get(text)?.count ?? 0) + 1 });
  }
  const items = [...tally]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([text, { role, count }]) => withSwatch(make('li', `${text} (${count})`), role));
  element('legend', HTMLElement).replaceChildren(...items);
}
