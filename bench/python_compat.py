"""Times solid2d.compat's calls beside plain Python that does less: it only tests where a move would end.

The plain versions read the cells that tilemap-parser reads, but take each polygon for its bounding box, so they are a
floor on its cost.
"""

import math
import timeit
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from solid2d import compat

FULL = compat.CollisionPolygon([(0.0, 0.0), (32.0, 0.0), (32.0, 32.0), (0.0, 32.0)])
TILES = compat.TilesetCollision("t", (32, 32), {0: compat.TileCollisionData(0, [FULL])})
ROOM = {(column, row): 0 for column in range(40) for row in range(40) if column in (0, 39) or row in (0, 39)}


@dataclass
class Sprite:
    x: float
    y: float
    collision_shape: Any = field(default_factory=lambda: compat.RectangleShape(24.0, 28.0))
    vx: float = 0.0
    vy: float = 0.0
    on_ground: bool = False


def plain_rect(left: float, top: float, right: float, bottom: float, *, margin: int = 0) -> bool:
    for row in range(math.floor(top / 32) - margin, math.floor(bottom / 32) + margin + 1):
        for column in range(math.floor(left / 32) - margin, math.floor(right / 32) + margin + 1):
            tile_id = ROOM.get((column, row))
            for polygon in () if tile_id is None else TILES.tiles[tile_id].shapes:
                x0, y0, x1, y1 = compat.get_shape_aabb(column * 32, row * 32, polygon)
                if left < x1 and x0 < right and top < y1 and y0 < bottom:
                    return True
    return False


def plain_move(sprite: Sprite, dx: float, dy: float) -> None:
    """The whole move if its end is free, or else whichever axis is."""
    for across, down in ((dx, dy), (dx, 0), (0, dy)):
        if not plain_rect(*sprite.collision_shape.get_bounds(sprite.x + across, sprite.y + down), margin=1):
            sprite.x, sprite.y = sprite.x + across, sprite.y + down
            return


def plain_frame(sprite: Sprite, dx: float, dy: float) -> None:
    """Across, down, and a look for the ground."""
    for across, down in ((dx, 0), (0, dy), (0, 2)):
        plain_rect(*sprite.collision_shape.get_bounds(sprite.x + across, sprite.y + down), margin=1)


def plain_pair(a: Sprite, b: Sprite) -> compat.CollisionHit | None:
    if not compat.should_collide(a, b):
        return None
    one, other = compat.get_shape_bounds(a), compat.get_shape_bounds(b)
    if not compat.aabb_overlap(one, other):
        return None
    return compat.CollisionHit(a, b, (1.0, 0.0), min(one[2], other[2]) - max(one[0], other[0]))


def plain_boxes(one: Any, other: Any) -> compat.CollisionInfo | None:
    if not compat.aabb_overlap(one, other):
        return None
    return compat.CollisionInfo((1.0, 0.0), min(one[2], other[2]) - max(one[0], other[0]))


def from_place(x: float, y: float, move: Callable[[Sprite], object]) -> Callable[[], object]:
    sprite = Sprite(x, y)

    def call() -> None:
        sprite.x, sprite.y, sprite.vy = x, y, 0.0
        move(sprite)

    return call


def cases() -> dict[str, tuple[Callable[[], object], Callable[[], object]]]:
    runner, found = compat.CollisionRunner.from_game_type("platformer"), {}
    moves: dict[str, tuple[Callable[[Sprite], object], Callable[[Sprite], object]]] = {
        "move_and_slide": (lambda s: runner.move_and_slide(s, TILES, ROOM, -2.0, 2.0), lambda s: plain_move(s, -2, 2)),
        "move_rpg": (lambda s: runner.move_rpg(s, TILES, ROOM, -2.0, 2.0), lambda s: plain_move(s, -2, 2)),
        "move_platformer": (
            lambda s: runner.move_platformer(s, TILES, ROOM, 0.016, -1),
            lambda s: plain_frame(s, -3, 1),
        ),
    }
    for name, (ours, plain) in moves.items():
        for place, x, y in (("in the open", 400.0, 400.0), ("at a wall", 32.0, 400.0), ("on a floor", 400.0, 1220.0)):
            found[f"{name}, {place}"] = from_place(x, y, ours), from_place(x, y, plain)
    near, far, box = Sprite(20.0, 0.0), Sprite(90.0, 0.0), (0.0, 0.0, 9.0, 9.0)
    return found | {
        "rect_vs_tilemap, a miss": (
            lambda: compat.rect_vs_tilemap(400.0, 400.0, 424.0, 428.0, ROOM, TILES, (32, 32)),
            lambda: plain_rect(400.0, 400.0, 424.0, 428.0),
        ),
        "rect_vs_tilemap, a hit": (
            lambda: compat.rect_vs_tilemap(30.0, 400.0, 54.0, 428.0, ROOM, TILES, (32, 32)),
            lambda: plain_rect(30.0, 400.0, 54.0, 428.0),
        ),
        "check_collision, a miss": (lambda: compat.check_collision(near, far), lambda: plain_pair(near, far)),
        "check_collision, a hit": (lambda: compat.check_collision(far, far), lambda: plain_pair(far, far)),
        "rect_vs_rect, a miss": (
            lambda: compat.rect_vs_rect(box, (20.0, 0.0, 29.0, 9.0)),
            lambda: plain_boxes(box, (20.0, 0.0, 29.0, 9.0)),
        ),
        "rect_vs_rect, a hit": (lambda: compat.rect_vs_rect(box, box), lambda: plain_boxes(box, box)),
    }


def main() -> None:
    print(f"{'µs a call':32} solid2d   plain")
    for name, calls in cases().items():
        ours, plain = (min(timeit.repeat(call, number=100, repeat=200)) * 1e4 for call in calls)
        print(f"{name:32} {ours:7.2f} {plain:7.2f}")


if __name__ == "__main__":
    main()
