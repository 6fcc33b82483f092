"""A workspace's folder at one moment."""

import datetime as dt
from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cache, cached_property

from studio.core.board import Board, digest
from studio.core.errors import InputError
from studio.workspace.entry import Entry
from studio.workspace.review.activity import Activity
from studio.workspace.series.settings import Settings
from studio.workspace.storage.collected import CollectionNote
from studio.workspace.storage.events import Act, Event
from studio.workspace.storage.record import Publication, Record

RecordFiles = Mapping[str, Sequence[Publication]]


def record_of(files: RecordFiles) -> Record:
    """Return the record by date. If a date has two records, every computer picks the same one."""
    return {day.date: day for day in sorted((day for days in files.values() for day in days), key=_order)}


def _order(day: Publication) -> tuple[object, ...]:
    return day._replace(difficulty=day.difficulty or 0.0)


@dataclass(frozen=True, eq=False)
class State:
    """A workspace at one moment. The same object is given again until a file or the date changes."""

    entries: tuple[Entry, ...]  # by date, then the unscheduled by name
    settings: Settings
    settings_text: str | None  # None where there is no settings file
    plan_text: str
    record: Record  # the published days: those that were released, and those that were exported and have come
    record_files: RecordFiles
    exported_files: RecordFiles  # of the days that were exported and not released, whether or not they have come
    collection_notes: Sequence[CollectionNote]
    today: dt.date
    events: Sequence[Event]  # oldest first
    # Why the settings, the plan or the record cannot be read. Defaults then stand in, and nothing may change.
    fault: str | None
    unfinished: str | None  # why a change that was interrupted cannot be undone
    unread_events: Sequence[str]  # why each file of `activity` that is passed over cannot be read

    @cached_property
    def named(self) -> Mapping[str, Entry]:
        return {entry.name: entry for entry in self.entries}

    @cached_property
    def calendar(self) -> Mapping[dt.date, Sequence[Entry]]:
        """The entries on each date that has any, in order. More than one on a date is a fault."""
        days = defaultdict(list)
        for entry in self.entries:
            if entry.date:
                days[entry.date].append(entry)
        return dict(days)

    @cached_property
    def by_identity(self) -> Mapping[str, Sequence[Entry]]:
        """The entries of each `Board.identity`."""
        groups = defaultdict(list)
        for entry in self.entries:
            if entry.board:
                groups[entry.board.identity].append(entry)
        return dict(groups)

    @cached_property
    def by_fingerprint(self) -> Mapping[str, Entry]:
        """The first entry of each puzzle."""
        return {entry.board.fingerprint: entry for entry in reversed(self.entries) if entry.board}

    @cached_property
    def astray(self) -> Sequence[Publication]:
        """The published days whose board has been edited, moved or removed by hand."""
        held = {entry.date for entry in self.entries if entry.publication}
        return [day for date, day in sorted(self.record.items()) if date not in held]

    @cached_property
    def disputes(self) -> Mapping[dt.date, Sequence[Publication]]:
        """The dates whose records differ, as when two branches each released a board for one."""
        days = [day for days in self.record_files.values() for day in days]
        dates = {day.date for day in days if day.as_played != self.record[day.date].as_played}
        return {date: sorted({day for day in days if day.date == date}, key=_order) for date in sorted(dates)}

    @cached_property
    def unrecorded(self) -> Mapping[dt.date, Entry]:
        """The days that were published and have been lost from the record."""
        return {entry.unrecorded: entry for entry in self.entries if entry.unrecorded}

    @cached_property
    def published_dates(self) -> Set[dt.date]:
        return {*self.record, *self.unrecorded}

    def is_published(self, date: dt.date) -> bool:
        """Return whether a day was released, or was exported and has come. Its board and number are then fixed."""
        return date in self.published_dates

    @cached_property
    def exported(self) -> Mapping[dt.date, Sequence[Publication]]:
        """The coming days that are in a pack, as that has them. After a git merge, a date can have two versions."""
        coming = (day for days in self.exported_files.values() for day in days if day.date > self.today)
        found = defaultdict(list)
        for day in sorted(coming, key=_order):
            found[day.date].append(day)
        return dict(found)

    def is_settled(self, date: dt.date) -> bool:
        """Return whether a day is published or over. No change of the weekday table or the plan judges it again."""
        return self.is_published(date) or self.is_over(date)

    @cached_property
    def packed_ahead(self) -> Sequence[Publication]:
        """The coming days that were released or exported with a board that has since left their date."""
        days = [*self.record.values(), *(day for days in self.exported.values() for day in days)]
        held = {(entry.date, entry.board.fingerprint) for entry in self.entries if entry.board}
        return [day for day in days if day.date > self.today and (day.date, day.fingerprint) not in held]

    def is_over(self, date: dt.date) -> bool:
        """Return whether players have had a day, so that nothing about it can be put right any more.

        Until a series has published a day that has come, it has no players, and even its past dates can be changed.
        """
        return date <= self.today if date in self.record else date < self.today and self._is_live

    @cached_property
    def _is_live(self) -> bool:
        return any(date <= self.today for date in self.record)

    def collection_of(self, board: Board) -> str | None:
        """Return the name of a collection in which a board has gone out, perhaps turned or flipped."""
        forms = (copy.fingerprint for copy in board.copies()) if self._collected else ()
        return next((self._collected[form] for form in forms if form in self._collected), None)

    def is_allowed(self, board: Board) -> bool:
        """Return whether a designer has agreed that a board may be both in a collection and on a coming day."""
        return bool(self._allowed) and any(copy.fingerprint in self._allowed for copy in board.copies())

    @cached_property
    def _collected(self) -> Mapping[str, str]:
        return {fingerprint: note.collection for note in self.collection_notes for fingerprint in note.boards}

    @cached_property
    def _allowed(self) -> Set[str]:
        return {fingerprint for note in self.collection_notes for fingerprint in note.allowed}

    @cached_property
    def trashings(self) -> Mapping[str, Sequence[Event]]:
        """By fingerprint, the events that moved a board to someone's trash."""
        found = defaultdict(list)
        for event in self.events:
            for fingerprint in event.boards.values() if event.act is Act.TRASHED else ():
                found[fingerprint].append(event)
        return dict(found)

    def was_trashed(self, board: Board) -> bool:
        """Return whether anyone in the team has trashed a board, perhaps turned or flipped."""
        return bool(self.trashings) and any(copy.fingerprint in self.trashings for copy in board.copies())

    def is_free(self, date: dt.date) -> bool:
        return date not in self.calendar and date not in self.published_dates

    def activity(self, entry: Entry) -> Activity:
        return Activity(entry, self._events_of.get(entry.name, ()))

    def numbered(self) -> "State":
        """Return the same state with each dated entry knowing its day's number."""
        return replace(self, entries=tuple(map(self.with_number, self.entries)))

    def with_number(self, entry: Entry) -> Entry:
        number = max(self.number(entry.date), 0) if entry.date else 0
        return entry if entry.number == (number or None) else replace(entry, number=number or None)

    def heeding_requests(self) -> "State":
        """Return this state with the approval lapsed of each board that has been sent back."""
        if not any(event.act is Act.SENT_BACK for event in self.events):
            return self
        return replace(self, entries=tuple(self.activity(entry).standing for entry in self.entries))

    @cached_property
    def _events_of(self) -> Mapping[str, Sequence[Event]]:
        """Each file's events. Those of a file that is gone follow its puzzle, so that renaming a file loses nothing."""
        holders = cache(lambda: {entry.board.fingerprint: entry.name for entry in self.entries if entry.board})
        found = defaultdict(list)
        for event in self.events:
            for name, fingerprint in event.boards.items():
                found[name if name in self.named else holders().get(fingerprint, name)].append(event)
        return dict(found)

    @cached_property
    def series_id(self) -> str:
        """What tells this series from another on one web site. Until it is stored, the first puzzle gives it."""
        first = [(date, day.fingerprint) for date, day in self.record.items()]
        first += [(entry.date, entry.board.fingerprint) for entry in self.entries if entry.date and entry.board]
        return self.settings.id or (digest(f"series {min(first)[1]}")[:12] if first else "")

    def published_as(self, board: Board) -> Publication | None:
        """Return the day on which a board was published, perhaps turned or flipped, if no file shows that any more."""
        forms = {copy.fingerprint for copy in board.copies()} if self.astray else set()
        return next((day for day in self.astray if day.fingerprint in forms), None)

    @cached_property
    def origin(self) -> tuple[dt.date, int] | None:
        """The date and number that the others count from.

        They are the stored ones, except that until a day is published, no board gets a number below 1.
        """
        stored, number = self.settings.first_date, self.settings.first_number
        earliest = min(self.calendar, default=None)
        if stored and earliest and not self.published_dates and number + (earliest - stored).days < 1:
            return earliest, 1
        first = stored or earliest
        return (first, number) if first else None

    def number(self, date: dt.date) -> int:
        """Return a day's number. An imported day keeps its own, but the latest published day ties the count down."""
        if (day := self.record.get(date)) and day.imported and date != self._last_published:
            return day.number
        first, number = self.origin or (date, self.settings.first_number)
        return number + (date - first).days

    @cached_property
    def _last_published(self) -> dt.date | None:
        return max(self.record, default=None)

    @property
    def numbering_warning(self) -> str:
        """A warning if the numbers do not count from the stored first date. Empty if they do."""
        stored = self.settings.first_date
        if not (stored and self.origin) or (first := self.origin[0]) == stored:
            return ""
        return (
            f"A board is scheduled before the first date, so {first} counts as number 1, and {stored} is number "
            f"{self.number(stored)}, not {self.settings.first_number}. To keep it so: studio number {first} 1"
        )

    @cached_property
    def renumbered(self) -> list[dt.date]:
        """The published days to which the settings now give another number."""
        changed = (date for date, day in self.record.items() if self.number(date) != day.number)
        return sorted(date for date in changed if date not in self.disputes)

    def sound(self) -> "State":
        """Return this state, or raise `InputError` if the settings, the plan or the record cannot be read."""
        if self.fault:
            raise InputError(self.fault)
        return self
