"""The what-if overlay on 8×8 boards with six mirrors, finished and half drawn, beside solving each edit afresh."""

from collections.abc import Iterator
from functools import partial
from random import Random

import studio
from benchmarks.measure import Row, against, generated, spread, timed
from studio.core.board import EMPTY, Board
from studio.core.geometry import cells
from studio.core.verdict import MOST_COUNTED
from studio.games.beamzag.week import WEEK


def run() -> Iterator[Row]:
    random = Random(0)
    unique = generated("beamzag", WEEK[5], 31) + generated("beamzag", WEEK[6], 30)
    half_drawn = [_thinned(board, random) for board in unique]
    for name, boards in (("unique", unique), ("half drawn", half_drawn)):
        for what, count, limit in (("verdicts", False, 2), ("counts", True, MOST_COUNTED)):
            ours = timed(partial(studio.what_if, count=count), boards)
            beside = against("Solving each edit", ours, timed(partial(_afresh, limit=limit), boards))
            yield Row(f"What if, {what}, 8×8, {name}", spread(ours), beside, "p95 16 ms")
    yield Row("Repairs, 8×8, half drawn", spread(timed(studio.repair, half_drawn)))


def _thinned(board: Board, random: Random) -> Board:
    """The board without from one to all of its gems and walls."""
    clues = board.holding("*#")
    for cell in random.sample(clues, random.randint(1, len(clues))):
        board = board.painted(cell, EMPTY)
    return board


def _afresh(board: Board, limit: int) -> None:
    puzzle = board.puzzle
    for cell in cells(board.size):
        for glyph in ".*#".replace(puzzle[cell], ""):
            studio.solve(puzzle.painted(cell, glyph), limit)
