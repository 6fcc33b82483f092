"""The design screen: its parts put together, and the order in which they are redrawn."""

from studio.ui.design.approve_tab import ApproveTab
from studio.ui.design.assistant_tab import AssistantTab
from studio.ui.design.board_pane import BoardPane
from studio.ui.design.details_tab import DetailsTab
from studio.ui.design.file_bar import FileBar
from studio.ui.design.grid_tab import GridTab
from studio.ui.design.reasoning_tab import ReasoningTab
from studio.ui.design.state import DesignState
from studio.ui.design.toolbar import Toolbar
from studio.ui.design.verdict_card import VerdictCard
from studio.ui.kit.board_view import BoardView, Touch
from studio.ui.kit.controls import tabs
from studio.ui.kit.html import act, h
from studio.ui.kit.jobs import Job
from studio.ui.kit.panel import Panel, box
from studio.ui.screen import AppContext, Navigation, Screen

# Most proofs end within this long, so the words round the board change once and do not flicker.
_SECONDS_TO_SETTLE = 0.09
_SECONDS_TO_STASH = 0.4


class DesignScreen(Screen):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        guard = self.frame.guard
        self.design = design = DesignState(context, self._redraw)
        self._files, self._toolbar, self._board_pane, self._card = (
            FileBar(design),
            Toolbar(design),
            BoardPane(design),
            VerdictCard(design),
        )
        self._details = DetailsTab(design, self._files)
        self._tabs = {
            "assistant": AssistantTab(design).render,
            "reasoning": ReasoningTab(design).render,
            "grid": GridTab(design).render,
            "details": self._details.render,
            "approve": ApproveTab(design, self._files).render,
        }
        game = self.workspace.game
        for name, offered in (("assistant", game.can_assist), ("reasoning", game.can_explain)):
            if not offered:
                del self._tabs[name]
        design.tab = next(iter(self._tabs))
        self._view = BoardView(self.frame, self._touch)
        self._left, self._caption = Panel(guard, "design-toolbar"), Panel(guard, "design-caption")
        self._top, self._tab = Panel(guard, "design-top"), Panel(guard, "card design-tab")
        self._settling, self._stashing = Job(guard), Job(guard)
        self.widget = box(
            "screen design",
            self._left,
            box("column design-middle", self._view.widget, self._caption),
            box("column design-side", self._top, self._tab),
        )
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

    def refresh(self) -> None:
        self.design.reread()

    def secure(self) -> None:
        self.design.document.stash(afresh=True)

    def close(self) -> None:
        for result in self.design.results:
            result.forget()
        super().close()

    def _touch(self, touch: Touch) -> None:
        """The canvas goes first and alone: the words follow when the proof does."""
        design = self.design
        before = design.editor.state, design.editor.focus, design.step, design.editor.can_undo
        self._board_pane.touch(touch)
        if before != (design.editor.state, design.editor.focus, design.step, design.editor.can_undo):
            self._redraw(words=False)

    def _redraw(self, words: bool = True) -> None:
        design, document = self.design, self.design.document
        was_proved = not design.proof.pending
        design.ask()
        self._view.show(*self._board_pane.picture())
        editing = Navigation(document.entry.name if document.entry else None, document.date, design.editor.board)
        if editing != self.context.editing:
            self.context.editing = editing
            self._stashing.later(_SECONDS_TO_STASH, lambda: self.design.document.stash())
        if words and not (was_proved and design.proof.pending and self._top.markup):
            self._show_words()
        elif not self._settling.running:
            self._settling.later(_SECONDS_TO_SETTLE, self._show_words)

    def _show_words(self) -> None:
        design = self.design
        self._settling.abandon()
        self._left.show(self._toolbar.render())
        self._caption.show(
            h(
                "div",
                self._board_pane.caption(self._board_pane.picture()[0], self._toolbar.stock()),
                data_paste=self._details.paste,
            )
        )
        self._top.show(self._files.render(), self._card.render())
        names = [(name.title(), name == design.tab, act(design.open_tab, name)) for name in self._tabs]
        self._tab.show(tabs("Board", names), h("div.stack.scroll", self._tabs[design.tab](), id=f"ps-tab-{design.tab}"))
