"""Overlaps between objects that are in no world."""

from __future__ import annotations

import operator
import warnings
from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import Any

from solid2d import _core, all_layers
from solid2d._records.compat import CollisionHit
from solid2d.compat.shapes import ICollidable, require_positive


def should_collide(obj_a: object, obj_b: object) -> bool:
    """Whether each one's mask has a bit of the other's layer."""
    return bool(
        getattr(obj_a, "collision_mask", all_layers) & getattr(obj_b, "collision_layer", 1)
        and getattr(obj_b, "collision_mask", all_layers) & getattr(obj_a, "collision_layer", 1)
    )


def is_each(objects: Iterable[object], obj: object) -> Iterator[bool]:
    """Two objects may be equal, as dataclasses are, and still be two."""
    return map(operator.is_, objects, repeat(obj))


class ObjectCollisionManager:
    """Finds the overlaps among its `objects`, a list that the game may edit.

    The core's broad phase needs no `cell_size`, so that is only checked.
    """

    def __init__(self, objects: Iterable[ICollidable] | None = None, cell_size: float = 128.0) -> None:
        self.cell_size = require_positive("cell_size", cell_size)
        given = list(objects or ())
        self.objects: list[Any] = list({id(obj): obj for obj in given}.values())
        if len(self.objects) < len(given):
            warnings.warn("an object that is already in the manager was left out", stacklevel=2)

    def add_object(self, obj: ICollidable) -> None:
        """Adding one twice only warns."""
        if obj in self:
            warnings.warn(f"{obj!r} is already in the manager", stacklevel=2)
        else:
            self.objects.append(obj)

    def remove_object(self, obj: ICollidable) -> None:
        """Removing one that is not there only warns."""
        try:
            del self.objects[operator.indexOf(is_each(self.objects, obj), True)]
        except ValueError:
            warnings.warn(f"{obj!r} is not in the manager", stacklevel=2)

    def clear(self) -> None:
        """Removes them all."""
        self.objects.clear()

    def check_all_collisions(self) -> list[CollisionHit]:
        """Each overlapping pair once, in the order that the objects were added."""
        return _core.hits_among(self.objects)

    def check_object(self, obj: ICollidable) -> list[CollisionHit]:
        """What this overlaps, with it as `object_a`. It need not have been added."""
        return _core.hits_of(obj, self.objects, False)

    def check_object_first(self, obj: ICollidable) -> CollisionHit | None:
        """The first of check_object(), if any."""
        hits = _core.hits_of(obj, self.objects, True)
        return hits[0] if hits else None

    def __contains__(self, obj: object) -> bool:
        return any(is_each(self.objects, obj))

    def __iter__(self) -> Iterator[Any]:
        return iter(self.objects)

    def __len__(self) -> int:
        return len(self.objects)
