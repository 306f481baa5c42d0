"""Tilesets' shapes, and what the cells of a tile map hold."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from solid2d._records.compat import CellKey
from solid2d.compat.original import with_namesake
from solid2d.compat.shapes import CollisionPolygon, require_positive

TileMap = Mapping[CellKey, int]


@with_namesake
@dataclass
class TileCollisionData:
    """One tile's polygons, in unscaled px from its top left."""

    tile_id: int
    shapes: list[CollisionPolygon] = field(default_factory=list)

    def has_collision(self) -> bool:
        """Whether it has a valid polygon."""
        return any(len(shape.vertices) >= 3 for shape in self.shapes)


@with_namesake
@dataclass
class TilesetCollision:
    """The shapes of one tileset, by each tile's number in it. A tile that is not listed is empty."""

    tileset_name: str
    tile_size: tuple[int, int]
    tiles: dict[int, TileCollisionData] = field(default_factory=dict)

    def get_tile_collision(self, tile_id: int) -> TileCollisionData | None:
        """None for a tile that is not listed."""
        return self.tiles.get(tile_id)

    def has_collision(self, tile_id: int) -> bool:
        """Whether this tile has a valid polygon."""
        return tile_id in self.tiles and self.tiles[tile_id].has_collision()

    def get_world_shapes(
        self, tile_id: int, tile_x: float, tile_y: float, scale: float = 1.0
    ) -> list[CollisionPolygon]:
        """The polygons of this tile, with its top left at (tile_x, tile_y) px."""
        shapes = self.tiles[tile_id].shapes if tile_id in self.tiles else ()
        return [shape.transform(tile_x, tile_y, scale) for shape in shapes]

    @classmethod
    def merge(cls, collisions: Sequence[TilesetCollision], firstgids: Sequence[int]) -> TilesetCollision:
        """Several tilesets as one called "merged", whose tiles go by gid."""
        if len(collisions) != len(firstgids):
            raise ValueError(f"merge() has {len(collisions)} collisions and {len(firstgids)} firstgids")
        tiles = {
            first + number: TileCollisionData(first + number, list(tile.shapes))
            for collision, first in zip(collisions, firstgids, strict=True)
            for number, tile in collision.tiles.items()
        }
        return cls("merged", collisions[0].tile_size if collisions else (0, 0), tiles)


class Placement(NamedTuple):
    """One layer's tile in a cell."""

    id: int
    tileset: str | None
    variant: int
    flips: int
    """1 for horizontal, 2 for vertical and 4 for diagonal, added up."""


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
    for window in windows:
        if 0 <= gid - window.firstgid < window.tile_count:
            return window
    return None


def cell_size(tile_size: Sequence[int], render_scale: float) -> tuple[int, int]:
    scale = require_positive("render_scale", render_scale)
    width, height = require_positive("tile_size", tile_size[0]), require_positive("tile_size", tile_size[1])
    return max(1, int(width * scale)), max(1, int(height * scale))
