from dataclasses import replace
from itertools import product

import pytest

import studio
from studio.core.board import overlaid
from studio.core.errors import Cancelled
from studio.core.geometry import cells
from studio.core.interest import interest
from studio.core.recipe import Order, Recipe
from studio.core.symmetry import SYMMETRIES
from studio.games import game_of
from studio.games.beamzag.beams import trace
from studio.games.beamzag.difficulty import reasoning
from studio.games.beamzag.difficulty.model import MODEL
from studio.games.beamzag.difficulty.motifs import of_route
from studio.games.beamzag.generator.generating import generate
from studio.games.beamzag.lessons import WORKED_EXAMPLE
from tests.games.beamzag.difficulty.samples import ANY, blind_boards, generated, samples
from tests.games.beamzag.literal import drawn as drawn_board


def padded(board):
    """The board inside a ring of walls and a ring of empty cells, with a corridor out to each port."""
    height, width = board.size
    size = height + 4, width + 4
    moved, _ = board.reframed(size, (2, 2))
    walls = {(r, c) for r, c in cells(size) if min(r, c, size[0] + 1 - r, size[1] + 1 - c) == 2}
    corridors = set()
    for port in moved.fixtures.values():
        (row, column), (down, right) = port.outside(size), port.inward
        corridors |= {(row + down * n, column + right * n) for n in (1, 2)}
        walls |= {(row + down + right * n, column + right + down * n) for n in (-1, 1)}
    return replace(moved, grid=overlaid(moved.grid, [(*cell, "#") for cell in walls - corridors]))


def test_the_worked_example_has_these_metrics():
    metrics = studio.rate(WORKED_EXAMPLE).metrics
    wanted = {"mirrors": 3, "gems": 2, "walls": 1, "route_length": 9, "par": 4, "crossings": 0, "clutter": 1}
    assert wanted.items() <= metrics.items()
    assert list(metrics) == list(MODEL.metrics)


def test_turning_flipping_twin_order_and_intended_mirrors_leave_the_score_alone():
    for board in samples()[::5]:
        rating = studio.rate(board)
        stray = board.with_answer([(*board.holding("./\\")[0], "/")])
        copies = [replace(stray, beams=stray.beams[::step]).transformed(s) for s, step in product(SYMMETRIES, (1, -1))]
        assert {studio.rate(copy).score for copy in copies} == {rating.score}, board


def test_a_refutation_that_is_cut_short_is_cut_alike_in_every_copy(monkeypatch):
    monkeypatch.setattr(reasoning, "MOST_TRIES", 3)
    guessed = [board for board in samples() if not studio.rate(board).fair][:4]
    assert guessed
    for board in guessed:
        assert len({studio.rate(board.transformed(symmetry)).score for symmetry in SYMMETRIES}) == 1


def test_padding_with_walled_off_space_leaves_the_score_alone():
    pairs = [(board, padded(board)) for board in samples()[::2]]
    # Corridors side by side are not walled off from each other.
    pairs = [(board, wide) for board, wide in pairs if not _side_by_side(board)]
    assert len(pairs) > 50
    for board, wide in pairs:
        assert studio.rate(wide).score == studio.rate(board).score, board


def _side_by_side(board):
    ends = board.fixtures.values()
    return any(one.side == other.side and one.number + 1 == other.number for one in ends for other in ends)


def test_saturdays_outrank_mondays_and_differ_from_each_other():
    mondays, saturdays = ([studio.rate(board).score for board in generated(day)] for day in (0, 5))
    assert sum(saturday > monday for saturday in saturdays for monday in mondays) >= 0.95 * 30 * 30
    assert len({round(score, 3) for score in saturdays}) >= 24


