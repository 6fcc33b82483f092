from collections import Counter
from itertools import pairwise
from math import inf

import pytest

import studio
from studio.core.errors import Cancelled, InputError
from studio.core.recipe import Band, Order, Recipe
from studio.games import GAMES

GAME = GAMES["reflection"]


def order(side=6, pieces=7, band=(-inf, inf), seed="a", **more):
    options = {"pieces": pieces} | {name: more.pop(name, 0) for name in ("holes", "warps", "corners")}
    return Order(Recipe((side, side), options, Band(*band)), seed, **more)


def test_the_default_week_is_met_and_its_bands_rise():
    for recipe in GAME.week:
        board, rating = GAME.generator.generate(Order(recipe, "week"))
        assert GAME.solver.recount(board).verdict == "unique" and not GAME.rules.misfits(board, recipe)
        assert board.size == recipe.size and recipe.band.holds(rating.score) and rating == studio.rate(board)
    assert all(a.band.low < b.band.low and a.band.high < b.band.high for a, b in pairwise(GAME.week))


def test_the_same_order_gives_the_same_board():
    assert (
        GAME.generator.generate(order())[0]
        == GAME.generator.generate(order())[0]
        != GAME.generator.generate(order(seed="b"))[0]
    )


def test_extras_come_only_when_asked_and_angled_mirrors_are_commonest():
    plain = Counter("".join("".join(GAME.generator.generate(order(seed=str(seed)))[0].grid) for seed in range(20)))
    assert set(plain) == set("./\\|=#") and min(plain["/"], plain["\\"]) > max(plain["|"], plain["="], plain["#"])
    board, _ = GAME.generator.generate(order(holes=1, warps=1, corners=1))
    assert board.holding("O") and board.holding("LF7J") and len(board.holding("W")) == 2


def test_an_order_steers_the_board():
    assert 20 <= GAME.generator.generate(order(band=(20, 21)))[1].score <= 21
    assert GAME.generator.generate(order(rung="trial"))[1].metrics["steps_trial"]
    assert GAME.generator.generate(order(band=(7, 7), weights={"longest_beam": 1}))[1].metrics["longest_beam"] == 7
    first, _ = GAME.generator.generate(order())
    assert GAME.generator.generate(order(objection=lambda board: "seen" if board == first else None))[0] != first


@pytest.mark.parametrize(
    ("impossible", "words"),
    [
        (order(3, 10), "do not fit"),
        (order(3, 1, band=(90, 99)), "scores from 90.0 to 99.0"),
        (order(3, 1, rung="deep"), 'needs the deduction "deep"'),
        (order(3, 1, objection=lambda _: "all are taken"), "all are taken"),
        (order(band=(9, 8)), "band of 9 to 8 is empty"),
    ],
)
def test_an_impossible_order_names_its_condition(impossible, words, monkeypatch):
    monkeypatch.setattr("studio.games.reflection.generator.search._BUDGET", 300)
    with pytest.raises(studio.Refused, match=words):
        GAME.generator.generate(impossible)


def test_an_unknown_deduction_is_bad_input():
    with pytest.raises(InputError, match='Did you mean "trial"'):
        GAME.generator.generate(order(rung="trail"))


def test_generating_can_be_cancelled():
    watch = studio.Watch()
    watch.cancel()
    with pytest.raises(Cancelled):
        GAME.generator.generate(order(), watch)
