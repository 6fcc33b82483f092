"""What a designer does to the calendar, each with its sentence and its way back."""

import datetime as dt
from collections.abc import Sequence

from studio.core.board import Board
from studio.core.errors import Refused
from studio.core.recipe import Recipe
from studio.core.words import counted, day_name
from studio.files.filing import Filing
from studio.workspace import Entry, Status, Workspace
from studio.workspace.filling.fill import Filled
from studio.workspace.filling.orders import GENERATED
from studio.workspace.history import History, UndoEntry


class Planner:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.history = History(workspace)

    def place(self, name: str, date: dt.date | None) -> UndoEntry | None:
        """Put a board on a date, or in the pool. One that is there already takes its old place."""
        workspace = self._workspace
        entry = workspace.entry(name)
        if entry.date == date:
            return None
        other = next(iter(workspace.state().calendar.get(date, ())), None) if date else None
        if not other:
            before, after = [entry], [workspace.schedule(name, date)]
            text = f"Moved to {day_name(date)}." if date else f"{day_name(entry.date)} is free again."
        else:
            before, after = [entry, other], list(workspace.swap(name, other.name))
            text = f"Swapped {day_name(entry.date)} with {day_name(date)}."
            text = text if entry.date else f"Moved to {day_name(date)}. The board that was there is unscheduled."
        return self.history.refiled(text, before, after, self._misfits(after))

    def _misfits(self, entries: Sequence[Entry]) -> str:
        settings, sentences = self._workspace.settings, []
        for entry in entries:
            if entry.board and entry.date and not entry.exception and (why := settings.misfit(entry.board, entry.date)):
                lapse = " Its approval has lapsed." if entry.status is Status.LAPSED else ""
                sentences.append(f"{day_name(entry.date)}: {why}{lapse}")
        return "\n".join(sentences)

    def reroll(self, date: dt.date, board: Board) -> UndoEntry:
        """A generated draft that gives way is rejected, so that it does not come back. Any other is unscheduled."""
        with self._workspace.changing() as changes:
            before, after = list(changes.state.calendar.get(date, ())), []
            text = f"{day_name(date)} has a new draft."
            for old in before:
                if old.publication:
                    raise Refused(f"{day_name(date)} is published. Withdraw that day first.")
                file = old.readable()
                spent = old.status is Status.DRAFT and file.board.labels == GENERATED
                filing = Filing(status="rejected", reason="Rerolled") if spent else file.filing._replace(date=None)
                after.append(changes.refile(old, filing))
                text += " The old one is among the rejected." if spent else " The old board is unscheduled."
            after.append(changes.add(board, Filing(date)))
        return self.history.refiled(text, before, after)

    def filled(self, filled: Filled) -> UndoEntry:
        first, last = filled.entries[0].date, filled.entries[-1].date
        dates = f"for {day_name(first)}" if first == last else f"from {day_name(first)} to {day_name(last)}"
        text = f"Generated {counted(len(filled.entries), 'draft')} {dates}."
        return self.history.refiled(text, [], filled.entries, "\n".join(filled.warnings))

    def reconsider(self, name: str) -> UndoEntry:
        with self._workspace.changing() as changes:
            draft = changes.refile(rejected := changes.entry(name), Filing())
        return self.history.refiled("It is an unscheduled draft again.", [rejected], [draft])

    def trash(self, name: str) -> UndoEntry:
        trashed = self._workspace.trash(name)
        return self.history.record(UndoEntry("Moved to the trash.", lambda: self._workspace.restore(trashed)))

    def restore(self, name: str) -> UndoEntry:
        entry = self._workspace.restore(name)
        text = f"Restored to {day_name(entry.date)}." if entry.date else "Restored, with no date."
        return self.history.record(UndoEntry(text, lambda: self._workspace.trash(entry.name)))

    def configure(self, week: Sequence[Recipe], first_date: str | None, first_number: int) -> UndoEntry:
        return self._configured("Saved the weekday table and the numbering.", week, first_date, first_number)

    def restore_defaults(self) -> UndoEntry:
        return self._configured("The weekday table has the studio's defaults.", self._workspace.game.week, None, None)

    def _configured(self, text: str, week: Sequence[Recipe], date: str | None, number: int | None) -> UndoEntry:
        configure, old = self._workspace.configure, self._workspace.settings
        configure(week=week, first_date=date, first_number=number)
        return self.history.record(
            UndoEntry(text, lambda: configure(week=old.week, first_date=old.first_date, first_number=old.first_number))
        )
