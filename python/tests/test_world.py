import copy
import pickle

import pytest
import solid2d
from solid2d import FixedStep, Runner, Shape, TileDef, Vec2, World

DT = 1 / 60
BOX = Shape.box(0, 0, 8, 8)


def test_a_move_names_what_it_hit(world, hero):
    moved = world.move(hero, (1000, 0))
    assert moved.position == hero.position == (58, 48)
    assert (moved.collided, moved.hit_wall_x, moved.hit_wall_y, moved.on_ground) == (True, True, False, True)
    assert (moved.hit_ceiling, moved.stuck, moved.remainder) == (False, False, (958, 0))
    [hit] = moved.hits
    assert (hit.time, hit.normal, hit.point.x) == (0.042, (-1, 0), 64)
    assert (hit.collider.name, hit.collider.tile, hit.collider.cell.column) == ("ground", 7, 4)
    assert hit.collider.tile_layer is world.find_tile_layer("ground") and hit.collider.body is None
    assert moved.ground == hero.ground and moved.ground.normal == (0, -1)


def test_results_are_fresh(world, hero):
    first = world.move(hero, (1000, -4))
    world.move(hero, (-1, -1))
    world.remove_tile_layer(world.find_tile_layer("ground"))
    assert (first.position, first.slide_vector, first.ground) == ((58, 44), (0, -4), None)
    assert first.hits[0].collider.name == "ground"
    with pytest.raises(AttributeError):
        first.on_ground = True
    with pytest.raises(AttributeError):
        hero.position.x = 1


@pytest.mark.parametrize(
    ("response", "end"), [("slide", (58, 40)), ("per_axis", (58, 40)), ("stop", (58, 44)), ("bounce", (16, 40))]
)
def test_responses(world, hero, response, end):
    assert world.preview_move(hero, (84, -8), response).position == pytest.approx(end)
    assert hero.position == (16, 48)
    assert world.move(hero, (84, -8), response=response).position == pytest.approx(end)


def test_every_keyword_of_add_comes_back(world, hero):
    common = {"position": (1, 2), "velocity": (3, 4), "name": "sword ⚔", "user_data": object(), "sort_offset": 9}
    common |= {"layer": 2, "mask": 3, "report_mask": 4}
    kinds = [
        {"type": "kinematic", "one_way": True, "one_way_direction": "left", "ladder": True, "surface_velocity": (5, 6)},
        {"type": "dynamic", "pushable": True, "gravity_scale": 7, "max_fall_speed": 8, "response": "bounce"},
        {"type": "dynamic", "restitution": 0.5, "friction": 0.25, "drag": 2, "mass": 3, "carries": False},
        {"type": "kinematic", "grip": 0.5, "spring": 300, "angle": 30, "angular_velocity": 90},
        {"type": "trigger", "zone": {"current": (1, 2), "gravity_scale": -1, "drag": 3, "swim": True}},
        {"type": "trigger", "parent": hero},
    ]
    assert {"shape", "path"}.union(common, *kinds) == solid2d.BodyDef.__optional_keys__
    for given in (common | kind for kind in kinds):
        twin = world.add(**world.add(shape=BOX, **given).describe())
        wanted = given | ({"position": (17, 50)} if "parent" in given else {})
        assert {name: getattr(twin, name) for name in given} == wanted
    assert twin.shape.bounds == (0, 0, 8, 8) and twin.bounds == (17, 50, 8, 8) and twin.baseline == 67


def test_attributes_and_change(world, hero):
    hero.mask = ~1
    assert hero.mask == 0xFFFFFFFE and world.move(hero, (100, 0)).position == (116, 48)
    hero.change(name="ghost", type="none", user_data=5)
    assert (world.find("ghost"), hero.type, hero.user_data) == (hero, "none", 5)
    hero.user_data = None
    assert hero.user_data is None and world.bodies == [hero]


def test_crouching_and_teleporting(world, hero):
    low, tall = Shape.footprint(12, 12), hero.shape
    assert hero.set_shape(low)
    world.add(shape=Shape.box(0, 0, 40, 30))
    assert not hero.fits(tall) and not hero.set_shape(tall)
    hero.teleport((50, 48), velocity=(1, 0))
    assert hero.velocity == (1, 0)
    assert hero.set_shape(tall) and hero.bounds.height == 24


def test_tile_definitions_and_edits():
    world = World()
    slope = TileDef(2, shape=Shape.polygon([(0, 8), (4, 0), (4, 8)]), properties={"ice": True, "grip": 2, "of": "x"})
    layer = world.add_tile_layer([[2, 3]], tile_size=(4, 8), origin=(100, 0), tiles=[slope, TileDef(3, "ladder")])
    assert world.properties(world.tile_at((101, 1))) == {"ice": True, "grip": 2, "of": "x"}
    assert world.query_point((101, 1)) == [] and world.query_point((105, 1))[0].kind == "ladder"
    assert layer.cell_at((99, 9)) == (-1, 1) and layer.tile((-1, 1)) == 0
    layer.set_tile((-1, 1), 9)
    assert world.cast_ray((98, 0), (0, 16)).collider.tile == layer.tile((-1, 1)) == 9


