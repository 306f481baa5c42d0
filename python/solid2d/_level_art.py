"""A level's art on a pygame surface."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

import pygame

from solid2d import AddedLevel, FixedStep, Level, LevelImage, Numbers, Rect, Sprite, Vec2, World


class _Look(NamedTuple):
    """All that decides a sprite's pixels."""

    image: pygame.Surface | None
    source: Rect
    size: tuple[int, int]
    mirrored: bool
    angle: float
    color: int
    opacity: float


def _rgb(color: int) -> tuple[int, int, int]:
    return color >> 16, color >> 8 & 255, color & 255


def _with_alpha(image: pygame.Surface) -> pygame.Surface:
    """A copy in the format that blits fastest. Unlike convert_alpha(), it needs no window."""
    copy = pygame.Surface(image.get_size(), pygame.SRCALPHA)
    copy.blit(image, (0, 0))
    return copy


def _load(image: LevelImage) -> pygame.Surface | None:
    try:
        loaded = _with_alpha(pygame.image.load(image.path))
    except FileNotFoundError:
        return None  # Loading the level has warned of it.
    if image.transparent_color is not None:
        with pygame.PixelArray(loaded) as pixels:
            pixels.replace((*_rgb(image.transparent_color), 255), (0, 0, 0, 0))
    return loaded


def _picture(look: _Look) -> pygame.Surface:
    if look.image is None:
        picture = pygame.Surface(look.size, pygame.SRCALPHA)
        picture.fill("white")
    else:
        part = look.image.subsurface(pygame.Rect(look.source).clip(look.image.get_rect()))
        picture = pygame.transform.scale(_with_alpha(part), look.size)
    if look.color != 0xFFFFFF or look.opacity < 1:
        picture.fill((*_rgb(look.color), round(255 * look.opacity)), special_flags=pygame.BLEND_RGBA_MULT)
    picture = pygame.transform.flip(picture, False, True) if look.mirrored else picture
    return pygame.transform.rotate(picture, -look.angle) if look.angle else picture


_LARGE = 128 * 128
"""Pixels. A zoom makes new pictures in every frame, so few of more than this are kept."""
_small_picture = lru_cache(maxsize=1024)(_picture)
_large_picture = lru_cache(maxsize=16)(_picture)


def _part_in(view: Rect, sprite: Sprite) -> Sprite | None:
    """The sprite cut down to those of its source's pixels that may be in view."""
    (ax, ay), (bx, by) = sprite.x_edge, sprite.y_edge
    if (area := ax * by - ay * bx) == 0:
        return None
    corners = [
        Vec2(x, y) - sprite.origin for x in (view.x, view.x + view.width) for y in (view.y, view.y + view.height)
    ]
    x, y, width, height = sprite.source if sprite.source.width and sprite.source.height else Rect(0, 0, 4096, 4096)
    columns = [(cx * by - cy * bx) / area * width for cx, cy in corners]
    rows = [(ax * cy - ay * cx) / area * height for cx, cy in corners]
    left, right = max(math.floor(min(columns)), 0), min(math.ceil(max(columns)), width)
    top, bottom = max(math.floor(min(rows)), 0), min(math.ceil(max(rows)), height)
    if left >= right or top >= bottom:
        return None
    return replace(
        sprite,
        source=Rect(x + left, y + top, right - left, bottom - top),
        origin=sprite.origin + sprite.x_edge * (left / width) + sprite.y_edge * (top / height),
        x_edge=sprite.x_edge * ((right - left) / width),
        y_edge=sprite.y_edge * ((bottom - top) / height),
    )


