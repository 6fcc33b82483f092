"""Plant routes and paint their clues round what must stay. The generator and the assistant both draft this way."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from random import Random
from typing import NamedTuple

import numpy as np

from studio.core.board import EMPTY, Piece
from studio.core.geometry import Port, Size, cells, ports
from studio.core.symmetry import PATTERNS
from studio.core.watch import Watch
from studio.games.beamzag.beams import trace
from studio.games.beamzag.board import GEM, MIRRORS, WALL, Beam, BeamzagBoard, paired
from studio.games.beamzag.generator import clues
from studio.games.beamzag.generator.clues import Painting, Style
from studio.games.beamzag.generator.planting import ANY, Shape, Site, Walk, plant
from studio.games.beamzag.solver import squares
from studio.games.beamzag.solver.packed import INWARD, PackedBoard
from studio.games.beamzag.solver.squares import Bytes, Ints

_PLANTING_EFFORT = 20_000
_PLANTING_COST = 5  # of one of its steps, in steps of the search
_SEARCH_EFFORT, _SEARCHED_ANSWERS, _SEARCH_COST = 400_000, 24, 5_000
_GEMS_A_STEP = 16
_MANY_GEMS = 4  # from which the solver's tables find routes that a walk misses
_CALL_COST = 5_000  # the Python round a kernel
_BARE = bytes.maketrans(b"/\\+o", b"...*")


@dataclass(frozen=True)
class Givens:
    """What every draft of a job keeps."""

    size: Size
    tray: int
    ports: tuple[Port | None, ...]  # two for each beam; None where any will do
    pieces: tuple[Piece, ...] = ()  # gems, walls and mirrors, and cells that stay empty
    symmetry: str | None = None

    @property
    def width(self) -> int:
        return self.size[1] + 2

    def square(self, cell: tuple[int, int]) -> int:
        return cell[0] * self.width + cell[1]

    def count(self, glyphs: str) -> int:
        return sum(glyph in glyphs for *_, glyph in self.pieces)

    def dearer(self, steps: int) -> int:
        """Return the cost of some steps on this board, where each step looks at every gem."""
        return steps + steps * self.count(GEM) // _GEMS_A_STEP

    @cached_property
    def site(self) -> Site:
        blank, inward, partners, _ = _layout(self.size, self.symmetry)
        grid = blank.copy()
        for row, column, glyph in self.pieces:
            grid[self.square((row, column))] = squares.CROSSED if glyph == EMPTY else ord(glyph)
        ends = [self.square(port.outside(self.size)) if port else ANY for port in self.ports]
        return Site(grid, self.width, np.array(ends, np.int64), inward, partners, self.tray)

    @cached_property
    def bare(self) -> bytes:
        """The squares of a `PackedBoard` with only the given gems and walls."""
        return self.site.grid.tobytes().translate(_BARE)

    @cached_property
    def states(self) -> Bytes:
        return np.where(self.site.grid == squares.EMPTY, clues.FREE, clues.FIXED).astype(np.uint8)


@lru_cache(maxsize=64)
def _layout(size: Size, symmetry: str | None) -> tuple[Bytes, Ints, Ints, dict[int, Port]]:
    """Return, by square, an empty grid, the ports' headings, the symmetric partners, and the ports."""
    width, count = size[1] + 2, (size[0] + 2) * (size[1] + 2)
    blank, inward, partners = np.full(count, squares.WALL, np.uint8), np.full(count, ANY, np.int64), np.arange(count)
    for cell in cells(size):
        row, column = PATTERNS[symmetry].cell(size, cell) if symmetry else cell
        blank[cell[0] * width + cell[1]], partners[cell[0] * width + cell[1]] = squares.EMPTY, row * width + column
    named = {port.outside(size)[0] * width + port.outside(size)[1]: port for port in ports(size)}
    inward[list(named)] = [INWARD[port.side] for port in named.values()]
    return blank, inward, partners.astype(np.int64), named


class Route(NamedTuple):
    marks: bytes  # by square, as a search marks an answer
    beams: tuple[Beam, ...]

    @classmethod
    def of(cls, solved: BeamzagBoard) -> "Route":
        packed = PackedBoard.of(solved)
        marks = bytearray(packed.squares)
        for cell in trace(solved).crossed:
            marks[cell[0] * packed.width + cell[1]] = ord(solved[cell]) if solved[cell] in MIRRORS else squares.CROSSED
        return cls(bytes(marks), solved.beams)

    @property
    def tray(self) -> int:
        return self.marks.count(squares.SLASH) + self.marks.count(squares.BACKSLASH)

    def reversed(self) -> "Route":
        """Return the same route with each laser and its socket changing places."""
        return self._replace(beams=tuple(Beam(socket, laser) for laser, socket in self.beams))

    def clue(self, square: int) -> str | None:
        """Return the clue that a square could hold."""
        mark = self.marks[square]
        return GEM if mark in (squares.CROSSED, squares.LIT) else None if chr(mark) in MIRRORS else WALL


