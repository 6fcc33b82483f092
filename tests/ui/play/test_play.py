"""A play's active time and its log, with no widget."""

import datetime as dt

import pytest

from studio.core.board import Labels
from studio.core.move import Move
from studio.games import GAMES
from studio.games.beamzag.lessons import WORKED_EXAMPLE
from studio.results.store import read_plays
from studio.ui.play.attempt import LONGEST_THOUGHT, Attempt
from studio.ui.play.session import PlaySession
from studio.workspace import Workspace
from tests.match.playing import Clock

IN_PAR = [Move("tap", *cell) for cell in ((2, 4), (2, 4), (3, 4), (3, 1))]
TODAY = dt.date(2031, 1, 6)


@pytest.fixture
def workspace(tmp_path):
    return Workspace.create(tmp_path / "boards")


@pytest.fixture
def session(workspace):
    return PlaySession(workspace, set())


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
    assert attempt.play.flawless and attempt.log().seconds == 10 + LONGEST_THOUGHT


def test_a_play_is_logged_once_however_often_it_is_left(workspace, session):
    session.take_up(WORKED_EXAMPLE, None)
    session.step_away()
    assert logged(workspace) == []
    session.move(IN_PAR[0])
    session.step_away()
    assert logged(workspace) == [("unfinished", 1, "", False)]
    session.take_up(WORKED_EXAMPLE, None)
    for move in IN_PAR[1:]:
        session.move(move)
    session.correct_name("T1")
    assert logged(workspace) == [("won", 4, "T1", False)]


def test_the_author_and_a_second_go_are_marked(workspace, session):
    session.take_up(WORKED_EXAMPLE, None)
    session.give_up()
    session.take_up(WORKED_EXAMPLE, None)
    session.give_up()
    session.take_up(WORKED_EXAMPLE.painted((1, 1), "#").labelled(Labels(author="The Author")), None)
    session.sign("the author")
    session.move(IN_PAR[0])
    session.give_up()
    assert logged(workspace) == [
        ("gave up", 0, "", False),
        ("gave up", 0, "", True),
        ("gave up", 1, "the author", True),
    ]


def test_the_tutorial_is_not_logged_and_the_board_waits(workspace, session):
    session.take_up(WORKED_EXAMPLE.painted((1, 1), "#"), None)
    session.move(IN_PAR[0])
    session.open_lesson(0)
    for move in IN_PAR:
        session.move(move)
    assert session.attempt.play.won
    session.open_lesson(None)
    assert session.attempt.play.taps == 1 and logged(workspace) == [("unfinished", 1, "", False)]


def test_which_board_is_played_when_none_is_asked_for(workspace, session):
    session.arrive(None, None, TODAY)
    assert session.attempt is None
    far, near = (
        workspace.add(WORKED_EXAMPLE.painted((1, n), "#"), TODAY + dt.timedelta(d)) for n, d in ((1, -9), (2, 2))
    )
    half_made = GAMES["reflection"].editing.blank(GAMES["reflection"].week[0])
    session.arrive(half_made, None, TODAY)
    assert (session.attempt.entry, session.attempt.own) == (near, False)
    session.arrive(WORKED_EXAMPLE, None, TODAY)
    assert (session.attempt.board, session.attempt.own) == (WORKED_EXAMPLE, True)
    session.take_up(far.board, far)
    session.arrive(WORKED_EXAMPLE, None, TODAY)
    assert session.attempt.entry == far, "the editor's board has not changed"


def test_a_game_under_way_outlasts_the_editors_board_and_a_look_at_another(session):
    other = WORKED_EXAMPLE.painted((1, 1), "#")
    session.take_up(WORKED_EXAMPLE, None)
    session.move(IN_PAR[0])
    session.arrive(other, None, TODAY)
    assert session.attempt.play.taps == 1
    session.take_up(other, None)
    session.take_up(WORKED_EXAMPLE, None)
    assert session.attempt.play.taps == 1


def test_the_next_testers_name_leaves_the_last_play_alone_and_they_start_fresh(workspace, session):
    session.sign("T1")
    session.take_up(WORKED_EXAMPLE, None)
    session.give_up()
    session.sign("T2")
    session.take_up(WORKED_EXAMPLE, None)
    session.give_up()
    assert logged(workspace) == [("gave up", 0, "T1", False), ("gave up", 0, "T2", False)]


def test_a_second_go_is_known_after_a_restart(workspace, session):
    session.sign("T1")
    session.take_up(WORKED_EXAMPLE, None)
    session.give_up()
    (later := PlaySession(workspace, set())).take_up(WORKED_EXAMPLE, None)
    known = [later.attempt.own]
    for name in ("T2", "t1"):
        later.sign(name)
        known.append(later.attempt.own)
    assert known == [True, False, True]


def test_a_hints_reason_is_shown_until_the_next_move():
    attempt = Attempt(WORKED_EXAMPLE)
    attempt.move(Move("hint"))
    assert {attempt.reading.cell} == attempt.play.locked
    assert attempt.frames[attempt.reading.frame].text == attempt.play.reason[0].text
    attempt.move(Move("tap", 1, 1))
    assert attempt.reading is None and not attempt.frames
