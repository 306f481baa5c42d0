"""The npm package's plain types, and the functions that put them on the wire and take them from it.

The order on the wire is the header's, which web/wasm/values.hpp follows too.
"""

import re
from collections.abc import Iterator

from api.headers import Member
from api.model import LEAVES, NOTICE, REQUIRED, Model, option_doc, translated, unwrap

FROZEN = {"LevelObject", "LevelLayer", "LevelImage"}

TYPE_IMPORTS = """\
import type { Body } from '../body.js';
import type { BodyCollider, Cell, Collider, Properties } from '../collider.js';
import type { Rect, Shape, Vec2 } from '../geometry.js';
"""
CODEC_IMPORTS = """\
import type { Body } from '../body.js';
import type { BodyCollider } from '../collider.js';
import { Shape } from '../geometry.js';
import * as define from '../internal/definitions.js';
import * as readers from '../internal/readers.js';
import type { HandleTable } from '../internal/handle_table.js';
import type { Args, Reply } from '../internal/wire.js';
import * as write from '../internal/writers.js';
import * as enums from './enums.js';
import type * as types from './types.js';
"""


def camel(text: str) -> str:
    return re.sub(r"(?<=[a-z])_([a-z])", lambda match: match[1].upper(), text)


def comment(doc: str, indent: str = "") -> str:
    if "\n" in doc:
        return f"/**\n * {camel(translated(doc, 'null'))}".replace("\n-", "\n * -") + "\n */\n"
    return f"{indent}/** {camel(translated(doc, 'null'))} */\n" if doc else ""


def type_of(type_name: str, frozen: bool) -> str:
    wrapper, part = unwrap(type_name)
    if not wrapper:
        return LEAVES[part].typescript if part in LEAVES else part
    inner = type_of(part, frozen)
    inner = f"({inner})" if inner.startswith("readonly ") else inner
    array = f"readonly {inner}[]" if frozen else f"{inner}[]"
    return {"optional": f"{inner} | null", "vector": array, "map": f"Readonly<Record<string, {inner}>>"}[wrapper]


def interface(model: Model, name: str) -> Iterator[str]:
    struct = model.structs[name]
    base = f" extends {struct.base}" if struct.base else ""
    yield f"{comment(struct.doc)}export interface {'Tunables' if name == 'Runner' else name}{base} {{"
    for member in model.own_members(struct):
        optional = name in model.options and name != "Runner" and f"{name}.{member.name}" not in REQUIRED
        doc = "Any value." if member.type == "UserData" else option_doc(member) if optional else member.doc
        declared = f"{'readonly ' * (name in FROZEN)}{camel(member.name)}{'?' * optional}"
        yield f"{comment(doc, '  ')}  {declared}: {type_of(member.type, name != 'Piece')};"
    yield "}\n"


def types(model: Model) -> Iterator[str]:
    yield f"// {NOTICE}\n{TYPE_IMPORTS}"
    for name, enum in model.api.enums.items():
        if name != "ErrorKind":  # JavaScript has one more.
            doc = enum.doc + "".join(f"\n- `{value.name}`: {value.doc}" for value in enum.members if value.doc)
            yield f"{comment(doc)}export type {name} = {' | '.join(repr(camel(v.name)) for v in enum.members)};\n"
    for name in [*model.options, *model.records]:
        if name != "Runner":
            yield from interface(model, name)
    bits = [f"{camel(flag.name)}: {1 << bit}" for bit, flag in enumerate(model.structs["MoveFlags"].members)]
    yield "/** The bits of what `moveMany` writes for each body. */"
    yield f"export const MoveFlag: Readonly<Record<keyof MoveFlags, number>> = Object.freeze({{ {', '.join(bits)} }});"


def tunables(model: Model) -> Iterator[str]:
    """What the class Runner has as properties. It is no name of the package."""
    yield f"// {NOTICE}\nimport type {{ WallJump }} from '../runner.js';"
    yield f"import type {{ {', '.join(name for name in model.api.enums if name != 'ErrorKind')} }} from './types.js';\n"
    yield from interface(model, "Runner")


def enums(model: Model) -> Iterator[str]:
    yield f"// {NOTICE}"
    for name, enum in model.api.enums.items():
        yield f"export const {name} = {[camel(value.name) for value in enum.members]} as const;"


