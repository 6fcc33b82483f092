"""Layouts near one another: what spoils one, how its pieces can move, and the difference in words."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from math import dist, inf
from typing import NamedTuple

from studio.core.board import EMPTY, overlaid
from studio.core.game import Change
from studio.core.geometry import Cell
from studio.core.verdict import Verdict
from studio.core.watch import Watch
from studio.core.words import place
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.difficulty.deductions import needing_a_guess
from studio.games.reflection.difficulty.motifs import shortfall
from studio.games.reflection.difficulty.rating import Appraisal
from studio.games.reflection.pieces import NAMES, PIECES, named
from studio.games.reflection.solver.family import Family
from studio.games.reflection.solver.solving import Proof

MOST_OFFERS = 8
_DEAD_ENDS = 2000  # after which a layout is given up
_FAIR_DOUBT = 20  # for each cell: a layout with no more is always tried
_EASIER = 0.5  # of the doubt of a layout that was given up


class JudgedLayout(NamedTuple):
    """A layout that gives its own clues and stock, put to the proof."""

    board: ReflectionBoard
    verdict: Verdict
    culprits: frozenset[Cell]  # where it differs from another answer
    idle: int = 0  # pieces that no beam notices
    doubt: int = 0


class LayoutJudge:
    """Tries layout after layout. It counts work in place of time, so that a budget runs out alike on every machine."""

    def __init__(self, watch: Watch) -> None:
        self.watch = watch
        self.spent = 0.0  # tracing a layout of 100 cells is 1
        self._most_doubt = inf

    def trial(self, board: ReflectionBoard) -> JudgedLayout:
        """Put a layout to the proof.

        Once a proof has been too long, layouts that look as hard are `unknown` at once.
        """
        self.watch.check()
        intended = set(board.answer)
        self._charge(board, 1)
        if idle := intended - set(Family(board, board.answer).needed):
            return JudgedLayout(board, Verdict.SHORTCUT, frozenset(piece[:2] for piece in idle), len(idle))
        proof = Proof(board, 2)
        solution = proof.run(lambda p: p.dead_ends >= _DEAD_ENDS or p.doubt > self._most_doubt or self.watch.cancelled)
        self.watch.check()
        self._charge(board, 6 + proof.dead_ends / 6)
        if solution.verdict is Verdict.UNKNOWN and proof.dead_ends:
            self._most_doubt = max(_EASIER * proof.doubt, _FAIR_DOUBT * board.size[0] * board.size[1])
        culprits = frozenset(piece[:2] for answer in solution.answers for piece in intended ^ set(answer))
        return JudgedLayout(board, solution.verdict, culprits, doubt=proof.doubt)

    def shortfall(self, layout: ReflectionBoard, motif: str | None) -> int:
        self.watch.check()
        self._charge(layout, 1)
        return shortfall(layout, motif)

    def needing_a_guess(self, layout: ReflectionBoard) -> frozenset[Cell]:
        """Return the cells whose pieces the ladder cannot place. With none, the layout is unique."""
        self.watch.check()
        self._charge(layout, 2)
        return frozenset(piece[:2] for piece in needing_a_guess(layout))

    def appraisal(self, unique: ReflectionBoard) -> Appraisal:
        appraisal = Appraisal(unique, self.watch)
        self._charge(unique, 15 + 40 * appraisal.metrics["guesses"])
        return appraisal

    def faults(self, trial: JudgedLayout) -> tuple[int, int, int]:
        """Return a sort key for a judged layout. A lower one is nearer to being proved unique."""
        hard = trial.verdict is Verdict.UNKNOWN or trial.doubt > self._most_doubt
        return trial.idle, trial.doubt if hard else 0, len(trial.culprits)

    def _charge(self, board: ReflectionBoard, work: float) -> None:
        self.spent += work * max(board.size[0] * board.size[1], 50) / 100


def swapped(board: ReflectionBoard, one: Cell, other: Cell) -> ReflectionBoard:
    return replace(board, grid=overlaid(board.grid, [(*one, board[other]), (*other, board[one])]))


def one_move_from(
    board: ReflectionBoard, first: Collection[Cell], locked: Collection[Cell]
) -> Iterator[ReflectionBoard]:
    """Yield each move of one piece to an empty cell, shortest first, favouring the pieces in `first`."""
    pieces, empty = ([cell for cell in board.holding(glyphs) if cell not in locked] for glyphs in (PIECES, EMPTY))
    moves = sorted((dist(old, new) * (1 if old in first else 4), old, new) for old in pieces for new in empty)
    return (swapped(board, old, new) for _, old, new in moves)


def differing(old: ReflectionBoard, new: ReflectionBoard) -> tuple[Cell, ...]:
    return tuple(sorted({piece[:2] for piece in set(old.answer) ^ set(new.answer)}))


def steps_between(old: ReflectionBoard, new: ReflectionBoard) -> list[str]:
    """Return one phrase for each piece that is moved, taken away or put down."""
    gone, come = (sorted(set(a.answer) - set(b.answer)) for a, b in ((old, new), (new, old)))
    steps = []
    for row, column, glyph in gone:
        piece = f"the {NAMES[glyph]} at {place((row, column))}"
        if targets := [(dist((row, column), target[:2]), target) for target in come if target[2] == glyph]:
            come.remove(target := min(targets)[1])
            steps.append(f"move {piece} to {place(target[:2])}")
        else:
            steps.append(f"take away {piece}")
    return steps + [f"put {named(glyph)} at {place((row, column))}" for row, column, glyph in come]


def change(old: ReflectionBoard, new: ReflectionBoard, fair: bool, lead: str = "") -> Change:
    """Describe a layout that has been proved unique as a change to `old`, whose settings it keeps if they apply."""
    text = lead + ("; ".join(steps_between(old, new)) or "keep it as it is")
    fixed = new.laid if old.fixed_stock is not None and old.typed_clues is None else None
    return Change(replace(new, fixed_stock=fixed), text[0].upper() + text[1:], differing(old, new), False, fair)
