"""The trash, and the way back from it."""

from markupsafe import Markup

from studio.core.words import day_name
from studio.ui.calendar.state import Page
from studio.ui.cards import board_card
from studio.ui.kit.controls import button, empty
from studio.ui.kit.html import act, h
from studio.ui.kit.paging import paged
from studio.ui.undoing import undo_button
from studio.workspace import Entry

_PAGE = 32


class TrashPage(Page):
    _page = 0

    def markup(self) -> Markup:
        if not (trashed := self.workspace.trashed()):
            return empty(
                "The trash is empty",
                "A board that you delete from its menu or the library waits here until you want it back.",
            )
        shown, pager = paged(trashed, self._page, _PAGE, lambda page: act(self.turn, page))
        undo = undo_button(self.calendar.context, self.calendar.refresh)
        advice = "A restored board goes back to its date if that is still free, and is unscheduled if not."
        return h("div.row", h("p.muted.grow", advice), undo, pager) + h(
            "div.gallery.scroll.calendar-trash", map(self._card, shown)
        )

    def _card(self, entry: Entry) -> Markup:
        return board_card(
            self.calendar.picture(entry),
            h("b.clip", entry.title),
            h("span.note", day_name(entry.date)),
            button(
                "Restore", act(self.restore, entry.name), icon="undo", kind="small", aria_label=f"Restore {entry.title}"
            ),
        )

    def restore(self, name: str) -> None:
        self.calendar.tell(self.calendar.planner.restore(name))

    def turn(self, page: int) -> None:
        self._page = page
        self.calendar.draw()
