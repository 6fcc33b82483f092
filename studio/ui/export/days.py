"""A run of days: choosing it, and a checklist of what stands in its way, each thing with a way to put it right."""

import datetime as dt
from collections.abc import Callable
from itertools import groupby

from markupsafe import Markup

from studio.core.words import counted, day_name, from_to
from studio.files.dates import read_date
from studio.packs.blocks import undated_file_warnings
from studio.ui.cards import board_card
from studio.ui.export.fixes import MOST_ROWS, Fixes, row, rows
from studio.ui.export.plan import ExportCheck, ExportPlan
from studio.ui.export.runs import DayRange, runs_in
from studio.ui.kit.controls import button, field, remark
from studio.ui.kit.html import act, h
from studio.ui.kit.icons import icon
from studio.ui.kit.pictures import thumbnail
from studio.ui.rebuilding import rebuild_button
from studio.ui.screen import AppContext
from studio.ui.undoing import announce
from studio.ui.withdrawal import Withdrawal
from studio.workspace.planning.history import UndoEntry
from studio.workspace.problems import Kind, Problem
from studio.workspace.publishing import accept_numbering, published_between, renumbering
from studio.workspace.state import State

# What is checked, the kinds of block that fail it, and whether a playtest checks it too.
_CHECKS = (
    ("Every day has a board", (Kind.GAP,), False),
    ("Each is alone on its date, and can be read", (Kind.CLASH, Kind.BROKEN), True),
    ("Every board is approved", (Kind.DRAFT, Kind.LAPSED), False),
    ("No board is a repeat", (Kind.REPEAT, Kind.COLLECTED), False),
    ("Published days and numbers are unchanged", (Kind.PUBLISHED, Kind.NUMBER), False),
    ("Two solvers prove each board as it is exported", (Kind.UNSOUND, Kind.SLOW), True),
)
_MOST_THUMBNAILS = 28


