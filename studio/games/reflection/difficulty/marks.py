"""What a player has pencilled in, as arrays: what each cell may hold, and how far each beam is known.

Squares, states and domains are those of `solver.packed`. A beam's *tip* is the state at which its known stretch ends.
A *group* is a set of kinds that are counted together, such as all that can bounce a beam from the left.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from studio.core.geometry import Cell, Size
from studio.core.jit import compiled_helper, compiled_no_refcount
from studio.games.reflection.beams import twin_warps
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.pieces import DOUBLE, PIECES, SQUARE
from studio.games.reflection.solver.packed import (
    BORDER,
    ENDS,
    GREEN,
    WAYS,
    WAYS_ON,
    YELLOW,
    Ints,
    bits,
    glyphs_of,
    heading_of,
    prepare,
    square_of,
)

DONE = -1  # as a tip: nothing is left to learn of the beam


class Puzzle(NamedTuple):
    onward: Ints  # as in `Routes`
    start: Ints  # by beam: its first state
    length: Ints  # by beam: the cells that it crosses one way
    colour: Ints  # by beam
    alike: Ints  # by beam: the next that shows the same clue, round in a ring
    gap: Ints  # by two squares: the fewest steps from one to the other
    detour: int  # a longer way between two squares adds a multiple of this: 2, or 1 where there are warps
    groups: Ints  # as domains, single kinds first and the whole stock last
    stock: Ints  # by group
    blank: Ints  # the domains before any deduction


class Marks(NamedTuple):
    domain: Ints  # by square
    tip: Ints  # by beam
    crossed: Ints  # by beam: the cells before its tip
    left: Ints  # by group: its pieces, less the cells that must hold one of them


def puzzle_of(board: ReflectionBoard) -> Puzzle:
    routes, known = prepare(board)
    clues, warps = routes.clue.tolist(), tuple(twin_warps(board.grid))
    alike = [(clues + clues).index(clue, beam + 1) % len(clues) for beam, clue in enumerate(clues)]
    groups, stock = _groups(board.stock)
    return Puzzle(
        onward=routes.onward,
        start=routes.states[routes.first[:-1], 0].astype(np.int64),
        length=np.diff(routes.first) - (routes.colour == GREEN),
        colour=routes.colour,
        alike=np.array(alike, np.int64),
        gap=_gaps(board.size, warps),
        detour=1 if warps else 2,
        groups=groups,
        stock=stock,
        blank=known.domain,
    )


def marks_of(puzzle: Puzzle, domain: Ints) -> Marks:
    marks = Marks(domain.copy(), puzzle.start.copy(), np.zeros_like(puzzle.start), puzzle.stock.copy())
    update(puzzle, marks)
    return marks


@lru_cache(maxsize=256)
def _groups(stock: str) -> tuple[Ints, Ints]:
    held = bits(stock)
    wanted = [*map(bits, PIECES), *WAYS[:, 1:].ravel().tolist(), *ENDS[YELLOW].tolist(), bits(DOUBLE + SQUARE)]
    groups = [*dict.fromkeys(group & held for group in wanted if group & held not in (0, held)), held]
    return np.array(groups, np.int64), np.array([sum(map(stock.count, glyphs_of(g))) for g in groups], np.int64)


@cache
def _straight_gaps(size: Size) -> Ints:
    rows, columns = np.divmod(np.arange((size[0] + 2) * (size[1] + 2), dtype=np.int64), size[1] + 2)
    return abs(rows[:, None] - rows) + abs(columns[:, None] - columns)


@lru_cache(maxsize=8)
def _gaps(size: Size, warps: tuple[Cell, ...]) -> Ints:
    gap = _straight_gaps(size)
    if not warps:
        return gap
    one, other = (row * (size[1] + 2) + column for row, column in warps)
    through = gap[:, one, None] + 1 + gap[other]
    gap = np.minimum(gap, np.minimum(through, through.T))
    gap[0], gap[-1] = gap[one], gap[other]  # the squares that stand for the warps' far ends
    return np.ascontiguousarray(gap)


@compiled_no_refcount
def sure_way(kinds: int, state: int) -> int:
    """Return the way on that every kind in a domain gives, or -1."""
    for way in range(WAYS_ON):
        if not kinds & ~WAYS[heading_of(state), way]:
            return way
    return -1


@compiled_helper
def joins(group: int, before: int, after: int) -> bool:
    """Return whether narrowing a domain makes its square count against a group."""
    return not after & ~group and before & ~group != 0


@compiled_no_refcount
def update(puzzle: Puzzle, marks: Marks) -> None:
    """Follow each beam as far as is certain, and count the stock, after domains have narrowed."""
    (domain, tip, crossed, left), onward, groups = marks, puzzle.onward, puzzle.groups
    for beam in range(len(tip)):
        while tip[beam] != DONE:
            kinds = domain[square_of(tip[beam])]
            if puzzle.colour[beam] != GREEN and crossed[beam] + 1 == puzzle.length[beam]:
                if not kinds & (kinds - 1):
                    tip[beam] = DONE
                break
            way = sure_way(kinds, tip[beam])
            if way < 0:
                if kinds == BORDER:
                    tip[beam] = DONE
                break
            tip[beam] = onward[tip[beam], way]
            crossed[beam] += 1
    for group in range(len(groups)):
        left[group] = puzzle.stock[group]
    for kinds in domain:
        if kinds and not kinds & ~groups[-1]:
            for group in range(len(groups)):
                left[group] -= not kinds & ~groups[group]
