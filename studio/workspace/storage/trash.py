"""Boards that were deleted, and the way back."""

import datetime as dt
import os
from contextlib import suppress
from pathlib import Path

from studio.core.errors import InputError
from studio.files.boards import LARGEST_FILE
from studio.files.system import exists
from studio.files.text import read_bytes
from studio.files.writing import free_stem, rename, write_atomic, writing_to
from studio.workspace import rules
from studio.workspace.changes import Changes
from studio.workspace.entry import Entry, ParsedFile, entry_of, read
from studio.workspace.series.settings import Settings
from studio.workspace.storage.events import Act, event_file
from studio.workspace.storage.layout import TRASH, is_board_name, private_folder


def throw_away(folder: Path, changes: Changes, entry: Entry) -> str:
    """Move a file to the trash, and return its name there. It is renamed, so even an unreadable one stays whole."""
    changes.vacate(entry)
    with writing_to(folder / TRASH):
        wanted = private_folder(folder, TRASH) / entry.name
        target = wanted.with_stem(free_stem(wanted.stem, lambda stem: exists(wanted.with_stem(stem), link=True)))
        rename(folder / entry.name, target)
    with suppress(OSError, NotImplementedError):
        os.utime(target, follow_symlinks=not target.is_symlink())  # the trash is listed by when things went in
    if entry.board:
        changes.note(Act.TRASHED, [entry])
    return target.name


def contents(folder: Path, settings: Settings) -> list[Entry]:
    paths = [path for path in (folder / TRASH).glob("*") if is_board_name(path.name)]
    return [_entry(path, settings) for path in sorted(paths, key=lambda path: -path.lstat().st_mtime_ns)]


def _content(path: Path) -> Path:
    """Return the file that holds a trashed board. A link there is followed from where it used to stand."""
    return path.parents[1] / path.readlink() if path.is_symlink() else path


def _entry(path: Path, settings: Settings) -> Entry:
    try:
        reading = read(read_bytes(_content(path), LARGEST_FILE))
    except InputError as error:
        reading = ParsedFile("", None, str(error))
    return entry_of(path.name, reading, settings, {})


def set_date(folder: Path, settings: Settings, name: str, date: dt.date | None) -> None:
    """Set the date that a board in the trash will go back to."""
    if file := _entry(path := folder / TRASH / name, settings).file:
        write_atomic(_content(path), file.changed(file.board, file.filing._replace(date=date)))


def bring_back(folder: Path, changes: Changes, name: str) -> str:
    """Move a board out of the trash, and return its name in the workspace."""
    path = folder / TRASH / (name if is_board_name(name) else f"{name}.toml")
    if Path(name).name != name or not os.path.lexists(path):
        raise InputError(f"{name}: there is no such board in the trash")
    entry, restored = _entry(path, changes.settings), changes.free_name(path.stem)
    if entry.board and (date := entry.date):
        published = changes.record.get(date)
        taken = date in changes.state.calendar or (published and published.fingerprint != entry.board.fingerprint)
        # Scheduling it there would need a designer's consent, so restoring it must not be a way round that.
        too_early = changes.settings.first_date and changes.state.number(date) < 1
        needs_consent = too_early or rules.collected(changes.state, entry)
        if taken or (needs_consent and not published):
            set_date(folder, changes.settings, path.name, None)
    with writing_to(folder / restored):
        rename(path, folder / restored)
    notes = changes.state.trashings.get(entry.board.fingerprint, ()) if entry.board else ()
    changes.files |= {event_file(event)[0]: None for event in notes}
    return restored
