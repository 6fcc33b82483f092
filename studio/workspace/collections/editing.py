"""A collection while it is being built. Each edit is saved at once, and can be undone."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from studio.core.errors import InputError, Refused
from studio.core.words import counted
from studio.workspace.collections import files
from studio.workspace.collections.collection import Collection, Position
from studio.workspace.collections.files import CollectionFile
from studio.workspace.planning.history import UndoEntry


class Edit(NamedTuple):
    before: CollectionFile
    after: CollectionFile

    @property
    def text(self) -> str:
        """What was done, as a sentence."""
        old, new = self.before.collection, self.after.collection
        if len(new.sections) != len(old.sections):
            return "Added a section." if len(new.sections) > len(old.sections) else "Deleted a section."
        if gained := len(new.boards) - len(old.boards):
            return f"{'Added' if gained > 0 else 'Took out'} {counted(abs(gained), 'board')}."
        if set(new.sections) == set(old.sections):
            return "Moved a section." if new.branding == old.branding else "Changed the title and look."
        same_order = [each.boards for each in new.sections] == [each.boards for each in old.sections]
        return "Changed a section's words." if same_order else "Changed the order of the boards."


class OpenCollection:
    def __init__(self, folder: Path, name: str) -> None:
        self.folder, self.name = folder, name
        self.file: CollectionFile | None = None
        self.fault = ""  # why there is no file
        self.section = 0  # where new boards go
        self.selected: Position | None = None
        self._undo: list[Edit] = []
        self._redo: list[Edit] = []
        self.reload()

    @property
    def to_undo(self) -> Edit | None:
        return self._undo[-1] if self._undo else None

    @property
    def to_redo(self) -> Edit | None:
        return self._redo[-1] if self._redo else None

    @property
    def collection(self) -> Collection:
        return self._readable().collection

    def reload(self) -> None:
        """Read the file again. If someone else has changed it, drop the undo history, which would write over that."""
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
        """Save an edit. Raises `Refused` if the file has changed on disk since it was read."""
        if collection != (before := self._readable()).collection:
            self._hold(after := files.save(self.folder, before, collection))
            self._undo.append(Edit(before, after))
            self._redo.clear()

    def undo(self) -> None:
        if edit := self.to_undo:
            self._hold(files.put(self.folder, self.name, edit.after.text, edit.before.text))
            self._redo.append(self._undo.pop())

    def redo(self) -> None:
        if edit := self.to_redo:
            self._hold(files.put(self.folder, self.name, edit.before.text, edit.after.text))
            self._undo.append(self._redo.pop())

    def delete_section(self, index: int) -> UndoEntry:
        """Delete a section. The entry's undo brings it back, and keeps any edit that has been made since."""
        section = self.collection.sections[index]
        self.change(self.collection.without_section(index))
        deletion = self.to_undo

        def undo() -> None:
            self.reload()
            if deletion and self.to_undo is deletion:
                return self.undo()
            if section in (now := self.collection).sections and any(section):
                raise Refused("That section is back already.")
            back = section._replace(boards=tuple(name for name in section.boards if name not in now.boards))
            self.change(replace(now, sections=(*now.sections[:index], back, *now.sections[index:])))

        return UndoEntry("Deleted the section. Its boards stay in the library.", undo)

    def _readable(self) -> CollectionFile:
        if not self.file:
            raise Refused(self.fault)
        return self.file

    def _hold(self, file: CollectionFile | None) -> None:
        self.file = file
        self.section = min(self.section, len(file.collection.sections) - 1) if file else 0
        self.selected = self.selected if file and self.selected in file.collection.positions else None
