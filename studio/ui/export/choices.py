"""The card where the designer chooses days, format and options."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from studio.files.dates import read_date
from studio.packs.formats import FORMATS
from studio.ui.export.plan import DayRange, Plan, quick_runs
from studio.ui.kit.controls import button, field, select, switch
from studio.ui.kit.html import act, h
from studio.workspace.state import State

_SWITCHES = {
    "answers": ("Include answers", "When off, the pack has no answers, par or hints."),
    "playtest": ("Playtest: every day, with drafts", "Opens every day at once, and marks the page as a playtest."),
    "supporter": ("Supporter: every past board", "When off, only the last seven days are open."),
    "release": ("Release: mark as published", "Published days cannot be changed or moved until they are withdrawn."),
}


class Choices:
    def __init__(self, plan: Plan, changed: Callable[[], None]) -> None:
        self._plan, self._changed = plan, changed

    def markup(self, state: State, run: DayRange) -> list[Markup]:
        return [self._days(state, run), self._formats(), self._options()]

    def _days(self, state: State, run: DayRange) -> Markup:
        ends = [
            field(label, h("input.input", type="date", value=date, data_change=act(self.move_end, end)))
            for label, end, date in zip(("From", "To"), DayRange._fields, run, strict=True)
        ]
        runs = quick_runs(state, self._plan.near)
        current = next((name for name, each in runs.items() if each == run), None)
        quick = [
            button(name, act(self.choose, name), kind="small", aria_pressed=name == current, title=f"{a} to {b}")
            for name, (a, b) in runs.items()
        ]
        return h("section", h("div.export-ends", ends), h("div.export-quick", quick))

    def _formats(self) -> Markup:
        choices = [
            h(
                "button.button.export-format",
                h("b", kind.name),
                h("span.note", kind.use),
                type="button",
                aria_label=kind.name,
                aria_pressed=extension == self._plan.extension,
                data_click=act(self.set_format, extension),
            )
            for extension, kind in FORMATS.items()
        ]
        return h("section", h("h4", "Format"), h("div.export-formats", choices), role="group", aria_label="Format")

    def _options(self) -> Markup:
        options, shown = self._plan.options, self._plan.offered
        switches = [
            switch(label, getattr(options, name), act(self.set_option, name), title=help, id=f"ps-export-{name}")
            for name, (label, help) in _SWITCHES.items()
            if name in shown
        ]
        papers = select("Paper", {"a4": "A4", "letter": "Letter"}, options.paper, act(self.set_option, "paper"))
        return h("section.export-options", switches, "paper" in shown and h("label.row.spread", "Paper", papers))

    def move_end(self, end: str, text: str) -> None:
        if text:  # it is empty while a date is half typed
            self._plan.move_end(self._plan.workspace.state(), end, read_date(text, "The date"))
            self._changed()

    def choose(self, name: str) -> None:
        self._plan.chosen = quick_runs(self._plan.workspace.state(), self._plan.near).get(name)
        self._changed()

    def set_format(self, extension: str) -> None:
        self._plan.extension = extension
        self._changed()

    def set_option(self, name: str, value: Any) -> None:
        self._plan.wanted = replace(self._plan.wanted, **{name: value})
        self._changed()
