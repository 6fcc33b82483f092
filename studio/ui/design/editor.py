"""What the editor does, with no widget: tools, strokes, reshaping, undo."""

from collections.abc import Callable
from typing import NamedTuple

from studio.core.board import EMPTY, Board, Labels
from studio.core.game import Tool
from studio.core.geometry import INWARD, Cell, Port, Side, Size, inside, port_at, ports
from studio.core.recipe import Recipe
from studio.core.scene import Sprite
from studio.core.symmetry import Symmetry
from studio.core.words import place
from studio.games import game_of

ERASER = Tool("eraser", "Eraser", "e", Sprite.ERASER, EMPTY)
LOCK = Tool("lock", "Lock", "u", Sprite.LOCK)


class EditorSnapshot(NamedTuple):
    """One entry of the history. Labels stay out of it, so that typing is never undone by surprise."""

    board: Board
    locked: frozenset[Cell] = frozenset()  # cells that the assistant must leave alone


Stroke = Callable[[EditorSnapshot, Cell], EditorSnapshot]


class EditorModel:
    def __init__(self, board: Board) -> None:
        self.game = game_of(board)
        self.labels = board.labels
        self.state = EditorSnapshot(board.labelled(Labels()))
        self.focus: Port | None = None
        self._past: list[EditorSnapshot] = []
        self._future: list[EditorSnapshot] = []
        self._tool = next(tool.name for tool in self.tools if tool.glyphs and tool.glyphs[0] in board.PLACED)
        self._stroke: Stroke | None = None
        self._stroke_recorded = False

    @property
    def board(self) -> Board:
        return self.state.board.labelled(self.labels)

    @property
    def tools(self) -> list[Tool]:
        return [*self.game.editing.tools(self.state.board), ERASER, LOCK]

    @property
    def tool(self) -> Tool:
        return next((tool for tool in self.tools if tool.name == self._tool), self.tools[0])

    def pick(self, tool: str) -> None:
        self._tool = tool

    # History

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def _travel(self, source: list[EditorSnapshot], trail: list[EditorSnapshot]) -> None:
        if source:
            trail.append(self.state)
            self.state, self._stroke, self.focus = source.pop(), None, None

    def apply(self, board: Board) -> None:
        self._record(EditorSnapshot(board.labelled(Labels()), self.state.locked))

    def _record(self, state: EditorSnapshot) -> None:
        self._stroke = None
        if state != self.state:
            self._past.append(self.state)
            self._future.clear()
            self.state = EditorSnapshot(state.board, frozenset(c for c in state.locked if inside(state.board.size, c)))
            if self.focus not in ports(state.board.size):
                self.focus = None

    # Strokes: each is one step of the history, however many squares it crosses

    def press(self, square: Cell, erase: bool = False) -> None:
        self._stroke, self._stroke_recorded = self._begin(square, ERASER if erase else self.tool), False
        self.drag(square)

    def drag(self, square: Cell) -> None:
        if (stroke := self._stroke) and (state := stroke(self.state, square)) != self.state:
            if self._stroke_recorded:
                self.state = state
            else:
                self._record(state)
                self._stroke, self._stroke_recorded = stroke, True

    def release(self) -> None:
        if self._stroke and self._stroke_recorded and self._past[-1] == self.state:
            self._past.pop()
        self._stroke = None

    def glyph_for(self, cell: Cell, tool: Tool) -> str:
        """What a click would paint: the tool's next glyph, and after its last an empty cell."""
        cycle = tool.glyphs + EMPTY
        return cycle[tool.glyphs.find(self.state.board[cell]) + 1]

    def _begin(self, square: Cell, tool: Tool) -> Stroke | None:
        board = self.state.board
        port = port_at(board.size, square)
        held = next((name for name, at in board.fixtures.items() if at == port), None)
        if fixture := tool.name if tool.name in board.fixtures and not held else held:
            # From the stroke's first board, so that passing over another fixture leaves it in place.
            return lambda state, at: state._replace(board=board.moved(fixture, _nearest_port(board.size, at)))
        if not inside(board.size, square):
            self.focus = port if port in self.game.rules.hidden_beams(board) and port != self.focus else None
            return None
        if tool is LOCK:
            change = frozenset.difference if square in self.state.locked else frozenset.union
            return lambda state, at: (
                state._replace(locked=change(state.locked, {at})) if inside(board.size, at) else state
            )
        glyph = self.glyph_for(square, tool)

        def paint(state: EditorSnapshot, at: Cell) -> EditorSnapshot:
            # A stroke that began by lifting a piece lifts only that kind.
            if not inside(board.size, at) or (glyph == EMPTY and tool is not ERASER and board[at] not in tool.glyphs):
                return state
            return state._replace(board=state.board.painted(at, glyph))

        return paint

    # The whole board. Those that can lose something return a phrase for each loss.

    def setting(self, name: str, value: int) -> list[str]:
        before = self.state.board
        self.apply(self.game.editing.with_setting(before, name, value))
        return _taken_away(before, self.state.board)

    def transform(self, symmetry: Symmetry) -> None:
        board, locked = self.state
        self.focus = None
        self._record(
            EditorSnapshot(board.transformed(symmetry), frozenset(symmetry.cell(board.size, c) for c in locked))
        )

    def clear(self) -> None:
        board = self.state.board
        for cell in board.holding(board.GLYPHS.replace(EMPTY, "")):
            board = board.painted(cell, EMPTY)
        self._record(EditorSnapshot(board))

    def resize(self, side: Side, lines: int) -> list[str]:
        """Add rows or columns on one side, or take them away if `lines` is negative."""
        (height, width), (down, right) = self.state.board.size, INWARD[side]
        size = (height + abs(down) * lines, width + abs(right) * lines)
        return self._reframe(size, (max(down, 0) * lines, max(right, 0) * lines))

    def shift(self, toward: Side) -> list[str]:
        down, right = INWARD[toward]
        return self._reframe(self.state.board.size, (-down, -right))

    def preset(self, recipe: Recipe) -> list[str]:
        board, losses = self.state.board.reframed(recipe.size, (0, 0))
        reframed = board
        for setting in self.game.editing.settings(self.game.editing.blank(recipe)):
            board = self.game.editing.with_setting(board, setting.name, setting.value)
        self.apply(board)
        return losses + _taken_away(reframed, board)

    def _reframe(self, size: Size, shift: Cell) -> list[str]:
        board, losses = self.state.board.reframed(size, shift)
        self._record(
            EditorSnapshot(board, frozenset((row + shift[0], column + shift[1]) for row, column in self.state.locked))
        )
        return losses


def _taken_away(before: Board, after: Board) -> list[str]:
    cells = [cell for cell in after.holding(EMPTY) if before[cell] != EMPTY]
    gone = [name for name in before.fixtures if name not in after.fixtures] + [f"piece at {place(c)}" for c in cells]
    return [f"the {thing} is gone" for thing in gone]


def _nearest_port(size: Size, square: Cell) -> Port:
    def distance(port: Port) -> int:
        row, column = port.outside(size)
        return (row - square[0]) ** 2 + (column - square[1]) ** 2

    return min(ports(size), key=distance)
