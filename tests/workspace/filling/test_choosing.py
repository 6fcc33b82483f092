"""Interest, contrast and themes."""

import datetime as dt
from dataclasses import replace
from itertools import islice
from statistics import mean

import pytest

import studio
from studio.core.errors import Refused
from studio.core.symmetry import PATTERNS
from studio.core.watch import Watch
from studio.workspace import Workspace
from studio.workspace.filling.choosing import Neighbours, choose
from studio.workspace.filling.fill import candidates, fill
from studio.workspace.filling.orders import Theme
from studio.workspace.filling.shortlist import Shortlists
from studio.workspace.filling.stream import stream
from studio.workspace.filling.week import Week

MONDAY = dt.date(2027, 1, 4)
WEDNESDAY = MONDAY + dt.timedelta(2)


@pytest.fixture
def workspace(tmp_path):
    return Workspace.create(tmp_path / "boards")


def test_chosen_boards_are_more_interesting_than_the_first_that_fit(tmp_path):
    def interest(quick):
        workspaces = {seed: Workspace.create(tmp_path / f"{quick}-{seed}") for seed in range(4)}
        weeks = [fill(each, MONDAY, 7, seed=seed, workers=1, quick=quick) for seed, each in workspaces.items()]
        return mean(studio.rate(entry.board).interest for week in weeks for entry in week.entries)

    assert interest(False) > interest(True) + 0.3


@pytest.mark.parametrize("weeks_ago", [1, 40])
def test_a_weekday_s_only_turn_pattern_loses_to_a_slightly_duller_board(workspace, weeks_ago):
    pattern, made = workspace.game.rules.pattern, list(islice(stream(None, None, "wed", {}, Theme(), 1, Watch()), 12))
    last, alike = next((a, b) for a in made for b in made if a is not b and pattern(a.board) == pattern(b.board))
    other = next(each for each in made if pattern(each.board) != pattern(last.board))
    shortlist = [
        each._replace(rating=replace(each.rating, metrics={**each.rating.metrics, "interest": interest}))
        for each, interest in ((alike, 7), (other, 6))
    ]

    def chosen():
        orders = tuple(Theme().order(row, "", None) for row in workspace.settings.week)
        neighbours = Neighbours(workspace, workspace.state(), [WEDNESDAY], Watch())
        [pick] = choose(Week("beamzag", orders, MONDAY, {}, (2,)), Shortlists([shortlist]), neighbours, Watch()).picks
        return pick.candidate.board

    assert chosen() == alike.board
    workspace.add(last.board, WEDNESDAY - dt.timedelta(weeks=weeks_ago))
    assert chosen() == other.board


def test_a_day_too_small_for_the_theme_gets_an_ordinary_board_and_is_reported(workspace):
    filled = fill(workspace, MONDAY, 4, seed=1, theme=Theme(rung="backwards"), quick=True)
    themed = [entry for entry in filled.entries if entry.date not in filled.off_theme]
    assert len(filled.entries) == 4 > len(themed) > 1
    assert all(studio.rate(entry.board).metrics["steps_backwards"] for entry in themed)
    assert filled.warnings[0].startswith("Monday 2027-01-04") and "ordinary board" in filled.warnings[0]
    with pytest.raises(Refused, match="No board for a Monday"):
        next(candidates(workspace, MONDAY, theme=Theme(rung="order")))


def test_a_motif_and_a_symmetry_reach_every_board(workspace):
    theme = Theme(motif="blocked_way", symmetry="half-turn")
    for entry in fill(workspace, WEDNESDAY, 2, seed=1, theme=theme).entries:
        walls = set(entry.board.holding("#"))
        assert "blocked_way" in studio.rate(entry.board).motifs
        assert {PATTERNS["half-turn"].cell(entry.board.size, wall) for wall in walls} == walls != set()
