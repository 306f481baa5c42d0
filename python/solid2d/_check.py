"""Checking a level in one call."""

from __future__ import annotations

from typing import TYPE_CHECKING

from solid2d._core import Checker, Level
from solid2d._records.check import CheckOptions
from solid2d._records.generated import CheckReport

if TYPE_CHECKING:
    from typing_extensions import Unpack


def check_level(level: Level, **options: Unpack[CheckOptions]) -> CheckReport:
    """Finds the faults in a level, and whether its goals can be reached. CheckOptions lists the keywords."""
    checker = Checker(level, **options)
    # Between slices, Ctrl-C and other threads get their turn.
    while not checker.advance():
        pass
    return checker.report()
