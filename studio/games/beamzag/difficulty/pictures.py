"""What a step draws of the player's knowledge, on the designer's own board."""

from collections.abc import Iterable
from itertools import takewhile

from studio.core.geometry import Cell, Port
from studio.core.rating import Run
from studio.core.scene import EITHER_BEAM, Ray
from studio.games.beamzag.difficulty.knowledge import NO_MIRROR, Fact, Kind, Knowledge, Line
from studio.games.beamzag.difficulty.outline import Link
from studio.games.beamzag.difficulty.routes import Route
from studio.games.beamzag.difficulty.view import View
from studio.games.beamzag.solver.squares import (
    AXIS,
    BACK,
    BACKSLASH,
    BY_BACKSLASH,
    BY_SLASH,
    EMPTY,
    GEM,
    SLASH,
    WALL,
)

_CORNER, _BEYOND = 0.375, 0.75  # in cells, from the centre
_MOST_WAYS = 7  # that are all drawn, where a fact rules them out


def cells_at(view: View, known: Knowledge, squares: Iterable[int]) -> tuple[Cell, ...]:
    return tuple(dict.fromkeys(view.cell(square) for square in squares if known.is_inside(square)))


def ports_at(view: View, squares: Iterable[int]) -> tuple[Port, ...]:
    return tuple(port for square in squares if (port := view.port(square)))


def run_between(view: View, one: int, other: int) -> Run:
    first, last = sorted((view.cell(one), view.cell(other)))
    return first, last


def whole_lines(view: View, known: Knowledge, lines: Iterable[Line]) -> tuple[Run, ...]:
    return tuple(run_between(view, cells[0], cells[-1]) for line in lines if (cells := known.cells_of(line)))


def leg_lines(view: View, known: Knowledge, lines: Iterable[Line]) -> tuple[Run, ...]:
    """Return the parts of some counted lines that their light could run along."""
    return tuple(run_between(view, cells[0], cells[-1]) for line in lines if (cells := known.leg_cells(line)))


def tried_light(view: View, known: Knowledge, fact: Fact) -> tuple[Ray, ...]:
    """Return the light that a fact only supposes. A cross marks where each way that it rules out fails."""
    if fact.kind is Kind.WANTED:
        return _wanting_light(view, known, fact)
    if fact.kind is Kind.EDGE_GEM:
        return tuple(_stopped_at_once(view, known, gem, heading) for gem, heading in fact.closed_ways)
    if fact.kind in (Kind.WALL_GEM, Kind.COUNTED_GEM):
        return ()
    rays, barred = [], []
    if fact.end and fact.rivals:
        passed = shading_passed(known, fact.end.source, fact.end.heading)
        barred += [square for square in passed if known.grid[square] in (GEM, NO_MIRROR)]
    for square, heading in fact.closed_ways:
        ahead, passed = known.ahead(square, heading), shading_passed(known, square, heading)
        if ahead.stop in known.ports or any(known.grid[at] == EMPTY for at in ahead):
            # It faces away from its line's one leg, which the words say.
            rays += [_stopped_at_once(view, known, square, heading)] if square == fact.squares[0] else []
            continue
        is_plain = not passed and not known.is_inside(ahead.stop)  # it only runs off the board
        if not ahead and square == fact.squares[0]:
            rays.append(_stopped_at_once(view, known, square, heading))
        elif not (is_plain and len(fact.closed_ways) > _MOST_WAYS):
            # The other tilt starts clear of the mirror, or the mirror itself would seem to fail.
            start = _between(view, square, ahead.start) if square == fact.squares[0] else view.cell(square)
            taken = [at for at in passed if at in ahead]
            end = view.cell(taken[-1]) if taken else _between(view, ahead.stop - ahead.step, ahead.stop)
            rays.append(Ray((start, end), stopped=not taken))
            barred += taken
    return (*rays, *_crosses(view, known, barred, fact))


