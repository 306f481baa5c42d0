"""What the public headers declare, as clang reads them."""

import json
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Node = dict[str, Any]


@dataclass
class Member:
    """A field, or a value of an enum. `type` and `default` are as the header spells them, and may be empty."""

    name: str
    doc: str
    type: str = ""
    default: str = ""


@dataclass
class Declared:
    """An enum, a struct or a class, with its public members."""

    name: str
    doc: str
    base: str = ""
    members: list[Member] = field(default_factory=list)
    functions: set[str] = field(default_factory=set)


@dataclass
class Api:
    enums: dict[str, Declared] = field(default_factory=dict)
    structs: dict[str, Declared] = field(default_factory=dict)
    free: set[str] = field(default_factory=set)
    """The functions and constants that are in no class."""


def children(node: Node, *kinds: str) -> list[Node]:
    return [child for child in node.get("inner", []) if child.get("kind") in kinds]


def doc_of(node: Node) -> str:
    paragraphs = [part for comment in children(node, "FullComment") for part in children(comment, "ParagraphComment")]
    return " ".join(text["text"].strip() for part in paragraphs for text in children(part, "TextComment"))


def field_of(node: Node, source: bytes) -> Member:
    after_name = source[node["loc"]["offset"] + len(node["name"]) :].split(b";")[0].decode()
    type_name = node["type"]["qualType"].replace("std::", "").replace("solid2d::", "")
    return Member(node["name"], doc_of(node), type_name, after_name.removeprefix(" = ").removesuffix("{}"))


def struct_of(node: Node, source: bytes) -> Declared:
    bases = [base["type"]["qualType"] for base in node.get("bases", [])]
    struct = Declared(node["name"], doc_of(node), "".join(bases))
    public = node["tagUsed"] == "struct"
    for child in node["inner"]:
        if child["kind"] == "AccessSpecDecl":
            public = child["access"] == "public"
        elif public and child["kind"] == "FieldDecl" and not child.get("isImplicit"):
            struct.members.append(field_of(child, source))
        elif public and child["kind"] in ("CXXMethodDecl", "FunctionTemplateDecl") and child["name"].isidentifier():
            struct.functions.add(child["name"])
    return struct


def namespaces(umbrella: Path) -> Iterator[Node]:
    command = ["clang++-19", "-std=c++20", "-fsyntax-only", "-w", f"-I{umbrella.parents[1]}", str(umbrella)]
    command += ["-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=solid2d"]
    dump = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    while dump := dump.lstrip():
        node, end = json.JSONDecoder().raw_decode(dump)
        dump = dump[end:]
        yield node


def read_api(umbrella: Path) -> Api:
    """`umbrella` is the header that includes all the others."""
    api = Api()
    for namespace in namespaces(umbrella):
        source = Path(namespace["loc"]["file"]).read_bytes()
        for node in children(namespace, "EnumDecl"):
            values = [Member(value["name"].rstrip("_"), doc_of(value)) for value in children(node, "EnumConstantDecl")]
            api.enums[node["name"]] = Declared(node["name"], doc_of(node), members=values)
        for node in children(namespace, "CXXRecordDecl"):
            if node.get("completeDefinition"):
                api.structs[node["name"]] = struct_of(node, source)
        api.free |= {node["name"] for node in children(namespace, "FunctionDecl", "FunctionTemplateDecl", "VarDecl")}
    return api
