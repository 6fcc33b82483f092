"""One copy of a solved board to stand for all, however it is turned, padded or written."""

from dataclasses import replace
from itertools import pairwise

from studio.core.geometry import Side
from studio.core.symmetry import SYMMETRIES
from studio.games.beamzag.beams import Path, trace
from studio.games.beamzag.board import GEM, MIRRORS, BeamzagBoard


def reordered(board: BeamzagBoard, numbers: tuple[int, ...]) -> BeamzagBoard:
    return replace(board, beams=board.beams[::-1]) if numbers[0] else board


def beam_order(board: BeamzagBoard) -> tuple[int, ...]:
    """An order of twin beams that depends on the puzzle, and not on how it is turned, padded or written."""
    if len(board.beams) == 1:
        return (0,)
    first, second = (_shape(board, path) for path in trace(board).paths)
    if first != second:
        return (0, 1) if first > second else (1, 0)
    uprights = {numbers: turned_upright(reordered(board, numbers)) for numbers in ((0, 1), (1, 0))}
    return min(uprights, key=lambda numbers: (uprights[numbers].grid, uprights[numbers].beams))


def _shape(board: BeamzagBoard, path: Path) -> tuple[int, list[int], list[bool]]:
    marks = [(index, board[cell] == GEM) for index, cell in enumerate(path.cells) if board[cell] in GEM + MIRRORS]
    gaps = [after[0] - before[0] for before, after in pairwise(marks)]
    return sum(not gem for _, gem in marks), gaps, [gem for _, gem in marks]


def turned_upright(board: BeamzagBoard) -> BeamzagBoard:
    """The copy with its first laser on the left and `/` as the first mirror hit."""
    first = next(board[cell] for path in trace(board).paths for cell in path.cells if board[cell] in MIRRORS)
    laser = board.beams[0].laser
    return board.transformed(
        next(s for s in SYMMETRIES if s.glyphs(first) == "/" and s.port(board.size, laser).side is Side.LEFT)
    )
