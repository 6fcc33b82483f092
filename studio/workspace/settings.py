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
_DAYS = tuple(day.lower() for day in WEEKDAYS)


class AdoptedFit(NamedTuple):
    """Weights adopted in place of the model's own."""

    weights: Weights
    model: int  # the version of the model whose metrics they weigh
    note: str
    bands_before: tuple[Band, ...]  # for the way back


@dataclass(frozen=True)
class Settings:
    game: AnyGame
    week: tuple[Recipe, ...]  # Monday first
    first_date: dt.date | None = None  # stored when the first board is scheduled
    first_number: int = 1
    fits: tuple[AdoptedFit, ...] = ()  # the last is in force

    @property
    def weights(self) -> Weights | None:
        """The adopted weights. None means the model's own, as it does once the model has moved on from a fit."""
        model = self.game.difficulty.model
        if self.fits and self.fits[-1].model == model.version and set(self.fits[-1].weights) <= set(model.metrics):
            return self.fits[-1].weights
        return None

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
        values: dict[str, Any] = {"format": FORMAT, "game": self.game.name}
        values |= {"first_date": self.first_date} if self.first_date else {}
        values |= {"first_number": self.first_number, "week": dict(zip(_DAYS, map(_row, self.week), strict=True))}
        fits = {str(number): fit._asdict() for number, fit in enumerate(self.fits, 1)}
        return values | ({"fits": fits} if fits else {})


def _row(recipe: Recipe) -> dict[str, object]:
    options = {name: int(value) for name, value in recipe.options.items()}
    return {"rows": recipe.size[0], "columns": recipe.size[1], **options, "band": list(recipe.band)}


def default_settings(game: str) -> Settings:
    chosen = GAMES[word(game, "game", GAMES)]
    return Settings(chosen, chosen.week)


def read_settings(text: str) -> Settings:
    """Whatever is left out, from a whole weekday to one of its keys, takes the game's default."""
    typed = parse_toml(text)
    check_format(typed, FORMAT)
    values = table(typed, "", ("format", "game", "first_date", "first_number", "week", "fits"), ("game",))
    game = default_settings(str(values["game"])).game
    days = table(values.get("week", {}), "week", _DAYS)
    week = tuple(
        read_recipe(days.get(day, {}), f"week, {day}", game, usual) for day, usual in zip(_DAYS, game.week, strict=True)
    )
    first_date = read_date(values["first_date"], "first_date") if "first_date" in values else None
    if (first_number := whole_number(values.get("first_number", 1), "first_number")) < 1:
        raise InputError(f"first_number is {first_number}; it must be at least 1")
    fits = _mapping(values.get("fits", {}), "fits")
    return Settings(game, week, first_date, first_number, tuple(_fit(fits[key], f"fits, {key}") for key in fits))


def read_recipe(row: object, where: str, game: AnyGame, usual: Recipe) -> Recipe:
    values = {**_row(usual), **table(row, where, _row(usual))}
    with naming(where):
        size = whole_number(values["rows"], "rows"), whole_number(values["columns"], "columns")
        check_size(size)
        options = {}
        for name, _, low, high in game.options:
            value = values[name]
            options[name] = int(value) if isinstance(value, bool) else whole_number(value, name)
            if not low <= options[name] <= high:
                raise InputError(f"{name} is {options[name]}; the limit is {low} to {high}")
        return Recipe(size, options, _band(values["band"]))


def _band(value: object) -> Band:
    if not isinstance(value, list) or len(value) != 2:
        raise InputError("band: expected the lowest and the highest score, such as [10, 20]")
    band = Band(*(_number(end, "band") for end in value))
    if band.low > band.high:
        raise InputError(f"band: {listed(band)} are the wrong way round; the lower comes first")
    return band


def _fit(value: object, where: str) -> AdoptedFit:
    values = table(value, where, AdoptedFit._fields, AdoptedFit._fields)
    with naming(where):
        weights = {name: _number(weight, name) for name, weight in _mapping(values["weights"], "weights").items()}
        if not isinstance(bands := values["bands_before"], list) or len(bands) != len(_DAYS):
            raise InputError("bands_before: expected a band for each weekday")
        model = whole_number(values["model"], "model")
        return AdoptedFit(weights, model, text_value(values, "note"), tuple(map(_band, bands)))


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
