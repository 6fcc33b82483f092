"""What stands in the way of an export, each thing with a way to put it right."""

import datetime as dt
from collections.abc import Callable, Sequence
from dataclasses import replace

from markupsafe import Markup

from studio.core.words import counted, day_name
from studio.files.dates import read_date
from studio.ui.export.plan import DAY, DayRange, Plan, runs_in
from studio.ui.kit.controls import button, remark
from studio.ui.kit.html import act, h
from studio.ui.screen import AppContext, Navigation
from studio.ui.withdrawal import Withdrawal
from studio.workspace.approval import CheckResult, approve_all
from studio.workspace.problems import Kind, Problem

# What is checked, the kinds of block that fail it, and whether a playtest checks it too.
_CHECKS = (
    ("Every day has a board", (Kind.GAP,), False),
    ("Each is alone on its date, and can be read", (Kind.CLASH, Kind.BROKEN), True),
    ("Every board is approved", (Kind.DRAFT, Kind.LAPSED), False),
    ("No board is a repeat", (Kind.REPEAT,), False),
    ("Published days and numbers are unchanged", (Kind.PUBLISHED, Kind.NUMBER), False),
    ("Two solvers prove each board as it is exported", (Kind.UNSOUND, Kind.SLOW), True),
)
_MOST_ROWS = 60
_MORE_TIME = 5  # times


class Checklist:
    def __init__(self, context: AppContext, plan: Plan, changed: Callable[[], None]) -> None:
        self._context, self._plan, self._changed = context, plan, changed
        self._withdrawal = Withdrawal(context, changed)
        self._waiting: list[str] = []

    def markup(self, run: DayRange, blocks: Sequence[Problem]) -> list[object]:
        self._waiting = [block.name for block in blocks if block.name and block.kind in (Kind.DRAFT, Kind.LAPSED)]
        found = {text: [b for b in blocks if b.kind in kinds] for text, kinds, _ in _CHECKS}
        texts = [text for text, _, always in _CHECKS if always or not self._plan.options.playtest]
        last = min((block.dates[0] for block in blocks), default=run.first) - DAY
        stop = button(f"Stop at {day_name(last)}", act(self.shorten, str(last)), kind="small")
        return [
            last >= run.first and h("div.row.spread", h("span.note", "The days before are ready."), stop),
            [self._check(text, found[text]) for text in sorted(texts, key=lambda text: not found[text])],
        ]

    def _check(self, text: str, blocks: list[Problem]) -> Markup:
        if not blocks:
            return remark("plain" if text == _CHECKS[-1][0] else "good", text)
        if blocks[0].kind is Kind.GAP:
            rows = [self._gap(run) for run in runs_in(block.dates[0] for block in blocks)]
        else:
            rows = [self._row(day_name(b.date), b.brief or b.text, self._fixes(b)) for b in blocks[:_MOST_ROWS]]
            rows += [h("li.note", f"And {len(blocks) - _MOST_ROWS:,} more.")] * (len(blocks) > _MOST_ROWS)
        many = len(blocks) > 1 and blocks[0].name in self._waiting
        every = many and button(f"Approve all {len(blocks):,}", self.approve, kind="small")
        heading = remark("bad", h("b", text), h("span.muted", f": not on {counted(len(blocks), 'day')}"))
        return h("div", h("div.row.spread", heading, every), h("ul.export-blocks", rows))

    def _row(self, when: str, text: str, fixes: list[Markup]) -> Markup:
        return h("li", h("div.grow", h("b", when), h("p.note", text)), fixes)

    def _gap(self, run: DayRange) -> Markup:
        fill = button("Fill with drafts", act(self.fill, str(run.first), run.days), kind="small")
        design = button("Design", act(self.visit, "design", None, str(run.first)), kind="small")
        when = " to ".join(map(day_name, dict.fromkeys(run)))
        return self._row(
            when, "No board is scheduled.", [fill, design] if self._context.workspace.game.can_generate else [design]
        )

    def _fixes(self, block: Problem) -> list[Markup]:
        date = str(block.date)
        look = button("Open", act(self.visit, "design", block.name, None), kind="small")
        calendar = button("Calendar", act(self.visit, "calendar", None, date), kind="small")
        match block.kind:
            case Kind.DRAFT | Kind.LAPSED:
                return [button("Approve", act(self.approve, block.name), kind="small"), look]
            case Kind.PUBLISHED:
                return [button("Withdraw…", act(self._withdrawal.offer, date), kind="small"), calendar]
            case Kind.SLOW:
                more = f"Allow {self._plan.wanted.seconds * _MORE_TIME:g} s"
                return [button(more, self.allow_more_time, kind="small"), look]
            case Kind.REPEAT | Kind.UNSOUND:
                return [look, calendar]
        return [calendar]

    def visit(self, screen: str, name: str | None, date: str | None) -> None:
        self._context.go(screen, Navigation(name, dt.date.fromisoformat(date) if date else None))

    def shorten(self, last: str) -> None:
        self._plan.move_end(self._context.workspace.state(), "last", read_date(last, "date"))
        self._changed()

    def allow_more_time(self) -> None:
        self._plan.wanted = replace(self._plan.wanted, seconds=self._plan.wanted.seconds * _MORE_TIME)
        self._changed()

    def fill(self, first: str, days: int) -> None:
        from studio.workspace.filling.fill import fill

        workspace = self._context.workspace
        self._context.frame.task(
            "Generating drafts", lambda watch: fill(workspace, first, days, watch=watch), lambda _: self._changed()
        )

    def approve(self, name: str | None = None) -> None:
        """One board, or all that wait."""
        workspace, named = self._context.workspace, self._context.workspace.state().named
        entries = [named[each] for each in ([name] if name else self._waiting) if each in named]
        self._context.frame.task(
            "Approving", lambda watch: approve_all(workspace, entries, watch=watch), self._approved
        )

    def _approved(self, outcomes: list[CheckResult]) -> None:
        self._changed()
        if failed := [f"{entry.mention} is not approved. {' '.join(why)}" for entry, why in outcomes if why]:
            self._context.frame.say("\n".join(failed), "bad")
        else:
            self._context.frame.say(f"Approved {counted(len(outcomes), 'board')}.")
