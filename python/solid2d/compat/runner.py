"""CollisionRunner: the original's names and defaults, over solid2d.Runner."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from enum import Enum

from solid2d import Runner, RunnerMode, _core
from solid2d._records.compat import CellKey, CollisionResult, Point
from solid2d.compat.shapes import CollisionPolygon, ICollidable, ICollidableSprite, get_shape_aabb
from solid2d.compat.tiles import TileMap, TilesetCollision, cell_size
from solid2d.compat.world import PhysicsWorld, Ride

_SHARED_TUNABLES = (
    "gravity",
    "max_fall_speed",
    "jump_strength",
    "horizontal_speed",
    "step_height",
    "ground_snap_tolerance",
    "max_walk_angle",
)
_GAME_TYPES = "platformer", "topdown", "rpg"


class MovementMode(str, Enum):
    """Which method move() stands for. The plain strings do as well."""

    SLIDE = "slide"
    GROUNDED = "grounded"
    PLATFORMER = "platformer"
    RPG = "rpg"

    def __eq__(self, other: object) -> bool:
        return self is other or self._value_ == _mode_word(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__

    @classmethod
    def _missing_(cls, value: object) -> MovementMode | None:
        return next((mode for mode in cls if mode == value), None)


_SLIDE, _PLATFORMER, _RPG = MovementMode.SLIDE, MovementMode.PLATFORMER, MovementMode.RPG


def _mode_word(mode: object) -> object:
    """That of one of these, of the original's namesake, or of a string."""
    return mode._value_ if isinstance(mode, Enum) and type(mode).__name__ == "MovementMode" else mode


