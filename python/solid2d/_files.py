"""Reading levels, characters and scenes."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Iterable
from pathlib import PurePath
from typing import TYPE_CHECKING, Any, TypedDict

from solid2d import _core
from solid2d._records.generated import BodyDef
from solid2d._records.levels import FileSource, LevelOrigin

if TYPE_CHECKING:
    from typing_extensions import Unpack

FilePath = str | os.PathLike[str]
Selectors = str | Iterable[str]


class LevelOptions(TypedDict, total=False):
    """The keywords of load_level().

    Selectors overrule what the file says: "layer:NAME", "class:NAME", "name:NAME", "property:NAME",
    "property:NAME=VALUE", "value:NAME_OR_NUMBER" (LDtk IntGrid), "tile:ID", "shapes:LAYER" or "unmarked:LAYER".
    """

    solid: Selectors
    one_way: Selectors
    """With a side before it, as in "left:layer:Gates", a selector blocks what comes from that side."""
    ladder: Selectors
    trigger: Selectors
    """A layer's tiles that one selector picks are one trigger: lava."""
    trigger_per_cell: Selectors
    """Each tile is a trigger of its own: coins."""
    ignore: Selectors
    lift: Selectors
    """Objects that follow their `path` property, as kinematic bodies or triggers."""
    kinematic: Selectors
    """Objects that are to have this type of body, as are the next two."""
    dynamic: Selectors
    character: Selectors
    hazard: Selectors
    """What routes keep out of, beside spikes, lava and the like. It gives nothing a collider."""
    allow_unmatched: bool
    """Makes a selector that matches nothing a warning, and not an error."""
    level: str
    """Picks one of an LDtk project or a Tiled world."""
    collision: FilePath
    """A tilemap-editor collision file that is not beside the map."""
    project: FilePath
    """A Tiled project that is not in a folder above the map."""
    rules: FilePath
    """A rules file, in place of the one that the level's property solid2d.rules names."""


_PATH_OPTIONS = ("collision", "project", "rules")


def _encoded(path: FilePath) -> bytes:
    return os.fsencode(PurePath(path).as_posix())


def _warn(messages: list[str]) -> None:
    for message in messages:
        warnings.warn(message, stacklevel=3)


def _plain(options: LevelOptions) -> dict[str, object]:
    plain: dict[str, object] = dict(options)
    for name, value in options.items():
        if name in _PATH_OPTIONS and isinstance(value, os.PathLike):
            plain[name] = PurePath(value).as_posix()
        elif name not in (*_PATH_OPTIONS, "level", "allow_unmatched") and isinstance(value, Iterable):
            plain[name] = [value] if isinstance(value, str | bytes) else list(value)
    return plain


def load_level(
    path: FilePath, data: bytes | None = None, files: FileSource | None = None, **options: Unpack[LevelOptions]
) -> _core.Level:
    """Reads a Tiled, LDtk or tilemap-editor level, and issues its warnings.

    `data` stands in for the file's contents, and `files` for the disk. LevelOptions lists the other keywords, such
    as solid="layer:Ground".
    """
    [level] = _core.load_levels(LevelOrigin(_encoded(path), _plain(options), has_several=False), data, files)
    _warn(level.warnings)
    return level


def load_levels(
    path: FilePath, data: bytes | None = None, files: FileSource | None = None, **options: Unpack[LevelOptions]
) -> list[_core.Level]:
    """load_level() for every level of an LDtk project or map of a Tiled world. A selector need match in only one."""
    levels = _core.load_levels(LevelOrigin(_encoded(path), _plain(options), has_several=True), data, files)
    _warn([message for level in levels for message in level.warnings])
    return levels


def load_character(path: FilePath, data: bytes | None = None) -> BodyDef:
    """Reads a tilemap-editor character collision file, as the keywords for World.add()."""
    return _core.load_character(_encoded(path), data)


def run_scene(path: FilePath, data: bytes | None = None, files: FileSource | None = None) -> list[dict[str, Any]]:
    """Replays a scene, and returns the frames that `solid2d run` prints. `data` and `files` are as for load_level()."""
    lines, messages = _core.run_scene(_encoded(path), data, files)
    _warn(messages)
    return [json.loads(line) for line in lines]
