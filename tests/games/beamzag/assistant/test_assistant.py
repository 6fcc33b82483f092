"""What-if, repairs, idle clues and the aids. Every offer is proved again by the plain solver."""

from dataclasses import replace
from random import Random

import pytest

import studio
from studio.core.board import Labels
from studio.core.errors import Cancelled, Refused
from studio.core.game import Request
from studio.core.geometry import Port, cells
from studio.core.recipe import Band, Order
from studio.games import GAMES
from studio.games.beamzag.beams import trace
from studio.games.beamzag.difficulty.model import MODEL
from studio.games.beamzag.difficulty.rating import is_fair
from studio.games.beamzag.lessons import WORKED_EXAMPLE
from studio.games.beamzag.solver.recount import recount
from studio.games.beamzag.week import WEEK
from tests.games.beamzag.literal import OPEN_FIELD, assorted, by_route, drawn, planted, verdict_of
from tests.games.beamzag.pictures import SMALL_HEART

GAME = GAMES["beamzag"]
AIDS = {aid.name: aid for aid in GAME.assistant.aids}
NO_WALL = WORKED_EXAMPLE.painted((4, 3), ".")


def held(board, changes, locked=()):
    """The changes, once each is shown to be what it says."""
    assert len({change.board.puzzle for change in changes}) == len(changes)
    for change in changes:
        new = change.board
        assert recount(new) == ("unique", 1, True, (new.answer,))
        assert new.labels == board.labels
        assert change.keeps_answer == (new.answer == board.answer)
        assert change.cells == tuple(cell for cell in cells(board.size) if new.puzzle[cell] != board.puzzle[cell])
        assert all(new[cell] == board[cell] for cell in locked)
        assert new.puzzle != board.puzzle
        assert change.text[0].isupper()
    assert [change.fair for change in changes] == sorted((is_fair(change.board) for change in changes), reverse=True)
    return changes


def offers(name, board, locked=(), weights=None, ports=()):
    find = GAME.assistant.repair if name == "repair" else AIDS[name].find
    return held(board, find(board, Request(studio.Watch(), frozenset(locked), weights, frozenset(ports))), locked)


def edits(board):
    puzzle = board.puzzle
    return {(*c, glyph): puzzle.painted(c, glyph) for c in cells(board.size) for glyph in ".*#" if glyph != puzzle[c]}


@pytest.fixture(scope="module")
def thursday():
    """A board in the middle of its day's range, so that both easier and harder ones lie near it."""
    return GAME.generator.generate(Order(replace(WEEK[3], band=Band(19.5, 21)), "assistant"))[0]


def test_what_if_against_a_literal_count():
    for board in assorted(1, 25, (3, 4, 5), (2, 3, 4)):
        literal = {edit: (new, by_route(new)) for edit, new in edits(board).items()}
        assert studio.what_if(board) == {edit: verdict_of(*found) for edit, found in literal.items()}
        assert studio.what_if(board, count=True) == {edit: min(100, len(found[1])) for edit, found in literal.items()}


def test_what_if_on_boards_with_more_answers_than_it_surveys():
    random = Random(2)
    boards = [planted(random, (8, 8), [6], 1 + number % 2, number / 40, number / 60) for number in range(12)]
    boards += [GAME.editing.blank(WEEK[day]) for day in (5, 6)]
    assert sum(not studio.solve(board, 3000).complete for board in boards) >= 2
    for board in boards:
        afresh = {edit: GAME.solver.solve(new, 100) for edit, new in edits(board).items()}
        assert studio.what_if(board) == {edit: found.verdict for edit, found in afresh.items()}
        assert GAME.assistant.count_answers(board, ".*#") == {
            edit: (found.verdict, found.count, sum(len(answer) < board.tray for answer in found.answers))
            for edit, found in afresh.items()
        }


def test_a_clue_rules_out_a_route_that_wins_only_without_it_or_else_is_idle():
    said = set()
    for board in assorted(5, 40, (4, 5), (2, 3, 4)):
        answers = set(by_route(board))
        for cell in board.holding("*#"):
            lifted = board.painted(cell, ".")
            ruled_out, (text, rival) = set(by_route(lifted)) - answers, GAME.assistant.purpose(board, cell)
            assert ("is idle" in text) == bool(answers and not ruled_out)
            assert (rival is None) == (not ruled_out)
            if rival:
                assert rival.answer in ruled_out and rival.puzzle == lifted.puzzle
                assert ("shortcut" in text) == (min(map(len, ruled_out)) < board.tray)
                assert ("needs a mirror" in text) == (rival[cell] != ".")
                assert ("leaves it dark" in text) == (cell not in trace(rival).crossed)
                said.add(text.partition("which ")[2])
    assert len(said) == 3


