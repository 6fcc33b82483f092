"""Edits that are not saved yet, kept so that they outlive a kernel."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from filelock import BaseFileLock, FileLock, Timeout

from studio.core.board import Board, digest
from studio.core.errors import InputError
from studio.core.geometry import Cell, cells
from studio.files.boards import LARGEST_FILE, dumps, loads
from studio.files.parsing import check_format, parse_json
from studio.files.text import read_text
from studio.files.writing import write_atomic, writing_to
from studio.workspace.entry import Entry, judged, read
from studio.workspace.storage.layout import UNSAVED, private_folder
from studio.workspace.workspace import Workspace

FORMAT = 1

Locks = tuple[frozenset[Cell], frozenset[str]]  # cells, and names of fixtures
NO_LOCKS: Locks = frozenset(), frozenset()

# A process holds a lock for each of its stashes, which the system frees when it ends.
_own: dict[Path, BaseFileLock] = {}


class Unsaved(NamedTuple):
    key: str
    board: Board
    entry: Entry | None  # the file as it was when opened, so that `save` still notices a change since
    locks: Locks = NO_LOCKS

    @property
    def edited(self) -> bool:
        """Otherwise only its locks are kept here."""
        return not self.entry or self.board != self.entry.board


def stash(workspace: Workspace, key: str, board: Board, entry: Entry | None = None, locks: Locks = NO_LOCKS) -> None:
    """Keep an editor's board, finished or not, under any `key`. `entry` is what it was opened from."""
    opened = {"name": entry.name, "text": entry.file.text} if entry and entry.file else None
    with writing_to(workspace.folder / UNSAVED):
        private_folder(workspace.folder, UNSAVED)
        if (path := _path(workspace, key)) not in _own:
            (lock := _lock(path)).acquire(blocking=False)
            _own[path] = lock
    values = {"format": FORMAT, "key": key, "board": dumps(board), "opened": opened}
    write_atomic(path, json.dumps(values | {"locked": [*sorted(locks[0]), *sorted(locks[1])]}))


def discard(workspace: Workspace, key: str) -> None:
    with writing_to(path := _path(workspace, key)):
        path.unlink(missing_ok=True)
        if lock := _own.pop(path, None):
            lock.release()
        path.with_suffix(".lock").unlink(missing_ok=True)


def recover(workspace: Workspace) -> list[Unsaved]:
    """What was stashed here or by a process that has ended, edits and the latest first. An unreadable one is left."""
    found = []
    for path in (workspace.folder / UNSAVED).glob("*.json"):
        with suppress(InputError, OSError, KeyError, TypeError, AttributeError):
            if not _held_elsewhere(path):
                found.append((path.stat().st_mtime_ns, _read(workspace, path)))
    return [unsaved for _, unsaved in sorted(found, key=lambda pair: (not pair[1].edited, -pair[0]))]


def _lock(path: Path) -> BaseFileLock:
    return FileLock(path.with_suffix(".lock"), thread_local=False)


def _held_elsewhere(path: Path) -> bool:
    try:
        with _lock(path).acquire(blocking=False):
            return False
    except OSError as error:
        return isinstance(error, Timeout) and path not in _own


def _read(workspace: Workspace, path: Path) -> Unsaved:
    values = parse_json(read_text(path, 16 * LARGEST_FILE))
    check_format(values, FORMAT)
    board, locked = loads(values["board"], finished=False), values.get("locked") or []
    fixtures = frozenset(name for name in board.fixtures if name in locked)
    unsaved = Unsaved(values["key"], board, None, (frozenset(c for c in cells(board.size) if [*c] in locked), fixtures))
    if not (opened := values["opened"]):
        return unsaved
    state = workspace.state()
    then = judged(opened["name"], read(opened["text"].encode()), state.settings, state.record)
    now = state.named.get(then.name)
    return unsaved._replace(entry=now if now and now.board == then.board else then)


def _path(workspace: Workspace, key: str) -> Path:
    return workspace.folder / UNSAVED / f"{digest(ascii(key))}.json"
