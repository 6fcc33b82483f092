import json
import shutil
from dataclasses import replace
from itertools import count

import pytest

import studio
from studio.core.board import Labels
from studio.core.errors import Cancelled, Refused
from studio.core.recipe import Band
from studio.core.symmetry import TURN_RIGHT
from studio.workspace import Status, Workspace, facts
from studio.workspace.health import health
from studio.workspace.review.approval import approve_all, checks
from studio.workspace.search.repeats import seen_before
from tests.packs.series import run
from tests.workspace.samples import EXAMPLE, day, edit, monday, two_mondays


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        (monday().painted((2, 3), "."), "more than one answer"),
        (monday().painted((1, 2), "#"), "no answer"),
        (replace(monday(), tray=3), "shortcut"),
        (monday().painted((1, 3), "/"), "intended mirrors are not the answer"),
        (EXAMPLE, "does not fit a Monday: a grid of 4×4, not 5×5; 3 mirrors, not 2"),
    ],
    ids=range(5),
)
def test_an_unfit_board_is_refused_with_the_reason(tmp_path, board, cause):
    workspace = Workspace(tmp_path)
    entry = workspace.add(board, day(0))
    with pytest.raises(Refused, match=cause):
        workspace.approve(entry.name)
    assert workspace.entries() == (entry,)
    assert any(cause in problem.text for problem in checks(workspace, entry).failures)


def test_an_exception_excuses_the_weekday_and_nothing_else(tmp_path):
    workspace = Workspace(tmp_path)
    approved = workspace.approve(workspace.add(EXAMPLE, day(0)).name, "Holiday")
    assert (approved.status, approved.exception) == (Status.APPROVED, "Holiday")
    with pytest.raises(Refused, match="more than one"):
        workspace.approve(workspace.add(EXAMPLE.painted((4, 3), "."), day(1)).name, "Holiday")


def test_bands_and_routes_only_warn(tmp_path):
    workspace, first, _ = two_mondays(tmp_path)
    workspace.configure(week=[replace(recipe, band=Band(900, 999)) for recipe in workspace.settings.week])
    workspace.add(monday(wall=2), day(14))
    assert {problem.kind for problem in checks(workspace, first).warnings} == {"band", "route"}
    assert workspace.approve(first.name).status is Status.APPROVED


def test_of_two_boards_alike_or_on_one_date_only_the_first_is_approved(tmp_path):
    workspace, first, second = two_mondays(tmp_path)
    workspace.add(first.board.transformed(TURN_RIGHT), day(14))
    (tmp_path / "merged.toml").write_text(f"date = {day(7)}\n{studio.dumps(monday(4))}")
    outcomes = approve_all(workspace, workspace.entries())
    assert [outcome.entry.approved for outcome in outcomes] == [True, True, False, False]
    assert second.name in outcomes[2].failures[0] and f"repeats {first.name}" in outcomes[3].failures[0]


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [
        ("# .", "# #", "lapsed"),
        ("\\", "/", "lapsed"),
        ("right 3", "right 4", "lapsed"),
        ("2027-01-04", "2027-01-05", "lapsed"),
        ("approval =", "# approval =", "lapsed"),
        ("2027-01-04", "2027-01-18", "approved"),
        ("grid", "title = 'New'\nGrid", "approved"),
    ],
)
def test_approval_follows_the_puzzle_and_its_weekday(tmp_path, old, new, status):
    workspace, first, _ = two_mondays(tmp_path)
    workspace.approve(first.name)
    edit(workspace, first.name, old, new)
    assert workspace.entry(first.name).status == status
    edit(workspace, first.name, new, old)
    assert workspace.entry(first.name).status is Status.APPROVED


def test_an_approved_board_from_the_pool_must_fit_its_day_and_then_outlasts_the_table(tmp_path):
    workspace = Workspace(tmp_path)
    name = workspace.approve(workspace.add(monday()).name).name
    assert workspace.schedule(name, day(1)).status is Status.LAPSED
    assert workspace.schedule(name, day(7)).status is Status.APPROVED
    workspace.configure(week=[workspace.settings.week[5]] * 7)
    assert workspace.entry(name).status is Status.APPROVED


def test_a_board_that_changed_after_it_was_looked_at_is_not_approved(tmp_path):
    workspace, first, _ = two_mondays(tmp_path)
    workspace.save(first, monday(4))
    [outcome] = approve_all(workspace, [first])
    assert "changed meanwhile" in outcome.failures[0] and not workspace.entry(first.name).approved


