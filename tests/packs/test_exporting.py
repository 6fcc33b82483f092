"""What an export refuses, and what it promises of numbers, bytes and releases."""

import datetime as dt
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import studio
from studio.core.errors import Cancelled
from studio.core.symmetry import FLIP_SIDEWAYS
from studio.core.verdict import Solution, Verdict
from studio.files.boards import file_text
from studio.files.filing import Filing
from studio.games import GAMES
from studio.packs.exporting import export
from studio.packs.formats import FORMATS
from studio.packs.pack import Options
from studio.workspace import Status, Workspace
from studio.workspace.entry import approval_of
from studio.workspace.series.weights import adopt_weights
from tests.packs.series import approved, exported, small_boards, small_series
from tests.workspace.samples import EXAMPLE, contents, day, edit, monday, typed_in

ROOT = Path(__file__).parents[2]
BEAMZAG = GAMES["beamzag"]


def days_of(path):
    return json.loads(Path(path).read_text())["days"]


def forge(workspace, board, date):
    """An approval typed into a file, which no check has seen."""
    filing = Filing(date, "approved", approval_of(board, date))
    (workspace.folder / f"forged-{date}.toml").write_text(file_text(board, filing))


def test_the_worked_example_is_the_pack_of_the_interface(tmp_path):
    workspace = approved(tmp_path / "boards", [(EXAMPLE.puzzle, day(0))])
    beams, grid = [{"laser": "left 2", "socket": "bottom 1"}], ["....", ".*..", "..*.", "..#."]
    assert json.loads(exported(workspace, "pack.json").read_text()) == {
        "format": 1,
        "days": [
            {
                "date": "2027-01-04",
                "number": 1,
                "board": {"game": "beamzag", "mirrors": 3, "beams": beams, "grid": grid},
                "answer": [[2, 4, "\\"], [3, 1, "/"], [3, 4, "/"]],
                "par": 4,
                "difficulty": studio.rate(EXAMPLE).score,
            }
        ],
    }


def test_a_refusal_lists_every_day_in_the_way_and_leaves_the_old_file(run, workspace):
    names = [entry.name for entry in workspace.entries()]
    edit(workspace, names[1], ". . * . .", "# . * . .")
    edit(workspace, names[2], "mirrors = 2", "mirrors = two")
    workspace.add(monday(2, 4), day(7))
    forge(workspace, workspace.entry(names[3]).board.transformed(FLIP_SIDEWAYS), day(8))
    forge(workspace, EXAMPLE.painted((4, 3), "."), day(9))
    forge(workspace, monday(3, 5), day(4))
    Path("pack.json").write_text("old")
    status, out, errors = run("export --out pack.json")
    assert (status, out, Path("pack.json").read_text()) == (1, "", "old")
    listed = dict(line.split(": ", 1) for line in errors.splitlines() if line.startswith("2027"))
    causes = ["lapsed", "cannot be read", "repeats", "share the date", "gap", "gap", "draft", "repeats", "It has"]
    assert list(listed) == [str(day(offset)) for offset in range(1, 10)]
    assert all(cause in text for cause, text in zip(causes, listed.values(), strict=True)), listed
    assert run("export --out other.json --days 1")[0] == 0


def test_a_repeat_of_an_approved_day_outside_the_run_blocks_but_a_draft_does_not(run, workspace):
    twin = workspace.entries()[0].board.transformed(FLIP_SIDEWAYS)
    workspace.add(twin, day(30))
    assert run("export --out a.json --days 5")[0] == 0
    forge(workspace, twin, day(40))
    assert "2027-01-04: " in run("export --out a.json --days 5")[2]


@pytest.mark.parametrize(
    "second",
    [Solution(Verdict.MULTIPLE, 2, True, ((), ())), Solution(Verdict.UNIQUE, 1, True, (((1, 1, "/"),),))],
)
def test_solvers_that_disagree_refuse_the_export(run, workspace, monkeypatch, second):
    monkeypatch.setattr(BEAMZAG.solver, "recount", lambda *_: second)
    status, _, errors = run("export --out pack.json")
    assert (status, errors.count("solvers disagree"), Path("pack.json").exists()) == (1, 5, False)


def test_a_board_past_the_time_limit_is_refused_by_name(run, workspace):
    status, _, errors = run("export --out pack.json --days 1 --seconds 0")
    assert status == 1 and workspace.entries()[0].name in errors and "--seconds" in errors


