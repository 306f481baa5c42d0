"""The collision API of tilemap-parser, over solid2d: a game changes its import, and gains sweeps and exact contact.

Every other name, such as Camera or TileLayerRenderer, is tilemap-parser's own, if that is installed.
docs/compat.md says where contacts differ on purpose.
"""

from typing import Any

from solid2d._core import (
    capsule_vs_capsule,
    capsule_vs_circle,
    capsule_vs_polygon,
    capsule_vs_rect,
    check_collision,
    check_sprite_polygon_collision,
    circle_polygon_collision,
    circle_vs_circle,
    polygon_vs_circle,
    polygon_vs_polygon,
    polygon_vs_rect,
    rect_polygon_collision,
    rect_vs_circle,
    rect_vs_rect,
    rect_vs_tilemap,
)
from solid2d._records.compat import CollisionHit, CollisionInfo, CollisionResult, Contact
from solid2d.compat import original as _original
from solid2d.compat.cache import (
    CollisionCache,
    clear_collision_cache,
    get_cached_character_collision,
    get_cached_object_collision,
    get_cached_tileset_collision,
)
from solid2d.compat.collision_files import (
    CharacterCollision,
    ObjectCollisionData,
    ObjectCollisionRegionData,
    load_character_collision,
    load_object_collision,
    load_tileset_collision,
    parse_character_collision,
    parse_object_collision,
    parse_tileset_collision,
)
from solid2d.compat.document import CollisionParseError, MapParseError, ParseError
from solid2d.compat.map_files import load_map
from solid2d.compat.map_objects import MapObject, load_map_objects
from solid2d.compat.maps import AreaNode, MapData, MapLayer, MapTile, MapTileset, PlacedObject
from solid2d.compat.objects import ObjectCollisionManager, should_collide
from solid2d.compat.runner import CollisionRunner, MovementMode
from solid2d.compat.shapes import (
    CapsuleShape,
    CircleShape,
    CollisionPolygon,
    ICollidable,
    ICollidableObject,
    ICollidableSprite,
    RectangleShape,
    aabb_overlap,
    get_shape_aabb,
    get_shape_bounds,
    point_in_polygon,
)
from solid2d.compat.tiles import TileCollisionData, TilesetCollision
from solid2d.compat.world import Body, PhysicsWorld

TilemapData = MapData

__all__ = [
    "AreaNode",
    "Body",
    "CapsuleShape",
    "CharacterCollision",
    "CircleShape",
    "CollisionCache",
    "CollisionHit",
    "CollisionInfo",
    "CollisionParseError",
    "CollisionPolygon",
    "CollisionResult",
    "CollisionRunner",
    "Contact",
    "ICollidable",
    "ICollidableObject",
    "ICollidableSprite",
    "MapData",
    "MapLayer",
    "MapObject",
    "MapParseError",
    "MapTile",
    "MapTileset",
    "MovementMode",
    "ObjectCollisionData",
    "ObjectCollisionManager",
    "ObjectCollisionRegionData",
    "ParseError",
    "PhysicsWorld",
    "PlacedObject",
    "RectangleShape",
    "TileCollisionData",
    "TilemapData",
    "TilesetCollision",
    "aabb_overlap",
    "capsule_vs_capsule",
    "capsule_vs_circle",
    "capsule_vs_polygon",
    "capsule_vs_rect",
    "check_collision",
    "check_sprite_polygon_collision",
    "circle_polygon_collision",
    "circle_vs_circle",
    "clear_collision_cache",
    "get_cached_character_collision",
    "get_cached_object_collision",
    "get_cached_tileset_collision",
    "get_shape_aabb",
    "get_shape_bounds",
    "load_character_collision",
    "load_map",
    "load_map_objects",
    "load_object_collision",
    "load_tileset_collision",
    "parse_character_collision",
    "parse_object_collision",
    "parse_tileset_collision",
    "point_in_polygon",
    "polygon_vs_circle",
    "polygon_vs_polygon",
    "polygon_vs_rect",
    "rect_polygon_collision",
    "rect_vs_circle",
    "rect_vs_rect",
    "rect_vs_tilemap",
    "should_collide",
]
__all__ += [name for name in getattr(_original.original, "__all__", ()) if name not in __all__]


def __getattr__(name: str) -> Any:
    if name.startswith("__") or not hasattr(_original.original, name):
        raise _original.lacking("solid2d.compat", name)
    return getattr(_original.original, name)
