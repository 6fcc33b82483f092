"""Small pieces of markup that the calendar's pages share."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from markupsafe import Markup

from studio.core.recipe import Band
from studio.ui.calendar.month import FLAGS
from studio.ui.kit.controls import button
from studio.ui.kit.html import Action, h
from studio.ui.kit.icons import icon
from studio.ui.standing import STATUS_LOOKS
from studio.workspace import Status
from studio.workspace.health import Problem

T = TypeVar("T")

_SHORT = {Status.LAPSED: "Lapsed", Status.BROKEN: "Broken"}


def status_mark(status: Status) -> Markup:
    text, tone, mark = STATUS_LOOKS[status]
    return h("span.calendar-status", icon(mark), _SHORT.get(status, text), cls=tone)


def score_mark(score: float | None, band: Band | None = None) -> Markup | None:
    """An arrow points out of the band."""
    if score is None:
        return None
    way = None if not band or band.holds(score) else "above" if score > band.high else "below"
    hint = f"Score {score:.1f}" + (f", {way} its band of {band.low:g} to {band.high:g}" if band and way else "")
    return h("span.calendar-score", f"{score:.1f}", way and icon("up" if way == "above" else "down"), title=hint)


def flag(problem: Problem, more: int = 0) -> Markup:
    label = FLAGS[problem.kind] + (f" +{more}" if more else "")
    return h("span.calendar-flag", label, cls="bad" if problem.fault else "warn")


def paged(items: Sequence[T], page: int, size: int, turn: Callable[[int], Action]) -> tuple[Sequence[T], Markup | None]:
    """One page of a long list, and the buttons that turn it."""
    last = max(len(items) - 1, 0) // size
    page = min(page, last)
    shown = items[page * size : (page + 1) * size]
    pager = h(
        "div.row.calendar-pager",
        button("Previous page", turn(page - 1), icon="left", kind="bare quiet small", disabled=not page),
        h("span.note", f"{page * size + 1:,}–{page * size + len(shown):,} of {len(items):,}"),
        button("Next page", turn(page + 1), icon="right", kind="bare quiet small", disabled=page == last),
    )
    return shown, pager if last else None
