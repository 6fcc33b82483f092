"""What a person can see is wrong with a move, without trying further moves.

A position is a half-built answer: each laser and socket has a loose end that has been followed in
through the mirrors proved so far. It is one array: a code for each square of the grid and its
border, then each end's square and heading, the turns left, and whether a mirror is still to be shared.

Invariant: every test here relaxes the rules, so a position that leads to the answer has no fault.
"""

import numpy as np
from numpy.typing import NDArray

from studio.core.jit import compiled

Ints = NDArray[np.int64]

STRIDE = 18  # the largest grid with its border
SQUARES = STRIDE * STRIDE
# Ends 0 and 1 are the first beam's laser and socket. An end that has met its partner is at GONE.
AT, HEADING, TURNS, SHARED, LENGTH = SQUARES, SQUARES + 4, SQUARES + 8, SQUARES + 9, SQUARES + 10
GONE = JOIN = -1
OPEN, CLEAR, DARK, SOLID, SLASH, BACKSLASH = range(6)
# Right, down, left, up: `heading & 1` is 0 along a row, and `heading ^ 2` is the way back.
STEPS = (1, STRIDE, -1, -STRIDE)
FAR = 60
# Faults, easiest to see first.
DEAD_END, GEM_CUT_OFF, TOO_FAR, GEM_TOO_FAR, TOO_MANY_LINES, OUT_OF_REACH, BOTH_OWN, NO_SPLIT, NO_FAULT = range(9)


@compiled
def _facing(position: Ints, square: int, heading: int) -> int:
    """The loose end that a beam meets head on as it enters a square, or GONE."""
    for end in range(4):
        if position[AT + end] == square and position[HEADING + end] == heading ^ 2:
            return end
    return GONE


@compiled
def _way_on(position: Ints, square: int, heading: int, partner: int) -> bool:
    """Whether a beam that leaves a square can turn or meet `partner` (GONE for any end) before it is stopped."""
    while True:
        square += STEPS[heading]
        if position[square] == OPEN:
            return True
        if position[square] >= SOLID:
            met = _facing(position, square, heading)
            if met != GONE:
                return partner in (met, GONE)
            return position[square] > SOLID and position[SHARED] > 0


@compiled
def moved(position: Ints, end: int, square: int, heading: int) -> Ints:
    """The position after an end runs to a square and turns there, or joins its partner there."""
    after = position.copy()
    step = STEPS[position[HEADING + end]]
    for passed in range(position[AT + end] + step, square, step):
        after[passed] = CLEAR
    if heading == JOIN:
        after[AT + end] = after[AT + (end ^ 1)] = GONE
        return after
    if position[square] > SOLID:
        after[SHARED] -= 1
    after[square] = BACKSLASH if heading ^ position[HEADING + end] == 1 else SLASH
    after[AT + end], after[HEADING + end] = square, heading
    after[TURNS] -= 1
    return after


@compiled
def distances(position: Ints) -> NDArray[np.int8]:
    """By end, square and heading, the fewest turns with which the end enters the square. FAR if too many."""
    turns = np.full((4, SQUARES, 4), FAR, np.int8)
    queue = np.empty((SQUARES * 8, 3), np.int64)
    for end in range(4):
        queue[0, 0], queue[0, 1], queue[0, 2] = position[AT + end], position[HEADING + end], 0
        read, written = 0, int(position[AT + end] != GONE)
        while read < written:
            square, heading, spent = queue[read, 0], queue[read, 1], queue[read, 2]
            read += 1
            while True:
                square += STEPS[heading]
                if turns[end, square, heading] != FAR:
                    break
                turns[end, square, heading] = spent
                code = position[square]
                if spent < position[TURNS] and (code == OPEN or (code > SOLID and position[SHARED] > 0)):
                    for change in (1, 3):
                        fits = code == OPEN or (code == SLASH) == (change == 3)
                        if fits and turns[end, square + STEPS[heading ^ change], heading ^ change] == FAR:
                            queue[written, 0], queue[written, 1] = square, heading ^ change
                            queue[written, 2] = spent + 1
                            written += 1
                if code >= SOLID:
                    break
    return turns


@compiled
def fewest(position: Ints, turns: NDArray[np.int8], beam: int) -> int:
    """The fewest turns that join a beam's two ends."""
    socket = 2 * beam + 1
    if position[AT + socket] == GONE:
        return 0
    return turns[socket - 1, position[AT + socket], position[HEADING + socket] ^ 2]


@compiled
def detour(turns: NDArray[np.int8], beam: int, square: int, axis: int) -> int:
    """The fewest turns that join a beam's two ends by way of a square, crossed along an axis."""
    out, back = 2 * beam, 2 * beam + 1
    return min(
        turns[out, square, axis] + turns[back, square, axis + 2],
        turns[out, square, axis + 2] + turns[back, square, axis],
    )


@compiled
def open_lines(position: Ints, square: int) -> int:
    """Bit 0 if a beam could come and go along the square's row, bit 1 if along its column."""
    lines = 0
    for axis in range(2):
        if _way_on(position, square, axis, GONE) and _way_on(position, square, axis + 2, GONE):
            lines |= 1 << axis
    return lines


