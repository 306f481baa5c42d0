# Generated from python/bindings by "scripts/python stubs".
"""The compiled part of solid2d. Import its names from solid2d."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, final, overload

from numpy import bool_, float64
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Unpack

from solid2d._records.check import CheckOptions
from solid2d._records.compat import CollisionHit, CollisionInfo, CollisionResult
from solid2d._records.drawing import OverlayPath, OverlayStyle
from solid2d._records.generated import (
    BodyChange,
    BodyDef,
    BodyType,
    CheckReport,
    Collision,
    Direction,
    Event,
    Filter,
    Ghost,
    Ground,
    Hazards,
    Hit,
    Impact,
    JumpKind,
    LevelAdvice,
    LevelImage,
    LevelLayer,
    LevelObject,
    MoveFlags,
    Overlap,
    OverlayOptions,
    OverlayRole,
    Path,
    PathOptions,
    Penetration,
    Piece,
    PlacedShape,
    Rail,
    Response,
    RunnerMode,
    SortedBody,
    Sprite,
    TileDef,
    TileFlips,
    Unmatched,
    Zone,
)
from solid2d._records.geometry import Cell, Numbers, Points, Rect, Vec2
from solid2d._records.levels import FileSource, LevelOrigin, Properties
from solid2d._records.reports import AddedLevel, Collider, Snapshot
from solid2d._records.settings import Layers, Tunable, WallJump

def version() -> str:
    """The library's version, such as '1.2.3'."""

all_layers: int = 4294967295

max_coordinate: float = 8388608.0

max_speed: float = 1000000000.0

class World:
    """Bodies and tiles, and all that moves them or asks about them."""

    def __init__(
        self,
        level: Level | None = None,
        *,
        gravity: Numbers = (0, 0),
        up: Direction = "up",
        bounds: Numbers | None = None,
        layers: Iterable[str] = (),
    ) -> None:
        """
        A world, with this level added if one is given.

        `layers` names the bits of `layer` and `mask`, from the lowest. The first is the layer of whatever is given
        none, such as the level.
        """

    def layer_bits(self, layers: Layers) -> int:
        """
        The bits of a layer's name, or of several, for a Runner or a Navigator, which have no world.
        """

    def layer_names(self, bits: Layers = 4294967295) -> list[str]:
        """The names of these bits, such as a body's `layer` or `mask`."""

    def __repr__(self) -> str: ...
    @property
    def gravity(self) -> Vec2:
        """px/s², for dynamic bodies. A Runner has its own."""

    @gravity.setter
    def gravity(self, arg: Numbers, /) -> None: ...
    @property
    def up(self) -> Direction:
        """The way that floors face and runners jump."""

    @up.setter
    def up(self, arg: Direction, /) -> None: ...
    @property
    def bounds(self) -> Rect | None:
        """
        A character or dynamic body that leaves these raises 'out_of_bounds'. They block nothing.
        """

    @bounds.setter
    def bounds(self, bounds: Numbers | None) -> None: ...
    def move(self, body: Body, delta: Numbers, response: Response = "slide") -> MoveResult:
        """Sweeps a character, trigger or dynamic body by `delta` (px), at once."""

    def preview_move(self, body: Body, delta: Numbers, response: Response = "slide") -> MoveResult:
        """
        What move() would return, with pushable bodies taken as fixed. It changes nothing.
        """

    def step(self, dt: float) -> None:
        """
        Advances by `dt` seconds: moves kinematic and dynamic bodies, then publishes events and collisions.
        """

    @property
    def events(self) -> list[Event]:
        """Those of the last step and of the calls before it, in order of time."""

    @property
    def collisions(self) -> list[Collision]:
        """Those of the last step. Two movers are listed both ways round."""

    def on_collision(self, callback: Callable[[Collision], object] | None) -> None:
        """
        step() ends by calling this for each collision. It may do all but step() or restore().

        What it raises comes out of step(), which is then complete but for the remaining calls.
        """

    def save(self) -> Snapshot:
        """All state. Levels and tile layers are only named, by their content."""

    def restore(
        self, snapshot: bytes | bytearray | memoryview, *, levels: Iterable[Level] = (), allow_edited: bool = False
    ) -> list[Unmatched]:
        """
        Adds and removes bodies and levels to match. It takes levels from `levels`, and from the world.

        With `allow_edited`, a level may stand in for the one of its name, and the list says what it no longer has.
        """

    def hash(self) -> int:
        """A digest of what save() writes: equal hashes, equal futures."""

    def add(self, **body: Unpack[BodyDef]) -> Body:
        """Adds a body. It needs a `shape`; BodyDef lists the other keywords."""

    def remove(self, body: Body) -> None:
        """Removes the body, and the triggers that follow it."""

    def __contains__(self, body: object | None) -> bool: ...
    @property
    def bodies(self) -> list[Body]:
        """A new list of them all, in order of id."""

    def body(self, id: int) -> Body:
        """The body that has this `id`."""

    def find(self, name: str) -> Body:
        """
        The oldest body of this name. It looks at every body, so keep what it returns.
        """

    def add_tile_layer(
        self,
        cells: Iterable[Iterable[int]],
        *,
        tile_size: float | Numbers = 16.0,
        origin: Numbers = (0, 0),
        tiles: Iterable[TileDef] = (),
        name: str = "",
        layer: Layers = 1,
        mask: Layers = 4294967295,
    ) -> TileLayer:
        """
        Adds rows of tile ids. 0 is empty, and an id that `tiles` does not define is a solid cell.
        """

    def remove_tile_layer(self, layer: TileLayer) -> None:
        """Removes the layer and all its tiles."""

    def find_tile_layer(self, name: str) -> TileLayer:
        """The layer of this name, from a level or from add_tile_layer()."""

    def add_level(
        self,
        level: Level,
        offset: Numbers = (0, 0),
        *,
        layer: Layers = 1,
        mask: Layers = 4294967295,
        layer_by_name: Mapping[str, Layers] | None = None,
    ) -> AddedLevel:
        """
        Makes the level's colliders, and says which body each of its objects became.

        `layer_by_name` gives another `layer` to those on the level's layers of these names.
        """

    def remove_level(self, level: AddedLevel) -> None:
        """Removes the level's tile layers, and what is left of its bodies."""

    @property
    def levels(self) -> list[AddedLevel]:
        """Those that it holds now."""

    def query_point(self, point: Numbers, **filter: Unpack[Filter]) -> list[Collider]:
        """
        What is at the point, in order of id, bodies before tiles. A point on an edge is inside.
        """

    def query_box(self, box: Numbers, **filter: Unpack[Filter]) -> list[Collider]:
        """What overlaps the rectangle. Touching is not overlapping."""

    def query_shape(self, shape: Shape, position: Numbers, **filter: Unpack[Filter]) -> list[Overlap]:
        """What the shape would overlap there, and how deeply."""

    def query_outlines(self, box: Numbers, **filter: Unpack[Filter]) -> list[PlacedShape]:
        """The shapes of what query_box() finds."""

    def query_pairs(self) -> list[Collision]:
        """
        Every two bodies that interact and overlap now, once. Two solids are no pair.
        """

    def tile_at(self, point: Numbers) -> Collider | None:
        """
        The tile in the cell at this point, on the last layer that has one there.
        """

    def cast_ray(self, origin: Numbers, delta: Numbers, **filter: Unpack[Filter]) -> Hit | None:
        """
        The nearest hit from `origin` to `origin + delta`. A ray that starts inside a solid hits it at time 0.
        """

    def cast_shape(self, shape: Shape, origin: Numbers, delta: Numbers, **filter: Unpack[Filter]) -> Hit | None:
        """The first thing that the shape would hit on that way."""

    def properties(self, collider: Collider | Body) -> Properties:
        """Those of the tile, or of the level object that the body was made from."""

    def class_name(self, collider: Collider | Body) -> str:
        """That of the tile or the level object, or the name of an IntGrid value."""

    def rule(self, collider: Collider | Body) -> str:
        """Why a level made this a collider. Empty for what the game added."""

    def positions(self, bodies: Iterable[Body], out: NDArray[float64] | None = None) -> NDArray[float64]:
        """
        The bodies' positions, in an array of shape (n, 2): `out`, or a new one.
        """

    def velocities(self, bodies: Iterable[Body], out: NDArray[float64] | None = None) -> NDArray[float64]:
        """
        The bodies' velocities, in an array of shape (n, 2): `out`, or a new one.
        """

    def set_velocities(self, bodies: Iterable[Body], velocities: Points) -> None:
        """
        Sets them from an array of shape (n, 2). All is checked before anything is set.
        """

    def move_many(
        self, bodies: Iterable[Body], deltas: Points, response: Response = "slide"
    ) -> MoveFlags[NDArray[bool_]]:
        """
        move() for each body, by an array of shape (n, 2). All is checked before anything moves.
        """

    def cast_rays(self, origins: Points, deltas: Points, **filter: Unpack[Filter]) -> Hits:
        """cast_ray() for each row of two arrays of shape (n, 2)."""

    def cast_shapes(self, shape: Shape, origins: Points, deltas: Points, **filter: Unpack[Filter]) -> Hits:
        """cast_shape() for each row of two arrays of shape (n, 2)."""

