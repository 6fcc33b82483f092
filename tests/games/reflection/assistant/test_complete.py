from dataclasses import replace
from itertools import islice

import pytest

import studio
from studio.core.board import Labels
from studio.core.errors import Cancelled
from studio.core.game import Request
from studio.games import GAMES
from tests.games.reflection.literal import layout

GAME = GAMES["reflection"]
SKETCH = layout("...... ./..\\. ...... ...... ..#... ......").labelled(Labels(title="A face"))
GIVEN = frozenset(SKETCH.holding(SKETCH.PLACED))


def offers(board, count=4, **more):
    return list(islice(GAME.assistant.complete(board, Request(studio.Watch(), **more)), count))


def test_completions_are_different_fair_boards_of_the_weekday_with_the_sketch_intact():
    wednesday, top = GAME.week[2], {(1, column) for column in range(1, 7)}
    found = offers(SKETCH, locked=frozenset(top), recipe=wednesday, seed="s")
    assert len({change.board.identity for change in found}) == 4
    for change in found:
        new, rating = change.board, studio.rate(change.board)
        assert change.fair and rating.fair and wednesday.band.holds(rating.score) and new.labels == SKETCH.labels
        assert all(new[cell] == SKETCH[cell] for cell in GIVEN | top) and not GAME.rules.misfits(new, wednesday)
        assert set(change.cells) == set(new.holding(new.PLACED)) - GIVEN
    assert found == offers(SKETCH, locked=frozenset(top), recipe=wednesday, seed="s")


def test_a_fixed_stock_is_laid_out_and_any_stock_adds_least_first():
    assert {change.board.laid for change in offers(replace(SKETCH, fixed_stock="//\\=#O"))} == {"//\\=#O"}
    assert [len(change.cells) for change in offers(SKETCH)] == [0, 1, 2, 3]


def test_a_completion_can_be_symmetric():
    for change in offers(SKETCH, symmetry="left-right", recipe=GAME.week[2]):
        held = set(change.board.holding(SKETCH.PLACED))
        assert {(row, 7 - column) for row, column in held} == held >= GIVEN


def test_a_piece_that_is_not_locked_moves_only_if_it_must():
    walled = layout(".#.. #/#. .#.. ....")
    walls = frozenset(walled.holding("#"))
    [change] = offers(walled, 1, locked=walls)
    assert change.board[2, 2] == "." and set(change.board.holding("#")) >= walls


@pytest.mark.parametrize(
    ("grid", "day", "words"),
    [
        (
            ".#... #/#.. .#... ..... .....",
            1,
            "No beam can tell that the / mirror at row 2, column 2 is there.*2 is unlocked",
        ),
        ("W... .... .... ....", 0, "Warps come as a pair"),
        ("/... .\\.. ..#. =..|", 0, "5 pieces are given, and the stock is only 4. It can be completed with 6 pieces"),
    ],
)
def test_a_refusal_names_what_is_in_the_way_and_a_concession(grid, day, words, monkeypatch):
    monkeypatch.setattr("studio.games.reflection.assistant.complete._BUDGET", 40)
    board = layout(grid)
    with pytest.raises(studio.Refused, match=words):
        offers(board, locked=frozenset(board.holding(board.PLACED)), recipe=GAME.week[day])


def test_completing_can_be_cancelled():
    watch = studio.Watch()
    watch.cancel()
    with pytest.raises(Cancelled):
        next(GAME.assistant.complete(SKETCH, Request(watch)))


@pytest.mark.parametrize("wish", [{"deduction": "count"}, {"motif": "long_way", "opening": "pair"}])
def test_completions_have_the_reasoning_that_was_asked_for(wish):
    found = offers(SKETCH, 2, locked=GIVEN, recipe=GAME.week[2], **wish)
    assert len(found) == 2 and all(Request(None, **wish).is_met_by(studio.rate(change.board)) for change in found)
