"""The files, the routing of gids, bodies, and collisions between objects."""

import itertools
import json
import random
from types import SimpleNamespace

import pytest
from compat_scenery import Sprite, box
from solid2d.compat import (
    Body,
    CapsuleShape,
    CircleShape,
    CollisionRunner,
    ObjectCollisionManager,
    ParseError,
    PhysicsWorld,
    RectangleShape,
    TileCollisionData,
    TilesetCollision,
    check_collision,
    load_character_collision,
    load_map,
    load_tileset_collision,
)

WINDOWS = [("cave", 0, 90), ("tileset", 90, 1750), ("cave_hole", 1840, 56), ("bg", 1896, 1296)]
RESOURCES = [{"path": f"..\\art\\{name}.png", "firstgid": first, "tile_count": count} for name, first, count in WINDOWS]


def collision(name="tileset", ids=(1, 2, 575, 981)):
    return TilesetCollision(name, (16, 16), {id: TileCollisionData(id, [box(0, 0, 4, 16)]) for id in ids})


def layer(name, *tiles, **more):
    cells = {f"{n};0": {"pos": f"{n};0"} | tile for n, tile in enumerate(tiles) if tile}
    return {"name": name, "type": "tile", "tiles": cells, **more}


@pytest.fixture
def saved(tmp_path):
    def save(document, name="map.json", encoding="utf-8"):
        (tmp_path / name).write_text(json.dumps(document), encoding=encoding)
        return tmp_path / name

    return save


@pytest.fixture
def loaded(saved):
    def load(*layers, resources=RESOURCES, **meta):
        meta = {"tile_size": "16;16", "map_size": "4;1"} | meta
        return load_map(saved({"meta": meta, "resources": {"tilesets": resources}, "data": {"layers": layers}}))

    return load


def solid_columns(world):
    polygons = CollisionRunner.from_world(world).get_nearby_tile_shapes(None, None, Sprite(), margin=9)
    return [polygon.get_bounds()[0] / 16 for polygon in polygons]


def test_gids_are_routed_to_the_tileset_that_owns_them(loaded):
    data = loaded(layer("a", {"variant": 2, "ttype": 1}, {"variant": 2}, {"variant": 0, "gid": 665}))
    world = PhysicsWorld.from_map(data, collision(), use_gids=True)
    assert all(map(world.has_collision_gid, (91, 92, 665, 1071)))
    assert not any(map(world.has_collision_gid, (2, 5, 89, 90, 140, 1813, 1839, 1842, 1844, 1900, 3192, 5000)))
    assert world.tile_map == {(0, 0): 92, (1, 0): 2, (2, 0): 665} and solid_columns(world) == [0, 2]
    world.tile_map.update({(0, 0): 1, (5, 0): 91})
    assert solid_columns(world) == [2, 5]


def test_with_no_owner_gids_are_looked_up_as_they_are(loaded):
    data = loaded(layer("a", {"variant": 2, "ttype": 1}, {"variant": 2}, {"variant": 1, "ttype": 2}))
    with pytest.warns(UserWarning, match="'other' is none of"):
        world = PhysicsWorld.from_map(data, collision("other"), use_gids=True)
    assert world.has_collision_gid(2) and not world.has_collision_gid(92) and solid_columns(world) == [1]
    merged = TilesetCollision.merge([collision(), collision("cave_hole")], [90, 1840])
    assert solid_columns(PhysicsWorld.from_map(data, merged, use_gids=True)) == [0, 2]


def test_an_older_map_with_no_ranges_stays_solid(loaded):
    data = loaded(
        layer("a", {"variant": 2, "gid": 2, "ttype": "tileset.png"}, {"variant": 2}),
        resources=["x.png", "a/tileset.png"],
    )
    world = PhysicsWorld.from_map(data, collision(), use_gids=True)
    assert world.has_collision_gid(2) and solid_columns(world) == [0]


