import re
import runpy
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

import pygame
import pytest

RECIPES = sorted((Path(__file__).parents[1] / "examples/recipes").glob("*.py"))


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/compat.md"])
def test_the_examples_run(root, page, monkeypatch):
    """A page's blocks are one program, which sees the window closed after a few frames."""
    text = (root / page).read_text(encoding="utf-8")
    blocks = re.findall(r"<!-- tested by: python/tests/test_docs.py -->\n```python\n(.*?)```", text, re.DOTALL)
    assert blocks
    events = iter([[]] * 5 + [[pygame.event.Event(pygame.QUIT)]])
    monkeypatch.setattr(pygame.event, "get", lambda: next(events))
    monkeypatch.chdir(root)
    exec(compile("\n".join(blocks), page, "exec"), {"__name__": "__main__"})
    pygame.quit()


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda path: path.stem)
def test_a_recipe_prints_what_the_page_says(root, recipe, tmp_path, monkeypatch, capsys):
    page = (root / "docs/recipes.md").read_text(encoding="utf-8")
    expected = re.search(rf"recipes/{recipe.name} -->.*?It prints `(.*?)`", page, re.DOTALL)[1]
    (tmp_path / "examples").symlink_to(root / "examples")
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(recipe))
    assert capsys.readouterr().out == expected + "\n"


def test_the_first_game_can_be_won(root, monkeypatch):
    frames = [[pygame.K_RIGHT]] * 72 + [[pygame.K_RIGHT, pygame.K_SPACE]] * 60
    held = defaultdict(bool)

    def next_frame():
        if not frames:
            return [pygame.event.Event(pygame.QUIT)]
        held.update(dict.fromkeys(frames.pop(0), True))
        return []

    monkeypatch.setattr(pygame.event, "get", next_frame)
    monkeypatch.setattr(pygame.key, "get_pressed", lambda: held)
    monkeypatch.setattr(pygame.time, "Clock", lambda: SimpleNamespace(tick=lambda rate: 1000 / rate))
    runpy.run_path(str(root / "python/examples/first_game.py"))
    assert pygame.display.get_caption()[0] == "3 of 3 coins"
    pygame.quit()
