"""Runs clang-tidy on every C++ file of the project, or on those under the paths given.

Most of clang-tidy's time goes into the library headers, so the files of one library or program are checked as
one unit. Files whose private names clash are split up until they compile.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DEFAULT_FLAGS = ("-std=c++20", "-Wall", "-Wextra", f"-I{ROOT}/include", f"-I{ROOT}/src")

Flags = tuple[str, ...]


def recorded_flags(builds: list[Path]) -> dict[Path, Flags]:
    """The flags of each file, from the first build folder that compiles it."""
    found: dict[Path, Flags] = {}
    for build in builds:
        for entry in json.loads((build / "compile_commands.json").read_text()):
            words = shlex.split(entry["command"])
            file = Path(entry["file"])
            parts = re.findall(r'#include "(.*)"', file.read_text()) if file.parent.name == "Unity" else [file]
            for part in parts:
                found.setdefault(Path(part).resolve(), tuple(words[1 : words.index("-o")]))
    return found


def sources(paths: list[str]) -> list[Path]:
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *paths]
    listing.append(":!examples/recipes")  # tests/docs/recipes.cpp includes these, so they are checked there.
    names = subprocess.run(listing, cwd=ROOT, check=True, capture_output=True, text=True).stdout.split("\0")
    files = [ROOT / name for name in names if name.endswith(".cpp") and (ROOT / name).exists()]
    return sorted(files, key=lambda file: (file.parent, file.name))


def tidy(files: list[Path], flags: Flags) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        unit = files[0]
        if len(files) > 1:
            unit = Path(folder) / "unit.cpp"
            unit.write_text("".join(f'#include "{file}" // NOLINT(bugprone-suspicious-include)\n' for file in files))
            if subprocess.run(["clang++-19", "-fsyntax-only", "-w", *flags, unit], capture_output=True).returncode:
                folders = [list(group) for _, group in groupby(files, lambda file: file.parent)]
                parts = folders if len(folders) > 1 else [files[: len(files) // 2], files[len(files) // 2 :]]
                return [tidy(part, flags) for part in parts].count(False) == 0
        command = ["clang-tidy-19", "--quiet", f"--config-file={ROOT}/.clang-tidy", str(unit), "--", *flags]
        done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        print(done.stdout or done.stderr, flush=True)
    return done.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", help="files or folders, from the project's root")
    parser.add_argument("--build", type=Path, action="append", help="a configured build folder; may be repeated")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()

    recorded = recorded_flags(options.build or [ROOT / "build"])
    files = sources(options.paths)
    units: dict[tuple[Path, Flags], list[Path]] = {}
    for file in files:
        top = ROOT / file.relative_to(ROOT).parts[0]
        home = top if top.name in ("src", "cli") else file.parent
        units.setdefault((home, recorded.get(file, DEFAULT_FLAGS)), []).append(file)
    largest_first = sorted(units, key=lambda key: -sum(file.stat().st_size for file in units[key]))
    with ThreadPoolExecutor(options.jobs) as pool:
        passed = list(pool.map(lambda key: tidy(units[key], key[1]), largest_first))
    print(f"clang-tidy: {len(files)} files in {len(units)} units, {passed.count(False)} with findings")
    return 0 if files and all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
