"""The library over another screen, to choose one board from."""

from collections.abc import Sequence

from markupsafe import Markup

from studio.core.board import Board
from studio.ui.kit.html import Handler
from studio.ui.library.view import Library
from studio.ui.screen import AppContext


class LibraryDialog:
    def __init__(
        self, context: AppContext, title: str, chosen: Handler[str], answers: bool = True, tools: Markup | None = None
    ) -> None:
        self._frame, self._title, self._tools = context.frame, title, tools
        self._library = Library(context, self._changed, lambda names: chosen(names[0]), answers=lambda _: answers)
        self._first: Sequence[Markup] = ()

    def open(self, first: Sequence[Markup] = ()) -> None:
        """Open the dialog. `first` are further choices, which stand before the boards."""
        self._first = first
        self._draw()

    def open_like(self, board: Board) -> None:
        """Open the dialog with the boards most like this one first. That board need not be saved."""
        self._library.filters.show_like(board, "this board")
        self.open()

    def _changed(self) -> None:
        if self._frame.shows_dialog(self._library.stop):
            self._draw()

    def _draw(self) -> None:
        markup = self._library.markup(self._first, True, self._tools)
        self._frame.dialog(self._title, markup, wide=True, on_close=self._library.stop)