def _wanting_light(view: View, known: Knowledge, fact: Fact) -> tuple[Ray, ...]:
    """Return the light that looks for a line to turn onto, and the other way across its gem if that is dark."""
    source, ahead = fact.squares[0], known.ahead(fact.squares[0], fact.heading)
    rays = [Ray((view.cell(source), view.cell(ahead[-1])))]
    if source in known.gems and not known.is_crossed(source):
        step = known.steps[fact.wants[0].axis]
        rays.append(Ray((_between(view, source - step, source), _between(view, source, source + step))))
    return (*rays, *_crosses(view, known, (square for square in ahead if known.grid[square] != EMPTY), fact))


def light_leading_on(view: View, known: Knowledge, mirror: Fact) -> tuple[Ray, ...]:
    """Return the known light, with that of a mirror just learnt drawn on to the first cell where it could turn."""
    end, ahead = known.ends[-1], known.ahead(mirror.squares[0], mirror.heading)
    tip = _between(view, end.square, end.square + known.steps[end.heading])
    square = next((at for at in ahead if known.grid[at] == EMPTY), ahead.stop)
    # It only touches that cell's shading. In the middle of the cell, it would seem to turn there.
    goal = view.cell(square) if square in known.ports else _beyond(view, square - ahead.step, square)
    rays = known_light(view, known)
    return tuple(ray._replace(points=tuple(goal if at == tip else at for at in ray.points)) for ray in rays)


def _stopped_at_once(view: View, known: Knowledge, square: int, heading: int) -> Ray:
    """Return a cross just beyond a cell. On its border, the cross would seem to be against the cell's own piece."""
    return Ray((_beyond(view, square, square + known.steps[heading]),) * 2, stopped=True)


def _beyond(view: View, square: int, neighbour: int) -> tuple[float, float]:
    """Return the point just inside a square's neighbour."""
    (row, column), (next_row, next_column) = view.cell(square), view.cell(neighbour)
    return row + _BEYOND * (next_row - row), column + _BEYOND * (next_column - column)


def corner(view: View, square: int, away_from: int | None = None) -> tuple[float, float]:
    """Return the place for a mark that must not hide what a cell holds, nor seem to belong to some other square."""
    row, column = view.cell(square)
    other_row, other_column = view.cell(square if away_from is None else away_from)
    return row + (_CORNER if other_row < row else -_CORNER), column + (-_CORNER if other_column > column else _CORNER)


def _crosses(view: View, known: Knowledge, squares: Iterable[int], fact: Fact) -> list[Ray]:
    """Return a cross for each cell where light cannot turn. That is the end of a stopped ray with no length."""
    places = (corner(view, at, fact.squares[0]) if at in known.gems else view.cell(at) for at in squares)
    return [Ray((place, place), stopped=True) for place in places]


def shading_passed(known: Knowledge, square: int, heading: int) -> list[int]:
    """Return the cells where light that leaves a square meets a counted line from the side."""
    if (axis := heading & AXIS ^ AXIS) not in known.counts:
        return []
    shaded, ahead = {at for line in known.counted(axis) for at in known.leg_cells(line)}, known.ahead(square, heading)
    return [at for at in (*ahead, ahead.stop) if at in shaded]


def _between(view: View, one: int, other: int) -> tuple[float, float]:
    (row, column), (other_row, other_column) = view.cell(one), view.cell(other)
    return (row + other_row) / 2, (column + other_column) / 2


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
    """Return one beam of a route, from its laser to a gem or its socket."""
    laser, *rest = takewhile(lambda square: square != gem, (square for square, _ in route.paths[beam]))
    corners = laser, *(square for square in rest if square in route.mirrors), gem
    return Ray(tuple(map(view.cell, corners)), view.beams[beam])


def whole_light(view: View, route: Route) -> tuple[Ray, ...]:
    return tuple(light_as_far_as(view, route, beam, path[-1][0]) for beam, path in enumerate(route.paths))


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
        return view.cell(square) if square in known.ports else _between(view, square, before)

    corners = [view.cell(square) for square in squares[1:-1] if known.grid[square] in (SLASH, BACKSLASH)]
    return (tip(squares[0], squares[1]), *corners, tip(squares[-1], squares[-2]))
