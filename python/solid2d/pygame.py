"""Drawing with pygame: a level's art, the overlay, and sprites in the order of their baselines."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

import pygame

from solid2d import Body, Numbers, Overlay, OverlayOptions, World, overlay_styles
from solid2d._level_art import draw_level

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["draw_level", "draw_overlay", "y_sort"]

Drawn = TypeVar("Drawn")
_Point = tuple[float, float]


def draw_overlay(
    surface: pygame.Surface, world: World, camera: Numbers = (0, 0), **options: Unpack[OverlayOptions]
) -> None:
    """Draws the world's colliders, contacts and velocities.

    `camera` is the point of the world at the surface's top left, and `scale` the surface's pixels to one of the
    world's. The other keywords are those of Overlay.build().
    """
    scale = options.get("scale", 1)
    if not scale > 0:
        raise ValueError(f"scale must be above 0, not {scale}")
    left, top = camera[0], camera[1]
    width, height = surface.get_size()
    options.setdefault("view", (left, top, width / scale, height / scale))
    overlay = Overlay()
    overlay.build(world, **options)

    styles = overlay_styles()
    # pygame.draw does not blend, so the fills go on a sheet that does.
    sheet = pygame.Surface((width, height), pygame.SRCALPHA)
    for path in overlay.paths:
        style = styles[path.role]
        colour = style.red, style.green, style.blue
        points = [((x - left) * scale, (y - top) * scale) for x, y in path.points]
        if path.filled and len(points := _within_rows(points, -1, height + 1)) > 2:
            pygame.draw.polygon(sheet, (*colour, style.fill_alpha), points)
        elif not path.filled and len(points) > 1:
            pygame.draw.lines(sheet, colour, False, points)
    surface.blit(sheet, (0, 0))


def _within_rows(polygon: list[_Point], top: float, bottom: float) -> list[_Point]:
    """pygame visits every row of a polygon, even those millions of pixels off the surface."""
    kept = []
    for (x0, y0), (x1, y1) in zip(polygon, polygon[1:] + polygon[:1], strict=True):
        if top <= y0 <= bottom:
            kept.append((x0, y0))
        for edge in (top, bottom) if y0 < y1 else (bottom, top):
            if (y0 < edge) != (y1 < edge):
                kept.append((x0 + (x1 - x0) * (edge - y0) / (y1 - y0), edge))
    return kept


def y_sort(sprites: Iterable[Drawn]) -> list[Drawn]:
    """The sprites of a Group, or of any iterable, in the order to draw them: from back to front.

    One whose `body` is in a world stands at that body's baseline, and any other at the bottom of its `rect`. Those on
    one baseline keep their order.
    """
    return sorted(sprites, key=_baseline)


def _baseline(sprite: Any) -> float:
    body = getattr(sprite, "body", None)
    if isinstance(body, Body):
        with suppress(ValueError):  # It has been removed, and the sprite is playing its death.
            return body.baseline
    return float(sprite.rect.bottom)
