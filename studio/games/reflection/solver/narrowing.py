"""Deductions from one beam at a time, and from the stock.

Invariant: in every answer, each square holds a kind in its domain and each beam is, at each step, in a state of
that layer. A layer may hold more, as a route is not checked against its own earlier steps until they are certain.
"""

from studio.core.jit import compiled, compiled_helper
from studio.games.reflection.solver.packed import (
    ANY_PIECE,
    BACK,
    BORDER,
    EMPTY_BIT,
    ENDS,
    GREEN,
    KINDS,
    WAYS,
    WAYS_ON,
    Ints,
    Knowledge,
    Routes,
    heading_of,
    square_of,
)

SOUND, OUT_OF_STOCK = -1, -2  # otherwise `settle` names the beam that has no route
NO_LIMIT = 1 << 62  # to the beams that `settle` follows
_KINDS = len(KINDS)


@compiled_helper
def _forward(routes: Routes, known: Knowledge, beam: int, stamp: int) -> None:
    """Keep the states that the beam can reach from its port. The first time, list them."""
    onward, first, colour, clue, beams, states, marks, _, _ = routes
    domain, width, claim, watchers = known.domain, known.width, known.claim, known.watchers
    start, last = first[beam], first[beam + 1] - 1
    fresh = width[start] == 0
    width[start] = 1
    marks[start & 1, states[start, 0]] = stamp + start
    for layer in range(start, last + 1):
        size, index = width[layer], 0
        while index < size:
            state = states[layer, index]
            watchers[square_of(state)] &= ~(1 << beam)
            # No two beams share an edge, but a green one and its partner, which cross it opposite ways.
            owner = claim[state]
            free = owner == 0 or owner == layer + 1
            if owner < 0 and colour[beam] == GREEN:
                other = beams[-owner - 1]
                free = other != beam and clue[other] == clue[beam] and -owner - 1 - first[other] == last - layer
            if not free or marks[layer & 1, state] != stamp + layer:
                size -= 1
                states[layer, index], states[layer, size] = states[layer, size], state
                continue
            index += 1
            for way in range(WAYS_ON):
                if layer < last and domain[square_of(state)] & WAYS[heading_of(state), way]:
                    after = onward[state, way]
                    if fresh and marks[~layer & 1, after] != stamp + layer + 1:
                        states[layer + 1, width[layer + 1]] = after
                        width[layer + 1] += 1
                    marks[~layer & 1, after] = stamp + layer + 1
        width[layer] = size


@compiled_helper
def _backward(routes: Routes, known: Knowledge, beam: int, stamp: int) -> bool:
    """Keep the states from which the beam can end as its clue says."""
    onward, states, marks = routes.onward, routes.states, routes.marks
    domain, width, watchers = known.domain, known.width, known.watchers
    start, last, colour = routes.first[beam], routes.first[beam + 1] - 1, routes.colour[beam]
    doubt = 0
    for layer in range(last, start - 1, -1):
        size, index, used, place = width[layer], 0, 0, -1
        while index < size:
            state = states[layer, index]
            kinds = domain[square_of(state)] & ENDS[colour, heading_of(state)] if layer == last else 0
            for way in range(WAYS_ON):
                passing = domain[square_of(state)] & WAYS[heading_of(state), way]
                if layer < last and passing and marks[~layer & 1, onward[state, way]] == stamp + layer + 1:
                    kinds |= passing
            if not kinds:
                size -= 1
                states[layer, index], states[layer, size] = states[layer, size], state
                continue
            marks[layer & 1, state] = stamp + layer
            watchers[square_of(state)] |= 1 << beam
            used |= kinds
            place = square_of(state) if index == 0 or place == square_of(state) else -1
            index += 1
        if size == 0:
            return False
        width[layer], known.place[layer], known.kinds[layer] = size, place, used
        doubt += size - 1
    known.doubt[beam] = doubt
    return True


@compiled_helper
def _follow(routes: Routes, known: Knowledge, beam: int) -> bool:
    """Bring a beam's layers up to date, and say whether it has a route. No square's domain changes."""
    stamp, layers = routes.stamp[0] + 1, len(routes.beam)
    routes.stamp[0] += 2 * layers
    known.stale[0] &= ~(1 << beam)
    _forward(routes, known, beam, stamp)
    return _backward(routes, known, beam, stamp + layers)


@compiled_helper
def _conclude(routes: Routes, known: Knowledge, beam: int) -> bool:
    """Apply what all the routes of a followed beam agree on. False if it asks two things of one square."""
    domain, claim, watchers = known.domain, known.claim, known.watchers
    for layer in range(routes.first[beam], routes.first[beam + 1]):
        place, state = known.place[layer], routes.states[layer, 0]
        if place >= 0 and domain[place] & ~known.kinds[layer]:
            domain[place] &= known.kinds[layer]
            known.stale[0] |= watchers[place]
            if not domain[place]:
                return False
        if known.width[layer] == 1 and claim[state] != layer + 1:
            back = routes.onward[state, BACK]
            claim[state] = layer + 1
            if not claim[back]:
                claim[back] = -layer - 1
            known.stale[0] |= watchers[square_of(state)] | watchers[square_of(back)]
    return True


@compiled_helper
def _stock_left(stock: Ints, domain: Ints) -> Ints:
    left = stock.copy()
    for kinds in domain:
        if 0 < kinds < BORDER and not kinds & EMPTY_BIT:
            left[ANY_PIECE] -= 1
            for kind in range(1, _KINDS):
                left[kind] -= kinds == 1 << kind
    return left


@compiled_helper
def _count_stock(routes: Routes, known: Knowledge) -> bool:
    """Strike out the kinds that are used up. Return False if the squares need more than the stock holds."""
    domain, left, spent = known.domain, _stock_left(routes.stock, known.domain), 0
    for kind in range(_KINDS):
        if left[kind] < 0:
            return False
        if kind and not left[kind]:
            spent |= 1 << kind
    for square, kinds in enumerate(domain):
        kept = EMPTY_BIT if kinds & EMPTY_BIT and not left[ANY_PIECE] else kinds & ~spent
        if kinds & (kinds - 1) and kept != kinds:
            if not kept:
                return False
            domain[square] = kept
            known.stale[0] |= known.watchers[square]
    return True


@compiled
def settle(routes: Routes, known: Knowledge, most: int) -> tuple[int, int]:
    """Deduce, from the least doubtful beam first, until nothing follows or `most` beams were followed.

    Gives what failed, if anything, and the number of beams followed.
    """
    stale, doubt = known.stale, known.doubt
    for followed in range(most):
        if not stale[0]:
            if not _count_stock(routes, known):
                return OUT_OF_STOCK, followed
            if not stale[0]:
                return SOUND, followed
        beam = len(doubt)
        for other in range(len(doubt)):
            if stale[0] >> other & 1 and (beam == len(doubt) or doubt[other] < doubt[beam]):
                beam = other
        if not (_follow(routes, known, beam) and _conclude(routes, known, beam)):
            return beam, followed + 1
    return SOUND, most
