"""Writes a side-view level of hills, pits, slopes, platforms and ladders, to time `solid2d check` on.

Usage: make_level.py COLUMNS ROWS > level.tmj
"""

import json
import random
import sys

WALL, RISE, FALL, PLANK, LADDER, FIRST_ART = range(1, 7)
STOREY = 40


def add_storey(cells, floor, dice):
    """Ground that ends on the row `floor`, and platforms in the air above it."""
    columns = len(cells[0])
    height = 5
    for column in range(columns):
        change = dice.choice([-1, 1]) if column % 6 == 5 and 10 < column < columns - 10 else 0
        change = change if 3 <= height + change <= 12 else 0
        top = floor - max(height, height + change) + 1
        if column % 40 not in (20, 21, 22):
            for row in range(top, floor + 1):
                cells[row][column] = WALL
            cells[top][column] = {0: WALL, 1: RISE, -1: FALL}[change]
        height += change
    for _ in range(columns // 2):
        column, row = dice.randrange(8, columns - 12), floor - dice.randrange(9, STOREY - 2)
        tile = dice.choice([WALL, WALL, PLANK, LADDER])
        for i in range(dice.randrange(3, 7)):
            cells[row + i * (tile == LADDER)][column + i * (tile != LADDER)] = tile


def slope(tile, points):
    return {"id": tile - 1, "objectgroup": {"objects": [{"polygon": [{"x": x, "y": y} for x, y in points]}]}}


def main():
    columns, rows = map(int, sys.argv[1:])
    cells = [[0] * columns for _ in range(rows)]
    dice = random.Random(1)
    for floor in range(STOREY - 1, rows, STOREY):
        add_storey(cells, floor, dice)
    solid = [cell for row in cells for cell in [WALL, *row[1:-1], WALL]]
    size = {"width": columns, "height": rows}
    grid = {"tilewidth": 16, "tileheight": 16}
    tiles = [slope(RISE, [(0, 16), (16, 0), (16, 16)]), slope(FALL, [(0, 0), (16, 16), (0, 16)])]
    tiles += [{"id": PLANK - 1, "type": "oneway"}, {"id": LADDER - 1, "type": "ladder"}]
    objects = [
        {"id": 1, "name": "spawn", "x": 48, "y": (STOREY - 5) * 16, "point": True},
        {"id": 2, "name": "goal", "x": (columns - 3) * 16, "y": (rows - 14) * 16, "width": 16, "height": 12 * 16},
    ]
    layers = [
        {"type": "tilelayer", "name": "Art", "data": [FIRST_ART + cell for cell in solid], **size},
        {"type": "tilelayer", "name": "Collision", "visible": False, "data": solid, **size},
        {"type": "objectgroup", "name": "Things", "objects": objects},
    ]
    tileset = {"firstgid": 1, "name": "tiles", "tilecount": 12, "columns": 12, "tiles": tiles, **grid}
    level = {"type": "map", "orientation": "orthogonal", "layers": layers, "tilesets": [tileset], **size, **grid}
    json.dump(level, sys.stdout)


main()
