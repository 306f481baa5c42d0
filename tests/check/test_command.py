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

    def with_an_invisible_wall(self, name="cellar.tmx"):
        text = (self.folder / "cellar.tmx").read_text().replace("2,0,0,0,0,0,0,0,0,0,0,2", "2,0,0,0,0,0,0,0,0,2,0,2", 1)
        (self.folder / name).write_text(text)

    def test_warnings_alone_pass_unless_they_are_to_fail(self):
        self.with_an_invisible_wall()
        (report,) = self.reports("cellar.tmx", "--allow", "ghost")
        self.assertEqual([(f["kind"], f["severity"]) for f in report["findings"]], [("invisible_wall", "warning")])
        self.reports("cellar.tmx", "--allow", "ghost", "--fail-on", "warning", status=1)
        self.reports("cellar.tmx", "--allow", "ghost", "--allow", "invisible_wall", "--fail-on", "warning")

    def test_github_gets_annotations_and_no_command_from_a_name(self):
        name = "::stop,50%\n::add-mask::.tmx"
        self.with_an_invisible_wall(name)
        level = self.folder / name
        level.write_text(level.read_text().replace('name="exit"', 'name="##[error]x" type="exit"'))
        error, warning, *rest = self.solid2d("check", name, "--format", "github", status=1).stdout.splitlines()
        file = "file=%3A%3Astop%2C50%25%0A%3A%3Aadd-mask%3A%3A.tmx"
        self.assertTrue(error.startswith(f"::error {file},title=solid2d ghost::"), error)
        self.assertTrue(warning.startswith(f"::warning {file},title=solid2d invisible_wall::"), warning)
        self.assertIn("reached", rest[0])
        self.assertNotRegex("\n".join(rest), r"::|##\[")

    def test_every_level_of_a_project_is_checked_and_its_replays_run(self):
        shutil.copytree(ROOT / "examples/assets", self.folder / "assets")
        flags = ["assets/adventure.ldtk", "--preset", "topdown", "--ignore", "class:Door"]
        reports = self.reports(*flags, "--goal", "class:Switch", "--spawn", "340,120", "--replays", "out")
        self.assertEqual([report["level"] for report in reports], ["Glade", "Gate", "Orchard", "Shrine"])
        (goal,) = reports[1]["goals"]
        self.assertEqual(goal["replay"], "out/Gate-Switch.json")
        x, _ = json.loads(self.solid2d("run", goal["replay"]).stdout.splitlines()[-1])["bodies"]["player"]["at"]
        self.assertLessEqual(abs(x - goal["at"][0]), 8 + 5)
        self.assertEqual([report["level"] for report in self.reports(*flags, "--level", "Gate")], ["Gate"])
        self.assertIn('adventure.ldtk: level "Shrine": 0 errors', self.solid2d("check", *flags).stdout)
        self.assertIn("none of the levels", self.solid2d("check", *flags, "--spawn", "-9,0", status=2).stderr)
        (reached,) = [
            g
            for r in self.reports(*flags, "--goal", "class:Slime", "--replays", "out")
            for g in r["goals"]
            if g["replay"]
        ]
        self.solid2d("run", reached["replay"])

    def test_a_map_can_accept_a_kind(self):
        level = self.folder / "cellar.tmx"
        allow = '<properties><property name="solid2d.allow" value="ghost,leak"/></properties>'
        level.write_text(level.read_text().replace("<tileset", allow + "<tileset"))
        self.assertEqual(self.reports("cellar.tmx")[0]["findings"], [])

    def test_a_map_can_name_its_player_with_or_without_a_dot(self):
        level = self.folder / "cellar.tmx"
        plain = level.read_text()
        for name in "solid2d.preset", "solid2d_preset", "Solid2d.Preset":
            named = f'<property name="{name}" value="topdown"/><property name="solid2d.Allow" value="ghost"/>'
            level.write_text(plain.replace("<tileset", f"<properties>{named}</properties><tileset"))
            (report,) = self.reports("cellar.tmx", status=1)
            self.assertEqual({(f["kind"], f["severity"]) for f in report["findings"]}, {("leak", "error")})
            self.assertEqual(report["notes"], [])

    def test_the_player_is_on_a_layer_that_the_rules_mask_stops(self):
        (self.folder / "rules.json").write_text('{"layer": 4, "mask": 2}')
        (plain,) = self.reports("cellar.tmx", "--replays", "out", status=1)
        (masked,) = self.reports("cellar.tmx", "--replays", "out", "--rules", "rules.json", status=1)
        self.assertEqual(masked["goals"][0]["status"], "reached")
        self.assertEqual(masked, plain)
        x, _ = json.loads(self.solid2d("run", "out/exit.json").stdout.splitlines()[-1])["bodies"]["player"]["at"]
        self.assertLessEqual(abs(x - 172), 4 + 5)

    def test_a_hazard_can_be_named(self):
        level = self.folder / "cellar.tmx"
        mist = '<object id="3" name="mist" x="48" y="0" width="16" height="96"/>'
        level.write_text(level.read_text().replace("</objectgroup>", mist + "</objectgroup>"))
        self.assertEqual(self.reports("cellar.tmx", status=1)[0]["goals"][0]["status"], "reached")
        (report,) = self.reports("cellar.tmx", "--hazard", "name:mist", status=1)
        self.assertEqual(report["goals"][0]["status"], "unknown")
        self.assertIn("leads through a hazard", report["notes"][-1])

    def test_bad_flags_name_the_cause(self):
        bad = {"--allow": "goast", "--budget": "0", "--goal": "name:x", "--replays": "cellar.tmx", "--image": "a.tmx"}
        bad |= {"--fail-on": "note", "--format": "xml", "--crouch": "8", "--set": "airJump=1"}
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
