"""Every user of a rule must agree with the others."""

from dataclasses import replace

import pytest

import studio
from studio.core.errors import Refused
from studio.core.symmetry import TURN_RIGHT
from studio.packs.importing import import_pack
from studio.packs.pack import Pack, PackPuzzle
from studio.packs.reading import read_pack
from studio.workspace import Status, Workspace, rules
from studio.workspace.health import health
from studio.workspace.review.approval import approve_all
from tests.packs.series import frozen_days
from tests.workspace.samples import EXAMPLE, THURSDAY, TUESDAY, day, edit, monday


@pytest.fixture
def workspace(tmp_path):
    workspace = Workspace.create(tmp_path / "boards")
    approve_all(workspace, workspace.add_all([(monday(), day(0)), (TUESDAY, day(1))]))
    return workspace


@pytest.fixture
def lost(workspace, tmp_path):
    """The first day, released and then deleted."""
    studio.export(tmp_path / "pack.json", workspace, days=1, release=True)
    first = workspace.entries()[0]
    (workspace.folder / first.name).unlink()
    return first


def kinds(workspace, today):
    return [problem.kind for problem in health(workspace, today).problems]


@pytest.mark.parametrize("reverse", [False, True])
def test_a_published_board_with_no_file_is_a_repeat_to_all(workspace, lost, reverse):
    board = lost.board.moved("laser", lost.board.fixtures["socket"]) if reverse else lost.board
    pack = Pack([PackPuzzle(day(7), 8, board.transformed(TURN_RIGHT).puzzle)])
    imported = import_pack(workspace, pack, 60, studio.Watch())
    assert imported.added[0].status is Status.DRAFT and "published on 2027-01-04" in imported.remarks[0]
    with pytest.raises(Refused, match="published on 2027-01-04"):
        workspace.approve(imported.added[0].name)
    assert "repeat" in kinds(workspace, day(0))


@pytest.mark.parametrize(("game", "count"), [("beamzag", 8 * 2 * 4), ("reflection", 8 * 2)])
def test_a_board_s_copies_are_those_with_its_identity(game, count):
    first = frozen_days(game)[0]
    board = first.board.with_answer(first.answer)
    assert {copy.identity for copy in board.copies()} == {board.identity}
    assert len({copy.fingerprint for copy in board.copies()}) == count


def test_importing_the_released_pack_restores_the_day(workspace, lost, tmp_path):
    imported = import_pack(workspace, read_pack(tmp_path / "pack.json"), 60, studio.Watch())
    assert [(each.name, each.date, each.status) for each in imported.added] == [(lost.name, day(0), "published")]
    assert not imported.remarks and kinds(workspace, day(0)) == []


def test_a_rejected_first_day_is_a_gap_until_it_is_past(workspace):
    workspace.reject(workspace.entries()[0].name, "Dull")
    report = health(workspace, day(0))
    assert (report.days_left, report.runs_out, kinds(workspace, day(0))) == (0, day(0), ["gap"])
    assert (health(workspace, day(1)).days_left, kinds(workspace, day(1))) == (1, [])
    workspace.configure(first_date=day(-400))
    assert (health(workspace, day(0)).days_left, kinds(workspace, day(0))) == (1, [])


@pytest.mark.parametrize("slip", ["empty", "cut", "key", "link"])
def test_a_last_day_that_has_lost_its_date_does_not_shorten_the_pack(workspace, tmp_path, slip):
    path = workspace.folder / (name := workspace.entries()[1].name)
    if slip == "key":
        edit(workspace, name, "date =", "dtae =")
    elif slip == "link":
        path.unlink()
        path.symlink_to(tmp_path / "gone.toml")
    else:
        path.write_text(path.read_text()[: 20 * (slip == "cut")])
    with pytest.raises(Refused, match=name):
        studio.export(tmp_path / "pack.json", workspace.folder)
    assert kinds(Workspace(workspace.folder), day(0)) == ["broken"]


@pytest.mark.parametrize("date", [day(7), None])
def test_an_exception_is_for_one_weekday(workspace, date):
    name = workspace.approve(workspace.add(EXAMPLE, date).name, "Holiday").name
    assert workspace.schedule(name, day(14)).status is Status.APPROVED
    assert workspace.schedule(name, day(5)).status is Status.LAPSED
    with pytest.raises(Refused, match="does not fit a Saturday"):
        workspace.approve(name)
    assert workspace.schedule(name, day(7)).exception == "Holiday" and workspace.entry(name).approved


def test_a_new_table_flags_only_the_drafts_to_come(workspace):
    workspace.add(THURSDAY, day(2))
    workspace.configure(week=[replace(recipe, size=(9, 9)) for recipe in workspace.settings.week])
    assert [problem.dates for problem in health(workspace, day(0)).problems if problem.kind == "misfit"] == [(day(2),)]
    assert "misfit" not in kinds(workspace, day(3))


def test_a_week_rises_over_its_empty_days_and_up_to_its_last_rising_one():
    assert rules.dips({0: 5, 2: 5, 3: 9, 5: 8, 6: 1}, 6) == [(0, 2), (3, 5)]
