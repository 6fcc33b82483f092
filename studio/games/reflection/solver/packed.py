"""A puzzle as the arrays that the compiled loops work on.

Squares are numbered across the grid and a border around it. A *state* is a square and the heading with which a beam
enters it. A *layer* is one step of one beam, and holds the states in which that beam may then be. A *domain* is a
bit for each kind of thing that a square may still hold.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from studio.core.board import EMPTY
from studio.core.geometry import Cell, Heading, Size
from studio.core.jit import compiled
from studio.games.reflection.beams import entrances, twin_warps
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.clues import Clue, Colour
from studio.games.reflection.pieces import HEADINGS, HOLE, ONWARD, PIECES

Ints = NDArray[np.int64]

KINDS = EMPTY + PIECES
BORDER = 1 << len(KINDS)  # the domain of a port's square
EMPTY_BIT = 1  # in a domain
ANY_PIECE = 0  # in a stock, which has no empty kind: the index of its total
TURNS = (0, 1, 3)  # the three ways on, as quarter turns to the right
WAYS_ON = len(TURNS)
STRAIGHT, BACK = 0, WAYS_ON  # columns of `Routes.onward`
GREEN, YELLOW, GRAY = range(3)


@compiled
def square_of(state: int) -> int:
    return state >> 2


@compiled
def heading_of(state: int) -> int:
    return state & 3


@cache
def bits(glyphs: str) -> int:
    return sum(1 << index for index, kind in enumerate(KINDS) if kind in glyphs)


@cache
def glyphs_of(kinds: int) -> str:
    return "".join(kind for index, kind in enumerate(KINDS) if kinds >> index & 1)


def _sending(heading: Heading, onward: Heading | None) -> int:
    return bits("".join(kind for kind in KINDS if kind != HOLE and ONWARD[kind].get(heading) == onward))


# By heading, the kinds that send a beam each way on.
WAYS = np.array([[_sending(HEADINGS[index], HEADINGS[(index + turn) % 4]) for turn in TURNS] for index in range(4)])
# By colour and heading, what a beam's last square must hold.
ENDS = np.array([[BORDER] * 4, [_sending(heading, None) for heading in HEADINGS], [bits(HOLE)] * 4])
_COLOURS = {Colour.GREEN: GREEN, Colour.YELLOW: YELLOW, Colour.GRAY: GRAY}


class Routes(NamedTuple):
    """What no deduction changes, and scratch space."""

    onward: Ints  # by state: the state after each way on, then the same edge crossed the other way
    first: Ints  # by beam: its first layer; one more entry closes the last beam
    colour: Ints  # by beam: a row of `ENDS`
    clue: Ints  # by beam: a number that equal clues share
    beam: Ints  # by layer
    states: NDArray[np.int16]  # by layer: those still possible come first, so a copy of `width` restores them
    marks: Ints  # two rows of stamps by state, for neighbouring layers, so that no pass has to clear them
    stamp: Ints  # one item: the last stamp used
    stock: Ints  # by kind, and `ANY_PIECE`


class Knowledge(NamedTuple):
    """What is known of every answer."""

    domain: Ints  # by square
    width: Ints  # by layer: how many states are possible, or 0 until the beam is first followed
    place: Ints  # by layer: the square that all its states share, or -1
    kinds: Ints  # by layer: what that square must hold for the beam to go on
    claim: Ints  # by state: 1 + the layer that surely passes there, negative if it passes the other way
    watchers: Ints  # by square: a bit for each beam that may enter it
    doubt: Ints  # by beam: its states beyond one a layer, so 0 once its route is certain
    stale: Ints  # one item: a bit for each beam that something has changed for

    def copy(self) -> "Knowledge":
        return Knowledge(*(array.copy() for array in self))


def square(size: Size, cell: Cell) -> int:
    return cell[0] * (size[1] + 2) + cell[1]


def cell_of(size: Size, index: int) -> Cell:
    return divmod(index, size[1] + 2)


@cache
def _open_grid(size: Size) -> tuple[Ints, Ints, Ints]:
    """Return `onward` without warps, the first state of each beam, and the domains with every cell left at 0."""
    steps = np.array([square(size, heading) for heading in HEADINGS])
    squares, headings = np.divmod(np.arange(4 * (size[0] + 2) * (size[1] + 2)), 4)
    turned = (headings[:, None] + np.array([*TURNS, 2])) % 4
    onward = 4 * (squares[:, None] + steps[turned]) + turned
    domain = np.zeros(len(squares) // 4, np.int64)
    starts = []
    for outside, inward in entrances(size).values():
        domain[square(size, outside)] = BORDER
        starts.append(4 * (square(size, outside) + square(size, inward)) + HEADINGS.index(inward))
    return onward.astype(np.int64), np.array(starts, np.int64), domain


def _with_warps(board: ReflectionBoard, onward: Ints, domain: Ints) -> Ints:
    """Return `onward` with the warps. Each one's far end is a square of its own, in an unused corner."""
    warps = [square(board.size, cell) for cell in twin_warps(board.grid)]
    if not warps:
        return onward
    warped, exits = onward.copy(), (0, len(domain) - 1)
    domain[[*warps, *exits]] = bits(EMPTY)
    for near, far in ((0, 1), (1, 0)):
        for heading in range(4):
            between = 4 * exits[far] + heading
            warped[4 * warps[near] + heading, STRAIGHT] = between
            warped[between, STRAIGHT] = onward[4 * warps[far] + heading, STRAIGHT]
            warped[between, BACK] = 4 * exits[near] + (heading + 2) % 4
    return warped


