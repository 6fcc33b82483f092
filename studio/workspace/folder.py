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
    """Every call sees the folder as it is now, and any number of threads and programs may share it."""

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
        """So that it can be given wherever its folder can."""
        return str(self.folder)

    def __reduce__(self) -> tuple[type["Folder"], tuple[Path]]:
        """Another process needs only the path, and could not share the reader's lock."""
        return type(self), (self.folder,)

    def state(self) -> State:
        """Everything at one moment. It is the same object until something changes, so `is` notices a change."""
        return self._reader.state()

    @property
    def settings(self) -> Settings:
        """This looks at the whole folder, like `game`, `entry` and `number`. In a loop, take `state()` once."""
        return self.state().settings

    @property
    def game(self) -> AnyGame:
        return self.settings.game

    def entries(self) -> tuple[Entry, ...]:
        """Every board file, broken ones included: by date, then the unscheduled by name."""
        return self.state().entries

    def entry(self, name: Name) -> Entry:
        return Changes(self.folder, self.state()).entry(name)

    @contextmanager
    def changing(self, *, with_settings: bool = False) -> Iterator[Changes]:
        """For the studio's own modules: hold the lock, gather changes, and write them all or none."""
        with journal.locked(self.folder):
            changes = Changes(self.folder, self.state().sound())
            yield changes
            changes.commit(with_settings=with_settings)
