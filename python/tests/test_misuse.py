"""Bad input gets an error that names the argument, and changes nothing."""

import math
import warnings

import pytest
import solid2d
from solid2d import FixedStep, Runner, Shape, TileDef, World

DT = 1 / 60
BOX = Shape.box(0, 0, 8, 8)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda w, b: w.add(), ValueError, "shape"),
        (lambda w, b: w.add(shape=(0, 0, 8, 8)), TypeError, "shape must be a Shape, not tuple"),
        (lambda w, b: w.add(shape=BOX, type="solid"), ValueError, "type must be one of .*'static'"),
        (lambda w, b: w.add(shape=BOX, pos=(0, 0)), TypeError, "'pos'.* position"),
        (lambda w, b: w.add(shape=BOX, position=(math.nan, 0)), ValueError, "position must be finite"),
        (lambda w, b: w.add(shape=BOX, position=(1, 2, 3)), ValueError, "position must be two numbers"),
        (lambda w, b: w.add(shape=BOX, position="12"), TypeError, "position must be two numbers"),
        (lambda w, b: w.add(shape=BOX, position=(10**400, 0)), ValueError, "position is too large"),
        (lambda w, b: w.add(shape=BOX, layer=1 << 32), ValueError, "layer must be from"),
        (lambda w, b: w.add(shape=BOX, layer=1.5), TypeError, "layer must be an int"),
        (lambda w, b: w.add(shape=BOX, parent=3), TypeError, "parent must be a Body"),
        (lambda w, b: b.change(name="x", max_fall_speed=-1), ValueError, "'hero'.*max_fall_speed"),
        (lambda w, b: setattr(b, "position", (0, 0)), AttributeError, None),
        (lambda w, b: setattr(b, "velocity", (math.inf, 0)), ValueError, "velocity"),
        (lambda w, b: w.move(b, (1, 0), "stick"), ValueError, "response"),
        (lambda w, b: w.move(World().add(shape=BOX, type="character"), (1, 0)), ValueError, "another world"),
        (lambda w, b: w.remove(World().add(shape=BOX)), ValueError, "another world"),
        (lambda w, b: w.find("nobody"), ValueError, "nobody"),
        (lambda w, b: w.step(math.nan), ValueError, "dt"),
        (lambda w, b: w.step("1"), TypeError, "dt must be a number"),
        (lambda w, b: w.restore(w.save()[:-1]), ValueError, "snapshot"),
        (lambda w, b: World().restore(w.save()), ValueError, "level"),
        (lambda w, b: w.restore(5), TypeError, "snapshot must be bytes"),
        (lambda w, b: w.on_collision(5), TypeError, "callback"),
        (lambda w, b: w.cast_ray((0, 0), (1, 1), ignored=b), TypeError, "'ignored'"),
        (lambda w, b: w.properties(5), TypeError, "collider"),
        (lambda w, b: w.remove_level(solid2d.Level()), TypeError, "AddedLevel"),
        (lambda w, b: w.add_tile_layer([[1, 1], [1]]), ValueError, r"cells\[1\] has 1 entries, and needs 2"),
        (lambda w, b: w.add_tile_layer([1, 1]), TypeError, r"cells\[0\] must be a sequence"),
        (lambda w, b: w.add_tile_layer([[-1]]), ValueError, r"cells\[0\] must be from 0"),
        (lambda w, b: w.add_tile_layer([[1] * 10**5] * 10**5), ValueError, "limit"),
        (lambda w, b: w.add_tile_layer([[1]], tiles=[TileDef(1, "wall")]), ValueError, "kind"),
        (lambda w, b: w.add_tile_layer([[1]], tiles={1: "solid"}), TypeError, "TileDef"),
        (lambda w, b: w.add_tile_layer([[1]], tiles=[TileDef(1, properties={"a": []})]), TypeError, "'a'"),
        (lambda w, b: Shape.circle(-1), ValueError, "radius"),
        (lambda w, b: Shape.polygon([(0, 0), (1,)]), ValueError, r"points\[1\]"),
        (lambda w, b: World(up="north"), ValueError, "up"),
        (lambda w, b: Runner(gravty=1), TypeError, "'gravty'.* gravity"),
        (lambda w, b: Runner.platformer(gravity=-1), ValueError, "gravity"),
        (lambda w, b: Runner().move(w, b), TypeError, "dt is missing"),
        (lambda w, b: Runner().move(w, b, DT, 1), TypeError, "keywords"),
        (lambda w, b: Runner().move(w, b, DT, dt=DT), TypeError, "dt is given twice"),
        (lambda w, b: Runner().move(w, b, DT, jump_pressed=True), TypeError, "'jump_pressed'"),
        (lambda w, b: Runner().move(b, w, DT), TypeError, "world must be a World"),
        (lambda w, b: Runner().move(w, None, DT), TypeError, "body must be a Body"),
        (lambda w, b: Runner().move(w, b, DT, input_x=math.nan), ValueError, "'hero': input_x"),
        (lambda w, b: Runner.__new__(Runner).move(w, b, DT), TypeError, "__init__"),
        (lambda w, b: Runner().move(World.__new__(World), b, DT), TypeError, "world"),
        (lambda w, b: solid2d.Body(), TypeError, "constructor"),
        (lambda w, b: solid2d.MoveResult(), TypeError, "MoveResult"),
    ],
)
def test_bad_calls(world, hero, call, error, words):
    before = world.hash()
    with pytest.raises(error, match=words):
        call(world, hero)
    assert world.hash() == before and hero.name == "hero"


