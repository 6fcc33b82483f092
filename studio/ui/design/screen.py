"""The design screen: its parts put together, and the order in which they are redrawn."""

from studio.ui.design.approving import Approving
from studio.ui.design.assistant import Assistant
from studio.ui.design.bench import Bench
from studio.ui.design.details import Details
from studio.ui.design.easel import Easel
from studio.ui.design.files import Files
from studio.ui.design.rail import Rail
from studio.ui.design.shape import Shape
from studio.ui.design.verdict import VerdictCard
from studio.ui.design.walkthrough import Walkthrough
from studio.ui.kit.board_view import BoardView, Touch
from studio.ui.kit.controls import tabs
from studio.ui.kit.html import act, h
from studio.ui.kit.jobs import Job
from studio.ui.kit.panel import Panel, box
from studio.ui.screen import Desk, Screen, Visit

# Most proofs end within this long, so the words round the board change once and do not flicker.
_SECONDS_TO_SETTLE = 0.09
_SECONDS_TO_STASH = 0.4


class DesignScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        guard = self.frame.guard
        self.bench = bench = Bench(desk, self._redraw)
        self._files, self._rail, self._easel, self._card = Files(bench), Rail(bench), Easel(bench), VerdictCard(bench)
        self._details = Details(bench, self._files)
        self._tabs = {
            "assistant": Assistant(bench).render,
            "reasoning": Walkthrough(bench).render,
            "grid": Shape(bench).render,
            "details": self._details.render,
            "approve": Approving(bench, self._files).render,
        }
        self._view = BoardView(self.frame, self._touch)
        self._left, self._caption = Panel(guard, "design-rail"), Panel(guard, "design-caption")
        self._top, self._tab = Panel(guard, "design-top"), Panel(guard, "card design-tab")
        self._settling, self._stashing = Job(guard), Job(guard)
        self.widget = box(
            "screen design",
            self._left,
            box("column design-middle", self._view.widget, self._caption),
            box("column design-side", self._top, self._tab),
        )
        if bench.document.dirty:
            self.frame.say("Your unsaved edits are back.", "info")

    def enter(self, visit: Visit) -> None:
        self.refresh()
        if visit.name:
            self._files.open(visit.name)
        elif visit.board and visit.board != self.bench.editor.board:
            self._files.take_in(visit.board)
        elif visit.date and not visit.board:
            self._files.new(visit.date)

    def refresh(self) -> None:
        self.bench.reread()

    def secure(self) -> None:
        self.bench.document.stash(afresh=True)

    def close(self) -> None:
        for inquiry in self.bench.inquiries:
            inquiry.forget()
        super().close()

    def _touch(self, touch: Touch) -> None:
        """The canvas goes first and alone: the words follow when the proof does."""
        bench = self.bench
        before = bench.editor.state, bench.editor.focus, bench.step, bench.editor.can_undo
        self._easel.touch(touch)
        if before != (bench.editor.state, bench.editor.focus, bench.step, bench.editor.can_undo):
            self._redraw(words=False)

    def _redraw(self, words: bool = True) -> None:
        bench, document = self.bench, self.bench.document
        was_proved = not bench.proof.pending
        bench.ask()
        self._view.show(*self._easel.picture())
        editing = Visit(document.entry.name if document.entry else None, document.date, bench.editor.board)
        if editing != self.desk.editing:
            self.desk.editing = editing
            self._stashing.later(_SECONDS_TO_STASH, lambda: self.bench.document.stash())
        if words and not (was_proved and bench.proof.pending and self._top.markup):
            self._show_words()
        elif not self._settling.running:
            self._settling.later(_SECONDS_TO_SETTLE, self._show_words)

    def _show_words(self) -> None:
        bench = self.bench
        self._settling.abandon()
        self._left.show(self._rail.render())
        self._caption.show(
            h(
                "div",
                self._easel.caption(self._easel.picture()[0], self._rail.stock()),
                data_paste=act(self._details.paste),
            )
        )
        self._top.show(self._files.render(), self._card.render())
        names = [(name.title(), name == bench.tab, act(bench.open_tab, name)) for name in self._tabs]
        self._tab.show(tabs("Board", names), h("div.stack.scroll", self._tabs[bench.tab](), id=f"ps-tab-{bench.tab}"))
