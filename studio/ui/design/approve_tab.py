"""The Approve tab: give the board a date, see the checks, and approve it."""

import datetime as dt

from markupsafe import Markup

from studio.core.board import Board
from studio.core.recipe import WEEKDAYS
from studio.core.verdict import Verdict
from studio.core.words import day_name, listed
from studio.files.dates import read_date
from studio.ui.design.file_bar import FileBar
from studio.ui.design.state import DesignState
from studio.ui.discussion import with_designer_name
from studio.ui.kit.controls import button, remark
from studio.ui.kit.html import act, h
from studio.ui.screen import Navigation
from studio.ui.undoing import announce
from studio.ui.wording import checklist
from studio.workspace import clock
from studio.workspace.entry import Entry, Status
from studio.workspace.review.approval import Checks
from studio.workspace.review.queue import decisions
from studio.workspace.storage.record import Publication


class ApproveTab:
    def __init__(self, design: DesignState, files: FileBar) -> None:
        self._design, self._files = design, files
        self._just_dated: Board | None = None  # until Approve is ready to take the focus

    def render(self) -> list[object]:
        design, document, entry = self._design, self._design.document, self._design.document.entry
        checks = design.checks.value or Checks()
        lines = checklist(checks) or [h("p.muted", str(design.checks.error or "The checks appear once it is proved."))]
        if entry and entry.reason and not design.state.activity(entry).needs_changes:  # the checks tell of that
            lines.insert(0, remark("warn", "Rejected: " if entry.status is Status.REJECTED else "", entry.reason))
        if not document.date and not design.settings.weekdays_of(design.board):
            misfits = [design.settings.misfits(design.board, day) for day in range(len(WEEKDAYS))]
            day = misfits.index(min(misfits, key=len)) if design.weekday is None else design.weekday
            nearest = f"For a {WEEKDAYS[day]} it has {listed(misfits[day])}."
            lines.insert(0, remark("warn", f"It fits no weekday, so on a date it will need an exception. {nearest}"))
        if entry and entry.publication:
            controls = [self._published(entry.publication), self._onward()]
        else:
            settled = entry and entry.approved and not (document.would_lapse or document.trouble)
            controls = [self._date(), self._onward() if settled else self._decision(checks)]
        return [h("div.stack", controls, data_fields=True), h("div.design-checks", lines)]

    def _published(self, day: Publication) -> Markup:
        withdraw = button("Withdraw…", act(self._files.withdrawal.offer, str(day.date)), kind="small")
        return h(
            "div.row.spread", remark("info", f"Published on {day_name(day.date)}, number {day.number:,}."), withdraw
        )

    def _date(self) -> Markup:
        document = self._design.document
        date = document.date
        fitting = None if date else document.fitting_date(clock.today())
        return h(
            "form.row",
            h("input.input", type="date", name="date", value=date or "", aria_label="Date", required=True),
            button("Move" if date else "Schedule", None, type="submit"),
            fitting
            and button(
                f"Next free: {day_name(fitting, year=False)}", act(self.schedule, str(fitting)), icon="calendar"
            ),
            date and button("Unschedule", act(self.schedule, ""), kind="quiet"),
            data_submit=self._schedule_form,
        )

    def _decision(self, checks: Checks) -> Markup:
        clear = checks.needs_exception or bool(checks.passed and not checks.failures)
        ready = clear and self._design.verdict is Verdict.UNIQUE
        excuse = checks.needs_exception and h(
            "input.input.grow",
            name="exception",
            required=True,
            aria_label="Exception",
            placeholder="Why it is an exception",
        )
        focus = ready and self._just_dated == self._design.board
        self._just_dated = None if ready else self._just_dated
        approve = button(
            "Approve", None, icon="check", kind="primary", type="submit", disabled=not ready, autofocus=focus
        )
        return h("form.row", approve, excuse, data_submit=self.approve)

    def _onward(self) -> Markup:
        places = (
            ("calendar", "Calendar", "calendar"),
            ("analysis", "The week's curve", "chart"),
            ("export", "Export it", "download"),
        )
        return h("div.row", [button(label, act(self.visit, screen), icon=mark) for screen, label, mark in places])

    def visit(self, screen: str) -> None:
        self._design.context.go(screen, Navigation(date=self._design.document.date))

    def _schedule_form(self, form: dict[str, str]) -> None:
        self.schedule(form["date"])

    def schedule(self, text: str) -> None:
        design, date = self._design, read_date(text, "Date") if text else None
        if not (entry := self._files.saved()):
            return
        holders = [other for other in design.workspace.state().calendar.get(date, ()) if other != entry] if date else []
        if holders:
            fate = f"moves to {day_name(entry.date)}" if entry.date else "becomes unscheduled"
            question = f"{day_name(date)} already has “{holders[0].title}”. If you swap, that board {fate}."
            design.frame.confirm("That date is taken", question, "Swap", act(self._place, entry.name, date))
        else:
            self._place(entry.name, date)

    def _place(self, name: str, date: dt.date | None) -> None:
        design = self._design
        design.frame.close_dialog()
        if done := design.context.planner.place(name, date):
            self._just_dated = design.board if date else None
            announce(design.context, done, design.reread)

    def approve(self, form: dict[str, str]) -> None:
        """Approve the board, first scheduling it if a new date has been typed."""
        design = self._design
        if date := read_date(form["date"], "Date") if form.get("date") else None:
            if date != design.document.date:
                self.schedule(form["date"])
            if date != design.document.date:
                return
        if entry := self._files.saved():
            with_designer_name(design.context, act(self._prove, entry.name, form.get("exception")))

    def _prove(self, name: str, exception: str | None) -> None:
        design = self._design
        before = design.workspace.entry(name)

        def approved(entry: Entry) -> None:
            when = f"on {day_name(entry.date)}" if entry.date else "with no date"
            text, events = f"“{entry.title}” is approved, {when}.", decisions(design.workspace, [entry])
            done = design.context.planner.history.refiled(text, [before], [entry], events=events)
            announce(design.context, done, design.reread)

        design.frame.task(
            "Proving", lambda watch: design.workspace.approve(name, exception, watch=watch), approved, short=True
        )
