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

from studio.core.jit import compiled, compiled_helper
from studio.games.reflection.pieces import LARGEST_STOCK
from studio.games.reflection.solver.packed import (
    ANY_PIECE,
    BACK,
    BORDER,
    ENDS,
    GREEN,
    KINDS,
    WAYS,
    WAYS_ON,
    YELLOW,
    Ints,
    Knowledge,
    Routes,
    square_of,
)

Array = NDArray[np.int32]

# Typed, since numba compiles a function again for each plain constant that is passed to it.
TRUE, FALSE = np.int64(0), np.int64(1)
_KINDS = len(KINDS)
_VARIABLES, _CLAUSES, _NODES = range(3)
_LABEL, _STATE, _COLOUR, _TO_GO = range(4)
_POSSIBLE = -1  # a label that has no literal yet
# By heading, the kinds with each outcome: the three ways on, a bounce, and a hole.
_OUTCOMES = np.hstack([WAYS, ENDS[YELLOW:].T])
_COLUMNS, _ALL_OUTCOMES = _OUTCOMES.shape[1], _OUTCOMES.size
_SETS = len(np.unique(_OUTCOMES)) + 1  # the sets of kinds that one square may need a literal for, and its whole domain


class Formula(NamedTuple):
    choices: int  # the variables below this one settle the labels
    clauses: int
    literals: Array  # clause after clause. Clause 0 is left blank, for the search to spell out two of a ring
    starts: Array  # by clause; one more entry closes the last
    ring: Array  # by variable: the next of its ring
    holds: Ints  # by square and kind: the literal
    used_up: Ints  # by kind: a literal that is true if none of it is left over


class _Draft(NamedTuple):
    """The clauses written so far."""

    literals: Array
    starts: Array
    used: Ints  # `_VARIABLES`, `_CLAUSES` and `_NODES`


class _Names(NamedTuple):
    """Which literal says what."""

    ring: Array
    holds: Ints
    used_up: Ints
    outcomes: Ints  # by state and column of `_OUTCOMES`: its square does that to the beam
    carries: Array  # by label and state
    nodes: Ints  # each label and state that has a literal, by the columns `_LABEL` to `_TO_GO`


def encode(routes: Routes, known: Knowledge) -> Formula:
    """Write what settled knowledge leaves open as a formula."""
    squares, states, layers, nodes = len(known.domain), len(known.claim), len(known.width), int(known.width.sum())
    # A square has a variable for each kind and each set of kinds. A set takes a long clause and a pair for each kind.
    # A tally is one square and one piece or kind of the stock: a variable, and clauses of two and three literals.
    # A node has a variable and, forwards and backwards, three clauses of three literals and two of four.
    tallies = squares * int(routes.stock[ANY_PIECE] + _KINDS)
    variables = 1 + squares * (_KINDS + _SETS) + tallies + nodes
    clauses = 2 + squares * _SETS * (1 + _KINDS) + tallies * 2 + nodes * 2 * (3 + 2)
    literals = 2 + squares * _SETS * (1 + 3 * _KINDS) + tallies * (2 + 3) + nodes * 2 * (3 * 3 + 2 * 4)
    # Variable 0 and clause 0, of two literals, are taken.
    draft = _Draft(np.empty(literals, np.int32), np.empty(clauses, np.int32), np.array([1, 1, 0], np.int64))
    draft.starts[:2] = 0, 2
    names = _Names(
        ring=np.arange(variables, dtype=np.int32),
        holds=np.full((squares, _KINDS), FALSE),
        used_up=np.full(_KINDS, FALSE),
        outcomes=np.full((states, _COLUMNS), FALSE),
        carries=np.full((layers, states), FALSE, np.int32),
        nodes=np.empty((nodes, _TO_GO + 1), np.int64),
    )
    _squares(draft, names, known.domain, np.zeros(BORDER, np.int64))
    _stock(draft, names, routes.stock, np.empty(LARGEST_STOCK + 1, np.int64))
    choices = int(draft.used[_VARIABLES])
    _labels(draft.used, names, routes, known.width, np.zeros(states, np.int64))
    _beams(draft, names, routes, known.domain, np.empty((2, WAYS_ON), np.int64))
    ring = names.ring[: draft.used[_VARIABLES]]
    return Formula(choices, int(draft.used[_CLAUSES]), draft.literals, draft.starts, ring, names.holds, names.used_up)


