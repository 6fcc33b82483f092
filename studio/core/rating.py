"""How hard a board is, and why."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import fsum

from studio.core.board import Answer
from studio.core.errors import Refused
from studio.core.geometry import Cell
from studio.core.verdict import Solution, Verdict
from studio.core.watch import Watch

Weights = Mapping[str, float]


@dataclass(frozen=True)
class Step:
    """One deduction, as a sentence."""

    text: str
    rung: str  # a key of `Model.rungs`
    cells: tuple[Cell, ...]  # those that the sentence concerns
    placed: Answer = ()  # pieces that this step proves
    cleared: tuple[Cell, ...] = ()  # cells that this step proves to hold no piece

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Model:
    """A game's difficulty model. The score is a weighted sum of some of its metrics."""

    version: int  # raise it whenever a metric changes: caches and fits are keyed by it
    rungs: Mapping[str, str]  # name to a short label, easiest first
    # Name to a one-line definition. Includes `hardest_rung` (from 1) and `steps_<rung>` for each rung.
    metrics: Mapping[str, str]
    weights: Weights  # only metrics that turning and flipping leave alone
    reasons: Mapping[str, str]  # for each weighted metric, a phrase that tells a designer what it means
    baseline: tuple[str, ...]  # the metrics that give size and piece count alone

    def score(self, metrics: Mapping[str, float], weights: Weights | None = None) -> float:
        return fsum(weight * metrics[name] for name, weight in (weights or self.weights).items())

    def main_reasons(self, metrics: Mapping[str, float], weights: Weights | None = None) -> list[str]:
        """The three things that add most to the score."""
        shares = {name: weight * metrics[name] for name, weight in (weights or self.weights).items()}
        largest = sorted(shares, key=shares.__getitem__, reverse=True)[:3]
        return [self.reasons[name].format(**metrics) for name in largest if shares[name] > 0]


@dataclass(frozen=True)
class Rating:
    score: float  # with the model's own weights
    steps: Sequence[Step]
    metrics: Mapping[str, float]  # whole-number metrics are ints
    answer: Answer


def answer_to_rate(solution: Solution, watch: Watch) -> Answer:
    watch.check()  # a cancelled proof is no verdict on the board
    if solution.verdict is not Verdict.UNIQUE:
        raise Refused(f'Only a unique board can be rated, and the verdict on this one is "{solution.verdict}".')
    return solution.answers[0]
