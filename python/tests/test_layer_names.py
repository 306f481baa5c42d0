import pytest
import solid2d
from solid2d import Shape, World

BOX = Shape.box(0, 0, 8, 8)


@pytest.fixture
def named():
    return World(layers=["wall", "hero", "enemy", "shot"])


def test_names_stand_for_bits(named):
    body = named.add(type="character", shape=BOX, layer="hero", mask=["wall", "enemy"], report_mask={"shot"})
    assert (body.layer, body.mask, body.report_mask) == (2, 5, 8)
    body.mask = "wall"
    body.change(layer=("enemy", "shot"), report_mask=[])
    assert (named.layer_names(body.layer), body.mask, body.report_mask) == (["enemy", "shot"], 1, 0)
    assert named.layer_bits(["shot", "wall"]) == 9 and named.layer_names() == ["wall", "hero", "enemy", "shot"]


def test_a_named_world_is_the_same_world(named):
    plain = World()
    for world, enemy, mask in ((named, "enemy", ["hero", "shot"]), (plain, 4, 10)):
        world.add(shape=BOX, layer=enemy, mask=mask)
        world.add_tile_layer([[1]], layer=enemy, mask=mask)
    assert named.hash() == plain.hash()


def test_moves_and_queries_go_by_them(named):
    named.add_tile_layer([[1]], origin=(40, 0))
    enemy = named.add(shape=BOX, position=(20, 0), layer="enemy")
    ghost = named.add(type="character", shape=BOX, layer="hero", mask="wall")
    assert named.move(ghost, (99, 0)).position.x == 32
    assert [found.body for found in named.query_box((0, 0, 99, 9), mask="enemy")] == [enemy]
    assert named.cast_ray((0, 4), (99, 0), mask=["wall"]).point.x == 40
    assert named.cast_rays([(0, 4)], [(99, 0)], mask="hero")[0].collider.body is ghost


def test_a_level_takes_them(named, root):
    level = solid2d.load_level(root / "demo/cliffs.tmx")
    added = named.add_level(level, layer="enemy", mask=["hero"], layer_by_name={"terrain": "shot"})
    assert added.placement | {"offset": 0} == {"offset": 0, "layer": 4, "mask": 2, "layer_by_name": {"terrain": 8}}


def test_mistakes_are_named_and_change_nothing(named):
    with pytest.raises(ValueError, match=r"mask names 'enmy', but the world's layers are \['wall', 'hero'"):
        named.add(shape=BOX, mask=["wall", "enmy"])
    with pytest.raises(TypeError, match="each of layer must be a str"):
        named.add(shape=BOX, layer=[1])
    assert not named.bodies
    with pytest.raises(ValueError, match=r"World\(layers="):
        World().add(shape=BOX, layer="hero")
    with pytest.raises(ValueError, match="'a' twice"):
        World(layers=["a", "b", "a"])
    with pytest.raises(ValueError, match="32 names"):
        World(layers=map(str, range(33)))
    assert World(layers=map(str, range(32))).layer_bits("31") == 2**31
