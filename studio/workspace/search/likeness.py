"""How alike boards are in route and look, whichever way they are turned."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from studio.core.board import EMPTY, Board
from studio.core.geometry import Size
from studio.core.symmetry import SYMMETRIES

# A board becomes a blurred picture of this side, with a layer for each glyph and one for what stands on its ports.
# Pieces and ports are what a route is made of, and the blur lets near misses and other sizes count for something.
_SIDE = 8
_BLUR = 0.08  # of the board's side
_OTHER_SIZE = 0.9  # what is left of a likeness when the grids differ


def likeness(board: Board, others: Sequence[Board]) -> NDArray[np.float32]:
    """Return how alike each other board is, from 0 to 1 for a turned or flipped copy. Lay all answers first."""
    if not others:
        return np.zeros(0, np.float32)
    turned = _picture(board)[_turnings(board.GLYPHS)]
    best = (np.array([_picture(other) for other in others]) @ turned.T).max(axis=1)
    sizes = board.size, board.size[::-1]
    return np.minimum(best, 1) * np.array([1 if other.size in sizes else _OTHER_SIZE for other in others], np.float32)


def turned_like(board: Board, other: Board) -> Board:
    """Return the other board, turned or flipped to look most like this one."""
    return max(map(other.transformed, SYMMETRIES), key=lambda turned: float(_picture(board) @ _picture(turned)))


@lru_cache(maxsize=8192)
def _picture(board: Board) -> NDArray[np.float32]:
    """Return a board's blurred picture, as a vector of length 1."""
    cells = np.frombuffer("".join(board.grid).encode(), np.uint8)
    glyphs = np.frombuffer(board.GLYPHS.replace(EMPTY, "").encode(), np.uint8)
    spots, inner = _spots(board.size)
    layers = np.zeros((len(glyphs) + 1, _SIDE * _SIDE), np.float32)
    layers[:-1] = (cells == glyphs[:, None]) @ inner
    for port in board.fixtures.values():
        layers[-1] += spots[port.outside(board.size)]
    picture = layers.ravel()
    return picture / (np.sqrt(picture @ picture) or 1)


@cache
def _spots(size: Size) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Return the blur of each square by row and column, ports included, and then that of each cell in reading order."""
    points = (np.arange(_SIDE) + 0.5) / _SIDE
    down, across = (
        np.exp(-(((np.arange(side + 2) - 0.5).clip(0, side)[:, None] / side - points) ** 2) / (2 * _BLUR**2))
        for side in size
    )
    spots = np.einsum("ry,cx->rcyx", down, across).reshape(size[0] + 2, size[1] + 2, -1).astype(np.float32)
    spots /= np.linalg.norm(spots, axis=2, keepdims=True)
    return spots, spots[1:-1, 1:-1].reshape(-1, _SIDE * _SIDE)


@cache
def _turnings(all_glyphs: str) -> NDArray[np.intp]:
    """Return the indices that turn a picture, for each symmetry. A turned mirror is another glyph, so layers move."""
    glyphs = all_glyphs.replace(EMPTY, "")
    plain = np.arange((len(glyphs) + 1) * _SIDE * _SIDE).reshape(-1, _SIDE, _SIDE)
    turnings = []
    for symmetry in SYMMETRIES:
        layers = plain[[*map(symmetry.glyphs(glyphs).index, glyphs), len(glyphs)]]
        layers = layers.transpose(0, 2, 1) if symmetry.transpose else layers
        turnings.append(layers[:, :: -1 if symmetry.flip_rows else 1, :: -1 if symmetry.flip_columns else 1].ravel())
    return np.array(turnings)
