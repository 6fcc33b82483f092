from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path
from random import Random

import pytest

import studio
from studio.core.board import overlaid
from studio.core.errors import Cancelled
from studio.core.geometry import cells, ports
from studio.core.recipe import Band, Order, Recipe
from studio.core.symmetry import SYMMETRIES
from studio.games import game_of
from studio.games.beamzag.beams import trace
from studio.games.beamzag.board import Beam, BeamzagBoard
from studio.games.beamzag.difficulty import ladder
from studio.games.beamzag.difficulty.model import MODEL
from studio.games.beamzag.generator.generating import generate
from studio.games.beamzag.lessons import WORKED_EXAMPLE
from studio.games.beamzag.week import WEEK

ANY = Band(0, 1000)


def drawn(random):
    """A board drawn blindly, so that it owes nothing to the generator's taste."""
    size = random.randint(3, 6), random.randint(3, 6)
    grid = tuple("".join(random.choices(".*#", (8, 2, 1), k=size[1])) for _ in range(size[0]))
    ends = random.sample(ports(size), random.choice((2, 4)))
    return BeamzagBoard(grid=grid, tray=10, beams=tuple(map(Beam, ends[::2], ends[1::2])))


@cache
def blind_boards(count=150):
    random, boards = Random(1), []
    while len(boards) < count:
        board = drawn(random)
        shortest = studio.solve(board, limit=1).answers
        if (
            shortest
            and shortest[0]
            and studio.solve(board := replace(board, tray=len(shortest[0]))).verdict == "unique"
        ):
            boards.append(board)
    return boards


@cache
def generated(day, count=30):
    return [generate(Order(replace(WEEK[day], band=ANY), f"{day} {n}"))[0] for n in range(count)]


def samples():
    return [*blind_boards(), *generated(5), *generated(6)]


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


def test_the_worked_example_reads_like_an_explanation():
    assert list(map(str, studio.rate(WORKED_EXAMPLE).steps)) == [
        "The laser fires along row 2, so the first mirror is in that row.",
        "The socket is under column 1, so the last mirror is in that column.",
        "A wall closes column 3, so the light must cross the gem at row 3, column 3 along its row.",
        "Working back from the socket, any other turn in column 1 leaves too few mirrors to light the gem at "
        "row 3, column 3 and reach the laser, so / goes at row 3, column 1.",
        "Working back from the socket, any other turn in row 3 is a dead end or cuts off the gem at "
        "row 3, column 3, so / goes at row 3, column 4.",
        "The two ends of the beam cross in just one cell, so \\ goes at row 2, column 4.",
    ]


def test_the_worked_example_has_these_metrics():
    metrics = studio.rate(WORKED_EXAMPLE).metrics
    wanted = {"mirrors": 3, "gems": 2, "walls": 1, "route_length": 9, "par": 4, "crossings": 0, "clutter": 1}
    assert wanted.items() <= metrics.items()
    assert list(metrics) == list(MODEL.metrics)


def test_no_step_contradicts_the_answer_and_the_steps_finish_the_board():
    rungs = set()
    for board in samples():
        [answer], rating = studio.solve(board).answers, studio.rate(board)
        assert sorted(piece for step in rating.steps for piece in step.placed) == list(answer) == list(rating.answer)
        for step in rating.steps:
            assert not {piece[:2] for piece in answer} & set(step.cleared), (board, step)
            assert step.cells and set(step.cells) <= set(cells(board.size))
            rungs.add(step.rung)
    assert rungs >= set(MODEL.rungs) - {"split"}


def test_what_is_said_of_gems_and_ends_is_true():
    for board in samples():
        rating = studio.rate(board)
        paths = trace(board, rating.answer).paths
        for step in rating.steps:
            if step.rung == "ends" and "mirror is in that" in step.text:
                assert {piece[:2] for piece in rating.answer} & set(step.cells), (board, step)
            if step.rung == "owner" and "can spare" in step.text:
                for claim in step.text.split(";"):
                    path = paths["only the second" in claim]
                    named = [cell for cell in step.cells if "row {}, column {}".format(*cell) in claim]
                    assert named and set(named) <= set(path.cells), (board, step)


def test_twin_beams_can_share_a_mirror():
    shared = [board for board in blind_boards() if "both beams, and" in " ".join(map(str, studio.rate(board).steps))]
    assert shared
    for board in shared:
        first, second = trace(board, answer := studio.rate(board).answer).paths
        assert sum(piece[:2] in first.cells and piece[:2] in second.cells for piece in answer) == 1


def test_turning_flipping_twin_order_and_intended_mirrors_leave_the_score_alone():
    for board in samples()[::5]:
        rating = studio.rate(board)
        stray = board.with_answer([(*board.holding("./\\")[0], "/")])
        copies = [replace(stray, beams=stray.beams[::step]).transformed(s) for s, step in product(SYMMETRIES, (1, -1))]
        assert {studio.rate(copy).score for copy in copies} == {rating.score}, board


def test_a_refutation_that_is_cut_short_is_cut_alike_in_every_copy(monkeypatch):
    monkeypatch.setattr(ladder, "MOST_TRIES", 3)
    for board in generated(5)[:8]:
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


def test_the_manual_gives_the_weights_and_bands_in_force():
    manual = (Path(__file__).parents[3] / "docs" / "difficulty.md").read_text(encoding="utf-8")
    assert all(f"| `{name}` | {weight} |" in manual for name, weight in MODEL.weights.items())
    assert all(f"`{name}`" in manual for name in MODEL.metrics if not name.startswith("steps_"))
    assert all(" | ".join(str(day.band[end]) for day in WEEK) in manual for end in (0, 1))
