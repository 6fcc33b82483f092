"""A puzzle in the form that the compiled search takes, cheap to change and to search thousands of times."""

import time
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from studio.core.board import Answer, overlaid
from studio.core.geometry import Cell, Side, Size, cells
from studio.core.verdict import Verdict
from studio.core.watch import Watch
from studio.core.words import counted
from studio.games.beamzag.board import Beam, BeamzagBoard
from studio.games.beamzag.solver import search
from studio.games.beamzag.solver.bounds import MOST_TRACKED
from studio.games.beamzag.solver.parity import impossible
from studio.games.beamzag.solver.squares import CROSSED, DOWN, EMPTY, GEM, LEFT, RIGHT, UP, Bytes, Ints, Puzzle

ENDLESS = 2**62
_SLICE = 200_000  # steps between looks at the clock: a few milliseconds
# How many gems the tables track, and the effort at which to start again with more. Each gem doubles the tables,
# which only a longer search repays. Answers come in the same order at every level.
_BRIEF = 7, 4_000
_TRACKED = ((11, 40_000), (MOST_TRACKED, ENDLESS))
INWARD = {Side.LEFT: RIGHT, Side.TOP: DOWN, Side.RIGHT: LEFT, Side.BOTTOM: UP}
_LIFT = bytes.maketrans(b"/\\", b"..")


