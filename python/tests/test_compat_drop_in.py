"""A game written for tilemap-parser: its names, its keywords, and its objects among these."""

import importlib
import inspect
import json
import pickle
import sys
from types import SimpleNamespace

import pytest
import solid2d
import stand_in_parser as theirs
from compat_scenery import DT, Sprite, box, frames, runner_on, tile_map, tileset
from solid2d import compat

SQUARE = [(0, 0), (10, 0), (10, 10), (0, 10)]
SHAPES = {"RectangleShape": (8, 6), "CircleShape": (4,), "CapsuleShape": (4, 6, (1, 2)), "CollisionPolygon": (SQUARE,)}


@pytest.fixture
def beside(monkeypatch):
    """solid2d.compat, as it is where the original is installed."""
    own = [name for name in sys.modules if name.startswith("solid2d.compat")]
    for name in own:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setattr(solid2d, "compat", compat)
    monkeypatch.setitem(sys.modules, "tilemap_parser", theirs)
    theirs.loads.clear()
    return importlib.import_module("solid2d.compat")


@pytest.fixture
def map_file(tmp_path):
    """At scale 2: a wall under a flower, and trees 3 and 9, of which the second has no picture."""
    tree = {"area": {"x": 40, "y": 2, "w": 5, "h": 7}, "ttype": 1, "variant": 0}
    layers = [
        {"name": "walls", "type": "tile", "tiles": {"2;0": {"variant": ord("#")}}},
        {"name": "flowers", "type": "tile", "tiles": {"2;0": {"variant": 1}}},
        {"name": "things", "type": "object", "objects": {"3": tree, "4": tree | {"ttype": 0}, "9": tree}},
    ]
    meta = {"tile_size": "16;16", "render_scale": 2}
    (tmp_path / "map.json").write_text(
        json.dumps({"meta": meta, "resources": ["t.png", "art/tree.png"], "data": {"layers": layers}})
    )
    trunk = {"region_rect": [1, 2, 3, 4], "shapes": [{"vertices": SQUARE}], "properties": {"collision_layer": 3}}
    regions = {"empty": {"region_rect": [0, 0, 1, 1]}, "trunk": trunk}
    (tmp_path / "tree.object_collision.json").write_text(json.dumps({"tileset_name": "tree", "regions": regions}))
    return tmp_path / "map.json"


@pytest.mark.parametrize("name", SHAPES)
def test_shapes_are_known_by_their_attributes(name):
    ours, other = (getattr(library, name)(*SHAPES[name]) for library in (compat, theirs))
    runner = runner_on("..#", "###")
    assert frames(runner, Sprite(0, 9, other), 40, input_x=1) == frames(runner, Sprite(0, 9, ours), 40, input_x=1)
    assert compat.get_shape_aabb(1, 2, other) == ours.get_bounds(1, 2)
    assert compat.check_collision(Sprite(), Sprite(22, 9, other)).depth > 0


@pytest.mark.parametrize("name", SHAPES)
def test_each_library_takes_the_others_shapes_for_its_own(beside, name):
    ours, other = (getattr(library, name)(*SHAPES[name]) for library in (beside, theirs))
    assert beside.Camera().kind_of(ours) == [type(other)]
    assert [kind for kind in SHAPES if isinstance(other, getattr(beside, kind))] == [name]
    assert beside.Camera().kind_of(ours.scaled(2)) == [type(other)]
    assert pickle.loads(pickle.dumps(ours)) == ours and repr(ours).startswith(name)
    assert not isinstance(other, type("Own", (type(ours),), {}))


def test_other_names_are_the_originals(beside):
    assert beside.TileLayerRenderer is theirs.TileLayerRenderer and "Camera" in beside.__all__
    with pytest.raises(theirs.CollisionParseError):
        beside.parse_tileset_collision({})
    with pytest.raises(AttributeError, match="'Camera'.* tilemap-parser, which is not installed"):
        compat.Camera()


def test_the_enums_are_equal():
    for mode in theirs.MovementMode:
        ours = compat.MovementMode(mode)
        assert ours == mode == ours and ours == mode.value and (ours != mode) is False and ours.name == mode.name
    assert compat.MovementMode.RPG != theirs.MovementMode.SLIDE
    runner = compat.CollisionRunner(mode=theirs.MovementMode.RPG)
    runner.mode = theirs.MovementMode.PLATFORMER
    assert runner.move(Sprite(), None, None, dt=0.1).final_y == 8


def test_a_map_gives_the_originals_renderer_what_it_needs(beside, map_file):
    data = beside.TilemapData.load(map_file, nodes_dir=map_file.parent)
    assert isinstance(data, beside.TilemapData) and data.build_tile_map() == {(2, 0): 1} and not theirs.loads
    assert beside.TileLayerRenderer(data=data).cells == [(2, 0), (2, 0)]
    del data.parsed.layers[1].tiles[2, 0]
    assert data.build_tile_map() == {(2, 0): ord("#")} and theirs.loads == [{"nodes_dir": map_file.parent}]
    with pytest.raises(AttributeError, match="'parsed'.*not installed"):
        theirs.TileLayerRenderer(compat.load_map(map_file))


