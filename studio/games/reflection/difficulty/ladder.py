"""Take the easiest deduction that tells something new, again and again, then drop those that nothing needed.

The ladder never sees the answer. Each of its moves holds in every answer, so a board that it solves is unique.
A move is a row of whole numbers, by the columns `RUNG` to `OPENINGS`.
"""

import numpy as np
from numba import int64

from studio.core.jit import compiled_helper, compiled_no_refcount
from studio.games.reflection.difficulty.marks import DONE, Marks, Puzzle, update
from studio.games.reflection.difficulty.model import RUNGS
from studio.games.reflection.difficulty.ways import (
    ARRIVED,
    COUNTING,
    CROSSING,
    LISTED,
    USED,
    Ways,
    examine,
    in_reach,
)
from studio.games.reflection.solver.packed import EMPTY_BIT, GREEN, STRAIGHT, WAYS, Ints, heading_of, square_of

SHORT, STRAIGHT_GREEN, PAIR, DISTANCE, STOCK, PARTNER, CROSS, COUNT, SHARED, TRIAL, DEEP = range(len(RUNGS))
# The subject is a beam, a group of the stock, or for a guess a square. The means are the checks, or for a guess the
# kind that is right. Ways are those listed. Openings are the clues that could have given a move instead.
RUNG, SUBJECT, MEANS, WAYS_LISTED, EFFORT, OPENINGS = range(6)
COLUMNS = OPENINGS + 1
NO_MOVE = -1

# Effort is in tenths: so much for the rung, and more for each further way to look at and each cell to count.
_RUNG_EFFORT = np.array([8, 10, 14, 14, 15, 22, 26, 26, 32])
STOCK_EFFORT = int(_RUNG_EFFORT[STOCK])
_WAY_EFFORT, _CELLS_PER_TENTH = 6, 2
_SHORT = 2  # cells
_MOST_ARRIVING = 3
_ACROSS, _ALONG = (int(kinds) for kinds in WAYS[:2, STRAIGHT])


@compiled_helper
def _tells(domain: Ints, agreed: Ints) -> bool:
    """Keep in `agreed` only what can be drawn, a piece or a beam that passes straight. Is any of that new?"""
    new = False
    for square in range(len(domain)):
        kinds = agreed[square]
        if kinds != domain[square]:
            if kinds & EMPTY_BIT and kinds & ~_ACROSS and kinds & ~_ALONG:
                agreed[square] = domain[square]
            else:
                new = True
    return new


@compiled_helper
def _rung(puzzle: Puzzle, marks: Marks, ways: Ways, beam: int) -> int:
    if ways.totals[ARRIVED] > 1:
        return SHARED
    if ways.totals[USED]:
        return COUNT if ways.totals[USED] & COUNTING else CROSS
    if puzzle.length[beam] <= _SHORT:
        return SHORT
    if puzzle.colour[beam] != GREEN:
        return DISTANCE
    partners, other = 0, puzzle.alike[beam]
    while other != beam:
        partners += in_reach(puzzle, marks, beam, other, marks.tip[beam], marks.crossed[beam])
        other = puzzle.alike[other]
    if partners > 1:
        return PARTNER
    state = puzzle.start[beam]
    for _ in range(puzzle.length[beam]):
        if ways.agreed[square_of(state)] & ~WAYS[heading_of(state), STRAIGHT]:
            return PAIR
        state = puzzle.onward[state, STRAIGHT]
    return STRAIGHT_GREEN


@compiled_no_refcount
def from_beam(puzzle: Puzzle, marks: Marks, ways: Ways, beam: int, checks: int) -> tuple[int, int]:
    """Return the rung and effort of what a beam tells, and leave what it tells in `ways.agreed`."""
    if marks.tip[beam] == DONE or not examine(puzzle, marks, ways, beam, checks):
        return NO_MOVE, 0
    if not 0 < ways.totals[ARRIVED] <= _MOST_ARRIVING or not _tells(marks.domain, ways.agreed):
        return NO_MOVE, 0
    rung, to_go = _rung(puzzle, marks, ways, beam), puzzle.length[beam] - marks.crossed[beam]
    return rung, _RUNG_EFFORT[rung] + _WAY_EFFORT * (ways.totals[LISTED] - 1) + to_go // _CELLS_PER_TENTH


@compiled_helper
def _from_stock(puzzle: Puzzle, marks: Marks, group: int, agreed: Ints) -> bool:
    """Strike a group from every other cell once all its pieces have their cells. Return whether that is news."""
    new, spent = False, puzzle.groups[group]
    if not marks.left[group]:
        for square, kinds in enumerate(marks.domain):
            agreed[square] = kinds & ~spent or kinds
            new |= agreed[square] != kinds
    return new


@compiled_helper
def _accept(puzzle: Puzzle, marks: Marks, agreed: Ints) -> None:
    for square in range(len(agreed)):
        marks.domain[square] = agreed[square]
    update(puzzle, marks)


