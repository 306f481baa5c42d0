"""The side-view level."""

import functools
import math
import xml.etree.ElementTree as ET

import dusk
import props
from canvas import CLEAR, TILE, Canvas, Colour, noise, ramp, sketch
from props import INK, LEAF, PALETTE, STONE, WOOD
from tiled import Map, Outline, Value, add_properties, child, points

# '#' earth, 'u' and 'n' steep slopes up and down, 'ab' and 'cd' gentle ones, 'B' brick, ':' the tower's far wall,
# '=' plank, 'H' ladder, '~' water, 'o' coin ('*' in the tower), 'C' crate, 'P' spawn, 'G' goal, 'T' tree, 's' shrub,
# 'I' ice.
PLAN = """
############################################
###......####..............###.......#######
#..................o......................BB
#..................o......................BB
#.........................................BB
#..G..s...................................BB
########H..................o.........o....BB
######..H.............o...................BB
####....H.................====..===.BBB:::BB
##......H.....T......====...........BBB:*:BB
##......H.ab###n....................BBB:::BB
#......###########..................BBB:::BB
#.......########...............III..BBB:*:BB
#.........####......................BBB:::BB
#........o.o..............o.........BBB:::BB
#........................o.o........::::::BB
#.......u###n.......................::::::BB
#.P.T.ab#####cd.s.C.............s.T.::::::BB
######################~~~~~~~~~#####BBBBBBBB
######################~~~~~~~~~######BBBBBBB
############################################
############################################
"""
EARTH = (0x1C1529, 0x2B1D35, 0x442A40, 0x663C48, 0x8C5552, 0xB57A62)
TURF = (4, 5, 6, 5, 4, 4, 5, 7, 6, 4, 3, 4, 5, 6, 5, 4)
# The height of the ground above the cell's bottom, at its left and right.
SLOPES = {"u": (0, 16), "n": (16, 0), "a": (0, 8), "b": (8, 16), "c": (16, 8), "d": (8, 0)}
# The top left of each lift, and how far it goes.
LIFTS = (((352, 288), (96, 0)), ((288, 176), (0, -96)))
# Left, top, width and height.
POND = (352, 299, 144, 21)
WIND = (432, 160, 64, 48)

LEVEL = Map("cliffs", PLAN, preset="precision", dash_speed=280)


def outline(letter: str) -> Outline:
    if letter not in SLOPES:
        return ()
    left, right = SLOPES[letter]
    return tuple(dict.fromkeys(((0, TILE - left), (TILE, TILE - right), (TILE, TILE), (0, TILE))))


@functools.cache
def solid(x: int, y: int) -> bool:
    letter = LEVEL.under(x, y)
    if letter in SLOPES:
        left, right = SLOPES[letter]
        return TILE - y % TILE - 0.5 <= left + (right - left) * (x % TILE + 0.5) / TILE
    return letter in "#B"


def cover(x: int, y: int, dx: int, dy: int, most: int = 9) -> int:
    """How many solid pixels lie between this one and the air in one direction."""
    return next((step for step in range(most) if not solid(x + dx * (step + 1), y + dy * (step + 1))), most)


@functools.cache
def buried(x: int, y: int) -> int:
    return min(cover(x, y, dx, dy, 24) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy)


