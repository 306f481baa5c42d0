"""A level's properties, and where its files come from."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from solid2d._core import Level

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


@dataclass(eq=False)
class LevelOrigin:
    """All that one call of load_level() or load_levels() was given and read. A pickled Level is this and an index.

    Games keep pickles in their save files, so this class keeps its name and its fields.
    """

    path: bytes
    options: dict[str, object]
    has_several: bool
    data: bytes = b""
    files: dict[str, bytes] = field(default_factory=dict)
    folders: dict[str, list[str]] = field(default_factory=dict)
    images_found: dict[str, bool] = field(default_factory=dict)
    _unpickled: list[Level] = field(default_factory=list)

    def __call__(self, index: int) -> Level:
        """Levels that were pickled together are loaded together."""
        from solid2d._core import load_levels

        if not self._unpickled:
            source = FileSource(
                self.files.get,
                lambda folder: self.folders.get(folder, ()),
                lambda image: self.images_found.get(image, True),
            )
            self._unpickled = load_levels(self, self.data, source)
        return self._unpickled[index]

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_unpickled": []}