@final
class Shape:
    """
    An immutable outline in px, relative to the position of whatever has it.
    """

    @overload
    @staticmethod
    def box(x: float, y: float, width: float, height: float) -> Shape:
        """An upright box, by its top left corner and its size."""

    @overload
    @staticmethod
    def box(rect: Numbers) -> Shape:
        """The same, from a Rect or any four numbers."""

    @staticmethod
    def footprint(width: float, height: float) -> Shape:
        """
        A box whose bottom centre is the position: where a character's feet are.
        """

    @staticmethod
    def sprite_footprint(sprite_size: Numbers, share: Numbers | None = None) -> Shape:
        """
        A box at the foot of a top-down sprite, with these shares of its size: (0.625, 0.25) if None.
        """

    @staticmethod
    def circle(radius: float, center: Numbers = (0, 0)) -> Shape:
        """All within `radius` of a point."""

    @staticmethod
    def capsule(start: Numbers, end: Numbers, radius: float) -> Shape:
        """All within `radius` of a line."""

    @staticmethod
    def segment(start: Numbers, end: Numbers) -> Shape:
        """A line with no width."""

    @staticmethod
    def polygon(points: Points) -> Shape:
        """A filled outline: convex or concave, of either winding."""

    @staticmethod
    def polyline(points: Points) -> Shape:
        """An open chain of segments."""

    @staticmethod
    def compound(parts: Iterable[Shape]) -> Shape:
        """Several shapes as one."""

    @property
    def bounds(self) -> Rect:
        """The rectangle around it."""

    @property
    def pieces(self) -> list[Piece]:
        """Its convex parts."""

    def __getstate__(self) -> list[tuple[list[tuple[float, float]], float]]: ...
    def __setstate__(self, state: list[tuple[list[tuple[float, float]], float]]) -> None: ...
    def __copy__(self) -> Shape: ...
    def __deepcopy__(self, arg: object, /) -> Shape: ...
    def __repr__(self) -> str: ...

def overlap(a: Shape, a_position: Numbers, b: Shape, b_position: Numbers) -> Penetration | None:
    """How to take `a` out of `b`. None if they are apart or only touch."""

def sweep(a: Shape, a_position: Numbers, delta: Numbers, b: Shape, b_position: Numbers) -> Impact | None:
    """
    Where `a`, moved by `delta`, first hits `b`. None if it misses or only grazes it.
    """

