"""Simulated players."""

from dataclasses import replace
from random import Random

from studio.core.board import EMPTY
from studio.core.move import Move
from studio.games import GAMES
from studio.match.building import unlaid
from studio.match.rules import usual_terms

GAME = GAMES["reflection"]


class Clock:
    now = 1000.0

    def __call__(self):
        return self.now


def terms(side=5, seconds=60, **options):
    usual = usual_terms(GAME)
    recipe = replace(usual.recipe, size=(side, side), options={**usual.recipe.options, "pieces": 3, **options})
    return usual._replace(recipe=recipe, seconds=seconds)


def lay(match, seat, pieces):
    for row, column, glyph in pieces:
        match.move(seat, Move("tap", row, column, glyph))


def random_layout(blank, seed):
    """One that has a single answer, so that only laying all of it wins."""
    random, glyphs = Random(seed), unlaid(blank)
    while True:
        board = blank
        for cell, glyph in zip(random.sample(blank.holding(EMPTY), len(glyphs)), glyphs, strict=True):
            board = board.painted(cell, glyph)
        if GAME.solver.solve(board).verdict == "unique":
            return board


def gather(match, names, **settings):
    match.set_up(GAME, terms(**settings))
    seats = [match.seat_of(match.join(name)) for name in names]
    match.begin()
    return seats


def build(match, seats):
    layouts = {seat: random_layout(match.snapshot().blank, seat) for seat in seats}
    for seat, board in layouts.items():
        lay(match, seat, board.answer)
        match.ready(seat)
    return layouts
