"""The moves that the ladder could make from one position, of which a solution takes only the easiest."""

import numpy as np

from studio.games.reflection.difficulty import ladder
from studio.games.reflection.difficulty.deductions import TENTHS, Deduction
from studio.games.reflection.difficulty.marks import DONE, Marks, Puzzle, marks_of
from studio.games.reflection.difficulty.model import RUNGS
from studio.games.reflection.difficulty.ways import COUNTING, CROSSING, LISTED, USED, ways_for
from studio.games.reflection.solver.packed import Ints

_NAMES = tuple(RUNGS)
_ALL_CHECKS = CROSSING | COUNTING


class MoveFinder:
    """Finds the moves of one puzzle. A position is given as the domains of its squares."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, self._ways = puzzle, ways_for(puzzle)

    def available(self, domain: Ints) -> list[Deduction]:
        """Return a move for each clue and each group of the stock that tells something new, the easiest first."""
        marks = marks_of(self._puzzle, domain)
        found = [self._best_from_beam(marks, beam) for beam in np.flatnonzero(marks.tip != DONE).tolist()]
        found += [self._from_stock(marks, group) for group in np.flatnonzero(marks.left == 0).tolist()]
        return sorted(filter(None, found), key=lambda move: move.effort)

    def again(self, move: Deduction, domain: Ints) -> Deduction | None:
        """Return what the clue or group of a move tells in another position, or None if it tells nothing there."""
        marks = marks_of(self._puzzle, domain)
        if move.rung == "stock":
            return self._from_stock(marks, move.subject)
        return self._best_from_beam(marks, move.subject)

    def _best_from_beam(self, marks: Marks, beam: int) -> Deduction | None:
        """Return the move that places most pieces, with the least effort."""
        best = self._from_beam(marks, beam, _ALL_CHECKS)
        if not best or not self._ways.totals[USED]:
            return best
        found = [best, *filter(None, (self._from_beam(marks, beam, checks) for checks in range(_ALL_CHECKS)))]
        return min(found, key=lambda move: (-len(move.proved()), move.effort))

    def _from_beam(self, marks: Marks, beam: int, checks: int) -> Deduction | None:
        rung, effort = ladder.from_beam(self._puzzle, marks, self._ways, beam, checks)
        if rung == ladder.NO_MOVE:
            return None
        ways, after = int(self._ways.totals[LISTED]), self._ways.agreed.copy()
        return Deduction(_NAMES[rung], beam, checks, ways, effort / TENTHS, 0, marks.domain, after, 0)

    def _from_stock(self, marks: Marks, group: int) -> Deduction | None:
        rest = marks.domain & ~self._puzzle.groups[group]
        after = np.where(rest, rest, marks.domain)
        if marks.left[group] or (after == marks.domain).all():
            return None
        return Deduction("stock", group, 0, 1, ladder.STOCK_EFFORT / TENTHS, 0, marks.domain, after, 0)
