"""Runs `solid2d play` under Xvfb with real key presses, and `solid2d render` with no display."""

import json
import os
import queue
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from pathlib import Path

DEMO = Path(__file__).parents[2] / "demo"
COMMAND = sys.argv.pop(1)
NO_DISPLAY = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
SOLID_COLOUR = bytes((0x56, 0xD6, 0xFF))
ERROR_COLOUR = bytes((0xFF, 0x78, 0x64))
PATIENCE = 60


def solid2d(*arguments):
    return subprocess.run([COMMAND, *map(str, arguments)], env=NO_DISPLAY, capture_output=True, text=True, timeout=120)


class InFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.level = shutil.copytree(DEMO, self.folder / "demo") / "cliffs.tmx"


class NoDisplay(InFolder):
    def test_render_draws_levels_and_scenes(self):
        for source in (self.level, DEMO / "tour.json"):
            picture = self.folder / f"{source.stem}.png"
            done = solid2d("render", source, "-o", picture, "--scale", "0.5", "--no-legend")
            self.assertEqual((done.returncode, done.stderr), (0, ""))
            self.assertEqual(subprocess.check_output(["identify", "-format", "%wx%h", picture]), b"352x176")

    def test_render_draws_a_scene_of_tiles_alone(self):
        scene = self.folder / "tiles.json"
        scene.write_text('{"version": 1, "tiles": {"rows": ["..#", "###"]}}')
        done = solid2d("render", scene, "-o", self.folder / "tiles.png")
        self.assertEqual((done.returncode, done.stderr), (0, ""))

    def test_a_missing_image_is_one_warning(self):
        (self.folder / "demo/art/dusk.png").unlink()
        done = solid2d("render", self.level, "-o", self.folder / "out.png", "--scale", "0.25")
        self.assertEqual(done.returncode, 0)
        self.assertRegex(done.stderr, r"\Asolid2d: warning: .*dusk\.png.*\n\Z")

    def test_inspect_prints_a_table_or_json(self):
        self.assertRegex(solid2d("inspect", self.level).stdout, r"\nladders +5 cells +5 ladder +layer name ladders ")
        found = json.loads(solid2d("inspect", self.level, "--json").stdout)
        self.assertEqual(found["spawn"], [40, 288])
        self.assertIn({"name": "ladders", "cells": 5}, found["tile_layers"])
        rung = next(one for one in found["colliders"] if one["kind"] == "ladder")
        self.assertEqual((rung["layer"], rung["cell"], rung["radius"]), ("ladders", [8, 6], 0))
        self.assertCountEqual(rung["points"], [[128, 96], [144, 96], [144, 112], [128, 112]])

    def test_inspect_names_the_levels_of_a_project_and_why_cells_are_free(self):
        project = DEMO.parent / "tests/levels/files/ldtk/game.ldtk"
        table = solid2d("inspect", project).stdout
        self.assertIn("Level Field. --level shows another: Stairs, Cellar\n", table)
        self.assertRegex(table, r"1 free +value name water +--solid value:3\n")
        found = json.loads(solid2d("inspect", project, "--json", "--level", "cellar").stdout)
        self.assertEqual((found["level"], found["levels"]), ("Cellar", ["Field", "Stairs", "Cellar"]))

    def test_a_warning_gives_a_flag_and_a_rules_file_gives_the_player(self):
        level, rules = self.folder / "bare.tmx", self.folder / "rules.json"
        level.write_text(
            '<map width="3" height="3" tilewidth="16" tileheight="16"><tileset firstgid="1" tilewidth="16" '
            'tileheight="16"/><layer name="a b" width="3" height="3"><data encoding="csv">0,0,0,0,0,0,1,1,1</data>'
            '</layer><objectgroup><object name="spawn" x="8" y="32"/><object name="goal" x="40" y="24" width="4" '
            'height="8"/></objectgroup></map>'
        )
        self.assertIn("pass --solid 'layer:a b'\n", solid2d("inspect", level).stderr)
        rules.write_text('{"solid": "layer:a b", "runner": {"preset": "precision", "air_jumps": 2}, "body": [6, 9]}')
        done = solid2d("check", level, "--rules", rules, "--replays", self.folder / "replays")
        self.assertEqual(done.stderr, "")
        scene = json.loads((self.folder / "replays/goal.json").read_text())
        self.assertEqual(scene["level"]["rules"], "../rules.json")
        self.assertEqual((scene["bodies"][0]["box"], scene["bodies"][0]["runner"]["air_jumps"]), ([-3, -9, 6, 9], 2))

    def test_output_that_cannot_be_written_is_an_error(self):
        for arguments in ("inspect", self.level), ("check", self.level, "--budget", "9"), ("run", DEMO / "tour.json"):
            with open("/dev/full", "w") as full:
                done = subprocess.run([COMMAND, *arguments], stdout=full, stderr=subprocess.PIPE, text=True)
            self.assertEqual(done.returncode, 2)
            self.assertIn("standard output", done.stderr)

    def test_bad_usage_names_the_cause_and_writes_nothing(self):
        picture = self.folder / "out.png"
        for cause, arguments in {
            "limits": ("render", self.level, "-o", picture, "--scale", "100"),
            "scale": ("render", self.level, "-o", picture, "--scale", "nan"),
            "--region": ("render", self.level, "-o", picture, "--region", "0,0,5"),
            ".png": ("render", self.level, "-o", self.level),
            "nowhere": ("render", self.level, "-o", self.folder / "nowhere/out.png"),
            "Start with a subcommand": (self.level,),
            "absent.tmx": ("render", "absent.tmx", "-o", picture),
            "is a scene": ("render", DEMO / "tour.json", "-o", picture, "--preset", "rpg"),
            "overwrite": ("play", self.level, "--record", self.level),
            "cannot write": ("play", self.level, "--record", self.folder / "nowhere/run.json"),
            "display": ("play", self.level, "--record", self.folder / "run.json"),
        }.items():
            with self.subTest(cause):
                done = solid2d(*arguments)
                self.assertEqual(done.returncode, 2)
                self.assertIn(cause, done.stderr)
                self.assertEqual(os.listdir(self.folder), ["demo"])


