"""How many different routes a small recipe has."""

from collections.abc import Iterator
from functools import cache

from studio.core.geometry import Cell, Heading, Size, inside, ports
from studio.core.symmetry import SYMMETRIES

_MOST_COUNTED = 520  # ten years of one weekday
_MOST_MIRRORS = 6  # with more, a grid has either no route or very many, and finding out is slow


@cache
def route_count(size: Size, mirrors: int, lasers: int) -> int | None:
    """Count the routes that differ by more than a turn, a flip or a reversal. Return None if there are plenty."""
    if lasers > 1 or mirrors > _MOST_MIRRORS:
        return None
    turnings = [symmetry for symmetry in SYMMETRIES if symmetry.size(size) == size]
    seen: set[tuple[Cell, ...]] = set()
    count = 0
    for port in ports(size):
        for route in _routes(size, (port.outside(size),), port.inward, mirrors, frozenset()):
            if route not in seen:
                if (count := count + 1) > _MOST_COUNTED:
                    return None
                for symmetry in turnings:
                    turned = tuple(symmetry.cell(size, cell) for cell in route)
                    seen |= {turned, turned[::-1]}
    return count


def _routes(
    size: Size, corners: tuple[Cell, ...], heading: Heading, left: int, crossed: frozenset[Cell]
) -> Iterator[tuple[Cell, ...]]:
    """Yield each route as its laser, mirrors and socket. None meets a mirror twice, which would give it a rival."""
    down, right = heading
    cell = corners[-1][0] + down, corners[-1][1] + right
    while inside(size, cell) and cell not in corners:
        if left and cell not in crossed:
            for turned in ((right, down), (-right, -down)):
                yield from _routes(size, (*corners, cell), turned, left - 1, crossed)
        crossed |= {cell}
        cell = cell[0] + down, cell[1] + right
    if not left and cell not in corners:
        yield (*corners, cell)
