"""The editor's state, with the document that it edits and what the workspace says of that."""

import datetime as dt
from collections.abc import Callable, Sequence

from studio.core.board import Board
from studio.core.geometry import Cell, inside
from studio.ui.design.document import Document
from studio.ui.discussion import Discussion
from studio.ui.editor.state import PAUSE, REPAIRS, EditorState
from studio.ui.kit.controls import Tone
from studio.ui.kit.html import h
from studio.ui.kit.icons import icon
from studio.ui.kit.jobs import BackgroundResult
from studio.ui.screen import AppContext
from studio.ui.undoing import announce
from studio.workspace.review import approval
from studio.workspace.search.repeats import Sighting, seen_before


class DesignState(EditorState):
    def __init__(self, context: AppContext, changed: Callable[[], None]) -> None:
        self.context, self.workspace, self.state = context, context.workspace, context.workspace.state()
        self.document = Document.first(context.workspace)
        super().__init__(context.frame, self.state.settings, self.document.editor, changed)
        self.keep = self._keep_drafts
        self.discussion = Discussion(context, self.reread)
        self.editing_title = False  # the Details tab was opened from the title
        self.seen: BackgroundResult[list[Sighting]] = self.background()
        self.checks: BackgroundResult[approval.Checks] = self.background()

    @property
    def date(self) -> dt.date | None:
        return self.document.date

    @property
    def repeats(self) -> tuple[Tone, str] | None:
        if not (seen := self.seen.value):
            return None
        more = f" And {len(seen) - 1} more." if len(seen) > 1 else ""
        return "warn" if seen[0].same_board else "info", f"Seen before. {seen[0].text}{more}"

    @property
    def pointed(self) -> tuple[Cell, ...]:
        entry = self.document.entry
        lit = self.discussion.lit(entry) if entry and self.tab == "comments" else ()
        return tuple(cell for cell in lit if inside(self.board.size, cell))

    def tab_caption(self, name: str) -> object:
        if name != "comments":
            return super().tab_caption(name)
        count = len(self.state.activity(entry).comments) if (entry := self.document.entry) else 0
        return h(
            "span.row.design-comments", icon("comment"), h("span.unseen", "Comments "), count or None, title="Comments"
        )

    def open(self, document: Document) -> None:
        self.document, self.editor = document, document.editor
        self.aid, self.player_view, self.editing_title = REPAIRS, False, False

    def ask(self) -> None:
        super().ask()
        board, entry, workspace = self.board, self.document.as_entry(), self.workspace
        situation = (board, entry.name, entry.date, self.state) if self.proved else None
        self.seen.ask(
            situation, lambda watch: seen_before(workspace, board, besides=entry.name, watch=watch), 2 * PAUSE
        )
        self.checks.ask(
            situation if self.tab == "approve" else None, lambda watch: approval.checks(workspace, entry, watch=watch)
        )

    def reread(self) -> None:
        """Take in whatever has changed in the workspace."""
        try:
            self.state = self.workspace.state()
            self.settings = self.state.settings
            self.document.follow_disk()
        finally:
            self.changed()

    def open_tab(self, name: str, editing_title: bool = False) -> None:
        self.editing_title = editing_title
        super().open_tab(name)

    def _keep_drafts(self, boards: Sequence[Board]) -> None:
        announce(self.context, self.context.planner.keep(boards), self.reread)
