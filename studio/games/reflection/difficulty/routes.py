"""The routes of one beam that can really be built, piece by piece, from what is left of the stock.

Invariant: while the walk stands at a layer, `domain` holds what the route so far needs, and `left` is the stock less
the pieces that those domains need. Both are as they were when it returns.
"""

from studio.core.jit import compiled, inner
from studio.games.reflection.solver.packed import ENDS, KINDS, WAYS, Ints, Knowledge, Routes

TOO_MANY = -1
_MOST_STEPS = 600  # beyond which no person would go on
_KINDS = len(KINDS)


@inner
def _spend(left: Ints, before: int, after: int, amount: int) -> bool:
    """Charge the stock for narrowing a square, or with -1 refund it. False if it is overdrawn."""
    left[0] -= amount * (before & ~after & 1)
    enough = left[0] >= 0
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
    walk[start, 0], walk[start, 1], walk[start, 2] = routes.states[start, 0], 0, domain[routes.states[start, 0] >> 2]
    while layer >= start:
        state, way, before = walk[layer, 0], walk[layer, 1], walk[layer, 2]
        _spend(left, before, domain[state >> 2], -1)
        domain[state >> 2] = before
        if way == (1 if layer == last else 3) or found > most or steps > _MOST_STEPS:
            layer -= 1
            continue
        walk[layer, 1] += 1
        kinds = before & (ENDS[routes.colour[beam], state & 3] if layer == last else WAYS[state & 3, way])
        if not kinds:
            continue
        domain[state >> 2] = kinds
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
                walk[layer, 0], walk[layer, 1], walk[layer, 2] = after, 0, domain[after >> 2]
                break
    return TOO_MANY if found > most or steps > _MOST_STEPS else found
