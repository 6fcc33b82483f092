"""The eight ways to turn and flip a grid."""

from itertools import product
from typing import NamedTuple

from studio.core.geometry import Cell, Port, Size, port_at

# Only mirrors have an orientation, and their glyphs mean the same in both games.
_TRANSPOSE = str.maketrans("|=L7", "=|7L")
_FLIP_ROWS = str.maketrans("/\\LF7J", "\\/FLJ7")
_FLIP_COLUMNS = str.maketrans("/\\LJ7F", "\\/JLF7")


class Symmetry(NamedTuple):
    """Swap rows with columns, then reverse the rows, then the columns; each only if set.

    Every `size` below is that of the grid before the change.
    """

    transpose: bool
    flip_rows: bool
    flip_columns: bool

    @property
    def inverse(self) -> "Symmetry":
        return Symmetry(True, self.flip_columns, self.flip_rows) if self.transpose else self

    def size(self, size: Size) -> Size:
        return (size[1], size[0]) if self.transpose else size

    def cell(self, size: Size, cell: Cell) -> Cell:
        height, width = self.size(size)
        row, column = (cell[1], cell[0]) if self.transpose else cell
        return (
            height + 1 - row if self.flip_rows else row,
            width + 1 - column if self.flip_columns else column,
        )

    def port(self, size: Size, port: Port) -> Port:
        moved = port_at(self.size(size), self.cell(size, port.outside(size)))
        assert moved is not None
        return moved

    def glyphs(self, glyphs: str) -> str:
        for applies, table in zip(self, (_TRANSPOSE, _FLIP_ROWS, _FLIP_COLUMNS), strict=True):
            if applies:
                glyphs = glyphs.translate(table)
        return glyphs

    def grid(self, grid: tuple[str, ...]) -> tuple[str, ...]:
        rows = ["".join(column) for column in zip(*grid, strict=True)] if self.transpose else grid
        if self.flip_columns:
            rows = [row[::-1] for row in rows]
        return tuple(self.glyphs("\n".join(rows[::-1] if self.flip_rows else rows)).split("\n"))


SYMMETRIES = tuple(Symmetry(*flags) for flags in product((False, True), repeat=3))
TURN_RIGHT = Symmetry(True, False, True)
FLIP_SIDEWAYS = Symmetry(False, False, True)
FLIP_UPSIDE_DOWN = Symmetry(False, True, False)
