"""Asking Finish my route and Complete my sketch for an opening, a crux or a motif."""

from itertools import islice

import pytest

import studio
from studio.core.errors import InputError
from studio.games.beamzag.difficulty.model import MODEL
from tests.games.beamzag.literal import drawn

ROUTE = drawn(r"....... ....... ./.\... ....... ....... ....... .\..../", 4, "bottom 4", "top 7")


@pytest.mark.parametrize("crux", ["count", "cross", "backwards"])
def test_finishing_a_route_gives_the_crux_that_was_asked_for_and_keeps_the_route(crux):
    board = ROUTE.painted((1, 1), "#")
    offers = studio.assist(board, "finish", deduction=crux, locked=[(1, 1), (5, 2)])
    assert offers
    for offer in offers:
        assert studio.rate(offer.board).crux.rung == crux and studio.rate(offer.board).answer == ROUTE.answer
        assert (offer.board.beams, offer.board[1, 1], offer.board[5, 2]) == (ROUTE.beams, "#", ".")


def test_a_crux_that_a_route_cannot_have_is_refused_with_those_that_it_can():
    with pytest.raises(studio.Refused, match=r'had the crux "The other beam"\. Their crux was .*"Count the legs"'):
        studio.assist(ROUTE, "finish", deduction="owner")


def test_an_opening_that_a_route_cannot_have_is_refused_with_what_it_calls_for():
    with pytest.raises(studio.Refused, match="calls for two beams that hit one mirror"):
        studio.assist(ROUTE, "finish", opening="share")


def test_only_a_deduction_that_can_come_first_may_be_asked_for_as_the_opening():
    with pytest.raises(InputError, match="not an opening"):
        studio.assist(ROUTE, "finish", opening="order")
    days = [board for day in ("monday", "sunday") for board in islice(studio.generate(day, seed=1), 25)]
    assert {studio.rate(board).opening.rung for board in days} == set(MODEL.openings)


def test_completing_a_sketch_for_a_wish_keeps_its_mirrors_and_ports_though_they_are_not_locked():
    sketch = ROUTE.with_answer(ROUTE.answer[:2])
    offers = list(islice(studio.complete(sketch, "thursday", locked=[], motif="detour", deduction="order"), 3))
    assert offers
    for offer in offers:
        rating = studio.rate(offer.board)
        assert rating.crux.rung == "order" and "detour" in rating.motifs
        assert offer.board.beams == ROUTE.beams and set(sketch.answer) <= set(rating.answer)
