"""The four shapes. Any object with the attributes of one will do in its place."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from solid2d._records.compat import Point
from solid2d.compat.original import with_namesake

Bounds = tuple[float, float, float, float]
"""Left, top, right and bottom."""


@with_namesake
@dataclass
class RectangleShape:
    """Its top left corner is `offset` from the sprite's (x, y)."""

    width: float
    height: float
    offset: Point = (0.0, 0.0)

    def get_bounds(self, x: float, y: float) -> Bounds:
        """Left, top, right and bottom, for a sprite at (x, y)."""
        across, down = self.offset
        return x + across, y + down, x + across + self.width, y + down + self.height

    def scaled(self, scale: float) -> RectangleShape:
        """A copy, scaled about the sprite's (x, y)."""
        return RectangleShape(self.width * scale, self.height * scale, _times(self.offset, scale))


@with_namesake
@dataclass
class CircleShape:
    """Its centre is `offset` from the sprite's (x, y)."""

    radius: float
    offset: Point = (0.0, 0.0)

    def get_center(self, x: float, y: float) -> Point:
        """For a sprite at (x, y)."""
        across, down = self.offset
        return x + across, y + down

    def get_bounds(self, x: float, y: float) -> Bounds:
        """Left, top, right and bottom, for a sprite at (x, y)."""
        return get_shape_aabb(x, y, self)

    def scaled(self, scale: float) -> CircleShape:
        """A copy, scaled about the sprite's (x, y)."""
        return CircleShape(self.radius * scale, _times(self.offset, scale))


@with_namesake
@dataclass
class CapsuleShape:
    """Upright. The centre of its top cap is `offset` from the sprite's (x, y), and the other is `height` lower."""

    radius: float
    height: float
    offset: Point = (0.0, 0.0)

    def get_top_center(self, x: float, y: float) -> Point:
        """That of its upper cap, for a sprite at (x, y)."""
        across, down = self.offset
        return x + across, y + down

    def get_bottom_center(self, x: float, y: float) -> Point:
        """That of its lower cap, for a sprite at (x, y)."""
        across, down = self.offset
        return x + across, y + down + self.height

    def get_bounds(self, x: float, y: float) -> Bounds:
        """Left, top, right and bottom, for a sprite at (x, y)."""
        return get_shape_aabb(x, y, self)

    def scaled(self, scale: float) -> CapsuleShape:
        """A copy, scaled about the sprite's (x, y)."""
        return CapsuleShape(self.radius * scale, self.height * scale, _times(self.offset, scale))


@with_namesake
@dataclass
class CollisionPolygon:
    """Convex or concave, of either winding. Its vertices are from the sprite's (x, y) or the tile's top left."""

    vertices: Sequence[Point]
    one_way: bool = False

    def is_valid(self) -> bool:
        """One with under three vertices is ignored."""
        return len(self.vertices) >= 3

    def get_bounds(self, x: float = 0, y: float = 0) -> Bounds:
        """Left, top, right and bottom, for a sprite at (x, y)."""
        return get_shape_aabb(x, y, self)

    def transform(self, tile_x: float, tile_y: float, scale: float = 1.0) -> CollisionPolygon:
        """A copy that is scaled and then moved."""
        return CollisionPolygon([(tile_x + x * scale, tile_y + y * scale) for x, y in self.vertices], self.one_way)

    def scaled(self, scale: float) -> CollisionPolygon:
        """A copy, scaled about the sprite's (x, y)."""
        return self.transform(0, 0, scale)


AnyShape = RectangleShape | CircleShape | CapsuleShape | CollisionPolygon


class ICollidable(Protocol):
    """Any object with these will do. It may also have a `collision_layer` and a `collision_mask`."""

    x: float
    y: float

    @property
    def collision_shape(self) -> AnyShape | None: ...


class ICollidableObject(ICollidable, Protocol):
    """One that says what it interacts with."""

    collision_layer: int
    collision_mask: int


class ICollidableSprite(ICollidable, Protocol):
    """What the three moves with gravity need."""

    vx: float
    vy: float
    on_ground: bool


def _times(point: Point, scale: float) -> Point:
    return point[0] * scale, point[1] * scale


def get_shape_aabb(x: float, y: float, shape: Any) -> Bounds:
    """The left, top, right and bottom of a shape whose owner is at (x, y)."""
    if hasattr(shape, "width"):
        across, down = shape.offset
        return x + across, y + down, x + across + shape.width, y + down + shape.height
    if hasattr(shape, "radius"):
        (across, down), radius = shape.offset, shape.radius
        x, y = x + across, y + down
        return x - radius, y - radius, x + radius, y + getattr(shape, "height", 0) + radius
    if not hasattr(shape, "vertices"):
        raise TypeError(f"Unsupported shape type: {type(shape).__name__} has no width, radius or vertices")
    left, top = right, bottom = shape.vertices[0] if len(shape.vertices) else (0, 0)
    for across, down in shape.vertices:
        left, right = across if across < left else left, across if across > right else right
        top, bottom = down if down < top else top, down if down > bottom else bottom
    return x + left, y + top, x + right, y + bottom


def get_shape_bounds(sprite: ICollidable) -> Bounds:
    """The left, top, right and bottom of a sprite."""
    return get_shape_aabb(sprite.x, sprite.y, sprite.collision_shape)


def aabb_overlap(bounds1: Bounds, bounds2: Bounds) -> bool:
    """Whether two of (left, top, right, bottom) overlap or touch."""
    return (
        bounds1[0] <= bounds2[2] and bounds2[0] <= bounds1[2] and bounds1[1] <= bounds2[3] and bounds2[1] <= bounds1[3]
    )


def point_in_polygon(point: Point, vertices: Sequence[Point]) -> bool:
    """By the even-odd rule. Of a box's edges, the right and the bottom are inside."""
    x, y = point
    inside = False
    last_x, last_y = vertices[-1] if len(vertices) else point
    for next_x, next_y in vertices:
        if (last_y < y) != (next_y < y) and x <= last_x + (next_x - last_x) * (y - last_y) / (next_y - last_y):
            inside = not inside
        last_x, last_y = next_x, next_y
    return inside


def require_positive(name: str, value: float) -> float:
    if not 0 < value < math.inf:
        raise ValueError(f"{name} must be finite and above 0, not {value}")
    return value