def test_near_misses_and_clutter_agree_with_the_solver():
    for board in generated(2, 10):
        bare, metrics = board.puzzle, studio.rate(board).metrics
        missing = sum(studio.solve(bare.painted(gem, "#"), limit=50).count for gem in board.holding("*"))
        assert metrics["near_misses_gem"] == missing
        assert metrics["near_misses_mirror"] == studio.solve(replace(bare, tray=bare.tray + 1), limit=50).count - 1
    for board in blind_boards()[:30]:
        assert studio.rate(board).metrics["clutter"] == len(game_of(board).assistant.idle(board))


@pytest.mark.parametrize(
    ("board", "verdict"),
    [(replace(WORKED_EXAMPLE, tray=2), "none"), (replace(WORKED_EXAMPLE, tray=4), "shortcut")],
)
def test_a_board_that_is_not_unique_is_refused_by_its_verdict(board, verdict):
    with pytest.raises(studio.Refused, match=verdict):
        studio.rate(board)


def test_a_large_rating_can_be_cancelled_part_way():
    board, _ = generate(Order(Recipe((10, 10), {"mirrors": 8, "lasers": 1}, ANY), "large"))
    watch = studio.Watch(lambda progress: progress.text.startswith("Reasoning") and watch.cancel())
    with pytest.raises(Cancelled):
        studio.rate(board, watch=watch)


def test_every_weight_has_a_metric_and_a_reason():
    metrics = studio.rate(generated(6)[0]).metrics
    assert MODEL.weights.keys() == MODEL.reasons.keys() <= metrics.keys()
    assert all(reason.format(**metrics) for reason in MODEL.reasons.values())


def test_motifs_and_interest_do_not_depend_on_how_a_board_is_turned():
    for board in samples()[::10]:
        ratings = [studio.rate(board.transformed(symmetry)) for symmetry in SYMMETRIES]
        assert len({(rating.motifs, rating.interest) for rating in ratings}) == 1, board


def test_a_blocked_way_is_a_shorter_answer_behind_one_wall():
    def cost(board, answer):
        return len(answer), sum(len(path.cells) for path in trace(board, answer).paths)

    seen = set()
    for board in samples()[::3]:
        rating = studio.rate(board)
        mirrors, length = cost(board, rating.answer)
        opened = [board.puzzle.painted(wall, ".") for wall in board.holding("#")]
        costs = [cost(each, rival) for each in opened for rival in studio.solve(each, limit=None).answers]
        seen.add(blocked := any(fewer < mirrors or shorter < length for fewer, shorter in costs))
        assert ("blocked_way" in rating.motifs) == blocked, board
    assert seen == {True, False}


@pytest.mark.parametrize(
    ("rows", "ends", "motifs"),
    [
        (r"..... ./.\. ..... .../. .....", ("left 4", "bottom 2"), {"self_crossing", "away_start"}),
        (r".\... .\\.. ..\.. ..... .....", ("left 1", "right 3"), {"staircase"}),
        (r"/...\ ..... \.... ..../ .....", ("left 4", "right 3"), {"spiral", "self_crossing"}),
        (r".*.\. ..... .*.*. ..... .....", ("left 1", "bottom 4"), {"false_pair"}),
        (r"\.... *..*\ ..... \.*./ .....", ("left 1", "left 2"), {"self_crossing"}),
    ],
)
def test_motifs_of_a_route(rows, ends, motifs):
    board = drawn_board(rows, 4, *ends)
    assert of_route(board, trace(board).paths) == motifs


def test_clutter_a_guess_a_hard_way_in_and_no_crux_each_lower_the_interest():
    common = {"decoy": True, "motifs": 2}
    best = interest([1, 4, 2, 1], 3, idle=0, guesses=0, **common)
    assert (
        best
        > interest([1, 4, 2, 1], 3, idle=1, guesses=0, **common)
        > interest([1, 4, 2, 1], 3, idle=1, guesses=1, **common)
    )
    assert (
        best
        > interest([4, 1, 2, 1], 3, idle=0, guesses=0, **common)
        > interest([4, 4, 4, 4], 3, idle=0, guesses=0, **common)
    )
