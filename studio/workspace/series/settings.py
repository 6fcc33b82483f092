"""A series' settings: its game, numbering, weekday table and adopted weights."""

import datetime as dt
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from studio.core.board import Board
from studio.core.errors import InputError
from studio.core.fields import table, whole_number, word
from studio.core.game import AnyGame
from studio.core.rating import Weights
from studio.core.recipe import WEEKDAYS, Band, Recipe
from studio.core.words import listed
from studio.files.dates import read_date
from studio.files.filing import text_value
from studio.files.parsing import check_format, parse_toml
from studio.files.text import prefix_errors
from studio.games import GAMES
from studio.workspace.migrations.settings import unstated_model
from studio.workspace.series.plan import DayPlan, Plan, misfits
from studio.workspace.series.weekday_table import PastTable, read_band, read_number, read_week, write_week

FORMAT = 1
_LOG_OF_A_WEEK = math.log(7 * 24 * 3600)
_KEYS = (
    "format",
    "game",
    "model",
    "id",
    "exported",
    "earlier_bands",
    "first_date",
    "first_number",
    "week",
    "past",
    "fits",
)


class AdoptedFit(NamedTuple):
    """Weights adopted in place of the model's own."""

    weights: Weights
    model: int  # the version of the model whose metrics they weigh
    note: str
    bands_before: tuple[Band, ...]  # for the way back
    pace: tuple[float, float] | None = None  # the log of a solve's seconds is `pace[0] * score + pace[1]`
    bands_after: tuple[Band, ...] | None = None  # as the fit set them, so that a later edit can be told from them


@dataclass(frozen=True)
class Settings:
    game: AnyGame
    week: tuple[Recipe, ...]  # Monday first
    first_date: dt.date | None = None  # stored when the first board is scheduled
    first_number: int = 1
    fits: tuple[AdoptedFit, ...] = ()  # the last is in force
    model: int = 1  # the version of the difficulty model on whose scale the bands are
    earlier_bands: tuple[Band, ...] = ()  # as they were before they were moved to that scale
    id: str = ""  # see `State.series_id`
    exported: bool = False  # whether exported days have been noted, by which the loss of the notes is noticed
    past: tuple[PastTable, ...] = ()  # oldest first
    plan: Plan = field(default_factory=Plan)  # it has a file of its own

    @property
    def weights(self) -> Weights | None:
        """The adopted weights. None means the model's own, as it does once the model has moved on from a fit."""
        model = self.game.difficulty.model
        if self.fits and self.fits[-1].model == model.version and set(self.fits[-1].weights) <= set(model.metrics):
            return self.fits[-1].weights
        return None

    def score(self, metrics: Mapping[str, float]) -> float:
        return self.game.difficulty.model.score(metrics, self.weights)

    def expected_seconds(self, score: float) -> float | None:
        """Return how long players take over a board of this score, if the fit in force can tell."""
        pace = self.fits[-1].pace if self.weights else None
        return math.exp(min(pace[0] * score + pace[1], _LOG_OF_A_WEEK)) if pace else None

    def day_plan(self, date: dt.date) -> DayPlan:
        """Return what a date asks for: its row of the weekday table, as changed by the plan."""
        if date not in self._day_plans:
            table = next((index for index, past in enumerate(self.past) if date <= past.until), None)
            periods = tuple(index for index, period in enumerate(self.plan.periods) if period.covers(date))
            # Dates that ask for the same share one object, so whatever is worked out for it is worked out once.
            if (key := (date.weekday(), table, periods)) not in self._day_plans:
                week = self.week if table is None else self.past[table].week
                covering = [self.plan.periods[index] for index in periods]
                self._day_plans[key] = DayPlan(self.game, week, date.weekday(), covering, self.plan.find_band)
            self._day_plans[date] = self._day_plans[key]
        return self._day_plans[date]

    @cached_property
    def _day_plans(self) -> dict[object, DayPlan]:
        return {}

    def recipe(self, date: dt.date) -> Recipe:
        return self.day_plan(date).recipe

    def misfit(self, board: Board, date: dt.date) -> str:
        """Return a sentence on how a board differs from what its date asks for. It is empty if the board fits."""
        differences = "; ".join(self.day_plan(date).misfits(board))
        return f"It does not fit {self.kind_of_day(date)}: {differences}." if differences else ""

    def kind_of_day(self, date: dt.date) -> str:
        """Return a phrase such as "a Monday", or "a Monday of “After the launch”" where the plan changes the date."""
        titles = listed(f"“{period.title}”" for period in self.day_plan(date).changed_by)
        return f"a {WEEKDAYS[date.weekday()]} of {titles}" if titles else f"a {WEEKDAYS[date.weekday()]}"

    def misfits(self, board: Board, weekday: int) -> list[str]:
        """List how a board with no date differs from a row of the weekday table."""
        return misfits(self.game, board, self.week[weekday])

    def weekdays_of(self, board: Board) -> list[int]:
        """List the weekdays that a board fits, Monday being 0."""
        return [weekday for weekday in range(len(self.week)) if not self.misfits(board, weekday)]

    def write(self) -> dict[str, Any]:
        values: dict[str, Any] = {"format": FORMAT, "game": self.game.name, "model": self.model}
        values |= {"id": self.id} if self.id else {}
        values |= {"exported": True} if self.exported else {}
        values |= {"earlier_bands": self.earlier_bands} if self.earlier_bands else {}
        values |= {"first_date": self.first_date} if self.first_date else {}
        values |= {"first_number": self.first_number, "week": write_week(self.week)}
        values |= {"past": {str(until): write_week(week) for until, week in self.past}} if self.past else {}
        fits = {str(number): _fit_row(fit) for number, fit in enumerate(self.fits, 1)}
        return values | ({"fits": fits} if fits else {})