def test_a_cancelled_run_approves_nothing(tmp_path):
    workspace, *entries = two_mondays(tmp_path)
    (watch := studio.Watch()).cancel()
    with pytest.raises(Cancelled):
        approve_all(workspace, entries, watch=watch)
    with pytest.raises(Cancelled):
        facts.facts_of(workspace, watch=watch)
    assert workspace.entries() == tuple(entries) and facts.facts_of(workspace, compute=False) == {}


def test_the_cache_is_used_survives_damage_and_is_not_trusted_for_approval(tmp_path):
    workspace, first, _ = two_mondays(tmp_path / "a")
    bad = workspace.add(monday().painted((2, 3), "."))
    known = facts.facts_of(workspace)
    assert known[first.name].score == pytest.approx(studio.rate(first.board).score)
    assert (known[first.name].answer, known[bad.name].verdict) == (first.board.answer, "multiple")
    copy = Workspace(shutil.copytree(workspace.folder, tmp_path / "b"))
    [cache] = (copy.folder / ".cache").glob("facts-*")
    lie = json.dumps(
        [bad.board.fingerprint, *known[first.name][:4], [*known[first.name].motifs], known[first.name].pattern, 0]
    )
    cache.write_bytes(b'\xff[\n[1]\n["x", "unique", [], null, {"a": 1}]' + cache.read_bytes() + f"\n{lie}".encode())
    assert facts.facts_of(copy, compute=False) == {**known, bad.name: known[first.name]}
    with pytest.raises(Refused, match="more than one"):
        copy.approve(bad.name)


def test_seen_before_finds_a_turned_board_and_the_route_of_one_with_no_mirrors_laid(tmp_path):
    workspace, first, _ = two_mondays(tmp_path)
    bare = workspace.add(monday(wall=2).puzzle.labelled(Labels("Bare")))
    found = seen_before(workspace, first.board.transformed(TURN_RIGHT))
    assert [(sighting.entry, sighting.same_board) for sighting in found] == [(first, True), (bare, False)]
    assert [s.text for s in seen_before(workspace, first.board, besides=first.name)] == [
        "The same route as “Bare” (draft)."
    ]
    assert seen_before(workspace, monday(5)) == []


def test_a_guess_warns_unless_its_weekday_allows_one_and_never_blocks(tmp_path, capsys):
    workspace, first, _ = two_mondays(tmp_path)
    rating = studio.rate(first.board)
    facts.remember(workspace, [(first.board, replace(rating, metrics={**rating.metrics, "guesses": 1}))])
    assert "guess" in {problem.kind for problem in checks(workspace, first).warnings}
    status, _, errors = run(capsys, f"approve {first.name} --boards {tmp_path}")
    assert status == 0 and "needs a guess" in errors
    workspace.configure(week=[replace(recipe, guessing=True) for recipe in workspace.settings.week])
    assert "guess" not in {problem.kind for problem in checks(workspace, workspace.entry(first.name)).warnings}


@pytest.mark.parametrize(("seconds_used", "remembered"), [(100, True), (0, False)])
def test_a_board_that_ran_out_of_time_is_mentioned_and_not_waited_for_again(
    tmp_path, monkeypatch, seconds_used, remembered
):
    workspace, *_ = two_mondays(tmp_path / "a")
    monkeypatch.setattr(facts, "compute_facts", lambda *_: facts.Facts(studio.Verdict.UNKNOWN))
    monkeypatch.setattr(facts.time, "thread_time", count(0, seconds_used).__next__)
    assert [problem.kind for problem in health(workspace, day(0)).problems if not problem.fault] == ["slow"] * 2
    copy = Workspace(shutil.copytree(workspace.folder, tmp_path / "b"))
    assert bool(facts.facts_of(copy, compute=False)) is remembered


def test_reworded_hints_are_kept_in_the_file_and_lapse_nothing(tmp_path):
    workspace, first, _ = two_mondays(tmp_path)
    labels = Labels(hints=((1, 3, 'The "gem" is\nbelow \\'), (3, 3, "Now leave")))
    assert workspace.save(workspace.approve(first.name), first.board.labelled(labels)).approved
    assert studio.load(tmp_path / first.name).labels == labels
    edit(workspace, first.name, "row = 3", "row = 1")
    assert "row 1, column 3 has a hint already" in workspace.entry(first.name).fault
