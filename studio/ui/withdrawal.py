"""Taking a day off the published record, which is asked about first."""

import datetime as dt
from collections.abc import Callable

from studio.core.words import day_name
from studio.ui.kit.html import act
from studio.ui.screen import AppContext
from studio.workspace.publishing import withdraw

_WARNING = (
    "Players may have this board already. Withdrawing takes the day off the published record, so that its "
    "board can be changed or moved. Release the day again afterwards."
)


class Withdrawal:
    def __init__(self, context: AppContext, changed: Callable[[], object]) -> None:
        self._frame, self._workspace, self._changed = context.frame, context.workspace, changed

    def offer(self, date: str) -> None:
        title = f"Withdraw {day_name(dt.date.fromisoformat(date))}?"
        self._frame.confirm(title, _WARNING, "Withdraw", act(self._withdraw, date), danger=True)

    def _withdraw(self, date: str) -> None:
        self._frame.close_dialog()
        [gone] = withdraw(self._workspace, [dt.date.fromisoformat(date)])
        self._changed()
        self._frame.say(f"Withdrew {day_name(gone.date)}, number {gone.number:,}.")
