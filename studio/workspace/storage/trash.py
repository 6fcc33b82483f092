"""Boards that were deleted, and the way back."""

import datetime as dt
import os
from contextlib import suppress
from pathlib import Path

from studio.core.errors import InputError
from studio.files.boards import LARGEST_FILE
from studio.files.system import exists
from studio.files.text import read_bytes
from studio.files.writing import rename, write_atomic, writing_to
from studio.workspace import rules
from studio.workspace.changes import Changes
from studio.workspace.entry import Entry, Reading, entry_of, read
from studio.workspace.series.settings import Settings
from studio.workspace.storage.layout import TRASH, is_board_name, private_folder


def throw_away(folder: Path, changes: Changes, entry: Entry) -> str:
    """A rename, so that even a file that cannot be read arrives whole."""
    changes.vacate(entry)
    with writing_to(folder / TRASH):
        target, copy = private_folder(folder, TRASH) / entry.name, 1
        while exists(target, link=True):
            target = target.with_name(f"{Path(entry.name).stem}-{(copy := copy + 1)}.toml")
        rename(folder / entry.name, target)
    with suppress(OSError, NotImplementedError):
        os.utime(target, follow_symlinks=not target.is_symlink())  # the trash is listed by when things went in
    return target.name


def contents(folder: Path, settings: Settings) -> list[Entry]:
    paths = [path for path in (folder / TRASH).glob("*") if is_board_name(path.name)]
    return [_entry(path, settings) for path in sorted(paths, key=lambda path: -path.lstat().st_mtime_ns)]


def _content(path: Path) -> Path:
    """A link in the trash still points from where it stood."""
    return path.parents[1] / path.readlink() if path.is_symlink() else path


def _entry(path: Path, settings: Settings) -> Entry:
    try:
        reading = read(read_bytes(_content(path), LARGEST_FILE))
    except InputError as error:
        reading = Reading("", None, str(error))
    return entry_of(path.name, reading, settings, {})


def set_date(folder: Path, settings: Settings, name: str, date: dt.date | None) -> None:
    """The date that a board in the trash goes back to."""
    if file := _entry(path := folder / TRASH / name, settings).file:
        write_atomic(_content(path), file.changed(file.board, file.filing._replace(date=date)))


def bring_back(folder: Path, changes: Changes, name: str) -> str:
    """Returns the board's name in the workspace."""
    path = folder / TRASH / (name if is_board_name(name) else f"{name}.toml")
    if Path(name).name != name or not os.path.lexists(path):
        raise InputError(f"{name}: there is no such board in the trash")
    entry, restored = _entry(path, changes.settings), changes.free_name(path.stem)
    if entry.board and (date := entry.date):
        published = changes.record.get(date)
        taken = date in changes.state.calendar or (published and published.fingerprint != entry.board.fingerprint)
        # Scheduling it there would need a designer's consent, so restoring it must not be a way round that.
        in_question = (changes.settings.first_date and changes.state.number(date) < 1) or rules.collected(
            changes.state, entry
        )
        if taken or (in_question and not published):
            set_date(folder, changes.settings, path.name, None)
    with writing_to(folder / restored):
        rename(path, folder / restored)
    return restored