@compiled
def _enough_lines(position: Ints, gems: Ints, lines: Ints, first: int, second: int) -> bool:
    """Whether beams with these turns left could cross every gem along one of its `lines`, if it has any.

    A beam runs along rows and columns by turns, and its first and last stretches are already fixed.
    """
    spare = np.zeros(2, np.int64)
    for beam, turns in enumerate((first, second)):
        if turns:
            axis = position[HEADING + 2 * beam] & 1
            spare[axis ^ 1] += turns // 2
            spare[axis] += (turns - 1) // 2
    taken = np.zeros((2, SQUARES), np.bool_)
    for gem in range(len(gems)):
        axis = lines[gem] - 1
        if 0 <= axis < 2 and not taken[axis, gems[gem, 1 + axis]]:
            taken[axis, gems[gem, 1 + axis]] = True
            spare[axis] -= 1
    either = spare[0] + spare[1]
    for gem in range(len(gems)):
        if lines[gem] == 3 and not taken[0, gems[gem, 1]] and not taken[1, gems[gem, 2]]:
            taken[0, gems[gem, 1]], taken[1, gems[gem, 2]] = spare[0] > 0, spare[1] > 0
            either -= 1
    return min(spare[0], spare[1], either) >= 0


@compiled
def _some_split(position: Ints, gems: Ints, lines: Ints, needs: Ints, least: Ints, fault: int) -> bool:
    """Whether some split of the spare turns between the beams escapes a fault of counting lines."""
    slack = position[TURNS] - least[0] - least[1]
    usable = lines.copy()
    for extra in range(slack if position[AT + 2] == GONE else 0, 1 if position[AT] == GONE else slack + 1, 2):
        first, second = least[0] + extra, least[1] + slack - extra
        most = (first, second) if fault == NO_SPLIT else (least[0] + slack, least[1] + slack)
        reachable = True
        for gem in range(len(gems)):
            if lines[gem] and fault != TOO_MANY_LINES:
                usable[gem] = 0
                for axis in range(2):
                    if needs[gem, 0, axis] <= most[0] or needs[gem, 1, axis] <= most[1]:
                        usable[gem] |= lines[gem] & 1 << axis
                reachable &= usable[gem] > 0
        if reachable and _enough_lines(position, gems, usable, first, second):
            return True
    return False


@compiled
def _counting_fault(position: Ints, gems: Ints, lines: Ints, blamed: NDArray[np.bool_]) -> int:
    turns = distances(position)
    least, owed = np.zeros(2, np.int64), np.zeros(2, np.int64)
    for beam in range(2):
        least[beam] = fewest(position, turns, beam)
    slack = position[TURNS] - least[0] - least[1]
    if slack < 0 or position[SHARED] > position[TURNS]:
        return TOO_FAR
    needs = np.empty((len(gems), 2, 2), np.int64)
    fault = NO_FAULT
    for gem in range(len(gems)):
        if not lines[gem]:
            continue
        for beam in range(2):
            for axis in range(2):
                needs[gem, beam, axis] = detour(turns, beam, gems[gem, 0], axis)
        first = min(needs[gem, 0, 0], needs[gem, 0, 1]) - least[0]
        second = min(needs[gem, 1, 0], needs[gem, 1, 1]) - least[1]
        if min(first, second) > slack:
            blamed[gem], fault = True, GEM_TOO_FAR
        elif max(first, second) > slack:
            owed[int(second < first)] = max(owed[int(second < first)], min(first, second))
        for end in range(4):
            for heading in range(4):
                if turns[end, gems[gem, 0], heading] == 0:
                    lines[gem] = 0  # it lies ahead of an end, and may cost no line
    if fault != NO_FAULT:
        return fault
    for fault in range(TOO_MANY_LINES, NO_FAULT):
        if fault == BOTH_OWN:
            if owed[0] + owed[1] > slack:
                return fault
        elif not _some_split(position, gems, lines, needs, least, fault):
            for gem in range(len(gems)):
                blamed[gem] = lines[gem] > 0
            return fault
    return NO_FAULT


@compiled
def _fault(position: Ints, gems: Ints, blamed: NDArray[np.bool_]) -> int:
    for end in range(4):
        at = position[AT + end]
        if at != GONE and not _way_on(position, at, position[HEADING + end], end ^ 1):
            return DEAD_END
    lines = np.zeros(len(gems), np.int64)
    cut_off = False
    for gem in range(len(gems)):
        if position[gems[gem, 0]] == DARK:
            lines[gem] = open_lines(position, gems[gem, 0])
            blamed[gem] = lines[gem] == 0
            cut_off |= blamed[gem]
    return GEM_CUT_OFF if cut_off else _counting_fault(position, gems, lines, blamed)


@compiled
def survey(position: Ints, gems: Ints, end: int) -> tuple[Ints, NDArray[np.bool_]]:
    """An end's moves, nearest first, as rows of square, new heading and fault; and the gems that each fails.

    A row of `gems` is a gem's square, then the first squares of its wall-free runs along its row and column.
    """
    moves, blamed = np.empty((2 * STRIDE, 3), np.int64), np.zeros((2 * STRIDE, len(gems)), np.bool_)
    square, heading, count = position[AT + end], position[HEADING + end], 0
    while True:
        square += STEPS[heading]
        code, met = position[square], _facing(position, square, heading)
        shareable = met == GONE and position[SHARED] > 0
        for onward, possible in (
            (heading ^ 1, code == OPEN or (code == BACKSLASH and shareable)),
            (heading ^ 3, code == OPEN or (code == SLASH and shareable)),
            (JOIN, met == end ^ 1),
        ):
            if possible:
                moves[count, 0], moves[count, 1] = square, onward
                moves[count, 2] = _fault(moved(position, end, square, onward), gems, blamed[count])
                count += 1
        if code >= SOLID:
            return moves[:count], blamed[:count]
