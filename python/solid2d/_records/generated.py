"""Generated from include/solid2d by `make generate`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal, TypedDict, TypeVar

from solid2d._records.geometry import Cell, Numbers, Rect, Vec2
from solid2d._records.levels import Properties
from solid2d._records.reports import Collider
from solid2d._records.settings import Layers

if TYPE_CHECKING:
    from solid2d._core import Body, Shape

Flag = TypeVar("Flag")

Direction = Literal["up", "down", "left", "right"]
"""A direction on the screen."""
BodyType = Literal["none", "static", "kinematic", "dynamic", "character", "trigger"]
"""What moves a body, and what it blocks.
'none': Ignored altogether.
'static': Blocks, and never moves.
'kinematic': Moves by its velocity or path in step(); blocks, carries and pushes.
'dynamic': Moves by gravity and velocity in step(); blocks characters and keeps apart from other dynamics.
'character': Moved by the game, with move() or a Runner; blocks and is blocked.
'trigger': Blocks nothing, and reports what enters and leaves it.
"""
Response = Literal["slide", "per_axis", "stop", "bounce"]
"""What becomes of the rest of a move after a hit.
'slide': It goes on along the surface.
'per_axis': The move is made along x and then along y, and each part stops at its hit.
'stop': It is dropped.
'bounce': It is mirrored, without loss.
"""
RailMode = Literal["ping_pong", "loop", "once"]
"""What a body does at the last point of its rail.
'ping_pong': It goes back the way that it came, and so on for ever.
'loop': It goes on to the first point, and round again.
'once': It stays there.
"""
ColliderKind = Literal["none", "solid", "one_way", "ladder", "trigger"]
JumpKind = Literal["none", "ground", "wall", "air", "ladder", "ledge", "swim"]
"""What a jump was made from.
'none': There was no jump.
'ground': Also in coyote time.
'wall': Off a wall, or up one that was being climbed.
'air': One of the `air_jumps`.
'ladder': Off a ladder.
'ledge': From hanging.
'swim': A stroke in a zone that has `swim`.
"""
EventKind = Literal["enter", "exit", "crush", "out_of_bounds"]
"""'enter': `a` began to overlap `b`, which is a trigger or on a layer in a's report_mask.
'exit': It ceased to. Every enter gets exactly one exit, also when either is removed.
'crush': The kinematic body `b` stopped so as not to squeeze `a`.
'out_of_bounds': `a` is now wholly outside the world's bounds. There is no `b`.
"""
RunnerMode = Literal["slide", "rpg", "grounded", "platformer"]
"""'slide': Top-down. Slides along any wall; one-ways are solid.
'rpg': Top-down. All of a move or none, so grid steps stay on the grid; one-ways are solid.
'grounded': Gravity and the body's velocity, with no input, jump or step-up: crates and enemies.
'platformer': Running, jumping, slopes, steps, one-ways and ladders.
"""
LayerKind = Literal["tiles", "values", "objects", "image"]
"""'values': An LDtk IntGrid. Its auto-layer tiles follow as a `tiles` layer of the same name."""
FindingKind = Literal[
    "ghost",
    "invisible_wall",
    "gap",
    "spawn_in_solid",
    "leak",
    "unreachable",
    "trap",
    "lip",
    "canopy",
    "no_floor",
    "spawn_in_hazard",
]
"""What a check can find.
'ghost': Art that is solid elsewhere has no collider here.
'invisible_wall': A collider is under no art that looks solid.
'gap': A tile that is never solid interrupts a run of tiles that are.
'leak': The wall round a top-down map has a hole in it.
'unreachable': A goal is impossible.
'trap': The player can get into a place from which no goal can be reached.
'lip': A floor has a step or a crack of less than a pixel.
'canopy': A tall prop is solid from foot to crown.
'no_floor': From the spawn, the body falls through drawn tiles and out of the map.
'spawn_in_hazard': At the spawn, the body touches lava, spikes or the like.
"""
Severity = Literal["warning", "error"]
GoalStatus = Literal["reached", "impossible", "unknown"]
"""Whether the player can get to a goal.
'reached': Inputs were found that lead there, and a world has replayed them.
'impossible': Not even a much better player could get there.
'unknown': Neither. The notes say why.
"""
GhostReason = Literal["no_collider", "only_trigger", "masked_out"]
"""'no_collider': Nothing is there.
'only_trigger': What is there is a trigger or a ladder, and blocks nothing.
'masked_out': A solid is there, but its layer or mask does not meet the filter's.
"""
OverlayRole = Literal[
    "solid",
    "one_way",
    "ladder",
    "trigger",
    "kinematic",
    "dynamic",
    "character",
    "inactive",
    "contact",
    "velocity",
    "baseline",
    "ghost",
    "route",
]
"""What a path shows. The value is its index in overlay_styles().
'solid': A solid tile or a static body.
'one_way': With arrows in the direction that it lets things through.
'ladder': With rungs.
'inactive': A body of type `none`.
'contact': A diamond where two things touch, and a line along the normal.
'velocity': An arrow from the body's middle.
'ghost': A crossed rectangle.
'route': A line with an arrowhead at its end.
"""


class Zone(TypedDict, total=False):
    """What a trigger does to the runners and dynamic bodies in it, by the share of their bounds that it holds."""

    current: Numbers
    """px/s added to their motion: wind, a river, a top-down belt."""
    gravity_scale: float
    """Negative makes them float. By default `1`."""
    drag: float
    """Per second."""
    swim: bool
    """A runner may jump at any time."""


class Rail(TypedDict, total=False):
    """The path of a lift or a saw. A body that is not at the first point begins by going there."""

    points: Iterable[Numbers]
    """px: places of the body, measured as its `position` is."""
    speed: float
    """px/s. At 0 it pauses. By default `60`."""
    mode: RailMode
    """What it does at the last point. By default `ping_pong`."""
    wait: float
    """Seconds, on arriving at each end. A loop has one, its first point."""


class BodyChange(TypedDict, total=False):
    """The fields of a BodyDef that World.change() alters. Those left out stay as they are."""

    type: BodyType
    """What moves it, and what it blocks. By default `static`."""
    name: str
    """Names it in errors and events."""
    user_data: Any
    """Any object."""
    layer: Layers
    """Bits. Two things interact when each one's `mask` has one of the other's. By default `1`."""
    mask: Layers
    """The layers that it interacts with. By default `all_layers`."""
    report_mask: Layers
    """Layers that this body passes through and hears of, as if they were triggers, whatever the masks say."""
    one_way: bool
    """Static and kinematic bodies: blocks only what comes from the side that `one_way_direction` points to."""
    one_way_direction: Direction | None
    """The world's `up` if None."""
    ladder: bool
    """Static and kinematic bodies: blocks nothing, and runners can climb it."""
    surface_velocity: Numbers
    """px/s. Carries what stands on it: a conveyor."""
    pushable: bool
    """Dynamic bodies: characters shove it."""
    gravity_scale: float
    """Dynamic bodies: multiplies the world's gravity. By default `1`."""
    max_fall_speed: float
    """Dynamic bodies: px/s along their gravity. By default `max_speed`."""
    response: Response
    """Dynamic bodies: what a hit on a solid does. By default `slide`."""
    sort_offset: float
    """px from the bottom of the shape down to the baseline that y-sorting uses."""
    restitution: float | None
    """Dynamic bodies: the share of its closing speed that a bounce gives back. If None, 1 with the response
    `bounce`, and else 0.
    """
    friction: float
    """Dynamic bodies: it slows by this times gravity on a floor, and holds on a slope of this tangent."""
    drag: float
    """Dynamic bodies: per second. It coasts speed / drag px."""
    mass: float | None
    """Dynamic bodies: two that both have one knock each other away."""
    carries: bool
    """Characters and dynamic bodies: what stands on it goes with it. By default `true`."""
    grip: float
    """Static and kinematic bodies: multiplies the friction and acceleration of what stands on it. By default `1`."""
    spring: float
    """Static and kinematic bodies: px/s with which whatever lands on it leaves."""
    zone: Zone | None
    """Triggers: wind, water or a belt."""
    angle: float
    """Solids and triggers: degrees that the shape is turned, clockwise about the position."""
    angular_velocity: float
    """Kinematic bodies and triggers: degrees a second."""
    path: Rail | None
    """Kinematic bodies and triggers: step() takes it along this."""