class DaysCard:
    def __init__(self, context: AppContext, plan: ExportPlan, fixes: Fixes, changed: Callable[[], None]) -> None:
        self._context, self._plan, self._fixes, self._changed = context, plan, fixes, changed
        self._withdrawal = Withdrawal(context, changed)

    def chooser(self, state: State, run: DayRange) -> Markup:
        ends = [
            field(label, h("input.input", type="date", value=date, data_change=act(self.type_end, end)))
            for label, end, date in zip(("From", "To"), DayRange._fields, run, strict=True)
        ]
        runs = self._plan.quick_runs(state)
        current = next((name for name, each in runs.items() if each == run), None)
        quick = [
            button(
                name,
                act(self.choose, each),
                kind="small",
                aria_pressed=name == current,
                title=" to ".join(map(str, each)),
            )
            for name, each in runs.items()
        ]
        return h("section", h("div.export-ends", ends), h("div.export-quick", quick))

    def summary(self, state: State, run: DayRange) -> str:
        numbers = from_to(*map(state.number, run))
        if run.days < 1:
            return ""
        numbered = f", No. {numbers}" if state.number(run.first) > 0 else ""
        looks_back = self._plan.is_daily_page and min(state.calendar, default=run.first) < run.first
        return f"No. {numbers}, and the past" if looks_back else counted(run.days, "day") + numbered

    def withdraw_button(self, state: State, run: DayRange) -> Markup | None:
        """Return a button that withdraws the run's published days, if it has any."""
        if not (dates := published_between(state, *run)):
            return None
        return button("Withdraw…", act(self._withdrawal.offer, dates[0], dates[-1]), kind="small quiet")

    def checklist(self, state: State, run: DayRange, check: ExportCheck) -> list[object]:
        if check.fault:
            return [remark("bad", check.fault)]
        found = {text: [block for block in check.blocks if block.kind in kinds] for text, kinds, _ in _CHECKS}
        texts = [text for text, _, always in _CHECKS if always or not self._plan.options.playtest]
        if check.renumbers and not found[_CHECKS[-2][0]]:
            texts.remove(_CHECKS[-2][0])
        return [
            [remark("warn", text) for text in check.warnings],
            self._shorter(run, check),
            check.renumbers and self._renumbering(state),
            [self._check(state, text, found[text]) for text in sorted(texts, key=lambda text: not found[text])],
            [remark("warn", text) for text in undated_file_warnings(state)],
            check.clear and self._gallery(check),
        ]

    def _shorter(self, run: DayRange, check: ExportCheck) -> Markup | None:
        """Offer the first stretch of days that has no problem, as a way round those that have."""
        stopped = {block.date for block in check.blocks}
        clear = runs_in(entry.date for entry in check.ready if entry.date and entry.date not in stopped)
        if not (stopped and clear):
            return None
        first, last = clear[0]
        label = f"Stop at {day_name(last)}" if first == run.first else f"Start at {day_name(first)}"
        note = h("span.note", f"{counted(clear[0].days, 'day')} would be ready.")
        return h("div.row.spread", note, button(label, act(self.choose, clear[0]), kind="small"))

    def _renumbering(self, state: State) -> Markup:
        first = min(state.calendar)
        calendar = button("Calendar", act(self._fixes.visit, "calendar", None, first), kind="small")
        fixes = [button("Renumber…", self.offer_renumbering, kind="small"), calendar]
        heading = remark("bad", h("b", "The series would be renumbered"))
        return h("div", heading, rows([row(day_name(first), renumbering(state), fixes)], 1))

    def _check(self, state: State, text: str, blocks: list[Problem]) -> Markup:
        if not blocks:
            return remark("plain" if text == _CHECKS[-1][0] else "good", text)
        if blocks[0].kind is Kind.GAP:
            gaps = runs_in(block.dates[0] for block in blocks)
            listing = rows([self._gap(state, gap) for gap in gaps[:MOST_ROWS]], len(gaps))
        else:
            # What is wrong with a whole run of days, such as a lost record, is said once.
            alike = [list(group) for _, group in groupby(blocks, lambda block: (block.text, block.names))]
            listing = rows([self._block(state, group) for group in alike[:MOST_ROWS]], len(alike))
        heading = remark("bad", h("b", text), h("span.muted", f": not on {counted(len(blocks), 'day')}"))
        return h("div", h("div.row.spread", heading, self._fixes.approve_all(blocks)), listing)

    def _block(self, state: State, alike: list[Problem]) -> Markup:
        first, dates = alike[0], from_to(day_name(alike[0].date), day_name(alike[-1].date))
        return row(dates, first.brief or first.text, self._buttons(state, first))

    def _gap(self, state: State, run: DayRange) -> Markup:
        fill = state.settings.game.can_generate and button("Fill with drafts", act(self.fill, run), kind="small")
        design = button("Design", act(self._fixes.visit, "design", None, run.first), kind="small")
        early = " A board before No. 1 would renumber the series." if state.number(run.first) < 1 else ""
        return row(from_to(*map(day_name, run)), f"No board is scheduled.{early}", [fill, design])

    def _buttons(self, state: State, block: Problem) -> list[Markup]:
        if rebuild := rebuild_button(self._context, block, self._changed):
            return [rebuild]
        own = self._fixes.buttons(block)
        if block.kind is Kind.PUBLISHED and block.date in state.published_dates:
            own.append(button("Withdraw…", act(self._withdrawal.offer, block.dates[0]), kind="small"))
        return [*own, button("Calendar", act(self._fixes.visit, "calendar", None, block.date), kind="small")][:2]

    def _gallery(self, check: ExportCheck) -> list[object]:
        days = [
            board_card(
                thumbnail(entry.board, self._context.frame.palette, self._plan.options.answers),
                h("span.row.spread", day_name(entry.date, year=False), entry.publication and icon("lock")),
                title=f"Open {entry.title} ({entry.status})",
                choose=act(self._fixes.visit, "design", entry.name, None),
            )
            for entry in check.ready[:_MOST_THUMBNAILS]
            if entry.board
        ]
        more = len(check.ready) - len(days)
        return [h("div.gallery", days), more > 0 and h("p.note", f"And {more:,} more.")]

    def type_end(self, end: str, text: str) -> None:
        if text:  # it is empty while a date is half typed
            self._plan.move_end(self._plan.workspace.state(), end, read_date(text, "The date"))
            self._changed()

    def choose(self, run: DayRange) -> None:
        self._plan.chosen = run
        self._changed()

    def fill(self, run: DayRange) -> None:
        def filled(done: UndoEntry | None) -> None:
            if done:
                announce(self._context, done, self._changed)
            else:
                self._changed()

        planner = self._context.planner
        self._context.frame.task("Generating drafts", lambda watch: planner.fill(run.first, run.days, watch)[0], filled)

    def offer_renumbering(self) -> None:
        if question := renumbering(state := self._plan.workspace.state()):
            text = f"{question} Players who have seen the old numbers would see them change."
            self._context.frame.confirm("Renumber the series?", text, "Renumber", act(self._renumber, state.origin))

    def _renumber(self, agreed: tuple[dt.date, int] | None) -> None:
        if self._plan.workspace.state().origin != agreed:  # the calendar changed while the question was open
            return self.offer_renumbering()
        accept_numbering(self._plan.workspace)
        self._context.frame.close_dialog()
        self._changed()
