"""Choose each hint's mirror, and the shortest reason that a player can check.

When a hint is given, the mirrors of the hints before it are on the board, so each reason starts from them. A reason
is a proof by facts wherever there is a short one. Otherwise it is a lead: a try that fails, and the idea that mends it.
"""

from collections.abc import Iterator
from dataclasses import replace

from studio.core.rating import Hint, Step
from studio.games.beamzag.difficulty import pictures, sketch_steps
from studio.games.beamzag.difficulty.leads import Leads
from studio.games.beamzag.difficulty.outline import Outline
from studio.games.beamzag.difficulty.progress import MOST_WORDS, Progress, words_of
from studio.games.beamzag.difficulty.proofs import Proof

_MOST_AFTER_AN_OPENING = 4  # steps


def hints(outline: Outline) -> Iterator[Hint]:
    """Yield a hint for each mirror, the one that unlocks most first."""
    progress = Progress(outline.reasoning, outline.route)
    leads, view = Leads(outline, progress), outline.reasoning.view
    for _ in outline.route.mirrors:
        given = tuple(sorted(view.piece(square, outline.route.mirrors[square]) for square in progress.given))
        if proof := progress.best_proof():
            reason = _proved(outline, progress, proof)
            progress.give_by(proof)
        else:
            reason = leads.reason()
            progress.give(view.square(reason[-1].placed[0][:2]))
        leads.note(reason)
        yield Hint(reason[-1].placed[0], tuple(replace(step, given=given) for step in reason))


def _proved(outline: Outline, progress: Progress, proof: Proof) -> list[Step]:
    """Return the steps of a proof. If there is room, a first hint opens with the tempting route that fails."""
    steps = progress.steps_of(proof)
    if len(progress.given) + 1 == len(outline.route.mirrors):
        steps[-1] = replace(steps[-1], rays=pictures.whole_light(outline.reasoning.view, outline.route))
    if progress.given or len(steps) > _MOST_AFTER_AN_OPENING:
        return steps
    opened = [*sketch_steps.tempting_steps(outline, besides=steps[-1].placed[0]), *steps]
    return opened if words_of(opened) <= MOST_WORDS else steps
