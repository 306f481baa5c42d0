// The results that web/src/generated does not read, in the order that web/wasm writes them.
import type { Body } from '../body.js';
import type { Cell, Collider, Properties, Property } from '../collider.js';
import { readCollision, readEvent } from '../generated/codecs.js';
import { ColliderKind } from '../generated/enums.js';
import type { Collision, Event } from '../generated/types.js';
import type { WallJump } from '../runner.js';
import type { HandleTable } from './handle_table.js';
import type { Reply } from './wire.js';

/** Shared by all empty results, so that a quiet frame allocates less. */
export const nothing: readonly never[] = Object.freeze([]);

export function readCell(reply: Reply): Cell {
  return { column: reply.integer(), row: reply.integer() };
}

export function readProperty(reply: Reply): Property {
  const index = reply.number();
  return index === 0 ? reply.flag() : index === 1 ? reply.number() : reply.text();
}

export function readProperties(reply: Reply): Properties {
  return reply.record(() => readProperty(reply));
}

export function readWallJump(reply: Reply): WallJump {
  return Object.freeze({ away: reply.number(), up: reply.number() });
}

/** What the core has is only a stand-in, so the caller fills in the body's own. */
export function readUserData(reply: Reply): unknown {
  reply.number();
  return undefined;
}

/** Only what comes from no world, and so names no body or tile, is read with no handles. */
export function readBody(reply: Reply, handles?: HandleTable): Body | null {
  const index = reply.integer();
  const generation = reply.number();
  return generation === 0 ? null : (handles as HandleTable).bodies.at(index, generation);
}

export function readCollider(reply: Reply, handles?: HandleTable): Collider {
  const kind = reply.choice(ColliderKind);
  if (reply.flag()) {
    const tileLayer = (handles as HandleTable).layers.at(reply.integer(), reply.number());
    const cell = readCell(reply);
    return { body: null, tileLayer, cell, tile: tileLayer.tileOf(reply.number()), kind, userData: undefined };
  }
  const body = readBody(reply, handles);
  return { body, tileLayer: null, cell: null, tile: 0, kind, userData: body?.userData };
}

type Reader<T> = (reply: Reply, handles?: HandleTable) => T;

export function readAll<T>(reply: Reply, handles: HandleTable | undefined, read: Reader<T>): readonly T[] {
  const count = reply.integer();
  if (count === 0) {
    return nothing;
  }
  const items = new Array<T>(count);
  for (let i = 0; i < count; i++) {
    items[i] = read(reply, handles);
  }
  return items;
}

export function readCollisions(reply: Reply, handles: HandleTable): readonly Collision[] {
  return readAll(reply, handles, readCollision);
}

export function readEvents(reply: Reply, handles: HandleTable): readonly Event[] {
  return readAll(reply, handles, readEvent);
}
