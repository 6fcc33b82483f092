"""The left of the editor: tools, undo, the board's settings, and what to show."""

from markupsafe import Markup

from studio.core.game import Setting, Tool
from studio.core.recipe import WEEKDAYS
from studio.core.words import counted, listed
from studio.ui.editor.state import EditorState
from studio.ui.kit.controls import button, select, stepper, switch
from studio.ui.kit.html import act, h
from studio.ui.kit.pictures import sprite


class Toolbar:
    def __init__(self, state: EditorState) -> None:
        self._state = state

    def render(self) -> list[Markup]:
        state, editor = self._state, self._state.editor
        game, board = editor.game, state.board
        presets = map(self._preset, range(len(WEEKDAYS)))
        return [
            h("div.design-tools", map(self._tool, editor.tools), role="toolbar", aria_label="Tools"),
            h(
                "div.row.design-history",
                button("Undo", state.undo, icon="undo", kind="grow", key="mod+z z", disabled=not editor.can_undo),
                button(
                    "Redo",
                    state.redo,
                    icon="redo",
                    kind="grow",
                    key="mod+y mod+shift+z y",
                    disabled=not editor.can_redo,
                ),
            ),
            h("section", h("h4", "Weekday preset"), h("div.design-presets", presets), self._misfit()),
            h(
                "section",
                h("h4", "Board"),
                [self._setting(setting) for setting in game.editing.settings(board) if not setting.sprite],
                bool(game.generator.symmetric_glyphs) and self._symmetry(),
            ),
            h(
                "section",
                h("h4", "Show"),
                switch("Player's view", state.player_view, state.show_player_view, title="Hide the answer"),
                game.assistant.clue_glyphs and switch("What-if marks", state.overlay, state.show_overlay),
                bool(game.rules.hidden_beams(board)) and switch("All beams", state.all_beams, state.show_all_beams),
            ),
        ]

    def _tool(self, tool: Tool) -> Markup:
        return h(
            "button.design-tool",
            sprite(tool.sprite, self._state.frame.palette, tool.style),
            h("span", tool.label),
            h("small", tool.key.upper(), aria_hidden=True),
            type="button",
            title=f"{tool.label} ({tool.key.upper()})",
            aria_pressed=tool == self._state.editor.tool,
            data_key=tool.key,
            data_tool=tool.name,
            data_click=act(self.pick, tool.name),
        )

    def _preset(self, weekday: int) -> Markup:
        recipe, game = self._state.week[weekday], self._state.editor.game
        pieces = counted(recipe.options[game.options[0].name], game.piece)
        return button(
            WEEKDAYS[weekday][:2],
            act(self.preset, weekday),
            kind="small",
            aria_label=f"{WEEKDAYS[weekday]} preset",
            title="{}: {}×{}, {}".format(WEEKDAYS[weekday], *recipe.size, pieces),
            aria_pressed=weekday == self._state.weekday,
        )

    def _symmetry(self) -> list[object]:
        editor = self._state.editor
        choices = {"": "None"} | {name: name.capitalize() for name in editor.patterns}
        why = "Each stroke is mirrored, and so are the boards that complete a sketch"
        control = select("Symmetry", choices, editor.pattern or "", self.choose_pattern, title=why)
        also = editor.pattern and listed(f"{tool.label}s" for tool in editor.optionally_symmetric)
        return [
            h("label.row.spread", "Symmetry", control),
            also and switch(f"{also} too", editor.whole_picture, self.mirror_whole_picture),
        ]

    def _misfit(self) -> Markup | None:
        state, weekday = self._state, self._state.weekday
        if weekday is None or not (misfits := state.misfits(state.board)):
            return None
        text = f"Not a {WEEKDAYS[weekday]} yet: {'; '.join(misfits)}"
        return h("p.note.design-misfit", text, title=text)

    def _setting(self, setting: Setting) -> Markup:
        if not setting.span:
            return switch(setting.label, bool(setting.value), act(self.setting, setting.name), title=setting.help)
        return h("div.row.spread", h("span", setting.label), self._stepper(setting), title=setting.help)

    def _stepper(self, setting: Setting) -> Markup:
        low, high = setting.span or (0, 1)
        less = act(self.nudge, setting.name, -1) if setting.value > low else None
        return stepper(
            setting.label, setting.value, less, act(self.nudge, setting.name, 1) if setting.value < high else None
        )

    def stock(self) -> list[Markup]:
        """Return the dials under the board, which each count one kind of piece."""
        state = self._state
        return [
            h(
                "span.design-stock",
                sprite(setting.sprite, state.frame.palette),
                self._stepper(setting),
                title=setting.label,
            )
            for setting in state.editor.game.editing.settings(state.board)
            if setting.sprite
        ]

    def pick(self, tool: str) -> None:
        self._state.editor.pick(tool)
        self._state.changed()

    def choose_pattern(self, name: str) -> None:
        self._state.editor.pattern = name or None
        self._state.changed()

    def mirror_whole_picture(self, on: bool) -> None:
        self._state.editor.whole_picture = on
        self._state.changed()

    def preset(self, weekday: int) -> None:
        """Give the board a weekday's size and settings. An untouched board becomes that weekday's blank."""
        state, editor, week = self._state, self._state.editor, self._state.week
        editor.weekday = weekday
        if state.board in map(editor.game.editing.blank, week) and not any(editor.locks):
            editor.apply(editor.game.editing.blank(week[weekday]))
            return state.changed()
        state.announce(editor.preset(week[weekday]))

    def setting(self, name: str, value: int) -> None:
        self._state.announce(self._state.editor.setting(name, value))

    def nudge(self, name: str, by: int) -> None:
        """Step a setting from its present value, since quick clicks arrive before the button is redrawn."""
        for setting in self._state.editor.game.editing.settings(self._state.board):
            if setting.name == name and setting.span and setting.span[0] <= setting.value + by <= setting.span[1]:
                self.setting(name, setting.value + by)
