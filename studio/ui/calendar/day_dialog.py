"""Everything that can be done to one day, or to one board."""

import datetime as dt
from collections.abc import Sequence

from markupsafe import Markup

from studio.core.words import counted, day_name
from studio.ui.calendar import month
from studio.ui.calendar.generating import GeneratorDialogs
from studio.ui.calendar.period_dialog import PeriodDialog
from studio.ui.calendar.state import CalendarState, Page
from studio.ui.calendar.stripes import dates_of, periods_on, summary
from studio.ui.cards import board_card
from studio.ui.kit.controls import button, remark
from studio.ui.kit.html import Handler, act, h
from studio.ui.screen import Navigation
from studio.ui.wording import status_chip
from studio.workspace import Entry, Status
from studio.workspace.series.plan import Period

_MOST_OFFERED = 9


class DayDialog(Page):
    def __init__(self, calendar: CalendarState, generating: GeneratorDialogs, find_like: Handler[Entry]) -> None:
        super().__init__(calendar)
        self._generating, self._find_like = generating, find_like

    def open_day(self, date: dt.date) -> None:
        state, report = self.calendar.state, self.calendar.scores.report
        [day] = month.days(state, report.problems if report else (), [date])
        number = f" · No. {state.number(date):,}" if state.origin and state.number(date) > 0 else ""
        self.frame.dialog(
            day_name(date) + number,
            [remark("bad" if problem.fault else "warn", problem.text) for problem in day.problems],
            map(self._period, reversed(periods_on(state.settings, date))),
            [self._board(entry) for entry in day.entries]
            or (date not in state.published_dates and self._vacancy(date)),
            date in state.published_dates
            and h("div.actions", button("Withdraw…", act(self.calendar.withdrawal.offer, date))),
        )

    def _period(self, period: Period) -> Markup:
        about = f"{dates_of(period)}. {summary(self.calendar.state.settings.game, period)}"
        change = button("Change…", act(self.edit_period, period), kind="small", aria_label=f"Change {period.title}")
        return h(
            "div.row", h("span.grow.clip", h("b", period.title), h("span.muted", f", {about}"), title=about), change
        )

    def edit_period(self, period: Period) -> None:
        PeriodDialog(self.calendar, period, saved=True).open()

    def open_board(self, name: str) -> None:
        entry = self.workspace.entry(name)
        if entry.date and entry.board:
            return self.open_day(entry.date)
        self.frame.dialog(entry.title, entry.fault and remark("bad", entry.fault), self._board(entry))

    def _board(self, entry: Entry) -> Markup:
        calendar, name, date = self.calendar, entry.name, entry.date
        free, game = entry.board and not entry.publication, self.workspace.game
        decision = calendar.state.activity(entry).decision
        offers = [
            (entry.board, "Open in the editor", "edit", act(calendar.context.edit, name)),
            (entry.board and game.can_play, "Play", "play", act(calendar.play, name)),
            (entry.status in (Status.DRAFT, Status.LAPSED), "Review", "check", act(calendar.review, name)),
            (entry.status is Status.REJECTED, "Make it a draft again", "undo", act(self.reconsider, name)),
            (free, "Move or swap…" if date else "Put on a date…", "swap", act(self.carry, name)),
            (free and game.can_generate, "Reroll…", "spark", act(self._generating.reroll, date) if date else None),
            (entry.board, "Find boards like it", "eye", act(self._find_like, entry)),
            (free and date, "Take off its date", "minus", act(self.schedule, name, None)),
            (not entry.publication, "Move to the trash", "trash", act(self.trash, name)),
        ]
        return h(
            "div.calendar-detail",
            h("div.stack", calendar.picture(entry), h("span.note.clip", name, title=name)),
            h(
                "div.calendar-menu",
                h("div.row", status_chip(entry.status), entry.board and h("b.clip", entry.board.labels.title)),
                ((decision or entry.reason) and h("p.muted", str(decision or entry.reason))) or None,
                not entry.board
                and h("p.muted", "Mend the file in a text editor. The calendar notices when it is saved."),
                [
                    button(label, action, icon=mark, kind="quiet")
                    for wanted, label, mark, action in offers
                    if wanted and action
                ],
            ),
        )

    def _vacancy(self, date: dt.date) -> Markup:
        state = self.calendar.state
        pool = [e for e in state.entries if e.board and not e.date and e.status is not Status.REJECTED]
        fitting = [entry for entry in pool if entry.board and not state.settings.misfit(entry.board, date)]
        return h(
            "div.stack",
            h(
                "div.row",
                button("Design a board", act(self.design, date), icon="edit", kind="grow"),
                self.workspace.game.can_generate
                and button("Choose a generated one", act(self._generating.reroll, date), icon="spark", kind="grow"),
            ),
            h("h4", f"Unscheduled boards that fit {state.settings.kind_of_day(date)}"),
            self._choices(fitting[:_MOST_OFFERED], date) if fitting else h("p.muted", "There are none."),
            len(fitting) > _MOST_OFFERED
            and h("p.note", f"{counted(len(fitting), 'board')} fit. The rest are in the library."),
        )

    def _choices(self, entries: Sequence[Entry], date: dt.date) -> Markup:
        choices = [
            board_card(
                self.calendar.picture(entry), h("span.clip", entry.title), choose=act(self.schedule, entry.name, date)
            )
            for entry in entries
        ]
        return h("div.gallery", choices)

    def design(self, date: dt.date) -> None:
        self.calendar.context.go("design", Navigation(date=date))

    def carry(self, name: str) -> None:
        calendar, date = self.calendar, self.workspace.entry(name).date
        if calendar.page != "Month" and date:
            calendar.month = month.month_of(date)
        calendar.page, calendar.carried, calendar.selection = "Month", name, None
        self.frame.close_dialog()
        calendar.draw()

    def schedule(self, name: str, date: dt.date | None) -> None:
        self.calendar.tell(self.calendar.planner.place(name, date))

    def reconsider(self, name: str) -> None:
        self.calendar.tell(self.calendar.planner.reconsider(name))

    def trash(self, name: str) -> None:
        self.calendar.tell(self.calendar.planner.trash(name))
