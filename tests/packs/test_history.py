"""A past that went out from elsewhere comes in just as it was."""

import json
import re
from pathlib import Path

import pytest

import studio
from studio.core.symmetry import FLIP_SIDEWAYS
from studio.files.boards import puzzle_values
from studio.workspace import Status, Workspace
from tests.packs.series import FROZEN, small_series
from tests.workspace.samples import contents, day, monday

SHORTCUT = studio.loads(studio.dumps(monday(4).puzzle).replace("mirrors = 2", "mirrors = 3"))
# The game skipped day 3, and did not skip a number for it.
PAST = [
    (0, 100, monday(2)),
    (1, 101, SHORTCUT),
    (2, 102, monday(2)),
    (4, 103, monday(2).transformed(FLIP_SIDEWAYS)),
    (5, 104, monday(3, 2)),
]


def write_history(days, **more):
    values = [{"date": str(day(n)), "number": number, "board": puzzle_values(b), **more} for n, number, b in days]
    Path("past.json").write_text(json.dumps({"days": values}))


@pytest.fixture
def imported(run, set_today):
    set_today(day(6))
    write_history(PAST)
    return run("import past.json --published")


def test_every_day_is_published_and_its_flaws_are_listed_once(run, imported):
    status, out, errors = imported
    assert status == 0 and out.startswith("Took 5 days as published") and f"{day(6)} is number 105" in out
    assert [errors.count(words) for words in ("shortcut", f"rerun of {day(0)}", "gap", "does not fit")] == [1, 2, 1, 4]
    workspace = Workspace("boards")
    found = [(e.date, workspace.number(e.date), e.board.fingerprint, e.status) for e in workspace.entries()]
    assert found == [(day(n), number, board.fingerprint, Status.PUBLISHED) for n, number, board in PAST]
    before = contents(workspace.folder)
    assert run("import past.json --published")[::2] == (0, "") and contents(workspace.folder) == before
    assert json.loads(run("check --json")[1])["problems"] == []
    assert run(f"number {day(0)} 1")[0] == run(f"trash {day(2)}")[0] == 1
    assert len(studio.table("boards")) == 5


def test_the_series_carries_on_and_check_fails_only_for_what_is_to_come(run, imported):
    workspace = Workspace("boards")
    workspace.approve(workspace.add(monday(4, 3), day(7)))
    assert f"Fault: There is a gap: no board on {day(6)}." in run("check")[1]
    workspace.approve(workspace.add(monday(4, 2), day(6)), "For a test")
    assert run("check")[0] == run("export --out next.json")[0] == 0
    assert [each["number"] for each in json.loads(Path("next.json").read_text())["days"]] == [105, 106]
    workspace.add(monday(3, 2), day(8))
    status, out, _ = run("check")
    assert status == 1 and out.count("Fault") == 1 and "repeats" in out


def test_it_takes_over_boards_that_are_here_and_moves_others_out_of_the_way(run, tmp_path, set_today):
    set_today(day(6))
    workspace = small_series(tmp_path / "boards", 2)  # its first board is the history's first
    first, second = workspace.entries()
    spare, coming = workspace.add(SHORTCUT), workspace.add(monday(4, 4), day(7))
    write_history(PAST)
    status, _, errors = run("import past.json --published")
    assert status == 0 and f"{second.name} was on {day(1)}" in errors and "was number 7 before" in errors
    dates = [workspace.entry(entry).date for entry in (first, second, spare, coming)]
    assert dates == [day(0), None, day(1), day(7)] and len(workspace.entries()) == 7 and workspace.number(day(7)) == 106


def test_an_older_and_a_newer_batch_keep_every_number(run, imported):
    write_history([(-9, 0, monday(4, 4)), (7, 200, monday(4, 5))])
    assert "Its number, 200, does not follow 104" in run("import past.json --published")[2]
    state = Workspace("boards").state()
    assert [state.number(day(n)) for n in (-9, 0, 4, 5, 7, 8)] == [0, 100, 103, 104, 200, 201] and not state.renumbered


@pytest.mark.parametrize(
    ("days", "status", "words"),
    [
        ([(5, 104, monday(4, 4)), (6, 105, monday(4, 5))], 1, "published with another board"),
        ([(5, 7, monday(3, 2))], 1, "published as number 104"),
        ([(6, 105, monday(4, 4)), (6, 105, monday(4, 5))], 2, "two different days"),
    ],
)
def test_a_history_that_contradicts_changes_nothing(run, imported, days, status, words):
    before = contents(Path("boards"))
    write_history(days)
    found, _, errors = run("import past.json --published")
    assert (found, contents(Path("boards"))) == (status, before) and words in errors


def test_a_wrong_answer_is_listed_and_never_laid(run):
    write_history(PAST[:2], answer=[[99, 1, "/"]])
    assert "The pack's answer is not the board's answer" in run("import past.json --published")[2]
    assert [entry.board.answer for entry in Workspace("boards").entries()] == [monday(2).answer, ()]


def test_a_studio_pack_of_the_other_game_keeps_its_difficulties(run):
    studio.import_pack(FROZEN / "reflection.json", "boards", published=True)
    given = [each["difficulty"] for each in json.loads((FROZEN / "reflection.json").read_text())["days"]]
    assert [entry.publication.difficulty for entry in Workspace("boards").entries()] == given


@pytest.mark.parametrize("today", [1, 5])
def test_a_flawed_day_that_players_have_had_stays_on_the_page_and_out_of_other_packs(run, set_today, today):
    set_today(day(today))
    write_history([each for each in PAST if each[0] <= today])
    run("import past.json --published")
    status, _, errors = run("export --out page.html")
    assert status == 0 and "lacks" not in errors
    data = json.loads(re.search(r'>(\{"game".*?)</script>', Path("page.html").read_text(encoding="utf-8"))[1])
    [flawed] = [each for each in data["days"] if each["date"] == str(day(1))]
    play = studio.Play(SHORTCUT)
    for row, column, glyph in (hint["piece"] for hint in flawed["hints"]):
        for _ in range(1 if glyph == "/" else 2):
            play.tap(row, column)
    assert play.won and all(hint["frames"] for hint in flawed["hints"])
    assert "shortcut" in run(f"export --out pack.json --start {day(1)} --days 1")[2]
