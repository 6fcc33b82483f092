import datetime as dt
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations, islice, pairwise

import pytest

import studio
from studio.core.errors import Cancelled, InputError, Refused
from studio.core.recipe import Band, Order
from studio.games.beamzag.generator import generating
from studio.workspace import Workspace
from studio.workspace.filling.fill import candidates, fill
from studio.workspace.filling.shortlist import shortlists
from studio.workspace.series.weights import adopt_weights

MONDAY = dt.date(2027, 1, 4)


def day(number):
    return MONDAY + dt.timedelta(number)


@pytest.fixture
def workspace(tmp_path):
    return Workspace.create(tmp_path / "boards")


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(generating, "_BUDGET_PER_MIRROR", 1_000_000)


def contents(workspace):
    return {path.name: path.read_bytes() for path in workspace.folder.glob("*.toml")}


def scores(workspace):
    model, weights = workspace.game.difficulty.model, workspace.settings.weights
    return {e.date: model.score(studio.rate(e.board).metrics, weights) for e in workspace.entries() if e.date}


def assert_sound(workspace, days):
    """Every guarantee, checked afresh from the files."""
    workspace = Workspace(workspace.folder)
    entries, game, settings = workspace.entries(), workspace.game, workspace.settings
    dated = [entry for entry in entries if entry.date]
    assert [entry.date for entry in dated] == [day(number) for number in days]
    assert len({entry.board.identity for entry in entries}) == len(entries)
    assert not any(settings.misfit(entry.board, entry.date) for entry in dated)
    for one, other in combinations(dated, 2):
        assert not one.laid_route or one.laid_route != other.laid_route or (other.date - one.date).days >= 26 * 7
    for (before, low), (after, high) in pairwise(scores(workspace).items()):
        assert low < high or not (after - before).days <= after.weekday() < game.rising_days, after


def add_scoring(workspace, number, low, high):
    recipe = replace(workspace.settings.recipe(day(number)), band=Band(low, high))
    return workspace.add(workspace.game.generator.generate(Order(recipe, "fixed"))[0], day(number))


def retabled(workspace, **changes):
    workspace.configure(week=[replace(recipe, **changes) for recipe in workspace.settings.week])


def test_thirty_weeks_keep_every_guarantee_in_both_directions(workspace):
    workspace.configure(first_date=MONDAY)
    fill(workspace, day(140), 70, seed=1, workers=1, quick=True)
    later = contents(workspace)
    filled = fill(workspace, MONDAY, 210, seed=1, workers=1, quick=True)
    assert ([entry.date for entry in filled.entries], filled.uneven) == ([day(n) for n in range(140)], [])
    assert later.items() <= contents(workspace).items()
    assert_sound(workspace, range(210))
    week = workspace.settings.week
    assert all(week[date.weekday()].band.holds(score) for date, score in scores(workspace).items())
    assert {(entry.status, entry.board.labels.tags) for entry in workspace.entries()} == {("draft", ("generated",))}


def test_the_same_seed_gives_the_same_files_whatever_the_workers(tmp_path):
    folders = [Workspace.create(tmp_path / name) for name in "abc"]
    for workspace, seed, workers in zip(folders, (5, "5", 6), (1, 2, 1), strict=True):
        fill(workspace, day(5), 10, seed, workers=workers)  # parts of three weeks
    assert contents(folders[0]) == contents(folders[1]) != contents(folders[2])


def test_a_fill_finishes_when_its_workers_die(workspace, monkeypatch, tmp_path):
    parent, died = os.getpid(), tmp_path / "died"

    def fatal(week, watch):
        if os.getpid() != parent:
            died.touch()
            os._exit(1)
        return shortlists(week, watch)

    monkeypatch.setattr("studio.workspace.filling.dated.shortlists", fatal)
    fill(workspace, MONDAY, 49, seed=1, workers=2, quick=True)
    assert died.exists()
    assert_sound(workspace, range(49))


def test_a_rejected_board_is_not_generated_again(workspace):
    fill(workspace, MONDAY, 7, seed=1)
    for _ in range(3):
        workspace.reject(workspace.entries()[3].name, "dull")
        assert len(fill(workspace, MONDAY, 7, seed=1).entries) == 1
    assert_sound(workspace, range(7))


@pytest.mark.parametrize(("number", "low", "high"), [(5, 22, 23.5), (2, 21, 22.5), (1, 11, 11.5)])
def test_the_week_rises_round_a_board_far_outside_its_band(workspace, number, low, high):
    workspace.configure(first_date=MONDAY)
    add_scoring(workspace, number, low, high)
    assert fill(workspace, MONDAY, 7, seed=1).uneven == []
    assert_sound(workspace, range(7))