class Play(InFolder):
    def setUp(self):
        super().setUp()
        leaks = f"print_suppressions=0:suppressions={Path(__file__).with_name('leaks.txt')}"
        self.environment = NO_DISPLAY | {"SDL_FRAMEBUFFER_ACCELERATION": "0", "LSAN_OPTIONS": leaks}
        server = self.spawn(["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "480x270x24"])
        self.environment["DISPLAY"] = f":{int(server.stdout.readline())}"

    def start(self, *arguments):
        self.process = self.spawn([COMMAND, "play", self.level, *arguments], stderr=subprocess.STDOUT)
        self.lines = queue.Queue()
        threading.Thread(target=lambda: [self.lines.put(line) for line in self.process.stdout], daemon=True).start()
        self.wait_until(lambda: SOLID_COLOUR in self.screen())
        self.xdotool("search", "--name", "solid2d", "windowfocus", "--sync")

    def spawn(self, command, stderr=subprocess.DEVNULL):
        process = subprocess.Popen(command, env=self.environment, stdout=subprocess.PIPE, stderr=stderr, text=True)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.terminate)
        return process

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *arguments], env=self.environment, check=True, timeout=PATIENCE)

    def screen(self):
        return subprocess.check_output(["import", "-window", "root", "-depth", "8", "rgb:-"], env=self.environment)

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertIsNone(self.process.poll(), "play ended")
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)

    def next_line(self):
        return self.lines.get(timeout=PATIENCE)

    def save(self, text):
        """As editors do, so that no half-written file is seen."""
        (self.folder / "new.tmx").write_text(text)
        (self.folder / "new.tmx").replace(self.level)

    def test_keys_move_the_hero_and_the_recording_replays(self):
        self.start("--record", self.folder / "run.json")
        # Single steps make the distance the same however busy the machine is.
        self.xdotool("key", "p", "keydown", "d", "key", *"n" * 20, "keydown", "space", "key", *"n" * 5, "Tab")
        self.wait_until(lambda: SOLID_COLOUR not in self.screen())
        self.xdotool("key", "Escape")
        frames, digest = re.search(r"frame (\d+), with hash (\w+)", self.next_line()).groups()
        self.assertEqual(self.process.wait(PATIENCE), 0)

        lines = [json.loads(line) for line in solid2d("run", self.folder / "run.json").stdout.splitlines()]
        self.assertEqual((lines[-1]["frame"], lines[-1]["hash"]), (int(frames), digest))
        self.assertGreater(lines[-1]["bodies"]["player"]["at"][0], 70)
        self.assertLess(min(line["bodies"]["player"]["at"][1] for line in lines), 280)

    def test_pointing_and_reloading(self):
        self.start()
        self.xdotool("mousemove", "200", "220", "click", "1")
        self.assertIn("at (", self.next_line())
        self.assertIn('on layer "terrain"', self.next_line())
        self.assertIn("rule: layer property solid", self.next_line())

        text = self.level.read_text()
        self.save(text[:2000])
        self.assertRegex(self.next_line(), "keeping the level.*cliffs.tmx")
        self.wait_until(lambda: ERROR_COLOUR in self.screen())
        self.assertIn(SOLID_COLOUR, self.screen())

        self.save(text.replace('"terrain"', '"bedrock"'))
        self.assertIn("Reloaded", self.next_line())
        self.wait_until(lambda: ERROR_COLOUR not in self.screen())
        self.xdotool("click", "1")
        self.assertIn('on layer "bedrock"', self.next_line() + self.next_line())


if __name__ == "__main__":
    unittest.main()
