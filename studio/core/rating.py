"""How hard a board is, and why."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from math import fsum
from typing import Any, NamedTuple, TypeVar

from studio.core.board import Answer, Board, Piece
from studio.core.errors import Refused
from studio.core.geometry import Cell, Port
from studio.core.scene import Ray
from studio.core.shown import Shown
from studio.core.verdict import Solution, Verdict
from studio.core.watch import Watch

T = TypeVar("T")
Weights = Mapping[str, float]
Run = tuple[Cell, Cell]  # a straight run of cells, by its first and its last
Letter = tuple[float, float, str]  # a point, as in a ray, and the letter to write there
GUESSES = ("trial", "deep")  # the rungs whose steps give no reason that a player can check


@dataclass(frozen=True)
class Case:
    """A try that a player would make, and why it fails."""

    pieces: Answer  # the pieces of the try that are not in the answer
    path: tuple[Cell, ...]  # the cells that its beam crosses, in order
    text: str
    cells: tuple[Cell, ...] = ()  # what it fails on, such as a wall or the dark gems
    rays: tuple[Ray, ...] = ()  # its beams, from where they start to where they fail
    attempt: Answer = ()  # every piece of the try, right or wrong
    fault: str = ""  # the game's word for how it fails, such as "wall"
    ports: tuple[Port, ...] = ()  # the lasers, sockets or clues that the text points at
    beside: tuple[Ray, ...] = ()  # proved beams that the try runs into

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Step:
    """One deduction, with its evidence."""

    text: str
    rung: str  # a key of `Model.rungs`
    cells: tuple[Cell, ...]  # those that the sentence concerns
    placed: Answer = ()  # pieces that this step proves
    cleared: tuple[Cell, ...] = ()  # cells that this step proves to hold no piece
    cases: tuple[Case, ...] = ()  # the most tempting first
    rays: tuple[Ray, ...] = ()  # all that is proved of the beams after this step, or the beams of its sketch
    effort: float = 0.0  # the step that takes most is the board's crux
    lines: tuple[Run, ...] = ()  # straight runs of cells to shade
    possible_lines: tuple[Run, ...] = ()  # runs that light may or may not take, shaded more faintly
    letters: tuple[Letter, ...] = ()  # the names by which the text counts those lines
    sketch: Answer = ()  # the pieces of a route that the step only proposes
    tried_rays: tuple[Ray, ...] = ()  # light that the step only proposes or rules out, with no pieces
    ports: tuple[Port, ...] = ()  # the lasers, sockets or clues that the text points at
    given: Answer = ()  # in a hint, the pieces that the step takes as known although no step of it placed them
    # What else a player could deduce in place of this step. A game may work it out only when it is read.
    others: Sequence["Step"] = field(default=(), repr=False, compare=False)
    stuck: bool = False  # it proves nothing, and its cells are where a player sticks on an unfinished board

    def __str__(self) -> str:
        return self.text


class Hint(NamedTuple):
    """A piece of the answer, with the steps that explain it to a player who has read no other step."""

    piece: Piece
    reason: tuple[Step, ...]


class LazySequence(Sequence[T]):
    """A sequence that is worked out when first read, since a generator rates far more boards than anyone reads."""

    def __init__(self, make: Callable[[], Iterable[T]]) -> None:
        self._make = make

    @cached_property
    def _items(self) -> tuple[T, ...]:
        return tuple(self._make())

    def __getitem__(self, index: Any) -> Any:
        return self._items[index]

    def __len__(self) -> int:
        return len(self._items)

    def __eq__(self, other: object) -> bool:
        return self._items == other

    def __repr__(self) -> str:
        return repr(self._items)

    def __reduce__(self) -> tuple[type, tuple[object]]:
        """Pickle the sequence, and keep it lazy if it is made by a partial function, which can be pickled too."""
        if isinstance(self._make, partial) and "_items" not in vars(self):
            return LazySequence, (self._make,)
        return tuple, (self._items,)


class Motif(NamedTuple):
    """An idea that an answer turns on."""

    label: str
    text: str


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
    motifs: Mapping[str, Motif] = field(default_factory=dict)
    # The few metrics that a designer can be told in a sentence, each with a short label. Menus offer only these.
    measures: Mapping[str, str] = field(default_factory=dict)
    followers: tuple[str, ...] = ()  # the rungs that build on an earlier step, and so never open a board

    @property
    def openings(self) -> list[str]:
        """The rungs that can be the first step of a fair board."""
        return [rung for rung in self.rungs if rung not in (*self.followers, *GUESSES)]

    @property
    def menu(self) -> dict[str, str]:
        """The metrics that a menu offers beside the score, each with its label."""
        return {"interest": "Interest", **self.measures}

    def score(self, metrics: Mapping[str, float], weights: Weights | None = None) -> float:
        return fsum(weight * metrics[name] for name, weight in (weights or self.weights).items())

    def main_reasons(self, metrics: Mapping[str, float], weights: Weights | None = None) -> list[str]:
        """Return the three things that add most to the score."""
        shares = {name: weight * metrics[name] for name, weight in (weights or self.weights).items()}
        largest = sorted(shares, key=shares.__getitem__, reverse=True)[:3]
        return [self.reasons[name].format(**metrics) for name in largest if shares[name] > 0]


@dataclass(frozen=True)
class Rating(Shown):
    score: float  # with the model's own weights
    steps: Sequence[Step] = field(repr=False)
    metrics: Mapping[str, float] = field(repr=False)  # whole-number metrics are ints
    answer: Answer
    motifs: frozenset[str] = frozenset()  # keys of `Model.motifs`
    board: Board | None = field(default=None, repr=False, compare=False)  # to draw the steps on, in a notebook
    # Every piece of the answer once, the most helpful first.
    hints: Sequence[Hint] = field(default=(), repr=False, compare=False)

    @property
    def fair(self) -> bool:
        return not self.metrics.get("guesses")

    @property
    def interest(self) -> float:
        """A model's estimate, from 0 to 10, of how much a player will enjoy the reasoning."""
        return self.metrics.get("interest", 0.0)

    @property
    def opening(self) -> Step | None:
        """The first step, which is the player's way in. It is None in a game that gives no reasoning."""
        return self.steps[0] if self.steps else None

    @property
    def crux(self) -> Step | None:
        """The step that takes most effort, and the earliest of those that tie."""
        return max(self.steps, key=lambda step: step.effort, default=None)


def answer_to_rate(solution: Solution, watch: Watch) -> Answer:
    watch.check()  # a cancelled proof is no verdict on the board
    if solution.verdict is not Verdict.UNIQUE:
        raise Refused(f'Only a unique board can be rated, and the verdict on this one is "{solution.verdict}".')
    return solution.answers[0]
