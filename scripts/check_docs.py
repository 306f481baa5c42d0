"""Checks that the manual's examples are real, and that its links lead somewhere.

A block of code needs one of these lines before its fence:

    <!-- from: path -->       its lines stand in that file, in order and adjacent, but for indentation
    <!-- tested by: path -->  that test, which must name the page, extracts the block and runs it
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

CODE = {"cpp", "c++", "js", "javascript", "mjs", "ts", "typescript", "python", "py", "json", "html"}
BLOCK = re.compile(
    r"^(?:[ \t]*<!-- (?P<how>from|tested by): (?P<path>\S+) -->\s*\n)?"
    r"[ \t]*(?P<fence>```+)(?P<language>[^\s`]*)[^\n]*\n(?P<code>.*?)^[ \t]*(?P=fence)[ \t]*$",
    re.MULTILINE | re.DOTALL,
)
LINK = re.compile(r"""\]\(([^)\s]+)[^)]*\)|(?:src|href)="([^"]+)"|^\[[^\]]+\]: +(\S+)""", re.MULTILINE)

Problem = tuple[int, str]  # An offset into the page, and what is wrong there.


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def without_indentation(text: str) -> str:
    return "\n" + "".join(line.strip() + "\n" for line in text.strip().splitlines())


def prose(text: str) -> str:
    """The page with its blocks of code blanked, and all else at the same offset."""
    return BLOCK.sub(lambda block: " " * len(block[0]), text)


def block_problems(root: Path, page: Path) -> Iterator[Problem]:
    for block in BLOCK.finditer(read(page)):
        how, path = block["how"], block["path"]
        if not how:
            if block["language"].lower() in CODE:
                yield block.start(), f"nothing checks this {block['language']} block: see scripts/check_docs.py"
        elif not (root / path).is_file():
            yield block.start(), f"there is no file {path}"
        elif how == "from" and without_indentation(block["code"]) not in without_indentation(read(root / path)):
            yield block.start(), f"these lines are not in {path}"
        elif how == "tested by" and page.name not in read(root / path):
            yield block.start(), f"{path} does not name {page.name}"


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ +(.*?) *$", prose(read(page)), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def link_problems(page: Path) -> Iterator[Problem]:
    text = re.sub(r"`[^`\n]*`", lambda code: " " * len(code[0]), prose(read(page)))
    for link in LINK.finditer(text):
        address = link[1] or link[2] or link[3]
        if re.match(r"[a-z]+:", address):
            continue
        path, _, anchor = unquote(address).partition("#")
        target = page.parent / path if path else page
        if not target.exists():
            yield link.start(), f"dead link: there is no {path}"
        elif anchor and target.suffix == ".md" and anchor not in anchors(target):
            yield link.start(), f"dead link: {target.name} has no heading #{anchor}"


def problems(root: Path) -> list[str]:
    found = []
    for page in [*root.glob("*.md"), *sorted(root.glob("docs/**/*.md"))]:
        for offset, message in sorted([*block_problems(root, page), *link_problems(page)]):
            line = read(page).count("\n", 0, offset) + 1
            found.append(f"{page.relative_to(root).as_posix()}:{line}: {message}")
    return found


if __name__ == "__main__":
    report = problems(Path(__file__).resolve().parent.parent)
    print("\n".join(report) or "The manual's examples and links are in order.")
    sys.exit(bool(report))