class Draft(NamedTuple):
    """A route that its clues make the one answer."""

    route: Route
    painting: Painting
    closes: int  # the most that one wall was seen to close, from `clues.NO_WAY` up

    @property
    def gems(self) -> int:
        return self.painting.puzzle.grid.tobytes().count(squares.GEM)

    @property
    def walls(self) -> int:
        grid, width, *_ = self.painting.puzzle
        return grid.tobytes().count(squares.WALL) - 2 * (width + len(grid) // width - 2)

    def board(self) -> BeamzagBoard:
        (grid, width, *_, tray), route, *_ = self.painting
        laid = np.where((route == squares.SLASH) | (route == squares.BACKSLASH), route, grid).tobytes()
        return BeamzagBoard(grid=PackedBoard(laid, width, (), tray).rows, tray=tray, beams=self.route.beams)


class Drafter:
    """Plants routes and paints clues. `spent` counts steps and not seconds, so a job ends alike everywhere."""

    def __init__(self, random: Random, watch: Watch) -> None:
        self.random, self.watch, self.spent = random, watch, 0
        self._walk: tuple[Givens, Walk] | None = None  # room for planting, kept while the givens stay the same

    def route(
        self, givens: Givens, shape: Shape, compared: int = 1, most: int = 0, effort: int = _PLANTING_EFFORT
    ) -> Route | None:
        """Plant some random routes, and return the most appealing.

        Round many gems it may take up to `most` mirrors instead.
        """
        self.watch.check()
        marks, ends = np.zeros(len(givens.bare), np.uint8), np.full(len(givens.ports), ANY, np.int64)
        if not self._walk or self._walk[0] is not givens:
            self._walk = givens, Walk.on(givens.site)
        steps = plant(givens.site, shape, self._walk[1], self._seed(), compared, effort, marks, ends)
        self.spent += givens.dearer(_PLANTING_COST * steps) + _CALL_COST
        if ends[0] != ANY:
            named = _layout(givens.size, givens.symmetry)[3]
            return Route(marks.tobytes(), paired([named[square] for square in ends.tolist()]))
        return self._searched(givens, max(most, givens.tray)) if givens.count(GEM) >= _MANY_GEMS else None

    def _searched(self, givens: Givens, most: int) -> Route | None:
        """Return one of the shortest answers between random ports."""
        free = self.random.sample(
            [port for port in ports(givens.size) if port not in givens.ports], givens.ports.count(None)
        )
        packed = PackedBoard(givens.bare, givens.width, paired([port or free.pop() for port in givens.ports]), most)
        finds = packed.search(_SEARCHED_ANSWERS, effort=_SEARCH_EFFORT, least=givens.tray, watch=self.watch.muted())
        self.spent += givens.dearer(finds.effort) + _SEARCH_COST
        fitting = [
            Route(marks, packed.beams)
            for marks in finds.grids
            if all(
                chr(marks[givens.square((row, column))]) in (glyph if glyph in MIRRORS else ".+")
                for row, column, glyph in givens.pieces
                if glyph not in GEM + WALL
            )
        ]
        shortest = [route for route in fitting if route.tray == fitting[0].tray]
        return self.random.choice(shortest) if shortest else None

    def painted(
        self, givens: Givens, route: Route, style: Style, start: Iterable[Piece] = (), barred: Sequence[int] = ()
    ) -> Draft | None:
        """Paint clues that make a route the one answer, with none idle. Return None if this try fails.

        The clues grow from those of `start` that suit the route, and none goes on a `barred` square.
        """
        puzzle = PackedBoard(givens.bare, givens.width, route.beams, route.tray).puzzle()
        painting = Painting(
            puzzle, np.frombuffer(bytearray(route.marks), np.uint8), givens.site.partners, givens.states.copy()
        )
        for square in barred:
            painting.states[square] = clues.FIXED
        for row, column, glyph in start:
            square = givens.square((row, column))
            pair = [square, int(painting.partners[square]) if glyph == WALL or style.paired_gems else square]
            if all(route.clue(each) == glyph and painting.states[each] == clues.FREE for each in pair):
                puzzle.grid[pair] = ord(glyph)
        outcome, closes, begun = clues.PAUSED, clues.NO_WAY, False
        while outcome == clues.PAUSED:
            self.watch.check()
            outcome, closed, steps = clues.paint(painting, style, self._seed(), begun)
            self.spent += steps + _CALL_COST
            closes, begun = max(closes, closed), True
        draft = Draft(route, painting, closes)
        fits = outcome == clues.UNIQUE and draft.gems <= style.most_gems and draft.walls <= style.most_walls
        return draft if fits else None

    def top_up(self, draft: Draft, style: Style, gems: int, walls: int) -> bool:
        """Paint idle clues until there are at least so many. False if they have no room."""
        while draft.gems < gems or draft.walls < walls:
            if not self.add_idle(draft, style, GEM if draft.gems < gems else WALL):
                return False
        return True

    def add_idle(self, draft: Draft, style: Style, glyph: str = EMPTY) -> bool:
        """Paint a clue that the draft does not need: of either kind, by default. False if there is no room."""
        self.spent += _CALL_COST
        return clues.add_idle(draft.painting, style, self._seed(), ord(glyph))

    def _seed(self) -> int:
        return self.random.getrandbits(31)
