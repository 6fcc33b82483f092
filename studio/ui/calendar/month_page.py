"""The month: a card for each day, beside the boards that have no date."""

import datetime as dt
from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import Markup

from studio.core.recipe import WEEKDAYS
from studio.core.words import day_name
from studio.files.dates import read_date
from studio.ui.calendar import month
from studio.ui.calendar.day_dialog import DayDialog
from studio.ui.calendar.generating import GeneratorDialogs
from studio.ui.calendar.period_dialog import PeriodDialog
from studio.ui.calendar.state import CalendarState, Page
from studio.ui.calendar.stripes import stripes
from studio.ui.calendar.weakest_dialog import WeakestDialog
from studio.ui.cards import problem_flag, score_mark
from studio.ui.kit.controls import button, tabs
from studio.ui.kit.html import Action, act, h
from studio.ui.kit.icons import icon
from studio.ui.kit.paging import paged
from studio.ui.undoing import undo_button
from studio.ui.wording import STATUS_LOOKS, status_mark
from studio.workspace import Entry, Status, rules
from studio.workspace.facts import Facts
from studio.workspace.problems import Kind
from studio.workspace.search.library import fitting_weekdays
from studio.workspace.series.plan import Period

_POOL_PAGE = 12
_SAID_BY_STATUS = (Kind.LAPSED, Kind.BROKEN)
_POOLS = {
    "Unscheduled": "Drag a board here to free its date. Boards saved in the editor with no date wait here too.",
    "Rejected": "Rejected boards are kept here, so that they are not generated again.",
}


