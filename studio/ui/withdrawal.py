"""Taking days off the published record, which is asked about first."""

import datetime as dt

from studio.core.words import counted
from studio.files.dates import read_date
from studio.ui.kit.controls import button, field
from studio.ui.kit.html import Action, h
from studio.ui.screen import AppContext
from studio.ui.undoing import announce
from studio.workspace import clock
from studio.workspace.publishing import published_between

_WARNING = (
    "Players may have these boards already. Withdrawing takes days off the published record, so that their "
    "boards can be changed or moved. Export the days again afterwards."
)


class Withdrawal:
    def __init__(self, context: AppContext, changed: Action) -> None:
        self._context, self._frame, self._changed = context, context.frame, changed
        self._first = self._last = clock.today()

    def offer(self, first: dt.date | str, last: dt.date | str | None = None) -> None:
        self._first, self._last = read_date(first, "From"), read_date(last or first, "To")
        self._draw()

    def _draw(self) -> None:
        state = self._context.workspace.state()
        count, end = len(published_between(state, self._first, self._last)), max(state.published_dates, default=None)
        ends = [
            field(label, h("input.input", type="date", value=date, required=True, data_change=change))
            for label, date, change in (("From", self._first, self._set_first), ("To", self._last, self._set_last))
        ]
        later = end and end > self._last and button("To the last published day", lambda: self.offer(self._first, end))
        label = f"Withdraw {counted(count, 'day')}" if count else "No day of these is published"
        self._frame.dialog(
            "Withdraw published days",
            h("p", _WARNING),
            h("div.row.wrap.withdrawal", ends, later),
            h(
                "div.actions",
                button("Cancel", self._frame.close_dialog),
                button(label, self._withdraw, kind="danger", disabled=not count),
            ),
        )

    def _set_first(self, text: str) -> None:
        if text:  # it is empty while a date is half typed
            self.offer(text, self._last)

    def _set_last(self, text: str) -> None:
        if text:
            self.offer(self._first, text)

    def _withdraw(self) -> None:
        done = self._context.planner.withdraw(self._first, self._last)
        self._frame.close_dialog()
        announce(self._context, done, self._changed)
