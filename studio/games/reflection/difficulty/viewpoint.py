"""The ladder works on a turned copy of the board. This turns its squares, kinds and beams back."""

from collections.abc import Iterable
from functools import cache

from studio.core.geometry import Cell, ports
from studio.core.symmetry import Symmetry
from studio.games.reflection.beams import trace, twin_warps
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.difficulty.marks import Puzzle
from studio.games.reflection.solver.packed import KINDS, cell_of, glyphs_of, square_of


class Viewpoint:
    """`solved` is the designer's board with its answer laid, and `puzzle` is that of its copy turned by `symmetry`."""

    def __init__(self, solved: ReflectionBoard, symmetry: Symmetry, puzzle: Puzzle) -> None:
        self.board, self.puzzle = solved, puzzle
        self._size, self._back = symmetry.size(solved.size), symmetry.inverse
        self.ports = [self._back.port(self._size, port) for port in ports(self._size)]
        self.paths = [trace(solved.grid)[port] for port in self.ports]
        warps = [self._back.cell(self._size, warp) for warp in twin_warps(symmetry.grid(solved.grid))]
        self._far_ends = dict(zip((0, len(puzzle.blank) - 1), warps, strict=False))

    def cell(self, square: int) -> Cell:
        return self._far_ends.get(square) or self._back.cell(self._size, cell_of(self._size, square))

    def cells(self, states: Iterable[int]) -> list[Cell]:
        return [self.cell(square_of(state)) for state in states]

    def glyphs(self, kinds: int) -> str:
        return _turned_glyphs(int(kinds), self._back)

    def shown(self, beam: int) -> str:
        """Such as "green 7"."""
        return str(self.paths[beam].clue(self.board.bounce))

    def clue(self, beam: int) -> str:
        return f"{self.shown(beam)} at {self.ports[beam]}"


@cache
def _turned_glyphs(kinds: int, symmetry: Symmetry) -> str:
    return "".join(sorted(symmetry.glyphs(glyphs_of(kinds)), key=KINDS.index))
