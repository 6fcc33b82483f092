"""Reflection: proofs beside CaDiCaL on the model that the recount builds, then generating, rating and completing."""

from collections.abc import Iterator
from math import inf
from random import Random

import studio
from benchmarks.measure import Row, against, spread, timed
from studio.core.board import overlaid
from studio.core.game import Request
from studio.core.recipe import Band, Order, Recipe
from studio.games import GAMES
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.generator.stock import random_layout

# The side, the pieces, how many boards are timed, and the aim.
SETS = ((8, 10, 60, "5× CaDiCaL"), (10, 20, 40, "5× CaDiCaL"), (12, 30, 15, "1× CaDiCaL"))


def run() -> Iterator[Row]:
    for side, pieces, count, aim in SETS:
        # Random layouts, as a builder's are: the generator would pick those that are quick to prove.
        recipe = Recipe((side, side), {"pieces": pieces, "holes": 1, "warps": 0, "corners": 0}, Band(0, inf))
        boards = [random_layout(recipe, Random(f"benchmark {number}")) for number in range(count + 1)]
        yield Row(f"Reflection proof, {side}×{side}, {pieces} pieces", *_race(boards), aim)
    yield from _designing()


def _designing() -> Iterator[Row]:
    game, sundays = GAMES["reflection"], list[ReflectionBoard]()
    orders = [Order(game.week[6], f"benchmark {number}") for number in range(31)]
    made = timed(lambda order: sundays.append(game.generator.generate(order)[0]), orders)
    yield Row("Reflection: a fair Sunday", spread(made), "", "")
    yield Row(
        "Reflection: rating a Sunday, with its steps", spread(timed(lambda b: studio.rate(b).steps[0], sundays)), "", ""
    )
    hinted = timed(lambda board: studio.rate(board).hints[0], sundays)
    yield Row("Reflection: rating a Sunday, with its hints", spread(hinted), "", "")
    sketches = [ReflectionBoard(grid=overlaid(board.bare_grid, board.answer[::3])) for board in sundays]
    request = Request(studio.Watch(), recipe=game.week[6])
    first = timed(lambda sketch: next(game.assistant.complete(sketch, request)), sketches)
    yield Row("Reflection: first offer, 5 of 14 pieces given", spread(first), "", "1 s")


def _race(boards: list[ReflectionBoard]) -> tuple[str, str]:
    from studio.games.reflection.solver.recount import recount

    verdicts: list[studio.Verdict] = []
    studio.solve(boards[0].puzzle)  # loads every compiled loop
    ours = timed(lambda board: verdicts.append(studio.solve(board).verdict), boards)
    theirs = timed(lambda board: verdicts.append(recount(board, engine="cadical195").verdict), boards)
    if verdicts[: len(boards)] != verdicts[len(boards) :]:
        raise SystemExit(f"The solvers disagree on a board of size {boards[0].size}.")
    return spread(ours), against("CaDiCaL", ours, theirs)