@pytest.mark.parametrize("extension", FORMATS)
def test_a_cancel_writes_nothing(workspace, tmp_path, extension):
    reports = []
    watch = studio.Watch(lambda progress: (reports.append(progress), watch.cancel()))
    with pytest.raises(Cancelled):
        export(workspace, tmp_path / f"a{extension}", None, None, Options(release=True), watch)
    assert "2027-01-04" in reports[0].text and not list(tmp_path.glob("a.*")) and not workspace.state().record


def test_numbers_belong_to_the_date_across_a_leap_day(tmp_path):
    dates = [dt.date(2028, 2, 27) + dt.timedelta(offset) for offset in range(4)]
    workspace = approved(tmp_path / "boards", list(zip(small_boards(4), dates, strict=True)))
    workspace.configure(first_date="2028-02-01", first_number=500)
    days = days_of(exported(workspace, "a.json", start="2028-02-29"))
    assert [(each["date"], each["number"]) for each in days] == [("2028-02-29", 528), ("2028-03-01", 529)]


def test_every_format_has_the_same_bytes_in_another_process_and_time_zone(tmp_path):
    workspace = small_series(tmp_path / "boards", 2, first=68)  # 14 March 2027 is a clock change in America
    script = (
        f"import studio\nfor kind in {list(FORMATS)}: studio.export('there' + kind, 'boards', playtest=kind == '.html')"
    )
    elsewhere = os.environ | {"TZ": "America/Anchorage", "PYTHONHASHSEED": "7", "PYTHONPATH": str(ROOT)}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=elsewhere, check=True)
    for kind in FORMATS:
        assert (
            exported(workspace, f"here{kind}", playtest=kind == ".html").read_bytes()
            == (tmp_path / f"there{kind}").read_bytes()
        ), kind


def test_a_release_fixes_its_days_and_their_difficulty(run, workspace):
    assert run("export --out first.json --days 2 --release")[1].startswith("Released 2 days")
    assert [entry.status for entry in workspace.entries()][1:3] == [Status.PUBLISHED, Status.APPROVED]
    before = days_of(exported(workspace, "before.json"))
    adopt_weights(workspace, {name: 2 * weight for name, weight in BEAMZAG.difficulty.model.weights.items()})
    after = days_of(exported(workspace, "after.json"))
    assert after[:2] == before[:2] and after[2]["difficulty"] == 2 * before[2]["difficulty"]

    edit(workspace, "series/settings.toml", "first_number = 1", "first_number = 9")
    assert "renumber" in run("export --out a.json --start 2027-01-07")[2]
    edit(workspace, "series/settings.toml", "first_number = 9", "first_number = 1")
    (workspace.folder / workspace.entries()[0].name).unlink()
    assert "2027-01-04: " in run("export --out a.json")[2]


def test_a_pack_that_cannot_be_written_releases_nothing(run, workspace):
    Path("taken.json").mkdir()
    status, _, errors = run("export --out taken.json --release")
    assert status == 2 and "taken.json" in errors and not workspace.state().record


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and kill -9")
def test_after_a_kill_at_any_step_the_old_or_new_pack_stands_and_the_command_finishes(tmp_path, run, monkeypatch):
    small_series(tmp_path / "before" / "boards", 2)
    Path("before/pack.json").touch()
    command = "export --out pack.json --release"
    killing = [sys.executable, "-m", "tests.workspace.killing", tmp_path / "before", *command.split()]
    subprocess.run(killing, cwd=ROOT, check=True)
    whole, copies = Path("whole/pack.json").read_text(), sorted(tmp_path.glob("killed-*"))
    assert len(copies) >= 3
    for copy in copies:
        monkeypatch.chdir(copy)
        released = bool(Workspace("boards").state().record)
        assert Path("pack.json").read_text() in ({whole} if released else {"", whole})
        assert run(command)[0] == 0 and Path("pack.json").read_text() == whole
        assert contents(copy / "boards") == contents(tmp_path / "whole" / "boards")


def test_a_playtest_takes_drafts_and_passes_over_gaps_but_still_proves(run, workspace):
    workspace.add(monday(2, 4), day(9))
    assert run("export --out a.html --days 10")[0] == 1
    assert run("export --out a.html --playtest")[1].startswith("Exported 6 days")
    workspace.add(EXAMPLE.painted((4, 3), "."), day(10))
    assert run("export --out a.html --playtest")[0] == 1


