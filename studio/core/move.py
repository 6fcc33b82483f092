"""One thing that a player does, as a value that can be stored and replayed."""

from typing import Literal, NamedTuple

from studio.core.play import Play


class Move(NamedTuple):
    kind: Literal["tap", "undo", "reset", "hint"]
    row: int = 0
    column: int = 0
    in_hand: str | None = None

    def make(self, play: Play) -> None:
        if self.kind == "tap":
            play.in_hand = self.in_hand
            play.tap(self.row, self.column)
        else:
            {"undo": play.undo, "reset": play.reset, "hint": play.hint}[self.kind]()
