"""One move of a sprite: finds what is near, has the core make the move, and says what came of it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from solid2d import Runner, Vec2, _core
from solid2d._records.compat import Moved, Obstacle
from solid2d.compat.shapes import Bounds, Collidable, Point, core_shape, interact
from solid2d.compat.tiles import CellKey, Terrain
from solid2d.compat.world import Body

_CARRIER = Runner(mode="grounded", ground_snap_tolerance=0)


@dataclass
class Contact:
    """Something that a sprite touched: a body, or a tile with its cell and id. `normal` points toward the sprite."""

    normal: Vec2
    body: Body | None = None
    tile: CellKey | None = None
    tile_id: int | None = None


@dataclass
class CollisionResult:
    """What one move did. Each move returns a new one."""

    collided: bool = False
    final_x: float = 0.0
    final_y: float = 0.0
    hit_wall_x: bool = False
    hit_wall_y: bool = False
    hit_ceiling: bool = False
    on_ground: bool = False
    slide_vector: Point | None = None
    ground_normal: Point | None = None
    ground_angle: float | None = None
    """Degrees; positive rises to the right."""
    ground_tile: CellKey | None = None
    ground_tile_id: int | None = None
    stuck: bool = False
    """The sprite is inside a solid, with no free place within its own size."""
    hits: list[Contact] = field(default_factory=list)


class Motion:
    """A sprite among tiles and bodies, for the length of one call. The sprite changes only in commit()."""

    def __init__(self, sprite: Collidable, terrain: Terrain, bodies: Sequence[Body], one_ways: bool) -> None:
        shape = core_shape(sprite.collision_shape)
        if shape is None:
            raise ValueError("the sprite's collision_shape is a polygon with under three vertices")
        self.sprite, self.shape, self.position = sprite, shape, (sprite.x, sprite.y)
        self.terrain, self.bodies, self.one_ways = terrain, bodies, one_ways
        self.obstacles: list[Obstacle] = []

    def ride(self) -> None:
        """Follows the body that the last move ended on, unless the game has put either somewhere else since."""
        rider = id(self.sprite)
        for body in [body for body in self.bodies if rider in body._riders]:
            stood_at, body_was_at = body._riders[rider]
            shift = Vec2(body.x, body.y) - body_was_at
            left, top, right, bottom = body.collision_shape.get_bounds(0, 0)
            if stood_at == self.position and 0 < max(map(abs, shift)) <= max(right - left, bottom - top):
                self.run(_CARRIER, 1, (0, 0), (abs(shift.x), abs(shift.y)), body, velocity=shift)

    def run(
        self, runner: Runner, dt: float, start_velocity: Point, travel: Point, ignored: Body | None = None, **given: Any
    ) -> Moved:
        """`travel` is how far the move is expected to go along each axis. If it goes farther, it is made again."""
        x, y = self.position
        left, top, width, height = self.shape.bounds
        # Getting out of a solid, a step up and a snap down all look beyond the move itself.
        size = max(width, height)
        spare = size + runner.step_height + runner.ground_snap_tolerance + 1
        while True:
            across, down = travel[0] + spare, travel[1] + spare
            area = x + left - across, y + top - down, x + left + width + across, y + top + height + down
            self.obstacles = self._bodies_in(area, ignored) + self.terrain.obstacles(area, self.one_ways)
            moved = _core.move_among(runner, (self.shape, x, y), self.obstacles, dt, start_velocity, **given)
            gone = abs(moved.position.x - x), abs(moved.position.y - y)
            if gone[0] < across and gone[1] < down:
                self.position = moved.position
                return moved
            travel = max(travel[0], gone[0]), max(travel[1], gone[1])

    def _bodies_in(self, area: Bounds, ignored: Body | None) -> list[Obstacle]:
        found: list[Obstacle] = []
        for body in self.bodies:
            left, top, right, bottom = body.collision_shape.get_bounds(body.x, body.y)
            if left > area[2] or top > area[3] or right < area[0] or bottom < area[1]:
                continue
            blocks = body is not self.sprite and body is not ignored and interact(self.sprite, body)
            if blocks and (shape := core_shape(body.collision_shape)):
                found.append((shape, body.x, body.y, False, body))
        return found

    def _contact(self, normal: Vec2, index: int) -> Contact:
        source = self.obstacles[index][4]
        return Contact(normal, source) if isinstance(source, Body) else Contact(normal, None, *source)

    def commit(self, moved: Moved, has_gravity: bool) -> CollisionResult:
        """Moves the sprite."""
        x, y = self.sprite.x, self.sprite.y = moved.position
        result = CollisionResult(moved.collided, x, y, moved.hit_wall_x, moved.hit_wall_y, stuck=moved.stuck)
        result.hits = [self._contact(*hit) for hit in moved.hits]
        if not has_gravity:
            result.slide_vector = moved.slide_vector
            return result
        result.hit_ceiling = moved.hit_ceiling
        for body in self.bodies:
            body._riders.pop(id(self.sprite), None)
        if moved.ground:
            ground = self._contact(*moved.ground)
            result.on_ground, result.ground_normal = True, ground.normal
            result.ground_angle = math.degrees(math.atan2(-ground.normal.x, -ground.normal.y)) + 0.0
            result.ground_tile, result.ground_tile_id = ground.tile, ground.tile_id
            if ground.body is not None:
                ground.body._riders[id(self.sprite)] = (x, y), (ground.body.x, ground.body.y)
        return result
