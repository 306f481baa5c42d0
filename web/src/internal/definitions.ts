// Option objects, written to the wire in the order that web/wasm/values.cpp reads them.
import { Body } from '../body.js';
import type { BodyChange } from '../collider.js';
import { Shape } from '../geometry.js';
import { bodyTypes, colliderKinds, directions, responses } from './names.js';
import { storedUserData, type Roster } from './roster.js';
import type { Args } from './wire.js';
import {
  arrayOf,
  badArgument,
  bits,
  cell,
  choice,
  flag,
  integer,
  list,
  mustBe,
  number,
  objectOf,
  optional,
  options,
  packedBits,
  point,
  record,
  text,
  type Writer,
} from './writers.js';

function rosterOf(args: Args): Roster {
  return args.roster as Roster;
}

export const body: Writer = (args, name, value) => rosterOf(args).writeBody(args, name, value);
export const direction = choice(directions);
export const response = choice(responses);
const colliderKind = choice(colliderKinds);

const properties = record((args, name, value) => {
  const index = ['boolean', 'number', 'string'].indexOf(typeof value);
  if (index < 0) {
    throw mustBe(name, 'true, false, a number or a string', value);
  }
  return [flag, number, text][index](args.put(index), name, value);
});

const settings: Record<keyof BodyChange, Writer> = {
  type: choice(bodyTypes),
  name: text,
  userData: (args, _, value) => args.put(storedUserData(value)),
  layer: bits,
  mask: bits,
  reportMask: bits,
  oneWay: flag,
  oneWayDirection: direction,
  ladder: flag,
  surfaceVelocity: point,
  pushable: flag,
  gravityScale: number,
  maxFallSpeed: number,
  response,
  sortOffset: number,
};

export const bodyChange = options({}, settings);
export const bodyDef = options({ shape: Shape.write }, { position: point, velocity: point, parent: body, ...settings });

const tileDef = options(
  { id: bits },
  { shape: Shape.write, oneWayDirection: direction, kind: colliderKind, triggerPerCell: flag, properties },
);

const tileSize: Writer = (args, name, value) =>
  point(args, name, typeof value === 'number' ? { x: value, y: value } : value);

const flatTileLayerDef = options(
  { columns: integer, cells: packedBits },
  { name: text, tileSize, origin: point, tiles: list(tileDef), layer: bits, mask: bits },
);

export const tileLayerDef: Writer = (args, name, value) => {
  const def = objectOf(name, value, 'an object of options');
  const rows = def.cells;
  if (!Array.isArray(rows) || !Array.isArray(rows[0])) {
    return flatTileLayerDef(args, name, def);
  }
  const columns = (def.columns as number | undefined) ?? rows[0].length;
  rows.forEach((row, index) => {
    const { length } = arrayOf(`cells[${index}]`, row);
    if (length !== columns) {
      throw badArgument(`cells[${index}] has ${length} tiles, and each row needs ${String(columns)}`);
    }
  });
  return flatTileLayerDef(args, name, { ...def, columns, cells: rows.flat() });
};

export const levelPlacement = options({}, { offset: point, layer: bits, mask: bits, layerByName: record(bits) });

/** A body that is gone is ignored already, so a bullet may outlive its shooter. */
const ignored: Writer = (args, name, value) => {
  const roster = rosterOf(args);
  const gone = value instanceof Body && value.world === roster.world && !roster.bodies.has(value);
  return gone ? args.put(0).put(0) : body(args, name, value);
};

export const filter = optional(
  options({}, { mask: bits, layer: bits, ignore: ignored, triggers: flag, bodies: flag, tiles: flag }),
);

/** Takes a Body too. */
export const collider: Writer = (args, name, value) => {
  const given = value instanceof Body ? { body: value } : objectOf(name, value, 'a Collider or a Body');
  if (given.body != null || !('tileLayer' in given)) {
    return body(args, name, given.body ?? value)
      .put(0)
      .put(0)
      .put(0)
      .put(0)
      .put(0)
      .put(0);
  }
  rosterOf(args).writeLayer(args.put(0).put(0), `${name}.tileLayer`, given.tileLayer);
  return colliderKind(bits(cell(args, `${name}.cell`, given.cell), 'tile', given.tile), 'kind', given.kind);
};
