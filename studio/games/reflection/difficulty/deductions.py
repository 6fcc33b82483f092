"""A board's whole solution: the ladder's moves, and a guess wherever it is stuck.

The answer is used only for the guesses, to know which piece is worth proving.
"""

from collections.abc import Collection
from math import log2
from typing import NamedTuple

import numpy as np

from studio.core.board import EMPTY, Piece
from studio.core.watch import Watch
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.difficulty import ladder
from studio.games.reflection.difficulty.ladder import COLUMNS, DEEP, NO_MOVE, TRIAL
from studio.games.reflection.difficulty.marks import DONE, marks_of, puzzle_of, update
from studio.games.reflection.difficulty.model import RUNGS
from studio.games.reflection.difficulty.ways import ways_for
from studio.games.reflection.solver.narrowing import SOUND, settle
from studio.games.reflection.solver.packed import (
    EMPTY_BIT,
    KINDS,
    STRAIGHT,
    WAYS,
    Ints,
    Knowledge,
    Routes,
    bits,
    cell_of,
    glyphs_of,
    heading_of,
    prepare,
    square,
    square_of,
)

_NAMES = tuple(RUNGS)
_LONGEST_TRIAL = 250  # beams followed
_MOST_TRIED = 5  # pieces, and cells that a beam passes, for one guess
_TRIAL_EFFORT, _DEEP_EFFORT = 60, 150  # tenths, as on the ladder. Both are above any move of the ladder's
TENTHS = 10


class Deduction(NamedTuple):
    """A move of the ladder, with the domains before and after it."""

    rung: str
    subject: int
    means: int
    ways: int
    effort: float
    openings: int
    before: Ints
    after: Ints
    followed: int  # the beams that a trial followed

    def proved(self) -> list[int]:
        """The squares whose piece this deduction names."""
        after = self.after
        return np.flatnonzero((after != self.before) & (after & (after - 1) == 0) & (after != EMPTY_BIT)).tolist()


def needing_a_guess(layout: ReflectionBoard) -> list[Piece]:
    """List the pieces that the ladder cannot place. If there are none, the layout is unique and fair."""
    puzzle = puzzle_of(layout)
    marks = marks_of(puzzle, puzzle.blank)
    ladder.sweep(puzzle, marks, ways_for(puzzle))
    return _unproved(layout, marks.domain)


def _unproved(layout: ReflectionBoard, domain: Ints) -> list[Piece]:
    return [piece for piece in layout.answer if domain[square(layout.size, piece[:2])] != bits(piece[2])]


class Reasoning:
    """The ladder's moves on a board, as far as it gets without a guess or any of the `banned` rungs."""

    def __init__(self, board: ReflectionBoard, banned: Collection[str] = ()) -> None:
        self._board, self._banned = board, sum(1 << _NAMES.index(rung) for rung in banned)
        self.puzzle = puzzle_of(board)
        self._marks, self._ways = marks_of(self.puzzle, self.puzzle.blank), ways_for(self.puzzle)
        # Each move strikes at least one kind from one square.
        self._moves, self._made = np.empty((len(self.puzzle.blank) * len(KINDS), COLUMNS), np.int64), 0
        self._followed: dict[int, int] = {}  # by trial
        self._climb()

    def _climb(self) -> None:
        self._made = ladder.climb(self.puzzle, self._marks, self._ways, self._moves, self._made, self._banned)
        self.unplaced = len(self._board.stock) - ladder.placed(self.puzzle, self._marks)

    def deductions(self, watch: Watch) -> list[Deduction]:
        """Return the moves to the end, with guesses where needed. The board is unique and has its answer laid."""
        while self.unplaced:
            watch.report(f"Reasoning: step {self._made}")
            self._guess(watch)
            self._climb()
        return self.facts()

    def facts(self) -> list[Deduction]:
        """Return the moves made so far. If they solve the board, those that no later move needs are left out."""
        moves, domains = self._moves[: self._made], np.tile(self.puzzle.blank, (self._made + 1, 1))
        ladder.trim(self.puzzle, self._marks, self._ways, moves, domains)
        found = []
        for index, (rung, subject, means, ways, effort, openings) in enumerate(moves.tolist()):
            if rung != NO_MOVE:
                move = _NAMES[rung], subject, means, ways, effort / TENTHS, openings
                found.append(Deduction(*move, domains[index], domains[index + 1], self._followed.get(index, 0)))
        return found

    def _guess(self, watch: Watch) -> None:
        """Prove a piece whose rivals the solver's narrowing refutes soonest, or failing that a beam's next cell.

        If it refutes none, give a piece away.
        """
        board, domain = self._board, self._marks.domain
        routes, known = prepare(board)
        known.domain[:] = domain
        pieces = [(square(board.size, piece[:2]), bits(piece[2])) for piece in _unproved(board, domain)]
        tips = [tip for tip in self._marks.tip.tolist() if tip != DONE]
        passes = [(square_of(tip), domain[square_of(tip)] & WAYS[heading_of(tip), STRAIGHT]) for tip in tips]
        at_tips = set(map(square_of, tips))
        pieces = sorted(pieces, key=lambda piece: piece[0] not in at_tips)[:_MOST_TRIED]
        passes = [(index, kinds) for index, kinds in passes if board[cell_of(board.size, index)] == EMPTY]
        chosen, rung, effort = min(pieces, key=lambda piece: domain[piece[0]] & EMPTY_BIT), DEEP, _DEEP_EFFORT
        limit = _LONGEST_TRIAL
        for tried, (index, kinds) in enumerate(pieces + passes[:_MOST_TRIED]):
            watch.check()
            if rung == TRIAL and tried >= len(pieces):
                break
            if followed := _refuted(routes, known, index, kinds, limit):
                chosen, rung, limit = (index, kinds), TRIAL, followed - 1
                effort, self._followed[self._made] = _TRIAL_EFFORT + round(TENTHS * log2(followed)), followed
        self._moves[self._made] = rung, *chosen, 1, effort, 0
        self._made += 1
        domain[chosen[0]] = chosen[1]
        update(self.puzzle, self._marks)


def _refuted(routes: Routes, known: Knowledge, index: int, right: int, limit: int) -> int:
    """Count the beams followed until every other kind in a square has failed. Return 0 if that passes `limit`."""
    total = 0
    for kind in glyphs_of(int(known.domain[index] & ~right)):
        supposed = known.copy()
        supposed.domain[index] = bits(kind)
        failed, followed = settle(routes, supposed, limit - total)
        if failed == SOUND:
            return 0
        total += max(followed, 1)
    return total
