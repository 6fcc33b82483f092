"""The weekday table, and the series' numbering."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from studio.core.board import digest
from studio.core.fields import whole_number
from studio.core.geometry import LARGEST_SIDE, SMALLEST_SIDE
from studio.core.recipe import WEEKDAYS, Option, Recipe
from studio.ui.calendar.forms import read_week
from studio.ui.calendar.page import Page
from studio.ui.kit.controls import button, field
from studio.ui.kit.html import h

_SIDES = [Option(name, name.title(), SMALLEST_SIDE, LARGEST_SIDE) for name in ("rows", "columns")]


class WeekPage(Page):
    def markup(self) -> Markup:
        settings = self.place.state.settings
        columns, top = [*_SIDES, *settings.game.options], max(recipe.band.high for recipe in settings.week)
        titles = ["Day", *(column.label for column in columns), "Lowest score", "Highest score", "Band"]
        table = h(
            "table.table",
            h("thead", h("tr", [h("th", title, scope="col") for title in titles])),
            h("tbody", [_row(day, recipe, columns, top) for day, recipe in zip(WEEKDAYS, settings.week, strict=True)]),
        )
        first_date = h("input.input", type="date", name="first_date", value=settings.first_date)
        first_number = h(
            "input.input", type="number", name="first_number", value=settings.first_number, min=1, required=True
        )
        return h(
            "form.calendar-week",
            h(
                "section.card.stack.grow",
                h("h3", "What each weekday asks of its board"),
                h(
                    "p.muted",
                    "Approval needs a board that fits its row, unless you record an exception. A score outside the "
                    "band only warns. Boards that are approved already stay so.",
                ),
                h("div.scroll", table),
                h(
                    "div.actions",
                    button(
                        "Use the studio's defaults",
                        self.restore,
                        kind="quiet",
                        disabled=settings.week == settings.game.week,
                    ),
                    button("Save", None, icon="save", kind="primary", type="submit", key="mod+s"),
                ),
            ),
            h(
                "section.card.stack.calendar-numbering",
                h("h3", "Numbering"),
                h("p.muted", "Every day's number counts from here. A live game can carry on from its own."),
                field("First date", first_date),
                field("Its number", first_number),
            ),
            data_submit=self.save,
            # What was typed gives way when the settings change.
            id=f"ps-week-{digest(str(settings.write()))}",
        )

    def save(self, form: dict[str, str]) -> None:
        week, number = read_week(form, self.place.state.settings.game), whole_number(form["first_number"], "Its number")
        self.place.tell(self.place.planner.configure(week, form["first_date"] or None, number))

    def restore(self) -> None:
        self.place.tell(self.place.planner.restore_defaults())


def _row(day: str, recipe: Recipe, columns: Sequence[Option], top: float) -> Markup:
    values = {"rows": recipe.size[0], "columns": recipe.size[1], **recipe.options}
    cells = []
    for name, label, low, high in columns:
        kind: dict[str, Any] = {
            "type": "number",
            "cls": "input",
            "value": values[name],
            "min": low,
            "max": high,
            "required": True,
        }
        if (low, high) == (0, 1):
            kind = {"type": "checkbox", "checked": bool(values[name])}
        cells.append(h("input", name=f"{day} {name}", aria_label=f"{day}: {label}", **kind))
    cells += [
        h(
            "input.input",
            type="number",
            step="any",
            required=True,
            name=f"{day} {end}",
            value=f"{score:.12g}",
            aria_label=f"{day}: {label}",
        )
        for end, label, score in zip(("low", "high"), ("Lowest score", "Highest score"), recipe.band, strict=True)
    ]
    start, stop = (max(score, 0) / top if top > 0 else 0 for score in recipe.band)
    bar = h("div.calendar-band", h("span", style=f"margin-left: {start:.1%}; width: {stop - start:.1%}"))
    return h("tr", h("th", day, scope="row"), [h("td", cell) for cell in cells], h("td", bar))
