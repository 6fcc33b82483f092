"""A dialog for choosing one of the workspace's boards by its thumbnail."""

import datetime as dt
from collections.abc import Callable, Sequence

from markupsafe import Markup

from studio.core.words import day_name
from studio.ui.browsing import Index
from studio.ui.kit.controls import empty
from studio.ui.kit.frame import Frame
from studio.ui.kit.html import act, h
from studio.ui.kit.paging import paged
from studio.ui.kit.pictures import thumbnail
from studio.ui.wording import status_chip
from studio.workspace.entry import Entry
from studio.workspace.workspace import Workspace

_PAGE = 14


class Chooser:
    def __init__(
        self, frame: Frame, workspace: Workspace, title: str, chosen: Callable[[str], object], answers: bool = True
    ) -> None:
        self._frame, self._workspace, self._title, self._chosen = frame, workspace, title, chosen
        self._answers = answers
        self._words, self._index = "", Index((), dt.date.today())
        self._first: Sequence[Markup] = ()

    def open(self, first: Sequence[Markup] = ()) -> None:
        """`first` are further choices, to stand before the boards."""
        self._first, self._index = first, Index(self._workspace.entries(), dt.date.today())
        self.search("")

    def search(self, words: str) -> None:
        self._words = words
        self.turn_to(0)

    def turn_to(self, page: int) -> None:
        found = self._index.matching(self._words)
        shown, pager = paged(found, page, _PAGE, lambda to: act(self.turn_to, to))
        hint = "Search by title, author, tag, date, weekday or status"
        search = h("input.input.grow", aria_label="Search", placeholder=hint, autofocus=True, data_input=self.search)
        cards = [*(() if page or self._words else self._first), *map(self._card, shown)]
        advice = (
            "Try fewer words." if self._words else "Paint one and save it, or fill the calendar with generated ones."
        )
        gallery = h("div.gallery", cards) if cards else empty("No boards", advice)
        self._frame.dialog(self._title, h("div.row", search, pager), h("div.chooser.scroll", gallery), wide=True)

    def _card(self, entry: Entry) -> Markup:
        face = (
            thumbnail(entry.board, self._frame.palette, self._answers) if entry.board else h("span.fault", entry.fault)
        )
        return h(
            "button.choice",
            face,
            h("b.clip", entry.title),
            h("span.muted", day_name(entry.date)),
            h("span", status_chip(entry.status)),
            type="button",
            title=entry.fault or f"{entry.title}\n{entry.name}",
            data_click=act(self._choose, entry.name),
        )

    def _choose(self, name: str) -> None:
        self._chosen(name)
