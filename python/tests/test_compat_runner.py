"""CollisionRunner keeps the original's names, defaults, flags and free-flight numbers."""

import math
import random

import pytest
import solid2d
from compat_scenery import DT, GRAVITY_METHODS, PLATFORMER_METHODS, Sprite, box, frames, runner_on, tile_map, tileset
from solid2d.compat import (
    Body,
    CapsuleShape,
    CircleShape,
    CollisionRunner,
    MovementMode,
    PhysicsWorld,
    RectangleShape,
    rect_vs_tilemap,
)


@pytest.mark.parametrize("method", GRAVITY_METHODS)
def test_free_fall(method):
    runner, sprite, done = runner_on(), Sprite(), 0
    table = [(1, 0.2222, 13.333), (2, 0.6667, 26.667), (10, 12.2222, 133.333), (30, 103.3333, 400)]
    for frame, distance, speed in [*table, (45, 230, 600), (60, 380, 600), (120, 980, 600)]:
        frames(runner, sprite, frame - done, method)
        assert (sprite.y, sprite.vy) == (pytest.approx(distance, abs=1e-4), pytest.approx(speed, abs=1e-3))
        done = frame


@pytest.mark.parametrize("method", PLATFORMER_METHODS)
@pytest.mark.parametrize(("rate", "apex"), [(30, 106.6667), (60, 103.3333), (120, 101.6667), (240, 100.8333)])
def test_jump(method, rate, apex):
    runner, sprite = runner_on(".", "#"), Sprite(y=4, on_ground=True)
    results = frames(runner, sprite, 1, method, 1 / rate, jump_pressed=True)
    results += frames(runner, sprite, rate + 2, method, 1 / rate)
    rises = [4 - result.final_y for result in results]
    assert rises[0] == pytest.approx(400 / rate) and max(rises) == pytest.approx(apex, abs=1e-4)
    assert rises[rate // 2 - 1] == pytest.approx(max(rises))
    snaps = method == "move_platformer" and 400 / rate < runner.ground_snap_tolerance
    assert [result.on_ground for result in results].index(True) + 1 + snaps in (rate + 1, rate + 2)


@pytest.mark.parametrize("method", PLATFORMER_METHODS)
def test_drop_and_walk(method):
    runner, sprite = runner_on(*"." * 10, "#" * 9), Sprite(y=100)
    assert [result.on_ground for result in frames(runner, sprite, 42, method)] == [False] * 41 + [True]
    assert frames(runner, sprite, 60, method, input_x=1)[0].final_x == pytest.approx(3.3333, abs=1e-4)
    assert (sprite.x, sprite.y, sprite.vx, sprite.vy) == (pytest.approx(200), 292, 200, 0)


def test_top_down_along_a_wall():
    runner, sprite, walls = CollisionRunner.from_game_type("TopDown"), Sprite(x=8), tile_map(*[".#"] * 8)
    for _ in range(60):
        result = runner.move(sprite, tileset(), walls, delta_x=160 * DT, delta_y=160 * DT)
    assert (sprite.x, sprite.y) == (result.final_x, result.final_y) == (8, pytest.approx(160))
    assert (result.slide_vector, result.hit_wall_x, result.hit_wall_y) == ((0, 160 * DT), True, False)


def flags_of(result):
    return {
        name for name in ("collided", "hit_wall_x", "hit_wall_y", "hit_ceiling", "on_ground") if getattr(result, name)
    }


@pytest.mark.parametrize("method", GRAVITY_METHODS)
def test_flags(method):
    def move(velocity):
        return flags_of(frames(runner, sprite, 1, method, 1, velocity=velocity)[0])

    runner, sprite = runner_on("###", "..#", "..#", "###"), Sprite(0, 50)
    assert move((99, 0)) == {"collided", "hit_wall_x"} and sprite.vx == 0
    assert move((0, -99)) == {"collided", "hit_ceiling"} and sprite.vy == 0
    assert move((0, 99)) == {"collided", "on_ground"} | ({"hit_wall_y"} if method != "move_platformer" else set())
    assert move(None) == {"on_ground"} and sprite.on_ground


def test_rpg_moves_are_all_or_nothing():
    runner, sprite = runner_on("...", ".#.", game_type="rpg"), Sprite()
    assert flags_of(runner.move(sprite, None, None, 32, 32)) == {"collided", "hit_wall_x", "hit_wall_y"}
    assert not runner.move_rpg(sprite, None, None, 32, 0).collided
    assert flags_of(runner.move_rpg(sprite, None, None, 1, 32)) == {"collided", "hit_wall_y"}
    assert (sprite.x, sprite.y) == (32, 0)


@pytest.mark.parametrize(
    ("method", "passes"), [("move_grounded", False), ("move_platformer", True), ("move_platformer_with_slide", True)]
)
def test_one_ways(method, passes):
    sprite = Sprite(y=20)
    frames(runner_on("="), sprite, 1, method, 1, velocity=(0, -60))
    assert sprite.y == (-40 if passes else 8)
    assert runner_on("=").move_and_slide(Sprite(y=20), None, None, 0, -60).final_y == 8


def test_move_goes_by_the_mode():
    for mode, end in [("slide", (1, 2)), ("rpg", (1, 2)), ("grounded", (3, 8)), (MovementMode.PLATFORMER, (20, 8))]:
        result = CollisionRunner(mode=mode).move(Sprite(vx=30), None, None, 1, 2, 0.1, input_x=1)
        assert (result.final_x, result.final_y) == pytest.approx(end)


def test_presets_and_tunables():
    names = "gravity", "max_fall_speed", "jump_strength", "slide_friction", "mode"
    table = {
        "platformer": (800, 600, -400, 0.1, "platformer"),
        "topdown": (0, 0, 0, 0.1, "slide"),
        "rpg": (0, 0, 0, 0, "rpg"),
    }
    for game_type, values in table.items():
        assert tuple(getattr(CollisionRunner.from_game_type(game_type), name) for name in names) == values
    for name in ("grounded", "precision"):
        with pytest.raises(ValueError, match="game_type"):
            CollisionRunner.from_game_type(name)
    runner, sprite = runner_on(), Sprite()
    runner.gravity, runner.horizontal_speed = 0, 60
    frames(runner, sprite, 30, input_x=2)
    assert (sprite.x, sprite.y, sprite.vy) == (60, 0, 0)


@pytest.mark.parametrize(
    ("game_type", "name", "value", "is_error"),
    [
        ("platformer", "gravity", 0, True),
        ("platformer", "gravity", -1, True),
        ("platformer", "max_fall_speed", -1, True),
        ("rpg", "gravity", 1, True),
        ("topdown", "gravity", 1, False),
        ("platformer", "jump_strength", 1, False),
        ("platformer", "slide_friction", 2, False),
        ("platformer", "max_fall_speed", 0, False),
        ("platformer", "mode", "grounded", False),
    ],
)
def test_validation(game_type, name, value, is_error):
    runner = CollisionRunner.from_game_type(game_type, strict=True)
    setattr(runner, name, value)
    with pytest.raises(ValueError, match=rf"1\. .*{name}"):
        runner.validate_config()
    with pytest.raises(ValueError, match=name) if is_error else pytest.warns(UserWarning, match=name):
        runner.validate_config(strict=False)


def test_where_the_tiles_come_from():
    def stop(**given):
        return runner.move_and_slide(Sprite(y=1), tileset(), tile_map("..#"), 500, 0, **given).final_x + 24

    runner = CollisionRunner()
    assert stop() == 64
    runner.attach(PhysicsWorld(tile_map("...#"), tileset(), render_scale=2))
    assert (stop(), runner.render_scale) == (192, 2)
    assert stop(world=PhysicsWorld(tile_map("....#"), tileset(), (16, 16), 1.5)) == 96 and stop() == 192
    runner.detach()
    assert stop() == 128
    runner.tile_size = 20, 20
    assert stop() == 80


def test_edits_are_seen_at_once():
    def stop():
        return runner.move_and_slide(Sprite(), None, None, 500, 0).final_x + 24

    runner = runner_on("....#")
    world, crate = runner.world, Body(RectangleShape(8, 8), x=50)
    world.tile_map[3, 0] = 1
    assert stop() == 128
    world.tileset_collision.tiles[1] = type(world.resolve_collision(ord("#")))(1, [box(4, 0, 9, 9)])
    assert stop() == 100
    world.tileset_collision.tiles[1].shapes[0].vertices[0] = 1, 0
    assert stop() == 97
    world.add_body(crate)
    crate.x += 1
    assert stop() == 51
    crate.collision_mask = 2
    assert stop() == 97


def test_a_move_reads_the_same_cells_on_a_map_a_hundred_times_the_size():
    class Counted(dict):
        reads = 0

        def get(self, cell):
            self.reads += 1
            return super().get(cell)

        __iter__ = keys = values = items = copy = None

    small, large = (Counted(tile_map(*["." * side, "#" * side] * (side // 2))) for side in (20, 200))
    for cells in (small, large):
        assert CollisionRunner().move_platformer(Sprite(320, 324), tileset(), cells, DT, input_x=1).on_ground
    assert 0 < small.reads == large.reads < 60


def test_a_move_across_the_whole_range_ends():
    result = runner_on(*["......"] * 5, ".....#").move_and_slide(Sprite(y=-4), None, None, 4e6, 4e6, slope_slide=True)
    assert result.hits[0].tile == (5, 5)


@pytest.mark.parametrize(
    ("shape", "twin"),
    [
        (RectangleShape(24, 28), solid2d.Shape.box(0, 0, 24, 28)),
        (CircleShape(9), solid2d.Shape.circle(9)),
        (CapsuleShape(6, 12), solid2d.Shape.capsule((0, 0), (0, 12), 6)),
        (box(0, 0, 9, 9), solid2d.Shape.box(0, 0, 9, 9)),
    ],
)
@pytest.mark.parametrize("dt", [DT, 0.3])
def test_reading_only_the_nearby_cells_changes_nothing(shape, twin, dt):
    """Against a native world that holds the whole map."""
    rng = random.Random(3)
    rows = ["".join(rng.choices(".#/L=!", [14, 2, 1, 1, 1, 1], k=16)) for _ in range(16)]
    runner, native = runner_on(*rows), solid2d.World()
    for polygon in runner.get_nearby_tile_shapes(None, None, Sprite(), margin=20):
        native.add(shape=solid2d.Shape.polygon(polygon.vertices), one_way=polygon.one_way)
    body = native.add(type="character", shape=twin)
    for _ in range(150):
        start, velocity = [(rng.uniform(low, 500), rng.uniform(low, 500)) for low in (0, -500)]
        body.teleport(start)
        wanted = solid2d.Runner().preview_move(native, body, dt, velocity=velocity).position
        result = runner.move_platformer_with_slide(Sprite(*start, shape), None, None, dt, velocity=velocity)
        assert (result.final_x, result.final_y) == pytest.approx(wanted, abs=1e-4)
        delta, slides = (velocity[0] * dt, velocity[1] * dt), rng.random() < 0.5
        wanted = solid2d.Runner.topdown(slope_slide=slides).preview_move(native, body, 0, displacement=delta).position
        result = runner.move_and_slide(Sprite(*start, shape), None, None, *delta, slides)
        assert (result.final_x, result.final_y) == pytest.approx(wanted, abs=1e-4)


def test_a_game_may_grant_its_own_jump():
    sprite = Sprite(vy=50)
    frames(runner_on(), sprite, 1, jump_pressed=True)
    assert sprite.vy > 50
    sprite.on_ground = True
    frames(runner_on(), sprite, 1, jump_pressed=True)
    assert (sprite.vy, sprite.on_ground) == (-400, False)


def test_tile_queries():
    runner, cells = CollisionRunner(render_scale=2), tile_map("=.#", "./")
    assert runner.get_tile_at(-1, 64) == (-1, 1)
    assert runner.get_tile_shapes(tileset(), cells, 5, 60) == [box(0, 0, 64, 16, one_way=True)]
    nearby = runner.get_nearby_tile_shapes(tileset(), cells, Sprite())
    assert [polygon.vertices[0] for polygon in nearby] == [(0, 0), (64, 128)]
    assert len(runner.get_nearby_tile_shapes(tileset(), cells, Sprite(), margin=0)) == 1
    assert rect_vs_tilemap(0, 7, 4, 12, cells, tileset(), (32, 32))
    assert not rect_vs_tilemap(0, 8, 40, 40, cells, tileset(), (32, 32))


def test_bad_input_changes_nothing():
    runner, sprite = runner_on("#"), Sprite(y=-28)
    for given in ({"dt": math.nan}, {"dt": -1}, {"dt": DT, "input_x": math.inf}):
        with pytest.raises(ValueError):
            runner.move_platformer(sprite, None, None, **given)
    with pytest.raises(ValueError, match="tileset_collision is None"):
        CollisionRunner().move(sprite, None, tile_map("#"), 1, 1)
    with pytest.raises(ValueError, match="render_scale"):
        CollisionRunner(render_scale=0)
    assert sprite == Sprite(y=-28)
    with pytest.warns(RuntimeWarning, match="milliseconds"):
        runner.move_grounded(sprite, None, None, 16)