def test_queries_take_a_filter(world, hero):
    coin = world.add(type="trigger", shape=BOX, position=(12, 30), layer=2)
    assert [found.body for found in world.query_box((0, 0, 30, 50))][:3] == [hero, coin, None]
    assert [found.body for found in world.query_box((0, 0, 30, 50), tiles=False, ignore=hero)] == [coin]
    assert world.query_box((0, 0, 30, 40), triggers=False, mask=2) == []
    assert world.query_shape(BOX, (58, 0))[0].depth == 2
    assert world.query_outlines((12, 30, 1, 1), mask=2)[0].position == (12, 30)
    assert [(pair.a.body, pair.b.body) for pair in world.query_pairs()] == [(hero, coin)]
    assert world.cast_shape(BOX, (0, 30), (100, 0), bodies=False).time == 0.56
    assert world.cast_ray((0, 0), (0, -5)) is None


def test_bare_shapes():
    assert solid2d.overlap(BOX, (0, 0), BOX, (6, 0)) == solid2d.Penetration((-1, 0), 2)
    assert solid2d.overlap(BOX, (0, 0), BOX, (8, 0)) is None
    assert solid2d.sweep(Shape.circle(1), (-11, 4), (20, 0), BOX, (0, 0)) == solid2d.Impact(0.5, (0, 4), (-1, 0))
    parts = Shape.capsule((0, 0), (0, 4), 2), Shape.segment((0, 0), (9, 9)), Shape.polyline([(0, 0), (1, 0), (1, 1)])
    assert sorted(piece.radius for piece in Shape.compound(parts).pieces) == [0, 0, 0, 2]
    assert Shape.sprite_footprint((32, 64)).bounds[2:] == Shape.sprite_footprint((40, 32), (0.5, 0.5)).bounds[2:]


def test_step_moves_and_reports():
    world = World(gravity=(0, -600), up="down", bounds=(0, 0, 100, 100))
    assert (world.gravity, world.up, world.bounds) == ((0, -600), "down", (0, 0, 100, 100))
    ball = world.add(type="dynamic", shape=BOX, position=(0, 20), name="ball")
    lift = world.add(type="kinematic", shape=BOX, position=(50, 50))
    lift.move_to((60, 50))
    world.step(0.5)
    [event] = world.events
    assert (event.kind, event.a.body, event.a_name, event.b.kind) == ("out_of_bounds", ball, "ball", "none")
    assert (ball.velocity, lift.position) == ((0, -300), (60, 50))
    world.bounds = None
    assert world.bounds is None


def test_a_step_flags_what_a_dynamic_body_met(world):
    ball = world.add(type="dynamic", shape=BOX, velocity=(1000, 0))
    world.step(0.5)
    assert (ball.step_flags.hit_wall_x, ball.step_flags.hit_wall_y) == (True, False)


def test_dropping_through_a_one_way(world, hero):
    world.add(shape=Shape.box(0, 20, 60, 2), one_way=True)
    assert not hero.drop()
    hero.teleport((16, 20))
    assert hero.drop() and hero.ground is None


def test_a_runner_jumps_by_its_tunables(world, hero):
    runner = Runner.preset("Precision", air_jumps=1, wall_jump=(1, 2))
    runner.set_jump(height=40, time_to_apex=0.5)
    assert runner.preview_move(world, hero, DT, jump=True).position.y < hero.position.y == 48
    heights = [48 - runner.move(world, hero, jump=1, dt=DT).position.y for _ in range(40)]
    assert max(heights) == pytest.approx(40) and runner.wall_jump.up == 2


def test_a_runner_takes_displacements_and_velocities(world, hero):
    assert Runner.topdown().move(world, hero, 0.5, input_y=-0.1).position == (16, 38)
    assert Runner.rpg().move(world, hero, 0, displacement=(100, 0)).position == (16, 38)
    assert Runner(mode="grounded").move(world=world, body=hero, dt=0.5, velocity=(2, 0)).position == (17, 38)
    assert Runner().move(world, hero, 0.5, **{"".join(["input", "_x"]): 0.1}).position.x == 27


def test_runners_validate_copy_and_show():
    runner = Runner.platformer(jump_strength=5)
    assert "positive" in runner.validate()[0]
    assert repr(runner) == repr(copy.copy(runner)) == repr(pickle.loads(pickle.dumps(runner)))
    assert repr(runner) == "Runner(mode='platformer', jump_strength=5.0)"
    runner.strict = True
    with pytest.raises(ValueError, match=r"1\. \(strict\) jump_strength"):
        runner.validate()


