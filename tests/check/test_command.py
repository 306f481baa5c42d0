"""Runs `solid2d check` as a game's CI would, and the example in docs/check.md."""

import json
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).parents[2]
COMMAND = Path(sys.argv.pop(1)).resolve()


class Check(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        shutil.copytree(ROOT / "demo", self.folder / "demo")
        shutil.copy(ROOT / "tests/check/cellar.tmx", self.folder)

    def solid2d(self, *arguments, status=0):
        done = subprocess.run([COMMAND, *arguments], cwd=self.folder, capture_output=True, text=True, timeout=300)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def reports(self, *arguments, status=0):
        lines = self.solid2d("check", "--json", *arguments, status=status).stdout.splitlines()
        return [json.loads(line) for line in lines]

    def test_the_manuals_examples(self):
        examples = re.findall(r"```console\n\$ solid2d (.*?)\n(.*?)```", (ROOT / "docs/check.md").read_text(), re.S)
        self.assertTrue(examples)
        for command, output in examples:
            self.assertEqual(self.solid2d(*shlex.split(command), status=1).stdout, output)

    def test_the_demos_are_clean_and_their_replays_end_at_the_goal(self):
        reports = self.reports("demo/cliffs.tmx", "demo/grove.tmx", "--replays", "out/replays", "--image", "check.png")
        self.assertEqual([report["findings"] for report in reports], [[], []])
        for report in reports:
            (goal,) = report["goals"]
            self.assertEqual(goal["status"], "reached")
            x, y = json.loads(self.solid2d("run", goal["replay"]).stdout.splitlines()[-1])["bodies"]["player"]["at"]
            self.assertLessEqual(abs(x - goal["at"][0]), 8 + 5)
            self.assertLessEqual(abs(y - goal["at"][1]), 16 + 14)
        self.assertEqual(sorted(p.name for p in self.folder.glob("*.png")), ["check-cliffs.png", "check-grove.png"])

    def test_a_bad_file_does_not_hide_the_others(self):
        done = self.solid2d("check", "missing.tmx", "cellar.tmx", status=2)
        self.assertIn("missing.tmx", done.stderr)
        self.assertIn("[ghost]", done.stdout)

    def test_warnings_alone_pass(self):
        (report,) = self.reports("cellar.tmx", "--allow", "ghost")
        self.assertEqual([(f["kind"], f["severity"]) for f in report["findings"]], [("leak", "warning")])

    def test_a_map_can_accept_a_kind(self):
        level = self.folder / "cellar.tmx"
        allow = '<properties><property name="solid2d.allow" value="ghost,leak"/></properties>'
        level.write_text(level.read_text().replace("<tileset", allow + "<tileset"))
        self.assertEqual(self.reports("cellar.tmx")[0]["findings"], [])

    def test_a_map_can_name_its_player_with_or_without_a_dot(self):
        level = self.folder / "cellar.tmx"
        plain = level.read_text()
        self.assertIn("--preset", self.reports("cellar.tmx", status=1)[0]["notes"][-1])
        for name in "solid2d.preset", "solid2d_preset", "Solid2d.Preset":
            named = f'<property name="{name}" value="topdown"/><property name="solid2d.Allow" value="ghost"/>'
            level.write_text(plain.replace("<tileset", f"<properties>{named}</properties><tileset"))
            (report,) = self.reports("cellar.tmx", status=1)
            self.assertEqual({(f["kind"], f["severity"]) for f in report["findings"]}, {("leak", "error")})
            self.assertEqual(report["notes"], [])

    def test_bad_flags_name_the_cause(self):
        bad = {"--allow": "goast", "--budget": "0", "--goal": "name:x", "--replays": "cellar.tmx", "--image": "a.tmx"}
        for flag, value in bad.items():
            done = self.solid2d("check", "cellar.tmx", flag, value, status=2)
            self.assertEqual(done.stdout, "")
            self.assertIn(flag, done.stderr)

    def test_names_stay_text_and_replays_stay_in_their_folder(self):
        names = ["../up", "a/b", "a\\b", "A_B", "nul", "-f", "two&#10;lines", "&quot;" * 300]
        goals = "".join(f'<object name="{name}" type="goal" x="40" y="60"/>' for name in names)
        level = self.folder / "cellar.tmx"
        level.write_text(level.read_text().replace("</objectgroup>", goals + "</objectgroup>"))
        (report,) = self.reports("cellar.tmx", "--replays", "out", status=1)
        self.assertEqual(report["goals"][7]["name"], "two\nlines")
        written = sorted(str(path.relative_to(self.folder)) for path in self.folder.glob("out/*.json"))
        self.assertEqual(sorted(goal["replay"] for goal in report["goals"]), written)
        self.assertEqual(len({name.lower() for name in written} - {"out/nul.json"}), len(names) + 1)
        for line in self.solid2d("check", "cellar.tmx", status=1).stdout.splitlines():
            self.assertRegex(line, r"^(cellar\.tmx: |    fix: )")


unittest.main()
