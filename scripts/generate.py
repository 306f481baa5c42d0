"""Writes what follows from the enums and plain structs of the public headers: see docs/architecture.md.

With no argument it renews the files that are committed, and with `check` it fails if they are out of date.
`typescript` writes those that web/build compiles, and `patterns` prints what `scripts/python stubs` needs.
"""

import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from api import cpp, python, typescript
from api.headers import read_api
from api.model import Model

ROOT = Path(__file__).resolve().parents[1]


def text(lines: Iterable[str]) -> str:
    return "\n".join(lines) + "\n"


def committed(model: Model) -> dict[str, str]:
    records = "python/solid2d/_records/generated.py"
    ruff = [str(ROOT / "build/tools/lint/bin/ruff"), "format", "--stdin-filename", records]
    formatted = subprocess.check_output(ruff, input=text(python.records(model)), encoding="utf-8", cwd=ROOT)
    return {"src/base/generated.hpp": text(cpp.lines(model)), records: formatted}


def out_of_date(files: dict[str, str]) -> list[str]:
    return [name for name in files if not (ROOT / name).exists() or (ROOT / name).read_text("utf-8") != files[name]]


def renew(files: dict[str, str]) -> None:
    for name in out_of_date(files):
        (ROOT / name).parent.mkdir(exist_ok=True)
        (ROOT / name).write_text(files[name], "utf-8")


def main() -> None:
    model = Model(read_api(ROOT / "include/solid2d/solid2d.hpp"))
    match sys.argv[1:]:
        case []:
            renew(committed(model))
        case ["check"]:
            if stale := out_of_date(committed(model)):
                sys.exit(f"These no longer follow from the headers: {', '.join(stale)}. Run: make generate")
        case ["typescript"]:
            parts = [typescript.types, typescript.tunables, typescript.enums, typescript.codecs]
            renew({f"web/src/generated/{part.__name__}.ts": text(part(model)) for part in parts})
        case ["patterns"]:
            print(python.stub_patterns(model, (ROOT / "python/stubs.patterns").read_text("utf-8")))
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main()
