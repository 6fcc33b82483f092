"""The bar that chooses boards by date, status and author."""

import datetime as dt
import json
from collections.abc import Callable

from markupsafe import Markup

from studio.analysis.rated_boards import EVERYTHING, Selection, author_of
from studio.files.dates import read_date
from studio.ui.analysis.state import AnalysisState
from studio.ui.kit.controls import button, select
from studio.ui.kit.html import Handler, h
from studio.ui.wording import STATUS_LOOKS


class AnalysisFilters:
    def __init__(self, state: AnalysisState, changed: Callable[[], object]) -> None:
        self._state, self._changed = state, changed

    def markup(self, enabled: bool) -> Markup:
        chosen, analysis = self._state.selection, self._state.analysis
        authors = {author_of(entry) for entry in analysis.rated.state.entries} if analysis else set()
        authors |= set() if chosen.author is None else {chosen.author}
        statuses = {status.value: look[0] for status, look in STATUS_LOOKS.items()}
        named = {name: name or "No author" for name in sorted(authors, key=str.casefold)}
        return h(
            "fieldset.row.analysis-filters",
            self._date("From", chosen.start, self.set_start),
            self._date("To", chosen.end, self.set_end),
            self._choice("Status", statuses, chosen.status, self.set_status),
            self._choice("Author", named, chosen.author, self.set_author),
            chosen != EVERYTHING and button("Clear the filters", self.clear, icon="close", kind="bare quiet"),
            aria_label="Filters",
            disabled=not enabled,
        )

    def _date(self, label: str, date: dt.date | None, change: Handler[str]) -> Markup:
        control = h("input.input", type="date", value=date or "", max="2999-12-31", data_change=change)
        return h("label.row", h("span.note", label), control)

    def _choice(self, label: str, options: dict[str, str], chosen: str | None, change: Handler[str]) -> Markup:
        """Return a filter's menu. Its values travel as JSON, since "any author" and "no author" differ."""
        choices = {json.dumps(value): text for value, text in [(None, f"Any {label.lower()}"), *options.items()]}
        return select(label, choices, json.dumps(chosen), change)

    def set_start(self, text: str) -> None:
        self._choose(self._state.selection._replace(start=read_date(text, "The date") if text else None))

    def set_end(self, text: str) -> None:
        self._choose(self._state.selection._replace(end=read_date(text, "The date") if text else None))

    def set_status(self, value: str) -> None:
        self._choose(self._state.selection._replace(status=json.loads(value)))

    def set_author(self, value: str) -> None:
        self._choose(self._state.selection._replace(author=json.loads(value)))

    def clear(self) -> None:
        self._choose(EVERYTHING)

    def _choose(self, selection: Selection) -> None:
        self._state.selection = selection
        self._changed()
