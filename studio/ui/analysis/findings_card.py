"""The findings beside the chart, and their one-click swaps."""

import datetime as dt
from collections.abc import Callable

from markupsafe import Markup

from studio.core.errors import Refused
from studio.core.recipe import Band
from studio.core.words import counted
from studio.ui.analysis.state import Analysis, AnalysisState
from studio.ui.kit.controls import button, chip, empty, remark
from studio.ui.kit.html import act, h
from studio.ui.screen import AppContext, Navigation
from studio.ui.undoing import announce, undo_button
from studio.workspace.planning.history import UndoEntry
from studio.workspace.problems import Problem

_AT_A_TIME = 25
_ICONS = {
    "drift": "chart",
    "trick": "hint",
    "dip": "down",
    "spike": "up",
    "band": "warning",
    "sameness": "copy",
    "guess": "help",
    "observed": "play",
}


class FindingsCard:
    def __init__(self, context: AppContext, state: AnalysisState, changed: Callable[[], object]) -> None:
        self._context, self._state, self._changed = context, state, changed
        self._shown = _AT_A_TIME
        self._done: list[UndoEntry] = []  # Undo is offered while the calendar's latest change is one of these

    def markup(self, analysis: Analysis) -> list[Markup]:
        found = analysis.findings
        head = h(
            "div.row",
            h("h3", "Findings"),
            h("span.grow", chip(f"{len(found):,}") if found else None),
            self._context.planner.history.last in self._done and undo_button(self._context, self._changed),
        )
        scheduled = analysis.table.dropna(subset="date")
        if not (found or scheduled["score"].count()):
            return [head, empty("Nothing to judge yet", "Findings are about boards that have a date and a score.")]
        if faulty := scheduled["fault"].count():
            head += remark("warn", f"Left out: {counted(faulty, 'scheduled board')} with no score. The table says why.")
        if not found:
            nothing = "No dips, spikes, drift, guesses or sameness, and no score outside its band."
            return [head, empty("The curve is sound", nothing)]
        rest = len(found) - self._shown
        more = button(f"Show more ({rest:,} left)", self.show_more, kind="small") if rest > 0 else None
        return [head, h("div.stack.scroll", [self._item(each, analysis) for each in found[: self._shown]], more)]

    def of_players(self, analysis: Analysis) -> list[Markup]:
        return [self._item(finding, analysis) for finding in analysis.of_players]

    def _item(self, finding: Problem, analysis: Analysis) -> Markup:
        dip = analysis.dips.get(finding)
        kind, text, (date, *_), names, fix, _ = finding
        file, partner = (*names, None, None)[:2]
        return h(
            "article.analysis-finding",
            h(
                "div.row",
                h("span.grow", chip(kind.label, "bad" if kind == "dip" else "warn", _ICONS[kind])),
                dip
                and dip.band
                and button("Raise the band", act(self.set_band, dip.weekday, dip.band), kind="small primary"),
                file
                and button("Open", act(self._context.edit, file), kind="small quiet", title="Open it in the editor"),
                file
                and not partner
                and button(
                    "Show the day",
                    act(self.show_day, analysis.rated.state.named[file].date or date),
                    kind="small quiet",
                ),
                file
                and partner
                and not self._state.work.pending
                and button("Swap", act(self.swap, file, partner), icon="swap", kind="small primary", title=fix),
            ),
            h("p", text),
            h("p.note", fix),
        )

    def show_more(self) -> None:
        self._shown += _AT_A_TIME
        self._changed()

    def show_day(self, date: dt.date) -> None:
        self._context.go("calendar", Navigation(date=date))

    def set_band(self, weekday: int, band: Band) -> None:
        self._announce(self._context.planner.set_band(weekday, band))

    def swap(self, one: str, other: str) -> None:
        analysis = self._state.analysis
        current = analysis and analysis.rated.state is self._context.workspace.state()
        if not (analysis and current and any(finding.names == (one, other) for finding in analysis.findings)):
            self._changed()
            raise Refused("The calendar has just changed, so nothing was swapped. Look at the findings again.")
        if done := self._context.planner.place(other, analysis.rated.state.named[one].date):
            self._announce(done)

    def _announce(self, done: UndoEntry) -> None:
        self._done.append(done)
        announce(self._context, done, self._changed)
