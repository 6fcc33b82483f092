"""The ladder works on a turned copy of the board. This turns its squares, kinds and beams back."""

from collections.abc import Iterable
from functools import cache

from studio.core.board import EMPTY, Answer
from studio.core.geometry import Cell, inside, ports
from studio.core.scene import Ray
from studio.core.symmetry import Symmetry
from studio.games.reflection.beams import twin_warps
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.difficulty.marks import puzzle_of, sure_way
from studio.games.reflection.scene import rays_along
from studio.games.reflection.solver.packed import EMPTY_BIT, GREEN, KINDS, YELLOW, Ints, cell_of, glyphs_of, square_of

_UNFINISHED = 0.6  # the share of its last step that is drawn of a beam whose way on is not known
_BOUNCING = 0.75  # the same for a beam that turns back at the face of a piece


class Viewpoint:
    """A board as the player sees it, beside the arrays of its turned copy.

    `right` holds the pieces that are proved in the end. No sentence rests on it: it only sorts the pieces of a try.
    """

    def __init__(self, board: ReflectionBoard, right: Answer = ()) -> None:
        symmetry, self.right = board.normal_form[1], right
        self.board, self.puzzle = board.puzzle, puzzle_of(board.transformed(symmetry))
        self._size, self._back = symmetry.size(board.size), symmetry.inverse
        self.ports = [self._back.port(self._size, port) for port in ports(self._size)]
        self.clues = list(map(board.clue_at.__getitem__, self.ports))
        warps = [self._back.cell(self._size, warp) for warp in twin_warps(symmetry.grid(board.grid))]
        self._cells = [self._back.cell(self._size, cell_of(self._size, at)) for at in range(len(self.puzzle.blank))]
        if warps:
            self._cells[0], self._cells[-1] = warps  # the squares that stand for the warps' far ends

    def cell(self, square: int) -> Cell:
        return self._cells[square]

    def square(self, cell: Cell) -> int:
        """Return the square of a cell that holds no warp."""
        return self._cells.index(cell)

    def cells(self, states: Iterable[int]) -> list[Cell]:
        return [self.cell(square_of(state)) for state in states]

    def glyphs(self, kinds: int) -> str:
        return _turned_glyphs(int(kinds), self._back)

    def kind(self, glyph: str) -> int:
        """Return the bit that stands for a glyph in a domain."""
        return next(1 << index for index in range(len(KINDS)) if self.glyphs(1 << index) == glyph)

    def pieces(self, domain: Ints) -> Answer:
        """Return the pieces whose cell and kind are both known."""
        held = ((self.cell(square), self.glyphs(kinds)) for square, kinds in enumerate(domain.tolist()) if kinds > 1)
        return tuple(sorted((*cell, glyphs) for cell, glyphs in held if len(glyphs) == 1 and glyphs != EMPTY))

    def sure_states(self, domain: Ints, beam: int) -> list[int]:
        """Return the states that a beam must pass, up to the square where it ends or its way on is not known."""
        puzzle, states = self.puzzle, [int(self.puzzle.start[beam])]
        most = puzzle.length[beam] + (puzzle.colour[beam] == GREEN)
        while len(states) < most and (way := sure_way(domain[square_of(states[-1])], states[-1])) >= 0:
            states.append(int(puzzle.onward[states[-1], way]))
        return states

    def known_rays(self, domain: Ints, beam: int, style: int = 0) -> list[Ray]:
        """Return as much of a beam as is known."""
        states, colour = self.sure_states(domain, beam), self.puzzle.colour[beam]
        cells, holds_piece = self.cells(states), not domain[square_of(states[-1])] & EMPTY_BIT
        ends = colour != GREEN and len(states) == self.puzzle.length[beam] and holds_piece
        bounces = bool(ends and colour == YELLOW)
        reach = _BOUNCING if bounces else 1 if ends or not inside(self.board.size, cells[-1]) else _UNFINISHED
        return rays_along(self.board, self.ports[beam], cells, style, reach, stopped=bounces)


@cache
def _turned_glyphs(kinds: int, symmetry: Symmetry) -> str:
    return "".join(sorted(symmetry.glyphs(glyphs_of(kinds)), key=KINDS.index))
