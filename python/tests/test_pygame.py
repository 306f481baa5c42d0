import runpy
from collections import defaultdict
from types import SimpleNamespace

import pygame
import pytest
import solid2d
from solid2d.pygame import draw_overlay, y_sort

RIGHT, LEFT, DOWN, UP, SPACE = pygame.K_RIGHT, pygame.K_LEFT, pygame.K_DOWN, pygame.K_UP, pygame.K_SPACE


def colour_of(role):
    style = solid2d.overlay_style(role)
    return pygame.Color(style.red, style.green, style.blue)


def test_pygames_types_go_in_and_ours_come_out(world):
    body = world.add(shape=solid2d.Shape.box(pygame.Rect(0, 0, 4, 6)), position=pygame.Vector2(1.5, 2))
    assert world.query_box(pygame.Rect(0, 0, 3, 3))[0].body is body
    assert pygame.Rect(body.bounds) == (1, 2, 4, 6)
    assert body.position + pygame.Vector2(1, 1) == pygame.Vector2(1, 1) + body.position == (2.5, 3)


def test_the_overlay_follows_the_camera_and_scale(world, hero):
    surface = pygame.Surface((200, 200))
    draw_overlay(surface, world, pygame.Vector2(-10, 4), scale=2)
    assert surface.get_at((40, 60)) == colour_of("character")
    assert surface.get_at((148, 20)) == colour_of("solid")
    assert surface.get_at((100, 20)) == pygame.Color("black")
    assert surface.get_at((160, 20)) not in (pygame.Color("black"), colour_of("solid"))


def test_a_huge_collider_fills_the_view():
    world, surface = solid2d.World(), pygame.Surface((40, 40))
    world.add(shape=solid2d.Shape.box(-4e6, 20 - 4e6, 8e6, 4e6))
    draw_overlay(surface, world)
    assert surface.get_at((5, 5)) != surface.get_at((5, 30)) == pygame.Color("black")


def test_sprites_sort_by_body_or_by_rect(world, hero):
    walker, tree, flower = (pygame.sprite.Sprite() for _ in range(3))
    walker.body, walker.rect = hero, pygame.Rect(0, 0, 1, 99)
    tree.rect, flower.rect = pygame.Rect(0, 0, 1, 50), pygame.Rect(0, 0, 1, 40)
    group = pygame.sprite.Group(walker, tree, flower)
    assert y_sort(group) == [flower, walker, tree]
    hero.sort_offset = 3
    assert y_sort(group) == [flower, tree, walker]
    world.remove(hero)
    walker.rect.bottom = 0
    assert y_sort(group) == [walker, flower, tree]


@pytest.fixture
def play(root, monkeypatch):
    """Runs an example's own main(), with the keys of a script of (frames, keys) and a clock that does not wait."""

    def run(example, script):
        frames = [keys for count, keys in script for _ in range(count)]
        held = defaultdict(bool)

        def next_frame():
            held.clear()
            if not frames:
                return [pygame.event.Event(pygame.QUIT)]
            held.update(dict.fromkeys(frames.pop(0), True))
            return [pygame.event.Event(pygame.KEYDOWN, key=key) for key in held]

        monkeypatch.setattr(pygame.event, "get", next_frame)
        monkeypatch.setattr(pygame.key, "get_pressed", lambda: held)
        monkeypatch.setattr(pygame.time, "Clock", lambda: SimpleNamespace(tick=lambda rate: 1000 / rate))
        return runpy.run_path(str(root / "python/examples" / example))["main"]()

    yield run
    pygame.quit()


def test_the_platformer_example(play):
    game = play("platformer.py", [(125, [RIGHT]), (15, []), (1, [pygame.K_TAB])])
    assert game.coins == 2 and pygame.display.get_caption()[0] == "2 coins"
    crate = game.world.find("crate")
    assert game.hero.ground and not game.won and crate.position.x > crate.object.position.x
    lifts = [body for body in game.world.bodies if body.path]
    assert lifts and all(lift.position != lift.object.position for lift in lifts)
    screen = pygame.display.get_surface()
    assert pygame.mask.from_threshold(screen, colour_of("character"), (1, 1, 1)).count() > 100


def test_the_top_down_example(play):
    # Along the top, round the slanted corner and down the right wall; then a dash at the left wall.
    game = play("top_down.py", [(145, [RIGHT]), (70, [DOWN, RIGHT]), (10, [LEFT, SPACE]), (1, [])])
    assert len(game.gems) == 0
    assert (game.player.x, game.player.y) == (48 + 14, 288 - 14)
    assert pygame.display.get_surface().get_at((62, 274)) == pygame.Color("tomato")
