"""The left of the design screen: tools, undo, the board's settings, and what to show."""

from markupsafe import Markup

from studio.core.game import Dial, Tool
from studio.core.recipe import WEEKDAYS
from studio.core.words import counted
from studio.ui.design.bench import Bench
from studio.ui.kit.controls import button, stepper, switch
from studio.ui.kit.html import act, h
from studio.ui.kit.pictures import sprite


class Rail:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench

    def render(self) -> list[Markup]:
        bench, editor = self._bench, self._bench.editor
        game, board = editor.game, bench.board
        presets = map(self._preset, range(len(WEEKDAYS)))
        return [
            h("div.design-tools", map(self._tool, editor.tools), role="toolbar", aria_label="Tools"),
            h(
                "div.row",
                button("Undo", act(bench.undo), icon="undo", kind="grow", key="mod+z z", disabled=not editor.can_undo),
                button(
                    "Redo",
                    act(bench.redo),
                    icon="redo",
                    kind="grow",
                    key="mod+y mod+shift+z y",
                    disabled=not editor.can_redo,
                ),
            ),
            h("section", h("h4", "Weekday preset"), h("div.design-presets", presets), self._misfit()),
            h("section", h("h4", "Board"), [self._dial(dial) for dial in game.dials(board) if not dial.sprite]),
            h(
                "section",
                h("h4", "Show"),
                switch("Player's view", bench.player_view, act(bench.set, "player_view"), title="Hide the answer"),
                game.what_if_glyphs and switch("What-if marks", bench.overlay, act(bench.set, "overlay")),
                game.hides_beams and switch("All beams", bench.all_beams, act(bench.set, "all_beams")),
            ),
        ]

    def _tool(self, tool: Tool) -> Markup:
        return h(
            "button.design-tool",
            sprite(tool.sprite, self._bench.frame.palette, tool.style),
            h("span", tool.label),
            h("small", tool.key.upper(), aria_hidden=True),
            type="button",
            title=f"{tool.label} ({tool.key.upper()})",
            aria_pressed=tool == self._bench.editor.tool,
            data_key=tool.key,
            data_click=act(self.pick, tool.name),
        )

    def _preset(self, weekday: int) -> Markup:
        recipe, game = self._bench.state.settings.week[weekday], self._bench.editor.game
        pieces = counted(recipe.options[game.options[0].name], game.piece)
        return button(
            WEEKDAYS[weekday][:2],
            act(self.preset, weekday),
            kind="small",
            aria_label=f"{WEEKDAYS[weekday]} preset",
            title="{}: {}×{}, {}".format(WEEKDAYS[weekday], *recipe.size, pieces),
            aria_pressed=weekday == self._bench.weekday,
        )

    def _misfit(self) -> Markup | None:
        bench, weekday = self._bench, self._bench.weekday
        if weekday is None or not (misfits := bench.state.settings.misfits(bench.board, weekday)):
            return None
        return h("p.note.design-misfit", f"Not a {WEEKDAYS[weekday]} yet: {'; '.join(misfits)}")

    def _dial(self, dial: Dial) -> Markup:
        if not dial.span:
            return switch(dial.label, bool(dial.value), act(self.dial, dial.name), title=dial.help)
        return h("div.row.spread", h("span", dial.label), self._stepper(dial), title=dial.help)

    def _stepper(self, dial: Dial) -> Markup:
        low, high = dial.span or (0, 1)
        less = act(self.nudge, dial.name, -1) if dial.value > low else None
        return stepper(dial.label, dial.value, less, act(self.nudge, dial.name, 1) if dial.value < high else None)

    def stock(self) -> list[Markup]:
        """The dials that count one kind of piece each, which stand under the board."""
        bench = self._bench
        return [
            h("span.design-stock", sprite(dial.sprite, bench.frame.palette), self._stepper(dial), title=dial.label)
            for dial in bench.editor.game.dials(bench.board)
            if dial.sprite
        ]

    def pick(self, tool: str) -> None:
        self._bench.editor.pick(tool)
        self._bench.changed()

    def preset(self, weekday: int) -> None:
        self._bench.preset = weekday
        self._bench.announce(self._bench.editor.preset(self._bench.state.settings.week[weekday]))

    def dial(self, name: str, value: int) -> None:
        self._bench.announce(self._bench.editor.dial(name, value))

    def nudge(self, name: str, by: int) -> None:
        """From the value now, since quick clicks arrive before the button is redrawn."""
        for dial in self._bench.editor.game.dials(self._bench.board):
            if dial.name == name and dial.span and dial.span[0] <= dial.value + by <= dial.span[1]:
                self.dial(name, dial.value + by)
