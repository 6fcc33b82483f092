"""The findings beside the chart, and their one-click swaps."""

import datetime as dt
from collections.abc import Callable
from dataclasses import replace

from markupsafe import Markup

from studio.core.errors import Refused
from studio.core.recipe import WEEKDAYS, Band
from studio.core.words import counted, day_name
from studio.ui.analysis.state import Analysis, AnalysisState
from studio.ui.kit.controls import button, chip, empty, remark
from studio.ui.kit.html import act, h
from studio.ui.screen import AppContext, Navigation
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
        self._swaps: list[dict[str, dt.date | None]] = []  # where each swap put its two boards

    def markup(self, analysis: Analysis) -> list[Markup]:
        found = analysis.findings
        head = h(
            "div.row",
            h("h3", "Findings"),
            h("span.grow", chip(f"{len(found):,}") if found else None),
            button("Undo the swap", self.undo, icon="undo", kind="small quiet") if self._swaps else None,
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
        return [self._item(finding, analysis) for finding in analysis.dips]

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
                file and button("Open", act(self.open, file), kind="small quiet", title="Open it in the editor"),
                file
                and not partner
                and button(
                    "Show the day",
                    act(self.show_day, analysis.rated.state.named[file].date or date),
                    kind="small quiet",
                ),
                file
                and partner
                and button("Swap", act(self.swap, file, partner), icon="swap", kind="small primary", title=fix),
            ),
            h("p", text),
            h("p.note", fix),
        )

    def show_more(self) -> None:
        self._shown += _AT_A_TIME
        self._changed()

    def open(self, name: str) -> None:
        self._context.go("design", Navigation(name=name))

    def show_day(self, date: dt.date) -> None:
        self._context.go("calendar", Navigation(date=date))

    def set_band(self, weekday: int, band: Band, undoing: bool = False) -> None:
        workspace = self._context.workspace
        week = list(workspace.settings.week)
        before, week[weekday] = week[weekday].band, replace(week[weekday], band=band)
        workspace.configure(week=week)
        text = f"{WEEKDAYS[weekday]}’s band is {band.low:g} to {band.high:g}{' again' * undoing}."
        self._context.frame.say(text, offer=None if undoing else ("Undo", act(self.set_band, weekday, before, True)))
        self._changed()

    def swap(self, one: str, other: str) -> None:
        analysis = self._state.analysis
        current = analysis and analysis.rated.state is self._context.workspace.state()
        if not (analysis and current and any(finding.names == (one, other) for finding in analysis.findings)):
            self._changed()
            raise Refused("The calendar has just changed, so nothing was swapped. Look at the findings again.")
        moved = self._context.workspace.swap(one, other)
        self._swaps.append({entry.name: entry.date for entry in moved})
        places = " and ".join(day_name(entry.date) if entry.date else "an unscheduled board" for entry in moved[::-1])
        self._context.frame.say(f"Swapped {places}.", offer=("Undo", self.undo))
        self._changed()

    def undo(self) -> None:
        """By swapping back, which keeps any decision that was made on the boards meanwhile."""
        if not self._swaps:
            return
        placed, workspace = self._swaps.pop(), self._context.workspace
        try:
            if any(workspace.entry(name).date != date for name, date in placed.items()):
                raise Refused("One of those boards has been moved since, so the swap stays.")
            workspace.swap(*placed)
            self._context.frame.say("The boards are back where they were.")
        finally:
            self._changed()
