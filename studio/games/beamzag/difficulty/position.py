"""A half-built answer, and what can be read off it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from studio.core.board import EMPTY
from studio.core.geometry import DOWN, LEFT, RIGHT, UP, Cell
from studio.games.beamzag.board import GEM, WALL, BeamzagBoard
from studio.games.beamzag.difficulty import faults
from studio.games.beamzag.difficulty.faults import AT, GONE, HEADING, JOIN, SHARED, STEPS, STRIDE, TURNS, Ints

_HEADINGS = (RIGHT, DOWN, LEFT, UP)
_CODES = bytes.maketrans((EMPTY + GEM + WALL).encode(), bytes((faults.OPEN, faults.DARK, faults.SOLID)))


class Turn(NamedTuple):
    """A loose end runs to a square, and turns to `heading` there or joins its partner."""

    square: int
    heading: int
    fault: int


class EndChoices(NamedTuple):
    """Every move of one loose end."""

    end: int
    moves: list[Turn]
    blamed: NDArray[np.bool_]  # by move and gem

    @property
    def standing(self) -> list[Turn]:
        return [move for move in self.moves if move.fault == faults.NO_FAULT]


def square_of(cell: Cell) -> int:
    return cell[0] * STRIDE + cell[1]


def cell_of(square: int) -> Cell:
    return divmod(square, STRIDE)


class Position(NamedTuple):
    """The arrays that `difficulty_faults` describes. They are never changed in place."""

    state: Ints
    gems: Ints

    @classmethod
    def opening(cls, board: BeamzagBoard, gems: list[Cell]) -> "Position":
        """The position before any move on a unique board, with its gems in the given order.

        On such a board no beam hits a mirror twice, and twin beams share at most one: otherwise a loop could
        be run backwards, or two stretches exchanged, to give a rival. So parity tells how many turns there are.
        """
        rows = "".join(f"{WALL}{row}".ljust(STRIDE, WALL) for row in ("", *board.bare_grid))
        codes = rows.ljust(faults.SQUARES, WALL).encode().translate(_CODES)
        state = np.full(faults.LENGTH, GONE, np.int64)
        state[:AT] = np.frombuffer(codes, np.uint8)
        ports = [port for beam in board.beams for port in beam]
        shut = state[:AT] == faults.SOLID
        for end, port in enumerate(ports):
            state[AT + end] = square = square_of(port.outside(board.size))
            state[HEADING + end] = _HEADINGS.index(port.inward)
            shut[square] = False
        # A mirror in a corridor could only turn a beam into its side.
        corridor = (shut[STRIDE - 1 : -STRIDE - 1] & shut[STRIDE + 1 : 1 - STRIDE]) | (
            shut[: -2 * STRIDE] & shut[2 * STRIDE :]
        )
        inner = state[STRIDE : AT - STRIDE]
        inner[corridor & (inner == faults.OPEN)] = faults.CLEAR
        state[SHARED] = (board.tray + sum(abs(port.inward[0]) for port in ports)) % 2
        state[TURNS] = board.tray + state[SHARED]
        table = [(square, _run(codes, square, 1), _run(codes, square, STRIDE)) for square in map(square_of, gems)]
        return cls(state, np.array(table, np.int64).reshape(-1, 3))

    @property
    def turns(self) -> int:
        """Turns still to be made."""
        return int(self.state[TURNS])

    @property
    def mirrors(self) -> int:
        """Mirrors still in the tray."""
        return int(self.state[TURNS] - self.state[SHARED])

    @property
    def ends(self) -> list[int]:
        return [end for end, square in enumerate(self.state[AT:HEADING].tolist()) if square != GONE]

    def heading(self, end: int) -> int:
        return int(self.state[HEADING + end])

    def survey(self, end: int) -> EndChoices:
        moves, blamed = faults.survey(self.state, self.gems, end)
        return EndChoices(end, list(map(Turn._make, moves.tolist())), blamed)

    def after(self, end: int, move: Turn) -> "Position":
        return Position(faults.moved(self.state, end, move.square, move.heading), self.gems)

    def glyph(self, end: int, move: Turn) -> str | None:
        """The mirror that a move turns at."""
        if move.heading == JOIN:
            return None
        return "\\" if move.heading ^ self.heading(end) == 1 else "/"

    def is_open(self, square: int) -> bool:
        return bool(self.state[square] == faults.OPEN)

    def passed(self, end: int, move: Turn) -> range:
        """The squares that a move runs through."""
        step = STEPS[self.heading(end)]
        return range(int(self.state[AT + end]) + step, move.square, step)

    def dark(self) -> list[int]:
        """The squares of the gems still to be lit, but for those that an end crosses before it can turn."""
        certain = set()
        for end in self.ends:
            square, step = int(self.state[AT + end]), STEPS[self.heading(end)]
            while self.state[square := square + step] in (faults.CLEAR, faults.DARK):
                certain.add(square)
        return [gem for gem in self.gems[:, 0].tolist() if self.state[gem] == faults.DARK and gem not in certain]

    def only_axis(self, square: int) -> int | None:
        """0 if a gem can be crossed only along its row, 1 if only along its column."""
        return {1: 0, 2: 1}.get(faults.open_lines(self.state, square))

    def turns_to_reach(self, beam: int, gems: list[int]) -> int:
        """The fewest turns with which a beam can take in whichever of some gems is furthest out of its way."""
        turns = faults.distances(self.state)
        detours = [min(faults.detour(turns, beam, gem, axis) for axis in (0, 1)) for gem in gems]
        return max([faults.fewest(self.state, turns, beam), *detours])

    def reach(self, spare: int = 0) -> tuple[list[int], NDArray[np.bool_]]:
        """For each beam, its fewest turns, and the squares that it could use if it had `spare` turns more."""
        state = self.state.copy()
        state[TURNS] += spare
        turns = faults.distances(state)
        least = [faults.fewest(state, turns, beam) for beam in (0, 1)]
        # Running in from both ends, the beam goes straight over the square or turns on it.
        out, back = turns[0::2], turns[1::2]
        straight = (out + back[:, :, (2, 3, 0, 1)]).min(axis=2)
        out, back = np.minimum(out[:, :, :2], out[:, :, 2:]), np.minimum(back[:, :, :2], back[:, :, 2:])
        turning = np.where(state[:AT] == faults.OPEN, (out + back[:, :, ::-1]).min(axis=2) + 1, straight)
        most = state[TURNS] - np.array(least)[::-1, None]
        return least, np.minimum(straight, turning) <= most


def _run(codes: bytes, square: int, step: int) -> int:
    while codes[square - step] != faults.SOLID:
        square -= step
    return square
