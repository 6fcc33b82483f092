from collections import Counter
from dataclasses import replace
from itertools import pairwise
from math import inf

import pytest

import studio
from studio.core.errors import Cancelled, InputError
from studio.core.recipe import Band, Order, Recipe, TooSmall
from studio.core.symmetry import PATTERNS
from studio.games import GAMES
from studio.games.reflection.difficulty.deductions import Reasoning
from tests.games.reflection.literal import layout

GAME = GAMES["reflection"]


def order(side=6, pieces=7, band=(-inf, inf), seed="a", **more):
    options = {"pieces": pieces} | {name: more.pop(name, 0) for name in ("holes", "warps", "corners")}
    return Order(Recipe((side, side), options, Band(*band)), seed, **more)


def test_the_default_week_is_met_and_its_bands_rise():
    for recipe in GAME.week:
        board, rating = GAME.generator.generate(Order(recipe, "week"))
        assert GAME.solver.recount(board).verdict == "unique" and not GAME.rules.misfits(board, recipe)
        assert (
            rating.fair
            and board.size == recipe.size
            and recipe.band.holds(rating.score)
            and rating == studio.rate(board)
        )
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
    assert 15 <= GAME.generator.generate(order(band=(15, 16)))[1].score <= 16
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
        (order(4, 3, symmetry="half-turn"), "the number must be even"),
        (order(3, 1, keep=layout("/.. .#. ...")), "2 pieces are given"),
        (order(band=(9, 8)), "band of 9 to 8 is empty"),
    ],
)
def test_an_impossible_order_names_its_condition(impossible, words, monkeypatch):
    monkeypatch.setattr("studio.games.reflection.generator.generating._BUDGET", 300)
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


def test_a_guess_comes_only_when_it_is_allowed():
    orders = [order(8, 11, seed=str(seed)) for seed in range(8)]
    assert all(GAME.generator.generate(each)[1].fair for each in orders)
    loose = (replace(each, recipe=replace(each.recipe, guessing=True, band=Band(24, inf))) for each in orders)
    assert not all(GAME.generator.generate(each)[1].fair for each in loose)


def test_a_weekday_turns_on_different_deductions():
    ratings = [GAME.generator.generate(Order(GAME.week[3], str(seed)))[1] for seed in range(20)]
    cruxes = Counter(max(rating.steps, key=lambda step: step.effort).rung for rating in ratings)
    assert len(cruxes) >= 3 and max(cruxes.values()) <= 13, cruxes


@pytest.mark.parametrize("motif", GAME.difficulty.model.motifs)
def test_a_motif_is_a_theme(motif):
    assert motif in GAME.generator.generate(order(motif=motif, warps=motif == "through_the_warp"))[1].motifs


@pytest.mark.parametrize("rung", ["distance", "stock", "partner", "crossing", "count", "shared"])
def test_a_board_depends_on_the_deduction_asked_for(rung):
    board, rating = GAME.generator.generate(order(8, 10, rung=rung))
    assert rating.fair and rating.metrics[f"steps_{rung}"]
    assert Reasoning(board, [rung, "count"] if rung == "stock" else [rung]).unplaced


@pytest.mark.parametrize("small", [order(4, 4, motif="hidden_piece"), order(motif="through_the_warp")])
def test_a_recipe_with_no_room_for_a_motif_says_so(small):
    with pytest.raises(TooSmall, match=small.motif):
        GAME.generator.generate(small)


@pytest.mark.parametrize("name", PATTERNS)
def test_symmetry_governs_the_cells_that_hold_a_piece(name):
    keep = layout("....... ..#.... ....... ....... ....... ....... .......")
    for more in ({}, {"keep": keep}, {"warps": 1}):
        board, _ = GAME.generator.generate(order(7, 9, symmetry=name, **more))
        held = set(board.holding(board.PLACED))
        assert len(held) == 9 and {PATTERNS[name].cell(board.size, cell) for cell in held} == held
        assert "keep" not in more or board[2, 3] == "#"


def test_a_board_like_another_is_new_and_mostly_the_same():
    first, _ = GAME.generator.generate(order(8, 10))
    near = [GAME.generator.generate(order(8, 10, seed=str(seed), like=first))[0] for seed in range(5)]
    assert all(board.identity != first.identity and board.stock == first.stock for board in near)
    assert sum(len(set(board.answer) & set(first.answer)) for board in near) >= 5 * 7
