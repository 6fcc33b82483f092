"""The design screen."""

from studio.games import game_of
from studio.ui.kit.board_view import BoardView
from studio.ui.kit.panel import box
from studio.ui.screen import Desk, Screen


class DesignScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._view = BoardView(self.frame)
        self.widget = box("screen", self._view.widget)

    def refresh(self) -> None:
        board = self.workspace.game.lessons()[0].board
        self._view.show(game_of(board).scene(board))