def test_what_if_shows_the_wall_that_the_worked_example_needs():
    overlay = studio.what_if(NO_WALL)
    assert (overlay[4, 3, "#"], overlay[2, 1, "#"]) == ("unique", "none")
    assert (2, 4, ".") not in overlay


@pytest.mark.parametrize(
    "job",
    [GAME.assistant.what_if, GAME.assistant.repair, GAME.assistant.idle, *(aid.find for aid in GAME.assistant.aids)],
)
def test_every_job_reports_progress_and_can_be_cancelled(job):
    watch = studio.Watch(lambda progress: 0 <= progress.share <= 1 and watch.cancel())
    board = NO_WALL if job == GAME.assistant.repair else WORKED_EXAMPLE
    with pytest.raises(Cancelled):
        job(board, watch if job in (GAME.assistant.what_if, GAME.assistant.idle) else Request(watch))


def test_a_unique_board_needs_no_repair():
    assert studio.repair(WORKED_EXAMPLE) == []


def test_repairs_of_all_three_faults_are_proved_small_and_ranked():
    verdicts = []
    for board in assorted(3, 50, (5, 6, 7), (3, 4, 5)):
        if (verdict := studio.solve(board).verdict) == "unique":
            continue
        verdicts.append(verdict)
        changes = offers("repair", board.labelled(Labels("A title")))
        moved = [len(change.board.fixtures.items() - board.fixtures.items()) for change in changes]
        ranks = [
            (not c.fair, not c.keeps_answer, len(c.cells) + count, abs(c.board.tray - board.tray))
            for c, count in zip(changes, moved, strict=True)
        ]
        assert ranks == sorted(ranks)
        assert min(len(change.cells) for change in changes) <= 3
        if "unique" in studio.what_if(board).values():
            assert any(len(change.cells) <= 1 for change in changes)
    assert min(map(verdicts.count, ("none", "shortcut", "multiple"))) >= 3


@pytest.mark.parametrize(
    ("board", "text"),
    [
        (WORKED_EXAMPLE.painted((1, 1), "*"), "Remove the gem at row 1, column 1"),
        (WORKED_EXAMPLE.painted((3, 2), "#"), "Remove the wall at row 3, column 2"),
        (replace(WORKED_EXAMPLE, tray=2), "Set the tray to 3 mirrors"),
        (replace(WORKED_EXAMPLE, tray=9), "Set the tray to 3 mirrors"),
    ],
)
def test_the_first_repair_keeps_the_answer(board, text):
    first = offers("repair", board)[0]
    assert (first.text, first.board) == (text, WORKED_EXAMPLE)


def test_a_repair_can_lift_a_clue_and_change_the_tray_at_once():
    board = drawn(".#.##. ..*.*. ....** .##.*. #.#...", 6, "top 3", "right 3")
    assert min(len(change.cells) for change in offers("repair", board)) <= 3


def test_repairs_are_varied_repeatable_and_leave_room_for_the_same_tray():
    board = drawn("...... ...... ..*... ...... ...... ......", 4, "left 2", "right 5")
    changes = offers("repair", board)
    assert changes == studio.repair(board)
    assert len({change.board.answer for change in changes}) >= 4
    assert sum(change.board.tray == 4 for change in changes) >= 3


def test_repairs_spare_locked_cells():
    random, offered = Random(4), 0
    for board in assorted(4, 20, (5, 6), (3, 4)):
        offered += len(offers("repair", board, random.sample(cells(board.size), 8)))
    assert offered > 25
    assert offers("repair", WORKED_EXAMPLE.painted((1, 1), "*"), [(1, 1)], ports=["laser", "socket"]) == []


def test_repairs_move_the_ports_that_are_not_locked():
    heart = drawn(SMALL_HEART, 4, "left 1", "right 8")
    whole = [change for change in offers("repair", heart) if change.board.holding("*") == heart.holding("*")]
    assert any("ove the" in change.text and change.board.beams != heart.beams for change in whole)
    assert all(
        change.board.beams[0].laser == heart.beams[0].laser for change in offers("repair", heart, ports=["laser"])
    )
    astray = WORKED_EXAMPLE.moved("socket", Port.parse("right 4"))
    assert offers("repair", astray)[0].text == "Move the socket to bottom 1"
    with pytest.raises(Refused, match="socket is locked at right 4"):
        offers("finish", astray, ports=["socket"])


def test_a_locked_empty_cell_gets_no_mirror(thursday):
    crossed = [cell for cell in trace(thursday).crossed if thursday[cell] == "."]
    assert offers("easier", thursday, crossed[::2])
    with pytest.raises(Refused, match="would change a locked cell"):
        offers("strip", WORKED_EXAMPLE.puzzle.painted((1, 1), "#"), [(2, 4)])


def test_repairing_ends_on_the_largest_boards():
    assert studio.repair(OPEN_FIELD)
    assert offers("repair", drawn("#### #### #### ####", 2, "left 1", "right 3"))