@final
class Level:
    """A level as its author saved it, in px. Level() is an empty one."""

    def __init__(self) -> None: ...
    @property
    def id(self) -> str:
        """An LDtk level's iid; otherwise empty."""

    @property
    def world(self) -> str:
        """The name of its world, in an LDtk project that has several."""

    @property
    def depth(self) -> int:
        """Its floor in an LDtk world. Levels at different depths may overlap."""

    @property
    def advice(self) -> LevelAdvice | None:
        """The rule that its first warning suggests, if any."""

    @property
    def runner(self) -> Runner | None:
        """A copy of the player's controller, if the rules file gives one."""

    @property
    def body(self) -> Shape | None:
        """The player's shape, if the rules file gives one."""

    @property
    def name(self) -> str:
        """
        An LDtk level's identifier; otherwise its file's name, without the extension.
        """

    @property
    def spawn(self) -> Vec2:
        """
        Where the player's feet go. A ValueError if no object is named or classed as a spawn.
        """

    @property
    def bounds(self) -> Rect:
        """The rectangle around it."""

    @property
    def tile_size(self) -> Vec2:
        """The size of a cell's box."""

    @property
    def properties(self) -> Properties:
        """Those of the map itself."""

    @property
    def objects(self) -> tuple[LevelObject, ...]:
        """Its objects or entities."""

    @property
    def warnings(self) -> list[str]:
        """What may be amiss in its files."""

    @property
    def layers(self) -> list[LevelLayer]:
        """From back to front, with groups flattened."""

    @property
    def images(self) -> list[LevelImage]:
        """What its sprites show."""

    @property
    def background_color(self) -> int | None:
        """0xRRGGBB, if the author chose one."""

    def sprites(self, view: Numbers | None = None) -> list[Sprite]:
        """
        The visible art that reaches into `view`, or into the level's bounds, from back to front.
        """

    def __reduce__(self) -> tuple[Any, ...]: ...
    def __copy__(self) -> Level: ...
    def __deepcopy__(self, arg: object, /) -> Level: ...
    def __repr__(self) -> str: ...

def load_levels(origin: LevelOrigin, data: bytes | None, files: FileSource | None) -> list[Level]: ...
def load_character(path: bytes, data: bytes | None) -> BodyDef: ...
def run_scene(path: bytes, data: bytes | None, files: FileSource | None) -> tuple[list[str], list[str]]: ...

@final
class MoveResult:
    """What one move did."""

    def __repr__(self) -> str: ...
    @property
    def collided(self) -> bool:
        """Something was hit. Standing on the ground is not a hit."""

    @property
    def hit_wall_x(self) -> bool:
        """Motion across the world's `up` was blocked."""

    @property
    def hit_wall_y(self) -> bool:
        """Motion along `up` was blocked. With gravity: the body landed."""

    @property
    def hit_ceiling(self) -> bool:
        """Upward motion was blocked."""

    @property
    def on_ground(self) -> bool:
        """The body ends on a walkable surface, and is not leaving it."""

    @property
    def stuck(self) -> bool:
        """
        It is inside a solid with no free place within its own size, and did not move.
        """

    @property
    def jumped(self) -> bool:
        """A jump began."""

    @property
    def landed(self) -> bool:
        """It came to the ground from the air or from a climb."""

    @property
    def wall_sliding(self) -> bool:
        """It is falling, and a wall that it presses limits the fall."""

    @property
    def wall_climbing(self) -> bool:
        """It clings to a wall."""

    @property
    def on_ladder(self) -> bool:
        """It holds a ladder."""

    @property
    def on_ledge(self) -> bool:
        """It hangs from a ledge."""

    @property
    def dashing(self) -> bool:
        """It dashed in this frame."""

    @property
    def position(self) -> Vec2:
        """px: where the body ends."""

    @property
    def slide_vector(self) -> Vec2 | None:
        """
        px: the part of the whole move that lay along the last surface slid on.
        """

    @property
    def remainder(self) -> Vec2:
        """px: what was left of the move when it was stopped."""

    @property
    def ground(self) -> Ground | None:
        """What the body stands on."""

    @property
    def jump_kind(self) -> JumpKind:
        """Of the jump that began."""

    @property
    def wall(self) -> int:
        """
        The side on which a runner with gravity touches a wall: -1, 1, or 0 for none.
        """

    @property
    def landing_speed(self) -> float:
        """px/s of fall with which it landed."""

    @property
    def hits(self) -> list[Hit]:
        """What was hit, earliest first."""