def test_a_removed_body_or_layer_is_stale(world, hero):
    layer = world.find_tile_layer("ground")
    world.remove(hero)
    world.remove_tile_layer(layer)
    world.add(shape=BOX)
    world.add_tile_layer([[1]])
    for call in (lambda: hero.position, lambda: world.remove(hero), hero.describe, lambda: layer.tile((0, 0))):
        with pytest.raises(ValueError, match="stale"):
            call()


@pytest.mark.parametrize("dt", [16, 17.0, 1000 / 60, 2])
def test_milliseconds_get_a_warning(world, hero, dt):
    for call in (lambda: world.step(dt), lambda: Runner().move(world, hero, dt), lambda: FixedStep(dt)):
        with pytest.warns(RuntimeWarning, match="milliseconds") as caught:
            call()
        assert caught[0].filename == __file__


def test_a_hitch_or_a_pause_gets_none(world):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        world.step(1)
        world.step(2.37)
        FixedStep().advance(world, 12.5, 0, lambda dt, buttons: None)
        FixedStep().advance(world, 16, 0, lambda dt, buttons: None)


def test_milliseconds_frame_after_frame_are_refused(world):
    clock = FixedStep()
    for _ in range(29):
        clock.advance(world, 16, 0, lambda dt, buttons: None)
    with pytest.raises(ValueError, match="milliseconds"):
        clock.advance(world, 17, 0, lambda dt, buttons: None)


def add_coins(world, count):
    return [world.add(type="trigger", shape=BOX, position=(12, 30), layer=2, mask=1) for _ in range(count)]


def test_a_callback_that_raises_leaves_the_world_usable(world, hero):
    coins, calls = add_coins(world, 2), []
    world.on_collision(lambda collision: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        world.step(DT)
    assert len(world.events) == 2
    world.on_collision(calls.append)
    world.step(DT)
    assert [(call.a.body, call.b.body) for call in calls] == [(hero, coin) for coin in coins]
    assert calls == world.collisions
    world.on_collision(None)
    world.step(DT)
    assert len(calls) == 2


def test_a_callback_may_add_and_remove_but_not_step(world, hero):
    coins, calls, snapshot = add_coins(world, 3), [], world.save()

    def collect(collision):
        calls.append(collision.b.body)
        for coin in coins:
            coin.user_data = "taken"
            world.remove(coin)
        for _ in range(200):
            world.add(shape=BOX, position=(500, 0))
        for refused in (
            lambda: world.step(DT),
            lambda: world.restore(snapshot),
            lambda: FixedStep().advance(world, DT, 0, print),
        ):
            with pytest.raises(ValueError, match="callback"):
                refused()

    world.on_collision(collect)
    world.step(DT)
    assert calls == coins[:1]
    world.step(DT)
    assert [(event.kind, event.b.user_data) for event in world.events] == [("exit", "taken")] * 3


def test_a_callback_may_replace_itself(world, hero):
    add_coins(world, 3)
    calls = []
    world.on_collision(lambda collision: (world.on_collision(None), calls.append(collision)))
    world.step(DT)
    assert len(calls) == 1


def test_an_update_may_step_but_not_advance(world):
    stepper = FixedStep()
    assert stepper.advance(world, DT, 0, lambda dt, buttons: world.step(dt)) == 1
    with pytest.raises(ValueError, match="its own update"):
        stepper.advance(world, DT, 0, lambda dt, buttons: stepper.advance(World(), dt, 0, print))
    assert stepper.advance(world, DT, 0, lambda dt, buttons: None) == 1
    world.step(DT)


def test_an_argument_may_remove_the_body_as_it_is_read(world, hero):
    class Treacherous:
        def __float__(self):
            world.remove(hero)
            return 1.0

    with pytest.raises(ValueError, match="stale"):
        Runner().move(world, hero, DT, input_x=Treacherous())
