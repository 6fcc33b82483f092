"""A workspace's folder at one moment."""

import datetime as dt
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from studio.core.board import Board
from studio.core.errors import InputError, Refused
from studio.workspace.entry import Entry
from studio.workspace.settings import Settings
from studio.workspace.storage.record import Publication, Record


@dataclass(frozen=True, eq=False)
class State:
    """While nothing changes on disk, a workspace gives the very same object."""

    entries: tuple[Entry, ...]  # by date, then the unscheduled by name
    settings: Settings
    settings_text: str | None  # None where there is no settings file
    record: Record
    fault: str | None  # why the settings or the record cannot be read. Defaults stand in, and nothing may change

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
    def alike(self) -> Mapping[str, Sequence[Entry]]:
        """The entries of each `Board.identity`."""
        groups = defaultdict(list)
        for entry in self.entries:
            if entry.board:
                groups[entry.board.identity].append(entry)
        return dict(groups)

    @cached_property
    def astray(self) -> Sequence[Publication]:
        """The published days whose board has been edited, moved or removed by hand."""
        held = {entry.date for entry in self.entries if entry.publication}
        return [day for date, day in sorted(self.record.items()) if date not in held]

    def published_as(self, board: Board) -> Publication | None:
        """The day that a board went out on, perhaps turned or flipped, where `alike` has no file to show for it."""
        forms = {copy.fingerprint for copy in board.copies()} if self.astray else set()
        return next((day for day in self.astray if day.fingerprint in forms), None)

    @cached_property
    def origin(self) -> tuple[dt.date, int] | None:
        """The date and number that the others count from.

        They are the stored ones, except that until a day is published, no board gets a number below 1.
        """
        stored, number = self.settings.first_date, self.settings.first_number
        earliest = min(self.calendar, default=None)
        if stored and earliest and not self.record and number + (earliest - stored).days < 1:
            return earliest, 1
        first = stored or earliest
        return (first, number) if first else None

    @property
    def first_day(self) -> dt.date | None:
        """When the series begins, whether or not that day still has a board."""
        return min(filter(None, (self.settings.first_date, *self.calendar)), default=None)

    def number(self, date: dt.date) -> int:
        first, number = self.origin or (date, self.settings.first_number)
        return number + (date - first).days

    @property
    def shift(self) -> str:
        """A warning if the numbers do not count from the stored first date. Empty if they do."""
        stored = self.settings.first_date
        if not (stored and self.origin) or (first := self.origin[0]) == stored:
            return ""
        return (
            f"A board is scheduled before the first date, so {first} counts as number 1, and {stored} is number "
            f"{self.number(stored)}, not {self.settings.first_number}. To keep it so: studio number {first} 1"
        )

    def refuse_too_early(self, date: dt.date) -> None:
        if self.record and self.number(date) < 1:
            one = date + dt.timedelta(1 - self.number(date))
            raise Refused(f"{date} is before the series' number 1, which is on {one}. Published days fix the numbers.")

    @cached_property
    def renumbered(self) -> list[dt.date]:
        """The published days to which the settings now give another number."""
        return sorted(date for date, day in self.record.items() if self.number(date) != day.number)

    def sound(self) -> "State":
        """Raises `InputError` if the settings or the record cannot be read."""
        if self.fault:
            raise InputError(self.fault)
        return self
