"""Spare a draft's player a guess, with clues that its uniqueness does not need."""

import numpy as np

from studio.games.beamzag.board import BeamzagBoard
from studio.games.beamzag.difficulty.rating import fair_reasoning
from studio.games.beamzag.difficulty.reasoning import Reasoning
from studio.games.beamzag.generator.clues import Style
from studio.games.beamzag.generator.drafts import Draft, Drafter
from studio.games.beamzag.solver.squares import EMPTY

_COST = 900  # in steps of the search, for each of `scale`


def scale(board: BeamzagBoard) -> int:
    """How the time to reason through a board was measured to grow."""
    return (board.tray + 2 * len(board.beams)) ** 2


def made_fair(drafter: Drafter, draft: Draft, style: Style, most: int) -> tuple[BeamzagBoard, Reasoning] | None:
    """The fair board and its reasoning. It tries up to `most` more clues, and lifts those that did not help."""

    def judged() -> tuple[BeamzagBoard, Reasoning] | None:
        drafter.spent += _COST * scale(board := draft.board())
        reasoning = fair_reasoning(board, drafter.watch.muted())
        return None if reasoning is None else (board, reasoning)

    grid, added = draft.painting.puzzle.grid, list[tuple[int, ...]]()
    while not (fair := judged()):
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
        if lighter := judged():
            fair = lighter
        else:
            grid[squares] = glyphs
    return fair
