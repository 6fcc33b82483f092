"""Everything that can be done to one day, or to one board."""

import datetime as dt
from collections.abc import Sequence

from markupsafe import Markup

from studio.core.words import counted, day_name
from studio.ui.calendar import month
from studio.ui.calendar.generating import Generating
from studio.ui.calendar.page import CalendarState, Page
from studio.ui.kit.controls import button, remark
from studio.ui.kit.html import act, h
from studio.ui.screen import Navigation
from studio.ui.wording import status_chip
from studio.workspace import Entry, Status

_MOST_OFFERED = 9


class DayDialog(Page):
    def __init__(self, place: CalendarState, generating: Generating) -> None:
        super().__init__(place)
        self._generating = generating

    def open_day(self, text: str) -> None:
        date, state, report = dt.date.fromisoformat(text), self.place.state, self.place.survey.report
        [day] = month.days(state, report.problems if report else (), [date])
        number = f" · No. {state.number(date):,}" if state.origin and state.number(date) > 0 else ""
        self.frame.dialog(
            day_name(date) + number,
            [remark("bad" if problem.fault else "warn", problem.text) for problem in day.problems],
            [self._board(entry) for entry in day.entries] or (date not in state.record and self._vacancy(date)),
            date in state.record
            and h("div.actions", button("Withdraw this day…", act(self.place.withdrawal.offer, text))),
        )

    def open_board(self, name: str) -> None:
        entry = self.workspace.entry(name)
        self.frame.dialog(entry.title, entry.fault and remark("bad", entry.fault), self._board(entry))

    def _board(self, entry: Entry) -> Markup:
        place, name, date = self.place, entry.name, entry.date
        free, game = entry.board and not entry.publication, self.workspace.game
        offers = [
            (entry.board, "Open in the editor", "edit", act(place.edit, name)),
            (entry.board and game.can_play, "Play", "play", act(place.play, name)),
            (entry.status in (Status.DRAFT, Status.LAPSED), "Review", "check", act(place.review, name)),
            (entry.status is Status.REJECTED, "Make it a draft again", "undo", act(self.reconsider, name)),
            (free, "Move or swap…" if date else "Put on a date…", "swap", act(self.carry, name)),
            (free and date and game.can_generate, "Reroll…", "spark", act(self._generating.reroll, str(date))),
            (free and date, "Take off its date", "minus", act(self.schedule, name, None)),
            (not entry.publication, "Move to the trash", "trash", act(self.trash, name)),
        ]
        return h(
            "div.calendar-detail",
            h("div.stack", place.picture(entry), h("span.note.clip", name, title=name)),
            h(
                "div.calendar-menu",
                h("div.row", status_chip(entry.status), entry.board and h("b.clip", entry.board.labels.title)),
                entry.status is Status.REJECTED and h("p.muted", entry.reason),
                not entry.board
                and h("p.muted", "Mend the file in a text editor. The calendar notices when it is saved."),
                [button(label, action, icon=mark, kind="quiet") for wanted, label, mark, action in offers if wanted],
            ),
        )

    def _vacancy(self, date: dt.date) -> Markup:
        state = self.place.state
        pool = [e for e in state.entries if e.board and not e.date and e.status is not Status.REJECTED]
        fitting = [entry for entry in pool if entry.board and not state.settings.misfit(entry.board, date)]
        return h(
            "div.stack",
            h(
                "div.row",
                button("Design a board", act(self.design, str(date)), icon="edit", kind="grow"),
                self.workspace.game.can_generate
                and button(
                    "Choose a generated one", act(self._generating.reroll, str(date)), icon="spark", kind="grow"
                ),
            ),
            h("h4", f"Unscheduled boards that fit a {date:%A}"),
            self._choices(fitting[:_MOST_OFFERED], date) if fitting else h("p.muted", "There are none."),
            len(fitting) > _MOST_OFFERED
            and h("p.note", f"{counted(len(fitting), 'board')} fit. The rest are beside the month."),
        )

    def _choices(self, entries: Sequence[Entry], date: dt.date) -> Markup:
        choices = [
            h(
                "button.choice",
                self.place.picture(entry),
                h("span.clip", entry.title),
                type="button",
                data_click=act(self.schedule, entry.name, str(date)),
            )
            for entry in entries
        ]
        return h("div.gallery", choices)

    def design(self, date: str) -> None:
        self.place.context.go("design", Navigation(date=dt.date.fromisoformat(date)))

    def carry(self, name: str) -> None:
        self.place.carried = name
        self.frame.close_dialog()
        self.place.draw()

    def schedule(self, name: str, date: str | None) -> None:
        self.place.tell(self.place.planner.place(name, dt.date.fromisoformat(date) if date else None))

    def reconsider(self, name: str) -> None:
        self.place.tell(self.place.planner.reconsider(name))

    def trash(self, name: str) -> None:
        self.place.tell(self.place.planner.trash(name))
