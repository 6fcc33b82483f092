"""`studio.Editor`: the editor in a notebook cell."""

from typing import Any

import ipywidgets
import traitlets

from studio.core.board import Board
from studio.files.boards import BoardLike, as_board
from studio.games import GAMES
from studio.ui.editor.model import EditorModel
from studio.ui.editor.state import EditorState
from studio.ui.editor.view import EditorView
from studio.ui.kit.frame import Frame
from studio.ui.kit.panel import dispose
from studio.ui.kit.root import ShownInCell
from studio.workspace.series.settings import default_settings


class Editor(ShownInCell, ipywidgets.ValueWidget):
    """A board to paint, with its tools and verdict. `value` is the board, and setting it can be undone."""

    value = traitlets.Instance(Board)  # type: ignore[type-abstract]
    description = traitlets.Unicode()  # `interact` names each of its widgets
    _frame: Frame | None = None
    _told: Board | None = None  # the last value that the editor and the trait agreed on

    def __init__(self, board: BoardLike | None = None, **options: Any) -> None:
        game = next(iter(GAMES.values()))
        options.setdefault("value", game.editing.blank(game.week[0]) if board is None else as_board(board))
        super().__init__(**options)
        self.add_class("ps-editor")
        frame = Frame(on_theme=self._redraw)
        frame.widget.add_class("ps-embedded")
        self._state = EditorState(frame, default_settings(self.value.game), EditorModel(self.value), self._redraw)
        self._view = EditorView(self._state, self._announce)
        frame.hold(self._view.widget)
        self._frame, self.children = frame, (frame.widget,)
        frame.guard(self._redraw)

    def __repr__(self) -> str:
        return "Editor({}, {}×{})".format(self.value.game, *self.value.size)

    def close(self) -> None:
        frame, self._frame = self._frame, None
        if frame:
            frame.guard(frame.close_dialog)
            frame.guard(self._view.stop)
            dispose(frame.widget)
            self.layout.close()
        super().close()

    def _redraw(self) -> None:
        self._view.redraw()

    def _announce(self) -> None:
        """Set `value` after an edit by the designer, and only then, since a cell may be setting it too."""
        if (board := self._state.editor.board) != self._told:
            self.value = self._told = board

    @traitlets.observe("value")
    def _follow(self, change: dict[str, Board]) -> None:
        if self._frame:
            self._frame.guard(self._show, change["new"])
        else:
            self._told = change["new"]

    def _show(self, board: Board) -> None:
        state, self._told = self._state, board
        if board == state.editor.board:
            return
        if board.game != state.board.game:
            state.settings, state.editor = default_settings(board.game), EditorModel(board)
        state.editor.apply(board)
        state.editor.labels, state.editor.weekday = board.labels, None
        self._redraw()
