"""Unique layouts to order: scatter a random stock, then move pieces until the layout is unique and in the band."""

from dataclasses import dataclass, field
from math import inf
from random import Random

from studio.core.board import EMPTY
from studio.core.errors import Refused
from studio.core.rating import Rating
from studio.core.recipe import Order
from studio.core.verdict import Verdict
from studio.core.watch import Watch
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.difficulty.model import MODEL
from studio.games.reflection.difficulty.rating import Appraisal
from studio.games.reflection.generator.layouts import Candidate, LayoutJudge, swapped
from studio.games.reflection.generator.stock import check_room, random_layout
from studio.games.reflection.pieces import PIECES
from studio.games.reflection.week import OPTIONS

# In the work of a `LayoutJudge`, up to 8×8. It goes on for longer if none is unique yet, or one is near the band.
_BUDGET, _PERSISTENCE = 3000, 4
_NEAR = 0.1  # of its score
_FRESH_TRIES = 4  # unique layouts drawn afresh before any is reworked, for the sake of variety
_STALL = 25  # moves without progress, up to 10×10, after which the stock is drawn again


def generate(order: Order, watch: Watch | None = None) -> tuple[ReflectionBoard, Rating]:
    order.check(MODEL, OPTIONS)
    check_room(order.recipe)
    return _LayoutSearch(order, LayoutJudge(watch or Watch()), Random(order.seed)).run()


@dataclass
class _LayoutSearch:
    order: Order
    judge: LayoutJudge
    random: Random
    near: bool = False
    scores: list[float] = field(default_factory=list)  # of the unique layouts so far
    with_rung: bool = False  # whether any of those needed the deduction asked for
    objection: str = ""

    def run(self) -> tuple[ReflectionBoard, Rating]:
        judge, (height, width) = self.judge, self.order.recipe.size
        budget = _BUDGET * max(1, height * width / 64) ** 1.5
        best: Candidate | None = None
        least, stalled = inf, 0
        while judge.spent < budget * (_PERSISTENCE if self.near or not self.scores else 1):
            judge.watch.report(f"Generating a board: {len(self.scores):,} rated")
            trial, miss = judge.trial(self._moved(best) if best else random_layout(self.order.recipe, self.random)), inf
            if unique := trial.verdict is Verdict.UNIQUE:
                appraisal = judge.appraisal(trial.board)
                if not (miss := self._miss(trial.board, appraisal)):
                    return trial.board, appraisal.rating()
            new, old = (miss, judge.faults(trial)), (least, judge.faults(best or trial))
            stalled = 0 if new < old else stalled + 1
            if new <= old:
                best, least = trial, miss
            if stalled > _STALL * max(1, height * width / 100) ** 2 or (unique and len(self.scores) < _FRESH_TRIES):
                best, least, stalled = None, inf, 0
        raise Refused(self._refusal())

    def _moved(self, trial: Candidate) -> ReflectionBoard:
        """A piece that spoils the layout, or else any piece, changes places with any cell."""
        pieces = trial.board.holding(PIECES)
        piece = self.random.choice([cell for cell in pieces if cell in trial.culprits] or pieces)
        return swapped(trial.board, piece, self.random.choice(trial.board.holding(EMPTY + PIECES)))

    def _miss(self, board: ReflectionBoard, appraisal: Appraisal) -> float:
        """How far a unique layout is from the order, and 0 if it will do."""
        order, (low, high) = self.order, self.order.recipe.band
        self.scores.append(score := MODEL.score(appraisal.metrics, order.weights))
        gap = max(low - score, score - high, 0)
        if order.rung and not appraisal.metrics[f"steps_{order.rung}"]:
            # The rare deductions are the hard ones, so a harder layout is nearer to needing them.
            return gap + 1000 + 1 / (1 + appraisal.metrics["scarcity"])
        self.with_rung = True
        self.near |= 0 < gap <= _NEAR * abs(score)
        if not gap and order.objection and (objection := order.objection(board)):
            self.objection = objection
            return inf
        return gap

    def _refusal(self) -> str:
        (height, width), (low, high) = self.order.recipe.size, self.order.recipe.band
        kind = f"{height}×{width} layout of {self.order.recipe.options['pieces']}"
        if not self.scores:
            return f"No unique {kind} was found. Use fewer pieces or a larger grid."
        if self.objection:
            return f"No new {kind} was found in the band: {self.objection}."
        if not self.with_rung:
            return f'No {kind} was found that needs the deduction "{self.order.rung}".'
        needing = f' and needs the deduction "{self.order.rung}"' if self.order.rung else ""
        return (
            f"No {kind} was found that scores from {low:.1f} to {high:.1f}{needing}. "
            f"Those found score from {min(self.scores):.1f} to {max(self.scores):.1f}."
        )
