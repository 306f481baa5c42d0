"""The checker and `python -m solid2d check`, against the compiled command."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import solid2d

ROOT = Path(__file__).resolve().parents[2]
CELLAR = ROOT / "tests/check/cellar.tmx"
NATIVE = [ROOT / "build/solid2d"]
MODULE = [sys.executable, "-m", "solid2d"]


def outcome(program, words, folder):
    shutil.copytree(ROOT / "demo", folder / "demo")
    shutil.copytree(ROOT / "examples/assets", folder / "assets")
    shutil.copy(CELLAR, folder)
    done = subprocess.run([*program, *words], cwd=folder, capture_output=True, text=True)
    replays = {path.name: path.read_text() for path in folder.glob("replays/*")}
    return done.returncode, done.stdout, done.stderr, replays


@pytest.mark.parametrize("words", json.loads((ROOT / "tests/check/command_lines.json").read_text()), ids=" ".join)
def test_the_module_does_what_the_compiled_command_does(words, tmp_path):
    assert outcome(MODULE, words, tmp_path / "python") == outcome(NATIVE, words, tmp_path / "native")


@pytest.mark.parametrize(
    ("words", "status", "text"),
    [
        (["check", "--help"], 0, "Usage: python -m solid2d check"),
        (["play", "cellar.tmx"], 2, "one subcommand"),
        (["check"], 2, "LEVEL is required"),
        (["check", "cellar.tmx", "--image", "a.png"], 2, 'no flag "--image"'),
        (["check", "cellar.tmx", "--body"], 2, "--body needs its WxH"),
        (["check", "cellar.tmx", "--budget", "1.5"], 2, "whole number"),
        (["check", "cellar.tmx", "--body", "1x1", "--body", "2x2"], 2, "given twice"),
        (["check", "cellar.tmx", "--json=no"], 2, "takes no value"),
        (["check", "cellar.tmx", "--replays", "cellar.tmx"], 2, "--replays: cannot write"),
    ],
)
def test_usage(words, status, text, tmp_path):
    code, printed, errors, _ = outcome(MODULE, words, tmp_path)
    assert code == status
    assert text in (errors if status else printed)


def test_the_function_finds_what_the_command_does(monkeypatch, capsys):
    monkeypatch.chdir(CELLAR.parent)
    level = solid2d.load_level("cellar.tmx")
    report = solid2d.check_level(level, runner=solid2d.Runner.precision())
    for finding in report.findings:
        print(finding.kind, finding.cell, finding.message)

    printed = json.loads(subprocess.run([*NATIVE, "check", "cellar.tmx", "--json"], capture_output=True).stdout)
    (ghost,) = printed["findings"]
    assert capsys.readouterr().out == f"ghost {solid2d.Cell(*ghost['cell'])} {ghost['message']}\n"
    assert (report.notes, report.states) == (printed["notes"], printed["states"])
    assert report.goals[0].status == "reached"
    assert report.goals[0].route[-1].x > 160


def test_slices_change_no_result():
    level = solid2d.load_level(CELLAR)
    checker = solid2d.Checker(level, body=solid2d.Shape.footprint(8, 8))
    assert not checker.advance(1)
    assert checker.report().findings == []
    while not checker.advance(7):
        pass
    assert checker.report() == solid2d.check_level(level, body=solid2d.Shape.footprint(8, 8))


def test_options():
    level = solid2d.load_level(CELLAR)
    assert solid2d.check_level(level, allow="ghost").findings == []
    assert [goal.name for goal in solid2d.check_level(level, goals="name:spawn").goals] == ["spawn"]
    for error, options in [
        (TypeError, {"runner": "precision"}),
        (TypeError, {"goal": "name:exit"}),
        (ValueError, {"allow": ["goast"]}),
        (ValueError, {"budget": 0}),
        (ValueError, {"spawn": (float("nan"), 0)}),
    ]:
        with pytest.raises(error, match=next(iter(options))):
            solid2d.check_level(level, **options)
    with pytest.raises(TypeError, match="load_level"):
        solid2d.check_level("cellar.tmx")
