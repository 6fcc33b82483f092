from collections import Counter
from dataclasses import replace
from math import comb
from random import Random

import pytest

import studio
from studio.core.symmetry import SYMMETRIES
from studio.games import GAMES
from studio.games.reflection.clues import Clue, Colour
from studio.games.reflection.solver import search
from tests.games.reflection.literal import COMMON, EVERY_KIND, every_answer, layout, scattered, verdict_of

GAME = GAMES["reflection"]
HARD = scattered(Random(0), (12, 12), 30, "/\\").puzzle


def small_boards():
    """Layouts, their puzzles, and puzzles with a piece more or another piece."""
    random = Random(4)
    for number in range(80):
        size, pieces = random.choice([((3, 3), 4), ((3, 3), 4), ((3, 4), 3), ((4, 4), 2)])
        board = scattered(random, size, pieces, random.choice([COMMON, EVERY_KIND, "/\\"]), warps=number % 3 == 0)
        other = board.stock[1:] + random.choice(EVERY_KIND)
        yield [board, board.puzzle, replace(board.puzzle, fixed_stock=other), replace(board, fixed_stock=other)][
            number % 4
        ]


def test_both_solvers_agree_with_a_literal_count():
    verdicts = Counter()
    for board in small_boards():
        answers = every_answer(board)
        verdicts[verdict := verdict_of(board, answers)] += 1
        full = studio.solve(board, limit=None)
        assert full[:3] == (verdict, len(answers), True) and set(full.answers) == answers, board
        for limit, solution in [(1, studio.solve(board, 1)), (2, studio.solve(board)), (2, GAME.solver.recount(board))]:
            assert solution[:2] == (verdict, min(limit, len(answers))), board
            assert len(set(solution.answers) & answers) == len(solution.answers) == solution.count
            assert verdict != "shortcut" or verdict_of(board, solution.answers) == "shortcut"
            assert not solution.complete or solution.count == len(answers)
    assert len(verdicts) == 4, verdicts


def test_both_solvers_agree_on_boards_too_large_to_count(monkeypatch):
    monkeypatch.setattr(search, "_TIDY", 20)  # so that learnt clauses are forgotten on small boards too
    monkeypatch.setattr(search, "_RESTART", 10)
    random, verdicts = Random(5), Counter()
    for number in range(45):
        size = random.randint(5, 9), random.randint(5, 9)
        board = scattered(random, size, sum(size), random.choice([COMMON, EVERY_KIND]), warps=number % 3 == 0)
        solution = studio.solve(board.puzzle)
        assert solution[:2] == GAME.solver.recount(board)[:2] == studio.solve(board)[:2], board
        assert all(map(board.is_answer, solution.answers))
        verdicts[solution.verdict] += 1
    assert min(verdicts[verdict] for verdict in ("unique", "multiple", "shortcut")) >= 2, verdicts


def test_turning_a_puzzle_keeps_its_verdict_and_count():
    random = Random(6)
    for number in range(12):
        board = scattered(random, (5, 7), 11, EVERY_KIND, warps=number % 2).puzzle
        assert len({studio.solve(board.transformed(symmetry), None)[:3] for symmetry in SYMMETRIES}) == 1


def test_pieces_that_no_beam_touches_are_counted_without_being_listed():
    walled = layout(" ".join([".#######.", *["#" + "." * 7 + "#"] * 7, ".#######."]))
    board = replace(walled, fixed_stock=walled.stock + "/" * 12)
    solution = studio.solve(board, limit=None)
    # The spare mirrors go in the 49 cells inside the wall, or in two corners where they turn beams against it.
    assert solution[:3] == ("shortcut", sum(comb(49 + 2, laid) for laid in range(13)), True)
    assert len(set(solution.answers)) == 100 and all(map(board.is_answer, solution.answers))


def test_the_largest_grid():
    board = scattered(Random(7), (16, 16), 12, warps=True)
    assert board.answer in studio.solve(board.puzzle, limit=None).answers


def test_clues_longer_than_the_grid_has_room_for():
    board = replace(layout("/.. ... ..."), typed_clues=(Clue(Colour.YELLOW, 40),) * 12)
    assert studio.solve(board) == GAME.solver.recount(board) == ("none", 0, True, ())


@pytest.mark.parametrize("solve", [studio.solve, GAME.solver.recount])
def test_out_of_time_or_cancelled_is_unknown(solve):
    cancelled = studio.Watch()
    cancelled.cancel()
    assert solve(HARD, seconds=0) == solve(HARD, watch=cancelled) == ("unknown", 0, False, ())


def test_a_search_reports_progress_and_keeps_what_it_found():
    heard, board = [], scattered(Random(1), (12, 12), 24, "/\\")
    watch = studio.Watch(lambda progress: (heard.append(progress.text), watch.cancel()))
    assert studio.solve(board, watch=watch) == ("unknown", 1, False, (board.answer,))
    assert heard == ["1 answer found, 0 dead ends ruled out"]
