"""What a designer does to the calendar, each with its sentence and its way back."""

import datetime as dt
from collections.abc import Callable, Sequence
from dataclasses import replace

from studio.core.board import Board
from studio.core.errors import Cancelled, InputError, Refused
from studio.core.recipe import WEEKDAYS, Band, Recipe
from studio.core.watch import Watch
from studio.core.words import counted, day_name, listed
from studio.files.boards import BoardFile
from studio.files.filing import Filing
from studio.workspace import Entry, Status, Workspace, publishing
from studio.workspace.collections.files import loss_to_collections
from studio.workspace.filling.fill import fill
from studio.workspace.filling.orders import Seed, Theme
from studio.workspace.planning.history import History, UndoEntry
from studio.workspace.planning.placement import placement_warning
from studio.workspace.planning.replacing import is_replaceable, replace_boards
from studio.workspace.storage import journal, trash
from studio.workspace.storage.events import Act, Event, local_time
from studio.workspace.storage.versions import Version


class Planner:
    def __init__(self, workspace: Workspace, history: History | None = None) -> None:
        self._workspace = workspace
        self.history = history or History(workspace)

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
        return self.history.refiled(text, before, after, self._misfits(after) or _unapproved(before, after))

    def _misfits(self, entries: Sequence[Entry]) -> str:
        sentences = []
        for entry in entries:
            if why := placement_warning(self._workspace, entry):
                lapse = " Its approval has lapsed." if entry.status is Status.LAPSED else ""
                sentences.append(f"{day_name(entry.date)}: {why}{lapse}")
        return "\n".join(sentences)

    def reroll(self, date: dt.date, board: Board) -> UndoEntry:
        """Put a new draft on a date, in place of the board that is there."""
        with self._workspace.changing() as changes:
            done = replace_boards(changes, {date: board})
        fate = " The old one is among the rejected." if done.rejected else " The old board is unscheduled."
        text = f"{day_name(date)} has a new draft.{fate if done.rejected or done.unscheduled else ''}"
        return self.history.refiled(text, done.before, done.after, events=done.events)

    def replace(self, offers: Sequence[tuple[Entry, Board]]) -> UndoEntry:
        """Replace generated boards that were offered a better one. If any has changed meanwhile, none is replaced."""
        with self._workspace.changing() as changes:
            for entry, board in offers:
                if changes.state.named.get(entry.name) != entry or not is_replaceable(changes.state, entry):
                    raise Refused(f"{notice_name(entry)} has changed meanwhile, so nothing was replaced. Look again.")
                if changes.state.by_identity.get(board.identity):
                    raise Refused(f"The new board for {notice_name(entry)} has been used meanwhile. Look again.")
            done = replace_boards(changes, {entry.date: board for entry, board in offers if entry.date})
        what = counted(len(offers), "board") if len(offers) > 1 else f"the board of {notice_name(offers[0][0])}"
        warning = _unapproved(done.before, done.after)
        return self.history.refiled(f"Replaced {what}.", done.before, done.after, warning, done.events)

    def fill(
        self, first: dt.date, days: int, watch: Watch, seed: Seed = None, theme: Theme | None = None
    ) -> tuple[UndoEntry | None, list[dt.date]]:
        """Fill empty dates.

        Return the way back and the dates, even if the run was cancelled or refused part of the way.
        """
        made: list[Entry] = []
        try:
            filled = fill(self._workspace, first, days, seed, watch, theme=theme, written=made.extend)
            warning = "\n".join(filled.warnings)
        except (Cancelled, Refused) as stop:
            if not made:
                raise
            warning = str(stop)
        if not (dates := sorted(entry.date for entry in made if entry.date)):
            return None, []
        start, end = day_name(dates[0]), day_name(dates[-1])
        when = f"for {start}" if start == end else f"from {start} to {end}"
        return self.history.refiled(f"Generated {counted(len(made), 'draft')} {when}.", [], made, warning), dates

    def keep(self, boards: Sequence[Board]) -> UndoEntry:
        added = self._workspace.add_all((board, None) for board in boards)
        return self.history.refiled(f"Kept {counted(len(added), 'unscheduled draft')}.", [], added)

    def restore_version(self, entry: Entry, version: Version) -> UndoEntry:
        """Save an earlier version as the present one, which stays among the versions."""
        saved = self._workspace.save(entry, version.board)
        warning = "The puzzle has changed, so its approval has lapsed." if entry.approved and not saved.approved else ""

        def undo() -> None:
            self._workspace.save(saved, entry.readable().board)

        return self.history.record(UndoEntry(f"Restored the version of {local_time(version.at)}.", undo, warning))

    def reconsider(self, name: str) -> UndoEntry:
        with self._workspace.changing() as changes:
            draft = changes.refile(rejected := changes.entry(name), Filing())
        return self.history.refiled("It is an unscheduled draft again.", [rejected], [draft])

    def unschedule(self, *names: str) -> UndoEntry:
        return self._each("Took {} off the calendar.", names, lambda file: (file.filing._replace(date=None), None))

    def reject(self, reason: str, *names: str) -> UndoEntry:
        if not (reason := reason.strip()):
            raise InputError("Give a reason for rejecting them.")
        return self._each("Rejected {}.", names, lambda _: (Filing(status="rejected", reason=reason), None), reason)

    def tag(self, tag: str, on: bool, *names: str) -> UndoEntry:
        def tagged(file: BoardFile) -> tuple[Filing, Board]:
            labels = file.board.labels
            tags = tuple(dict.fromkeys((*labels.tags, tag))) if on else tuple(t for t in labels.tags if t != tag)
            return file.filing, file.board.labelled(labels._replace(tags=tags))

        if not (tag := " ".join(tag.split())):
            raise InputError("Type the tag first.")
        return self._each("Tagged {}." if on else "Took the tag off {}.", names, tagged)

    def _each(
        self,
        text: str,
        names: Sequence[str],
        change: Callable[[BoardFile], tuple[Filing, Board | None]],
        rejection: str = "",
    ) -> UndoEntry:
        """Make a change to all of the named boards, or to none."""
        with self._workspace.changing() as changes:
            entries = [changes.entry(name) for name in names]
            pairs = [(old, new) for old in entries if (new := changes.refile(old, *change(old.readable()))) is not old]
            if not pairs:
                raise Refused("That would change none of them.")
            before, after = zip(*pairs, strict=True)
            events = [changes.note(Act.REJECTED, before, rejection)] if rejection else []
        return self.history.refiled(text.format(counted(len(pairs), "board")), before, after, events=events)

    def star(self, on: bool, *names: str) -> UndoEntry:
        with self._workspace.changing() as changes:
            changed = [entry for entry in map(changes.entry, names) if changes.state.activity(entry).starred != on]
            if not changed:
                raise Refused("That would change none of them.")
            event = changes.note(Act.STARRED if on else Act.UNSTARRED, changed)
        what = counted(len(changed), "board") if len(changed) > 1 else notice_name(changed[0])
        return self.signed(f"{'Starred' if on else 'Took the star off'} {what}.", event)

    def signed(self, text: str, event: Event) -> UndoEntry:
        """Record a comment, a star or a request for changes. Undoing it deletes the event."""
        return self.history.refiled(text, [], [], events=[event])

    def trash(self, *names: str) -> UndoEntry:
        workspace = self._workspace
        with workspace.changing() as changes:
            entries = [changes.entry(name) for name in names]
            for entry in entries:  # so that a published one refuses before any has gone
                changes.vacate(entry)
            dates = {trash.throw_away(workspace.folder, changes, entry): entry.date for entry in entries}

        def undo() -> str | None:
            with workspace.changing() as changes:
                if dates.keys() - {entry.name for entry in workspace.trashed()}:
                    raise Refused("That cannot be undone, because a board has been taken out of the trash since.")
                back = {trash.bring_back(workspace.folder, changes, name): date for name, date in dates.items()}
            now = workspace.state().named
            lost = [day_name(date) for name, date in back.items() if date and now[name].date != date]
            return f"{listed(lost)} got another board meanwhile, so the old one has no date." if lost else None

        what = counted(len(entries), "board") if len(entries) > 1 else notice_name(entries[0])
        warning = loss_to_collections(workspace.folder, {entry.name for entry in entries})
        return self.history.record(UndoEntry(f"Moved {what} to the trash.", undo, warning))

    def restore(self, name: str) -> UndoEntry:
        workspace = self._workspace
        date = next((each.date for each in workspace.trashed() if each.name == name), None)
        entry = workspace.restore(name)

        def undo() -> str:
            with workspace.changing() as changes:
                now = changes.state.named.get(entry.name)
                if not now or (now.board, now.date, now.status) != (entry.board, entry.date, entry.status):
                    raise Refused(f"That cannot be undone, because {entry.mention} has changed since.")
                trashed = trash.throw_away(workspace.folder, changes, now)
                if date and not now.date:
                    trash.set_date(workspace.folder, changes.settings, trashed, date)
            return loss_to_collections(workspace.folder, {entry.name})

        text = f"Restored to {day_name(entry.date)}." if entry.date else "Restored, with no date."
        warning = ""
        if date and date != entry.date:
            why = "would need your consent" if workspace.state().is_free(date) else "has another board"
            warning = f"{day_name(date)} {why}."
        return self.history.record(UndoEntry(text, undo, warning))

    def withdraw(self, first: dt.date, last: dt.date) -> UndoEntry:
        """Withdraw every published day of a range."""
        workspace, state = self._workspace, self._workspace.state()
        if not (dates := publishing.published_between(state, first, last)):
            raise Refused(f"No day from {first} to {last} is published.")
        days = [state.record[date] for date in dates if date in state.record and date not in state.disputes]
        publishing.withdraw(workspace, dates)

        def undo() -> None:
            if len(days) < len(dates):
                raise Refused("That cannot be undone, because the record of those days was lost or disputed.")
            with workspace.changing() as changes:
                publishing.publish(changes, days)

        start, end, number = day_name(dates[0]), day_name(dates[-1]), state.number(dates[0])
        text = f"{start}, number {number:,}" if start == end else f"{len(dates):,} days, {start} to {end}"
        return self.history.record(UndoEntry(f"Withdrew {text}.", undo))

    def configure(self, week: Sequence[Recipe], first_date: str | None, first_number: int) -> UndoEntry:
        if not first_date and (stored := self._workspace.settings.first_date):
            raise InputError(f"Nothing was saved. The numbers need a first date to count from; it is {stored} now.")
        with journal.locked(self._workspace.folder):  # so that nobody else's edit is taken for part of this one
            before = self._workspace.settings
            after = self._workspace.configure(week=week, first_date=first_date, first_number=first_number)
        return self.history.reconfigured("Saved the weekday table and the numbering.", before, after)

    def set_band(self, weekday: int, band: Band) -> UndoEntry:
        with self._workspace.changing(with_settings=True) as changes:
            before = changes.settings
            week = tuple(replace(row, band=band) if day == weekday else row for day, row in enumerate(before.week))
            changes.settings = replace(before, week=week)
        text = f"{WEEKDAYS[weekday]}’s band is now {band}. No board has changed."
        return self.history.reconfigured(text, before, changes.settings)


def notice_name(entry: Entry) -> str:
    """Return what a notice calls a board: its day, or else its title."""
    return day_name(entry.date) if entry.date else f"“{entry.title}”"


def _unapproved(before: Sequence[Entry], after: Sequence[Entry]) -> str:
    """Return a warning if a day that had an approved board now has one that is not."""
    approved = {entry.date for entry in before if entry.approved}
    dates = [day_name(entry.date) for entry in after if entry.date and entry.date in approved and not entry.approved]
    return f"{listed(dates)} had an approved board, and now has one that is not." if dates else ""