@final
class Body:
    """
    A body, made by World.add(). Every hit and event names it by this same object.
    """

    def __repr__(self) -> str: ...
    @property
    def id(self) -> int:
        """
        A number to keep in a file beside a snapshot. World.body() finds the body again, in any language.
        """

    @property
    def index(self) -> int:
        """With `generation`, its id in every language."""

    @property
    def generation(self) -> int:
        """Tells it from others that had its index."""

    @property
    def name(self) -> str:
        """Names it in errors and events. It can still be read after removal."""

    @name.setter
    def name(self, arg: str, /) -> None: ...
    @property
    def user_data(self) -> Any:
        """
        Any object of yours. It can still be read after removal. A number, a string or a bool is in snapshots.
        """

    @user_data.setter
    def user_data(self, value: Any | None) -> None: ...
    @property
    def parent(self) -> Body | None:
        """
        The body that this trigger follows, or the character that holds this dynamic body.
        Setting it leaves the body where it is.
        """

    @parent.setter
    def parent(self, value: Body | None) -> None: ...
    @property
    def object(self) -> LevelObject | None:
        """
        The level object that it was made from, if any. Such a body has the object's name, or else its class.
        """

    def describe(self) -> BodyDef:
        """The body as it is now: world.add(**body.describe()) makes its twin."""

    def change(self, **settings: Unpack[BodyChange]) -> None:
        """Sets several attributes at once."""

    @property
    def type(self) -> BodyType:
        """What moves it, and what it blocks."""

    @type.setter
    def type(self, arg: BodyType, /) -> None: ...
    @property
    def layer(self) -> int:
        """
        Bits. Two things interact when each one's `mask` has one of the other's.
        """

    @layer.setter
    def layer(self, arg: Layers, /) -> None: ...
    @property
    def mask(self) -> int:
        """The layers that it interacts with."""

    @mask.setter
    def mask(self, arg: Layers, /) -> None: ...
    @property
    def report_mask(self) -> int:
        """
        Layers that this body passes through and hears of, as if they were triggers, whatever the masks say.
        """

    @report_mask.setter
    def report_mask(self, arg: Layers, /) -> None: ...
    @property
    def one_way(self) -> bool:
        """
        Static and kinematic bodies: blocks only what comes from the side that `one_way_direction` points to.
        """

    @one_way.setter
    def one_way(self, arg: bool, /) -> None: ...
    @property
    def one_way_direction(self) -> Direction | None:
        """The world's `up` if None."""

    @one_way_direction.setter
    def one_way_direction(self, arg: Direction, /) -> None: ...
    @property
    def ladder(self) -> bool:
        """Static and kinematic bodies: blocks nothing, and runners can climb it."""

    @ladder.setter
    def ladder(self, arg: bool, /) -> None: ...
    @property
    def surface_velocity(self) -> Vec2:
        """px/s. Carries what stands on it: a conveyor."""

    @surface_velocity.setter
    def surface_velocity(self, arg: Numbers, /) -> None: ...
    @property
    def pushable(self) -> bool:
        """Dynamic bodies: characters shove it."""

    @pushable.setter
    def pushable(self, arg: bool, /) -> None: ...
    @property
    def gravity_scale(self) -> float:
        """Dynamic bodies: multiplies the world's gravity."""

    @gravity_scale.setter
    def gravity_scale(self, arg: float, /) -> None: ...
    @property
    def max_fall_speed(self) -> float:
        """Dynamic bodies: px/s along their gravity."""

    @max_fall_speed.setter
    def max_fall_speed(self, arg: float, /) -> None: ...
    @property
    def response(self) -> Response:
        """Dynamic bodies: what a hit on a solid does."""

    @response.setter
    def response(self, arg: Response, /) -> None: ...
    @property
    def sort_offset(self) -> float:
        """
        px from the bottom of the shape down to the baseline that y-sorting uses.
        """

    @sort_offset.setter
    def sort_offset(self, arg: float, /) -> None: ...
    @property
    def restitution(self) -> float | None:
        """
        Dynamic bodies: the share of its closing speed that a bounce gives back. If None, 1 with the response
        `bounce`, and else 0.
        """

    @restitution.setter
    def restitution(self, value: float | None | None) -> None: ...
    @property
    def friction(self) -> float:
        """
        Dynamic bodies: it slows by this times gravity on a floor, and holds on a slope of this tangent.
        """

    @friction.setter
    def friction(self, arg: float, /) -> None: ...
    @property
    def drag(self) -> float:
        """Dynamic bodies: per second. It coasts speed / drag px."""

    @drag.setter
    def drag(self, arg: float, /) -> None: ...
    @property
    def mass(self) -> float | None:
        """Dynamic bodies: two that both have one knock each other away."""

    @mass.setter
    def mass(self, value: float | None | None) -> None: ...
    @property
    def carries(self) -> bool:
        """Characters and dynamic bodies: what stands on it goes with it."""

    @carries.setter
    def carries(self, arg: bool, /) -> None: ...
    @property
    def grip(self) -> float:
        """
        Static and kinematic bodies: multiplies the friction and acceleration of what stands on it.
        """

    @grip.setter
    def grip(self, arg: float, /) -> None: ...
    @property
    def spring(self) -> float:
        """
        Static and kinematic bodies: px/s with which whatever lands on it leaves.
        """

    @spring.setter
    def spring(self, arg: float, /) -> None: ...
    @property
    def zone(self) -> Zone | None:
        """Triggers: wind, water or a belt."""

    @zone.setter
    def zone(self, value: Zone | None | None) -> None: ...
    @property
    def angle(self) -> float:
        """
        Solids and triggers: degrees that the shape is turned, clockwise about the position.
        """

    @angle.setter
    def angle(self, arg: float, /) -> None: ...
    @property
    def angular_velocity(self) -> float:
        """Kinematic bodies and triggers: degrees a second."""

    @angular_velocity.setter
    def angular_velocity(self, arg: float, /) -> None: ...
    @property
    def path(self) -> Rail | None:
        """Kinematic bodies and triggers: step() takes it along this."""

    @path.setter
    def path(self, value: Rail | None | None) -> None: ...
    @property
    def position(self) -> Vec2:
        """In px. It cannot be assigned to: move the body, or teleport() it."""

    def teleport(self, position: Numbers, velocity: Numbers | None = None) -> None:
        """
        Puts it there without sweeping: nothing on the way blocks it or hears of it. It keeps its velocity
        unless given one.
        """

    def move_to(self, position: Numbers) -> None:
        """
        The next step takes a kinematic body or a trigger there, in place of any path.
        """

    @property
    def velocity(self) -> Vec2:
        """
        px/s. step() moves dynamic bodies, kinematic ones and triggers by it; a Runner starts from it.
        """

    @velocity.setter
    def velocity(self, arg: Numbers, /) -> None: ...
    @property
    def bounds(self) -> Rect:
        """The rectangle around its shape, in the world."""

    @property
    def baseline(self) -> float:
        """
        The y at which it stands in a top-down picture: the bottom of its shape, plus `sort_offset`.
        """

    @property
    def ground(self) -> Ground | None:
        """None unless it is on a walkable surface and not leaving it."""

    @property
    def step_flags(self) -> MoveFlags[bool]:
        """
        The solids that a dynamic body met in the last step, as move() flags them.
        """

    def drop(self) -> bool:
        """
        Lets it through the one-way surface that it stands on, and says whether it stood on one.
        """

    def apply_impulse(self, velocity: Numbers) -> None:
        """
        A knock, in px/s. A dynamic body gains the velocity. A character's runner keeps it apart from its own,
        and lets it decay by impulse_drag; with gravity, its upward part is a launch.
        """

    def refill(self) -> None:
        """
        Gives a character its air jumps and air dashes back, as the ground does.
        """

    @property
    def shape(self) -> Shape:
        """Relative to its position. See set_shape()."""

    def fits(self, shape: Shape) -> bool:
        """
        Whether it could have this shape where it is, without being inside what blocks it.
        """

    def set_shape(self, shape: Shape) -> bool:
        """
        Gives it the shape if that fits, and says whether it did. Use it to crouch and to stand up.
        """

