"""What a world reports."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from solid2d._records.geometry import Cell

if TYPE_CHECKING:
    from solid2d._core import Body, Level, TileLayer, World
    from solid2d._records.generated import ColliderKind


@dataclass(frozen=True, slots=True)
class Collider:
    """Names a body or a tile, in every hit, event and query. World.properties() and rule() say more of it."""

    kind: ColliderKind
    body: Body | None
    tile_layer: TileLayer | None
    cell: Cell | None
    tile: int
    """The tile's id; 0 for a body."""

    @property
    def name(self) -> str:
        """The body's, or that of the tile's layer."""
        owner = self.body or self.tile_layer
        return owner.name if owner else ""

    @property
    def user_data(self) -> Any:
        """The body's; None for a tile."""
        return self.body.user_data if self.body else None


@dataclass(frozen=True, slots=True)
class AddedLevel:
    """A level in a world. `bodies` has what each of Level.objects became, or None if it has no collider."""

    id: tuple[int, int]
    bodies: list[Body | None]
    tile_layers: list[TileLayer]
    level: Level
    placement: dict[str, Any]
    """The keywords that add_level() was given."""
    _world: World = field(repr=False)


class Snapshot(bytes):
    """What World.save() returns. Unlike a copy of its bytes, it holds each Body, user_data and Level."""

    def __reduce__(self) -> tuple[type[bytes], tuple[bytes]]:
        return bytes, (bytes(self),)

    def __deepcopy__(self, memo: object) -> Snapshot:
        return self

    def __copy__(self) -> Snapshot:
        return self

    def __repr__(self) -> str:
        return f"<Snapshot of {len(self)} bytes>"