def _fit_row(fit: AdoptedFit) -> dict[str, object]:
    return {key: value for key, value in fit._asdict().items() if value is not None}


def default_settings(game: str) -> Settings:
    chosen = GAMES[word(game, "game", GAMES)]
    return Settings(chosen, chosen.week, model=chosen.difficulty.model.version)


def read_settings(text: str) -> Settings:
    """Read the settings. Whatever is left out, from a whole weekday to one of its keys, takes the game's default."""
    typed = parse_toml(text)
    check_format(typed, FORMAT)
    values = table(typed, "", _KEYS, ("game",))
    game = default_settings(str(values["game"])).game
    week = read_week(values.get("week", {}), "week", game)
    first_date = read_date(values["first_date"], "first_date") if "first_date" in values else None
    if (first_number := whole_number(values.get("first_number", 1), "first_number")) < 1:
        raise InputError(f"first_number is {first_number}; it must be at least 1")
    fits = tuple(_fit(fit, f"fits, {key}") for key, fit in _mapping(values.get("fits", {}), "fits").items())
    newest = game.difficulty.model.version
    model = whole_number(values.get("model", unstated_model(values, newest)), "model")
    if model > newest:
        raise InputError(f"model {model} is newer than this studio's difficulty model ({newest}). Update the studio")
    earlier = _bands(values["earlier_bands"], "earlier_bands") if "earlier_bands" in values else ()
    past = [
        PastTable(read_date(until, "past"), read_week(rows, f"past, {until}", game))
        for until, rows in _mapping(values.get("past", {}), "past").items()
    ]
    past.sort(key=lambda each: each.until)
    series_id = text_value(values, "id").strip()[:40]
    exported = bool(values.get("exported"))
    return Settings(game, week, first_date, first_number, fits, model, earlier, series_id, exported, tuple(past))


def _bands(value: object, where: str) -> tuple[Band, ...]:
    if not isinstance(value, list) or len(value) != len(WEEKDAYS):
        raise InputError(f"{where}: expected a band for each weekday")
    return tuple(map(read_band, value))


def _fit(value: object, where: str) -> AdoptedFit:
    values = table(value, where, AdoptedFit._fields, ("weights", "model", "note", "bands_before"))
    with prefix_errors(where):
        weights = {name: read_number(weight, name) for name, weight in _mapping(values["weights"], "weights").items()}
        model, pace = whole_number(values["model"], "model"), None
        if (typed := values.get("pace")) is not None:
            if not isinstance(typed, list) or len(typed) != 2:
                raise InputError("pace: expected two numbers")
            pace = read_number(typed[0], "pace"), read_number(typed[1], "pace")
        before = _bands(values["bands_before"], "bands_before")
        after = _bands(values["bands_after"], "bands_after") if "bands_after" in values else None
        return AdoptedFit(weights, model, text_value(values, "note"), before, pace, after)


def _mapping(value: object, where: str) -> Mapping[str, object]:
    if not isinstance(value, Mapping):
        raise InputError(f"{where}: expected a table")
    return value
