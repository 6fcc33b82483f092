"""The fewest turns that a beam still needs, as tables that the search looks up.

The tables hold the exact cost of an easier game, in which a beam may turn on any empty cell whatever it did there
before. So they never overstate a real route. They are Held and Karp's tables for a travelling salesman, whose towns
are *stops*: a tracked gem passed on one of four headings, or a port.
"""

from typing import NamedTuple

import numpy as np

from studio.core.jit import compiled_helper
from studio.games.beamzag.solver.squares import (
    AXIS,
    BACK,
    BY_BACKSLASH,
    BY_SLASH,
    EMPTY,
    GEM,
    HEADINGS,
    LASER,
    LEFT,
    MOST_PORTS,
    SECOND_LASER,
    SOCKET,
    WALL,
    Bytes,
    Ints,
    Puzzle,
    as_int64,
    steps_of,
)

MOST_TRACKED = 15
PORT_STOP = HEADINGS * MOST_TRACKED  # the first stop that is a port
STOPS = PORT_STOP + MOST_PORTS  # a loop over 64 bytes compiles to vector instructions; one over 32 does not
NEVER = 100  # more turns than any tray gives, and small enough that two of them fit a byte


class Bounds(NamedTuple):
    gems: Ints  # their squares
    tracked: int  # how many of the first gems are stops
    legs: Bytes  # by state and stop: the fewest turns from leaving a square to arriving at the stop
    tours: Bytes  # by `beam << tracked | dark gems` and stop: the fewest turns left after the stop
    fewest: int  # turns of any answer


@compiled_helper
def _order_gems(grid: Bytes, width: int, tracked: int) -> Ints:
    """Return the gems' squares. The first `tracked` are spread out, since gems in a line or a huddle tell little."""
    gems, count = np.empty(grid.size, np.int64), 0  # at most a gem a square
    for square in range(grid.size):
        if grid[square] == GEM:
            gems[count] = square
            count += 1
    for chosen in range(1, tracked if count > tracked else 0):
        best, widest = chosen, -1
        for index in range(chosen, count):
            gap = grid.size
            for other in range(chosen):
                rows = abs(gems[index] // width - gems[other] // width)
                columns = abs(gems[index] % width - gems[other] % width)
                gap = min(gap, rows + columns + (width if rows and columns else 0))
            if gap > widest:
                best, widest = index, gap
        gems[chosen], gems[best] = gems[best], gems[chosen]
    return gems[:count]


@compiled_helper
def _legs(puzzle: Puzzle, gems: Ints, tracked: int) -> Bytes:
    grid, width, ports, inward, _ = puzzle
    steps = steps_of(width)
    legs = np.empty((HEADINGS * grid.size, STOPS), np.uint8)  # a row for each state
    for state in range(len(legs)):
        for stop in range(STOPS):
            legs[state, stop] = NEVER
    for gem in range(tracked):
        for heading in range(HEADINGS):
            legs[HEADINGS * (gems[gem] - steps[heading]) + heading, HEADINGS * gem + heading] = 0
    for port in range(ports.size):
        legs[HEADINGS * (ports[port] + steps[inward[port]]) + (inward[port] ^ BACK), PORT_STOP + port] = 0
    # A sweep settles one axis, given the other. So once a sweep after the first changes nothing, both are settled.
    changed, sweeps = np.uint8(1), 0
    while changed or sweeps == 1:
        changed, sweeps = np.uint8(0), sweeps + 1
        for heading in (sweeps & AXIS, sweeps & AXIS ^ BACK):
            for index in range(width, grid.size - width):
                # Against the heading, so that one sweep carries a cost down a whole run.
                ahead = index if heading >= LEFT else grid.size - 1 - index
                if grid[ahead] == WALL:
                    continue
                here, straight = HEADINGS * (ahead - steps[heading]) + heading, HEADINGS * ahead + heading
                one, other = straight ^ BY_SLASH, straight ^ BY_BACKSLASH
                price = np.uint8(1 if grid[ahead] == EMPTY else NEVER)
                for stop in range(STOPS):
                    turned = np.uint8(min(legs[one, stop], legs[other, stop]) + price)
                    old = legs[here, stop]
                    legs[here, stop] = new = min(old, min(legs[straight, stop], turned))
                    changed = np.uint8(changed | (old ^ new))
    return legs


@compiled_helper
def _fewest(legs: Bytes, state: int, tours: Bytes, tour: int) -> int:
    fewest = np.uint8(NEVER)
    for stop in range(STOPS):
        fewest = min(fewest, np.uint8(legs[state, stop] + tours[tour, stop]))
    return as_int64(fewest)


@compiled_helper
def _tours(puzzle: Puzzle, legs: Bytes, gems: Ints, tracked: int) -> Bytes:
    _, _, ports, inward, _ = puzzle
    beams = ports.size // 2
    tours = np.empty((beams << tracked, STOPS), np.uint8)  # a row for each beam and set of dark gems
    for beam in range(beams - 1, -1, -1):
        for dark in range(1 << tracked):
            tour = beam << tracked | dark
            for stop in range(STOPS):
                tours[tour, stop] = NEVER
            if beam + 1 < beams:
                second = HEADINGS * ports[SECOND_LASER] + inward[SECOND_LASER]
                tours[tour, PORT_STOP + SOCKET] = _fewest(legs, second, tours, tour + (1 << tracked))
            elif not dark:
                tours[tour, PORT_STOP + 2 * beam + SOCKET] = 0
            for gem in range(tracked):
                if dark >> gem & 1:
                    for heading in range(HEADINGS):
                        onward = _fewest(legs, HEADINGS * gems[gem] + heading, tours, tour ^ 1 << gem)
                        tours[tour, HEADINGS * gem + heading] = onward
    return tours


@compiled_helper
def bounds_of(puzzle: Puzzle, tracked: int) -> Bounds:
    grid, width, ports, inward, _ = puzzle
    gems = _order_gems(grid, width, tracked)
    legs = _legs(puzzle, gems, tracked)
    tours = _tours(puzzle, legs, gems, tracked)
    fewest = _fewest(legs, HEADINGS * ports[LASER] + inward[LASER], tours, (1 << tracked) - 1)
    for gem in range(tracked, gems.size):
        through = NEVER
        for state in range(HEADINGS * gems[gem], HEADINGS * (gems[gem] + 1)):
            for laser in range(PORT_STOP, PORT_STOP + ports.size, 2):
                through = min(through, int(legs[state ^ BACK, laser]) + int(legs[state, laser + SOCKET]))
        fewest = max(fewest, as_int64(through))
    return Bounds(gems, tracked, legs, tours, fewest)
