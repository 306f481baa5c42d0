"""PhysicsWorld: a tile map and some bodies, which a runner reads as they are at each call."""

from __future__ import annotations

import math
import operator
import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from solid2d import _core, all_layers
from solid2d._records.compat import Point
from solid2d.compat.maps import MapData, as_map_data
from solid2d.compat.objects import is_each
from solid2d.compat.shapes import (
    CapsuleShape,
    CircleShape,
    CollisionPolygon,
    ICollidable,
    RectangleShape,
    get_shape_aabb,
)
from solid2d.compat.tiles import (
    GidWindow,
    TileCollisionData,
    TileMap,
    TilesetCollision,
    TileStack,
    cell_size,
    window_of,
)

BodyShape = RectangleShape | CircleShape | CapsuleShape


class Body:
    """A solid that the game places and moves. It is a sprite too, so a runner can move it."""

    def __init__(
        self,
        collision_shape: BodyShape,
        x: float = 0.0,
        y: float = 0.0,
        vx: float = 0.0,
        vy: float = 0.0,
        mode: str = "static",
        collision_layer: int = 1,
        collision_mask: int = all_layers,
        game_id: str = "",
    ) -> None:
        if not hasattr(collision_shape, "width") and not hasattr(collision_shape, "radius"):
            kind = type(collision_shape).__name__
            raise TypeError(f"collision_shape must be a primitive shape, not {kind}: for polygons, add a MapObject")
        if mode not in ("static", "kinematic"):
            raise ValueError(f"mode must be 'static' or 'kinematic', not {mode!r}")
        self.collision_shape = collision_shape
        self.x, self.y, self.vx, self.vy = x, y, vx, vy
        self.mode = mode
        self.collision_layer, self.collision_mask = collision_layer, collision_mask
        self.game_id = game_id
        self.on_ground = False

    def __repr__(self) -> str:
        return f"Body({self.collision_shape}, x={self.x}, y={self.y}, mode={self.mode!r}, game_id={self.game_id!r})"

    def top_y_at(self, world_x: float) -> float | None:
        """The y of its upper surface at this x, or None if it does not reach there."""
        shape: Any = self.collision_shape
        across, down = shape.offset
        away = world_x - (self.x + across)
        if hasattr(shape, "width"):
            return self.y + down if 0 <= away <= shape.width else None
        return self.y + down - math.sqrt(shape.radius**2 - away**2) if abs(away) <= shape.radius else None

    def as_polygon(self) -> CollisionPolygon:
        """Its outline in the world: 4 vertices for a rectangle, 16 for a circle and 10 for a capsule."""
        shape: Any = self.collision_shape
        left, top, right, bottom = get_shape_aabb(self.x, self.y, shape)
        if hasattr(shape, "width"):
            return CollisionPolygon([(left, top), (right, top), (right, bottom), (left, bottom)])
        r = shape.radius
        if not hasattr(shape, "height"):
            arcs = [(top + r, step * math.pi / 8) for step in range(16)]
        else:
            arcs = [
                (y, (first + step) * math.pi / 4) for y, first in ((top + r, 4), (bottom - r, 0)) for step in range(5)
            ]
        return CollisionPolygon([(left + r + r * math.cos(angle), y + r * math.sin(angle)) for y, angle in arcs])


class Ride(NamedTuple):
    """The body that a sprite's last move ended on, and where each of them was then."""

    body: Any
    body_was_at: Point
    stood_at: Point

    def shift(self, sprite: ICollidable, bodies: Iterable[object]) -> tuple[Any, Point] | None:
        """The body and how far it has gone since, unless the game has put either of them somewhere else."""
        body = self.body
        across, down = body.x - self.body_was_at[0], body.y - self.body_was_at[1]
        if not (across or down) or (sprite.x, sprite.y) != self.stood_at or not any(is_each(bodies, body)):
            return None
        shapes = getattr(body, "collision_shapes", None) or [body.collision_shape]
        sizes = (max(b[2] - b[0], b[3] - b[1]) for b in (get_shape_aabb(0, 0, one) for one in shapes if one))
        return (body, (across, down)) if max(abs(across), abs(down)) <= max(sizes, default=0) else None


