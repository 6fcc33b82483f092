"""What narrowing leaves open, as clauses for the learning search.

Invariant: the formula's solutions are the answers. A variable says that a square holds a kind, or one of several; that
so many of a kind lie in the squares up to one; or that an edge carries a *label*, which is a colour and the cells still
to go. Beams share labels, so what is learnt from one holds for all.

Variable v has the literals 2v and 2v + 1, its negation. Variable 0 is always true. A *ring* links variables of which
at most one is true: the kinds of a square, or the labels of an edge.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from studio.core.jit import compiled, inner
from studio.games.reflection.pieces import LARGEST_STOCK
from studio.games.reflection.solver.packed import BORDER, ENDS, KINDS, WAYS, Ints, Knowledge, Routes

Array = NDArray[np.int32]

# Typed, since numba compiles a function again for each plain constant that is passed to it.
TRUE, FALSE = np.int64(0), np.int64(1)
_KINDS = len(KINDS)
_VARIABLES, _CLAUSES, _NODES = range(3)
_POSSIBLE = -1  # a label that has no literal yet
# By heading, the kinds with each outcome: the three ways on, a bounce, and a hole.
_OUTCOMES = np.hstack([WAYS, ENDS[1:].T])


class Formula(NamedTuple):
    choices: int  # the variables below this one settle the labels
    clauses: int
    literals: Array  # clause after clause. Clause 0 is left blank, for the search to spell out two of a ring
    starts: Array  # by clause; one more entry closes the last
    ring: Array  # by variable: the next of its ring
    holds: Ints  # by square and kind: the literal
    used_up: Ints  # by kind: a literal that is true if none of it is left over


def encode(routes: Routes, known: Knowledge) -> Formula:
    """For settled knowledge."""
    squares, states, layers, nodes = len(known.domain), len(known.claim), len(known.width), int(known.width.sum())
    counting = squares * int(routes.stock[0] + _KINDS)
    literals = np.empty(34 * nodes + 400 * squares + 7 * counting, np.int32)
    starts = np.empty(10 * nodes + 200 * squares + 3 * counting, np.int32)
    ring = np.arange(1 + nodes + 24 * squares + counting, dtype=np.int32)
    holds, outcomes, used_up = (np.full(shape, FALSE) for shape in ((squares, _KINDS), (states, 5), _KINDS))
    carries, listed = np.full((layers, states), FALSE, np.int32), np.empty((nodes, 4), np.int64)
    used, starts[:2] = np.array([1, 1, 0], np.int64), (0, 2)
    _squares(literals, starts, used, ring, known.domain, holds, outcomes, np.zeros(BORDER, np.int64))
    _stock(literals, starts, used, routes.stock, holds, used_up, np.empty(LARGEST_STOCK + 1, np.int64))
    choices = int(used[_VARIABLES])
    _labels(used, ring, routes, known.width, carries, listed, np.zeros(states, np.int64))
    _beams(literals, starts, used, routes, known.domain, outcomes, carries, listed, np.empty((2, 3), np.int64))
    return Formula(choices, int(used[_CLAUSES]), literals, starts, ring[: used[_VARIABLES]], holds, used_up)


@inner
def _add(literals: Array, starts: Array, used: Ints, clause: tuple[int | np.int64, ...]) -> None:
    end = starts[used[_CLAUSES]]
    for literal in clause:
        if literal == TRUE:
            return
        if literal != FALSE:
            literals[end] = literal
            end += 1
    used[_CLAUSES] += 1
    starts[used[_CLAUSES]] = end


@compiled
def _squares(
    literals: Array, starts: Array, used: Ints, ring: Array, domain: Ints, holds: Ints, outcomes: Ints, made: Ints
) -> None:
    """Fill in the literals for each square's kinds and each state's outcomes. `made` has them by set of kinds."""
    for square in range(len(domain)):
        allowed, oldest = domain[square] & ~BORDER, used[_VARIABLES]
        made[0], made[allowed] = FALSE, TRUE
        for kind in range(_KINDS):
            if allowed == 1 << kind:
                holds[square, kind] = TRUE
            elif allowed >> kind & 1:
                variable = used[_VARIABLES]
                used[_VARIABLES] += 1
                holds[square, kind] = made[1 << kind] = 2 * variable
                ring[variable], ring[oldest] = ring[oldest], variable
        for index in range(21 if allowed else 0):
            kinds = allowed & _OUTCOMES[index // 5, index % 5] if index < 20 else allowed
            new = kinds != 0 and kinds != allowed and made[kinds] < 2 * oldest
            if new:
                made[kinds] = 2 * used[_VARIABLES]
                used[_VARIABLES] += 1
            if index < 20:
                outcomes[4 * square + index // 5, index % 5] = made[kinds]
            if not new and (index < 20 or not allowed & (allowed - 1)):
                continue
            # The literal is true exactly when the square holds one of the kinds.
            end = starts[used[_CLAUSES]]
            for kind in range(_KINDS):
                literals[end] = holds[square, kind]
                end += kinds >> kind & 1
            literals[end] = made[kinds] ^ 1
            used[_CLAUSES] += 1
            starts[used[_CLAUSES]] = end + new
            for kind in range(_KINDS):
                follows = made[kinds] ^ (~kinds >> kind & 1)
                _add(literals, starts, used, (holds[square, kind] ^ 1, follows, FALSE, FALSE))


@compiled
def _stock(literals: Array, starts: Array, used: Ints, stock: Ints, holds: Ints, used_up: Ints, tally: Ints) -> None:
    """A running count of each kind: `tally[n]` is true if n of it lie in the squares so far.

    Counting inside the search needs fewer variables, but met four times the conflicts: it has no word for "so far".
    """
    for kind in range(1, _KINDS):
        left = stock[kind]
        for square in range(len(holds)):
            left -= holds[square, kind] == TRUE
        for number in range(left + 1):
            tally[number] = FALSE if number else TRUE
        for square in range(len(holds)):
            here = holds[square, kind]
            if here <= FALSE:
                continue
            _add(literals, starts, used, (here ^ 1, tally[left] ^ 1, FALSE, FALSE))
            for number in range(left, 0, -1):
                if tally[number - 1] != FALSE:
                    reached = 2 * used[_VARIABLES]
                    used[_VARIABLES] += 1
                    _add(literals, starts, used, (tally[number] ^ 1, reached, FALSE, FALSE))
                    _add(literals, starts, used, (here ^ 1, tally[number - 1] ^ 1, reached, FALSE))
                    tally[number] = reached
        used_up[kind] = tally[left]


@compiled
def _labels(used: Ints, ring: Array, routes: Routes, width: Ints, carries: Array, listed: Ints, edges: Ints) -> None:
    """Fill in the literal for each label and state, and list each with its colour and its cells to go.

    A label is numbered as a layer of the longest beam that has it.
    """
    first, colour, clue = routes.first, routes.colour, routes.clue
    for beam in range(len(colour)):
        longest = -1
        for other in range(len(colour)):
            alike = colour[other] == colour[beam] and (colour[beam] > 0 or clue[other] == clue[beam])
            if alike and (longest < 0 or first[other + 1] - first[other] > first[longest + 1] - first[longest]):
                longest = other
        for layer in range(first[beam], first[beam + 1]):
            to_go = first[beam + 1] - 1 - layer
            label = first[longest + 1] - 1 - to_go
            for index in range(width[layer]):
                state, node = routes.states[layer, index], used[_NODES]
                if carries[label, state] == FALSE:
                    carries[label, state] = _POSSIBLE
                    listed[node, 0], listed[node, 1], listed[node, 2], listed[node, 3] = (
                        label,
                        state,
                        colour[beam],
                        to_go,
                    )
                    used[_NODES] += 1
                if width[layer] == 1:
                    carries[label, state] = TRUE
    for node in range(used[_NODES]):
        label, state = listed[node, 0], listed[node, 1]
        if carries[label, state] != _POSSIBLE:
            continue
        # A green beam and its partner are one thing, seen from its two ends.
        back = routes.onward[state, 3]
        carries[label, state] = (
            _POSSIBLE if listed[node, 2] else carries[first[routes.beam[label]] + listed[node, 3], back]
        )
        if carries[label, state] == _POSSIBLE:
            variable, edge = used[_VARIABLES], state if state < back else back
            used[_VARIABLES] += 1
            carries[label, state] = 2 * variable
            edges[edge] = edges[edge] or variable
            ring[variable], ring[edges[edge]] = ring[edges[edge]], variable


@compiled
def _beams(
    literals: Array,
    starts: Array,
    used: Ints,
    routes: Routes,
    domain: Ints,
    outcomes: Ints,
    carries: Array,
    listed: Ints,
    scratch: Ints,
) -> None:
    """A label ends or goes on, and it came from somewhere. For green, its partner's going on says the last."""
    onward = routes.onward
    for node in range(used[_NODES]):
        label, state, colour, to_go = listed[node, 0], listed[node, 1], listed[node, 2], listed[node, 3]
        absent = carries[label, state] ^ 1
        if colour and not to_go:
            _add(literals, starts, used, (absent, outcomes[state, 2 + colour], FALSE, FALSE))
        for backwards in range(0 if to_go else 1, 2 if colour else 1):
            here = onward[state, 3] if backwards else state
            if domain[here >> 2] == BORDER:
                continue
            for way in range(3):
                then = FALSE
                if outcomes[here, way] != FALSE and not backwards:
                    then = carries[label + 1, onward[here, way]]
                elif outcomes[here, way] != FALSE and label > routes.first[routes.beam[label]]:
                    then = carries[label - 1, onward[onward[here, way], 3]]
                scratch[0, way], scratch[1, way] = FALSE if then == FALSE else outcomes[here, way], then
                _add(literals, starts, used, (absent, scratch[0, way] ^ 1, then, FALSE))
            for row in range(2):
                _add(literals, starts, used, (absent, scratch[row, 0], scratch[row, 1], scratch[row, 2]))
