"""Reading the editor's JSON files, with errors that name the file and the place."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Any, NoReturn

from solid2d.compat.original import with_namesake

_WHOLE = re.compile(r"[-+]?\d{1,18}")
_POINT = re.compile(r"\s*([-+]?\d{1,18})\s*[^\w\s]\s*([-+]?\d{1,18})\s*")


class ParseError(ValueError):
    """A map or collision file that cannot be read."""


@with_namesake
class CollisionParseError(ParseError):
    """A collision file that cannot be read."""


@with_namesake
class MapParseError(ParseError):
    """A map that cannot be read."""


class MissingMapError(MapParseError, FileNotFoundError):
    """Games catch it by either name."""


def _is_number(value: Any) -> bool:
    return (type(value) is float or type(value) is int) and -1e300 < value < 1e300


class Node:
    """A value in a file. One that is missing is None, and so is an error only once its value is asked for."""

    __slots__ = "_owner", "_step", "value"

    def __init__(self, value: Any, owner: Node | tuple[object, type[ParseError]], step: str | int = "") -> None:
        self.value, self._owner, self._step = value, owner, step

    @classmethod
    def root(cls, value: Any, file: object, error: type[ParseError]) -> Node:
        return cls(value, (file, error))

    @classmethod
    def load(cls, file: Path, error: type[ParseError]) -> Node:
        try:
            return cls.root(json.loads(file.read_bytes()), file, error)
        except (ValueError, RecursionError) as cause:
            raise error(f"{file}: not JSON: {cause}") from None

    def fail(self, wanted: str) -> NoReturn:
        node, place = self, ""
        while isinstance(node._owner, Node):
            node, place = node._owner, (f"[{node._step}]" if isinstance(node._step, int) else f".{node._step}") + place
        file, error = node._owner
        found = "is missing" if self.value is None else f"is {self.value!r:.60}"
        raise error(f"{file}: {place.lstrip('.') or 'the root'} must be {wanted}, and {found}")

    def get(self, key: str, default: object = None) -> Node:
        value = self.mapping().get(key)
        return Node(default if value is None else value, self, key)

    def mapping(self) -> dict[str, Any]:
        return self.value if isinstance(self.value, dict) else self.fail("an object")

    def members(self) -> list[tuple[Node, Node]]:
        """Keys and values."""
        return [(Node(key, self, f"{key}'s key"), Node(value, self, str(key))) for key, value in self.mapping().items()]

    def items(self, count: int | None = None) -> list[Node]:
        if not isinstance(self.value, list | tuple) or count not in (None, len(self.value)):
            self.fail("a list" if count is None else f"a list of {count}")
        return [Node(item, self, index) for index, item in enumerate(self.value)]

    def text(self) -> str:
        return self.value if isinstance(self.value, str) else self.fail("a string")

    def flag(self) -> bool:
        return bool(self.value) if self.value in (0, 1) else self.fail("true or false")

    def number(self) -> float:
        return float(self.value) if _is_number(self.value) else self.fail("a finite number")

    def size(self) -> float:
        return self.number() if self.number() >= 0 else self.fail("0 or more")

    def integer(self) -> int:
        if type(self.value) is int and -(10**18) < self.value < 10**18:
            return self.value
        is_whole = isinstance(self.value, str) and _WHOLE.fullmatch(self.value)
        return int(self.value) if is_whole else self.fail("a whole number")

    def pair(self) -> tuple[float, float]:
        x, y = self.items(2)
        return x.number(), y.number()

    def pairs(self) -> list[tuple[float, float]]:
        try:
            found = [(float(x), float(y)) for x, y in self.value if _is_number(x) and _is_number(y)]
            if isinstance(self.value, list) and len(found) == len(self.value):
                return found
        except (TypeError, ValueError):
            pass
        # A node for each number is slow, but it names the one that is wrong.
        return [item.pair() for item in self.items()]

    def point(self) -> tuple[int, int]:
        match = _POINT.fullmatch(self.text())
        return (int(match[1]), int(match[2])) if match else self.fail('two whole numbers such as "16;16"')
