"""A set of changes to a workspace. Every write goes through here, and so meets the same rules."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from os import PathLike, fspath
from pathlib import Path

from studio.core.board import Board
from studio.core.errors import InputError, NeedsConsent, Refused
from studio.core.geometry import Cell
from studio.files.boards import file_text, parse
from studio.files.filing import Filing
from studio.files.parsing import parse_toml
from studio.files.toml_text import rewritten, toml_text
from studio.files.writing import encoded, free_stem
from studio.workspace import rules
from studio.workspace.entry import Entry, Name, entry_of, read, voids_approval
from studio.workspace.file_names import new_stem
from studio.workspace.migrations.record import WHOLE_RECORD
from studio.workspace.review import designer
from studio.workspace.series.plan import Period
from studio.workspace.series.plan_file import plan_text
from studio.workspace.series.settings import Settings, read_settings
from studio.workspace.series.table_changes import rescaled_periods, with_past
from studio.workspace.state import State
from studio.workspace.storage import journal
from studio.workspace.storage.collected import CollectionNote, collection_note_file
from studio.workspace.storage.events import ANSWERING, Act, Event, event_file
from studio.workspace.storage.layout import EXPORTED, PLAN, SETTINGS, is_board_name
from studio.workspace.storage.plan_reader import picture_file
from studio.workspace.storage.reader import Reader
from studio.workspace.storage.record import Publication, record_file


class Changes:
    """The changes of one transaction. They are gathered under the lock, then checked and written together."""

    def __init__(self, folder: Path, state: State) -> None:
        self.state = state
        self.settings: Settings = state.settings
        self.record = dict(state.record)
        self.files: dict[str, str | None] = {}  # text by name; None deletes
        self.outside: tuple[Path, bytes] | None = None  # a pack that is written with the rest, or not at all
        self._recorded: set[dt.date] = set()  # the dates whose record is replaced
        self._folder = folder
        self._entries: dict[str, Entry] = {}
        self._names = {name.lower() for name in state.named}  # some file systems ignore case

    def entry(self, name: Name) -> Entry:
        if isinstance(name, Entry):
            name = name.name
        if not isinstance(name, str | PathLike):
            raise InputError(f"expected a board's file name or its entry, not {type(name).__name__}")
        if (name := fspath(name)) not in self.state.named and Path(name).parent.resolve() == self._folder.resolve():
            name = Path(name).name
        if found := self.state.named.get(name) or self.state.named.get(f"{name}.toml"):
            return found
        raise InputError(f"{self._folder / name}: there is no such board")

    def add(self, board: Board, filing: Filing, name: str | None = None) -> Entry:
        """Keep a board in a new file, under `name` if that is fit for one."""
        stem = new_stem(board, filing.date)
        if name and is_board_name(name) and Path(name).name == name:
            stem = Path(name).stem
        return self.put(self.free_name(stem), file_text(board, filing))

    def free_name(self, stem: str) -> str:
        name = free_stem(stem, lambda each: f"{each}.toml".lower() in self._names) + ".toml"
        self._names.add(name.lower())
        return name

    def refile(self, entry: Entry, filing: Filing, board: Board | None = None) -> Entry:
        file = entry.readable()
        if (board or file.board, filing) == (file.board, file.filing):
            return entry
        return self.put(entry.name, file.changed(board or file.board, filing))

    def put(self, name: str, text: str) -> Entry:
        """Write a board's file, and return its entry. Raises if the text would not read back."""
        entry = entry_of(name, read(encoded(text)), self.settings, self.record)
        if entry.fault:
            parse(text)  # raises, unless the fault is only that the board is of another game
            raise Refused(f"The board cannot be kept here: {entry.fault}.")
        self.files[name], self._entries[name] = text, entry
        return self.state.with_number(self.state.activity(entry).standing)

    def record_day(self, date: dt.date, day: Publication | None) -> None:
        """Replace whatever the record holds for a date. None withdraws it."""
        self._recorded.add(date)
        self.record.pop(date, None)
        self._forget_export(date)
        if day:
            self.record[date] = day

    def note_export(self, day: Publication) -> None:
        """Note that a day has gone into a pack, in place of an earlier pack's version. A published day stays."""
        if day.date > self.state.today:
            self._forget_export(day.date)
        if day.date not in self.record:
            name, text = record_file(day, EXPORTED)
            if name in self.state.exported_files:
                self.files.pop(name, None)
            else:
                self.files[name] = text

    def _forget_export(self, date: dt.date) -> None:
        self.files |= dict.fromkeys(self._export_files.get(date, ()))

    @cached_property
    def _export_files(self) -> dict[dt.date, list[str]]:
        names: dict[dt.date, list[str]] = {}
        for name, days in self.state.exported_files.items():
            names.setdefault(days[0].date, []).append(name)
        return names

    def note(self, act: Act, entries: Sequence[Entry], text: str = "", cell: Cell | None = None) -> Event:
        """Sign and keep an event. It comes after all that are known, even if a teammate's clock is ahead."""
        at = max(
            [dt.datetime.now(dt.UTC), *(event.at + dt.timedelta(microseconds=1) for event in self.state.events[-1:])]
        )
        boards = {entry.name: entry.board.fingerprint if entry.board else "" for entry in entries}
        requests = (request.at for entry in entries for request in self.state.activity(entry).requests)
        answers = tuple(requests) if act in ANSWERING else None
        name, content = event_file(event := Event(act, designer.name(self._folder), at, boards, text, cell, answers))
        self.files[name] = content
        return event

    def vacate(self, entry: Entry) -> None:
        """Note that a file is leaving by other means, and refuse if it may not."""
        self._guard_published(entry, None)
        for period in self.settings.plan.periods:
            if period.picture and picture_file(self._folder, period.picture.path) == self._folder / entry.name:
                raise Refused(f"{entry.name} is the picture of the period “{period.title}”. Change that first.")

    def replan(self, periods: Sequence[Period]) -> None:
        """Write the plan with these periods."""
        settings = self.state.settings
        if tuple(periods) != settings.plan.periods:
            self.files[PLAN] = plan_text(periods, settings.game, self.state.plan_text, settings.plan.periods)

    def commit(self, *, with_settings: bool = False) -> None:
        if self._recorded:
            self._write_record()
        for name, new in self._entries.items():
            old = self.state.named.get(name)
            if old:
                self._guard_published(old, new)
            if new.date and new.date != (old and old.date):
                self._guard_date(new, new.date)
                self._guard_collected(new)
        self._pin_first_date()
        if self.settings != self.state.settings:
            self.replan(rescaled_periods(self.state.settings, self.settings))
            self.settings = with_past(self.state, self.settings)
        if self.settings != self.state.settings or (with_settings and self.state.settings_text is None):
            self.files[SETTINGS] = self._settings_text()
        if self.files:
            seen = {name: entry.revision if (entry := self.state.named.get(name)) else None for name in self._entries}
            journal.commit(self._folder, self.files, seen, self.outside)

    def _write_record(self) -> None:
        """Write a file for each day whose record has changed, and mark the day in its board's file."""
        files, dates, moved = self.state.record_files, self._recorded, []
        for name, days in files.items():
            if name == WHOLE_RECORD or any(day.date in dates for day in days):
                self.files[name] = None
                moved += [day for day in days if day.date not in dates]
        self.files |= map(record_file, [*moved, *(self.record[date] for date in dates if date in self.record)])
        dates = dates | {day.date for day in moved}
        concerned = [*(day for days in files.values() for day in days), *self.record.values()]
        puzzles = {day.fingerprint for day in concerned if day.date in dates}  # their files may have been moved by hand
        for entry in map(self._now, self.state.entries):
            if (file := entry.file) and (entry.date in dates or file.board.fingerprint in puzzles):
                day = self.record.get(entry.date) if entry.date else None
                out = day.number if day and day.fingerprint == file.board.fingerprint else None
                self.refile(entry, file.filing._replace(published=out))

    def _guard_published(self, old: Entry, new: Entry | None) -> None:
        kept = new and (new.date, new.unrecorded) == (old.date, old.unrecorded)
        if old.unrecorded and not self._recorded and not kept:
            raise Refused(f"{old.name} was published on {old.unrecorded}. {self._unrecorded()}")
        publication = self.record.get(old.date) if old.date else None
        if not publication or publication.date in self._recorded:
            return
        spoilt = new and old.publication and voids_approval(old.readable().board, new.readable().board)
        if new and new.publication == publication and not spoilt:
            return
        holders = [entry for entry in self.state.calendar[publication.date] if entry.publication]
        if old.name == publication.name or holders == [old]:
            raise Refused(
                f"{old.name} was published on {old.date} as number {publication.number}. "
                "To change or move it, withdraw that day first."
            )

    def _guard_date(self, entry: Entry, date: dt.date) -> None:
        staying = [other for other in self.state.calendar.get(date, ()) if self._now(other).date == date]
        if date in self.record and not entry.publication:
            raise Refused(f"{date} is published. To put another board there, withdraw that day first.")
        if date in self.state.unrecorded and not (entry.publication or entry.unrecorded):
            raise Refused(f"{date} is published. {self._unrecorded()}")
        if unread := self._unread:
            raise Refused(
                f"{unread.name} may be the board of {date}, and {unread.fault}. Try again, or move it to the trash."
            )
        if staying:
            raise Refused(f"{date} already has a board, {staying[0].name}. Swap the two, or move that one first.")
        if not entry.publication:
            refuse_too_early(self._folder, self._renumbered, date)

    def _guard_collected(self, entry: Entry) -> None:
        if not entry.publication and (problem := rules.collected(self.state, entry)):
            board = entry.readable().board
            agree = partial(write_consent, self._folder, self.state, [board])
            raise NeedsConsent(
                problem.brief, f"To schedule it all the same, first run `studio allow {entry.name}`.", agree
            )

    def _unrecorded(self) -> str:
        problem = rules.unrecorded(self.state)
        return problem.text if problem else ""

    @cached_property
    def _renumbered(self) -> State:
        """The state under the settings that these changes will leave."""
        return self.state if self.settings is self.state.settings else replace(self.state, settings=self.settings)

    @cached_property
    def _unread(self) -> Entry | None:
        return next((entry for entry in self.state.entries if entry.unavailable and not entry.date), None)

    def _now(self, entry: Entry) -> Entry:
        return self._entries.get(entry.name) or entry

    def _pin_first_date(self) -> None:
        """Store the series' first date, so that the days' numbers do not shift when the earliest board goes."""
        dates = [entry.date for entry in self._entries.values() if entry.date]
        if dates and not self.settings.first_date:
            self.settings = replace(self.settings, first_date=min([*dates, *self.state.calendar]))

    def _settings_text(self) -> str:
        settings, old = self.settings, self.state.settings_text
        # Stored only when the file changes anyway, so that it is never the cause of a git conflict.
        after = replace(self.state, entries=(*self.state.entries[:1], *self._entries.values()))
        new = replace(settings, id=settings.id or self.state.series_id or after.series_id).write()
        if old is None:
            text = toml_text(new)
        else:
            stored = read_settings(old).write()
            if "model" not in parse_toml(old):
                del stored["model"]
            text = rewritten(old, stored, new, read_settings)
        after = replace(self.state, settings=read_settings(text), record=self.record)
        lost = self.state.unrecorded.keys() - self._recorded
        if lost and not self._recorded and after.number(min(lost)) != self.state.number(min(lost)):
            raise Refused(f"Published days would be renumbered. {self._unrecorded()}")
        for date in after.renumbered:
            if after.number(date) != self.state.number(date):
                raise Refused(
                    f"{date} was published as number {self.record[date].number}, and would become "
                    f"{after.number(date)}. To renumber, withdraw the published days first."
                )
        return text


