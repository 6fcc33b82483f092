"""The rules of Reflection, as a plain tracer."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from studio.core.geometry import Cell, Heading, Port, Size, port_at, ports
from studio.games.reflection.clues import Bounce, Clue, Colour
from studio.games.reflection.pieces import HOLE, ONWARD, WARP

Grid = tuple[str, ...]


class Path(NamedTuple):
    """A beam's way in. Every piece works the same backwards, so a beam that bounces retraces it exactly."""

    colour: Colour
    cells: list[Cell]  # in order, with repeats
    exit: Port | None  # its own port for a yellow beam, None for a gray one

    def clue(self, bounce: Bounce) -> Clue:
        return Clue.of(self.colour, len(self.cells), bounce)


def twin_warps(grid: Grid) -> dict[Cell, Cell]:
    """Return each warp's twin. Warps that are not a pair do nothing."""
    warps = [(r, c) for r, row in enumerate(grid, 1) if WARP in row for c, glyph in enumerate(row, 1) if glyph == WARP]
    return dict(zip(warps, reversed(warps), strict=True)) if len(warps) == 2 else {}


@cache
def entrances(size: Size) -> dict[Port, tuple[Cell, Heading]]:
    return {port: (port.outside(size), port.inward) for port in ports(size)}


def follow(grid: Grid, port: Port, twins: dict[Cell, Cell]) -> Path:
    """Trace the beam from one port. It can be run backwards to that port, so it never loops for ever."""
    size = height, width = len(grid), len(grid[0])
    (row, column), heading = entrances(size)[port]
    cells: list[Cell] = []
    while True:
        cell = row, column = row + heading[0], column + heading[1]
        if not (0 < row <= height and 0 < column <= width):
            return Path(Colour.GREEN, cells, port_at(size, cell))
        cells.append(cell)
        glyph = grid[row - 1][column - 1]
        onward = ONWARD[glyph].get(heading)
        if onward is None:
            return Path(Colour.GRAY, cells, None) if glyph == HOLE else Path(Colour.YELLOW, cells, port)
        heading = onward
        if glyph == WARP and twins:
            row, column = twins[cell]
            cells.append((row, column))


@lru_cache(maxsize=16)  # one edit traces its grid for the clues, the scene and the proof
def trace(grid: Grid) -> Mapping[Port, Path]:
    """Trace the beam of every port, in the order of `ports`."""
    twins = twin_warps(grid)
    return {port: follow(grid, port, twins) for port in entrances((len(grid), len(grid[0])))}


def clues_of(grid: Grid, bounce: Bounce) -> tuple[Clue, ...]:
    return tuple(path.clue(bounce) for path in trace(grid).values())


def touched(paths: Mapping[Port, Path]) -> set[Cell]:
    return {cell for path in paths.values() for cell in path.cells}
