"""A conflict-driven search over the clauses and rings of a formula, which learns a clause from each dead end.

Invariant: every learnt clause follows from the others, and every literal on the trail is a guess or is forced by
those before it. All of the search is in its arrays, so it can be paused at no cost.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from studio.core.jit import compiled, compiled_helper
from studio.games.reflection.solver.formula import Array

SOLVED, PAUSED, EXHAUSTED = range(3)
# Items of `Trail.counters`: clauses in all and watched; literals on the trail and propagated; guesses standing;
# conflicts so far; and the variables that may be guessed.
CLAUSES, WATCHED, TRAIL, HEAD, LEVEL, CONFLICTS, CHOICES = range(7)
_DECAY = 0.92  # of each variable's activity, at every conflict
# A reason is a clause from 0 up, `_NONE` for a guess, or `_RING - v` for the ring of the true variable v.
_NONE, _RING = -1, -2
_NEXT, _BLOCKER = range(2)  # columns of `Clauses.links`


class Clauses(NamedTuple):
    literals: Array  # each clause watches its first two
    starts: Array
    links: Array  # by watch, which is 2 × clause + 0 or 1: its literal's next watch, and a literal of its clause
    heads: Array  # by literal: its first watch
    ring: Array
    useful: Array  # by clause: the latest conflict that it helped to explain


class Trail(NamedTuple):
    value: NDArray[np.int8]  # by literal: 1 true, -1 false, 0 open
    order: Array  # the true literals, oldest first
    level: Array  # by variable
    reason: Array  # by variable
    phase: Array  # by variable: the literal to guess
    seen: Array  # by variable: 1 while it is in the clause being learnt, else 0
    activity: NDArray[np.float64]  # by variable
    increment: NDArray[np.float64]  # one item: what the next conflict adds to an activity
    counters: NDArray[np.int64]


@compiled_helper
def _propagate(clauses: Clauses, trail: Trail) -> int:
    """Make true all that the newest literals force. Gives the clause that fails, or `_NONE`."""
    literals, starts, links, heads, ring, _ = clauses
    value, order, level, reason, counters = trail.value, trail.order, trail.level, trail.reason, trail.counters
    size, head, depth, conflict = counters[TRAIL], counters[HEAD], counters[LEVEL], _NONE
    while head < size and conflict == _NONE:
        true = order[head]
        head += 1
        peer = true >> 1 if true & 1 else ring[true >> 1]
        while peer != true >> 1:
            if value[2 * peer] > 0:
                conflict, literals[0], literals[1] = 0, true ^ 1, 2 * peer + 1
            elif not value[2 * peer]:
                value[2 * peer], value[2 * peer + 1], level[peer], reason[peer] = -1, 1, depth, _RING - (true >> 1)
                order[size] = 2 * peer + 1
                size += 1
            peer = ring[peer]
        previous, watch = -1, heads[true ^ 1]
        while watch >= 0 and conflict == _NONE:
            following = links[watch, _NEXT]
            if value[links[watch, _BLOCKER]] <= 0:
                start, end = starts[watch >> 1], starts[(watch >> 1) + 1]
                other = links[watch, _BLOCKER] = literals[start + (~watch & 1)]
                if value[other] <= 0:
                    index = start + 2
                    while index < end and value[literals[index]] < 0:
                        index += 1
                    if index < end:
                        new = literals[index]
                        literals[start + (watch & 1)], literals[index] = new, true ^ 1
                        links[watch, _NEXT], heads[new] = heads[new], watch
                        if previous < 0:
                            heads[true ^ 1] = following
                        else:
                            links[previous, _NEXT] = following
                        watch = following
                        continue
                    if value[other] < 0:
                        conflict = watch >> 1
                    else:
                        value[other], value[other ^ 1], level[other >> 1], reason[other >> 1] = 1, -1, depth, watch >> 1
                        order[size] = other
                        size += 1
            previous, watch = watch, following
    counters[TRAIL], counters[HEAD] = size, head
    return conflict


@compiled_helper
def _learn(clauses: Clauses, trail: Trail, conflict: int) -> int:
    """Add a clause whose first literal alone is of the current level. Gives the level at which it is forced."""
    literals, starts = clauses.literals, clauses.starts
    value, order, level, reason, _, seen, activity, increment, counters = trail
    start = starts[counters[CLAUSES]]
    end, pending, position = start + 1, 0, counters[TRAIL]
    while pending or position == counters[TRAIL]:
        if conflict < 0:
            conflict, literals[0], literals[1] = 0, order[position], 2 * (_RING - conflict) + 1
        clauses.useful[conflict] = counters[CONFLICTS]
        for index in range(starts[conflict], starts[conflict + 1]):
            variable = literals[index] >> 1
            if value[literals[index]] < 0 and level[variable] and not seen[variable]:
                seen[variable] = 1
                activity[variable] += increment[0]
                if level[variable] == counters[LEVEL]:
                    pending += 1
                else:
                    literals[end] = literals[index]
                    end += 1
        position -= 1
        while not seen[order[position] >> 1]:
            position -= 1
        seen[order[position] >> 1], conflict = 0, reason[order[position] >> 1]
        pending -= 1
    literals[start] = order[position] ^ 1
    # A literal adds nothing if the clause's others force it.
    kept, back = start + 1, 0
    for place in range(start + 1, end):
        literal = literals[place]
        why = reason[literal >> 1]
        needed = why == _NONE or (why < 0 and not seen[_RING - why])
        if why >= 0:
            for index in range(starts[why], starts[why + 1]):
                needed |= level[literals[index] >> 1] > 0 and not seen[literals[index] >> 1]
        if needed:
            literals[place], literals[kept] = literals[kept], literal
            if level[literal >> 1] > back:
                back = level[literal >> 1]
                literals[kept], literals[start + 1] = literals[start + 1], literal
            kept += 1
    for place in range(start + 1, end):
        seen[literals[place] >> 1] = 0
    clauses.useful[counters[CLAUSES]] = counters[CONFLICTS]
    counters[CLAUSES] += 1
    starts[counters[CLAUSES]] = kept
    return back


@compiled
def backtrack(trail: Trail, depth: int) -> None:
    value, order, counters = trail.value, trail.order, trail.counters
    size = counters[TRAIL]
    while trail.level[order[size - 1] >> 1] > depth:
        size -= 1
        literal = trail.phase[order[size] >> 1] = order[size]
        value[literal] = value[literal ^ 1] = 0
        counters[HEAD] = size
    counters[TRAIL], counters[LEVEL] = size, depth


@compiled
def advance(clauses: Clauses, trail: Trail, stop: int) -> int:
    """Search on until conflict number `stop`, or until the arrays are full. After a pause, backtrack to level 0.

    Clauses from `WATCHED` on are new. The caller adds them at level 0, and sets `HEAD` to 0 so that they are looked at.
    """
    literals, starts, links, heads, _, _ = clauses
    value, order, level, reason, phase, _, activity, increment, counters = trail
    forced, why = -1, _NONE
    while True:
        for clause in range(counters[WATCHED], counters[CLAUSES]):
            start, size = starts[clause], starts[clause + 1] - starts[clause]
            if size > 1:
                for side in range(2):
                    literal, watch = literals[start + side], 2 * clause + side
                    links[watch, _NEXT], links[watch, _BLOCKER], heads[literal] = (
                        heads[literal],
                        literals[start + 1 - side],
                        watch,
                    )
            elif not size or value[literals[start]] < 0:
                return EXHAUSTED
            elif not value[literals[start]]:
                literal = order[counters[TRAIL]] = literals[start]
                value[literal], value[literal ^ 1], level[literal >> 1] = 1, -1, 0
                counters[TRAIL] += 1
        counters[WATCHED] = counters[CLAUSES]
        if forced >= 0 and not value[forced]:
            value[forced], value[forced ^ 1], level[forced >> 1], reason[forced >> 1] = 1, -1, counters[LEVEL], why
            order[counters[TRAIL]] = forced
            counters[TRAIL] += 1
        conflict = _propagate(clauses, trail)
        if conflict != _NONE:
            if not counters[LEVEL]:
                return EXHAUSTED
            # What is learnt has no more literals than the trail.
            full = counters[CLAUSES] + 1 >= len(starts) or starts[counters[CLAUSES]] + len(order) > len(literals)
            if full or counters[CONFLICTS] >= stop:
                return PAUSED
            backtrack(trail, _learn(clauses, trail, conflict))
            counters[CONFLICTS] += 1
            increment[0] /= _DECAY
            why = counters[CLAUSES] - 1
            forced = literals[starts[why]]
            continue
        best, most = 0, -1.0
        for variable in range(1, counters[CHOICES]):
            if activity[variable] > most and not value[2 * variable]:
                best, most = variable, activity[variable]
        if not best:
            return SOLVED
        counters[LEVEL] += 1
        forced, why = phase[best], _NONE