def test_the_originals_map_and_tileset_make_a_world(map_file):
    tiles = {ord("#"): SimpleNamespace(shapes=[theirs.CollisionPolygon(SQUARE)])}
    collision = SimpleNamespace(tileset_name="t", tiles=tiles)
    flat = SimpleNamespace(tile_size=(16, 16), render_scale=2, build_tile_map=lambda **_: {(2, 0): ord("#")})
    for data in (theirs.load_map(map_file), flat):
        world = compat.PhysicsWorld.from_map(tilemap_data=data, tileset_collision=collision)
        assert compat.CollisionRunner.from_world(world).move_and_slide(Sprite(), None, None, 99, 0).final_x == 40


def test_the_originals_world_and_bodies_block_and_carry():
    lift = theirs.Body(theirs.RectangleShape(64, 4), 0, 28)
    geometry = {"tile_size": (32, 32), "render_scale": 1}
    world = SimpleNamespace(tile_map=tile_map(".#"), tileset_collision=tileset(), bodies=[lift], **geometry)
    runner, rider = compat.CollisionRunner.from_world(world), Sprite()
    for _ in range(3):
        assert frames(runner, rider, 1)[0].on_ground
        lift.x += 5
    assert rider.x == 8


def test_a_cell_may_list_ids_and_flips():
    runner, thin = compat.CollisionRunner(), ord("|")
    polygons = runner.get_tile_shapes(tileset(), {(0, 0): (thin, (thin, 1), (0, 0))}, 1, 1)
    assert [polygon.get_bounds() for polygon in polygons] == [(0, 0, 2, 32), (30, 0, 32, 32)]


def test_map_objects(beside, map_file):
    for data in (beside.load_map(map_file), theirs.load_map(map_file)):
        [tree] = beside.load_map_objects(data, map_file.parent)
        assert (tree.x, tree.y, tree.surface.get_size(), tree.collision_layer, tree.ttype) == (80, 4, (10, 14), 3, 1)
        assert tree.collision_shape.get_bounds() == (2, 4, 22, 24)
    everything = compat.load_map_objects(compat.load_map(map_file), map_file.parent, require_collision=False)
    assert [(one.has_collision, one.surface) for one in everything] == [(True, None), (False, None), (True, None)]
    world = compat.PhysicsWorld()
    for one in everything:
        world.add_body(one)
    result = compat.CollisionRunner().move_and_slide(Sprite(), None, None, 99, 0, world=world)
    assert result.final_x == 58 and result.hits[0].body is everything[0]
    assert len(compat.ObjectCollisionManager(everything).check_all_collisions()) == 1


def test_caches_and_errors(map_file):
    cache, file = compat.CollisionCache(), map_file.with_name("tree.object_collision.json")
    cache.preload_object(collision_path=file)
    found = cache.get_object_collision(f"{file.parent}/./{file.name}")
    assert found is cache.get_object_collision(file) and found == compat.get_cached_object_collision(file)
    assert found.has_collision("trunk") and not found.has_collision("empty") and not found.has_collision("other")
    assert found.get_region("trunk").get_world_shapes(world_x=10, world_y=20)[0].vertices[0] == (11, 22)
    cache.clear()
    assert cache.get_object_collision(file) is not found and cache.get_tileset_collision("none") is None
    with pytest.raises(compat.CollisionParseError, match=r"shape.vertices\[1\]\[0\] must be a finite number"):
        compat.parse_character_collision({"name": "", "shape": {"type": "polygon", "vertices": [[0, 0], ["1", 1]]}})
    with pytest.raises(compat.MapParseError):
        compat.load_map(file)
    ball = {"name": "ball", "shape": {"type": "circle", "radius": 2, "offset": [1, 0]}}
    assert compat.parse_character_collision(ball, render_scale=3).shape == compat.CircleShape(6, (3, 0))


@pytest.mark.parametrize(
    ("call", "keywords"),
    [
        (compat.Body, "collision_shape x y"),
        (compat.Body.top_y_at, "self world_x"),
        (compat.CollisionPolygon.transform, "self tile_x tile_y scale"),
        (compat.TilesetCollision.get_world_shapes, "self tile_id tile_x tile_y scale"),
        (compat.CollisionRunner.get_tile_shapes, "self tileset_collision tile_map world_x world_y"),
        (compat.CollisionRunner.get_nearby_tile_shapes, "self tileset_collision tile_map sprite margin"),
        (compat.load_tileset_collision, "collision_path"),
        (compat.load_character_collision, "collision_path"),
        (compat.should_collide, "obj_a obj_b"),
    ]
    + [
        (method, "self sprite tileset_collision tile_map")
        for name, method in vars(compat.CollisionRunner).items()
        if name.startswith("move")
    ],
)
def test_keywords(call, keywords):
    assert " ".join(inspect.signature(call).parameters).startswith(keywords)


