"""A sketched route as a player would tell it, and the mend that turns one route into the next."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from studio.games.beamzag.difficulty.knowledge import Knowledge
from studio.games.beamzag.solver.squares import AXIS, BACK, BY_BACKSLASH, BY_SLASH, GEM, SLASH

Visit = tuple[int, int]  # a square, and the heading on which the light leaves it
_MIRROR = re.compile(rb"[/\\]")
_MENDS = ("further", "cross", "order", "backwards", "trial")  # the slightest first
_MOST_BREAKS = 3  # moving one stretch of gems to another place in the order breaks that many links


class Route(NamedTuple):
    """A route as it was meant, which runs straight through any wall that it overlooks."""

    mirrors: dict[int, int]  # glyphs by square
    paths: tuple[list[Visit], ...]  # for each beam, from its laser to its socket
    orders: tuple[list[Visit], ...]  # for each beam, the gems that it is the first to light
    overlooked: int  # the square of a wall or a gem, or `sketching.THE_TRAY` or `sketching.NOTHING`

    @classmethod
    def of(cls, known: Knowledge, grid: bytes, overlooked: int = 0) -> "Route":
        """Follow the mirrors of a grid, which must bring every beam home."""
        mirrors = {found.start(): grid[found.start()] for found in _MIRROR.finditer(grid)}
        paths, orders, dark, squares, steps = [], [], set(known.gems), known.packed.squares, known.steps
        for square, heading, socket in zip(known.ports[::2], known.inward[::2], known.ports[1::2], strict=True):
            path, order = [(square, heading)], []
            while square != socket:
                square += steps[heading]
                if square in mirrors:
                    heading ^= BY_SLASH if mirrors[square] == SLASH else BY_BACKSLASH
                elif squares[square] == GEM and square in dark:
                    dark.remove(square)
                    order.append((square, heading))
                path.append((square, heading))
            paths.append(path)
            orders.append(order)
        return cls(mirrors, tuple(paths), tuple(orders), overlooked)

    @property
    def shared(self) -> list[int]:
        """The squares of the mirrors that both beams hit."""
        if len(self.paths) == 1:
            return []
        first, second = ({square for square, _ in path} for path in self.paths)
        return [square for square in self.mirrors if square in first and square in second]


class Mend(NamedTuple):
    """The idea that leads from a failed sketch to the next."""

    rung: str
    gems: tuple[int, ...] = ()  # those that it concerns
    beam: int = 0  # that lights them in the new sketch
    start: int = 0  # the index of the try that it mends


def mend_of(tries: Sequence[Route], new: Route) -> Mend:
    """Return the mend of the latest try that one idea turns into a new sketch. It is a guess if there is none."""
    for start in reversed(range(len(tries))):
        if (mend := mend_between(tries[start], new)).rung != "trial":
            return mend._replace(start=start)
    return Mend("trial", start=len(tries) - 1)


def mend_between(old: Route, new: Route) -> Mend:
    """Name the largest change from one route to another. It is a guess if no one idea describes it."""
    if len(old.paths) == 1:
        return _mend_of_beam(old.orders[0], new.orders[0], 0)
    was_lit = {gem for order in old.orders for gem, _ in order}
    crossed = {(square, beam) for beam, path in enumerate(old.paths) for square, _ in path}
    lit = [(gem, beam) for beam, order in enumerate(new.orders) for gem, _ in order]
    if handed := [(gem, beam) for gem, beam in lit if gem in was_lit and (gem, beam) not in crossed]:
        return Mend("owner", tuple(gem for gem, beam in handed if beam == handed[0][1]), handed[0][1])
    mends = [_mend_of_beam(*orders, beam) for beam, orders in enumerate(zip(old.orders, new.orders, strict=True))]
    mend = max(mends, key=lambda mend: _MENDS.index(mend.rung))
    return Mend("share") if mend.rung == "further" and new.shared and not old.shared else mend


def _mend_of_beam(old: list[Visit], new: list[Visit], beam: int) -> Mend:
    was, now = dict(old), dict(new)
    before, after = [gem for gem in was if gem in now], [gem for gem in now if gem in was]
    if before == after:
        turned = [gem for gem in after if (was[gem] ^ now[gem]) & AXIS]
        reversed_ = [gem for gem in after if was[gem] != now[gem]]
        return Mend("cross" if reversed_ else "further", tuple((turned or reversed_)[:1]), beam)
    moved = [index for index, pair in enumerate(zip(before, after, strict=True)) if pair[0] != pair[1]]
    loop = after[moved[0] : moved[-1] + 1]
    if loop[::-1] == before[moved[0] : moved[-1] + 1] and all(was[gem] ^ now[gem] == BACK for gem in loop):
        return Mend("backwards", tuple(loop), beam)
    links = {frozenset(link) for link in pairwise([-1, *before, -2])}
    breaks = sum(frozenset(link) not in links for link in pairwise([-1, *after, -2]))
    # The new order takes the first of these gems before the second, which the old order took at that point.
    return Mend("order" if breaks <= _MOST_BREAKS else "trial", (after[moved[0]], before[moved[0]]), beam)
