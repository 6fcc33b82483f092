"""Spare a draft's player a guess, with clues that its uniqueness does not need."""

import numpy as np

from studio.games.beamzag.difficulty.rating import Appraisal
from studio.games.beamzag.generator.clues import Style
from studio.games.beamzag.generator.drafts import Draft, Drafter
from studio.games.beamzag.solver.squares import EMPTY

_COST = 25_000  # of the facts and the Python round the sketches, in steps of the search


def appraised(drafter: Drafter, draft: Draft) -> Appraisal:
    appraisal = Appraisal(draft.board(), drafter.watch.muted())
    drafter.spent += _COST + appraisal.reasoning.steps
    return appraisal


def made_fair(drafter: Drafter, draft: Draft, style: Style, most: int) -> Appraisal | None:
    """Return the draft's board once it is fair. It tries up to `most` more clues, and lifts those that did not help."""
    grid, added = draft.painting.puzzle.grid, list[tuple[int, ...]]()
    while (fair := appraised(drafter, draft)).reasoning.guesses:
        before = grid.copy()
        # Larger steps as it goes on, since a large board can take dozens.
        count = min(1 + len(added) // 3, most - len(added))
        if not any([drafter.add_idle(draft, style) for _ in range(count)]):  # noqa: C419 - each must be painted
            return None
        changed = np.flatnonzero(grid != before).tolist()
        partners = draft.painting.partners
        added += {tuple(sorted({square, int(partners[square])} & set(changed))) for square in changed}
    for squares in map(list, sorted(added) if len(added) > 1 else ()):
        glyphs, grid[squares] = grid[squares], EMPTY
        if not (lighter := appraised(drafter, draft)).reasoning.guesses:
            fair = lighter
        else:
            grid[squares] = glyphs
    return fair
