"""A set of changes to a workspace. Every write goes through here, and so meets the same rules."""

import datetime as dt
from dataclasses import replace
from pathlib import Path

from studio.core.board import Board, digest
from studio.core.errors import InputError, Refused
from studio.files.boards import file_text, parse
from studio.files.filing import Filing
from studio.files.toml_text import rewritten, toml_text
from studio.files.writing import encoded, safe_name
from studio.workspace.entry import Entry, judged, read
from studio.workspace.settings import Settings, read_settings
from studio.workspace.state import State
from studio.workspace.storage import journal
from studio.workspace.storage.layout import PUBLISHED, SETTINGS, is_board_name
from studio.workspace.storage.record import Record, record_text


class Changes:
    """Gathered under the lock from `state`, then judged and written as one."""

    def __init__(self, folder: Path, state: State) -> None:
        self.state = state
        self.settings: Settings = state.settings
        self.record: Record = state.record
        self.files: dict[str, str | None] = {}  # text by name; None deletes
        self._folder = folder
        self._entries: dict[str, Entry] = {}
        self._names = {name.lower() for name in state.named}  # some file systems ignore case

    def entry(self, name: str) -> Entry:
        if found := self.state.named.get(name) or self.state.named.get(f"{name}.toml"):
            return found
        raise InputError(f"{self._folder / name}: there is no such board")

    def add(self, board: Board, filing: Filing, name: str | None = None) -> Entry:
        """The name's digest keeps two designers' new files apart in git. It never changes afterwards."""
        stem = f"{safe_name(board.labels.title)[:24].rstrip('-')}-{digest(f'{board.fingerprint} {filing.date}')[:8]}"
        if name and is_board_name(name) and Path(name).name == name:
            stem = Path(name).stem
        return self.put(self.free_name(stem), file_text(board, filing))

    def free_name(self, stem: str) -> str:
        name, copy = f"{stem}.toml", 1
        while name.lower() in self._names:
            name = f"{stem}-{(copy := copy + 1)}.toml"
        self._names.add(name.lower())
        return name

    def refile(self, entry: Entry, filing: Filing, board: Board | None = None) -> Entry:
        file = entry.readable()
        if (board or file.board, filing) == (file.board, file.filing):
            return entry
        return self.put(entry.name, file.changed(board or file.board, filing))

    def put(self, name: str, text: str) -> Entry:
        """Nothing is written that would not read back."""
        entry = judged(name, read(encoded(text)), self.settings, self.record)
        if entry.fault:
            parse(text)  # raises, unless the fault is only that the board is of another game
            raise Refused(f"The board cannot be kept here: {entry.fault}.")
        self.files[name], self._entries[name] = text, entry
        return entry

    def vacate(self, entry: Entry) -> None:
        """Note that a file is leaving by other means, and refuse if it may not."""
        self._guard_published(entry, None)

    def commit(self, *, with_settings: bool = False) -> None:
        for name, new in self._entries.items():
            old = self.state.named.get(name)
            if old:
                self._guard_published(old, new)
            if new.date and new.date != (old and old.date):
                self._guard_date(new, new.date)
        self._pin_first_date()
        if self.settings != self.state.settings or (with_settings and self.state.settings_text is None):
            self.files[SETTINGS] = self._settings_text()
        if self.record != self.state.record:
            self.files[PUBLISHED] = record_text(self.record)
        if self.files:
            seen = {name: entry.revision if (entry := self.state.named.get(name)) else None for name in self._entries}
            journal.commit(self._folder, self.files, seen)

    def _guard_published(self, old: Entry, new: Entry | None) -> None:
        publication = self.record.get(old.date) if old.date else None
        if not publication or (new and new.publication == publication):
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
        if staying:
            raise Refused(f"{date} already has a board, {staying[0].name}. Swap the two, or move that one first.")
        self.state.refuse_too_early(date)

    def _now(self, entry: Entry) -> Entry:
        return self._entries.get(entry.name) or entry

    def _pin_first_date(self) -> None:
        """Once stored, it keeps each date's number from shifting when the earliest board goes."""
        dates = [entry.date for entry in self._entries.values() if entry.date]
        if dates and not self.settings.first_date:
            self.settings = replace(self.settings, first_date=min([*dates, *self.state.calendar]))

    def _settings_text(self) -> str:
        old, new = self.state.settings_text, self.settings.write()
        text = toml_text(new) if old is None else rewritten(old, self.state.settings.write(), new, read_settings)
        after = replace(self.state, settings=read_settings(text), record=self.record)
        for date in after.renumbered:
            if after.number(date) != self.state.number(date):
                raise Refused(
                    f"{date} was published as number {self.record[date].number}, and would become "
                    f"{after.number(date)}. To renumber, withdraw the published days first."
                )
        return text
