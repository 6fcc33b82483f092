"""A half-built answer, and the moves that extend it.

What is proved of the route is a set of stretches. One starts at each laser and each socket, and one at each gem whose
line is known. A stretch has a loose end wherever it is not yet tied to a port or to another stretch.

Invariant: after `make`, every loose end has run on as far as it must, so the square ahead of it offers a choice.
"""

from typing import Any

import numpy as np

from studio.core.jit import compiled, inner
from studio.games.beamzag.solver.squares import wide

STRIDE = 18  # the largest grid with its border
SQUARES = STRIDE * STRIDE
ENTRIES = 4 * SQUARES  # an entry is a square and the heading with which a beam enters it: `4 * square + heading`
PORTS = 4  # the first loose ends: the first beam's laser and socket, then the second's
MOST_ENDS = PORTS + 2 * 12  # nobody follows more than a dozen stretches at once
MOST_MOVES = 2 * STRIDE  # two turns in each cell of a line
NONE = -1
OPEN, CLEAR, DARK, SOLID, SLASH, BACKSLASH = range(6)  # CLEAR can hold no mirror, and DARK is a gem not yet lit
# Right, down, left, up: `heading & 1` is 0 along a row, and `heading ^ 2` is the way back.
STEPS = np.array([1, STRIDE, -1, -STRIDE])

POSITION = np.dtype(
    [
        ("squares", np.int8, SQUARES),
        ("met", np.int8, ENTRIES),  # the loose end that a beam meets head on at each entry
        ("at", np.int16, MOST_ENDS),  # each loose end's square
        ("heading", np.int8, MOST_ENDS),
        ("mate", np.int8, MOST_ENDS),  # the other end of a stretch that began at a gem
        ("turns", np.int16),  # still to be made
        ("shared", np.int16),  # 1 while twin beams have yet to share a mirror
    ],
    align=True,
)
Position = Any  # a record of POSITION, which compiled code passes by reference


@inner
def scan(position: Position, square: int, heading: int) -> tuple[int, int, bool]:
    """Where a beam that leaves a square is stopped, the loose end that it meets there, and if it could turn first."""
    room = False
    while True:
        square += STEPS[heading]
        met, code = position["met"][4 * square + heading], position["squares"][square]
        if met != NONE:
            return square, met, room
        if code >= SOLID:
            return square, met, room or (code > SOLID and position["shared"] > 0)
        room |= code == OPEN


@inner
def can_join(position: Position, end: int, other: int) -> bool:
    """A laser's end must meet its own socket's, and a stretch cannot close on itself."""
    if other == NONE:
        return False
    return other == end ^ 1 if end < PORTS and other < PORTS else position["mate"][end] != other


@inner
def _put(position: Position, end: int, square: int, heading: int) -> None:
    if position["at"][end] != NONE:
        position["met"][4 * position["at"][end] + (position["heading"][end] ^ 2)] = NONE
    position["at"][end], position["heading"][end] = square, heading
    if square != NONE:
        position["met"][4 * square + (heading ^ 2)] = end


@inner
def _run_on(position: Position) -> bool:
    """Run each end over the squares that can hold no mirror, and join ends that touch. Says whether any joined."""
    at, mates, joined = position["at"], position["mate"], False
    for end in range(MOST_ENDS):
        while at[end] != NONE:
            heading = wide(position["heading"][end])
            square = at[end] + STEPS[heading]
            other, code = wide(position["met"][4 * square + heading]), position["squares"][square]
            if other == NONE and (code == CLEAR or code == DARK):  # noqa: SIM109 - this compiles sooner
                position["squares"][square] = CLEAR
                _put(position, end, square, heading)
            elif can_join(position, end, other):
                first, second, gone = min(end, other), max(end, other), wide(NONE)
                near, far = wide(mates[first]), wide(mates[second])
                _put(position, first, gone, heading)
                _put(position, second, gone, heading)
                if first >= PORTS:
                    mates[near], mates[far] = far, near
                elif second >= PORTS:  # the port's end carries on from the far end of the stretch
                    square, heading = wide(at[far]), wide(position["heading"][far])
                    _put(position, far, gone, heading)
                    _put(position, first, square, heading)
                joined = True
            else:
                break
    return joined


@compiled
def settle(position: Position) -> None:
    while _run_on(position):
        pass


@inner
def free_end(position: Position, after: int) -> int:
    for end in range(max(after + 1, PORTS), MOST_ENDS):
        if position["at"][end] == NONE:
            return end
    return MOST_ENDS


@compiled
def make(position: Position, end: int, square: int, heading: int) -> None:
    """Run an end to a square and leave it with a heading. With no end, start a stretch at the gem on that square."""
    squares = position["squares"]
    if end == NONE:
        ahead = free_end(position, end)
        behind = free_end(position, ahead)
        position["mate"][ahead], position["mate"][behind] = behind, ahead
        _put(position, ahead, square, heading)
        _put(position, behind, square, heading ^ 2)
        squares[square] = CLEAR
    else:
        was = position["heading"][end]
        for passed in range(position["at"][end] + STEPS[was], square, STEPS[was]):
            squares[passed] = CLEAR
        if heading == was:
            squares[square] = CLEAR
        else:
            position["turns"] -= 1
            position["shared"] -= squares[square] > SOLID
            squares[square] = BACKSLASH if heading ^ was == 1 else SLASH
        _put(position, end, square, heading)
    settle(position)


@compiled
def list_moves(position: Position, end: int, entries: Any) -> int:
    """Write an end's moves, nearest first, as `4 * square + heading`, and count them. The last may be a join."""
    square, heading, count = wide(position["at"][end]), position["heading"][end], 0
    while True:
        square += STEPS[heading]
        met, code = wide(position["met"][4 * square + heading]), position["squares"][square]
        if met != NONE:
            entries[count] = 4 * (square - STEPS[heading]) + heading
            return count + can_join(position, end, met)
        for change in range(1, 4, 2):
            if code == OPEN or (position["shared"] > 0 and code == (BACKSLASH if change == 1 else SLASH)):
                entries[count] = 4 * square + (heading ^ change)
                count += 1
        if code >= SOLID:
            return count