def _blit(surface: pygame.Surface, sprite: Sprite, image: pygame.Surface | None, view: Rect, scale: float) -> None:
    if sprite.x_edge.length() * sprite.y_edge.length() > view.width * view.height:
        if (part := _part_in(view, sprite)) is None:
            return
        sprite = part
    left, top = view.x, view.y
    (x, y), (ax, ay), (bx, by) = sprite.origin, sprite.x_edge, sprite.y_edge
    x0, y0 = (x - left) * scale, (y - top) * scale
    x1, y1 = (x + ax + bx - left) * scale, (y + ay + by - top) * scale
    is_upright = ay == bx == 0 or ax == by == 0
    if is_upright:
        # Each corner is rounded by itself, so that neighbours meet at any scale.
        x0, y0, x1, y1 = math.floor(x0 + 0.5), math.floor(y0 + 0.5), math.floor(x1 + 0.5), math.floor(y1 + 0.5)
        size = (int(abs(x1 - x0)), int(abs(y1 - y0)))[:: 1 if ay == 0 else -1]
    else:
        size = round(math.hypot(ax, ay) * scale), round(math.hypot(bx, by) * scale)
    angle = round(math.degrees(math.atan2(ay, ax)), 1)
    look = _Look(image, sprite.source, (size[0], size[1]), ax * by < ay * bx, angle, sprite.color, sprite.opacity)
    # One that is turned may never be drawn at that angle again.
    picture = (_picture if not is_upright else _large_picture if size[0] * size[1] > _LARGE else _small_picture)(look)
    surface.blit(picture, ((x0 + x1 - picture.get_width()) // 2, (y0 + y1 - picture.get_height()) // 2))


class _Art:
    """What is kept for a level between frames."""

    def __init__(self, level: Level) -> None:
        self.images: list[pygame.Surface | None] | None = None
        self.layer_names = [layer.name for layer in level.layers]
        self.of_objects: dict[int, list[Sprite]] = {}

    def of_object(self, level: Level, index: int) -> list[Sprite]:
        if index not in self.of_objects:
            x, y, width, height = level.objects[index].bounds
            nearby = level.sprites((x - 1, y - 1, width + 2, height + 2))
            self.of_objects[index] = [sprite for sprite in nearby if sprite.object == index]
        return self.of_objects[index]


_art: WeakKeyDictionary[Level, _Art] = WeakKeyDictionary()
_unplayed: WeakKeyDictionary[World, dict[Level, AddedLevel]] = WeakKeyDictionary()


def _as_added(level: Level, world: World) -> AddedLevel:
    """The level in a world of its own, where nothing has happened to it."""
    known = _unplayed.get(world, {})
    if level not in known:
        known = {added.level: known[added.level] for added in world.levels if added.level in known}
        known[level] = World().add_level(level)
        _unplayed[world] = known
    return known[level]


def _as_played(
    added: AddedLevel, world: World, stepper: FixedStep | None, saved: list[Sprite], view: Rect
) -> list[Sprite]:
    """The sprites, with each object's where its body is now. All is measured as in the level."""
    level, offset = added.level, added.placement["offset"]
    at_first, names = _as_added(level, world), _art[level].layer_names
    tile_layers = {now.name: (now, then) for now, then in zip(added.tile_layers, at_first.tile_layers, strict=True)}

    def stays(sprite: Sprite) -> bool:
        if sprite.object is not None:
            return added.bodies[sprite.object] is None
        now, then = tile_layers.get(names[sprite.layer], (None, None))
        return not (now and then and sprite.tile and not now.tile(sprite.cell) and then.tile(sprite.cell))

    sprites = list(filter(stays, saved))
    for index, (body, first_body) in enumerate(zip(added.bodies, at_first.bodies, strict=True)):
        if body is None or first_body is None or body not in world or not (art := _art[level].of_object(level, index)):
            continue
        made_from = level.objects[index]
        position = (stepper.position(world, body) if stepper else body.position) - offset
        reach = made_from.bounds.width + made_from.bounds.height
        if view.overlaps((position.x - reach, position.y - reach, 2 * reach, 2 * reach)):
            turn = body.angle - first_body.angle
            sprites += [
                replace(
                    sprite,
                    origin=position + (sprite.origin - made_from.position).rotate(turn),
                    x_edge=sprite.x_edge.rotate(turn),
                    y_edge=sprite.y_edge.rotate(turn),
                )
                for sprite in art
            ]
    order = {sprite.object: place for place, sprite in enumerate(saved)} | {None: -1}
    return sorted(sprites, key=lambda sprite: (sprite.layer, order.get(sprite.object, len(saved))))


def draw_level(
    surface: pygame.Surface,
    level: Level,
    camera: Numbers = (0, 0),
    *,
    scale: float = 1,
    world: World | None = None,
    stepper: FixedStep | None = None,
    layers: str | Iterable[str] | None = None,
    images: Sequence[pygame.Surface | None] | None = None,
) -> None:
    """Draws the level's tiles, objects and images over the surface. `camera` and `scale` are draw_overlay()'s.

    With a `world`, the level is drawn wherever that has it, each object where its body is, and without the bodies and
    tiles that were removed; a `stepper` smooths motion. `layers` picks some by name, to draw a hero between two calls.
    `images` stands in for the files of level.images, which are otherwise loaded once. One that is missing is magenta.
    """
    if not scale > 0:
        raise ValueError(f"scale must be above 0, not {scale}")
    art = _art.get(level) or _art.setdefault(level, _Art(level))
    wanted = set(art.layer_names if layers is None else [layers] if isinstance(layers, str) else layers)
    if unknown := wanted.difference(art.layer_names):
        raise ValueError(f"layers names {min(unknown)!r}, but the level's layers are {art.layer_names}")
    if images is None:
        images = art.images = art.images or [_load(image) for image in level.images]
    placed: list[AddedLevel | None] = [added for added in world.levels if added.level is level] if world else [None]
    if not placed:
        raise ValueError(f"{level!r} is not in the world")
    for added in placed:
        left, top = Vec2(camera[0], camera[1]) - (added.placement["offset"] if added else (0, 0))
        view = Rect(left, top, surface.get_width() / scale, surface.get_height() / scale)
        sprites = level.sprites(view)
        for sprite in _as_played(added, world, stepper, sprites, view) if added and world else sprites:
            image = None if sprite.image is None else images[sprite.image]
            if art.layer_names[sprite.layer] in wanted:
                is_missing = image is None and sprite.image is not None
                _blit(
                    surface, replace(sprite, color=0xFF00FF, opacity=0.5) if is_missing else sprite, image, view, scale
                )
