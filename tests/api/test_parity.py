"""Whatever the C++ headers publish, JavaScript and Python have too, on the type of the same name."""

import ast
import copy
import json
import subprocess
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "scripts"))

from api.headers import Member, read_api  # noqa: E402

# What a language's own idiom stands in for.
BOTH = {"Error", "Name", "HitList", "Shape.validate", "property", "OverlayPath.first", "OverlayPath.count"}
BOTH |= {"World.user_value", "World.set_user_value"}  # One user data stands for both of C++'s.
IDIOM = {
    "JavaScript": BOTH | {"OverlayPath", "AddedLevel.id", "Checker"},
    "Python": BOTH | {"ErrorKind", "Overlay.points", "TileLayerDef.columns"},
}
# Where else a type's members may be: on other types, or among the keywords of a call. "" is the module.
ELSEWHERE = {
    "JavaScript": {"World": ["Body", "TileLayer"]},
    "Python": {
        "": ["Body"],
        "World": ["Body", "TileLayer"],
        "FixedStepOptions": ["FixedStep.__init__"],
        "LevelPlacement": ["World.add_level"],
        "RestoreOptions": ["World.restore"],
        "RunnerInput": ["Runner.move"],
        "TileLayerDef": ["World.add_tile_layer"],
    },
}
RENAMED = {
    "JavaScript": {"World.body_bounds": "bounds"},
    "Python": {"World.body_bounds": "bounds", "World.contains": "__contains__", "Checker.start": "__init__"}
    | {f"World.set_{name}": name for name in ("gravity", "up", "bounds", "velocity", "parent")},
}


def plain(name):
    return name.replace("_", "").lower()


def javascript_members():
    return json.loads(subprocess.check_output(["node", "tests/api/members.js"], cwd=ROOT))


def python_members():
    package = ROOT / "python/solid2d"
    members = {}
    for file in [package / "_core.pyi", *package.glob("_*.py"), *package.glob("_records/*.py")]:
        for node in ast.parse(file.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
                members[node.targets[0].id] = [n.value for n in ast.walk(node.value) if isinstance(n, ast.Constant)]
            elif isinstance(node, ast.ClassDef):
                own = members[node.name] = [name for base in node.bases for name in members.get(ast.unparse(base), [])]
                own += [member.target.id for member in node.body if isinstance(member, ast.AnnAssign)]
                for method in [member for member in node.body if isinstance(member, ast.FunctionDef)]:
                    own.append(method.name)
                    members[f"{node.name}.{method.name}"] = [a.arg for a in method.args.args + method.args.kwonlyargs]
    # Only what the package exports counts.
    return {name: own for name, own in members.items() if name.split(".")[0] in members["__all__"]} | {
        "": members["__all__"]
    }


def lacking(api, language, members):
    wanted = {"": api.free}
    for name, declared in (api.enums | api.structs).items():
        wanted[name] = declared.functions | {member.name for member in declared.members}
    missing = []
    for owner, names in wanted.items():
        places = [owner, *ELSEWHERE[language].get(owner, [])]
        known = {plain(member) for place in places for member in members.get(place, [])}
        for name in names:
            full = f"{owner}.{name}".lstrip(".")
            if not {owner, full} & IDIOM[language] and plain(RENAMED[language].get(full, name)) not in known:
                missing.append(full)
    return sorted(missing)


class Parity(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.api = read_api(ROOT / "include/solid2d/solid2d.hpp")
        cls.members = {"JavaScript": javascript_members(), "Python": python_members()}

    def test_neither_language_lacks_anything(self):
        for language, members in self.members.items():
            with self.subTest(language):
                self.assertEqual(lacking(self.api, language, members), [])

    def test_a_name_that_only_other_types_have_is_missed(self):
        api = copy.deepcopy(self.api)
        for owner in ("BodyDef", "Collider", "LevelOptions", "TileLayerDef"):
            api.structs[owner].members.append(Member("normal", ""))
        api.enums["EventKind"].members.append(Member("slide", ""))
        api.structs["Runner"].functions.add("step")
        invented = ["BodyDef.normal", "Collider.normal", "EventKind.slide", "LevelOptions.normal", "Runner.step"]
        for language, members in self.members.items():
            with self.subTest(language):
                self.assertEqual(lacking(api, language, members), [*invented, "TileLayerDef.normal"])