class BodyDef(BodyChange, total=False):
    """A body to add to a world."""

    position: Numbers
    """px: in the world, or from the `parent` if there is one."""
    shape: Shape
    """Relative to its position."""
    velocity: Numbers
    """px/s"""
    parent: Body | None
    """For a trigger, a body to follow and be removed with. For a dynamic body, a character that holds it."""


@dataclass(frozen=True, slots=True)
class TileDef:
    """What one tile id means in a layer made from an array."""

    id: int
    kind: ColliderKind = "solid"
    shape: Shape | None = None
    """From the cell's top left; the whole cell if None."""
    one_way_direction: Direction | None = None
    """The world's `up` if None."""
    trigger_per_cell: bool = False
    """Each cell is a trigger (coins), not all together (lava)."""
    properties: Mapping[str, bool | float | str] = field(default_factory=dict)
    grip: float = 1.0
    """Solids and one-ways: multiplies the friction and acceleration of what stands on it."""
    spring: float = 0.0
    """Solids and one-ways: px/s with which whatever lands on it leaves."""
    surface_velocity: Numbers = (0, 0)
    """Solids and one-ways: px/s. Carries what stands on it."""
    zone: Zone | None = None
    """Triggers: wind, water or a belt."""


class Filter(TypedDict, total=False):
    """Narrows a query."""

    mask: Layers
    """Finds only what has one of these layers. By default `all_layers`."""
    layer: Layers | None
    """...and, if this is given, whose mask has one of these."""
    ignore: Body | None
    triggers: bool | None
    """Whether triggers and ladders count. If None they do in queries, and casts pass through them unless `mask`
    names only layers on which the world has nothing that blocks.
    """
    bodies: bool
    """By default `true`."""
    tiles: bool
    """By default `true`."""


