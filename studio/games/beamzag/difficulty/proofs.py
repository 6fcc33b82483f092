"""Find the proof of a mirror that takes fewest frames to tell."""

from collections.abc import Collection, Iterator
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple

from studio.games.beamzag.difficulty.counts import counts
from studio.games.beamzag.difficulty.facts import open_facts, turns
from studio.games.beamzag.difficulty.knowledge import BEFORE_A_COUNT, Closed, Fact, Kind, Knowledge
from studio.games.beamzag.solver.squares import WALL

_MOST_STATES = 120  # that are looked at. A daily board needs about ten, but a picture's gems can be told in any order
# What counts against a proof besides its length, in facts.
_GIVES_A_MIRROR_AWAY, _HARD_TO_SEE, _SHUNNED = 0.6, 0.3, 4.0


class Proof(NamedTuple):
    facts: tuple[Fact, ...]  # each follows from those before it, and the last places the mirror
    cost: float
    known: Knowledge  # before the last fact

    @property
    def square(self) -> int:
        return self.facts[-1].squares[0]


def proofs(
    known: Knowledge, most: int, easy: Collection[int] = (), shunned: Collection[int] = (), slack: float = 0
) -> list[Proof]:
    """Return the cheapest proof of at most `most` facts, and those of other mirrors that cost `slack` more at most.

    The mirrors on the `easy` squares are not worth proving, but a proof may go by way of them. They must include all
    that can be seen at a glance, or none. The mirrors on the `shunned` squares cost more.
    """
    order, found, bound = count(), dict[int, Proof](), inf
    # Each entry starts with the least that its proof can cost once it is finished.
    queue = [(0.0, next(order), Proof((), 0.0, known))]
    seen = set[frozenset[tuple]]()
    while queue and queue[0][0] <= bound:
        proof = heappop(queue)[-1]
        if proof.facts and proof.facts[-1].kind is Kind.MIRROR and proof.square not in easy:
            found.setdefault(proof.square, proof)
            bound = min(bound, proof.cost + slack)
            continue
        if (state := frozenset(map(_conclusion, proof.facts))) in seen or len(seen) == _MOST_STATES:
            continue
        seen.add(state)
        after = proof.known.copy()
        for fact in proof.facts[-1:]:
            after.learn(fact)
        for fact in _next_facts(after, is_last=len(proof.facts) + 1 == most):
            cost, is_mirror = proof.cost + _cost(after, fact), fact.kind is Kind.MIRROR
            to_come = 1 + bool(easy and not after.counts and not fact.lines)  # a mirror, and perhaps a count
            if is_mirror and fact.squares[0] in easy:
                cost += _GIVES_A_MIRROR_AWAY
            elif is_mirror:
                cost, to_come = cost + _SHUNNED * (fact.squares[0] in shunned), 0
            if len(proof.facts) + 1 + to_come <= most:
                heappush(queue, (cost + to_come, next(order), Proof((*proof.facts, fact), cost, after)))
    return list(found.values())


def _next_facts(known: Knowledge, is_last: bool) -> Iterator[Fact]:
    """Yield the facts that a proof could go on with."""
    if is_last:
        facts = turns(known, known.ends)
    elif known.facts and known.facts[-1].kind in BEFORE_A_COUNT:
        facts = counts(known)
    else:
        facts = open_facts(known, counting=True, gem_by_gem=True)
    return (fact for fact in facts if is_checkable(known, fact) and not _leaves_a_want_unused(known, fact))


def is_checkable(known: Knowledge, fact: Fact) -> bool:
    """Return whether a player could check a fact from its one frame, and would not think it odd."""
    if fact.kind is Kind.WANTED and (gem := fact.squares[0]) in known.gems and not known.is_crossed(gem):
        # A glance shows the line of a gem beside a wall or the edge, so it is not spoken of as open.
        return all(known.grid[gem + step] != WALL or gem + step in known.ports for step in known.steps)
    if fact.kind is Kind.LEG_A_GEM:
        return known.alternates  # twins' rows or columns can be counted by looking, but not both at once
    is_a_mixed_group = len(fact.squares) > 1 and fact.kind in (Kind.HEMMED_GEM, Kind.STRANDED_GEM)
    return fact.kind is not Kind.SHARED and not is_a_mixed_group


def _leaves_a_want_unused(known: Knowledge, fact: Fact) -> bool:
    if not fact.lines:
        return False
    counted_wants = {want.lines for each in (*known.facts, fact) if each.lines for want in each.wants}
    return any(each.kind is Kind.WANTED and each.wants[0].lines not in counted_wants for each in known.facts)


def _conclusion(fact: Fact) -> tuple:
    """Return what a fact adds to the knowledge, whatever its reason."""
    heading = fact.heading if fact.end or fact.wants else 0
    return fact.kind in (Kind.TURN, Kind.LEG_A_GEM), fact.squares, fact.axes, heading, frozenset(fact.lines)


def _cost(known: Knowledge, fact: Fact) -> float:
    """Return 1, and a little more for each thing that the eye must check."""
    reasons = fact.rivals - {Closed.NO_LEG}
    hard = 1 + len(fact.wants) if fact.kind is Kind.LEG_A_GEM else bool(reasons & {Closed.TAKEN, Closed.FACES_AWAY})
    hard += fact.kind is Kind.TURN  # it leaves no mark for the later frames
    # What a glance shows comes before any count, so that the count's shading stays in view until it is used.
    is_late = fact.kind in (Kind.EDGE_GEM, Kind.WALL_GEM) and bool(known.counts)
    return 1 + _HARD_TO_SEE * hard + (len(fact.closed_ways) + len(fact.squares) + is_late) / 100
