"""The middle of the design screen: the board with its marks, and the line under it."""

from markupsafe import Markup

from studio.core.geometry import Cell, cells, ports
from studio.core.scene import Light, Scene
from studio.core.verdict import Verdict
from studio.drawing.marks import Marks, verdict_mark
from studio.drawing.shapes import Picture
from studio.ui.design.editor import LOCK
from studio.ui.design.state import DesignState
from studio.ui.kit.board_view import Touch
from studio.ui.kit.controls import button
from studio.ui.kit.html import h
from studio.ui.kit.pictures import image
from studio.ui.kit.steps import after_steps
from studio.ui.kit.supply import supply_row, supply_strip

_LEGEND = {
    Verdict.UNIQUE: "one answer",
    Verdict.MULTIPLE: "several",
    Verdict.SHORTCUT: "a shortcut",
    Verdict.NONE: "none",
}


class BoardPane:
    def __init__(self, design: DesignState) -> None:
        self._design = design

    def touch(self, touch: Touch) -> None:
        design, editor = self._design, self._design.editor
        if touch.phase == "drag":
            editor.drag(touch.square)
        elif touch.phase == "release":
            editor.release()
        elif design.step is not None:
            design.step = None  # the canvas shows a step, so a click on it cannot mean an edit
        else:
            laid = design.board.intended
            editor.press(touch.square, touch.erase)
            design.player_view &= design.board.intended == laid

    def picture(self) -> tuple[Scene, Marks]:
        design, editor = self._design, self._design.editor
        game, board, light = editor.game, design.board, Light.ALL if design.all_beams else Light.USUAL
        if design.step is not None and design.rating.value:
            so_far, marks = after_steps(board, design.rating.value.steps[: design.step + 1])
            return game.rules.scene(so_far, light, editor.focus), marks
        if design.player_view:
            return game.rules.scene(board.puzzle, Light.OPENING), Marks()
        ghost = design.ghost
        marks = Marks(
            ghost=None if ghost is None else game.rules.scene(board.with_answer(ghost), Light.USUAL, editor.focus),
            idle=tuple(design.idle.value or ()) if design.tab == "assistant" else (),
            locked=tuple(sorted(editor.state.locked)),
            verdicts=self._verdicts(),
            unique_already=design.verdict is Verdict.UNIQUE,
        )
        return game.rules.scene(board, light, editor.focus), marks

    def _verdicts(self) -> dict[Cell, Verdict]:
        """What a click on each cell would give."""
        editor, found = self._design.editor, self._design.what_if.value
        if not found:
            return {}
        edits = {cell: (*cell, editor.glyph_for(cell, editor.tool)) for cell in cells(self._design.board.size)}
        return {cell: found[edit] for cell, edit in edits.items() if edit in found}

    def caption(self, scene: Scene, dials: list[Markup]) -> list[Markup]:
        name, palette = self._design.editor.game.supply, self._design.frame.palette
        supply = supply_row(name, scene.supplies, dials) if dials else supply_strip(name, scene.supplies, palette)
        return [supply, h("div.design-hint", self._hint())]

    def _hint(self) -> object:
        design, editor = self._design, self._design.editor
        game, tool = editor.game, editor.tool
        if editor.focus and (text := game.editing.port_text(design.board, editor.focus)) is not None:
            label = f"Clue at {editor.focus}"
            box = h(
                "input.input", name="text", value=text, autofocus=True, id=f"ps-clue-{editor.focus}".replace(" ", "-")
            )
            advice = h("span", "Such as g8, y10 or gray 4")
            submit = button("Set", None, kind="small", type="submit")
            return h("form.row", h("label.row", label, box), submit, advice, data_submit=self.type_clue)
        if design.step is not None or design.player_view:
            return (
                "This is what the player is given." if design.step is None else "Click the board to go back to editing."
            )
        if design.judges_cells and design.overlay:
            if (state := design.what_if.progress) and design.what_if.pending:
                return f"Trying every cell… {state.share or 0:.0%}"
            marks = {
                v: Picture(verdict_mark((0, 0), v, design.frame.palette), -0.13, -0.13, 0.26, 0.26) for v in _LEGEND
            }
            return "A click there would give", [h("span", image(marks[v], ""), words) for v, words in _LEGEND.items()]
        if tool is LOCK:
            return "Click or drag over cells that the assistant must leave alone."
        if not tool.glyphs:
            return f"Click a place on the edge, or drag the {tool.name} along it."
        again = {1: "", 2: "Click again to flip. "}.get(len(tool.glyphs), "Click again to turn. ")
        return f"Click or drag to paint. {again}Right click erases. {self._edge_hint()}"

    def _edge_hint(self) -> str:
        """From what stands at the edge: fixtures to drag, text to type, or clues to follow."""
        board, game = self._design.board, self._design.editor.game
        if fixtures := dict.fromkeys(tool.sprite for tool in game.editing.tools(board) if not tool.glyphs):
            return f"Drag a {' or '.join(fixtures)} along the edge."
        typed = game.editing.port_text(board, ports(board.size)[0]) is not None
        return "Click a clue to type it." if typed else "Click a clue to see its beam."

    def type_clue(self, form: dict[str, str]) -> None:
        """Then move on to the next port, so that a whole puzzle can be typed in one go."""
        design, editor = self._design, self._design.editor
        if port := editor.focus:
            editor.apply(editor.game.editing.typed(design.board, port, form["text"]))
            editor.focus = next(iter((order := ports(design.board.size))[order.index(port) + 1 :]), None)
        design.changed()