class PhysicsWorld:
    """Tiles and bodies. It has its own copy of the tile map, `tile_map`, which the game may edit."""

    def __init__(
        self,
        tile_map: TileMap | None = None,
        tileset_collision: TilesetCollision | None = None,
        tile_size: Sequence[int] = (32, 32),
        render_scale: float = 1.0,
    ) -> None:
        if tile_map and tileset_collision is None:
            raise ValueError("tileset_collision is None, so none of tile_map would be solid. Was its file found?")
        cell_size(tile_size, render_scale)
        self.tile_map = dict(tile_map or {})
        self.tileset_collision = tileset_collision
        self.tile_size = tile_size[0], tile_size[1]
        self.render_scale = render_scale
        self.bodies: list[Any] = []
        self._rides: dict[int, Ride] = {}
        self._windows: Sequence[GidWindow] = ()
        self._owner: str | None = None

    @classmethod
    def from_map(
        cls,
        tilemap_data: Any,
        tileset_collision: TilesetCollision | None,
        exclude_layers: Iterable[str] | None = None,
        use_gids: bool = False,
    ) -> PhysicsWorld:
        """A world with the map's tiles and geometry. With `use_gids`, its cells hold gids and not variants."""
        if not isinstance(tilemap_data, MapData) and not hasattr(getattr(tilemap_data, "parsed", None), "layers"):
            # It does not show its layers, so only the top tile of each cell can collide.
            cells = tilemap_data.build_tile_map(exclude_layers=exclude_layers, use_gids=use_gids)
            tile_size = getattr(tilemap_data, "tile_size", None) or tilemap_data.parsed.meta.tile_size
            return cls(cells, tileset_collision, tile_size, tilemap_data.render_scale)
        map_data = as_map_data(tilemap_data)
        tile_map = map_data.build_tile_map(exclude_layers, use_gids)
        world = cls(tile_map, tileset_collision, map_data.tile_size, map_data.render_scale)
        if tileset_collision is None:
            return world
        name, windows = tileset_collision.tileset_name, map_data.gid_windows()
        if use_gids and any(window.name == name and window.tile_count for window in windows):
            world._windows = windows
        elif name != "merged" and all(tileset.name != name for tileset in map_data.tilesets):
            world._settle_owner(tileset_collision, [window.name for window in windows], use_gids)
        return world

    def _settle_owner(self, collision: TilesetCollision, names: list[str], use_gids: bool) -> None:
        """For a collision file that is named after none of the map's tilesets."""
        uses = Counter(
            placed.tileset
            for stack in self.tile_map.values()
            if isinstance(stack, TileStack)
            for placed in stack.placements
            if placed.tileset in names and collision.has_collision(placed.variant)
        )
        if not use_gids and uses:
            self._owner = uses.most_common(1)[0][0]
        if len(names) > 1:
            outcome = (
                f"it is taken as that of {self._owner!r}" if self._owner else "its tiles are looked up by id alone"
            )
            message = f"the collision file's tileset_name {collision.tileset_name!r} is none of {names}, so {outcome}"
            warnings.warn(message, stacklevel=3)

    def resolve_collision(self, gid: int) -> TileCollisionData | None:
        """The shapes for a tile's id. If gids are routed, one that another tileset owns has none."""
        collision = self.tileset_collision
        if collision is None:
            return None
        if not self._windows:
            return collision.tiles.get(gid)
        window = window_of(gid, self._windows)
        return collision.tiles.get(gid - window.firstgid) if window and window.name == collision.tileset_name else None

    def has_collision_gid(self, gid: int) -> bool:
        """Whether resolve_collision() finds a valid polygon."""
        tile = self.resolve_collision(gid)
        return tile is not None and tile.has_collision()

    def add_body(self, body: ICollidable) -> None:
        """A Body, or any object with a place and shapes, such as a MapObject. Adding one twice is harmless."""
        if not hasattr(body, "collision_shape") and not hasattr(body, "collision_shapes"):
            raise TypeError(f"body must have a collision_shape, as a Body has, and {type(body).__name__} has none")
        if body not in self:
            self.bodies.append(body)

    def remove_body(self, body: ICollidable) -> None:
        """A ValueError if it is not there."""
        if body not in self:
            raise ValueError(f"{body!r} is not in this world")
        del self.bodies[operator.indexOf(is_each(self.bodies, body), True)]

    def clear_bodies(self) -> None:
        """Removes them all."""
        self.bodies.clear()

    def collides_with_body(self, sprite: ICollidable) -> Any:
        """The first body added that the sprite overlaps and interacts with, other than itself; or else None."""
        hits = self.bodies and _core.hits_of(sprite, self.bodies, True)
        return hits[0].object_b if hits else None

    def __contains__(self, body: object) -> bool:
        return any(is_each(self.bodies, body))

    def __len__(self) -> int:
        return len(self.bodies)

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        return f"<PhysicsWorld: cells={len(self.tile_map)}, bodies={len(self.bodies)}>"
