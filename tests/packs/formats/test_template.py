"""A game's own layout, through a workspace's template."""

import csv
import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from studio.core.board import Labels
from studio.packs.formats import template_pack
from studio.workspace import Workspace
from studio.workspace.starter import copy_starter
from tests.packs.series import approved
from tests.workspace.samples import day, monday

TITLE = '=1", "x": <b>\\ & {{ 7 * 7 }} é\''

DOUBLING = "{% set n = namespace(v=START) %}{% for a in range(99) %}{% set n.v = n.v BY n.v %}{% endfor %}"


@pytest.fixture
def through(run, tmp_path):
    approved(tmp_path / "boards", [(monday(2).labelled(Labels(TITLE, notes="secret")), day(0)), (monday(3), day(1))])
    Path("boards/series/templates").mkdir()

    def export(text, out="out.json", flags=""):
        Path("boards/series/templates/server.j2").write_text(text, encoding="utf-8")
        status, _, errors = run(f"export --template server --out {out} {flags}")
        return Path(out).read_text(encoding="utf-8") if status == 0 else (status, errors)

    return export


def test_it_gets_the_json_pack_and_is_released_like_any(run, through):
    text = through('{"format": {{ format }}, "days": {{ days | tojson }}}', flags="--release --no-answers")
    assert list(Workspace("boards").state().record) == [day(0), day(1)]
    run("export --out plain.json --no-answers")
    assert json.loads(text) == json.loads(Path("plain.json").read_text())
    through("[]")
    assert next(Path().glob("out-released-*")).read_text() == text


def test_a_title_stays_text_however_it_is_printed(through):
    ways = """{% macro quoted(text) %}"{{ text }}"{% endmacro %}[{% for day in days %}[
        "{{ day.title }}", {{ day.title | tojson }}, {{ quoted(day.title) }}, "{{ '' ~ day.title }}",
        "{{ [day.title] | join }}", {% set kept %}{{ day.title }}{% endset %}"{{ kept }}"
    ],{% endfor %} "{{ days[1].title | default('<&>') }}", {{ days | map(attribute='title') | list }}]"""
    assert json.loads(through(ways)) == [[TITLE] * 6, [""] * 6, "<&>", [TITLE, ""]]
    element = ElementTree.fromstring(through('<a b="{{ days[0].title }}">{{ days[0].title }}</a>', "out.xml"))
    assert (element.text, element.get("b")) == (TITLE, TITLE)
    assert list(csv.reader([through("{{ days[0].title }},{{ days[0].number }}", "out.csv")])) == [[f"'{TITLE}", "1"]]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("{% for day in %}", "line 2: Expected an expression"),
        ("{{ days[0].nmber }}", 'line 2: there is no "nmber" here. The keys are date, number'),
        ("{{ [days[0].notes] }}", 'line 2: there is no "notes"'),
        ("{{ 1 / 0 }}", "line 2: division by zero"),
        ("{{ days.__class__.__mro__ }}", "line 2: access to attribute '__class__'"),
        ("{{ days.pop() }}", "line 2: access to attribute 'pop'"),
        ("{% include 'settings.toml' %}", "line 2: a template cannot include"),
        ("{{ 'a' * 10 ** 12 }}", "line 2: this repeats a value too many times"),
        ("{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}", "line 2: the template ran"),
        ("{% set n = range(99999) %}{% for a in n %}{% for b in n %}{% endfor %}{% endfor %}", "line 2: the template"),
        ("{% for a in [1] | slice(999999999999) if a == 7 %}{% endfor %}", "line 2: the template ran"),
        (DOUBLING.replace("START", "'ab'").replace("BY", "~"), "line 2: this value passes the limit"),
        (DOUBLING.replace("START", "3").replace("BY", "*"), "line 2: this number is too large"),
        ("1, ", "what it writes is not JSON"),
        ("<<<<<<< HEAD\n1\n=======\n2\n>>>>>>> other", "line 2"),
    ],
)
def test_an_error_names_the_file_and_line_and_nothing_goes_out(through, monkeypatch, line, words):
    monkeypatch.setattr(template_pack, "SECONDS", 0.3 if "99999" in line else 30)
    status, errors = through(f"[\n{line}\n]")
    assert status == 2 and f"server.j2: {words}" in errors
    assert not Path("out.json").exists() and not Workspace("boards").state().exported


def test_the_starter_workspace_has_an_example_that_works(run, tmp_path):
    copy_starter(tmp_path / "boards", day(0))
    assert 'Did you mean "example"' in run("export --template exampel --out a.json")[2]
    assert run("export --template example --out a.json --days 1")[0] == 0
    puzzle, board = (
        json.loads(Path("a.json").read_text())["puzzles"][str(day(0))],
        Workspace("boards").entries()[0].board,
    )
    assert tuple((each["y"] + 1, each["x"] + 1, each["mirror"]) for each in puzzle["solution"]) == board.answer
