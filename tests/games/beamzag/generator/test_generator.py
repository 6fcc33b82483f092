from dataclasses import replace
from statistics import mean

import pytest

import studio
from studio.core.errors import Cancelled, InputError, Refused
from studio.core.recipe import Band, Order, Recipe
from studio.games.beamzag.beams import route, trace
from studio.games.beamzag.difficulty.model import MODEL
from studio.games.beamzag.generator import generating
from studio.games.beamzag.generator.generating import generate
from studio.games.beamzag.week import WEEK

MONDAY, SATURDAY, SUNDAY = WEEK[0], WEEK[5], WEEK[6]


def recipe(size, mirrors, lasers=1, band=(0, 1000)):
    return Recipe(size, {"mirrors": mirrors, "lasers": lasers}, Band(*band))


def made(order):
    """A generated board, held against the solver and a fresh rating."""
    board, rating = generate(order)
    solution = studio.solve(board)
    assert (solution.verdict, solution.answers) == ("unique", (board.intended,))
    assert (board.size, board.tray, len(board.beams)) == (order.recipe.size, *order.recipe.options.values())
    assert rating == studio.rate(board)
    assert order.recipe.band.holds(MODEL.score(rating.metrics, order.weights))
    assert board.holding("*")
    return board, rating.metrics


@pytest.mark.parametrize("day", WEEK)
def test_each_weekday_gets_varied_boards_with_few_idle_clues(day):
    boards, metrics = zip(*(made(Order(day, str(seed))) for seed in range(12)), strict=True)
    assert len({route(board) for board in boards}) >= 8
    assert mean(figures["clutter"] for figures in metrics) < 1


@pytest.mark.parametrize(
    "unusual",
    [
        recipe((3, 3), 1),
        recipe((3, 3), 1, 2),
        recipe((3, 3), 6),
        recipe((3, 16), 7),
        recipe((16, 16), 2, 2),
        recipe((10, 9), 8, 2),
        recipe((8, 8), 6, band=(12, 13)),
        recipe((8, 8), 6, band=(25, 25.2)),
    ],
)
def test_any_size_tray_and_band(unusual):
    made(Order(unusual, "1"))


def test_each_twin_beam_turns_and_has_a_gem_of_its_own():
    for seed in range(12):
        board, _ = generate(Order(SUNDAY, str(seed)))
        first, second = (set(path.cells) for path in trace(board).paths)
        for own in (first - second, second - first):
            assert own & set(board.holding("*")) and own & set(board.holding("/\\"))


@pytest.mark.parametrize("wishes", [{"gems": 1}, {"walls": 0}, {"gems": 9, "walls": 12}, {"gems": 3, "walls": 3}])
def test_wishes_are_met_exactly(wishes):
    _, metrics = made(Order(recipe((8, 8), 6), "1", wishes))
    assert wishes.items() <= metrics.items()


@pytest.mark.parametrize("rung", MODEL.rungs)
def test_a_deduction_can_be_required(rung):
    _, metrics = made(Order(SUNDAY, "1", rung=rung))
    assert metrics[f"steps_{rung}"]


def test_the_band_is_read_with_the_weights_given():
    _, metrics = made(Order(recipe((6, 6), 4, band=(42, 42)), "1", weights={"gems": 20, "clutter": 1, "mirrors": 0.5}))
    assert (metrics["gems"], metrics["clutter"]) == (2, 0)


def test_the_same_order_gives_the_same_board():
    assert generate(Order(SATURDAY, "a")) == generate(Order(SATURDAY, "a")) != generate(Order(SATURDAY, "b"))


def test_mondays_band_admits_far_more_than_26_routes():
    used = set()
    for seed in range(45):
        board, _ = generate(Order(MONDAY, str(seed), objection=lambda board: "used" if route(board) in used else None))
        used.add(route(board))
    assert len(used) == 45


def test_ten_years_of_mondays_do_not_run_out():
    seen, routes = set(), []

    def objection(board):
        return "seen" if route(board) in routes[-26:] or board.identity in seen else None

    for week in range(522):
        board, _ = generate(Order(MONDAY, str(week), objection=objection))
        seen.add(board.identity)
        routes.append(route(board))
    assert len(seen) == 522


@pytest.mark.parametrize(
    ("order", "named"),
    [
        (Order(recipe((3, 3), 20), ""), "need 21 cells"),
        (Order(recipe((3, 3), 8), ""), "room for a route"),
        (Order(recipe((5, 5), 2, band=(20, 30)), ""), "band of 20 to 30"),
        (Order(recipe((8, 8), 6, band=(0, 5)), ""), "score at least 6"),
        (Order(SATURDAY, "", {"gems": 1, "walls": 0}), "could be made unique.*gems or walls"),
        (Order(SATURDAY, "", rung="owner"), "only on twin boards"),
        (Order(MONDAY, "", rung="trial"), "at least 3 mirrors"),
        (Order(MONDAY, "", objection=lambda board: "it is ugly"), "it is ugly"),
    ],
)
def test_an_impossible_order_names_its_condition(order, named, monkeypatch):
    monkeypatch.setattr(generating, "_BUDGET_PER_MIRROR", 200_000)
    with pytest.raises(Refused, match=named):
        generate(order)


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"rung": "trail"}, 'mean "trial"'),
        ({"wishes": {"gem": 2}}, 'mean "gems"'),
        ({"wishes": {"gems": 0}}, "1 to 40"),
    ],
)
def test_a_misspelt_order_is_bad_input(changes, named):
    with pytest.raises(InputError, match=named):
        generate(replace(Order(MONDAY, ""), **changes))


def test_it_can_be_cancelled():
    watch = studio.Watch(lambda _: watch.cancel())
    with pytest.raises(Cancelled):
        generate(Order(recipe((16, 16), 20), ""), watch)
