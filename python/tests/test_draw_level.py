import gc
import json
import weakref

import pygame
import pytest
import solid2d
from solid2d.pygame import draw_level

RED, GREEN, BLUE, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)
FLIP_H, FLIP_V, FLIP_D = 1 << 31, 1 << 30, 1 << 29


@pytest.fixture
def load(tmp_path):
    """Levels of 8 px cells. Tile 1 is red and green above blue and white."""
    image = pygame.Surface((8, 8))
    for corner, colour in {(0, 0): RED, (4, 0): GREEN, (0, 4): BLUE, (4, 4): WHITE}.items():
        image.fill(colour, (corner, (4, 4)))
    pygame.image.save(image, tmp_path / "four.png")

    def load(*layers, tileset=(), **rules):
        size = {"tilewidth": 8, "tileheight": 8}
        picture = {"image": "four.png", "imagewidth": 8, "imageheight": 8, "columns": 1, "tilecount": 1}
        tilesets = [{"firstgid": 1, "name": "four", **picture, **size, **dict(tileset)}]
        document = {"orientation": "orthogonal", "width": 4, "height": 1, "tilesets": tilesets, "layers": layers}
        (tmp_path / "map.tmj").write_text(json.dumps(document | size))
        return solid2d.load_level(tmp_path / "map.tmj", **rules)

    return load


def tiles(*gids, name="walls", **more):
    return {"type": "tilelayer", "name": name, "width": 4, "height": 1, "data": [*gids, 0, 0, 0][:4], **more}


def crate(**more):
    placed = {"id": 1, "name": "crate", "gid": 1, "x": 8, "y": 8, "width": 8, "height": 8, **more}
    return {"type": "objectgroup", "name": "things", "objects": [placed]}


def drawn(level, *camera, **options):
    surface = pygame.Surface((64, 32))
    draw_level(surface, level, *camera, **options)
    return surface


def quarters(surface, left=0, top=0, size=8):
    return [surface.get_at((left + x * size // 4, top + y * size // 4))[:3] for y in (1, 3) for x in (1, 3)]


@pytest.mark.parametrize(
    ("flips", "wanted"),
    [
        (0, [RED, GREEN, BLUE, WHITE]),
        (FLIP_H, [GREEN, RED, WHITE, BLUE]),
        (FLIP_V, [BLUE, WHITE, RED, GREEN]),
        (FLIP_D, [RED, BLUE, GREEN, WHITE]),
        (FLIP_D | FLIP_H, [BLUE, RED, WHITE, GREEN]),
        (FLIP_D | FLIP_H | FLIP_V, [WHITE, GREEN, BLUE, RED]),
    ],
)
def test_flips_with_a_camera_and_a_scale(load, flips, wanted):
    assert quarters(drawn(load(tiles(0, 1 | flips)), (4, -2), scale=2), 8, 4, 16) == wanted


@pytest.mark.parametrize("flips", [0, FLIP_H, FLIP_D | FLIP_V])
def test_a_deep_zoom_scales_only_what_is_in_view(load, monkeypatch, flips):
    level, sizes, scale = load(tiles(1 | flips)), [], pygame.transform.scale
    wanted = quarters(drawn(level))
    monkeypatch.setattr(pygame.transform, "scale", lambda image, size: sizes.append(size) or scale(image, size))
    assert quarters(drawn(level, (4 - 0.16, 4 - 0.16), scale=100), size=32) == wanted
    assert sizes == [(200, 200)]


def test_tiles_leave_no_seam_at_any_scale(load):
    surface = drawn(load(tiles(1, 1, 1, 1)), (0.3, 0), scale=1.7)
    assert BLACK not in [surface.get_at((x, 3))[:3] for x in range(53)]


def test_tint_opacity_and_a_transparent_colour(load):
    level = load(tiles(1, tintcolor="#ffff00", opacity=0.5), tileset={"transparentcolor": "#ff0000"})
    found = quarters(drawn(level))
    assert found[0] == found[2] == BLACK and found[3] == pytest.approx((128, 128, 0), abs=2)


def test_layers_and_images_can_be_chosen(load):
    level = load(tiles(1), tiles(0, 1, name="roof"))
    surface = drawn(level, layers="roof")
    assert (quarters(surface)[0], quarters(surface, 8)[0]) == (BLACK, RED)
    own = pygame.Surface((8, 8))
    own.fill(BLUE)
    assert quarters(drawn(level, images=[own])) == [BLUE] * 4
    with pytest.raises(ValueError, match=r"'rof', but the level's layers are \['walls', 'roof'\]"):
        drawn(level, layers=["rof"])


def test_a_missing_image_leaves_no_invisible_wall(load):
    with pytest.warns(UserWarning, match="missing"):
        level = load(tiles(1), tileset={"image": "lost.png"})
    assert quarters(drawn(level))[0] == pytest.approx((128, 0, 128), abs=2)


def test_it_follows_the_world(load):
    level = load(tiles(1), crate(), kinematic="name:crate")
    world = solid2d.World()
    world.add_level(level, (0, 8))
    body = world.find("crate")
    body.teleport((44, 16))
    surface = drawn(level, world=world)
    assert quarters(surface, 40, 8) == quarters(surface, 0, 8) == [RED, GREEN, BLUE, WHITE]
    assert quarters(surface, 8, 8) == [BLACK] * 4
    body.angle = 90
    assert quarters(drawn(level, world=world), 44, 12) == [BLUE, RED, WHITE, GREEN]
    world.remove(body)
    world.find_tile_layer("walls").set_tile((0, 0), 0)
    assert not any(pygame.image.tobytes(drawn(level, world=world), "RGB"))
    with pytest.raises(ValueError, match="not in the world"):
        drawn(level, world=solid2d.World())


@pytest.mark.parametrize("rule", ["solid", "kinematic"])
def test_an_object_that_was_saved_turned_is_not_turned_again(load, rule):
    level = load(tiles(1), crate(rotation=90), **{rule: "name:crate"})
    assert quarters(drawn(level, world=solid2d.World(level)), 8, 8) == [BLUE, RED, WHITE, GREEN]


def test_it_keeps_no_level_alive(load):
    level = load(tiles(1), crate(), solid="name:crate")
    drawn(level, world=solid2d.World(level))
    dead = weakref.ref(level)
    del level
    gc.collect()
    gc.collect()
    assert dead() is None
