"""What the pages of the calendar screen share."""

import datetime as dt
from collections.abc import Callable

from markupsafe import Markup

from studio.ui.calendar.history import Deed
from studio.ui.calendar.month import month_of, opening_month
from studio.ui.calendar.planner import Planner
from studio.ui.calendar.queue import ReviewQueue
from studio.ui.calendar.survey import Survey
from studio.ui.kit.html import act, h
from studio.ui.kit.icons import icon
from studio.ui.kit.pictures import thumbnail
from studio.ui.screen import Desk, Visit
from studio.ui.withdrawal import Withdrawal
from studio.workspace import Entry, Status


class Place:
    """Where the designer is in the calendar, and the ways from one page to another."""

    def __init__(self, desk: Desk, survey: Survey, refresh: Callable[[], None], draw: Callable[[], None]) -> None:
        self.desk, self.survey = desk, survey
        self.refresh, self.draw = refresh, draw  # only `refresh` reads the folder again
        self.state = desk.workspace.state()
        self.planner, self.queue = Planner(desk.workspace), ReviewQueue(desk.workspace)
        self.withdrawal = Withdrawal(desk, refresh)
        self.page = "Month"
        self.month = opening_month(self.state, dt.date.today())
        self.marked: dt.date | None = None  # the day that was asked for
        self.carried: str | None = None  # the board that is being moved
        self.hides_answers = False

    def turn_to(self, page: str) -> None:
        self.page, self.carried = page, None
        self.desk.frame.close_dialog()
        self.desk.frame.dismiss()
        self.refresh()

    def show_day(self, date: str) -> None:
        self.marked = dt.date.fromisoformat(date)
        self.month = month_of(self.marked)
        self.turn_to("Month")

    def review(self, name: str) -> None:
        self.queue.take_up(name)
        self.turn_to("Review")

    def edit(self, name: str) -> None:
        self.desk.go("design", Visit(name=name))

    def play(self, name: str) -> None:
        if not self.conceals(entry := self.desk.workspace.entry(name)):
            self.desk.spoilt.add(entry.readable().board.fingerprint)
        self.desk.go("play", Visit(name=name, source="review" if self.page == "Review" else "calendar"))

    def tell(self, deed: Deed | None) -> None:
        """Show what the planner has done."""
        self.carried = self.marked = None
        self.desk.frame.close_dialog()
        self.refresh()
        if deed:
            text = f"{deed.text}\n{deed.warning}".strip()
            self.desk.frame.say(text, "warn" if deed.warning else "good", ("Undo", act(self.undo)))

    def undo(self) -> None:
        try:
            if deed := self.planner.history.undo():
                self.desk.frame.say(f"Undone: {deed.text}", "info")
        finally:
            self.refresh()

    def conceals(self, entry: Entry) -> bool:
        """Whether a draft's answer is kept back until it has been played."""
        unplayed = entry.board is not None and entry.board.fingerprint not in self.desk.spoilt
        return self.hides_answers and entry.status is Status.DRAFT and unplayed

    def picture(self, entry: Entry) -> Markup:
        if not entry.board:
            return h("span.thumbnail.calendar-unreadable", icon("warning"))
        return thumbnail(entry.board, self.desk.frame.palette, not self.conceals(entry))


class Page:
    def __init__(self, place: Place) -> None:
        self.place, self.frame, self.workspace = place, place.desk.frame, place.desk.workspace
