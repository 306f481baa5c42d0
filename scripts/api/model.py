"""Which structs the bindings get from the headers, and how each type is spelt in them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from api.headers import Api, Declared, Member

NOTICE = "Generated from include/solid2d by `make generate`."

# A struct that one of these holds is taken along, and needs no mention.
OPTIONS = ["BodyChange", "BodyDef", "TileDef", "Filter", "OverlayOptions", "RunnerInput", "Runner"]
OPTIONS += ["Hazards", "PathOptions"]
"""What a game gives. A field that it leaves out keeps the core's default."""
RECORDS = ["Piece", "Penetration", "Impact", "MoveFlags", "MoveResult", "Overlap", "PlacedShape", "Collision", "Event"]
RECORDS += ["Ghost", "SortedBody", "LevelObject", "LevelLayer", "LevelImage", "LevelAdvice", "Sprite", "TileFlips"]
RECORDS += ["Unmatched", "Path"]
RECORDS += ["CheckReport"]
"""What a game is given."""
REQUIRED = {"BodyDef.shape", "TileDef.id"}


@dataclass(frozen=True)
class Leaf:
    """A type whose conversions are written by hand."""

    typescript: str
    writer: str
    reader: str
    python: str
    python_given: str = ""


LEAVES = {
    "bool": Leaf("boolean", "write.flag", "reply.flag()", "bool"),
    "double": Leaf("number", "write.number", "reply.number()", "float"),
    "int32_t": Leaf("number", "write.integer", "reply.integer()", "int"),
    "uint32_t": Leaf("number", "write.bits", "reply.number()", "int"),
    "size_t": Leaf("number", "write.bits", "reply.number()", "int"),
    "string": Leaf("string", "write.text", "reply.text()", "str"),
    "Name": Leaf("string", "write.text", "reply.text()", "str"),
    "Vec2": Leaf("Vec2", "write.point", "reply.point()", "Vec2", "Numbers"),
    "Rect": Leaf("Rect", "write.rect", "reply.rect()", "Rect", "Numbers"),
    "Cell": Leaf("Cell", "write.cell", "readers.readCell(reply)", "Cell", "Numbers"),
    "WallJump": Leaf("WallJump", "define.wallJump", "readers.readWallJump(reply)", "WallJump", "Numbers"),
    "Shape": Leaf("Shape", "Shape.write", "Shape.read(reply)", "Shape"),
    "Properties": Leaf(
        "Properties",
        "define.properties",
        "readers.readProperties(reply)",
        "Properties",
        "Mapping[str, bool | float | str]",
    ),
    "Collider": Leaf("Collider", "define.collider", "readers.readCollider(reply, handles)", "Collider"),
    "BodyId": Leaf("Body", "define.body", "readers.readBody(reply, handles) as Body", "Body"),
    # These are not C++'s: RETYPED gives them.
    "BodyCollider": Leaf("BodyCollider", "", "readers.readCollider(reply, handles) as BodyCollider", "Collider"),
    "OptionalBody": Leaf("Body | null", "define.body", "readers.readBody(reply, handles)", "Body | None"),
    "IgnoredBody": Leaf("Body | null", "define.ignored", "readers.readBody(reply, handles)", "Body | None"),
    "OptionalIndex": Leaf("number", "", "reply.integer()", "int | None"),
    "UserData": Leaf("unknown", "define.userData", "readers.readUserData(reply)", "Any"),
}

RETYPED = {
    "BodyDef.parent": "OptionalBody",
    "BodyDef.user_data": "UserData",
    "Collision.a": "BodyCollider",
    "Event.a": "BodyCollider",
    "Filter.ignore": "IgnoredBody",
    "MoveResult.hits": "vector<Hit>",
    "Sprite.image": "OptionalIndex",
    "Sprite.object": "OptionalIndex",
}
"""Fields that mean more than their C++ type says."""


def unwrap(type_name: str) -> tuple[str, str]:
    """`optional`, `vector` or `map` and what it holds, or else nothing and the type itself."""
    match = re.fullmatch(r"(optional|vector)<(.+)>|(map)<string, (.+), less<>>", type_name)
    return (match[1] or match[3], match[2] or match[4]) if match else ("", type_name)


class Model:
    def __init__(self, api: Api) -> None:
        self.api = api
        self.structs = {
            name: replace(struct, members=[self.retyped(struct, member) for member in struct.members])
            for name, struct in api.structs.items()
        }
        # BodyChange's fields are BodyDef's, each in an optional, which the bindings say by leaving it out.
        changes = {member.name for member in self.structs["BodyChange"].members}
        self.structs["BodyDef"].base = "BodyChange"
        settings = {member.name: member for member in self.structs["BodyDef"].members if member.name in changes}
        self.structs["BodyChange"].members = [settings[member.name] for member in api.structs["BodyChange"].members]
        self.records = self.with_parts(RECORDS)
        self.options = [name for name in self.with_parts(OPTIONS) if name not in self.records]

    @staticmethod
    def retyped(struct: Declared, member: Member) -> Member:
        return replace(member, type=RETYPED.get(f"{struct.name}.{member.name}", member.type))

    def with_parts(self, names: Iterable[str]) -> list[str]:
        """These structs, each after those that it holds."""
        found = []
        for name in names:
            for member in self.structs[name].members:
                wrapper, part = unwrap(member.type)
                while wrapper:
                    wrapper, part = unwrap(part)
                if part not in LEAVES and part not in self.api.enums:
                    if part not in self.structs:
                        raise SystemExit(f"{name}::{member.name}: add its type, {part}, to LEAVES in {__file__}")
                    found += self.with_parts([part])
            found.append(name)
        return list(dict.fromkeys(found))

    def own_members(self, struct: Declared) -> list[Member]:
        inherited = {member.name for member in self.structs[struct.base].members} if struct.base else set()
        return [member for member in struct.members if member.name not in inherited]


def translated(doc: str, empty: str) -> str:
    """A C++ comment for a language in which an empty optional is `empty`."""
    doc = re.sub(r"\bLevel::(\w+)\(\)", r"Level.\1", doc).replace("::", ".")
    return re.sub(r"\b([Ii]f) empty", rf"\1 {empty}", doc)


def default_word(member: Member) -> str:
    """The default, without an enum's type."""
    return member.default.split("::")[-1].rstrip("_")


def option_doc(member: Member) -> str:
    """With the default, unless that is nothing, zero or false."""
    if member.default in ("", "0", "false"):
        return member.doc
    return f"{member.doc.rstrip('.') + '.' if member.doc else ''} By default `{default_word(member)}`.".strip()