def refuse_too_early(folder: Path, state: State, date: dt.date) -> None:
    """Refuse a date before the series' number 1, since a board there would change every other day's number."""
    if not state.settings.first_date or state.number(date) >= 1:
        return
    one = date + dt.timedelta(1 - state.number(date))
    problem = f"{date} is before the series' number 1, which is on {one}."
    if state.published_dates:
        raise Refused(f"{problem} Published days fix the numbers.")
    raise NeedsConsent(
        f"{problem} A board there renumbers the series, so that {one} becomes number {(one - date).days + 1:,}.",
        f"To begin the series on that day, first run `studio number {date} 1`.",
        partial(_begin_on, folder, date),
    )


def _begin_on(folder: Path, date: dt.date) -> None:
    with journal.locked(folder):
        changes = Changes(folder, Reader(folder).state().sound())
        changes.settings = replace(changes.settings, first_date=date, first_number=1)
        changes.commit()


def write_consent(folder: Path, state: State, boards: Sequence[Board]) -> None:
    """Store a designer's agreement that boards which have gone out in a collection may be on coming days."""
    notes = [CollectionNote(state.collection_of(board) or "", allowed=(board.fingerprint,)) for board in boards]
    with journal.locked(folder):
        journal.commit(folder, dict(map(collection_note_file, notes)), {})
