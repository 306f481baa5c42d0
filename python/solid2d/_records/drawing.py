"""What an overlay is made of."""

from __future__ import annotations

from dataclasses import dataclass

from solid2d._records.generated import OverlayRole
from solid2d._records.geometry import Vec2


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
