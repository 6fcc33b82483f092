"""The routes of one beam that can really be built, piece by piece, from what is left of the stock.

Invariant: while the walk stands at a layer, `domain` holds what the route so far needs, and `left` is the stock less
the pieces that those domains need. Both are as they were when it returns.
"""

from studio.core.jit import compiled, inner
from studio.games.reflection.solver.packed import (
    ANY_PIECE,
    EMPTY_BIT,
    ENDS,
    KINDS,
    WAYS,
    WAYS_ON,
    Ints,
    Knowledge,
    Routes,
    heading_of,
    square_of,
)

TOO_MANY = -1
_MOST_STEPS = 600  # beyond which no person would go on
_STATE, _TRIED, _BEFORE = range(3)
_KINDS = len(KINDS)


@inner
def _spend(left: Ints, before: int, after: int, amount: int) -> bool:
    """Charge the stock for narrowing a square, or with -1 refund it. False if it is overdrawn."""
    left[ANY_PIECE] -= amount * (before & ~after & EMPTY_BIT)
    enough = left[ANY_PIECE] >= 0
    for kind in range(1, _KINDS):
        if after == 1 << kind and before != after:
            left[kind] -= amount
            enough &= left[kind] >= 0
    return enough


@compiled
def buildable(routes: Routes, known: Knowledge, beam: int, most: int, left: Ints, walk: Ints, agreed: Ints) -> int:
    """Count a followed beam's routes, up to `most`, and gather in `agreed` what each square holds on any of them.

    `walk` is scratch, by layer: the state, the ways tried, and the square's domain before.
    """
    domain, start, last = known.domain, routes.first[beam], routes.first[beam + 1] - 1
    layer, found, steps = start, 0, 0
    walk[start, _STATE], walk[start, _TRIED], walk[start, _BEFORE] = (
        routes.states[start, 0],
        0,
        domain[square_of(routes.states[start, 0])],
    )
    while layer >= start:
        state, way, before = walk[layer, _STATE], walk[layer, _TRIED], walk[layer, _BEFORE]
        _spend(left, before, domain[square_of(state)], -1)
        domain[square_of(state)] = before
        if way == (1 if layer == last else WAYS_ON) or found > most or steps > _MOST_STEPS:
            layer -= 1
            continue
        walk[layer, _TRIED] += 1
        kinds = before & (
            ENDS[routes.colour[beam], heading_of(state)] if layer == last else WAYS[heading_of(state), way]
        )
        if not kinds:
            continue
        domain[square_of(state)] = kinds
        if not _spend(left, before, kinds, 1):
            continue
        if layer == last:
            found += 1
            for square in range(len(domain)):
                agreed[square] |= domain[square]
            continue
        after = routes.onward[state, way]
        for index in range(known.width[layer + 1]):
            if routes.states[layer + 1, index] == after:
                layer, steps = layer + 1, steps + 1
                walk[layer, _STATE], walk[layer, _TRIED], walk[layer, _BEFORE] = after, 0, domain[after >> 2]
                break
    return TOO_MANY if found > most or steps > _MOST_STEPS else found
