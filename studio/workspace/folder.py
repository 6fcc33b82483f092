"""A workspace's folder: how to read it and how to change it. `Workspace` adds what a designer does to it."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from studio.core.errors import InputError
from studio.core.game import AnyGame
from studio.core.shown import Shown
from studio.files.system import expand_home
from studio.workspace.changes import Changes
from studio.workspace.entry import Entry, Name
from studio.workspace.series.settings import Settings
from studio.workspace.state import State
from studio.workspace.storage import journal
from studio.workspace.storage.reader import Reader


class Folder(Shown):
    """Reads and changes a workspace's folder.

    Every call sees the folder as it is now, and any number of threads and programs may share it.
    """

    def __init__(self, folder: str | PathLike[str] = "boards") -> None:
        if not isinstance(folder, str | PathLike):
            raise InputError(f"expected a workspace or its folder, not {type(folder).__name__}")
        self.folder = expand_home(folder).absolute()
        if not self.folder.is_dir():
            raise InputError(f"{folder}: there is no such workspace folder")
        self._reader = Reader(self.folder)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self.folder)!r})"

    def __fspath__(self) -> str:
        """Return the folder's path, so that a workspace can be given wherever a path can."""
        return str(self.folder)

    def __reduce__(self) -> tuple[type["Folder"], tuple[Path]]:
        """Pickle only the path, since another process could not share the reader's lock."""
        return type(self), (self.folder,)

    def state(self) -> State:
        """Return the whole workspace at this moment. It is the same object until something changes."""
        return self._reader.state()

    @property
    def settings(self) -> Settings:
        """The settings. Like `game`, `entry` and `number`, this scans the folder, so in a loop take `state()` once."""
        return self.state().settings

    @property
    def game(self) -> AnyGame:
        return self.settings.game

    def entries(self) -> tuple[Entry, ...]:
        """Return every board file, broken ones included: by date, and then the unscheduled by name."""
        return self.state().entries

    def entry(self, name: Name) -> Entry:
        return Changes(self.folder, self.state()).entry(name)

    @contextmanager
    def changing(self, *, with_settings: bool = False) -> Iterator[Changes]:
        """Hold the lock and gather changes, then write them all or none. It is for the studio's own modules."""
        with journal.locked(self.folder):
            changes = Changes(self.folder, self.state().sound())
            yield changes
            changes.commit(with_settings=with_settings)
