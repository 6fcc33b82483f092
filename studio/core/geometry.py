"""Cells, headings and ports. Rows and columns count from 1, as people see them."""

import re
from enum import StrEnum
from typing import NamedTuple

from studio.core.errors import BoardError

Cell = tuple[int, int]
Heading = tuple[int, int]
Size = tuple[int, int]  # rows, columns

UP, DOWN, LEFT, RIGHT = (-1, 0), (1, 0), (0, -1), (0, 1)
SMALLEST_SIDE, LARGEST_SIDE = 3, 16


class Side(StrEnum):
    TOP = "top"
    RIGHT = "right"
    BOTTOM = "bottom"
    LEFT = "left"


INWARD = {Side.TOP: DOWN, Side.RIGHT: LEFT, Side.BOTTOM: UP, Side.LEFT: RIGHT}


class Port(NamedTuple):
    """A place on the edge: `left 2` is the left end of row 2."""

    side: Side
    number: int

    def __str__(self) -> str:
        return f"{self.side} {self.number}"

    @classmethod
    def parse(cls, text: object) -> "Port":
        found = re.fullmatch(r"\s*(top|right|bottom|left)\s*(-?[0-9]{1,6})\s*", str(text).lower())
        if not found:
            raise BoardError(
                f'"{text!s:.40}" is not a port. Write top, right, bottom or left and a number, as in "left 2"'
            )
        return cls(Side(found[1]), int(found[2]))

    @property
    def inward(self) -> Heading:
        return INWARD[self.side]

    def outside(self, size: Size) -> Cell:
        """Return the square just beyond the grid, in row or column 0 or one past the last."""
        rows, columns = self.inward
        if rows:
            return (0 if rows > 0 else size[0] + 1, self.number)
        return (self.number, 0 if columns > 0 else size[1] + 1)


def side_length(size: Size, side: Side) -> int:
    return size[1] if side in (Side.TOP, Side.BOTTOM) else size[0]


def ports(size: Size) -> list[Port]:
    return [Port(side, n) for side in Side for n in range(1, side_length(size, side) + 1)]


def cells(size: Size) -> list[Cell]:
    return [(row, column) for row in range(1, size[0] + 1) for column in range(1, size[1] + 1)]


def inside(size: Size, cell: Cell) -> bool:
    return 1 <= cell[0] <= size[0] and 1 <= cell[1] <= size[1]


def port_at(size: Size, square: Cell) -> Port | None:
    """Return the port on a square just beyond the grid. Corners and cells have none."""
    row, column = square
    if 1 <= row <= size[0] and column in (0, size[1] + 1):
        return Port(Side.RIGHT if column else Side.LEFT, row)
    if 1 <= column <= size[1] and row in (0, size[0] + 1):
        return Port(Side.BOTTOM if row else Side.TOP, column)
    return None


def reflected(heading: Heading, mirror: str) -> Heading:
    """Return the heading after an angled mirror."""
    rows, columns = heading
    return (-columns, -rows) if mirror == "/" else (columns, rows)
