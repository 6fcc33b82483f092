"""The middle of the editor: the board with its marks, and the line under it."""

from markupsafe import Markup

from studio.core.errors import Refused
from studio.core.geometry import Cell, cells, ports
from studio.core.scene import Light, Scene
from studio.core.verdict import Verdict
from studio.drawing.marks import Marks, verdict_mark
from studio.drawing.shapes import Picture
from studio.ui.editor.model import LOCK
from studio.ui.editor.state import EditorState
from studio.ui.kit.board_view import Touch
from studio.ui.kit.controls import button
from studio.ui.kit.html import h
from studio.ui.kit.pictures import image
from studio.ui.kit.steps import step_picture
from studio.ui.kit.supply import supply_row, supply_strip

_LEGEND = {
    Verdict.UNIQUE: "one answer",
    Verdict.MULTIPLE: "several",
    Verdict.SHORTCUT: "a shortcut",
    Verdict.NONE: "none",
}


class BoardPane:
    def __init__(self, state: EditorState) -> None:
        self._state = state

    def touch(self, touch: Touch) -> None:
        state, editor = self._state, self._state.editor
        if touch.phase == "drag":
            editor.drag(touch.square)
        elif touch.phase == "release":
            editor.release()
        elif state.step is not None:
            state.step = None  # the canvas shows a step, so a click on it cannot mean an edit
        else:
            laid = state.board.intended
            editor.press(touch.square, touch.erase)
            state.player_view &= state.board.intended == laid

    def picture(self) -> tuple[Scene, Marks]:
        state, editor = self._state, self._state.editor
        game, board, light = editor.game, state.board, Light.ALL if state.all_beams else Light.USUAL
        if state.step is not None and state.rating.value:
            return step_picture(board, state.rating.value.steps[: state.step + 1], state.case, light, editor.focus)
        if state.player_view:
            return game.rules.scene(board.puzzle, Light.OPENING), Marks()
        ghost = state.ghost
        marks = Marks(
            ghost=None if ghost is None else game.rules.scene(board.with_answer(ghost), Light.USUAL, editor.focus),
            idle=state.idle_clues if state.tab == "assistant" else (),
            lit=state.pointed,
            locked=tuple(sorted(editor.snapshot.locked)),
            locked_ports=tuple(
                port for name, port in board.fixtures.items() if name in editor.snapshot.locked_fixtures
            ),
            pattern=editor.pattern,
            verdicts=self._verdicts(),
            unique_already=state.verdict is Verdict.UNIQUE,
        )
        return game.rules.scene(board, light, editor.focus), marks

    def _verdicts(self) -> dict[Cell, Verdict]:
        """What a click on each cell would give."""
        editor, found = self._state.editor, self._state.what_if.value
        if not found:
            return {}
        edits = {cell: (*cell, editor.glyph_for(cell, editor.tool)) for cell in cells(self._state.board.size)}
        return {cell: found[edit] for cell, edit in edits.items() if edit in found}

    def caption(self, scene: Scene, dials: list[Markup]) -> list[Markup]:
        name, palette = self._state.editor.game.supply, self._state.frame.palette
        supply = supply_row(name, scene.supplies, dials) if dials else supply_strip(name, scene.supplies, palette)
        return [supply, h("div.design-hint", self._hint())]

    def _hint(self) -> object:
        state, editor = self._state, self._state.editor
        game, tool = editor.game, editor.tool
        typing = game.editing.port_text(state.board, ports(state.board.size)[0]) is not None
        if typing and state.step is None and not state.player_view:
            return self._entry_line()
        if state.step is not None or state.player_view:
            return (
                "This is what the player is given." if state.step is None else "Click the board to go back to editing."
            )
        if state.judges_cells and state.overlay:
            if (trying := state.what_if.progress) and state.what_if.pending:
                return f"Trying every cell… {trying.share or 0:.0%}"
            marks = {
                v: Picture(verdict_mark((0, 0), v, state.frame.palette), -0.13, -0.13, 0.26, 0.26) for v in _LEGEND
            }
            return "A click there would give", [h("span", image(marks[v], ""), words) for v, words in _LEGEND.items()]
        if tool is LOCK:
            return (
                f"Click or drag over what must stay: cells, empty ones too{', and ports' * bool(state.board.fixtures)}."
            )
        if not tool.glyphs:
            return f"Click a place on the edge, or drag the {tool.name} along it."
        again = {1: "", 2: "Click again to flip. "}.get(len(tool.glyphs), "Click again to turn. ")
        return f"Click or drag to paint. {again}Right click erases. {self._edge_hint()}"

    def _edge_hint(self) -> str:
        """From what stands at the edge: fixtures to drag, text to type, or clues to follow."""
        board, game = self._state.board, self._state.editor.game
        if fixtures := dict.fromkeys(tool.sprite for tool in game.editing.tools(board) if not tool.glyphs):
            return f"Drag a {' or '.join(fixtures)} along the edge."
        return "Click a clue to see its beam."

    def _entry_line(self) -> Markup:
        """Always the same field, so that keys which are typed ahead of the kernel are kept."""
        editor = self._state.editor
        if port := editor.focus:
            label, now = f"Clue at {port}", editor.game.editing.port_text(editor.board, port)
            advice = "As g8, y10 or gray 4"
        else:
            label, now, advice = "Clue", "", "Click a clue, or start typing here."
        box = h("input.input", name="text", placeholder=now, autocomplete="off")
        done = port and button("Done", self.stop_typing, kind="small", key="escape")
        return h("form.row", h("label.row", label, box), advice, done, data_submit=self.type_clue, data_entry=True)

    def type_clue(self, form: dict[str, str]) -> None:
        """Then move on to the next port, so that a whole puzzle can be typed in one go."""
        state, editor = self._state, self._state.editor
        order = ports(state.board.size)
        port = editor.focus or next((at for at in order if not editor.game.editing.port_text(state.board, at)), None)
        if port and form["text"].strip():
            editor.apply(editor.game.editing.typed(state.board, port, form["text"]))
        elif form["text"].strip():
            raise Refused("Every clue is typed. Click the one to change.")
        editor.focus = next(iter(order[order.index(port) + 1 :]), None) if port else None
        state.changed()

    def stop_typing(self) -> None:
        self._state.editor.focus = None
        self._state.changed()
