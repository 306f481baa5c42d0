"""The editor's collision files, for tilesets, characters and objects."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from solid2d import all_layers
from solid2d._files import FilePath
from solid2d.compat.document import CollisionParseError, Node
from solid2d.compat.original import with_namesake
from solid2d.compat.shapes import AnyShape, CapsuleShape, CircleShape, CollisionPolygon, RectangleShape
from solid2d.compat.tiles import TileCollisionData, TilesetCollision

Parsed = TypeVar("Parsed")


@with_namesake
@dataclass
class CharacterCollision:
    """A character's shape and filter."""

    name: str
    shape: AnyShape
    properties: dict[str, Any] = field(default_factory=dict)
    collision_layer: int = 1
    collision_mask: int = all_layers

    def scaled(self, scale: float) -> CharacterCollision:
        """A copy with its shape scaled."""
        return replace(self, shape=self.shape.scaled(scale), properties=dict(self.properties))


@with_namesake
@dataclass
class ObjectCollisionRegionData:
    """Some polygons of a picture. They are measured from the corner of `region_rect`: x, y, width and height."""

    region_id: str
    name: str
    region_rect: tuple[int, int, int, int]
    shapes: list[CollisionPolygon] = field(default_factory=list)
    collision_layer: int = 1
    collision_mask: int = all_layers
    properties: dict[str, Any] = field(default_factory=dict)

    def has_collision(self) -> bool:
        """Whether it has a valid polygon."""
        return any(len(shape.vertices) >= 3 for shape in self.shapes)

    def get_world_shapes(self, world_x: float, world_y: float) -> list[CollisionPolygon]:
        """Its polygons, with the picture's top left at this point."""
        x, y, _, _ = self.region_rect
        return [shape.transform(world_x + x, world_y + y) for shape in self.shapes]


@with_namesake
@dataclass
class ObjectCollisionData:
    """The regions of an object tileset's picture, by their ids."""

    tileset_name: str
    regions: dict[str, ObjectCollisionRegionData] = field(default_factory=dict)

    def get_region(self, region_id: str) -> ObjectCollisionRegionData | None:
        """None if it has no such region."""
        return self.regions.get(region_id)

    def has_collision(self, region_id: str) -> bool:
        """Whether this region has a valid polygon."""
        return region_id in self.regions and self.regions[region_id].has_collision()


def _polygon(node: Node) -> CollisionPolygon:
    return CollisionPolygon(node.get("vertices").pairs(), node.get("one_way", 0).flag())


def _polygons(owner: Node) -> list[CollisionPolygon]:
    return [_polygon(shape) for shape in owner.get("shapes", []).items()]


def _shape(node: Node) -> AnyShape:
    offset = node.get("offset", [0, 0]).pair()
    match node.get("type").text():
        case "rectangle":
            return RectangleShape(node.get("width").size(), node.get("height").size(), offset)
        case "circle":
            return CircleShape(node.get("radius").size(), offset)
        case "capsule":
            return CapsuleShape(node.get("radius").size(), node.get("height").number(), offset)
        case "polygon":
            polygon = _polygon(node)
            return polygon if polygon.is_valid() else node.get("vertices").fail("a list of at least 3 vertices")
        case _:
            return node.get("type").fail("rectangle, circle, capsule or polygon")


def _layer_and_mask(properties: Node) -> tuple[int, int]:
    return properties.get("collision_layer", 1).integer(), properties.get("collision_mask", all_layers).integer()


def _tileset(root: Node) -> TilesetCollision:
    numbered = ((key.integer(), tile) for key, tile in root.get("tiles", {}).members())
    tiles = {number: TileCollisionData(number, _polygons(tile)) for number, tile in numbered}
    width, height = root.get("tile_size").pair()
    return TilesetCollision(root.get("tileset_name").text(), (int(width), int(height)), tiles)


def _character(root: Node, render_scale: float) -> CharacterCollision:
    if not isinstance(render_scale, int | float) or not 0 < render_scale < math.inf:
        raise CollisionParseError(f"render_scale must be a finite number above 0, not {render_scale!r}")
    properties, shape = root.get("properties", {}), _shape(root.get("shape")).scaled(render_scale)
    return CharacterCollision(root.get("name").text(), shape, properties.mapping(), *_layer_and_mask(properties))


def _region(key: Node, node: Node) -> ObjectCollisionRegionData:
    x, y, width, height = (int(side.number()) for side in node.get("region_rect").items(4))
    name, properties = node.get("name", "").text(), node.get("properties", {})
    return ObjectCollisionRegionData(
        key.text(), name, (x, y, width, height), _polygons(node), *_layer_and_mask(properties), properties.mapping()
    )


def _objects(root: Node) -> ObjectCollisionData:
    regions = {key.text(): _region(key, node) for key, node in root.get("regions", {}).members()}
    return ObjectCollisionData(root.get("tileset_name").text(), regions)


def _load(path: FilePath, parse: Callable[[Node], Parsed]) -> Parsed | None:
    return parse(Node.load(Path(path), CollisionParseError)) if Path(path).exists() else None


def parse_tileset_collision(data: dict[str, Any]) -> TilesetCollision:
    """From the JSON of a tileset's `.collision.json`."""
    return _tileset(Node.root(data, "the tileset collision", CollisionParseError))


def parse_character_collision(data: dict[str, Any], render_scale: float = 1.0) -> CharacterCollision:
    """From the JSON of a character's `.collision.json`."""
    return _character(Node.root(data, "the character collision", CollisionParseError), render_scale)


def parse_object_collision(data: dict[str, Any]) -> ObjectCollisionData:
    """From the JSON of an `.object_collision.json`."""
    return _objects(Node.root(data, "the object collision", CollisionParseError))


def load_tileset_collision(collision_path: FilePath) -> TilesetCollision | None:
    """Reads a tileset's `.collision.json`. None if there is no such file; a CollisionParseError if it is malformed."""
    return _load(collision_path, _tileset)


def load_character_collision(collision_path: FilePath, render_scale: float = 1.0) -> CharacterCollision | None:
    """The same for a character's `.collision.json`."""
    return _load(collision_path, lambda root: _character(root, render_scale))


def load_object_collision(collision_path: FilePath) -> ObjectCollisionData | None:
    """The same for an `.object_collision.json`."""
    return _load(collision_path, _objects)
