"""The Design screen: the editor, with a bar for its file and the tabs that need a workspace."""

from studio.ui.design.approve_tab import ApproveTab
from studio.ui.design.details_tab import DetailsTab
from studio.ui.design.file_bar import FileBar
from studio.ui.design.state import DesignState
from studio.ui.editor.view import EditorView
from studio.ui.kit.html import h
from studio.ui.kit.jobs import Job
from studio.ui.screen import AppContext, Navigation, Screen

_SECONDS_TO_STASH = 0.4


class DesignScreen(Screen):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.design = design = DesignState(context, lambda: self.view.redraw())
        self._files, self._stashing = FileBar(design), Job(self.frame.guard)
        self._at_risk = design.document.at_risk
        self._details = DetailsTab(design, self._files)
        tabs = {
            "details": self._details.render,
            "approve": ApproveTab(design, self._files).render,
            "comments": self._comments,
        }
        self.view: EditorView = EditorView(design, self._edited, self._files.render, tabs, self._details.paste)
        self.widget = self.view.widget
        if design.document.dirty:
            self.frame.say("Your unsaved edits are back.", "info")

    def enter(self, visit: Navigation) -> None:
        self.refresh()
        if visit.name:
            self._files.open(visit.name)
        elif visit.board and visit.board != self.design.editor.board:
            self._files.take_in(visit.board)
        elif visit.date and not visit.board:
            self._files.new(visit.date)

    def bookmark(self) -> Navigation:
        entry = self.design.document.entry
        return Navigation(entry.name if entry else None, page=self.design.tab)

    def resume(self, bookmark: Navigation) -> None:
        entry = self.design.state.named.get(bookmark.name or "")
        if entry and entry.board and not self.design.document.dirty:  # edits that were recovered come first
            self._files.open(entry.name)
        self.design.open_tab(bookmark.page)

    def refresh(self) -> None:
        self.design.reread()

    def secure(self) -> None:
        self.design.document.stash(afresh=True)

    def close(self) -> None:
        self.view.stop()
        super().close()

    def _comments(self) -> object:
        entry = self.design.document.entry
        return self.design.discussion.markup(entry) if entry else h("p.muted", "Save the board to comment on it.")

    def _edited(self) -> None:
        document = self.design.document
        name = document.entry.name if document.entry else None
        self.context.editing = Navigation(name, document.date, document.editor.board)
        if (at_risk := document.at_risk) != self._at_risk:
            self._at_risk = at_risk
            self._stashing.later(_SECONDS_TO_STASH, lambda: self.design.document.stash())
