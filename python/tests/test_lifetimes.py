"""Which object a body is, and how long it and its user_data live."""

import gc
import pickle
import random
import weakref

import pytest
import solid2d
from solid2d import FixedStep, Shape, World

DT = 1 / 60
BOX = Shape.box(0, 0, 8, 8)


class Thing:
    pass


def add_coin(world, **settings):
    return world.add(**{"type": "trigger", "shape": BOX, "position": (12, 30), "name": "coin"} | settings)


def test_a_removed_body_keeps_its_name_and_user_data_for_its_exit(world, hero):
    watch = weakref.ref(add_coin(world, user_data=Thing()).user_data)
    world.step(DT)
    world.remove(world.find("coin"))
    gc.collect()
    assert world.events[0].b.user_data is watch() is not None
    with pytest.raises(ValueError):
        world.step(-1)
    world.step(DT)
    [event] = world.events
    assert (event.kind, event.a.body, event.b_name, event.b.name) == ("exit", hero, "coin", "coin")
    assert event.b.user_data is watch() is not None and event.b.body not in world
    del event
    world.step(DT)
    assert watch() is None


def test_removal_frees_user_data_in_a_game_that_never_steps(world):
    watch = weakref.ref(add_coin(world, user_data=Thing()).user_data)
    world.remove(world.find("coin"))
    assert watch() is None


def test_a_new_body_in_the_same_place_is_another(world):
    old = add_coin(world, user_data="old")
    world.remove(old)
    new = add_coin(world)
    assert new.index == old.index and new.generation != old.generation
    assert (new.user_data, old.user_data, old in world) == (None, "old", False)


def test_removing_a_parent_removes_its_children(world, hero):
    watch = weakref.ref(add_coin(world, parent=hero, user_data=Thing()).user_data)
    other = add_coin(world, parent=hero)
    world.remove(hero)
    assert watch() is None and other not in world and world.bodies == [] and "removed" in repr(other)


def test_removing_a_level_removes_its_bodies(root):
    world, level = World(), solid2d.load_level(root / "demo/cliffs.tmx", trigger="class:coin")
    added = world.add_level(level)
    coin = next(body for body in added.bodies if body and body.type == "trigger")
    coin.user_data = "gold"
    walker = world.add(type="character", shape=coin.shape, position=coin.position)
    world.step(DT)
    with pytest.raises(ValueError, match="stale"):
        World(level).remove_level(added)
    assert world.levels == [added]
    world.remove_level(added)
    world.step(DT)
    assert [(event.kind, event.b.user_data) for event in world.events] == [("exit", "gold")]
    assert (world.bodies, world.levels) == ([walker], []) and "removed" in repr(added.tile_layers[0])


def test_fixed_step_keeps_what_its_events_name(world, hero):
    stepper = FixedStep()
    add_coin(world, user_data="gold")
    world.step(DT)
    world.remove(world.find("coin"))
    for elapsed in (0, 0, 4 * DT):
        stepper.advance(world, elapsed, 0, lambda dt, buttons: None)
    assert [(event.kind, event.b.user_data) for event in stepper.events] == [("exit", "gold")]


def test_restore_brings_back_bodies_with_their_user_data(world, hero):
    watch = weakref.ref(add_coin(world, user_data=Thing()).user_data)
    hero.user_data = "then"
    snapshot, digest = world.save(), world.hash()
    hero.change(user_data="now", name="renamed")
    world.remove(world.find("coin"))
    for _ in range(3):
        world.step(DT)
    world.restore(snapshot)
    assert world.hash() == digest and world.bodies[0] is hero and (hero.name, hero.user_data) == ("hero", "then")
    assert world.find("coin").user_data is watch() is not None
    world.remove(world.find("coin"))
    del snapshot
    assert watch() is None


def test_an_id_given_out_again_does_not_revive_the_old_object(world):
    snapshot = world.save()
    first = add_coin(world, user_data=1)
    with_first = world.save()
    world.restore(snapshot)
    second = add_coin(world, user_data=2)
    assert (second.index, second.generation) == (first.index, first.generation)
    assert first not in world and second in world
    with pytest.raises(ValueError, match="stale"):
        first.teleport((0, 0))
    world.restore(with_first)
    assert world.bodies == [first] and first.user_data == 1 and second not in world