class Finds(NamedTuple):
    """What a search found, shortest answers first. The plain tracer has not checked them."""

    verdict: Verdict
    found: int
    finished: bool  # `found` is all there are
    effort: int  # steps taken, the same on every machine
    grids: list[bytes]  # for each answer kept, the bordered grid with the marks of `search`
    width: int  # of the bordered grid

    @property
    def answers(self) -> list[Answer]:
        return [self.answer(index) for index in range(len(self.grids))]

    def answer(self, index: int) -> Answer:
        marks, width, mirrors = self.grids[index].decode(), self.width, []
        alike = marks.replace("\\", "/")
        square = 0
        while (square := alike.find("/", square + 1)) > 0:
            mirrors.append((square // width, square % width, marks[square]))
        return tuple(mirrors)


class PackedBoard(NamedTuple):
    """Gems, walls, ports and a tray. Unlike a board it is not validated, and it has no intended answer."""

    squares: bytes  # the grid with a border of walls, so that a cell's index is `row * width + column`
    width: int
    beams: tuple[Beam, ...]
    tray: int

    @classmethod
    def of(cls, board: BeamzagBoard) -> "PackedBoard":
        return cls.of_rows(board.grid, board.beams, board.tray)

    @classmethod
    def of_rows(cls, rows: tuple[str, ...], beams: tuple[Beam, ...], tray: int) -> "PackedBoard":
        width = len(rows[0]) + 2
        border = "#" * (width + 1)
        return cls(f"{border}{'##'.join(rows)}{border}".encode().translate(_LIFT), width, beams, tray)

    @property
    def size(self) -> Size:
        return len(self.squares) // self.width - 2, self.width - 2

    @property
    def rows(self) -> tuple[str, ...]:
        text, width = self.squares.decode(), self.width
        return tuple(text[start + 1 : start + width - 1] for start in range(width, len(text) - width, width))

    def at(self, cell: Cell) -> str:
        return chr(self.squares[cell[0] * self.width + cell[1]])

    def holding(self, glyphs: str) -> list[Cell]:
        return [cell for cell in cells(self.size) if self.at(cell) in glyphs]

    def painted(self, cell: Cell, glyph: str) -> "PackedBoard":
        squares, width, beams, tray = self
        index = cell[0] * width + cell[1]
        return PackedBoard(squares[:index] + glyph.encode() + squares[index + 1 :], width, beams, tray)

    def board(self, like: BeamzagBoard, answer: Answer) -> BeamzagBoard:
        """Return this puzzle with `answer` laid, and the labels of `like`."""
        return replace(like, grid=overlaid(self.rows, answer), beams=self.beams, tray=self.tray)

    def search(
        self,
        wanted: int = 2,
        *,
        keep: int | None = None,
        effort: int = ENDLESS,
        seconds: float | None = None,
        watch: Watch | None = None,
        settle: bool = False,
        least: int = 0,
    ) -> Finds:
        """Find up to `wanted` answers and keep the first `keep`, by default all. Two are enough for any verdict.

        Out of effort or time, or cancelled, it returns what it has. With `settle` it may also stop at a shortcut.
        With `least` it samples the answers that have that many mirrors or more, and its verdict means nothing.
        """
        squares, width, _, tray = self
        kept = np.empty((wanted if keep is None else keep, len(squares)), np.uint8)
        wanted = min(wanted, ENDLESS)
        deadline = None if seconds is None else time.monotonic() + seconds
        found, short, finished, spent = 0, False, False, 0
        slices = self._slices(kept, wanted, effort, least)
        while not (watch and watch.cancelled) and (deadline is None or time.monotonic() < deadline):
            count, mirrors, _, _, shortest, spent, ended = next(slices)
            if count > found:  # it is not, for a while after starting again
                found, short = count, shortest < tray
            finished = ended > 0
            if not found and _SLICE <= spent < 2 * _SLICE:
                finished = finished or impossible(squares, width, self.puzzle().ports.tolist())
            if finished or found >= wanted or spent >= effort or (settle and short):
                break
            if watch:
                watch.report(f"Trying routes with {counted(mirrors, 'mirror')}: {counted(found, 'answer')} so far")
        grids = [kept[index].tobytes() for index in range(min(found, len(kept)))]
        return Finds(verdict_of(found, short, finished), found, finished, spent, grids, width)

    def puzzle(self) -> Puzzle:
        """Return the arrays for the compiled search, with a grid of their own that it may write on."""
        squares, width, beams, tray = self
        return Puzzle(np.frombuffer(bytearray(squares), np.uint8), width, *_ports(beams, width, len(squares)), tray)

    def _slices(self, kept: Bytes, wanted: int, effort: int, least: int) -> Iterator[list[int]]:
        """Run the search, and yield its status after each slice of work."""
        gem_count, (tracked, patience) = self.squares.count(GEM), _BRIEF
        tracked = min(tracked, gem_count)
        now = search.search_once(self.puzzle(), tracked, least, kept, wanted, min(patience, effort)).tolist()
        yield now
        spent = now[search.EFFORT]
        for tracked, patience in _TRACKED:
            if tracked >= gem_count:
                tracked, patience = gem_count, ENDLESS
            running = search.begin(self.puzzle(), tracked, least, spent)
            spent = running.status.item(search.EFFORT)
            while spent < patience:
                search.advance(running, kept, wanted, min(spent + _SLICE, patience, effort))
                yield (now := running.status.tolist())
                spent = now[search.EFFORT]


class Spared:
    """Which of some answers would still win if an empty cell got a gem or a wall. Neither can make a new answer."""

    def __init__(self, packed: PackedBoard, grids: list[bytes]) -> None:
        self._marks, self._width, self._stride = b"".join(grids), packed.width, len(packed.squares)

    def by(self, cell: Cell, glyph: str) -> tuple[int, int]:
        """Return how many answers survive a clue on a cell, and the index of the first, or -1."""
        marks, mark = self._marks_on(cell), _sparing(glyph)
        return marks.count(mark), marks.find(mark)

    def first_lost(self, cell: Cell, glyph: str) -> int | None:
        """Return the index of the first answer that would no longer win, if there is one."""
        sparing = _sparing(glyph)
        return next((index for index, mark in enumerate(self._marks_on(cell)) if mark != sparing), None)

    def _marks_on(self, cell: Cell) -> bytes:
        return self._marks[cell[0] * self._width + cell[1] :: self._stride]


def _sparing(glyph: str) -> int:
    """Return the mark that an answer must have left on a cell, if it is to survive this glyph there."""
    return CROSSED if ord(glyph) == GEM else EMPTY


def verdict_of(found: int, first_is_short: bool, finished: bool) -> Verdict:
    """Return the verdict on answers that were found shortest first."""
    if found and first_is_short:
        return Verdict.SHORTCUT
    if found > 1:
        return Verdict.MULTIPLE
    if not finished:
        return Verdict.UNKNOWN
    return Verdict.UNIQUE if found else Verdict.NONE


@lru_cache(maxsize=1024)
def _ports(beams: tuple[Beam, ...], width: int, squares: int) -> tuple[Ints, Ints]:
    """Return each port's square, and its inward heading."""
    size, ends = (squares // width - 2, width - 2), [port for beam in beams for port in beam]
    places = [row * width + column for row, column in (port.outside(size) for port in ends)]
    return np.array(places, np.int64), np.array([INWARD[port.side] for port in ends], np.int64)
