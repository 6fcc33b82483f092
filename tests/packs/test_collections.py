"""A collection on its way out, and back in."""

import json
import shutil
from pathlib import Path

import pytest

from studio.core.board import Labels
from studio.packs.reading import read_pack
from studio.workspace import Workspace
from studio.workspace.collections import files
from tests.packs.formats.test_writing import SCHEMA
from tests.packs.series import FROZEN, collected, picture, small_boards
from tests.workspace.samples import EXAMPLE, contents, edit

EXPORT = "export --collection book --out"
FILE = "series/collections/book.toml"


@pytest.mark.parametrize("extension", [".json", ".zip"])
def test_a_collection_comes_back_whole(run, tmp_path, extension):
    reworded = EXAMPLE.labelled(Labels("Own words", hints=((3, 1, "Look at the socket.\nNow the wall."),)))
    head = 'title = "A Book"\naccent = "teal"\nlogo = "logo.png"\ncredits = "Us\\nAll"'
    workspace, _ = collected(tmp_path / "boards", [*small_boards(2), reworded], head=head)
    (workspace.folder / "series/logo.png").write_bytes(picture())
    before = contents(workspace.folder)
    assert run(f"{EXPORT} a{extension} --hints")[1].startswith(f"Exported 3 puzzles in 2 sections to a{extension}.")
    assert before.items() <= contents(workspace.folder).items()
    assert run(f"verify a{extension}")[0] == 0
    assert "Imported 3 boards, 3 approved. Made the collection a-book." in run(f"import a{extension} --boards copy")[1]
    assert run(f"export --collection a-book --boards copy --hints --out b{extension}")[0] == 0
    assert Path(f"a{extension}").read_bytes() == Path(f"b{extension}").read_bytes()
    assert run(f"import a{extension} --boards copy")[1].startswith("Nothing new")
    assert run(f"import a{extension}")[1].startswith("Nothing new")
    assert read_pack(Path(f"a{extension}")).puzzles[2].board.labels.hints == reworded.labels.hints
    assert not any(entry.date for entry in Workspace("copy").entries())


def test_the_json_has_no_dates_and_hints_only_on_request(run, tmp_path):
    collected(tmp_path / "boards", small_boards(3))
    for flags, more in (("", {"answer", "par"}), ("--hints", {"answer", "par", "hints"}), ("--no-answers", set())):
        run(f"{EXPORT} a.json {flags}")
        SCHEMA.validate(pack := json.loads(Path("a.json").read_text()))
        assert [[each["number"] for each in section["puzzles"]] for section in pack["sections"]] == [[1, 2], [3]]
        assert set(pack["sections"][0]["puzzles"][0]) == {"number", "board", "difficulty", "grade"} | more


def test_a_refusal_names_each_board_in_the_way(run, tmp_path):
    workspace, names = collected(tmp_path / "boards", small_boards(5))
    (workspace.folder / names[0]).unlink()
    edit(workspace, names[1], "mirrors = 2", "mirrors = two")
    edit(workspace, names[2], "mirrors = 2", "mirrors = 3")
    workspace.reject(names[3], "Dull")
    status, _, errors = run(f"{EXPORT} a.pdf")
    lines = [line for line in errors.splitlines() if line.startswith("No. ")]
    causes = ["is not in the workspace", "cannot be read", "has lapsed", "is rejected"]
    assert (status, Path("a.pdf").exists(), len(lines)) == (1, False, 4)
    assert all(name in line and cause in line for name, cause, line in zip(names, causes, lines, strict=False))


def test_a_repeat_refuses_all_but_a_playtest(run, tmp_path):
    workspace, names = collected(tmp_path / "boards", small_boards(3))
    edit(workspace, FILE, names[1], names[0])
    status, _, errors = run(f"{EXPORT} a.json")
    assert status == 1 and f"No. 2: {names[0]} repeats No. 1" in errors
    assert run(f"{EXPORT} a.html --playtest")[0] == 0


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (f"{EXPORT} a.csv", ".json, .pdf, .zip or .html"),
        (f"{EXPORT} a.json --release", "has no dates"),
        (f"{EXPORT} a.json --days 3", "has no dates"),
        (f"{EXPORT} a.json --hints --no-answers", "--hints"),
        ("export --collection boko --out a.json", 'Did you mean "book"'),
        (f"{EXPORT} a.json", "the logo logo.png: this is not a picture"),
    ],
)
def test_a_request_that_makes_no_sense_is_explained(run, tmp_path, command, words):
    workspace, _ = collected(tmp_path / "boards", small_boards(1), head='logo = "logo.png"')
    (workspace.folder / "logo.png").write_text("no picture")
    status, _, errors = run(command)
    assert status == 2 and words in errors and not list(Path().glob("a.*"))


def test_verify_finds_a_lost_puzzle_and_a_false_hint(run):
    pack = json.loads((FROZEN.with_name("collection-1") / "pack.json").read_text())
    del pack["sections"][0]["puzzles"][0]
    pack["sections"][1]["puzzles"][0]["hints"][0]["piece"] = [1, 1, "/"]
    Path("a.json").write_text(json.dumps(pack))
    assert run("verify a.json")[1].splitlines() == [
        "No. 2: It stands where No. 1 should.",
        "No. 3: One of its hints places a piece that is not in the answer.",
    ]


def test_the_frozen_collection_and_its_pack_still_open(run):
    shutil.copytree(FROZEN.with_name("collection-1"), ".", dirs_exist_ok=True)
    assert run("verify pack.json")[0] == run(f"{EXPORT} now.json --hints")[0] == 0
    then, now = read_pack(Path("pack.json")), read_pack(Path("now.json"))
    assert (then.sections, then.branding) == (now.sections, now.branding) and then.branding.url
    assert [(each.board, each.answer) for each in then.puzzles] == [(each.board, each.answer) for each in now.puzzles]
    assert files.load(Path("boards"), "book").title == "A Book"