class OverlayOptions(TypedDict, total=False):
    """What an overlay shows."""

    view: Numbers | None
    """Only what reaches into this is shown. Everything, if None."""
    scale: float
    """Screen pixels to a world pixel. Sets the size of marks and the detail of curves. By default `1`."""
    colliders: bool
    """By default `true`."""
    contacts: bool
    """By default `true`."""
    velocities: bool
    """By default `true`."""
    baselines: bool
    """Useful in top-down games."""
    velocity_time: float
    """Seconds. An arrow ends where its body would be after this long. By default `0.15`."""
    ghosts: Iterable[Ghost]
    routes: Iterable[Iterable[Numbers]]
    """The points of paths that a Navigator found."""


class Hazards(TypedDict, total=False):
    """What a navigator keeps out of, although it blocks nothing: pits and lava. A trigger with a parent is never a
    hazard.
    """

    mask: int
    """Triggers and trigger tiles that have one of these layers."""
    tiles: Iterable[int]
    """Trigger tiles with these ids, on any layer."""
    of_levels: bool
    """What levels call spikes, lava and the like, and what their `hazard` selectors pick. By default `true`."""


class PathOptions(TypedDict, total=False):
    """Limits on one search."""

    budget: int | None
    """The most steps that the search may take, of which each looks round one corner, or tries a platformer's moves
    from one place. There is no limit if None.
    """


@dataclass(frozen=True, slots=True)
class Piece:
    """A convex part of a shape: all that lies within `radius` of one point, of a line or of a convex polygon."""

    points: list[Vec2]
    radius: float


@dataclass(frozen=True, slots=True)
class Penetration:
    """Moving the first shape by `normal * depth` takes it out of the second; for shapes of several pieces, out of
    the piece that it is deepest in.
    """

    normal: Vec2
    depth: float
    """px"""


@dataclass(frozen=True, slots=True)
class Impact:
    """Where a moving shape first touches another."""

    time: float
    """The share of the move that was free, from 0 to 1."""
    point: Vec2
    normal: Vec2
    """Of unit length, from what was hit toward the mover."""


