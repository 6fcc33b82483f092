"""What the calendar's forms mean."""

import datetime as dt
from collections.abc import Mapping
from typing import Any, NamedTuple

from studio.core.errors import InputError
from studio.core.fields import whole_number
from studio.core.game import AnyGame
from studio.core.geometry import LARGEST_SIDE, SMALLEST_SIDE
from studio.core.recipe import WEEKDAYS, Option, Recipe
from studio.core.symmetry import PATTERNS
from studio.files.dates import read_date, span
from studio.workspace.filling.orders import Theme
from studio.workspace.series.settings import Settings
from studio.workspace.series.weekday_table import read_recipe, write_recipe

Typed = str | bool  # what a field or a checkbox holds


BAND_ENDS = {"low": "Lowest score", "high": "Highest score"}  # the label of each field


class FillRequest(NamedTuple):
    first: dt.date
    days: int
    seed: str | None = None
    theme: Theme = Theme()


def read_fill(form: Mapping[str, Any], game: AnyGame) -> FillRequest:
    first, last = read_date(form["first"], "From"), read_date(form["last"], "To")
    if last < first:
        raise InputError(f"The last date, {last}, is before the first, {first}.")
    span(first, days := (last - first).days + 1)
    wishes = {
        wish.name: whole_number(form[wish.name], wish.label) for wish in game.generator.wishes if form.get(wish.name)
    }
    rung, motif, symmetry = (form.get(name) or None for name in ("deduction", "motif", "symmetry"))
    gems = bool(symmetry and form.get("symmetric_gems"))
    theme = Theme(wishes, rung, motif, symmetry, gems, guessing=bool(form.get("guessing")))
    return FillRequest(first, days, form.get("seed", "").strip() or None, theme)


def theme_menus(game: AnyGame) -> list[tuple[str, str, dict[str, str]]]:
    """List the field, the label and the choices of each menu by which a game's boards can be given a theme."""
    model, symmetries = game.difficulty.model, PATTERNS if game.generator.symmetric_glyphs else ()
    menus = [
        ("motif", "A motif that each turns on", {name: motif.label for name, motif in model.motifs.items()}),
        ("deduction", "A deduction that each needs", dict(model.rungs) if game.can_explain else {}),
        ("symmetry", "Symmetry", {name: name.capitalize() for name in symmetries}),
    ]
    return [(name, label, {"": "Any", **choices}) for name, label, choices in menus if choices]


def shape_columns(game: AnyGame) -> list[Option]:
    """List the columns of the weekday table that set the grid and the pieces."""
    return [*(Option(name, name.title(), SMALLEST_SIDE, LARGEST_SIDE) for name in ("rows", "columns")), *game.options]


def row_fields(day: str, recipe: Recipe, game: AnyGame) -> dict[str, Typed]:
    """Return a row's fields, under names such as "Monday rows" and "Monday low"."""
    fields: dict[str, Typed] = {"rows": str(recipe.size[0]), "columns": str(recipe.size[1])}
    for name, _, low, high in game.options:
        fields[name] = bool(recipe.options[name]) if (low, high) == (0, 1) else str(recipe.options[name])
    fields |= {"guessing": recipe.guessing, "low": f"{recipe.band.low:.12g}", "high": f"{recipe.band.high:.12g}"}
    return {f"{day} {key}": value for key, value in fields.items()}


class TableEdits:
    """What is typed into the weekday table and the numbering. It lasts until it is saved or discarded."""

    def __init__(self) -> None:
        self.typed: dict[str, Typed] = {}

    def fields(self, settings: Settings) -> dict[str, Typed]:
        return self._saved(settings) | self.typed

    def unsaved(self, settings: Settings) -> set[str]:
        saved = self._saved(settings) if self.typed else {}
        return {name for name, value in self.typed.items() if value != saved.get(name)}

    def recipe(self, settings: Settings, day: int) -> Recipe:
        """Return one typed row. Raises `InputError`, which names the day, if it is not valid."""
        fields, name, game = self.fields(settings), WEEKDAYS[day], settings.game
        keys = ("rows", "columns", "guessing", *(option.name for option in game.options))
        row: dict[str, object] = {key: fields[f"{name} {key}"] for key in keys}
        return read_recipe(row | {"band": [fields[f"{name} low"], fields[f"{name} high"]]}, name, game, game.week[day])

    def read(self, settings: Settings) -> tuple[list[Recipe], str | None, int]:
        """Return the typed table, the first date and its number."""
        fields, week = self.fields(settings), [self.recipe(settings, day) for day in range(len(WEEKDAYS))]
        return week, str(fields["first_date"]) or None, whole_number(fields["first_number"], "Its number")

    def changed_rows(self, settings: Settings) -> dict[int, dict[str, object]]:
        """Return the keys that differ from the saved table, by weekday, as a period of the plan holds them."""
        rows = {}
        for day, saved in enumerate(settings.week):
            old, new = ({"guessing": False} | write_recipe(row) for row in (saved, self.recipe(settings, day)))
            if changed := {key: value for key, value in new.items() if value != old[key]}:
                rows[day] = changed
        return rows

    def discard_rows(self) -> None:
        self.typed = {name: value for name, value in self.typed.items() if not name.startswith(WEEKDAYS)}

    def _saved(self, settings: Settings) -> dict[str, Typed]:
        fields: dict[str, Typed] = {
            "first_date": str(settings.first_date or ""),
            "first_number": str(settings.first_number),
        }
        for day, recipe in zip(WEEKDAYS, settings.week, strict=True):
            fields |= row_fields(day, recipe, settings.game)
        return fields
