"""What the pages of the calendar screen share."""

import datetime as dt
from collections.abc import Callable, Sequence

from markupsafe import Markup

from studio.core.board import Board
from studio.ui.calendar.forms import TableEdits
from studio.ui.calendar.month import month_of, opening_month
from studio.ui.calendar.scores import CalendarScores
from studio.ui.cards import card_picture
from studio.ui.screen import AppContext, Navigation
from studio.ui.undoing import announce
from studio.ui.withdrawal import Withdrawal
from studio.workspace import Entry, Status
from studio.workspace.planning.history import UndoEntry
from studio.workspace.review.queue import ReviewQueue
from studio.workspace.storage.stashes import FormStash


class CalendarState:
    """Where the designer is in the calendar, and the ways from one page to another."""

    def __init__(
        self, context: AppContext, scores: CalendarScores, refresh: Callable[[], None], draw: Callable[[], None]
    ) -> None:
        self.context, self.scores = context, scores
        self.refresh, self.draw = refresh, draw  # only `refresh` reads the folder again
        self.state = context.workspace.state()
        self.planner, self.queue = context.planner, ReviewQueue(context.workspace, context.planner.history)
        self.withdrawal = Withdrawal(context, refresh)
        self.page = "Month"
        self.month = opening_month(self.state, self.state.today)
        self.marked: dt.date | None = None  # the day that was asked for
        self.carried: str | None = None  # the board that is being moved
        self.selection: list[dt.date] | None = None  # while a period's days are being chosen, those chosen so far
        self.hides_answers = False
        self.table_edits, self._table_stash = TableEdits(), FormStash(context.workspace.folder, "table")
        self.table_edits.typed |= self._table_stash.recover()

    def turn_to(self, page: str) -> None:
        self.page, self.carried, self.selection = page, None, None
        self.context.frame.close_dialog()
        self.context.frame.dismiss()
        self.refresh()

    def show_day(self, date: dt.date) -> None:
        self.marked, self.month = date, month_of(date)
        self.turn_to("Month")

    def review(self, name: str) -> None:
        self.queue.take_up(name)
        self.turn_to("Review")

    def play(self, name: str) -> None:
        if not self.conceals(entry := self.context.workspace.entry(name)):
            self.context.answers_seen.add(entry.readable().board.fingerprint)
        self.context.go("play", Navigation(name=name, source="review" if self.page == "Review" else "calendar"))

    def tell(self, done: UndoEntry | None) -> None:
        """Show what the planner has done."""
        self.carried = self.marked = self.selection = None
        self.context.frame.close_dialog()
        if done:
            announce(self.context, done, self.refresh)
        else:
            self.refresh()

    def keep(self, boards: Sequence[Board]) -> None:
        """Save boards as unscheduled drafts, and leave open the gallery that offered them."""
        announce(self.context, self.planner.keep(boards), self.refresh)

    def stash_table(self) -> None:
        """Keep the weekday table's unsaved edits where they outlive the kernel."""
        edits = self.table_edits
        self._table_stash.keep({name: edits.typed[name] for name in edits.unsaved(self.state.settings)})

    def save_table(self) -> None:
        done = self.planner.configure(*self.table_edits.read(self.context.workspace.settings))
        self.table_edits.typed.clear()
        self.tell(done)

    def conceals(self, entry: Entry) -> bool:
        """Return whether a draft's answer is kept back until it has been played."""
        unplayed = entry.board is not None and entry.board.fingerprint not in self.context.answers_seen
        return self.hides_answers and entry.status is Status.DRAFT and unplayed

    def picture(self, entry: Entry) -> Markup:
        return card_picture(entry.board, self.context.frame.palette, not self.conceals(entry))


class Page:
    def __init__(self, calendar: CalendarState) -> None:
        self.calendar, self.frame, self.workspace = calendar, calendar.context.frame, calendar.context.workspace
