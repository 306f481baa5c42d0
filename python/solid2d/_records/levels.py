"""A level's properties, and where its files come from."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

Properties = dict[str, bool | int | float | str]


@dataclass(frozen=True, slots=True)
class FileSource:
    """Where a level's files come from, if not from the disk. Paths have `/`, and start where the level's own does."""

    read: Callable[[str], bytes | None]
    """For a file that is not there, it returns None or raises FileNotFoundError or KeyError."""
    list: Callable[[str], Iterable[str]] | None = None
    """The names of the files in a folder. Finds a Tiled project, and the maps of a world's patterns."""
    exists: Callable[[str], bool] | None = None
    """Without it, a missing image gives no warning."""
