"""The Grid tab: resize from any side, shift, turn, flip and clear."""

from collections.abc import Callable

from markupsafe import Markup

from studio.core.geometry import LARGEST_SIDE, SMALLEST_SIDE, Side
from studio.core.symmetry import FLIP_SIDEWAYS, FLIP_UPSIDE_DOWN, TURN_RIGHT
from studio.ui.editor.state import EditorState
from studio.ui.kit.controls import button
from studio.ui.kit.html import act, h

_WAYS = {Side.TOP: "up", Side.LEFT: "left", Side.RIGHT: "right", Side.BOTTOM: "down"}
_TURNS = {
    "turn": ("Turn", TURN_RIGHT),
    "flip": ("Flip across", FLIP_SIDEWAYS),
    "flop": ("Flip over", FLIP_UPSIDE_DOWN),
}


class GridTab:
    def __init__(self, state: EditorState) -> None:
        self._state = state

    def render(self) -> list[object]:
        size = h("b", "{}×{}".format(*self._state.board.size))
        shifts = [
            button(f"Shift {way}", act(self.shift, side), icon=way, kind="bare", style=f"grid-area:{side}")
            for side, way in _WAYS.items()
        ]
        turns = [button(label, act(self.turn, name), icon=name, kind="grow") for name, (label, _) in _TURNS.items()]
        return [
            h(
                "div.design-pads",
                h("section", h("h4", "Add or remove a line"), h("div.design-pad", map(self._edge, _WAYS), size)),
                h("section", h("h4", "Shift everything"), h("div.design-pad", shifts)),
            ),
            h("div.row", turns, button("Clear", self.clear, icon="trash", kind="danger")),
        ]

    def _edge(self, side: Side) -> Markup:
        is_row = side in (Side.TOP, Side.BOTTOM)
        line, count = "row" if is_row else "column", self._state.board.size[not is_row]
        buttons = [
            button(label, act(self.resize, side, by), icon=mark, kind="bare quiet small", disabled=count == limit)
            for label, by, mark, limit in (
                (f"Remove the {side} {line}", -1, "minus", SMALLEST_SIDE),
                (f"Add a {line} at the {side}", 1, "plus", LARGEST_SIDE),
            )
        ]
        return h("span.stepper", buttons, style=f"grid-area:{side}")

    def resize(self, side: Side, lines: int) -> None:
        self._move(lambda: self._state.editor.resize(side, lines))

    def shift(self, side: Side) -> None:
        self._move(lambda: self._state.editor.shift(side))

    def turn(self, name: str) -> None:
        self._move(lambda: self._state.editor.transform(_TURNS[name][1]))

    def _move(self, move: Callable[[], list[str] | None]) -> None:
        editor = self._state.editor
        hints, losses = sorted(editor.labels.hints), move() or []
        moved = "your reworded hints moved with their pieces, so check any row, column or direction that they name"
        self._state.announce(losses + ([moved] if sorted(editor.labels.hints) != hints else []))

    def clear(self) -> None:
        self._state.editor.clear()
        self._state.announce(["the grid is cleared"])
