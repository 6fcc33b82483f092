"""The table of boards: sorted, paged, and a way into the editor."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd
from markupsafe import Markup

from studio.analysis.table_words import band_places, cell_text, heading
from studio.ui.analysis.state import Results
from studio.ui.kit.controls import chip
from studio.ui.kit.html import act, h
from studio.ui.kit.icons import icon
from studio.ui.kit.paging import pager
from studio.ui.screen import AppContext, Navigation
from studio.ui.wording import status_chip
from studio.workspace.entry import Status

PAGE = 50

_FIRST = ("title", "date", "status", "author", "verdict", "score", "band")


@dataclass
class Paging:
    column: str = "date"
    descending: bool = False
    page: int = 0

    def sort_by(self, column: str) -> None:
        self.descending = column == self.column and not self.descending
        self.column, self.page = column, 0

    def rows(self, table: pd.DataFrame) -> pd.DataFrame:
        """Blanks come last either way. A page that a filter has emptied gives way to the last one."""
        self.page = max(min(self.page, (len(table) - 1) // PAGE), 0)
        ordered = table.sort_values(self.column, ascending=not self.descending, kind="stable", key=_ignoring_case)
        return ordered.iloc[self.page * PAGE : (self.page + 1) * PAGE]


def _ignoring_case(column: "pd.Series[Any]") -> "pd.Series[Any]":
    return column.str.casefold().mask(column == "") if column.dtype == "string" else column


class TableView:
    def __init__(self, context: AppContext, changed: Callable[[], object]) -> None:
        self._context, self._changed, self._paging = context, changed, Paging()

    def markup(self, results: Results) -> list[Markup]:
        table, metrics = (
            results.table.assign(band=band_places(results.table)),
            results.rated.game.difficulty.model.metrics,
        )
        rows, page = self._paging.rows(table), self._paging.page
        columns = [*_FIRST, *metrics]
        head = h("tr", (self._heading(column, metrics.get(column)) for column in columns))
        body = (self._row(row, columns) for row in rows.to_dict("records"))
        foot = h(
            "div.row",
            h("span.note.grow", "Click a heading to sort, and a title to open that board in the editor."),
            pager(len(table), page, PAGE, lambda to: act(self.turn_to, to)),
        )
        grid = h("table.table", h("thead", head), h("tbody", body, id=f"ps-analysis-page-{page}"), aria_label="Boards")
        return [h("div.scroll.grow", grid), foot]

    def _heading(self, column: str, definition: str | None) -> Markup:
        sorted_by, descending = column == self._paging.column, self._paging.descending
        arrow = icon("down" if descending else "up") if sorted_by else None
        return h(
            "th",
            h("button", heading(column), arrow, type="button", title=definition, data_click=act(self.sort_by, column)),
            cls="number" if definition or column == "score" else None,
            scope="col",
            aria_sort=("descending" if descending else "ascending") if sorted_by else None,
        )

    def _row(self, row: Mapping[Any, Any], columns: list[str]) -> Markup:
        """A board with no score has its fault where its figures would be."""
        fault = cell_text(row["fault"])
        shown = columns[: columns.index("score")] if fault else columns
        why = h("td.analysis-fault", fault, colspan=len(columns) - len(shown)) if fault else None
        return h("tr", (self._cell(row, column) for column in shown), why)

    def _cell(self, row: Mapping[Any, Any], column: str) -> Markup:
        text = cell_text(row[column])
        if column == "title":
            link = h("button.clip", text, type="button", title=row["file"], data_click=act(self.open, row["file"]))
            return h("td", link)
        if column == "status":
            return h("td", status_chip(Status(text)))
        if column == "band" and text in ("below", "above"):
            band = f"The band is {row['band_low']:.1f} to {row['band_high']:.1f}"
            return h("td", chip(text, "warn", "up" if text == "above" else "down"), title=band)
        return h("td", text, cls="clip" if column in _FIRST and column != "score" else "number")

    def sort_by(self, column: str) -> None:
        self._paging.sort_by(column)
        self._changed()

    def turn_to(self, page: int) -> None:
        self._paging.page = page
        self._changed()

    def open(self, name: str) -> None:
        self._context.go("design", Navigation(name=name))
