"""Harder and easier: unique boards a few cells from a unique board, ranked by score.

It climbs. Each round rates a sample of the neighbours of the best fair board so far, and the tray never changes.
"""

from collections.abc import Iterator
from itertools import islice
from random import Random

from studio.core.board import EMPTY, Answer
from studio.core.errors import Refused
from studio.core.game import Change, Request
from studio.games.beamzag.assistant.changes import MOST_OFFERS, change, differing, respects_locks, unique_answer
from studio.games.beamzag.assistant.rivals import KeptAnswer
from studio.games.beamzag.board import GEM, LARGEST_TRAY, WALL, BeamzagBoard
from studio.games.beamzag.difficulty.model import MODEL
from studio.games.beamzag.difficulty.rating import Appraisal
from studio.games.beamzag.generator.drafts import Drafter
from studio.games.beamzag.solver.packed import PackedBoard
from studio.games.beamzag.solver.prover import Prover

_ALLOWANCE, _EACH = 60_000_000, 3_000_000  # steps in all, and for one search
# Up to a tray of this size: so many rounds, each of so many ratings. Large boards are slow to rate.
_PLANS = ((6, 4, 40), (9, 2, 12), (13, 1, 10), (LARGEST_TRAY, 1, 5))
_RIVALS_SEEN, _RIVALS_KEPT = 12, 3  # most of the score is in the route, so the other routes matter most
_NEARBY = 4  # changed cells
_NOTICEABLE = 0.5  # less than one failed try, and more than a longer walk

Variant = tuple[PackedBoard, Answer]


def variants(board: BeamzagBoard, request: Request, harder: bool) -> list[Change]:
    start, sign = PackedBoard.of(board), 1 if harder else -1
    best = origin = start, unique_answer(start, Prover(request.watch))
    prover, random = Prover(request.watch, _ALLOWANCE, _EACH), Random(board.fingerprint)
    rounds, ratings = next(plan for tray, *plan in _PLANS if board.tray <= tray)

    fair: dict[Variant, bool] = {}

    def height(variant: Variant) -> float:
        appraisal = Appraisal(variant[0].board(board, variant[1]), request.watch.muted())
        rating = appraisal.weighable(request.weights)
        fair[variant] = rating.fair
        return sign * MODEL.score(rating.metrics, request.weights)

    heights = {origin: height(origin)}

    def worth_rating(variant: Variant) -> bool:
        return (
            variant not in heights
            and len(differing(start, variant[0])) <= _NEARBY
            and (bool(variant[0].holding(GEM)) or not start.holding(GEM))
            and respects_locks(board, request.locked, variant[1])
        )

    for _ in range(rounds):
        for variant in islice(filter(worth_rating, _neighbours(board, best, request, prover, random, harder)), ratings):
            request.watch.report("Rating nearby boards", len(heights) / (rounds * ratings + 1))
            heights[variant] = height(variant)
        best = max(heights, key=lambda variant: (fair[variant], heights[variant]))
    moved = {variant: value for variant, value in heights.items() if value >= heights[origin] + _NOTICEABLE}
    if not moved:
        raise Refused(
            f"No board within {_NEARBY} cells of this one was found to be {'harder' if harder else 'easier'}."
        )
    first, rest = (_ranked(start, {v: moved[v] for v in moved if fair[v] == wanted}) for wanted in (True, False))
    return [change(board, *variant) for variant in (first + rest)[:MOST_OFFERS]]


def _ranked(start: PackedBoard, heights: dict[Variant, float]) -> list[Variant]:
    """Rank variants by how far they move the score.

    The best of each size is kept, and any that adds to a smaller one for no gain is dropped.
    """
    cells = {variant: set(differing(start, variant[0])) for variant in heights}
    ranked = [
        variant
        for variant in sorted(heights, key=lambda variant: -heights[variant])
        if not any(cells[other] < cells[variant] and heights[other] > heights[variant] - _NOTICEABLE for other in cells)
    ]
    best_of_size = set({len(cells[variant]): variant for variant in reversed(ranked)}.values())
    chosen = sorted(ranked, key=lambda variant: variant not in best_of_size)[:MOST_OFFERS]
    return [variant for variant in ranked if variant in chosen]


def _neighbours(
    board: BeamzagBoard, variant: Variant, request: Request, prover: Prover, random: Random, harder: bool
) -> Iterator[Variant]:
    """Yield variants that lift a clue and mend what that breaks. For an easier board, also try adding a clue."""
    packed, answer = variant
    edits, drafter = KeptAnswer(board, packed, answer, request.locked).edits, Drafter(random, request.watch.muted())
    additions = ((packed.painted(*edit), answer) for edit in random.sample(edits, len(edits)))
    clues = [cell for cell in packed.holding(GEM + WALL) if cell not in request.locked]
    for cell in random.sample(clues, len(clues)) * 2:
        lighter = packed.painted(cell, EMPTY)
        finds = prover.full_answers(lighter, _RIVALS_SEEN, _EACH)
        for target in [answer, *random.sample(finds.answers, min(finds.found, _RIVALS_KEPT))]:
            if mended := KeptAnswer(board, lighter, target, request.locked | {cell}).alone(drafter, prover, 2):
                yield mended, target
        if not harder:
            yield from islice(additions, 2)
    yield from additions
