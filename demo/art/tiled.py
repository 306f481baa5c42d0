"""Writes Tiled maps. A layer is painted as one image and cut into tiles, so edges always match their neighbours."""

import xml.etree.ElementTree as ET
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from canvas import CLEAR, TILE, Canvas

ART = Path(__file__).parent
SHEET_COLUMNS = 16
FIRST_PROP = 1001

Outline = tuple[tuple[int, int], ...]
Value = bool | int | float | str | ET.Element


def child(parent: ET.Element, tag: str, **attributes: object) -> ET.Element:
    return ET.SubElement(parent, tag, {name: str(value) for name, value in attributes.items()})


def points(outline: Sequence[tuple[int, int]]) -> str:
    return " ".join(f"{x},{y}" for x, y in outline)


def add_properties(parent: ET.Element, properties: Mapping[str, Value]) -> None:
    if not properties:
        return
    group = child(parent, "properties")
    for name, value in properties.items():
        if isinstance(value, ET.Element):
            child(group, "property", name=name, type="object", value=value.get("id"))
        elif isinstance(value, str):
            child(group, "property", name=name, value=value)
        else:
            child(group, "property", name=name, type=type(value).__name__, value=str(value).lower())


def add_outline(tile: ET.Element, outline: Outline) -> None:
    shape = child(child(tile, "objectgroup", draworder="index"), "object", id=1, x=0, y=0)
    child(shape, "polygon", points=points(outline))


class Map:
    """A map with two tilesets: a sheet of 16 px tiles, and a collection of props."""

    def __init__(self, name: str, plan: str, **runner: Value) -> None:
        self.name = name
        self.rows = plan.split()
        self.columns = len(self.rows[0])
        self.width = self.columns * TILE
        self.height = len(self.rows) * TILE
        self.root = ET.Element("map", version="1.10", orientation="orthogonal", renderorder="right-down")
        self.root.attrib |= {"width": str(self.columns), "height": str(len(self.rows))}
        self.root.attrib |= {"tilewidth": str(TILE), "tileheight": str(TILE), "infinite": "0"}
        add_properties(self.root, {f"solid2d.{name}": value for name, value in runner.items()})
        self.sheet = child(self.root, "tileset", firstgid=1, name=name, tilewidth=TILE, tileheight=TILE)
        self.props = child(self.root, "tileset", firstgid=FIRST_PROP, name="props", tilewidth=48, tileheight=64)
        self.tiles: dict[tuple[tuple[int, ...], Outline], int] = {}
        self.layer_count = 0
        self.object_count = 0

    def at(self, column: int, row: int) -> str:
        """The plan's letter. The edge goes on for ever."""
        return self.rows[max(0, min(len(self.rows) - 1, row))][max(0, min(self.columns - 1, column))]

    def under(self, x: int, y: int) -> str:
        return self.at(x // TILE, y // TILE)

    def cells(self, letters: str) -> list[tuple[int, int]]:
        """The top left pixel of each cell that has one of these letters."""
        every = ((column, row) for row in range(len(self.rows)) for column in range(self.columns))
        return [(column * TILE, row * TILE) for column, row in every if self.at(column, row) in letters]

    def layer(self, tag: str, name: str, **attributes: object) -> ET.Element:
        self.layer_count += 1
        return child(self.root, tag, id=self.layer_count, name=name, **attributes)

    def image_layer(self, name: str, image: Canvas) -> None:
        image.save(ART / f"{name}.png")
        child(self.layer("imagelayer", name), "image", source=f"art/{name}.png", width=image.width, height=image.height)

    def tile_layer(
        self, name: str, image: Canvas, outline: Callable[[str], Outline] = lambda _: (), **properties: Value
    ) -> None:
        """`outline` gives the collision shape for a letter of the plan, or none for the whole cell."""

        def gid(column: int, row: int) -> int:
            pixels = tuple(image.cell(column, row).pixels)
            if set(pixels) == {CLEAR}:
                return 0
            return self.tiles.setdefault((pixels, outline(self.at(column, row))), len(self.tiles) + 1)

        layer = self.layer("layer", name, width=self.columns, height=len(self.rows))
        add_properties(layer, properties)
        lines = (",".join(str(gid(column, row)) for column in range(self.columns)) for row in range(len(self.rows)))
        child(layer, "data", encoding="csv").text = "\n" + ",\n".join(lines) + "\n"

    def prop(self, name: str, image: Canvas, outline: Outline = ()) -> dict[str, int]:
        """Adds a picture to the collection, and returns the attributes of an object that shows it."""
        image.save(ART / f"{name}.png")
        index = len(self.props)
        tile = child(self.props, "tile", id=index)
        child(tile, "image", source=f"art/{name}.png", width=image.width, height=image.height)
        if outline:
            add_outline(tile, outline)
        return {"gid": FIRST_PROP + index, "width": image.width, "height": image.height}

    def place(self, layer: ET.Element, class_name: str, x: int, y: int, **attributes: object) -> ET.Element:
        self.object_count += 1
        return child(layer, "object", id=self.object_count, type=class_name, x=x, y=y, **attributes)

    def save(self) -> None:
        sheet = Canvas(SHEET_COLUMNS * TILE, -(-len(self.tiles) // SHEET_COLUMNS) * TILE)
        source = f"{self.name}_tiles.png"
        child(self.sheet, "image", source=f"art/{source}", width=sheet.width, height=sheet.height)
        for index, (pixels, outline) in enumerate(self.tiles):
            tile = Canvas(TILE, TILE)
            tile.pixels = list(pixels)
            sheet.paste(tile, index % SHEET_COLUMNS * TILE, index // SHEET_COLUMNS * TILE)
            if outline:
                add_outline(child(self.sheet, "tile", id=index), outline)
        sheet.save(ART / source)
        self.sheet.attrib |= {"tilecount": str(sheet.height // TILE * SHEET_COLUMNS), "columns": str(SHEET_COLUMNS)}
        self.props.attrib |= {"tilecount": str(len(self.props)), "columns": "0"}
        self.root.attrib |= {"nextlayerid": str(self.layer_count + 1), "nextobjectid": str(self.object_count + 1)}
        ET.indent(self.root, " ")
        text = ET.tostring(self.root, encoding="unicode")
        (ART.parent / f"{self.name}.tmx").write_text(f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n', newline="\n")
