import type { Body, TileLayer } from './body.js';
import type { Cell, Collider, Properties, TileLayerDef } from './collider.js';
import type { FloatArray, HitArrays } from './arrays.js';
import { drawOnCanvas, type DebugContext } from './draw.js';
import { readBodyDef, readHit, readMoveResult, readOverlap, readPlacedShape } from './generated/codecs.js';
import { readTileFlips, writeBodyChange, writeBodyDef } from './generated/codecs.js';
import { Direction as directions } from './generated/enums.js';
import type { BodyChange, BodyDef, Collision, Direction, Event, Filter, Hit, MoveResult } from './generated/types.js';
import type { OverlayOptions, Overlap, PlacedShape, Response, TileFlips, Unmatched } from './generated/types.js';
import { Shape, type Rect, type Vec2 } from './geometry.js';
import { SnapshotHandles } from './internal/snapshot_handles.js';
import { castAll, moveAll, readPoints } from './internal/batches.js';
import { core, type Export } from './internal/core.js';
import * as define from './internal/definitions.js';
import { EventDispatcher } from './internal/event_dispatcher.js';
import { readCell, readCollider, readCollisions, readProperties } from './internal/readers.js';
import { HandleTable } from './internal/handle_table.js';
import { is } from './internal/platform.js';
import { valuePart, wholePart } from './internal/user_data.js';
import type { Args, Reply } from './internal/wire.js';
import { bits, cell, checkOptions, flag, mustBe, objectOf, optional, options } from './internal/writers.js';
import { packedNumbers, point, rect, text } from './internal/writers.js';
import { Level, type AddedLevel, type LevelPlacement, type RestoreOptions } from './level.js';

const writeFlips = optional(options({}, { horizontal: flag, vertical: flag, diagonal: flag }));

export interface WorldOptions {
  level?: Level;
  gravity?: Vec2;
  up?: Direction;
  bounds?: Rect | null;
}

/** Bodies and tiles, and all that moves them or asks about them. Lengths are in px, and times in seconds. */
export class World {
  readonly #handles = new HandleTable(this);
  readonly #dispatcher = new EventDispatcher(this.#handles);
  readonly #snapshots = new SnapshotHandles(this.#handles);

  constructor(levelOrOptions: Level | WorldOptions = {}) {
    const options = levelOrOptions instanceof Level ? { level: levelOrOptions } : levelOrOptions;
    checkOptions('options', options, { level: 0, gravity: 0, up: 0, bounds: 0 });
    this.setGravity(options.gravity ?? this.gravity);
    this.setUp(options.up ?? this.up);
    this.setBounds(options.bounds ?? null);
    if (options.level != null) {
      this.addLevel(options.level);
    }
  }

  /** The same as `new World(options)`. */
  static create(options?: Level | WorldOptions): Promise<World> {
    return Promise.resolve().then(() => new World(options));
  }

  /** Frees the world's memory now, and not when it is collected. Using it or its bodies afterwards throws. */
  dispose(): void {
    this.#handles.dispose('has been disposed');
  }

