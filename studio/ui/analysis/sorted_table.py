"""A DataFrame on screen: a page of it at a time, sorted by a click on a heading."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import pandas as pd
from markupsafe import Markup

from studio.ui.kit.html import act, h
from studio.ui.kit.icons import icon
from studio.ui.kit.paging import pager

PAGE = 50

Row = Mapping[Any, Any]


class Heading(NamedTuple):
    label: str
    numeric: bool = False
    definition: str | None = None


@dataclass(eq=False)
class SortedTable:
    name: str
    changed: Callable[[], object]
    column: str = "date"
    descending: bool = False
    page: int = 0

    def sort_by(self, column: str) -> None:
        self.descending = column == self.column and not self.descending
        self.column, self.page = column, 0
        self.changed()

    def turn_to(self, page: int) -> None:
        self.page = page
        self.changed()

    def rows(self, table: pd.DataFrame) -> pd.DataFrame:
        """Return the sorted rows of the current page, with blanks last. A page past the end becomes the last one."""
        self.page = max(min(self.page, (len(table) - 1) // PAGE), 0)
        ordered = table.sort_values(self.column, ascending=not self.descending, kind="stable", key=_ignoring_case)
        return ordered.iloc[self.page * PAGE : (self.page + 1) * PAGE]

    def markup(
        self, table: pd.DataFrame, headings: Mapping[str, Heading], cells: Callable[[Row], object], note: object
    ) -> list[Markup]:
        body = [h("tr", cells(row)) for row in self.rows(table).to_dict("records")]
        head = h("thead", h("tr", (self._heading(*each) for each in headings.items())))
        grid = h("table.table", head, h("tbody", body, id=f"ps-{self.name}-{self.page}"), aria_label=self.name)
        pages = pager(len(table), self.page, PAGE, lambda to: act(self.turn_to, to))
        return [h("div.scroll.grow", grid), h("div.row", h("span.note.grow", note), pages)]

    def _heading(self, column: str, heading: Heading) -> Markup:
        arrow = icon("down" if self.descending else "up") if column == self.column else None
        sort = act(self.sort_by, column)
        return h(
            "th",
            h(
                "button",
                heading.label,
                arrow,
                type="button",
                title=heading.definition,
                data_click=sort,
                data_repeat=True,
            ),
            cls="number" if heading.numeric else None,
            scope="col",
            aria_sort=("descending" if self.descending else "ascending") if arrow else None,
        )


def _ignoring_case(column: "pd.Series[Any]") -> "pd.Series[Any]":
    return column.str.casefold().mask(column == "") if column.dtype == "string" else column
