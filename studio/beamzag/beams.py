"""The rules of Beamzag, as a plain tracer."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from studio.beamzag.board import GEM, MIRRORS, WALL, Beam, BeamzagBoard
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
    grid, (height, width) = board.grid, board.size
    (row, column), heading = beam.laser.outside(board.size), beam.laser.inward
    cells: list[Cell] = []
    while True:
        cell = row, column = row + heading[0], column + heading[1]
        if not (0 < row <= height and 0 < column <= width):
            break
        if grid[row - 1][column - 1] == WALL:
            return Path(cells, End.WALL, cell, None)
        cells.append(cell)
        if cell in mirrors:
            heading = reflected(heading, mirrors[cell])
    port = port_at(board.size, cell)
    if port == beam.socket:
        return Path(cells, End.SOCKET, cell, port)
    wrong = any(port == other.socket for other in board.beams)
    return Path(cells, End.WRONG_SOCKET if wrong else End.LOST, cell, port)


def trace(board: BeamzagBoard, mirrors: Iterable[Piece] | None = None) -> Outcome:
    """Fire every laser through `mirrors`, by default the board's intended ones."""
    laid = {(row, column): glyph for row, column, glyph in (board.intended if mirrors is None else mirrors)}
    paths = [follow(board, beam, laid) for beam in board.beams]
    crossed = {cell for path in paths for cell in path.cells}
    return Outcome(paths, crossed, [gem for gem in board.holding(GEM) if gem not in crossed])


def is_answer(board: BeamzagBoard, mirrors: Answer) -> bool:
    """At most a tray's worth of mirrors, on empty cells, that win, each hit by a beam."""
    outcome = trace(board, mirrors)
    return (
        outcome.won
        and len(mirrors) <= board.tray
        and all((r, c) in outcome.crossed and board[r, c] in EMPTY + MIRRORS for r, c, _ in mirrors)
    )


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
