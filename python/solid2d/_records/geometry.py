"""Points, rectangles, and what is found of shapes that are in no world."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple, Protocol


class Numbers(Protocol):
    """A point or a rectangle: a tuple, a list, a row of an array, or pygame's Vector2 or Rect."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> float: ...


Points = Iterable[Numbers]


class Vec2(NamedTuple):
    """A point or a vector, in px. It is a tuple, but + - * and / are those of a vector."""

    x: float
    y: float

    def dot(self, other: Numbers) -> float:
        """The dot product."""
        return self.x * other[0] + self.y * other[1]

    def length(self) -> float:
        """Unlike math.hypot(), it gives the same bits as in C++ and the browser."""
        return math.sqrt(self.dot(self))

    def normalized(self) -> Vec2:
        """Of length 1, or zero if this is."""
        length = self.length()
        return Vec2(0.0, 0.0) if length == 0 else self / length

    def __add__(self, other: Numbers) -> Vec2:  # type: ignore[override]
        return Vec2(self.x + other[0], self.y + other[1]) if len(other) == 2 else NotImplemented

    def __sub__(self, other: Numbers) -> Vec2:
        return Vec2(self.x - other[0], self.y - other[1]) if len(other) == 2 else NotImplemented

    def __mul__(self, factor: float) -> Vec2:  # type: ignore[override]
        return Vec2(self.x * factor, self.y * factor)

    def __truediv__(self, divisor: float) -> Vec2:
        return Vec2(self.x / divisor, self.y / divisor)

    def __neg__(self) -> Vec2:
        return Vec2(-self.x, -self.y)

    def __radd__(self, other: Numbers) -> Vec2:
        return self + other

    def __rsub__(self, other: Numbers) -> Vec2:
        return -self + other

    def __rmul__(self, factor: float) -> Vec2:  # type: ignore[override]
        return self * factor


class Rect(NamedTuple):
    """An upright rectangle, by its top left corner and its size."""

    x: float
    y: float
    width: float
    height: float

    @property
    def center(self) -> Vec2:
        """Its middle."""
        return Vec2(self.x + self.width / 2, self.y + self.height / 2)

    def overlaps(self, other: Numbers) -> bool:
        """Touching is not overlapping."""
        x, y, width, height = other[0], other[1], other[2], other[3]
        return self.x < x + width and x < self.x + self.width and self.y < y + height and y < self.y + self.height


class Cell(NamedTuple):
    """A place in a tile layer."""

    column: int
    row: int


# Games pickle these in their save files, which must not come to depend on a private module's name.
Vec2.__module__ = Rect.__module__ = Cell.__module__ = "solid2d"