@final
class TileLayer:
    """A grid of tiles in a world."""

    @property
    def name(self) -> str:
        """The name of its tiles in events."""

    def set_tile(self, cell: Numbers, tile: int, flips: TileFlips | None = None) -> None:
        """
        Sets any (column, row), inside the first array or not. 0 empties it.

        Without `flips`, the tile that a level had there comes back as it was, and any other is not flipped.
        """

    def tile_flips(self, cell: Numbers) -> TileFlips:
        """How the tile at (column, row) lies in its cell."""

    def tile(self, cell: Numbers) -> int:
        """The id of the tile at (column, row), or 0."""

    def cell_at(self, point: Numbers) -> Cell:
        """The cell that holds this point of the world."""

    def __repr__(self) -> str: ...

@final
class Hits:
    """What many casts hit: as arrays, or by index as a Hit or None."""

    @property
    def hit(self) -> NDArray[bool_]:
        """Whether each cast hit anything."""

    @property
    def time(self) -> NDArray[float64]:
        """The share that was free; 1 for a miss."""

    @property
    def point(self) -> NDArray[float64]:
        """Of shape (n, 2)."""

    @property
    def normal(self) -> NDArray[float64]:
        """Of shape (n, 2)."""

    def __len__(self) -> int: ...
    def __getitem__(self, arg: int, /) -> Hit | None: ...
    def __iter__(self) -> Iterator[Hit | None]: ...
    def __repr__(self) -> str: ...

