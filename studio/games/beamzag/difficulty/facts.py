"""The facts that a player can see on a board, whether or not it is finished.

Facts *at a glance* need only the walls and the edge. The others begin by counting the legs that the tray allows.
None of them follows a wrong move further than the straight line that it turns onto.
"""

from collections.abc import Iterator
from typing import NamedTuple

from studio.games.beamzag.difficulty.counts import counts
from studio.games.beamzag.difficulty.knowledge import (
    AXES,
    NO_MIRROR,
    NOTHING_NEEDED,
    Closed,
    End,
    Fact,
    Kind,
    Knowledge,
    Needs,
)
from studio.games.beamzag.solver.squares import AXIS, BACK, BY_BACKSLASH, BY_SLASH, EMPTY, GEM, WALL

_GEM_KINDS = {
    Closed.EDGE: Kind.EDGE_GEM,
    Closed.WALL: Kind.WALL_GEM,
    Closed.NO_ROOM: Kind.HEMMED_GEM,
    Closed.NO_LEG: Kind.COUNTED_GEM,
    Closed.NO_MEETING: Kind.STRANDED_GEM,
}


class DeadEnd(NamedTuple):
    """Why light cannot go some way."""

    closed: Closed
    needs: Needs = frozenset()
    walls: tuple[int, ...] = ()
    heading: int = 0  # the side of a gem on which it lies


def learn_facts(known: Knowledge, counting: bool) -> None:
    """Learn the plainest fact again and again, until there is none or the board proves to have no answer."""
    while fact := next(open_facts(known, counting), None):
        known.learn(fact)


def open_facts(known: Knowledge, counting: bool, gem_by_gem: bool = False) -> Iterator[Fact]:
    """Yield every fact that could be learnt next, the plainest first."""
    if known.facts and known.facts[-1].kind is Kind.IMPOSSIBLE:
        return
    if known.is_odd and not known.facts:
        yield Fact(Kind.SHARED, ())
    yield from turns(known, [end for end in known.ends if end.source in known.ports])
    yield from _gem_lines(known, gem_by_gem)
    yield from turns(known, [end for end in known.ends if end.source not in known.ports])
    if counting:
        yield from _leg_joins(known)
        yield from counts(known)


def _dead_end(known: Knowledge, square: int, heading: int) -> DeadEnd | None:
    """Return why light cannot leave a square on a heading. None if it would reach a port or a place to turn."""
    grid, step, needs = known.grid, known.steps[heading], NOTHING_NEEDED
    ahead = square + step
    while grid[ahead] == GEM or grid[ahead] == NO_MIRROR:
        needs |= known.marked_by.get(ahead, NOTHING_NEEDED)
        ahead += step
    if grid[ahead] == EMPTY or ahead in known.ports:
        return None
    if grid[ahead] != WALL:
        # A count leaves no leg over for the back of a mirror.
        if known.is_lit(ahead, heading ^ BACK) or not known.has_one_leg_a_line(heading & AXIS):
            return None
        return DeadEnd(Closed.NO_MEETING, needs | known.marked_by[ahead] | {known.counts[heading & AXIS]})
    walls = (ahead,) if known.is_inside(ahead) else ()
    if ahead == square + step:
        return DeadEnd(Closed.WALL if walls else Closed.EDGE, walls=walls)
    return DeadEnd(Closed.NO_MEETING if known.is_counted(needs) else Closed.NO_ROOM, needs, walls)


def _closed_line(known: Knowledge, gem: int, axis: int) -> DeadEnd | None:
    """Return the plainest reason why a gem cannot be crossed along an axis, if there is one."""
    sides, grid, step = (axis, axis ^ BACK), known.grid, known.steps[axis]
    if axis not in known.counts and grid[gem - step] == grid[gem + step] == EMPTY:
        return None  # as most are, and quickly seen
    reasons = [reason._replace(heading=heading) for heading in sides if (reason := _dead_end(known, gem, heading))]
    if axis in known.counts:
        line, needs = known.line(gem, axis), frozenset({known.counts[axis]})
        if not known.may_use(line):
            reasons.append(DeadEnd(Closed.NO_LEG, needs))
        elif gem not in known.leg_cells(line):
            reasons.append(DeadEnd(Closed.NO_LEG, needs | known.ending(line)))
    return min(reasons, key=lambda reason: reason.closed.value, default=None)


def _gem_lines(known: Knowledge, gem_by_gem: bool) -> Iterator[Fact]:
    """Yield the gems that have one line left. Those with the same reason make one fact, and perhaps one each too."""
    found: dict[Closed, list[tuple[int, int, DeadEnd]]] = {}
    for gem in known.gems:
        if not known.is_crossed(gem):
            across, down = (_closed_line(known, gem, axis) for axis in AXES)
            if across and down:
                yield Fact(Kind.IMPOSSIBLE, (gem,), across.needs | down.needs, walls=across.walls + down.walls)
            elif reason := across or down:
                found.setdefault(reason.closed, []).append((gem, 1 if across else 0, reason))
    for closed in sorted(found, key=lambda closed: closed.value):
        singly = [[each] for each in found[closed]] if gem_by_gem and len(found[closed]) > 1 else []
        for group in (found[closed], *singly):
            gems, axes, reasons = zip(*group, strict=True)
            needs = NOTHING_NEEDED.union(*(reason.needs for reason in reasons))
            walls = tuple(wall for reason in reasons for wall in reason.walls)
            tried = tuple((gem, reason.heading) for gem, reason in zip(gems, reasons, strict=True))
            yield Fact(_GEM_KINDS[closed], gems, needs, axes, reasons[0].heading, walls=walls, closed_ways=tried)


