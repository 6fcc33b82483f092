"""The weakest boards of a range of dates, each beside a better board that can replace it."""

import datetime as dt
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from studio.core.errors import InputError
from studio.core.fields import whole_number
from studio.core.watch import Progress, Watch
from studio.core.words import counted, day_name
from studio.ui.calendar.generating import GeneratorDialogs
from studio.ui.calendar.month import month_of
from studio.ui.calendar.state import CalendarState, Page
from studio.ui.cards import Offer, offer_card, offer_figures
from studio.ui.kit.controls import button, chip, empty, progress, remark
from studio.ui.kit.html import act, h
from studio.ui.kit.icons import icon
from studio.ui.kit.jobs import Job
from studio.ui.undoing import announce
from studio.ui.wording import status_mark
from studio.workspace.filling.orders import Candidate
from studio.workspace.rules import DAY

if TYPE_CHECKING:
    from studio.analysis.weakest import WeakBoard

_MOST_LISTED = 50


class WeakestDialog(Page):
    """One opening of the dialog. It starts on the month that is on show and the two after it."""

    def __init__(self, calendar: CalendarState, generating: GeneratorDialogs) -> None:
        super().__init__(calendar)
        self._generating, self._job = generating, Job(self.frame.guard)
        self._typed = {"first": str(calendar.month), "last": str(month_of(calendar.month, 3) - DAY), "count": "10"}
        self._weak: Sequence[WeakBoard] = ()
        self._better: dict[dt.date, Candidate | None] = {}  # None where none was found
        self._progress: Progress | None = None
        self._ending: Exception | None = None

    def open(self) -> None:
        """Search for the weakest boards, and then for a better board for each."""
        # These bring in pandas, which the rest of the calendar does without.
        from studio.analysis.rated_boards import Selection, rate_boards
        from studio.analysis.weakest import better_boards, weakest

        selection = Selection.between(self._typed["first"], self._typed["last"])
        if not 1 <= (count := whole_number(self._typed["count"], "How many")) <= _MOST_LISTED:
            raise InputError(f"How many is {count}; the limit is 1 to {_MOST_LISTED}.")

        def work(watch: Watch) -> None:
            weak = weakest(rated := rate_boards(self.workspace, watch=watch), selection, count)
            self.frame.guard(self._arrive, watch, weak, {})
            for board, better in better_boards(self.workspace, rated, weak, watch):
                self.frame.guard(self._arrive, watch, weak, {board.date: better})

        self._weak, self._better, self._progress, self._ending = (), {}, None, None
        self._job.start(work, self._end, progress=self._report, failed=self._end)
        self._draw()

    def _arrive(self, watch: Watch, weak: Sequence["WeakBoard"], better: dict[dt.date, Candidate | None]) -> None:
        if not watch.cancelled:
            self._weak, self._better = weak, self._better | better
            self._draw()

    def _report(self, state: Progress) -> None:
        self._progress = state
        self._draw()

    def _end(self, error: Exception | None) -> None:
        self._ending = error
        self._draw()

    def _search_again(self, typed: dict[str, str]) -> None:
        self._typed |= typed
        self.open()

    # Drawing

    def _draw(self) -> None:
        body: object = h("div.weakest-list", map(self._card, self._weak))
        if not (self._weak or self._job.running or self._ending):
            advice = "No generated board of those dates has a finding, or is less interesting than its weekday’s usual."
            body = empty("Nothing to replace", advice)
        scroller = h("div.scroll.weakest-boards", body)
        self.frame.dialog(
            "The weakest boards", self._bar(), scroller, self._foot(), wide=True, on_close=self._job.abandon
        )

    def _bar(self) -> Markup:
        def control(label: str, name: str, **kind: Any) -> Markup:
            return h(
                "label.row",
                h("span.note", label),
                h("input.input", name=name, value=self._typed[name], required=True, **kind),
            )

        return h(
            "form.row.wrap",
            control("From", "first", type="date"),
            control("To", "last", type="date"),
            control("How many", "count", type="number", min=1, max=_MOST_LISTED),
            button("Show", None, type="submit"),
            h("span.note.grow", "Spared: specials, starred boards, a designer’s own, and days that have gone out."),
            data_submit=self._search_again,
        )

    def _card(self, weak: "WeakBoard") -> Markup:
        calendar, better, entry = self.calendar, self._better.get(weak.date), weak.entry
        day, replaced = day_name(weak.date, year=False), self._is_replaced(weak)
        if better:
            figures = offer_figures(better.score, better.rating.interest)
            new = offer_card(
                self.frame.palette, Offer(*better[:2]), figures, act(self._replace, [weak]), not calendar.hides_answers
            )
        else:
            waiting = weak.date not in self._better and self._job.running
            new = h("p.note.weakest-none", "Looking…" if waiting else "No better board was found.")
        replace = button(
            "Replace",
            act(self._replace, [weak]),
            kind="small primary",
            aria_label=f"Replace {day}",
            disabled=not better,
        )
        others = button(
            "Others…",
            act(self._generating.reroll, weak.date, self.open),
            kind="small quiet",
            aria_label=f"Others for {day}",
        )
        return h(
            "article.weakest-card",
            h(
                "div.stack",
                h("div.row.wrap", h("b", day), status_mark(entry.status)),
                h("p.note.grow", weak.reason),
                h("div.row", chip("Replaced", "good", "check") if replaced else [replace, others]),
            ),
            h("div.weakest-old", calendar.picture(entry), offer_figures(weak.score, weak.interest)),
            icon("right"),
            new,
            id=f"ps-weak-{weak.date}",
        )

    def _foot(self) -> Markup:
        ready = [weak for weak in self._weak if self._better.get(weak.date) and not self._is_replaced(weak)]
        state: object = self._ending and remark("info", str(self._ending))
        if self._job.running and self._weak:
            text = f"Looked at {len(self._better)} of {counted(len(self._weak), 'day')}"
            state = progress(Progress(text, len(self._better) / len(self._weak)), self._job.cancel)
        elif self._job.running:
            state = progress(self._progress or Progress("Comparing the boards", None), self._job.cancel)
        label = f"Replace all {len(ready)}" if len(ready) > 1 else "Replace all"
        everything = button(
            label, act(self._replace, ready), icon="swap", kind="primary", disabled=self._job.running or not ready
        )
        return h("div.row.gallery-foot", h("div.grow", state), everything, role="status")

    def _is_replaced(self, weak: "WeakBoard") -> bool:
        return weak.entry.name not in (entry.name for entry in self.calendar.state.calendar.get(weak.date, ()))

    def _replace(self, weak: Sequence["WeakBoard"]) -> None:
        offers = [(each.entry, self._better.get(each.date)) for each in weak if not self._is_replaced(each)]
        if boards := [(entry, better.board) for entry, better in offers if better]:
            done = self.calendar.planner.replace(boards)
            if len(weak) > 1:
                self.frame.close_dialog()
            announce(self.calendar.context, done, self._changed)

    def _changed(self) -> None:
        self.calendar.refresh()
        if self.frame.shows_dialog(self._job.abandon):
            self._draw()