class Runner:
    """
    A character controller: plain settings, which many bodies can share.

    The constructor and the presets take any of its attributes as keywords.
    """

    def __init__(self, **tunables: Tunable) -> None: ...
    def __repr__(self) -> str: ...
    def __getstate__(self) -> dict[str, Tunable]: ...
    def __setstate__(self, arg: dict[str, Tunable], /) -> None: ...
    @staticmethod
    def platformer(**tunables: Tunable) -> Runner:
        """Running, jumping, slopes, steps and one-ways."""

    @staticmethod
    def topdown(**tunables: Tunable) -> Runner:
        """Slides along any wall."""

    @staticmethod
    def rpg(**tunables: Tunable) -> Runner:
        """All of a move or none, so grid steps stay on the grid."""

    @staticmethod
    def precision(**tunables: Tunable) -> Runner:
        """A platformer with all the game feel on, tuned for 16 px tiles."""

    @staticmethod
    def preset(name: str, **tunables: Tunable) -> Runner:
        """One of the four presets, by its name in any case."""

    @property
    def mode(self) -> RunnerMode:
        """How it moves: `slide` and `rpg` are top-down."""

    @mode.setter
    def mode(self, arg: RunnerMode, /) -> None: ...
    @property
    def gravity(self) -> float:
        """px/s²"""

    @gravity.setter
    def gravity(self, arg: float, /) -> None: ...
    @property
    def max_fall_speed(self) -> float:
        """px/s"""

    @max_fall_speed.setter
    def max_fall_speed(self, arg: float, /) -> None: ...
    @property
    def jump_strength(self) -> float:
        """px/s at take-off; negative is up."""

    @jump_strength.setter
    def jump_strength(self, arg: float, /) -> None: ...
    @property
    def horizontal_speed(self) -> float:
        """px/s at full input, in any direction when top-down."""

    @horizontal_speed.setter
    def horizontal_speed(self, arg: float, /) -> None: ...
    @property
    def step_height(self) -> float:
        """px of ledge that a walker steps up."""

    @step_height.setter
    def step_height(self, arg: float, /) -> None: ...
    @property
    def ground_snap_tolerance(self) -> float:
        """px of drop that a walker follows without leaving the ground."""

    @ground_snap_tolerance.setter
    def ground_snap_tolerance(self, arg: float, /) -> None: ...
    @property
    def max_walk_angle(self) -> float:
        """Degrees. Steeper faces are walls."""

    @max_walk_angle.setter
    def max_walk_angle(self, arg: float, /) -> None: ...
    @property
    def slope_slide(self) -> bool:
        """In `slide` mode; false moves along x and then y."""

    @slope_slide.setter
    def slope_slide(self, arg: bool, /) -> None: ...
    @property
    def auto_jump(self) -> bool:
        """A held button jumps again on landing."""

    @auto_jump.setter
    def auto_jump(self, arg: bool, /) -> None: ...
    @property
    def coyote_time(self) -> float:
        """Seconds after leaving the ground in which a fresh press still jumps."""

    @coyote_time.setter
    def coyote_time(self, arg: float, /) -> None: ...
    @property
    def jump_buffer(self) -> float:
        """Seconds before landing in which a press still counts."""

    @jump_buffer.setter
    def jump_buffer(self, arg: float, /) -> None: ...
    @property
    def jump_cut(self) -> float:
        """Share of upward speed lost on release, 0 to 1."""

    @jump_cut.setter
    def jump_cut(self, arg: float, /) -> None: ...
    @property
    def air_jumps(self) -> int:
        """Extra jumps, refilled by the ground."""

    @air_jumps.setter
    def air_jumps(self, arg: int, /) -> None: ...
    @property
    def corner_correction(self) -> float:
        """
        Most px of nudge round a ceiling's corner or into a doorway or a shaft.
        """

    @corner_correction.setter
    def corner_correction(self, arg: float, /) -> None: ...
    @property
    def wall_slide_speed(self) -> float:
        """px/s of fall while pressing a wall; 0 is off."""

    @wall_slide_speed.setter
    def wall_slide_speed(self, arg: float, /) -> None: ...
    @property
    def wall_jump(self) -> WallJump:
        """px/s away from the wall and up; zero for both is off."""

    @wall_jump.setter
    def wall_jump(self, arg: Numbers, /) -> None: ...
    @property
    def acceleration(self) -> float:
        """px/s² on the ground and top-down; 0 is instant."""

    @acceleration.setter
    def acceleration(self, arg: float, /) -> None: ...
    @property
    def air_acceleration(self) -> float:
        """px/s²; 0 is instant."""

    @air_acceleration.setter
    def air_acceleration(self, arg: float, /) -> None: ...
    @property
    def climb_speed(self) -> float:
        """px/s on ladders; 0 ignores them."""

    @climb_speed.setter
    def climb_speed(self, arg: float, /) -> None: ...
    @property
    def platform_momentum(self) -> bool:
        """Keeps a platform's velocity from leaving it until landing."""

    @platform_momentum.setter
    def platform_momentum(self, arg: bool, /) -> None: ...
    @property
    def exact_arcs(self) -> bool:
        """Makes a jump's height the same at any frame rate."""

    @exact_arcs.setter
    def exact_arcs(self, arg: bool, /) -> None: ...
    @property
    def deceleration(self) -> float | None:
        """px/s² of slowing down, if not `acceleration`; 0 is instant."""

    @deceleration.setter
    def deceleration(self, value: float | None | None) -> None: ...
    @property
    def fall_gravity_scale(self) -> float:
        """Multiplies gravity on the way down."""

    @fall_gravity_scale.setter
    def fall_gravity_scale(self, arg: float, /) -> None: ...
    @property
    def wall_coyote_time(self) -> float:
        """Seconds after leaving a wall in which a press still jumps off it."""

    @wall_coyote_time.setter
    def wall_coyote_time(self, arg: float, /) -> None: ...
    @property
    def wall_jump_lock(self) -> float:
        """Seconds after a wall jump in which input cannot cancel the speed away."""

    @wall_jump_lock.setter
    def wall_jump_lock(self, arg: float, /) -> None: ...
    @property
    def wall_mask(self) -> int:
        """The layers that count as walls to slide down, jump off and hold."""

    @wall_mask.setter
    def wall_mask(self, arg: int, /) -> None: ...
    @property
    def wall_climb_speed(self) -> float:
        """px/s on a wall while `grab` is held; 0 is off."""

    @wall_climb_speed.setter
    def wall_climb_speed(self, arg: float, /) -> None: ...
    @property
    def ledge_grab(self) -> bool:
        """A falling body that presses toward a wall hangs from its top."""

    @ledge_grab.setter
    def ledge_grab(self, arg: bool, /) -> None: ...
    @property
    def dash_speed(self) -> float:
        """px/s; 0 is off."""

    @dash_speed.setter
    def dash_speed(self, arg: float, /) -> None: ...
    @property
    def dash_time(self) -> float:
        """Seconds that a dash lasts."""

    @dash_time.setter
    def dash_time(self, arg: float, /) -> None: ...
    @property
    def air_dashes(self) -> int:
        """Dashes that may start in the air, refilled by the ground."""

    @air_dashes.setter
    def air_dashes(self, arg: int, /) -> None: ...
    @property
    def impulse_drag(self) -> float:
        """Per second: a knock carries its speed divided by this."""

    @impulse_drag.setter
    def impulse_drag(self, arg: float, /) -> None: ...
    @property
    def strict(self) -> bool:
        """Makes warnings errors."""

    @strict.setter
    def strict(self, arg: bool, /) -> None: ...
    @property
    def preset_mode(self) -> RunnerMode | None:
        """Set by the presets, so that validate() can warn of a changed mode."""

    @preset_mode.setter
    def preset_mode(self, value: RunnerMode | None | None) -> None: ...
    def move(
        self,
        world: World,
        body: Body,
        dt: float,
        *,
        input_x: float = 0.0,
        input_y: float = 0.0,
        jump: bool = False,
        displacement: Numbers | None = None,
        velocity: Numbers | None = None,
        dash: bool = False,
        grab: bool = False,
        drop: bool = False,
        acceleration: Numbers = (0, 0),
        gravity_scale: float = 1.0,
        control: float = 1.0,
    ) -> MoveResult:
        """
        Moves a character through `dt` seconds.

        `input_x`: -1 to 1. Right, or down the screen if the world's `up` is left or right.
        `input_y`: -1 (up) to 1 (down). Walks in the top-down modes and climbs ladders in `platformer`.
        `jump`: Whether the button is down.
        `displacement`: px. In the top-down modes, the move to make in place of input.
        `velocity`: px/s. Taken as it is, in place of gravity, input and jump.
        `dash`: Whether the button is down. A press starts a dash.
        `grab`: Whether the button is down. It holds on to a wall.
        `drop`: Falls through the one-way underfoot.
        `acceleration`: px/s² of the game's own: a jetpack or a magnet.
        `gravity_scale`: Multiplies the runner's gravity.
        `control`: 0 to 1. Multiplies `input_x` and `input_y`, and at 0 the buttons do nothing: a stun.
        """

    def preview_move(
        self,
        world: World,
        body: Body,
        dt: float,
        *,
        input_x: float = 0.0,
        input_y: float = 0.0,
        jump: bool = False,
        displacement: Numbers | None = None,
        velocity: Numbers | None = None,
        dash: bool = False,
        grab: bool = False,
        drop: bool = False,
        acceleration: Numbers = (0, 0),
        gravity_scale: float = 1.0,
        control: float = 1.0,
    ) -> MoveResult:
        """
        What move() would return, with pushable bodies taken as fixed. It changes nothing.

        `input_x`: -1 to 1. Right, or down the screen if the world's `up` is left or right.
        `input_y`: -1 (up) to 1 (down). Walks in the top-down modes and climbs ladders in `platformer`.
        `jump`: Whether the button is down.
        `displacement`: px. In the top-down modes, the move to make in place of input.
        `velocity`: px/s. Taken as it is, in place of gravity, input and jump.
        `dash`: Whether the button is down. A press starts a dash.
        `grab`: Whether the button is down. It holds on to a wall.
        `drop`: Falls through the one-way underfoot.
        `acceleration`: px/s² of the game's own: a jetpack or a magnet.
        `gravity_scale`: Multiplies the runner's gravity.
        `control`: 0 to 1. Multiplies `input_x` and `input_y`, and at 0 the buttons do nothing: a stun.
        """

    def move_many(
        self,
        world: World,
        bodies: Iterable[Body],
        dt: float,
        *,
        input_x: ArrayLike = 0.0,
        input_y: ArrayLike = 0.0,
        jump: ArrayLike = False,
        displacement: Points | None = None,
        velocity: Points | None = None,
        dash: ArrayLike = False,
        grab: ArrayLike = False,
        drop: ArrayLike = False,
        acceleration: Points | None = None,
        gravity_scale: ArrayLike = 1.0,
        control: ArrayLike = 1.0,
    ) -> MoveFlags[NDArray[bool_]]:
        """
        move() for many bodies, all checked before any moves. Each input is an array, or one value for all.
        """

    def set_jump(self, height: float, time_to_apex: float) -> None:
        """
        Sets gravity, jump_strength and exact_arcs for a jump of these px and seconds.
        """

    def validate(self) -> list[str]:
        """
        Returns the warnings, or raises one ValueError that lists all that is wrong.
        """

