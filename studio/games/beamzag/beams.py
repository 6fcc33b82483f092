"""The rules of Beamzag, as a plain tracer."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from studio.core.board import Answer, Piece, digest, empty_grid, overlaid
from studio.core.geometry import Cell, Port, Size, port_at, reflected
from studio.games.beamzag.board import GEM, MIRRORS, WALL, Beam, BeamzagBoard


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


class Lighting(NamedTuple):
    paths: list[Path]
    crossed: set[Cell]
    dark: list[Cell]  # gems that no beam lights

    @property
    def won(self) -> bool:
        return not self.dark and all(path.end is End.SOCKET for path in self.paths)


def _shine(grid: tuple[str, ...], size: Size, laser: Port, mirrors: Mapping[Cell, str]) -> tuple[list[Cell], Cell]:
    """Return the cells that a beam crosses, and the square that stops it.

    It can be run backwards, so it never loops.
    """
    (height, width), (row, column), (down, right) = size, laser.outside(size), laser.inward
    cells: list[Cell] = []
    while True:
        row += down
        column += right
        cell = row, column
        if not row or not column or row > height or column > width or grid[row - 1][column - 1] == WALL:
            return cells, cell
        cells.append(cell)
        if cell in mirrors:
            down, right = reflected((down, right), mirrors[cell])


def follow(board: BeamzagBoard, beam: Beam, mirrors: Mapping[Cell, str]) -> Path:
    cells, stop = _shine(board.grid, board.size, beam.laser, mirrors)
    port = port_at(board.size, stop)
    if port is None:
        return Path(cells, End.WALL, stop, None)
    if port == beam.socket:
        return Path(cells, End.SOCKET, stop, port)
    wrong = any(port == other.socket for other in board.beams)
    return Path(cells, End.WRONG_SOCKET if wrong else End.LOST, stop, port)


def trace(board: BeamzagBoard, mirrors: Iterable[Piece] | None = None) -> Lighting:
    """Fire every laser through `mirrors`, by default the board's intended ones."""
    laid = {(row, column): glyph for row, column, glyph in (board.answer if mirrors is None else mirrors)}
    paths = [follow(board, beam, laid) for beam in board.beams]
    crossed = set().union(*[path.cells for path in paths])
    return Lighting(paths, crossed, [gem for gem in board.holding(GEM) if gem not in crossed])


def is_answer(board: BeamzagBoard, mirrors: Answer) -> bool:
    """Return whether mirrors are an answer: they fit the tray, stand on empty cells, are all hit, and win."""
    grid, size, laid = board.grid, board.size, {(row, column): glyph for row, column, glyph in mirrors}
    crossed: set[Cell] = set()
    for laser, socket in board.beams:
        cells, stop = _shine(grid, size, laser, laid)
        if stop != socket.outside(size):
            return False
        crossed.update(cells)
    gems = board.holding(GEM)
    return (
        len(mirrors) <= board.tray
        and crossed.issuperset(gems)
        and crossed.issuperset(laid)
        and laid.keys().isdisjoint(gems)
    )


def par(answer: Answer) -> int:
    return sum(1 if glyph == "/" else 2 for _, _, glyph in answer)


def route(board: BeamzagBoard) -> str:
    """Return a digest of the ports and intended mirrors, the same when turned, flipped or reversed."""
    return digest(board.normal_form(overlaid(empty_grid(board.size), board.answer)))


def turns(board: BeamzagBoard, beam: Beam, path: Path) -> str:
    """Return an L or an R for each of the board's own mirrors that a beam hits."""
    word, heading = "", beam.laser.inward
    for cell in path.cells:
        if board[cell] in MIRRORS:
            was, heading = heading, reflected(heading, board[cell])
            word += "L" if heading == (-was[1], was[0]) else "R"
    return word


def pattern(board: BeamzagBoard) -> str:
    """Return each beam's lefts and rights, the same when the board is flipped or a beam reversed."""
    words = [turns(board, beam, path) for beam, path in zip(board.beams, trace(board).paths, strict=True)]
    flip = str.maketrans("LR", "RL")
    return " ".join(sorted(min(each[::way] for each in (w, w.translate(flip)) for way in (1, -1)) for w in words))


def first_difference(board: BeamzagBoard, one: Answer, other: Answer) -> Cell:
    """Return the first cell along the beams where two different answers do different things."""
    differing = {piece[:2] for piece in set(one) ^ set(other)}
    return next((cell for path in trace(board, one).paths for cell in path.cells if cell in differing), min(differing))
