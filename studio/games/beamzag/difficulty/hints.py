"""Choose each hint's mirror, and the shortest reason that a player can check.

When a hint is given, the mirrors of the hints before it are on the board, so each reason starts from them. A reason
is a proof by facts wherever there is a short one. Otherwise it is a lead: a try that fails, and the idea that mends it.
"""

from collections.abc import Iterator
from dataclasses import replace

from studio.core.rating import Hint, Step
from studio.games.beamzag.difficulty import sketch_steps
from studio.games.beamzag.difficulty.fact_steps import fact_step
from studio.games.beamzag.difficulty.knowledge import Fact, Kind
from studio.games.beamzag.difficulty.leads import Leads
from studio.games.beamzag.difficulty.outline import Outline
from studio.games.beamzag.difficulty.progress import Progress
from studio.games.beamzag.difficulty.proofs import Proof

_MOST_WORDS = 90
_MOST_AFTER_AN_OPENING = 4  # steps


def hints(outline: Outline) -> Iterator[Hint]:
    """Yield a hint for each mirror, the one that unlocks most first."""
    progress = Progress(outline.reasoning, outline.route)
    leads, view = Leads(outline, progress), outline.reasoning.view
    for _ in outline.route.mirrors:
        given = tuple(sorted(view.piece(square, outline.route.mirrors[square]) for square in progress.given))
        proof = progress.best_proof()
        reason = _proved(outline, progress, proof) if proof else []
        if proof and _words(reason) <= _MOST_WORDS:
            progress.give_by(proof)
        else:
            reason = leads.reason()
            progress.give(view.square(reason[-1].placed[0][:2]))
        leads.note(reason)
        yield Hint(reason[-1].placed[0], tuple(replace(step, given=given) for step in reason))


def _proved(outline: Outline, progress: Progress, proof: Proof) -> list[Step]:
    """Return the steps of a proof. If there is room, a first hint opens with what misleads a player on this board."""
    steps, view = progress.steps_of(proof), outline.reasoning.view
    if progress.given or len(steps) > _MOST_AFTER_AN_OPENING:
        return steps
    if progress.known.is_odd:
        opening = [fact_step(view, progress.known.copy(), Fact(Kind.SHARED, ()), "share")]
    else:
        opening = sketch_steps.tempting_steps(outline, besides=steps[-1].placed[0])
    return [*opening, *steps] if _words([*opening, *steps]) <= _MOST_WORDS else steps


def _words(steps: list[Step]) -> int:
    return sum(len(step.text.split()) for step in steps)
