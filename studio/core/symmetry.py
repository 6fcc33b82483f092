"""The eight ways to turn and flip a grid."""

from functools import cache
from itertools import product
from typing import NamedTuple

from studio.core.geometry import Cell, Port, Size, port_at

# Only mirrors have an orientation, and their glyphs mean the same in both games.
_TRANSPOSE = str.maketrans("|=L7", "=|7L")
_FLIP_ROWS = str.maketrans("/\\LF7J", "\\/FLJ7")
_FLIP_COLUMNS = str.maketrans("/\\LJ7F", "\\/JLF7")


class Symmetry(NamedTuple):
    """A turn or flip: it swaps rows with columns, reverses the rows, then reverses the columns, each if set.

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
        return _moved(self, size, port)

    def glyphs(self, glyphs: str) -> str:
        return glyphs.translate(_turned(self))

    def grid(self, grid: tuple[str, ...]) -> tuple[str, ...]:
        rows = tuple(map("".join, zip(*grid, strict=True))) if self.transpose else grid
        # Reversing the text flips both ways at once.
        text = "\n".join(rows[::-1] if self.flip_rows != self.flip_columns else rows)
        return tuple(self.glyphs(text[::-1] if self.flip_columns else text).split("\n"))


@cache
def _moved(symmetry: Symmetry, size: Size, port: Port) -> Port:
    moved = port_at(symmetry.size(size), symmetry.cell(size, port.outside(size)))
    assert moved is not None
    return moved


@cache
def _turned(symmetry: Symmetry) -> str:
    """Return a table for `str.translate` that says what each ASCII character becomes."""
    glyphs = "".join(map(chr, range(128)))
    for applies, table in zip(symmetry, (_TRANSPOSE, _FLIP_ROWS, _FLIP_COLUMNS), strict=True):
        if applies:
            glyphs = glyphs.translate(table)
    return glyphs


SYMMETRIES = tuple(Symmetry(*flags) for flags in product((False, True), repeat=3))
TURN_RIGHT = Symmetry(True, False, True)
FLIP_SIDEWAYS = Symmetry(False, False, True)
FLIP_UPSIDE_DOWN = Symmetry(False, True, False)
# The symmetries that a picture can have. Each is its own inverse, so it pairs the cells.
PATTERNS = {
    "half-turn": Symmetry(False, True, True),
    "left-right": FLIP_SIDEWAYS,
    "top-bottom": FLIP_UPSIDE_DOWN,
    "diagonal": Symmetry(True, False, False),
}
