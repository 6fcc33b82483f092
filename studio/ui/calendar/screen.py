"""The calendar screen."""

import datetime as dt

from markupsafe import Markup

from studio.core.words import counted, day_name
from studio.ui.calendar.day_dialog import DayDialog
from studio.ui.calendar.generating import Generating
from studio.ui.calendar.health_page import HealthPage
from studio.ui.calendar.month import coming_weeks
from studio.ui.calendar.month_page import MonthPage
from studio.ui.calendar.page import CalendarState
from studio.ui.calendar.review_page import ReviewPage
from studio.ui.calendar.scores import CalendarScores
from studio.ui.calendar.trash_page import TrashPage
from studio.ui.calendar.week_page import WeekPage
from studio.ui.kit.controls import Tone, button, remark, tabs
from studio.ui.kit.html import act, h
from studio.ui.kit.panel import Panel, box, reveal
from studio.ui.screen import AppContext, Navigation, Screen
from studio.workspace.review_queue import undecided

_PAGES = ("Month", "Review", "Health", "Weekday table", "Trash")


class CalendarScreen(Screen):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        survey = CalendarScores(self.frame.guard, self.workspace, self._draw, self._draw_bar)
        place = self.place = CalendarState(context, survey, self.refresh, self._draw)
        self._generating = Generating(place)
        dialog = DayDialog(place, self._generating)
        self.month, self._review = MonthPage(place, self._generating, dialog), ReviewPage(place)
        self._sheets = {
            "Health": HealthPage(place, self._generating, dialog).markup,
            "Weekday table": WeekPage(place).markup,
            "Trash": TrashPage(place).markup,
        }
        self._bar, self._main, self._pool = (
            Panel(self.frame.guard, f"calendar-{part}") for part in ("bar", "main", "side")
        )
        self.widget = box(
            "screen column calendar", self._bar, box("calendar-pages", self._main, self._pool, self._review.widget)
        )

    def enter(self, visit: Navigation) -> None:
        entry = self.workspace.state().named.get(visit.name or "")
        if date := visit.date or (entry.date if entry else None):
            self.place.show_day(str(date))
        else:
            self.refresh()

    def leave(self) -> None:
        self.place.survey.stop()
        self._review.stop()

    def refresh(self) -> None:
        if self.in_view:  # a long job may end while another screen is open
            self.place.state = self.workspace.state()
            self.place.survey.follow(self.place.state)
            self._draw()

    def _draw(self) -> None:
        page = self.place.page
        self._draw_bar()
        if page == "Review":
            self._review.show()
        elif page == "Month":
            month, pool = self.month.markup()
            self._main.show(month)
            self._pool.show(pool)
        else:
            self._main.show(self._sheets[page]())
        reveal(self._main, page != "Review")
        reveal(self._pool, page == "Month")
        reveal(self._review.widget, page == "Review")

    def _draw_bar(self) -> None:
        place, report = self.place, self.place.survey.report
        counts = {"Review": len(undecided(place.state)), "Health": len(report.problems) if report else 0}
        pages = [
            (
                [name, h("span.calendar-count", f"{counts[name]:,}") if counts.get(name) else None],
                name == place.page,
                act(place.turn_to, name),
            )
            for name in _PAGES
        ]
        first, last = coming_weeks(place.state, dt.date.today())
        self._bar.show(
            tabs("Calendar", pages),
            h("span.note.grow.clip", place.survey.progress and place.survey.progress.text),
            self._outlook(),
            self.workspace.game.can_generate
            and button(
                "Fill the coming weeks",
                self._generating.fill_coming_weeks,
                icon="spark",
                kind="primary" if place.page == "Month" else "",
                title=f"Generate a draft for each empty date from {day_name(first)} to {day_name(last)}",
            ),
        )

    def _outlook(self) -> Markup | None:
        if not (report := self.place.survey.report):
            return None
        left, end = report.days_left, day_name(report.runs_out)
        tone: Tone = "good" if left >= 7 else "warn" if left else "bad"
        headline = f"{counted(left, 'approved day')} left." if left else "No approved days left."
        return remark(tone, h("b", headline), h("span.muted", f" {end} has no approved board."))
