"""The search for layouts that give a puzzle's clues: narrowing first, then learning on whatever that leaves open."""

from collections.abc import Mapping

import numpy as np

from studio.core.board import Answer
from studio.core.geometry import Cell
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.solver import cdcl
from studio.games.reflection.solver.cdcl import CHOICES, CLAUSES, CONFLICTS, HEAD, TRAIL, WATCHED, Clauses, Trail
from studio.games.reflection.solver.formula import FALSE, TRUE, Array, Formula, encode
from studio.games.reflection.solver.narrowing import NO_LIMIT, SOUND, settle
from studio.games.reflection.solver.packed import BORDER, KINDS, Ints, bits, cell_of, overlong, prepare, square

_RESTART = 50  # conflicts in a step
_TIDY = 1000  # conflicts between tidyings
_SHORT = 6  # a learnt clause of no more literals is kept for good
_HEAD_START = 1e-3  # of activity: enough to be guessed first, and less than one conflict adds
_KIND_BITS = 1 << np.arange(len(KINDS))


class Search:
    """Finds layouts. Call `step` until it gives one or is `exhausted`. A layout comes again unless it is forbidden."""

    def __init__(self, board: ReflectionBoard) -> None:
        self._size = board.size
        self._started: _Learner | None = None
        self.doubt = 0  # what narrowing leaves open, a fair guide to how long the search will take
        self.exhausted = overlong(board)
        if not self.exhausted:
            self._routes, self._known = prepare(board)
            self.exhausted = settle(self._routes, self._known, NO_LIMIT)[0] != SOUND
            self.doubt = int(self._known.doubt.sum())

    @property
    def _learner(self) -> "_Learner":
        """The learning search, which is made when first needed, since narrowing alone proves many boards."""
        self._started = self._started or _Learner(encode(self._routes, self._known))
        return self._started

    @property
    def dead_ends(self) -> int:
        return self._started.conflicts if self._started else 0

    def step(self) -> Answer | None:
        """Search for a few milliseconds."""
        status = self._learner.step()
        self.exhausted = status == cdcl.EXHAUSTED
        if status != cdcl.SOLVED:
            return None
        pieces = np.argwhere(self._learner.trail.value[self._learner.formula.holds[:, 1:]] > 0).tolist()
        return tuple((*cell_of(self._size, index), KINDS[kind + 1]) for index, kind in pieces)

    def forbid(self, allowed: Mapping[Cell, str]) -> None:
        """Rule out every layout in which each of these cells holds one of its glyphs."""
        if self.exhausted:
            return
        others, stride = np.zeros_like(self._known.domain), square(self._size, (1, 0))
        others[[row * stride + column for row, column in allowed]] = [BORDER - 1 - bits(g) for g in allowed.values()]
        others &= self._known.domain
        self.exhausted = not others.any()
        if not self.exhausted:
            self._learner.require(self._learner.formula.holds[others[:, None] & _KIND_BITS > 0])

    def only_shortcuts(self) -> None:
        self._learner.require(self._learner.formula.used_up[1:] ^ 1)


class _Learner:
    """Keeps the arrays of the learning search between its steps."""

    def __init__(self, formula: Formula) -> None:
        self.formula, variables, room = formula, len(formula.ring), len(formula.starts)
        links, heads = np.empty((2 * room, 2), np.int32), np.full(2 * variables, -1, np.int32)
        self.clauses = Clauses(formula.literals, formula.starts, links, heads, formula.ring, np.empty(room, np.int32))
        order, level, reason, seen = np.zeros((4, variables), np.int32)
        value, activity = np.zeros(2 * variables, np.int8), np.zeros(variables)
        # Most cells are empty, so that is the first guess. Everything else is guessed false.
        phase, empty = np.arange(1, 2 * variables, 2, dtype=np.int32), formula.holds[:, 0]
        phase[empty >> 1], activity[empty >> 1] = empty, _HEAD_START
        value[TRUE], value[FALSE] = 1, -1
        counters = np.zeros(CHOICES + 1, np.int64)
        counters[CLAUSES], counters[CHOICES] = formula.clauses, formula.choices
        counters[WATCHED] = counters[TRAIL] = 1  # clause 0 is never watched, and the trail starts with `TRUE`
        self.trail = Trail(value, order, level, reason, phase, seen, activity, np.ones(1), counters)
        self._required: list[int] = []
        self._tidied = 0

    @property
    def conflicts(self) -> int:
        return int(self.trail.counters[CONFLICTS])

    def step(self) -> int:
        self._restart()
        if self.conflicts >= self._tidied + _TIDY:
            self._tidy()
        self.trail.activity[:] /= self.trail.increment[0]  # lest they overflow
        self.trail.increment[0] = 1
        return cdcl.advance(self.clauses, self.trail, self.conflicts + _RESTART)

    def require(self, one_of: Ints) -> None:
        if (one_of == TRUE).any():
            return
        self._restart()
        one_of, counters, (literals, starts, *_) = one_of[one_of != FALSE], self.trail.counters, self.clauses
        clause = counters[CLAUSES]
        starts[clause + 1] = starts[clause] + len(one_of)
        literals[starts[clause] : starts[clause + 1]] = one_of
        counters[CLAUSES], counters[HEAD] = clause + 1, 0
        self._required.append(clause)

    def _restart(self) -> None:
        """Take back every guess, and make room for a clause of any length."""
        cdcl.backtrack(self.trail, 0)
        old, used = self.clauses, int(self.trail.counters[CLAUSES])
        clauses, literals = used + 2, int(old.starts[used]) + len(old.ring)
        if clauses > len(old.starts) or literals > len(old.literals):
            self.clauses = old._replace(
                literals=_grown(old.literals, old.starts[used], 2 * literals),
                starts=_grown(old.starts, used + 1, 2 * clauses),
                links=_grown(old.links, 2 * used, 4 * clauses),
                useful=_grown(old.useful, used, 2 * clauses),
            )

    def _tidy(self) -> None:
        """Forget the long learnt clauses that have not helped of late: each one slows every step."""
        (literals, starts, _, heads, _, useful), counters = self.clauses, self.trail.counters
        used, lately = counters[CLAUSES], _TIDY // 2 + self.conflicts // 50
        sizes = np.diff(starts[: used + 1])
        keep = (sizes <= _SHORT) | (useful[:used] >= self.conflicts - lately)
        keep[: self.formula.clauses] = keep[self._required] = True
        self._required = (keep.cumsum()[self._required] - 1).tolist()
        kept, count = literals[: starts[used]][keep.repeat(sizes)], keep.sum()
        literals[: len(kept)], starts[1 : count + 1], useful[:count] = kept, sizes[keep].cumsum(), useful[:used][keep]
        heads[:] = -1
        counters[CLAUSES], counters[WATCHED], counters[HEAD] = count, 1, 0
        self._tidied = self.conflicts


def _grown(array: Array, used: int, length: int) -> Array:
    larger = np.empty((length, *array.shape[1:]), array.dtype)
    larger[:used] = array[:used]
    return larger
