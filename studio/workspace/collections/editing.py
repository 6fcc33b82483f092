"""A collection while it is being built. Each edit is saved at once, and can be undone."""

from pathlib import Path

from studio.core.errors import InputError, Refused
from studio.workspace.collections import files
from studio.workspace.collections.collection import Collection, Position
from studio.workspace.collections.files import CollectionFile


class OpenCollection:
    def __init__(self, folder: Path, name: str) -> None:
        self.folder, self.name = folder, name
        self.file: CollectionFile | None = None
        self.fault = ""  # why there is no file
        self.section = 0  # where new boards go
        self.selected: Position | None = None
        self._undo: list[str] = []  # earlier texts of the file
        self._redo: list[str] = []
        self.reload()

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    @property
    def collection(self) -> Collection:
        return self._readable().collection

    def reload(self) -> None:
        """Someone else's edit ends the undo history, which would otherwise write over it."""
        try:
            file, self.fault = files.load(self.folder, self.name), ""
        except InputError as error:
            file, self.fault = None, str(error)
        if file != self.file:
            self._undo, self._redo, self.selected = [], [], None
            self._hold(file)

    def select(self, position: Position) -> None:
        self.section, self.selected = position.section, position

    def change(self, collection: Collection) -> None:
        """Raises `Refused` if the file has changed on disk since it was read."""
        if collection != (before := self._readable()).collection:
            self._hold(files.save(self.folder, before, collection))
            self._undo.append(before.text)
            self._redo.clear()

    def undo(self) -> None:
        self._step(self._undo, self._redo)

    def redo(self) -> None:
        self._step(self._redo, self._undo)

    def _step(self, source: list[str], other: list[str]) -> None:
        if source:
            now = self._readable().text
            self._hold(files.put(self.folder, self.name, now, source[-1]))
            source.pop()
            other.append(now)

    def _readable(self) -> CollectionFile:
        if not self.file:
            raise Refused(self.fault)
        return self.file

    def _hold(self, file: CollectionFile | None) -> None:
        self.file = file
        self.section = min(self.section, len(file.collection.sections) - 1) if file else 0
        self.selected = self.selected if file and self.selected in file.collection.positions else None
