"""Plant a route: ports and mirrors on an empty grid."""

from functools import lru_cache
from itertools import pairwise
from random import Random
from typing import NamedTuple

from studio.core.board import Answer
from studio.core.geometry import Cell, Heading, Port, Size, inside, port_at, ports, reflected
from studio.games.beamzag.board import Beam

_SHARING = 0.15  # of twin routes may bounce both beams off one mirror
_STEPS_PER_MIRROR = 12  # that a walk may spend before it is given up

_ports = lru_cache(ports)


@lru_cache(maxsize=4096)
def _line(size: Size, start: Cell, heading: Heading) -> tuple[Cell, ...]:
    """The cells from one square to the edge, then the square beyond."""
    cell = start[0] + heading[0], start[1] + heading[1]
    return (cell, *_line(size, cell, heading)) if inside(size, cell) else (cell,)


class Route(NamedTuple):
    beams: tuple[Beam, ...]
    answer: Answer
    paths: tuple[tuple[Cell, ...], ...]  # the cells of each beam, in order

    @property
    def cells(self) -> set[Cell]:
        return {cell for path in self.paths for cell in path}

    @property
    def mirrors(self) -> set[Cell]:
        return {piece[:2] for piece in self.answer}

    def own_cells(self) -> list[set[Cell]]:
        """For each beam, the cells where a gem would be lit by it alone."""
        lit = [set(path) - self.mirrors for path in self.paths]
        return lit if len(lit) == 1 else [lit[0] - lit[1], lit[1] - lit[0]]

    def appeal(self, size: Size) -> float:
        """Higher for a route that ranges over the grid, crosses itself, and does not huddle or hug the edge."""
        mirrors, cells = self.mirrors, [cell for path in self.paths for cell in path]
        (height, width), crossed = size, set(cells)
        ninths = len({((row - 1) * 3 // height, (column - 1) * 3 // width) for row, column in crossed})
        huddled = sum(one in mirrors and other in mirrors for one, other in pairwise(cells))
        rim = sum(row in (1, height) or column in (1, width) for row, column in crossed) / len(crossed)
        meet = len(self.paths) == 2 and not set(self.paths[0]).isdisjoint(self.paths[1])
        return ninths - 1.2 * huddled - 5 * rim + 0.7 * min(len(cells) - len(crossed), 2) + 5 * meet


def plant(size: Size, tray: int, lasers: int, random: Random) -> Route | None:
    """A random route that uses the whole tray, or None if this try got stuck."""
    counts = [tray]
    if lasers == 2:
        fewest = min(max(tray // 3, 1), tray - 1)
        counts = [first := random.randint(max(fewest, 1), tray - fewest), tray - first]
    walk = _Walk(size, random, may_share=lasers == 2 and (tray == 1 or random.random() < _SHARING))
    if not all(walk.add_beam(count) for count in counts):
        return None
    answer = tuple(sorted((*cell, glyph) for cell, glyph in walk.mirrors.items()))
    return Route(tuple(walk.beams), answer, tuple(walk.paths))


class _Walk:
    """A depth-first walk that lays mirrors only on cells that no beam has crossed."""

    def __init__(self, size: Size, random: Random, may_share: bool) -> None:
        self.beams: list[Beam] = []
        self.paths: list[tuple[Cell, ...]] = []
        self.mirrors: dict[Cell, str] = {}
        self._size, self._random, self._may_share = size, random, may_share
        self._taken: set[Port] = set()
        self._crossed: set[Cell] = set()
        self._steps = 0

    def add_beam(self, count: int) -> bool:
        while (laser := self._random.choice(_ports(self._size))) in self._taken:
            pass
        self._taken.add(laser)
        self._steps = _STEPS_PER_MIRROR * (count + 1)
        found = self._extend((), laser.outside(self._size), laser.inward, count, self._may_share)
        if not found:
            return False
        path, socket = found
        self._taken.add(socket)
        self._crossed.update(path)
        self.beams.append(Beam(laser, socket))
        self.paths.append(path)
        return True

    def _extend(
        self, path: tuple[Cell, ...], start: Cell, heading: Heading, count: int, may_share: bool
    ) -> tuple[tuple[Cell, ...], Port] | None:
        self._steps -= 1
        ray, stop = self._ray(start, heading)
        if may_share and stop in self.mirrors and stop not in path:
            onward = reflected(heading, self.mirrors[stop])
            if found := self._extend((*path, *ray, stop), stop, onward, count, False):
                return found
        if not count:
            socket = port_at(self._size, stop)
            return ((*path, *ray), socket) if socket and socket not in self._taken else None
        turns = [(i, g) for i, cell in enumerate(ray) if cell not in self._crossed and cell not in path for g in "/\\"]
        while turns and self._steps > 0:
            index, glyph = turns.pop(int(self._random.random() * len(turns)))
            cell = ray[index]
            self.mirrors[cell] = glyph
            if found := self._extend((*path, *ray[: index + 1]), cell, reflected(heading, glyph), count - 1, may_share):
                return found
            del self.mirrors[cell]
        return None

    def _ray(self, start: Cell, heading: Heading) -> tuple[tuple[Cell, ...], Cell]:
        """The cells ahead, and the mirror or the square beyond the grid that ends them."""
        line = _line(self._size, start, heading)
        for index, cell in enumerate(line):
            if cell in self.mirrors:
                return line[:index], cell
        return line[:-1], line[-1]
