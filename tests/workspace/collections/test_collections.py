"""A collection's edits, its file, and the branding that it shares with a series."""

from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

import studio
from studio.core.errors import InputError, Refused
from studio.workspace import Workspace
from studio.workspace.collections import files
from studio.workspace.collections.checks import levels
from studio.workspace.collections.collection import Collection, Position, Section
from studio.workspace.collections.editing import OpenCollection
from studio.workspace.collections.grades import GRADES, grade_bands, grade_of
from studio.workspace.series.branding import Branding, brand_series, keep_logo, read_logo, series_branding
from studio.workspace.series.logos import logo_png
from studio.workspace.series.settings import default_settings
from tests.packs.series import GAMES, picture

TYPED = """\
Title = "Mine"  # for now

[[sections]]
# Keep these easy
title = "First"
boards = [
  "a",  # the opener
  "b.toml",
]

[[sections]]
title = 1984
boards = "c.toml, d.toml"
"""


@pytest.fixture
def opened(tmp_path):
    files.put(Workspace.create(tmp_path).folder, "mine", None, TYPED)
    return OpenCollection(tmp_path, "mine")


def test_a_typed_file_reads_as_a_clean_one():
    sections = Section("First", ("a.toml", "b.toml")), Section("1984", ("c.toml", "d.toml"))
    assert files.parse(TYPED) == Collection(Branding("Mine"), sections)


def test_a_typed_name_finds_a_file_whose_accents_macos_stored_apart(tmp_path):
    board = studio.loads("game = 'reflection'\ngrid = ['./.', '...', '...']")
    (tmp_path / "cafe\u0301.toml").write_text(studio.dumps(board))
    typed = files.parse('[[sections]]\nboards = ["Caf\u00e9"]')
    assert [level.fault for level in levels(Workspace(tmp_path).state(), typed, drafts=True)] == [None]


def test_edits_keep_comments_and_undo_restores_every_byte(opened):
    edits = [
        lambda now: now.moved(Position(1, 0), Position(0, 1)),
        lambda now: now.with_section(2, Section("Third \x1b'''", ("e.toml",), "Two\nlines")),
        lambda now: now.section_moved(0, 2),
        lambda now: now.without_section(0),
        lambda now: replace(now, branding=Branding("Ours", credits="A\nB")),
    ]
    for edit in edits:
        opened.change(wanted := edit(opened.collection))
        assert files.load(opened.folder, "mine").collection == wanted
        assert all(comment in opened.file.text for comment in ("# for now", "# Keep these easy", "# the opener"))
    assert opened.collection.boards == ["e.toml", "a.toml", "c.toml", "b.toml"]
    last = opened.file.text
    for step, text in ((opened.undo, TYPED), (opened.redo, last)):
        for _ in edits:
            step()
        assert files.load(opened.folder, "mine").text == text


def test_an_edit_made_elsewhere_is_never_written_over(opened):
    opened.change(opened.collection.removed(Position(0, 0)))
    (path := opened.folder / "series/collections/mine.toml").write_text('title = "Theirs"')
    for attempt in (opened.undo, lambda: opened.change(opened.collection.removed(Position(0, 0)))):
        with pytest.raises(Refused, match="changed on disk"):
            attempt()
    opened.reload()
    assert (path.read_text(), opened.file.title, opened.to_undo) == ('title = "Theirs"', "Theirs", None)


def test_ordering_keeps_each_sections_length_and_puts_the_unrated_last():
    collection, scores = files.parse(TYPED), {"a.toml": 9, "c.toml": 5, "d.toml": 1}
    assert [s.boards for s in collection.ordered(scores, [0, 1]).sections] == [
        ("d.toml", "c.toml"),
        ("a.toml", "b.toml"),
    ]
    assert collection.ordered(scores, [1]).boards == ["a.toml", "b.toml", "d.toml", "c.toml"]


def test_a_title_never_chooses_where_its_file_goes(tmp_path):
    made = [files.create(tmp_path, Collection(Branding(title))).name for title in ("../../A b", "a/B", "?", "CON")]
    assert made == ["a-b", "a-b-2", "collection", "con-collection"]
    with pytest.raises(InputError, match="no collection called"):
        files.load(tmp_path, "../settings")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("format = 2\nshelves = 1", "format 2 is newer"),
        ('titel = "A"', 'Did you mean "title"'),
        ('[sections]\ntitle = "A"', "double brackets"),
        ("[[sections]]\n[[sections]]\nboards = [1]", "section 2: boards: expected a list of file names"),
        ('accent = "rgb(999,0,0)"', "is not a colour"),
        ('url = "javascript:alert(1)//a.b"', "is not a web address"),
        (f'title = "{"x" * 201}"', "the limit is 200"),
        (f"[[sections]]\nboards = {['a'] * 5001}", "the limit is 5,000"),
        ("[[sections]]\n" * 201, "the limit is 200"),
    ],
    ids=range(9),
)
def test_a_fault_names_its_place(text, words):
    with pytest.raises(InputError, match=words):
        files.parse(text)


def test_branding_is_read_as_typed_and_a_collection_inherits_all_but_titles(tmp_path):
    (path := Workspace.create(tmp_path).folder / "series/branding.toml").write_text(
        '# ours\ntitle = "Daily"\naccent = "C00"\nurl = "Example.com/play"\n'
    )
    series = series_branding(tmp_path)
    assert series == Branding("Daily", accent="#cc0000", url="https://Example.com/play")
    assert Branding(accent="#000000").within(series) == Branding(accent="#000000", url=series.url)
    brand_series(tmp_path, series._replace(credits="Us"))
    assert series_branding(tmp_path).credits == "Us" and "# ours" in path.read_text()


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a picture"),
        (picture()[:60], "not a picture"),
        (picture((4001, 1)), "4,000 pixels"),
        (picture() + bytes(2 << 20), "2 MB"),
    ],
    ids=range(4),
)
def test_a_bad_logo_is_refused(data, words):
    with pytest.raises(InputError, match=words):
        logo_png(data)


def test_a_logo_comes_only_from_the_workspace(tmp_path):
    folder = Workspace.create(tmp_path / "boards").folder
    name = keep_logo(folder, picture((2400, 600), "JPEG"))
    assert name.endswith(".jpg") and Image.open(BytesIO(read_logo(folder, name))).size == (1200, 300)
    (tmp_path / "private.png").write_bytes(picture())
    for outside in ("../private.png", str(tmp_path / "private.png"), "x" * 300):
        with pytest.raises(InputError, match="no such file in the workspace"):
            read_logo(folder, outside)


@pytest.mark.parametrize("game", GAMES)
def test_grades_rise_with_the_week(game):
    settings = default_settings(game)
    assert [grade_of(settings, sum(band) / 2) for band in grade_bands(settings)] == [1, 2, 3, 4, 5]
    assert (grade_of(settings, -1), grade_of(settings, 1e9)) == (1, len(GRADES))
