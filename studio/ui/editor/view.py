"""The editor's parts put together, and the order in which they are redrawn."""

from collections.abc import Callable, Mapping

from studio.ui.editor.assistant_tab import AssistantTab
from studio.ui.editor.board_pane import BoardPane
from studio.ui.editor.brush import brush
from studio.ui.editor.grid_tab import GridTab
from studio.ui.editor.reasoning_tab import ReasoningTab
from studio.ui.editor.state import EditorState
from studio.ui.editor.toolbar import Toolbar
from studio.ui.editor.verdict_card import VerdictCard
from studio.ui.kit.board_view import BoardView, Touch
from studio.ui.kit.controls import tabs
from studio.ui.kit.html import Handler, act, h
from studio.ui.kit.jobs import Job
from studio.ui.kit.panel import Panel, box

# Most proofs end within this long, so the words round the board change once and do not flicker.
_SECONDS_TO_SETTLE = 0.09

Render = Callable[[], object]


class EditorView:
    """The whole editor. A screen adds a `heading` and tabs of its own, and `edited` hears of every redraw."""

    def __init__(
        self,
        state: EditorState,
        edited: Callable[[], object],
        heading: Render | None = None,
        more_tabs: Mapping[str, Render] | None = None,
        paste: Handler[str] | None = None,
    ) -> None:
        self._state, self._edited, self._heading, self._paste = state, edited, heading, paste
        self._toolbar, self._pane, self._card = Toolbar(state), BoardPane(state), VerdictCard(state)
        self._tabs: dict[str, Render] = {
            "assistant": AssistantTab(state, "approve" in (more_tabs or ())).render,
            "reasoning": ReasoningTab(state).render,
            "grid": GridTab(state).render,
            **(more_tabs or {}),
        }
        guard = state.frame.guard
        self._board, self._settling = BoardView(state.frame, self.touch, state.point_at), Job(guard)
        self._left, self._caption = Panel(guard, "design-toolbar"), Panel(guard, "design-caption")
        self._top, self._tab = Panel(guard, "design-top"), Panel(guard, "card design-tab")
        self.widget = box(
            "screen design",
            self._left,
            box("column design-middle", self._board.widget, self._caption),
            box("column design-side", self._top, self._tab),
        )

    def touch(self, touch: Touch) -> None:
        """Handle a touch of the board. Only the canvas is redrawn at once, and the words follow with the proof."""

        def now() -> object:
            return state.editor.snapshot, state.editor.focus, state.step, state.editor.can_undo, state.resting_on

        state = self._state
        before = now()
        self._pane.touch(touch)
        if now() != before:
            self.redraw(words=False)

    def redraw(self, words: bool = True) -> None:
        state = self._state
        was_proved = not state.proof.pending
        state.ask()
        self._board.show(*self._pane.picture())
        self._board.expect(brush(state.editor) if state.step is None else None, state.pointable)
        if words and not (was_proved and state.proof.pending and self._top.markup):
            self._show_words()
        elif not self._settling.running:
            self._settling.later(_SECONDS_TO_SETTLE, self._show_words)
        self._edited()

    def stop(self) -> None:
        self._settling.abandon()
        for result in self._state.results:
            result.forget()

    def _show_words(self) -> None:
        state, game = self._state, self._state.editor.game
        self._settling.abandon()
        self._left.show(self._toolbar.render())
        caption = self._pane.caption(*self._pane.picture(), self._toolbar.stock())
        self._caption.show(h("div", caption, data_paste=self._paste))
        self._top.show(self._heading and self._heading(), self._card.render())
        offered = {"assistant": game.can_assist, "reasoning": game.can_explain}
        names = [name for name in self._tabs if offered.get(name, True)]
        state.tab = tab = state.tab if state.tab in names else names[0]
        choices = [(state.tab_caption(name), name == tab, act(state.open_tab, name)) for name in names]
        self._tab.show(tabs("Board", choices), h("div.stack.scroll", self._tabs[tab](), id=f"ps-tab-{tab}"))