def test_fixed_step_holds_a_press_and_interpolates(world):
    stepper, seen = FixedStep(dt=0.1, max_steps=3), []
    ball = world.add(type="dynamic", shape=BOX, velocity=(10, 0))
    assert stepper.advance(world, 0.05, 4, lambda dt, buttons: seen.append(buttons)) == 0
    assert stepper.advance(world, 0.2, 1, lambda dt, buttons: seen.append((buttons, stepper.pressed))) == 2
    assert seen == [(5, 5), (1, 0)] and stepper.alpha == pytest.approx(0.5)
    assert stepper.position(world, ball) == pytest.approx((1.5, 0))


def test_ghosts_sorting_and_the_overlay(world, hero):
    coin = world.add(type="trigger", shape=BOX, position=(30, 0))
    pictures = [(64, 0, 16, 16), (30, 0, 8, 8), (200, 0, 8, 8)]
    ghosts = solid2d.find_ghosts(world, pictures, hero)
    assert [(ghost.index, ghost.reason) for ghost in ghosts] == [(1, "only_trigger"), (2, "no_collider")]
    assert solid2d.find_ghosts(world, pictures, mask=2)[0].reason == "masked_out"
    assert solid2d.y_sort(world, [hero, coin]) == [solid2d.SortedBody(coin, 1, 8), solid2d.SortedBody(hero, 0, 48)]
    overlay = solid2d.Overlay()
    overlay.build(world, ghosts=ghosts, baselines=True)
    assert {"solid", "character", "trigger", "ghost", "baseline"} <= {path.role for path in overlay.paths}
    assert tuple(solid2d.overlay_styles()) == solid2d.OverlayRole.__args__
    assert all(role[:3] in solid2d.overlay_style(role).label.lower() for role in ("solid", "ladder", "ghost"))


def test_vectors_do_arithmetic_and_are_tuples(hero):
    assert (1, 1) + (2 * hero.position - (2, 6)) / 2 == Vec2(16, 46) and -Vec2(1, 2) == (-1, -2)
    assert {hero.position: "found"}[16, 48] == "found"
    assert (Vec2(3, 4).length(), Vec2(0, 4).normalized(), Vec2(0, 0).normalized()) == (5, (0, 1), (0, 0))
    assert (
        hero.bounds.center == (16, 36)
        and hero.bounds.overlaps((0, 0, 11, 25))
        and not hero.bounds.overlaps((0, 0, 10, 25))
    )


def test_vectors_may_be_subclassed_and_pickled(hero):
    class Marked(Vec2):
        pass

    marked = [Marked(*hero.position) for _ in range(3)]
    marked[0].note = pickle.loads(pickle.dumps(hero.position))
    del marked[1:]
    assert type(hero.position) is Vec2 and marked[0].note == marked[0] == hero.position


def test_a_pickled_vector_names_no_private_module(hero):
    assert b"_records" not in pickle.dumps((hero.position, hero.bounds, hero.ground.collider.cell))


def test_a_number_that_is_kept_outlives_its_vector(world, hero):
    kept = []
    for _ in range(3):
        kept.append(world.move(hero, (-1, 0)).position.x)
        Vec2(kept[-1], kept[-1])
    assert kept == [15, 14, 13] and hero.position == (13, 48)


def test_assigning_a_position_says_what_to_do(hero):
    with pytest.raises(AttributeError, match="teleport"):
        hero.position = 0, 0


def test_reprs_say_what_things_are(world, hero):
    assert repr(hero) == "<Body 'hero', character at (16, 48)>"
    assert repr(world.move(hero, (0, 0))).startswith("MoveResult(position=Vec2(x=16.0, y=48.0), collided=False")
    assert "<TileLayer 'ground'>" in repr(hero.ground) and "bodies=1" in repr(world) and "width=8" in repr(BOX)
    world.remove(hero)
    assert repr(hero) == "<Body 'hero', removed>"


def test_everything_public_has_a_docstring():
    for value in map(vars(solid2d).get, solid2d.__all__):
        if isinstance(value, type) and value.__module__ == "solid2d._core":
            for name in (name for name in vars(value) if not name.startswith("_")):
                text = getattr(value, name).__doc__
                assert text and not text.splitlines()[-1].startswith(f"{name}("), (value, name)


def test_a_runner_dashes_is_knocked_and_says_what_it_did():
    world = World()
    world.add(shape=Shape.box(-200, 0, 400, 8))
    hero = world.add(type="character", shape=Shape.footprint(12, 16))
    runner = Runner.platformer(dash_speed=400, deceleration=None)
    assert runner.move(world, hero, 0.15, dash=True).dashing and hero.position == (60, 0)
    hero.apply_impulse((-400, 0))
    for _ in range(4):
        runner.move(world, hero, 0.5, input_x=1, control=0)
    assert hero.position == (10, 0)
    hero.refill()
    moved = runner.move(world, hero, DT, jump=True)
    assert (moved.jumped, moved.jump_kind, moved.wall) == (True, "ground", 0)
