"""A series' settings: its game, numbering, weekday table and adopted weights."""

import datetime as dt
import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from studio.core.board import Board, check_size
from studio.core.errors import InputError
from studio.core.fields import table, whole_number, word
from studio.core.game import AnyGame
from studio.core.rating import Weights
from studio.core.recipe import WEEKDAYS, Band, Recipe
from studio.core.words import listed
from studio.files.dates import read_date
from studio.files.filing import text_value
from studio.files.parsing import check_format, parse_toml
from studio.files.text import naming
from studio.games import GAMES

FORMAT = 1
_LOG_OF_A_WEEK = math.log(7 * 24 * 3600)
_KEYS = ("format", "game", "model", "id", "earlier_bands", "first_date", "first_number", "week", "fits")
_DAYS = tuple(day.lower() for day in WEEKDAYS)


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
        """How long players take over a board of this score, if the fit in force says."""
        pace = self.fits[-1].pace if self.weights else None
        return math.exp(min(pace[0] * score + pace[1], _LOG_OF_A_WEEK)) if pace else None

    def recipe(self, date: dt.date) -> Recipe:
        return self.week[date.weekday()]

    def misfit(self, board: Board, date: dt.date) -> str:
        """A sentence on how a board differs from what its date asks. Empty if it fits."""
        misfits = "; ".join(self.misfits(board, date.weekday()))
        return f"It does not fit a {WEEKDAYS[date.weekday()]}: {misfits}." if misfits else ""

    def misfits(self, board: Board, weekday: int) -> list[str]:
        recipe = self.week[weekday]
        size = ["a grid of {}×{}, not {}×{}".format(*board.size, *recipe.size)] * (board.size != recipe.size)
        return size + self.game.rules.misfits(board, recipe)

    def weekdays_of(self, board: Board) -> list[int]:
        """Those that a board fits, Monday being 0."""
        return [weekday for weekday in range(len(self.week)) if not self.misfits(board, weekday)]

    def write(self) -> dict[str, Any]:
        values: dict[str, Any] = {"format": FORMAT, "game": self.game.name, "model": self.model}
        values |= {"id": self.id} if self.id else {}
        values |= {"earlier_bands": self.earlier_bands} if self.earlier_bands else {}
        values |= {"first_date": self.first_date} if self.first_date else {}
        values |= {"first_number": self.first_number, "week": dict(zip(_DAYS, map(_row, self.week), strict=True))}
        fits = {str(number): _fit_row(fit) for number, fit in enumerate(self.fits, 1)}
        return values | ({"fits": fits} if fits else {})


def _fit_row(fit: AdoptedFit) -> dict[str, object]:
    return {key: value for key, value in fit._asdict().items() if value is not None}


def _row(recipe: Recipe) -> dict[str, object]:
    options = {name: int(value) for name, value in recipe.options.items()}
    guessing = {"guessing": True} if recipe.guessing else {}
    return {"rows": recipe.size[0], "columns": recipe.size[1], **options, "band": list(recipe.band), **guessing}


def default_settings(game: str) -> Settings:
    chosen = GAMES[word(game, "game", GAMES)]
    return Settings(chosen, chosen.week, model=chosen.difficulty.model.version)


def read_settings(text: str) -> Settings:
    """Whatever is left out, from a whole weekday to one of its keys, takes the game's default."""
    typed = parse_toml(text)
    check_format(typed, FORMAT)
    values = table(typed, "", _KEYS, ("game",))
    game = default_settings(str(values["game"])).game
    days = table(values.get("week", {}), "week", _DAYS)
    week = tuple(
        read_recipe(days.get(day, {}), f"week, {day}", game, usual) for day, usual in zip(_DAYS, game.week, strict=True)
    )
    first_date = read_date(values["first_date"], "first_date") if "first_date" in values else None
    if (first_number := whole_number(values.get("first_number", 1), "first_number")) < 1:
        raise InputError(f"first_number is {first_number}; it must be at least 1")
    fits = tuple(_fit(fit, f"fits, {key}") for key, fit in _mapping(values.get("fits", {}), "fits").items())
    # The studio wrote no `model` while there was only one. A file with no `format` either was typed, for today's.
    newest = game.difficulty.model.version
    model = whole_number(values.get("model", 1 if "format" in values or fits else newest), "model")
    if model > newest:
        raise InputError(f"model {model} is newer than this studio's difficulty model ({newest}). Update the studio")
    earlier = _bands(values["earlier_bands"], "earlier_bands") if "earlier_bands" in values else ()
    return Settings(game, week, first_date, first_number, fits, model, earlier, text_value(values, "id").strip()[:40])


def read_recipe(row: object, where: str, game: AnyGame, usual: Recipe) -> Recipe:
    values = {**_row(usual), **table(row, where, [*_row(usual), "guessing"])}
    with naming(where):
        size = whole_number(values["rows"], "rows"), whole_number(values["columns"], "columns")
        check_size(size)
        options = {}
        for name, _, low, high in game.options:
            value = values[name]
            options[name] = int(value) if isinstance(value, bool) else whole_number(value, name)
            if not low <= options[name] <= high:
                raise InputError(f"{name} is {options[name]}; the limit is {low} to {high}")
        return Recipe(size, options, _band(values["band"]), guessing=_switch(values.get("guessing", False), "guessing"))


def _switch(value: object, where: str) -> bool:
    return word(value, where, ("true", "false", "yes", "no", "on", "off", "1", "0")) in ("true", "yes", "on", "1")


def _band(value: object) -> Band:
    if not isinstance(value, list) or len(value) != 2:
        raise InputError("band: expected the lowest and the highest score, such as [10, 20]")
    band = Band(*(_number(end, "band") for end in value))
    if band.low > band.high:
        raise InputError(f"band: {listed(band)} are the wrong way round; the lower comes first")
    return band


def _bands(value: object, where: str) -> tuple[Band, ...]:
    if not isinstance(value, list) or len(value) != len(_DAYS):
        raise InputError(f"{where}: expected a band for each weekday")
    return tuple(map(_band, value))


def _fit(value: object, where: str) -> AdoptedFit:
    values = table(value, where, AdoptedFit._fields, ("weights", "model", "note", "bands_before"))
    with naming(where):
        weights = {name: _number(weight, name) for name, weight in _mapping(values["weights"], "weights").items()}
        model, pace = whole_number(values["model"], "model"), None
        if (typed := values.get("pace")) is not None:
            if not isinstance(typed, list) or len(typed) != 2:
                raise InputError("pace: expected two numbers")
            pace = _number(typed[0], "pace"), _number(typed[1], "pace")
        before = _bands(values["bands_before"], "bands_before")
        after = _bands(values["bands_after"], "bands_after") if "bands_after" in values else None
        return AdoptedFit(weights, model, text_value(values, "note"), before, pace, after)


def _mapping(value: object, where: str) -> Mapping[str, object]:
    if not isinstance(value, Mapping):
        raise InputError(f"{where}: expected a table")
    return value


def _number(value: object, where: str) -> float:
    try:
        number = float(str(value))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise InputError(f'{where}: "{value!s:.40}" is not a number')
    return number
