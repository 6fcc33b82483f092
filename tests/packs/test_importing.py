"""Verifying a pack, and bringing it into a workspace."""

import json
from pathlib import Path

import pytest

from studio.packs.formats import READABLE
from studio.workspace import Status, Workspace
from tests.packs.series import FROZEN, GAMES, exported, frozen_series
from tests.workspace.samples import contents, day, monday


def changed(workspace, change):
    pack = json.loads(exported(workspace, "pack.json").read_text())
    change(pack["days"])
    Path("pack.json").write_text(json.dumps(pack))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("extension", READABLE)
def test_export_then_import_loses_no_board_date_number_or_answer(run, tmp_path, game, extension):
    workspace = frozen_series(tmp_path / "boards", game)
    workspace.configure(first_number=321)
    exported(workspace, f"pack{extension}", answers=extension != ".csv")
    assert run(f"import pack{extension} --boards copy")[:2] == (0, "Imported 2 boards, 2 approved.\n")
    copy = Workspace("copy")
    assert [(e.date, e.board) for e in copy.entries()] == [(e.date, e.board) for e in workspace.entries()]
    assert exported(copy, "b.json").read_bytes() == exported(workspace, "a.json").read_bytes()
    before = contents(copy.folder)
    assert "Skipped 2" in run(f"import pack{extension} --boards copy")[1] and contents(copy.folder) == before


def test_an_import_overwrites_nothing_and_approves_only_what_is_fit(run, workspace):
    changed(workspace, lambda days: days[3]["board"].update(mirrors=3))
    other = Workspace.create("other")
    other.configure(first_date=day(0))
    other.add_all([(monday(2, 5), day(1)), (workspace.entries()[4].board, day(9))])
    before = contents(other.folder)
    status, out, errors = run("import pack.json --boards other")
    assert status == 1 and out.startswith("Imported 4 boards, 1 approved. Skipped 1 that the workspace already has.")
    assert before.items() <= contents(other.folder).items()
    assert [entry.date for entry in other.entries()] == [*map(day, range(4)), day(9), None]
    assert [entry.date for entry in other.entries() if entry.status is not Status.DRAFT] == [day(0)]
    assert all(words in errors for words in ("has a board already", "does not fit a Wednesday", "shortcut"))


def test_a_repeat_within_a_pack_is_left_out_and_named(run, workspace):
    changed(workspace, lambda days: days[1].update(board=days[0]["board"]))
    status, out, errors = run("import pack.json --boards other")
    assert (status, out) == (1, "Imported 4 boards, 1 approved.\n")
    assert "2027-01-05: It repeats the board of 2027-01-04" in errors


def test_a_pack_of_the_other_game_is_refused(run, workspace):
    before = contents(workspace.folder)
    Path("pack.json").write_bytes((FROZEN / "reflection.json").read_bytes())
    status, _, errors = run("import pack.json")
    assert status == 2 and "Beamzag" in errors and contents(workspace.folder) == before


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda days: days.pop(2), "2027-01-06: There is a gap"),
        (lambda days: days[0].update(number=7), "2027-01-04: Its number is 7, but the other days make it 1"),
        (lambda days: days[4].update(date="2027-01-07", number=4), "2027-01-07: This date has more than one"),
        (lambda days: days[3].update(board=days[0]["board"]), "2027-01-07: It repeats the board of 2027-01-04"),
        (lambda days: days[1].update(answer=[[99, 1, "/"]]), "2027-01-05: The pack's answer is not"),
        (lambda days: days[1].update(par=3), "2027-01-05: The pack gives a par of 3, but the answer has 4"),
        (lambda days: days[1]["board"].update(mirrors=1), "2027-01-05: It has no answer"),
        (lambda days: days[1]["board"]["grid"].__setitem__(0, "..\\.."), "2027-01-05: Its board gives the answer away"),
    ],
)
def test_verify_names_each_slip(run, workspace, change, fault):
    changed(workspace, change)
    status, out, _ = run("verify pack.json")
    assert status == 1 and out.startswith(fault) and out.count("\n") == 1


def test_verify_needs_no_workspace_and_makes_none(run):
    Path("pack.csv").write_bytes((FROZEN / "beamzag.csv").read_bytes())
    assert run("verify pack.csv")[0] == 0
    for name in ("missing.json", "missing.zip", "pack.pdf"):
        status, _, errors = run(f"import {name}")
        assert status == 2 and errors.startswith(name)
    assert [path.name for path in Path().iterdir()] == ["pack.csv"]


def test_it_says_when_the_workspace_numbers_the_days_otherwise(run, workspace):
    run("export --out pack.json")
    Workspace.create("other").configure(first_date="2027-01-04", first_number=100)
    status, _, error = run("import pack.json --boards other")
    assert status == 0
    assert "2027-01-04 is number 1 in the pack, but number 100 in this workspace" in error


def test_importing_again_places_the_days_whose_dates_have_become_free(run, tmp_path):
    frozen_series(tmp_path / "boards", "reflection")
    run("export --out pack.json")
    other = Workspace.create("other", "reflection")
    other.configure(first_date=day(0))
    blocker = other.add(other.game.playing.lessons()[0].board, day(1))
    assert "Import again once the date is free" in run("import pack.json --boards other")[2]
    other.trash(blocker)
    assert run("import pack.json --boards other")[1].startswith("Put 1 unscheduled board on the calendar.")
    assert [(entry.date, entry.status) for entry in other.entries()] == [(day(0), "approved"), (day(1), "approved")]
