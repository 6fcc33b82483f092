"""The values that the calls return, where a plain tuple or list could not show itself in a cell."""

from dataclasses import dataclass, field
from typing import NamedTuple

from studio.core.board import Board
from studio.core.game import Change
from studio.core.geometry import Cell
from studio.core.rating import Step
from studio.core.shown import Shown
from studio.core.verdict import Solution


class ShownSolution(Solution, Shown):
    """A solution that remembers its board, to draw the answers on."""

    board: Board


class Steps(list[Step], Shown):
    """Steps of reasoning that remember their board, to be drawn on it."""

    board: Board


class Offers(list[Change], Shown):
    """Changes to a board, best first."""


class TracedBeam(NamedTuple):
    start: str  # a port, such as "left 2"
    end: str | None  # None if it is stopped
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Trace(Shown):
    board: Board = field(repr=False)
    beams: tuple[TracedBeam, ...]
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, repr=False)
class Gallery(Shown):
    boards: tuple[tuple[Board, str], ...]  # each with its caption
    answers: bool
    left_out: bool  # there were more

    def __repr__(self) -> str:
        return f"<Gallery of {len(self.boards)}>"
