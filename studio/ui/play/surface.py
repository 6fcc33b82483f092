"""The playing surface: a board, its tray or stock, and the buttons that make moves."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from markupsafe import Markup

from studio.core.board import Board
from studio.core.geometry import Port, inside, port_at
from studio.core.hints import HintFrame
from studio.core.move import Move
from studio.core.play import Play
from studio.core.scene import Light, Scene
from studio.drawing.frames import frame_view
from studio.drawing.marks import Marks
from studio.games import game_of
from studio.ui.kit.board_view import BoardView, Touch
from studio.ui.kit.controls import button
from studio.ui.kit.frame import Frame
from studio.ui.kit.html import act, h
from studio.ui.kit.panel import Panel, box
from studio.ui.kit.supply import supply_strip
from studio.ui.play.attempt import HintPlace

_SPARKS = 36


class Surface:
    """Shows a play and never changes it. Each move goes to `on_move`, which makes it and calls `show` again."""

    def __init__(
        self,
        frame: Frame,
        on_move: Callable[[Move], object],
        on_read: Callable[[HintPlace | None], object] | None = None,
    ) -> None:
        """Set up the surface. `on_read` is asked to show the reason of a hinted piece, or with None, to close it."""
        self._frame, self._on_move, self._on_read = frame, on_move, on_read
        self._view, self._strip = BoardView(frame, self._touch), Panel(frame.guard, "play-strip")
        self.widget = box("column play-surface", self._view.widget, self._strip)
        self._play: Play | None = None
        self._answer: Board | None = None
        self._hints: int | None = None
        self._hint_frame: HintFrame | None = None
        self._focus: Port | None = None

    def show(
        self, play: Play, *, hints: int | None = None, answer: Board | None = None, hint_frame: HintFrame | None = None
    ) -> None:
        """Draw a play. `hints` is how many are left, if the game has any.

        An `answer` is drawn in place of the player's pieces, and a `hint_frame` in place of the pieces and beams.
        """
        if play is not self._play:
            self._focus = None
        self._play, self._hints, self._answer, self._hint_frame = play, hints, answer, hint_frame
        self._draw()

    def clear(self) -> None:
        """Leave nothing of the board, on the canvas or in any widget's state."""
        self._play = self._answer = None
        self._view.show(Scene((3, 3), (), (), (), (), ""))
        self._strip.show()

    @property
    def _live(self) -> bool:
        return self._play is not None and not (self._answer or self._play.won)

    def _draw(self) -> None:
        if not (play := self._play):
            return
        board, live = self._answer or play.board, self._live
        game = game_of(board)
        scene = game.rules.scene(board, Light.USUAL if live or self._focus else Light.ALL, self._focus)
        # The editor's warning about a piece that no beam touches is not a player's to have.
        scene = replace(scene, tiles=tuple(tile._replace(flagged=False) for tile in scene.tiles))
        marks = Marks(locked=tuple(sorted(play.locked)))
        left = [each.glyph for each in scene.supplies if each.laid < each.total]
        if play.in_hand and left and play.in_hand not in left:
            play.in_hand = left[0]
        if self._hint_frame:  # its words count on the supply as it stands in its picture
            scene, marks = frame_view(board, self._hint_frame)
        self._view.show(scene, marks)
        pick = (lambda glyph: act(self.pick, glyph)) if play.in_hand and live else None
        self._strip.show(
            supply_strip(game.supply, scene.supplies, self._frame.palette, pick, play.in_hand),
            self._buttons(live),
            play.won and h("div.play-sparks", [h("i", style=f"--n: {n}") for n in range(_SPARKS)], aria_hidden=True),
        )

    def _buttons(self, live: bool) -> Markup:
        choices: list[tuple[str, Literal["undo", "reset", "hint"], str, str, bool]] = [
            ("Undo", "undo", "undo", "u mod+z", live),
            ("Reset", "reset", "turn", "r", live),
        ]
        if self._hints is not None:
            choices.append((f"Hint ({self._hints})", "hint", "hint", "h", live and self._hints > 0))
        return h(
            "div.row",
            [
                button(label, act(self.press, kind), icon=mark, key=key, disabled=not on, data_hint=key[0].upper())
                for label, kind, mark, key, on in choices
            ],
        )

    def pick(self, glyph: str) -> None:
        if self._play:
            self._play.in_hand = glyph
            self._draw()

    def press(self, kind: Literal["undo", "reset", "hint"]) -> None:
        if self._live:
            self._on_move(Move(kind))

    def _touch(self, touch: Touch) -> None:
        if touch.phase != "press" or not (play := self._play):
            return
        board = play.board
        if self._on_read and touch.square in play.locked and not (self._hint_frame or self._answer):
            self._on_read(HintPlace(touch.square))
        elif self._on_read and self._hint_frame:
            # The picture hides the player's pieces, so a tap on it must not change one of them unseen.
            self._on_read(None)
        elif not inside(board.size, touch.square):
            port = port_at(board.size, touch.square)
            self._focus = port if port != self._focus and port in game_of(board).rules.hidden_beams(board) else None
            self._draw()
        elif self._live and (not touch.erase or play.lifts(touch.square)):
            self._on_move(Move("tap", *touch.square, play.in_hand))
