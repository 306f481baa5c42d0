"""Save files: user data in the bytes, rooms that come and go, and edited levels."""

import json

import pytest
import solid2d
from solid2d import FixedStep, Shape, World

DT = 1 / 60
BOX = Shape.box(0, 0, 8, 8)


@pytest.fixture
def room(tmp_path):
    def make(name, *doors):
        objects = [
            {"id": door, "name": f"door{door}", "x": 16 * door, "y": 0, "width": 8, "height": 8} for door in doors
        ]
        layers = [{"type": "objectgroup", "name": "collision", "objects": objects}]
        grid = {"orientation": "orthogonal", "width": 8, "height": 1, "tilewidth": 16, "tileheight": 16}
        path = tmp_path / f"{name}.tmj"
        path.write_text(json.dumps({"type": "map", "tilesets": [], "layers": layers} | grid))
        return solid2d.load_level(path)

    return make


def test_user_data_is_stored_as_in_the_other_languages(root):
    values = [7, 0, -3, 1.5, "orc", "", True, None]
    world, loaded = World(), World()
    for value in values:
        world.add(shape=BOX).user_data = value
    loaded.restore((root / "tests/core/fixtures/user-data.snapshot").read_bytes())
    assert repr([body.user_data for body in loaded.bodies]) == repr(values)
    assert loaded.hash() == world.hash()
    world.bodies[0].user_data = 7.0
    assert loaded.hash() == world.hash()
    world.bodies[4].user_data = "elf"
    assert loaded.hash() != world.hash()


def test_a_save_file_ends_the_body_whose_slot_another_has():
    saver, world = World(), World()
    knife = saver.add(shape=BOX, name="knife", user_data="sharp")
    orc = world.add(shape=BOX, name="orc", user_data={"health": 3})
    world.restore(bytes(saver.save()))
    assert orc not in world and (orc.name, orc.user_data) == ("orc", {"health": 3})
    assert world.body(json.loads(json.dumps(knife.id))).user_data == "sharp"
    with pytest.raises(ValueError, match="stale"):
        world.body(knife.id + 1)


def test_a_waiting_exit_in_a_file_has_its_name_and_user_data():
    world, loaded = World(), World()
    world.add(type="character", shape=BOX)
    coin = world.add(type="trigger", shape=BOX, name="coin", user_data="gold")
    world.step(DT)
    world.remove(coin)
    loaded.restore(bytes(world.save()))
    loaded.step(DT)
    assert [(event.kind, event.b.name, event.b.user_data) for event in loaded.events] == [("exit", "coin", "gold")]


def test_rollback_over_a_change_of_room_brings_back_the_same_objects(room):
    world = World()
    hall = world.add_level(room("hall", 1, 2))
    hall.bodies[0].user_data = data = object()
    snapshot = world.save()
    hall.bodies[1].user_data = "later"
    world.remove_level(hall)
    cellar = world.add_level(room("cellar", 3))
    world.restore(snapshot)
    assert world.levels[0] is hall and world.bodies == hall.bodies
    assert [body.user_data for body in world.bodies] == [data, None]
    with pytest.raises(ValueError, match="stale"):
        world.remove_level(cellar)


def test_a_save_file_takes_its_rooms_from_those_given(room):
    hall, cellar = room("hall", 1), room("cellar", 2, 3)
    world, loaded = World(hall), World(hall)
    world.remove_level(world.levels[0])
    world.remove(world.add_level(cellar, (100, 0)).bodies[0])
    data = bytes(world.save())
    with pytest.raises(ValueError, match="cellar"):
        loaded.restore(data)
    assert loaded.restore(data, levels=[hall, cellar]) == []
    [added] = loaded.levels
    assert added.level is cellar and added.placement["offset"] == (100, 0) and loaded.bodies == added.bodies[1:]
    loaded.restore(data)
    loaded.remove_level(added)


@pytest.mark.parametrize("carry", [bytes, lambda snapshot: snapshot])
def test_an_edited_level_opens_only_if_asked(room, carry):
    world = World(room("hall", 1, 2, 3))
    world.remove(world.find("door1"))
    world.remove(world.find("door2"))
    data, patched = carry(world.save()), room("hall", 4, 3, 2)
    with pytest.raises(ValueError, match="hall"):
        World(patched).restore(bytes(data))
    [lost] = world.restore(data, levels=[patched], allow_edited=True)
    assert (lost.level, lost.object) == ("hall", "1") and world.levels[0].level is patched
    assert sorted(body.name for body in world.bodies) == ["door3", "door4"]


def test_fixed_step_keeps_collisions_and_the_events_of_a_step_that_raises():
    world, clock = World(), FixedStep()
    world.add(type="character", shape=BOX)
    coins = [world.add(type="trigger", shape=BOX, user_data=object())]
    world.on_collision(lambda collision: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        clock.advance(world, DT, 0, lambda dt, buttons: None)
    assert [event.kind for event in clock.events] == ["enter"]

    def replace_coin(dt, buttons):
        world.remove(coins[-1])
        coins.append(world.add(type="trigger", shape=BOX))

    world.on_collision(None)
    clock.advance(world, 3 * DT, 0, replace_coin)
    assert [collision.b.body for collision in clock.collisions] == coins[1:]
