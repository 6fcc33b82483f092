import datetime as dt
import shutil

import pytest

import studio
from studio.core.symmetry import TURN_RIGHT
from studio.workspace import Status, Workspace
from studio.workspace.discovery import neighbours
from studio.workspace.health import health
from studio.workspace.starter import copy_starter
from tests.workspace.samples import THURSDAY, TUESDAY, contents, day, edit, monday, two_mondays


def found(workspace):
    return {(problem.kind, problem.dates, problem.fault) for problem in health(workspace, day(0)).problems}


@pytest.fixture
def workspace(tmp_path):
    workspace = Workspace(tmp_path)
    for entry in workspace.add_all([(monday(), day(0)), (TUESDAY, day(1))]):
        workspace.approve(entry.name)
    return workspace


@pytest.mark.parametrize(("today", "left", "runs_out"), [(-30, 2, 2), (1, 1, 2), (9, 0, 9)])
def test_days_left_count_approved_days_from_today(workspace, today, left, runs_out):
    workspace.add(THURSDAY, day(2))
    report = health(workspace, day(today))
    assert (report.ok, report.days_left, report.runs_out) == (True, left, day(runs_out))


def test_gaps_and_repeats_are_faults(workspace):
    assert found(workspace) == set()
    workspace.add(monday().transformed(TURN_RIGHT), day(7))
    assert found(workspace) == {("gap", (day(2), day(6)), True), ("repeat", (day(0), day(7)), True)}


def test_a_clash_a_lapse_and_a_broken_file_are_faults(workspace):
    first, second = workspace.entries()
    shutil.copy(workspace.folder / second.name, workspace.folder / "copy.toml")
    edit(workspace, first.name, "# .", "# #")
    (workspace.folder / "bad.toml").write_text("?")
    assert found(workspace) >= {("clash", (day(1),), True), ("lapsed", (day(0),), True), ("broken", (), True)}


def test_an_approval_typed_onto_a_faulty_board_is_a_fault(workspace):
    board = monday().painted((2, 3), ".")
    text = f"date = {day(2)}\nstatus = 'approved'\napproval = '{board.fingerprint} wednesday'\n{studio.dumps(board)}"
    (workspace.folder / "forged.toml").write_text(text)
    assert ("unsound", (day(2),), True) in found(workspace)


@pytest.mark.parametrize(("weeks", "warned"), [(25, True), (26, False)])
def test_a_route_may_come_back_after_26_weeks(workspace, weeks, warned):
    workspace.add(monday(wall=2), day(7 * weeks))
    assert (("route", (day(0), day(7 * weeks)), False) in found(workspace)) is warned


def test_a_day_no_harder_than_the_one_before_is_a_warning_within_a_week_only(workspace):
    workspace.add(monday(2), day(2))
    assert found(workspace) == {("order", (day(2), day(1)), False), ("misfit", (day(2),), False)}
    workspace.schedule(workspace.entries()[2].name, day(7))
    assert {kind for kind, _, _ in found(workspace)} == {"gap"}


def test_the_starter_boards_begin_this_week_in_good_health(tmp_path):
    today, first = dt.date(2031, 3, 6), dt.date(2031, 3, 3)
    copy_starter(tmp_path / "my boards", today)
    planted = [Workspace(neighbour.folder) for neighbour in neighbours(tmp_path / "my boards")]
    assert [workspace.game.name for workspace in planted] == ["beamzag", "reflection"]
    for workspace in planted:
        assert (workspace.entries()[0].date, workspace.number(first)) == (first, 1)
        assert health(workspace, today).problems == []
    entries = planted[0].entries()
    assert [entry.status for entry in entries if entry.date] == [Status.APPROVED] * 7 + [Status.DRAFT] * 21
    lessons = sorted(studio.solve(entry.board).verdict for entry in entries if not entry.date)
    assert lessons == ["multiple", "none", "shortcut", "unique"]


def test_planting_leaves_behind_what_is_private_to_the_starter_folder(tmp_path, monkeypatch):
    source = two_mondays(tmp_path / "package/boards")[0]
    source.trash(source.entries()[1].name)
    for private in (".unsaved", ".matches"):
        two_mondays(source.folder / private)
    monkeypatch.setattr("studio.workspace.starter._PACKAGE", tmp_path / "package")
    copy_starter(tmp_path / "mine")
    assert set(contents(tmp_path / "mine")) == {source.entries()[0].name, "series/settings.toml"}


def test_planting_adds_nothing_to_a_workspace_that_exists(tmp_path):
    Workspace.create(tmp_path / "empty")
    (tmp_path / "plain").mkdir()
    (tmp_path / "plain/a.toml").write_text(studio.dumps(monday()))
    before = contents(tmp_path)
    for name in ("empty", "plain"):
        copy_starter(tmp_path / name)
    assert contents(tmp_path) == before
