"""A day of a live game in a few figures, and how parts of a day add up."""

import datetime as dt
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from studio.core.board import Board
from studio.core.errors import InputError
from studio.core.fields import table, whole_number
from studio.files.dates import read_date
from studio.workspace.state import State

MOST_PLAYERS = 10**10
RATES = ("solve_rate", "flawless_rate", "hint_rate")
FIGURES = (*RATES, "median_seconds", "hints")


@dataclass(frozen=True)
class DayTotals:
    """One day's players and figures. A figure that the source does not give is None."""

    date: dt.date
    players: int
    solve_rate: float | None = None
    flawless_rate: float | None = None
    hint_rate: float | None = None  # the share of players who took a hint
    median_seconds: float | None = None
    hints: float | None = None  # a player, on average
    board: Board | None = field(default=None, compare=False)  # None if the workspace had none on that date
    revision: int = field(default=0, compare=False)  # higher for a later import
    # For a part of the day's players, such as those of one platform: each heading with a digest of its label.
    segment: tuple[tuple[str, str], ...] = ()

    def __post_init__(self) -> None:
        if not 1 <= self.players <= MOST_PLAYERS:
            raise InputError(f"players is {self.players:,}; the limit is 1 to {MOST_PLAYERS:,}")
        for name, value in self.figures.items():
            if name in RATES and not 0 <= value <= 1:
                raise InputError(f"the {name.replace('_', ' ')} is {value:.0%}; the limit is 0 to 100%")
            if not 0 <= value < math.inf:
                raise InputError(f"{name} is {value:g}; it must be at least 0")

    @property
    def figures(self) -> dict[str, float]:
        return {name: value for name in FIGURES if (value := getattr(self, name)) is not None}

    @property
    def solvers(self) -> float:
        return self.players * (1 if self.solve_rate is None else self.solve_rate)

    def write(self) -> dict[str, object]:
        board = self.board.fingerprint if self.board else None
        values = {"date": self.date, "board": board, "players": self.players, **self.figures, "revision": self.revision}
        return values | ({"segment": dict(self.segment)} if self.segment else {})

    @property
    def split_by(self) -> tuple[str, ...]:
        return tuple(heading for heading, _ in self.segment)

    def completed(self, others: Sequence["DayTotals"]) -> "DayTotals":
        """Return these totals, with each missing figure and a missing board taken from the first other that has it."""
        figures: dict[str, Any] = {
            name: value for each in (*others[::-1], self) for name, value in each.figures.items()
        }
        return replace(self, board=next((each.board for each in (self, *others) if each.board), None), **figures)

    @classmethod
    def read(cls, typed: object, boards: Mapping[str, Board]) -> "DayTotals":
        values = table(typed, "", ("date", "board", "players", *FIGURES, "revision", "segment"), ("date", "players"))
        try:
            rate, flawless, hinted, median, hints = (
                float(str(values[name])) if name in values else None for name in FIGURES
            )
        except ValueError:
            raise InputError("one of its figures is not a number") from None
        date, players = read_date(values["date"], "date"), whole_number(values["players"], "players")
        board, revision = boards.get(str(values.get("board"))), whole_number(values.get("revision", 0), "revision")
        if not isinstance(labels := values.get("segment", {}), dict):
            raise InputError("segment: expected headings with their labels")
        segment = tuple(sorted((heading, str(label)) for heading, label in labels.items()))
        return cls(date, players, rate, flawless, hinted, median, hints, board, revision, segment)


def with_boards(state: State, totals: Sequence[DayTotals]) -> list[DayTotals]:
    """Return the totals, giving those that were imported before their board the one that is on their date now."""
    found = {date: entries[0].board for date, entries in state.calendar.items() if len(entries) == 1}
    return [day if day.board else replace(day, board=found.get(day.date)) for day in totals]


def added_up(parts: Sequence[DayTotals]) -> DayTotals:
    """Add up a day's parts, such as a row for each platform. Medians do not add, so theirs is an estimate."""
    if len(parts) == 1:
        return replace(parts[0], segment=())

    def mean(name: str) -> float | None:
        given = [(part.figures[name], part.players) for part in parts if name in part.figures]
        return sum(value * weight for value, weight in given) / sum(weight for _, weight in given) if given else None

    timed = [(math.log(part.median_seconds), part.solvers or 1) for part in parts if part.median_seconds]
    median = math.exp(sum(level * n for level, n in timed) / sum(n for _, n in timed)) if timed else None
    rate, flawless, hinted = map(mean, RATES)
    whole = DayTotals(parts[0].date, sum(part.players for part in parts), rate, flawless, hinted, median, mean("hints"))
    return replace(whole, board=parts[0].board, revision=max(part.revision for part in parts))
