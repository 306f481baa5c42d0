"""What the extension makes for solid2d.compat."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from solid2d._records.geometry import Vec2

Point = tuple[float, float]
CellKey = tuple[int, int]


@dataclass(slots=True)
class Contact:
    """Something that a sprite touched: a body, or a tile with its cell and id. `normal` points toward the sprite."""

    normal: Vec2
    body: Any = None
    tile: CellKey | None = None
    tile_id: int | None = None


@dataclass(slots=True)
class CollisionResult:
    """What one move did. Each move returns a new one."""

    collided: bool = False
    final_x: float = 0.0
    final_y: float = 0.0
    hit_wall_x: bool = False
    hit_wall_y: bool = False
    hit_ceiling: bool = False
    on_ground: bool = False
    slide_vector: Point | None = None
    ground_normal: Point | None = None
    ground_angle: float | None = None
    """Degrees; positive rises to the right."""
    ground_tile: CellKey | None = None
    ground_tile_id: int | None = None
    stuck: bool = False
    """The sprite is inside a solid, with no free place within its own size."""
    hits: list[Contact] = field(default_factory=list)


@dataclass(slots=True)
class CollisionInfo:
    """`normal` is of unit length, from the first shape toward the second, and `depth` is in px."""

    normal: Point
    depth: float


@dataclass(slots=True)
class CollisionHit:
    """`normal` is of unit length, from `object_a` toward `object_b`, and `depth` is in px."""

    object_a: Any
    object_b: Any
    normal: Point
    depth: float

    def resolve(self) -> None:
        """Moves each object away by half the depth. Nothing is swept, so one may end in a wall."""
        half = self.depth / 2
        x, y = self.normal[0] * half, self.normal[1] * half
        self.object_a.x -= x
        self.object_a.y -= y
        self.object_b.x += x
        self.object_b.y += y

    def slide_velocity(self, vx: float, vy: float) -> Point:
        """A velocity of `object_a`, less its part toward `object_b`."""
        x, y = self.normal
        closing = vx * x + vy * y
        return (vx - x * closing, vy - y * closing) if closing > 0 else (vx, vy)

    def involves(self, obj: object) -> bool:
        """Whether this is one of the two."""
        return obj is self.object_a or obj is self.object_b

    def other(self, obj: object) -> Any:
        """The one that is not this. A ValueError if this is neither."""
        if obj is not self.object_a and obj is not self.object_b:
            raise ValueError(f"{obj!r} is not part of this collision")
        return self.object_b if obj is self.object_a else self.object_a


# As for Vec2: a pickle must not name a private module.
Contact.__module__ = CollisionResult.__module__ = CollisionInfo.__module__ = CollisionHit.__module__ = "solid2d.compat"
