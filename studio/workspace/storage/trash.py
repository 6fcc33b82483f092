"""Boards that were deleted, and the way back."""

import os
from contextlib import suppress
from pathlib import Path

from studio.core.errors import InputError
from studio.files.boards import LARGEST_FILE
from studio.files.text import read_bytes
from studio.files.writing import writing_to
from studio.workspace.changes import Changes
from studio.workspace.entry import Entry, Reading, judged, read
from studio.workspace.settings import Settings
from studio.workspace.storage.layout import TRASH, is_board_name, private_folder


def throw_away(folder: Path, changes: Changes, entry: Entry) -> str:
    """A rename, so that even a file that cannot be read arrives whole."""
    changes.vacate(entry)
    with writing_to(folder / TRASH):
        target, copy = private_folder(folder, TRASH) / entry.name, 1
        while target.exists():
            target = target.with_name(f"{Path(entry.name).stem}-{(copy := copy + 1)}.toml")
        (folder / entry.name).rename(target)
    with suppress(OSError):
        os.utime(target)  # the trash is listed by when things went in
    return target.name


def contents(folder: Path, settings: Settings) -> list[Entry]:
    paths = [path for path in (folder / TRASH).glob("*") if is_board_name(path.name)]
    return [_entry(path, settings) for path in sorted(paths, key=lambda path: -path.lstat().st_mtime_ns)]


def _entry(path: Path, settings: Settings) -> Entry:
    try:
        reading = read(read_bytes(path, LARGEST_FILE))
    except InputError as error:
        reading = Reading("", None, str(error))
    return judged(path.name, reading, settings, {})


def bring_back(folder: Path, changes: Changes, name: str) -> str:
    """Returns the board's name in the workspace."""
    path = folder / TRASH / (name if is_board_name(name) else f"{name}.toml")
    if Path(name).name != name or not path.is_file():
        raise InputError(f"{name}: there is no such board in the trash")
    entry, restored = _entry(path, changes.settings), changes.free_name(path.stem)
    if entry.file and (entry.date in changes.state.calendar or entry.date in changes.record):
        changes.put(restored, entry.file.changed(entry.file.board, entry.file.filing._replace(date=None)))
        changes.files[f"{TRASH}/{path.name}"] = None
    else:
        with writing_to(folder / restored):
            path.rename(folder / restored)
    return restored
