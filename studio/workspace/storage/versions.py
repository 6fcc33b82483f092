"""The saved versions of each board, as plain board files in `.versions/FILE/`, named by when they were saved.

They stay out of git, which has a history of its own.
"""

import datetime as dt
import os
from collections.abc import Iterator
from contextlib import suppress
from glob import escape
from pathlib import Path
from typing import NamedTuple

from studio.core.board import Board
from studio.core.errors import InputError
from studio.files.boards import LARGEST_FILE, dumps, load, loads
from studio.files.system import exists
from studio.files.text import read_text
from studio.files.writing import writing_to
from studio.workspace.entry import Entry
from studio.workspace.storage.layout import VERSIONS

MOST_VERSIONS = 50  # of one board, the present one included
_IGNORE = f"{VERSIONS}/.gitignore"
_STAMP = "%Y%m%dT%H%M%S.%f%z"
_TICK = dt.timedelta(microseconds=1)


class Version(NamedTuple):
    board: Board
    at: dt.datetime  # when it was saved, in UTC


def versions(folder: Path, entry: Entry) -> list[Version]:
    """Return a board's versions, newest first. The first is what its file holds now, if that can be read."""
    found = _stored(folder, entry.name) or _left_by_renaming(folder, entry)
    if entry.board and not (found and found[0].board == entry.board):
        # It was generated, imported or edited outside the studio, so only the file's own time is known.
        with writing_to(path := folder / entry.name):
            written = dt.datetime.fromtimestamp(max(path.stat().st_mtime, 0), dt.UTC)
        found.insert(0, Version(entry.board, _after(found, written)))
    return found[:MOST_VERSIONS]


def damaged_versions(folder: Path, name: str | None = None) -> Iterator[str]:
    """Yield a sentence for each version that cannot be read: of the board in the file `name`, or of any board."""
    for path in sorted((folder / VERSIONS).glob(f"{escape(name) if name else '*'}/[!.~]*.toml")):
        try:
            load(path)
        except InputError as error:
            yield f"{error}. That earlier version cannot be restored. Mend or delete the file."


def files_to_keep(folder: Path, old: Entry | None, new: Entry) -> dict[str, str | None]:
    """Return the files to write, and with None to delete, so that a save keeps both its board and the one before."""
    board = new.readable().board
    if old and old.board == board:
        return {}
    earlier = versions(folder, old) if old else []
    kept = [Version(board, _after(earlier, dt.datetime.now(dt.UTC))), *earlier][:MOST_VERSIONS]
    boards = {f"{version.at:{_STAMP}}.toml": version.board for version in kept}
    present = {path.name for _, path in _files(folder, new.name)}
    files: dict[str, str | None] = {name: dumps(boards[name]) for name in boards.keys() - present}
    files |= dict.fromkeys(sorted(present | boards.keys(), reverse=True)[MOST_VERSIONS:])
    files = {f"{VERSIONS}/{new.name}/{name}": text for name, text in files.items()}
    with writing_to(folder / _IGNORE):
        return files if exists(folder / _IGNORE) else {_IGNORE: "*\n", **files}


def _after(earlier: list[Version], at: dt.datetime) -> dt.datetime:
    """Return a time that comes after the newest of some versions, even if the clock has been put back."""
    return max(at, earlier[0].at + _TICK) if earlier else at


def _files(folder: Path, name: str) -> list[tuple[dt.datetime, Path]]:
    found = []
    for path in (folder / VERSIONS / name).glob("*.toml"):
        with suppress(ValueError):
            found.append((dt.datetime.strptime(path.stem, _STAMP).astimezone(dt.UTC), path))
    return sorted(found, reverse=True)


def _stored(folder: Path, name: str, most: int = MOST_VERSIONS) -> list[Version]:
    """Read a board's versions. One that cannot be read is skipped, so that it hides no other and stops no save."""
    found = []
    for at, path in _files(folder, name)[:most]:
        with suppress(InputError):
            found.append(Version(loads(read_text(path, LARGEST_FILE)), at))
    return found


def _left_by_renaming(folder: Path, entry: Entry) -> list[Version]:
    """Return the versions of a file that is gone, if it was last saved with this very board."""
    with suppress(OSError):
        for name in sorted(set(os.listdir(folder / VERSIONS)) - set(os.listdir(folder))):  # noqa: PTH208
            if [version.board for version in _stored(folder, name, 1)] == [entry.board]:
                return _stored(folder, name)
    return []
