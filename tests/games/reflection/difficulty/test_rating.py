from collections import Counter
from dataclasses import replace

import pytest

import studio
from studio.core.errors import Cancelled
from studio.core.rating import GUESSES
from studio.core.symmetry import SYMMETRIES
from studio.games import GAMES
from studio.games.reflection.difficulty.deductions import Reasoning, needing_a_guess
from studio.games.reflection.solver.packed import bits, square
from tests.games.reflection.difficulty.samples import random_boards, rated
from tests.games.reflection.literal import layout

GAME = GAMES["reflection"]
MODEL = GAME.difficulty.model


def test_no_deduction_strikes_out_the_truth_and_each_makes_progress():
    rungs = Counter()
    for board, _ in rated():
        truth = {square(board.size, cell): bits(board[cell]) for cell in board.holding("." + board.PLACED)}
        for move in Reasoning(board).deductions(studio.Watch()):
            assert all(move.after[index] & kind for index, kind in truth.items()), board
            assert (move.after != move.before).any() and not (move.after & ~move.before).any()
            rungs[move.rung] += 1
    assert set(rungs) == set(MODEL.rungs)


def test_the_ladder_places_only_pieces_that_every_answer_has():
    broken = [board for board in random_boards() if studio.solve(board).verdict != "unique"]
    assert len(broken) > 20
    for board in broken:
        proved = set(board.answer) - set(needing_a_guess(board))
        assert all(proved <= set(answer) for answer in studio.solve(board, limit=20).answers), board


def test_the_steps_place_every_piece_once_and_clear_only_empty_cells():
    for board, rating in rated():
        assert tuple(sorted(piece for step in rating.steps for piece in step.placed)) == rating.answer == board.answer
        assert all(board[cell] == "." for step in rating.steps for cell in step.cleared)
        assert all(step.cells and str(step)[0].isupper() and str(step).endswith(".") for step in rating.steps)
        assert list(rating.metrics) == list(MODEL.metrics) and rating.motifs <= set(MODEL.motifs)
        assert Counter(step.rung for step in rating.steps) == +Counter(
            {rung: rating.metrics[f"steps_{rung}"] for rung in MODEL.rungs}
        )
        assert rating.metrics["guesses"] == sum(step.rung in GUESSES for step in rating.steps)
        assert rating.metrics["crux"] == max(step.effort for step in rating.steps) and 0 <= rating.interest <= 10
        assert len(MODEL.main_reasons(rating.metrics)) == 3
    assert len({round(rating.score, 3) for _, rating in rated()}) >= 0.9 * len(rated())


def test_turning_or_flipping_changes_no_metric_or_motif():
    for board, rating in rated()[:6]:
        for symmetry in SYMMETRIES:
            turned = studio.rate(board.transformed(symmetry))
            assert (turned.score, turned.interest, turned.motifs) == (rating.score, rating.interest, rating.motifs)


@pytest.mark.parametrize(
    ("grid", "motif"),
    [
        (".... ../. ../\\ \\...", "false_straight"),
        (".\\.. \\... =... ...#", "bent_bounce"),
        ("./.. .\\.. .=.| ....", "long_way"),
        ("../\\ ../. .... .=..", "winding_way"),
        (".\\... \\#..\\ ..... .=... .....", "hidden_piece"),
        (".... .\\.. .\\#. ...|", "by_elimination"),
        (".... =.|. /W\\. ..W.", "through_the_warp"),
    ],
)
def test_a_motif_is_named_where_it_is_and_not_elsewhere(grid, motif):
    assert motif in studio.rate(layout(grid)).motifs
    assert studio.rate(layout(".... ./.. .... ..\\.")).motifs == set()


def test_a_typed_puzzle_is_rated_as_its_layout():
    board, rating = rated()[0]
    assert studio.rate(replace(board, fixed_stock=board.stock)) == rating


def test_only_a_unique_board_is_rated():
    with pytest.raises(studio.Refused, match="shortcut"):
        studio.rate(layout(".#. #/# .#."))


def test_rating_can_be_cancelled():
    watch = studio.Watch()
    watch.cancel()
    with pytest.raises(Cancelled):
        studio.rate(rated()[0][0], watch=watch)


def test_each_piece_has_an_easy_fair_lesson():
    boards = [lesson.board for lesson in GAME.playing.lessons()]
    assert all(studio.rate(board).metrics["crux"] < 4 for board in boards)
    assert all(any(board.holding(kinds) for board in boards) for kinds in ["/", "\\", "|", "=", "#", "O", "W", "LF7J"])
