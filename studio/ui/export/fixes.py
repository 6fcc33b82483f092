"""What both checklists can do about a board that is in the way."""

import datetime as dt
from collections.abc import Callable, Sequence
from dataclasses import replace

from markupsafe import Markup

from studio.ui.approving import approve_drafts
from studio.ui.export.plan import ExportPlan
from studio.ui.kit.controls import button
from studio.ui.kit.html import act, h
from studio.ui.screen import AppContext, Navigation
from studio.workspace.problems import Kind, Problem

MOST_ROWS = 60
_MORE_TIME = 5  # times


def row(label: str, text: str, fixes: Sequence[object]) -> Markup:
    return h("li", h("div.grow", h("b", label), h("p.note", text)), fixes)


def rows(items: Sequence[Markup], total: int) -> Markup:
    return h("ul.export-blocks", items, total > len(items) and h("li.note", f"And {total - len(items):,} more."))


class Fixes:
    def __init__(self, context: AppContext, plan: ExportPlan, changed: Callable[[], None]) -> None:
        self._context, self._plan, self._changed = context, plan, changed

    def buttons(self, block: Problem) -> list[Markup]:
        """Return the buttons that put a problem right, apart from any that need a date."""
        look = button("Open", act(self.visit, "design", block.name, None), kind="small")
        match block.kind:
            case Kind.DRAFT | Kind.LAPSED:
                return [button("Approve", act(self.approve, block.names[:1]), kind="small"), look]
            case Kind.COLLECTED:
                return [button("Allow it", act(self.allow, block.names[0]), kind="small"), look]
            case Kind.SLOW:
                more = f"Allow {self._plan.wanted.seconds * _MORE_TIME:g} s"
                return [button(more, self.allow_more_time, kind="small"), look]
            case Kind.REPEAT | Kind.UNSOUND | Kind.UNPUBLISHED:
                return [look]
        return []

    def approve_all(self, blocks: Sequence[Problem]) -> Markup | None:
        """Return the button that approves the drafts in the way. As in review, it skips any that was sent back."""
        state = self._context.workspace.state()
        drafts = dict.fromkeys(b.names[0] for b in blocks if b.kind in (Kind.DRAFT, Kind.LAPSED))
        names = tuple(n for n in drafts if n in state.named and not state.activity(state.named[n]).needs_changes)
        return button(f"Approve all {len(names):,}", act(self.approve, names), kind="small") if names[1:] else None

    def visit(self, screen: str, name: str | None, date: dt.date | None) -> None:
        self._context.go(screen, Navigation(name, date))

    def allow(self, name: str) -> None:
        self._context.workspace.allow(name)
        self._changed()

    def allow_more_time(self) -> None:
        self._plan.wanted = replace(self._plan.wanted, seconds=self._plan.wanted.seconds * _MORE_TIME)
        self._changed()

    def approve(self, names: tuple[str, ...]) -> None:
        approve_drafts(self._context, names, self._changed)
