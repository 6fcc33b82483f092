"""What a weekday asks of a board."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from studio.core.board import Board
from studio.core.geometry import Size
from studio.core.rating import Weights

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


class Band(NamedTuple):
    """A range of scores, ends included."""

    low: float
    high: float

    def holds(self, score: float) -> bool:
        return self.low <= score <= self.high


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


@dataclass(frozen=True)
class Order:
    """A request to the generator. The same order gives the same board."""

    recipe: Recipe
    seed: str
    wishes: Mapping[str, int] = field(default_factory=dict)  # values for some of `Game.wishes`
    rung: str | None = None  # a deduction that the board must need
    weights: Weights | None = None
    # Given a candidate with its answer laid, a phrase for why it will not do, or None if it will.
    objection: Callable[[Board], str | None] | None = None