class MonthPage(Page):
    def __init__(self, calendar: CalendarState, generating: GeneratorDialogs, dialog: DayDialog) -> None:
        super().__init__(calendar)
        self._generating, self._dialog = generating, dialog
        self._pool, self._pool_page = "Unscheduled", 0

    def markup(self) -> tuple[Markup, Markup]:
        """Return the month's grid, and the card of boards that have no date."""
        calendar, report = self.calendar, self.calendar.scores.report
        days = month.days(calendar.state, report.problems if report else (), month.dates_shown(calendar.month))
        pools: dict[str, list[Entry]] = {name: [] for name in _POOLS}
        for entry in calendar.state.entries:
            if not entry.date:
                pools["Rejected" if entry.status is Status.REJECTED else "Unscheduled"].append(entry)
        pool, pager = paged(
            pools[self._pool], self._pool_page, _POOL_PAGE, lambda n: act(self.open_pool, self._pool, n)
        )
        known = calendar.scores.facts([*(entry for day in days for entry in day.entries), *pool])
        carried = calendar.state.named.get(calendar.carried or "")
        weeks = [days[start : start + 7] for start in range(0, len(days), 7)]
        grid = h(
            "div.calendar-grid",
            [h("h4", name) for name in WEEKDAYS],
            [[self._stripes(week), [self._day(day, known, carried) for day in week]] for week in weeks],
            style=f"--weeks: {len(weeks)}",
        )
        return self._toolbar(carried) + grid, self._pool_card(pools, pool, pager, known, carried)

    def _stripes(self, week: Sequence[month.MonthDay]) -> Markup:
        return stripes(self.calendar.state.settings, [day.date for day in week], self._dialog.edit_period)

    def _toolbar(self, carried: Entry | None) -> Markup:
        calendar = self.calendar
        back, on = (
            # A board that is dropped on an arrow is carried into the next month.
            button(label, act(self.turn, step), icon=mark, kind="bare", key=key, data_drop=act(self.turn, step))
            for label, step, mark, key in (
                ("Previous month", -1, "left", "pageup"),
                ("Next month", 1, "right", "pagedown"),
            )
        )
        doing: list[object]
        if instruction := self._instruction(carried):
            doing = [
                h("b.calendar-carrying", icon("swap" if carried else "calendar"), instruction, role="status"),
                button("Cancel", self.put_down, key="escape"),
            ]
        else:
            generating = [
                button("Weakest boards…", self.show_weakest, icon="chart", disabled=not calendar.state.calendar),
                button("Fill the gaps…", self._generating.offer_fill, icon="spark"),
            ]
            doing = [
                undo_button(calendar.context, calendar.refresh),
                button(
                    "Plan a period",
                    self.start_selecting,
                    icon="calendar",
                    key="p",
                    title="Choose its days in the month",
                ),
                calendar.state.settings.game.can_generate and generating,
            ]
        return h(
            "div.row.calendar-tools",
            back,
            on,
            h("h2.calendar-name", f"{calendar.month:%B %Y}", aria_live="polite"),
            button("Today", act(calendar.show_day, calendar.state.today), kind="quiet", key="t"),
            button("Go to…", self.offer_jump, kind="quiet", key="g"),
            h(
                "span.note.grow.clip",
                not calendar.state.calendar and not instruction and "Click a day to give it a board.",
            ),
            doing,
        )

    def _instruction(self, carried: Entry | None) -> str:
        """Say what a click on a day will do, if it is not the usual."""
        if (chosen := self.calendar.selection) is not None:
            return "Choose its last day, or the same day again." if chosen else "Choose the period’s first day."
        return "Choose a day to move it to, or a board to swap it with." if carried else ""

    def _day(self, day: month.MonthDay, known: Mapping[str, Facts], carried: Entry | None) -> Markup:
        calendar, date, entry = self.calendar, day.date, next(iter(day.entries), None)
        worn = [problem for problem in day.problems if problem.kind not in _SAID_BY_STATUS]
        words = [day_name(date), STATUS_LOOKS[entry.status][0] if entry else "No board"]
        words += [problem.kind.label for problem in worn]
        score = known[entry.name].score if entry and entry.name in known else None
        fits = carried and carried.board and not calendar.state.settings.misfit(carried.board, date)
        action = self._opening(entry) if entry else act(self._dialog.open_day, date)
        if selecting := calendar.selection is not None:
            action = act(self.select, date)
        # A past day's arrow could only nag, and so could that of a day whose theme moves its score.
        judged = not (calendar.state.is_settled(date) or calendar.state.settings.day_plan(date).needs_sample)
        outside = judged and score is not None and rules.band(calendar.state.settings, date, score)
        number = calendar.state.number(date) if calendar.state.origin else 0
        face = h(
            "button.calendar-face",
            calendar.picture(entry) if entry else h("span.thumbnail.calendar-vacant", icon("plus")),
            h(
                "span.calendar-words",
                h("b.calendar-date", date.day if date.day > 1 else f"1 {date:%b}"),
                number > 0 and h("span.calendar-number", f"No. {number:,}"),
                entry and self._status(entry),
                h(
                    "span.row.calendar-figures",
                    score_mark(score, calendar.state.settings.recipe(date).band if outside else None),
                    self._star(entry),
                ),
            ),
            type="button",
            aria_label=", ".join(words + ([] if score is None else [f"score {score:.1f}"])),
            title="\n".join([entry.title if entry else "Add a board", *(problem.text for problem in day.problems)]),
            data_click=act(self.drop, date, carried.name) if carried else action,
            autofocus=bool(carried and entry is carried),
            **_handle(entry),
        )
        looks = {
            "calendar-beyond": date.month != calendar.month.month,
            "calendar-empty": not entry,
            "calendar-marked": entry is carried if carried else date == calendar.marked,
            "calendar-selecting": selecting,
            "calendar-fits": fits,
            "calendar-troubled bad" if any(p.fault for p in day.problems) else "calendar-troubled warn": day.problems,
        }
        return h(
            "div.calendar-day",
            face,
            entry
            and not (carried or selecting)
            and self._more(f"More for {day_name(date)}", act(self._dialog.open_day, date)),
            problem_flag(worn[0], len(worn) - 1) if worn else None,
            cls=" ".join(look for look, on in looks.items() if on),
            aria_current="date" if date == calendar.state.today else None,
            data_date=str(date),
            data_drop=act(self.drop, date),
        )

    def _status(self, entry: Entry) -> Markup:
        return status_mark(entry.status, bool(self.calendar.state.activity(entry).needs_changes))

    def _star(self, entry: Entry | None) -> Markup | None:
        starred = entry and self.calendar.state.activity(entry).starred
        return h("span.starred", icon("star"), title="Starred") if starred else None

    def _opening(self, entry: Entry) -> Action:
        """Return what a click on a board does: it opens the editor, or for a broken file, the day's dialog."""
        return act(self.calendar.context.edit if entry.board else self._dialog.open_board, entry.name)

    def _more(self, label: str, action: Action) -> Markup:
        return button(label, action, icon="more", kind="bare quiet small calendar-more")

    def _pool_card(
        self,
        pools: Mapping[str, Sequence[Entry]],
        shown: Sequence[Entry],
        pager: Markup | None,
        known: Mapping[str, Facts],
        carried: Entry | None,
    ) -> Markup:
        choices = [
            ([name, h("span.note", len(pool) or None)], name == self._pool, act(self.open_pool, name, 0))
            for name, pool in pools.items()
        ]
        cards = [self._pooled(entry, known.get(entry.name), carried) for entry in shown]
        return h(
            "section.card.calendar-pool",
            tabs("Boards with no date", choices),
            carried and carried.date and button("Take it off its date", act(self.drop, None, carried.name)),
            h("div.scroll.calendar-stack", cards or h("p.note", _POOLS[self._pool])),
            pager,
            aria_label="Boards with no date",
            data_drop=act(self.drop, None),
        )

    def _pooled(self, entry: Entry, known: Facts | None, carried: Entry | None) -> Markup:
        size = "{}×{}".format(*entry.board.size) if entry.board else None
        titled = not entry.board or entry.board.labels.title.strip()
        face = h(
            "button.calendar-face",
            self.calendar.picture(entry),
            h(
                "span.calendar-words",
                h("b.calendar-title", entry.title if titled else fitting_weekdays(self.calendar.state, entry)),
                self._status(entry),
                h("span.row", h("span.note", size), score_mark(known.score if known else None), self._star(entry)),
            ),
            type="button",
            title=f"{entry.title}\n{entry.fault or entry.reason}".strip(),
            data_click=act(self.drop, carried.date, entry.name) if carried and carried.date else self._opening(entry),
            **_handle(entry),
        )
        more = self._more(f"More for {entry.title}", act(self._dialog.open_board, entry.name))
        return h("div.calendar-day", face, more, cls="calendar-marked" if entry is carried else None)

    def turn(self, months: int, carried: str | None = None) -> None:
        self.calendar.month = month.month_of(self.calendar.month, months)
        self.calendar.carried = carried or self.calendar.carried
        self.calendar.marked = next(iter(self.calendar.selection or ()), None)
        self.calendar.draw()

    def offer_jump(self) -> None:
        date = h(
            "input.input.grow",
            type="date",
            name="date",
            value=self.calendar.month,
            aria_label="Date",
            required=True,
            autofocus=True,
        )
        go = button("Go", None, kind="primary", type="submit")
        self.frame.dialog("Go to a date", h("form.row", date, go, data_submit=self.jump))

    def jump(self, form: dict[str, str]) -> None:
        selection = self.calendar.selection  # a long period's last day may be far off
        self.calendar.show_day(read_date(form["date"], "Date"))
        if selection is not None:
            self.calendar.selection = selection
            self.calendar.draw()

    def start_selecting(self) -> None:
        self.calendar.selection, self.calendar.marked = [], None
        self.calendar.draw()

    def select(self, date: dt.date) -> None:
        """Take one end of a new period, and with both ends open its dialog."""
        calendar, chosen = self.calendar, sorted([*(self.calendar.selection or ()), date])
        calendar.selection, calendar.marked = (chosen, date) if len(chosen) < 2 else (None, None)
        calendar.draw()
        if len(chosen) == 2:
            PeriodDialog(calendar, Period("", chosen[0], chosen[1]), saved=False).open()

    def show_weakest(self) -> None:
        WeakestDialog(self.calendar, self._generating).open()

    def open_pool(self, pool: str, page: int) -> None:
        self._pool, self._pool_page = pool, page
        self.calendar.draw()

    def drop(self, date: dt.date | None, name: str) -> None:
        self.calendar.tell(self.calendar.planner.place(name, date))

    def put_down(self) -> None:
        self.calendar.tell(None)


def _handle(entry: Entry | None) -> dict[str, Any]:
    return {"draggable": "true", "data_drag": entry.name} if entry and entry.board else {}
