"""What a step draws of the player's knowledge, on the designer's own board."""

from collections.abc import Iterable
from itertools import takewhile

from studio.core.geometry import Cell, Port
from studio.core.rating import Run
from studio.core.scene import EITHER_BEAM, Ray
from studio.games.beamzag.difficulty.knowledge import NO_MIRROR, Knowledge, Line
from studio.games.beamzag.difficulty.outline import Link
from studio.games.beamzag.difficulty.routes import Route
from studio.games.beamzag.difficulty.view import View
from studio.games.beamzag.solver.squares import AXIS, BACK, BACKSLASH, BY_BACKSLASH, BY_SLASH, SLASH, WALL


def cells_at(view: View, known: Knowledge, squares: Iterable[int]) -> tuple[Cell, ...]:
    return tuple(dict.fromkeys(view.cell(square) for square in squares if known.is_inside(square)))


def ports_at(view: View, squares: Iterable[int]) -> tuple[Port, ...]:
    return tuple(port for square in squares if (port := view.port(square)))


def run_between(view: View, one: int, other: int) -> Run:
    first, last = sorted((view.cell(one), view.cell(other)))
    return first, last


def is_on(cell: Cell, run: Run) -> bool:
    return all(low <= part <= high for part, low, high in zip(cell, *run, strict=True))


def whole_lines(view: View, known: Knowledge, lines: Iterable[Line]) -> tuple[Run, ...]:
    return tuple(run_between(view, cells[0], cells[-1]) for line in lines if (cells := known.cells_of(line)))


def open_parts(view: View, known: Knowledge, axis: int) -> tuple[Run, ...]:
    """Return the parts of an axis's counted lines where light could still turn onto them.

    That leaves out the middle of a known leg, and all that lies beyond the mirror that ends it.
    """
    runs = []
    for line in known.facts[known.counts[axis]].lines:
        cells = known.cells_of(line)
        parts = [cells] if line[0] == axis and cells else []
        if parts and known.has_one_leg_a_line(axis) and (leg := known.lit.get(line)) and leg.low < leg.high:
            ends = (
                (leg.low, range(cells.start, leg.low + 1, cells.step)),
                (leg.high, range(leg.high, cells.stop, cells.step)),
            )
            parts = [
                range(end, end + 1) if end in known.turns else part for end, part in ends if end not in known.mirrors
            ]
        runs += [run_between(view, part[0], part[-1]) for part in parts if part]
    return tuple(runs)


def known_light(view: View, known: Knowledge) -> tuple[Ray, ...]:
    """Return the light that is known. Each loose end stops at the edge of the first cell where it could turn."""
    left, rays = set(known.lit_gaps), []
    starts = [(port, known.inward[index], view.beams[index // 2]) for index, port in enumerate(known.ports)]
    loose = EITHER_BEAM if len(view.beams) > 1 else 0
    for axis, square in sorted(left):
        starts += [(square, axis, loose), (square + known.steps[axis], axis ^ BACK, loose)]
    for square, heading, style in starts:
        is_start = square in known.ports or _onward(known, square, heading ^ BACK) is None
        squares = [square]
        onward: int | None = heading
        while is_start and onward is not None and (gap := _gap(known, squares[-1], onward)) in left:
            left.remove(gap)
            squares.append(squares[-1] + known.steps[onward])
            onward = _onward(known, squares[-1], onward)
        if len(squares) > 1:
            rays.append(Ray(_points(view, known, squares), style))
    return tuple(rays)


def link_light(view: View, link: Link) -> Ray:
    corners = (link.path[0][0], *link.turns, link.path[-1][0])
    return Ray(tuple(map(view.cell, corners)), view.beams[link.beam])


def light_through(view: View, known: Knowledge, gem: int, heading: int, beam: int) -> Ray:
    """Return a short beam across a gem, which shows the way that light goes."""
    return Ray(tuple(view.cell(gem + way * known.steps[heading]) for way in (-1, 1)), view.beams[beam])


def light_as_far_as(view: View, route: Route, beam: int, gem: int) -> Ray:
    """Return one beam of a route, from its laser to a gem."""
    laser, *rest = takewhile(lambda square: square != gem, (square for square, _ in route.paths[beam]))
    corners = laser, *(square for square in rest if square in route.mirrors), gem
    return Ray(tuple(map(view.cell, corners)), view.beams[beam])


def cleared_between(view: View, known: Knowledge, one: int, other: int, heading: int) -> tuple[Cell, ...]:
    squares = range(one, other, known.steps[heading])
    return tuple(view.cell(square) for square in squares if known.grid[square] == NO_MIRROR)


def _gap(known: Knowledge, square: int, heading: int) -> tuple[int, int]:
    return heading & AXIS, min(square, square + known.steps[heading])


def _onward(known: Knowledge, square: int, heading: int) -> int | None:
    """Return the heading on which light that enters a square is known to leave it."""
    glyph = known.grid[square]
    if glyph in (SLASH, BACKSLASH):
        return heading ^ (BY_SLASH if glyph == SLASH else BY_BACKSLASH)
    is_straight = glyph != WALL and (glyph == NO_MIRROR or square in known.gems)
    return heading if is_straight and known.is_lit(square, heading) else None


def _points(view: View, known: Knowledge, squares: list[int]) -> tuple[tuple[float, float], ...]:
    def tip(square: int, before: int) -> tuple[float, float]:
        (row, column), (last_row, last_column) = view.cell(square), view.cell(before)
        return (row, column) if square in known.ports else ((row + last_row) / 2, (column + last_column) / 2)

    corners = [view.cell(square) for square in squares[1:-1] if known.grid[square] in (SLASH, BACKSLASH)]
    return (tip(squares[0], squares[1]), *corners, tip(squares[-1], squares[-2]))