class FixedStep:
    """Makes a game the same at any display rate."""

    def __init__(self, dt: float = 0.016666666666666666, max_steps: int = 8) -> None:
        """
        Steps of `dt` seconds. Time beyond `max_steps` in one advance(), as after a pause, is dropped.
        """

    def advance(self, world: World, elapsed: float, buttons: int, update: Callable[[float, int], object]) -> int:
        """
        Lets `elapsed` seconds pass, and returns the number of steps.

        For each it calls `update(dt, buttons)`, where the game makes its moves, and then world.step(dt).
        `buttons` has a bit for each button that is down; a press is held until a step has seen it.
        """

    def position(self, world: World, body: Body) -> Vec2:
        """
        Where to draw the body: between its last two positions. A teleport is not smoothed.
        """

    @property
    def pressed(self) -> int:
        """Inside `update`: the buttons that went down since the last step."""

    @property
    def alpha(self) -> float:
        """
        How far the display is from the last step toward the next, from 0 to 1.
        """

    @property
    def events(self) -> list[Event]:
        """
        Those of all the steps of the last advance(), for sounds and sparks. Rules that must not depend on the
        display rate read world.events at the top of `update`.
        """

    @property
    def collisions(self) -> list[Collision]:
        """The same for collisions. Read them before the world steps again."""

    def __repr__(self) -> str: ...

class Navigator:
    """
    Finds the way for one shape, from above or the side, among tiles and static and kinematic bodies.
    It follows the world's changes by itself.
    """

    def __init__(self, shape: Shape, hazards: Hazards | None = None, **filter: Unpack[Filter]) -> None:
        """
        The filter chooses what is in the way, as it does for World.cast_shape().
        """

    @staticmethod
    def for_body(world: World, body: Body, hazards: Hazards | None = None) -> Navigator:
        """For the shape that this body has now, and for what blocks it."""

    @overload
    def find_path(self, world: World, start: Numbers, goal: Numbers, **options: Unpack[PathOptions]) -> Path:
        """
        A way within 1% of the shortest: to the goal, or else to the nearest place that can be reached.
        """

    @overload
    def find_path(
        self, world: World, start: Numbers, goal: Numbers, runner: Runner, dt: float, **options: Unpack[PathOptions]
    ) -> Path:
        """
        The way that steer() would take a body with this runner. A platformer's has a point for each frame.
        """

    @overload
    def steer(self, world: World, body: Body, target: Numbers, runner: Runner, dt: float) -> dict[str, Any]:
        """
        The keywords with which the runner's move() takes the body toward `target`, and to rest on it.
        """

    @overload
    def steer(self, world: World, body: Body, target: Numbers, speed: float, dt: float) -> Vec2:
        """The same as a velocity of at most `speed` px/s, for a dynamic body."""

    @overload
    def steer_many(
        self, world: World, bodies: Iterable[Body], target: Numbers, runner: Runner, dt: float
    ) -> dict[str, Any]:
        """
        The keywords for Runner.move_many(). One search serves all the top-down bodies.
        """

    @overload
    def steer_many(
        self, world: World, bodies: Iterable[Body], target: Numbers, speed: float, dt: float
    ) -> NDArray[float64]:
        """The velocities for World.set_velocities()."""

    def can_see(self, world: World, a: Body, b: Body) -> bool:
        """
        Whether a ray from the middle of one body reaches the middle of the other. Only solids hide anything.
        """

    def __repr__(self) -> str: ...

