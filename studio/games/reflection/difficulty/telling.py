"""The order in which deductions are told: one that places nothing waits, so that a hint has few asides."""

from collections.abc import Sequence

import numpy as np

from studio.core.rating import GUESSES
from studio.games.reflection.difficulty import ladder
from studio.games.reflection.difficulty.deductions import Deduction
from studio.games.reflection.difficulty.marks import Puzzle, marks_of
from studio.games.reflection.difficulty.model import RUNGS
from studio.games.reflection.difficulty.ways import LISTED, Ways, ways_for
from studio.games.reflection.solver.packed import Ints

_LONGEST_HINT = 3  # steps. A longer one takes on no more


def in_telling_order(puzzle: Puzzle, moves: Sequence[Deduction]) -> list[Deduction]:
    """The same moves, on the same rungs, with no more ways to look at."""
    told, ways = list(moves), ways_for(puzzle)
    for index in reversed(range(len(told))):
        while not told[index].proved():
            placings = [i for i in range(index + 1, len(told)) if told[i].proved()]
            if len(placings) < 2 or placings[1] - placings[0] >= _LONGEST_HINT:
                break
            placing = placings[0]
            swapped = _replayed(puzzle, ways, [*told[index + 1 : placing + 1], told[index]], told[index].before)
            if not swapped or (swapped[-1].after != told[placing].after).any():
                break
            told[index : placing + 1], index = swapped, placing
    return told


def _replayed(puzzle: Puzzle, ways: Ways, moves: list[Deduction], domain: Ints) -> list[Deduction]:
    """Empty unless each move still follows, and places what it did."""
    again = []
    for move in moves:
        if move.rung in GUESSES:
            return []
        marks = marks_of(puzzle, domain)
        if move.rung == "stock":
            rest = domain & ~puzzle.groups[move.subject]
            after = np.where(rest, rest, domain)
            follows = not marks.left[move.subject] and (after != domain).any()
        else:
            rung, _ = ladder.from_beam(puzzle, marks, ways, move.subject, move.means)
            follows = rung == list(RUNGS).index(move.rung) and ways.totals[LISTED] <= move.ways
            after = ways.agreed.copy()
        again.append(move._replace(before=domain, after=after))
        if not follows or again[-1].proved() != move.proved():
            return []
        domain = after
    return again
