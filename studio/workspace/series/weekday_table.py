"""The rows of a weekday table, as they are typed and stored."""

import datetime as dt
import math
from collections.abc import Sequence
from typing import NamedTuple

from studio.core.board import check_size
from studio.core.errors import InputError
from studio.core.fields import table, whole_number, word
from studio.core.game import AnyGame
from studio.core.recipe import WEEKDAYS, Band, Recipe
from studio.core.words import listed
from studio.files.text import prefix_errors

DAY_KEYS = tuple(day.lower() for day in WEEKDAYS)


class PastTable(NamedTuple):
    """A weekday table that has since been changed. The days up to `until` are still judged by it."""

    until: dt.date
    week: tuple[Recipe, ...]


def same_shape(one: Recipe, other: Recipe) -> bool:
    """Return whether two rows ask for the same grid and pieces."""
    return (one.size, one.options) == (other.size, other.options)


def write_week(week: Sequence[Recipe]) -> dict[str, dict[str, object]]:
    return dict(zip(DAY_KEYS, map(write_recipe, week), strict=True))


def write_recipe(recipe: Recipe) -> dict[str, object]:
    options = {name: int(value) for name, value in recipe.options.items()}
    guessing = {"guessing": True} if recipe.guessing else {}
    return {"rows": recipe.size[0], "columns": recipe.size[1], **options, "band": list(recipe.band), **guessing}


def read_week(value: object, where: str, game: AnyGame) -> tuple[Recipe, ...]:
    """Read a whole table. A weekday or a key that is left out takes the game's default."""
    days = table(value, where, DAY_KEYS)
    defaults = zip(DAY_KEYS, game.week, strict=True)
    return tuple(read_recipe(days.get(day, {}), f"{where}, {day}", game, usual) for day, usual in defaults)


def read_recipe(row: object, where: str, game: AnyGame, usual: Recipe) -> Recipe:
    """Read one row. A key that is left out keeps the value that it has in `usual`."""
    values = {**write_recipe(usual), **table(row, where, [*write_recipe(usual), "guessing"])}
    with prefix_errors(where):
        size = whole_number(values["rows"], "rows"), whole_number(values["columns"], "columns")
        check_size(size)
        options = {}
        for name, _, low, high in game.options:
            value = values[name]
            options[name] = int(value) if isinstance(value, bool) else whole_number(value, name)
            if not low <= options[name] <= high:
                raise InputError(f"{name} is {options[name]}; the limit is {low} to {high}")
        guessing = _switch(values.get("guessing", False), "guessing")
        return Recipe(size, options, read_band(values["band"]), guessing=guessing)


def _switch(value: object, where: str) -> bool:
    return word(value, where, ("true", "false", "yes", "no", "on", "off", "1", "0")) in ("true", "yes", "on", "1")


def read_band(value: object) -> Band:
    if not isinstance(value, list) or len(value) != 2:
        raise InputError("band: expected the lowest and the highest score, such as [10, 20]")
    band = Band(*(read_number(end, "band") for end in value))
    if band.low > band.high:
        raise InputError(f"band: {listed(band)} are the wrong way round; the lower comes first")
    return band


def read_number(value: object, where: str) -> float:
    try:
        number = float(str(value))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise InputError(f'{where}: "{value!s:.40}" is not a number')
    return number
