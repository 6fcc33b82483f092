"""What is wrong with the calendar, and how long it will last."""

import datetime as dt
from collections.abc import Iterator, Mapping
from itertools import count, pairwise
from typing import NamedTuple

from studio.core.recipe import WEEKDAYS
from studio.core.verdict import Verdict
from studio.core.watch import Watch
from studio.core.words import counted, listed
from studio.workspace.approval import verdict_sentence
from studio.workspace.entry import Status
from studio.workspace.facts import Facts, facts_of
from studio.workspace.repeats import ROUTE_REST
from studio.workspace.state import State
from studio.workspace.workspace import Workspace

DAY = dt.timedelta(1)
# A fault stops some day from being exported. Any other kind of problem is a warning.
FAULTS = ("settings", "broken", "published", "clash", "gap", "repeat", "lapsed", "unsound")


class Problem(NamedTuple):
    kind: str  # one of `FAULTS`, or the warnings "faulty", "misfit", "route", "order" and "numbering"
    text: str
    dates: tuple[dt.date, ...] = ()  # for a gap, its first and last
    names: tuple[str, ...] = ()

    @property
    def fault(self) -> bool:
        return self.kind in FAULTS


class Health(NamedTuple):
    problems: list[Problem]  # faults first
    days_left: int  # approved days in a row, from today or from the series' first board if that is later
    runs_out: dt.date  # the first day from then that has no approved board

    @property
    def ok(self) -> bool:
        return not any(problem.fault for problem in self.problems)

    @property
    def outlook(self) -> str:
        left = counted(self.days_left, "approved day") if self.days_left else "No approved days"
        return f"{left} left: {self.runs_out} is the first day without an approved board."


def health(
    workspace: Workspace, today: dt.date | None = None, *, watch: Watch | None = None, compute: bool = True
) -> Health:
    """With `compute=False` nothing is proved or rated, and boards without cached facts skip the checks on them."""
    state = workspace.state()
    known = facts_of(workspace, [entry for entry in state.entries if entry.date], watch=watch, compute=compute)
    problems = [*structural(state), *_verdicts(state, known), *_routes(state, known), *_order(state, known)]
    problems.sort(key=lambda problem: (not problem.fault, problem.dates[:1]))
    today = today or dt.date.today()
    start = max(today, min(state.calendar, default=today))
    left = next(n for n in count() if not any(entry.approved for entry in state.calendar.get(start + n * DAY, ())))
    return Health(problems, left, start + left * DAY)


def structural(state: State) -> Iterator[Problem]:
    """The problems that take no proving or rating to find."""
    if state.fault:
        yield Problem("settings", state.fault)
    for find in (_files, _published, _dates, _repeats):
        yield from find(state)


def _files(state: State) -> Iterator[Problem]:
    for entry in state.entries:
        where = ((entry.date,) if entry.date else (), (entry.name,))
        if not entry.board:
            yield Problem("broken", f"{entry.name} cannot be read: {entry.fault}", *where)
        elif entry.status is Status.LAPSED:
            yield Problem("lapsed", f"The approval of {entry.mention} has lapsed. {entry.reason}", *where)
        elif entry.date and not (entry.exception or entry.publication):
            misfit = state.settings.misfit(entry.board, entry.date)
            yield from [Problem("misfit", f"{entry.mention}: {misfit}", *where)] if misfit else ()


def _published(state: State) -> Iterator[Problem]:
    for date, number, name, fingerprint, _ in state.astray:
        entry = state.named.get(name)
        same = entry and entry.board and entry.board.fingerprint == fingerprint
        fate = "is missing" if not entry else "was moved off its date" if same else "was edited"
        text = f"{name}, published on {date} as number {number}, {fate}. Put it back, or withdraw the day."
        yield Problem("published", text, (date,), (name,))
    if renumbered := state.renumbered:
        first = renumbered[0]
        text = (
            f"The settings renumber {counted(len(renumbered), 'published day')}: {first} was number "
            f"{state.record[first].number} and would be {state.number(first)}. Put the first date and number back."
        )
        yield Problem("published", text, tuple(renumbered))


def _dates(state: State) -> Iterator[Problem]:
    for date, entries in state.calendar.items():
        if len(names := tuple(entry.name for entry in entries)) > 1:
            yield Problem("clash", f"{date} has {len(names)} boards: {listed(names)}. Keep one.", (date,), names)
    for before, after in pairwise(state.calendar):
        first, last, days = before + DAY, after - DAY, (after - before).days - 1
        if days:
            span = f"on {first}" if days == 1 else f"from {first} to {last} ({days:,} days)"
            yield Problem("gap", f"There is a gap: no board {span}.", (first, last))
    if state.shift:
        yield Problem("numbering", state.shift, (min(state.calendar),))


def _repeats(state: State) -> Iterator[Problem]:
    for group in state.alike.values():
        for one, other in pairwise(entry for entry in group if entry.date):
            text = f"{other.mention} repeats {one.mention}, perhaps turned or flipped."
            yield Problem("repeat", text, tuple(e.date for e in (one, other) if e.date), (one.name, other.name))


def _verdicts(state: State, known: Mapping[str, Facts]) -> Iterator[Problem]:
    for entry in state.entries:
        verdict = known[entry.name].verdict if entry.name in known else Verdict.UNKNOWN
        if entry.board and entry.date and verdict not in (Verdict.UNIQUE, Verdict.UNKNOWN):
            text = f"{entry.mention}: {verdict_sentence(entry.board, verdict)}"
            yield Problem("unsound" if entry.approved else "faulty", text, (entry.date,), (entry.name,))


def _routes(state: State, known: Mapping[str, Facts]) -> Iterator[Problem]:
    latest: dict[str, tuple[dt.date, str, str]] = {}
    for entry in state.entries:
        if entry.board and entry.date and entry.name in known and (route := known[entry.name].route):
            if route in latest:
                date, name, identity = latest[route]
                if entry.date - date < ROUTE_REST and identity != entry.board.identity:
                    text = f"The route of {name} ({date}) comes back within 26 weeks, in {entry.mention}."
                    yield Problem("route", text, (date, entry.date), (name, entry.name))
            latest[route] = entry.date, entry.name, entry.board.identity


def _order(state: State, known: Mapping[str, Facts]) -> Iterator[Problem]:
    scored = [
        (entry.date, entry.name, score)
        for entry in state.entries
        if entry.date and entry.name in known and (score := known[entry.name].score) is not None
        if entry.date.weekday() < state.settings.game.rising_days
    ]
    for (before, first, low), (after, second, high) in pairwise(scored):
        if 0 < (after - before).days <= after.weekday() and high <= low:
            text = (
                f"{WEEKDAYS[after.weekday()]} {after} ({high:.1f}) is no harder than "
                f"{WEEKDAYS[before.weekday()]} {before} ({low:.1f})."
            )
            yield Problem("order", text, (after, before), (second, first))
