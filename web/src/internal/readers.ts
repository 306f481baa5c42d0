// The core's results, read from the wire in the order that web/wasm/values.cpp writes them.
import type { BodyDef, Cell, Collider, Properties, Property } from '../collider.js';
import {
  MoveFlag,
  type BodyCollider,
  type Collision,
  type Event,
  type Ground,
  type Hit,
  type MoveResult,
  type Overlap,
  type PlacedShape,
} from '../contact.js';
import { Shape } from '../geometry.js';
import type { LevelObject } from '../level.js';
import { bodyTypes, colliderKinds, directions, eventKinds, responses } from './names.js';
import type { Roster } from './roster.js';
import type { Reply } from './wire.js';

/** Shared by all empty results, so that a quiet frame allocates less. */
export const nothing: readonly never[] = Object.freeze([]);

export function readCell(reply: Reply): Cell {
  return { column: reply.integer(), row: reply.integer() };
}

export function readProperties(reply: Reply): Properties {
  return reply.record((): Property => {
    const index = reply.number();
    return index === 0 ? reply.flag() : index === 1 ? reply.number() : reply.text();
  });
}

export function readCollider(reply: Reply, roster: Roster): Collider {
  const kind = reply.choice(colliderKinds);
  if (reply.flag()) {
    const tileLayer = roster.layers.at(reply.integer(), reply.number());
    return { body: null, tileLayer, cell: readCell(reply), tile: reply.number(), kind, userData: undefined };
  }
  const index = reply.integer();
  const generation = reply.number();
  const body = generation === 0 ? null : roster.bodies.at(index, generation);
  return { body, tileLayer: null, cell: null, tile: 0, kind, userData: body?.userData };
}

export function readHit(reply: Reply, roster: Roster): Hit {
  return { time: reply.number(), point: reply.point(), normal: reply.point(), collider: readCollider(reply, roster) };
}

export function readOverlap(reply: Reply, roster: Roster): Overlap {
  return { normal: reply.point(), depth: reply.number(), collider: readCollider(reply, roster) };
}

export function readPlacedShape(reply: Reply, roster: Roster): PlacedShape {
  return {
    shape: Shape.read(reply),
    position: reply.point(),
    collider: readCollider(reply, roster),
    oneWayDirection: reply.choice(directions),
  };
}

export function readGround(reply: Reply, roster: Roster): Ground | null {
  return reply.flag() ? { normal: reply.point(), collider: readCollider(reply, roster) } : null;
}

function readAll<T>(reply: Reply, roster: Roster, read: (reply: Reply, roster: Roster) => T): readonly T[] {
  const count = reply.integer();
  if (count === 0) {
    return nothing;
  }
  const items = new Array<T>(count);
  for (let i = 0; i < count; i++) {
    items[i] = read(reply, roster);
  }
  return items;
}

export function readMoveResult(reply: Reply, roster: Roster): MoveResult {
  const flags = reply.integer();
  return {
    collided: (flags & MoveFlag.collided) !== 0,
    hitWallX: (flags & MoveFlag.hitWallX) !== 0,
    hitWallY: (flags & MoveFlag.hitWallY) !== 0,
    hitCeiling: (flags & MoveFlag.hitCeiling) !== 0,
    onGround: (flags & MoveFlag.onGround) !== 0,
    stuck: (flags & MoveFlag.stuck) !== 0,
    position: reply.point(),
    remainder: reply.point(),
    slideVector: reply.flag() ? reply.point() : null,
    ground: readGround(reply, roster),
    hits: readAll(reply, roster, readHit),
  };
}

function readCollision(reply: Reply, roster: Roster): Collision {
  return { a: readCollider(reply, roster) as BodyCollider, b: readCollider(reply, roster), normal: reply.point() };
}

export function readCollisions(reply: Reply, roster: Roster): readonly Collision[] {
  return readAll(reply, roster, readCollision);
}

function readEvent(reply: Reply, roster: Roster): Event {
  return {
    kind: reply.choice(eventKinds),
    a: readCollider(reply, roster) as BodyCollider,
    b: readCollider(reply, roster),
    aName: reply.text(),
    bName: reply.text(),
  };
}

export function readEvents(reply: Reply, roster: Roster): readonly Event[] {
  return readAll(reply, roster, readEvent);
}

export function readObject(reply: Reply): LevelObject {
  return {
    id: reply.text(),
    name: reply.text(),
    className: reply.text(),
    layer: reply.text(),
    position: reply.point(),
    bounds: reply.rect(),
    properties: readProperties(reply),
    references: reply.record(() => reply.list(() => reply.integer())),
    path: reply.list(() => reply.point()),
  };
}

export function readBodyDef(reply: Reply, roster?: Roster): Required<BodyDef> {
  const [shape, position, velocity] = [Shape.read(reply), reply.point(), reply.point()];
  const [index, generation] = [reply.integer(), reply.number()];
  return {
    shape,
    position,
    velocity,
    parent: roster && generation !== 0 ? roster.bodies.at(index, generation) : null,
    type: reply.choice(bodyTypes),
    name: reply.text(),
    userData: undefined,
    layer: reply.number(),
    mask: reply.number(),
    reportMask: reply.number(),
    oneWay: reply.flag(),
    oneWayDirection: reply.optional(() => reply.choice(directions)),
    ladder: reply.flag(),
    surfaceVelocity: reply.point(),
    pushable: reply.flag(),
    gravityScale: reply.number(),
    maxFallSpeed: reply.number(),
    response: reply.choice(responses),
    sortOffset: reply.number(),
  };
}