class Checker:
    """
    A check of a level that is done in slices, so that an editor or a game stays responsive.
    To cancel it, drop it.
    """

    def __init__(self, level: Level, **options: Unpack[CheckOptions]) -> None: ...
    def advance(self, states: int = 1000) -> bool:
        """
        Makes one check of the art, or searches about this many states, and returns whether all is done.
        """

    def report(self) -> CheckReport:
        """What has been found so far."""

    @property
    def states(self) -> int:
        """How many states the search has visited so far."""

    def __repr__(self) -> str: ...

def check_program(words: list[bytes], folder: bytes, output: Any) -> int: ...

class Overlay:
    """Lines and convex polygons that show a world, for any renderer."""

    def __init__(self) -> None: ...
    def build(self, world: World, **options: Unpack[OverlayOptions]) -> None:
        """Replaces the paths with those of the world as it is now."""

    @property
    def paths(self) -> list[OverlayPath]:
        """In world px, to be drawn in order."""

    def __repr__(self) -> str: ...

def overlay_styles() -> dict[OverlayRole, OverlayStyle]:
    """The label and colour of each role."""

def overlay_style(role: OverlayRole) -> OverlayStyle:
    """The label and colour of one role."""

def find_ghosts(
    world: World, pictures: Iterable[Numbers], walker: Body | None = None, **filter: Unpack[Filter]
) -> list[Ghost]:
    """
    Of the rectangles of sprites that are meant to be solid, those that would not stop the walker, or a
    body with the filter's `mask` and `layer`.
    """

def y_sort(world: World, bodies: Iterable[Body]) -> list[SortedBody]:
    """
    The bodies in the order to draw them, from back to front. Those on one baseline keep their order.
    """

def check_collision(obj_a: Any, obj_b: Any) -> CollisionHit | None:
    """
    The overlap of two objects that interact; None if they only touch.
    Of `collision_shapes`, the deepest counts.
    """

def hits_of(obj: Any, others: Iterable[Any], first_only: bool) -> list[CollisionHit]: ...
def hits_among(objects: Iterable[Any]) -> list[CollisionHit]: ...
def rect_vs_rect(r1_bounds: Numbers, r2_bounds: Numbers) -> CollisionInfo | None:
    """
    None if they are apart. The normal is from the first toward the second, and touching counts.
    """

def rect_vs_circle(rect_bounds: Numbers, circle_center: Numbers, circle_radius: float) -> CollisionInfo | None:
    """
    None if they are apart. The normal is from the first toward the second, and touching counts.
    """

def circle_vs_circle(
    c1_center: Numbers, c1_radius: float, c2_center: Numbers, c2_radius: float
) -> CollisionInfo | None:
    """
    None if they are apart. The normal is from the first toward the second, and touching counts.
    """

def polygon_vs_rect(poly_vertices: Points, rect_bounds: Numbers) -> CollisionInfo | None:
    """
    None if they are apart. The normal is from the first toward the second, and touching counts.
    """

def polygon_vs_circle(poly_vertices: Points, circle_center: Numbers, circle_radius: float) -> CollisionInfo | None:
    """
    None if they are apart. The normal is from the first toward the second, and touching counts.
    """

def polygon_vs_polygon(p1_vertices: Points, p2_vertices: Points) -> CollisionInfo | None:
    """
    None if they are apart. The normal is from the first toward the second, and touching counts.
    """

def capsule_vs_rect(cap_p1: Numbers, cap_p2: Numbers, cap_radius: float, rect_bounds: Numbers) -> CollisionInfo | None:
    """
    None if they are apart. The normal is from the first toward the second, and touching counts.
    """

def capsule_vs_circle(
    cap_p1: Numbers, cap_p2: Numbers, cap_radius: float, circle_center: Numbers, circle_radius: float
) -> CollisionInfo | None:
    """
    None if they are apart. The normal is from the first toward the second, and touching counts.
    """

def capsule_vs_polygon(
    cap_p1: Numbers, cap_p2: Numbers, cap_radius: float, poly_vertices: Points
) -> CollisionInfo | None:
    """
    None if they are apart. The normal is from the first toward the second, and touching counts.
    """

def capsule_vs_capsule(
    p1: Numbers, p2: Numbers, r1: float, q1: Numbers, q2: Numbers, r2: float
) -> CollisionInfo | None:
    """
    None if they are apart. The normal is from the first toward the second, and touching counts.
    """

def rect_polygon_collision(rect_x: float, rect_y: float, rect_w: float, rect_h: float, vertices: Points) -> bool:
    """Whether they overlap. The polygon's vertices are in the world."""

def circle_polygon_collision(center: Numbers, radius: float, vertices: Points) -> bool:
    """Whether they overlap. The polygon's vertices are in the world."""

def check_sprite_polygon_collision(sprite: Any, polygon: Any) -> bool:
    """Whether they overlap. The polygon's vertices are in the world."""

def rect_vs_tilemap(
    left: float,
    top: float,
    right: float,
    bottom: float,
    tile_map: Any,
    tileset_collision: Any | None,
    tile_size: Numbers,
    render_scale: float = 1.0,
) -> bool:
    """Whether the rectangle overlaps any tile's polygon, one-way or not."""

def tile_polygons(
    runner: Any,
    tileset: Any | None,
    tile_map: Any | None,
    world: Any | None,
    bounds: Numbers,
    margin: int,
    polygon_type: Any,
) -> list[Any]: ...
def displace(
    runner: Any,
    sprite: Any,
    tileset: Any | None,
    tile_map: Any | None,
    world: Any | None,
    delta_x: float,
    delta_y: float,
    is_rpg: bool,
    slope_slide: Any | None,
) -> CollisionResult: ...
def fall(
    runner: Any,
    sprite: Any,
    tileset: Any | None,
    tile_map: Any | None,
    world: Any | None,
    dt: float,
    input_x: float,
    jump: Any | None,
    velocity: Any | None,
    is_grounded: bool,
    snaps: bool,
    ride: Any | None,
) -> tuple[CollisionResult, Any]: ...
