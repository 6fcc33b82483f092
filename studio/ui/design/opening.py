"""The Open dialog: the workspace's boards, after any edits that were never saved."""

from collections.abc import Callable
from functools import partial

from markupsafe import Markup

from studio.ui.cards import board_card
from studio.ui.design.document import Document
from studio.ui.design.state import DesignState
from studio.ui.kit.controls import chip
from studio.ui.kit.html import act, h
from studio.ui.kit.pictures import thumbnail
from studio.ui.library import LibraryDialog
from studio.workspace.entry import title_of
from studio.workspace.storage.unsaved import Unsaved


class OpenDialog:
    def __init__(self, design: DesignState, replace: Callable[[Callable[[], Document]], None]) -> None:
        self._design, self._replace = design, replace
        self.library = LibraryDialog(design.context, "Open a board", self._open_file)

    def open(self) -> None:
        self.library.open([self._stash(found) for found in self._design.document.other_stashes()])

    def _stash(self, found: Unsaved) -> Markup:
        return board_card(
            thumbnail(found.board, self._design.frame.palette),
            h("b.clip", title_of(found.board)),
            chip("Unsaved", "warn", "edit"),
            choose=act(self._replace, partial(Document.of_stash, self._design.workspace, found)),
        )

    def _open_file(self, name: str) -> None:
        self._replace(lambda: Document.of_file(self._design.workspace, name))
