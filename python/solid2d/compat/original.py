"""tilemap-parser itself, if it is installed: a game goes on using it to draw, and its objects mix with these."""

from __future__ import annotations

import importlib
from types import ModuleType
from typing import Any, TypeVar

Class = TypeVar("Class", bound=type)


def _installed() -> ModuleType | None:
    try:
        return importlib.import_module("tilemap_parser")
    except ImportError:
        return None


original = _installed()


def lacking(owner: str, name: str) -> AttributeError:
    remedy = "" if original else ". What is not about collisions comes from tilemap-parser, which is not installed"
    return AttributeError(f"{owner} has no attribute {name!r}{remedy}")


class _Joined(type):
    def __instancecheck__(cls, instance: Any) -> bool:
        return super().__instancecheck__(instance) or isinstance(instance, vars(cls).get("_namesake", ()))


def with_namesake(ours: Class) -> Class:
    """The original asks isinstance(shape, its own class), and so do games, of shapes that came from either library.

    So where both are there, the class derives from both, and takes an instance of the original's for one of its own.
    """
    theirs = getattr(original, ours.__name__, None)
    if not isinstance(theirs, type):
        return ours
    members = {"__module__": ours.__module__, "__doc__": ours.__doc__, "_namesake": theirs}
    return _Joined(ours.__name__, (ours, theirs), members)  # type: ignore[return-value]