def reader_of(model: Model, type_name: str) -> str:
    wrapper, part = unwrap(type_name)
    if wrapper == "vector" and part in model.records:
        return f"readers.readAll(reply, handles, read{part})"
    if wrapper:
        inner = reader_of(model, part)
        method = "list" if wrapper == "vector" else "record"
        return f"reply.flag() ? {inner} : null" if wrapper == "optional" else f"reply.{method}(() => {inner})"
    if part in model.api.enums:
        return f"reply.choice(enums.{part})"
    return LEAVES[part].reader if part in LEAVES else f"read{part}(reply, handles)"


def writer_of(model: Model, type_name: str) -> str:
    wrapper, part = unwrap(type_name)
    if wrapper:
        return f"write.{wrapper.replace('vector', 'list').replace('map', 'record')}({writer_of(model, part)})"
    if part in model.api.enums:
        return f"write.choice(enums.{part})"
    return (
        LEAVES[part].writer if part in LEAVES else f"write{part}" if part in model.options else f"define.{part.lower()}"
    )


def reader(model: Model, name: str) -> Iterator[str]:
    """One literal with all the fields, which engines make quickest. The flags of a move come as bits of one number."""
    struct = model.structs[name]
    returned = f"Required<types.{name}>" if name in model.options else f"types.{name}"
    yield f"export function read{name}(reply: Reply, handles?: HandleTable): {returned} {{"
    flags = model.structs["MoveFlags"].members if "MoveFlags" in (name, struct.base) else []
    yield "  const flags = reply.integer();\n" * bool(flags) + "  return {"
    for bit, flag in enumerate(flags):
        yield f"    {camel(flag.name)}: (flags & {1 << bit}) !== 0,"
    for member in struct.members if name != "MoveFlags" else []:
        yield f"    {camel(member.name)}: {reader_of(model, member.type)},"
    yield "  };\n}\n"


def write_field(model: Model, owner: str, member: Member, declared: Member) -> str:
    """Each field says first whether it is given. To a setting that can be cleared, null is a value."""
    key = camel(member.name)
    wrapper, part = unwrap(member.type)
    clears = declared.type.startswith("optional<optional<")
    written = part if wrapper == "optional" and not clears else member.type
    given = "true" if f"{owner}.{member.name}" in REQUIRED else "field !== undefined" if clears else "field != null"
    call = f"{writer_of(model, written)}(args.put(1), '{key}', field)"
    return f"  field = given.{key};\n  if ({given}) {call}; else args.put(0);"


def writer(model: Model, name: str) -> Iterator[str]:
    members = model.structs[name].members
    keys = [camel(member.name) for member in members]
    # Comparisons with literals are several times quicker than a search of the list.
    is_unknown = " && ".join(f"key !== '{key}'" for key in keys)
    yield f"export function write{name}(args: Args, name: string, value: unknown): Args {{"
    yield "  const given = write.objectOf(name, value, 'an object of options');\n  let field: unknown;"
    yield f"  for (const key in given) if ({is_unknown}) throw write.unknownOption(name, key, {keys});"
    for member, declared in zip(members, model.api.structs[name].members, strict=True):
        yield write_field(model, name, member, declared)
    yield "  return args;\n}\n"


def codecs(model: Model) -> Iterator[str]:
    yield f"// {NOTICE}\n{CODEC_IMPORTS}"
    for name in [*model.options, *model.records]:
        if name in model.records or name in model.with_parts(["BodyDef"]):
            yield from reader(model, name)
        if name in model.options and name != "Runner":
            yield from writer(model, name)
    inputs = model.structs["RunnerInput"].members
    yield "/** How many numbers each input has for a body, in a batch. */"
    yield f"export const inputSizes = { ({camel(each.name): 2 if 'Vec2' in each.type else 1 for each in inputs}) };\n"
    yield "export const runnerFields: Record<string, { read: (reply: Reply) => unknown; write: write.Writer }> = {"
    for member in model.structs["Runner"].members:
        write = f"(args, name, value) => {writer_of(model, member.type)}(args, name, value)"
        yield f"  {camel(member.name)}: {{ read: (reply) => {reader_of(model, member.type)}, write: {write} }},"
    yield "};"