def overlong(board: ReflectionBoard) -> bool:
    """Return whether the beams need more states than there are. No two steps of any beams share one.

    A cell has a state for each of four headings, and the far ends of two warps add eight.
    """
    return sum(clue.depth for clue in board.clues if clue) > 4 * board.size[0] * board.size[1] + 8


def prepare(board: ReflectionBoard) -> tuple[Routes, Knowledge]:
    """Build the arrays for a board that is not `overlong`. A blank yellow or gray clue is allowed, and gets no beam."""
    (height, width), clues = board.size, [clue for clue in board.clues if clue]
    onward, starts, border = _open_grid(board.size)
    starts = starts[[clue is not None for clue in board.clues]]
    domain = border.copy()
    domain.reshape(height + 2, width + 2)[1:-1, 1:-1] = bits(EMPTY) | sum(map(bits, set(board.stock)))
    onward = _with_warps(board, onward, domain)
    numbers: dict[Clue, int] = {}
    lengths = [clue.depth + (clue.colour is Colour.GREEN) for clue in clues]  # green ends on its partner's square
    first = np.array([0, *lengths], np.int64).cumsum()
    routes = Routes(
        onward,
        first,
        np.array([_COLOURS[clue.colour] for clue in clues], np.int64),
        np.array([numbers.setdefault(clue, len(numbers)) for clue in clues], np.int64),
        np.arange(len(clues), dtype=np.int64).repeat(lengths),
        np.empty((first[-1], len(onward)), np.int16),  # a layer lists each state once at most
        np.zeros((2, len(onward)), np.int64),
        np.zeros(1, np.int64),
        np.array([len(board.stock), *map(board.stock.count, PIECES)], np.int64),
    )
    widths, place, kinds = np.zeros((3, first[-1]), np.int64)
    claim = np.zeros(len(onward), np.int64)
    claim[starts], claim[onward[starts, BACK]] = first[:-1] + 1, -first[:-1] - 1
    routes.states[first[:-1], 0] = starts
    doubt = 4 * np.diff(first) ** 2  # a guess, so that short beams are followed first
    stale = np.array([(1 << len(clues)) - 1], np.uint64).view(np.int64)
    return routes, Knowledge(domain, widths, place, kinds, claim, np.zeros_like(domain), doubt, stale)