  /** px/s², for dynamic bodies; zero at first. A Runner has its own. */
  get gravity(): Vec2 {
    return Object.freeze(this.#args().ask(core.gravity).point());
  }

  setGravity(gravity: Vec2): void {
    point(this.#args(), 'gravity', gravity).change(core.setGravity);
  }

  /** The way that floors face and runners jump. */
  get up(): Direction {
    return this.#args().ask(core.up).choice(directions);
  }

  setUp(up: Direction): void {
    define.direction(this.#args(), 'up', up).change(core.setUp);
  }

  /** A character or dynamic body that leaves these raises `outOfBounds`. They block nothing. */
  get bounds(): Rect | null {
    const reply = this.#args().ask(core.bounds);
    return reply.flag() ? Object.freeze(reply.rect()) : null;
  }

  setBounds(bounds: Rect | null): void {
    optional(rect)(this.#args(), 'bounds', bounds).change(core.setBounds);
  }

  addLevel(level: Level, placement: LevelPlacement = {}): AddedLevel {
    const args = define.levelPlacement(this.#args().put(Level.addressOf(level)), 'placement', placement);
    return this.#handles.addLevel(level, args.change(core.addLevel));
  }

  /** Removes the level's tile layers and those of its bodies that are still there. */
  removeLevel(added: AddedLevel): void {
    this.#handles.removeLevel(added);
  }

  get levels(): readonly AddedLevel[] {
    this.#handles.checkAlive();
    return this.#handles.levels.filter((added) => added !== undefined);
  }

  addTileLayer(def: TileLayerDef): TileLayer {
    const reply = define.tileLayerDef(this.#args(), 'def', def).change(core.addTileLayer);
    return this.#handles.addLayer({ index: reply.integer(), generation: reply.number() });
  }

  removeTileLayer(layer: TileLayer): void {
    this.#layer(layer).change(core.removeTileLayer);
    this.#handles.removeLayer(layer);
  }

  /** @internal */
  hasTileLayer(layer: TileLayer): boolean {
    return !this.isDisposed && this.#handles.layers.has(layer);
  }

  /** @internal */
  get isDisposed(): boolean {
    return this.#handles.disposed;
  }

  findTileLayer(name: string): TileLayer {
    const reply = text(this.#args(), 'name', name).ask(core.findTileLayer);
    return this.#handles.layers.at(reply.integer(), reply.number());
  }

  /** 0 empties the cell. Without `flips`, the tile that a level had there comes back as it was; no other is flipped. */
  setTile(layer: TileLayer, at: Cell, tile: number, flips?: Partial<TileFlips>): void {
    writeFlips(bits(cell(this.#layer(layer), 'cell', at), 'tile', tile), 'flips', flips).change(core.setTile);
  }

  tileFlips(layer: TileLayer, at: Cell): TileFlips {
    return readTileFlips(cell(this.#layer(layer), 'cell', at).ask(core.tileFlips));
  }

  tile(layer: TileLayer, at: Cell): number {
    return cell(this.#layer(layer), 'cell', at).ask(core.tile).number();
  }

  cellAt(layer: TileLayer, at: Vec2): Cell {
    return readCell(point(this.#layer(layer), 'point', at).ask(core.cellAt));
  }

  add(def: BodyDef): Body {
    const { name, userData } = objectOf('def', def) as Partial<BodyDef>;
    const reply = writeBodyDef(this.#args(), 'def', def).change(core.add);
    const body = this.#handles.addBody(reply);
    this.#handles.relabel(body, name ?? '', userData);
    if (valuePart(userData) !== undefined) {
      this.#setUserValue(body, userData);
    }
    return body;
  }

  /** Removes the body, and the triggers whose parent it is. */
  remove(body: Body): void {
    this.#handles.removeBodies(this.#handles.about(body).change(core.remove));
  }

  contains(body: Body | null | undefined): boolean {
    return this.#handles.bodies.has(body);
  }

  /** A new array each time. */
  get bodies(): Body[] {
    this.#handles.checkAlive();
    return this.#handles.bodies.living.filter((body) => body !== undefined);
  }

  /** The oldest body of this name. It looks at every body, and throws if there is none. */
  find(name: string): Body {
    const reply = text(this.#args(), 'name', name).ask(core.find);
    return this.#handles.bodies.at(reply.integer(), reply.number());
  }

  /** The body that has this `id`. It throws if there is none. */
  body(id: number): Body {
    if (!Number.isSafeInteger(id) || id < 0) {
      throw mustBe('id', "a Body's id", id);
    }
    const reply = this.#args().put(id).ask(core.body);
    return this.#handles.bodies.at(reply.integer(), reply.number());
  }

  /** The body as it is now. */
  describe(body: Body): Required<BodyDef> {
    return { ...readBodyDef(this.#handles.about(body).ask(core.describe), this.#handles), userData: body.userData };
  }

  /** What `change` leaves out stays as it is. */
  change(body: Body, change: BodyChange): void {
    const args = this.#handles.about(body);
    const given: BodyChange = { ...objectOf('change', change) };
    const setsUserData = 'userData' in given;
    // A change counts in the hash, so none is made for an object.
    if (!setsUserData || Object.keys(given).length > 1 || wholePart(given.userData) !== wholePart(body.userData)) {
      const written = setsUserData ? { ...given, userData: given.userData ?? 0 } : given;
      writeBodyChange(args, 'change', written).change(core.change);
    }
    if (setsUserData) {
      this.#setUserValue(body, given.userData);
    }
    this.#handles.relabel(body, given.name ?? body.name, setsUserData ? given.userData : body.userData);
  }

  /** Puts the body there without sweeping: nothing on the way blocks it or hears of it. */
  teleport(body: Body, position: Vec2, velocity?: Vec2): void {
    optional(point)(point(this.#handles.about(body), 'position', position), 'velocity', velocity).change(core.teleport);
  }

  /** px/s. `step` moves dynamic and kinematic bodies by it; a Runner starts from it. */
  setVelocity(body: Body, velocity: Vec2): void {
    point(this.#handles.about(body), 'velocity', velocity).change(core.setVelocity);
  }

  /** Whether the body could have this shape where it is. */
  fits(body: Body, shape: Shape): boolean {
    return Shape.write(this.#handles.about(body), 'shape', shape).ask(core.fits).flag();
  }

  /** Gives the body the shape if it fits, and says whether it did. */
  setShape(body: Body, shape: Shape): boolean {
    return Shape.write(this.#handles.about(body), 'shape', shape).change(core.setShape).flag();
  }

  /** Sweeps a character, trigger or dynamic body by `delta`, at once. */
  move(body: Body, delta: Vec2, response: Response = 'slide'): MoveResult {
    return readMoveResult(this.#moveArgs(body, delta, response).change(core.move), this.#handles);
  }

  /** What `move` would return, with pushable bodies taken as fixed. */
  previewMove(body: Body, delta: Vec2, response: Response = 'slide'): MoveResult {
    return readMoveResult(this.#moveArgs(body, delta, response).ask(core.previewMove), this.#handles);
  }

  /** The next step takes a kinematic body or a trigger to `position`, in place of any path. */
  moveTo(body: Body, position: Vec2): void {
    point(this.#handles.about(body), 'position', position).change(core.moveTo);
  }

  /**
   * Makes a trigger follow a body, or a character hold a dynamic body, from where it is now. Null lets go, and a body
   * that was held keeps its holder's velocity.
   */
  setParent(body: Body, parent: Body | null): void {
    const args = this.#handles.about(body);
    (parent === null ? args.put(0).put(0) : this.#handles.writeBody(args, 'parent', parent)).change(core.setParent);
  }

  /** Lets the body through the one-way surface that it stands on, and says whether it stood on one. */
  drop(body: Body): boolean {
    return this.#handles.about(body).change(core.drop).flag();
  }

  /**
   * A knock, in px/s. A dynamic body gains the velocity. A character's runner keeps it apart from its own, and lets it
   * decay by `impulseDrag`; with gravity, its upward part is a launch.
   */
  applyImpulse(body: Body, velocity: Vec2): void {
    point(this.#handles.about(body), 'velocity', velocity).change(core.applyImpulse);
  }

  /** Gives a character its air jumps and air dashes back, as the ground does. */
  refill(body: Body): void {
    this.#handles.about(body).change(core.refill);
  }

  /** Moves kinematic and dynamic bodies, then publishes the events and collisions since the last step. */
  step(dt: number): void {
    this.#dispatcher.step(dt);
    this.#dispatcher.makeCalls();
  }

  /** Those of the last step, in order of time. The world may be changed while they are read. */
  get events(): readonly Event[] {
    this.#handles.checkAlive();
    return this.#dispatcher.events;
  }

  /** Those of the last step, less any whose body is gone. Two movers are listed both ways round. */
  get collisions(): readonly Collision[] {
    return this.#dispatcher.collisions();
  }

  /** `step` ends by calling this for each collision. It may do anything but step or restore. Null turns it off. */
  onCollision(callback: ((collision: Collision) => void) | null): void {
    this.#dispatcher.listen(callback);
  }

  /** A point on an edge is inside. Every query's results are in order of id, bodies before tiles. */
  queryPoint(at: Vec2, filter?: Filter): Collider[] {
    return this.#find(core.queryPoint, point(this.#args(), 'point', at), filter, readCollider);
  }

  /** Touching is not overlapping, here or in the next three. */
  queryBox(box: Rect, filter?: Filter): Collider[] {
    return this.#find(core.queryBox, rect(this.#args(), 'box', box), filter, readCollider);
  }

  queryShape(shape: Shape, position: Vec2, filter?: Filter): Overlap[] {
    const args = point(Shape.write(this.#args(), 'shape', shape), 'position', position);
    return this.#find(core.queryShape, args, filter, readOverlap);
  }

  /** The shapes of what `queryBox` finds. */
  queryOutlines(box: Rect, filter?: Filter): PlacedShape[] {
    return this.#find(core.queryOutlines, rect(this.#args(), 'box', box), filter, readPlacedShape);
  }

  /** Every two bodies that interact and overlap now, once. */
  queryPairs(): readonly Collision[] {
    return readCollisions(this.#args().ask(core.queryPairs), this.#handles);
  }

  /** The tile in the cell at this point, whatever its shape. */
  tileAt(at: Vec2): Collider | null {
    const reply = point(this.#args(), 'point', at).ask(core.tileAt);
    return reply.flag() ? readCollider(reply, this.#handles) : null;
  }

  /** The nearest hit from `origin` to `origin + delta`. A ray that starts inside a solid hits it at time 0. */
  castRay(origin: Vec2, delta: Vec2, filter?: Filter): Hit | null {
    return this.#cast(core.castRay, this.#args(), origin, delta, filter);
  }

  castShape(shape: Shape, origin: Vec2, delta: Vec2, filter?: Filter): Hit | null {
    return this.#cast(core.castShape, Shape.write(this.#args(), 'shape', shape), origin, delta, filter);
  }

  /** A body's name, or that of a tile's layer. */
  name(collider: Collider | Body): string {
    return this.#collider(collider).ask(core.name).text();
  }

  /** Those of the tile, or of the level object that the body was made from. */
  properties(collider: Collider | Body): Properties {
    return readProperties(this.#collider(collider).ask(core.properties));
  }

  /** That of the tile or the level object, or the name of an IntGrid value. Empty for what the game added. */
  className(collider: Collider | Body): string {
    return this.#collider(collider).ask(core.className).text();
  }

  /** Why a level made this a collider. Empty for what the game added. */
  rule(collider: Collider | Body): string {
    return this.#collider(collider).ask(core.rule).text();
  }

  /** The batch forms take and give x and y for each body in one flat array, and check all before they do any. */
  positions<T extends FloatArray = Float64Array>(bodies: readonly Body[], out?: T): T {
    return readPoints(this.#handles, core.positions, bodies, out) as T;
  }

  velocities<T extends FloatArray = Float64Array>(bodies: readonly Body[], out?: T): T {
    return readPoints(this.#handles, core.velocities, bodies, out) as T;
  }

  setVelocities(bodies: readonly Body[], velocities: ArrayLike<number>): void {
    const args = this.#args();
    packedNumbers(args, 'velocities', velocities, 2, this.#handles.writeBodies(args, bodies));
    args.change(core.setVelocities);
  }

  /** Gives a byte of `MoveFlag` bits for each body. */
  moveMany(
    bodies: readonly Body[],
    deltas: ArrayLike<number>,
    out?: Uint8Array,
    response: Response = 'slide',
  ): Uint8Array {
    const args = this.#args();
    const count = packedNumbers(args, 'deltas', deltas, 2, this.#handles.writeBodies(args, bodies));
    return moveAll(
      define.response(args, 'response', response),
      core.moveMany,
      count,
      out ?? new Uint8Array(bodies.length),
    );
  }

  castRays<T extends HitArrays>(origins: ArrayLike<number>, deltas: ArrayLike<number>, out: T, filter?: Filter): T {
    castAll(this.#handles, this.#args().flag(false), { origins, deltas, out, filter });
    return out;
  }

  castShapes<T extends HitArrays>(
    shape: Shape,
    origins: ArrayLike<number>,
    deltas: ArrayLike<number>,
    out: T,
    filter?: Filter,
  ): T {
    castAll(this.#handles, Shape.write(this.#args().flag(true), 'shape', shape), { origins, deltas, out, filter });
    return out;
  }

  /** All state, with levels named by their content. Returns the start of `reuse`, if that is long enough. */
  save(reuse?: Uint8Array): Uint8Array {
    return this.#snapshots.save(reuse);
  }

  /** Adds and removes bodies and levels to match. The list is empty unless a level has been edited. */
  restore(snapshot: Uint8Array | ArrayBuffer, options: RestoreOptions = {}): Unmatched[] {
    this.#dispatcher.refuseInCallback('restore');
    const unmatched = this.#snapshots.restore(
      is(snapshot, 'ArrayBuffer') ? new Uint8Array(snapshot) : snapshot,
      options,
    );
    this.#dispatcher.forget();
    return unmatched;
  }

  /** Sixteen hexadecimal digits, as in a scene's frames: equal hashes, equal futures. */
  hash(): string {
    const reply = this.#args().ask(core.hash);
    return [reply.number(), reply.number()].map((half) => half.toString(16).padStart(8, '0')).join('');
  }

  /** Draws the overlay under the context's transform, which also gives the default `view` and `scale`. */
  drawDebug(context: DebugContext, options: OverlayOptions = {}): void {
    drawOnCanvas(this, context, options);
  }

  /** @internal */
  static handlesOf(world: unknown): HandleTable {
    if (typeof world !== 'object' || world === null || !(#handles in world)) {
      throw mustBe('world', 'a World', world);
    }
    return world.#handles;
  }

  /** @internal */
  static dispatcherOf(world: World): EventDispatcher {
    return world.#dispatcher;
  }

  #setUserValue(body: Body, userData: unknown): void {
    optional(define.property)(this.#handles.about(body), 'userData', valuePart(userData)).change(core.setUserValue);
  }

  #args(): Args {
    return this.#handles.args();
  }

  #layer(layer: TileLayer): Args {
    return this.#handles.writeLayer(this.#args(), 'layer', layer);
  }

  #collider(collider: Collider | Body): Args {
    return define.collider(this.#args(), 'collider', collider);
  }

  #moveArgs(body: Body, delta: Vec2, response: Response): Args {
    return define.response(point(this.#handles.about(body), 'delta', delta), 'response', response);
  }

  #find<T>(run: Export, args: Args, filter: Filter | undefined, read: (reply: Reply, handles: HandleTable) => T): T[] {
    const reply = define.filter(args, 'filter', filter).ask(run);
    return reply.list(() => read(reply, this.#handles));
  }

  #cast(run: Export, args: Args, origin: Vec2, delta: Vec2, filter?: Filter): Hit | null {
    const reply = define.filter(point(point(args, 'origin', origin), 'delta', delta), 'filter', filter).ask(run);
    return reply.flag() ? readHit(reply, this.#handles) : null;
  }
}
