"""What each format holds, and what it keeps back."""

import csv
import hashlib
import json
import zipfile
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pypdf
import pytest
from matplotlib.image import imread

import studio
from studio.core.board import Labels
from studio.core.hints import hint_frames, hints_of
from studio.drawing.board import board_picture, sprite_picture
from studio.packs.formats import FORMATS
from studio.packs.pack import Options, Pack
from studio.packs.pictures import picture_file, picture_of
from studio.packs.reading import read_pack
from tests.packs.series import FROZEN, GAMES, approved, exported, frozen_days, frozen_series, small_boards, small_series
from tests.workspace.samples import EXAMPLE, day

SCHEMA = jsonschema.Draft202012Validator(json.loads(files("studio.packs").joinpath("pack.schema.json").read_text()))
TITLES = ["<b>&", "=1+1", "'=x", "$x^$", "../a", '@a, "b"; c', "Привет", "</script>", "-1"]


@pytest.fixture
def titled(tmp_path):
    boards = [
        board.labelled(Labels(title, "+A\x1b\nB", notes="secret", tags=("secret",)))
        for board, title in zip(small_boards(len(TITLES)), TITLES, strict=True)
    ]
    return approved(tmp_path / "boards", [(board, day(index)) for index, board in enumerate(boards)])


def texts(path):
    return [page.extract_text() for page in pypdf.PdfReader(path).pages]


@pytest.mark.parametrize("game", GAMES)
def test_the_schema_admits_packs_and_refuses_a_board_that_holds_its_answer(tmp_path, game):
    workspace = frozen_series(tmp_path / "boards", game)
    SCHEMA.check_schema(SCHEMA.schema)
    for path in (FROZEN / f"{game}.json", exported(workspace, "a.json"), exported(workspace, "b.json", answers=False)):
        SCHEMA.validate(pack := json.loads(path.read_text()))
    pack["days"][0]["board"]["grid"] = list(workspace.entries()[0].board.grid)
    assert not SCHEMA.is_valid(pack)


@pytest.mark.parametrize("game", GAMES)
def test_a_json_pack_has_the_frames_that_a_player_in_the_studio_sees(game):
    puzzle = frozen_days(game)[-1]
    hinted = puzzle._replace(hints=studio.rate(puzzle.board).hints)
    written = FORMATS[".json"].write(Pack([hinted]), Options(hints=True), studio.Watch())
    SCHEMA.validate(pack := json.loads(written.data))
    play, first = studio.Play(puzzle.board), pack["days"][0]["hints"][0]
    play.hint()
    frames = hint_frames(play.reason)
    assert [tuple(first["piece"])] == list(play.board.answer)
    assert any(first["piece"] in each.get("placed", ()) for each in first["frames"])
    assert [(each["text"], each.get("fault", "")) for each in first["frames"]] == [(f.text, f.fault) for f in frames]
    assert first["text"] == " ".join(frame.text for frame in frames)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("extension", FORMATS)
def test_without_answers_no_byte_depends_on_the_answer(game, extension):
    true = frozen_days(game)[-1]
    false = true._replace(answer=true.answer[1:], par=77, hints=hints_of(studio.rate(EXAMPLE), Labels()))
    for answers in (True, False):
        one, other = (
            FORMATS[extension].write(Pack([each]), Options(answers), studio.Watch()).data for each in (true, false)
        )
        assert (one == other) is not answers


def test_without_answers_the_tutorial_does_not_give_one_away(tmp_path):
    workspace = approved(tmp_path / "boards", [(EXAMPLE, day(0))])
    assert '"answer"' not in exported(workspace, "a.html", answers=False).read_text(encoding="utf-8")
    assert "Its answer" not in "".join(texts(exported(workspace, "a.pdf", answers=False)))


