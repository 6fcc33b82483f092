"""Boards with their ratings, and the tidy table that has a row for each."""

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import pandas as pd

from studio.core.board import Board
from studio.core.errors import InputError
from studio.core.game import AnyGame
from studio.core.recipe import WEEKDAYS, Band
from studio.core.verdict import Verdict
from studio.core.watch import Watch
from studio.files.dates import read_date
from studio.games import DEFAULT_GAME, GAMES, game_of
from studio.workspace.entry import Entry, Status, title_of
from studio.workspace.facts import Facts, compute_facts, facts_of
from studio.workspace.rules import band_of_day, verdict_sentence
from studio.workspace.series.settings import Settings
from studio.workspace.state import State
from studio.workspace.workspace import Day, Workspace

WEEKDAY = pd.CategoricalDtype(list(WEEKDAYS), ordered=True)
DATE = "datetime64[s]"  # nanoseconds would end in the year 2262
_ROUNDING = 0.01  # of a published score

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
    "game": "category",
    "expected_seconds": "float64",
    "fair": "boolean",
    "pattern": "string",
    "motifs": "object",
    "tags": "object",
    "period": "string",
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

    def days_of(self, results: pd.DataFrame) -> pd.DataFrame:
        return results[results["date"].dt.date.between(self.start or dt.date.min, self.end or dt.date.max)]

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
        """Each board's score, by name. A published day keeps the one that it went out with."""
        published = {entry.name: entry.publication.difficulty for entry in self.state.entries if entry.publication}
        return {
            name: published.get(name) or known.score for name, known in self.facts.items() if known.score is not None
        }

    @cached_property
    def scores_now(self) -> Mapping[str, float]:
        """Each board's score on today's scale, by name. Compare days by these, since a model or a fit changes it."""
        return {name: known.score for name, known in self.facts.items() if known.score is not None}

    def entries(self, selection: Selection) -> list[Entry]:
        return [entry for entry in self.state.entries if selection.holds(entry)]

    def expected_seconds(self, name: str) -> float | None:
        """Return how long a board should take. This uses today's score, since a published one may be out of scale."""
        known = self.facts.get(name)
        return None if not known or known.score is None else self.state.settings.expected_seconds(known.score)

    def table(self, selection: Selection = EVERYTHING) -> pd.DataFrame:
        frame, settings = _frame(list(map(self._row, self.entries(selection))), [self.game]), self.state.settings
        if settings.expected_seconds(0):
            frame.attrs["pace"] = settings.fits[-1].pace
        return frame

    def _row(self, entry: Entry) -> dict[str, object]:
        row: dict[str, object] = {"fault": entry.fault, "author": "", "motifs": (), "tags": (), "game": self.game.name}
        row |= _of_board(entry.board, self.facts.get(entry.name)) if entry.board else {}
        row |= {"title": entry.title, "status": entry.status.value, "file": entry.name}
        row |= {"score": self.scores.get(entry.name), "expected_seconds": self.expected_seconds(entry.name)}
        if entry.date:
            asked = self.state.settings.day_plan(entry.date)
            row |= {"date": entry.date, "weekday": WEEKDAYS[entry.date.weekday()], "period": asked.title or None}
            if band := self._band(entry, entry.date):
                row |= {"band_low": band.low, "band_high": band.high}
        return row

    def _band(self, entry: Entry, date: dt.date) -> Band | None:
        """Return a day's band, unless it went out with a score on an earlier model's scale."""
        rescored = abs(self.scores.get(entry.name, 0) - self.scores_now.get(entry.name, 0)) > _ROUNDING
        has_its_own_table = any(date <= past.until for past in self.state.settings.past)
        return None if rescored and not has_its_own_table else band_of_day(self.state, entry)


def table_of_boards(boards: Sequence[Board]) -> pd.DataFrame:
    """Return the table of boards that are in no workspace, scored with their model's own weights."""
    rows = [_of_board(board, compute_facts(board)) | {"title": title_of(board)} for board in boards]
    frame = _frame(rows, dict.fromkeys(map(game_of, boards)) or [GAMES[DEFAULT_GAME]])
    frame.insert(0, "board", pd.Series(dict(enumerate(boards)), dtype=object))
    return frame.reset_index(drop=True)


def _of_board(board: Board, known: Facts | None) -> dict[str, object]:
    game, (rows, columns) = game_of(board), board.size
    row: dict[str, object] = {"author": board.labels.author.strip(), "tags": board.labels.tags, "game": game.name}
    row |= {"rows": rows, "columns": columns, game.options[0].name: game.rules.supply_size(board)}
    if known:
        row |= {**known.metrics, "verdict": known.verdict.value, "score": known.score, "fair": known.fair}
        row |= {"pattern": known.pattern, "motifs": tuple(sorted(known.motifs))}
        if known.verdict is not Verdict.UNIQUE:
            row["fault"] = verdict_sentence(board, known.verdict)
        elif not known.metrics:
            row["fault"] = "Its rating ran out of time."
    return row


def _frame(rows: Sequence[Mapping[str, object]], games: Iterable[AnyGame]) -> pd.DataFrame:
    kinds = _COLUMNS | {"game": pd.CategoricalDtype(list(GAMES))}
    columns = {name: pd.Series([row.get(name) for row in rows], dtype=kind) for name, kind in kinds.items()}
    metrics = (name for game in games for name in game.difficulty.model.metrics)
    return pd.DataFrame(columns | {name: _numbers([row.get(name) for row in rows]) for name in metrics})


def rate_boards(workspace: Workspace, selection: Selection = EVERYTHING, watch: Watch | None = None) -> RatedBoards:
    """Return the selected boards with their ratings, rating those that the cache lacks."""
    state = workspace.state()
    return RatedBoards(
        state, facts_of(workspace, [entry for entry in state.entries if selection.holds(entry)], watch=watch)
    )


def calibration_note(settings: Settings) -> str:
    """Return a sentence that says whether the score is calibrated on players."""
    if not settings.weights:
        return "The score is a model’s estimate, not yet calibrated on players."
    return "The score is calibrated on players."


def _numbers(values: list[Any]) -> "pd.Series[Any]":
    whole = {type(value) for value in values} - {type(None)} == {int}
    return pd.Series(values, dtype="Int64" if whole else "float64")
