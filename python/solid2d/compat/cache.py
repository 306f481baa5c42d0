"""Collision files that are read only once."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any, TypeVar

from solid2d._files import FilePath
from solid2d.compat.collision_files import (
    CharacterCollision,
    ObjectCollisionData,
    load_character_collision,
    load_object_collision,
    load_tileset_collision,
)
from solid2d.compat.tiles import TilesetCollision

Loaded = TypeVar("Loaded")


class CollisionCache:
    """Gives the same object for the same file, however its path is written, until it is cleared."""

    def __init__(self) -> None:
        self._loaded: dict[tuple[object, ...], Any] = {}

    def get_tileset_collision(self, collision_path: FilePath) -> TilesetCollision | None:
        """As load_tileset_collision()."""
        return self._get(load_tileset_collision, collision_path)

    def get_character_collision(self, collision_path: FilePath, render_scale: float = 1.0) -> CharacterCollision | None:
        """As load_character_collision()."""
        return self._get(load_character_collision, collision_path, render_scale)

    def get_object_collision(self, collision_path: FilePath) -> ObjectCollisionData | None:
        """As load_object_collision()."""
        return self._get(load_object_collision, collision_path)

    preload_tileset = get_tileset_collision
    preload_character = get_character_collision
    preload_object = get_object_collision

    def clear(self) -> None:
        """The files will be read again."""
        self._loaded.clear()

    def _get(self, load: Callable[..., Loaded], path: FilePath, *more: float) -> Loaded:
        key = load, os.path.realpath(path), *more
        if key not in self._loaded:
            self._loaded[key] = load(path, *more)
        found: Loaded = self._loaded[key]
        return found


_shared = CollisionCache()
get_cached_tileset_collision = _shared.get_tileset_collision
get_cached_character_collision = _shared.get_character_collision
get_cached_object_collision = _shared.get_object_collision
clear_collision_cache = _shared.clear