@dataclass(frozen=True, slots=True)
class MoveFlags(Generic[Flag]):
    """In these names x is the axis across the world's `up`, and y the axis along it. For a batch of moves, each is
    an array.
    """

    collided: Flag
    """Something was hit. Standing on the ground is not a hit."""
    hit_wall_x: Flag
    """Motion across the world's `up` was blocked."""
    hit_wall_y: Flag
    """Motion along `up` was blocked. With gravity: the body landed."""
    hit_ceiling: Flag
    """Upward motion was blocked."""
    on_ground: Flag
    """The body ends on a walkable surface, and is not leaving it."""
    stuck: Flag
    """It is inside a solid with no free place within its own size, and did not move."""
    jumped: Flag
    """A jump began."""
    landed: Flag
    """It came to the ground from the air or from a climb."""
    wall_sliding: Flag
    """It is falling, and a wall that it presses limits the fall."""
    wall_climbing: Flag
    """It clings to a wall."""
    on_ladder: Flag
    """It holds a ladder."""
    on_ledge: Flag
    """It hangs from a ledge."""
    dashing: Flag
    """It dashed in this frame."""


@dataclass(frozen=True, slots=True)
class Ground:
    """What a body stands on."""

    normal: Vec2
    """Of unit length."""
    collider: Collider


@dataclass(frozen=True, slots=True)
class Hit:
    """Where a move or a cast met a collider."""

    time: float
    """The share of the move or cast that came before the hit, from 0 to 1."""
    point: Vec2
    normal: Vec2
    """Of unit length, from the collider toward the mover."""
    collider: Collider


@dataclass(frozen=True, slots=True)
class Overlap:
    """Moving the shape that was asked about by `normal * depth` takes it out of the collider."""

    normal: Vec2
    depth: float
    """px"""
    collider: Collider


@dataclass(frozen=True, slots=True)
class PlacedShape:
    """A collider's shape, and where it is."""

    shape: Shape
    position: Vec2
    collider: Collider
    one_way_direction: Direction
    """Of a one-way collider: the side from which it blocks."""


@dataclass(frozen=True, slots=True)
class Collision:
    """Two things that hit each other or overlap."""

    a: Collider
    """Always a body."""
    b: Collider
    normal: Vec2
    """Of unit length, from `b` toward `a`."""
    point: Vec2
    """px: where they met."""
    time: float
    """The share of the move or step that came before, from 0 to 1."""
    speed: float
    """px/s at which they were closing along the normal."""


@dataclass(frozen=True, slots=True)
class Event:
    """Something that a step has noticed."""

    kind: EventKind
    a: Collider
    """Always a body."""
    b: Collider
    """For `out_of_bounds`, of kind `none`."""
    a_name: str
    b_name: str
    """For a tile, its layer's."""
    normal: Vec2
    """Of an `enter`, as are the next three: from `b` toward `a`."""
    point: Vec2
    """px: where they met."""
    time: float
    """The share of the move or step that came before, from 0 to 1."""
    speed: float
    """px/s at which they were closing along the normal."""


@dataclass(frozen=True, slots=True)
class Ghost:
    """A picture that is meant to be solid and would stop nothing."""

    index: int
    """Its place in the pictures given."""
    picture: Rect
    reason: GhostReason


@dataclass(frozen=True, slots=True)
class SortedBody:
    """A body in the order of drawing."""

    body: Body
    index: int
    """Its place in the bodies given."""
    baseline: float
    """px"""


@dataclass(frozen=True, slots=True)
class LevelObject:
    """A Tiled object, an LDtk entity, or a tilemap-editor object or node."""

    id: str
    name: str
    class_name: str
    layer: str
    position: Vec2
    """Where feet go: a point, or the bottom centre of an area. Its body has this position."""
    bounds: Rect
    properties: Properties
    """With those of its template, tile and class. Nested values are flattened, as "loot.0" or "door.locked"."""
    references: dict[str, list[int]]
    """For each property that points at objects of this level, their indices in Level.objects."""
    path: list[Vec2]
    """The points of a polyline or polygon, or the centres of the cells in an LDtk entity's point fields."""
    tile: int
    """The id of the tile that it shows, as sprites and colliders report it; 0 if none."""
    angle: float
    """Degrees that it is rotated, clockwise. Its pictures, bounds and shapes already are."""


