"""Prints the table of build/bench.json and draws its chart. With --docs, both go into docs/performance.md."""

import argparse
import json
import os
import platform
import re
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape

ROOT = Path(__file__).resolve().parent.parent
UNITS = {
    "game": "ns a move",
    "horde": "ms a step",
    "horde_boxes": "ms a step",
    "horde_pressing": "ms a step",
    "horde_pressing_overlap": "px",
    "walkers": "ns a move",
    "walkers_objects": "ns a move",
    "walkers_slopes": "ns a move",
    "crowd": "ms a step",
    "crowd_overlap": "px",
    "crowd_memory": "bytes a body",
    "crowd_100k": "ms a step",
    "crowd_collisions": "ms a step",
    "horde_chasing": "ms a step",
    "survivor": "ms a step",
    "rollback": "ms",
    "rays": "ns a cast",
    "circle_casts": "ns a cast",
    "load": "ms",
    "load_memory": "MB",
    "paths": "µs a path",
    "paths_first": "ms",
    "paths_edit": "µs",
    "platformer_paths": "ms a route",
    "platformer_paths_first": "ms",
    "web_game": "ns a move",
    "web_horde": "ms a step",
    "web_walkers": "ns a move",
    "web_crowd": "ms a step",
    "python_walkers": "ns a move",
}
NAMES = {
    "chipmunk": "Chipmunk",
    "box2d": "Box2D",
    "detour": "Detour",
    "arcade": "Phaser Arcade",
    "rapier": "Rapier",
    "rapier_simd": "Rapier SIMD",
    "bare": "bare loop",
    "step": "one frame",
    "one_by_one": "solid2d, a call each",
}
YARDSTICKS = {"bare", "step", "one_by_one"}  # Shown for scale: they are not peers.
# What a game's world costs, against the plain workload that it is made from.
PLAIN_FORMS = {
    "game": "walkers",
    "walkers_objects": "walkers",
    "walkers_slopes": "walkers",
    "horde": "crowd",
    "horde_boxes": "crowd",
    "horde_pressing": "crowd",
    "crowd_100k": "crowd",
    "crowd_collisions": "crowd",
    "survivor": "crowd",
    "horde_chasing": "horde",
    "web_game": "web_walkers",
    "web_horde": "web_crowd",
}
ROW, GAP, LEFT, BAR, WIDTH = 17, 12, 230, 400, 760


@dataclass
class Result:
    name: str
    unit: str
    ours: float
    others: dict[str, float]

    @property
    def peers(self) -> dict[str, float]:
        return {name: value for name, value in self.others.items() if name not in YARDSTICKS}

    @property
    def is_time(self) -> bool:
        return self.unit.startswith(("ns", "µs", "ms"))


def load(path: Path) -> list[Result]:
    tables: dict[str, dict[str, float]] = json.loads(path.read_text())
    results = []
    for name, unit in UNITS.items():
        entries = dict(sorted(tables.get(name, {}).items(), key=lambda entry: entry[1]))
        if "solid2d" in entries:
            results.append(Result(name, unit, entries.pop("solid2d"), entries))
    return results


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def table(results: list[Result]) -> str:
    def listed(entries: dict[str, float]) -> str:
        return ", ".join(f"{NAMES.get(name, name)} {figure(value)}" for name, value in entries.items())

    ours = {r.name: r.ours for r in results}
    lines = ["| Workload | Unit | solid2d | Peers | Best peer ÷ solid2d | For scale |", "|---|---|--:|---|--:|---|"]
    for r in results:
        ratio = f"{min(r.peers.values()) / r.ours:.1f}×" if r.peers and r.is_time else ""
        scale = listed({name: value for name, value in r.others.items() if name in YARDSTICKS})
        if (plain := PLAIN_FORMS.get(r.name, "")) in ours:
            scale = ", ".join(filter(None, [f"{r.ours / ours[plain]:.1f}× `{plain}`", scale]))
        if r.name == "python_walkers":
            scale += f" ({r.others['bare'] / r.ours:.1f}×)"
        lines.append(f"| `{r.name}` | {r.unit} | {figure(r.ours)} | {listed(r.peers)} | {ratio} | {scale} |")
    return "\n".join(lines)


def chart(results: list[Result]) -> str:
    """A group of bars for each timed workload that has a rival, each group on its own scale."""
    parts, y = ['<text x="16" y="26" font-weight="bold" font-size="15">CPU time: shorter is better</text>'], 44
    for r in (r for r in results if r.is_time and (r.peers or "bare" in r.others)):
        bars = {"solid2d": r.ours, **r.peers, **r.others}
        parts.append(f'<text x="16" y="{y + 11}" font-weight="bold">{r.name}</text>')
        parts.append(f'<text x="16" y="{y + 11 + ROW}" fill="#656d76">{r.unit}</text>')
        for name, value in bars.items():
            length = max(1, BAR * value / max(bars.values()))
            colour = "#1a7f37" if name == "solid2d" else "#d0d7de" if name in YARDSTICKS else "#6e7f91"
            label = figure(value) + ("" if name == "solid2d" else f" ({value / r.ours:.1f}×)")
            parts.append(f'<text x="{LEFT - 8}" y="{y + 11}" text-anchor="end">{escape(NAMES.get(name, name))}</text>')
            parts.append(f'<rect x="{LEFT}" y="{y}" width="{length:.1f}" height="{ROW - 3}" fill="{colour}"/>')
            parts.append(f'<text x="{LEFT + length + 6:.1f}" y="{y + 11}">{label}</text>')
            y += ROW
        y += GAP
    style = 'font-family="sans-serif" font-size="12" fill="#1f2328"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{y}" {style}>'
    return "\n".join([opening, f'<rect width="{WIDTH}" height="{y}" fill="#fff"/>', *parts, "</svg>\n"])


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    return f"Measured on {model[1] if model else platform.machine()} ({os.cpu_count()} cores), under {system}."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--docs", action="store_true", help="publish these figures in the manual")
    options = parser.parse_args()
    results = load(ROOT / "build/bench.json")
    (ROOT / "build/bench.svg").write_text(chart(results), encoding="utf-8")
    print(table(results))
    print("The figures are in build/bench.json, and the chart is build/bench.svg.")
    if options.docs:
        (ROOT / "docs/performance.svg").write_text(chart(results), encoding="utf-8")
        page = ROOT / "docs/performance.md"
        start, end = "<!-- figures -->", "<!-- end of figures -->"
        before, rest = page.read_text(encoding="utf-8").split(start)
        figures = f"\n![The table below, as bars](performance.svg)\n\n{table(results)}\n\n{machine()}\n"
        page.write_text(before + start + figures + end + rest.split(end)[1], encoding="utf-8")


if __name__ == "__main__":
    main()
