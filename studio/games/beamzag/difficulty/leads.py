"""The reason of a hint whose mirror has no short proof. It shows a try fail, and goes on from the idea that mends it.

That is the twins' shared mirror, the mend of the obvious sketch, or a gem's line once its other line has failed.
"""

from collections.abc import Sequence

from studio.core.board import Answer
from studio.core.rating import Step
from studio.games.beamzag.difficulty import link_steps, sketch_steps
from studio.games.beamzag.difficulty.fact_steps import fact_step
from studio.games.beamzag.difficulty.facts import learn_facts
from studio.games.beamzag.difficulty.knowledge import Fact, Kind
from studio.games.beamzag.difficulty.outline import Link, Outline, key_mend, link_with, links_of, rung_of
from studio.games.beamzag.difficulty.progress import MOST_WORDS, Progress, words_of
from studio.games.beamzag.difficulty.proofs import Proof, proofs
from studio.games.beamzag.solver.squares import AXIS

_MOST_FACTS = 4  # in the proof that follows an idea
_MOST_GEMS = 5  # whose two lines are weighed. A picture has many more


class Leads:
    def __init__(self, outline: Outline, progress: Progress) -> None:
        self.outline, self.view, self.progress = outline, outline.reasoning.view, progress
        self.links = links_of(outline.reasoning.known, outline.route)
        self.tried: set[Answer] = set()  # the tries that earlier hints have shown

    def note(self, reason: Sequence[Step]) -> None:
        """Remember what a hint has shown, so that later ones show something else."""
        self.tried |= {case.attempt for step in reason for case in step.cases}
        whole = [ray for step in reason if not step.cases for ray in step.tried_rays if not ray.stopped]
        shown = {point for ray in whole for point in ray.points[1:-1]} | {each[:2] for each in reason[-1].sketch}
        self.progress.drawn |= {each for each in self.outline.route.mirrors if self.view.cell(each) in shown}

    def reason(self) -> list[Step]:
        given = self.progress.given
        if shared := [square for square in self.outline.route.shared if square not in given]:
            return self._link(shared[0], [])
        mend = self._mend() if self.outline.mends and not given else []
        # Which beam takes which gem is the whole point of twins that share no mirror, so no other idea will do there.
        if mend and (not _leaves_a_choice(mend) or any(step.rung == "owner" for step in mend)):
            return mend
        if reasons := [each for each in (mend, self._either_line()) if each]:
            return min(reasons, key=_leaves_a_choice)
        for easy in proofs(self.progress.known, _MOST_FACTS):
            if words_of(steps := self.progress.steps_of(easy)) <= MOST_WORDS:
                return steps
        return self._link(self._plainest([square for square in self.outline.route.mirrors if square not in given]), [])

    def _mend(self) -> list[Step]:
        """Return the reason that shows the obvious sketch fail, and the first mirror of the idea that mends it."""
        facts = self.outline.facts
        key = next((fact for fact in facts if fact.kind is Kind.SKETCHED), None)
        square = (key or next(fact for fact in facts if fact.places_a_mirror)).squares[0]
        idea, mend = sketch_steps.key_steps(self.outline), key_mend(self.outline.reasoning, self.outline.mends[-1])
        reason = self._link(square, idea)
        if not mend.gems:
            return reason
        # The mend shades the line of its gem. Facts may lead on from that, or the link on the gem's other side may.
        gem, glance = mend.gems[0], self.outline.reasoning.known
        line = None if glance.is_crossed(gem) else self._line_of(gem)
        beside = [turn for link in self.links if _touches(link, [gem]) for turn in link.turns]
        proved = self._proved_after(idea, line) if line and _leaves_a_choice(reason) else []
        return proved or min(reason, self._link(self._plainest(beside or [square]), idea), key=_leaves_a_choice)

    def _either_line(self) -> list[Step]:
        """Return a reason that tries a gem along its wrong line, and finds a mirror from the right one.

        Of the gems whose line no fact gives, it prefers one that leads to a proof. It is empty if there is none to try.
        """
        known, choices = self.progress.known, []
        learn_facts(learnt := known.copy(), counting=True)
        for gem in [gem for gem in learnt.gems if not learnt.is_crossed(gem)][:_MOST_GEMS]:
            beside = [square for link in self.links if _touches(link, [gem]) for square in link.turns]
            if (line := self._line_of(gem)) and (turns := [at for at in beside if at not in self.progress.given]):
                proof, plainest = self._proof_from(line), self._plainest(turns)
                square = proof.square if proof else plainest
                is_evident = link_steps.is_evident(known, link_with(self.links, square))
                worth = bool(proof) or is_evident, square not in self.progress.drawn, -proof.cost if proof else -9.0
                choices.append((worth, line, plainest))
        for _, line, square in sorted(choices, key=lambda choice: choice[0], reverse=True):
            if tried := sketch_steps.steps_of_either_line(self.outline, known, line):
                reason = self._proved_after(tried, line) or self._link(square, tried)
                # A try says nothing for a mirror that it has itself, nor a second time against another gem.
                if (attempt := tried[0].cases[0].attempt) not in self.tried and reason[-1].placed[0] not in attempt:
                    return reason
        return []

    def _line_of(self, gem: int) -> Fact | None:
        """Return the choice of the line along which the answer crosses a gem. None if it crosses along both."""
        axes = {heading & AXIS for path in self.outline.route.paths for square, heading in path if square == gem}
        return Fact(Kind.CHOSEN_GEM, (gem,), axes=tuple(axes)) if len(axes) == 1 else None

    def _proof_from(self, line: Fact) -> Proof | None:
        """Return the shortest proof that a gem's chosen line opens, of a mirror that a glance does not show."""
        (after := self.progress.known.copy()).learn(line)
        easy = self.outline.reasoning.known.mirrors
        return next((proof for proof in proofs(after, _MOST_FACTS, shunned=easy) if proof.square not in easy), None)

    def _proved_after(self, idea: list[Step], line: Fact) -> list[Step]:
        """Return an idea and the proof from the line that it chose. It is empty if there is none that is short."""
        if not (proof := self._proof_from(line)):
            return []
        (after := self.progress.known.copy()).learn(line)
        reason = [*idea, *self.progress.steps_of(proof, after)]
        return reason if words_of(reason) <= MOST_WORDS else []

    def _plainest(self, squares: Sequence[int]) -> int:
        """Return the mirror whose link is easiest to see: one that no hint has drawn, and that leaves no choice."""

        def obscurity(square: int) -> tuple[bool, bool, int]:
            link = link_with(self.links, square)
            unknown = sum(turn not in self.progress.given for turn in link.turns)
            is_evident = unknown == 1 or link_steps.is_evident(self.progress.known, link)
            return square in self.progress.drawn, not is_evident, unknown

        return min(squares, key=obscurity)

    def _link(self, square: int, idea: list[Step]) -> list[Step]:
        """Return the steps of an idea, and then the link of the route that a mirror is on.

        Before them comes a fact at a glance that they rely on, if there is one.
        """
        known, link = self.progress.known.copy(), link_with(self.links, square)
        is_shared = square in self.outline.route.shared
        opening = [
            fact_step(self.view, known, fact, rung_of(known, known.facts, fact))
            for fact in self.outline.reasoning.known.facts
            if (fact.kind is Kind.SHARED if is_shared else not (fact.end or fact.needs))
            and (is_shared or _touches(link, fact.squares))
        ]
        if is_shared:
            links = [link for link in self.links if square in link.turns]
            return [*opening, *idea, link_steps.shared_step(self.outline, square, links)]
        follows_an_idea = bool(idea or self.progress.given)
        return [*opening[:1], *idea, link_steps.link_step(self.outline, known, square, link, follows_an_idea)]


def _touches(link: Link, gems: Sequence[int]) -> bool:
    return link.path[0][0] in gems or link.path[-1][0] in gems


def _leaves_a_choice(reason: Sequence[Step]) -> bool:
    """Return whether a reason ends with a link that could be drawn in other ways, for all that the player is told."""
    last = reason[-1]
    return len(last.sketch) > 1 and not last.lines
