"""A map's placed pictures, as objects with the polygons of their collision files."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from solid2d import all_layers
from solid2d._files import FilePath
from solid2d.compat.cache import CollisionCache
from solid2d.compat.collision_files import ObjectCollisionData
from solid2d.compat.maps import as_map_data
from solid2d.compat.shapes import CollisionPolygon


class MapObject:
    """A picture with any number of polygons, for an ObjectCollisionManager or a PhysicsWorld. All is in scaled px."""

    def __init__(
        self,
        x: float,
        y: float,
        surface: Any = None,
        collision_shape: CollisionPolygon | None = None,
        *,
        collision_shapes: list[CollisionPolygon] | None = None,
        collision_layer: int = 1,
        collision_mask: int = all_layers,
        y_sort_origin: int | None = None,
        ttype: int = -1,
    ) -> None:
        self.x, self.y, self.surface = x, y, surface
        alone = [collision_shape] if collision_shape else []
        self.collision_shapes = alone if collision_shapes is None else collision_shapes
        self.collision_shape = next(iter(self.collision_shapes), None)
        self.collision_layer, self.collision_mask = collision_layer, collision_mask
        self.y_sort_origin, self.ttype = y_sort_origin, ttype

    @property
    def has_collision(self) -> bool:
        """Whether it has a polygon."""
        return bool(self.collision_shapes)


def _collision_keywords(collision: ObjectCollisionData | None, scale: float) -> dict[str, Any]:
    """The polygons of all the regions, with the layer and mask of the first that has any."""
    regions = [region for region in collision.regions.values() if region.shapes] if collision else []
    if not regions:
        return {}
    return {
        "collision_shapes": [
            shape.transform(region.region_rect[0] * scale, region.region_rect[1] * scale, scale)
            for region in regions
            for shape in region.shapes
        ],
        "collision_layer": regions[0].collision_layer,
        "collision_mask": regions[0].collision_mask,
    }


def _scaled(surface: Any, scale: float) -> Any:
    if scale == 1:
        return surface
    import pygame  # Whatever made the surface has done so already.

    return pygame.transform.scale(surface, [int(side * scale) for side in surface.get_size()])


def load_map_objects(
    tilemap_data: Any, collision_dir: FilePath, *, cache: CollisionCache | None = None, require_collision: bool = True
) -> list[MapObject]:
    """The objects of the map's layers, from back to front, with the shapes of TILESET.object_collision.json.

    Their surfaces come from tilemap-parser, and one whose picture it cannot find is left out. Without it they are None.
    """
    data, files = as_map_data(tilemap_data), cache or CollisionCache()
    picture_of = getattr(tilemap_data, "get_object_surface_by_id", None)
    names = {ttype: f"{tileset.name}.object_collision.json" for ttype, tileset in enumerate(data.tilesets)}
    used = {placed.ttype for layer in data.layers for placed in layer.objects.values()}
    collisions = {
        ttype: files.get_object_collision(Path(collision_dir, names[ttype])) for ttype in used if ttype in names
    }
    made = []
    for layer_id, layer in sorted(enumerate(data.layers), key=lambda entry: entry[1].z_index):
        for object_id, placed in layer.objects.items():
            ttype = -1 if placed.ttype is None else placed.ttype
            keywords = _collision_keywords(collisions.get(ttype), data.render_scale)
            if require_collision and not keywords:
                continue
            picture = picture_of(layer_id, object_id) if picture_of else None
            if picture or not picture_of:
                surface = picture and _scaled(picture[0], data.render_scale)
                made.append(MapObject(placed.area.x, placed.area.y, surface, ttype=ttype, **keywords))
    return made
