"""The bar that chooses boards by date, status and author."""

import json
from collections.abc import Callable

from markupsafe import Markup

from studio.analysis.board_table import EVERYTHING, author_of
from studio.files.dates import read_date
from studio.ui.analysis.state import AnalysisState
from studio.ui.kit.controls import button, select
from studio.ui.kit.html import act, h
from studio.ui.wording import STATUS_LOOKS


class Filters:
    def __init__(self, analysis: AnalysisState, changed: Callable[[], object]) -> None:
        self._analysis, self._changed = analysis, changed

    def markup(self, enabled: bool) -> Markup:
        chosen, results = self._analysis.selection, self._analysis.results
        authors = {author_of(entry) for entry in results.survey.state.entries} if results else set()
        authors |= set() if chosen.author is None else {chosen.author}
        statuses = {status.value: look[0] for status, look in STATUS_LOOKS.items()}
        named = {name: name or "No author" for name in sorted(authors, key=str.casefold)}
        return h(
            "fieldset.row.analysis-filters",
            self._date("From", "start"),
            self._date("To", "end"),
            self._choice("Status", statuses),
            self._choice("Author", named),
            chosen != EVERYTHING and button("Clear the filters", act(self.clear), icon="close", kind="bare quiet"),
            aria_label="Filters",
            disabled=not enabled,
        )

    def _date(self, label: str, name: str) -> Markup:
        value = getattr(self._analysis.selection, name) or ""
        control = h("input.input", type="date", value=value, max="2999-12-31", data_change=act(self.set_date, name))
        return h("label.row", h("span.note", label), control)

    def _choice(self, label: str, options: dict[str, str]) -> Markup:
        """Values travel as JSON, since "any author" and "no author" differ."""
        name = label.lower()
        choices = {json.dumps(value): text for value, text in [(None, f"Any {name}"), *options.items()]}
        return select(label, choices, json.dumps(getattr(self._analysis.selection, name)), act(self.set_choice, name))

    def set_date(self, name: str, text: str) -> None:
        self._set(**{name: read_date(text, "The date") if text else None})

    def set_choice(self, name: str, value: str) -> None:
        self._set(**{name: json.loads(value)})

    def clear(self) -> None:
        self._set(**EVERYTHING._asdict())

    def _set(self, **values: object) -> None:
        self._analysis.selection = self._analysis.selection._replace(**values)  # type: ignore[arg-type]
        self._changed()
