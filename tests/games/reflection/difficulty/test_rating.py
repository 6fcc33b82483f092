from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

import studio
from studio.core.board import Labels, overlaid
from studio.core.errors import Cancelled
from studio.core.hints import hints_of
from studio.core.rating import GUESSES
from studio.core.symmetry import SYMMETRIES
from studio.games import GAMES
from studio.games.reflection.beams import trace
from studio.games.reflection.difficulty.deductions import Reasoning, needing_a_guess
from studio.games.reflection.difficulty.ways import MOST_WAYS
from studio.games.reflection.solver.packed import bits, square
from tests.games.reflection.literal import COMMON, EVERY_KIND, layout, scattered

GAME = GAMES["reflection"]
MODEL = GAME.difficulty.model


@cache
def random_boards():
    random = Random(8)
    sizes = [(random.randint(4, 10), random.randint(4, 10)) for _ in range(150)]
    return [
        scattered(random, size, sum(size) * 3 // 4, random.choice([COMMON, EVERY_KIND]), warps=number % 3 == 0)
        for number, size in enumerate(sizes)
    ]


@cache
def rated():
    return [(board, studio.rate(board.puzzle)) for board in random_boards() if studio.solve(board).verdict == "unique"]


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
        proved = set(board.intended) - set(needing_a_guess(board))
        assert all(proved <= set(answer) for answer in studio.solve(board, limit=20).answers), board


def test_the_steps_place_every_piece_once_and_clear_only_empty_cells():
    for board, rating in rated():
        assert tuple(sorted(piece for step in rating.steps for piece in step.placed)) == rating.answer == board.intended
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


def test_a_case_is_a_wrong_move_with_the_path_that_its_beam_would_take():
    checked = 0
    for board, rating in rated():
        for step in rating.steps:
            assert len(step.cases) < MOST_WAYS
            for case in step.cases:
                assert not set(case.pieces) & set(board.intended) and case.rays and case.text.endswith(".")
                # Up to its last cell, some beam runs that way once its cells hold what the case supposes.
                bends = {b for a, b, c in zip(case.path, case.path[1:], case.path[2:], strict=False) if _bent(a, c)}
                pieces = [piece for piece in board.intended if piece[:2] in bends] + list(case.pieces)
                if not board.holding("W") and case.path.count(case.path[-1]) == 1:
                    first = [piece for piece in board.intended if piece[:2] == case.path[0]]
                    grids = [overlaid(board.bare_grid, more + pieces) for more in ([], first)]
                    paths = [path.cells for grid in grids for path in trace(grid).values()]
                    assert any(tuple(cells[: len(case.path)]) == case.path for cells in paths), (board, case)
                    checked += 1
    assert checked > 200


def _bent(before, after):
    return before[0] != after[0] and before[1] != after[1]


def test_turning_or_flipping_changes_no_metric_or_motif():
    for board, rating in rated()[:6]:
        for symmetry in SYMMETRIES:
            turned = studio.rate(board.transformed(symmetry))
            assert (turned.score, turned.interest, turned.motifs) == (rating.score, rating.interest, rating.motifs)


def test_the_steps_read_like_an_explanation():
    steps = studio.rate(layout("..=.. ./../ .\\... ....| .....")).steps
    assert [line for step in steps for line in (step.text, *(f"  {case}" for case in step.cases))] == [
        "Yellow 2 at top 3 bounces back in its first cell. So row 1, column 3 holds a horizontal double mirror.",
        "Yellow 2 at right 4 bounces back in its first cell. So row 4, column 5 holds a vertical double mirror.",
        "Green 4 at right 2 has only one way of 4 cells, to bottom 5. So row 2, column 5 holds a / mirror.",
        "With a / mirror and a \\ mirror left, green 3 at left 2 must go to top 2: "
        "its one other way runs out of pieces. So row 2, column 2 holds a / mirror.",
        "  Sent up at row 2, column 1, green 3 at left 2 needs another / mirror at row 1, column 1, and none is left.",
        "Green 5 at bottom 4 can reach no partner but top 4, so it runs straight across.",
        "Both / mirrors are placed.",
        "Green 9 at top 5 must go to right 3: its one other way is stopped too soon. "
        "So row 3, column 2 holds a \\ mirror.",
        "  Sent up at row 2, column 3, green 9 at top 5 is stopped too soon, by the piece at row 1, column 3.",
    ]


def test_the_hints_have_every_case_of_their_steps():
    for _, rating in rated():
        hints = [step for _, reason in hints_of(rating, Labels()) for step in reason]
        cases = [case for step in rating.steps for case in step.cases]
        assert {(c.pieces, c.rays) for hint in hints for c in hint.cases} == {(c.pieces, c.rays) for c in cases}
        told = " ".join(each.text for hint in hints for each in (hint, *hint.cases)).lower()
        assert all(case.text.lower() in told for case in cases)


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
