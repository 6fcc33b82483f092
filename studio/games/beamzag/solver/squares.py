"""How the compiled code sees a board.

A *square* indexes the grid with a border of walls round it, row by row. A port is a square of that border.
A *state* is `HEADINGS * square + heading`: a beam that leaves a square.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from studio.core.jit import compiled_helper

Bytes = NDArray[np.uint8]
Ints = NDArray[np.int64]
# A function is compiled once for each type that it is given, so narrow numbers and constants are widened first.
as_int64: Callable[[Any], int] = np.int64  # type: ignore[assignment]

# What a square holds. A search marks the empty cells and the gems that its beams cross as CROSSED and LIT.
EMPTY, GEM, WALL, SLASH, BACKSLASH, CROSSED, LIT = b".*#/\\+o"
HEADINGS = 4
RIGHT, DOWN, LEFT, UP = range(HEADINGS)
BY_BACKSLASH, BACK, BY_SLASH = 1, 2, 3  # `heading ^ these` is the heading after a mirror, or the way back
AXIS = 1  # `heading & AXIS` is 0 along a row and 1 along a column
MOST_PORTS = 4
LASER, SOCKET, SECOND_LASER, SECOND_SOCKET = range(MOST_PORTS)


class Puzzle(NamedTuple):
    grid: Bytes  # by square
    width: int  # with the border
    ports: Ints  # their squares, two for each beam
    inward: Ints  # by port, the heading into the grid
    tray: int


@compiled_helper
def steps_of(width: int) -> tuple[int, int, int, int]:
    """Return what a move of one cell adds to a square, for each heading."""
    return 1, width, -1, -width


@compiled_helper
def is_mirror(glyph: int) -> bool:
    return glyph == SLASH or glyph == BACKSLASH  # numba compiles `in` to a loop
