"""The fewest turns that a beam still needs, as tables that the search looks up.

The tables hold the exact cost of an easier game, in which a beam may turn on any empty cell whatever it did there
before. So they never overstate a real route. They are Held and Karp's tables for a travelling salesman, whose towns
are *stops*: a tracked gem passed on one of four headings, or a port.

Squares index the grid with a border of walls round it. Headings 0 to 3 are right, down, left and up, so `h ^ 2`
is the way back, and `h ^ 1` and `h ^ 3` are the two turns. `ends` holds the square and the inward heading of each
port: laser, socket, and then those of a second beam.
"""

import numpy as np
from numpy.typing import NDArray

from studio.core.jit import compiled

Bytes = NDArray[np.uint8]
Ints = NDArray[np.int64]

EMPTY, GEM, WALL = b".*#"
MOST_TRACKED = 15
PORT_STOP = 4 * MOST_TRACKED
STOPS = PORT_STOP + 4  # a loop over a constant 64 bytes compiles to a few vector instructions; one over 32 does not
NEVER = 100  # more turns than any tray gives, and small enough that two of them fit a byte


@compiled
def _order_gems(grid: Bytes, width: int, tracked: int) -> Ints:
    """The gems' squares. The first `tracked` are spread out, since gems in a line or a huddle tell little."""
    gems, count = np.empty(grid.size, np.int64), 0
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


@compiled
def _legs(grid: Bytes, width: int, ends: Ints, gems: Ints, tracked: int) -> Bytes:
    """`legs[4 * square + heading, stop]`: the fewest turns from leaving a square to arriving at a stop."""
    steps = (1, width, -1, -width)
    legs = np.empty((4 * grid.size, STOPS), np.uint8)
    for state in range(4 * grid.size):
        for stop in range(STOPS):
            legs[state, stop] = NEVER
    for gem in range(tracked):
        for heading in range(4):
            legs[4 * (gems[gem] - steps[heading]) + heading, 4 * gem + heading] = 0
    for port in range(ends.size // 2):
        square, heading = ends[2 * port], ends[2 * port + 1]
        legs[4 * (square + steps[heading]) + (heading ^ 2), PORT_STOP + port] = 0
    changed = np.uint8(1)
    while changed:
        changed = np.uint8(0)
        for heading in range(4):
            for index in range(width, grid.size - width):
                # Against the heading, so that one sweep carries a cost down a whole run.
                ahead = index if heading >= 2 else grid.size - 1 - index
                if grid[ahead] == WALL:
                    continue
                here, straight = 4 * (ahead - steps[heading]) + heading, 4 * ahead + heading
                price = np.uint8(1 if grid[ahead] == EMPTY else NEVER)
                for stop in range(STOPS):
                    turned = np.uint8(min(legs[straight ^ 1, stop], legs[straight ^ 3, stop]) + price)
                    old = legs[here, stop]
                    legs[here, stop] = new = min(old, min(legs[straight, stop], turned))
                    changed = np.uint8(changed | (old ^ new))
    return legs


@compiled
def _fewest(legs: Bytes, state: int, tours: Bytes, row: int) -> int:
    fewest = np.uint8(NEVER)
    for stop in range(STOPS):
        fewest = min(fewest, np.uint8(legs[state, stop] + tours[row, stop]))
    return fewest  # type: ignore[return-value]


@compiled
def _tours(legs: Bytes, ends: Ints, gems: Ints, tracked: int) -> Bytes:
    """`tours[beam << tracked | dark, stop]`: the fewest turns left after a stop, with the gems in `dark` to light."""
    beams = ends.size // 4
    tours = np.empty((beams << tracked, STOPS), np.uint8)
    for beam in range(beams - 1, -1, -1):
        for dark in range(1 << tracked):
            row = beam << tracked | dark
            for stop in range(STOPS):
                tours[row, stop] = NEVER
            if beam + 1 < beams:
                tours[row, PORT_STOP + 1] = _fewest(legs, 4 * ends[4] + ends[5], tours, row + (1 << tracked))
            elif not dark:
                tours[row, PORT_STOP + 2 * beam + 1] = 0
            for gem in range(tracked):
                if dark >> gem & 1:
                    for heading in range(4):
                        tours[row, 4 * gem + heading] = _fewest(legs, 4 * gems[gem] + heading, tours, row ^ 1 << gem)
    return tours


@compiled
def tables(grid: Bytes, width: int, ends: Ints, tracked: int) -> tuple[Ints, Bytes, Bytes, int]:
    """The gems, of which the first `tracked` are in the tables; legs; tours; and the fewest turns of any answer."""
    gems = _order_gems(grid, width, tracked)
    legs = _legs(grid, width, ends, gems, tracked)
    tours = _tours(legs, ends, gems, tracked)
    fewest = _fewest(legs, 4 * ends[0] + ends[1], tours, (1 << tracked) - 1)
    for gem in range(tracked, gems.size):
        through = NEVER
        for state in range(4 * gems[gem], 4 * gems[gem] + 4):
            for laser in range(PORT_STOP, PORT_STOP + ends.size // 2, 2):
                through = min(through, legs[state ^ 2, laser] + legs[state, laser + 1])
        fewest = max(fewest, through)
    return gems, legs, tours, fewest
