"""The middle of the editor: the board with its marks, and the line under it."""

from dataclasses import replace

from markupsafe import Markup

from studio.core.board import EMPTY
from studio.core.errors import BoardError, Refused
from studio.core.geometry import Port, ports
from studio.core.scene import Light, Scene
from studio.core.verdict import Verdict
from studio.drawing.marks import Marks
from studio.drawing.outlooks import closest
from studio.ui.editor.deduced import with_deduced
from studio.ui.editor.legend import legend
from studio.ui.editor.model import LOCK
from studio.ui.editor.state import EditorState
from studio.ui.kit.board_view import Touch
from studio.ui.kit.controls import button
from studio.ui.kit.html import h
from studio.ui.kit.steps import step_picture
from studio.ui.kit.supply import supply_row, supply_strip

_POINTING = "Point at a clue to see what it rules out."


class BoardPane:
    def __init__(self, state: EditorState) -> None:
        self._state = state
        # What was typed at each port that is not a clue, and the clues that the board had after the last entry.
        self._mistyped: dict[Port, str] = {}
        self._clues_typed: dict[Port, str | None] = {}

    def touch(self, touch: Touch) -> None:
        state, editor = self._state, self._state.editor
        state.resting_on = None
        if touch.phase == "drag":
            editor.drag(touch.square)
        elif touch.phase == "release":
            editor.release()
        elif state.step is not None:
            state.step = None  # the canvas shows a step, so a click on it cannot mean an edit
        else:
            laid = state.board.answer
            editor.press(touch.square, touch.erase)
            state.player_view &= state.board.answer == laid

    def picture(self) -> tuple[Scene, Marks]:
        state, editor = self._state, self._state.editor
        game, board, light = editor.game, state.board, Light.ALL if state.all_beams else Light.USUAL
        if state.step is not None and state.step < len(state.steps):
            *before, step = state.steps[: state.step + 1]
            step = step if state.other is None else step.others[state.other]
            return step_picture(board, [*before, step], state.case, light, editor.focus)
        if state.player_view:
            return game.rules.scene(board.puzzle, Light.OPENING), Marks()
        return game.rules.scene(board, light, editor.focus), self._marks()

    def _marks(self) -> Marks:
        """Return what to draw over the board.

        A clue that is pointed at is shown alone, so its route can be followed.
        """
        state, editor = self._state, self._state.editor
        rules, (board, locked, locked_fixtures) = editor.game.rules, editor.snapshot
        marks = Marks(
            idle=state.idle_clues if state.tab in ("assistant", "reasoning") else (),
            lit=state.pointed,
            locked=tuple(sorted(locked)),
            locked_ports=tuple(port for name, port in board.fixtures.items() if name in locked_fixtures),
            pattern=editor.pattern,
        )
        if (clue := state.resting_on) and state.purpose.value and (rival := state.purpose.value.rival):
            # The clue is put back for the comparison, or it would be marked as a piece to take away.
            compared = rival.painted(clue, board[clue]) if rival[clue] == EMPTY else rival
            return replace(marks, ghost=replace(rules.scene(compared), rays=rules.scene(rival).rays), lit=(clue,))
        if state.ghost is not None:
            marks = replace(marks, ghost=rules.scene(board.with_answer(state.ghost), Light.USUAL, editor.focus))
        if state.facts.value:
            marks = with_deduced(marks, board, state.facts.value)
        outlooks = state.outlooks
        # On a unique board most clicks keep it so, and none needs to stand out.
        best = () if state.verdict is Verdict.UNIQUE else tuple(closest(outlooks, state.keeps_route))
        return replace(marks, outlooks=outlooks, closest=best)

    def caption(self, scene: Scene, marks: Marks, dials: list[Markup]) -> list[Markup]:
        name, palette = self._state.editor.game.supply, self._state.frame.palette
        supply = supply_row(name, scene.supplies, dials) if dials else supply_strip(name, scene.supplies, palette)
        return [supply, h("div.design-hint", self._purpose() or self._legend(scene, marks) or self._hint())]

    def _purpose(self) -> Markup | None:
        purpose = self._state.purpose
        text = purpose.value.text if purpose.value else purpose.error and str(purpose.error)
        return h("p.design-purpose", text, role="status") if text else None

    def _legend(self, scene: Scene, marks: Marks) -> list[Markup] | None:
        state = self._state
        if state.step is not None or state.player_view or self._is_typing():
            return None
        if (counting := state.what_if.progress) and state.what_if.pending and counting.share:
            return [h("span", f"{counting.text}… {counting.share:.0%}")]
        entries = legend(scene, marks, state.frame.palette, bool(state.facts.value))
        advice = "Point at a clue or a tick for more." if marks.outlooks else _POINTING
        return [*entries, h("span", advice)] if entries and state.pointable else entries

    def _is_typing(self) -> bool:
        board = self._state.board
        return self._state.editor.game.editing.port_text(board, ports(board.size)[0]) is not None

    def _hint(self) -> object:
        state, editor = self._state, self._state.editor
        tool = editor.tool
        if state.step is not None:
            return "Click the board to go back to editing."
        if state.player_view:
            return "This is what the player is given."
        if self._is_typing():
            return self._entry_line()
        if tool is LOCK:
            ports = ", and ports" if state.board.fixtures else ""
            return f"Click or drag over what must stay: cells, empty ones too{ports}."
        if not tool.glyphs:
            return f"Click a place on the edge, or drag the {tool.name} along it."
        again = {1: "", 2: "Click again to flip. "}.get(len(tool.glyphs), "Click again to turn. ")
        pointing = f" {_POINTING}" if state.pointable else ""
        return f"Click or drag to paint. {again}Right click erases. {self._edge_hint()}{pointing}"

    def _edge_hint(self) -> str:
        """Return a hint on what can be done at the board's edge."""
        board, game = self._state.board, self._state.editor.game
        if fixtures := dict.fromkeys(tool.sprite for tool in game.editing.tools(board) if not tool.glyphs):
            return f"Drag a {' or '.join(fixtures)} along the edge."
        return "Click a clue to see its beam."

    def _entry_line(self) -> Markup:
        """Return the field for typing clues. It is always the same one, so keys typed ahead of the kernel are kept."""
        editor = self._state.editor
        advice: object
        if port := editor.focus:
            label, now = f"Clue at {port}", editor.game.editing.port_text(editor.board, port)
            advice = "As g8, y10 or gray 4"
        else:
            label, now, advice = "Clue", "", "Click a clue, or start typing here."
        if mistyped := self._slips():
            first, more = next(iter(mistyped)), f", with {len(mistyped) - 1} more" if len(mistyped) > 1 else ""
            slip = f"“{mistyped[first]:.12}” at {first} is not a clue{more}"
            advice = h("span.design-slip", slip, role="alert")
        box = h("input.input", name="text", placeholder=now, autocomplete="off")
        done = port and button("Done", self.stop_typing, kind="small", key="escape")
        return h("form.row", h("label.row", label, box), advice, done, data_submit=self.type_clue, data_entry=True)

    def _clues(self) -> dict[Port, str | None]:
        board = self._state.board
        return {port: self._state.editor.game.editing.port_text(board, port) for port in ports(board.size)}

    def _slips(self) -> dict[Port, str]:
        """Return what is still mistyped. It is forgotten once the clues change in another way, as on a new board."""
        if self._clues() != self._clues_typed:
            self._mistyped = {}
        return self._mistyped

    def type_clue(self, form: dict[str, str]) -> None:
        """Enter a clue and move on to the next port, so that a whole puzzle can be typed in one go.

        A typist runs ahead of the screen, so a slip uses up its port like any clue. It stays on show until it is
        mended, and after the last port the entry goes back to it.
        """
        state, editor = self._state, self._state.editor
        order, text, slips = ports(state.board.size), form["text"].strip(), self._slips()
        port = editor.focus or next((at for at, clue in self._clues().items() if not clue), None)
        if text and not port:
            raise Refused("Every clue is typed. Click the one to change.")
        mending = port in slips
        if text and port:
            try:
                editor.apply(editor.game.editing.typed(state.board, port, text))
                slips.pop(port, None)
            except BoardError:
                slips[port] = text
        self._clues_typed = self._clues()
        later = order[order.index(port) + 1 :] if port else []
        if mending:  # the clues after a slip are typed already, so the entry passes over them
            later = [at for at in later if at in slips or not self._clues_typed[at]]
        editor.focus = next(iter((*later, *slips)), None)
        state.changed()

    def stop_typing(self) -> None:
        self._state.editor.focus = None
        self._state.changed()
