"""Paint out the rivals of one chosen answer."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from random import Random

from studio.core.board import EMPTY, Answer
from studio.core.geometry import Cell
from studio.core.verdict import Verdict
from studio.games.beamzag.beams import Lighting, trace
from studio.games.beamzag.board import GEM, WALL, BeamzagBoard
from studio.games.beamzag.solver.packed import PackedBoard, Spared
from studio.games.beamzag.solver.prover import Prover

Edit = tuple[Cell, str]

_RIVALS = 60  # looked at together, to tell a sweeping edit from a slight one
_SURVEY_TIMES = 4
_EVEN = {GEM: 1.0, WALL: 1.0}


class RivalRemover:
    """Finds sets of gems and walls that leave `answer` alone on `packed`, where it must win already.

    The tray becomes the answer's length. Each call of `without_rivals` leans away from the edits of those before it.
    """

    def __init__(
        self,
        packed: PackedBoard,
        answer: Answer,
        route: set[Cell],
        locked: frozenset[Cell],
        random: Random | None = None,
    ) -> None:
        self.packed, self.answer = packed._replace(tray=len(answer)), answer
        taken = locked | {piece[:2] for piece in answer}
        # Every edit that spares the answer.
        self.edits = [(cell, GEM if cell in route else WALL) for cell in packed.holding(EMPTY) if cell not in taken]
        self._used: Counter[Edit] = Counter()
        self._random = random or Random(0)

    @property
    def fullest(self) -> PackedBoard:
        """If this is not unique, nothing is."""
        return painted(self.packed, self.edits)

    def without_rivals(self, prover: Prover, most: int, leaning: Mapping[str, float] = _EVEN) -> PackedBoard | None:
        """The board with at most `most` edits that make it unique, less any found idle. None if there are none."""
        weights = {
            edit: leaning[edit[1]] * self._random.uniform(0.9, 1.1) / (1 + self._used[edit]) for edit in self.edits
        }
        packed, added = self.packed, list[Cell]()
        while (finds := prover.survey(packed, _RIVALS, _SURVEY_TIMES)).verdict is not Verdict.UNIQUE:
            spared = Spared(packed, finds.grids)
            # An edit is worth more the closer it comes to leaving one answer.
            worth = {
                edit: weight * (finds.found - left) / (left + 1)
                for edit, weight in weights.items()
                if (left := spared.by(*edit)[0]) < finds.found
            }
            if finds.verdict is Verdict.UNKNOWN and not prover.spent:
                worth = weights  # no rival is in sight, and any clue shortens the proof
            if not worth or len(added) == most:
                return None
            best = max(worth, key=worth.__getitem__)
            del weights[best]
            self._used[best] += 1
            packed = packed.painted(*best)
            added.append(best[0])
        return stripped(packed, added[:-1], prover)


def painted(packed: PackedBoard, edits: Iterable[Edit]) -> PackedBoard:
    for edit in edits:
        packed = packed.painted(*edit)
    return packed


def lifted(packed: PackedBoard, cells: Iterable[Cell]) -> PackedBoard:
    return painted(packed, ((cell, EMPTY) for cell in cells))


def stripped(packed: PackedBoard, cells: Iterable[Cell], prover: Prover) -> PackedBoard:
    """A unique board without those of `cells` that it can do without, tried in turn."""
    for cell in cells:
        if prover.unique(lighter := packed.painted(cell, EMPTY)):
            packed = lighter
    return packed


def laid_route(board: BeamzagBoard) -> Lighting:
    """Where the intended mirrors would send the beams if no wall stood in the way."""
    return trace(replace(board, grid=tuple(row.replace(WALL, EMPTY) for row in board.grid)))


def obstacles(board: BeamzagBoard, route: set[Cell]) -> list[Cell]:
    """The clues that keep a route from winning: walls on it, and gems off it."""
    return [cell for cell in board.holding(GEM + WALL) if (cell in route) == (board[cell] == WALL)]