@dataclass(frozen=True, slots=True)
class LevelLayer:
    """A layer of a level."""

    name: str
    class_name: str
    kind: LayerKind
    visible: bool
    """False too if a group around it is hidden. A hidden layer can still be solid."""
    opacity: float
    """With that of the groups around it."""
    parallax: Vec2
    """As saved. Neither sprites nor colliders apply it."""
    properties: Properties


@dataclass(frozen=True, slots=True)
class LevelImage:
    """A picture file."""

    path: str
    """From the same place as the path that the level was loaded from."""
    transparent_color: int | None
    """0xRRGGBB: pixels of this colour are not drawn."""


@dataclass(frozen=True, slots=True)
class LevelAdvice:
    """A rule that was tried on a level whose solids look wrong, and mends it."""

    problem: str
    """The level's first warning, up to where it says what to type."""
    option: str
    """The option to load the level with: "solid" or "ignore"."""
    selector: str
    """What to add to that option."""


@dataclass(frozen=True, slots=True)
class Sprite:
    """One picture to draw. The top left of `source` goes to `origin`, its top right to `origin + x_edge` and its
    bottom left to `origin + y_edge`, which covers flips, rotation and scale. All are in px.
    """

    image: int | None
    """In Level.images; None for a patch of plain `color`."""
    source: Rect
    """In the image's pixels."""
    origin: Vec2
    x_edge: Vec2
    y_edge: Vec2
    opacity: float
    """With that of its layer."""
    color: int
    """0xRRGGBB, to multiply the image by."""
    layer: int
    """In Level.layers."""
    object: int | None
    """In Level.objects; None if it is not an object's."""
    tile: int
    """The id that colliders report; 0 if it is not a tile."""
    cell: Cell
    """For a tile on a layer."""
    baseline: float
    """The y of its foot (px), to sort by."""


@dataclass(frozen=True, slots=True)
class TileFlips:
    """How a level's tile lies in its cell. The diagonal flip, which swaps x and y, comes first."""

    horizontal: bool = False
    vertical: bool = False
    diagonal: bool = False


@dataclass(frozen=True, slots=True)
class Unmatched:
    """Something in a snapshot that an edited level no longer has."""

    level: str
    """Its name."""
    object: str
    """The id of an object that the game had changed, removed or was touching."""
    layer: str
    """The name of a tile layer."""
    cell: Cell | None
    """Where the game had set a tile on that layer."""
    message: str


@dataclass(frozen=True, slots=True)
class Path:
    """A way that a navigator found."""

    points: list[Vec2]
    """The places of the shape, from the start to the end. Top-down, it can be swept from each to the next with no
    hit. With a platformer's runner, there is one for each frame.
    """
    length: float
    """px"""
    reached: bool
    """If false, the path ends at the nearest place to the goal that can be reached, or that the budget could find."""
    out_of_budget: bool
    """The search was cut short, so there may be a way after all."""


@dataclass(frozen=True, slots=True)
class Finding:
    """A fault in a level."""

    kind: FindingKind
    severity: Severity
    at: Vec2
    layer: str | None
    """The name of the layer to open in the editor."""
    cell: Cell | None
    """On that layer."""
    object: str | None
    """The id of an object on that layer."""
    message: str
    fix: str


@dataclass(frozen=True, slots=True)
class CheckedGoal:
    """An object or a patch of tiles that the player must be able to touch."""

    name: str
    status: GoalStatus
    at: Vec2
    layer: str | None
    cell: Cell | None
    object: str | None
    route: list[Vec2]
    """If it is reached: the player's feet after each frame, at 60 frames a second."""


@dataclass(frozen=True, slots=True)
class CheckReport:
    """What a check of one level found."""

    level: str
    """Its name."""
    findings: list[Finding]
    goals: list[CheckedGoal]
    notes: list[str]
    """What was not checked and why, and what is probably meant."""
    states: int
    """How many the search visited."""
