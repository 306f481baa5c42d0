"""Between solid2d.compat and the extension. A row may go on with fields that the extension does not read."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from solid2d._records.geometry import Vec2

if TYPE_CHECKING:
    from solid2d._core import Shape


Placed = tuple["Shape", float, float]
Obstacle = tuple["Shape", float, float, bool, Any]


@dataclass(frozen=True, slots=True)
class Moved:
    position: Vec2
    velocity: Vec2
    collided: bool
    hit_wall_x: bool
    hit_wall_y: bool
    hit_ceiling: bool
    stuck: bool
    slide_vector: Vec2 | None
    ground: tuple[Vec2, int] | None
    """A normal and an index in the obstacles, as each hit is."""
    hits: list[tuple[Vec2, int]]
