import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
import solid2d
from solid2d import FileSource, World

ROOT = Path(__file__).resolve().parents[2]
SCENES = sorted((ROOT / "tests/portability/scenes").glob("*.json"))
assert SCENES

MAP = b"""<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16" backgroundcolor="#102030">
 <properties><property name="music" value="cave"/></properties>
 <tileset firstgid="1" source="rock.tsx"/>
 <layer name="walls" width="2" height="1"><data encoding="csv">0,1</data></layer>
 <objectgroup name="things">
  <object id="1" name="spawn" x="4" y="8"><point/></object>
  <object id="2" name="door" type="solid" x="40" y="0" width="8" height="16">
   <properties><property name="to" type="object" value="1"/><property name="keys" type="int" value="2"/></properties>
  </object>
 </objectgroup>
</map>"""
TILESET = b"""<tileset name="rock" tilewidth="16" tileheight="16" tilecount="1" columns="1">
 <image source="rock.png" width="16" height="16"/></tileset>"""
FILES = {"pack/map.tmx": MAP, "pack/rock.tsx": TILESET}


@pytest.mark.parametrize("scene", SCENES, ids=lambda path: path.stem)
def test_every_frame_is_the_native_one(scene):
    printed = subprocess.run([ROOT / "build/solid2d", "run", scene], check=True, capture_output=True).stdout
    frames = solid2d.run_scene(scene)
    assert frames == [json.loads(line) for line in printed.splitlines()] and frames[-1]["hash"]


def test_the_same_calls_give_the_hashes_of_a_scene():
    hero = {"name": "hero", "type": "character", "at": [3, 0], "box": [0, 0, 12, 16], "runner": {"preset": "precision"}}
    scene = {"version": 1, "bodies": [hero, {"name": "floor", "at": [0, 30], "polygon": [[0, 0], [90, -9], [90, 9]]}]}
    scene["script"] = [{"frames": 40, "do": [{"body": "hero", "input_x": 0.7}]}]
    world, runner = World(), solid2d.Runner.precision()
    body = world.add(name="hero", type="character", position=(3, 0), shape=solid2d.Shape.box(0, 0, 12, 16))
    world.add(name="floor", position=(0, 30), shape=solid2d.Shape.polygon([(0, 0), (90, -9), (90, 9)]))
    for frame in solid2d.run_scene("scene.json", json.dumps(scene).encode()):
        runner.move(world, body, 1 / 60, input_x=0.7)
        world.step(1 / 60)
        assert f"{world.hash():016x}" == frame["hash"]
    assert body.ground


@pytest.mark.parametrize("read", [FILES.get, FILES.__getitem__])
def test_a_level_from_memory(read):
    level = solid2d.load_level("pack/map.tmx", files=FileSource(read))
    assert (level.spawn, level.tile_size, level.background_color) == ((4, 8), (16, 16), 0x102030)
    assert (level.properties, level.warnings, level.bounds.height) == ({"music": "cave"}, [], 16)
    assert [(layer.name, layer.kind) for layer in level.layers] == [("walls", "tiles"), ("things", "objects")]
    door = level.objects[1]
    assert (door.id, door.name, door.class_name, door.layer) == ("2", "door", "solid", "things")
    assert (door.position, door.bounds, door.references) == ((44, 16), (40, 0, 8, 16), {"to": [0]})
    [sprite] = level.sprites((0, 0, 32, 16))
    assert (level.images[sprite.image].path, sprite.origin, sprite.object) == ("pack/rock.png", (16, 0), None)

    world = World()
    added = world.add_level(level, (100, 0), layer=4, layer_by_name={"things": 8})
    assert (added.bodies[1].object, added.bodies[1].layer) == (door, 8)
    assert added.bodies == [None, world.find("door")] and world.properties(added.bodies[1])["keys"] == 2
    assert "walls" in world.rule(world.cast_ray((100, 8), (99, 0), mask=4).collider)


def test_a_level_on_disk_with_its_warnings(tmp_path):
    folder = tmp_path / "pâté dir"
    folder.mkdir()
    (folder / "map.tmx").write_bytes(MAP)
    with pytest.raises(FileNotFoundError, match="rock.tsx"):
        solid2d.load_level(folder / "map.tmx")
    (folder / "rock.tsx").write_bytes(TILESET)
    with pytest.warns(UserWarning, match="rock.png"):
        level = solid2d.load_level(folder / "map.tmx", one_way="layer:walls", ignore=["name:door"])
    assert [found.kind for found in World(level).query_box((0, 0, 99, 99))] == ["one_way"]


def test_every_level_of_a_world():
    maps = [{"fileName": "map.tmx", "x": x, "y": 0} for x in (0, 64)]
    data, files = json.dumps({"type": "world", "maps": maps}).encode(), FileSource(FILES.get)
    assert [(level.name, level.spawn.x) for level in solid2d.load_levels("pack/all.world", data, files)] == [
        ("map", 4),
        ("map", 68),
    ]
    with pytest.warns(UserWarning, match="floor"):
        solid2d.load_levels("pack/all.world", data, files, solid="layer:floor", allow_unmatched=True)


def test_errors_have_the_cores_messages(tmp_path):
    for load in (solid2d.load_level, solid2d.load_character, solid2d.run_scene):
        with pytest.raises(FileNotFoundError, match="absent.json"):
            load(tmp_path / "absent.json")
        with pytest.raises(ValueError, match="broken.json"):
            load("broken.json", b"{\xff")
    with pytest.raises(ValueError, match="walls"):
        solid2d.load_level("pack/map.tmx", MAP, FileSource(FILES.get), solid="layer:floor")
    with pytest.raises(ValueError, match="spawn"):
        _ = solid2d.Level().spawn


def test_what_a_file_source_raises_comes_out():
    with pytest.raises(ZeroDivisionError):
        solid2d.load_level("pack/map.tmx", MAP, FileSource(lambda path: 1 / 0))
    with pytest.raises(ZeroDivisionError):
        solid2d.load_level("pack/map.tmx", MAP, FileSource(FILES.get, list=lambda folder: 1 / 0))
    with pytest.raises(TypeError, match="bytes, not str"):
        solid2d.load_level("pack/map.tmx", MAP, FileSource(lambda path: "text"))


def test_a_character_file_makes_a_body():
    data = b'{"name": "bat", "shape": {"type": "circle", "radius": 5}, "properties": {"collision_layer": 4}}'
    bat = World().add(**solid2d.load_character("bat.json", data) | {"position": (10, 10)})
    assert (bat.name, bat.type, bat.layer, bat.bounds) == ("bat", "character", 4, (5, 5, 10, 10))


def test_the_version_is_the_projects():
    assert solid2d.__version__ == json.loads((ROOT / "package.json").read_text())["version"]


@pytest.mark.skipif(sys.platform != "linux", reason="reads an ELF file")
def test_the_module_needs_only_the_c_library():
    listing = subprocess.check_output(["readelf", "--dynamic", solid2d._core.__file__], text=True)
    needed = set(re.findall(r"\(NEEDED\).*\[(lib\w+|ld)", listing))
    assert "libc" in needed and needed <= {"libc", "libm", "libpthread", "libdl", "ld"}
