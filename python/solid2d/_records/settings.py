"""The values of a runner's settings."""

from __future__ import annotations

from typing import NamedTuple

from solid2d._records.geometry import Numbers

Tunable = float | str | Numbers | None


class WallJump(NamedTuple):
    """The speeds of a jump off a wall, in px/s."""

    away: float
    up: float


WallJump.__module__ = "solid2d"  # As for Vec2: a pickled Runner holds one.
