"""Tilesets' shapes, and what the cells of a tile map hold."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from solid2d import Shape, max_coordinate, overlap
from solid2d._records.compat import Obstacle
from solid2d.compat.shapes import Bounds, CollisionPolygon, core_polygon, require_positive

CellKey = tuple[int, int]
TileMap = Mapping[CellKey, int]


@dataclass
class TileCollisionData:
    """One tile's polygons, in unscaled px from its top left."""

    tile_id: int
    shapes: list[CollisionPolygon] = field(default_factory=list)

    def has_collision(self) -> bool:
        """Whether it has a valid polygon."""
        return any(shape.is_valid() for shape in self.shapes)


@dataclass
class TilesetCollision:
    """The shapes of one tileset, by each tile's number in it. A tile that is not listed is empty."""

    tileset_name: str
    tile_size: tuple[int, int]
    tiles: dict[int, TileCollisionData] = field(default_factory=dict)

    def has_collision(self, tile_id: int) -> bool:
        """Whether this tile has a valid polygon."""
        return tile_id in self.tiles and self.tiles[tile_id].has_collision()

    @classmethod
    def merge(cls, collisions: Sequence[TilesetCollision], firstgids: Sequence[int]) -> TilesetCollision:
        """Several tilesets as one called "merged", whose tiles go by gid."""
        if not collisions or len(collisions) != len(firstgids):
            raise ValueError("merge() needs at least one collision, and one firstgid for each")
        tiles = {
            first + number: TileCollisionData(first + number, list(tile.shapes))
            for collision, first in zip(collisions, firstgids, strict=True)
            for number, tile in collision.tiles.items()
        }
        return cls("merged", collisions[0].tile_size, tiles)


class Placement(NamedTuple):
    """One layer's tile in a cell."""

    id: int
    tileset: str | None
    variant: int
    flips: tuple[bool, bool, bool]
    """Horizontal, vertical and diagonal."""


class TileStack(int):
    """A cell of a map that was loaded. To a game it is the top tile's id, but it remembers every layer's tile, and
    which tileset each is from, so that scenery neither hides a solid nor borrows one's shape."""

    placements: tuple[Placement, ...]
    tilesets: frozenset[str]
    """The names of all the map's tilesets."""


class GidWindow(NamedTuple):
    firstgid: int
    tile_count: int
    name: str


def window_of(gid: int, windows: Iterable[GidWindow]) -> GidWindow | None:
    return next((window for window in windows if 0 <= gid - window.firstgid < window.tile_count), None)


def _flipped(polygon: CollisionPolygon, flips: tuple[bool, bool, bool], size: Sequence[int]) -> CollisionPolygon:
    horizontal, vertical, diagonal = flips
    width, height = size[::-1] if diagonal else size
    points = [(y, x) if diagonal else (x, y) for x, y in polygon.vertices]
    mirrored = [(width - x if horizontal else x, height - y if vertical else y) for x, y in points]
    return CollisionPolygon(mirrored, polygon.one_way)


def cell_size(tile_size: Sequence[int], render_scale: float) -> tuple[int, int]:
    scale = require_positive("render_scale", render_scale)
    width, height = require_positive("tile_size", tile_size[0]), require_positive("tile_size", tile_size[1])
    return max(1, int(width * scale)), max(1, int(height * scale))


