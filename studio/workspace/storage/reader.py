"""Reads a workspace's folder, and afterwards only the files that have changed."""

import datetime as dt
import os
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

from studio.core.errors import InputError
from studio.files.boards import LARGEST_FILE
from studio.files.system import exists
from studio.files.text import MB, Unavailable, decode, read_bytes
from studio.games import DEFAULT_GAME
from studio.workspace import clock, entry
from studio.workspace.migrations.difficulty_model import upgraded
from studio.workspace.migrations.record import WHOLE_RECORD, with_both_sides
from studio.workspace.series.settings import Settings, default_settings, read_settings
from studio.workspace.state import State, record_of
from studio.workspace.storage import journal
from studio.workspace.storage.collected import read_collection_note
from studio.workspace.storage.events import read_event
from studio.workspace.storage.layout import (
    ACTIVITY,
    COLLECTED,
    EXPORTED,
    PLAN,
    PUBLISHED,
    SETTINGS,
    is_board_name,
)
from studio.workspace.storage.plan_reader import PlanReader
from studio.workspace.storage.record import read_record

T = TypeVar("T")
Signature = tuple[int, ...]

# File times can be two seconds coarse, so a file that young may change again and keep its time.
_SETTLING_NANOSECONDS = 2_100_000_000
_LARGEST_RECORD = 16 * MB
_LARGEST_PLAN = MB
_TRIES = 5
_MEND_THE_RECORD = ". Restore the file from git, or delete it and run `studio rebuild` on the released packs"
_LOST_EXPORTS = (
    "this folder notes what has gone out, and it is missing. Restore it, or ask whoever exported to commit it. "
    f"If it is lost for good, delete the line `exported = true` from {SETTINGS}, "
    "and run `studio import PACK --published` on the packs that players have had"
)


def _signature(stat: os.stat_result) -> Signature:
    return stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size, stat.st_ino


def _is_json_name(name: str) -> bool:
    return name.endswith(".json") and not name.startswith(".")


def signatures(folder: Path) -> dict[str, Signature]:
    """Return the times and size of each board file and series file."""
    try:
        found = _listed(folder, "", is_board_name)
        for name in (PUBLISHED, EXPORTED, COLLECTED, ACTIVITY):
            with suppress(FileNotFoundError, NotADirectoryError):
                found |= _listed(folder / name, f"{name}/", _is_json_name)
        for name in (SETTINGS, PLAN, WHOLE_RECORD):
            with suppress(FileNotFoundError, NotADirectoryError):
                found[name] = _signature((folder / name).stat())
    except OSError as error:
        raise InputError(f"{error.filename or folder}: the workspace cannot be read: {error.strerror}") from None
    return found


def _listed(folder: Path, prefix: str, wanted: Callable[[str], bool]) -> dict[str, Signature]:
    found = {}
    with os.scandir(folder) as files:
        for file in files:
            if not wanted(file.name):
                continue
            try:
                if file.is_file():
                    found[prefix + file.name] = _signature(file.stat())
                elif file.is_symlink():
                    file.stat()
            except OSError:
                # Such as a link to nothing. It cannot be read, but must not vanish from the calendar.
                if exists(Path(file), link=True):
                    found[prefix + file.name] = (time.time_ns(),)
    return found


class _Memo(Generic[T]):
    """One file's parsed content, or the reason why it has none."""

    def __init__(self, path: Path, limit: int, parse: Callable[[bytes], T]) -> None:
        self._path, self._limit, self._parse = path, limit, parse
        self._signature: Signature | None = None
        self._seen: bytes | str | None = None  # the bytes, or why there are none
        self.value: T | None = None  # the last that was read, while the file is `unavailable`
        self.fault: str | None = None
        self.unavailable = False

    def refresh(self, signature: Signature, patient: bool) -> bool:
        """Read the file if it may have changed, and return whether its content has.

        A read that the system refused is never remembered.
        """
        if signature == self._signature:
            return False
        self._signature = signature if abs(time.time_ns() - signature[0]) > _SETTLING_NANOSECONDS else None
        patient, self.unavailable = patient and not self.unavailable, False
        data: bytes | str
        try:
            data = read_bytes(self._path, self._limit, patient=patient)
        except Unavailable as error:
            data, self._signature, self.unavailable = str(error), None, True
        except InputError as error:
            data = str(error)
        if data == self._seen:
            return False
        self._seen = data
        if isinstance(data, str):
            self.value, self.fault = self.value if self.unavailable else None, data
            return True
        try:
            self.value, self.fault = self._parse(data), None
        except InputError as error:
            self.value, self.fault = None, str(error)
        return True


