"""Whether a board's first two hints will be proofs. The generator asks this of many boards, so it must be quick."""

from collections.abc import Iterator, Sequence

from studio.games.beamzag.difficulty.fact_steps import fact_text
from studio.games.beamzag.difficulty.facts import open_facts
from studio.games.beamzag.difficulty.knowledge import Fact, Knowledge
from studio.games.beamzag.difficulty.outline import with_needs
from studio.games.beamzag.difficulty.player import Reasoning
from studio.games.beamzag.difficulty.progress import KEPT, Progress
from studio.games.beamzag.difficulty.proofs import is_checkable
from studio.games.beamzag.difficulty.view import View

_MOST_FACTS = 5  # in a chain. Twins get one more, since their count takes two
_MOST_MISSES = 1  # mirrors whose chains are too long. Those after them seldom have shorter ones
_SURE_TO_FIT, _TOO_LONG = 75, 97  # words in a chain. A hint chooses its own proof, which may have a fact more or less


def has_short_proofs(reasoning: Reasoning) -> bool:
    """Return whether a fair board's first two hints are proofs. It passes over a few boards whose hints are.

    It takes the plainest chains of facts that it finds. Only if those leave a doubt does it search, as a hint does.
    """
    if not (chains := _two_short_chains(reasoning.known.copy())):
        return False
    longest = max(_words(reasoning.view, chains))
    # A hint may need more facts to get from one mirror to the next than a chain that knows all that came before.
    is_direct = not any(fact.places_a_mirror for fact in chains[0][:-1])
    if longest >= _TOO_LONG or (longest <= _SURE_TO_FIT and is_direct):
        return longest < _TOO_LONG
    assert reasoning.route
    progress = Progress(reasoning, reasoning.route)
    if first := progress.best_proof():
        progress.give_by(first)
    return bool(first and progress.best_proof())


def _words(view: View, chains: Sequence[Sequence[Fact]]) -> Iterator[int]:
    """Yield the number of words in which each chain is told."""
    known = Knowledge(view.packed)
    for chain in chains:
        total = 0
        for fact in chain:
            total += len(fact_text(view, known, fact).split())
            known.learn(fact)
        yield total


def _two_short_chains(known: Knowledge) -> Sequence[Sequence[Fact]]:
    """Learn the plainest facts, until a few of them prove a mirror and a few more another. It is empty if none do."""
    most, misses = _MOST_FACTS + (not known.alternates), 0
    first, kept = list[int](), list[int]()
    while fact := next((each for each in open_facts(known, True, gem_by_gem=True) if is_checkable(known, each)), None):
        known.learn(fact)
        if not fact.places_a_mirror:
            continue
        if not first and len(told := with_needs(known.facts, [len(known.facts) - 1])) <= most:
            first, kept = told, [told[-1], *(index for index in told if known.facts[index].kind in KEPT)]
        elif (misses := misses + 1) > _MOST_MISSES + bool(first):
            break
        for index in (index for index, each in enumerate(known.facts) if first and each.places_a_mirror):
            if index not in kept and len(second := with_needs(known.facts, [index], besides=kept)) <= most:
                return [[known.facts[each] for each in chain] for chain in (first, second)]
    return ()