def test_idle_clues_are_those_that_can_each_go():
    found = 0
    for board in assorted(5, 40, (4, 5), (2, 3, 4)):
        lighter = {cell: board.painted(cell, ".") for cell in board.holding("*#")}
        spare = [cell for cell, new in lighter.items() if verdict_of(new, by_route(new)) == "unique"]
        unique = verdict_of(board, by_route(board)) == "unique"
        assert GAME.assistant.idle(board) == (spare if unique else [])
        found += unique and 0 < len(spare) < len(lighter)
    assert found >= 3


def test_stripping_keeps_a_clue_that_another_one_made_idle():
    board = WORKED_EXAMPLE.painted((2, 3), "*").painted((3, 2), "*").painted((1, 1), "#")
    changes = offers("strip", board)
    assert len(changes[0].cells) < len(GAME.assistant.idle(board))
    assert all(change.keeps_answer and set(change.cells) <= set(GAME.assistant.idle(board)) for change in changes)
    with pytest.raises(Refused, match="Every gem and wall is needed"):
        offers("strip", changes[0].board)
    assert offers("strip", board, [(1, 1)])
    with pytest.raises(Refused, match="locked"):
        offers("strip", board, cells(board.size))


@pytest.mark.parametrize("name", [aid.name for aid in GAME.assistant.aids if aid.needs_unique])
def test_aids_that_need_a_unique_board_say_so(name):
    with pytest.raises(Refused, match="exactly one answer"):
        offers(name, NO_WALL)


def test_a_route_is_finished_whenever_the_fullest_board_for_it_is_unique():
    random, finished = Random(6), 0
    for number in range(24):
        full = planted(random, (6, 7), range(3, 8), 1 + number % 2, gems=1, walls=1)
        board = replace(full, tray=1, grid=("." * 7,) * 6).with_answer(full.answer)
        if verdict_of(full, by_route(full)) != "unique":
            with pytest.raises(Refused, match=r"row \d, column \d"):
                offers("finish", board)
            continue
        changes = offers("finish", board)
        assert all(change.keeps_answer and change.board.holding("*") for change in changes)
        finished += len(changes) >= 3
    assert finished >= 12


def test_finishing_moves_the_socket_lifts_obstacles_and_spares_locks():
    board = NO_WALL.moved("socket", Port.parse("top 4")).painted((3, 2), "#").painted((1, 1), "#")
    changes = offers("finish", board, [(1, 1), (4, 3)])
    assert all(change.board.beams == WORKED_EXAMPLE.beams and (3, 2) in change.cells for change in changes)
    assert "move the socket to bottom 1" in changes[0].text


@pytest.mark.parametrize(
    ("board", "locked", "reason"),
    [
        (WORKED_EXAMPLE.puzzle, [], "Lay the mirrors"),
        (WORKED_EXAMPLE.painted((1, 1), "/"), [], "No beam hits the mirror at row 1, column 1"),
        (WORKED_EXAMPLE.painted((3, 2), "#"), [(3, 2)], "wall at row 3, column 2 is locked, and it is on"),
        (WORKED_EXAMPLE.painted((1, 1), "*"), [(1, 1)], "gem at row 1, column 1 is locked, and it is off"),
        (NO_WALL, cells((4, 4)), "unlock some cells"),
        (drawn("..... ../\\. ..//. ..... .....", 4, "left 3", "bottom 3"), [], "row 3, column 3 twice"),
        (drawn("... ./. ...", 1, "left 2", "right 1", "top 2", "right 3"), [], "one laser into the other"),
        (drawn("/////// /////// ///////", 1, "left 1", "left 2"), [], "at most 20"),
    ],
)
def test_a_route_that_cannot_be_finished_says_why(board, locked, reason):
    with pytest.raises(Refused, match=reason):
        offers("finish", board, locked)


@pytest.mark.parametrize(("name", "sign"), [("harder", 1), ("easier", -1)])
def test_variants_are_near_and_ranked_by_how_far_they_move_the_score(thursday, name, sign):
    changes = offers(name, thursday, thursday.holding("*")[:1])
    changes = [change for change in changes if change.fair]
    moves = [sign * (studio.rate(change.board).score - studio.rate(thursday).score) for change in changes]
    assert len(moves) >= 2
    assert moves == sorted(moves, reverse=True)
    assert moves[-1] > 0
    assert all(len(change.cells) <= 4 and change.board.tray == thursday.tray for change in changes)


def test_variants_follow_the_weights_asked_for(thursday):
    upside_down = {name: -weight for name, weight in MODEL.weights.items()}
    best = offers("harder", thursday, weights=upside_down)[0]
    assert studio.rate(best.board).score < studio.rate(thursday).score


def test_a_board_locked_all_over_has_no_variants():
    with pytest.raises(Refused, match="easier"):
        offers("easier", WORKED_EXAMPLE, cells((4, 4)))