def _closed_turn(known: Knowledge, square: int, heading: int) -> DeadEnd | None:
    """Return why a mirror on a free cell cannot send light off on a heading, if it cannot."""
    dead = _dead_end(known, square, heading)
    if (dead and dead.closed in (Closed.EDGE, Closed.WALL)) or not known.has_one_leg_a_line(axis := heading & AXIS):
        return dead
    if (leg := known.lit.get(known.line(square, axis))) and not leg.low < square < leg.high:
        if known.steps[heading] > 0 and leg.low < square:
            return DeadEnd(Closed.FACES_AWAY, leg.low_needs | {known.counts[axis]})
        if known.steps[heading] < 0 and leg.high > square:
            return DeadEnd(Closed.FACES_AWAY, leg.high_needs | {known.counts[axis]})
    return dead


def open_turns(known: Knowledge, end: End) -> list[int]:
    """Return the cells on which a loose end could still turn, before it meets a wall or other light."""
    squares, square = [], end.square + known.steps[end.heading]
    while known.grid[square] in (EMPTY, GEM, NO_MIRROR):
        if known.grid[square] == EMPTY:
            if not all(_closed_turn(known, square, end.heading ^ by) for by in (BY_SLASH, BY_BACKSLASH)):
                squares.append(square)
            if known.is_lit(square, end.heading):
                break
        square += known.steps[end.heading]
    return squares


def turns(known: Knowledge, ends: list[End]) -> Iterator[Fact]:
    """Yield what is known of the turn of each loose end that has one cell left to turn on."""
    return (fact for end in ends if not _has_a_plain_choice(known, end) and (fact := _turn(known, end)))


def _has_a_plain_choice(known: Knowledge, end: End) -> bool:
    """Return whether a loose end passes two free cells that each have a free cell beside them.

    Most do, and that is much quicker to see than why each way is open or closed.
    """
    if known.has_one_leg_a_line(across := end.heading & AXIS ^ AXIS):
        return False
    grid, step, side, choices = known.grid, known.steps[end.heading], known.steps[across], 0
    square = end.square + step
    while choices < 2 and grid[square] in (EMPTY, GEM, NO_MIRROR):
        choices += grid[square] == EMPTY and EMPTY in (grid[square - side], grid[square + side])
        square += step
    return choices == 2


def _turn(known: Knowledge, end: End) -> Fact | None:
    """Look along a loose end, and return where it turns if only one cell will do."""
    grid, step, needs = known.grid, known.steps[end.heading], end.needs
    sides = end.heading ^ BY_SLASH, end.heading ^ BY_BACKSLASH
    ways: list[tuple[int, int]] = []
    tried: list[tuple[int, int]] = []
    closed: list[tuple[int, DeadEnd]] = []
    square = end.square + step
    while grid[square] in (EMPTY, GEM, NO_MIRROR):
        if grid[square] == EMPTY:
            for heading in sides:
                if dead := _closed_turn(known, square, heading):
                    closed.append((square, dead))
                    tried.append((square, heading))
                else:
                    ways.append((square, heading))
            if ways and ways[0][0] != ways[-1][0]:
                return None
        elif grid[square] == NO_MIRROR:
            needs |= known.marked_by[square]
            if not known.is_lit(square, end.heading):
                closed.append((square, DeadEnd(Closed.TAKEN if known.is_lit(square, sides[0]) else Closed.NO_LEG)))
        if grid[square] == EMPTY and known.is_lit(square, end.heading):
            return None  # it could run straight on into other light
        square += step
    if grid[square] == WALL:
        if square in known.ports:
            return None
    elif known.is_lit(square, end.heading ^ BACK) or not known.has_one_leg_a_line(end.heading & AXIS):
        return None
    else:
        needs |= known.marked_by[square] | {known.counts[end.heading & AXIS]}
    needs = needs.union(*(dead.needs for _, dead in closed))
    walls: tuple[int, ...] = (square,) if grid[square] == WALL and known.is_inside(square) else ()
    walls += tuple(wall for _, dead in closed for wall in dead.walls)
    if not ways:
        return Fact(Kind.IMPOSSIBLE, (end.source,), needs, walls=walls)
    cell, heading = ways[0]
    rivals = frozenset(dead.closed for other, dead in closed if other != cell)
    fact = Fact(Kind.TURN, (cell,), needs, (), heading, end, walls, None, rivals, tuple(tried))
    if len(ways) == 2:
        return None if cell in known.turns else fact
    return fact._replace(kind=Kind.MIRROR, closed=next(dead.closed for other, dead in closed if other == cell))


def _leg_joins(known: Knowledge) -> Iterator[Fact]:
    """Yield the two outermost sources of light on each line that holds one leg, unless they are joined already."""
    for (axis, _), leg in known.lit.items():
        step = known.steps[axis]
        if known.has_one_leg_a_line(axis) and not all(known.is_lit(at, axis) for at in range(leg.low, leg.high, step)):
            low, high = known.next_source(leg.low - step, axis), known.next_source(leg.high + step, axis ^ BACK)
            yield Fact(Kind.JOINED, (low, high), leg.low_needs | leg.high_needs | {known.counts[axis]}, (axis,))
