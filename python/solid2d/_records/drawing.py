"""The overlay, y-sorting and ghosts."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypedDict

from solid2d._records.geometry import Numbers, Rect, Vec2

if TYPE_CHECKING:
    from solid2d._core import Body

GhostReason = Literal["no_collider", "only_trigger", "masked_out"]
OverlayRole = Literal[
    "solid",
    "one_way",
    "ladder",
    "trigger",
    "kinematic",
    "dynamic",
    "character",
    "inactive",
    "contact",
    "velocity",
    "baseline",
    "ghost",
]


@dataclass(frozen=True, slots=True)
class Ghost:
    """A picture that is meant to be solid and would stop nothing. `index` is its place in those given."""

    index: int
    picture: Rect
    reason: GhostReason


@dataclass(frozen=True, slots=True)
class SortedBody:
    """A body in drawing order. `index` is its place in those given."""

    body: Body
    index: int
    baseline: float


class OverlayOptions(TypedDict, total=False):
    """The keywords of Overlay.build()."""

    view: Numbers | None
    """Only what reaches into this rectangle is shown."""
    scale: float
    """Screen pixels to a world pixel. Sets the size of marks and the detail of curves."""
    colliders: bool
    contacts: bool
    velocities: bool
    baselines: bool
    velocity_time: float
    """Seconds. An arrow ends where its body would be after this long."""
    ghosts: Iterable[Ghost]


@dataclass(frozen=True, slots=True)
class OverlayPath:
    """A convex polygon to fill with no outline, or points to join by lines without closing them."""

    points: list[Vec2]
    role: OverlayRole
    filled: bool


@dataclass(frozen=True, slots=True)
class OverlayStyle:
    """How to draw a role. Lines are opaque, and `fill_alpha` (of 255) is for filled paths."""

    label: str
    red: int
    green: int
    blue: int
    fill_alpha: int
