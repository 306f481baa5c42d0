"""Each folder of src/ uses only those above it in the table of docs/architecture.md."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class Layers(unittest.TestCase):
    def test_no_folder_includes_a_later_one(self):
        table = re.search(r"^\| `base` .*?^$", (ROOT / "docs/architecture.md").read_text(encoding="utf-8"), re.M | re.S)
        order = re.findall(r"^\| `(\w+)` \|", table[0], re.M)
        self.assertCountEqual(order, [folder.name for folder in (ROOT / "src").iterdir()])
        for place, folder in enumerate(order):
            for file in (ROOT / "src" / folder).rglob("*.?pp"):
                used = re.findall(r'#include "(\w+)/', file.read_text(encoding="utf-8"))
                self.assertLessEqual(set(used), set(order[: place + 1]), file)

    def test_the_command_cannot_see_the_state_of_a_world(self):
        seen, waiting = set(), list((ROOT / "cli").rglob("*.?pp"))
        while waiting:
            names = set(re.findall(r'#include "(\S+)"', waiting.pop().read_text(encoding="utf-8"))) - seen
            seen |= names
            waiting += [ROOT / "src" / name for name in names if (ROOT / "src" / name).exists()]
        self.assertIn("level/model.hpp", seen)
        owners = ("space/", "store/", "events/", "simulation/", "snapshot/", "world/")
        self.assertEqual([name for name in seen if name.startswith(owners)], [])

    def test_only_the_world_reaches_its_state(self):
        """All else asks through the public headers, or the read-only view of world/inspection.hpp."""
        owners = {"store", "events", "simulation", "snapshot", "world"}
        folders = [folder for folder in (ROOT / "src").iterdir() if folder.name not in owners]
        folders += [
            ROOT / name for name in ("include", "cli", "python/bindings", "web/wasm", "examples", "bench", "fuzz")
        ]
        private = r'#include ["<](world/(?:state|commit)\.hpp|(?:store|events|simulation)/|snapshot/(?!format\.hpp))'
        files = [file for folder in folders for file in folder.rglob("*.?pp")]
        self.assertGreater(len(files), 100)
        for file in [*files, *(ROOT / "src/world" / name for name in ("inspection.hpp", "fixed_step_phases.hpp"))]:
            self.assertEqual(re.findall(private, file.read_text(encoding="utf-8")), [], file)