def test_a_week_that_cannot_rise_is_filled_and_reported(workspace, impatient):
    hard, _ = workspace.game.generator.generate(Order(workspace.settings.week[5], "hard"))
    workspace.add(hard, MONDAY)
    filled = fill(workspace, MONDAY, 14, seed=1)
    assert (len(filled.entries), [week.date for week in filled.uneven]) == (13, [MONDAY])
    assert "Tuesday" in filled.uneven[0].text
    rest = [scores(workspace)[day(number)] for number in range(1, 6)]
    assert rest == sorted(rest)


def test_the_week_rises_when_every_day_has_the_same_recipe(workspace):
    retabled(workspace, size=(6, 7), options={"mirrors": 4, "lasers": 1}, band=Band(0, 100))
    assert fill(workspace, MONDAY, 7, seed=1).uneven == []
    assert_sound(workspace, range(7))


def test_the_week_rises_under_adopted_weights(workspace):
    adopt_weights(workspace, {"tries": 1, "turns_away": 3}, bands=[Band(0, 100)] * 7)
    assert fill(workspace, MONDAY, 14, seed=1).uneven == []
    assert_sound(workspace, range(14))


def test_an_impossible_day_is_named_and_the_days_before_it_are_kept(workspace, impatient):
    week = list(workspace.settings.week)
    week[2] = replace(week[2], band=Band(900, 1000))
    workspace.configure(week=week)
    with pytest.raises(Refused, match=r"Wednesday 2027-01-06.*band of 900 to 1000.*Kept the 2 boards"):
        fill(workspace, MONDAY, 365, seed=1)
    assert_sound(workspace, range(2))


def test_a_broken_file_keeps_its_date(workspace):
    (workspace.folder / "broken.toml").write_text("date = 2027-01-05\ngrid = ")
    assert [entry.date for entry in fill(workspace, MONDAY, 3, seed=1).entries] == [day(0), day(2)]


def test_cancelling_keeps_what_is_finished(workspace):
    watch = studio.Watch(lambda progress: progress.share and watch.cancel())
    with pytest.raises(Cancelled, match="Kept the"):
        fill(workspace, MONDAY, 3650, seed=1, watch=watch, workers=1)
    assert 0 < len(workspace.entries()) < 3650
    assert_sound(workspace, range(len(workspace.entries())))


def test_two_runs_at_once_book_each_date_once(workspace):
    workspace.configure(first_date=MONDAY)
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda n: fill(Workspace(workspace.folder), day(3 * n), 21, seed=n, quick=True), (0, 1)))
    assert sum(len(run.entries) for run in runs) == 24
    assert_sound(workspace, range(24))


def test_a_killed_run_is_finished_by_the_next(workspace):
    arguments = ["generate", "--start", str(MONDAY), "--days", "3650", "--seed", "1", "--workers", "1"]
    with subprocess.Popen([sys.executable, "-m", "studio", *arguments, "--boards", workspace.folder]) as process:
        while not workspace.entries() and process.poll() is None:
            time.sleep(0.05)
        assert process.poll() is None
        process.kill()
    days = len(workspace.entries()) + 10
    assert len(fill(workspace, MONDAY, days, seed=1).entries) == 10 < days
    assert_sound(workspace, range(days))


@pytest.mark.parametrize(
    ("start", "days", "named"), [(MONDAY, 0, "1 to 36,600"), (MONDAY, 10**9, "1 to 36,600"), (dt.date.max, 2, "year")]
)
def test_a_range_past_the_limits_is_bad_input(workspace, start, days, named):
    with pytest.raises(InputError, match=named):
        fill(workspace, start, days)


def test_candidates_differ_and_fit_between_their_neighbours(workspace):
    fill(workspace, MONDAY, 7, seed=1)
    before, known = contents(workspace), scores(workspace)
    found = list(islice(candidates(workspace, day(3), seed=2), 4))
    routes = {workspace.game.rules.route(board) for board in [c.board for c in found] + [workspace.entries()[3].board]}
    assert len(routes) == 5
    assert all(known[day(2)] < candidate.score < known[day(4)] for candidate in found)
    assert contents(workspace) == before


def test_a_game_without_routes_is_filled_too(tmp_path):
    workspace = Workspace.create(tmp_path / "boards", "reflection")
    assert fill(workspace, MONDAY, 4, seed=1).uneven == []
    assert_sound(workspace, range(4))
