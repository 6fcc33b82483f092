"""What a person can see is wrong with a position, without trying further moves. Each fault is one sentence.

Invariant: a position that leads to the answer has no fault.
"""

from studio.core.jit import compiled, inner
from studio.games.beamzag.difficulty.counting import (
    FAR,
    MOST_PAIRED,
    ONWARD,
    Work,
    count_spare_lines,
    door_of,
    find_targets,
    forget,
    lines_suffice,
    spread,
    trip,
    turns_to_share,
)
from studio.games.beamzag.difficulty.position import DARK, MOST_ENDS, NONE, PORTS, Position, can_join, scan
from studio.games.beamzag.solver.squares import wide

# Easiest to see first. What `work["blamed"]` then holds is beside each.
DEAD_END = 0  # the loose end, and the square that stops it
GEM_CUT_OFF = 1  # a door of the gem
TOO_FAR = 2  # the way home takes more turns than are left
GEM_TOO_FAR = 3  # a door of the gem or stretch that no trip can afford
TOO_MANY_LINES = 4
NO_SHARE = 5  # the square where twin beams that must share a mirror come nearest to affording it
BOTH_OWN = 6  # two such doors, each within reach of a different beam alone
PAIR_TOO_FAR = 7  # two that one beam must take, and cannot
NO_SPLIT = 8  # two that twin beams cannot take, however they share them
NO_FAULT = 9
# A trip through two gems can be checked by eye only while it is short. A longer one would be a search.
# Twin beams share the turns, so they may have one more.
_LONGEST_PAIRED_TRIP = 4


@inner
def _plain_fault(position: Position, work: Work) -> int:
    """It also notes each dark gem's open lines."""
    for end in range(MOST_ENDS):
        if position["at"][end] != NONE:
            stop, met, room = scan(position, wide(position["at"][end]), wide(position["heading"][end]))
            if not room and not can_join(position, end, wide(met)):
                work["blamed"][0], work["blamed"][1] = end, stop
                return DEAD_END
    for gem in range(work["gem_count"]):
        square = wide(work["gems"][gem])
        if position["squares"][square] == DARK:
            work["ahead"][gem] = False
            for axis in range(2):
                stop, met, room = scan(position, square, axis)
                _, met_behind, room_behind = scan(position, square, axis + 2)
                is_open = (room or met != NONE) and (room_behind or met_behind != NONE)
                work["lines"][gem, axis] = stop if is_open else NONE
                work["ahead"][gem] |= is_open and max(met, met_behind) != NONE
            if max(work["lines"][gem, 0], work["lines"][gem, 1]) == NONE:
                work["blamed"][0] = 4 * square
                return GEM_CUT_OFF
    return NO_FAULT


@inner
def _affording(work: Work, target: int, left: int) -> int:
    """A bit for each beam that can afford a target."""
    cost, least = work["cost"][target], work["least"]
    return (cost[0] + least[1] <= left) + 2 * (cost[1] + least[0] <= left)


@inner
def _count_trips_through_two(position: Position, work: Work, targets: int, limit: int) -> None:
    least, both, onward = work["least"], work["both"], wide(ONWARD)
    for first in range(targets):
        for second in range(targets):
            both[first, second] = FAR
        for beam in range(2):
            if work["cost"][first, beam] + least[1 - beam] <= limit:
                forget(work, onward)
                for door in range(4):
                    spent = wide(work["turns"][2 * beam, work["doors"][first, door]])
                    out = wide(work["doors"][first, door ^ 1])
                    if spent + work["turns"][2 * beam + 1, out] <= limit:
                        spread(position, work, onward, out, spent, limit)
                for second in range(targets):
                    both[first, second] = min(both[first, second], trip(work, onward, second, beam) + least[1 - beam])


@inner
def _pair_fault(position: Position, work: Work, targets: int, on_one_trip: bool, limit: int) -> int:
    cost, both, left, found = work["cost"], work["both"], wide(position["turns"]), NO_FAULT
    if on_one_trip:
        _count_trips_through_two(position, work, targets, limit)
    for first in range(targets):
        for second in range(first):
            ours, theirs = _affording(work, first, left), _affording(work, second, left)
            kind = NO_SPLIT if max(ours, theirs) == 3 else PAIR_TOO_FAR if ours == theirs else BOTH_OWN
            needed = min(cost[first, 0] + cost[second, 1], cost[first, 1] + cost[second, 0])
            if on_one_trip:
                needed = min(needed, both[first, second], both[second, first])
            if needed > left and kind < found and (on_one_trip or kind == BOTH_OWN):
                found, work["needed"] = kind, needed
                work["blamed"][0], work["blamed"][1] = work["doors"][second, 0], work["doors"][first, 0]
    return found


@compiled
def fault(position: Position, work: Work, hardest: int, limit: int) -> int:
    """The plainest fault, of those up to `hardest`. Turns are counted up to `limit`, which is at least those left."""
    found = _plain_fault(position, work)
    if found != NO_FAULT or hardest <= GEM_CUT_OFF:
        return found
    left, least = position["turns"], work["least"]
    for end in range(PORTS):
        forget(work, end)
        if position["at"][end] != NONE:
            spread(position, work, end, door_of(position, end), wide(0), limit)
    for beam in range(2):
        is_home = position["at"][2 * beam] == NONE
        least[beam] = 0 if is_home else work["turns"][2 * beam, door_of(position, 2 * beam + 1)]
    work["needed"] = max(least[0] + least[1], position["shared"])
    if work["needed"] > left:
        return TOO_FAR
    targets = find_targets(position, work)
    for target in range(targets):
        for beam in range(2):
            work["cost"][target, beam] = trip(work, 2 * beam, target, beam)
        work["needed"] = min(work["cost"][target, 0] + least[1], work["cost"][target, 1] + least[0])
        if work["needed"] > left:
            work["blamed"][0] = work["doors"][target, 0]
            return GEM_TOO_FAR
    count_spare_lines(position, work)
    if not lines_suffice(position, work):
        return TOO_MANY_LINES
    if position["shared"] > 0:
        work["needed"] = turns_to_share(position, work)
        if work["needed"] > left:
            return NO_SHARE
    are_two_loose = position["at"][0] != NONE and position["at"][2] != NONE
    on_one_trip = hardest > BOTH_OWN and left <= _LONGEST_PAIRED_TRIP + are_two_loose and targets <= MOST_PAIRED
    return _pair_fault(position, work, targets, on_one_trip, limit)
