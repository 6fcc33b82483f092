"""What the calendar's forms mean."""

import datetime as dt
from collections.abc import Mapping
from typing import NamedTuple

from studio.core.errors import InputError
from studio.core.fields import whole_number
from studio.core.game import AnyGame
from studio.core.recipe import WEEKDAYS, Recipe
from studio.files.dates import read_date, span
from studio.workspace.settings import read_recipe


class FillRequest(NamedTuple):
    first: dt.date
    days: int
    seed: str | None
    wishes: dict[str, int]
    rung: str | None


def read_errand(form: Mapping[str, str], game: AnyGame) -> FillRequest:
    first, last = read_date(form["first"], "From"), read_date(form["last"], "To")
    if last < first:
        raise InputError(f"The last date, {last}, is before the first, {first}.")
    span(first, days := (last - first).days + 1)
    wishes = {
        wish.name: whole_number(form[wish.name], wish.label) for wish in game.generator.wishes if form.get(wish.name)
    }
    return FillRequest(first, days, form.get("seed", "").strip() or None, wishes, form.get("rung") or None)


def read_week(form: Mapping[str, object], game: AnyGame) -> list[Recipe]:
    """From fields with names such as "Monday rows" and "Monday low"."""
    keys = ("rows", "columns", *(option.name for option in game.options))
    return [
        read_recipe(
            {key: form[f"{day} {key}"] for key in keys} | {"band": [form[f"{day} low"], form[f"{day} high"]]},
            day,
            game,
            usual,
        )
        for day, usual in zip(WEEKDAYS, game.week, strict=True)
    ]
