"""What the editor does, with no widget: tools, strokes, reshaping, undo."""

from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from studio.core.board import EMPTY, Answer, Board, Labels
from studio.core.errors import Refused
from studio.core.game import Tool
from studio.core.geometry import INWARD, Cell, Port, Side, Size, inside, port_at, ports
from studio.core.recipe import Recipe
from studio.core.scene import Sprite
from studio.core.symmetry import PATTERNS, Symmetry
from studio.core.words import listed, place
from studio.games import game_of

ERASER = Tool("eraser", "Eraser", "e", Sprite.ERASER, EMPTY)
LOCK = Tool("lock", "Lock", "u", Sprite.LOCK)


class EditorSnapshot(NamedTuple):
    """One entry of the history. Labels stay out of it, so that typing is never undone by surprise."""

    board: Board
    locked: frozenset[Cell] = frozenset()  # cells that the assistant must leave alone
    locked_fixtures: frozenset[str] = frozenset()


Stroke = Callable[[EditorSnapshot, Cell], EditorSnapshot]
_Moves = tuple[Callable[[Cell], Cell], Callable[[Cell], Cell]]  # where an edit takes each cell, and the way back


class _Departure(NamedTuple):
    """A snapshot that the history can return to. If the cells have moved since, reworded hints must go back too."""

    snapshot: EditorSnapshot
    moves: _Moves | None = None


