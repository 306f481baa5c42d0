// Brings to life the objects that `solid2d play` does: lifts, saws, crates, coins and goals.
import { Shape, type AddedLevel, type Body, type BodyType, type Level, type LevelObject, type World } from 'solid2d';

const types = { crate: 'dynamic', coin: 'trigger', goal: 'trigger' } satisfies Record<string, BodyType>;
type Kind = keyof typeof types;

/** An object whose picture goes with its body. */
export class Prop {
  /** The body's angle when the picture is as it was saved. */
  readonly artAngle: number;

  constructor(
    readonly kind: Kind | 'moving',
    readonly object: LevelObject,
    readonly body: Body,
  ) {
    this.artAngle = body.angle;
    body.userData = this;
  }
}

/** The selectors that set lifts and saws going: those that match in this level, or else all. */
export function movingRules(level?: Level): Record<'lift' | 'trigger', string[]> {
  const fields = [
    ['class', 'className'],
    ['name', 'name'],
  ] as const;
  const selectorsFor = (word: string) =>
    fields
      .filter(([, key]) => level?.objects.some((object) => object[key].toLowerCase() === word) ?? true)
      .map(([field]) => `${field}:${word}`);
  return { lift: [...selectorsFor('lift'), ...selectorsFor('saw')], trigger: selectorsFor('saw') };
}

function addBody(kind: Kind, { position, bounds }: LevelObject, level: Level, world: World): Body {
  const shape =
    bounds.width >= 1 && bounds.height >= 1
      ? Shape.box(bounds.x - position.x, bounds.y - position.y, bounds.width, bounds.height)
      : Shape.footprint(level.tileSize.x, level.tileSize.y);
  return world.add({ type: types[kind], position, shape, name: kind, pushable: kind === 'crate' });
}

/** By the index of the object. One that the level already gave a collider keeps it. */
export function addProps(level: Level, added: AddedLevel, world: World): Map<number, Prop> {
  const props = new Map<number, Prop>();
  level.objects.forEach((object, index) => {
    const words = [object.className, object.name].map((word) => word.toLowerCase().replace(/^exit$/, 'goal'));
    const kind = (Object.keys(types) as Kind[]).find((each) => words.includes(each));
    const body = added.bodies[index];
    if (body) {
      const { type, path, angularVelocity } = world.describe(body);
      if (path || angularVelocity || (type !== 'static' && type !== 'trigger')) {
        props.set(index, new Prop('moving', object, body));
      }
    } else if (kind) {
      props.set(index, new Prop(kind, object, addBody(kind, object, level, world)));
    }
  });
  return props;
}
