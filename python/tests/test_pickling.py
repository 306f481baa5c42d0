import copy
import json
import pickle
import shutil

import pytest
import solid2d
from solid2d import Level, Shape, World

SHAPES = [
    Shape.footprint(0.1, 0.7),
    Shape.circle(3, (1, 2)),
    Shape.capsule((0, 0), (3, 7), 2),
    Shape.segment((5, 0), (0, 1)),
    Shape.polygon([(0, 0), (9, 0.3), (4, 3), (9, 9), (0, 9)]),
    Shape.polyline([(0, 0), (4, 4), (9, 0)]),
    Shape.compound([Shape.circle(1), Shape.box(3, 3, 2, 2)]),
]


def again(value):
    return pickle.loads(pickle.dumps(value))


def hash_with(shape):
    world = World()
    world.add(shape=shape)
    return world.hash()


@pytest.mark.parametrize("shape", SHAPES, ids=repr)
def test_a_shape_comes_back_bit_for_bit(shape):
    assert again(shape).pieces == shape.pieces and hash_with(again(shape)) == hash_with(shape)


def test_a_damaged_shape_is_refused():
    with pytest.raises(ValueError):
        Shape.__new__(Shape).__setstate__([([(0, 0)], -1.0)])


def test_a_level_needs_none_of_its_files(root, tmp_path):
    shutil.copytree(root / "demo", tmp_path / "demo")
    level = solid2d.load_level(tmp_path / "demo/cliffs.tmx", trigger=iter(["class:coin"]), lift="class:lift")
    world = World(level)
    world.step(0.5)
    saved = pickle.dumps((level, world.save()))
    shutil.rmtree(tmp_path / "demo")

    loaded, snapshot = pickle.loads(saved)
    other = World()
    other.restore(snapshot, levels=[again(loaded)])
    assert other.hash() == world.hash()
    assert (loaded.objects, loaded.sprites(), loaded.warnings) == (level.objects, level.sprites(), level.warnings)


def test_levels_of_one_world_share_their_files():
    def room(width):
        layer = {"type": "tilelayer", "name": "walls", "width": width, "height": 1, "data": [0] * width}
        size = {"width": width, "height": 1, "tilewidth": 8, "tileheight": 8}
        return json.dumps({"orientation": "orthogonal", "layers": [layer], "tilesets": [], **size}).encode()

    files = {f"{n}.tmj": room(1000 + n) for n in range(3)}
    files["all.world"] = json.dumps({"maps": [{"fileName": name, "x": 0, "y": 0} for name in files]}).encode()
    with pytest.warns(UserWarning):
        levels = solid2d.load_levels("all.world", files=solid2d.FileSource(files.get))
    assert [level.bounds for level in again(levels)] == [level.bounds for level in levels]
    assert again(levels[2]).bounds.width == 8 * 1002
    assert len(pickle.dumps(levels)) < 1.5 * sum(map(len, files.values()))


def test_an_empty_level_and_copies():
    level = Level()
    assert again(level).objects == () and copy.copy(level) is copy.deepcopy(level) is level
