"""Put a player's reasoning in the order in which it is told, down to the last mirror.

First come the facts at a glance, then the sketches that fail and their mends. The sketch that wins is then laid down:
each mirror by a fact where there is one, and otherwise as a link of that sketch.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from studio.games.beamzag.difficulty.facts import learn_facts
from studio.games.beamzag.difficulty.knowledge import End, Fact, Kind, Knowledge
from studio.games.beamzag.difficulty.player import Reasoning
from studio.games.beamzag.difficulty.routes import Mend, Route, Visit, mend_between
from studio.games.beamzag.solver.squares import GEM

_MOST_COMPARED = 6  # mirrors whose worth is weighed where the facts give out. A large board has many more
_PLAIN_RUNGS = {
    Kind.SHARED: "share",
    Kind.EDGE_GEM: "gems",
    Kind.WALL_GEM: "gems",
    Kind.HEMMED_GEM: "gems",
    Kind.WANTED: "count",
    Kind.ENDS: "count",
    Kind.JOINED: "count",
    Kind.SKETCHED: "sketch",
}


class Link(NamedTuple):
    """The part of a beam between one gem or port and the next."""

    beam: int
    path: list[Visit]
    turns: list[int]  # the squares of its mirrors, in order


class Outline(NamedTuple):
    reasoning: Reasoning
    route: Route  # the answer
    mends: list[Mend]  # one after each try. Where the player gave up, the last is a guess
    facts: list[Fact]  # all that were learnt, each after those that it needs
    told: list[int]  # the facts that are worth telling

    @property
    def glanced(self) -> int:
        """How many of the facts came before the first sketch."""
        return len(self.reasoning.known.facts)

    def rungs(self) -> list[str]:
        """Return the rung of each step, in the order of the steps."""
        rungs = [rung_of(self.reasoning.known, self.facts, self.facts[index]) for index in self.told]
        sketches = (["sketch"] if self.reasoning.tries else []) + [mend.rung for mend in self.mends]
        early = sum(index < self.glanced for index in self.told)
        return rungs[:early] + sketches + rungs[early:]


def rung_of(known: Knowledge, facts: Sequence[Fact], fact: Fact) -> str:
    """Return the deduction that a fact is a use of. `facts` are those that its needs refer to."""
    if fact.kind in _PLAIN_RUNGS:
        return _PLAIN_RUNGS[fact.kind]
    if fact.lines or any(facts[index].lines for index in fact.needs):
        return "count"
    if fact.end is None:
        return "gems"
    source = fact.end
    while source.source not in known.ports and known.packed.squares[source.source] != GEM:
        before = facts[max(source.needs)]
        if before.kind is Kind.SKETCHED or before.end is None:
            return "ends"
        source = before.end
    return "ends" if source.source in known.ports else "rim"


def outline_of(reasoning: Reasoning, answer: Route) -> Outline:
    """Lay out the reasoning. `answer` is the route that won, or the solver's where the player gave up."""
    mends = list(reasoning.mends)
    if reasoning.route is None:
        mends.append(Mend("trial", start=len(reasoning.tries) - 1))
    known, links = reasoning.known.copy(), links_of(reasoning.known, answer)
    if mends and (turns := _turns_of_the_mend(known, reasoning.tries, key_mend(reasoning, mends[-1]), links)):
        known = _with_best_mirror(known, links, turns)
    else:
        learn_facts(known, counting=True)
    while turns := [square for link in links for square in link.turns if square not in known.mirrors]:
        known = _with_best_mirror(known, links, turns)
    mirrors = [index for index, fact in enumerate(known.facts) if fact.places_a_mirror]
    # A turn whose way is still open is told only as the way in, or if another fact rests on it.
    glanced = [index for index, fact in enumerate(reasoning.known.facts) if not index or fact.kind is not Kind.TURN]
    told = with_needs(known.facts, [*glanced, *mirrors])
    return Outline(reasoning, answer, mends, known.facts, told)


def key_mend(reasoning: Reasoning, last: Mend) -> Mend:
    """Return the idea that a hint gives: the one that turns the obvious sketch into the answer, if one does."""
    if reasoning.route is None:
        return last
    direct = mend_between(reasoning.tries[0], reasoning.route)
    return last if direct.rung == "trial" or (direct.rung == "further" and last.gems) else direct


def with_needs(facts: Sequence[Fact], indices: Iterable[int], besides: Iterable[int] = ()) -> list[int]:
    """Return some facts and all that they rest on, in order. It does not go into or beyond those of `besides`."""
    kept, barred = set(indices), set(besides)
    for index in range(max(kept, default=-1), -1, -1):
        if index in kept:
            kept |= facts[index].needs - barred
    return sorted(kept)


def links_of(known: Knowledge, route: Route) -> list[Link]:
    links = []
    for beam, path in enumerate(route.paths):
        start = 0
        for index, (square, _) in enumerate(path):
            if index and (index == len(path) - 1 or known.packed.squares[square] == GEM):
                part, start = path[start : index + 1], index
                links.append(Link(beam, part, [square for square, _ in part if square in route.mirrors]))
    return links


def link_with(links: Sequence[Link], square: int) -> Link:
    """Return the link of a mirror. Of the two that a shared mirror is on, it returns the plainer."""
    return min((link for link in links if square in link.turns), key=lambda link: len(link.turns))


def sketched(links: Sequence[Link], square: int) -> Fact:
    """Return a mirror of the winning sketch, in the shape of a fact."""
    path = link_with(links, square).path
    at = next(index for index, visit in enumerate(path) if visit[0] == square)
    return Fact(Kind.SKETCHED, (square,), heading=path[at][1], end=End(*path[at - 1], path[0][0], frozenset()))


def _turns_of_the_mend(known: Knowledge, tries: Sequence[Route], mend: Mend, links: Sequence[Link]) -> list[int]:
    """Return the mirrors that show the last mend best: new ones, next to the gem that it is about."""
    unknown = [square for link in links for square in link.turns if square not in known.mirrors]
    if not tries:
        return unknown
    new = [square for square in unknown if square not in tries[mend.start].mirrors] or unknown
    gem = mend.gems[0] if mend.gems else tries[mend.start].overlooked
    arriving = [link.turns[::-1] for link in links if link.path[-1][0] == gem]
    leaving = [link.turns for link in links if link.path[0][0] == gem]
    # The new mirror that is nearest to the gem, on the way there if there is one.
    nearest = [square for turns in arriving + leaving for square in [each for each in turns if each in new][:1]][:1]
    touching = [square for turns in arriving + leaving for square in turns[:1] if square in unknown]
    shared = [square for square in new if unknown.count(square) > 1] if mend.rung == "share" else []
    return shared or nearest or touching or new


def _with_best_mirror(known: Knowledge, links: Sequence[Link], turns: Sequence[int]) -> Knowledge:
    """Return what is known after laying whichever of some mirrors lets the facts go furthest."""
    outcomes = []
    for square in sorted(turns, key=lambda square: len(link_with(links, square).turns))[:_MOST_COMPARED]:
        outcomes.append(after := known.copy())
        after.learn(sketched(links, square))
        learn_facts(after, counting=True)
        if len(after.mirrors) == known.packed.tray:
            break
    return max(outcomes, key=lambda after: len(after.mirrors))
