"""The rules of Beamzag, as a plain tracer."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from studio.beamzag.board import GEM, WALL, Beam, BeamzagBoard
from studio.core.board import EMPTY, Answer, Piece, digest, overlaid
from studio.core.geometry import Cell, Port, port_at, reflected


class End(StrEnum):
    SOCKET = "socket"
    WRONG_SOCKET = "wrong socket"
    WALL = "wall"
    LOST = "lost"


class Path(NamedTuple):
    cells: list[Cell]  # in order, with repeats
    end: End
    stop: Cell  # the wall, or the square beyond the grid
    port: Port | None


class Outcome(NamedTuple):
    paths: list[Path]
    crossed: set[Cell]
    dark: list[Cell]  # gems that no beam lights

    @property
    def won(self) -> bool:
        return not self.dark and all(path.end is End.SOCKET for path in self.paths)


def follow(board: BeamzagBoard, beam: Beam, mirrors: Mapping[Cell, str]) -> Path:
    """A beam can be run backwards to its laser, so it never loops for ever."""
    grid = board.grid
    size = height, width = board.size
    (row, column), (down, right) = beam.laser.outside(size), beam.laser.inward
    cells: list[Cell] = []
    while 0 < (row := row + down) <= height and 0 < (column := column + right) <= width:
        cell = row, column
        if grid[row - 1][column - 1] == WALL:
            return Path(cells, End.WALL, cell, None)
        cells.append(cell)
        if cell in mirrors:
            down, right = reflected((down, right), mirrors[cell])
    cell = row, column
    if cell == beam.socket.outside(size):
        return Path(cells, End.SOCKET, cell, beam.socket)
    port = port_at(size, cell)
    wrong = any(port == other.socket for other in board.beams)
    return Path(cells, End.WRONG_SOCKET if wrong else End.LOST, cell, port)


def trace(board: BeamzagBoard, mirrors: Iterable[Piece] | None = None) -> Outcome:
    """Fire every laser through `mirrors`, by default the board's intended ones."""
    laid = {(row, column): glyph for row, column, glyph in (board.intended if mirrors is None else mirrors)}
    paths = [follow(board, beam, laid) for beam in board.beams]
    crossed = set().union(*[path.cells for path in paths])
    return Outcome(paths, crossed, [gem for gem in board.holding(GEM) if gem not in crossed])


def is_answer(board: BeamzagBoard, mirrors: Answer) -> bool:
    """At most a tray's worth of mirrors, on empty cells, that win, each hit by a beam."""
    outcome, grid = trace(board, mirrors), board.grid
    for row, column, _ in mirrors:
        if (row, column) not in outcome.crossed or grid[row - 1][column - 1] == GEM:
            return False
    return outcome.won and len(mirrors) <= board.tray


def par(answer: Answer) -> int:
    return sum(1 if glyph == "/" else 2 for _, _, glyph in answer)


def route(board: BeamzagBoard) -> str:
    """A digest of the ports and intended mirrors, the same when turned, flipped or reversed."""
    height, width = board.size
    return digest(board.normal_form(overlaid((EMPTY * width,) * height, board.intended)))


def parting(board: BeamzagBoard, one: Answer, other: Answer) -> Cell:
    """The first cell along the beams where two different answers do different things."""
    differing = {piece[:2] for piece in set(one) ^ set(other)}
    return next((cell for path in trace(board, one).paths for cell in path.cells if cell in differing), min(differing))
