"""Which collection is open: choosing, making, naming and deleting one."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from markupsafe import Markup

from studio.core.errors import InputError
from studio.ui.export.branding import BrandingDialog
from studio.ui.kit.controls import button, empty, field, select, short_form
from studio.ui.kit.html import act, h
from studio.ui.screen import AppContext
from studio.ui.undoing import announce
from studio.workspace.collections import files
from studio.workspace.collections.collection import Collection
from studio.workspace.collections.editing import OpenCollection
from studio.workspace.collections.files import CollectionFile
from studio.workspace.planning.history import UndoEntry
from studio.workspace.series.branding import LONGEST_LINE, Branding, series_branding


class CollectionMenu:
    def __init__(self, context: AppContext, changed: Callable[[], None]) -> None:
        self._context, self._folder, self._changed = context, context.workspace.folder, changed
        self.open: OpenCollection | None = None
        self._names: list[str] = []

    def reload(self) -> bool:
        """Read the collections again, and return whether anything has changed on disk."""
        before, self._names = self._seen(), files.names(self._folder)
        if self.open and self.open.name in self._names:
            self.open.reload()
        else:
            self.open = OpenCollection(self._folder, self._names[0]) if self._names else None
        return self._seen() != before

    def _seen(self) -> object:
        return self._names, self.open and (self.open.file, self.open.fault)

    def chooser(self, opened: OpenCollection) -> Markup:
        titles = {name: self._title(name) for name in self._names}
        same = list(titles.values())
        labels = {name: title if same.count(title) == 1 else f"{title} ({name})" for name, title in titles.items()}
        return h(
            "div.row",
            select("Collection", labels, opened.name, self.choose, cls="grow"),
            button("New collection", self.offer_new, icon="plus", kind="bare"),
            button("Delete the collection", self.delete, icon="trash", kind="bare", disabled=not opened.file),
        )

    def _title(self, name: str) -> str:
        with suppress(InputError):
            return files.load(self._folder, name).title
        return name

    def invitation(self, *others: object) -> Markup:
        advice = "A collection is boards in titled sections, with no dates: a graded book, a bonus pack or a tutorial."
        return empty("No collections yet", advice, button("New collection", self.offer_new, kind="primary"), *others)

    def choose(self, name: str) -> None:
        self.open = OpenCollection(self._folder, name)
        self._changed()

    def offer_new(self) -> None:
        title = h("input.input", name="title", required=True, autofocus=True, maxlength=LONGEST_LINE)
        form = short_form("Create", self._create, field("Title", title), cancel=self._context.frame.close_dialog)
        self._context.frame.dialog("New collection", form)

    def _create(self, typed: dict[str, Any]) -> None:
        file = files.create(self._folder, Collection(Branding(typed["title"].strip())))
        self._context.frame.close_dialog()
        self.choose(file.name)

    def delete(self) -> None:
        if file := self.open and self.open.file:
            text = "Its order and sections are lost. Its boards stay in the workspace."
            self._context.frame.confirm(f"Delete “{file.title}”?", text, "Delete", act(self._delete, file), danger=True)

    def _delete(self, file: CollectionFile) -> None:
        files.delete(self._folder, file)
        self._context.frame.close_dialog()
        done = self._context.planner.history.record(UndoEntry(f"Deleted “{file.title}”.", partial(self._restore, file)))
        announce(self._context, done, self._changed)

    def _restore(self, file: CollectionFile) -> None:
        files.put(self._folder, file.name, None, file.text)
        self.open = OpenCollection(self._folder, file.name)

    def offer_branding(self) -> None:
        if not (opened := self.open):
            return

        def save(branding: Branding) -> None:
            opened.reload()
            opened.change(replace(opened.collection, branding=branding))
            self._changed()

        inherited = Branding(opened.name).within(series_branding(self._folder))
        BrandingDialog(
            self._context, "The collection's title and look", opened.collection.branding, inherited, save
        ).show()
