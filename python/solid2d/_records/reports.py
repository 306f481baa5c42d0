"""What a world reports."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from solid2d._records.geometry import Cell, Vec2
from solid2d._records.settings import ColliderKind, Direction

if TYPE_CHECKING:
    from solid2d._core import Body, Shape, TileLayer, World

EventKind = Literal["enter", "exit", "crush", "out_of_bounds"]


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
class Hit:
    """`time` is the share of the move or cast before the hit. `normal` points from the collider to the mover."""

    time: float
    point: Vec2
    normal: Vec2
    collider: Collider


@dataclass(frozen=True, slots=True)
class Ground:
    """What a body stands on."""

    normal: Vec2
    collider: Collider


Flag = TypeVar("Flag")


@dataclass(frozen=True, slots=True)
class MoveFlags(Generic[Flag]):
    """The flags of a MoveResult. For a batch of moves, each is an array."""

    collided: Flag
    hit_wall_x: Flag
    hit_wall_y: Flag
    hit_ceiling: Flag
    on_ground: Flag
    stuck: Flag


@dataclass(frozen=True, slots=True)
class Overlap:
    """Moving the shape that was asked about by `normal * depth` takes it out of the collider."""

    normal: Vec2
    depth: float
    collider: Collider


@dataclass(frozen=True, slots=True)
class PlacedShape:
    """A collider's shape, and where it is."""

    shape: Shape
    position: Vec2
    collider: Collider
    one_way_direction: Direction


@dataclass(frozen=True, slots=True)
class Collision:
    """Two things that hit each other or overlap. `a` is a body, and `normal` points from `b` to it."""

    a: Collider
    b: Collider
    normal: Vec2


@dataclass(frozen=True, slots=True)
class Event:
    """`a` is a body. `b` is the trigger or the crushing solid, and of kind 'none' for 'out_of_bounds'."""

    kind: EventKind
    a: Collider
    b: Collider
    a_name: str
    b_name: str


@dataclass(frozen=True, slots=True)
class AddedLevel:
    """A level in a world. `bodies` has what each of Level.objects became, or None if it has no collider."""

    id: tuple[int, int]
    bodies: list[Body | None]
    tile_layers: list[TileLayer]
    _world: World = field(repr=False)


class Snapshot(bytes):
    """What World.save() returns. It also holds each Body and its user_data, which a copy of its bytes does not."""

    def __reduce__(self) -> tuple[type[bytes], tuple[bytes]]:
        return bytes, (bytes(self),)

    def __deepcopy__(self, memo: object) -> Snapshot:
        return self

    def __copy__(self) -> Snapshot:
        return self

    def __repr__(self) -> str:
        return f"<Snapshot of {len(self)} bytes>"
