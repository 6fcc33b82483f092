"""Known light that a count shows must join up, and the cell where a beam would join up too soon."""

from collections.abc import Iterator
from typing import NamedTuple

from studio.games.beamzag.difficulty.knowledge import NO_MIRROR, Fact, Kind, Knowledge
from studio.games.beamzag.solver.squares import (
    AXIS,
    BACK,
    BY_BACKSLASH,
    BY_SLASH,
    EMPTY,
    GEM,
    LASER,
    SLASH,
    SOCKET,
    WALL,
)


class Reach(NamedTuple):
    """The light of a port, as far as a cell where a mirror would be the next thing to turn it."""

    squares: list[int]  # from the port to that cell
    heading: int  # on which it gets there


def leg_joins(known: Knowledge) -> Iterator[Fact]:
    """Yield the two outermost sources of light on each line that holds one leg, unless they are joined already."""
    for (axis, _), leg in known.lit.items():
        step = known.steps[axis]
        if known.has_one_leg_a_line(axis) and not all(known.is_lit(at, axis) for at in range(leg.low, leg.high, step)):
            low, high = known.next_source(leg.low - step, axis), known.next_source(leg.high + step, axis ^ BACK)
            yield Fact(Kind.JOINED, (low, high), leg.low_needs | leg.high_needs | {known.counts[axis]}, (axis,))


def early_joins(known: Knowledge) -> Iterator[Fact]:
    """Yield each such cell, and the gems that would stay dark.

    A mirror that leaned the other way would be hit twice. It takes a count to know that none is.
    """
    if len(known.ports) > 2 or known.is_odd or not known.counts:
        return
    from_laser, from_socket = reaches(known, LASER), reaches(known, SOCKET)
    for square in sorted(from_laser.keys() & from_socket.keys() - known.turns):
        one, other = from_laser[square], from_socket[square]
        passed = {*one.squares, *other.squares}
        dark = [gem for gem in known.gems if gem not in passed]
        if dark and (one.heading ^ other.heading) & AXIS:
            needs = frozenset(known.counts.values()).union(*(known.marked_by.get(at, ()) for at in passed))
            yield Fact(Kind.TOO_SOON, (square, *dark), needs)


def reaches(known: Knowledge, port: int) -> dict[int, Reach]:
    """Return, by cell, where a mirror would be sure to meet the light of a port.

    That is the first free cell in its way. If that cell's line holds one leg, it is any free cell beyond as well.
    """
    squares, heading, found = [known.ports[port]], known.inward[port], dict[int, Reach]()
    while (glyph := known.grid[square := squares[-1] + known.steps[heading]]) != WALL:
        squares.append(square)
        if glyph == EMPTY:
            found[square] = Reach(squares.copy(), heading)
            if not known.has_one_leg_a_line(heading & AXIS):
                break
        elif glyph not in (GEM, NO_MIRROR):
            if found:
                break
            heading ^= BY_SLASH if glyph == SLASH else BY_BACKSLASH
    return found