def test_a_file_too_broken_to_have_a_date_is_warned_of(run, workspace):
    (workspace.folder / "mystery.toml").write_text("?")
    status, _, errors = run("export --out a.json")
    assert status == 0 and "mystery.toml" in errors


@pytest.mark.parametrize(
    ("flags", "status", "words"),
    [
        ("--out a.txt", 2, ".json, .csv"),
        ("--out a.json --days 0", 2, "1 to 5,000"),
        ("--out a.json --days 99999999999", 2, "1 to 5,000"),
        ("--out a.json --start 01/02/2027", 2, "ambiguous"),
        ("--out a.json --start 2030-01-01", 1, "the last is on 2027-01-08"),
        ("--out a.json --playtest", 2, ".html"),
        ("--out a.html --playtest --release", 2, "cannot be released"),
        ("--out a.pdf --paper leter", 2, '"letter"'),
        ("--out a.json --seconds -1", 2, "--seconds"),
        ("--out boards/series/published.json", 2, "own records"),
        ("--out a.json --boards .", 1, "nothing to export"),
    ],
)
def test_a_request_that_makes_no_sense_is_explained(run, workspace, flags, status, words):
    found, _, errors = run(f"export {flags}")
    assert found == status and words in errors and not list(Path().glob("a.*"))


@pytest.mark.parametrize("turn", [False, True])
def test_a_published_board_cannot_go_out_again_once_its_file_has_left_its_day(run, tmp_path, turn):
    workspace = approved(tmp_path / "boards", [(monday(), day(0))])
    exported(workspace, "first.json", release=True)
    (workspace.folder / workspace.entries()[0].name).unlink()
    forge(workspace, monday().transformed(FLIP_SIDEWAYS) if turn else monday(), day(7))
    for command in (f"export --out next.json --start {day(7)}", f"approve {day(7)}"):
        status, _, error = run(command)
        assert status == 1
        assert "repeats the board published on 2027-01-04" in error
    assert run(f"withdraw {day(0)}")[0] == run(f"export --out next.json --start {day(7)}")[0] == 0


def test_a_slip_in_the_last_date_does_not_shorten_the_pack(run, workspace):
    (workspace.folder / "notes.toml").write_text("no board, and on no day")
    assert run("export --out pack.json")[0] == 0
    edit(workspace, workspace.entries()[4].name, "2027-01-08", "2027-18-01")
    status, _, error = run("export --out pack.json")
    assert (status, len(days_of("pack.json"))) == (1, 5)
    assert "this is not a date" in error
    assert run("export --out pack.json --start 2027-01-04 --days 4")[0] == 0


def test_an_export_is_refused_and_a_preview_warns_when_an_earlier_draft_has_shifted_the_numbers(run, workspace):
    typed_in(workspace, EXAMPLE, day(-2))
    assert run("export --out pack.json --start 2027-01-04")[0] == 1
    status, _, error = run("export --out pack.json --start 2027-01-04 --preview")
    assert status == 0
    assert "2027-01-04 is number 3, not 1" in error


def test_a_workspace_can_be_given_for_its_folder(workspace, tmp_path):
    assert len(days_of(studio.export(tmp_path / "pack.json", workspace))) == 5


def test_a_pack_cannot_be_taken_for_the_journal(run, workspace):
    assert (run("export --out boards/.journal.json")[0], run("check")[0]) == (2, 0)


@pytest.mark.parametrize("game", GAMES)
def test_the_cache_changes_no_byte(run, game):
    run(f"generate --start 2027-01-04 --days 5 --seed 2 --game {game}")
    run("approve --all")
    run("export --out cached.json")
    shutil.copytree("boards", "clone", ignore=shutil.ignore_patterns(".cache"))
    run("export --out fresh.json --boards clone")
    assert Path("cached.json").read_bytes() == Path("fresh.json").read_bytes()


def test_verify_finds_one_answer_missing_among_the_rest(run, workspace):
    days = days_of(exported(workspace, "pack.json"))
    del days[1]["answer"]
    Path("pack.json").write_text(json.dumps({"format": 1, "days": days}))
    assert run("verify pack.json")[:2] == (1, "2027-01-05: Its answer is missing from the pack.\n")


def test_a_comment_that_cannot_be_read_stops_an_export(run, workspace):
    Path("boards/series/activity/bad.json").write_text("<<<<<<< HEAD")
    status, _, errors = run("export --out a.json")
    assert status == 1 and "bad.json" in errors and run("export --out a.html --playtest")[0] == 0
