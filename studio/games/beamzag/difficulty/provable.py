"""Whether a board's first two hints will be proofs. The generator asks this of many boards, so it must be quick."""

from collections.abc import Sequence

from studio.games.beamzag.difficulty.facts import open_facts
from studio.games.beamzag.difficulty.knowledge import Fact, Knowledge
from studio.games.beamzag.difficulty.outline import with_needs
from studio.games.beamzag.difficulty.player import Reasoning
from studio.games.beamzag.difficulty.progress import KEPT, Progress
from studio.games.beamzag.difficulty.proofs import is_checkable

_MOST_FACTS = 5  # in a chain. Twins get one more, since their count takes two
# A chain with no more facts than this, besides the lines of gems at a glance, fits the words of a hint.
_SURE_TO_FIT, _SURE_TO_FIT_TWINS = 4, 3
_MOST_MISSES = 1  # mirrors whose chains are too long. Those after them seldom have shorter ones


def has_short_proofs(reasoning: Reasoning) -> bool:
    """Return whether a fair board's first two hints are proofs. It passes over a few boards whose hints are."""
    if not (chains := _two_short_chains(known := reasoning.known.copy())):
        return False
    longest = max(sum(fact.kind not in KEPT for fact in chain) for chain in chains)
    if longest <= (_SURE_TO_FIT if known.alternates else _SURE_TO_FIT_TWINS):
        return True
    if longest > _MOST_FACTS:
        return False
    assert reasoning.route
    progress = Progress(reasoning, reasoning.route)
    if first := progress.best_proof():
        progress.give_by(first)
    return bool(first and progress.best_proof())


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
