"""Keep one chosen answer of a designer's board, and have the generator's painter rule out its rivals."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from studio.core.board import EMPTY, Answer
from studio.core.geometry import Cell
from studio.games.beamzag.beams import Lighting, trace
from studio.games.beamzag.board import GEM, WALL, BeamzagBoard
from studio.games.beamzag.generator.clues import Style
from studio.games.beamzag.generator.drafts import Drafter, Givens, Route
from studio.games.beamzag.solver.packed import PackedBoard
from studio.games.beamzag.solver.prover import Prover

Edit = tuple[Cell, str]


class KeptAnswer:
    """An answer that wins on `packed` already, and is to become its only one. The tray becomes the answer's length."""

    def __init__(self, like: BeamzagBoard, packed: PackedBoard, answer: Answer, locked: frozenset[Cell]) -> None:
        self.packed, self._locked = packed._replace(tray=len(answer)), locked
        self.route = Route.of(self.packed.board(like, answer))

    @cached_property
    def givens(self) -> Givens:
        packed = self.packed
        pieces = tuple((*cell, packed.at(cell)) for cell in sorted({*packed.holding(GEM + WALL), *self._locked}))
        return Givens(packed.size, packed.tray, tuple(port for beam in packed.beams for port in beam), pieces)

    @cached_property
    def edits(self) -> list[Edit]:
        """Every gem or wall that could be painted without harm to the answer."""
        free = (cell for cell in self.packed.holding(EMPTY) if cell not in self._locked)
        return [(cell, clue) for cell in free if (clue := self.route.clue(self.givens.square(cell)))]

    @property
    def fullest(self) -> PackedBoard:
        """The board with every edit made. If this is not unique, nothing is."""
        return painted(self.packed, self.edits)

    def alone(self, drafter: Drafter, prover: Prover, most: int) -> PackedBoard | None:
        """Return the board with at most `most` edits that make it unique. Each call tries other edits, and may fail.

        The work is charged to the prover.
        """
        if prover.spent:
            return None
        if prover.unique(self.packed):
            return self.packed
        # One more than is allowed may be painted, since an early edit often turns out to be idle.
        room, before = min(most + 1, len(self.edits)), drafter.spent
        style = Style(0, 1.0, self.givens.count(GEM) + room, self.givens.count(WALL) + room, False, sparing=True)
        draft = drafter.painted(self.givens, self.route, style) if most else None
        prover.charge(drafter.spent - before)
        if not draft or draft.gems + draft.walls > self.givens.count(GEM + WALL) + most:
            return None
        return PackedBoard.of(draft.board())


def painted(packed: PackedBoard, edits: Iterable[Edit]) -> PackedBoard:
    for edit in edits:
        packed = packed.painted(*edit)
    return packed


def lifted(packed: PackedBoard, cells: Iterable[Cell]) -> PackedBoard:
    return painted(packed, ((cell, EMPTY) for cell in cells))


def stripped(packed: PackedBoard, cells: Iterable[Cell], prover: Prover) -> PackedBoard:
    """Remove each of `cells` in turn from a unique board, if it stays unique without it."""
    for cell in cells:
        if prover.unique(lighter := packed.painted(cell, EMPTY)):
            packed = lighter
    return packed


def laid_route(board: BeamzagBoard) -> Lighting:
    """Trace the intended mirrors as if no wall stood in the way."""
    return trace(replace(board, grid=tuple(row.replace(WALL, EMPTY) for row in board.grid)))


def obstacles(board: BeamzagBoard, route: set[Cell]) -> list[Cell]:
    """List the clues that keep a route from winning: walls on it, and gems off it."""
    return [cell for cell in board.holding(GEM + WALL) if (cell in route) == (board[cell] == WALL)]
