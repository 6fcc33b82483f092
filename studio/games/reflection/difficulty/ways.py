"""Every way that one beam can go on from its tip, if there are few enough to draw them all.

A move is passed over in silence only where one look rules it out: the cell cannot hold the piece, the beam would leave
the grid, no partner is the right distance away, or no such piece is left. Every other way is listed with its fate, and
a beam with more than `MOST_WAYS` of them tells nothing. So a deduction from here never rests on a search unseen.

Invariant: while the walk stands at a depth, `marks.domain` and `marks.left` hold what the way so far needs. Both are
as they were when it returns.
"""

from typing import NamedTuple

import numpy as np
from numba import int64

from studio.core.jit import compiled_helper, compiled_no_refcount
from studio.games.reflection.difficulty.marks import DONE, Marks, Puzzle, joins, sure_way
from studio.games.reflection.solver.packed import (
    BACK,
    BORDER,
    EMPTY_BIT,
    ENDS,
    GREEN,
    KINDS,
    WAYS,
    WAYS_ON,
    Ints,
    heading_of,
    square_of,
)

MOST_WAYS = 5
# The fates of a way. It gives its clue; meets a cell that cannot do what it needs; leaves the grid; has no partner in
# reach; needs more than the stock holds; needs a piece that spoils another clue; or would turn where a beam passes.
ARRIVES, BLOCKED, LEAVES, TOO_FAR, OVERDRAWN, SPOILS, CLOSED = range(7)
_OPEN = -1  # no fate yet
CROSSING, COUNTING = 1, 2  # the checks that a player may add, as bits
FATE, CELLS, DETAIL = range(3)  # columns of `Ways.ends`
LISTED, ARRIVED, USED = range(3)  # items of `Ways.totals`
EXAMPLE = MOST_WAYS + 2  # the row for one turn that is `CLOSED`. The rows before it allow for overrunning the limit
_STATE, _BEFORE, _TRIED, _FATE, _DETAIL = range(5)  # columns of `Ways.walk`
_KINDS = len(KINDS)


class Ways(NamedTuple):
    """What `examine` found, and its scratch space."""

    states: Ints  # by way and depth
    kinds: Ints  # by way and depth: what the way needs of that square
    ends: Ints  # by way. The detail is the next state, or the group overdrawn, or the beam spoilt
    totals: Ints  # the ways listed, those that arrive, and the checks that ruled something out
    agreed: Ints  # by square: what it holds on any way that arrives
    walk: Ints  # by depth


def ways_for(puzzle: Puzzle) -> Ways:
    depths = int(puzzle.length.max()) + 1
    states, kinds = np.zeros((2, EXAMPLE + 1, depths), np.int64)
    ends, totals = np.zeros((EXAMPLE + 1, DETAIL + 1), np.int64), np.zeros(USED + 1, np.int64)
    return Ways(states, kinds, ends, totals, np.zeros_like(puzzle.blank), np.zeros((depths, _DETAIL + 1), np.int64))


@compiled_no_refcount
def in_reach(puzzle: Puzzle, marks: Marks, beam: int, other: int, state: int, crossed: int) -> bool:
    """Return whether a green beam that enters `state` after so many cells is the right distance from another's tip."""
    if marks.tip[other] == DONE:
        return False
    gap = puzzle.gap[square_of(state), square_of(marks.tip[other])]
    spare = puzzle.length[beam] - crossed - gap - 1 - marks.crossed[other]
    return bool(spare >= 0 and not spare & (puzzle.detour - 1))


@compiled_helper
def _prospect(puzzle: Puzzle, marks: Marks, beam: int, state: int, crossed: int) -> int:
    """Return the fate that one look gives a beam that enters `state` after so many cells."""
    fate = _OPEN
    if puzzle.colour[beam] == GREEN:
        fate, other = TOO_FAR, puzzle.alike[beam]
        while other != beam:
            tip = marks.tip[other]
            if (
                tip != DONE
                and state == puzzle.onward[tip, BACK]
                and crossed + marks.crossed[other] == puzzle.length[beam]
            ):
                fate = ARRIVES
            elif fate == TOO_FAR and in_reach(puzzle, marks, beam, other, state, crossed):
                fate = _OPEN
            other = puzzle.alike[other]
    return LEAVES if fate != ARRIVES and marks.domain[square_of(state)] == BORDER else fate


@compiled_helper
def _spoilt(puzzle: Puzzle, marks: Marks, beam: int) -> bool:
    """Return whether a beam goes wrong with no choice on the way."""
    state, crossed, colour, fate = marks.tip[beam], marks.crossed[beam], puzzle.colour[beam], _OPEN
    while fate == _OPEN:
        kinds, heading = marks.domain[square_of(state)], heading_of(state)
        crossed += 1
        if colour != GREEN and crossed == puzzle.length[beam]:
            return not kinds & ENDS[colour, heading]
        way = sure_way(kinds, state)
        if way < 0:
            return not kinds & (WAYS[heading, 0] | WAYS[heading, 1] | WAYS[heading, 2])
        state = puzzle.onward[state, way]
        fate = _prospect(puzzle, marks, beam, state, crossed)
    return fate != ARRIVES


