"""Stands in for tilemap-parser. It has the names and attributes that meet solid2d.compat, and no collision code."""

import json
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from types import SimpleNamespace

import pygame

__all__ = ["Camera", "RectangleShape", "TileLayerRenderer"]

MovementMode = Enum("MovementMode", {name.upper(): name for name in ("slide", "grounded", "platformer", "rpg")})


class CollisionParseError(ValueError):
    pass


@dataclass
class RectangleShape:
    width: float
    height: float
    offset: tuple = (0, 0)


@dataclass
class CircleShape:
    radius: float
    offset: tuple = (0, 0)


@dataclass
class CapsuleShape:
    radius: float
    height: float
    offset: tuple = (0, 0)


@dataclass
class CollisionPolygon:
    vertices: list
    one_way: bool = False


class Body:
    __slots__ = "collision_shape", "x", "y"

    def __init__(self, collision_shape, x, y):
        self.collision_shape, self.x, self.y = collision_shape, x, y


class Camera:
    def kind_of(self, shape):
        """It goes by its own classes."""
        return [
            kind for kind in (RectangleShape, CircleShape, CapsuleShape, CollisionPolygon) if isinstance(shape, kind)
        ]


class TileLayerRenderer:
    def __init__(self, data):
        self.cells = [cell for layer in data.parsed.layers for cell in layer.tiles]
        self.tile_size = data.tile_size


def _layer(given):
    tiles = {
        tuple(map(int, key.split(";"))): SimpleNamespace(ttype=tile.get("ttype", 0), variant=tile["variant"])
        for key, tile in given.get("tiles", {}).items()
    }
    objects = {
        int(key): SimpleNamespace(**one | {"area": SimpleNamespace(**one["area"])})
        for key, one in given.get("objects", {}).items()
    }
    return SimpleNamespace(name=given["name"], layer_type=given["type"], tiles=tiles, objects=objects)


loads = []


def load_map(path, **options):
    loads.append(options)
    given = json.loads(Path(path).read_text())
    tilesets = [SimpleNamespace(path=name, type="tile") for name in given["resources"]]
    layers = [_layer(layer) for layer in given["data"]["layers"]]
    return SimpleNamespace(
        parsed=SimpleNamespace(meta=SimpleNamespace(tile_size=(16, 16)), layers=layers, tilesets=tilesets),
        render_scale=given["meta"]["render_scale"],
        get_object_surface_by_id=lambda layer, key: None if key == 9 else (pygame.Surface((5, 7)), 0, 0),
    )
