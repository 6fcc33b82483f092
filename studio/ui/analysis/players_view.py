"""Who played what: boards and testers, each of which opens on its own plays."""

from collections.abc import Callable

import pandas as pd
from markupsafe import Markup

from studio.analysis.table_words import cell_text
from studio.analysis.who_played import WhoPlayed
from studio.core.words import duration
from studio.ui.analysis.sorted_table import Heading, Row, SortedTable
from studio.ui.kit.controls import button, chip
from studio.ui.kit.html import act, h

_SUMS = {
    "plays": Heading("Plays", True),
    "solve_rate": Heading("Solved", True),
    "gave_up": Heading("Gave up", True),
    "hints": Heading("Hints", True),
    "median_seconds": Heading("Median time", True, "Of the wins"),
}
_BOARD = {"board": Heading("Board"), "date": Heading("Date")}
_HEADINGS = {
    "Boards": _BOARD | _SUMS | {"testers": Heading("Testers")},
    "Testers": {"tester": Heading("Tester"), "boards": Heading("Boards", True)} | _SUMS,
    "Plays": _BOARD
    | {"tester": Heading("Tester"), "outcome": Heading("Outcome"), "seconds": Heading("Time", True)}
    | {"taps": Heading("Taps", True), "hints": Heading("Hints", True), "own": Heading("Knew the answer")},
}


class PlayersView:
    def __init__(self, changed: Callable[[], object]) -> None:
        self._changed = changed
        self._sorted = {name: SortedTable(name, changed) for name in _HEADINGS}
        self._sorted["Testers"].column = "tester"
        self._only: tuple[str, str, str] | None = None  # the column and value whose plays are shown, and their name

    def markup(self, page: str, played: WhoPlayed) -> list[Markup]:
        table, note = played.boards if page == "Boards" else played.testers, "Click a name to see its plays."
        back = []
        if self._only:
            column, value, name = self._only
            leave = button(f"All {page.lower()}", self.show_all, icon="left", kind="small")
            back = [h("div.row", leave, h("b.clip", name))]
            page, table, note = "Plays", played.plays[played.plays[column] == value], ""
        headings = _HEADINGS[page]
        rows = self._sorted[page].markup(
            table, headings, lambda row: [self._cell(row, column, each) for column, each in headings.items()], note
        )
        return back + rows

    def _cell(self, row: Row, column: str, heading: Heading) -> Markup:
        value = row[column]
        text = cell_text(value)
        if not text or (column == "own" and not value):
            return h("td")
        if not self._only and (column == "tester" or (column == "board" and pd.notna(row["fingerprint"]))):
            key = "tester" if column == "tester" else "fingerprint"
            name = " · ".join(filter(None, (text, cell_text(row.get("date")))))
            return h("td", h("button.clip", text, type="button", data_click=act(self.show_only, key, row[key], name)))
        if column == "outcome":
            return h(
                "td", chip(text.capitalize(), "good" if text == "won" else "bad" if text == "gave up" else "plain")
            )
        if not heading.numeric:
            return h("td.clip", text, title=text)
        text = duration(value) if "seconds" in column else f"{value:.0%}" if "rate" in column else f"{value:,.0f}"
        return h("td.number", text)

    def show_only(self, column: str, value: str, name: str) -> None:
        self._only, self._sorted["Plays"].page = (column, value, name), 0
        self._changed()

    def show_all(self) -> None:
        self._only = None
        self._changed()
