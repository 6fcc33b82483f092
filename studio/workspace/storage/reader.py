"""Reads a workspace's folder, and afterwards only the files that have changed."""

import datetime as dt
import os
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from studio.core.errors import InputError
from studio.files.boards import LARGEST_FILE
from studio.files.text import MB, decode, read_bytes
from studio.games import DEFAULT_GAME
from studio.workspace import entry
from studio.workspace.settings import Settings, default_settings, read_settings
from studio.workspace.state import State
from studio.workspace.storage import journal
from studio.workspace.storage.layout import PUBLISHED, SETTINGS, is_board_name
from studio.workspace.storage.record import Record, read_record

T = TypeVar("T")
Signature = tuple[int, ...]

# File times can be two seconds coarse, so a file that young may change again and keep its time.
_SETTLING_NANOSECONDS = 2_100_000_000
_LARGEST_RECORD = 16 * MB
_TRIES = 5


def _signature(stat: os.stat_result) -> Signature:
    return stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size, stat.st_ino


def _dangles(file: os.DirEntry[str]) -> bool:
    return file.is_symlink() and not Path(file).exists()


def signatures(folder: Path) -> dict[str, Signature]:
    """The times and size of each board file and series file."""
    found = {}
    try:
        with os.scandir(folder) as files:
            for file in files:
                # A link to nothing is a board that cannot be read, and must not vanish from the calendar.
                if is_board_name(file.name) and (file.is_file() or _dangles(file)):
                    with suppress(FileNotFoundError):
                        found[file.name] = _signature(file.stat(follow_symlinks=file.is_file()))
    except OSError as error:
        raise InputError(f"{folder}: the workspace cannot be read: {error.strerror}") from None
    for name in (SETTINGS, PUBLISHED):
        with suppress(FileNotFoundError, NotADirectoryError):
            found[name] = _signature((folder / name).stat())
    return found


class _Memo(Generic[T]):
    """One file's parsed content, or the reason why it has none."""

    def __init__(self, path: Path, limit: int, parse: Callable[[bytes], T]) -> None:
        self._path, self._limit, self._parse = path, limit, parse
        self._signature: Signature | None = None
        self._seen: bytes | str | None = None  # the bytes, or why there are none
        self.value: T | None = None
        self.fault: str | None = None

    def refresh(self, signature: Signature) -> bool:
        """Whether the content has changed."""
        if signature == self._signature:
            return False
        self._signature = signature if abs(time.time_ns() - signature[0]) > _SETTLING_NANOSECONDS else None
        data: bytes | str
        try:
            data = read_bytes(self._path, self._limit)
        except InputError as error:
            data = str(error)
        if data == self._seen:
            return False
        self._seen = data
        try:
            self.value, self.fault = (self._parse(data), None) if isinstance(data, bytes) else (None, data)
        except InputError as error:
            self.value, self.fault = None, str(error)
        return True


class Reader:
    """Any thread may call `state()`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._busy = threading.Lock()
        self._memos: dict[str, _Memo] = {}
        self._signatures: dict[str, Signature] = {}
        self._state: State | None = None
        self._stale: set[str] = set()  # files that have changed since `_state` was made

    def state(self) -> State:
        """Reading takes no lock, so it looks again if a writer was at work meanwhile: half a swap is never seen."""
        tries_left = _TRIES
        while True:
            if journal.interrupted(self._folder):
                with journal.locked(self._folder):
                    pass
            with self._busy:
                self._refresh()
                if self._state and not self._stale:
                    return self._state
                if not (tries_left := tries_left - 1) or self._undisturbed():
                    self._state = self._assembled()
                    self._stale.clear()
                    return self._state

    def _undisturbed(self) -> bool:
        return not journal.interrupted(self._folder) and signatures(self._folder) == self._signatures

    def _refresh(self) -> None:
        found = self._signatures = signatures(self._folder)
        for name in self._memos.keys() - found.keys():
            self._stale.add(name)
            del self._memos[name]
        for name, signature in found.items():
            if name not in self._memos:
                self._memos[name] = _memo(self._folder, name)
            if self._memos[name].refresh(signature):
                self._stale.add(name)

    def _assembled(self) -> State:
        readings = {
            name: memo.value or entry.Reading("", None, memo.fault, adrift=True)
            for name, memo in self._memos.items()
            if name not in (SETTINGS, PUBLISHED)
        }
        series = {name: self._memos[name] for name in (SETTINGS, PUBLISHED) if name in self._memos}
        values = {name: memo.value for name, memo in series.items() if memo.value}
        fault = next((f"{self._folder / name}: {memo.fault}" for name, memo in series.items() if memo.fault), None)
        record: Record = values.get(PUBLISHED, {})
        settings, text = values.get(SETTINGS) or (_assumed(readings), None)
        old = self._state
        kept = old.named if old and (old.settings, old.record) == (settings, record) else {}
        entries = [
            kept[name] if name in kept and name not in self._stale else entry.judged(name, reading, settings, record)
            for name, reading in readings.items()
        ]
        entries.sort(key=lambda entry: (entry.date or dt.date.max, entry.name))
        return State(tuple(entries), settings, text, record, fault)


def _memo(folder: Path, name: str) -> _Memo:
    if name == SETTINGS:
        return _Memo(folder / name, LARGEST_FILE, lambda data: (read_settings(text := decode(data)), text))
    if name == PUBLISHED:
        return _Memo(folder / name, _LARGEST_RECORD, lambda data: read_record(decode(data)))
    return _Memo(folder / name, LARGEST_FILE, entry.read)


def _assumed(readings: dict[str, entry.Reading]) -> Settings:
    """A folder of plain board files is a workspace of the game that most of them are."""
    games = Counter(reading.file.board.game for reading in readings.values() if reading.file)
    return default_settings(max(sorted(games), key=games.__getitem__, default=DEFAULT_GAME))
