"""The library as markup, for whatever holds it."""

import time
from collections.abc import Callable, Collection, Sequence
from functools import partial

from markupsafe import Markup

from studio.core.watch import Watch
from studio.core.words import counted, day_name
from studio.ui.cards import board_card, card_picture
from studio.ui.kit.controls import button, chip, empty
from studio.ui.kit.html import Action, Handler, act, h
from studio.ui.kit.icons import icon
from studio.ui.kit.jobs import BackgroundResult
from studio.ui.kit.paging import paged
from studio.ui.library.filters import LibraryFilters
from studio.ui.library.selection import TickedBoards
from studio.ui.screen import AppContext
from studio.ui.wording import status_mark
from studio.workspace import Entry, Status, clock
from studio.workspace.facts import facts_of
from studio.workspace.search.library import (
    BY_DATE,
    BY_SCORE,
    BY_TITLE,
    Found,
    Index,
    fitting_weekdays,
    with_answer_laid,
)

_PAGE = 24
_SECONDS_A_BATCH = 1.0  # of rating, between redraws


class Library:
    """The boards as cards to choose from. A click gives `pick` a board's name, and `changed` must redraw."""

    def __init__(
        self,
        context: AppContext,
        changed: Action,
        pick: Handler[list[str]],
        *,
        label: str = "",
        marked: Callable[[], Collection[str]] = tuple,
        answers: Callable[[Entry], bool] = lambda _: True,
    ) -> None:
        self._context, self._changed, self._pick, self._label = context, changed, pick, label
        self._marked, self._answers = marked, answers
        self.filters = LibraryFilters(act(self._turn, 0), bool(label))
        self._selection = TickedBoards(context, changed)
        self._rating = BackgroundResult[bool](context.frame.guard, self._rated)
        self._index: Index | None = None
        self._page = 0

    def stop(self) -> None:
        """Stop rating, since the library has gone out of view."""
        self._rating.forget()

    def markup(self, first: Sequence[Markup] = (), focus: bool = False, tools: object = None) -> Markup:
        """Return the library.

        `first` are further choices, to stand before the boards. `tools` stand beside the pages.
        """
        index = self._current()
        found = index.find(self.filters.query)
        self._selection.keep_only(names := [each.entry.name for each in found])
        shown, pager = paged(found, self._page, _PAGE, lambda page: act(self._turn, page))
        marked, ticked = self._marked(), set(self._selection.names)
        cards = [self._card(index, each, each.entry.name in marked, each.entry.name in ticked) for each in shown]
        cards = [*(() if self._page or self.filters.narrowed else first), *cards]
        return h(
            "div.library",
            self.filters.markup(index, focus),
            h(
                "div.scroll.library-boards",
                h("div.gallery", cards, role="group", aria_label="Boards") if cards else self._nothing(index),
                id=f"ps-library-{self._page}",
            ),
            self._foot(index, names, [tools, pager]),
            cls="library-narrow" if self._label else None,
        )

    def _current(self) -> Index:
        workspace = self._context.workspace
        if not self._index or self._index.state is not workspace.state():
            self._index = Index(workspace.state(), facts_of(workspace, compute=False), clock.today())
        self._rating.ask(self._index if self._index.unrated else None, partial(self._rate, self._index.unrated))
        return self._index

    def _rate(self, entries: Sequence[Entry], watch: Watch) -> bool:
        end = time.monotonic() + _SECONDS_A_BATCH
        for start in range(0, len(entries), _PAGE):
            facts_of(self._context.workspace, entries[start : start + _PAGE], watch=watch.muted())
            if time.monotonic() > end:
                break
        return True

    def _rated(self) -> None:
        if self._rating.value:
            self._index = None
            self._changed()

    def _nothing(self, index: Index) -> Markup:
        if index.state.entries:
            return empty("No board matches", "Try fewer words or filters.", button("Show them all", self.filters.clear))
        return empty("No boards yet", "Paint one and save it, or fill the calendar with generated ones.")

    def _card(self, index: Index, found: Found, marked: bool, ticked: bool) -> Markup:
        entry, board, palette = found.entry, found.entry.board, self._context.frame.palette
        name, caption = entry.name, _caption(index, entry)
        titled = board and board.labels.title.strip()
        model, motifs = index.state.settings.game.difficulty.model, found.facts.motifs if found.facts else ()
        hints = [
            entry.title,
            entry.fault or entry.reason,
            ", ".join(m.label for n, m in model.motifs.items() if n in motifs),
        ]
        face = board_card(
            card_picture(board and with_answer_laid(board, found.facts), palette, self._answers(entry), entry.fault),
            h("b.clip", caption),
            h(
                "span.row.spread.library-line",
                status_mark(entry.status, bool(found.activity.needs_changes)),
                titled and entry.date and h("span.muted.clip", day_name(entry.date, year=False)[4:]),
            ),
            h("span.row.spread.library-line.muted", self._figures(found)),
            title="\n".join(filter(None, [*hints, name])),
            aria_pressed=marked or None,
            choose=act(self._pick, [name]),
            draggable="true",
            data_drag=name,
        )
        tick = h(
            "input",
            type="checkbox",
            checked=ticked,
            aria_label=f"Select {caption}",
            data_change=act(self._selection.tick, name),
        )
        return h(
            "div.library-card",
            face,
            marked and h("span.library-marked", chip("Added", "good", "check")),
            h(
                "div.row.library-tools",
                tick,
                h("span.grow"),
                (
                    found.activity.comments
                    and entry.status is not Status.REJECTED
                    and h("span.muted", icon("comment"), title="It has comments")
                )
                or None,
                found.activity.starred and h("span.starred", icon("star"), role="img", aria_label="Starred"),
                board
                and button("Like this", act(self.show_like, entry), kind="small quiet", aria_label=f"Like {caption}"),
            ),
            cls="library-ticked" if ticked else None,
        )

    def _figures(self, found: Found) -> list[object]:
        """Return the score, and either the metric that the boards are sorted by or the interest."""
        order, score = self.filters.query.order, found.value(BY_SCORE)
        if score is None or not found.facts:
            return [
                "Not unique" if found.facts and not found.facts.answer else "Not rated" if found.entry.board else ""
            ]
        metric = "interest" if order in (BY_DATE, BY_TITLE, BY_SCORE) else order
        if found.likeness is not None:
            second = [h("b", f"{found.likeness:.0%}"), " alike"]
        else:
            value = found.value(metric)
            second = (
                []
                if value is None
                else [f"{metric.replace('_', ' ')} ", h("b", value if isinstance(value, int) else f"{value:.1f}")]
            )
        guess = found.facts.fair is False and h("span.library-guess", " guess", title="It needs a guess")
        return [h("span.library-score", h("b", f"{score:.1f}"), guess, title="Difficulty"), h("span.clip", second)]

    def _foot(self, index: Index, names: Sequence[str], tools: object) -> Markup:
        selection, total = self._selection, len(index.state.entries)
        if selection.names:
            words = h("b", f"{len(selection.names):,} selected")
            picking = button(f"{self._label} {len(selection.names):,}", self._pick_ticked, kind="primary")
            actions = [picking] if self._label else selection.actions(index.state)
        else:
            count = counted(total, "board") if len(names) == total else f"{len(names):,} of {total:,} boards"
            rating = f" · rating {len(index.unrated):,} more…" if index.unrated else ""
            words, actions = h("span.note", count, rating), []
        every = len(selection.names) == len(names)
        return h(
            "div.row.wrap.library-foot",
            words,
            not every and button("Select all", act(selection.select, tuple(names)), kind="quiet"),
            bool(selection.names) and button("None", act(selection.select, ()), kind="quiet"),
            actions,
            h("span.grow"),
            tools,
        )

    def _pick_ticked(self) -> None:
        self._pick(self._selection.names)
        self._selection.select(())

    def _turn(self, page: int) -> None:
        self._page = page
        self._changed()

    def show_like(self, entry: Entry) -> None:
        index = self._current()
        self.filters.show_like(
            with_answer_laid(entry.readable().board, index.known.get(entry.name)), _caption(index, entry)
        )


def _caption(index: Index, entry: Entry) -> str:
    """Return a card's caption: the board's title or, since most have none, its day or its size."""
    if not entry.board or entry.board.labels.title.strip():
        return entry.title
    return (
        day_name(entry.date)
        if entry.date
        else "{}×{} · {}".format(*entry.board.size, fitting_weekdays(index.state, entry))
    )
