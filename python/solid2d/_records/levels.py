"""What a level holds, and where its files come from."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from solid2d._records.geometry import Cell, Rect, Vec2

LayerKind = Literal["tiles", "values", "objects", "image"]
Properties = dict[str, bool | float | str]


@dataclass(frozen=True, slots=True)
class FileSource:
    """Where a level's files come from, if not from the disk. Paths have `/`, and start where the level's own does."""

    read: Callable[[str], bytes | None]
    """For a file that is not there, it returns None or raises FileNotFoundError or KeyError."""
    list: Callable[[str], Iterable[str]] | None = None
    """The names of the files in a folder. Finds a Tiled project, and the maps of a world's patterns."""
    exists: Callable[[str], bool] | None = None
    """Without it, a missing image gives no warning."""


@dataclass(frozen=True, slots=True)
class LevelObject:
    """A Tiled object, an LDtk entity, or a tilemap-editor object or node."""

    id: str
    name: str
    class_name: str
    layer: str
    position: Vec2
    """Where feet go: a point, or the bottom centre of an area."""
    bounds: Rect
    properties: Properties
    references: dict[str, list[int]]
    """For each property that points at objects, their indices in Level.objects."""
    path: list[Vec2]
    """The points of a polyline or polygon, or of an LDtk entity's point fields."""


@dataclass(frozen=True, slots=True)
class LevelLayer:
    """A layer of a level. A hidden one can still be solid, and nothing applies `parallax` for you."""

    name: str
    class_name: str
    kind: LayerKind
    visible: bool
    opacity: float
    parallax: Vec2
    properties: Properties


@dataclass(frozen=True, slots=True)
class LevelImage:
    """A picture file. Pixels of its `transparent_color` (0xRRGGBB) are not drawn."""

    path: str
    transparent_color: int | None


@dataclass(frozen=True, slots=True)
class Sprite:
    """One picture to draw. The top left of `source` goes to `origin`, and its sides along the two edges."""

    image: int | None
    """In Level.images; None for a patch of plain `color`."""
    source: Rect
    origin: Vec2
    x_edge: Vec2
    y_edge: Vec2
    opacity: float
    color: int
    """0xRRGGBB, to multiply the image by."""
    layer: int
    """In Level.layers."""
    object: int | None
    """In Level.objects."""
    tile: int
    cell: Cell
    baseline: float
