"""The Python package's plain types, and what the stubs of its hand-tuned calls need."""

import textwrap
from collections.abc import Iterator
from string import Template

from api.headers import Member
from api.model import LEAVES, NOTICE, REQUIRED, Model, default_word, option_doc, translated, unwrap

# These are exceptions, classes of the extension, or keywords of its calls.
NOT_RECORDS = {"ErrorKind", "MoveResult", "Runner", "RunnerInput"}

IMPORTS = """
from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal, TypedDict, TypeVar

from solid2d._records.geometry import Cell, Numbers, Rect, Vec2
from solid2d._records.levels import Properties
from solid2d._records.reports import Collider
from solid2d._records.settings import Layers

if TYPE_CHECKING:
    from solid2d._core import Body, Shape

Flag = TypeVar("Flag")
"""


def docstring(doc: str, indent: str) -> list[str]:
    lines = "\n".join(textwrap.fill(line, 110) for line in translated(doc, "None").splitlines())
    return [textwrap.indent('"""' + lines + "\n" * ("\n" in lines) + '"""', indent)] if doc else []


def type_of(type_name: str, given: bool) -> str:
    wrapper, part = unwrap(type_name)
    if not wrapper:
        return (given and LEAVES[part].python_given or LEAVES[part].python) if part in LEAVES else part
    inner = type_of(part, given)
    sequence, mapping = ("Iterable", "Mapping") if given else ("list", "dict")
    return {"optional": f"{inner} | None", "vector": f"{sequence}[{inner}]", "map": f"{mapping}[str, {inner}]"}[wrapper]


def default_of(member: Member) -> str:
    if "::" in member.default:
        return repr(default_word(member))
    if member.default and member.type == "double":
        return repr(float(member.default)) if member.default.lstrip("-").isdigit() else member.default
    if member.default:
        return member.default.capitalize().replace("{", "(").replace("}", ")")
    return {"Vec2": "(0, 0)", "Properties": "field(default_factory=dict)"}.get(member.type, "None")


def declaration(model: Model, name: str) -> Iterator[str]:
    struct, given = model.structs[name], name in model.options
    if given and name != "TileDef":
        yield f"class {name}({struct.base or 'TypedDict'}, total=False):"
    else:
        yield f"@dataclass(frozen=True, slots=True)\nclass {name}{'(Generic[Flag])' * (name == 'MoveFlags')}:"
    yield from docstring(struct.doc + " For a batch of moves, each is an array." * (name == "MoveFlags"), "    ")
    for member in model.own_members(struct):
        has_default = name in ("TileDef", "TileFlips") and f"{name}.{member.name}" not in REQUIRED
        annotation = "Flag" if name == "MoveFlags" else type_of(member.type, given)
        if name in ("BodyDef", "BodyChange", "Filter") and member.name in ("layer", "mask", "report_mask"):
            annotation = annotation.replace("int", "Layers")
        yield f"    {member.name}: {annotation}" + (f" = {default_of(member)}" if has_default else "")
        doc = option_doc(member) if given and not has_default else member.doc
        doc = {"UserData": "Any object.", "OptionalIndex": doc.replace("-1", "None")}.get(member.type, doc)
        yield from docstring(doc, "    ")


def names(model: Model) -> list[str]:
    return [name for name in [*model.api.enums, *model.options, *model.records] if name not in NOT_RECORDS]


def records(model: Model) -> Iterator[str]:
    yield f'"""{NOTICE}"""\n{IMPORTS}'
    for name in names(model):
        if enum := model.api.enums.get(name):
            yield f"{name} = Literal{[value.name for value in enum.members]}"
            doc = enum.doc + "".join(f"\n'{value.name}': {value.doc}" for value in enum.members if value.doc)
            yield from docstring(doc.strip(), "")
        else:
            yield from declaration(model, name)


def stub_patterns(model: Model, template: str) -> str:
    """Fills in python/stubs.patterns."""
    keywords = model.structs["RunnerInput"].members
    inputs = [f"{m.name}: {type_of(m.type, True)} = {default_of(m)}" for m in keywords]
    columns = [
        f"{m.name}: Points | None = None" if "Vec2" in m.type else f"{m.name}: ArrayLike = {default_of(m)}"
        for m in keywords
    ]
    results = [
        f"MoveResult.{m.name}$:\n    @property\n    def {m.name}(self) -> {type_of(m.type, False)}:\n        \\doc\n"
        for m in model.structs["MoveFlags"].members + model.structs["MoveResult"].members
    ]
    return Template(template).safe_substitute(
        records=", ".join(names(model)),
        inputs=", ".join(inputs),
        columns=", ".join(columns),
        results="\n".join(results),
    )
