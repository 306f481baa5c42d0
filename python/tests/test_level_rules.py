import json

import pytest
import solid2d
from solid2d import FileSource, LevelAdvice, TileFlips, World

MAP = b"""<map orientation="orthogonal" width="3" height="3" tilewidth="16" tileheight="16">
 <properties><property name="lives" type="int" value="3"/><property name="wind" type="float" value="2"/></properties>
 <tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0">
  <properties><property name="hits" type="int" value="2"/><property name="grit" type="float" value="1"/></properties>
 </tile></tileset>
 <layer name="Calque 1" width="3" height="3"><data encoding="csv">0,0,0, 0,0,0, 1,2147483649,1</data></layer>
 <objectgroup name="things">
  <object id="1" name="spawn" x="8" y="32"><point/></object>
  <object id="2" type="solid" gid="1" x="32" y="16" width="16" height="16"/>
 </objectgroup>
</map>"""


def load(**options):
    return solid2d.load_level("map.tmx", MAP, **options)


def test_advice_is_a_keyword_that_works():
    with pytest.warns(UserWarning, match='load it with solid="layer:Calque 1"$'):
        advice = load().advice
    assert advice == LevelAdvice(advice.problem, "solid", "layer:Calque 1")
    mended = load(**{advice.option: advice.selector})
    assert (mended.warnings, mended.advice, mended.runner, mended.body) == ([], None, None, None)


def test_a_number_has_the_type_that_its_author_declared():
    level = load(solid="layer:Calque 1")
    world = World(level)
    body = world.levels[0].bodies[1]
    assert repr(level.properties) == "{'lives': 3, 'wind': 2.0}"
    for found in level.objects[1].properties, body.object.properties, world.properties(world.tile_at((8, 40))):
        assert repr(found) == "{'grit': 1.0, 'hits': 2}"
    assert [thing.tile for thing in level.objects] == [0, 1]


def test_a_rules_file_gives_rules_and_the_player(tmp_path):
    rules = {
        "solid": ["layer:Calque 1", "class:Door"],
        "runner": {"preset": "precision", "air_jumps": 2},
        "body": [6, 9],
    }
    (tmp_path / "rules.json").write_text(json.dumps(rules))
    level = load(rules=tmp_path / "rules.json")
    assert (level.warnings, level.runner.air_jumps, level.body.bounds) == ([], 2, (-3, -9, 6, 9))
    with pytest.raises(FileNotFoundError, match="gone.json"):
        load(rules="gone.json", files=FileSource({}.get))


def test_a_tile_that_is_put_back_keeps_its_flips():
    layer = World(load(solid="layer:Calque 1")).find_tile_layer("Calque 1")
    tile = layer.tile((1, 2))
    layer.set_tile((1, 2), 0)
    layer.set_tile((1, 2), tile)
    layer.set_tile((0, 0), tile, TileFlips(vertical=True))
    assert (tile, layer.tile_flips((1, 2))) == (1, TileFlips(horizontal=True))
    assert layer.tile_flips((0, 0)) == TileFlips(vertical=True)
    with pytest.raises(TypeError, match="flips"):
        layer.set_tile((0, 0), tile, 5)


def test_a_level_says_where_it_is_in_its_project(root):
    levels = solid2d.load_levels(root / "tests/levels/files/ldtk/floors.ldtk")
    assert [(level.id, level.world, level.depth) for level in levels] == [("a", "House", 0), ("b", "House", -1)]
