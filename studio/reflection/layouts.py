"""Layouts near one another: what spoils one, how its pieces can move, and the difference in words."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from math import dist
from typing import NamedTuple

from studio.core.board import EMPTY, overlaid
from studio.core.game import Change
from studio.core.geometry import Cell
from studio.core.verdict import Verdict
from studio.core.watch import Watch
from studio.core.words import place
from studio.reflection.board import ReflectionBoard
from studio.reflection.family import Family
from studio.reflection.pieces import NAMES, PIECES, named
from studio.reflection.solver import solve_within

MOST_OFFERS = 8
_DEAD_ENDS_PER_WORK = 10
_WORK_OF_A_PROOF = 5  # besides its dead ends, where tracing a layout is 1


class Trial(NamedTuple):
    """A layout that gives its own clues and stock, put to the proof."""

    board: ReflectionBoard
    verdict: Verdict
    culprits: frozenset[Cell]  # where it differs from another answer
    work: int  # stands in for time, so that a budget runs out alike on every machine

    @property
    def faults(self) -> tuple[bool, int]:
        """Fewer is nearer to unique."""
        return self.verdict is Verdict.UNKNOWN, len(self.culprits)


def on_trial(board: ReflectionBoard, patience: int, watch: Watch) -> Trial:
    """The verdict is `unknown` if the proof takes more than `patience` in work."""
    watch.check()
    intended = set(board.intended)
    if idle := intended - set(Family(board, board.intended).needed):
        return Trial(board, Verdict.SHORTCUT, frozenset(piece[:2] for piece in idle), 1)
    solution, dead_ends = solve_within(board, patience * _DEAD_ENDS_PER_WORK, watch)
    watch.check()
    culprits = frozenset(piece[:2] for answer in solution.answers for piece in intended ^ set(answer))
    return Trial(board, solution.verdict, culprits, _WORK_OF_A_PROOF + dead_ends // _DEAD_ENDS_PER_WORK)


def swapped(board: ReflectionBoard, one: Cell, other: Cell) -> ReflectionBoard:
    return replace(board, grid=overlaid(board.grid, [(*one, board[other]), (*other, board[one])]))


def one_move_from(
    board: ReflectionBoard, first: Collection[Cell], locked: Collection[Cell]
) -> Iterator[ReflectionBoard]:
    """Each move of one piece to an empty cell: short moves of the pieces in `first`, then the rest by length."""
    pieces, empty = ([cell for cell in board.holding(glyphs) if cell not in locked] for glyphs in (PIECES, EMPTY))
    moves = sorted((dist(old, new) * (1 if old in first else 4), old, new) for old in pieces for new in empty)
    return (swapped(board, old, new) for _, old, new in moves)


def differing(old: ReflectionBoard, new: ReflectionBoard) -> tuple[Cell, ...]:
    return tuple(sorted({piece[:2] for piece in set(old.intended) ^ set(new.intended)}))


def steps_between(old: ReflectionBoard, new: ReflectionBoard) -> list[str]:
    """One phrase for each piece that is moved, taken away or put down."""
    gone, come = (sorted(set(a.intended) - set(b.intended)) for a, b in ((old, new), (new, old)))
    steps = []
    for row, column, glyph in gone:
        piece = f"the {NAMES[glyph]} at {place((row, column))}"
        if targets := [(dist((row, column), target[:2]), target) for target in come if target[2] == glyph]:
            come.remove(target := min(targets)[1])
            steps.append(f"move {piece} to {place(target[:2])}")
        else:
            steps.append(f"take away {piece}")
    return steps + [f"put {named(glyph)} at {place((row, column))}" for row, column, glyph in come]


def change(old: ReflectionBoard, new: ReflectionBoard, lead: str = "") -> Change:
    """`new` is a layout that has been proved unique. It gets the settings of `old` that still apply."""
    text = lead + "; ".join(steps_between(old, new))
    fixed = new.laid if old.fixed_stock is not None and old.typed_clues is None else None
    return Change(replace(new, fixed_stock=fixed), text[0].upper() + text[1:], differing(old, new), keeps_answer=False)
