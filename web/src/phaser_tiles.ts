// What one Phaser tile is to a world.
import { Shape, Solid2dError } from 'solid2d';
import type { Direction, Properties, Property, TileDef, Vec2 } from 'solid2d';

interface PhaserTileset {
  tileWidth: number;
  tileHeight: number;
  tileOffset: Vec2;
  getTileProperties(index: number): object | null | undefined;
}

export interface PhaserTile {
  index: number;
  x: number;
  y: number;
  width: number;
  height: number;
  rotation: number;
  flipX: boolean;
  flipY: boolean;
  collideUp: boolean;
  collideDown: boolean;
  collideLeft: boolean;
  collideRight: boolean;
  properties: unknown;
  readonly tileset: PhaserTileset | null;
  getCollisionGroup(): object | null;
}

export interface PhaserEvents {
  on(event: string, listener: (time: number, delta: number) => void): unknown;
  off(event: string, listener: (time: number, delta: number) => void): unknown;
}

export interface PhaserLayerData {
  name: string;
  x: number;
  y: number;
  width: number;
  height: number;
  baseTileWidth: number;
  baseTileHeight: number;
  orientation: unknown;
  collideIndexes: readonly number[];
  data: (PhaserTile | null)[][];
  tilemapLayer: PhaserTilemapLayer | null;
}

export interface PhaserTilemapLayer {
  x: number;
  y: number;
  scaleX: number;
  scaleY: number;
  layer: PhaserLayerData;
  tilemap: PhaserTilemap;
  /** Those that were last drawn. */
  culledTiles?: readonly PhaserTile[];
  once(event: 'destroy', listener: () => void): unknown;
}

export interface PhaserTilemap {
  layers: PhaserLayerData[];
  scene?: { sys: { events: PhaserEvents } } | null;
}

/** Where a layer's cells are. */
export interface Grid {
  origin: Vec2;
  tileSize: Vec2;
  scale: Vec2;
}

/** A shape drawn on a tile in Tiled. */
interface Drawn extends Vec2 {
  width: number;
  height: number;
  rotation?: number;
  ellipse?: boolean;
  polygon?: Vec2[];
  polyline?: Vec2[];
}

/** Rounded, since browsers do not agree on the last bits of a sine, and a quarter turn must be exact. */
function turned({ x, y }: Vec2, radians: number): Vec2 {
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)].map((value) => Math.round(value * 2 ** 24) / 2 ** 24);
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

function cornersOf({ width, height, ellipse, polygon, polyline }: Drawn): Vec2[] {
  if (ellipse) {
    const circle = Array.from({ length: 24 }, (_, i) => turned({ x: 0.5, y: 0 }, (i * Math.PI) / 12));
    return circle.map(({ x, y }) => ({ x: (x + 0.5) * width, y: (y + 0.5) * height }));
  }
  return (
    polygon ??
    polyline ?? [
      { x: 0, y: 0 },
      { x: width, y: 0 },
      { x: width, y: height },
      { x: 0, y: height },
    ]
  );
}

function isClosed(points: readonly Vec2[]): boolean {
  const [first, last] = [points[0], points[points.length - 1]];
  return points.length > 3 && first.x === last.x && first.y === last.y;
}

/**
 * Undefined for the whole cell. It is placed as Phaser's WebGL renderer places the art, which is not as Tiled does:
 * from the cell's top left, turned about its own middle, and less the tileset's offset, which is not scaled.
 */
function shapeOf(tile: PhaserTile, { tileSize, scale }: Grid): Shape | undefined {
  const { tileWidth: width = tile.width, tileHeight: height = tile.height, tileOffset } = tile.tileset ?? {};
  const middle = { x: (width / 2) * scale.x - (tileOffset?.x ?? 0), y: (height / 2) * scale.y - (tileOffset?.y ?? 0) };
  const inCell = ({ x, y }: Vec2): Vec2 => {
    const [across, down] = [tile.flipX ? -scale.x : scale.x, tile.flipY ? -scale.y : scale.y];
    const fromMiddle = turned({ x: (x - width / 2) * across, y: (y - height / 2) * down }, tile.rotation);
    return { x: middle.x + fromMiddle.x, y: middle.y + fromMiddle.y };
  };
  const group: { objects?: Drawn[] } | null = tile.getCollisionGroup();
  const drawn = group?.objects?.filter((each) => each.width || each.height || each.polygon || each.polyline) ?? [];
  if (drawn.length === 0) {
    const corners = cornersOf({ x: 0, y: 0, width, height }).map(inCell);
    const isCell = corners.every(({ x, y }) => (x === 0 || x === tileSize.x) && (y === 0 || y === tileSize.y));
    return isCell ? undefined : Shape.polygon(corners);
  }
  return Shape.compound(
    drawn.map((each) => {
      const corners = cornersOf(each).map((corner) => turned(corner, ((each.rotation ?? 0) * Math.PI) / 180));
      const points = corners.map(({ x, y }) => inCell({ x: x + each.x, y: y + each.y }));
      return each.polyline && !isClosed(each.polyline) ? Shape.polyline(points) : Shape.polygon(points);
    }),
  );
}

function propertiesOf(tile: PhaserTile): Properties {
  const isPlain = (entry: [string, unknown]): entry is [string, Property] =>
    ['boolean', 'number', 'string'].includes(typeof entry[1]);
  // `putTileAt` leaves a cell the properties of the tile that was there before.
  const all = { ...(tile.properties as object), ...tile.tileset?.getTileProperties(tile.index) };
  return Object.fromEntries(Object.entries(all).filter(isPlain));
}

/** A tile that blocks from some sides only is a one-way for each of them. */
export function partsOf(tile: PhaserTile, sides: Direction[], layerName: string, grid: Grid): Omit<TileDef, 'id'>[] {
  try {
    const whole = { shape: shapeOf(tile, grid), properties: propertiesOf(tile) };
    return sides.length === 4 ? [whole] : sides.map((side) => ({ ...whole, kind: 'oneWay', oneWayDirection: side }));
  } catch (error) {
    const place = `layer '${layerName}', tile ${tile.index} in column ${tile.x} and row ${tile.y}`;
    throw error instanceof Solid2dError ? new Solid2dError(error.kind, `${place}: ${error.message}`) : error;
  }
}
