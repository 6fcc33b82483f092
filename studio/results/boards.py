"""Finds the board that a logged play was made on."""

import datetime as dt

from studio.core.board import Board
from studio.files.dates import LONGEST_RUN
from studio.results.store import Plays
from studio.workspace.workspace import Workspace


class Boards:
    """Every board that a play could have been made on: in the workspace, in its trash, or in an earlier play."""

    def __init__(self, workspace: Workspace, stored: Plays, source: str) -> None:
        """Gather the boards. `source` is the digest of the file that is being imported."""
        self._state = workspace.state().sound()
        self.game = self._state.settings.game
        kept = [entry.board for entry in (*workspace.trashed(), *self._state.entries) if entry.board]
        played = [*(log.board for log in stored.logs), *(day.board for day in stored.totals if day.board)]
        self.by_fingerprint = {board.fingerprint: board for board in (*played, *kept)}
        # A file that is imported again keeps its boards, though they have been edited or moved since.
        self._earlier = {log.date: log.board for each in stored.files if each.source == source for log in each.plays}
        self._published = {self._state.number(date): date for date in self._state.record}

    def on(self, date: dt.date) -> Board | None:
        if publication := self._state.record.get(date):
            return self.by_fingerprint.get(publication.fingerprint)
        entries = self._state.calendar.get(date, ())
        return self._earlier.get(date) or (entries[0].board if len(entries) == 1 else None)

    def date_of(self, number: int) -> dt.date | None:
        if number in self._published or not (origin := self._state.origin) or abs(number - origin[1]) > LONGEST_RUN:
            return self._published.get(number)
        date = origin[0] + dt.timedelta(number - origin[1])
        return date if number > 0 and self._state.number(date) == number else None
