"""Solve a unique puzzle by the easiest deduction that makes progress, again and again.

The answer is used only to know which moves are worth refuting, and for the top rung, where it stands in for the
nested trials that the solver has already made.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from studio.core.board import EMPTY, Answer
from studio.core.watch import Watch
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.difficulty.routes import TOO_MANY, buildable
from studio.games.reflection.solver.narrowing import SOUND, conclude, count_stock, settle, stock_left, survey
from studio.games.reflection.solver.packed import BORDER, WAYS, Ints, Knowledge, bits, prepare, square

_SHORT = 2  # cells
_FEW_ROUTES = 2
_LONGEST_TRIAL = 60  # beams followed
_TRIALS_COMPARED = 8  # once one has worked
_CERTAIN = ("short", "straight", "pair", "distance")  # the rungs for a beam with one route


class Guess(NamedTuple):
    square: int
    kinds: int
    beam: int  # the one that forks there, or -1


class Deduction(NamedTuple):
    """A deduction, in the terms of `routes`."""

    rung: str
    before: Ints  # the domains
    after: Ints
    openings: int
    beams: tuple[int, ...] = ()  # those that it reasons about
    doubt: int = 0  # their spare states together; on the rung "count", the spare routes
    guess: Guess | None = None  # what was tried, or on the top rung what is right
    failed: int = SOUND  # what the trial ran into
    effort: int = 0


class Ladder:
    def __init__(self, puzzle: ReflectionBoard, answer: Answer) -> None:
        self._routes, self._known = prepare(puzzle)
        self._pieces = np.array([square(puzzle.size, piece[:2]) for piece in answer])
        self._truth = np.full_like(self._known.domain, bits(EMPTY))
        self._truth[self._pieces] = [bits(glyph) for _, _, glyph in answer]
        self._green = (self._routes.colour == 0).tolist()
        self._first = self._routes.first.tolist()
        self._depths = [clue.depth for clue in puzzle.clues if clue]
        self._telling = np.zeros_like(self._known.doubt)

    def moves(self, watch: Watch) -> Iterator[Deduction]:
        """Until every piece is placed."""
        while (self._known.domain != self._truth)[self._pieces].any():
            watch.check()
            yield self._next(watch)

    def _next(self, watch: Watch) -> Deduction:
        routes, known = self._routes, self._known
        telling = self._survey()
        certain = [(self._rung(beam), self._depths[beam], beam) for doubt, beam in telling if not doubt]
        move = Deduction("stock", known.domain.copy(), known.domain, len(certain))
        if certain:
            rung, _, beam = min(certain)
            conclude(routes, known, beam)
            move = move._replace(rung=_CERTAIN[rung], beams=(beam,))
        else:
            count_stock(routes, known)
            if (known.domain == move.before).all():
                move = self._count(move) or (self._compare(move, telling, watch) if telling else self._try(move, watch))
        return move._replace(after=known.domain.copy())

    def _survey(self) -> list[tuple[int, int]]:
        """The beams that have something new to tell, each after its doubt."""
        survey(self._routes, self._known, self._telling)
        doubts = self._known.doubt.tolist()
        return [(doubts[beam], beam) for beam in np.flatnonzero(self._telling).tolist()]

    def _count(self, move: Deduction) -> Deduction | None:
        """A beam for which the pieces left can build so few routes that they agree on something new."""
        routes, known, best = self._routes, self._known, None
        left, walk = stock_left(routes.stock, known.domain), np.empty((len(known.width), 3), np.int64)
        for beam in sorted(np.flatnonzero(known.doubt).tolist(), key=self._depths.__getitem__):
            agreed = np.zeros(len(known.domain), np.int64)
            built = buildable(routes, known, beam, best.doubt if best else _FEW_ROUTES, left, walk, agreed)
            if built != TOO_MANY and (agreed != known.domain).any():
                best = move._replace(rung="count", after=agreed, beams=(beam,), doubt=built - 1)
                if built == 1:
                    break
        if best:
            for index in np.flatnonzero(best.after != known.domain).tolist():
                _restrict(known, index, best.after[index])
        return best

    def _compare(self, move: Deduction, telling: list[tuple[int, int]], watch: Watch) -> Deduction:
        """Each beam with several routes tells little, so one move goes on until a route or a piece is certain."""
        doubts: dict[int, int] = {}
        open_cells = self._pieces[move.before[self._pieces] != self._truth[self._pieces]]
        while telling and min(telling)[0] and (self._known.domain != self._truth)[open_cells].all():
            watch.check()
            doubt, beam = min(telling)
            doubts.setdefault(beam, doubt)
            conclude(self._routes, self._known, beam)
            telling = self._survey()
        return move._replace(rung="shared", beams=tuple(doubts), doubt=sum(doubts.values()))

    def _rung(self, beam: int) -> int:
        """An index into `_CERTAIN`."""
        if self._depths[beam] <= _SHORT:
            return 0
        if not self._green[beam]:
            return 3
        headings = self._routes.states[self._first[beam] : self._first[beam + 1], 0] & 3
        return 1 if len(set(headings.tolist())) == 1 else 2

    def _try(self, move: Deduction, watch: Watch) -> Deduction:
        """Refute the wrong guess that fails soonest. If none fails soon, settle the narrowest fork."""
        guesses, best = list(self._guesses()), None
        wrong = [guess for guess in guesses if not guess.kinds & self._truth[guess.square]]
        for tried, guess in enumerate(wrong):
            watch.check()
            if best and tried >= _TRIALS_COMPARED:
                break
            supposed = self._known.copy()
            _restrict(supposed, guess.square, guess.kinds)
            failed, effort = settle(self._routes, supposed, best.effort if best else _LONGEST_TRIAL)
            if failed != SOUND and (not best or effort < best.effort):
                best = move._replace(rung="trial", guess=guess, failed=failed, effort=effort)
        best = best or move._replace(rung="deep", guess=next(guess for guess in guesses if guess not in wrong))
        assert best.guess
        index, kinds, beam = best.guess
        _restrict(self._known, index, kinds if best.rung == "deep" else ~kinds)
        return best._replace(beams=(beam,), doubt=int(self._known.doubt[beam])) if beam >= 0 else best

    def _guesses(self) -> Iterator[Guess]:
        """Each kind for a square that surely holds a piece, then each way on where a beam first has a choice."""
        domain, width, doubts = self._known.domain.tolist(), self._known.width.tolist(), self._known.doubt.tolist()
        for index, kinds in enumerate(domain):
            if kinds & (kinds - 1) and not kinds & bits(EMPTY):
                yield from (Guess(index, 1 << bit, -1) for bit in range(BORDER.bit_length()) if kinds >> bit & 1)
        for beam in sorted((beam for beam, doubt in enumerate(doubts) if doubt), key=doubts.__getitem__):
            layer = next(layer for layer in range(self._first[beam], len(width)) if width[layer + 1] > 1)
            index, heading = divmod(int(self._routes.states[layer, 0]), 4)
            yield from (Guess(index, kinds, beam) for way in WAYS[heading].tolist() if (kinds := way & domain[index]))


def _restrict(known: Knowledge, index: int, kinds: int) -> None:
    known.domain[index] &= kinds
    known.stale[0] |= known.watchers[index]
