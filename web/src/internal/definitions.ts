// The arguments that web/src/generated does not write, in the order that web/wasm/values.cpp reads them.
import { Body, type TileLayer } from '../body.js';
import { writeFilter, writeTileDef } from '../generated/codecs.js';
import * as enums from '../generated/enums.js';
import type { HandleTable } from './handle_table.js';
import { wholePart } from './user_data.js';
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
  rect,
  text,
  type Writer,
} from './writers.js';

function handlesOf(args: Args): HandleTable {
  return args.handles as HandleTable;
}

export const body: Writer = (args, name, value) => handlesOf(args).writeBody(args, name, value);
export const direction = choice(enums.Direction);
export const response = choice(enums.Response);
const colliderKind = choice(enums.ColliderKind);

export const property: Writer = (args, name, value) => {
  const index = ['boolean', 'number', 'string'].indexOf(typeof value);
  if (index < 0) {
    throw mustBe(name, 'true, false, a number or a string', value);
  }
  return [flag, number, text][index](args.put(index), name, value);
};
export const properties = record(property);

export const userData: Writer = (args, _, value) => args.put(wholePart(value));
export const wallJump = options({ away: number, up: number }, {});

export const ghost: Writer = (args, name, value) => {
  const { index, picture, reason } = objectOf(name, value, 'a Ghost');
  return choice(enums.GhostReason)(rect(bits(args, `${name}.index`, index), 'picture', picture), 'reason', reason);
};

const tileSize: Writer = (args, name, value) =>
  point(args, name, typeof value === 'number' ? { x: value, y: value } : value);

const flatTileLayerDef = options(
  { columns: integer, cells: packedBits },
  { name: text, tileSize, origin: point, tiles: list(writeTileDef), layer: bits, mask: bits },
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

const selectors = list(text);
/** Those of LevelOptions that the core takes, in the order of `loadLevel` in web/wasm/levels.cpp. */
export const levelOptions = {
  solid: selectors,
  oneWay: selectors,
  ladder: selectors,
  trigger: selectors,
  triggerPerCell: selectors,
  ignore: selectors,
  level: text,
  collision: text,
  project: text,
  rules: text,
  allowUnmatched: flag,
  lift: selectors,
  kinematic: selectors,
  dynamic: selectors,
  character: selectors,
  hazard: selectors,
};

/** A body that is gone is ignored already, so a bullet may outlive its shooter. */
export const ignored: Writer = (args, name, value) => {
  const handles = handlesOf(args);
  const gone = value instanceof Body && value.world === handles.world && !handles.bodies.has(value);
  return gone ? args.put(0).put(0) : body(args, name, value);
};

export const filter = optional(writeFilter);

/** Takes a Body too. */
export const collider: Writer = (args, name, value) => {
  const given = value instanceof Body ? { body: value } : objectOf(name, value, 'a Collider or a Body');
  if (given.body != null) {
    return body(args, name, given.body).put(0).put(0).put(0).put(0).put(0).put(0);
  }
  if (given.tileLayer == null) {
    throw given.kind === 'none'
      ? badArgument(`${name} names nothing, as the b of an outOfBounds event does`)
      : mustBe(name, 'a Collider or a Body', value);
  }
  handlesOf(args).writeLayer(args.put(0).put(0), `${name}.tileLayer`, given.tileLayer);
  const id = (given.tileLayer as TileLayer).idOf(given.tile);
  return colliderKind(bits(cell(args, `${name}.cell`, given.cell), 'tile', id), 'kind', given.kind);
};
