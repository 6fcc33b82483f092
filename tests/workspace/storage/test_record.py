"""Releases as transactions, and a record that merges and is missed when lost."""

import errno
import json
import os
import shutil
from functools import partial
from pathlib import Path

import pytest

from studio.core.board import Labels
from studio.core.errors import Refused
from studio.packs import exporting
from studio.workspace import Status, Workspace, publishing
from studio.workspace.health import health
from studio.workspace.review.approval import approve_all
from tests.packs import series
from tests.workspace.killing import killed_runs, needs_fork
from tests.workspace.samples import FROZEN, contents, day, edit, merged, monday, two_mondays, typed_in


@pytest.fixture
def workspace(tmp_path):
    return series.small_series(tmp_path / "boards", 4)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return partial(series.run, capsys)


def release(workspace, first, days, name="pack.json"):
    return series.exported(workspace, name, start=day(first), days=days, release=True)


def faults(workspace):
    return [problem for problem in health(workspace, day(0), compute=False).problems if problem.fault]


def test_renumbering_during_the_proofs_releases_nothing(workspace, tmp_path, monkeypatch):
    def renumbering(*arguments, **options):
        workspace.configure(first_number=412)
        return real(*arguments, **options)

    real = exporting.daily_pack
    monkeypatch.setattr(exporting, "daily_pack", renumbering)
    with pytest.raises(Refused, match="now number 412, not 1"):
        release(workspace, 0, 2)
    assert not workspace.state().record and not (tmp_path / "pack.json").exists()


@pytest.mark.parametrize(("owner", "failing"), [(os, "fsync"), (Path, "replace")])
def test_a_release_that_fails_at_any_write_changes_nothing(workspace, tmp_path, monkeypatch, owner, failing):
    release(workspace, 0, 2)
    before, real, calls = contents(tmp_path), getattr(owner, failing), []

    def fail(*arguments):
        calls.append(arguments)
        if len(calls) == step:
            raise OSError(errno.EFBIG, "no")
        return real(*arguments)

    monkeypatch.setattr(owner, failing, fail)
    for step in range(1, 7):  # noqa: B007 - the copy, the day, its mark, the note, the journal and the pack
        calls.clear()
        with pytest.raises(ValueError, match="Nothing was lost"):
            release(workspace, 2, 1)
        assert contents(tmp_path) == before


@needs_fork
def test_after_a_kill_at_any_step_the_pack_and_the_record_agree(tmp_path):
    old = release(series.small_series(tmp_path / "before/boards", 3), 0, 2).read_bytes()
    outcomes = set()
    for copy in killed_runs(tmp_path / "before", f"export --out pack.json --start {day(2)} --release".split()):
        workspace = Workspace(copy / "boards")
        outcomes.add(done := day(2) in workspace.state().record)
        assert ((copy / "pack.json").read_bytes() != old) is done and not faults(workspace)
        assert old in {path.read_bytes() for path in copy.glob("pack*.json")}
    assert outcomes == {False, True}


def test_a_released_pack_is_kept_when_another_takes_its_name(run, workspace):
    old = release(workspace, 0, 2, "a.json").read_bytes()
    assert "kept as" not in run("export --out a.json --days 2 --release")[2]
    status, _, errors = run(f"export --out a.json --start {day(2)} --release")
    [copy] = Path().glob("a-released-*")
    assert (status, copy.read_bytes()) == (0, old) and f"kept as {copy}" in errors


def test_a_release_that_would_renumber_needs_consent(run, workspace):
    workspace.approve(typed_in(workspace, monday(4, 5), day(-1)), "Early")
    status, _, errors = run("export --out a.json --release")
    assert status == 1 and "2027-01-04 becomes number 2 in place of 1" in errors and not Path("a.json").exists()
    publishing.accept_numbering(workspace)
    assert run("export --out a.json --release")[0] == 0 and workspace.state().record[day(0)].number == 2


@pytest.mark.parametrize("overlap", [0, 1])
def test_two_branches_that_release_merge_without_a_conflict(workspace, tmp_path, overlap):
    def later():
        release(workspace, 2 - overlap, 2 + overlap, "b.json")
        first = workspace.entries()[0]
        workspace.save(first, first.board.labelled(Labels("A new title")))

    merged(tmp_path, lambda: release(workspace, 0, 2, "a.json"), later)
    assert [entry.status for entry in workspace.entries()] == [Status.PUBLISHED] * 4 and not faults(workspace)


def test_two_branches_that_both_approve_everything_and_then_release_merge_too(tmp_path):
    def approve_and_release(first):
        approve_all(workspace, workspace.entries())
        release(workspace, first, 1, f"{first}.json")

    workspace, *_ = two_mondays(tmp_path / "boards")
    merged(tmp_path, lambda: approve_and_release(0), lambda: approve_and_release(7))
    assert [entry.status for entry in workspace.entries()] == [Status.PUBLISHED] * 2


