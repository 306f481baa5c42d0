"""The values of a runner's and a body's settings."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from solid2d._records.geometry import Numbers

Tunable = float | str | Numbers | None
Layers = int | str | Iterable[str]
"""Bits, or any of the names given to World(layers=...)."""


class WallJump(NamedTuple):
    """The speeds of a jump off a wall, in px/s."""

    away: float
    up: float


WallJump.__module__ = "solid2d"  # As for Vec2: a pickled Runner holds one.
