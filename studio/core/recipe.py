"""What a weekday asks of a board."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from studio.core.board import Board, check_size
from studio.core.errors import InputError, Refused
from studio.core.geometry import Size
from studio.core.rating import Model, Weights
from studio.core.symmetry import PATTERNS
from studio.core.words import did_you_mean

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


class TooSmall(Refused):
    """A recipe has no room for the motif or deduction that was asked for."""


class Band(NamedTuple):
    """A range of scores, ends included."""

    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.low:g} to {self.high:g}"

    def rescaled(self, old: "Band", new: "Band") -> "Band":
        """Return this band, shifted and stretched in the way that turns `old` into `new`, to one decimal."""
        stretch = (new.high - new.low) / (old.high - old.low) if old.high > old.low else 1.0
        return Band(*(round(max(new.low + (end - old.low) * stretch, 0.0), 1) for end in self))

    def holds(self, score: float) -> bool:
        return self.low <= score <= self.high

    def side(self, score: float) -> str:
        return "below" if score < self.low else "above" if score > self.high else "within"


ANY_SCORE = Band(-inf, inf)


class Option(NamedTuple):
    """A whole number that a recipe or an order can set. From 0 to 1 it is a switch."""

    name: str
    label: str
    low: int
    high: int


@dataclass(frozen=True)
class Recipe:
    """A row of the weekday table."""

    size: Size
    options: Mapping[str, int]  # a value for each of `Game.options`
    band: Band
    guessing: bool = False  # whether a generated board may need a guess


@dataclass(frozen=True)
class Order:
    """A request to the generator. The same order gives the same board."""

    recipe: Recipe
    seed: str
    wishes: Mapping[str, int] = field(default_factory=dict)  # values for some of `Game.wishes`
    rung: str | None = None  # a deduction that the board must depend on
    weights: Weights | None = None
    # Given a candidate with its answer laid, a phrase for why it will not do, or None if it will.
    objection: Callable[[Board], str | None] | None = None
    motif: str | None = None  # one that the board must depend on
    symmetry: str | None = None  # a key of `PATTERNS`
    symmetric_gems: bool = False
    keep: Board | None = None  # its size and what is painted on it stay
    like: Board | None = None  # the new board is a mutation of this one
    variant: int | None = None  # where a recipe has few kinds of board, successive variants aim for each kind in turn
    score_only: bool = False  # nobody will read the rating, so it may lack its motifs and interest

    def check(self, model: Model, options: Sequence[Option], wishes: Sequence[Option] = ()) -> None:
        """Refuse unknown names, values past their limits, and an empty band."""
        check_size(self.recipe.size)
        if self.rung is not None and self.rung not in model.rungs:
            raise InputError(f'"{self.rung:.40}" is not a deduction. {did_you_mean(self.rung, model.rungs)}')
        for name, what, names in ((self.motif, "motif", model.motifs), (self.symmetry, "symmetry", PATTERNS)):
            if name is not None and name not in names:
                raise InputError(f'"{name!s:.40}" is not a {what}. {did_you_mean(str(name), names)}')
        if self.symmetry == "diagonal" and self.recipe.size[0] != self.recipe.size[1]:
            raise Refused("Diagonal symmetry needs a square grid.")
        for known, values in ((options, self.recipe.options), (wishes, self.wishes)):
            limits = {option.name: option for option in known}
            for name, value in values.items():
                if name not in limits:
                    advice = f" {did_you_mean(name, limits)}" if limits else ""
                    raise InputError(f'"{name:.40}" cannot be set in this game.{advice}')
                if not limits[name].low <= value <= limits[name].high:
                    raise InputError(f"{name} is {value}; the limit is {limits[name].low} to {limits[name].high}")
        if not self.recipe.band.low <= self.recipe.band.high:
            raise Refused(f"The band of {self.recipe.band} is empty.")