@compiled_helper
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
def _squares(draft: _Draft, names: _Names, domain: Ints, made: Ints) -> None:
    """Fill in the literals for each square's kinds and each state's outcomes. `made` has them by set of kinds."""
    (literals, starts, used), ring, holds, outcomes = draft, names.ring, names.holds, names.outcomes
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
        # Each outcome at each heading, and last the whole domain, of which one kind must hold.
        for index in range(_ALL_OUTCOMES + 1 if allowed else 0):
            heading, column, whole = index // _COLUMNS, index % _COLUMNS, index == _ALL_OUTCOMES
            kinds = allowed if whole else allowed & _OUTCOMES[heading, column]
            new = kinds != 0 and kinds != allowed and made[kinds] < 2 * oldest
            if new:
                made[kinds] = 2 * used[_VARIABLES]
                used[_VARIABLES] += 1
            if not whole:
                outcomes[4 * square + heading, column] = made[kinds]
            if not new and (not whole or not allowed & (allowed - 1)):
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
def _stock(draft: _Draft, names: _Names, stock: Ints, tally: Ints) -> None:
    """Write a running count of each kind: `tally[n]` is true if n of it lie in the squares so far.

    Counting inside the search needs fewer variables, but met four times the conflicts: it has no word for "so far".
    """
    (literals, starts, used), holds, used_up = draft, names.holds, names.used_up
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
def _labels(used: Ints, names: _Names, routes: Routes, width: Ints, edges: Ints) -> None:
    """Fill in the literal for each label and state, and list each with its colour and its cells to go.

    A label is numbered as a layer of the longest beam that has it.
    """
    first, colour, clue = routes.first, routes.colour, routes.clue
    ring, carries, nodes = names.ring, names.carries, names.nodes
    for beam in range(len(colour)):
        longest = -1
        for other in range(len(colour)):
            alike = colour[other] == colour[beam] and (colour[beam] != GREEN or clue[other] == clue[beam])
            if alike and (longest < 0 or first[other + 1] - first[other] > first[longest + 1] - first[longest]):
                longest = other
        for layer in range(first[beam], first[beam + 1]):
            to_go = first[beam + 1] - 1 - layer
            label = first[longest + 1] - 1 - to_go
            for index in range(width[layer]):
                state, node = routes.states[layer, index], used[_NODES]
                if carries[label, state] == FALSE:
                    carries[label, state] = _POSSIBLE
                    nodes[node, _LABEL], nodes[node, _STATE] = label, state
                    nodes[node, _COLOUR], nodes[node, _TO_GO] = colour[beam], to_go
                    used[_NODES] += 1
                if width[layer] == 1:
                    carries[label, state] = TRUE
    for node in range(used[_NODES]):
        label, state = nodes[node, _LABEL], nodes[node, _STATE]
        if carries[label, state] != _POSSIBLE:
            continue
        # A green beam and its partner are one thing, seen from its two ends.
        back = routes.onward[state, BACK]
        if nodes[node, _COLOUR] == GREEN:
            carries[label, state] = carries[first[routes.beam[label]] + nodes[node, _TO_GO], back]
        if carries[label, state] == _POSSIBLE:
            variable, edge = used[_VARIABLES], state if state < back else back
            used[_VARIABLES] += 1
            carries[label, state] = 2 * variable
            edges[edge] = edges[edge] or variable
            ring[variable], ring[edges[edge]] = ring[edges[edge]], variable


@compiled
def _beams(draft: _Draft, names: _Names, routes: Routes, domain: Ints, ways: Ints) -> None:
    """Write that each label ends or goes on, and that it came from somewhere.

    For green, its partner's going on says the last. `ways` is scratch, by way on: a row of literals for the square
    sending the beam so, and one for the label going on.
    """
    (literals, starts, used), onward = draft, routes.onward
    outcomes, carries, nodes = names.outcomes, names.carries, names.nodes
    for node in range(used[_NODES]):
        label, state = nodes[node, _LABEL], nodes[node, _STATE]
        colour, to_go = nodes[node, _COLOUR], nodes[node, _TO_GO]
        absent = carries[label, state] ^ 1
        if colour != GREEN and not to_go:
            _add(literals, starts, used, (absent, outcomes[state, WAYS_ON + colour - YELLOW], FALSE, FALSE))
        for backwards in range(0 if to_go else 1, 1 if colour == GREEN else 2):
            here = onward[state, BACK] if backwards else state
            if domain[square_of(here)] == BORDER:
                continue
            for way in range(WAYS_ON):
                then = FALSE
                if outcomes[here, way] != FALSE and not backwards:
                    then = carries[label + 1, onward[here, way]]
                elif outcomes[here, way] != FALSE and label > routes.first[routes.beam[label]]:
                    then = carries[label - 1, onward[onward[here, way], BACK]]
                ways[0, way], ways[1, way] = FALSE if then == FALSE else outcomes[here, way], then
                _add(literals, starts, used, (absent, ways[0, way] ^ 1, then, FALSE))
            for row in range(2):
                _add(literals, starts, used, (absent, ways[row, 0], ways[row, 1], ways[row, 2]))