@compiled_helper
def _make(puzzle: Puzzle, marks: Marks, ways: Ways, move: Ints) -> bool:
    """Make a move again. Return False if it no longer follows, or is harder than it was."""
    if move[RUNG] >= TRIAL:
        marks.domain[move[SUBJECT]] = move[MEANS]
        update(puzzle, marks)
        return True
    if move[RUNG] == STOCK:
        follows = _from_stock(puzzle, marks, move[SUBJECT], ways.agreed)
    else:
        rung, _ = from_beam(puzzle, marks, ways, move[SUBJECT], move[MEANS])
        follows = rung == move[RUNG] and ways.totals[LISTED] <= move[WAYS_LISTED]
    if follows:
        _accept(puzzle, marks, ways.agreed)
    return follows


@compiled_no_refcount
def placed(puzzle: Puzzle, marks: Marks) -> int:
    """Count the pieces whose cell and kind are both known."""
    count = 0
    for kinds in marks.domain:
        count += kinds & puzzle.groups[-1] != 0 and not kinds & (kinds - 1)
    return count


@compiled_no_refcount
def climb(puzzle: Puzzle, marks: Marks, ways: Ways, moves: Ints, made: int, banned: int) -> int:
    """Add to the moves made until the board is solved or none is left. `banned` has a bit for each rung not to use."""
    while placed(puzzle, marks) < puzzle.stock[-1]:
        move, openings = moves[made], 0
        move[RUNG] = NO_MOVE
        for beam in range(len(marks.tip)):
            # Fewer checks leave more ways, so they are worth a try only where all of them tell something.
            for checks in range(CROSSING | COUNTING, -1, -1):
                rung, effort = from_beam(puzzle, marks, ways, beam, checks)
                if rung != NO_MOVE and not banned >> rung & 1 and (move[RUNG] == NO_MOVE or effort < move[EFFORT]):
                    move[RUNG], move[SUBJECT], move[MEANS] = rung, beam, checks
                    move[WAYS_LISTED], move[EFFORT] = ways.totals[LISTED], effort
                if checks == CROSSING | COUNTING:
                    openings += rung != NO_MOVE
                    if rung == NO_MOVE or not ways.totals[USED]:
                        break
        for group in range(0 if banned >> STOCK & 1 else len(puzzle.groups)):
            easier = move[RUNG] == NO_MOVE or move[EFFORT] > STOCK_EFFORT
            if easier and _from_stock(puzzle, marks, group, ways.agreed):
                move[RUNG], move[SUBJECT], move[WAYS_LISTED], move[EFFORT] = STOCK, group, 1, STOCK_EFFORT
        if move[RUNG] == NO_MOVE:
            break
        move[OPENINGS] = openings
        _make(puzzle, marks, ways, move)
        made += 1
    return made


@compiled_helper
def _replay(puzzle: Puzzle, marks: Marks, ways: Ways, moves: Ints, domains: Ints, first: int) -> bool:
    """Replay the moves from `first` on, skipping dropped ones. `domains` gets those before each, and after all."""
    for beam in range(len(marks.tip)):
        marks.tip[beam], marks.crossed[beam] = puzzle.start[beam], 0
    _accept(puzzle, marks, domains[first])
    for index in range(first, len(moves)):
        if moves[index, RUNG] != NO_MOVE and not _make(puzzle, marks, ways, moves[index]):
            return False
        for square in range(len(marks.domain)):
            domains[index + 1, square] = marks.domain[square]
    return placed(puzzle, marks) == puzzle.stock[-1]


@compiled_no_refcount
def trim(puzzle: Puzzle, marks: Marks, ways: Ways, moves: Ints, domains: Ints) -> None:
    """Mark as `NO_MOVE` each move of a solution without which the later ones are no harder. `domains[0]` is blank."""
    first = int64(0)
    _replay(puzzle, marks, ways, moves, domains, first)
    for index in range(len(moves) - 1, -1, -1):
        rung, moves[index, RUNG] = moves[index, RUNG], NO_MOVE
        if rung >= TRIAL or not _replay(puzzle, marks, ways, moves, domains, index):
            moves[index, RUNG] = rung
    _replay(puzzle, marks, ways, moves, domains, first)


@compiled_no_refcount
def sweep(puzzle: Puzzle, marks: Marks, ways: Ways) -> None:
    """Make every move as soon as it is seen, easy or not. It is the quick way to learn how far the ladder gets."""
    beams, new = len(marks.tip), True
    while new:
        new = False
        for subject in range(beams + len(puzzle.groups)):
            if subject < beams:
                tells = from_beam(puzzle, marks, ways, subject, int64(CROSSING | COUNTING))[0] != NO_MOVE
            else:
                tells = _from_stock(puzzle, marks, subject - beams, ways.agreed)
            if tells:
                _accept(puzzle, marks, ways.agreed)
                new = True
