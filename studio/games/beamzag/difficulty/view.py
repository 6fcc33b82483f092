"""One way to hold a board, however it was turned, flipped or written.

The player model breaks ties by what it meets first. It always looks at the board in this view, so that every copy
of a board is solved in the same way and gets the same score.
"""

from typing import NamedTuple

from studio.core.board import Piece
from studio.core.geometry import Cell, Port, Side
from studio.core.symmetry import SYMMETRIES, Symmetry
from studio.games.beamzag.board import Beam, BeamzagBoard
from studio.games.beamzag.solver.packed import PackedBoard


class View(NamedTuple):
    """A puzzle with its first laser on the left, and the way back from its squares to the designer's cells."""

    board: BeamzagBoard  # as the designer has it
    packed: PackedBoard
    back: Symmetry
    beams: tuple[int, ...]  # for each beam of the view, its index on the designer's board

    @classmethod
    def of(cls, board: BeamzagBoard) -> "View":
        size, grid, views = board.size, board.bare_grid, []
        for order in ((0,),) if len(board.beams) == 1 else ((0, 1), (1, 0)):
            for symmetry in SYMMETRIES:
                if symmetry.port(size, board.beams[order[0]].laser).side is Side.LEFT:
                    beams = tuple(Beam(*(symmetry.port(size, port) for port in board.beams[i])) for i in order)
                    views.append((beams, symmetry, order))
        least = min(beams for beams, _, _ in views)
        rows, symmetry, order = min((turn.grid(grid), turn, order) for beams, turn, order in views if beams == least)
        return cls(board, PackedBoard.of_rows(rows, least, board.tray), symmetry.inverse, order)

    def cell(self, square: int) -> Cell:
        return self.back.cell(self.packed.size, divmod(square, self.packed.width))

    def piece(self, square: int, glyph: int) -> Piece:
        return (*self.cell(square), self.back.glyphs(chr(glyph)))

    def square(self, cell: Cell) -> int:
        row, column = self.back.inverse.cell(self.board.size, cell)
        return row * self.packed.width + column

    def axis(self, axis: int) -> int:
        """Return 0 if an axis of the view runs along the designer's rows, and 1 if it runs along the columns."""
        return axis ^ self.back.transpose

    def port(self, square: int) -> Port | None:
        """Return the port of the laser or socket on a square, if one stands there."""
        cell = self.cell(square)
        return next((port for port in self.board.fixtures.values() if port.outside(self.board.size) == cell), None)
