"""The editor's maps, with their own ids and with negative cells shifted to 0.

solid2d.load_level() reads the same files into colliders, and keeps neither.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import PureWindowsPath
from typing import Any

from solid2d import Rect
from solid2d._records.compat import CellKey
from solid2d.compat.original import lacking
from solid2d.compat.tiles import GidWindow, Placement, TileStack, window_of


@dataclass
class MapTileset:
    """An entry of the map's resources. `path` is from the map's folder, and `type` is "tile" or "object"."""

    path: str
    type: str = "tile"
    firstgid: int = 0
    tile_count: int = 0

    @property
    def name(self) -> str:
        """The file's name without its extension."""
        return PureWindowsPath(self.path).stem


@dataclass
class MapTile:
    """`ttype` is an index in the map's tilesets, and `variant` the tile's number in that one."""

    variant: int
    ttype: int = 0
    gid: int | None = None
    flip_h: bool = False
    flip_v: bool = False
    flip_d: bool = False
    properties: dict[str, Any] = field(default_factory=dict)


@dataclass
class PlacedObject:
    """A placed picture. `area` is in the world's px."""

    area: Rect
    ttype: int | None
    variant: int
    properties: dict[str, Any] = field(default_factory=dict)


@dataclass
class AreaNode:
    """A named rectangle from the map's `.nodes.json`. `area` is in the world's px."""

    node_id: str
    name: str
    area: Rect
    node_type: str = "area"
    properties: dict[str, Any] = field(default_factory=dict)


@dataclass
class MapLayer:
    """`type` is "tile", "object" or "image"."""

    name: str
    type: str = "tile"
    tiles: dict[CellKey, MapTile] = field(default_factory=dict, repr=False)
    objects: dict[int, PlacedObject] = field(default_factory=dict, repr=False)
    visible: bool = True
    collision_enabled: bool = True
    properties: dict[str, Any] = field(default_factory=dict)
    z_index: int = 0


@dataclass
class MapData:
    """A map. `map_size` is in cells, and `origin_offset` is the px by which all was shifted on loading.

    Any other attribute, such as its pictures, is that of tilemap-parser's map of the same file, which is loaded then.
    """

    tile_size: tuple[int, int]
    layers: list[MapLayer]
    tilesets: list[MapTileset] = field(default_factory=list)
    render_scale: float = 1.0
    map_size: tuple[int, int] = (0, 0)
    origin_offset: tuple[int, int] = (0, 0)
    nodes: list[AreaNode] = field(default_factory=list)
    _load_original: Callable[[], Any] | None = field(default=None, repr=False, compare=False)
    _original: Any = field(default=None, repr=False, compare=False)

    def __getattr__(self, name: str) -> Any:
        if self._original is None and self._load_original and not name.startswith("__"):
            self._original = self._load_original()
        if name.startswith("__") or not hasattr(self._original, name):
            raise lacking("the map", name)
        return getattr(self._original, name)

    @staticmethod
    def load(path: Any, **options: Any) -> MapData:
        """As load_map()."""
        from solid2d.compat.map_files import load_map

        return load_map(path, **options)

    def build_tile_map(self, exclude_layers: Iterable[str] | None = None, use_gids: bool = False) -> dict[CellKey, int]:
        """The id of the top tile in each cell: its variant, or its gid. The tiles under it still collide."""
        excluded = {exclude_layers} if isinstance(exclude_layers, str) else set(exclude_layers or ())
        # A game that has been given the original's layers may have edited them.
        layers = self.layers if self._original is None else as_map_data(self._original).layers
        names = [tileset.name for tileset in self.tilesets]
        windows = self.gid_windows() if use_gids else None
        cells: dict[CellKey, Any] = {}
        stacks: dict[tuple[object, ...], TileStack] = {}
        for layer in layers:
            for cell, tile in layer.tiles.items() if layer.name not in excluded and layer.collision_enabled else ():
                under = cells.get(cell)
                key = id(under), tile.variant, tile.ttype, tile.gid, tile.flip_h, tile.flip_v, tile.flip_d
                if (stack := stacks.get(key)) is None:
                    placed = self._placement(tile, names, windows)
                    stack = stacks[key] = TileStack(placed.id)
                    stack.placements = (placed,) if under is None else (*under.placements, placed)
                    stack.tilesets = frozenset(names)
                cells[cell] = stack
        return cells

    def gid_windows(self) -> list[GidWindow]:
        """The range of gids that each grid tileset owns."""
        return [GidWindow(one.firstgid, one.tile_count, one.name) for one in self.tilesets if one.type == "tile"]

    def _placement(self, tile: MapTile, names: list[str], windows: list[GidWindow] | None) -> Placement:
        flips = tile.flip_h + 2 * tile.flip_v + 4 * tile.flip_d
        name, firstgid = None, 0
        if 0 <= tile.ttype < len(names):
            name, firstgid = names[tile.ttype], self.tilesets[tile.ttype].firstgid
        if windows is None:
            return Placement(tile.variant, name, tile.variant, flips)
        if tile.gid is None:
            return Placement(firstgid + tile.variant, name, tile.variant, flips)
        if window := window_of(tile.gid, windows):
            return Placement(tile.gid, window.name, tile.gid - window.firstgid, flips)
        # Older maps have no ranges, and there the tile's own tileset decides.
        has_range = any(window.name == name and window.tile_count for window in windows)
        return Placement(tile.gid, None if has_range else name, tile.variant, flips)


def _adopted_layer(layer: Any, scale: float) -> MapLayer:
    tiles = {
        cell: MapTile(
            tile.variant,
            tile.ttype,
            getattr(tile, "gid", None),
            getattr(tile, "flip_h", False),
            getattr(tile, "flip_v", False),
            getattr(tile, "flip_d", False),
        )
        for cell, tile in layer.tiles.items()
        if layer.layer_type == "tile" and isinstance(tile.ttype, int)
    }
    objects = {
        key: PlacedObject(Rect(*(getattr(one.area, side) * scale for side in "xywh")), one.ttype, one.variant)
        for key, one in getattr(layer, "objects", {}).items()
    }
    more = {name: getattr(layer, name) for name in ("visible", "collision_enabled", "z_index") if hasattr(layer, name)}
    return MapLayer(layer.name, layer.layer_type, tiles, objects, **more)


def as_map_data(data: Any) -> MapData:
    """This map, or else the tiles and objects that one of tilemap-parser's has now."""
    if isinstance(data, MapData):
        return data
    parsed, scale = data.parsed, data.render_scale
    tilesets = [
        MapTileset(one.path, one.type, getattr(one, "firstgid", 0), getattr(one, "tile_count", 0))
        for one in parsed.tilesets
    ]
    return MapData(parsed.meta.tile_size, [_adopted_layer(layer, scale) for layer in parsed.layers], tilesets, scale)
