from collections import Counter
from functools import cache
from random import Random

import pytest

import studio
from studio.core.errors import Cancelled
from studio.core.symmetry import SYMMETRIES
from studio.games import GAMES
from studio.games.reflection.difficulty.ladder import Ladder
from studio.games.reflection.solver.packed import bits, square
from tests.games.reflection.literal import COMMON, EVERY_KIND, layout, scattered

GAME = GAMES["reflection"]


@cache
def unique_boards():
    random = Random(8)
    sizes = [(random.randint(4, 10), random.randint(4, 10)) for _ in range(70)]
    boards = (
        scattered(random, size, sum(size) * 3 // 4, random.choice([COMMON, EVERY_KIND]), warps=number % 3 == 0)
        for number, size in enumerate(sizes)
    )
    return [board for board in boards if studio.solve(board).verdict == "unique"]


def test_no_deduction_strikes_out_the_truth_and_each_makes_progress():
    rungs = Counter()
    for board in unique_boards():
        truth = {square(board.size, cell): bits(board[cell]) for cell in board.holding("." + board.PLACED)}
        for move in Ladder(board.puzzle, board.intended).moves(studio.Watch()):
            assert all(move.after[index] & kind for index, kind in truth.items()), board
            assert (move.after != move.before).any() and not (move.after & ~move.before).any()
            rungs[move.rung] += 1
    assert set(rungs) == set(GAME.difficulty.model.rungs)


def test_the_steps_place_every_piece_once_and_clear_only_empty_cells():
    scores = set()
    for board in unique_boards():
        rating = studio.rate(board.puzzle)
        assert tuple(sorted(piece for step in rating.steps for piece in step.placed)) == rating.answer == board.intended
        assert all(board[cell] == "." for step in rating.steps for cell in step.cleared)
        assert all(step.cells and str(step)[0].isupper() and str(step).endswith(".") for step in rating.steps)
        assert list(rating.metrics) == list(GAME.difficulty.model.metrics)
        assert len(GAME.difficulty.model.main_reasons(rating.metrics)) == 3
        scores.add(round(rating.score, 3))
    assert len(scores) >= 0.9 * len(unique_boards())


def test_turning_or_flipping_changes_no_weighted_metric():
    for board in unique_boards()[:6]:
        ratings = [studio.rate(board.transformed(symmetry)) for symmetry in SYMMETRIES]
        assert (
            len(
                {
                    (rating.score, *(rating.metrics[name] for name in GAME.difficulty.model.weights))
                    for rating in ratings
                }
            )
            == 1
        )


def test_the_steps_read_like_an_explanation():
    assert [str(step) for step in studio.rate(layout("./.. .... ..#. ....")).steps] == [
        "Green 2 at left 1 pairs with top 2, and only one route of 2 cells joins them, "
        "so row 1, column 2 holds a / mirror; row 1, column 1 is empty.",
        "Green 4 at left 2 can only run straight to its partner at right 2, so columns 1 to 4 of row 2 are empty.",
        "Green 4 at bottom 4 can only run straight to its partner at top 4, so rows 1, 3 and 4 of column 4 are empty.",
        "Yellow 4 at bottom 3 bounces back 2 cells in, straight ahead, "
        "so row 3, column 3 holds a square mirror; row 4, column 3 is empty.",
    ]


def test_only_a_unique_board_is_rated():
    with pytest.raises(studio.Refused, match="shortcut"):
        studio.rate(layout(".#. #/# .#."))


def test_rating_can_be_cancelled():
    watch = studio.Watch()
    watch.cancel()
    with pytest.raises(Cancelled):
        studio.rate(unique_boards()[0], watch=watch)


def test_each_piece_has_an_easy_unique_lesson():
    boards = [lesson.board for lesson in GAME.playing.lessons()]
    assert all(studio.rate(board).metrics["hardest_rung"] <= 6 for board in boards)
    assert all(any(board.holding(kinds) for board in boards) for kinds in ["/", "\\", "|", "=", "#", "O", "W", "LF7J"])