class CollisionRunner:
    """Moves any object that has `x`, `y` and a `collision_shape`, in place.

    Each move takes its tiles from `world=`, or else from the attached world, or else from its other arguments.
    The tunables are plain attributes, with the meanings and units of solid2d.Runner's.
    """

    def __init__(
        self, tile_size: Sequence[int] = (32, 32), mode: MovementMode | str = "slide", render_scale: float = 1.0
    ) -> None:
        cell_size(tile_size, render_scale)
        self.tile_size = tile_size[0], tile_size[1]
        self.mode: MovementMode | str = MovementMode(mode)
        self.render_scale = render_scale
        self.world: PhysicsWorld | None = None
        self.strict = False
        self.gravity = 800.0
        self.max_fall_speed = 600.0
        self.jump_strength = -400.0
        self.horizontal_speed = 200.0
        self.step_height = 4.0
        self.ground_snap_tolerance = 2.0
        self.max_walk_angle = 60.0
        # These two do nothing, as in the original.
        self.slide_friction = 0.1
        self.rpg_snap_to_grid = False
        self._preset_mode: RunnerMode | None = None
        # By the id() of each sprite, for a world of the original's, which has no place for them.
        self._rides: dict[int, Ride] = {}

    def __repr__(self) -> str:
        return f"CollisionRunner({self.tile_size}, {MovementMode(self.mode).value!r}, {self.render_scale})"

    @classmethod
    def from_game_type(
        cls, game_type: str, tile_size: Sequence[int] = (32, 32), strict: bool = False, render_scale: float = 1.0
    ) -> CollisionRunner:
        """The preset "platformer", "topdown" or "rpg", in any case."""
        if game_type.lower() not in _GAME_TYPES:
            raise ValueError(f"game_type must be one of {_GAME_TYPES}, not {game_type!r}")
        preset = Runner.preset(game_type)
        runner = cls(tile_size, preset.mode, render_scale)
        for name in _SHARED_TUNABLES:
            setattr(runner, name, getattr(preset, name))
        runner.slide_friction = 0.0 if preset.mode == "rpg" else runner.slide_friction
        runner.strict, runner._preset_mode = strict, preset.mode
        runner.validate_config()
        return runner

    @classmethod
    def from_world(cls, world: PhysicsWorld, game_type: str = "platformer", strict: bool = False) -> CollisionRunner:
        """A preset with this world attached."""
        runner = cls.from_game_type(game_type, strict=strict)
        runner.attach(world)
        return runner

    def attach(self, world: PhysicsWorld | None) -> None:
        """Moves now go by this world's tiles and bodies, and the runner takes its tile_size and render_scale."""
        if world is not None:
            self.tile_size, self.render_scale = world.tile_size, world.render_scale
        self.world = world

    def detach(self) -> None:
        """Forgets the world, and keeps its geometry."""
        self.attach(None)

    def validate_config(self, strict: bool | None = None) -> None:
        """Raises one ValueError for all errors, or else issues one warning for all doubts: a ValueError if strict."""
        runner = Runner()
        runner.mode = MovementMode(self.mode).value
        for name in _SHARED_TUNABLES:
            setattr(runner, name, getattr(self, name))
        runner.preset_mode = self._preset_mode
        doubts = runner.validate()
        if not 0 <= self.slide_friction <= 1:
            doubts.append(f"slide_friction should be from 0 to 1, not {self.slide_friction}")
        if doubts:
            message = "doubtful runner settings:" + "".join(f"\n  {n}. {text}" for n, text in enumerate(doubts, 1))
            if self.strict if strict is None else strict:
                raise ValueError(message)
            warnings.warn(message, stacklevel=2)

    def move(
        self,
        sprite: ICollidable,
        tileset_collision: TilesetCollision | None,
        tile_map: TileMap | None,
        delta_x: float = 0.0,
        delta_y: float = 0.0,
        dt: float = 0.016,
        *,
        slope_slide: bool = False,
        input_x: float = 0.0,
        jump_pressed: bool = False,
        velocity: Point | None = None,
        world: PhysicsWorld | None = None,
    ) -> CollisionResult:
        """Calls the method for the runner's mode, with the arguments that it takes."""
        falling: ICollidableSprite = sprite  # type: ignore[assignment]
        mode = self.mode if type(self.mode) is MovementMode else MovementMode(self.mode)
        if mode is _SLIDE:
            return self.move_and_slide(sprite, tileset_collision, tile_map, delta_x, delta_y, slope_slide, world)
        if mode is _PLATFORMER:
            return self.move_platformer(
                falling, tileset_collision, tile_map, dt, input_x, jump_pressed, velocity, world
            )
        if mode is _RPG:
            return self.move_rpg(sprite, tileset_collision, tile_map, delta_x, delta_y, world)
        return self.move_grounded(falling, tileset_collision, tile_map, dt, velocity, world)

    def move_and_slide(
        self,
        sprite: ICollidable,
        tileset_collision: TilesetCollision | None,
        tile_map: TileMap | None,
        delta_x: float,
        delta_y: float,
        slope_slide: bool = False,
        world: PhysicsWorld | None = None,
    ) -> CollisionResult:
        """Top-down: along x and then y or, with `slope_slide`, along whatever it hits. One-ways are solid."""
        world = self.world if world is None else world
        return _core.displace(self, sprite, tileset_collision, tile_map, world, delta_x, delta_y, False, slope_slide)

    def move_rpg(
        self,
        sprite: ICollidable,
        tileset_collision: TilesetCollision | None,
        tile_map: TileMap | None,
        delta_x: float,
        delta_y: float,
        world: PhysicsWorld | None = None,
    ) -> CollisionResult:
        """Top-down: all of the move or none. One-ways are solid."""
        world = self.world if world is None else world
        return _core.displace(self, sprite, tileset_collision, tile_map, world, delta_x, delta_y, True, False)

    def move_grounded(
        self,
        sprite: ICollidableSprite,
        tileset_collision: TilesetCollision | None,
        tile_map: TileMap | None,
        dt: float,
        velocity: Point | None = None,
        world: PhysicsWorld | None = None,
    ) -> CollisionResult:
        """Gravity and the sprite's own vx, with no input, jump or step up. One-ways are solid."""
        return self._fall(sprite, tileset_collision, tile_map, world, dt, 0.0, False, velocity, is_grounded=True)

    def move_platformer(
        self,
        sprite: ICollidableSprite,
        tileset_collision: TilesetCollision | None,
        tile_map: TileMap | None,
        dt: float,
        input_x: float = 0.0,
        jump_pressed: bool = False,
        velocity: Point | None = None,
        world: PhysicsWorld | None = None,
    ) -> CollisionResult:
        """As move_platformer_with_slide(), but a slow fall snaps to the ground, and a landing sets no hit_wall_y."""
        result = self._fall(sprite, tileset_collision, tile_map, world, dt, input_x, jump_pressed, velocity, snaps=True)
        result.hit_wall_y = False
        return result

    def move_platformer_with_slide(
        self,
        sprite: ICollidableSprite,
        tileset_collision: TilesetCollision | None,
        tile_map: TileMap | None,
        dt: float,
        input_x: float = 0.0,
        jump_pressed: bool = False,
        velocity: Point | None = None,
        world: PhysicsWorld | None = None,
    ) -> CollisionResult:
        """Running, jumping, steps, slopes and one-ways. A `velocity` stands in for gravity, input and jump."""
        return self._fall(sprite, tileset_collision, tile_map, world, dt, input_x, jump_pressed, velocity)

    def get_tile_at(self, world_x: float, world_y: float) -> CellKey:
        """The column and row of the cell at this point."""
        grid = self if self.world is None else self.world
        (width, height), scale = grid.tile_size, grid.render_scale
        return int(world_x // (width * scale // 1 or 1)), int(world_y // (height * scale // 1 or 1))

    def get_tile_shapes(
        self, tileset_collision: TilesetCollision | None, tile_map: TileMap | None, world_x: float, world_y: float
    ) -> list[CollisionPolygon]:
        """The polygons, in the world, of the cell at this point."""
        point = world_x, world_y, world_x, world_y
        return _core.tile_polygons(self, tileset_collision, tile_map, self.world, point, 0, CollisionPolygon)

    def get_nearby_tile_shapes(
        self, tileset_collision: TilesetCollision | None, tile_map: TileMap | None, sprite: ICollidable, margin: int = 1
    ) -> list[CollisionPolygon]:
        """The polygons, in the world, of the cells under the sprite or within `margin` of those, row by row."""
        bounds = get_shape_aabb(sprite.x, sprite.y, sprite.collision_shape)
        return _core.tile_polygons(self, tileset_collision, tile_map, self.world, bounds, margin, CollisionPolygon)

    def _fall(
        self,
        sprite: ICollidableSprite,
        tileset: TilesetCollision | None,
        tile_map: TileMap | None,
        world: PhysicsWorld | None,
        dt: float,
        input_x: float,
        jump: bool,
        velocity: Point | None,
        is_grounded: bool = False,
        snaps: bool = False,
    ) -> CollisionResult:
        world = self.world if world is None else world
        rides = getattr(world, "_rides", self._rides)
        ride = rides.get(id(sprite))
        shift = ride.shift(sprite, world.bodies) if ride and world is not None else None
        result, body = _core.fall(
            self, sprite, tileset, tile_map, world, dt, input_x, jump, velocity, is_grounded, snaps, shift
        )
        if body is not None:
            rides[id(sprite)] = Ride(body, (body.x, body.y), (sprite.x, sprite.y))
        elif ride:
            del rides[id(sprite)]
        return result
