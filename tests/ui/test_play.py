"""A play's active time and its log, with no widget."""

import datetime as dt

import pytest

from studio.beamzag.lessons import WORKED_EXAMPLE
from studio.core.board import Labels
from studio.core.move import Move
from studio.games import GAMES
from studio.ui.play.attempt import LONGEST_THOUGHT, Attempt
from studio.ui.play.sitting import Sitting
from studio.workspace import Workspace
from studio.workspace.plays import read_plays
from tests.match.playing import Clock

IN_PAR = [Move("tap", *cell) for cell in ((2, 4), (2, 4), (3, 4), (3, 1))]
TODAY = dt.date(2031, 1, 6)


@pytest.fixture
def workspace(tmp_path):
    return Workspace.create(tmp_path / "boards")


@pytest.fixture
def sitting(workspace):
    return Sitting(workspace, set())


def logged(workspace):
    return sorted((log.outcome, log.taps, log.tester, log.own) for log in read_plays(workspace).logs)


def test_only_time_at_the_board_counts():
    attempt = Attempt(WORKED_EXAMPLE, clock=(clock := Clock()))
    for present, seconds in ((True, 4), (False, 1000), (True, 6)):
        attempt.attend(present)
        clock.now += seconds
    attempt.move(IN_PAR[0])
    assert attempt.seconds == 10
    clock.now += 5000
    for move in IN_PAR[1:]:
        attempt.move(move)
    clock.now += 77
    attempt.attend(True)
    assert attempt.play.flawless and attempt.log("").seconds == 10 + LONGEST_THOUGHT


def test_a_play_is_logged_once_however_often_it_is_left(workspace, sitting):
    sitting.take_up(WORKED_EXAMPLE, None)
    sitting.step_away()
    assert logged(workspace) == []
    sitting.move(IN_PAR[0])
    sitting.step_away()
    assert logged(workspace) == [("unfinished", 1, "", False)]
    sitting.take_up(WORKED_EXAMPLE, None)
    for move in IN_PAR[1:]:
        sitting.move(move)
    sitting.sign("T1")
    assert logged(workspace) == [("won", 4, "T1", False)]


def test_the_author_and_a_second_go_are_marked(workspace, sitting):
    sitting.take_up(WORKED_EXAMPLE, None)
    sitting.give_up()
    sitting.take_up(WORKED_EXAMPLE, None)
    sitting.give_up()
    sitting.take_up(WORKED_EXAMPLE.painted((1, 1), "#").labelled(Labels(author="The Author")), None)
    sitting.sign("the author")
    sitting.move(IN_PAR[0])
    sitting.give_up()
    assert logged(workspace) == [
        ("gave up", 0, "", False),
        ("gave up", 0, "", True),
        ("gave up", 1, "the author", True),
    ]


def test_the_tutorial_is_not_logged_and_the_board_waits(workspace, sitting):
    sitting.take_up(WORKED_EXAMPLE.painted((1, 1), "#"), None)
    sitting.move(IN_PAR[0])
    sitting.study(0)
    for move in IN_PAR:
        sitting.move(move)
    assert sitting.attempt.play.won
    sitting.study(None)
    assert sitting.attempt.play.taps == 1 and logged(workspace) == [("unfinished", 1, "", False)]


def test_which_board_is_played_when_none_is_asked_for(workspace, sitting):
    sitting.arrive(None, None, TODAY)
    assert sitting.attempt is None
    far, near = (
        workspace.add(WORKED_EXAMPLE.painted((1, n), "#"), TODAY + dt.timedelta(d)) for n, d in ((1, -9), (2, 2))
    )
    half_made = GAMES["reflection"].blank(GAMES["reflection"].week[0])
    sitting.arrive(half_made, None, TODAY)
    assert (sitting.attempt.entry, sitting.attempt.own) == (near, False)
    sitting.arrive(WORKED_EXAMPLE, None, TODAY)
    assert (sitting.attempt.board, sitting.attempt.own) == (WORKED_EXAMPLE, True)
    sitting.take_up(far.board, far)
    sitting.arrive(WORKED_EXAMPLE, None, TODAY)
    assert sitting.attempt.entry == far, "the editor's board has not changed"