@compiled_helper
def _spoiling(puzzle: Puzzle, marks: Marks, beam: int, square: int, kinds: int) -> tuple[int, int]:
    """Find the first other beam at a square that some of the kinds would spoil. Return it, and those kinds."""
    before, spoiling, spoilt = marks.domain[square], 0, -1
    for other in range(len(marks.tip)):
        if not spoiling and other != beam and square_of(marks.tip[other]) == square:
            for kind in range(1, _KINDS):
                if kinds >> kind & 1:
                    marks.domain[square] = 1 << kind
                    if _spoilt(puzzle, marks, other):
                        spoiling, spoilt = spoiling | 1 << kind, other
    marks.domain[square] = before
    return spoilt, spoiling


@compiled_helper
def _write(ways: Ways, domain: Ints, row: int, depth: int, kinds: int, fate: int, detail: int) -> None:
    for index in range(depth + 1):
        state = ways.states[row, index] = ways.walk[index, _STATE]
        ways.kinds[row, index] = domain[square_of(state)]
    ways.kinds[row, depth] = kinds
    ways.ends[row, FATE], ways.ends[row, CELLS], ways.ends[row, DETAIL] = fate, depth + 1, detail


@compiled_no_refcount
def examine(puzzle: Puzzle, marks: Marks, ways: Ways, beam: int, checks: int) -> bool:
    """List a beam's ways, straight ahead first. False if there are too many."""
    onward, groups, colour, length = puzzle.onward, puzzle.groups, puzzle.colour[beam], puzzle.length[beam]
    domain, left, walk, agreed = marks.domain, marks.left, ways.walk, ways.agreed
    depth = listed = arrived = used = ways.ends[EXAMPLE, CELLS] = int64(0)
    entering = marks.tip[beam]
    while depth >= 0:
        if entering >= 0:
            walk[depth, _STATE], walk[depth, _BEFORE] = entering, domain[square_of(entering)]
            walk[depth, _TRIED], walk[depth, _FATE], entering = 0, BLOCKED, -1
        state, before, way = walk[depth, _STATE], walk[depth, _BEFORE], walk[depth, _TRIED]
        square, crossed = square_of(state), marks.crossed[beam] + depth + 1
        if not domain[square] & EMPTY_BIT:
            for group in range(len(groups)):
                left[group] += joins(groups[group], before, domain[square])
        domain[square] = before
        last = colour != GREEN and crossed == length
        if listed > MOST_WAYS or way == (1 if last else WAYS_ON):
            if listed <= MOST_WAYS and walk[depth, _FATE] != _OPEN:
                _write(ways, domain, listed, depth, before, walk[depth, _FATE], walk[depth, _DETAIL])
                listed += 1
            depth -= 1
            continue
        walk[depth, _TRIED] += 1
        needed = ENDS[colour, heading_of(state)] if last else WAYS[heading_of(state), way]
        kinds, after = before & needed, onward[state, way]
        if not kinds:
            wanted = colour == GREEN and before & EMPTY_BIT and not ways.ends[EXAMPLE, CELLS]
            if wanted and needed & puzzle.blank[square] and _prospect(puzzle, marks, beam, after, crossed) <= ARRIVES:
                _write(ways, domain, int64(EXAMPLE), depth, needed, int64(CLOSED), after)
            continue
        fate, detail = ARRIVES if last else _prospect(puzzle, marks, beam, after, crossed), after
        if fate <= ARRIVES and checks & COUNTING and not kinds & EMPTY_BIT:
            for group in range(len(groups) - 1, -1, -1):
                if left[group] <= 0 and joins(groups[group], before, kinds):
                    fate, detail, used = OVERDRAWN, group, used | COUNTING
        if fate > ARRIVES:
            if walk[depth, _FATE] == BLOCKED or (fate == OVERDRAWN and walk[depth, _FATE] != _OPEN):
                walk[depth, _FATE], walk[depth, _DETAIL] = fate, detail
            continue
        walk[depth, _FATE] = _OPEN
        if checks & CROSSING and not kinds & EMPTY_BIT and before & (before - 1):
            other, spoiling = _spoiling(puzzle, marks, beam, square, kinds)
            if spoiling:
                _write(ways, domain, listed, depth, spoiling, int64(SPOILS), other)
                listed, used, kinds = listed + 1, used | CROSSING, kinds & ~spoiling
            if not kinds:
                continue
        domain[square] = kinds
        if not kinds & EMPTY_BIT:
            for group in range(len(groups)):
                left[group] -= joins(groups[group], before, kinds)
        if fate == ARRIVES:
            _write(ways, domain, listed, depth, kinds, fate, after)
            for index in range(len(domain)):
                agreed[index] = domain[index] | (agreed[index] if arrived else 0)
            listed, arrived = listed + 1, arrived + 1
        else:
            depth, entering = depth + 1, after
    ways.totals[LISTED], ways.totals[ARRIVED], ways.totals[USED] = listed, arrived, used
    return bool(listed <= MOST_WAYS)