@dataclass(slots=True)
class Terrain:
    """A tile map with its shapes and its geometry, for the length of one call. It copies nothing."""

    tile_map: TileMap
    collision: TilesetCollision | None
    tile_size: Sequence[int]
    render_scale: float
    windows: Sequence[GidWindow] = ()
    """Empty unless gids are routed."""
    owner: str | None = None
    """The map's name for the collision's tileset, if that is not its own."""

    def resolve(self, tile_id: int) -> TileCollisionData | None:
        if self.collision is None:
            return None
        if not self.windows:
            return self.collision.tiles.get(tile_id)
        window = window_of(tile_id, self.windows)
        if window is None or window.name != self.collision.tileset_name:
            return None
        return self.collision.tiles.get(tile_id - window.firstgid)

    def polygons_of(self, tile_id: int) -> Iterator[tuple[CollisionPolygon, int]]:
        """The valid polygons of a cell that holds this, unscaled, each with the id of its tile."""
        if self.collision is None:
            return
        if not isinstance(tile_id, TileStack):
            tile = self.resolve(tile_id)
            yield from ((shape, tile_id) for shape in (tile.shapes if tile else ()) if shape.is_valid())
            return
        owner = self.owner or self.collision.tileset_name
        for placed in tile_id.placements:
            if owner not in tile_id.tilesets:
                tile = self.collision.tiles.get(placed.id)
            else:
                tile = self.collision.tiles.get(placed.variant) if placed.tileset == owner else None
            for shape in tile.shapes if tile else ():
                if shape.is_valid():
                    yield _flipped(shape, placed.flips, self.tile_size) if any(placed.flips) else shape, placed.id

    def cells(self, area: Bounds, margin: int) -> list[CellKey]:
        """Those that hold a tile, under the area or within `margin` cells of it, row by row."""
        if any(map(math.isnan, area)):
            raise ValueError(f"positions, sizes and speeds must be numbers, but they give the area {area}")
        width, height = cell_size(self.tile_size, self.render_scale)
        left, top, right, bottom = (min(max(side, -max_coordinate), max_coordinate) for side in area)
        columns = range(int(left // width) - margin, int(right // width) + margin + 1)
        rows = range(int(top // height) - margin, int(bottom // height) + margin + 1)
        tile_map = self.tile_map
        if len(columns) * len(rows) > max(len(tile_map), 256):
            return sorted((cell for cell in tile_map if cell[0] in columns and cell[1] in rows), key=lambda c: c[::-1])
        return [(column, row) for row in rows for column in columns if (column, row) in tile_map]

    def world_polygons(self, cells: Iterable[CellKey]) -> list[CollisionPolygon]:
        width, height = cell_size(self.tile_size, self.render_scale)
        return [
            polygon.transform(column * width, row * height, self.render_scale)
            for column, row in cells
            for polygon, _ in self.polygons_of(self.tile_map[column, row])
        ]

    def obstacles(self, area: Bounds, one_ways: bool) -> list[Obstacle]:
        """Those that may reach into the area, each ending with its cell and id. A polygon may overhang by a cell."""
        width, height = cell_size(self.tile_size, self.render_scale)
        known: dict[object, list[tuple[Shape | None, bool, int]]] = {}
        found: list[Obstacle] = []
        for cell in self.cells(area, 1):
            tile_id = self.tile_map[cell]
            contents = tile_id.placements if isinstance(tile_id, TileStack) else tile_id
            if (parts := known.get(contents)) is None:
                parts = known[contents] = [
                    (core_polygon(polygon, self.render_scale), one_ways and polygon.one_way, number)
                    for polygon, number in self.polygons_of(tile_id)
                ]
            for shape, one_way, number in parts:
                if shape is not None:
                    found.append((shape, cell[0] * width, cell[1] * height, one_way, (cell, number)))
        return found


def rect_vs_tilemap(
    left: float,
    top: float,
    right: float,
    bottom: float,
    tile_map: TileMap,
    tileset: TilesetCollision,
    tile_size: Sequence[int],
    render_scale: float = 1.0,
) -> bool:
    """Whether the rectangle overlaps any tile's polygon, one-way or not."""
    box = Shape.box(left, top, right - left, bottom - top)
    obstacles = Terrain(tile_map, tileset, tile_size, render_scale).obstacles((left, top, right, bottom), False)
    return any(overlap(box, (0, 0), shape, (x, y)) for shape, x, y, _, _ in obstacles)
