"""The library's search, filters and order."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from math import isfinite

from markupsafe import Markup

from studio.core.board import Board
from studio.core.recipe import WEEKDAYS
from studio.ui.kit.controls import button, select
from studio.ui.kit.html import Action, Handler, h
from studio.ui.wording import STATUS_LOOKS
from studio.workspace.search.library import BY_DATE, BY_SCORE, BY_TITLE, NEEDS_CHANGES, UNSCHEDULED, Index, Query

_STATUSES = {
    "": "Any status",
    **{str(status): looks[0] for status, looks in STATUS_LOOKS.items()},
    UNSCHEDULED: "Unscheduled",
    NEEDS_CHANGES: "Needs changes",
}
_WEEKDAYS = {"": "Any weekday", **{str(number): day for number, day in enumerate(WEEKDAYS)}}
_FAIRNESS = {"": "Fair or not", "True": "Fair", "False": "Needs a guess"}
_MOST_NAMES = 200  # of tags or authors in a menu. The search finds the rest


class LibraryFilters:
    def __init__(self, changed: Action, folded: bool) -> None:
        self.query, self._changed = Query(), changed
        self._foldable, self._folded = folded, folded
        self.like_name = ""

    @property
    def narrowed(self) -> bool:
        return self.query != Query(order=self.query.order, descending=self.query.descending)

    def markup(self, index: Index, focus: bool) -> list[object]:
        query, model = self.query, index.state.settings.game.difficulty.model
        search = h(
            "input.input.library-search",
            type="search",
            value=query.words,
            aria_label="Search",
            placeholder="Search titles, notes, comments and dates",
            autofocus=focus,
            data_input=self._search,
        )
        metrics = {name: f"By {label.lower()}" for name, label in model.menu.items()}
        orders = {BY_DATE: "By date", BY_TITLE: "By title", BY_SCORE: "By difficulty", **metrics}
        way = ("Highest first", "down") if query.descending else ("Lowest first", "up")
        ordering = h(
            "span.row.library-order",
            select("Order", orders, query.order, self._sort, title=model.metrics.get(query.order)),
            button(way[0], self._reverse, icon=way[1], kind="bare", data_repeat=False),
        )
        unlike = button(f"Like {self.like_name}", self._unlike, icon="close", aria_pressed=True, kind="library-like")
        top = h(
            "div.row.wrap.library-bar",
            search,
            button("Only starred boards", self._star, icon="star", kind="bare star", aria_pressed=query.starred),
            self._foldable and button("Filters", self._fold, aria_pressed=not self._folded),
            unlike if query.like else not self._folded and ordering,
        )
        return [top, not self._folded and h("div.row.wrap.library-bar.library-filters", self._filters(index))]

    def _filters(self, index: Index) -> list[object]:
        query, model = self.query, index.state.settings.game.difficulty.model
        motifs = {name: motif.label for name, motif in model.motifs.items()}
        weekday, fair = ("" if value is None else str(value) for value in (query.weekday, query.fair))
        return [
            _menu("Status", _STATUSES, query.status, self._status),
            _menu("Weekday", _WEEKDAYS, weekday, self._weekday),
            _menu("Tag", {"": "Any tag", **_counted(index.tags, query.tag)}, query.tag, self._tag),
            _menu("Author", {"": "Any author", **_counted(index.authors, query.author)}, query.author, self._author),
            _menu("Motif", {"": "Any motif", **motifs}, query.motif, self._motif) if motifs else None,
            _menu("Fairness", _FAIRNESS, fair, self._fair) if model.rungs else None,
            h(
                "span.row.library-range",
                h("span.muted", "Difficulty"),
                _end("Lowest difficulty", "from", query.low, self._low),
                _end("Highest difficulty", "to", query.high, self._high),
            ),
            button("Clear", self.clear, kind="quiet", disabled=not self.narrowed),
        ]

    def _ask(self, query: Query) -> None:
        self.query = query
        self._changed()

    def clear(self) -> None:
        self._ask(Query(order=self.query.order, descending=self.query.descending))

    def show_like(self, board: Board, name: str) -> None:
        self.like_name = name
        self._ask(replace(self.query, like=board, words="", starred=False))

    def _unlike(self) -> None:
        self._ask(replace(self.query, like=None))

    def _fold(self) -> None:
        self._folded = not self._folded
        self._changed()

    def _search(self, words: str) -> None:
        self._ask(replace(self.query, words=words))

    def _sort(self, order: str) -> None:
        self._ask(replace(self.query, order=order, descending=order not in (BY_DATE, BY_TITLE, BY_SCORE)))

    def _reverse(self) -> None:
        self._ask(replace(self.query, descending=not self.query.descending))

    def _star(self) -> None:
        self._ask(replace(self.query, starred=not self.query.starred))

    def _status(self, status: str) -> None:
        self._ask(replace(self.query, status=status))

    def _weekday(self, number: str) -> None:
        self._ask(replace(self.query, weekday=int(number) if number else None))

    def _tag(self, tag: str) -> None:
        self._ask(replace(self.query, tag=tag))

    def _author(self, author: str) -> None:
        self._ask(replace(self.query, author=author))

    def _motif(self, motif: str) -> None:
        self._ask(replace(self.query, motif=motif))

    def _fair(self, fair: str) -> None:
        self._ask(replace(self.query, fair=fair == "True" if fair else None))

    def _low(self, text: str) -> None:
        self._ask(replace(self.query, low=_number(text)))

    def _high(self, text: str) -> None:
        self._ask(replace(self.query, high=_number(text)))


def _menu(label: str, options: Mapping[str, str], value: str, action: Handler[str]) -> Markup:
    return select(label, options, value, action, cls="library-set" if value else None)


def _counted(names: Counter[str], chosen: str) -> dict[str, str]:
    shown = {name for name, _ in names.most_common(_MOST_NAMES)} | ({chosen} - {""})
    return {name: f"{name} ({names[name]:,})" for name in sorted(shown, key=str.casefold)}


def _end(label: str, hint: str, value: float | None, action: Handler[str]) -> Markup:
    text = "" if value is None else f"{value:g}"
    return h(
        "input.input", type="number", step="any", value=text, aria_label=label, placeholder=hint, data_input=action
    )


def _number(text: str) -> float | None:
    """Read a number field, which may be empty."""
    return float(text) if text and isfinite(float(text)) else None
