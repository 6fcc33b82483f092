"""Choose each hint's mirror, and the shortest reason that a player can check.

When a hint is given, the mirrors of the hints before it are on the board, so each reason starts from them. The first
hint is the twins' shared mirror, or the idea that mends the obvious sketch. Otherwise a mirror is proved by facts.
Where the facts give out, the hint tries a gem along its wrong line, sees that fail, and goes on from the right one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from studio.core.board import Answer
from studio.core.rating import Hint, Step
from studio.games.beamzag.difficulty import link_steps, sketch_steps
from studio.games.beamzag.difficulty.fact_steps import fact_step
from studio.games.beamzag.difficulty.facts import learn_for_a_hint
from studio.games.beamzag.difficulty.knowledge import Fact, Kind, Knowledge
from studio.games.beamzag.difficulty.outline import (
    Link,
    Outline,
    key_mend,
    link_with,
    links_of,
    rung_of,
    sketched,
    with_needs,
)
from studio.games.beamzag.solver.squares import AXIS

_MOST_FACTS = 4  # in one proof. A longer one is harder to follow than the link of the route that it proves
_MOST_WORDS = 70
_MOST_GEMS = 5  # whose two lines are weighed. A picture has many more
# What counts against a proof, in facts: a count that is hard to check, and a mirror that an earlier hint has sketched.
_HARD_COUNT, _ALREADY_DRAWN = 2, 3


class _Proof(NamedTuple):
    facts: list[Fact]  # all that were learnt
    told: list[int]  # those that the mirror rests on. The last one places it

    @property
    def square(self) -> int:
        return self.facts[self.told[-1]].squares[0]


def hints(outline: Outline) -> Iterator[Hint]:
    """Yield a hint for each mirror, the one that unlocks most first."""
    hinter = _Hinter(outline)
    for _ in outline.route.mirrors:
        yield hinter.next_hint()


class _Hinter:
    def __init__(self, outline: Outline) -> None:
        self.outline, self.view = outline, outline.reasoning.view
        self.links = links_of(outline.reasoning.known, outline.route)
        self.given: list[int] = []
        self.drawn: set[int] = set()  # the mirrors that earlier hints have shown, given or not
        self.tried: set[Answer] = set()  # the tries that earlier hints have shown
        self.known = Knowledge(self.view.packed)  # only the given mirrors, and the light on them

    def next_hint(self) -> Hint:
        reason = self._reason()
        given = tuple(sorted(self.view.piece(square, self.outline.route.mirrors[square]) for square in self.given))
        piece = reason[-1].placed[0]
        self.given.append(square := self.view.square(piece[:2]))
        shown = {point for step in reason if not step.cases for ray in step.tried_rays for point in ray.points[1:-1]}
        self.tried |= {case.attempt for step in reason for case in step.cases}
        shown |= {each[:2] for each in (*reason[-1].sketch, piece)}
        self.drawn |= {each for each in self.outline.route.mirrors if self.view.cell(each) in shown}
        for link in self._links_on(square):
            self.known.learn(sketched([link], square))
            self._join_up(link, square)
        return Hint(piece, tuple(replace(step, given=given) for step in reason))

    def _join_up(self, link: Link, square: int) -> None:
        """Light the legs that run from a given mirror to a gem, a port or another given mirror."""
        corners = [visit for visit in link.path if visit[0] in (link.path[0][0], *link.turns, link.path[-1][0])]
        for (one, heading), (other, _) in pairwise(corners):
            if square in (one, other) and all(at in self.given or at not in link.turns for at in (one, other)):
                self.known.join(one, other, heading)

    def _reason(self) -> list[Step]:
        learn_for_a_hint(learnt := self.known.copy())
        unproved = [square for square in self.outline.route.mirrors if square not in learnt.mirrors]
        if shared := [square for square in self.outline.route.shared if square in unproved]:
            return self._link(shared[0], [])
        mend = self._mend() if self.outline.mends and not self.given else []
        # Which beam takes which gem is the whole point of twins that share no mirror, so no other idea will do there.
        if mend and (not _leaves_a_choice(mend) or any(step.rung == "owner" for step in mend)):
            return mend
        proof = self._best_proof(learnt)
        # The first hint goes to where the facts give out, since a mirror that they prove unlocks nothing more.
        if proof and not mend and (self.given or not unproved):
            return self._told(proof)
        reasons = [each for each in (mend, self._either_line(learnt), self._told(proof) if proof else []) if each]
        left = [square for square in self.outline.route.mirrors if square not in self.given]
        return min(reasons, key=_leaves_a_choice) if reasons else self._link(self._plainest(left), [])

    def _mend(self) -> list[Step]:
        """Return the reason that shows the obvious sketch fail, and the first mirror of the idea that mends it."""
        facts = self.outline.facts
        key = next((fact for fact in facts if fact.kind is Kind.SKETCHED), None)
        square = (key or next(fact for fact in facts if fact.places_a_mirror)).squares[0]
        idea, mend = sketch_steps.key_steps(self.outline), key_mend(self.outline.reasoning, self.outline.mends[-1])
        reason = self._link(square, idea)
        if not (_leaves_a_choice(reason) and mend.gems):
            return reason
        # The mend shades the line of its gem. Facts may lead on from that, or the link on the gem's other side may.
        gem, glance = mend.gems[0], self.outline.reasoning.known
        line = None if glance.is_crossed(gem) else self._line_of(gem)
        beside = [turn for link in self.links if _touches(link, [gem]) for turn in link.turns]
        proved = self._proved_after(idea, self._proof_from(line)[0]) if line else []
        return proved or min(reason, self._link(self._plainest(beside or [square]), idea), key=_leaves_a_choice)

    def _best_proof(self, learnt: Knowledge, resting_on: int | None = None) -> _Proof | None:
        """Return the plainest proof of a mirror that gives no other mirror away, perhaps resting on one fact."""
        facts, new = learnt.facts, range(len(self.known.facts), len(learnt.facts))

        def cost(proof: _Proof) -> int:
            counts = [facts[index] for index in proof.told if facts[index].lines]
            hard = sum(learnt.is_odd or fact.kind is Kind.LEG_A_GEM for fact in counts)
            return len(proof.told) + _HARD_COUNT * hard + _ALREADY_DRAWN * (proof.square in self.drawn)

        proofs = [
            _Proof(facts, with_needs(facts, [index], besides=range(new.start)))
            for index in new
            if facts[index].places_a_mirror
        ]
        short = [proof for proof in proofs if len(proof.told) <= _MOST_FACTS and resting_on in (None, *proof.told)]
        return min((p for p in short if sum(facts[i].places_a_mirror for i in p.told) == 1), key=cost, default=None)

    def _told(self, proof: _Proof) -> list[Step]:
        known, steps = self.known.copy(), []
        for fact in (proof.facts[index] for index in proof.told):
            if fact.kind is Kind.CHOSEN_GEM:
                known.learn(fact)
            else:
                steps.append(fact_step(self.view, known, fact, rung_of(known, proof.facts, fact)))
        return steps

    def _either_line(self, learnt: Knowledge) -> list[Step]:
        """Return a reason that tries a gem along its wrong line, and finds a mirror from the right one.

        Of the gems whose line no fact gives, it takes the one that lets the facts go furthest. It is empty if there is
        no gem to try.
        """
        choices = []
        for gem in [gem for gem in learnt.gems if not learnt.is_crossed(gem)][:_MOST_GEMS]:
            if line := self._line_of(gem):
                proof, mirrors = self._proof_from(line)
                beside = [square for link in self.links if _touches(link, [gem]) for square in link.turns]
                if turns := [square for square in beside if square not in self.given]:
                    square = proof.square if proof else self._plainest(turns)
                    is_shown = bool(proof) or link_steps.is_evident(self.known, self._link_of(square))
                    worth = is_shown, square not in self.drawn, mirrors, -len(proof.told) if proof else -_MOST_FACTS
                    choices.append((worth, line, proof, self._plainest(turns)))
        for _, line, proof, square in sorted(choices, key=lambda choice: choice[0], reverse=True):
            if tried := sketch_steps.steps_of_either_line(self.outline, self.known, line):
                reason = self._proved_after(tried, proof) or self._link(square, tried)
                # A try says nothing for a mirror that it has itself, nor a second time against another gem.
                if (attempt := tried[0].cases[0].attempt) not in self.tried and reason[-1].placed[0] not in attempt:
                    return reason
        return []

    def _line_of(self, gem: int) -> Fact | None:
        """Return the choice of the line along which the answer crosses a gem. None if it crosses along both."""
        axes = {heading & AXIS for path in self.outline.route.paths for square, heading in path if square == gem}
        return Fact(Kind.CHOSEN_GEM, (gem,), axes=tuple(axes)) if len(axes) == 1 else None

    def _proof_from(self, line: Fact) -> tuple[_Proof | None, int]:
        """Return the best proof if it rests on a gem's chosen line, and how many mirrors the facts then reach."""
        (after := self.known.copy()).learn(line)
        learn_for_a_hint(after)
        proof = self._best_proof(after, resting_on=len(self.known.facts))
        is_plain = proof and all(after.facts[index].kind is not Kind.LEG_A_GEM for index in proof.told)
        return proof if is_plain else None, len(after.mirrors)

    def _proved_after(self, idea: list[Step], proof: _Proof | None) -> list[Step]:
        """Return an idea and then a proof, or nothing if there is no proof or the two are too long."""
        reason = [*idea, *self._told(proof)] if proof else []
        return reason if sum(len(step.text.split()) for step in reason) <= _MOST_WORDS else []

    def _plainest(self, squares: Sequence[int]) -> int:
        """Return the mirror whose link is easiest to see: one that no hint has drawn, and that leaves no choice."""

        def obscurity(square: int) -> tuple[bool, bool, int]:
            link = self._link_of(square)
            unknown = sum(turn not in self.given for turn in link.turns)
            return square in self.drawn, unknown > 1 and not link_steps.is_evident(self.known, link), unknown

        return min(squares, key=obscurity)

    def _link(self, square: int, idea: list[Step]) -> list[Step]:
        """Return the steps of an idea, and then the link of the route that a mirror is on.

        Before them comes a fact at a glance that they rely on, if there is one.
        """
        known, link = self.known.copy(), self._link_of(square)
        is_shared = square in self.outline.route.shared
        opening = [
            fact_step(self.view, known, fact, rung_of(known, known.facts, fact))
            for fact in self.outline.reasoning.known.facts
            if (fact.kind is Kind.SHARED if is_shared else not (fact.end or fact.needs))
            and (is_shared or _touches(link, fact.squares))
        ]
        if is_shared:
            return [*opening, *idea, link_steps.shared_step(self.outline, square, self._links_on(square))]
        return [
            *opening[:1],
            *idea,
            link_steps.link_step(self.outline, known, square, link, bool(idea or self.given)),
        ]

    def _link_of(self, square: int) -> Link:
        return link_with(self.links, square)

    def _links_on(self, square: int) -> list[Link]:
        return [link for link in self.links if square in link.turns]


def _touches(link: Link, gems: Sequence[int]) -> bool:
    return link.path[0][0] in gems or link.path[-1][0] in gems


def _leaves_a_choice(reason: Sequence[Step]) -> bool:
    """Return whether a reason ends with a link that could be drawn in other ways, for all that the player is told."""
    last = reason[-1]
    return len(last.sketch) > 1 and not last.lines