def test_titles_stay_text_and_notes_stay_private(titled):
    for name in ("a.json", "a.csv"):
        labels = [each.board.labels for each in read_pack(exported(titled, name)).puzzles]
        assert labels == [Labels(title, "+A B") for title in TITLES]
    with exported(titled, "a.csv").open(encoding="utf-8-sig", newline="") as file:
        assert not [cell for row in csv.reader(file) for cell in row if cell.startswith(tuple("=+-@"))]
    page = exported(titled, "a.html").read_text(encoding="utf-8")
    assert page.count("</script>") == 2 and "secret" not in page
    printed = "".join(texts(exported(titled, "a.pdf")))
    assert all(title in printed for title in TITLES) and "secret" not in printed


def test_a_letter_that_no_font_has_is_warned_of(tmp_path):
    workspace = approved(tmp_path / "boards", [(EXAMPLE.labelled(Labels("Odd \U000e0fff")), day(0))])
    with pytest.warns(UserWarning, match=r"2027-01-04: no installed font has .*U\+E0FFF") as warned:
        assert "Odd □" in texts(exported(workspace, "a.pdf"))[1]
    assert len(warned) == 1


@pytest.mark.parametrize(("paper", "points"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_the_booklet_is_vector_with_rules_puzzles_and_then_answers(tmp_path, paper, points):
    path = exported(small_series(tmp_path / "boards", 7), "a.pdf", paper=paper)
    pages = pypdf.PdfReader(path).pages
    assert {(round(page.mediabox.width), round(page.mediabox.height)) for page in pages} == {points}
    assert not any(page.images for page in pages)
    rules, first, second, answers = texts(path)
    assert "Place mirrors" in rules and first.count("Tray of 2") == 6
    assert "No. 7" in second and "Answers" in answers and answers.count("No. ") == 7


def test_the_zip_has_the_pack_pictures_and_checksums(titled, tmp_path):
    with zipfile.ZipFile(exported(titled, "a.zip", days=1)) as archive:
        sums = dict(reversed(line.split()) for line in archive.read("SHA256SUMS").decode().splitlines())
        pictures = [f"{folder}/2027-01-04.{kind}" for folder in ("puzzles", "answers") for kind in ("svg", "png")]
        assert archive.namelist() == [*sums, "SHA256SUMS"] == ["pack.json", *pictures, "SHA256SUMS"]
        assert all(hashlib.sha256(archive.read(name)).hexdigest() == digest for name, digest in sums.items())
        assert archive.read("pack.json") == exported(titled, "a.json", days=1).read_bytes()
        puzzle, answer = (ElementTree.fromstring(archive.read(name))[0].text for name in pictures[::2])
    assert puzzle.startswith("<b>&: ") and "Mirrors" not in puzzle and "Mirrors" in answer


@pytest.mark.parametrize(("game", "caption"), [("beamzag", "Tray of 6"), ("reflection", "Stock of 4")])
def test_a_puzzles_picture_shows_every_piece_that_is_to_be_placed(game, caption):
    board = frozen_days(game)[0].board
    bare, whole = board_picture(board, answer=False), picture_of(board, answer=False)
    supplies = frozen_days(game)[0].game.rules.scene(board).supplies
    pieces = sum(len(sprite_picture(supply.sprite).shapes) * supply.total for supply in supplies)
    _panel, label, *drawn = whole.shapes[len(bare.shapes) :]
    assert label.text == caption and len(drawn) == pieces
    assert f">{caption}<".encode() in picture_file(board, ".svg", answer=False)
    pixels = imread(BytesIO(picture_file(board, ".png", answer=False, cell_pixels=20)))
    assert pixels[round((bare.height + 0.8) * 20) :, :, :3].min() < 0.4


def test_one_board_as_a_picture(run):
    Path("a.toml").write_text(studio.dumps(EXAMPLE))
    assert [run(f"picture a.toml --out {flags}")[0] for flags in ("a.svg", "b.svg --no-answers", "a.PNG")] == [0] * 3
    assert "Every gem is lit" in Path("a.svg").read_text() and "Mirrors" not in Path("b.svg").read_text()
    assert imread("a.PNG", "png").shape[:2] == (614, 614)
    status, _, errors = run("picture a.toml --out a.gif")
    assert status == 2 and "a.gif" in errors and ".svg or .png" in errors