@pytest.mark.parametrize("use_gids", [False, True])
def test_scenery_neither_erases_a_solid_nor_borrows_its_shape(loaded, use_gids):
    wall, flower, stranger = {"variant": 1, "ttype": 1}, {"variant": 7, "ttype": 1}, {"variant": 1, "ttype": 3}
    far = layer("far", None, None, None, wall, collision_enabled=False)
    data = loaded(layer("walls", wall, None, wall, visible=False), layer("front", flower, stranger, stranger), far)
    assert solid_columns(PhysicsWorld.from_map(data, collision(), use_gids=use_gids)) == [0, 2]
    assert solid_columns(PhysicsWorld(data.build_tile_map(use_gids=use_gids), collision(), (16, 16))) == [0, 2]
    assert solid_columns(PhysicsWorld.from_map(data, collision(), {"walls"}, use_gids)) == []
    assert data.build_tile_map() == {(0, 0): 7, (1, 0): 1, (2, 0): 1}


def test_a_misnamed_collision_file_goes_to_the_tileset_that_it_fits_best(loaded):
    data = loaded(layer("a", {"variant": 1, "ttype": 1}, {"variant": 1}, {"variant": 2, "ttype": 1}))
    with pytest.warns(UserWarning, match="taken as that of 'tileset'"):
        assert solid_columns(PhysicsWorld.from_map(data, collision("other"))) == [0, 2]


def test_flips_turn_a_tiles_shape(loaded):
    data = loaded(layer("a", {"variant": 1, "flip_h": True}, {"variant": 1, "flip_d": 1, "flip_v": 1}))
    runner = CollisionRunner.from_world(PhysicsWorld.from_map(data, collision("cave")))
    bounds = [polygon.get_bounds() for polygon in runner.get_nearby_tile_shapes(None, None, Sprite())]
    assert bounds == [(12, 0, 16, 16), (16, 12, 32, 16)]


def test_negative_cells_are_shifted_with_objects_and_nodes(loaded, saved):
    area = {"x": 8, "y": 0, "w": 4, "h": 4}
    saved({"nodes": [{"node_id": "n", "name": "stair", "area": area}]}, "map.nodes.json")
    things = {"name": "b", "type": "object", "objects": {"3": {"area": area, "ttype": 0, "variant": 0}}}
    data = loaded(layer("a", {"variant": "1", "pos": "-2,-1"}), things, render_scale=2)
    assert (data.origin_offset, data.map_size, data.build_tile_map()) == ((64, 32), (6, 2), {(0, 0): 1})
    assert data.layers[1].objects[3].area == data.nodes[0].area == (80, 32, 8, 8)


def test_an_area_shifts_the_map_by_its_unscaled_place(loaded, saved):
    saved({"nodes": [{"node_id": "n", "name": "n", "area": {"x": -70, "y": 0, "w": 4, "h": 4}}]}, "map.nodes.json")
    data = loaded(layer("a", {"variant": 1}), render_scale=4)
    assert (data.origin_offset, data.nodes[0].area.x, data.build_tile_map()) == ((128, 0), -280 + 128, {(2, 0): 1})


def test_the_oldest_maps_have_one_layer(saved):
    data = load_map(saved({"meta": {"tile_size": "8;8"}, "data": {"ongrid": {"1;2": {"variant": 3}}}}))
    assert (data.layers[0].name, data.build_tile_map()) == ("Terrain", {(1, 2): 3})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_collision_files(saved, encoding):
    tiles = {"5": {"shapes": [{"vertices": [[0, 0], [8, 0], [8, 2.5]], "one_way": True}]}, "6": {"shapes": []}}
    found = load_tileset_collision(saved({"tileset_name": "é", "tile_size": [8, 8], "tiles": tiles}, encoding=encoding))
    assert found.tiles[5].shapes[0].one_way and found.has_collision(5) and not found.has_collision(6)
    shape = {"type": "capsule", "radius": 3, "height": 4, "offset": [1, 2]}
    bat = load_character_collision(saved({"name": "bat", "shape": shape, "properties": {"collision_mask": 65535}}))
    assert (bat.shape.get_bounds(0, 0), bat.collision_layer, bat.collision_mask) == ((-2, -1, 4, 9), 1, 65535)


