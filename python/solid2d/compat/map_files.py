"""Reading the editor's maps and their nodes."""

from __future__ import annotations

from functools import partial
from pathlib import Path, PureWindowsPath
from typing import Any

from solid2d import Rect
from solid2d._files import FilePath
from solid2d._records.compat import CellKey
from solid2d.compat.document import MapParseError, MissingMapError, Node
from solid2d.compat.maps import AreaNode, MapData, MapLayer, MapTile, MapTileset, PlacedObject, as_map_data
from solid2d.compat.original import original
from solid2d.compat.tiles import cell_size

_PLAIN_TILE = {"pos", "variant", "ttype", "gid"}


def _tileset(node: Node) -> MapTileset:
    if isinstance(node.value, str):
        return MapTileset(node.value)
    numbers = node.get("firstgid", 0).integer(), node.get("tile_count", 0).integer()
    return MapTileset(node.get("path").text(), node.get("type", "tile").text(), *numbers)


def _ttype(node: Node, tilesets: list[MapTileset]) -> int | None:
    """None for a path that is no tileset's."""
    if not isinstance(node.value, str) or node.value.lstrip("-").isdecimal():
        return node.integer()
    wanted, paths = PureWindowsPath(node.value), [PureWindowsPath(tileset.path) for tileset in tilesets]
    named = [index for index, path in enumerate(paths) if path.name == wanted.name]
    return paths.index(wanted) if wanted in paths else next(iter(named), None)


def _tiles(node: Node, tilesets: list[MapTileset]) -> dict[CellKey, MapTile]:
    tiles = {}
    for key, given in node.mapping().items():
        tile = node.get(key)
        if (ttype := _ttype(tile.get("ttype", 0), tilesets)) is not None:
            made = tiles[tile.get("pos", key).point()] = MapTile(tile.get("variant").integer(), ttype)
            if given.get("gid") is not None:
                made.gid = tile.get("gid").integer()
            if not given.keys() <= _PLAIN_TILE:
                made.flip_h, made.flip_v, made.flip_d = (tile.get(f"flip_{way}", 0).flag() for way in "hvd")
                made.properties = _properties(tile)
    return tiles


def _properties(node: Node) -> dict[str, Any]:
    return node.get("properties", {}).mapping()


def _area(node: Node, scale: float) -> Rect:
    return Rect(*(node.get("area").get(key).integer() * scale for key in "xywh"))


def _layer(node: Node, index: int, tilesets: list[MapTileset], scale: float) -> MapLayer:
    objects = {
        key.integer(): PlacedObject(
            _area(one, scale), _ttype(one.get("ttype"), tilesets), one.get("variant").integer(), _properties(one)
        )
        for key, one in node.get("objects", {}).members()
    }
    kind = node.get("type").text()
    tiles = _tiles(node.get("tiles", {}), tilesets) if kind == "tile" else {}
    visible, collides = node.get("visible", 1).flag(), node.get("collision_enabled", 1).flag()
    z_index = node.get("z_index", index).integer()
    return MapLayer(node.get("name").text(), kind, tiles, objects, visible, collides, _properties(node), z_index)


def _nodes(map_file: Path, folders: list[Path], scale: float) -> list[AreaNode]:
    places = (folder / f"{map_file.stem}.nodes.json" for folder in folders)
    file = next((place for place in places if place.exists()), None)
    return [
        AreaNode(
            node.get("node_id").text(),
            node.get("name").text(),
            Rect(*map(int, _area(node, scale))),
            node.get("node_type", "area").text(),
            _properties(node),
        )
        for node in (Node.load(file, MapParseError).get("nodes", []).items() if file else ())
    ]


def _shift_to_origin(data: MapData) -> None:
    width, height = cell_size(data.tile_size, data.render_scale)
    placed: list[PlacedObject | AreaNode] = [
        *data.nodes,
        *(one for each in data.layers for one in each.objects.values()),
    ]
    cells = [cell for layer in data.layers for cell in layer.tiles]
    # Unscaled px over scaled cells, which is the original's rule: a game's own coordinates depend on the shift.
    for x, y, across, down in (one.area for one in placed):
        for corner in ((x, y), (x + max(across - 1, 0), y + max(down - 1, 0))):
            cells.append((int(corner[0] / data.render_scale // width), int(corner[1] / data.render_scale // height)))
    columns, rows = zip((0, 0), *cells, strict=True)
    right, down = -min(columns), -min(rows)
    for layer in data.layers if right or down else ():
        layer.tiles = {(column + right, row + down): tile for (column, row), tile in layer.tiles.items()}
    for one in placed:
        one.area = one.area._replace(x=one.area.x + right * width, y=one.area.y + down * height)
    data.origin_offset = right * width, down * height
    data.map_size = max(data.map_size[0], max(columns) + 1) + right, max(data.map_size[1], max(rows) + 1) + down


def _read(path: Path, node_folders: list[Path]) -> MapData:
    root = Node.load(path, MapParseError)
    meta, resources = root.get("meta"), root.get("resources", [])
    tile_size, scale = meta.get("tile_size").point(), meta.get("render_scale", 1).number()
    if min(tile_size) < 1:
        meta.get("tile_size").fail("at least 1 each way")
    if scale <= 0:
        meta.get("render_scale").fail("above 0")
    listed = resources if isinstance(resources.value, list) else resources.get("tilesets", [])
    tilesets = [_tileset(node) for node in listed.items()]
    layers = [_layer(node, n, tilesets, scale) for n, node in enumerate(root.get("data").get("layers", []).items())]
    if not layers and root.get("data").get("ongrid").value:
        layers = [MapLayer("Terrain", tiles=_tiles(root.get("data").get("ongrid"), tilesets))]
    map_size = meta.get("map_size", meta.get("tile_size").value).point()
    data = MapData(tile_size, layers, tilesets, scale, map_size, nodes=_nodes(path, node_folders, scale))
    _shift_to_origin(data)
    return data


def load_map(
    path: FilePath,
    *,
    extra_search_base: FilePath | None = None,
    skip_missing_images: bool = True,
    nodes_dir: FilePath | None = None,
) -> MapData:
    """Reads a tilemap-editor map, with its nodes. A malformed file is a MapParseError.

    It loads no pictures. tilemap-parser does, once they are asked for, and it alone reads a .tmx.
    """
    file = Path(path)
    if not file.is_file():
        raise MissingMapError(f"{file}: no such file")
    folders = [file.parent, file.parent / "../nodes"]
    options: dict[str, Any] = {} if skip_missing_images else {"skip_missing_images": False}
    if extra_search_base is not None:
        options["extra_search_base"] = Path(extra_search_base).absolute()
        folders.append(Path(extra_search_base, "nodes"))
    if nodes_dir is not None:
        options["nodes_dir"] = Path(nodes_dir).absolute()
        folders = [Path(nodes_dir)]
    load_original = partial(original.load_map, file.absolute(), **options) if original else None
    is_tiled = file.suffix.lower() == ".tmx"
    theirs = load_original() if load_original and (is_tiled or not skip_missing_images) else None
    if not is_tiled:
        data = _read(file, folders)
    elif theirs is None:
        raise MapParseError(f"{file}: a Tiled map needs tilemap-parser, or else solid2d.load_level()")
    else:
        data = as_map_data(theirs)
        data.map_size, data.origin_offset = theirs.map_size, theirs.origin_offset
    data._load_original, data._original = load_original, theirs
    return data
