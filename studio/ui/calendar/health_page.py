"""The health report, with a way to each problem."""

from markupsafe import Markup

from studio.core.words import counted, listed
from studio.ui.calendar.day_dialog import DayDialog
from studio.ui.calendar.generating import GeneratorDialogs
from studio.ui.calendar.state import CalendarState, Page
from studio.ui.cards import problem_flag
from studio.ui.kit.controls import button, empty
from studio.ui.kit.html import act, h
from studio.ui.kit.paging import paged
from studio.ui.rebuilding import rebuild_button
from studio.ui.screen import Navigation
from studio.workspace.problems import Kind, Problem

_PAGE = 50


class HealthPage(Page):
    def __init__(self, calendar: CalendarState, generating: GeneratorDialogs, dialog: DayDialog) -> None:
        super().__init__(calendar)
        self._generating, self._dialog, self._page = generating, dialog, 0

    def markup(self) -> Markup:
        report = self.calendar.scores.report
        if not report or (not report.problems and self.calendar.scores.progress):
            return empty("Checking the calendar…", "The report appears here in a moment.")
        if not report.problems:
            advice = "There are no gaps, repeats, lapsed approvals or days out of order. "
            return empty("Nothing is wrong", advice + "Fill and review the coming weeks to stay ahead.")
        faults = sum(problem.fault for problem in report.problems)
        shown, pager = paged(report.problems, self._page, _PAGE, lambda page: act(self.turn, page))
        rows = [
            h("tr", h("td", problem_flag(each)), h("td", each.text), h("td", h("div.actions", self._ways_out(each))))
            for each in shown
        ]
        counts = {"fault": faults, "warning": len(report.problems) - faults}
        return h(
            "section.card.stack.calendar-health",
            h(
                "div.row",
                h("h3", listed(counted(count, kind) for kind, count in counts.items() if count)),
                h("p.muted.grow", "Faults come first: each must be put right. A warning stops nothing."),
                pager,
            ),
            h("div.scroll", h("table.table", h("tbody", rows))),
        )

    def _ways_out(self, problem: Problem) -> list[Markup | None]:
        calendar, dates = self.calendar, problem.dates
        entry = calendar.state.named.get(problem.names[0]) if problem.names else None
        ways = []
        can_generate = self.workspace.game.can_generate
        if problem.kind is Kind.GAP and can_generate:
            ways.append(("Fill it", act(self._generating.fill_dates, dates[0], dates[-1])))
        elif problem.kind is Kind.LAPSED:
            ways.append(("Review", act(calendar.review, problem.names[0])))
        elif problem.kind is Kind.PUBLISHED and dates and dates[0] not in calendar.state.renumbered:
            ways.append(("Withdraw…", act(calendar.withdrawal.offer, min(dates), max(dates))))
        elif problem.kind in (Kind.PUBLISHED, Kind.NUMBERING):
            ways.append(("Numbering", act(calendar.turn_to, "Weekday table")))
        elif problem.kind in (Kind.EXPORTED, Kind.COLLECTED):
            ways.append(("Go to Export", act(calendar.context.go, "export", Navigation(date=dates[0]))))
        elif problem.kind in (Kind.ORDER, Kind.ROUTE, Kind.REPEAT) and can_generate:
            ways.append(("Reroll…", act(self._generating.reroll, max(dates))))
        elif entry and entry.board:
            if problem.kind is Kind.MISFIT and entry.date and can_generate:
                ways.append(("Reroll…", act(self._generating.reroll, entry.date)))
            ways.append(("Open in the editor", act(calendar.context.edit, entry.name)))
        elif entry:
            ways.append(("More…", act(self._dialog.open_board, entry.name)))
        if dates:
            ways.append(("Show the day", act(calendar.show_day, dates[0] if problem.kind is Kind.GAP else max(dates))))
        rebuild = rebuild_button(calendar.context, problem, calendar.refresh)
        return [rebuild, *(button(label, action, kind="small") for label, action in ways)]

    def turn(self, page: int) -> None:
        self._page = page
        self.calendar.draw()