def test_the_keywords_of_the_compiled_calls():
    assert compat.check_collision(obj_a=Sprite(), obj_b=Sprite(1))
    assert compat.rect_vs_tilemap(5, 5, 5, 5, tile_map("#"), tileset_collision=tileset(), tile_size=(32, 32))


@pytest.mark.parametrize(
    ("test", "first", "second"),
    [
        (first_name + "_vs_" + second_name, first, second)
        for first_name, first, partners in [
            ("circle", [(5, 5), 5], "circle"),
            ("rect", [(0, 0, 10, 10)], "rect circle"),
            ("polygon", [SQUARE], "rect circle polygon"),
            ("capsule", [(5, 0), (5, 10), 5], "rect circle polygon capsule"),
        ]
        for second_name, second in {
            "circle": lambda x: [(x + 4, 5), 4],
            "rect": lambda x: [(x, 0, x + 8, 10)],
            "polygon": lambda x: [box(x, 0, x + 8, 10).vertices],
            "capsule": lambda x: [(x + 4, 2), (x + 4, 9), 4],
        }.items()
        if second_name in partners
    ],
)
def test_pair_tests(test, first, second):
    def meet(left_side):
        return getattr(compat, test)(*first, *second(left_side))

    assert (meet(7), meet(10), meet(10.1)) == (compat.CollisionInfo((1, 0), 3), compat.CollisionInfo((1, 0), 0), None)


def test_small_helpers():
    assert compat.circle_vs_circle((1, 1), 2, (1, 1), 3) == compat.CollisionInfo((1, 0), 5)
    assert compat.rect_vs_circle((0, 0, 20, 20), (5, 10), 8) == compat.CollisionInfo((-1, 0), 13)
    assert compat.aabb_overlap((0, 0, 1, 1), (1, 1, 2, 2)) and not compat.aabb_overlap((0, 0, 1, 1), (0, 2, 2, 3))
    notched = [(0, 0), (10, 0), (2, 5), (10, 10), (0, 10)]
    assert [compat.point_in_polygon(at, notched) for at in ((1, 5), (8, 5), (5, 0))] == [True, False, False]
    assert [compat.rect_polygon_collision(x, 4, 2, 2, notched) for x in (1, 7)] == [True, False]
    assert [compat.circle_polygon_collision((8, 5), radius, notched) for radius in (4, 1)] == [True, False]
    assert [compat.check_sprite_polygon_collision(Sprite(x), box(0, 0, 9, 9)) for x in (8, 9)] == [True, False]
    capsule = compat.CapsuleShape(2, 6, (1, 1))
    assert (capsule.get_top_center(1, 2), capsule.get_bottom_center(1, 2)) == ((2, 3), (2, 9))
    assert compat.CircleShape(2, (1, 1)).get_center(1, 2) == (2, 3)
    assert compat.get_shape_bounds(Sprite(1, 2)) == (1, 2, 25, 30)
    assert compat.CollisionHit(None, None, (1.0, 0.0), 1).slide_velocity(5, 5) == (0, 5)
    assert compat.TilesetCollision.merge([], []).tiles == {}
    for call in (compat.get_shape_bounds, lambda one: compat.check_collision(one, one)):
        with pytest.raises(TypeError, match="str"):
            call(Sprite(0, 0, "round"))


def test_the_managers_list_is_live_and_goes_by_identity():
    manager, twins = compat.ObjectCollisionManager(), [Sprite(), Sprite()]
    manager.objects += twins
    assert len(manager) == len(list(manager)) == 2 and len(manager.check_all_collisions()) == 1
    manager.remove_object(twins[1])
    assert manager.objects[0] is twins[0] and twins[1] not in manager


def test_a_slow_fall_within_the_snap_lands_at_once():
    def lands(method, height, vy):
        sprite = Sprite(y=-28 - height, vy=vy)
        [result] = frames(runner_on("#"), sprite, 1, method)
        assert (sprite.y == -28) == (sprite.vy == 0) == result.on_ground and not result.collided
        return result.on_ground

    assert lands("move_platformer", 2, 0) and not lands("move_platformer", 2.5, 0)
    assert not lands("move_platformer", 0.5, -30) and not lands("move_platformer", 4, 2.5 / DT)
    assert not lands("move_platformer_with_slide", 2, 0)


def test_a_slide_that_came_to_nothing_is_still_true():
    assert runner_on(".#").move_and_slide(Sprite(x=8), None, None, 5, 0).slide_vector
