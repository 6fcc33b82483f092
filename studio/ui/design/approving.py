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
from studio.ui.standing import day_name
from studio.workspace.approval import Check
from studio.workspace.entry import Entry, Status


class Approving:
    def __init__(self, bench: Bench, files: Files) -> None:
        self._bench, self._files = bench, files

    def render(self) -> list[object]:
        bench, entry = self._bench, self._bench.document.entry
        checks = bench.checks.value or []
        lines = [remark("good" if c.passed else "bad" if c.blocking else "warn", c.text) for c in checks]
        if not checks:
            lines = [h("p.muted", str(bench.checks.error or "The checks appear once the board is proved."))]
        if entry and entry.reason:
            lines.insert(0, remark("warn", "Rejected: " if entry.status is Status.REJECTED else "", entry.reason))
        settled = entry and entry.approved and not bench.document.would_lapse
        return [self._date(), self._onward() if settled else self._decision(checks), h("div.design-checks", lines)]

    def _date(self) -> Markup:
        document = self._bench.document
        date = document.date
        fitting = None if date else document.fitting_date(dt.date.today())
        return h(
            "form.row",
            h("input.input", type="date", name="date", value=date or "", aria_label="Date", required=True),
            button("Move" if date else "Schedule", None, type="submit"),
            fitting
            and button(f"Next free: {day_name(fitting)[:-5]}", act(self.schedule, str(fitting)), icon="calendar"),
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
            bench.frame.say(question, "warn", ("Swap", act(self.swap, holders[0].name)))
        else:
            self._filed(bench.workspace.schedule(entry.name, date))

    def swap(self, other: str) -> None:
        if entry := self._files.saved():
            self._filed(self._bench.workspace.swap(entry.name, other)[0])

    def approve(self, form: dict[str, str]) -> None:
        bench = self._bench
        if entry := self._files.saved():
            exception = form.get("exception")
            bench.frame.task("Proving", lambda w: bench.workspace.approve(entry.name, exception, watch=w), self._filed)

    def _filed(self, entry: Entry) -> None:
        when = f"on {day_name(entry.date)}" if entry.date else "with no date"
        self._bench.frame.say(f"“{entry.title}” is {'approved' if entry.approved else 'saved as a draft'}, {when}.")
        self._bench.reread()
