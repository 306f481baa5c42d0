"""What a world or a runner is given."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict

from solid2d._records.geometry import Numbers

if TYPE_CHECKING:
    from solid2d._core import Body, Shape

BodyType = Literal["none", "static", "kinematic", "dynamic", "character", "trigger"]
ColliderKind = Literal["none", "solid", "one_way", "ladder", "trigger"]
Direction = Literal["up", "down", "left", "right"]
Response = Literal["slide", "per_axis", "stop", "bounce"]
RunnerMode = Literal["slide", "rpg", "grounded", "platformer"]
Tunable = float | str | Numbers | None


class WallJump(NamedTuple):
    """The speeds of a jump off a wall, in px/s."""

    away: float
    up: float


WallJump.__module__ = "solid2d"  # As for Vec2: a pickled Runner holds one.


class BodyChange(TypedDict, total=False):
    """The keywords of Body.change(). Each is an attribute of Body, and is explained there."""

    type: BodyType
    name: str
    user_data: Any
    layer: int
    mask: int
    report_mask: int
    one_way: bool
    one_way_direction: Direction | None
    ladder: bool
    surface_velocity: Numbers
    pushable: bool
    gravity_scale: float
    max_fall_speed: float
    response: Response
    sort_offset: float


class BodyDef(BodyChange, total=False):
    """The keywords of World.add(). A trigger with a `parent` follows it, and its `position` is from the parent's."""

    shape: Shape
    position: Numbers
    velocity: Numbers
    parent: Body | None


@dataclass(frozen=True, slots=True)
class TileDef:
    """What one tile id means. `shape` is from the cell's top left, and is the whole cell if None."""

    id: int
    kind: ColliderKind = "solid"
    shape: Shape | None = None
    one_way_direction: Direction | None = None
    trigger_per_cell: bool = False
    """Each cell is a trigger (coins), not all together (lava)."""
    properties: Mapping[str, bool | float | str] = field(default_factory=dict)


class Filter(TypedDict, total=False):
    """The keywords that narrow a query."""

    mask: int
    """Finds only what has one of these layers."""
    layer: int | None
    """Finds only what has one of these in its mask."""
    ignore: Body | None
    triggers: bool | None
    """Whether triggers and ladders count. If None they do in queries, and casts pass through them."""
    bodies: bool
    tiles: bool
