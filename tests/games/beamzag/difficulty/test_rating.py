from dataclasses import replace
from itertools import pairwise, permutations, product

import pandas as pd
import pytest

import studio
from studio.core.board import overlaid
from studio.core.errors import Cancelled
from studio.core.geometry import cells
from studio.core.recipe import Order, Recipe
from studio.core.symmetry import SYMMETRIES
from studio.games import game_of
from studio.games.beamzag.beams import trace
from studio.games.beamzag.difficulty.model import MODEL, interest
from studio.games.beamzag.difficulty.motifs import of_route
from studio.games.beamzag.generator.generating import generate
from studio.games.beamzag.lessons import WORKED_EXAMPLE
from tests.games.beamzag.difficulty.samples import ANY, LABELLED, blind_boards, generated, samples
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


def test_score_and_interest_follow_the_model_labelled_boards_within_a_weekday():
    ratings = [studio.rate(studio.loads(case["board"])) for case in LABELLED]
    table = pd.DataFrame(
        {"score": rating.score, "interest": rating.interest}
        | {key: sum(case[key]) for key in ("difficulty", "enjoyment")}
        for case, rating in zip(LABELLED, ratings, strict=True)
    )
    ranks = table.groupby([case["batch"] + case["weekday"] for case in LABELLED]).rank(pct=True)
    assert ranks.score.corr(ranks.difficulty) > 0.65 and ranks.interest.corr(ranks.enjoyment) > 0.65


def test_a_larger_empty_grid_alone_does_not_make_a_board_harder():
    near, far = (
        drawn_board(rows, 2, "left 1", f"right {len(rows.split())}")
        for rows in ("... .*. ...", "......... ......... ......... ....*.... ......... ......... .........")
    )
    assert studio.rate(far).metrics["route_length"] > 3 * studio.rate(near).metrics["route_length"] - 1
    assert studio.rate(far).score == studio.rate(near).score


def test_a_route_s_measures_count_what_they_say():
    board = drawn_board("......# ...#.*. ....... ....... ....... .*..*.* .......", 5, "right 5", "bottom 7")
    wanted = {"u_turns": 3, "loops": 2, "false_lines": 1, "shared_mirrors": 0, "twin": 0, "reach": 15}
    assert {name: studio.rate(board).metrics[name] for name in wanted} == wanted


def test_clutter_agrees_with_the_solver():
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


def test_a_detour_is_an_order_that_is_not_the_shortest_walk():
    def walk(ends, orders):
        stops = [[laser, *order, socket] for (laser, socket), order in zip(ends, orders, strict=False)]
        return sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for each in stops for a, b in pairwise(each))

    seen = set()
    for board, rating in [(board, studio.rate(board)) for board in samples()[::2] if len(board.holding("*")) <= 5]:
        gems, ends = board.holding("*"), [[port.outside(board.size) for port in beam] for beam in board.beams]
        first, *second = ([c for c in dict.fromkeys(p.cells) if c in gems] for p in trace(board, rating.answer).paths)
        taken = walk(ends, [first, *([gem for gem in order if gem not in first] for order in second)])
        cuts = range(len(gems) + 1) if second else [len(gems)]
        least = min(walk(ends, [order[:cut], order[cut:]]) for order in permutations(gems) for cut in cuts)
        assert ("detour" in rating.motifs) == (least < taken), board
        seen.add((len(ends), least < taken))
    assert len(seen) == 4


def test_idle_walls_and_a_guess_lower_the_interest_and_a_picture_s_gems_do_not():
    board = generated(5)[0]
    rating = studio.rate(board)
    plain = {**rating.metrics, "guesses": 0}
    assert 10 > interest(plain, 0) > interest(plain, 1) > interest({**plain, "guesses": 1}, 1) > 0
    full = board
    for cell in trace(board).crossed:
        full = full.painted(cell, "*") if board[cell] == "." else full
    assert studio.rate(full).metrics["clutter"] > 8 and studio.rate(full).interest > 4
