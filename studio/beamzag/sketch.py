"""A puzzle in the form that the compiled search takes, cheap to change and to search thousands of times."""

import re
import time
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from studio.beamzag import search
from studio.beamzag.board import Beam, BeamzagBoard
from studio.beamzag.search_bounds import GEM, MOST_TRACKED, Ints, tables
from studio.core.board import Answer, overlaid
from studio.core.geometry import DOWN, LEFT, RIGHT, UP, Cell, Size
from studio.core.verdict import Verdict
from studio.core.watch import Watch
from studio.core.words import counted

_SLICE = 200_000  # steps between looks at the clock: a few milliseconds
_ENDLESS = 2**62
_LIFT = bytes.maketrans(b"/\\", b"..")
_TOUCHED = re.compile(rb"[/\\+o]")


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

    def crossed(self, index: int) -> set[Cell]:
        """The cells that the beams of one answer touch, its mirrors included."""
        return {divmod(at.start(), self.width) for at in _TOUCHED.finditer(self.grids[index])}


class Sketch(NamedTuple):
    """Gems, walls, ports and a tray. Unlike a board it is not validated, and it has no intended answer."""

    squares: bytes  # the grid with a border of walls, so that a cell's index is `row * width + column`
    width: int
    beams: tuple[Beam, ...]
    tray: int

    @classmethod
    def of(cls, board: BeamzagBoard) -> "Sketch":
        return cls.of_rows(board.grid, board.beams, board.tray)

    @classmethod
    def of_rows(cls, rows: tuple[str, ...], beams: tuple[Beam, ...], tray: int) -> "Sketch":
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

    def painted(self, cell: Cell, glyph: str) -> "Sketch":
        squares, width, beams, tray = self
        index = cell[0] * width + cell[1]
        return Sketch(squares[:index] + glyph.encode() + squares[index + 1 :], width, beams, tray)

    def board(self, like: BeamzagBoard, answer: Answer) -> BeamzagBoard:
        """This puzzle with `answer` laid, and the labels of `like`."""
        return replace(like, grid=overlaid(self.rows, answer), beams=self.beams, tray=self.tray)

    def search(
        self,
        wanted: int = 2,
        *,
        keep: int | None = None,
        effort: int = _ENDLESS,
        seconds: float | None = None,
        watch: Watch | None = None,
    ) -> Finds:
        """Find up to `wanted` answers and keep the first `keep`, by default all. Two settle any verdict.

        Out of effort or time, or cancelled, it returns what it has.
        """
        squares, width, beams, tray = self
        grid = np.frombuffer(bytearray(squares), np.uint8)
        ends = _ends(beams, len(squares) // width - 2, width - 2)
        # Each tracked gem doubles the tables, which only a longer search repays.
        tracked = min(squares.count(GEM), 2 + 2 * tray // 3, MOST_TRACKED)
        gems, legs, tours, fewest = tables(grid, width, ends, tracked)
        memory = np.zeros((grid.size, search.MEMORY_COLUMNS), np.int64)
        status = np.zeros(search.STATUS_SIZE, np.int64)
        kept = np.empty((wanted if keep is None else keep, grid.size), np.uint8)
        wanted = min(wanted, _ENDLESS)
        deadline = None if seconds is None else time.monotonic() + seconds
        found = shortest = spent = finished = 0
        while not (watch and watch.cancelled) and (deadline is None or time.monotonic() < deadline):
            pause = min(spent + _SLICE, effort)
            search.advance(
                grid, width, ends, tray, tracked, gems, legs, tours, fewest, memory, status, kept, wanted, pause
            )
            found, mirrors, _, _, shortest, spent, finished = status.tolist()
            if finished or found >= wanted or spent >= effort:
                break
            if watch:
                watch.report(f"Trying routes with {counted(mirrors, 'mirror')}: {counted(found, 'answer')} so far")
        grids = [kept[index].tobytes() for index in range(min(found, len(kept)))]
        return Finds(judged(found, shortest < tray, finished > 0), found, finished > 0, spent, grids, width)


def judged(found: int, first_is_short: bool, finished: bool) -> Verdict:
    """The verdict on answers that were found shortest first."""
    if found and first_is_short:
        return Verdict.SHORTCUT
    if found > 1:
        return Verdict.MULTIPLE
    if not finished:
        return Verdict.UNKNOWN
    return Verdict.UNIQUE if found else Verdict.NONE


_HEADINGS = {RIGHT: 0, DOWN: 1, LEFT: 2, UP: 3}


@lru_cache(maxsize=256)
def _ends(beams: tuple[Beam, ...], rows: int, columns: int) -> Ints:
    ends = []
    for beam in beams:
        for port in beam:
            row, column = port.outside((rows, columns))
            ends += row * (columns + 2) + column, _HEADINGS[port.inward]
    return np.array(ends, np.int64)
