"""The calendar screen."""

from collections.abc import Callable
from contextlib import suppress

from markupsafe import Markup

from studio.core.errors import InputError
from studio.core.words import counted, day_name
from studio.ui.calendar.day_dialog import DayDialog
from studio.ui.calendar.generating import GeneratorDialogs
from studio.ui.calendar.health_page import HealthPage
from studio.ui.calendar.month import coming_weeks, month_of
from studio.ui.calendar.month_page import MonthPage
from studio.ui.calendar.review_page import ReviewPage
from studio.ui.calendar.scores import CalendarScores
from studio.ui.calendar.state import CalendarState
from studio.ui.calendar.trash_page import TrashPage
from studio.ui.calendar.week_page import WeekPage
from studio.ui.kit.controls import Tone, button, remark, tabs
from studio.ui.kit.html import act, h
from studio.ui.kit.panel import Panel, box, reveal
from studio.ui.library import Library
from studio.ui.screen import AppContext, Navigation, Screen
from studio.ui.undoing import undo_button
from studio.workspace import Entry
from studio.workspace.review.queue import undecided

_PAGES = ("Month", "Review", "Library", "Health", "Weekday table", "Trash")


class CalendarScreen(Screen):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        scores = CalendarScores(self.frame.guard, self.workspace, self._draw, self._draw_bar)
        calendar = self.calendar = CalendarState(context, scores, self.refresh, self._draw)
        self._generating = GeneratorDialogs(calendar)
        dialog = DayDialog(calendar, self._generating, self._find_like)
        self.month, self._review = MonthPage(calendar, self._generating, dialog), ReviewPage(calendar)
        self._week = WeekPage(calendar)
        self._library = Library(
            context, self.refresh, lambda names: dialog.open_board(names[0]), answers=lambda e: not calendar.conceals(e)
        )
        self._pages: dict[str, Callable[[], Markup]] = {
            "Library": lambda: self._library.markup(tools=undo_button(context, self.refresh)),
            "Health": HealthPage(calendar, self._generating, dialog).markup,
            "Weekday table": self._week.markup,
            "Trash": TrashPage(calendar).markup,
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
            self.calendar.show_day(date)
        elif visit.page in _PAGES:
            self.calendar.turn_to(visit.page)
        else:
            self.refresh()

    def bookmark(self) -> Navigation:
        return Navigation(name=self.calendar.queue.held, date=self.calendar.month, page=self.calendar.page)

    def resume(self, bookmark: Navigation) -> None:
        self.calendar.month = month_of(bookmark.date or self.calendar.month)
        if bookmark.name:
            self.calendar.queue.take_up(bookmark.name)
        self.calendar.page = bookmark.page if bookmark.page in _PAGES else self.calendar.page
        self.refresh()

    def secure(self) -> None:
        self.calendar.stash_table()

    def _find_like(self, entry: Entry) -> None:
        self._library.show_like(entry)
        self.calendar.turn_to("Library")

    def leave(self) -> None:
        self.calendar.scores.stop()
        self._review.stop()
        self._week.stop()
        self._library.stop()

    def refresh(self) -> None:
        if self.in_view:  # a long job may end while another screen is open
            self.calendar.state = self.workspace.state()
            self.calendar.scores.follow(self.calendar.state)
            self._draw()

    def _draw(self) -> None:
        page = self.calendar.page
        with suppress(InputError):  # in a folder that cannot be written, `secure` and Save tell of it
            self.calendar.stash_table()
        self._draw_bar()
        if page != "Weekday table":
            self._week.stop()
        if page == "Review":
            self._review.show()
        elif page == "Month":
            month, pool = self.month.markup()
            self._main.show(month)
            self._pool.show(pool)
        else:
            self._main.show(self._pages[page]())
        reveal(self._main, page != "Review")
        reveal(self._pool, page == "Month")
        reveal(self._review.widget, page == "Review")

    def _draw_bar(self) -> None:
        calendar, report = self.calendar, self.calendar.scores.report
        waiting = undecided(calendar.state)
        review_is_next = report is not None and any(entry.date == report.runs_out for entry in waiting)
        counts = {"Review": len(waiting), "Health": len(report.problems) if report else 0}
        badges = {name: f"{count:,}" for name, count in counts.items() if count}
        badges |= {"Weekday table": "unsaved"} if calendar.table_edits.unsaved(calendar.state.settings) else {}
        pages = [
            (
                [name, name in badges and h("span.calendar-count", badges[name])],
                name == calendar.page,
                act(calendar.turn_to, name),
            )
            for name in _PAGES
        ]
        first, last = coming_weeks(calendar.state, calendar.state.today)
        self._bar.show(
            tabs("Calendar", pages),
            h("span.note.grow.clip", calendar.scores.progress and calendar.scores.progress.text),
            self._outlook(review_is_next),
            self.workspace.game.can_generate
            and button(
                "Fill the coming weeks",
                self._generating.fill_coming_weeks,
                icon="spark",
                kind="primary" if calendar.page == "Month" and not review_is_next else "",
                title=f"Generate a draft for each empty date from {day_name(first)} to {day_name(last)}",
            ),
        )

    def _outlook(self, review_is_next: bool) -> Markup | None:
        if not (report := self.calendar.scores.report):
            return None
        left, end = report.days_left, day_name(report.runs_out)
        tone: Tone = "good" if left >= 7 else "warn" if left else "bad"
        headline = f"{counted(left, 'approved day')} left." if left else "No approved days left."
        cause = "awaits review" if review_is_next else "has no approved board"
        return remark(tone, h("b", headline), h("span.muted.calendar-runs-out", f" {end} {cause}."))
