import pytest
from solid2d import Navigator, Overlay, Runner, Shape, World

dt = 1 / 60
BOX = Shape.box(-4, -4, 8, 8)


@pytest.fixture
def world():
    world = World()
    rows = ["#########", "#...#...#", "#...#...#", "#.......#", "#########"]
    world.add_tile_layer([[int(cell == "#") for cell in row] for row in rows])
    return world


def test_a_path_follows_doors_hazards_filters_and_budgets_and_can_be_drawn(world):
    def find(navigator, **options):
        return navigator.find_path(world, (24, 24), (120, 24), **options)

    navigator = Navigator(BOX)
    path = find(navigator)
    assert path.points == [(24, 24), (60, 52), (84, 52), (120, 24)]
    assert find(navigator, budget=0).out_of_budget
    overlay = Overlay()
    overlay.build(world, colliders=False, routes=[path.points])
    assert (overlay.paths[0].role, overlay.paths[0].points) == ("route", path.points)

    door = world.add(shape=Shape.box(64, 48, 16, 16), layer=4)
    assert [find(n).reached for n in (navigator, Navigator(BOX, ignore=door), Navigator(BOX, mask=1))] == [0, 1, 1]
    door.type = "trigger"
    assert [find(n).reached for n in (navigator, Navigator(BOX, {"mask": 4}))] == [True, False]


def test_a_runner_is_steered(world):
    guard, runner = world.add(type="character", position=(24, 24), shape=BOX), Runner.topdown()
    navigator = Navigator.for_body(world, guard)
    for _ in range(120):
        runner.move(world, guard, dt, **navigator.steer(world, guard, (120, 24), runner, dt))
        world.step(dt)
    assert guard.position == pytest.approx((120, 24))
    for _ in range(120):
        runner.move_many(world, [guard], dt, **navigator.steer_many(world, [guard], (24, 40), runner, dt))
    assert guard.position == pytest.approx((24, 40))
    with pytest.raises(ValueError, match="grounded"):
        navigator.steer(world, guard, (0, 0), Runner(mode="grounded"), dt)
    with pytest.raises(TypeError, match="speed"):
        navigator.steer(world, guard, (0, 0), "fast", dt)
    with pytest.raises(TypeError, match="ignore"):
        Navigator(BOX, ignore=3)


def test_a_horde_finds_the_hero(world):
    hero = world.add(type="character", position=(116, 26), shape=BOX)
    imps = [world.add(type="dynamic", position=(x, 24), shape=Shape.circle(4)) for x in (22, 32, 42, 52)]
    navigator = Navigator.for_body(world, imps[0])
    assert navigator.steer(world, imps[0], (40, 24), 60, dt) == (60, 0)
    assert not navigator.can_see(world, imps[0], hero)
    for _ in range(300):
        world.set_velocities(imps, navigator.steer_many(world, imps, hero.position, 80, dt))
        world.step(dt)
    assert all(imp.position.x > 95 and navigator.can_see(world, imp, hero) for imp in imps)


def test_a_platformer_jumps_a_pit():
    world, runner, dt = World(), Runner.precision(), 1 / 60
    for x in (0, 112):
        world.add(shape=Shape.box(x, 64, 64, 16))
    one, other = (
        world.add(type="character", shape=Shape.footprint(10, 14), position=(24, 64), layer=2, mask=1) for _ in range(2)
    )
    navigator = Navigator.for_body(world, one)
    path = navigator.find_path(world, one.position, (150, 64), runner, dt)
    assert path.reached and min(y for _, y in path.points) < 64
    for _ in path.points:
        runner.move(world, one, dt, **navigator.steer(world, one, (150, 64), runner, dt))
        runner.move_many(world, [other], dt, **navigator.steer_many(world, [other], (150, 64), runner, dt))
        world.step(dt)
    assert one.position == other.position == pytest.approx((150, 64))