class EditorModel:
    def __init__(self, board: Board) -> None:
        self.game = game_of(board)
        self.labels = board.labels
        self.snapshot = EditorSnapshot(board.labelled(Labels()))
        self.focus: Port | None = None
        self.weekday: int | None = None  # the preset that the designer chose for this board
        self._pattern: str | None = None
        self.whole_picture = True  # a symmetry governs all that is painted, not only what the generator's does
        self._past: list[_Departure] = []
        self._future: list[_Departure] = []
        self._tool = next(tool.name for tool in self.tools if tool.glyphs and tool.glyphs[0] in board.PLACED)
        self._stroke: Stroke | None = None
        self._stroke_recorded = False

    @property
    def board(self) -> Board:
        return self.snapshot.board.labelled(self.labels)

    @property
    def tools(self) -> list[Tool]:
        return [*self.game.editing.tools(self.snapshot.board), ERASER, LOCK]

    @property
    def tool(self) -> Tool:
        return next((tool for tool in self.tools if tool.name == self._tool), self.tools[0])

    def pick(self, tool: str) -> None:
        self._tool = tool

    def reword(self, cells: Collection[Cell], text: str) -> None:
        """Give the designer's words to the hint for these cells. With no text, it has the studio's words again."""
        others = [hint for hint in self.labels.hints if hint[:2] not in cells]
        own = [(*cell, text) for cell in cells if text.strip()]
        self.labels = self.labels._replace(hints=tuple(sorted(others + own)))

    # Symmetry

    @property
    def patterns(self) -> list[str]:
        """The symmetries that the grid can have."""
        size = self.snapshot.board.size
        return [name for name, symmetry in PATTERNS.items() if symmetry.size(size) == size]

    @property
    def pattern(self) -> str | None:
        """The symmetry that painting follows."""
        return self._pattern if self._pattern in self.patterns else None

    @pattern.setter
    def pattern(self, name: str | None) -> None:
        self._pattern = name

    @property
    def optionally_symmetric(self) -> list[Tool]:
        """The tools that a symmetry governs only with `whole_picture`."""
        settled = self.game.generator.symmetric_glyphs + self.snapshot.board.PLACED + EMPTY
        return [tool for tool in self.tools if tool.glyphs.strip(settled)]

    @property
    def symmetric_glyphs(self) -> str:
        optional = (tool.glyphs for tool in self.optionally_symmetric if self.whole_picture)
        return self.game.generator.symmetric_glyphs + "".join(optional)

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

    def _travel(self, source: list[_Departure], trail: list[_Departure]) -> None:
        if source:
            snapshot, moves = source.pop()
            trail.append(_Departure(self.snapshot, moves and moves[::-1]))
            self.snapshot, self._stroke, self.focus = snapshot, None, None
            self.labels = self.labels.moved(moves[1]) if moves else self.labels

    def apply(self, board: Board) -> None:
        self._record(self.snapshot._replace(board=board.labelled(Labels())))

    def lay(self, answer: Answer) -> None:
        """Make an answer the intended one, unless that would change a locked cell."""
        board, locked, _ = self.snapshot
        laid = board.with_answer(answer)
        if changed := sorted(cell for cell in locked if laid[cell] != board[cell]):
            where = listed(f"at {place(cell)}" for cell in changed)
            raise Refused(f"That answer would change what is locked {where}. Unlock it first.")
        self.apply(laid)

    def _record(self, snapshot: EditorSnapshot, moves: _Moves | None = None) -> None:
        self._stroke = None
        if snapshot != self.snapshot:
            self._past.append(_Departure(self.snapshot, moves))
            self.labels = self.labels.moved(moves[0]) if moves else self.labels
            self._future.clear()
            board, cells, fixtures = snapshot
            kept = frozenset(cell for cell in cells if inside(board.size, cell))
            self.snapshot = EditorSnapshot(board, kept, fixtures.intersection(board.fixtures))
            if self.focus not in ports(snapshot.board.size):
                self.focus = None

    # Strokes: each is one step of the history, however many squares it crosses

    def press(self, square: Cell, erase: bool = False) -> None:
        self._stroke, self._stroke_recorded = self._begin(square, ERASER if erase else self.tool), False
        self.drag(square)

    def drag(self, square: Cell) -> None:
        if (stroke := self._stroke) and (snapshot := stroke(self.snapshot, square)) != self.snapshot:
            if self._stroke_recorded:
                self.snapshot = snapshot
            else:
                self._record(snapshot)
                self._stroke, self._stroke_recorded = stroke, True

    def release(self) -> None:
        if self._stroke and self._stroke_recorded and self._past[-1].snapshot == self.snapshot:
            self._past.pop()
        self._stroke = None

    def glyph_for(self, cell: Cell, tool: Tool) -> str:
        """Return what a click would paint: the tool's next glyph, and after its last an empty cell."""
        cycle = tool.glyphs + EMPTY
        return cycle[tool.glyphs.find(self.snapshot.board[cell]) + 1]

    def _begin(self, square: Cell, tool: Tool) -> Stroke | None:
        first, board = self.snapshot, self.snapshot.board
        port = port_at(board.size, square)
        held = next((name for name, at in board.fixtures.items() if at == port), None)
        if tool is LOCK and held:
            return lambda now, at: now._replace(locked_fixtures=first.locked_fixtures ^ {held})
        if fixture := tool.name if tool.name in board.fixtures and not held else held:
            # From the stroke's first board, so that passing over another fixture leaves it in place.
            return lambda now, at: now._replace(board=board.moved(fixture, _nearest_port(board.size, at)))
        if inside(board.size, square):
            return self._locking(square) if tool is LOCK else self._painting(square, tool)
        if port and self.game.editing.port_text(board, port) is not None:
            self.focus = port
            if tool is ERASER:
                self.apply(self.game.editing.typed(board, port, ""))
        else:
            self.focus = port if port in self.game.rules.hidden_beams(board) and port != self.focus else None
        return None

    def _locking(self, start: Cell) -> Stroke:
        size, symmetry = self.snapshot.board.size, PATTERNS.get(self.pattern or "")
        change = frozenset.difference if start in self.snapshot.locked else frozenset.union

        def lock(now: EditorSnapshot, at: Cell) -> EditorSnapshot:
            cells = {at, symmetry.cell(size, at) if symmetry else at}
            return now._replace(locked=change(now.locked, cells)) if inside(size, at) else now

        return lock

    def _painting(self, start: Cell, tool: Tool) -> Stroke:
        first, glyph = self.snapshot.board, self.glyph_for(start, tool)
        symmetry, governed = PATTERNS.get(self.pattern or ""), self.symmetric_glyphs

        def paint(now: EditorSnapshot, at: Cell) -> EditorSnapshot:
            # A stroke that began by lifting a piece lifts only that kind.
            if not inside(first.size, at) or (glyph == EMPTY and tool is not ERASER and first[at] not in tool.glyphs):
                return now
            board = now.board
            image = symmetry.cell(first.size, at) if symmetry else at
            if symmetry and image != at and image not in now.locked:
                lifted = glyph == EMPTY and first[at] in governed and first[image] in governed
                if lifted or glyph in governed:
                    board = board.painted(image, symmetry.glyphs(glyph))
            return now._replace(board=board.painted(at, glyph))

        return paint

    # The whole board. Those that can lose something return a phrase for each loss.

    def setting(self, name: str, value: int) -> list[str]:
        before = self.snapshot.board
        self.apply(self.game.editing.with_setting(before, name, value))
        return self._taken_away(before, self.snapshot.board)

    def lock_painted(self) -> None:
        board, locked, _ = self.snapshot
        self._record(self.snapshot._replace(locked=locked.union(board.holding(board.GLYPHS.replace(EMPTY, "")))))

    @property
    def locks(self) -> tuple[frozenset[Cell], frozenset[str]]:
        return self.snapshot.locked, self.snapshot.locked_fixtures

    def unlock(self) -> None:
        self._record(EditorSnapshot(self.snapshot.board))

    def transform(self, symmetry: Symmetry) -> None:
        board, self.focus = self.snapshot.board, None
        moves = partial(symmetry.cell, board.size), partial(symmetry.inverse.cell, symmetry.size(board.size))
        self._move(board.transformed(symmetry), moves)

    def _move(self, board: Board, moves: _Moves) -> None:
        self._record(self.snapshot._replace(board=board, locked=frozenset(map(moves[0], self.snapshot.locked))), moves)

    def clear(self) -> None:
        board = self.snapshot.board
        for cell in board.holding(board.GLYPHS.replace(EMPTY, "")):
            board = board.painted(cell, EMPTY)
        self._record(EditorSnapshot(board))

    def resize(self, side: Side, lines: int) -> list[str]:
        """Add rows or columns on one side, or take them away if `lines` is negative."""
        (height, width), (down, right) = self.snapshot.board.size, INWARD[side]
        size = (height + abs(down) * lines, width + abs(right) * lines)
        return self._reframe(size, (max(down, 0) * lines, max(right, 0) * lines))

    def shift(self, toward: Side) -> list[str]:
        down, right = INWARD[toward]
        return self._reframe(self.snapshot.board.size, (-down, -right))

    def preset(self, recipe: Recipe) -> list[str]:
        board, losses = self.snapshot.board.reframed(recipe.size, (0, 0))
        self.apply(self.game.editing.preset(board, recipe))
        return losses + self._taken_away(board, self.snapshot.board)

    def _reframe(self, size: Size, shift: Cell) -> list[str]:
        board, losses = self.snapshot.board.reframed(size, shift)
        down, right = shift
        self._move(board, (lambda at: (at[0] + down, at[1] + right), lambda at: (at[0] - down, at[1] - right)))
        return losses

    def _taken_away(self, before: Board, after: Board) -> list[str]:
        cells = [cell for cell in after.holding(EMPTY) if before[cell] != EMPTY]
        gone = [before.fixture_label(name) for name in before.fixtures if name not in after.fixtures]
        gone += [f"piece at {place(cell)}" for cell in cells]
        editing, edge = self.game.editing, ports(before.size)
        if any(editing.port_text(before, port) and editing.port_text(after, port) is None for port in edge):
            gone.append("text that you typed round the edge")
        chosen = sum(each.value for each in editing.settings(before) if each.sprite)
        if chosen and not any(each.sprite for each in editing.settings(after)) and chosen != len(after.answer):
            gone.append(f"{self.game.supply} that you chose")
        return [f"the {thing} is gone" for thing in gone]


def _nearest_port(size: Size, square: Cell) -> Port:
    def distance(port: Port) -> int:
        row, column = port.outside(size)
        return (row - square[0]) ** 2 + (column - square[1]) ** 2

    return min(ports(size), key=distance)