class Reader:
    """Keeps a workspace's `State` up to date with its files. Any thread may call `state()`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._busy = threading.Lock()
        self._memos: dict[str, _Memo[Any]] = {}
        self._signatures: dict[str, Signature] = {}
        self._plan = PlanReader(folder)
        self._state: State | None = None
        self._as_filed: State | None = None  # the same, with each entry as its file alone has it
        self._stale: set[str] = set()  # files that have changed since `_state` was made

    def state(self) -> State:
        """Return the present state. It takes no lock, but looks again if a writer was at work, so no half is seen."""
        tries_left = _TRIES
        while True:
            unfinished, today = journal.settle(self._folder), clock.today()
            with self._busy:
                self._refresh()
                old = self._state
                if old and not self._stale and (old.unfinished, old.today) == (unfinished, today):
                    return old
                if unfinished or not (tries_left := tries_left - 1) or self._undisturbed():
                    self._as_filed = self._assembled(unfinished, today).numbered()
                    self._state = self._as_filed.heeding_requests()
                    self._stale.clear()
                    return self._state

    def _undisturbed(self) -> bool:
        return not journal.interrupted(self._folder) and signatures(self._folder) == self._signatures

    def _refresh(self) -> None:
        found = self._signatures = signatures(self._folder)
        for name in self._memos.keys() - found.keys():
            self._stale.add(name)
            del self._memos[name]
        if self._plan.pictures_changed():
            self._stale.add(PLAN)
        patient = True  # a drive that is away is waited for once, not once a file
        for name, signature in found.items():
            memo = self._memos.get(name) or self._memos.setdefault(name, _memo(self._folder, name))
            waited = not memo.unavailable
            if memo.refresh(signature, patient):
                self._stale.add(name)
            patient = patient and not (waited and memo.unavailable)

    def _assembled(self, unfinished: str | None, today: dt.date) -> State:
        memos = self._memos
        readings = {name: _reading(memo) for name, memo in memos.items() if "/" not in name}
        released, exported, collected, events = map(self._within, (PUBLISHED, EXPORTED, COLLECTED, ACTIVITY))
        faults = [self._fault(SETTINGS), *(self._fault(name, _MEND_THE_RECORD) for name in released | exported)]
        faults += [self._fault(name, ". Restore the file from git") for name in collected]
        exported_files = {name: memo.value for name, memo in exported.items() if memo.value}
        record_files = {name: memo.value for name, memo in released.items() if memo.value is not None}
        record_files |= {name: days for name, days in exported_files.items() if days[0].date <= today}
        record = record_of(record_files)
        settings, text = (SETTINGS in memos and memos[SETTINGS].value) or (_assumed(readings), None)
        plan_text = memos[PLAN].value if PLAN in memos else None
        settings, plan_fault = self._plan.planned(settings, plan_text)
        faults += [self._fault(PLAN), plan_fault]
        if settings.exported and not (exported or collected or _may_exist(self._folder / EXPORTED)):
            faults.append(f"{self._folder / EXPORTED}: {_LOST_EXPORTS}")
        old = self._as_filed
        kept = old.named if old and (old.settings, old.record) == (settings, record) else {}
        entries = [
            kept[name] if name in kept and name not in self._stale else entry.entry_of(name, reading, settings, record)
            for name, reading in readings.items()
        ]
        return State(
            entries=tuple(sorted(entries, key=lambda entry: (entry.date or dt.date.max, entry.name))),
            settings=settings,
            settings_text=text,
            plan_text=plan_text or "",
            record=record,
            record_files=record_files,
            exported_files=exported_files,
            collection_notes=[memo.value for _, memo in sorted(collected.items()) if memo.value],
            today=today,
            events=sorted(
                (memo.value for memo in events.values() if memo.value), key=lambda event: (event.at, event.by)
            ),
            fault=next(filter(None, faults), None),
            unfinished=unfinished,
            unread_events=list(filter(None, map(self._fault, events))),
        )

    def _within(self, folder: str) -> dict[str, _Memo[Any]]:
        return {name: memo for name, memo in self._memos.items() if _folder_of(name) == folder}

    def _fault(self, name: str, cure: str = "") -> str | None:
        memo = self._memos.get(name)
        if not (memo and memo.fault):
            return None
        return f"{self._folder / name}: {memo.fault}{'' if memo.unavailable else cure}"


def _may_exist(path: Path) -> bool:
    with suppress(OSError):
        return exists(path)
    return True


def _folder_of(name: str) -> str:
    """Return the folder with whose files this one is read."""
    return PUBLISHED if name == WHOLE_RECORD else name.rpartition("/")[0]


def _reading(memo: _Memo[entry.ParsedFile]) -> entry.ParsedFile:
    if memo.value and not memo.fault:
        return memo.value
    date = memo.value.date if memo.value else None
    return entry.ParsedFile("", None, memo.fault, date, date_unknown=not date, unavailable=memo.unavailable)


def _memo(folder: Path, name: str) -> _Memo[Any]:
    if "/" not in name:
        return _Memo(folder / name, LARGEST_FILE, entry.read)
    if name == SETTINGS:
        return _Memo(folder / name, LARGEST_FILE, lambda data: (upgraded(read_settings(text := decode(data))), text))
    if name == PLAN:
        return _Memo(folder / name, _LARGEST_PLAN, decode)
    if name == WHOLE_RECORD:
        return _Memo(folder / name, _LARGEST_RECORD, lambda data: read_record(with_both_sides(decode(data))))
    readers: dict[str, Callable[[str], object]] = {ACTIVITY: read_event, COLLECTED: read_collection_note}
    read = readers.get(_folder_of(name), read_record)
    return _Memo(folder / name, _LARGEST_RECORD, lambda data: read(decode(data)))


def _assumed(readings: dict[str, entry.ParsedFile]) -> Settings:
    """Return the settings for a folder that has none: the defaults of the game that most of its boards belong to."""
    games = Counter(reading.file.board.game for reading in readings.values() if reading.file)
    return default_settings(max(sorted(games), key=games.__getitem__, default=DEFAULT_GAME))