@pytest.mark.parametrize("cure", ["rebuild a.json", "rebuild b.json", "withdraw 2027-01-08"])
def test_branches_that_disagree_about_a_day_are_reported_and_can_be_settled(run, workspace, tmp_path, cure):
    def release_own(column, name):
        workspace.approve(workspace.add(monday(column, 5), day(4)).name, "For a test")
        release(workspace, 4, 1, name)

    merged(tmp_path, lambda: release_own(2, "a.json"), lambda: release_own(3, "b.json"))
    assert "released in different ways" in run("check")[1] and run("export --out c.json")[0] == 1
    assert run(cure)[0] == 0
    loser = next(entry for entry in workspace.state().calendar[day(4)] if not entry.publication)
    workspace.schedule(loser.name, None)
    assert not faults(workspace)
    if cure.startswith("rebuild"):
        assert series.exported(workspace, "c.json", start=day(4)).read_bytes() == Path(cure.split()[1]).read_bytes()


@pytest.mark.parametrize("cure", ["rebuild pack.csv", "import pack.csv"])
def test_a_lost_record_is_noticed_guards_its_days_and_is_rebuilt_from_the_pack(run, workspace, cure):
    release(workspace, 0, 2, "pack.csv")
    record = workspace.state().record
    shutil.rmtree("boards/series/published")
    status, out, _ = run("check")
    assert status == 1 and "record has lost 2 days" in out
    refused = ("swap 2027-01-04 2027-01-06", "trash 2027-01-05", "number 2027-01-04 9", "export --out b.json")
    for command in (*refused, f"export --out b.json --start {day(2)} --release"):
        status, _, errors = run(command)
        assert status == 1 and errors.count("studio rebuild") == 1, command
    assert "2027-01-04 to 2027-01-05: The published record" in run("export --out b.json")[2]
    assert run("approve 2027-01-04")[0] == run(cure)[0] == 0
    assert workspace.state().record == record and not faults(workspace)


def test_a_lost_day_can_be_withdrawn_and_a_copied_file_is_not_taken_for_one(run, workspace):
    release(workspace, 0, 1)
    shutil.copy(workspace.folder / workspace.entries()[0].name, "boards/copy.toml")
    edit(workspace, "copy.toml", "date = 2027-01-04", "")
    edit(workspace, "copy.toml", "# .", "# #")
    shutil.rmtree("boards/series/published")
    assert workspace.state().unrecorded[day(0)].name != "copy.toml"
    assert run("withdraw 2027-01-04")[0] == 0 and not workspace.state().published_dates


def test_check_prints_json_though_the_record_is_damaged(run, workspace):
    release(workspace, 0, 1)
    next(Path("boards/series/published").glob("2027*")).write_text("{")
    status, out, _ = run("check --json")
    [problem] = [each for each in json.loads(out)["problems"] if each["fault"]]
    assert (status, problem["kind"]) == (2, "settings") and "studio rebuild" in problem["text"]


def test_a_record_of_format_1_moves_over_alike_on_two_branches(tmp_path):
    workspace = Workspace(shutil.copytree(FROZEN, tmp_path / "boards"))
    first = workspace.state().record[day(0)]
    merged(tmp_path, lambda: release(workspace, 1, 1, "a.json"), lambda: release(workspace, 4, 1, "b.json"))
    record = workspace.state().record
    assert (sorted(record), record[day(0)]) == ([day(0), day(1), day(4)], first)
    assert not (workspace.folder / "series/published.json").exists()
    shutil.rmtree(workspace.folder / "series/published")
    assert workspace.state().unrecorded.keys() == record.keys()


def test_both_sides_of_a_conflict_in_format_1_count(tmp_path):
    [head, line, tail] = (FROZEN / "series/published.json").read_text().splitlines()
    sides = ["<<<<<<< HEAD", line.replace("01-04", "01-05"), "=======", line.replace("01-04", "01-11"), ">>>>>>> b"]
    (tmp_path / "series").mkdir()
    (tmp_path / "series/published.json").write_text("\n".join([head, f"{line},", *sides, tail]))
    assert list(Workspace(tmp_path).state().sound().record) == [day(0), day(1), day(7)]


def test_a_series_keeps_its_identity_when_renumbered_and_shares_it_with_no_other(workspace, tmp_path):
    identity = workspace.state().series_id
    workspace.configure(first_number=50)
    workspace.trash(workspace.entries()[0].name)
    assert workspace.state().series_id == identity
    assert series.approved(tmp_path / "other", [(monday(4, 5), day(0))]).state().series_id not in ("", identity)
