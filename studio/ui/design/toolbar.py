"""The left of the design screen: tools, undo, the board's settings, and what to show."""

from markupsafe import Markup

from studio.core.game import Setting, Tool
from studio.core.recipe import WEEKDAYS
from studio.core.words import counted
from studio.ui.design.state import DesignState
from studio.ui.kit.controls import button, stepper, switch
from studio.ui.kit.html import act, h
from studio.ui.kit.pictures import sprite


class Toolbar:
    def __init__(self, design: DesignState) -> None:
        self._design = design

    def render(self) -> list[Markup]:
        design, editor = self._design, self._design.editor
        game, board = editor.game, design.board
        presets = map(self._preset, range(len(WEEKDAYS)))
        return [
            h("div.design-tools", map(self._tool, editor.tools), role="toolbar", aria_label="Tools"),
            h(
                "div.row",
                button("Undo", design.undo, icon="undo", kind="grow", key="mod+z z", disabled=not editor.can_undo),
                button(
                    "Redo",
                    design.redo,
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
            ),
            h(
                "section",
                h("h4", "Show"),
                switch("Player's view", design.player_view, design.show_player_view, title="Hide the answer"),
                game.assistant.what_if_glyphs and switch("What-if marks", design.overlay, design.show_overlay),
                bool(game.rules.hidden_beams(board)) and switch("All beams", design.all_beams, design.show_all_beams),
            ),
        ]

    def _tool(self, tool: Tool) -> Markup:
        return h(
            "button.design-tool",
            sprite(tool.sprite, self._design.frame.palette, tool.style),
            h("span", tool.label),
            h("small", tool.key.upper(), aria_hidden=True),
            type="button",
            title=f"{tool.label} ({tool.key.upper()})",
            aria_pressed=tool == self._design.editor.tool,
            data_key=tool.key,
            data_click=act(self.pick, tool.name),
        )

    def _preset(self, weekday: int) -> Markup:
        recipe, game = self._design.state.settings.week[weekday], self._design.editor.game
        pieces = counted(recipe.options[game.options[0].name], game.piece)
        return button(
            WEEKDAYS[weekday][:2],
            act(self.preset, weekday),
            kind="small",
            aria_label=f"{WEEKDAYS[weekday]} preset",
            title="{}: {}×{}, {}".format(WEEKDAYS[weekday], *recipe.size, pieces),
            aria_pressed=weekday == self._design.weekday,
        )

    def _misfit(self) -> Markup | None:
        design, weekday = self._design, self._design.weekday
        if weekday is None or not (misfits := design.state.settings.misfits(design.board, weekday)):
            return None
        return h("p.note.design-misfit", f"Not a {WEEKDAYS[weekday]} yet: {'; '.join(misfits)}")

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
        """The dials that count one kind of piece each, which stand under the board."""
        design = self._design
        return [
            h(
                "span.design-stock",
                sprite(setting.sprite, design.frame.palette),
                self._stepper(setting),
                title=setting.label,
            )
            for setting in design.editor.game.editing.settings(design.board)
            if setting.sprite
        ]

    def pick(self, tool: str) -> None:
        self._design.editor.pick(tool)
        self._design.changed()

    def preset(self, weekday: int) -> None:
        self._design.preset = weekday
        self._design.announce(self._design.editor.preset(self._design.state.settings.week[weekday]))

    def setting(self, name: str, value: int) -> None:
        self._design.announce(self._design.editor.setting(name, value))

    def nudge(self, name: str, by: int) -> None:
        """From the value now, since quick clicks arrive before the button is redrawn."""
        for setting in self._design.editor.game.editing.settings(self._design.board):
            if setting.name == name and setting.span and setting.span[0] <= setting.value + by <= setting.span[1]:
                self.setting(name, setting.value + by)
