"""The Approve tab: give the board a date, see the checks, and approve it."""

import datetime as dt

from markupsafe import Markup

from studio.core.verdict import Verdict
from studio.files.dates import read_date
from studio.ui.design.bench import Bench
from studio.ui.design.files import Files
from studio.ui.kit.controls import button, remark
from studio.ui.kit.html import act, h
from studio.ui.screen import Visit
from studio.ui.standing import checklist, day_name
from studio.workspace.approval import Check
from studio.workspace.entry import Entry, Status
from studio.workspace.record import Publication

_NO_WEEKDAY = "It fits no weekday, so on a date it will need an exception. A weekday preset makes it fit."


class Approving:
    def __init__(self, bench: Bench, files: Files) -> None:
        self._bench, self._files = bench, files

    def render(self) -> list[object]:
        bench, document, entry = self._bench, self._bench.document, self._bench.document.entry
        checks = bench.checks.value or []
        lines = checklist(checks) or [h("p.muted", str(bench.checks.error or "The checks appear once it is proved."))]
        if entry and entry.reason:
            lines.insert(0, remark("warn", "Rejected: " if entry.status is Status.REJECTED else "", entry.reason))
        if not document.date and not bench.state.settings.weekdays_of(bench.board):
            lines.insert(0, remark("warn", _NO_WEEKDAY))
        if entry and entry.publication:
            controls = [self._published(entry.publication), self._onward()]
        else:
            settled = entry and entry.approved and not document.would_lapse
            controls = [self._date(), self._onward() if settled else self._decision(checks)]
        return [h("div.stack", controls, data_fields=True), h("div.design-checks", lines)]

    def _published(self, day: Publication) -> Markup:
        withdraw = button("Withdraw…", act(self._files.withdrawal.offer, str(day.date)), kind="small")
        return h(
            "div.row.spread", remark("info", f"Published on {day_name(day.date)}, number {day.number:,}."), withdraw
        )

    def _date(self) -> Markup:
        document = self._bench.document
        date = document.date
        fitting = None if date else document.fitting_date(dt.date.today())
        return h(
            "form.row",
            h("input.input", type="date", name="date", value=date or "", aria_label="Date", required=True),
            button("Move" if date else "Schedule", None, type="submit"),
            fitting
            and button(
                f"Next free: {day_name(fitting, year=False)}", act(self.schedule, str(fitting)), icon="calendar"
            ),
            date and button("Unschedule", act(self.schedule, ""), kind="quiet"),
            data_submit=act(self._schedule_form),
        )

    def _decision(self, checks: list[Check]) -> Markup:
        blocking = {check.name for check in checks if check.blocking and not check.passed}
        ready = bool(checks) and self._bench.verdict is Verdict.UNIQUE and blocking <= {"weekday"}
        excuse = "weekday" in blocking and h(
            "input.input.grow",
            name="exception",
            required=True,
            aria_label="Exception",
            placeholder="Why it is an exception",
        )
        approve = button("Approve", None, icon="check", kind="primary", type="submit", disabled=not ready)
        return h("form.row", approve, excuse, data_submit=act(self.approve))

    def _onward(self) -> Markup:
        places = (
            ("calendar", "Calendar", "calendar"),
            ("analysis", "The week's curve", "chart"),
            ("export", "Export it", "download"),
        )
        return h("div.row", [button(label, act(self.visit, screen), icon=mark) for screen, label, mark in places])

    def visit(self, screen: str) -> None:
        self._bench.desk.go(screen, Visit(date=self._bench.document.date))

    def _schedule_form(self, form: dict[str, str]) -> None:
        self.schedule(form["date"])

    def schedule(self, text: str) -> None:
        bench, date = self._bench, read_date(text, "Date") if text else None
        if not (entry := self._files.saved()):
            return
        holders = [other for other in bench.workspace.state().calendar.get(date, ()) if other != entry] if date else []
        if holders:
            fate = f"moves to {day_name(entry.date)}" if entry.date else "becomes unscheduled"
            question = f"{day_name(date)} already has “{holders[0].title}”. If you swap, that board {fate}."
            bench.frame.confirm("That date is taken", question, "Swap", act(self.swap, holders[0].name))
        else:
            self._filed(bench.workspace.schedule(entry.name, date))

    def swap(self, other: str) -> None:
        self._bench.frame.close_dialog()
        if entry := self._files.saved():
            self._filed(self._bench.workspace.swap(entry.name, other)[0])

    def approve(self, form: dict[str, str]) -> None:
        """A date that is typed but not yet scheduled is scheduled first."""
        bench = self._bench
        if date := read_date(form["date"], "Date") if form.get("date") else None:
            if date != bench.document.date:
                self.schedule(form["date"])
            if date != bench.document.date:
                return
        if entry := self._files.saved():
            exception = form.get("exception")
            bench.frame.task("Proving", lambda w: bench.workspace.approve(entry.name, exception, watch=w), self._filed)

    def _filed(self, entry: Entry) -> None:
        when = f"on {day_name(entry.date)}" if entry.date else "with no date"
        self._bench.frame.say(f"“{entry.title}” is {'approved' if entry.approved else 'saved as a draft'}, {when}.")
        self._bench.reread()
