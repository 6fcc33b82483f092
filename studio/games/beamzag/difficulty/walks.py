"""Whether gems are visited in the nearest order, measured in rows plus columns with no regard to walls or mirrors."""

import numpy as np

from studio.core.jit import compiled, compiled_helper
from studio.games.beamzag.solver.squares import Ints

_MOST_REORDERED = 12  # stops at a time. Each doubles the table


@compiled_helper
def _apart(stops: Ints, second: int, one: int, other: int) -> int:
    """Return the distance between two stops. A walk that reaches the first socket goes on from the second laser."""
    one += one + 1 == second
    return abs(stops[one, 0] - stops[other, 0]) + abs(stops[one, 1] - stops[other, 1])


@compiled
def has_shorter_walk(stops: Ints, second: int) -> bool:
    """Return whether the gems of a walk could be visited in an order that makes it shorter.

    `stops` has a row and a column for each laser, its gems and its socket, in order. `second` is the index of the
    second laser, or 0 if there is none. Round a picture, only gems that are close in the walk change places.
    """
    order = np.array([stop for stop in range(len(stops)) if stop != second or not second])
    count = min(order.size - 2, _MOST_REORDERED)
    # Held and Karp's table: by the set of stops made and the last of them, the shortest way there.
    shortest = np.empty((1 << count, count), np.int64)
    for first in range(1, order.size - count if count > 1 else 0):
        length = 0
        for stop in range(first, first + count + 1):
            length += _apart(stops, second, order[stop - 1], order[stop])
        for made in range(1, 1 << count):
            for last in range(count):
                before, here = made ^ 1 << last, order[first + last]
                if before > made:
                    continue
                best = length if before else _apart(stops, second, order[first - 1], here)
                for other in range(count):
                    if before >> other & 1:
                        best = min(best, shortest[before, other] + _apart(stops, second, order[first + other], here))
                shortest[made, last] = best
                if made + 1 == 1 << count and best + _apart(stops, second, here, order[first + count]) < length:
                    return True
    return False