def test_a_waiting_exit_is_restored_with_its_user_data(world, hero):
    add_coin(world, user_data="gold")
    world.step(DT)
    world.remove(world.find("coin"))
    snapshot = world.save()
    for _ in range(3):
        world.step(DT)
    world.restore(snapshot)
    world.step(DT)
    assert [(event.kind, event.b.user_data) for event in world.events] == [("exit", "gold")]


def test_plain_bytes_keep_the_objects_that_are_still_held(world, hero):
    held, hero.user_data = add_coin(world, user_data=["held"]), ["hero"]
    add_coin(world, user_data=Thing())
    plain = pickle.loads(pickle.dumps(world.save()))
    assert type(plain) is bytes
    for body in world.bodies[1:]:
        world.remove(body)
    del body
    world.restore(bytearray(plain))
    assert world.bodies[:2] == [hero, held]
    assert [body.user_data for body in world.bodies] == [["hero"], ["held"], None]


def test_a_snapshot_opens_in_another_world():
    one, other = World(), World()
    coin = add_coin(one, user_data="gold")
    other.restore(one.save())
    [twin] = other.bodies
    assert twin is not coin and (twin.name, twin.user_data) == ("coin", "gold") and coin not in other


def test_an_object_as_user_data_is_no_part_of_the_hash():
    one, other = World(), World()
    add_coin(one, user_data=Thing())
    add_coin(other)
    assert one.hash() == other.hash() and one.save() == other.save()


def test_identity_survives_any_order_of_calls():
    rng, world = random.Random(7), World()
    living, saves = [], []
    for _ in range(3000):
        match rng.randrange(6):
            case 0 | 1 if len(living) < 8:
                body = world.add(type=rng.choice(["trigger", "character"]), shape=BOX)
                body.user_data = body
                living.append(body)
            case 2 if living:
                world.remove(living.pop(rng.randrange(len(living))))
            case 3:
                world.step(DT)
                assert all(side.user_data is side.body for event in world.events for side in (event.a, event.b))
            case 4:
                saves.append((world.save(), list(living)))
            case 5 if saves:
                snapshot, then = rng.choice(saves[-4:])
                world.restore(snapshot)
                living = list(then)
        assert set(world.bodies) == set(living) and all(body in world for body in living)


def hold_events(world, hero):
    stepper = FixedStep()
    add_coin(world)
    stepper.advance(world, DT, 0, lambda dt, buttons: None)
    assert stepper.events
    return stepper


@pytest.mark.parametrize(
    "held",
    [
        lambda world, hero: world,
        lambda world, hero: hero,
        lambda world, hero: world.move(hero, (100, 0)),
        lambda world, hero: hero.ground,
        lambda world, hero: world.save(),
        lambda world, hero: world.cast_rays([(0, 40)], [(100, 0)]),
        lambda world, hero: world.on_collision(lambda collision: hero),
        hold_events,
    ],
)
def test_cycles_are_collected(held):
    def count():
        gc.collect()
        return sum(isinstance(one, World | Thing) for one in gc.get_objects())

    before, world = count(), World()
    world.add_tile_layer([[0, 0, 0, 0, 1]] * 3 + [[1] * 5])
    hero = world.add(type="character", position=(16, 48), shape=Shape.footprint(12, 24))
    # A tuple cannot be cleared, so the cycle has to be broken on our side.
    hero.user_data = Thing(), held(world, hero)
    del world, hero
    assert count() == before


def test_a_body_outlives_the_name_of_its_world():
    body = World().add(shape=BOX, position=(1, 2))
    gc.collect()
    body.teleport((3, 4))
    assert body.position == (3, 4)


def test_a_finalizer_may_change_the_world(world):
    class Meddler:
        def __del__(self):
            for _ in range(100):
                add_coin(world)

    world.remove(add_coin(world, user_data=Meddler()))
    snapshot = world.save()
    add_coin(world, user_data=Meddler())
    world.restore(snapshot)
    assert len(world.bodies) == 200 and all(body in world for body in world.bodies)
