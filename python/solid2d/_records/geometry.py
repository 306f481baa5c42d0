"""Points, rectangles, and what is found of shapes that are in no world."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any, NamedTuple, Protocol, overload


class Numbers(Protocol):
    """A point or a rectangle: a tuple, a list, a row of an array, or pygame's Vector2 or Rect."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> float: ...


Points = Iterable[Numbers]


class Vec2(NamedTuple):
    """A point or a vector, in px. It is a tuple that behaves as pygame's Vector2 does, but cannot be changed."""

    x: float
    y: float

    def dot(self, other: Numbers) -> float:
        """The dot product, which is also `self * other`."""
        return self.x * other[0] + self.y * other[1]

    def cross(self, other: Numbers) -> float:
        """Positive if `other` is clockwise of this on the screen."""
        return self.x * other[1] - self.y * other[0]

    def length(self) -> float:
        """Unlike math.hypot(), it gives the same bits as in C++ and the browser."""
        return math.sqrt(self.dot(self))

    def length_squared(self) -> float:
        """Its length times itself."""
        return self.dot(self)

    def magnitude(self) -> float:
        """pygame's other name for length()."""
        return self.length()

    def magnitude_squared(self) -> float:
        """pygame's other name for length_squared()."""
        return self.dot(self)

    def distance_to(self, other: Numbers) -> float:
        """In px."""
        return (self - other).length()

    def distance_squared_to(self, other: Numbers) -> float:
        """In px²."""
        return (self - other).length_squared()

    def normalized(self) -> Vec2:
        """Of length 1, or zero if this is."""
        length = self.length()
        return Vec2(0.0, 0.0) if length == 0 else self / length

    def normalize(self) -> Vec2:
        """Of length 1. As in pygame, a ValueError if this is zero."""
        if self.length() == 0:
            raise ValueError("a zero vector has no direction: normalized() gives zero for it")
        return self.normalized()

    def clamp_magnitude(self, *limits: float) -> Vec2:
        """No longer than one limit, or of a length between two."""
        least, most = (0, *limits) if len(limits) == 1 else limits
        if not 0 <= least <= most:
            raise ValueError(f"the limits must be 0 or more, with the least first, not {limits}")
        wanted = min(max(self.length(), least), most)
        return self if wanted == self.length() else self.normalize() * wanted

    def lerp(self, other: Numbers, share: float) -> Vec2:
        """That share of the way to `other`, from 0 to 1."""
        if not 0 <= share <= 1:
            raise ValueError(f"share must be from 0 to 1, not {share}")
        return self * (1 - share) + Vec2(other[0], other[1]) * share

    def move_towards(self, target: Numbers, max_distance: float) -> Vec2:
        """That much nearer to the target, or on it."""
        way = -(self - target)
        return Vec2(target[0], target[1]) if way.length() <= max_distance else self + way.normalized() * max_distance

    def project(self, other: Numbers) -> Vec2:
        """Its part along `other`."""
        along = Vec2(other[0], other[1]).normalize()
        return along * self.dot(along)

    def reflect(self, normal: Numbers) -> Vec2:
        """Bounced off a surface that has this normal."""
        return self - self.project(normal) * 2

    def rotate(self, angle: float) -> Vec2:
        """By degrees, clockwise on the screen. Only a right angle gives the same bits on every platform."""
        quarters, rest = divmod(angle, 90)
        x, y = (self, (-self.y, self.x), -self, (self.y, -self.x))[int(quarters) % 4]
        cosine, sine = math.cos(math.radians(rest)), math.sin(math.radians(rest))
        return Vec2(x * cosine - y * sine, x * sine + y * cosine)

    def as_polar(self) -> tuple[float, float]:
        """Its length, and its degrees clockwise from the right."""
        return self.length(), math.degrees(math.atan2(self.y, self.x))

    def angle_to(self, other: Numbers) -> float:
        """The degrees by which to rotate() this to the direction of `other`."""
        return math.degrees(math.atan2(other[1], other[0]) - math.atan2(self.y, self.x))

    def copy(self) -> Vec2:
        """Itself, since it cannot be changed."""
        return self

    def __bool__(self) -> bool:
        return bool(self.x or self.y)

    def __add__(self, other: Numbers) -> Vec2:  # type: ignore[override]
        return Vec2(self.x + other[0], self.y + other[1]) if len(other) == 2 else NotImplemented

    def __sub__(self, other: Numbers) -> Vec2:
        return Vec2(self.x - other[0], self.y - other[1]) if len(other) == 2 else NotImplemented

    @overload  # type: ignore[override]
    def __mul__(self, other: float) -> Vec2: ...
    @overload
    def __mul__(self, other: Numbers) -> float: ...
    def __mul__(self, other: Any) -> Vec2 | float:
        if not hasattr(other, "__len__"):
            return Vec2(self.x * other, self.y * other)
        return self.dot(other) if len(other) == 2 and not isinstance(other, str) else NotImplemented

    def __truediv__(self, divisor: float) -> Vec2:
        return Vec2(self.x / divisor, self.y / divisor)

    def __floordiv__(self, divisor: float) -> Vec2:
        return Vec2(self.x // divisor, self.y // divisor)

    def __neg__(self) -> Vec2:
        return Vec2(-self.x, -self.y)

    def __pos__(self) -> Vec2:
        return self

    def __round__(self, digits: int | None = None) -> Vec2:
        return Vec2(round(self.x, digits), round(self.y, digits))

    def __radd__(self, other: Numbers) -> Vec2:
        return self + other

    def __rsub__(self, other: Numbers) -> Vec2:
        return -self + other

    @overload  # type: ignore[override]
    def __rmul__(self, other: float) -> Vec2: ...
    @overload
    def __rmul__(self, other: Numbers) -> float: ...
    def __rmul__(self, other: Any) -> Vec2 | float:
        return self.__mul__(other)  # type: ignore[no-any-return]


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
