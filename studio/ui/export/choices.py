"""Where the designer chooses a format and its options."""

from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from studio.packs.pack import PAPERS
from studio.ui.export.plan import ExportPlan
from studio.ui.kit.controls import button, select, switch
from studio.ui.kit.html import act, h

_SWITCHES = {
    "answers": ("Include answers", "When off, the pack has no answers, par or hints."),
    "hints": ("Include hints", "A PDF prints two for each puzzle, before the answers."),
    "cover": ("Include the cover", "When off, the PDF is the interior, for a printer who wants the cover separately."),
    "playtest": ("Playtest: all open, with drafts", "Opens every puzzle at once, and marks the page as a playtest."),
    "supporter": ("Supporter: every past board", "When off, the page holds only the last seven days."),
    "release": ("Release: publish the days now", "When off, each day can still change until its date comes."),
    "preview": ("Preview: not for players", "A preview is not noted as having gone out, so it fixes nothing."),
}


class FormatChooser:
    def __init__(self, plan: ExportPlan, changed: Callable[[], None]) -> None:
        self._plan, self._changed = plan, changed

    def markup(self) -> list[Markup]:
        return [self._formats(), self._options()]

    def _formats(self) -> Markup:
        choices = [
            button(kind.name, act(self.set_format, name), aria_pressed=name == self._plan.extension, title=kind.use)
            for name, kind in self._plan.formats.items()
        ]
        use = h("p.note", self._plan.format.use)
        if (chosen := self._plan.template_name) and len(names := self._plan.templates) > 1:
            use = select("Template", {name: path.name for name, path in names.items()}, chosen, self.set_template)
        return h("section", h("h4", "Format"), h("div.export-formats", choices), use, role="group", aria_label="Format")

    def _options(self) -> Markup:
        options, shown = self._plan.options, self._plan.offered
        switches = [
            switch(label, getattr(options, name), act(self.set_option, name), title=help, id=f"ps-export-{name}")
            for name, (label, help) in _SWITCHES.items()
            if name in shown
        ]
        papers = select(
            "Paper", {name: paper.label for name, paper in PAPERS.items()}, options.paper, act(self.set_option, "paper")
        )
        return h("section.export-options", switches, "paper" in shown and h("label.row.spread", "Paper", papers))

    def set_format(self, extension: str) -> None:
        self._plan.choose_format(extension)
        self._changed()

    def set_template(self, name: str) -> None:
        self._plan.template = name
        self._changed()

    def set_option(self, name: str, value: Any) -> None:
        self._plan.choose_option(name, value)
        self._changed()
