"""Whatever the C++ headers publish, JavaScript and Python have too. Run by `make test-api`.

A method must be on the class of the same name, or for the world's on a Body or a TileLayer. A free function must be one
of the module's. A field or an enumerator may become a key, a keyword or a string, so it must only appear somewhere.
"""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# What a language's own idiom stands in for, and what is there under another name.
BOTH = {
    "Result",
    "Error",
    "Name",
    "HitList",
    "Id",
    "Shape.validate",
    "property",
    "OverlayPath.first",
    "OverlayPath.count",
}
IDIOM = {"JavaScript": BOTH, "Python": BOTH | {"ErrorKind", "Overlay.points", "TileLayerDef.columns"}}
RENAMED = {
    "JavaScript": {"body_bounds": "bounds"},
    "Python": {"body_bounds": "bounds", "contains": "__contains__"},
}


def plain(name):
    return name.replace("_", "").lower()


def blocks(text, opening):
    """The name and body of each block that `opening` starts, and the text outside all of them."""
    found, outside, at = [], "", 0
    while match := re.compile(opening).search(text, at):
        depth, end = 1, match.end()
        while depth:
            depth += {"{": 1, "}": -1}.get(text[end], 0)
            end += 1
        found.append((match[1], text[match.end() : end - 1]))
        outside, at = outside + text[at : match.start()] + ";", end
    return found, outside + text[at:]


def without_comments(text):
    return re.sub(r"//[^\n]*|/\*.*?\*/", "", text, flags=re.DOTALL)


def declared(text):
    """The functions and the variables that C++ text declares at its own level."""
    statements = blocks(re.sub(r"#[^\n]*|\[\[\w+\]\]|\bconst\b|=[^;{]*", " ", text), r"(\{)")[1].split(";")
    statements = [
        re.sub(r"<[^<>]*(<[^<>]*(<[^<>]*>)?>)?>", " ", s)
        for s in statements
        if not re.search(r"\b(operator|friend|using|class)\b", s)
    ]
    functions = {match[1] for s in statements if (match := re.match(r"[^(]*\s([a-z_]*[a-z])\(", s))}
    return functions, {
        match[1] for s in statements if "(" not in s and (match := re.search(r"\S\s+([a-z_]*[a-z])\s*$", s))
    }


def cpp_api():
    """Triples of a kind, the type that it is in, and a name."""
    for header in sorted((ROOT / "include/solid2d").glob("*.hpp")):
        text = blocks(without_comments(header.read_text(encoding="utf-8")), r"namespace (detail) \{")[1]
        enums, text = blocks(blocks(text, r"namespace (solid2d) \{")[0][0][1], r"enum class (\w+)[^{;]*\{")
        types, text = blocks(text, r"(?:class|struct) (\w+)(?: :[^{;]*)? \{")
        yield from (("word", owner, name) for owner, body in enums for name in re.findall(r"\w+", body))
        for owner, body in [*types, ("", text)]:
            functions, variables = declared(body.split("private:")[0])
            yield from (("function", owner, name) for name in functions)
            yield from (("word", owner, name) for name in variables)


def javascript_api():
    text = "\n".join(
        without_comments(file.read_text(encoding="utf-8")) for file in (ROOT / "dist/types").glob("*.d.ts")
    )
    types, rest = blocks(text, r"(?:class|const) (\w+)[^{;]*\{")
    members = {owner: set(re.findall(r"(\w+)[(:<?]", body)) for owner, body in types}
    return members | {"": set(re.findall(r"(?:function|const) (\w+)", rest))}, text


def python_api():
    package = ROOT / "python/solid2d"
    files = [package / "_core.pyi", package / "_files.py", *package.glob("_records/*.py")]
    text = "\n".join(file.read_text(encoding="utf-8") for file in files)
    text = re.sub(r'""".*?"""|#[^\n]*', "", text, flags=re.DOTALL)
    types = re.findall(r"^class (\w+)[^\n]*\n((?:[ \t]+[^\n]*\n|\n)*)", text, re.MULTILINE)
    members = {owner: set(re.findall(r"def (\w+)", body)) for owner, body in types}
    return members | {"": set(re.findall(r"\w+", (package / "__init__.py").read_text(encoding="utf-8")))}, text


class Parity(unittest.TestCase):
    def test_the_headers_are_understood(self):
        api = list(cpp_api())
        for entry in [("function", "World", "cast_ray"), ("word", "Runner", "coyote_time"), ("function", "", "sweep")]:
            self.assertIn(entry, api)
        self.assertGreater(len(api), 300)

    def test_javascript_lacks_nothing(self):
        self.assertEqual(self.lacking("JavaScript", *javascript_api()), [])

    def test_python_lacks_nothing(self):
        self.assertEqual(self.lacking("Python", *python_api()), [])

    @staticmethod
    def lacking(language, members, text):
        words = {plain(word) for word in re.findall(r"\w+", text)}
        missing = []
        for kind, owner, name in cpp_api():
            if {owner, f"{owner}.{name}".lstrip(".")} & IDIOM[language]:
                continue
            owners = ["World", "Body", "TileLayer"] if owner == "World" else [owner, "Body"] if not owner else [owner]
            known = words if kind == "word" else {plain(member) for o in owners for member in members.get(o, [])}
            wanted = plain(RENAMED[language].get(name, name))
            # A setter may be an assignment to the property of its name.
            if wanted not in known and not (
                name in ("set_gravity", "set_up", "set_bounds", "set_velocity") and wanted[3:] in known
            ):
                missing.append(f"{owner}::{name}")
        return sorted(missing)