def nearest_stones(x: int, y: int) -> list[tuple[float, int, int]]:
    """The distance and middle of the nearby stones in a pattern that repeats every two tiles, nearest first."""
    stones = []
    for column in range(x // 8 - 1, x // 8 + 2):
        for row in range(y // 8 - 1, y // 8 + 2):
            middle_x = column * 8 + int(8 * noise(column % 4, row % 4, 3))
            middle_y = row * 8 + int(7 * noise(column % 4, row % 4, 4))
            stones.append((math.hypot(x - middle_x, (y - middle_y) * 1.25), middle_x, middle_y))
    return sorted(stones)


def earth(x: int, y: int) -> Colour:
    above = cover(x, y, 0, -1)
    turf = 0 if LEVEL.under(x, y - above - 1) == "~" else TURF[x % TILE]
    if above < turf:
        return LEAF[5 if above == 0 else 2 if above == turf - 1 else 4 if above < 2 + x % 3 // 2 else 3]
    if min(cover(x, y, -1, 0), cover(x, y, 1, 0), cover(x, y, 0, 1)) == 0 or above == turf:
        return EARTH[1] if above > turf else LEAF[0]
    (first, middle_x, middle_y), (second, _, _) = nearest_stones(x, y)[:2]
    tone = 3.9 - buried(middle_x, middle_y) / 8.5
    if second - first < 1.1:
        return ramp(EARTH, min(1, tone - 1))
    return ramp(EARTH, tone + (tone > 2 and (middle_x - x) * 0.5 + middle_y - y > 1.5))


def brick(x: int, y: int, tone: float) -> Colour:
    along = x + y // 8 % 2 * 8
    if y % 8 == 7 or along % 16 == 15:
        return ramp(STONE, tone - 1.6)
    bevel = (y % 8 == 0 or along % 16 == 0) - (y % 8 == 6 or noise(x % 32, y % 32) > 0.93)
    return ramp(STONE, tone + noise(along // 16 % 2, y // 8 % 4, 8) * 0.9 + bevel * 0.8)


def terrain(x: int, y: int) -> Colour:
    if not solid(x, y):
        return CLEAR
    if LEVEL.under(x, y) != "B":
        return earth(x, y)
    if cover(x, y, 0, -1) < 2 + 3 * noise(x // 2 % 8, 9) and LEVEL.under(x, y - TILE) not in ":*":
        return LEAF[4 if cover(x, y, 0, -1) == 0 else 3]
    return brick(x, y, 2.6) if min(cover(x, y, -1, 0), cover(x, y, 1, 0), cover(x, y, 0, 1)) else INK


def far_wall(x: int, y: int) -> Colour:
    window_x, window_y = x - 647.5, (y - 128) % 64 - 24
    in_window = y < 240 and (math.hypot(window_x, window_y) < 7 or (abs(window_x) < 7 and 0 <= window_y < 14))
    return brick(x, y, 0.7) if LEVEL.under(x, y) in ":*" and not in_window else CLEAR


def plank(x: int, y: int) -> Colour:
    if LEVEL.under(x, y) != "=":
        return CLEAR
    down = y % TILE
    if down < 6:
        nail = down == 2 and x % TILE in (2, 12)
        return WOOD[0 if x % TILE == 15 or down == 5 else 1 if nail else (4, 3, 3, 3, 2)[down]]
    return WOOD[1 if x % TILE < 8 else 0] if down < 8 and 5 <= x % TILE <= 9 else CLEAR


def ladder(x: int, y: int) -> Colour:
    if LEVEL.under(x, y) != "H":
        return CLEAR
    across = x % TILE
    if across in (1, 2, 3, 12, 13, 14):
        return WOOD[{1: 3, 2: 2, 3: 0}[across % 11]]
    return WOOD[(4, 2, 0)[y % 8]] if 3 < across < 12 and y % 8 < 3 else CLEAR


def water(x: int, y: int) -> Colour:
    if LEVEL.under(x, y) != "~":
        return CLEAR
    depth = y - LEVEL.cells("~")[0][1] - 11 - (x % TILE < 8)
    if depth <= 0:
        return 0x20BFEFF5 if depth == 0 else CLEAR
    return 0x5078C8E6 if depth % 5 == 3 and noise(x // 4 % 8, depth) > 0.7 else 0x603C8CC8 if depth < 9 else 0x502E62A8


def ice(x: int, y: int) -> Colour:
    if LEVEL.under(x, y) != "I":
        return CLEAR
    down = y % TILE
    return 0xEAFBFF if down < 2 or (x + y) % 16 == 3 else 0x3F6FA8 if down == 15 else 0x9AD8F0 if down < 9 else 0x6FB0DC


def gust(x: int, y: int) -> Colour:
    left, top, width, height = WIND
    inside = 0 <= x - left < width and 0 <= y - top < height
    return 0x90FFFFFF if inside and y % 12 == 5 and (x + y // 12 * 13) % 32 < 14 else CLEAR


def scenery() -> Canvas:
    """All that is behind the hero and stops nothing."""
    image = Canvas(LEVEL.width, LEVEL.height, far_wall)
    for x, y in LEVEL.cells("T"):
        image.paste(props.tree(), x - 16, y - 46)
    for x, y in LEVEL.cells("s"):
        image.paste(props.foliage(32, 18, [(15, 10, 8), (7, 15, 6), (24, 15, 6)]).outlined(INK), x - 8, y + 1)
    for x, y in LEVEL.cells("#"):
        if LEVEL.under(x, y - 1) in ".PG":
            plants = props.FLOWERS if noise(x, y, 1) > 0.6 else props.TUFTS
            plant = plants[int(noise(x, y, 2) * len(plants))]
            image.paste(plant, x + 5, y - plant.height)
        if LEVEL.under(x, y + TILE) == "." and noise(x, y, 3) > 0.45:
            for link in range(1 + int(noise(x, y, 4) * 4)):
                image.paste(sketch("..1.. .32.. 321.. ..1.. ..23. ..123", PALETTE), x + 5, y + TILE + link * 6)
    return image


def lift() -> Canvas:
    end, middle = ("kk", "kZ", "kY", "kX", "kX", "kW", ".k", ".."), ["k", "Z", "Y", "X", "X", "W", "k", "k"]
    image = sketch(" ".join(cap + fill * 44 + cap[::-1] for cap, fill in zip(end, middle, strict=True)), PALETTE)
    for x in range(6, 42, 11):
        image.paste(sketch("wyo yoo", PALETTE), x, 3)
    return image


def saw() -> Canvas:
    def blade(x: int, y: int) -> Colour:
        across, down = x - 7.5, y - 7.5
        radius, tooth = math.hypot(across, down), math.atan2(down, across) * 4 / math.pi % 1
        if radius > 5.6 + 2.4 * tooth:
            return CLEAR
        return INK if radius < 1.6 else PALETTE["o"] if radius < 2.9 else STONE[-1 if radius > 4.6 else -2]

    return Canvas(16, 16, blade)


def add_objects() -> None:
    layer = LEVEL.layer("objectgroup", "objects")
    coin, crate = LEVEL.prop("coin", props.COIN), LEVEL.prop("crate", props.CRATE)
    flag, deck = LEVEL.prop("flag", props.flag()), LEVEL.prop("lift", lift())
    for x, y in LEVEL.cells("P"):
        child(LEVEL.place(layer, "spawn", x + 8, y + TILE), "point")
    for x, y in LEVEL.cells("G"):
        LEVEL.place(layer, "goal", x, y + TILE, name="flag", **flag)
    for x, y in LEVEL.cells("o*"):
        LEVEL.place(layer, "coin", x + 3, y + 13, **coin)
    for x, y in LEVEL.cells("C"):
        LEVEL.place(layer, "crate", x, y + TILE, **crate)
    for (x, y), travel in LIFTS:
        path = LEVEL.place(layer, "path", x + deck["width"] // 2, y + deck["height"] // 2)
        child(path, "polyline", points=points(((0, 0), travel)))
        add_properties(LEVEL.place(layer, "lift", x, y + deck["height"], **deck), {"path": path, "speed": 80})
    add_playthings(layer)
    LEVEL.place(layer, "coin", 515, 189, **coin)
    add_properties(LEVEL.place(layer, "lift", 48, 232, **deck), {"solid2d.angular_velocity": 30})
    rail = LEVEL.place(layer, "path", 368, 188)
    child(rail, "polyline", points=points(((0, 0), (48, 0))))
    blade = LEVEL.place(layer, "saw", 360, 196, **LEVEL.prop("saw", saw()))
    add_properties(blade, {"path": rail, "speed": 48})


def add_playthings(layer: ET.Element) -> None:
    """A spring in the pond throws the hero into a wind, which blows it on to the ice."""
    zones: dict[str, tuple[tuple[int, ...], dict[str, Value]]] = {
        "pond": (POND, {"solid2d.zone.gravity_scale": 0.2, "solid2d.zone.drag": 3, "solid2d.zone.swim": True}),
        "wind": (WIND, {"solid2d.zone.current": 120}),
    }
    for name, ((x, y, width, height), settings) in zones.items():
        add_properties(LEVEL.place(layer, "zone", x, y, name=name, width=width, height=height), settings)
    spring = LEVEL.prop(
        "spring",
        sketch(
            "kkkkkkkkkkkkkkkk kwyyyyyyyyyyyyok kkkkkkkkkkkkkkkk ...kZYYYYYYXk... ....kYXXXXWk.... ...kZYYYYYYXk...",
            PALETTE,
        ),
    )
    add_properties(LEVEL.place(layer, "spring", 464, 320, **spring), {"solid": True, "solid2d.spring": 580})


def save() -> None:
    size = LEVEL.width, LEVEL.height
    LEVEL.image_layer("dusk", dusk.backdrop(*size))
    LEVEL.tile_layer("scenery", scenery())
    LEVEL.tile_layer("water", Canvas(*size, water))
    LEVEL.tile_layer("terrain", Canvas(*size, terrain), outline, solid=True)
    LEVEL.tile_layer("ice", Canvas(*size, ice), outline, solid=True, **{"solid2d.grip": 0.1})
    LEVEL.tile_layer("gusts", Canvas(*size, gust))
    LEVEL.tile_layer("planks", Canvas(*size, plank), lambda _: ((0, 0), (TILE, 0), (TILE, 6), (0, 6)), oneway=True)
    LEVEL.tile_layer("ladders", Canvas(*size, ladder))
    add_objects()
    LEVEL.save()
