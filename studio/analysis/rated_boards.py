"""A workspace as a tidy table: a row for each board file."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import pandas as pd

from studio.core.errors import InputError
from studio.core.game import AnyGame
from studio.core.recipe import WEEKDAYS
from studio.core.verdict import Verdict
from studio.core.watch import Watch
from studio.files.dates import read_date
from studio.games import GAMES
from studio.workspace.entry import Entry, Status
from studio.workspace.facts import Facts, facts_of
from studio.workspace.rules import verdict_sentence
from studio.workspace.settings import Settings
from studio.workspace.state import State
from studio.workspace.workspace import Day, Workspace

WEEKDAY = pd.CategoricalDtype(list(WEEKDAYS), ordered=True)
DATE = "datetime64[s]"  # nanoseconds would end in the year 2262

_COLUMNS: dict[str, str | pd.CategoricalDtype] = {
    "date": DATE,
    "weekday": WEEKDAY,
    "title": "string",
    "author": "string",
    "status": pd.CategoricalDtype([status.value for status in Status]),
    "verdict": pd.CategoricalDtype([verdict.value for verdict in Verdict]),
    "score": "float64",
    "band_low": "float64",
    "band_high": "float64",
    "fault": "string",
    "file": "string",
    "game": pd.CategoricalDtype(list(GAMES)),
}


class Selection(NamedTuple):
    """Which boards to look at. Either date leaves out the unscheduled ones."""

    start: dt.date | None = None
    end: dt.date | None = None  # included
    status: str | None = None
    author: str | None = None

    @classmethod
    def between(cls, start: Day | None, end: Day | None) -> "Selection":
        first = None if start is None else read_date(start, "start")
        last = None if end is None else read_date(end, "end")
        if first and last and first > last:
            raise InputError(f"the start, {first}, is after the end, {last}")
        return cls(first, last)

    def holds(self, entry: Entry) -> bool:
        return (
            (not self.start or bool(entry.date and entry.date >= self.start))
            and (not self.end or bool(entry.date and entry.date <= self.end))
            and self.status in (None, entry.status)
            and self.author in (None, author_of(entry))
        )


EVERYTHING = Selection()


def author_of(entry: Entry) -> str:
    return entry.board.labels.author.strip() if entry.board else ""


@dataclass(frozen=True, eq=False)
class RatedBoards:
    """A workspace at one moment, with what proving and rating say of its boards."""

    state: State
    facts: Mapping[str, Facts]

    @property
    def game(self) -> AnyGame:
        return self.state.settings.game

    @cached_property
    def scores(self) -> Mapping[str, float]:
        """By name. A published day keeps the difficulty that it went out with."""
        published = {entry.name: entry.publication.difficulty for entry in self.state.entries if entry.publication}
        return {name: published.get(name, known.score) for name, known in self.facts.items() if known.score is not None}

    def entries(self, selection: Selection) -> list[Entry]:
        return [entry for entry in self.state.entries if selection.holds(entry)]

    def table(self, selection: Selection = EVERYTHING) -> pd.DataFrame:
        rows = [self._row(entry) for entry in self.entries(selection)]
        columns = {name: pd.Series([row.get(name) for row in rows], dtype=kind) for name, kind in _COLUMNS.items()}
        metrics = {name: _numbers([row.get(name) for row in rows]) for name in self.game.difficulty.model.metrics}
        return pd.DataFrame(columns | metrics)

    def _row(self, entry: Entry) -> dict[str, object]:
        board, known = entry.board, self.facts.get(entry.name)
        row: dict[str, object] = {"title": entry.title, "author": author_of(entry), "status": entry.status.value}
        row |= {"score": self.scores.get(entry.name), "fault": entry.fault, "file": entry.name, "game": self.game.name}
        if entry.date:
            low, high = self.state.settings.recipe(entry.date).band
            row |= {"date": entry.date, "weekday": WEEKDAYS[entry.date.weekday()], "band_low": low, "band_high": high}
        if board:
            pieces = self.game.options[0].name
            row |= {"rows": board.size[0], "columns": board.size[1], pieces: self.game.rules.supply_size(board)}
        if board and known:
            row |= {**known.metrics, "verdict": known.verdict.value}
            if known.verdict is not Verdict.UNIQUE:
                row["fault"] = verdict_sentence(board, known.verdict)
            elif not known.metrics:
                row["fault"] = "Its rating ran out of time."
        return row


def rate_boards(workspace: Workspace, selection: Selection = EVERYTHING, watch: Watch | None = None) -> RatedBoards:
    """Rates those of the selected boards that the cache lacks."""
    state = workspace.state()
    return RatedBoards(
        state, facts_of(workspace, [entry for entry in state.entries if selection.holds(entry)], watch=watch)
    )


def standing_of_score(settings: Settings) -> str:
    """What the score can be trusted for."""
    if not settings.weights:
        return "The score is a model’s estimate, not yet calibrated on players."
    return "The score is calibrated on players."


def _numbers(values: list[Any]) -> "pd.Series[Any]":
    whole = {type(value) for value in values} - {type(None)} == {int}
    return pd.Series(values, dtype="Int64" if whole else "float64")