def test_errors_name_the_file_and_the_place(saved, loaded, tmp_path):
    assert load_tileset_collision(tmp_path / "none") is load_character_collision(tmp_path / "none") is None
    with pytest.raises(FileNotFoundError):
        load_map(tmp_path / "none")
    with pytest.raises(ParseError, match=r"map.json: data.layers\[0\].tiles.0;0.variant must be a whole number"):
        loaded(layer("a", {"variant": 1.5}))
    with pytest.raises(ParseError, match="shape.radius must be a finite number, and is missing"):
        load_character_collision(saved({"name": "bat", "shape": {"type": "circle"}}))
    with pytest.raises(ParseError, match="the root must be an object"):
        load_tileset_collision(saved([]))
    with pytest.raises(ValueError, match="tileset_collision is None"):
        PhysicsWorld({(0, 0): 1}, None)


def test_bodies():
    world, ball, crate = PhysicsWorld(), Body(CircleShape(5), 10, 10), Body(RectangleShape(8, 8), 12, 10)
    for body in (ball, crate, ball):
        world.add_body(body)
    assert len(world) == 2 and (world.collides_with_body(Sprite()), world.collides_with_body(ball)) == (ball, crate)
    assert (ball.top_y_at(13), crate.top_y_at(13), ball.top_y_at(16)) == (6, 10, None)
    for body, count in ((crate, 4), (ball, 16), (Body(CapsuleShape(2, 6)), 10)):
        assert len(body.as_polygon().vertices) == count
        assert body.as_polygon().get_bounds() == pytest.approx(body.collision_shape.get_bounds(body.x, body.y))
    world.remove_body(ball)
    with pytest.raises(ValueError, match="not in this world"):
        world.remove_body(ball)
    assert CollisionRunner.from_world(world).move_grounded(crate, None, None, 1, velocity=(5, 0)).final_x == 17
    world.clear_bodies()
    assert crate not in world


def test_equal_bodies_are_still_two():
    first, second = (SimpleNamespace(x=0, y=0, collision_shape=RectangleShape(8, 8)) for _ in range(2))
    world = PhysicsWorld()
    world.add_body(first)
    assert second not in world
    world.add_body(second)
    assert world.collides_with_body(first) is second
    world.remove_body(second)
    assert len(world) == 1 and world.bodies[0] is first


def test_a_hit_between_objects():
    a, b = Sprite(), Sprite(20, 1)
    hit = check_collision(a, b)
    assert (hit.normal, hit.depth, hit.other(a), hit.involves(Sprite())) == ((1, 0), 4, b, False)
    assert (hit.slide_velocity(3, 4), hit.slide_velocity(-3, 4)) == ((0, 4), (-3, 4))
    hit.resolve()
    assert (a.x, b.x, check_collision(a, b)) == (-2, 22, None)
    with pytest.raises(ValueError):
        hit.other(object())


def test_ties_filters_and_several_shapes():
    assert check_collision(Sprite(), Sprite(20, 24)).normal == (0, 1)
    assert check_collision(Sprite(0, 0, CircleShape(2)), Sprite(0, 0, CircleShape(3))).normal == (1, 0)
    boss = SimpleNamespace(x=0, y=0, collision_shapes=[CircleShape(2, (25, 9)), CapsuleShape(4, 3, (25, 9))])
    assert check_collision(Sprite(), boss).depth == 3
    boss.collision_mask = 2
    assert check_collision(Sprite(), boss) is None


def test_the_manager_finds_every_pair_once_and_in_order():
    rng = random.Random(5)
    shapes = [RectangleShape(24, 28), CircleShape(9), CapsuleShape(6, 12), box(0, 0, 30, 9)]
    things = [Body(CircleShape(1), rng.uniform(0, 200), rng.uniform(0, 200)) for _ in range(60)]
    for thing in things:
        thing.collision_shapes, thing.collision_mask = rng.sample(shapes, 2), rng.choice([1, 1, 2])
    manager = ObjectCollisionManager(things)
    wanted = list(filter(None, itertools.starmap(check_collision, itertools.combinations(things, 2))))
    assert manager.check_all_collisions() == wanted and len(wanted) > 20
    first = wanted[0].object_a
    assert manager.check_object_first(first) == manager.check_object(first)[0] == wanted[0]
    with pytest.warns(UserWarning, match="already"):
        manager.add_object(first)
    manager.clear()
    with pytest.warns(UserWarning, match="not in"):
        manager.remove_object(first)
    with pytest.raises(ValueError, match="cell_size"):
        ObjectCollisionManager(cell_size=0)
