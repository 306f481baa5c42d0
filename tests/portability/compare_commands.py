"""compare_commands.py SOLID2D SOLID2D.EXE: both must do the same, in a folder whose name is not ASCII."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FOLDER = "Zoë's 地図 ω"
LEVEL = f"{FOLDER}/崖.tmx"
SHORT_WALK = """<map orientation="orthogonal" width="8" height="4" tilewidth="16" tileheight="16"><objectgroup>
  <object id="1" name="wall" x="0" y="48" width="128" height="16"/>
  <object id="2" name="spawn" x="24" y="48"><point/></object>
  <object id="3" name="goal" x="48" y="32" width="16" height="16"/>
</objectgroup></map>"""
CALLS = [
    (0, "inspect", LEVEL, "--json"),
    (0, "run", f"{FOLDER}/tour.json"),
    (0, "render", LEVEL, "-o", f"{FOLDER}/绘.png"),
    (0, "render", f"{FOLDER}/tour.json", "--every", "500", "--scale", "1", "-o", f"{FOLDER}/帧.png"),
    (0, "check", f"{FOLDER}/短.tmx", "--replays", f"{FOLDER}/路"),
    (2, "inspect", f"{FOLDER}/无.tmx"),
]


def outcomes(command):
    with tempfile.TemporaryDirectory() as home:
        folder = Path(shutil.copytree(ROOT / "demo", Path(home, FOLDER)))
        shutil.copy(folder / "cliffs.tmx", Path(home, LEVEL))
        (folder / "短.tmx").write_text(SHORT_WALK)
        found = {}
        for status, *arguments in CALLS:
            done = subprocess.run([*command, *arguments], cwd=home, capture_output=True, encoding="utf-8", timeout=300)
            assert done.returncode == status, (arguments, done.returncode, done.stderr)
            found[" ".join(arguments)] = (done.stdout + done.stderr).replace("\\", "/")
        found["the files"] = sorted(str(file.relative_to(folder)) for file in folder.rglob("*"))
        found["the replays"] = [file.read_bytes() for file in sorted(folder.glob("路/*"))]
        found["the pixels"] = subprocess.check_output(["convert", folder / "绘.png", "rgba:-"])
        assert found["the replays"]
        return found


native, windows = outcomes([Path(sys.argv[1]).resolve()]), outcomes(["wine", Path(sys.argv[2]).resolve()])
for what, wanted in native.items():
    if windows[what] != wanted:
        sys.exit(f"On Windows, {what} gave\n{windows[what]!r:.2000}\nand not\n{wanted!r:.2000}")
