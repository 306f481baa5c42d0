"""What the level checker is given."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypedDict

from solid2d._records.generated import FindingKind
from solid2d._records.geometry import Numbers

if TYPE_CHECKING:
    from solid2d._core import Runner, Shape


class CheckOptions(TypedDict, total=False):
    """The keywords of check_level() and Checker().

    What is left out of the player comes from the level's rules file, then from its solid2d.* properties, and is
    otherwise what `solid2d play` would use.
    """

    runner: Runner | None
    body: Shape | None
    """The player is the box round this shape."""
    crouch: Shape | None
    """A lower shape that the player can take."""
    spawn: Numbers | None
    """Where the feet start."""
    goals: str | Iterable[str]
    """Selectors. If there are none, the goals are the objects named or classed `goal` or `exit`."""
    allow: FindingKind | Iterable[FindingKind]
    """Kinds that are not reported."""
    budget: int | None
    """The most states that the search may visit."""
