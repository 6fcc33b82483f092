"""The mirrors that hints have given so far, and the proof that is most worth giving next."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from studio.core.rating import Step
from studio.games.beamzag.difficulty.fact_steps import fact_step
from studio.games.beamzag.difficulty.facts import learn_facts
from studio.games.beamzag.difficulty.knowledge import NO_MIRROR, Fact, Kind, Knowledge
from studio.games.beamzag.difficulty.outline import links_of, rung_of, sketched
from studio.games.beamzag.difficulty.player import Reasoning
from studio.games.beamzag.difficulty.proofs import Proof, proofs
from studio.games.beamzag.difficulty.routes import Route
from studio.games.beamzag.difficulty.words import fits_a_frame
from studio.games.beamzag.solver.squares import AXIS, BACK, GEM

MOST_WORDS = 90  # in a hint
_RUN_ENDS = "Runs end at placed mirrors."
_SURE_TO_FIT, _SHORT_PROOF, _LONGEST_PROOF = 3, 5, 7  # facts
# How much longer than the shortest a proof may be, if its mirror is worth more.
_FIRST_SLACK, _LATER_SLACK = 1.2, 0.5
KEPT = (Kind.EDGE_GEM, Kind.WALL_GEM)  # the facts of one hint that the next does not tell again
# What a mirror is worth, in facts of its proof.
_NOT_TEMPTING, _SHARED, _UNLOCKED = 0.9, 0.9, 0.3


class Progress:
    def __init__(self, reasoning: Reasoning, route: Route) -> None:
        self.reasoning, self.route = reasoning, route
        self.given: list[int] = []
        self.drawn: set[int] = set()  # the mirrors that earlier hints have shown, given or not
        self.known = Knowledge(reasoning.view.packed)  # only the given mirrors, and the light on them

    def best_proof(self) -> Proof | None:
        """Return the proof whose mirror unlocks most for its length, if any fits a hint.

        The first hint passes over the mirrors that can be seen at a glance, since they unlock nothing.
        """
        easy = () if self.given else self.reasoning.known.mirrors
        found = proofs(self.known, _LONGEST_PROOF, easy, self.drawn, _LATER_SLACK if self.given else _FIRST_SLACK)
        if len(found) > 1:
            found.sort(key=lambda proof: (len(proof.facts) > _SHORT_PROOF, proof.cost - self._worth(proof)))
        fitting = (p for p in found if len(p.facts) <= _SURE_TO_FIT or words_of(self.steps_of(p)) <= MOST_WORDS)
        return next(fitting, None)

    def _worth(self, proof: Proof) -> float:
        """Return what a mirror gives: it may end the obvious sketch, be the shared one, or lead to more at a glance."""
        _learn_mirror(after := self.known.copy(), proof, self.given)
        learn_facts(after, counting=False)
        tries = self.reasoning.tries
        ends_the_sketch = bool(tries) and tries[0].mirrors.get(proof.square) != proof.facts[-1].glyph
        is_shared = proof.square in self.route.shared
        return _NOT_TEMPTING * ends_the_sketch + _SHARED * is_shared + _UNLOCKED * len(after.mirrors)

    def steps_of(self, proof: Proof, known: Knowledge | None = None) -> list[Step]:
        """Return the steps of a proof that starts from the given mirrors, or from other knowledge."""
        known, steps, is_said = (known or self.known).copy(), list[Step](), False
        for fact in proof.facts:
            needs_saying = not is_said and _meets_a_finished_line(known, fact)
            steps.append(fact_step(self.reasoning.view, known, fact, rung_of(known, known.facts, fact)))
            if needs_saying:
                is_said = _say_that_runs_end(steps, proof.facts)
        return steps

    def give_by(self, proof: Proof) -> None:
        """Give a proved mirror, with the light that the proof brought to it."""
        _learn_mirror(self.known, proof, self.given)
        self.given.append(proof.square)
        self.drawn.update(fact.squares[0] for fact in proof.facts if fact.places_a_mirror)

    def give(self, square: int) -> None:
        """Give a mirror of the winning sketch, with its legs that run to a gem, a port or another given mirror."""
        self.given.append(square)
        for link in (link for link in links_of(self.known, self.route) if square in link.turns):
            self.known.learn(sketched([link], square))
            corners = [visit for visit in link.path if visit[0] in (link.path[0][0], *link.turns, link.path[-1][0])]
            for (one, heading), (other, _) in pairwise(corners):
                if square in (one, other) and all(at in self.given or at not in link.turns for at in (one, other)):
                    self.known.join(one, other, heading)


def _say_that_runs_end(steps: list[Step], facts: Sequence[Fact]) -> bool:
    """Say why a count shades a line only as far as a mirror: with the count, or else in the next step with room."""
    count = max((index for index in range(len(steps)) if facts[index].lines), default=0)
    for index in range(count, len(steps)):
        sentences = (steps[index].text, _RUN_ENDS) if index == count else (_RUN_ENDS, steps[index].text)
        if fits_a_frame(text := " ".join(sentences)):
            steps[index] = replace(steps[index], text=text)
            return True
    return False


def _meets_a_finished_line(known: Knowledge, fact: Fact) -> bool:
    """Return whether a fact looks at a counted line beyond the mirror that ends its one leg."""
    ways = (*fact.closed_ways, *([fact.end[:2]] if fact.end else ()))
    looked_at = [(at, heading & AXIS ^ AXIS) for square, heading in ways for at in known.ahead(square, heading)]
    looked_at += [(gem, axis ^ AXIS) for gem, axis in zip(fact.squares, fact.axes, strict=False) if gem in known.gems]
    lines = ((square, known.line(square, axis)) for square, axis in looked_at if axis in known.counts)
    return any(known.may_use(line) and square not in known.leg_cells(line) for square, line in lines)


def words_of(steps: Iterable[Step]) -> int:
    return sum(len(step.text.split()) for step in steps)


def _learn_mirror(known: Knowledge, proof: Proof, given: Iterable[int]) -> None:
    """Learn what later hints take as known from a proof, which is only what a player can see again at a glance.

    That is its mirror, each of the mirror's legs that was lit as far as a gem, a port or a given mirror, and the lines
    of gems beside a wall or the edge.
    """
    fact, anchors = proof.facts[-1], (*known.ports, *known.gems, *given)
    assert fact.end
    (proved := proof.known.copy()).learn(fact)
    for told in proof.facts:
        if told.kind in KEPT:
            known.learn(told)
    known.learn(fact._replace(kind=Kind.SKETCHED, needs=frozenset(), end=fact.end._replace(needs=frozenset())))
    for heading in fact.heading, fact.end.heading ^ BACK:
        square, reached = proof.square, None
        while proved.is_lit(square, heading) and (square == proof.square or proved.grid[square] in (NO_MIRROR, GEM)):
            square += known.steps[heading]
            reached = square if square in anchors else reached
        if reached is not None:
            known.join(proof.square, reached, heading)
