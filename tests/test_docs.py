"""The manual's examples run as written, and its links lead somewhere."""

import re
import shutil
import tomllib
from pathlib import Path

import pytest

import studio
from studio.games import GAMES
from studio.workspace.collections import files
from studio.workspace.series.plan_file import read_periods
from studio.workspace.series.settings import read_settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def pages_with(language):
    return pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, language)], ids=lambda p: p.name)


@pages_with("python")
def test_python_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "boards", tmp_path / "boards")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("STUDIO_BOARDS", raising=False)
    exec("\n".join(blocks(page, "python")), {})


@pages_with("toml")
def test_toml_examples_are_read(page):
    for text in blocks(page, "toml"):
        values = tomllib.loads(text)
        if "grid" in values:
            studio.loads(text)
        elif "game" in values:
            read_settings(text)
        elif "periods" in values:
            assert read_periods(text, GAMES["beamzag"], studio.load)
        elif "sections" in values:
            assert files.parse(text).boards


def test_links_lead_to_files():
    links = [
        page.parent / target
        for page in PAGES
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert links and not [link for link in links if not link.exists()]


def test_every_public_name_is_documented():
    text = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    assert not [name for name in studio.__all__ if not re.search(rf"\b{name}\b", text)]
